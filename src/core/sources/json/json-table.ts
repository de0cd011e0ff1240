// A list in JSON as a table. A value is a cell whose label is its path, and an address is also a link or a picture.

import { isObject } from '../../json.ts';
import { hasLook } from '../../lexicon/looks.ts';
import { availabilityCoded, availabilityStated } from '../../lexicon/stock.ts';
import { columnOf } from '../../table/column.ts';
import { keywordsOfWords } from '../../table/keywords.ts';
import {
  type HeadedColumn,
  type Line,
  MOST_COLUMNS,
  type PageMetadata,
  type RecordLink,
  type RecordPicture,
  type StructuredData,
  type Table,
  type TableCell,
  type TableColumn,
  type TableRecord,
} from '../../table/table.ts';
import { Shape, shapeOf } from '../../text/shape.ts';
import { keyOf, LONGEST_KEY } from '../../text/words.ts';
import type { Availability } from '../../types.ts';
import { dataOf } from '../dom/structured-data.ts';
import {
  columnsOf,
  currencyIn,
  isAddress,
  isWords,
  type JsonColumn,
  PICTURE,
  plainText,
  readerOf,
  type Scalar,
} from './json-columns.ts';
import type { Place } from './lists.ts';
import { isContainer, LINKED_DATA } from './payload.ts';

/** GraphQL's edges, search hits, JSON:API and JSON-LD put one of these round each record. */
const WRAPPER = /^(?:node|item|_source|attributes|fields|properties)$/;
/** Under another key these say nothing of their own: `author.name` is an author. */
const FILLER = /^(?:|(?:display |full )?name|title|label|text|value|amount|rendered|formatted|raw)$/;

/** In positions. Neighbouring keys are no more related than any others. */
const STEP = 16;
/** Past this, the deeper columns of a list have only their texts, in `fields`. */
const MOST_CELLS = 1_500_000;
const NONE: readonly never[] = [];
/** A record in JSON has no markup. */
const UNMARKED = { attributes: NONE, anchors: NONE, keys: NONE, className: '', replyTo: undefined };

const stepsOf = ({ path }: JsonColumn): JsonColumn[] =>
  path.slice(+(path.length > 1 && WRAPPER.test(`${path[0].key}`)));

/** `price.amount` as `price_amount`. Of a path too long for a key, the end says most. */
function headerOf(column: JsonColumn): string {
  const words = stepsOf(column).flatMap(({ key, words }) => (typeof key === 'number' ? String(key) : words));
  while (words.length > 1 && words.join('_').length > LONGEST_KEY) words.shift();
  return keyOf(words.join(' '));
}

function textAt({ cells }: JsonColumn, record: number): string | undefined {
  return Array.isArray(cells[record]) ? cells[record].join(', ') : cells[record]?.toString();
}

/** What a reader would be shown of a record: its words and prices, a value on each line. */
export function recordText(columns: readonly JsonColumn[], record: number): string {
  const shown = columns.filter((column) => isWords(column.valueAt(record) ?? 0) || column.says('price'));
  const texts = (shown.length > 0 ? shown : columns).flatMap((column) => textAt(column, record) ?? []);
  return [...new Set(texts)].map(plainText).join('\n');
}

/** Where there is no room for all, the keys that say what they are stay, and then the shallowest. */
function keptOf(columns: readonly JsonColumn[]): readonly JsonColumn[] {
  const isTelling = ({ path }: JsonColumn): number => +path.every(({ keywords }) => keywords.every(Boolean));
  return columns.length > MOST_COLUMNS ? columns.toSorted((a, b) => isTelling(b) - isTelling(a)) : columns;
}

interface JsonRow extends TableRecord {
  readonly cells: TableCell[];
  readonly links: RecordLink[];
  readonly pictures: RecordPicture[];
}

/** Adds each of the column's values to its row. */
function cellsOf(
  column: JsonColumn,
  gridColumn: number,
  all: readonly JsonColumn[],
  rows: JsonRow[],
  { lexicon }: PageMetadata,
): TableColumn {
  const steps = stepsOf(column);
  const label = steps.flatMap(({ words }) => words).join(' ');
  const keywords = keywordsOfWords(label.split(' '), lexicon);
  const nearest = steps.findLast(({ words }) => !FILLER.test(words.join(' '))) ?? column;
  const nearKeywords = keywordsOfWords(nearest.words, lexicon) || keywordsOfWords(column.words, lexicon);
  const repeats = column.cells.some(Array.isArray);
  const flags = { hasClass: false, isBlock: true, isProse: false, isFreeText: false };
  const templateNode = { tag: '', headingLevel: 0, repeats, ...flags };
  const { read, mayBeCents } = readerOf(column, all);
  const mayBePicture =
    column.says('image') || column.says('icon') || column.sample.some((value) => PICTURE.test(String(value)));
  const cells: TableCell[] = [];
  const byRecord = rows.map((row, record) => {
    const [value, whole] = [column.valueAt(record), column.cells[record]];
    if (value === undefined) return undefined;
    const from = row.from + STEP * gridColumn;
    const [to, isList] = [from + 1, Array.isArray(whole) && whole.length > 1];
    let link: RecordLink | undefined;
    if (isAddress(value)) {
      if (mayBePicture) row.pictures.push({ from, to, path: gridColumn, names: label, address: value, size: 0 });
      if (!hasLook(value, 'image')) link = { from, to, path: gridColumn, names: label, href: value };
      if (link) row.links.push(link);
    }
    const text = Array.isArray(whole) ? whole.map(read).join(', ') : read(value);
    if (text === '') return undefined;
    const isPath = text.startsWith('/') && isAddress(value);
    const shape = typeof value === 'boolean' ? Shape.NUMBER : isPath ? Shape.ADDRESS : shapeOf(text);
    // biome-ignore format: one literal is far faster than a spread
    const cell = {
      record, from, to, text, shape, label, before: '', after: '', isList, link, keywords, nearKeywords, templateNode, gridColumn,
    };
    cells.push(cell);
    row.cells.push(cell);
    return cell;
  });
  const typical = cells[cells.length >> 1];
  const path = steps.map(({ key, words }) => (typeof key === 'number' ? key : words));
  return { ...columnOf({ cells, byRecord, typical, shape: typical?.shape }, label), path, mayBeCents };
}

