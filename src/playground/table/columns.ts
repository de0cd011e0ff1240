// A list's columns. This one description gives the table on screen, the CSV file, and the schema that asks the service
// for the same.

import type { JsonSchema } from '../../core/fields/schema/keys.ts';
import { hashText } from '../../core/hashing.ts';
import type { Template } from '../../core/templates/template.ts';
import { FIELD_PATHS, isFieldPath, TYPED_COLUMNS, valueAt } from '../../core/typed-fields.ts';
import type { AnswerRecord } from '../../core/types.ts';
import { isInJson, type List, regionsOf } from '../list.ts';

/** What a column's text can be read as, each with its JSON Schema. */
export const CONVERSIONS = {
  number: { type: 'number' },
  date: { type: 'string', format: 'date' },
  url: { type: 'string', format: 'uri' },
  boolean: { type: 'boolean' },
} as const;
export type ColumnType = keyof typeof CONVERSIONS;

export interface ShownColumn {
  /** A typed field (`price.amount`), or a column (`fields.weight`) of the region's or of `template`. */
  readonly from: string;
  /** Where it stands in the records. */
  readonly template?: Template;
  /** For a column of the region's that has a place: its path in `template`, which holds where `from` is another column. */
  readonly pin?: string;
  readonly name: string;
  readonly conversion?: ColumnType;
}

export type CellValue = string | number | boolean | null;

/** Enough rows to tell what a column holds. */
const SAMPLE_ROWS = 500;
const MOST_COLUMNS = 60;
/** Data for a script has many more keys than a page shows. */
const MOST_JSON_COLUMNS = 10;
/** They are for programs more than for the eye. */
const TRAILING = ['group', 'id', 'url', 'image'];
const OWN = 'fields.';
const OF_ITEM = 'details.';

export const recordsOf = (list: List): AnswerRecord[] => regionsOf(list).flatMap(({ records }) => records);

export const fieldOf = ({ from }: ShownColumn): string => from.split('.')[0];

/** Its key among the region's `columns`. A typed field has none. */
export const ownKeyOf = ({ from }: ShownColumn): string | undefined =>
  from.startsWith(OWN) ? from.slice(OWN.length) : undefined;

function propertyOf({ from, pin = from, conversion }: ShownColumn): JsonSchema {
  const type = conversion ? CONVERSIONS[conversion] : { type: isFieldPath(from) ? FIELD_PATHS[from] : 'string' };
  return { ...type, 'x-from': pin };
}

export function schemaOf(columns: readonly ShownColumn[], naming?: Template): JsonSchema {
  const templates = [...new Set([naming, ...columns.map(({ template }) => template)])].filter(Boolean);
  return {
    type: 'object',
    properties: Object.fromEntries(columns.map((column) => [column.name, propertyOf(column)])),
    ...(templates.length > 0 && { 'x-templates': templates }),
  };
}

/** Only the service can convert a value or apply a template. Such a column is asked for under this key of `data`. */
function dataKeyOf({ from, pin = from, template, conversion }: ShownColumn): string | undefined {
  return template || conversion ? [conversion, hashText(pin)].join('|') : undefined;
}

export const unconverted = (column: ShownColumn): ShownColumn => ({ ...column, conversion: undefined });

/** What to ask the service for, if anything, to fill these columns and to teach them. */
export function requestedSchema(columns: readonly ShownColumn[]): JsonSchema | undefined {
  const asked = [...columns, ...columns.map(unconverted)].flatMap((column) => {
    const name = dataKeyOf(column);
    return name ? { ...column, name } : [];
  });
  return asked.length > 0 ? schemaOf(asked) : undefined;
}

/** Whether the list was read with all that these columns ask for. One that was read before a column got its pin shows it. */
export function isReadFor(list: List, columns: readonly ShownColumn[]): boolean {
  const keys = columns.flatMap((column) => (column.pin && !column.conversion ? [] : (dataKeyOf(column) ?? [])));
  return regionsOf(list).every(({ mapping = {} }) => keys.every((key) => key in mapping));
}

