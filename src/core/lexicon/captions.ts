// What the words round an amount say that it is.

import { LETTERS } from '../text/words.ts';
import { anyWord, type Lexicon, saying } from './lexicon.ts';

/** As bits. */
export const Caption = {
  named: 1,
  sale: 2,
  regular: 4,
  old: 8,
  /** A saving, a delivery charge, the least order. */
  extra: 16,
  /** `€2.50/100 g`, `$9 a month`, `4 payments of $5`. */
  rate: 32,
  /** For some buyers only, or without tax. */
  conditional: 64,
  /** `2 for £8` */
  multiple: 128,
  /** It has words round it other than `from` or `each`. */
  wordy: 256,
  sentence: 512,
} as const;

export const namesPrice = saying('price', 'salary', 'rent', 'fee');
const saysRegular = saying('regular.phrases');
const saysOld = saying('old.phrases');
const OLD_AFTER = new RegExp(`^ ?\\(?${anyWord('formerAmount.words')}\\)?$`, 'i');
const saysSale = saying('sale.phrases');
const saysExtra = saying('extraAmount.phrases');
const EXTRA_AFTER = new RegExp(`^\\s?${anyWord('extraAmount.words')}(?![${LETTERS}]| incl)`, 'i');
const DISCOUNTED = /\b(?:discount|savings?) price\W*$/i;
const INCLUDED = new RegExp(`(?<![${LETTERS}])${anyWord('included.words')} ${anyWord('shipping')}\\W*$`, 'i');
/** `-€5` and `+ $4.99`, but not the dash of `Sencha - €5`. */
const SIGNED = /(?:^[\s(]*[-−]|\+ ?)$/;
/** `/each` is the plain price. */
const RATE_AFTER = new RegExp(
  `^\\*?\\s?\\(?(?:/|${anyWord('per.phrases')}\\s)\\s?(?!${anyWord('piece.words')})\\S`,
  'i',
);
const RATE_BEFORE = /(?:\d ?[x×]|payments of|=|(?<!\/\w{1,5}\.? )\bor|unit price:?) ?$/i;
const WITHOUT_TAX = new RegExp(
  `^\\*?\\s?\\(?(?:ex(?:cl?)?\\.? ${anyWord('tax')}|${anyWord('withoutTax.phrases')})\\b`,
  'i',
);
const saysForSome = saying('forSome.phrases');
const saysMonthly = saying('monthly.phrases');
const USED = /\bused(?: price| from)?:? ?$/i;
const SUBSCRIBING = new RegExp(`(?<!with |with a )\\b${anyWord('subscribing.phrases')}(?: price)?\\W{0,3}$`, 'i');
const MULTIPLE = new RegExp(`(?<![\\d.,])(?:[2-9]|1\\d)(?: ?/| (?:\\S+ )?${anyWord('forAmount.phrases')}) ?$`, 'i');
const WORD = /(?<![a-z])(?!from|each|inc|ink|vat|tax)[a-z]{3}/i;
const LONGEST_CLAUSE = 32;
const SHORTEST_SENTENCE = 40;

export const isSubscribing = (caption: string): boolean =>
  caption.length > 6 && SUBSCRIBING.test(caption.slice(-LONGEST_CLAUSE));

/** Whether words between two amounts qualify the first, as `mtl.` and `with code` do. A capital or a colon leads on. */
export const trails = (words: string, lexicon: Lexicon): boolean =>
  /^ ?\p{Ll}[^:]*$/u.test(words) && (saysMonthly(words, lexicon) || saysForSome(words, lexicon));

/** The last clause before an amount says what it is: `Save 20%, now $8`. */
function captionBefore(words: string, lexicon: Lexicon): number {
  const end = words.slice(-LONGEST_CLAUSE);
  const clause = end.split(/[,;|!%~] | sold /).at(-1) as string;
  const named = namesPrice(end, lexicon) ? Caption.named : 0;
  if (isSubscribing(end) || USED.test(end) || saysForSome(clause, lexicon)) return Caption.conditional;
  if (DISCOUNTED.test(clause)) return named | Caption.sale;
  // `Free shipping $20` is a badge and a price, where `Free shipping over $20` is neither.
  if (SIGNED.test(words.slice(-8)) || saysExtra(clause.replace(INCLUDED, ''), lexicon)) return Caption.extra;
  if (saysOld(clause, lexicon)) return named | Caption.old;
  if (MULTIPLE.test(end)) return Caption.multiple;
  if (RATE_BEFORE.test(end) || (!/^[ /]/.test(words) && saysMonthly(clause, lexicon))) return Caption.rate;
  return named | (saysRegular(clause, lexicon) ? Caption.regular : saysSale(clause, lexicon) ? Caption.sale : 0);
}

function captionAfter(words: string, lexicon: Lexicon): number {
  const [clause] = words.slice(0, LONGEST_CLAUSE).split(/[,;|!]|\. \p{Lu}/u, 1);
  if (EXTRA_AFTER.test(words)) return Caption.extra;
  if (WITHOUT_TAX.test(words) || saysForSome(clause, lexicon)) return Caption.conditional;
  return OLD_AFTER.test(words)
    ? Caption.old
    : RATE_AFTER.test(words) || saysMonthly(clause, lexicon)
      ? Caption.rate
      : 0;
}

/** `before` and `after` are in the amount's own text. `previous` and `next` stand beside that, and count where it says nothing. */
export function captionOf(
  label: string,
  before: string,
  after: string,
  previous: string,
  next: string,
  lexicon: Lexicon,
): number {
  const own = label || before ? captionBefore(label + before, lexicon) : 0;
  const lead = own || (previous ? captionBefore(previous, lexicon) : 0);
  const wordy = (before !== '' && WORD.test(before)) || (after !== '' && WORD.test(after)) ? Caption.wordy : 0;
  const sentence = before.length + after.length > SHORTEST_SENTENCE ? Caption.sentence : 0;
  return lead | (after || next ? captionAfter(after || next, lexicon) : 0) | wordy | sentence;
}
