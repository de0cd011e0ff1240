// A column's values as a key's type. They are read as typed fields are, the whole column at once, and what does not
// convert is null.

import { LEXICON, saying, type Term } from '../../lexicon/lexicon.ts';
import { availabilityIn, availabilityStated } from '../../lexicon/stock.ts';
import { covers, type PageMetadata, type Table, type TableCell } from '../../table/table.ts';
import { absolute, targetOf } from '../../text/addresses.ts';
import { isoOf } from '../../text/dates/calendar.ts';
import { findDate } from '../../text/dates/find.ts';
import { debitsAmong, exactOrNull, numberIn, valuesOf } from '../../text/numbers.ts';
import { narrowed, squashed, tidy } from '../../text/words.ts';
import type { NamedCandidate } from '../candidates/named.ts';
import { usualMark } from '../roles/amounts.ts';
import { dateIn, datesOf } from '../values/date.ts';
import { standsAlone } from '../values/price.ts';
import { termsIn } from './asked.ts';
import type { SchemaKey } from './keys.ts';

type KeyScalar = string | number | boolean | null;
export type KeyValue = KeyScalar | KeyScalar[];

export interface Conversion {
  readonly table: Table;
  /** The texts were written by a program, so `1.234` has a decimal point. */
  readonly isData?: boolean;
  /** The values are only to be compared, so a date is read without its column, and stock is no yes for any key. */
  readonly isRough?: boolean;
  /** The key's pattern. */
  readonly fits?: (text: string) => boolean;
}

/** One value to convert. A list gives several. */
interface Item {
  readonly value: string | number;
  readonly record: number;
  readonly cell?: TableCell;
}

/** A longer text only mentions a number, a day or a yes. */
const LONGEST_VALUE = 100;
const DATA_NUMBER = /^-?\d+(?:\.\d+)?(?:e[-+]?\d{1,2})?$/i;
const [YES, NO] = [new Set(LEXICON.list('yes.words')), new Set(LEXICON.list('no.words'))];
const isDenied = saying('denial.words');
const ADDRESS = /^(?:https?:\/\/|\.{0,2}\/)\S*$/;
const EMAIL = /[^\s@<>(),;:]{1,64}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,8}/u;

const shortText = ({ value }: Item): string =>
  String(value).length > LONGEST_VALUE ? '' : tidy(narrowed(String(value)));

function numbersOf(items: readonly Item[], { table, isData = table.isData === true }: Conversion): KeyScalar[] {
  const { metadata } = table;
  const isExact = ({ value }: Item): boolean => typeof value === 'number' || (isData && DATA_NUMBER.test(value));
  const texts = items.map(shortText);
  const debits = debitsAmong(texts, (i) => standsAlone(table, items[i].record, texts[i]));
  const numbers = items.map((item, i) => {
    const number = isExact(item) ? undefined : numberIn(texts[i], metadata.locale.language);
    return number && debits[i] ? { ...number, isNegative: true } : number;
  });
  // Unlike a price, a measure often has three decimals, so the page's language counts as the caller's would.
  const locale =
    metadata.options.locale ??
    (numbers.every((number) => !number || number.sign) ? undefined : metadata.locale.language);
  const mark = usualMark(
    numbers.flatMap((number) => number ?? []),
    { ...metadata, options: { locale } },
  );
  return valuesOf(numbers, mark).map((number, i) => {
    const { value } = items[i];
    return isExact(items[i]) ? exactOrNull(Number(value), /e/i.test(String(value))) : number;
  });
}

/** A yes or a no; a word on stock; or the key's own name, as the badge `Remote` is for `is_remote`. */
function booleansOf(items: readonly Item[], { name }: SchemaKey, { table, isRough }: Conversion): KeyScalar[] {
  const { lexicon } = table.metadata;
  const terms = termsIn(name, lexicon);
  const asks = (concept: 'stock' | 'soldout'): boolean => terms.some(({ concepts }) => concepts.includes(concept));
  return items.map((item) => {
    const text = shortText(item).toLowerCase();
    if (YES.has(text) || NO.has(text)) return YES.has(text);
    const stock = availabilityIn(text);
    if (stock && (!isRough || asks('stock') || asks('soldout'))) return (stock === 'in-stock') !== asks('soldout');
    if (asks('stock') && /^\d+$/.test(text)) return true;
    const said = termsIn(text, lexicon);
    const isSaid = (term: Term): boolean =>
      said.some(({ word, concepts }) => word === term.word || concepts.some((one) => term.concepts.includes(one)));
    return terms.length > 0 && terms.every(isSaid) ? !isDenied(text, lexicon) : null;
  });
}

/** With the day and the month in rising order, and a `T` for any time. */
function roughDate({ value, cell }: Item, table: Table): string | null {
  const { languages, options } = table.metadata;
  const text = (cell && dateIn(table, cell)?.exact) || shortText({ value, record: 0 });
  const match = findDate(text, languages);
  const now = Date.parse(options.now ?? '') || 0;
  const iso = match && (isoOf(match, { now, dayFirst: true }).iso ?? isoOf(match, { now, dayFirst: false }).iso);
  if (!iso) return null;
  const [year, ...rest] = iso.slice(0, 10).split('-');
  return [year, ...rest.sort()].join('-') + iso.slice(10, 11);
}

function isosOf(items: readonly Item[], table: Table): (string | null)[] {
  const shown = items.map((item) => {
    const text = shortText(item);
    const match = findDate(text, table.metadata.languages);
    // A cell knows the `datetime` behind its text.
    const own = item.cell && dateIn(table, item.cell);
    return match ? { text, match, exact: own?.exact } : own;
  });
  return datesOf(
    table,
    shown,
    items.map(() => ({})),
    false,
  ).map((date) => date?.iso ?? null);
}

