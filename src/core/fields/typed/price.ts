// The price that is paid now, among the amounts that a record shows.
import type { Price } from '../../answer.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import type { Facts } from '../page/facts.ts';
import { currencyOf } from '../text/currencies.ts';
import { amountOf, type DecimalMark, decimalMarkOf, findPrices, type PriceMatch } from '../text/prices.ts';
import { hasDigit, Shape } from '../text/shape.ts';
import { LETTERS, phrases, wordSet } from '../text/words.ts';
import { fillOf, mean } from './evidence.ts';
import type { Roles } from './roles.ts';
import type { Stated } from './structured.ts';

const PRICE_LABEL = phrases(
  'price, cost, salary, rent, fee, preis, prix, precio, prezzo, preço, prijs, pris, cena, цена, 価格, 价格, 가격',
);
const OLD_BEFORE = phrases(
  'was, list, reg, regular, regularly, retail, rrp, msrp, srp, orig, original, originally, compare, previous, previously, before, normally, ' +
    'value, old, market, uvp, statt, vorher, avant, au lieu de, antes, prima, adviesprijs, 定価, 通常価格, 原价, 정가',
);
const SALE_BEFORE = phrases(
  'now, sale, our, your, special, only, current, today, jetzt, nur, maintenant, ahora, ora, 特価, 现价',
);
const EXTRA_BEFORE = phrases(
  'save, saving, savings, discount, rebate, coupon, shipping, delivery, postage, p&p, s&h, over, unit price, deposit, lowest, ' +
    'sparen, ersparnis, versand, versandkosten, grundpreis, économisez, livraison, ahorra, ahorras, envío, risparmi, spedizione, bespaar, 送料, 运费, 배송비',
);
const EXTRA_AFTER = new RegExp(
  `^\\s?(?:off|savings?|discount|rebate|coupon|cash ?back|shipping|delivery|postage|p&p|rabatt|gespart|versand|de réduction|de livraison|de descuento|de envío|引き|할인)(?![${LETTERS}])`,
  'i',
);
/** `€2.50/100 g`, `$9 a month`. Such a rate is the price only of a record that shows no other. */
const RATE_AFTER = /^\*?\s?(?:\/|(?:per|pro|je|par|por|le|al|a)\s)\s?(?!ea|st[üuk]|pc|pi[eè]ce|item)[\p{L}\d]/iu;
const RATE_BEFORE = /(?:\d ?[x×]|payments of|=|as low as|or) ?$/i;
const BARE_AMOUNT = /^\D{0,8}?(\d[\d.,' ]{0,14}\d|\d)\D{0,3}$/;
const COMMA_LANGUAGES = wordSet(
  'de fr es it pt nl sv da nb nn no fi pl cs sk hu ro bg ru uk tr el hr sl sr lt lv et id vi is ca',
);
const POINT_COUNTRIES = wordSet('CH MX US');

/** From the likeliest to be the price to the least. */
const Role = { SALE: 0, PLAIN: 1, RATE: 2, OLD: 3, STRUCK: 4, EXTRA: 5 } as const;

interface Offer {
  readonly value: Value;
  readonly column: Column;
  readonly match: PriceMatch;
  readonly role: number;
}

export interface Prices {
  readonly price: Price | null;
  readonly regularPrice: Price | null;
  readonly column?: Column;
  readonly regularColumn?: Column;
}

const isNamedPrice = ({ sample, label }: Column): boolean =>
  (sample.near & Mark.price) !== 0 || (label !== '' && PRICE_LABEL.test(label));

/** An amount in a headline or a sentence is only mentioned, unless the template puts one there every time. */
function holdsPrices(column: Column, isTitle: boolean): boolean {
  if (isNamedPrice(column) || (column.sample.marks & Mark.price && !isTitle)) return true;
  if (column.shape === Shape.MONEY && !isTitle) return true;
  if (column.shape === Shape.NUMBER || column.shape === Shape.ADDRESS || column.sample.kind.flowing) return false;
  const isShort = mean(column, ({ text }) => text.length) < 24;
  if (!isShort && (fillOf(column) < 0.5 || findPrices(column.sample.text.slice(0, 400)).length === 0)) return false;
  return (
    mean(column, ({ text }) => hasDigit(text) && findPrices(text.slice(0, 400)).length > 0) >=
    (isShort && !isTitle ? 0.2 : 0.8)
  );
}

/** `4.50` under the header `Price (€)`. */
function bareAmount(text: string, { label }: Column): PriceMatch[] {
  const digits = text.includes('%') || /[a-z]{2}/i.test(text) ? undefined : BARE_AMOUNT.exec(text)?.[1];
  if (!digits) return [];
  const sign = findPrices(`${/[$£€¥]|\b[A-Z]{3}\b(?=\W*$)/.exec(label.toUpperCase())?.[0] ?? ''}0`)[0]?.sign ?? '';
  return [{ digits, scale: 1, sign, start: 0, end: text.length }];
}

/** The last of the telling words before an amount says what it is: `Save 20%, now $8`. */
function roleOfWords(before: string): number | undefined {
  if (before.length < 2) return undefined;
  const clause = before
    .slice(-32)
    .split(/[,;|!%] /)
    .at(-1) as string;
  if (EXTRA_BEFORE.test(clause) && !/free|gratis|frei/i.test(clause)) return Role.EXTRA;
  return OLD_BEFORE.test(clause) ? Role.OLD : SALE_BEFORE.test(clause) ? Role.SALE : undefined;
}

function roleOf({ marks, near }: Value, before: string, after: string, beside: string): number {
  if (marks & Mark.struck) return Role.STRUCK;
  if (EXTRA_AFTER.test(after) || (/(?:^|[\s(])[-−+] ?$/.test(before) && /^[\s(]*[-−+]$|\+ ?$/.test(before)))
    return Role.EXTRA;
  const said = roleOfWords(before);
  if (
    said === Role.EXTRA ||
    (near & Mark.extra && !(near & Mark.sale) && !(near & Mark.price && said === undefined && after === ''))
  )
    return Role.EXTRA;
  if (said === Role.OLD) return said;
  if (RATE_AFTER.test(after) || RATE_BEFORE.test(before.slice(-14)) || near & Mark.extra) return Role.RATE;
  if (said !== undefined) return said;
  if (near & Mark.old && !(near & Mark.sale)) return Role.OLD;
  return (
    roleOfWords(beside) ??
    (near & Mark.sale ? Role.SALE : marks & Mark.old && !(marks & Mark.sale) ? Role.OLD : Role.PLAIN)
  );
}

function offersIn(table: Table, columns: readonly Column[], record: number): Offer[] {
  const offers: Offer[] = [];
  const values = table.values[record];
  for (const column of columns) {
    const value = column.cells[record];
    if (!value || !hasDigit(value.text)) continue;
    const text = value.text.slice(0, 400);
    let matches = findPrices(text);
    if (matches.length === 0 && isNamedPrice(column)) matches = bareAmount(text, column);
    // `<span>Was</span> <span>$9</span> <span>per kg</span>`
    const at = values.indexOf(value);
    const [previous, next] = [values[at - 1], values[at + 1]].map((other) =>
      other && other.text.length < 24 && isBeside(table, value, other) ? other.text : '',
    );
    matches.forEach((match, i) => {
      const before =
        (i === 0 && column.label ? `${column.label} ` : '') + text.slice(matches[i - 1]?.end ?? 0, match.start);
      const after =
        text.slice(match.end, matches[i + 1]?.start) ||
        (i === matches.length - 1 && !hasDigit(next) && !(values[at + 2]?.shape === Shape.MONEY) ? next : '');
      offers.push({
        value,
        column,
        match,
        role: roleOf(value, before, after, i === 0 && !hasDigit(previous) ? previous : ''),
      });
    });
  }
  return offers;
}

function isBeside({ page }: Table, a: Value, b: Value): boolean {
  const [first, second] = a.from < b.from ? [a, b] : [b, a];
  const isInline = (value: Value): boolean =>
    value.kind.tag === 'span' || value.holder === a.holder || page.parent[a.holder] === value.holder;
  return (
    second.from - first.to <= 4 &&
    a.cell === b.cell &&
    isInline(b) &&
    !(b.marks & (Mark.heading | Mark.title | Mark.button))
  );
}

/** The mark that the region's amounts prove, else the one that the locale or the currency suggests. */
function usualMark(offers: readonly Offer[], { locale, options }: Facts): DecimalMark | undefined {
  let lead = 0;
  for (const { match } of offers) lead += { '.': 1, ',': -1, none: 0 }[decimalMarkOf(match.digits) ?? 'none'];
  if (lead !== 0) return lead > 0 ? '.' : ',';
  const commas = COMMA_LANGUAGES.has(locale.language) && !POINT_COUNTRIES.has(locale.country);
  if (options.locale) return commas ? ',' : '.';
  return !commas && /^(?:£|\$|US\$)$/.test(offers[0]?.match.sign) ? '.' : undefined;
}

function statedPrice({ price, max, currency }: Stated, facts: Facts): Price | null {
  const amount = /^\d+(?:\.\d+)?$/.test(price ?? '') ? Number(price) : 0;
  if (!price || amount === 0) return null;
  return {
    amount,
    ...(Number(max) > amount && { max: Number(max) }),
    currency: currencyOf('', facts.currency, codeOf(currency)),
    text: price,
  };
}

const codeOf = (text?: string): string | undefined =>
  text && /^[a-z]{3}$/i.test(text) ? text.toUpperCase() : undefined;

export function pricesOf(table: Table, roles: Roles, stated: readonly Stated[], facts: Facts): Prices[] {
  const columns = roles.arePosts
    ? []
    : table.columns.filter((column) => holdsPrices(column, roles.title.includes(column)));
  const offers = stated.map((_, record) => (columns.length > 0 ? offersIn(table, columns, record) : []));
  const mark = usualMark(offers.flat(), facts);
  const amount = ({ match }: Offer): number => amountOf(match, mark);
  return offers.map((all, record) => {
    const priceOf = ({ match, value }: Offer): Price => ({
      amount: amountOf(match, mark),
      ...(match.high && { max: amountOf(match.high, mark) }),
      currency: currencyOf(match.sign, facts.currency, codeOf(stated[record].currency)),
      text: value.text.slice(match.start, match.end),
    });
    const { paid, regular } = choose(all, amount);
    return {
      price: paid ? priceOf(paid) : statedPrice(stated[record], facts),
      regularPrice: regular ? priceOf(regular) : null,
      column: paid?.column,
      regularColumn: regular?.column,
    };
  });
}

function choose(all: readonly Offer[], amount: (offer: Offer) => number): { paid?: Offer; regular?: Offer } {
  if (all.length === 0) return {};
  // A template's empty slots read `$0.00`, and a button or a title repeats an amount at best.
  const rank = (offer: Offer): number =>
    offer.role +
    (amount(offer) === 0 ? 3.2 : 0) +
    (offer.column.shape !== Shape.MONEY || offer.match.sign === '' ? 1.1 : 0) +
    (offer.value.marks & Mark.button ? 0.5 : 0);
  const offers = all.filter(({ role }) => role !== Role.EXTRA).sort((a, b) => rank(a) - rank(b));
  let paid = offers.find(({ role }) => role !== Role.STRUCK);
  if (!paid) return { regular: offers[0] };
  const first = paid;
  // `<span>$85</span> <span>$54.97</span>`, where only a style sheet strikes one out.
  const twin = offers.find(
    (other) =>
      rank(other) === rank(first) &&
      other.match.sign === first.match.sign &&
      amount(other) !== amount(first) &&
      other.value.label === first.value.label &&
      other.value.cell === first.value.cell &&
      Math.abs(other.value.from - first.value.to) <= 8,
  );
  if (twin && amount(twin) < amount(first)) paid = twin;
  const least = amount(paid);
  const higher = offers.filter((other) => amount(other) > least && other.match.sign === first.match.sign);
  return {
    paid,
    regular:
      higher.find(({ role }) => role >= Role.OLD) ??
      higher.find(
        (other) =>
          (twin && (other === twin || other === first)) || (first.role === Role.SALE && other.role === Role.PLAIN),
      ),
  };
}
