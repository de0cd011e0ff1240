// How a name is cut into words, be it a class, a key of JSON or of a schema, or a label.

const LONGEST_NAME = 200;
const NOT_ASCII = /[^\0-~]/;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
/** The same as `WORD`, at a fraction of its cost. */
const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

/** The words and numbers of a name as it spells them: `productURL_2` gives `product`, `URL` and `2`. */
export const splitName = (name: string): string[] =>
  name.slice(0, LONGEST_NAME).match(NOT_ASCII.test(name) ? WORD : ASCII_WORD) ?? [];

/** In lower case, so that `compareAtPrice`, `compare_at_price` and `COMPARE AT PRICE:` are alike. */
export const wordsOf = (name: string): string[] => splitName(name).map((word) => word.toLowerCase());

const PLAIN_LETTERS: Readonly<Record<string, string>> = { ß: 'ss', ł: 'l', ø: 'o', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe' };

/** A word in lower case, as it is typed on an English keyboard: `größe` as `grosse`. */
export const unaccented = (word: string): string =>
  NOT_ASCII.test(word)
    ? word
        .normalize('NFKD')
        .replace(/[\u0300-\u036fßłøđıæœ]/g, (letter) => PLAIN_LETTERS[letter] ?? '')
        .normalize('NFC')
    : word;

/** The ways to type a word without accents: `größe` is also `groesse`. */
export const plainSpellings = (word: string): string[] =>
  /[äöü]/.test(word) ? [unaccented(word), unaccented(word.replace(/[äöü]/g, '$&e'))] : [unaccented(word)];
