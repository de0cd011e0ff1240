// The examples that revisions were learnt from. Each has one file, which all the revisions that keep it share.
import type { ModelChange } from './backend.ts';
import { type ExampleSummary, type ModelIndex, sha256Of } from './model-index.ts';

export interface KeptExample {
  readonly summary: ExampleSummary;
  /** Undefined where it is missing or damaged. */
  readonly file: Uint8Array | undefined;
}

export const exampleIdOf = (file: Uint8Array): string => sha256Of(file).slice(0, 16);

/** What a model file has as its `keptExamples`. */
export const keptHashOf = (base: string | null, examples: readonly KeptExample[]): string =>
  exampleIdOf(Buffer.from(JSON.stringify([base, ...examples.map(({ summary }) => summary.id)])));

export const exampleKeyOf = (id: string): string => `${id}.example`;

/** The index with the summaries of just those examples that a revision keeps, and the files to write and remove. */
export function withExamples(
  index: ModelIndex,
  examples: readonly KeptExample[] = [],
): { index: ModelIndex } & Required<Pick<ModelChange, 'added' | 'dropped'>> {
  const wanted = new Set(index.revisions.flatMap(({ kept }) => kept?.examples ?? []));
  const known = new Set(index.examples?.map(({ id }) => id));
  const all = [...(index.examples ?? []), ...examples.flatMap(({ summary }) => (known.has(summary.id) ? [] : summary))];
  return {
    index: { ...index, examples: wanted.size > 0 ? all.filter(({ id }) => wanted.has(id)) : undefined },
    added: examples.flatMap(({ summary, file }) => (file ? { key: exampleKeyOf(summary.id), file } : [])),
    dropped: all.flatMap(({ id }) => (wanted.has(id) ? [] : exampleKeyOf(id))),
  };
}
