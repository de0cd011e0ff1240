// Finds amounts of money in a text. What `1.234` comes to is left to the caller, who can see the whole column.
import { ALL_SIGNS, CODES } from './currencies.ts';
import { FRIDAY } from './shape.ts';
import { anyOf, byWord, LETTERS, narrowed } from './words.ts';

export interface Amount {
  /** As written, such as `1.234,50`. */
  readonly digits: string;
  /** 1,000 for `$50k`, 10,000 for `3万円`. */
  readonly scale: number;
  /** Whether a minus stands before it. */
  readonly isNegative?: boolean;
}

export interface PriceMatch extends Amount {
  readonly start: number;
  readonly end: number;
  readonly sign: string;
  /** The other end of a range. */
  readonly high?: Amount;
}

export type DecimalMark = '.' | ',';

const SCALES = byWord({
  '1e3': 'k thousand tsd tausend mille mil tys tis тыс тис bin nghìn ngàn rb ribu',
  '1e4': '万 萬 만',
  '1e5': 'l lakh lakhs lac lacs',
  '1e6':
    'm mn mi million millions millionen mio mill milj miljoen miljoner milyon millón millones milhão milhões milione milioni mln млн triệu tr juta jt ล้าน',
  '1e7': 'cr crore crores',
  '1e8': '億 亿 억',
  '1e9': 'b bn billion mrd mld milliarden milliards milyar млрд tỷ miliar',
});
/** A single letter clings to its number. */
const SCALE_WORD = anyOf(
  [...SCALES.keys()]
    .filter((word) => word.length > 1)
    .flatMap((word) => [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)]),
);

