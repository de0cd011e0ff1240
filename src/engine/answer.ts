// The answer as every front end gives it: what the core found, after where it came from.
import type { Answer } from '../core/types.ts';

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
