// Which of the user's columns a model has to learn, and where they are once it has.

import { TYPED_COLUMNS } from '../../core/typed-fields.ts';
import type { List } from '../list.ts';
import { fieldOf, recordsOf, type ShownColumn, unconverted, valueIn } from '../table/columns.ts';

/** Several values tell a column from another that shares one of them. */
const MOST_VALUES = 3;
const LONGEST_VALUE = 2000;

/** The typed fields that a page shows, each whole. */
export const TEACHABLE = Object.keys(TYPED_COLUMNS).filter(
  (name) => TYPED_COLUMNS[name].split('.')[0] === name && !['replyTo', 'text'].includes(name),
);

const placeOf = (name: string): string => (TEACHABLE.includes(name) ? TYPED_COLUMNS[name] : `fields.${name}`);

/** What shows a column's values in the page's own words. */
function shownBy(column: ShownColumn, { region }: List): ShownColumn | undefined {
  if (fieldOf(column) === 'fields') return unconverted(column);
  if (['url', 'image'].includes(column.from)) return column;
  const isWhole = TEACHABLE.some((name) => placeOf(name) === column.from);
  const key = isWhole && region.sources[fieldOf(column) as keyof typeof region.sources]?.column;
  return key ? { name: column.name, from: `fields.${key}` } : undefined;
}

/** By name, some values of each column that the user has added, renamed or corrected. */
export function taughtFields(list: List, columns: readonly ShownColumn[]): Record<string, string[]> {
  const changed = columns.filter(({ name, from }) => from !== name && from !== placeOf(name));
  // A followed list may have been read again since its first page was.
  const records = recordsOf(list).slice(0, list.region.records.length);
  return Object.fromEntries(
    changed.flatMap((column) => {
      const shown = shownBy(column, list);
      const values = new Set(records.map((record) => shown && valueIn(record, shown)));
      const usable = [...values].filter(
        (value): value is string => typeof value === 'string' && value.length <= LONGEST_VALUE,
      );
      return usable.length > 0 ? [[column.name, usable.slice(0, MOST_VALUES)]] : [];
    }),
  );
}

/** The same columns, from a model that has learnt these names. */
export function asTaught(columns: readonly ShownColumn[], names: readonly string[]): ShownColumn[] {
  return columns.map((column) => {
    const { name, from, conversion } = column;
    if (!names.includes(name)) return column;
    if (TEACHABLE.includes(name)) return { name, from: placeOf(name) };
    return fieldOf(column) === 'fields' ? { name, from: placeOf(name), conversion } : { name, from };
  });
}
