// Measures of a column, taken on a sample of its values so that a long table costs no more to judge than a short one.
import type { Column } from '../align/table.ts';
import type { Value } from '../align/values.ts';

const SAMPLE_SIZE = 16;

export function sampleOf<Item>(items: readonly Item[]): readonly Item[] {
  if (items.length <= SAMPLE_SIZE) return items;
  return Array.from({ length: SAMPLE_SIZE }, (_, i) => items[Math.floor((i * items.length) / SAMPLE_SIZE)]);
}

export function mean({ values }: Column, measure: (value: Value) => number | boolean): number {
  const sample = sampleOf(values);
  return sample.reduce((sum, value) => sum + Number(measure(value)), 0) / sample.length;
}

/** The share of the records that have a value. */
export const fillOf = ({ values, cells }: Column): number => values.length / cells.length;

/** From near 0, where all the texts are the same, to 1. */
export function varietyOf({ values }: Column): number {
  const sample = sampleOf(values);
  return new Set(sample.map(({ text }) => text)).size / sample.length;
}

/** 1 where the marks are on the value's own element, 0.5 where they are further up, else 0. */
export const markOf = ({ sample }: Column, marks: number): number =>
  sample.near & marks ? 1 : sample.marks & marks ? 0.5 : 0;

/** The columns that score above 0, best first. */
export function ranked(columns: readonly Column[], score: (column: Column) => number): Column[] {
  return columns
    .map((column) => ({ column, score: score(column) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ column }) => column);
}

/**
 * The best column, and those that stand in for it in records of other markup, such as a thread's opening post. A
 * column that mostly appears beside it is something else, and never fills its gaps.
 */
export function withStandIns([best, ...others]: readonly Column[]): Column[] {
  if (!best) return [];
  return [best, ...others.filter((column) => mean(column, ({ record }) => best.cells[record] !== undefined) < 0.3)];
}

export function valueIn(columns: readonly Column[], record: number): Value | undefined {
  for (const { cells } of columns) if (cells[record]) return cells[record];
  return undefined;
}
