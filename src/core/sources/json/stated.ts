// What records in JSON state outright: all that schema.org's keys say, and the fields for which no columns compete.

import type { PageMetadata, StructuredData } from '../../table/table.ts';
import { dataOf } from '../dom/structured-data/things.ts';
import type { JsonColumn, Scalar } from './columns.ts';
import type { Place } from './lists/find.ts';
import { isObject, LINKED_DATA } from './payload.ts';
import { currencyIn, readerOf } from './values.ts';

/** From schema.org's `ItemAvailability`, with the ways in which APIs spell each. The first that fits counts. */
const STATUSES = Object.entries({
  PreOrder: /pre.?(?:order|sale)/i,
  BackOrder: /back.?order/i,
  OutOfStock: /out.?of.?stock|sold.?out|unavailable|not.?(?:available|in.?stock)|no.?stock|discontinued/i,
  InStock: /in.?stock|low.?stock|^available$|limited.?avail/i,
});
/** The words that a key may have beside those of stock. Any other makes it a setting: `check_store_availability`. */
const OF_STOCK =
  /^(?:is|has|in|on|of|for|not?|out|sold|sale|sellable|online|status|state|level|current|pre|back|order|unavailable|outofstock|(?:pre|back)order|edges)$/;
const LONGEST_STATUS = 40;
const ID = /^\S{1,100}$/;

const statusOf = (text: string): string | undefined =>
  text.length > LONGEST_STATUS ? undefined : STATUSES.find(([, pattern]) => pattern.test(text))?.[0];

function isOfStock({ path, name }: JsonColumn): boolean {
  const isNeutral = ({ words, keywords }: JsonColumn): boolean =>
    words.every(
      (word, i) => OF_STOCK.test(word) || /^(?:stock|record|count|variant|now|kind|amount)$/.test(`${keywords[i]}`),
    );
  const first = path.findIndex(({ keywords }) => keywords.includes('stock'));
  return path.slice(Math.max(0, first)).every(isNeutral) && (first >= 0 || statusOf(name) !== undefined);
}

/** A flag or a count says what its key does, or the opposite. */
function stockIn(value: Scalar | undefined, column: JsonColumn): string | undefined {
  if (value === undefined) return undefined;
  if (typeof value === 'string' && !/^(?:true|false|\d+)$/.test(value)) return statusOf(value);
  const named = statusOf(column.words.join(' ')) ?? 'InStock';
  if (value === 'true' || Number(value) > 0) return named;
  return named === 'InStock' ? 'OutOfStock' : named === 'OutOfStock' ? 'InStock' : undefined;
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
    return said.includes('InStock') ? 'InStock' : said[0];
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

/** A record, and the script that it is in. */
export type JsonRecord = Pick<Place, 'value'> & Partial<Pick<Place, 'payload'>>;

function linkedDataOf({ value: record, payload }: JsonRecord): StructuredData | undefined {
  if (payload?.name !== LINKED_DATA || record['@type'] === undefined) return undefined;
  const { item } = record;
  return { ...(typeof item === 'string' && { url: item }), ...dataOf(record), ...(isObject(item) && dataOf(item)) };
}

/** By record. */
export function statedIn(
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
