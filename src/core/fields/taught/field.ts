// A field that a user taught: a linear classifier of a record's values, for the lists of one template.
import type { ListMarkup } from './template.ts';
import type { RecordValue } from './values.ts';

/** A word or mark, and which of its occurrences, counted from 1. */
export type Delimiter = readonly [text: string, occurrence: number];

export interface ValueClassifier {
  readonly bias: number;
  readonly weights: Readonly<Record<string, number>>;
}

/** For a field that is part of a text, such as the name in `by Ann on 3 May`. Both null take the whole. */
export interface Excerpt {
  readonly after: Delimiter | null;
  readonly until: Delimiter | null;
}

export interface TaughtField extends ValueClassifier, Excerpt {
  readonly key: string;
  readonly list: ListMarkup;
}

/** The value that scores highest, if any scores above 0. */
export function bestValue(values: readonly RecordValue[], { bias, weights }: ValueClassifier): RecordValue | undefined {
  let best: RecordValue | undefined;
  let highest = 0;
  for (const value of values) {
    let score = bias;
    for (const feature of value.features) score += weights[feature] ?? 0;
    if (score > highest) [best, highest] = [value, score];
  }
  return best;
}

export function excerptOf(text: string, { after, until }: Excerpt): string | null {
  const rest = after ? text.split(after[0]).slice(after[1]).join(after[0]) : text;
  return (until ? rest.split(until[0], until[1]).join(until[0]) : rest).trim() || null;
}
