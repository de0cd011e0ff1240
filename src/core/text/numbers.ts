// Reads the numbers of a column of texts. The column settles what one text leaves open, and what stays open is null.
import { ALL_SIGNS } from './currencies.ts';
import { type Amount, amountOf, type DecimalMark, findPrices, minusBefore, numbersIn } from './prices.ts';
import { anyOf, narrowed, tidy } from './words.ts';

/** A number as one text writes it. */
export interface WrittenNumber extends Amount {
  /** Its currency's sign, or ''. */
  readonly sign: string;
  /** The 6 of `1.5e6`. */
  readonly exponent?: number;
  /** The 4 of `3/4`, with the 2 of `2 3/4`, and whether the text alone shows it to be a fraction. */
  readonly over?: { readonly denominator: number; readonly whole: number; readonly isSure: boolean };
}

const DIRECTION_MARKS = /[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069]/g;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const RAISED = new RegExp(`(?<=\\d)[⁺⁻]?[${SUPERSCRIPTS}]+(?![${SUPERSCRIPTS}⁄])`, 'g');
/** `½`, and the same put together from small digits. */
const VULGAR_FRACTION = new RegExp(`(\\d?)([¼-¾⅐-⅞]|[${SUPERSCRIPTS}]+⁄[₀-₉]+)`, 'g');
const FRACTION = /^(?:(\d{1,6})(?: | ?- ?| and ))?(\d+(?:[.,]\d+)?) ?([/⁄]) ?(\d+)(?![\d/]|[.,]\d)/;
const MEASURE =
  /^(?:["”″']|[ -]?(?:in|inch(?:es)?|ft|yd|mi|miles?|[mck]?m|oz|lbs?|k?g|ct|cups?|tsp|tbsp|gal|l|hp|acres?|s|sec|zoll)\b)/i;
/** The denominators of rulers and recipes, and those of scores. */
const [USUAL_PARTS, USUAL_BESTS] = [
  [2, 3, 4, 8, 16, 32, 64],
  [5, 10, 20, 100],
];
/** `1.5e6`, also with the Arabic word for its `e`; `1.5 × 10^6`; `10^6`. */
const SCIENTIFIC = /^(?:(\d*[.,]?\d+)(?:e|أس| ?[x×*·] ?10\^)|10\^)([-−–+]?\d{1,3})(?![\da-z]|[.,]\d)/i;
/** Digits in groups of three, or of two as in India, with one kind of mark between them. */
const WELL_FORMED = /^(?:\d*[.,]?\d+|\d{1,3}(?=([ ,.'’]))(?:(?:\1\d\d)*|(?:\1\d{3})*)\1\d{3}(?:(?!\1)[.,]\d+)?)$/;
const DATE = /^\d{1,4}([-/.])\d\d?\1\d{1,4}\b(?<!\.\d{3})/;
/** The digits are only a part of the value: `14:05`, `2^8`, `5'11"`, `1 h 30 min`, `2 lb 4 oz`. */
const GOES_ON = /^(?:[.,:^_·'’′e]\d|[e^][-+−]\d|(?:['’′]| ?(?:ft|feet|lbs?|h|hrs?|hours?|min)\.?) ?\d)/i;

/** With plain digits, a caret before a power, and a space before a fraction. */
const plainly = (text: string): string =>
  tidy(
    narrowed(text)
      .replace(DIRECTION_MARKS, '')
      .replace(VULGAR_FRACTION, (_, whole, fraction: string) => (whole ? `${whole} ` : '') + fraction.normalize('NFKC'))
      .replace(RAISED, (power) => `^${power.normalize('NFKC')}`)
      .replaceAll('٫', '.')
      .replaceAll('٬', ','),
  );

/** A text's amount of money, or else its first number, unless that is part of a code or a date. */
export function numberIn(source: string, language = ''): WrittenNumber | undefined {
  const text = plainly(source);
  const [price] = findPrices(text);
  if (price) return WELL_FORMED.test(price.digits) ? price : undefined;
  const start = text.search(/(?<![\p{L}.,])[.,]\d|\d/u);
  const [before, rest] = [text.slice(0, start), text.slice(start).replace(/^[.,]/, '0$&')];
  if (start < 0 || /[a-z]-?$/i.test(before) || DATE.test(rest) || /^0x[\da-f]/i.test(rest)) return undefined;
  const number = { sign: '', scale: 1, isNegative: minusBefore(text, start) !== '' };

  const [, mantissa = '1', exponent] = SCIENTIFIC.exec(rest) ?? [];
  if (exponent) return { ...number, digits: mantissa, exponent: Number(exponent.replace(/[−–]/, '-')) };

  const fraction = FRACTION.exec(rest);
  if (fraction) {
    const [all, whole, digits, slash, denominator] = fraction;
    const isSure = whole !== undefined || slash === '⁄' || MEASURE.test(rest.slice(all.length));
    return { ...number, digits, over: { denominator: Number(denominator), whole: Number(whole ?? 0), isSure } };
  }

  const [found] = numbersIn(rest);
  if (found?.start !== 0 || !WELL_FORMED.test(found.digits)) return undefined;
  const written = rest.slice(0, found.end);
  if (GOES_ON.test(rest.slice(found.end)) || /^\/\d/.test(rest.slice(found.end))) return undefined;
  // Without a currency, `80m` is a length and `2700K` a colour of light. So are `5 mi` and `5 mil` lengths in English.
  const isUnit = /\dm$|^\d{4}K$/.test(written) || (/^(?:en)?$/.test(language) && /\d ?mil?\.?$/i.test(written));
  return { ...number, digits: found.digits, scale: isUnit ? 1 : found.scale };
}

const LONGEST_DEBIT = 32;
const UNIT = `(?: ?(?:${anyOf(ALL_SIGNS)}|%) ?)?`;
const DIGITS = "\\d[\\d.,'’ ]*(?:[kKmMB]|bn)?";
const IN_BRACKETS = new RegExp(`^${UNIT}\\(${UNIT}${DIGITS}${UNIT}\\)${UNIT}$`);
const MINUS_AFTER = new RegExp(`^${UNIT}${DIGITS}[.,]\\d\\d[-−]${UNIT}$`);
const NUMBER_ALONE = new RegExp(`^[-−+]?${UNIT}${DIGITS}${UNIT}$`);

/**
 * Which texts are negative as accounts write it: `(7.25)` or `7.25-`, in a column that has plain numbers too. Where all
 * are in brackets, they may be counts or former prices, so only money that `standsAlone` in its record is negative.
 */
export function debitsAmong(texts: readonly (string | undefined)[], standsAlone: (i: number) => boolean): boolean[] {
  const isMarked = (text = ''): boolean =>
    text.length <= LONGEST_DEBIT && (IN_BRACKETS.test(text) || MINUS_AFTER.test(text));
  const marked = texts.map(isMarked);
  const isMixed = marked.includes(true) && texts.some((text = '', i) => !marked[i] && NUMBER_ALONE.test(text));
  return texts.map(
    (text = '', i) =>
      marked[i] &&
      (isMixed || (text.includes('(') && findPrices(text.replace(/[()]/g, '')).length > 0 && standsAlone(i))),
  );
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** Whether it is less than one, and in its lowest terms. */
const isProper = ({ digits, over }: WrittenNumber): boolean =>
  over !== undefined &&
  /^[1-9]\d*$/.test(digits) &&
  Number(digits) < over.denominator &&
  commonDivisor(Number(digits), over.denominator) === 1;

/** A whole number that is too long for a double would come out with other digits. */
export const exactOrNull = (number: number, isRounded = false): number | null =>
  Number.isFinite(number) && (isRounded || Math.abs(number) <= Number.MAX_SAFE_INTEGER) ? number : null;

/** `mark` settles `1.234`. `3/4` is a fraction, or a score where the column counts out of 4, or else null. */
export function valuesOf(numbers: readonly (WrittenNumber | undefined)[], mark?: DecimalMark): (number | null)[] {
  const open = numbers.flatMap((number) => (number?.over && !number.over.isSure ? number : []));
  const denominators = [...new Set(open.map(({ over }) => over?.denominator ?? 0))];
  const areFractions = open.every(isProper) && denominators.every((one) => USUAL_PARTS.includes(one));
  const shareBest = denominators.length === 1 && open.length > 1;
  return numbers.map((number) => {
    if (!number) return null;
    const { digits, exponent, over, isNegative } = number;
    const signed = (size: number): number => (isNegative ? 0 - size : size);
    if (exponent !== undefined) {
      const size = Number(`${digits.replace(',', '.')}e${exponent}`);
      return size === 0 && /[1-9]/.test(digits) ? null : exactOrNull(signed(size), true);
    }
    const value = amountOf(number, mark);
    if (!over) return exactOrNull(value, number.scale > 1);
    const { denominator, whole, isSure } = over;
    if (isSure || areFractions) return isProper(number) ? signed(whole + Number(digits) / denominator) : null;
    return value <= denominator && (shareBest || USUAL_BESTS.includes(denominator)) ? value : null;
  });
}
