// Going on from the open page: to its next one, or through all the pages of its list.
import type { AnswerRegion } from '../../core/types.ts';
import { countRecords, type ServedAnswer, type StopReason } from '../../engine/answer.ts';
import type { Api, ExtractBody, ListEnding } from '../api.ts';
import { byId, say } from '../dom.ts';
import { isItem, type List, optionsFor, type PageLists } from '../list.ts';
import { counted, forScreen, messageOf } from '../wording.ts';

/** A tab holds every record, so a longer list is for the command line. */
const MOST_PAGES = 200;
/** The pause between two pages is a second. */
const LONG_WAIT_MS = 3000;
const WAITING = 'Waiting for the site, which is slow or has asked for a pause…';

const ENDINGS: Readonly<Record<StopReason, string>> = {
  'last-page': 'That is the whole list.',
  repeated: 'The next page only repeats these, so the list ends here.',
  'max-pages': 'The list goes on, and “skoga extract --follow” reads a longer one.',
  deadline: 'The time ran out, so the list is not complete.',
  robots: 'The site’s robots.txt forbids the next page, so the list is not complete.',
  'other-site': 'The next page is on another site, so the list may not be complete.',
  'more-available': 'The site has more than could be reached, so the list is not complete.',
  failed: 'A page failed, so the list is not complete.',
};
const WHOLE: readonly StopReason[] = ['last-page', 'repeated'];

const showsMore = ({ total, warnings, regions }: ServedAnswer): boolean =>
  warnings.some(({ code }) => code === 'more-available') ||
  (total ?? 0) > countRecords({ regions: regions.filter(({ role }) => role === 'main') });

/** The regions without their first so many records. */
function after(regions: readonly AnswerRegion[], count: number): AnswerRegion[] {
  let passed = 0;
  return regions.flatMap((region) => {
    const records = region.records.slice(Math.max(0, count - passed));
    passed += region.records.length;
    return records.length > 0 ? { ...region, records } : [];
  });
}

export interface PagingEvents {
  onOpen(url: string): void;
  /** The chosen list, with its pages so far. */
  onPages(list: List): void;
  /** The schema that the user's columns need. */
  schema(): ExtractBody['schema'];
}

export class PagingControls {
  private readonly next = byId('button', 'next-page');
  private readonly all = byId('button', 'all-pages');
  private readonly details = byId('input', 'details');
  private readonly progress = byId('progress', 'paging-progress');
  private readonly note = byId('p', 'paging-note');
  private readonly api: Api;
  private readonly events: PagingEvents;
  private running: AbortController | undefined;

  constructor(api: Api, events: PagingEvents) {
    this.api = api;
    this.events = events;
  }

  /** Forgets any run through the pages of the list before. */
  offer(result: PageLists | undefined, list: List | undefined): void {
    this.running?.abort();
    this.setRunning(undefined);
    say(this.note);
    const source = result?.page.source;
    const nextPage = source?.kind === 'address' ? (result?.page.nextPage ?? result?.answer.nextPage) : null;
    this.next.hidden = !nextPage;
    this.next.title = nextPage ?? '';
    this.next.onclick = () => nextPage && this.events.onOpen(nextPage);
    // A rendered page may go on by scrolling, with nothing to say so.
    const mayGoOn = nextPage || source?.render || (source?.kind === 'address' && result && showsMore(result.answer));
    const isListed = source?.kind === 'address' && list?.place !== undefined && !isItem(list);
    const isLinked = isListed && list.region.records.some(({ url }) => url);
    this.all.hidden = !isListed || !(mayGoOn || isLinked);
    byId('label', 'details-field').hidden = !isLinked;
    this.details.checked &&= isLinked;
    this.all.onclick = ({ detail }) => {
      // The second half of a double click would land on Stop.
      if (detail > 1) return;
      if (this.running) this.running.abort();
      else if (result && list) this.follow(result, { ...list, hasDetails: this.details.checked || undefined });
    };
  }

