// A followed list as it comes: its steps, and what they add up to.

import type { AnswerRecord, Warning } from '../../core/types.ts';
import { countRecords, isEnd, type ServedAnswer, type StopReason } from '../answer.ts';
import type { PageRequest } from '../loading/loader.ts';
import { hasFailed, type PageOutcome, type ProblemBody } from '../problem.ts';

/** A request for a page: a GET of `url`, or a POST where it has a `body`, or a `press` on the Next of the page there. */
export type PageTarget = Pick<PageRequest, 'url' | 'body' | 'press'>;

/** A parsed address has the braces escaped in its path. */
const PAGE_NUMBER = /\{page\}|%7Bpage%7D/gi;

export const isNumbered = (address: string): boolean => address.search(PAGE_NUMBER) >= 0;

/** An address without `{page}` stays as it is. */
export const numbered = (address: string, page: number): string => address.replace(PAGE_NUMBER, String(page));

/** For those who ask for a whole list. A calendar has a next page for ever. */
export const MOST_PAGES_FOLLOWED = 10_000;

/** Why and where a list was followed no further. */
export interface Stop {
  readonly stopped: StopReason;
  /** Where to go on. Null too where the next page has no address of its own, as that of a POST. */
  readonly nextPage: string | null;
  /** What kept the next page from being read. */
  readonly problem?: ProblemBody;
}

export interface ListEnd extends Stop {
  /** Whether the list was read to its end, and nothing says that there is more. */
  readonly complete: boolean;
  /** How many records the site says that the list has. */
  readonly total: number | null;
  /** How many records were left out as copies. */
  readonly repeats: number;
  /** With `details`: how many records' own pages could not be read. */
  readonly unreadDetails?: number;
}

/** The end of a list of which nothing was read. */
const UNREAD: ListEnd = { stopped: 'failed', nextPage: null, complete: false, total: null, repeats: 0 };

/** Each page, with the records that are new, and then the end. With `details`, a page comes in parts. */
export type ListStep = { readonly page: ServedAnswer } | { readonly end: ListEnd };

/** The steps, with each page whole. */
export async function* wholePages(steps: AsyncIterable<ListStep>): AsyncGenerator<ListStep> {
  const parts: ServedAnswer[] = [];
  for await (const step of steps) {
    if ('page' in step) parts.push(step.page);
    if ('page' in step && step.page.waiting) continue;
    if (parts.length > 0) yield { page: joined(parts.splice(0)) };
    if ('end' in step) yield step;
  }
}

function joined(parts: readonly ServedAnswer[]): ServedAnswer {
  const { waiting, ...last } = parts[parts.length - 1];
  if (waiting === undefined) return last;
  const recordsAt = (place: number): AnswerRecord[] => parts.flatMap(({ regions }) => regions[place].records);
  const regions = last.regions.map((region, place) => ({ ...region, records: recordsAt(place) }));
  const pages = waiting > 0 ? undefined : last.pages;
  return { ...last, pages, regions: regions.filter(({ records }) => records.length > 0) };
}

/** The steps that a whole list's answer was made of, from `url` on. Its warnings all go with the last page. */
export function* stepsOf(whole: PageOutcome, url: string): Generator<ListStep> {
  if (hasFailed(whole)) return yield { end: { ...UNREAD, nextPage: url, problem: whole } };
  const {
    pages,
    stopped = whole.nextPage === null ? 'last-page' : 'max-pages',
    complete = isEnd(stopped),
    repeats = 0,
    unreadDetails,
    ...answer
  } = whole;
  const read = new Map<string, { pages: NonNullable<typeof pages>; regions: ServedAnswer['regions'] }>();
  for (const page of pages ?? [{ url: answer.url ?? url, records: countRecords(answer) }]) {
    if (!read.has(page.url)) read.set(page.url, { pages: [], regions: [] });
    read.get(page.url)?.pages.push(page);
  }
  const addresses = [...read.keys()];
  for (const region of answer.regions) read.get(region.pageUrl ?? addresses[0])?.regions.push(region);
  for (const [i, address] of addresses.entries()) {
    const before = i + 1 < addresses.length && { nextPage: addresses[i + 1], warnings: [] };
    yield { page: { ...answer, url: address, ...read.get(address), ...before } };
  }
  yield { end: { stopped, nextPage: answer.nextPage, complete, total: answer.total, repeats, unreadDetails } };
}

/** All of a list's answer that needs every page. Until the end is added, the list counts as failed. */
export class ListTotals {
  end: ListEnd = UNREAD;
  private readonly warnings = new Map<string, Warning>();
  private readonly pages: NonNullable<ServedAnswer['pages']> = [];
  private shown: Partial<Pick<ServedAnswer, 'pageType' | 'truncated' | 'rendered'>> = {};

  add(step: ListStep): void {
    if ('end' in step) {
      const { problem, nextPage, unreadDetails } = step.end;
      if (problem) this.warn({ code: problem.code, message: `${nextPage ?? 'The next page'}: ${problem.detail}` });
      if (unreadDetails) {
        const message = `The own page of ${unreadDetails} of the records could not be read. Each has the cause in "details.problem".`;
        this.warn({ code: 'details-unread', message });
      }
      this.end = step.end;
      return;
    }
    const [{ end, shown }, { url, pages, warnings, nextPage, total, repeats = 0, truncated, ...page }] = [
      this,
      step.page,
    ];
    this.pages.push(...(pages ?? [{ url: url as string, records: countRecords(page) }]));
    for (const warning of warnings) this.warn(warning);
    this.end = { ...UNREAD, nextPage, total: total ?? end.total, repeats: end.repeats + repeats };
    this.shown = { pageType: shown.pageType ?? page.pageType, truncated, rendered: shown.rendered || page.rendered };
  }

  toJSON(): Omit<ServedAnswer, 'url' | 'model' | 'revision' | 'regions'> & Omit<ListEnd, 'problem'> {
    const { pageType = 'other', ...shown } = this.shown;
    const { nextPage, stopped, complete, total, repeats, unreadDetails } = this.end;
    const [pages, warnings] = [this.pages, [...this.warnings.values()]];
    return { pageType, nextPage, stopped, complete, total, repeats, unreadDetails, pages, ...shown, warnings };
  }

  private warn(warning: Warning): void {
    // That one quotes values of its page, so it would differ on each.
    const key = warning.code === 'columns-unmatched' ? warning.code : warning.code + warning.message;
    if (!this.warnings.has(key)) this.warnings.set(key, warning);
  }
}
