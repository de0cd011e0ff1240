// Puts the rows of a list's later page under the keys of its earlier ones.

import type { DomCell } from '../alignment/cells.ts';
import { sampleOf } from '../collections.ts';
import { Keys } from '../fields/names.ts';
import { readTyped, type Texts, type TypedKey } from '../fields/readers.ts';
import type { RegionRows } from '../fields/rows.ts';
import { hashText, mix } from '../hashing.ts';
import { DomTable } from '../sources/dom/dom-table.ts';
import type { Table } from '../table/table.ts';
import { keyOf, labelAndValue, squashed } from '../text/words.ts';
import { TYPED_FIELDS, TYPED_NAMES } from '../typed-fields.ts';
import type { FieldSource } from '../types.ts';
import {
  agree,
  type Columns,
  isSameText,
  readColumns,
  textsOf,
  weighedBy,
  withColumns,
  withSources,
  withTyped,
} from './columns.ts';
import { bestValue, excerptOf, type Template, type TemplateColumn } from './template.ts';
import { type RecordValue, valueReader } from './values.ts';

/** Fewer records show too little repetition for alignment and the roles to be believed against a template. */
const FEW_RECORDS = 4;
const MOST_SAMPLED = 16;
const NUMBER = /_\d+$/;
/** Ends the features of a value that alignment cut. */
const CELL = ' cell';

/** At least `fewest` records from all over the list, and for each column `each` that fill it. */
export function sampledRecords(
  { columns, fields }: Pick<RegionRows, 'columns' | 'fields'>,
  fewest: number,
  each: number,
): number[] {
  const sample = new Set(sampleOf([...fields.keys()], fewest));
  for (const key of columns) {
    let missing = each - [...sample].filter((i) => fields[i][key]).length;
    for (let i = 0; i < fields.length && missing > 0 && sample.size < MOST_SAMPLED; i++)
      if (fields[i][key] && sample.size < sample.add(i).size) missing--;
  }
  return [...sample];
}

/** Alignment takes a label out of its cell only where that recurs. */
export function withoutLabel(text: string, key: string): string {
  const [label, value = text] = labelAndValue(text) ?? [];
  return label && keyOf(label) === key.replace(NUMBER, '') ? value : text;
}

/** The text in a column's place. */
export const textAt = (values: readonly RecordValue[], column: TemplateColumn): string | null =>
  withoutLabel(excerptOf(bestValue(values, column)?.text ?? '', column) ?? '', column.key) || null;

/** Alignment joins like neighbours, such as tags, into one cell only where they recur. Here they are still elements. */
function joinedAt(values: readonly RecordValue[], { bias, weights }: TemplateColumn): string | null {
  const ofCell = Object.entries(weights).filter(([feature]) => feature.endsWith(CELL));
  const scoreOf = ({ features }: RecordValue): number =>
    ofCell.reduce((sum, [feature, weight]) => sum + (features.has(feature.slice(0, -CELL.length)) ? weight : 0), bias);
  return values.flatMap((value) => (scoreOf(value) > 0 ? value.text : [])).join(', ') || null;
}

interface LaterPage {
  readonly table: DomTable;
  readonly own: RegionRows;
  readonly sample: readonly number[];
  readonly isShort: boolean;
  /** The texts in a place, in the records of the sample. */
  sampleAt(column: TemplateColumn): Texts;
  /** The texts in each of these places, in all records that are wanted. */
  textsAt(columns: readonly TemplateColumn[], isWanted?: (record: number) => boolean): Texts[];
}

/** By own key: that of the place that the column stands in. `found` has each place's texts in the sample. */
function placed(
  { own: rows, sample, isShort }: LaterPage,
  found: ReadonlyMap<TemplateColumn, Texts>,
): Map<string, string> {
  const { columns, fields, taught = [] } = rows;
  const pairs = [...found].flatMap(([{ key, weights }, texts]) =>
    columns.flatMap((own) => {
      const shown = sample.map((record) => fields[record][own]);
      const agreed = shown.filter((text, i) => isSameText(text, texts[i])).length;
      const compared = shown.filter((text, i) => text && texts[i]).length;
      if (taught.includes(own) || taught.includes(key)) return own === key ? { own, key, merit: MOST_SAMPLED } : [];
      if (agreed > 0 && 2 * agreed >= compared) return { own, key, merit: agreed + (own === key ? 0.5 : 0) };
      // A name comes from the column's own markup, but a number only from the page's other columns.
      const isNamed = !NUMBER.test(key) || Object.keys(weights).length === 0;
      return own === key && isNamed && !(isShort && texts.some(Boolean)) ? { own, key, merit: 0 } : [];
    }),
  );
  const keys = new Map<string, string>();
  const taken = new Set<string>();
  for (const { own, key } of pairs.sort((a, b) => b.merit - a.merit))
    if (!keys.has(own) && taken.size < taken.add(key).size) keys.set(own, key);
  return keys;
}