const SIGN = anyOf(ALL_SIGNS);
const ANY_SIGN = new RegExp(SIGN);
const LONE_SIGN = new RegExp(`^${SIGN}$`);
const SIGN_BEFORE = new RegExp(`(?:(?<![${LETTERS}])|(?=[$£€¥]))(${SIGN})\\s?$`);
/** `$-5` and `$(5)` have a minus or a bracket after their sign. In `5 €-7 €` the sign is another number's. */
const SIGN_APART = new RegExp(`(?<![${LETTERS}]|\\d\\s?)(${SIGN})\\s?[-−–(]$`);
/** A dash is a minus where it clings to what follows and not to what went before: `Tea - $5` and `$3-$5` have none. */
const MINUS = /(?:(?:^|[\s(:=\u061c\u200e\u200f])[-–‐‑‒﹣]|− ?)$/;
const SIGN_AFTER = new RegExp(`\\s?(${SIGN})(?:(?![${LETTERS}])|(?<=[$£€円]))`, 'y');
const CODE_BEFORE = /(?<=\b([A-Z]{2,3}) \$\s?)/y;
/** `1 234,50` or `1'234.50`; `1,234.50` or `1,23,456`; `,89`. Then a dash for no cents, and a scale. */
const NUMBER = new RegExp(
  `(\\d{1,3}(?:[ \u00a0\u202f\u2009'’]\\d{3}){1,4}(?:[.,]\\d+)?(?!\\d)|\\d+(?:[.,]\\d+){0,5}|(?<![${LETTERS}\\d.])[.,]\\d\\d(?!\\d))` +
    `(?:[.,][-–—]{1,2}(?![$£€\\d]))?(?:([kKmMB]| [kKM](?=[€$£])|(?<=(?:₹|Rs\\.?|INR) ?[\\d.]+) ?L| ?${SCALE_WORD})(?![${LETTERS}\\d²])\\.?|([万萬만億亿억]) ?(?:(\\d[\\d,]{0,4})([万萬만])?)?)?`,
  'g',
);
const SMALL_CHANGE = /^(\d\d?)([p¢])(?: each)?$/;
const RANGE_GAP = /^\s?(?:[-–—~〜]|to|bis|à|a|tot|до)\s?$/;
const NAME_BEFORE = /[a-z](?<!\b(?:from|von|ab|de|da|van)) $/i;
const LONGEST_SIGN = 6;
const LONGEST_NUMBER = 20;

/** A number, with the signs that may be its own. */
export interface SignedNumber extends Amount {
  start: number;
  end: number;
  before: string;
  after: string;
  /** Where the sign before starts, and the sign after ends. */
  from: number;
  to: number;
}

/** The minus before this place in a text, or ''. */
export const minusBefore = (text: string, index: number): string =>
  MINUS.exec(text.slice(Math.max(0, index - 2), index))?.[0].replace(/^[^-−–‐‑‒﹣]/, '') ?? '';

function signAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export function numbersIn(text: string): SignedNumber[] {
  const found: SignedNumber[] = [];
  NUMBER.lastIndex = 0;
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) {
    const start = match.index;
    const lead = text.slice(Math.max(0, start - LONGEST_SIGN - 4), start);
    const apart = /[-−–(]$/.test(lead) && !/^ ?%/.test(text.slice(NUMBER.lastIndex)) ? SIGN_APART.exec(lead) : null;
    const before = (apart ?? SIGN_BEFORE.exec(lead))?.[1] ?? '';
    let [, digits, suffix, myriad, rest, restScale] = match;
    // `$5 100 sold`: those who write the dollar or pound first do not group digits with spaces.
    if ((before === '$' || before === '£') && digits.includes(' ')) {
      digits = digits.slice(0, digits.indexOf(' '));
      NUMBER.lastIndex = start + digits.length;
    }
    if (digits.length > LONGEST_NUMBER || (before === 'Fr.' && FRIDAY.test(text))) continue;
    const end = NUMBER.lastIndex;
    let scale = Number(SCALES.get((suffix ?? myriad)?.trim().toLowerCase()) ?? 1);
    // `$12.50 CR` is a credit, and no sum in crores.
    if (scale === 1e7 && /[$£€]/.test(before)) scale = 1;
    if (rest)
      [digits, scale] = [
        String(Number(digits.replace(',', '')) * scale + Number(rest.replace(',', '')) * (restScale ? 1e4 : 1)),
        1,
      ];
    const after = signAt(SIGN_AFTER, text, end);
    const from = before === '' ? start : text.lastIndexOf(before, start - before.length);
    found.push({
      digits,
      scale,
      isNegative: apart !== null && !lead.endsWith('('),
      start,
      end,
      before,
      after: after?.[1] ?? '',
      from,
      to: end + (after?.[0].length ?? 0),
    });
  }
  return found;
}

/** In `2 €7` the sign is the second number's, and in `9,50 € 7,90 €` the first's. */
function shareSigns(text: string, numbers: SignedNumber[]): void {
  for (let i = 0; i + 1 < numbers.length; i++) {
    const [left, right] = [numbers[i], numbers[i + 1]];
    if (left.after === '' || right.before === '' || right.from >= left.to) continue;
    const tight = left.to === right.start;
    const bare = left.before === '' || CODES.has(left.after);
    const sharedAgain = numbers[i + 2]?.before && numbers[i + 2].from < right.to && tight;
    if (left.before === '' && tight && text[left.end] === '€' && /^\d+ \d\d$/.test(`${left.digits} ${right.digits}`)) {
      // `19€99`
      numbers[i] = { ...left, digits: `${left.digits},${right.digits}`, to: right.end };
      numbers[i + 1] = { ...right, before: '', after: '' };
    } else if (bare && ((right.after !== '' && !sharedAgain) || (!tight && /[.,]\d\d$/.test(left.digits)))) {
      [right.before, right.from] = ['', right.start];
    } else [left.after, left.to] = ['', left.end];
  }
}

function matchOf(text: string, { digits, scale, start, end, before, after, from, to }: SignedNumber): PriceMatch {
  // `20 €`, `$20 CAD`, `CAD $20`, `US $20`
  if (before === '' || CODES.has(after)) return { digits, scale, start: from, end: to, sign: after };
  const code = before === '$' ? signAt(CODE_BEFORE, text, start)?.[1] : undefined;
  if (code && LONE_SIGN.test(`${code}$`))
    return { digits, scale, start: from - code.length - 1, end, sign: `${code}$` };
  return { digits, scale, start: from, end, sign: before };
}

/** The amounts that have a currency's sign or code, in order. A range is one match. */
export function findPrices(source: string): PriceMatch[] {
  const text = narrowed(source);
  if (!ANY_SIGN.test(text)) {
    const [, pence, unit] = SMALL_CHANGE.exec(text) ?? [];
    if (!pence) return [];
    const digits = `0.${pence.padStart(2, '0')}`;
    return [{ digits, scale: 1, sign: unit === 'p' ? '£' : '$', start: 0, end: pence.length + 1 }];
  }
  const numbers = numbersIn(text);
  shareSigns(text, numbers);
  const matches = numbers.map((number) => {
    const match = matchOf(text, number);
    return number.isNegative || minusBefore(text, match.start) ? { ...match, isNegative: true } : match;
  });
  const found: PriceMatch[] = [];
  for (let i = 0; i < matches.length; i++) {
    const [low, high] = [matches[i], matches[i + 1]];
    if (high && isRange(text, low, high, numbers[i + 1])) {
      const scale = low.scale === 1 && sizeOf(low) * high.scale < sizeOf(high) ? high.scale : low.scale;
      // The dash between the two is no minus.
      found.push({ ...low, scale, end: high.end, sign: high.sign || low.sign, high: { ...high, isNegative: false } });
      i++;
    } else if (low.sign !== '') found.push(low);
  }
  return found;
}

/** `$10 – $20`, `$10–20` and `10–20 €`, but not `Tea 1 - $20` or `$10 - 20% off`. */
function isRange(text: string, low: PriceMatch, high: PriceMatch, { before }: SignedNumber): boolean {
  if (high.start - low.end > 5 || !RANGE_GAP.test(text.slice(low.end, high.start))) return false;
  if (low.sign === '' && (before !== '' || high.sign === '')) return false;
  // With spaces round the dash, a number without a sign may belong to the words beside it.
  if (text[low.end] === ' ') {
    if (low.sign === '' && NAME_BEFORE.test(text.slice(Math.max(0, low.start - 6), low.start))) return false;
    if (high.sign === '' && /^ ?[%a-z]/i.test(text.slice(high.end, high.end + 2))) return false;
  }
  return sizeOf(low) < sizeOf(high);
}

export const hasPrice = (text: string): boolean => findPrices(text).length > 0;

export const isCurrencySign = (text: string): boolean => text.length <= LONGEST_SIGN && LONE_SIGN.test(text);

/** The decimal mark that these digits prove their writer to use, if they do: `1.234` proves nothing. */
export function decimalMarkOf(digits: string): DecimalMark | undefined {
  const last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
  if (last < 0) return undefined;
  const mark = digits[last] as DecimalMark;
  const other = mark === '.' ? ',' : '.';
  if (digits.indexOf(mark) < last) return other;
  const couldGroup = digits.length - last === 4 && last >= 1 && last <= 3 && digits[0] !== '0';
  return couldGroup ? undefined : mark;
}

/** The amount without its minus. `usual` settles `1.234`. Without it, three digits after a mark are thousands. */
export function sizeOf({ digits, scale }: Amount, usual?: DecimalMark): number {
  const mark = decimalMarkOf(digits) ?? usual;
  const point = mark ? digits.lastIndexOf(mark) : -1;
  const whole = (point < 0 ? digits : digits.slice(0, point)).replace(/\D/g, '');
  const amount = Number(point < 0 ? whole : `${whole}.${digits.slice(point + 1)}`);
  return scale === 1 ? amount : Number((amount * scale).toPrecision(15));
}

export const amountOf = (amount: Amount, usual?: DecimalMark): number =>
  amount.isNegative ? 0 - sizeOf(amount, usual) : sizeOf(amount, usual);