const linesOf = (cells: readonly TableCell[]): string => cells.map(({ text }) => text).join('\n');

const MOST_OWNERS = 2;
const LONGEST_LINE = 100;

/** The short values of the objects that hold a record and not the one before it, such as the date of its group. */
function linesAbove(record: JsonRecord, previous: JsonRecord | undefined, { lexicon }: PageMetadata): Line[] {
  const owners: Place[] = [];
  for (
    let [at, other] = [record.parent, previous?.parent];
    at && at !== other;
    [at, other] = [at.parent, other?.parent]
  )
    if (at !== record.parent && isObject(at.value)) owners.push(at);
  return owners.slice(0, MOST_OWNERS).flatMap(({ value }) => {
    const plain = Object.entries(value).filter(([, one]) => !isContainer(one));
    const columns = columnsOf([{ value: Object.fromEntries(plain) }], lexicon) ?? [];
    return columns.flatMap((column) => {
      const text = readerOf(column, columns).read(column.sample[0]);
      return text.length <= LONGEST_LINE ? { text, isHeading: column.says('title') || column.says('name') } : [];
    });
  });
}

/** `all` are the columns of these records. */
export function jsonTable(places: readonly JsonRecord[], all: readonly JsonColumn[], metadata: PageMetadata): Table {
  const rows = places.map(
    (_, record): JsonRow => ({
      from: STEP * record * (all.length + 1),
      cells: [],
      links: [],
      pictures: [],
      ...UNMARKED,
    }),
  );
  const taken = new Map<string, number>();
  let room = MOST_CELLS;
  const headed = keptOf(all).map((column, i): HeadedColumn => {
    const name = headerOf(column) || 'value';
    const count = (taken.get(name) ?? 0) + 1;
    taken.set(name, count);
    const aligned = room > 0 && i < MOST_COLUMNS ? cellsOf(column, i + 1, all, rows, metadata) : undefined;
    room -= places.length;
    return {
      gridColumn: i + 1,
      header: count === 1 ? name : `${name.slice(0, LONGEST_KEY - 4)}_${count}`,
      texts: places.map((_, record) => textAt(column, record)),
      headerLines: NONE,
      columns: aligned?.typical ? [aligned] : NONE,
      boilerplate: NONE,
    };
  });
  const stated = statedIn(places, all, metadata);
  return {
    metadata,
    isData: true,
    layout: 'flat',
    keywords: 0,
    records: rows,
    columns: headed.flatMap(({ columns }) => columns),
    boilerplate: NONE,
    unaligned: NONE,
    headings: places.map(() => null),
    headedColumns: () => headed,
    structuredDataOf: (record) => stated[record],
    namesOf: ({ path = [] }) => path.flatMap((step) => (typeof step === 'number' ? [] : step.join('_'))).reverse(),
    linesBefore: (record) => linesAbove(places[record], places[record - 1], metadata),
    phrases: () => [],
    wrappersIn: () => [],
    iconBefore: () => '',
    textAround: linesOf,
    passageOf: linesOf,
  };
}

// What records in JSON state outright: all that schema.org's keys say, and the fields for which no columns compete.

/** The words that a key may have beside those of stock. Any other makes it a setting: `check_store_availability`. */
const OF_STOCK =
  /^(?:is|has|in|on|of|for|not?|out|sold|sale|sellable|online|status|state|level|current|pre|back|order|unavailable|outofstock|(?:pre|back)order|edges)$/;
const LONGEST_STATUS = 40;
const ID = /^\S{1,100}$/;

const statusOf = (text: string): Availability | null =>
  text.length > LONGEST_STATUS ? null : /^available$/i.test(text) ? 'in-stock' : availabilityCoded(text);

