// What a text looks like, at a glance. Enough to keep a price out of a column of names, and to spare most texts the parsers.

import { ALL_SIGNS } from './currencies.ts';
import { anyOf, isPlain } from './words.ts';

export const Shape = { WORDS: 1, LONG: 2, MIXED: 4, NUMBER: 8, MONEY: 16, ADDRESS: 32 } as const;

const LONGEST_SHORT_TEXT = 64;
const NOT_PUNCTUATION = /[^\s!-#&-/:-?[-`{-~«»·\u200b-\u206f、。（）：，｜・›▸]/;
const LETTER = /[a-zA-Z\u00c0-\u1fff\u3040-\ud7ff]/;
const DIGIT = /\p{Nd}/u;
/** The signs that are spelt with two letters or more. */
const CURRENCY = anyOf(new Set(ALL_SIGNS.flatMap((sign) => /^(\p{L}{2,})\.?$/u.exec(sign)?.[1] ?? [])));
/** `Fr. 07.08.` is a Friday, and no sum in francs. */
export const FRIDAY = /\bFr\.?,? ?\d\d?\.\d\d?(?:\.(?![-–—])|,? \d\d?:)/;
const MONEY = new RegExp(
  `[$£¥\\u20a0-\\u20bf円元원￥]|(?<![a-zA-Z])${CURRENCY}\\.? ?\\d+[.,]\\d\\d|\\d ?${CURRENCY}(?![a-zA-Z])|^\\d\\d?[p¢](?: each)?$`,
);
const ADDRESS = /^(?:https?:\/\/|www\.|[\w-]{1,40}(?:\.[\w-]{1,40}){1,5}\/)/;

/** Whether it holds more than white space and punctuation. */
export const hasWords = (text: string): boolean => isPlain(text.charCodeAt(0)) || NOT_PUNCTUATION.test(text);
export const hasDigit = (text: string): boolean => DIGIT.test(text);

export function shapeOf(text: string): number {
  if (ADDRESS.test(text)) return Shape.ADDRESS;
  if (text.length > LONGEST_SHORT_TEXT) return Shape.LONG;
  if (!DIGIT.test(text)) return Shape.WORDS;
  if (MONEY.test(text) && !FRIDAY.test(text)) return Shape.MONEY;
  return LETTER.test(text) ? Shape.MIXED : Shape.NUMBER;
}
