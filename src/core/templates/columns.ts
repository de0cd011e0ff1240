import { meaningOf, readTyped, type Texts, type TypedKey, textOfTyped, typedKeyOf } from '../fields/readers.ts';
import type { RegionRows } from '../fields/rows.ts';
import { DomTable } from '../sources/dom/dom-table.ts';
import type { Table } from '../table/table.ts';
import { squashed } from '../text/words.ts';
import type { FieldSource, TypedFields } from '../types.ts';
import {
  bestValue,
  excerptOf,
  likenessTo,
  listedColumnsOf,
  markupsIn,
  type Template,
  type TemplateColumn,
} from './template.ts';
import { type RecordValue, valueReader } from './values.ts';

/** By key. */
export type Columns = Map<string, Texts>;

/** The user's word is not doubted. */
export const CONFIDENCE = 1;

export const isSameText = (a: string | null, b: string | null): boolean =>
  !!a && !!b && (a === b || (squashed(a) === squashed(b) && squashed(a) !== ''));
export const weighedBy = (columns: readonly TemplateColumn[]): string[] =>
  columns.flatMap(({ weights }) => Object.keys(weights));

/** For each key, the column that was taught on the list most like this one. */
export function taughtFor(table: DomTable, templates: readonly Template[]): TemplateColumn[] {
  const columns = listedColumnsOf(templates);
  const lists = columns.length > 0 ? markupsIn(table) : [];
  const best = new Map<string, [TemplateColumn, number]>();
  for (const column of columns) {
    const similarity = likenessTo(lists, column.list);
    if (similarity > (best.get(column.key)?.[1] ?? 0)) best.set(column.key, [column, similarity]);
  }
  return [...best.values()].map(([column]) => column);
}

/** Where several values were found, all in one aligned column, that fills the gaps: a name may lack its usual link. */
function completed({ columns, fields }: RegionRows, texts: Texts): Texts {
  if (texts.every(Boolean) || texts.filter(Boolean).length < 2) return texts;
  const keys = columns.filter((key) =>
    texts.every((text, i) => !text || squashed(text) === squashed(fields[i][key] ?? '')),
  );
  return keys.length === 1 ? texts.map((text, i) => text ?? fields[i][keys[0]]) : texts;
}

/** By column, what `textIn` finds in each record. A record's values are read once, and not kept. */
export function readColumns(
  { fields }: RegionRows,
  columns: readonly TemplateColumn[],
  valuesIn: (record: number) => readonly RecordValue[],
  textIn: (values: readonly RecordValue[], column: TemplateColumn) => string | null,
): Texts[] {
  const found = (columns.length > 0 ? fields : []).map((_, record) => {
    const values = valuesIn(record);
    return columns.map((column) => textIn(values, column));
  });
  return columns.map((_, i) => found.map((row) => row[i]));
}

export function columnsOf(table: DomTable, rows: RegionRows, columns: readonly TemplateColumn[]): Columns {
  const valuesIn = valueReader(table, rows, weighedBy(columns));
  const found = readColumns(rows, columns, valuesIn, (values, column) => bestValue(values, column)?.text ?? null);
  return new Map(
    columns.map((one, i) => [one.key, completed(rows, found[i]).map((text) => excerptOf(text ?? '', one))]),
  );
}

/** By key of `rows`: its key from now on. A column that a taught one repeats gives way, and one of a taught name moves. */
function renamed({ columns, fields }: RegionRows, taught: Columns): Map<string, string> {
  const keys = new Map<string, string>();
  for (const [key, texts] of taught) {
    const repeats = (own: string): boolean =>
      !keys.has(own) &&
      fields.some((row) => row[own]) &&
      fields.every((row, i) => !row[own] || squashed(row[own]) === squashed(texts[i] ?? ''));
    const same = columns.includes(key) && repeats(key) ? key : columns.find(repeats);
    if (same !== undefined) keys.set(same, key);
  }
  for (const own of columns.filter((own) => !keys.has(own))) {
    let key = own;
    for (let n = 2; taught.has(key) || (key !== own && columns.includes(key)); n++) key = `${own}_${n}`;
    keys.set(own, key);
  }
  return keys;
}

