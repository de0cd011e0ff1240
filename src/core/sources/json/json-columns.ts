// Flattens records into columns: one for each path to a plain value.

import { decodeHTMLStrict } from 'entities/decode';
import { sampleOf } from '../../collections.ts';
import { ROOT } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { BLOCK_TAGS, BOX_TAGS, SILENT_TAGS, VOID_TAGS } from '../../dom/tags.ts';
import { visibleText } from '../../dom/text.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import { Refusal } from '../../refusal.ts';
import { LABEL_VOCABULARY, type LabelKeyword } from '../../table/keywords.ts';
import { isCurrency } from '../../text/currencies.ts';
import { findPrices, sizeOf } from '../../text/prices.ts';
import { type Container, isContainer, keysOf } from './payload.ts';

export type Scalar = string | number | boolean;

const DEEPEST_KEY = 20;
const LONGEST_KEY = 100;
/** The values that are looked at in one record, the shallowest first. */
const MOST_VALUES = 400;
/** Of an array of objects in a record. */
const MOST_ITEMS = 3;
/** For a whole list. References let a small script describe far more than this. */
const MOST_CELLS = 5_000_000;
const MOST_CHARACTERS = 100_000_000;
const SAMPLE_SIZE = 8;
const LONGEST_SAMPLE = 500;
/** What a framework adds, and is no data. */
const INTERNAL = /^(?:__typename|__id|@context|className|style|_highlightResult|_snippetResult)$/;

/** A slug is none, since nothing says under which path it stands. Nor is a date with strokes. */
const ADDRESS =
  /^(?:https?:\/\/|\.{0,2}\/|\?\w+=)\S|^(?![\d/]+$)[\w.-]+\/[^\s:]+$|^[\w-]+\.(?:html?|php|aspx?)(?:\?\S*)?$/;
export const PICTURE = /\.(?:jpe?g|png|webp|avif|gif)\b|\b(?:images?|img|photos?|thumbs?)\b/i;

