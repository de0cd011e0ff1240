// Features of a column, and the ranking of columns by them.

import type { Table, TableCell, TableColumn } from '../sources/table.ts';

export function mean({ sample }: TableColumn, feature: (cell: TableCell) => number | boolean): number {
  let sum = 0;
  for (const cell of sample) sum += +feature(cell);
  return sum / sample.length;
}

/** The share of the records that have a cell. */
export const fillOf = ({ cells, byRecord }: TableColumn): number => cells.length / byRecord.length;

/** 1 where the keywords are the cell's nearest, 0.5 where they are further up, else 0. */
export const keywordScore = ({ typical }: TableColumn, keywords: number): number =>
  typical.nearKeywords & keywords ? 1 : typical.keywords & keywords ? 0.5 : 0;

/** The columns that score above 0, best first. */
export function ranked(columns: readonly TableColumn[], score: (column: TableColumn) => number): TableColumn[] {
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
export function withFallbacks([best, ...others]: readonly TableColumn[]): TableColumn[] {
  if (!best) return [];
  return [best, ...others.filter((column) => mean(column, ({ record }) => best.byRecord[record] !== undefined) < 0.3)];
}

export function cellIn(columns: readonly TableColumn[], record: number): TableCell | undefined {
  for (const { byRecord } of columns) if (byRecord[record]) return byRecord[record];
  return undefined;
}

/** The cell this many places after it in its record. */
export function neighbourOf({ records }: Table, cell: TableCell, step: number): TableCell | undefined {
  const { cells } = records[cell.record];
  return cells[cells.indexOf(cell) + step];
}
