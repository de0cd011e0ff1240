// Applies a template's columns to a list's rows. Taught columns amend the rows, and those of a followed list name them all.
import { Keys } from '../fields/names.ts';
import { meaningOf, readTyped, type TypedKey, textOfTyped, typedKeyOf } from '../fields/readers.ts';
import type { RegionRows } from '../fields/rows.ts';
import { DomTable } from '../sources/dom/dom-table.ts';
import { sampleOf } from '../table/column.ts';
import type { Table } from '../table/table.ts';
import { keyOf, squashed } from '../text/words.ts';
import { TYPED_FIELDS, TYPED_NAMES } from '../typed-fields.ts';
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

/** By record. */
type Texts = readonly (string | null)[];

/** By key. */
type Columns = Map<string, Texts>;

/** The user's word is not doubted. */
const CONFIDENCE = 1;

export const isSameText = (a: string | null, b: string | null): boolean =>
  !!a && !!b && (a === b || (squashed(a) === squashed(b) && squashed(a) !== ''));
const weighedBy = (columns: readonly TemplateColumn[]): string[] =>
  columns.flatMap(({ weights }) => Object.keys(weights));

/** For each key, the column that was taught on the list most like this one. */
function taughtFor(table: DomTable, templates: readonly Template[]): TemplateColumn[] {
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
function readColumns(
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

function columnsOf(table: DomTable, rows: RegionRows, columns: readonly TemplateColumn[]): Columns {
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
function withColumns(rows: RegionRows, keys: ReadonlyMap<string, string>, all: Columns): RegionRows {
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

const textsOf = ({ fields }: RegionRows, key: string): Texts => fields.map((row) => row[key]);

type TypedValue = TypedFields[TypedKey];

const agree = (a: TypedValue, b: TypedValue): boolean =>
  isSameText(textOfTyped(a), textOfTyped(b)) || (meaningOf(a) !== null && meaningOf(a) === meaningOf(b));

/**
 * Reads a typed field from these texts. Where they mostly bear the roles out, a record that they say nothing of keeps
 * what the roles took.
 */
function withTyped(rows: RegionRows, name: TypedKey, texts: Texts, source: FieldSource, table: Table): RegionRows {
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
function withSources(rows: RegionRows): RegionRows {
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

/** Fewer records show too little repetition for alignment and the roles to be believed against a template. */
const FEW_RECORDS = 4;
const MOST_SAMPLED = 16;
const LABEL = /^([^:：\n]{1,30})[:：]\s*/;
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
  const label = LABEL.exec(text);
  return label && keyOf(label[1]) === key.replace(NUMBER, '') ? text.slice(label[0].length) : text;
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

function keyed(page: LaterPage, template: Template): RegionRows {
  const { own, sample, isShort, sampleAt, textsAt } = page;
  const { columns = [], boilerplate = [], twins = [], answered } = template;
  const found = new Map(columns.map((column) => [column, sampleAt(column)]));
  const keys = placed(page, found);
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
 * Puts a later page's rows under the keys of the earlier ones. A few records tell which of its own columns stands in
 * each place. Only a place that none stands in, as where a lone record was cut otherwise, is read in every record.
 */
export function withTemplateColumns(table: Table, own: RegionRows, template: Template): RegionRows {
  if (!(table instanceof DomTable)) return own;
  const isShort = own.fields.length < FEW_RECORDS;
  const sample = sampledRecords(own, isShort ? FEW_RECORDS : 2, 1);
  const read = valueReader(table, undefined, weighedBy([...(template.columns ?? []), ...(template.fields ?? [])]));
  const sampled = sample.map(read);
  const textIn = (values: readonly RecordValue[], column: TemplateColumn): string | null =>
    textAt(values, column) ?? (isShort ? joinedAt(values, column) : null);
  const sampleAt: LaterPage['sampleAt'] = (column) => sampled.map((values) => textIn(values, column));
  const textsAt: LaterPage['textsAt'] = (columns, isWanted = () => true) =>
    readColumns(own, columns, (i) => (isWanted(i) ? (sampled[sample.indexOf(i)] ?? read(i)) : []), textIn);
  const page = { table, own, sample, isShort, sampleAt, textsAt };
  return withFields(keyed(page, template), page, template);
}
