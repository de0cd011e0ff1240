// Waits for a page's list to settle, and asks the page for more of it. The extractor says what the list is.
import { setTimeout as sleep } from 'node:timers/promises';
import { LOAD_MORE, LONGEST_WORDING } from '../../core/pagination/signs.ts';
import { answerIn } from '../answer.ts';
import type { Payload } from '../pages/payload.ts';
import { pageTooLarge } from '../problem.ts';
import { fingerprint, links, markup, pressLoadMore, scrollToEnd } from './in-page.ts';
import type { Tab } from './tab.ts';
import type { ListSummary } from './types.ts';

/** Waits count ticks and not time. Each tick needs an answer from the page, so a slow machine waits longer. */
const TICK_MS = 100;
/** A page with a list has settled when nothing new has happened for this long. */
const QUIET_TICKS = 4;
/** How long a busy page's list must stay the same, and how long a quiet page is given to show one. */
const PATIENT_TICKS = 30;
const TICKS_BETWEEN_LOOKS = 10;
/** A banner's links come and go too. It takes this many for each record to mean that rows went. */
const DROPPED_SHARE = 0.5;

export interface PageState extends ListSummary {
  readonly url: string;
  readonly page: Payload;
}

/** What tells the records of one page from those of another. */
function recordsIn(look: PageState): string[] {
  return answerIn(look).regions.flatMap(({ records }) =>
    records.map(({ text, url, image }) => [text, url, image].join('\n')),
  );
}

export class ListWatcher {
  /** The page as it last stood, leaving out a step that added no records. */
  latest: PageState | undefined;
  /** The number of records after each step. Loading the page is the first. */
  readonly totals: number[] = [];
  /** A step took rows away, as a list does that holds only the rows in view. */
  dropsRows = false;
  /** Next was pressed, and the list still holds only the records from before. */
  isUnchanged = false;
  private mayPress = true;
  private readonly inspect: (page: Payload, url: string) => Promise<ListSummary>;

  constructor(inspect: ListWatcher['inspect']) {
    this.inspect = inspect;
  }

  /** Waits for `press` to bring other records. */
  async awaitOtherList(tab: Tab, press: () => Promise<void>): Promise<void> {
    const before = await this.look(tab);
    tab.relay.parts.activity.reset();
    await press();
    await this.settle(tab, 0, new Set(before && recordsIn(before)));
  }

  /** Resolves with whether the page has given all that it will. One that links to a next page is not asked for more. */
  async extend(tab: Tab, maxPages: number): Promise<boolean> {
    for (let step = 1; step < maxPages && !this.latest?.nextPage; step++) {
      const before = new Set(await tab.run(links));
      const hasGrown = await this.askForMore(tab, step);
      const after = new Set(await tab.run(links));
      const dropped = [...before].filter((link) => !after.has(link)).length;
      this.dropsRows ||= dropped > Math.max(2, DROPPED_SHARE * this.totals[step - 1]);
      if (!hasGrown) return true;
    }
    return false;
  }

  private async askForMore(tab: Tab, step: number): Promise<boolean> {
    tab.relay.parts.activity.reset();
    tab.relay.failure = undefined;
    tab.relay.holdsPage = true;
    if (this.mayPress && (await tab.run(pressLoadMore, LOAD_MORE.source, LONGEST_WORDING))) {
      if (await this.settle(tab, step)) return true;
      this.mayPress = false;
    }
    await tab.run(scrollToEnd);
    return this.settle(tab, step);
  }

  /** Resolves with whether the step added records. A list that holds only `old` ones is still the page before. */
  async settle(tab: Tab, step: number, old?: ReadonlySet<string>): Promise<boolean> {
    const before = this.totals[step - 1] ?? 0;
    let records = before;
    let busyAt = 0;
    let lookedAt = 0;
    let changedAt = 0;
    for (let tick = 1; ; tick++) {
      await sleep(TICK_MS, undefined, { signal: tab.relay.parts.traffic.signal });
      if (tab.relay.parts.activity.isBusy(await tab.run(fingerprint))) busyAt = tick;
      const quiet = tick - busyAt;
      if (quiet !== QUIET_TICKS && quiet !== PATIENT_TICKS && tick - lookedAt < TICKS_BETWEEN_LOOKS) continue;
      const look = await this.look(tab);
      if (look === undefined) continue;
      lookedAt = tick;
      if (look.records !== records) changedAt = tick;
      records = look.records;
      const isOld = old !== undefined && records > 0 && recordsIn(look).every((record) => old.has(record));
      const hasGrown = records > before && !isOld;
      this.isUnchanged = isOld;
      if (hasGrown || step === 0) {
        this.latest = look;
        this.totals[step] = records;
      }
      if (hasGrown && (quiet >= QUIET_TICKS || tick - changedAt >= PATIENT_TICKS)) return true;
      if (quiet >= PATIENT_TICKS) return false;
    }
  }

  private async look(tab: Tab): Promise<PageState | undefined> {
    const { maxPageBytes } = tab.relay.parts.traffic.settings;
    const html = await tab.run(markup, maxPageBytes);
    if (html === null) throw pageTooLarge(maxPageBytes);
    if (html === undefined) return undefined;
    // A declared charset outranks the page's `meta` tag.
    const [url, page] = [tab.page.url(), { bytes: new TextEncoder().encode(html), charset: 'utf-8' }];
    // The extractor empties the bytes that it is given.
    const { records, nextPage, body } = await this.inspect({ ...page, bytes: page.bytes.slice() }, url);
    return { records, nextPage, body, url, page };
  }
}
