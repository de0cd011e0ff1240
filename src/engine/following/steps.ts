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
  /** Where to go on. */
  readonly nextPage: string | null;
  /** What kept `nextPage` from being read. */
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
  const { pages, stopped = whole.nextPage === null ? 'last-page' : 'max-pages', ...answer } = whole;
  const addresses = [...new Set((pages ?? [whole]).map((page) => page.url ?? url))];
  for (const [i, address] of addresses.entries()) {
    const regions = answer.regions.filter(({ pageUrl = address }) => pageUrl === address);
    const before = i + 1 < addresses.length && { nextPage: addresses[i + 1], warnings: [] };
    yield { page: { ...answer, url: address, regions, ...before } };
  }
  const { nextPage, complete = stopped === 'last-page', repeats = 0 } = answer;
  yield { end: { stopped, nextPage, complete, total: null, repeats } };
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
      if (problem) this.warn({ code: problem.code, message: `${nextPage}: ${problem.detail}` });
      this.end = step.end;
      return;
    }
    const { page } = step;
    this.pages.push(...(page.pages ?? [{ url: page.url as string, records: countRecords(page) }]));
    for (const warning of page.warnings) this.warn(warning);
    this.end = { ...UNREAD, nextPage: page.nextPage };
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
