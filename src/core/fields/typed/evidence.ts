// Measures of a column, taken on a sample of its values so that a long table costs no more to judge than a short one.
import type { Column } from '../align/table.ts';
import type { Value } from '../align/values.ts';

export function mean({ spread }: Column, measure: (value: Value) => number | boolean): number {
  let sum = 0;
  for (const value of spread) sum += +measure(value);
  return sum / spread.length;
}

/** The share of the records that have a value. */
export const fillOf = ({ values, cells }: Column): number => values.length / cells.length;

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