function addressOf({ value, cell }: Item, { base }: PageMetadata, isData: boolean): string | null {
  const text = String(value);
  const written =
    cell?.link?.href ?? (isData || ADDRESS.test(text) ? text : /^www\.\S+$/.test(text) ? `https://${text}` : '');
  return absolute(targetOf(written), base);
}

function timeOf(item: Item): string | null {
  const [, hour, minutes, half] =
    /(?<![\d+:])([01]?\d|2[0-3])(:[0-5]\d(?::[0-5]\d)?)(?: ?([ap])\.?m)?/i.exec(shortText(item)) ?? [];
  if (hour === undefined) return null;
  return String(half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour).padStart(2, '0') + minutes;
}

function scalarsOf(items: readonly Item[], key: SchemaKey, from: string, conversion: Conversion): KeyScalar[] {
  const { type, format } = key;
  const { table, isData = table.isData === true, isRough } = conversion;
  if (type === 'object') return items.map(() => null);
  if (type === 'boolean') return booleansOf(items, key, conversion);
  if (type === 'number') return numbersOf(items, conversion);
  if (key.isDecimal) return numbersOf(items, conversion).map((number) => (number === null ? null : String(number)));
  if (type === 'integer')
    return numbersOf(items, conversion).map((number) => (Number.isSafeInteger(number) ? number : null));
  if (format === 'date' || format === 'date-time') {
    if (isRough) return items.map((item) => roughDate(item, table));
    const isos =
      from === 'date.iso' || from === 'date.end' ? items.map(({ value }) => String(value)) : isosOf(items, table);
    return format === 'date' ? isos.map((iso) => iso?.slice(0, 10) ?? null) : isos;
  }
  if (format === 'time') return items.map(timeOf);
  if (format === 'uri')
    return items.map((item) =>
      addressOf(item, table.metadata, from === 'css' || (isData && /^\S*[/.]\S*$/.test(String(item.value)))),
    );
  if (format === 'email')
    return items.map(
      ({ value, cell }) => EMAIL.exec(`${cell?.link?.href ?? ''} ${value}`.slice(0, 400))?.[0].split('?')[0] ?? null,
    );
  return items.map(({ value }) => (type === 'any' ? value : String(value)));
}

/** The listed value that a text spells in any style, or that means the same: `Vollzeit` is not `Part-time`, though. */
function enumReader(listed: readonly unknown[]): (value: KeyScalar) => KeyScalar {
  const texts = listed.filter((one) => typeof one === 'string');
  const bySpelling = new Map(texts.map((one) => [squashed(one), one]));
  const byStock = new Map(texts.toReversed().map((one) => [availabilityStated(one), one]));
  const exact = new Set(listed);
  return (value) => {
    if (exact.has(value)) return value;
    if (typeof value !== 'string' || value.length > LONGEST_VALUE) return null;
    const stock = availabilityStated(value);
    return (squashed(value) && bySpelling.get(squashed(value))) || (stock && byStock.get(stock)) || null;
  };
}

/** A list's items are parted by line breaks, or else by commas or bars. Its addresses are those of all its links. */
function itemsOf(item: Item, { format }: SchemaKey, { records }: Table): Item[] {
  const { value, record, cell } = item;
  const links = format === 'uri' && cell ? records[cell.record].links.filter(({ from }) => covers(cell, from)) : [];
  if (links.length > 1) return links.map((link) => ({ value, record, cell: cell && { ...cell, link } }));
  if (typeof value === 'number' || format === 'date' || format === 'date-time') return [item];
  const texts = value.split(value.includes('\n') ? '\n' : /[,;] | [|·•/] |、/).map((text) => text.trim());
  return texts.length === 1 ? [item] : texts.filter(Boolean).map((text) => ({ value: text, record }));
}

/** `found` has each record's values: none, one, or those that a selector matched. */
function converted(
  found: readonly (readonly Item[])[],
  key: SchemaKey,
  from: string,
  conversion: Conversion,
): KeyValue[] {
  const { fits } = conversion;
  const listed = key.enum && enumReader(key.enum);
  const scalars = scalarsOf(found.flat(), key, from, conversion).map((scalar) => {
    const value = listed && scalar !== null ? listed(scalar) : scalar;
    return fits && typeof value === 'string' && !fits(value) ? null : value;
  });
  let at = 0;
  return found.map(({ length }) => {
    at += length;
    if (!key.isList) return length > 0 ? scalars[at - length] : null;
    const list = scalars.slice(at - length, at).filter((value) => value !== null);
    return list.length > 0 ? list : null;
  });
}

/** The values of these records. */
export function valuesFrom(
  { from, origin, at }: NamedCandidate,
  records: readonly number[],
  key: SchemaKey,
  conversion: Conversion,
): KeyValue[] {
  const isWhole = !key.isList || (origin === 'typed' && from !== 'author' && from !== 'location');
  const found = records.map((record) => {
    const cell = at(record);
    if (!cell) return [];
    const item = {
      value: cell.value ?? cell.text,
      record,
      cell: (key.format && cell.from >= 0) || cell.link ? cell : undefined,
    };
    return isWhole ? [item] : itemsOf(item, key, conversion.table);
  });
  return converted(found, key, from, conversion);
}

/** By record, from the texts of the elements that a selector matched in each. */
export function valuesSelected(
  texts: readonly (readonly string[])[],
  key: SchemaKey,
  conversion: Conversion,
): KeyValue[] {
  const found = texts.map((own, record) => {
    const items = own.map((value) => ({ value, record }));
    return key.isList && items.length === 1 ? itemsOf(items[0], key, conversion.table) : items;
  });
  return converted(found, key, 'css', conversion);
}
