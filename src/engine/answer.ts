// The answer as every front end gives it: what the core found, after where it came from.
import type { Answer } from '../core/types.ts';

/** What POST /extract answers. */
export interface ServedAnswer extends Answer {
  url: string | null;
  model: string;
  revision: string;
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