export function valueIn(record: AnswerRecord, column: ShownColumn): CellValue {
  const key = dataKeyOf(column);
  if (key && record.data && key in record.data) return record.data[key] as CellValue;
  const { from, conversion } = column;
  if (conversion) return null;
  return from.startsWith(OF_ITEM) ? valueAt(record.details ?? {}, from.slice(OF_ITEM.length)) : valueAt(record, from);
}

/** All that a list has values for: its typed fields as CSV names them, then its own columns, then those of its details. */
export function availableColumns(list: List): ShownColumn[] {
  const records = recordsOf(list);
  const typed = Object.entries<string>({ ...TYPED_COLUMNS, dateText: 'date.text' })
    .map(([name, from]) => ({ name, from }))
    .filter((column) => records.some((record) => valueIn(record, column) !== null));
  const fields = typed.map(fieldOf);
  const keys = new Set(regionsOf(list).flatMap(({ columns }) => columns));
  const detailKeys = new Set(regionsOf(list).flatMap(({ detailColumns = [] }) => detailColumns));
  return [
    ...typed.toSorted((a, b) => fields.indexOf(fieldOf(a)) - fields.indexOf(fieldOf(b))),
    ...[...keys].map((name) => ({ name, from: OWN + name })),
    ...[...detailKeys].map((key) => ({ name: OF_ITEM + key, from: OF_ITEM + OWN + key })),
  ];
}

/** The page's words for a typed value, such as `€7.90` for 7.9. */
function wordsFor(record: AnswerRecord, column: ShownColumn): CellValue {
  const textPath = `${fieldOf(column)}.text`;
  const isRead = isFieldPath(textPath) && valueIn(record, column) !== null;
  return isRead ? valueIn(record, { ...column, from: textPath }) : null;
}

/** Whether most records fill a column, with values that differ and are no flags. */
function isTelling(column: ShownColumn, records: readonly AnswerRecord[]): boolean {
  const values = records.flatMap((record) => valueIn(record, column) ?? []);
  const isFlag = values.every((value) => /^(?:true|false|[01])$/i.test(String(value)));
  return 2 * values.length >= records.length && !isFlag && (records.length < 3 || new Set(values).size > 1);
}

/** The columns that say something new. A table leads with its own, which its header names, and others with the typed. */
export function defaultColumns(list: List): ShownColumn[] {
  const sample = recordsOf(list).slice(0, SAMPLE_ROWS);
  const available = availableColumns(list);
  const isData = isInJson(list);
  const own = available.filter((column) => column.from.startsWith(OWN) && (!isData || isTelling(column, sample)));
  const typed = available.filter(({ from }) => isFieldPath(from) && from !== 'text');
  const leading = typed.filter(({ name }) => !TRAILING.includes(name));
  const trailing = typed.filter(({ name }) => TRAILING.includes(name));
  trailing.sort((a, b) => TRAILING.indexOf(a.name) - TRAILING.indexOf(b.name));
  const repeats = (column: ShownColumn, others: readonly ShownColumn[]): boolean =>
    sample.some((record) => valueIn(record, column) !== null) &&
    sample.every((record) => {
      const value = valueIn(record, column);
      return (
        value === null || others.some((other) => [valueIn(record, other), wordsFor(record, other)].includes(value))
      );
    });

  // The words of a date matter only where they could not be read.
  const dates = leading.filter(({ from }) => from === 'date.iso');
  const read = leading.filter((column) => column.from !== 'date.text' || !repeats(column, dates));
  const isTable = sample.every(({ xpaths }) => xpaths.length === 1 && /\/tr\[\d+\]$/.test(xpaths[0]));
  const most = isData ? MOST_JSON_COLUMNS : MOST_COLUMNS;
  const columns = isTable
    ? [...own.slice(0, most), ...[...read, ...trailing].filter((column) => !repeats(column, own))]
    : [...read, ...own.filter((column) => !repeats(column, typed)).slice(0, most), ...trailing];
  columns.push(...available.filter(({ from }) => from.startsWith(OF_ITEM)).slice(0, MOST_COLUMNS));
  if (read.length + own.length === 0) columns.unshift({ name: 'text', from: 'text' });
  const isTaken = (column: ShownColumn): boolean =>
    column.from.startsWith(OWN) && columns.some((other) => other !== column && other.name === column.name);
  return columns.map((column) => (isTaken(column) ? { ...column, name: column.from } : column));
}
