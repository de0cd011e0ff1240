// The amounts that a record shows, and what the words and markup round each say that it is.
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import { findPrices, type PriceMatch } from '../text/prices.ts';
import { hasDigit, Shape } from '../text/shape.ts';
import { LETTERS, phrases } from '../text/words.ts';
import { fillOf, mean } from './evidence.ts';

/** From the likeliest to be the price to the least. A rate is the price only of a record that shows no other. */
export const Role = { SALE: 0, PLAIN: 1, RATE: 2, OLD: 3, STRUCK: 4, EXTRA: 5 } as const;

export interface Offer {
  readonly value: Value;
  readonly column: Column;
  readonly match: PriceMatch;
  /** The amount as it is written. */
  readonly text: string;
  readonly role: number;
}

const PRICE_LABEL = phrases(
  'price, cost, salary, rent, fee, preis, prix, precio, prezzo, preço, prijs, pris, cena, цена, 価格, 价格, 가격',
);
const OLD_BEFORE = phrases(
  'was, list, reg, regular, regularly, retail, rrp, msrp, srp, orig, original, originally, compare, compared, previous, ' +
    'previously, before, normally, value, old, market, uvp, statt, vorher, avant, au lieu de, antes, prima, adviesprijs, ' +
    '定価, 通常価格, 原价, 정가',
);
const SALE_BEFORE = phrases(
  'now, sale, our, your, special, only, current, today, jetzt, nur, maintenant, ahora, 特価, 现价',
);
const EXTRA_BEFORE = phrases(
  'save, saving, savings, discount, rebate, coupon, shipping, delivery, postage, p&p, s&h, over, orders, unit price, deposit, ' +
    'sparen, ersparnis, versand, versandkosten, grundpreis, économisez, livraison, ahorra, ahorras, envío, risparmi, ' +
    'spedizione, bespaar, 送料, 运费, 배송비',
);
const EXTRA_AFTER = new RegExp(
  '^\\s?(?:off|savings?|discount|rebate|coupon|cash ?back|orders?|purchase|or more|minimum|shipping|delivery|postage|p&p|rabatt|gespart|versand|' +
    `de (?:réduction|livraison|descuento|envío)|引き|할인)(?![${LETTERS}])`,
  'i',
);
const DISCOUNTED = /\b(?:discount|savings?) price\W*$/i;
const INCLUDED = /\b(?:free|incl?\.?|including|inkl\.?|with) (?:shipping|delivery|postage|versand)\W*$/i;
/** `-€5` and `+ $4.99`, but not the dash of `Sencha - €5`. */
const SIGNED = /(?:^[\s(]*[-−]|\+ ?)$/;
/** `€2.50/100 g`, `$9 a month`, and a price for some buyers only. `/each` is the plain price. */
const RATE_AFTER =
  /^\*?\s?(?:(?:\/|(?:per|pro|je|par|por|le|al|a)\s)\s?(?!ea|st[üuk]|pc|pi[eè]ce|item)\S|(?:for )?members?|with code|ex(?:cl)?\.? vat)/i;
const RATE_BEFORE = /(?:\d ?[x×]|payments of|=|\bor|members?(?: price)?:?) ?$/i;
const PRICE_LINE = /\n((?:our )?(?:price|preis|prix|precio|prezzo) ?: ?.{1,40})$/im;
const BARE_AMOUNT = /^\D{0,8}?(\d[\d.,' ]{0,14}\d|\d)\D{0,3}$/;
const WORDED_AMOUNT = /^(?:from|only|ab|nur|price)?:? ?(\d[\d.,]{0,9}[.,]\d\d)(?: each| ?\/ ?\w+)?$/i;
/** Amounts are looked for this far into a text, and this far from its end. */
const REACH = 400;
const TAIL = 80;
const LONGEST_CAPTION = 24;

const isNamedPrice = ({ sample, label }: Column): boolean =>
  (sample.near & Mark.price) !== 0 ||
  ((sample.marks & Mark.price) !== 0 && /^[\d.,]+[.,]\d\d$/.test(sample.text)) ||
  (label !== '' && PRICE_LABEL.test(label));

/** Where amounts are looked for: the ends of a text, or the line that a long one gives to its price. */
function pricedPart(text: string): string {
  const line = text.length > LONGEST_CAPTION && text.includes('\n') ? PRICE_LINE.exec(text) : null;
  if (line) return line[1];
  return text.length <= REACH ? text : `${text.slice(0, REACH)}\n…${text.slice(Math.max(REACH, text.length - TAIL))}`;
}

const showsPrice = ({ text, shape }: Value): boolean =>
  shape !== Shape.WORDS && findPrices(pricedPart(text)).length > 0;

/** An amount in a headline or a sentence is only mentioned, unless the template puts one there every time. */
export function holdsPrices(column: Column, isTitle: boolean): boolean {
  const { shape, sample } = column;
  if (isNamedPrice(column) || (!isTitle && (shape === Shape.MONEY || sample.marks & Mark.price))) return true;
  if (shape === Shape.ADDRESS || (shape === Shape.NUMBER && !showsPrice(sample))) return false;
  if (!isTitle && mean(column, ({ text }) => text.length) < LONGEST_CAPTION) {
    return (
      mean(column, (value) => value.shape === Shape.MONEY) >= 0.2 ||
      (showsPrice(sample) && mean(column, showsPrice) >= 0.5)
    );
  }
  return fillOf(column) >= 0.5 && showsPrice(sample) && mean(column, showsPrice) >= 0.8;
}

/** `4.50` under the header `Price (€)`. */
function bareAmount(text: string, { label }: Column): PriceMatch[] {
  const digits = (/%|[a-z]{2}/i.test(text) ? WORDED_AMOUNT : BARE_AMOUNT).exec(text)?.[1];
  if (!digits) return [];
  const unit = /[$£€¥]|\b[A-Z]{3}\b(?=\W*$)/.exec(label.toUpperCase())?.[0];
  return [{ digits, scale: 1, sign: (unit && findPrices(`${unit}0`)[0]?.sign) ?? '', start: 0, end: text.length }];
}

/** The last clause before an amount says what it is: `Save 20%, now $8`. */
function roleOfWords(before: string): number | undefined {
  if (before.length < 2) return undefined;
  const clauses = before.slice(-32).split(/[,;|!%] /);
  const clause = clauses[clauses.length - 1];
  // `Free shipping $20` is a badge and a price, where `Free shipping over $20` is neither.
  if (DISCOUNTED.test(clause)) return Role.SALE;
  if (EXTRA_BEFORE.test(clause.replace(INCLUDED, ''))) return Role.EXTRA;
  return OLD_BEFORE.test(clause) ? Role.OLD : SALE_BEFORE.test(clause) ? Role.SALE : undefined;
}

function roleOfMarks(marks: number): number | undefined {
  // `price-tax-included` and `unit-price` may yet be the only price; `savings` never is.
  if (marks & Mark.extra) return marks & Mark.price ? Role.RATE : Role.EXTRA;
  return marks & Mark.sale ? Role.SALE : marks & Mark.old ? Role.OLD : undefined;
}

/** `before` and `after` are in the amount's own text, and `beside` is the caption before that. */
function roleOf({ marks, near }: Value, before: string, after: string, beside: string): number {
  if (marks & Mark.struck) return Role.STRUCK;
  if (EXTRA_AFTER.test(after) || SIGNED.test(before.slice(-8))) return Role.EXTRA;
  const said = roleOfWords(before);
  if (said === Role.EXTRA || said === Role.OLD) return said;
  const marked = roleOfMarks(near);
  if (marked === Role.EXTRA && said === undefined) return marked;
  if (RATE_AFTER.test(after) || RATE_BEFORE.test(before.slice(-14))) return Role.RATE;
  const captioned = roleOfWords(beside);
  if (said === undefined && captioned === Role.EXTRA) return captioned;
  return said ?? marked ?? captioned ?? roleOfMarks(marks & (Mark.old | Mark.sale)) ?? Role.PLAIN;
}

/** The text of a short neighbour on the same line, as in `<span>Was</span> <span>$9</span> <span>per kg</span>`. */
function captionOf({ page }: Table, value: Value, other: Value | undefined): string {
  if (!other || other.text.length >= LONGEST_CAPTION || other.shape !== Shape.WORDS || other.cell !== value.cell)
    return '';
  const isInline =
    other.kind.tag === 'span' || other.holder === value.holder || other.holder === page.parent[value.holder];
  const gap = Math.max(other.from - value.to, value.from - other.to);
  return isInline && gap <= 4 && !(other.marks & (Mark.heading | Mark.title | Mark.button)) ? other.text : '';
}

export function offersIn(table: Table, columns: readonly Column[], record: number): Offer[] {
  const offers: Offer[] = [];
  const values = table.values[record];
  for (const column of columns) {
    const value = column.cells[record];
    if (!value || !hasDigit(value.text)) continue;
    const text = pricedPart(value.text);
    let matches = findPrices(text);
    if (matches.length === 0 && isNamedPrice(column)) matches = bareAmount(text, column);
    const at = values.indexOf(value);
    const previous = captionOf(table, value, values[at - 1]);
    // A caption between two amounts is the second's.
    const next = values[at + 2]?.shape === Shape.MONEY ? '' : captionOf(table, value, values[at + 1]);
    matches.forEach((match, i) => {
      const before =
        (i === 0 && column.label ? `${column.label} ` : '') + text.slice(matches[i - 1]?.end ?? 0, match.start);
      const after = i + 1 < matches.length ? '' : text.slice(match.end) || next;
      const between = text.slice(match.end, matches[i + 1]?.start ?? match.end);
      offers.push({
        value,
        column,
        match,
        text: text.slice(match.start, match.end),
        role: roleOf(
          value,
          before,
          after || (/^ ?(?:\/|off|per)/.test(between) ? between : ''),
          i === 0 ? previous : '',
        ),
      });
    });
  }
  return offers;
}
