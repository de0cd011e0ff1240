// A followed list as it comes, step by step, and what its steps add up to.
import type { Warning } from '../../core/types.ts';
import { countRecords, type ServedAnswer, type StopReason } from '../answer.ts';
import { hasFailed, type PageOutcome } from '../outcome.ts';
import type { ProblemBody } from '../problem.ts';

/** For those who ask for a whole list. A calendar has a next page for ever. */
export const MOST_PAGES_FOLLOWED = 10_000;

/** They lead the rows of a run over several pages. */
export const LIST_COLUMNS = ['source', 'pageUrl'];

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
}

/** The end of a list of which nothing was read. */
export const UNREAD: ListEnd = { stopped: 'failed', nextPage: null, complete: false, total: null, repeats: 0 };

/** Each page, with the records that are new, and then the end. */
export type ListStep = { readonly page: ServedAnswer } | { readonly end: ListEnd };

/** The steps that a whole list's answer was made of, from `url` on. Its warnings all go with the last page. */
export function* stepsOf(whole: PageOutcome, url: string): Generator<ListStep> {
  if (hasFailed(whole)) return yield { end: { ...UNREAD, nextPage: url, problem: whole } };
  const {
    pages,
    stopped = whole.nextPage === null ? 'last-page' : 'max-pages',
    complete,
    repeats = 0,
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
  // A worker of an earlier release does not say whether a list is complete.
  const isWhole = complete ?? (stopped === 'last-page' || stopped === 'repeated');
  yield { end: { stopped, nextPage: answer.nextPage, complete: isWhole, total: answer.total ?? null, repeats } };
}

type Totals = Pick<ServedAnswer, 'nextPage' | 'warnings' | 'truncated' | 'rendered' | 'pages'> &
  Omit<ListEnd, 'problem'>;

/** All of a list's answer that needs every page. Until the end is added, the list counts as failed. */
export class ListTotals {
  private readonly warnings = new Map<string, Warning>();
  private readonly pages: { url: string; records: number }[] = [];
  private end: ListEnd = UNREAD;
  private truncated: number | undefined;
  private rendered: boolean | undefined;

  add(step: ListStep): void {
    if ('end' in step) {
      const { problem, nextPage } = step.end;
      if (problem) this.warn({ code: problem.code, message: `${nextPage ?? 'The next page'}: ${problem.detail}` });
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
    this.truncated = page.truncated;
    this.rendered ||= page.rendered;
  }

  toJSON(): Totals {
    const { pages, truncated, rendered, end } = this;
    return {
      nextPage: end.nextPage,
      stopped: end.stopped,
      complete: end.complete,
      total: end.total,
      repeats: end.repeats,
      pages,
      truncated,
      rendered,
      warnings: [...this.warnings.values()],
    };
  }

  private warn(warning: Warning): void {
    this.warnings.set(warning.code + warning.message, warning);
  }
}
