// The roles that a key can have, and how each reads a value: as structured data would state it, or not at all.

import type { StructuredField } from '../../../table/table.ts';
import { isCurrency } from '../../../text/currencies.ts';
import { findDate } from '../../../text/dates/find.ts';
import { tidy } from '../../../text/words.ts';
import type { ValueKeyword } from '../keywords.ts';
import { amountIn } from './amounts.ts';
import type { JsonColumn, Scalar } from './columns.ts';

type Reader = (value: Scalar, column: JsonColumn) => string | undefined;

/** A slug is none, since nothing says under which path it stands. */
const ADDRESS = /^(?:https?:\/\/|\.{0,2}\/|\?\w+=)\S|^[\w.-]+\/[^\s:]+$|^[\w-]+\.(?:html?|php|aspx?)(?:\?\S*)?$/;
const LONGEST_TITLE = 400;
const LONGEST_NAME = 150;
const LONGEST_DATE = 60;
const LONGEST_NOTICE = 40;
/** From 1990 to 2100, in seconds. */
const [EARLIEST, LATEST] = [631_152_000, 4_102_444_800];
const OUT = /out.?of.?stock|sold.?out|unavailable|not.?(?:available|in.?stock)|discontinued/i;
const IN = /in.?stock|low.?stock|^available$|limited.?avail/i;

export const isAddress = (value: Scalar): value is string => typeof value === 'string' && ADDRESS.test(value);
export const isWords = (value: Scalar): value is string =>
  typeof value === 'string' && /\p{L}/u.test(value) && !(/^(?:https?:|gid:|data:)?\//.test(value) && !/\s/.test(value));

const wordsUpTo =
  (longest: number): Reader =>
  (value) =>
    isWords(value) && value.length <= longest ? value : undefined;
const name = wordsUpTo(LONGEST_NAME);
const address: Reader = (value) => (isAddress(value) ? value : undefined);
const amount: Reader = (value) => amountIn(value)?.amount.toString();
const numberIn = (value: Scalar): number => (typeof value === 'boolean' ? Number.NaN : Number(value));

function date(value: Scalar): string | undefined {
  const number = numberIn(value);
  const seconds = number > LATEST ? number / 1000 : number;
  if (seconds > EARLIEST && seconds < LATEST) return `${new Date(seconds * 1000).toISOString().slice(0, 19)}Z`;
  const isDate =
    typeof value === 'string' && value.length <= LONGEST_DATE && /\d/.test(value) && !/^(?:https?:)?\//.test(value);
  return isDate && findDate(tidy(value), '') ? value : undefined;
}

function availability(value: Scalar, column: JsonColumn): string | undefined {
  if (typeof value === 'string') {
    const notice = value.length < LONGEST_NOTICE ? value : '';
    return OUT.test(notice) ? 'OutOfStock' : IN.test(notice) ? 'InStock' : undefined;
  }
  if (!column.says('stock')) return undefined;
  return Number(value) > 0 === OUT.test(column.name) ? 'OutOfStock' : 'InStock';
}

/** In the order in which they take their columns. */
export const KEY_READERS = {
  title: wordsUpTo(LONGEST_TITLE),
  url: address,
  image: address,
  currency: (value) =>
    /^[a-z]{3}$/i.test(`${value}`) && isCurrency(`${value}`.toUpperCase()) ? `${value}`.toUpperCase() : undefined,
  price: amount,
  regularPrice: amount,
  availability,
  date,
  end: date,
  body: wordsUpTo(Number.POSITIVE_INFINITY),
  author: name,
  brand: name,
  organization: name,
  location: name,
  rating: (value) => (numberIn(value) > 0 && numberIn(value) <= 10 ? `${value}` : undefined),
  reviews: (value) => (/^\d{1,7}$/.test(`${value}`) ? `${value}` : undefined),
  id: (value) => (typeof value !== 'boolean' && /^\S{1,100}$/.test(`${value}`) ? `${value}` : undefined),
} satisfies Partial<Record<StructuredField, Reader>>;

export type KeyRole = keyof typeof KEY_READERS;
export const KEY_ROLES = Object.keys(KEY_READERS) as KeyRole[];
export const TEXT_ROLES: readonly KeyRole[] = ['title', 'body', 'author', 'brand', 'organization', 'location'];

/** Any name or number could be one of these, so a key must say that it is. Other roles show in their values. */
const CALLED: Partial<Record<KeyRole, readonly ValueKeyword[]>> = {
  price: ['price', 'amount'],
  regularPrice: ['price', 'amount', 'old'],
  date: ['date', 'published', 'start', 'updated'],
  end: ['end'],
  author: ['author'],
  brand: ['brand'],
  organization: ['organization'],
  location: ['place'],
  rating: ['rating', 'review'],
  reviews: ['rating', 'review'],
  id: ['id', 'code'],
};

/** Whether a column is a candidate for the role. */
export function admits(role: KeyRole, column: JsonColumn): boolean {
  if (role === 'id' && new Set(column.sample).size < column.sample.length) return false;
  const isCalled = CALLED[role]?.some((keyword) => column.says(keyword)) ?? true;
  const isEvident = (value: Scalar): boolean =>
    role === 'date' ? /^\d{4}-\d\d-\d\d/.test(String(value)) : role === 'price' && !!amountIn(value)?.sign;
  return column.sample.some(
    (value) => (isCalled || isEvident(value)) && KEY_READERS[role](value, column) !== undefined,
  );
}

export function readKey(role: KeyRole, column: JsonColumn, record: number): string | undefined {
  const value = column.valueAt(record);
  return value === undefined ? undefined : KEY_READERS[role](value, column);
}