function isOfStock({ path, name }: JsonColumn): boolean {
  const isNeutral = ({ words, keywords }: JsonColumn): boolean =>
    words.every(
      (word, i) => OF_STOCK.test(word) || /^(?:stock|record|count|variant|now|kind|amount)$/.test(`${keywords[i]}`),
    );
  const first = path.findIndex(({ keywords }) => keywords.includes('stock'));
  return path.slice(Math.max(0, first)).every(isNeutral) && (first >= 0 || statusOf(name) !== null);
}

/** A flag or a count says what its key does, or the opposite. */
function stockIn(value: Scalar | undefined, column: JsonColumn): Availability | null {
  if (value === undefined) return null;
  if (typeof value === 'string' && !/^(?:true|false|\d+)$/.test(value))
    return statusOf(value) ?? (isOfStock(column) ? availabilityStated(value) : null);
  const named = statusOf(column.words.join(' ')) ?? 'in-stock';
  if (value === 'true' || Number(value) > 0) return named;
  return named === 'in-stock' ? 'out-of-stock' : named === 'out-of-stock' ? 'in-stock' : null;
}

/** A status in words comes before a flag, and of several variants any that is in stock counts. */
function stockReader(columns: readonly JsonColumn[]): (record: number) => string | undefined {
  const isStatus = ({ sample }: JsonColumn): boolean => sample.some((value) => statusOf(String(value)));
  const isOrder = ({ words }: JsonColumn): number => +/order/.test(words.join());
  const own = columns
    .filter(isOfStock)
    .sort((a, b) => isOrder(b) - isOrder(a) || a.depth - b.depth || +isStatus(b) - +isStatus(a));
  // `outOfStockMessage` holds the same words whatever the stock.
  const others = columns.filter((column) => isStatus(column) && !statusOf(column.name) && !column.says('title'));
  const tried = [...own, ...others.filter(({ count, cells }) => count < cells.length || own.length === 0)];
  return (record) => {
    const first = tried.find((column) => stockIn(column.valueAt(record), column));
    const alike = tried.filter((column) => column.key === first?.key && column.depth === first.depth);
    const said = alike.flatMap((column) => stockIn(column.valueAt(record), column) ?? []);
    return said.includes('in-stock') ? 'in-stock' : said[0];
  };
}

/** `id` comes before `sku`, and that before `caseId`. The id of something else, such as `author.id`, is none. */
function idColumn(columns: readonly JsonColumn[]): JsonColumn | undefined {
  const doubtOf = ({ keywords, path, depth }: JsonColumn): number => {
    const others = path.flatMap((step) => step.keywords).filter((one) => !/^(?:id|code|record)$/.test(`${one}`));
    const isOwn = !others.some(Boolean) && (others.length === 0 || depth === columns[0].depth);
    const last = keywords.at(-1);
    if (!isOwn || (last !== 'id' && last !== 'code')) return Number.POSITIVE_INFINITY;
    return 8 * others.length + 4 * depth + 2 * +(last === 'code') + +(keywords.length > 1);
  };
  const tellsApart = ({ sample }: JsonColumn): boolean =>
    new Set(sample).size === sample.length &&
    sample.every((value) => typeof value !== 'boolean' && ID.test(`${value}`));
  return columns
    .filter((column) => Number.isFinite(doubtOf(column)) && tellsApart(column))
    .sort((a, b) => doubtOf(a) - doubtOf(b))[0];
}

/** `endDate` or `dates.end.local`, but not `promotion.endsAt`. */
const isEnd = (column: JsonColumn, columns: readonly JsonColumn[]): boolean =>
  column.says('end') &&
  (column.path.every(({ keywords }) => keywords.every((one) => /^(?:end|date|record)$/.test(`${one}`))) ||
    columns.some(({ name }) => name.includes('start') && name.replace('start', 'end') === column.name));

/** A record, and where it stands. */
export type JsonRecord = Pick<Place, 'value'> & Partial<Pick<Place, 'payload' | 'parent'>>;

function linkedDataOf({ value: record, payload }: JsonRecord): StructuredData | undefined {
  if (payload?.name !== LINKED_DATA || record['@type'] === undefined) return undefined;
  const { item } = record;
  return { ...(typeof item === 'string' && { url: item }), ...dataOf(record), ...(isObject(item) && dataOf(item)) };
}

/** By record. */
function statedIn(
  places: readonly JsonRecord[],
  columns: readonly JsonColumn[],
  { currency: hints }: PageMetadata,
): StructuredData[] {
  const [id, stockAt] = [idColumn(columns), stockReader(columns)];
  const end = columns.find((column) => isEnd(column, columns));
  const readEnd = end && readerOf(end, columns).read;
  const currency = currencyIn(columns);
  const usual =
    !currency && columns.some((column) => column.says('price')) ? (hints.asked ?? hints.declared) : undefined;
  return places.map((place, record) => {
    const last = end?.valueAt(record);
    return {
      id: id?.valueAt(record)?.toString(),
      currency: currency?.valueAt(record)?.toString() ?? usual,
      availability: stockAt(record),
      end: last === undefined ? undefined : readEnd?.(last),
      ...linkedDataOf(place),
    };
  });
}
