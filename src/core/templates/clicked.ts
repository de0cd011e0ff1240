import { type Texts, textOfTyped, typedKeyOf } from '../fields/readers.ts';
import type { RegionRows } from '../fields/rows.ts';
import { DomTable } from '../sources/dom/dom-table.ts';
import type { Table } from '../table/table.ts';
import { CONFIDENCE, type Columns, columnsOf, taughtFor, textsOf, withColumns, withTyped } from './columns.ts';
import { withTemplateColumns } from './later-page.ts';
import type { Template } from './template.ts';

/**
 * The keys of a schema's templates. `own_ID_KEY` is the place of a column that the list had under KEY, and `clicked_ID_KEY`
 * that of a value which the user clicked and called KEY.
 */
const ADDED_KEY = /^(own|clicked)_[a-z\d]+_(.+)$/s;

/** A click that corrects a typed field gives what a lesson would: the price alone, and no row emptied that had it. */
function asTyped(key: string, texts: Texts, rows: RegionRows, table: Table): Texts {
  const name = typedKeyOf(key.replace(ADDED_KEY, '$2'));
  if (!name) return texts;
  const { typed } = withTyped(rows, name, texts, { column: key, confidence: CONFIDENCE }, table);
  return texts.map((text, i) => textOfTyped(typed[i][name]) ?? text);
}

/** The rows with these templates' columns after their own, for a schema's keys to be pinned to. Nothing else changes. */
export function withAddedColumns(table: Table, rows: RegionRows, templates: readonly Template[]): RegionRows {
  if (!(table instanceof DomTable)) return rows;
  const added: Columns = new Map();
  for (const template of templates) {
    const places = taughtFor(table, [template]).filter(({ key }) => !rows.columns.includes(key));
    if (places[0]?.key.startsWith('own_')) {
      // The list's own columns that stand in these places, whatever their keys are on this page.
      const columns = places.map((place) => ({ ...place, key: place.key.replace(ADDED_KEY, '$2') }));
      const placed = withTemplateColumns(table, rows, { columns });
      for (const [i, { key }] of places.entries()) added.set(key, textsOf(placed, columns[i].key));
    } else if (places.length > 0)
      for (const [key, texts] of columnsOf(table, rows, places)) added.set(key, asTyped(key, texts, rows, table));
  }
  if (added.size === 0) return rows;
  const own = rows.columns.map((key) => [key, textsOf(rows, key)] as const);
  return withColumns(rows, new Map(own.map(([key]) => [key, key])), new Map([...own, ...added]));
}