export const isAddress = (value: Scalar): value is string => typeof value === 'string' && ADDRESS.test(value);
export const isWords = (value: Scalar): value is string =>
  typeof value === 'string' && /\p{L}/u.test(value) && !(/^(?:https?:|gid:|data:)?\//.test(value) && !/\s/.test(value));

/** A cache's arguments, as in `image({"width":80})`, are no part of a key. */
export const wordsOfKey = (key: string): string[] => wordsOf(key.slice(0, LONGEST_KEY).split('(', 1)[0]);

export class JsonColumn {
  private readonly lexicon: Lexicon;
  readonly parent: JsonColumn | undefined;
  readonly key: string | number;
  readonly depth: number;
  /** Those of its own key. */
  readonly words: readonly string[];
  /** One for each of those words. */
  readonly keywords: readonly (LabelKeyword | undefined)[];
  private readonly inner = new Map<string | number, JsonColumn>();
  /** By record. An array of plain values is one cell. */
  readonly cells: (Scalar | Scalar[] | undefined)[] = [];
  count = 0;
  private sampled?: Scalar[];

  constructor(lexicon: Lexicon, parent?: JsonColumn, key: string | number = '') {
    this.lexicon = lexicon;
    this.parent = parent;
    this.key = key;
    this.depth = parent ? parent.depth + 1 : 0;
    this.words = typeof key === 'number' ? [] : wordsOfKey(key);
    this.keywords = this.words.map((word) => LABEL_VOCABULARY.nameOf(word, lexicon));
  }

  /** From the record's own key down to this one. */
  get path(): JsonColumn[] {
    return this.parent ? [...this.parent.path, this] : [];
  }

  /** Whether its own key or one on the way to it has the keyword. */
  says(keyword: LabelKeyword): boolean {
    return this.keywords.includes(keyword) || (this.parent?.says(keyword) ?? false);
  }

  /** The words of all those keys. */
  get name(): string {
    return this.path.flatMap(({ words }) => words).join(' ');
  }

  /** A few values, with long texts cut short. */
  get sample(): readonly Scalar[] {
    this.sampled ??= sampleOf(
      this.cells.filter((cell) => cell !== undefined),
      SAMPLE_SIZE,
    )
      .map((cell) => (Array.isArray(cell) ? cell[0] : cell))
      .map((value) => (typeof value === 'string' ? value.slice(0, LONGEST_SAMPLE) : value));
    return this.sampled;
  }

  /** The column under one of its keys. */
  at(key: string | number): JsonColumn {
    if (!this.inner.has(key)) this.inner.set(key, new JsonColumn(this.lexicon, this, key));
    return this.inner.get(key) as JsonColumn;
  }

  /** Of an array, the first. */
  valueAt(record: number): Scalar | undefined {
    const cell = this.cells[record];
    return Array.isArray(cell) ? cell[0] : cell;
  }
}

const isScalar = (value: unknown): value is Scalar =>
  typeof value === 'string'
    ? value.length > LONGEST_SAMPLE || /\S/.test(value)
    : typeof value === 'boolean' || Number.isFinite(value);
const lengthOf = (cell: Scalar | Scalar[]): number =>
  Array.isArray(cell)
    ? cell.reduce((sum: number, one) => sum + lengthOf(one), 0)
    : typeof cell === 'string'
      ? cell.length
      : 1;

function cellOf(value: unknown): Scalar | Scalar[] | undefined {
  if (!Array.isArray(value)) return isScalar(value) ? value : undefined;
  const items = value.slice(0, MOST_VALUES);
  const scalars = items.some(isContainer) ? [] : items.filter(isScalar);
  return scalars.length > 0 ? scalars : undefined;
}

/** The columns that have a value, the shallowest first. Undefined for records that are past the limits. */
export function columnsOf(
  records: readonly { readonly value: Container }[],
  lexicon: Lexicon,
): JsonColumn[] | undefined {
  const top = new JsonColumn(lexicon);
  const columns: JsonColumn[] = [];
  let [steps, characters] = [0, 0];
  for (const [i, { value: record }] of records.entries()) {
    // Two keys may share an object, but one that leads back to the record is not followed.
    const open: [Container, JsonColumn][] = [[record, top]];
    let left = MOST_VALUES;
    for (const [owner, outer] of open) {
      if (left <= 0) break;
      for (const key of Array.isArray(owner) ? owner.slice(0, MOST_ITEMS).keys() : keysOf(owner)) {
        if (left-- <= 0) break;
        const value = owner[key];
        if (value === null || value === record || (typeof key === 'string' && INTERNAL.test(key))) continue;
        const column = outer.at(key);
        const cell = cellOf(value);
        if (Array.isArray(value)) steps += Math.min(value.length, MOST_VALUES);
        if (cell === undefined) {
          if (isContainer(value) && column.depth < DEEPEST_KEY) open.push([value, column]);
          continue;
        }
        if (column.count++ === 0) columns.push(column);
        column.cells[i] = cell;
        characters += lengthOf(cell);
      }
    }
    steps += MOST_VALUES - left;
    if (steps > MOST_CELLS || characters > MOST_CHARACTERS) return undefined;
  }
  // Records with keys of their own would make a column each.
  const room = Math.min(MOST_VALUES, MOST_CELLS / records.length);
  const kept = new Set(columns.length > room ? columns.toSorted((a, b) => b.count - a.count).slice(0, room) : columns);
  return columns.filter((column) => kept.has(column));
}

// Reads a value in JSON as a page would show it: HTML as text, cents as an amount, and a Unix time as a date.

const INLINE_TAGS =
  'a abbr audio b bdi bdo big cite code del dfn em font html i ins kbd label mark nobr picture q rp rt ruby s samp ' +
  'small span strike strong sub sup time tt u var video';
const HTML_TAGS = new Set([...BLOCK_TAGS, ...BOX_TAGS, ...SILENT_TAGS, ...VOID_TAGS, ...INLINE_TAGS.split(' ')]);

const START_TAG = /<([a-z][\w:-]*)/gi;
const END_TAG = /<\/([a-z][\w:-]*)\s*>/gi;
/** Markup that needs no end tag: a line break, a picture, or a first paragraph. */
const UNCLOSED_MARKUP = /<(?:br|hr|wbr)\s*\/?>|<img\s[^<>]*\bsrc=|^\s*<p[\s>]/i;
/** As in `List<Object>` and `Pair<A, B>`. */
const TYPE_NAME = /^(?:[A-Z][a-z]|[ABIQSU]$)/;

const namesIn = (text: string, tag: RegExp): Set<string> =>
  new Set(Array.from(text.matchAll(tag), ([, name]) => name.toLowerCase()));

/** What a reader would be shown, of HTML or of a text such as `Vec<String>`. A text counts as HTML only where it closes an HTML element that it opened, or has one that needs no end. */
export function plainText(text: string): string {
  const closed = text.includes('</') ? namesIn(text, END_TAG) : undefined;
  const hasElement = closed && [...namesIn(text, START_TAG)].some((name) => closed.has(name) && HTML_TAGS.has(name));
  const isHtml = hasElement || UNCLOSED_MARKUP.test(text);
  if (!isHtml && decodeHTMLStrict(text) === text) return text.trim();
  // A search engine marks its matches with tags, and may leave the rest of the text unescaped.
  const isTag = (name: string): boolean =>
    closed?.has(name.toLowerCase()) ||
    /[:-]\w/.test(name) ||
    (HTML_TAGS.has(name.toLowerCase()) && !TYPE_NAME.test(name));
  const html = isHtml
    ? text.replace(START_TAG, (start, name) => (isTag(name) ? start : `&lt;${name}`))
    : text.replaceAll('<', '&lt;');
  try {
    return visibleText(parsePage(html), [ROOT]);
  } catch (error) {
    if (error instanceof Refusal) return text;
    throw error;
  }
}

const PLAIN = /^-?\d+(?:\.\d+)?$/;
const GROUPED = /^\d[\d.,' ]*\d$/;
const LONGEST_PRICE = 40;

interface JsonAmount {
  /** Without its minus. */
  readonly amount: number;
  /** Its currency's sign, or ''. */
  readonly sign: string;
  /** A whole number with no sign and no marks, which may be of any unit. */
  readonly isBare: boolean;
}

function amountIn(value: Scalar | undefined): JsonAmount | undefined {
  const text = String(value).trim();
  if (text.length > LONGEST_PRICE || typeof value === 'boolean') return undefined;
  if (PLAIN.test(text))
    return Number(text) ? { amount: Math.abs(Number(text)), sign: '', isBare: !text.includes('.') } : undefined;
  if (typeof value !== 'string') return undefined;
  const match = GROUPED.test(text) ? { digits: text, scale: 1, sign: '' } : findPrices(text).at(0);
  const amount = match ? sizeOf(match) : 0;
  return match && amount > 0 ? { amount, sign: match.sign, isBare: false } : undefined;
}

const SAYS_MINOR = /\b(?:cents?|minor|pence|pennies|subunits?|paise)\b/;
const SAYS_MAJOR = /\b(?:dollars|euros|pounds|major)\b/;
/** As in `{ "amount": 1999, "precision": 2 }`. */
const GIVES_DIGITS = /(?:fraction digits|minor unit|precision|decimal places|decimals|exponent)$/;
/** Shopify's themes and analytics give whole cents, in any currency, beside these keys. */
const BESIDE_CENTS = /^(?:compare_at_price(?:_m..)?|price_varies|public_title)$/;
/** schema.org, and the events that Shopify reports, count in whole units. */
const BESIDE_UNITS = /^(?:@type|untranslatedTitle)$/;
/** No card is charged less than 50 cents, and few shops have most of their goods under a dollar. */
const [LEAST_CENTS, USUAL_CENTS] = [50, 100];

const digitsOf = (currency: string): number =>
  new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2;

/** By how much a column's numbers exceed the same amounts where another column writes them out, as `$19.99`. */
function ratioToWritten(column: JsonColumn, columns: readonly JsonColumn[]): number | undefined {
  const records = [...column.cells.keys()].filter((record) => amountIn(column.valueAt(record))).slice(0, 20);
  const isMoney = (other: JsonColumn): boolean =>
    other.says('price') || other.sample.some((one) => amountIn(one)?.sign);
  for (const other of columns.filter(isMoney)) {
    const ratios = records.flatMap((record) => {
      const [own, written] = [amountIn(column.valueAt(record)), amountIn(other.valueAt(record))];
      return own && written ? own.amount / written.amount : [];
    });
    const usual = ratios.sort((a, b) => a - b)[ratios.length >> 1];
    // A former price differs by a discount, and never by as much as a unit does.
    const ratio = [1, 100].find((unit) => usual > unit / 2 && usual < unit * 2);
    const isWritten = other.cells.some((_, record) => amountIn(other.valueAt(record))?.isBare === false);
    if (ratio && isWritten && !other.says('extra')) return ratio;
  }
  return undefined;
}

/** What a column's bare numbers must be divided by. Undefined where nothing settles it. */
function divisorOf(column: JsonColumn, columns: readonly JsonColumn[], currency?: string): number | undefined {
  const amounts = column.cells.flatMap((_, record) => amountIn(column.valueAt(record)) ?? []);
  const siblings = columns.filter(({ parent }) => parent === column.parent);
  const digits = Number(siblings.find(({ name }) => GIVES_DIGITS.test(name))?.sample[0]);
  const divisor = Number(siblings.find(({ key }) => key === 'divisor')?.sample[0]);
  if (SAYS_MINOR.test(column.name)) return 10 ** (digits <= 4 ? digits : currency ? digitsOf(currency) : 2);
  if (/\bmicros\b/.test(column.name)) return 1e6;
  if (SAYS_MAJOR.test(column.name) || amounts.some(({ isBare }) => !isBare)) return 1;
  const ratio = ratioToWritten(column, columns);
  if (ratio) return ratio;
  const sorted = amounts.map(({ amount }) => amount).sort((a, b) => a - b);
  if (sorted[sorted.length >> 1] < USUAL_CENTS) return 1;
  if (digits <= 4 || divisor >= 1) return divisor || 10 ** digits;
  if (columns.some(({ key }) => BESIDE_CENTS.test(String(key)))) return 100;
  const isStandard = columns.some(({ key }) => BESIDE_UNITS.test(String(key)));
  const areSmall = sorted[sorted.length >> 3] < LEAST_CENTS;
  return isStandard || areSmall || (currency && digitsOf(currency) === 0) ? 1 : undefined;
}

/** The column of ISO 4217 codes. */
export const currencyIn = (columns: readonly JsonColumn[]): JsonColumn | undefined =>
  columns.find(
    (column) =>
      (column.says('currency') || column.says('price')) &&
      column.sample.every((value) => /^[a-z]{3}$/i.test(`${value}`) && isCurrency(`${value}`.toUpperCase())),
  );

/** From 1990 to 2100, in seconds. */
const [EARLIEST, LATEST] = [631_152_000, 4_102_444_800];
const OF_TIME = ['date', 'published', 'start', 'end', 'updated'] as const;

function dateOf(value: Scalar): string | undefined {
  const seconds = Number(value) > LATEST ? Number(value) / 1000 : Number(value);
  return seconds > EARLIEST && seconds < LATEST ? `${new Date(seconds * 1000).toISOString().slice(0, 19)}Z` : undefined;
}

/** Without the error of binary fractions, as in 19.990000000000002. */
const textOf = (value: Scalar): string =>
  typeof value === 'string'
    ? plainText(value)
    : String(typeof value === 'number' && value % 1 !== 0 ? Number(value.toPrecision(12)) : value);

/** `columns` are all of its list's. */
export function readerOf(
  column: JsonColumn,
  columns: readonly JsonColumn[],
): { read(value: Scalar): string; mayBeCents?: boolean } {
  const isCounted = column.keywords.some((one) => one === 'id' || one === 'code' || one === 'count');
  const isMoney = column.says('price') || /\bamount\b/.test(column.name);
  if (!isCounted && OF_TIME.some((keyword) => column.says(keyword)) && column.sample.some(dateOf))
    return { read: (value) => dateOf(value) ?? textOf(value) };
  const isWhole = (value: Scalar): boolean => amountIn(value)?.isBare === true;
  if (isCounted || !isMoney || GIVES_DIGITS.test(column.name) || !column.sample.some(isWhole)) return { read: textOf };
  const divisor = divisorOf(column, columns, currencyIn(columns)?.sample[0].toString().toUpperCase());
  if (divisor === undefined || divisor === 1) return { read: textOf, mayBeCents: !divisor };
  return { read: (value) => textOf(isWhole(value) ? Number(value) / divisor : value) };
}