  /** For columns that only the service can fill. Each row stays until its page has been read again. */
  readAgain(result: PageLists, list: List): void {
    const wasCut = !this.running && list.followed?.stopped === 'max-pages';
    this.running?.abort();
    this.follow(result, list, wasCut ? list.followed?.pages?.length : undefined);
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
    this.all.textContent = running ? 'Stop' : 'All pages';
    this.progress.hidden = running === undefined;
    this.details.disabled = running !== undefined;
  }

  private async follow({ page, settings, answer }: PageLists, list: List, maxPages = MOST_PAGES): Promise<void> {
    const { render, charset } = page.source;
    // A form may need its page's cookies, and a header is no part of the text. So only a page with a link is sent as we have it.
    const first =
      render || page.nextPage || answer.nextPage === null
        ? { url: page.url, render }
        : { url: page.url, html: page.html };
    const asked = {
      ...settings,
      ...optionsFor(list),
      schema: this.events.schema(),
      charset,
      maxPages,
      details: list.hasDetails,
    };
    const running = new AbortController();
    const answers: ServedAnswer[] = [];
    const { regions: earlier = [], pages: earlierPages = [] } = list.followed ?? {};
    let patience: ReturnType<typeof setTimeout> | undefined;
    const tell = (progress: string, words: string, isOver = false): void => {
      say(this.note, progress + words);
      clearTimeout(patience);
      if (!isOver)
        patience = setTimeout(() => this.running === running && say(this.note, progress + WAITING), LONG_WAIT_MS);
    };
    const show = (words: string, ending?: ListEnding): void => {
      const read = answers.flatMap(
        (answer) => answer.pages ?? { url: answer.url ?? '', records: countRecords(answer) },
      );
      const fresh = answers.flatMap(({ regions }) => regions.filter(({ records }) => records.length > 0));
      const nextPage = (ending ?? answers.at(-1))?.nextPage ?? null;
      const isAtEnd = ending !== undefined && WHOLE.includes(ending.stopped);
      const complete = isAtEnd && !ending.unreadDetails;
      const regions = [...fresh, ...(isAtEnd ? [] : after(earlier, countRecords({ regions: fresh })))];
      const pages = [...read, ...(isAtEnd ? [] : earlierPages.slice(read.length))];
      this.note.classList.toggle('warning', ending !== undefined && !complete);
      const repeats = answers.reduce((sum, { repeats = 0 }) => sum + repeats, 0);
      const copies = repeats > 0 ? `, and ${counted(repeats, 'repeat')} left out` : '';
      // With details, a page comes in parts.
      const started = read.length + (answers.at(-1)?.waiting ? 1 : 0);
      const records = counted(countRecords({ regions: fresh }), 'record');
      tell(`${records} from ${counted(started, 'page')}${copies}. `, words, ending !== undefined);
      if (regions.length > 0) {
        this.events.onPages({
          ...list,
          followed: { regions, pages, nextPage, stopped: ending?.stopped, complete, repeats },
        });
      }
    };
    const onPage = (answer: ServedAnswer): void => {
      answers.push(answer);
      show(list.followed ? 'Reading them again for your columns…' : 'Reading on…');
    };

    this.setRunning(running);
    this.note.classList.remove('warning');
    tell('', 'Reading the first page…');
    const ending = await this.api.follow({ ...first, ...asked }, onPage, running.signal).catch(
      (error): ListEnding => ({
        stopped: running.signal.aborted ? 'max-pages' : 'failed',
        nextPage: answers.at(-1)?.nextPage ?? null,
        problem: { detail: messageOf(error) },
      }),
    );
    if (this.running !== running) return;
    this.setRunning(undefined);
    if (running.signal.aborted) show('You stopped it, so the list is not complete.', ending);
    else {
      const cause =
        ending.problem?.detail ?? answers.at(-1)?.warnings.find(({ code }) => code === ending.stopped)?.message;
      const unread =
        ending.unreadDetails && `The details of ${counted(ending.unreadDetails, 'record')} could not be read.`;
      show([ENDINGS[ending.stopped], cause && forScreen(cause), unread].filter(Boolean).join(' '), ending);
    }
  }
}
