// A followed list as it comes: the ways from one page to the next, the steps, and what they add up to.

import type { AnswerRecord, Warning } from '../../core/types.ts';
import { countRecords, isEnd, type ServedAnswer, type StopReason } from '../answer.ts';
import type { PageRequest } from '../loading/loader.ts';
import { hasFailed, type PageOutcome, type ProblemBody } from '../problem.ts';

// The ways from one page of a list to the next. Each gives a request, and all requests are then sent alike.

/** A request for a page: a GET of `url`, or a POST where it has a `body`, or a `press` on the Next of the page there. */
export type PageTarget = Pick<PageRequest, 'url' | 'body' | 'press'>;

export const hasAddress = ({ body, press }: PageTarget): boolean => body === undefined && !press;

/** `hasNextButton` says that a browser still shows the page, and has found a Next that a script handles. */
type PagedAnswer = ServedAnswer & { readonly hasNextButton?: boolean };

/** Gives the request for the page after `answer`, or nothing where this way does not lead on. */
type WayOfPaging = (answer: PagedAnswer, start: string, pagesRead: number) => PageTarget | undefined;

/** A parsed address has the braces escaped in its path. */
const PAGE_NUMBER = /\{page\}|%7Bpage%7D/gi;

export const isNumbered = (address: string): boolean => address.search(PAGE_NUMBER) >= 0;

/** An address without `{page}` stays as it is. */
export const numbered = (address: string, page: number): string => address.replace(PAGE_NUMBER, String(page));

const byNumber: WayOfPaging = (_answer, start, pagesRead) =>
  isNumbered(start) ? { url: numbered(start, pagesRead + 1) } : undefined;

/** From a `Link` header, a link in the page, or a JSON answer's page number, offset or cursor. */
const byAddress: WayOfPaging = ({ nextPage }) => (nextPage === null ? undefined : { url: nextPage });

const byButton: WayOfPaging = ({ url, hasNextButton }) =>
  hasNextButton ? { url: url as string, press: true } : undefined;

/** A form's fields may hold the visitor's tokens, so they go only to the origin that gave them. */
const byForm: WayOfPaging = ({ url, paging }) =>
  paging?.form && new URL(paging.form.url).origin === new URL(url as string).origin ? paging.form : undefined;

/** The first way that leads on. */
export const nextTarget: WayOfPaging = (...page) =>
  byNumber(...page) ?? byAddress(...page) ?? byButton(...page) ?? byForm(...page);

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

type Totals = Pick<ServedAnswer, 'pageType' | 'nextPage' | 'warnings' | 'truncated' | 'rendered' | 'pages'> &
  Omit<ListEnd, 'problem'>;

/** All of a list's answer that needs every page. Until the end is added, the list counts as failed. */
export class ListTotals {
  private readonly warnings = new Map<string, Warning>();
  private readonly pages: { url: string; records: number }[] = [];
  private end: ListEnd = UNREAD;
  private pageType: ServedAnswer['pageType'] | undefined;
  private truncated: number | undefined;
  private rendered: boolean | undefined;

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
    const { page } = step;
    this.pages.push(...(page.pages ?? [{ url: page.url as string, records: countRecords(page) }]));
    for (const warning of page.warnings) this.warn(warning);
    const { total, repeats } = this.end;
    this.end = {
      ...UNREAD,
      nextPage: page.nextPage,
      total: page.total ?? total,
      repeats: repeats + (page.repeats ?? 0),
    };
    this.pageType ??= page.pageType;
    this.truncated = page.truncated;
    this.rendered ||= page.rendered;
  }

  toJSON(): Totals {
    const { pages, truncated, rendered, end } = this;
    return {
      pageType: this.pageType ?? 'other',
      nextPage: end.nextPage,
      stopped: end.stopped,
      complete: end.complete,
      total: end.total,
      repeats: end.repeats,
      unreadDetails: end.unreadDetails,
      pages,
      truncated,
      rendered,
      warnings: [...this.warnings.values()],
    };
  }

  private warn(warning: Warning): void {
    // That one quotes values of its page, so it would differ on each.
    const key = warning.code === 'columns-unmatched' ? warning.code : warning.code + warning.message;
    if (!this.warnings.has(key)) this.warnings.set(key, warning);
  }
}
