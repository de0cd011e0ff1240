export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** Turns `{ EUR: '€ euro' }` into a map from each word to its key. */
export function byWord<Key extends string>(lists: Readonly<Record<Key, string>>): ReadonlyMap<string, Key> {
  const keys = Object.keys(lists) as Key[];
  return new Map(keys.flatMap((key) => lists[key].split(' ').map((word): [string, Key] => [word, key])));
}

/** A pattern for any of these words, the longest first. */
export function anyOf(words: Iterable<string>): string {
  const escaped = [...words].sort((a, b) => b.length - a.length).map((word) => word.replace(/[$.*+?()[\]|/]/g, '\\$&'));
  return `(?:${escaped.join('|')})`;
}

/** The letters of the scripts that put spaces between words, for a character class. Far cheaper than `\p{L}`. */
export const LETTERS = 'a-zA-Z\\u00c0-\\u024f\\u0370-\\u052f';

/** Matches any of these phrases, or of those that commas part, as whole words, in any case. */
export function phrases(list: string | readonly string[]): RegExp {
  const all = typeof list === 'string' ? list.split(/,\s*/) : list;
  const spaced = new RegExp(`^[${LETTERS}]`);
  const unspaced = all.filter((phrase) => !spaced.test(phrase));
  const words = `(?<![${LETTERS}])${anyOf(all.filter((phrase) => spaced.test(phrase)))}(?![${LETTERS}])`;
  return new RegExp(unspaced.length > 0 ? `${words}|${anyOf(unspaced)}` : words, 'i');
}

const UNUSUAL = /[\u0660-\u1c59\uff01-\uff5e]/;
const IS_DIGIT = /\p{Nd}/u;

/** Unicode keeps the ten digits of each script in a row. */
function plainFormOf(char: string): string {
  const code = char.charCodeAt(0);
  if (code > 0xff00) return String.fromCharCode(code - 0xfee0);
  let zero = code;
  while (IS_DIGIT.test(String.fromCharCode(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** `１，９８０` as `1,980`, and `٢٠٢٥` as `2025`. Positions in the text stay as they are. */
export const narrowed = (text: string): string =>
  UNUSUAL.test(text) ? text.replace(/[\uff01-\uff5e]|(?=[\u0660-\u1c59])\p{Nd}/gu, plainFormOf) : text;

const UNTIDY = / {2}|[^\S ]/;

export function tidy(text: string): string {
  const words = text.trim();
  return UNTIDY.test(words) ? words.replace(/\s+/g, ' ') : words;
}

/** A letter or digit of ASCII: a first look that spares most texts a pattern. */
export const isPlain = (code: number): boolean =>
  ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 48 && code <= 57);

const LEADING_SEPARATOR = /^(?:[|·•,;\]] ?|[-–—:] )/;
const TRAILING_SEPARATOR = /(?: ?[|·•;]|(?<!^\W{0,3}\d+(?:\.\d+)?),| [-–—([])$/;

/** Without the punctuation that parted it from its neighbours: `| New Delhi,` as `New Delhi`. `19,` awaits its cents. */
export function trimmed(text: string): string {
  if (isPlain(text.charCodeAt(0)) && isPlain(text.charCodeAt(text.length - 1))) return text;
  const start = /^,\d/.test(text) ? 0 : (LEADING_SEPARATOR.exec(text)?.[0].length ?? 0);
  const end = text.length - (TRAILING_SEPARATOR.exec(text.slice(-12))?.[0].length ?? 0);
  return start < end ? text.slice(start, end) : text;
}

/** `Brand: Acme` as its label and its value. A time and an address have no label. */
export function labelAndValue(text: string): [label: string, value: string] | undefined {
  const match = /^([^:：\n]{2,40})(?:：|:(?=\s)|(?<=[^\d\s]):(?!\/))\s*(?=\S)/.exec(text);
  return match ? [match[1].trim(), text.slice(match[0].length)] : undefined;
}

/** Only the letters and digits, in lower case, for comparing texts. */
export const squashed = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

export const LONGEST_KEY = 40;

/** `Unit price (€)` as `unit_price`. */
export function keyOf(text: string): string {
  const words =
    text
      .slice(0, 2 * LONGEST_KEY)
      .toLowerCase()
      .replaceAll('%', ' percent ')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join('_')].slice(0, LONGEST_KEY).join('') || (text === '#' ? 'number' : '');
}
