// Puts a model's taught fields into the rows of a list of their template.
import { DomTable } from '../../sources/dom/table.ts';
import type { Table } from '../../table/table.ts';
import { squashed } from '../../text/words.ts';
import type { FieldSource } from '../../types.ts';
import type { RegionRows } from '../rows.ts';
import { bestValue, excerptOf, type TaughtField } from './field.ts';
import { templateSimilarity, templatesIn } from './template.ts';
import { readTyped, textOfTyped, typedKeyOf } from './typed.ts';
import { valueReader } from './values.ts';

export interface TaughtRows extends RegionRows {
  /** The keys of `columns` that a user taught. */
  readonly taught?: readonly string[];
}

interface TaughtColumn {
  readonly key: string;
  readonly texts: readonly (string | null)[];
}

/** The user's word is not doubted. */
const CONFIDENCE = 1;

/** For each key, the field that was taught on the list most like this one. */
function fieldsFor(table: DomTable, fields: readonly TaughtField[]): TaughtField[] {
  const lists = templatesIn(table);
  const best = new Map<string, [TaughtField, number]>();
  for (const field of fields) {
    const similarity = Math.max(...lists.map((list) => templateSimilarity(field.list, list)));
    if (similarity > (best.get(field.key)?.[1] ?? 0)) best.set(field.key, [field, similarity]);
  }
  return [...best.values()].map(([field]) => field);
}

/** Where several values were found, all in one aligned column, that fills the gaps: a name may lack its usual link. */
function completed(
  { columns, fields }: RegionRows,
  texts: readonly (string | undefined)[],
): readonly (string | undefined)[] {
  if (texts.every(Boolean) || texts.filter(Boolean).length < 2) return texts;
  const keys = columns.filter((key) =>
    texts.every((text, i) => !text || squashed(text) === squashed(fields[i][key] ?? '')),
  );
  return keys.length === 1 ? texts.map((text, i) => text ?? fields[i][keys[0]] ?? undefined) : texts;
}

function columnsOf(table: DomTable, rows: RegionRows, fields: readonly TaughtField[]): TaughtColumn[] {
  const valuesIn = valueReader(
    table,
    rows,
    fields.flatMap(({ weights }) => Object.keys(weights)),
  );
  const found = table.records.map((_, record) => {
    const values = valuesIn(record);
    return fields.map((field) => bestValue(values, field)?.text);
  });
  return fields.map((field, i) => ({
    key: field.key,
    texts: completed(
      rows,
      found.map((row) => row[i]),
    ).map((text = '') => excerptOf(text, field)),
  }));
}

/** By key of `rows`: its key from now on. A column that a taught one repeats gives way, and one of a taught name moves. */
function renamed({ columns, fields }: RegionRows, taught: readonly TaughtColumn[]): Map<string, string> {
  const keys = new Map<string, string>();
  for (const { key, texts } of taught) {
    const repeats = (own: string): boolean =>
      !keys.has(own) &&
      fields.some((row) => row[own]) &&
      fields.every((row, i) => !row[own] || squashed(row[own]) === squashed(texts[i] ?? ''));
    const same = columns.includes(key) && repeats(key) ? key : columns.find(repeats);
    if (same !== undefined) keys.set(same, key);
  }
  const isTaught = (key: string): boolean => taught.some((column) => column.key === key);
  for (const own of columns.filter((own) => !keys.has(own))) {
    let key = own;
    for (let n = 2; isTaught(key) || (key !== own && columns.includes(key)); n++) key = `${own}_${n}`;
    keys.set(own, key);
  }
  return keys;
}

function withColumns(rows: RegionRows, taught: readonly TaughtColumn[]): RegionRows {
  const keys = renamed(rows, taught);
  const keyOf = (own: string): string => keys.get(own) as string;
  const columns = [...new Set([...rows.columns.map(keyOf), ...taught.map(({ key }) => key)])];
  const fields = rows.fields.map((row, i) =>
    Object.fromEntries([
      ...rows.columns.map((own) => [keyOf(own), row[own]]),
      ...taught.map(({ key, texts }) => [key, texts[i]]),
    ]),
  );
  const sources = Object.entries<FieldSource>(rows.sources).map(([name, source]) => [
    name,
    { ...source, column: source.column && keyOf(source.column) },
  ]);
  const parts = columns.map((key) => rows.parts[rows.columns.findIndex((own) => keyOf(own) === key)] ?? []);
  return { ...rows, columns, parts, fields, sources: Object.fromEntries(sources) };
}

function withTyped(rows: RegionRows, { key, texts }: TaughtColumn, table: Table): RegionRows {
  const name = typedKeyOf(key);
  if (name === undefined) return rows;
  const values = readTyped(name, texts, table);
  const typed = rows.typed.map((own, i) => {
    // Where the roles took the same price or date, they read it with all that the record says of it.
    const agrees =
      typeof own[name] === 'object' &&
      values[i] &&
      textOfTyped(own[name]) &&
      textOfTyped(own[name]) === textOfTyped(values[i]);
    return agrees ? own : { ...own, [name]: values[i] };
  });
  const { [name]: _, ...sources } = rows.sources;
  const source = values.some((value) => value !== null) && { [name]: { column: key, confidence: CONFIDENCE } };
  return { ...rows, typed, sources: { ...sources, ...source } };
}

export function withTaught(table: Table, rows: RegionRows, all: readonly TaughtField[] = []): TaughtRows {
  if (all.length === 0 || !(table instanceof DomTable)) return rows;
  const fields = fieldsFor(table, all);
  if (fields.length === 0) return rows;
  const taught = columnsOf(table, rows, fields);
  const whole = taught.reduce((so, column) => withTyped(so, column, table), withColumns(rows, taught));
  return { ...whole, taught: taught.map(({ key }) => key) };
}
