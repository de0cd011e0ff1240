// The price that is paid now, and the regular one, among the amounts that a record shows.

import { FieldKeyword } from '../../analysis/keywords.ts';
import type { PageMetadata, StructuredData, Table, TableColumn } from '../../sources/table.ts';
import { currencyOf } from '../../text/currencies.ts';
import { amountOf, type DecimalMark, decimalMarkOf } from '../../text/prices.ts';
import { wordSet } from '../../text/words.ts';
import type { Price } from '../../types.ts';
import { isFormer, Role } from './captions.ts';
import { holdsPrices, type Offer, offersIn } from './offers.ts';
import type { Roles } from './role-columns.ts';

export interface Prices {
  readonly price: Price | null;
  readonly regularPrice: Price | null;
  readonly column?: TableColumn;
  readonly regularColumn?: TableColumn;
}

const NO_PRICES: Prices = { price: null, regularPrice: null };

const COMMA_LANGUAGES = wordSet(
  'de fr es it pt nl sv da nb nn no fi pl cs sk hu ro bg ru uk tr el hr sl sr lt lv et id vi is ca',
);
const POINT_COUNTRIES = wordSet('CH MX US');
/** Two amounts this few nodes apart stand side by side. */
const SIDE_BY_SIDE = 24;
/** The doubt about a hidden amount: a shown one beats it, even if only the hidden one is named as a sale's. */
const HIDDEN = 1.25;
/** The doubt about an amount in a phrase that names no price, such as `2 for $40`. */
const WORDY = 0.2;

/** The mark that the region's amounts prove, else the one that the locale or the currency suggests. */
function usualMark(offers: readonly Offer[][], { locale, options }: PageMetadata): DecimalMark | undefined {
  let lead = 0;
  let sign: string | undefined;
  for (const ofRecord of offers) {
    for (const { match } of ofRecord) {
      const mark = decimalMarkOf(match.digits);
      if (mark) lead += mark === '.' ? 1 : -1;
      sign ??= match.sign;
    }
  }
  if (lead !== 0) return lead > 0 ? '.' : ',';
  const commas = COMMA_LANGUAGES.has(locale.language) && !POINT_COUNTRIES.has(locale.country);
  if (options.locale) return commas ? ',' : '.';
  return !commas && /^(?:£|\$|US\$)$/.test(sign ?? '') ? '.' : undefined;
}

const codeOf = ({ currency = '' }: StructuredData): string | undefined =>
  /^[a-z]{3}$/i.test(currency) ? currency.toUpperCase() : undefined;

function structuredPrice(structured: StructuredData, metadata: PageMetadata): Price | null {
  const { price, max } = structured;
  if (price === undefined) return null;
  const amount = /^\d{1,15}(?:\.\d+)?$/.test(price) ? Number(price) : 0;
  if (amount === 0) return null;
  const range = Number(max) > amount && Number.isFinite(Number(max)) && { max: Number(max) };
  return { amount, ...range, currency: currencyOf('', metadata.currency, codeOf(structured)), text: price };
}

/** An offer, with its amount and how unlikely it is to be the price. */
interface Weighed {
  readonly offer: Offer;
  readonly amount: number;
  readonly doubt: number;
}

function weigh(offer: Offer, mark: DecimalMark | undefined, isTitle: boolean): Weighed {
  const { role, match, cell } = offer;
  const amount = amountOf(match, mark);
  let doubt = role + (role === Role.PLAIN && !offer.isBare && !offer.isNamed ? WORDY : 0);
  // A template's empty slot reads `$0.00`. A sentence, a title or a button repeats the price at best.
  if (amount === 0) doubt += 3.2;
  if (cell.text.length > 48 && !(cell.nearKeywords & FieldKeyword.hidden)) doubt += 2.2;
  if (cell.keywords & FieldKeyword.hidden) doubt += HIDDEN;
  if (match.sign === '' || isTitle || cell.keywords & (FieldKeyword.button | FieldKeyword.title)) doubt += 1.3;
  return { offer, amount, doubt };
}

/**
 * `<span>$85</span> <span>$54.97</span>`, where only a style sheet strikes the higher out, or `Price: $85` and
 * `Web price: $54.97`. `Small $5` and `12 used from $9` are other offers.
 */
function areTwins(first: Weighed, second: Weighed): boolean {
  const [a, b] = [first.offer, second.offer];
  const gap = Math.max(a.cell.from - b.cell.to, b.cell.from - a.cell.to);
  const areAlike = a.isBare && b.isBare && a.cell.label === b.cell.label;
  return (
    b.role <= Role.PLAIN &&
    second.doubt - b.role <= first.doubt - a.role + WORDY &&
    (areAlike || (a.isNamed && b.isNamed && a.role === b.role)) &&
    a.match.sign === b.match.sign &&
    a.cell.gridColumn === b.cell.gridColumn &&
    gap <= SIDE_BY_SIDE
  );
}

function choose(
  offers: readonly Offer[],
  mark: DecimalMark | undefined,
  { title }: Roles,
): { paid?: Offer; regular?: Offer } {
  if (offers.length === 0) return {};
  const all = offers
    .filter(({ role }) => role !== Role.EXTRA)
    .map((offer) => weigh(offer, mark, title.includes(offer.column)));
  const first = all.sort((a, b) => a.doubt - b.doubt).find(({ offer }) => offer.role !== Role.STRUCK);
  if (!first) return { regular: all[0]?.offer };
  const twin = all.find((other) => other.amount !== first.amount && areTwins(first, other));
  // A far smaller amount is a fee or an instalment.
  const paid = twin && twin.amount < first.amount && twin.amount > first.amount / 5 ? twin : first;
  const higher = all.filter(({ amount, offer }) => amount > paid.amount && offer.match.sign === paid.offer.match.sign);
  const isUndercut = (other: Weighed): boolean =>
    other === twin || other === first || (first.offer.role === Role.SALE && other.doubt <= Role.PLAIN + WORDY);
  return {
    paid: paid.offer,
    regular: (higher.find(({ offer }) => isFormer(offer.role)) ?? higher.find(isUndercut))?.offer,
  };
}

export function pricesOf(table: Table, roles: Roles, structured: readonly StructuredData[]): Prices[] {
  const { metadata } = table;
  const columns = roles.arePosts
    ? []
    : table.columns.filter((column) => holdsPrices(column, roles.title.includes(column)));
  if (columns.length === 0 && structured.every(({ price }) => price === undefined))
    return structured.map(() => NO_PRICES);
  const offers = structured.map((_, record) => offersIn(table, columns, record));
  const mark = usualMark(offers, metadata);
  return offers.map((all, record) => {
    const priceOf = ({ match, text }: Offer): Price => {
      const amount = amountOf(match, mark);
      const currency = currencyOf(match.sign, metadata.currency, codeOf(structured[record]));
      return match.high ? { amount, max: amountOf(match.high, mark), currency, text } : { amount, currency, text };
    };
    const { paid, regular } = choose(all, mark, roles);
    return {
      price: paid ? priceOf(paid) : structuredPrice(structured[record], metadata),
      regularPrice: regular ? priceOf(regular) : null,
      column: paid?.column,
      regularColumn: regular?.column,
    };
  });
}
