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

export function servedAnswer(
  answer: Answer,
  url: string | undefined,
  { name, revision }: { readonly name: string; readonly revision: string },
): ServedAnswer {
  return { url: url ?? null, model: name, revision, ...answer };
}

export const countRecords = ({ regions }: Pick<Answer, 'regions'>): number =>
  regions.reduce((sum, { records }) => sum + records.length, 0);