/** By column: a hash of its cells' markup, and of their place where that alone tells two columns apart. */
export function signaturesOf({ columns, parts }: RegionRows): number[] {
  const cells = parts.map(([first]) => first?.typical as DomCell | undefined);
  const ofMarkup = cells.map((cell, i) =>
    cell
      ? mix(mix(cell.templateNode.key, hashText(cell.label)), mix(cell.keywords, parts[i].length))
      : hashText(columns[i]),
  );
  const isShared = (hash: number): boolean => ofMarkup.indexOf(hash) !== ofMarkup.lastIndexOf(hash);
  return ofMarkup.map((hash, i) =>
    isShared(hash) ? mix(hash, mix(cells[i]?.place ?? 0, cells[i]?.shape ?? 0)) : hash,
  );
}

/** By own key: that of earlier pages, where alignment has found only columns that those had. */
function recognised({ own, isShort }: LaterPage, { keys }: Template): Map<string, string> | undefined {
  const known = keys && !isShort ? signaturesOf(own).flatMap((signature) => keys.get(signature) ?? []) : [];
  return new Set(known).size === own.columns.length ? new Map(own.columns.map((key, i) => [key, known[i]])) : undefined;
}

function keyed(page: LaterPage, template: Template): RegionRows {
  const { own, sample, isShort, sampleAt, textsAt } = page;
  const { columns = [], boilerplate = [], twins = [], answered } = template;
  const same = recognised(page, template);
  const found = new Map(same ? [] : columns.map((column) => [column, sampleAt(column)]));
  const keys = same ?? placed(page, found);
  const known: Columns = new Map(columns.map(({ key }) => [key, own.fields.map(() => null)]));
  for (const [from, key] of keys) known.set(key, textsOf(own, from));
  // A page with a single heading has no column of them.
  const groupKey = answered?.sources.group?.column;
  if (groupKey && !known.get(groupKey)?.some(Boolean))
    known.set(
      groupKey,
      own.typed.map(({ group }) => group),
    );
  const shownIn = (record: number): Texts => [...keys.keys()].map((key) => own.fields[record][key]);
  // In a record that lacks a column, its classifier may take a neighbour.
  const isMissed = (key: string, record: number, text: string | null): boolean =>
    !!text &&
    !known.get(key)?.[record] &&
    (twins.includes(key) || !shownIn(record).some((shown) => isSameText(shown, text)));
  const missed = columns.filter((column) =>
    found.get(column)?.some((text, i) => isMissed(column.key, sample[i], text)),
  );
  const unplaced = own.columns.filter((key) => !keys.has(key));
  const mayLack = (record: number): boolean => isShort || unplaced.some((key) => own.fields[record][key]);
  const added = textsAt(missed, mayLack).map((texts, i) => {
    const { key } = missed[i];
    const own = texts.map((text, record) => (isMissed(key, record, text) ? text : null));
    known.set(
      key,
      own.map((text, record) => text ?? known.get(key)?.[record] ?? null),
    );
    return own;
  });

  /** Whether a text is only a piece of what was read by its place, or is made of that and of boilerplate. */
  const isSaid = (text: string | null, record: number): boolean => {
    if (!text) return true;
    const letters = squashed(text);
    const pieces = added.flatMap((texts) => squashed(texts[record] ?? '') || []);
    if (letters === '') return false;
    if (pieces.some((piece) => piece.includes(letters))) return true;
    const known = [...pieces, ...boilerplate].sort((a, b) => b.length - a.length);
    return known.reduce((rest, piece) => rest.replace(piece, ''), letters) === '';
  };
  const free = new Keys();
  for (const key of new Set([...known.keys(), ...own.columns])) free.take(key);
  for (const from of unplaced.filter((key) => !textsOf(own, key).every(isSaid))) {
    const stem = from.replace(NUMBER, '');
    const key = known.has(from) ? free.take(stem, stem !== from) : from;
    keys.set(from, key);
    known.set(key, textsOf(own, from));
  }
  return withColumns(own, keys, known);
}

