// Reads a column of texts as a typed field, where a user or a template says which field it is.

import { countIn, scoreIn } from '../lexicon/ratings.ts';
import { availabilityIn } from '../lexicon/stock.ts';
import type { Table } from '../table/table.ts';
import { absolute } from '../text/addresses.ts';
import { currencyOf } from '../text/currencies.ts';
import { findDate } from '../text/dates/find.ts';
import { debitsAmong } from '../text/numbers.ts';
import { type Amount, amountOf, decimalMarkOf, findPrices, minusBefore } from '../text/prices.ts';
import { squashed, tidy } from '../text/words.ts';
import { type FieldType, TYPED_FIELDS, TYPED_NAMES } from '../typed-fields.ts';
import type { Price, Rating, RecordDate, TypedFields, ValueOfType } from '../types.ts';
import { datesOf } from './values/date.ts';
import { standsAlone } from './values/price.ts';

export type TypedKey = Exclude<keyof TypedFields, 'replyTo'>;
/** By record. */
export type Texts = readonly (string | null)[];
type Reader<Value> = (texts: Texts, table: Table) => (Value | null)[];

const BARE_AMOUNT = /\d(?:[\d.,' ]{0,18}\d)?/;
/** A price, a date or a score stands near the start of its text. */
const REACH = 200;

const each =
  <Value>(read: (text: string, table: Table) => Value | null): Reader<Value> =>
  (texts, table) =>
    texts.map((text) => (text === null ? null : read(text, table)));

/** The user has said that it is a price, so it needs no sign. */
function priceIn(text: string): (Amount & { sign: string; high?: Amount; text: string }) | undefined {
  const [match] = findPrices(text);
  if (match) return { ...match, text: minusBefore(text, match.start) + text.slice(match.start, match.end) };
  const bare = BARE_AMOUNT.exec(text);
  if (!bare) return undefined;
  const minus = minusBefore(text, bare.index);
  return { digits: bare[0], scale: 1, isNegative: minus !== '', sign: '', text: minus + bare[0] };
}

const prices: Reader<Price> = (texts, table) => {
  const starts = texts.map((text) => text?.slice(0, REACH) ?? '');
  const debits = debitsAmong(starts, (record) => standsAlone(table, record, starts[record]));
  const found = starts.map((text, record) => {
    const price = priceIn(text);
    return price && debits[record] ? { ...price, isNegative: true, text } : price;
  });
  const mark = found.map((price) => price && decimalMarkOf(price.digits)).find(Boolean);
  return found.map((price) =>
    price
      ? {
          amount: amountOf(price, mark),
          ...(price.high && { max: amountOf(price.high, mark) }),
          currency: currencyOf(price.sign, table.metadata.currency),
          text: price.text,
        }
      : null,
  );
};

const dates: Reader<RecordDate> = (texts, table) => {
  const shown = texts.map((whole) => {
    const text = tidy(whole?.slice(0, REACH) ?? '');
    const match = findDate(text, table.metadata.languages) ?? findDate(text);
    return match && { text: text.slice(match.start, match.end), match, exact: undefined };
  });
  const read = datesOf(table, shown, new Array(texts.length).fill({}), false);
  return texts.map((text, i) => read[i] ?? (text === null ? null : { iso: null, text }));
};

function ratingIn(whole: string): Rating | null {
  const text = whole.slice(0, REACH);
  const [score, reviews] = [scoreIn(text), countIn(text)];
  const count = reviews && (reviews.isWorded || !score) ? reviews.count : null;
  return score || reviews ? { value: score?.value ?? null, best: score?.best ?? null, count } : null;
}

const READERS: { readonly [Type in Exclude<FieldType, 'index'>]: Reader<ValueOfType[Type]> } = {
  text: each((text) => text),
  address: each((text, { metadata }) => absolute(text, metadata.base)),
  price: prices,
  availability: each((text) => availabilityIn(text.slice(0, REACH))),
  date: dates,
  rating: each(ratingIn),
};

/** The typed fields that a text can give. */
export const TYPED_KEYS = TYPED_NAMES.filter((name): name is TypedKey => TYPED_FIELDS[name].type !== 'index');

/** `regular_price` names `regularPrice` too. */
export const typedKeyOf = (key: string): TypedKey | undefined =>
  TYPED_KEYS.find((typed) => typed.toLowerCase() === squashed(key));

export const readTyped = (key: TypedKey, texts: Texts, table: Table): TypedFields[TypedKey][] =>
  READERS[TYPED_FIELDS[key].type](texts, table);

/** A typed field as the page shows it, where it keeps that. */
export function textOfTyped(value: TypedFields[TypedKey]): string | null {
  return typeof value === 'string' ? value : value && 'text' in value ? value.text : null;
}

/** What a typed field comes to: an amount, a score, a day. */
export function meaningOf(value: TypedFields[keyof TypedFields]): string | null {
  if (typeof value !== 'object' || value === null) return value === null ? null : String(value);
  const meaning = 'amount' in value ? value.amount : 'iso' in value ? value.iso : (value.value ?? value.count);
  return meaning === null ? null : String(meaning);
}
