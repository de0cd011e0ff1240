// A list's values under its columns, as the table shows them and as CSV holds them.
import type { AnswerRegion } from '../../core/types.ts';
import { percentage } from '../dom.ts';
import { type List, type PageLists, regionsOf } from '../list.ts';
import { type CellValue, fieldOf, type ShownColumn, valueIn } from './columns.ts';

/** What the table shows. */
export interface ShownList extends PageLists {
  readonly list: List;
  readonly columns: readonly ShownColumn[];
}

export interface Sheet {
  readonly names: readonly string[];
  /** By column: where its values come from, in a few words. */
  readonly origins: readonly string[];
  readonly rows: CellValue[][];
}

function originOf(column: ShownColumn, { sources }: AnswerRegion): string {
  const { from, template, pin, conversion } = column;
  if (from === 'replyTo') return 'row, from 0';
  const source = sources[fieldOf(column) as keyof typeof sources];
  if (source === undefined) return [template && !pin ? 'clicked' : from, conversion].filter(Boolean).join(' as ');
  const estimate = `${percentage(source.confidence)} sure`;
  const isOwnName = source.column?.replaceAll('_', '') === fieldOf(column).toLowerCase();
  return source.column === null || isOwnName ? estimate : `${source.column}, ${estimate}`;
}

export function sheetOf(list: List, columns: readonly ShownColumn[]): Sheet {
  const hasPages = list.followed !== undefined;
  return {
    names: [...columns.map(({ name }) => name), ...(hasPages ? ['pageUrl'] : [])],
    origins: [...columns.map((column) => originOf(column, list.region)), ...(hasPages ? [''] : [])],
    rows: regionsOf(list).flatMap(({ records, pageUrl = null }) =>
      records.map((record) => [...columns.map((column) => valueIn(record, column)), ...(hasPages ? [pageUrl] : [])]),
    ),
  };
}

/** A sheet of one row, with a row for each of its values. */
export const upright = ({ names, origins, rows: [values] }: Sheet): Sheet => ({
  names: ['name', 'value', 'source'],
  origins: [],
  rows: names.map((name, i) => [name, values[i], origins[i]]),
});