/** A typed field comes from where it came before. A column that is new on this page may give it too. */
function withFields(rows: RegionRows, page: LaterPage, template: Template): RegionRows {
  const { table, sample, isShort, sampleAt, textsAt } = page;
  const { columns = [], fields = [], answered } = template;
  const earlier = answered?.sources ?? {};
  const isDoubted = (name: TypedKey): boolean => {
    const column = rows.sources[name]?.column;
    if (column === undefined) return true;
    return column === null ? isShort : column !== earlier[name]?.column && columns.some(({ key }) => key === column);
  };
  const isElsewhere = (field: TemplateColumn): boolean => {
    const name = field.key as TypedKey;
    const texts = isDoubted(name) ? sampleAt(field) : [];
    if (!texts.some(Boolean)) return false;
    const all = rows.typed.map((_, record) => texts[sample.indexOf(record)] ?? null);
    const values = readTyped(name, all, table);
    const verdicts = sample.flatMap((i) => (values[i] === null ? [] : agree(rows.typed[i][name], values[i])));
    return 2 * verdicts.filter(Boolean).length < verdicts.length;
  };
  const moved = fields.filter(isElsewhere);
  /** Its column of earlier pages, where that stands in its place, spares reading every record. */
  const shownFor = (field: TemplateColumn): Texts | undefined => {
    const texts = textsOf(rows, earlier[field.key as TypedKey]?.column ?? '');
    const isSame = (text: string | null, i: number): boolean => !text || isSameText(text, texts[sample[i]]);
    return sampleAt(field).every(isSame) ? texts : undefined;
  };
  const unshown = moved.filter((field) => !shownFor(field));
  const read = textsAt(unshown);
  let whole = rows;
  for (const field of moved) {
    const name = field.key as TypedKey;
    const texts = shownFor(field) ?? read[unshown.indexOf(field)];
    whole = withTyped(whole, name, texts, earlier[name] as FieldSource, table);
  }
  // Any text can be taken for a title or an author. And `row-1` was seen to be no id, which `row-21` is not either.
  const unseen = TYPED_NAMES.filter(
    (name) => TYPED_FIELDS[name].type === 'text' && name !== 'group' && name in rows.sources && !(name in earlier),
  );
  const wrong = unseen.filter((name) => name === 'id' || isDoubted(name as TypedKey));
  if (wrong.length === 0) return whole;
  const nulls = Object.fromEntries(wrong.map((name) => [name, null]));
  return withSources({ ...whole, typed: whole.typed.map((own) => ({ ...own, ...nulls })) });
}

/**
 * Where the page has a column that no earlier one had, a few records tell which of its columns stands in each place. Only
 * a place that none stands in, as where a lone record was cut otherwise, is read in every record.
 */
export function withTemplateColumns(table: Table, own: RegionRows, template: Template): RegionRows {
  if (!(table instanceof DomTable)) return own;
  const isShort = own.fields.length < FEW_RECORDS;
  const sample = sampledRecords(own, isShort ? FEW_RECORDS : 2, 1);
  const read = valueReader(table, undefined, weighedBy([...(template.columns ?? []), ...(template.fields ?? [])]));
  const sampled = new Map<number, RecordValue[]>();
  function valuesIn(record: number): RecordValue[] {
    const values = sampled.get(record) ?? read(record);
    if (sample.includes(record)) sampled.set(record, values);
    return values;
  }
  const textIn = (values: readonly RecordValue[], column: TemplateColumn): string | null =>
    textAt(values, column) ?? (isShort ? joinedAt(values, column) : null);
  const sampleAt: LaterPage['sampleAt'] = (column) => sample.map((record) => textIn(valuesIn(record), column));
  const textsAt: LaterPage['textsAt'] = (columns, isWanted = () => true) =>
    readColumns(own, columns, (i) => (isWanted(i) ? valuesIn(i) : []), textIn);
  const page = { table, own, sample, isShort, sampleAt, textsAt };
  return withFields(keyed(page, template), page, template);
}
