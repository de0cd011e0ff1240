// What the words and markup round an amount say that it is.

import { FieldKeyword } from '../../analysis/keywords.ts';
import type { TableCell } from '../../sources/table.ts';
import { LETTERS, phrases } from '../../text/words.ts';

/**
 * Each role's doubt, from the likeliest to be the price to the least. A regular price is the one paid where no other
 * stands beside it, and a rate only in a record that shows nothing else.
 */
export const Role = { SALE: 0, PLAIN: 1, REGULAR: 2.4, RATE: 2.7, OLD: 3, STRUCK: 4, EXTRA: 5 } as const;

export const isFormer = (role: number | undefined): boolean =>
  role === Role.REGULAR || role === Role.OLD || role === Role.STRUCK;

export const PRICE_LABEL = phrases(
  'price, cost, salary, rent, fee, preis, prix, precio, prezzo, preço, prijs, pris, cena, цена, 価格, 价格, 가격',
);
const REGULAR_BEFORE = phrases('reg, regular, regularly, normaler, habituel, habitual, 通常価格');
const OLD_BEFORE = phrases(
  'was, list, retail, rrp, msrp, srp, suggested, orig, original, originally, compare, compared, previous, previously, before, normally, ' +
    'usually, value, worth, old, market, uvp, statt, vorher, alter, avant, au lieu de, antes, prima, listino, adviesprijs, 定価, 原价, 정가',
);
const OLD_AFTER = /^ ?\(?(?:value|msrp|rrp|uvp|retail|list)\)?$/i;
const SALE_BEFORE = phrases(
  'now, sale, clearance, our, your, special, only, current, today, jetzt, nur, maintenant, ahora, 特価, 现价',
);
const EXTRA_BEFORE = phrases(
  'save, saving, savings, discount, rebate, coupon, shipping, delivery, postage, p&p, s&h, over, orders, spend, earn, deposit, 30 days, ' +
    'sparen, ersparnis, versand, versandkosten, grundpreis, niedrigster, 30 tage, économisez, livraison, ahorra, ahorras, envío, ' +
    'risparmi, spedizione, bespaar, najniższa, 送料, 运费, 배송비',
);
const EXTRA_AFTER = new RegExp(
  '^\\s?(?:off|savings?|discount|rebate|coupon|(?:cash ?)?back|gift (?:card )?with|orders?|purchase|or more|minimum|(?:shipping|delivery|postage)(?! incl)|' +
    `p&p|rabatt|gespart|versand|de (?:réduction|livraison|descuento|envío)|引き|할인)(?![${LETTERS}])`,
  'i',
);
const DISCOUNTED = /\b(?:discount|savings?) price\W*$/i;
const INCLUDED = /\b(?:free|incl?\.?|including|inkl\.?|with) (?:shipping|delivery|postage|versand)\W*$/i;
/** `-€5` and `+ $4.99`, but not the dash of `Sencha - €5`. */
const SIGNED = /(?:^[\s(]*[-−]|\+ ?)$/;
/** `€2.50/100 g`, `$9 a month`, and a price for some buyers only. `/each` is the plain price. */
const RATE_AFTER =
  /^\*?\s?\(?(?:(?:\/|(?:per|pro|je|par|por|le|al|a)\s)\s?(?!ea|st[üuk]|pc|pi[eè]ce|item)\S|(?:for )?members?|with (?:code|(?:a )?subscription|auto-?ship)|ex(?:cl?)?\.? (?:vat|tax|gst)|ht\b|netto)/i;
const RATE_BEFORE = /(?:\d ?[x×/]|payments of|=|(?<!\/\w{1,5}\.? )\bor|(?:members?|used|unit price)(?: price)?:?) ?$/i;
const SUBSCRIBING =
  /(?<!with |with a )\b(?:subscribe(?: (?:and|&|\+) save)?|subscription|auto-?ship|spar-?abo)(?: price)?\W{0,3}$/i;
const LONGEST_CLAUSE = 32;

export const isSubscribing = (caption: string): boolean =>
  caption.length > 6 && SUBSCRIBING.test(caption.slice(-LONGEST_CLAUSE));

/** The last clause before an amount says what it is: `Save 20%, now $8`. */
function roleOfWords(before: string): number | undefined {
  if (before.length < 2) return undefined;
  const clause = before
    .slice(-LONGEST_CLAUSE)
    .split(/[,;|!%~] | sold /)
    .at(-1) as string;
  if (DISCOUNTED.test(clause)) return Role.SALE;
  // `Free shipping $20` is a badge and a price, where `Free shipping over $20` is neither.
  if (EXTRA_BEFORE.test(clause.replace(INCLUDED, ''))) return Role.EXTRA;
  if (OLD_BEFORE.test(clause)) return Role.OLD;
  return REGULAR_BEFORE.test(clause) ? Role.REGULAR : SALE_BEFORE.test(clause) ? Role.SALE : undefined;
}

function roleOfKeywords(keywords: number): number | undefined {
  // `price-tax-included` and `unit-price` may yet be the only price; `savings` never is.
  if (keywords & FieldKeyword.extra) return keywords & FieldKeyword.price ? Role.RATE : Role.EXTRA;
  if (keywords & FieldKeyword.sale) return Role.SALE;
  return keywords & FieldKeyword.regular ? Role.REGULAR : keywords & FieldKeyword.old ? Role.OLD : undefined;
}

/** `before` and `after` are in the amount's own text, and `beside` is the caption before that. */
export function roleOf({ keywords, nearKeywords }: TableCell, before: string, after: string, beside: string): number {
  if (keywords & FieldKeyword.struck) return Role.STRUCK;
  if (EXTRA_AFTER.test(after) || SIGNED.test(before.slice(-8))) return Role.EXTRA;
  const isSubscribed = nearKeywords & FieldKeyword.conditional || isSubscribing(before) || isSubscribing(beside);
  const said = roleOfWords(before);
  if (said === Role.EXTRA || said === Role.OLD) return said;
  if (OLD_AFTER.test(after)) return Role.OLD;
  const marked = roleOfKeywords(nearKeywords);
  if (marked === Role.EXTRA && said === undefined) return marked;
  if (isSubscribed || RATE_AFTER.test(after) || RATE_BEFORE.test(before.slice(-20)))
    return isFormer(said ?? marked) ? Role.OLD : Role.RATE;
  const captioned = roleOfWords(beside);
  if (said === undefined && captioned === Role.EXTRA) return captioned;
  if (said === undefined && RATE_BEFORE.test(beside)) return Role.RATE;
  return (
    said ??
    marked ??
    captioned ??
    roleOfKeywords(keywords & (FieldKeyword.old | FieldKeyword.regular | FieldKeyword.sale)) ??
    Role.PLAIN
  );
}
