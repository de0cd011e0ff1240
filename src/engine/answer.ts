// The answer as every front end gives it: what the core found, after where it came from.
import type { Answer, Warning } from '../core/types.ts';

/** Why a list was followed no further. */
export const STOP_REASONS = [
  'last-page',
  'max-pages',
  'deadline',
  'repeated',
  'robots',
  'other-site',
  'more-available',
  'failed',
] as const;
export type StopReason = (typeof STOP_REASONS)[number];

/** What POST /extract answers. */
export interface ServedAnswer extends Answer {
  url: string | null;
  model: string;
  revision: string;
  /** With `render`: whether a browser built the page. */
  rendered?: boolean;
  /** With `maxPages`: the pages that were read, and how many records each gave. */
  pages?: { url: string; records: number }[];
  stopped?: StopReason;
  /** With `maxPages`: whether the list was read to its end, and nothing says that there is more. */
  complete?: boolean;
  /** With `maxPages`: how many records were left out as copies. */
  repeats?: number;
  /** With `details`: how many records' own pages could not be read. */
  unreadDetails?: number;
  /** In a part of a page, as `details` streams them: how many of the page's records are still to come. */
  waiting?: number;
}

/** `page.nextPage` is what the server said in a header, which outranks whatever the page shows. */
export function servedAnswer(
  answer: Answer,
  { url, nextPage }: { readonly url?: string; readonly nextPage?: string },
  { name, revision }: { readonly name: string; readonly revision: string },
): ServedAnswer {
  const served = { url: url ?? null, model: name, revision, ...answer };
  if (nextPage === undefined) return served;
  const warnings = answer.warnings.filter(({ code }) => code !== 'more-available');
  return { ...served, nextPage, warnings, ...(answer.paging && { paging: { ...answer.paging, isGuess: false } }) };
}

export const countRecords = ({ regions }: Pick<Answer, 'regions'>): number =>
  regions.reduce((sum, { records }) => sum + records.length, 0);

/** Whether a request is for a list's run, with its pace and its `complete`, and not for one page. */
export const isListRun = ({ maxPages = 1, details }: { maxPages?: number; details?: boolean }): boolean =>
  maxPages > 1 || details === true;

/** An answer in JSON, as a thread hands it over. */
export const answerIn = ({ body }: { readonly body: Uint8Array }): ServedAnswer =>
  JSON.parse(new TextDecoder().decode(body));

/** Whether a list that stopped for this reason has no more records. */
export const isEnd = (stopped: unknown): boolean => stopped === 'last-page' || stopped === 'repeated';

/** Whether it says that the page's own records are missing. */
export const meansUnread = ({ code }: Warning): boolean => ['blocked', 'script-rendered', 'truncated'].includes(code);

/** They lead the rows of a run over several pages. */
export const LIST_COLUMNS = ['source', 'pageUrl'];

/**
 * CSV and NDJSON hold records alone. So where a source was read in part, the `pageUrl` of its last row ends in one of
 * these: the second where the user's own `--max-pages` or `--limit` ended a list.
 */
export const [INCOMPLETE, LIMITED] = ['#incomplete', '#limited'];

export const FORMATS = ['json', 'ndjson', 'csv'] as const;
export type Format = (typeof FORMATS)[number];

export const CONTENT_TYPES: Readonly<Record<Format, string>> = {
  json: 'application/json; charset=utf-8',
  ndjson: 'application/x-ndjson; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
};