/** The rows with these columns alone. `keys` has the new key of each of their own columns that stays. */
export function withColumns(rows: RegionRows, keys: ReadonlyMap<string, string>, all: Columns): RegionRows {
  const columns = [...all];
  const sources = Object.entries<FieldSource>(rows.sources).map(([name, source]) => [
    name,
    { ...source, column: keys.get(source.column ?? '') ?? null },
  ]);
  return {
    ...rows,
    columns: [...all.keys()],
    parts: columns.map(([key]) => rows.parts[rows.columns.findIndex((own) => keys.get(own) === key)] ?? []),
    fields: rows.fields.map((_, i) => Object.fromEntries(columns.map(([key, texts]) => [key, texts[i]]))),
    sources: Object.fromEntries(sources),
  };
}

export const textsOf = ({ fields }: RegionRows, key: string): Texts => fields.map((row) => row[key]);

type TypedValue = TypedFields[TypedKey];

export const agree = (a: TypedValue, b: TypedValue): boolean =>
  isSameText(textOfTyped(a), textOfTyped(b)) || (meaningOf(a) !== null && meaningOf(a) === meaningOf(b));

/**
 * Reads a typed field from these texts. Where they mostly bear the roles out, a record that they say nothing of keeps
 * what the roles took.
 */
export function withTyped(
  rows: RegionRows,
  name: TypedKey,
  texts: Texts,
  source: FieldSource,
  table: Table,
): RegionRows {
  const values = readTyped(name, texts, table);
  // The struck price of a reduced record stands for the only price of the others.
  const isRegular = (own: TypedFields, i: number): boolean => name === 'price' && agree(own.regularPrice, values[i]);
  const verdicts = rows.typed.flatMap((own, i) =>
    own[name] === null || meaningOf(values[i]) === null ? [] : agree(own[name], values[i]) || isRegular(own, i),
  );
  const isBorneOut = 2 * verdicts.filter(Boolean).length > verdicts.length;
  const typed = rows.typed.map((own, i) => {
    if (isBorneOut && own[name] !== null && meaningOf(values[i]) === null) return own;
    // Where the roles took the same price or date, they read it with all that the record says of it.
    if (typeof own[name] === 'object' && isSameText(textOfTyped(own[name]), textOfTyped(values[i]))) return own;
    return { ...own, [name]: values[i], ...(isRegular(own, i) && { regularPrice: null }) };
  });
  return withSources({ ...rows, typed, sources: { ...rows.sources, [name]: source } });
}

/** Only a field that some record has names a source. */
export function withSources(rows: RegionRows): RegionRows {
  const sources = Object.entries(rows.sources).filter(([name]) =>
    rows.typed.some((own) => own[name as TypedKey] !== null),
  );
  return { ...rows, sources: Object.fromEntries(sources) };
}

/** The rows, with the columns that these templates were taught on a list like this one. */
export function withTaughtColumns(table: Table, rows: RegionRows, templates: readonly Template[] = []): RegionRows {
  if (!(table instanceof DomTable)) return rows;
  const columns = taughtFor(table, templates);
  if (columns.length === 0) return rows;
  const taught = columnsOf(table, rows, columns);
  const keys = renamed(rows, taught);
  const own = rows.columns.map((key) => [keys.get(key) as string, textsOf(rows, key)] as const);
  let whole = withColumns(rows, keys, new Map([...own, ...taught]));
  for (const [key, texts] of taught) {
    const name = typedKeyOf(key);
    if (name) whole = withTyped(whole, name, texts, { column: key, confidence: CONFIDENCE }, table);
  }
  return { ...whole, taught: [...taught.keys()] };
}
