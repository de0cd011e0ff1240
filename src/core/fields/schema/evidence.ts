// How strongly something speaks for giving a key a typed field or a column. No corpus labels users' schemas, so the
// scores are not learnt: they are an order of precedence, spaced so that they can be read as a confidence.

import { hasDigit } from '../../text/shape.ts';
import { byWord, squashed } from '../../text/words.ts';
import type { ColumnCandidate, ColumnName, NameOrigin } from './candidates.ts';
import { fieldsNamed, isPlainText, type KeyMeaning, type NamedField } from './key-meaning.ts';
import { type Meaning, termsOf, wordsOf } from './meaning.ts';
import { UNITS } from './vocabulary.ts';

export const CERTAIN = 1;
/** Under its own header or taught name a key stays, however few of the values convert. */
export const BINDING = 0.99;
/** A column's name is the key's, in any case style. */
const SAME_NAME: Readonly<Record<NameOrigin, number>> = {
  taught: CERTAIN,
  header: BINDING,
  label: 0.93,
  markup: 0.85,
  around: 0.7,
};
const TYPED = 0.9;
/** A typed field that its column's name bears out. */
const BORNE_OUT = 0.985;
/** From here up, a name needs no help from the values. */
export const SURE = 0.7;
/** A column holds one of the key's own `examples`, or the values of its `enum`. */
const LISTED = 0.8;
/** What is only taken for want of better: a related word, part of a name, the look of the values. */
const LIKELY = 0.6;
// Factors: for another word of the same meaning, and for what a description says.
const SYNONYM = 0.85;
const HINT = 0.8;

/** The score of two separate reasons. */
export const either = (a: number, b: number): number => 1 - (1 - a) * (1 - b);

/** Terms of which a key with one may take a column with the other. */
const RELATED = new Set(
  'employment type, id sku, role title, rating score, note rating, area size, category tags, category type, date time'
    .split(', ')
    .flatMap((pair) => [pair, pair.split(' ').reverse().join(' ')]),
);
/** Alone, these name too many things to be part of a longer name. */
const VAGUE = /^(?:count|type|min|max|status)$/;

/** Whether `whole` is `part` with words that change nothing that we know of: `weight` and `net_weight`. */
const isQualified = (part: Meaning, whole: Meaning): boolean =>
  part.terms.every((term) => whole.terms.includes(term)) &&
  whole.known.every((term) => part.terms.includes(term)) &&
  !VAGUE.test(part.text);

function likeness(asked: Meaning, name: ColumnName): number {
  const same = SAME_NAME[name.origin];
  if (asked.spelling !== '' && asked.spelling === name.spelling) return same;
  if (asked.text === '' || name.text === '') return 0;
  const [field, other] = [fieldsNamed(asked).at(-1), fieldsNamed(name).at(-1)];
  if (asked.text === name.text || (field?.isSure && other?.isSure && field.path === other.path)) return same * SYNONYM;
  if (name.origin === 'around') return 0;
  const isPartial =
    RELATED.has(`${asked.text} ${name.text}`) ||
    // The role model has weighed the classes: `user-title` is no title.
    (isQualified(asked, name) && (name.origin !== 'markup' || !field)) ||
    (isQualified(name, asked) && !other && (name.known.length > 0 || asked.spelling.startsWith(name.spelling)));
  return isPartial ? same * LIKELY : 0;
}

/** `isLinked` says that the column shows the typed field whose link the key asks for. */
export function nameScore({ key, names, hints }: KeyMeaning, column: ColumnCandidate, isLinked: boolean): number {
  let best = key.name === column.column ? SAME_NAME.markup : isLinked ? SURE : 0;
  for (const name of column.names) {
    for (const asked of names) best = Math.max(best, likeness(asked, name));
    for (const hint of hints) best = Math.max(best, HINT * likeness(hint, name));
  }
  return best;
}

/** Plain text under a header is the whole cell. Otherwise a typed field is the better reading of its own column. */
export function typedScore({ key, isHinted }: KeyMeaning, { isSure }: NamedField, ofColumn: number): number {
  const score = either((isSure ? TYPED : LIKELY) * (isHinted ? HINT : 1), ofColumn);
  return isPlainText(key) && ofColumn < CERTAIN ? Math.min(score, BORNE_OUT) : score;
}

const UNIT_TERMS = byWord(UNITS);
/** These are told by their values alone: `Full-time`, `Remote`. */
const SELF_NAMING = /^(?:employment|remote)$/;
const LONGEST_VALUE = 40;
const LOOKS = new Map([
  ['email', /^[^\s@]+@[^\s@.]+\.[^\s@]+$/],
  ['phone', /^[+(0][\d ()./-]{7,20}$/],
  ['discount', /^[-−–] ?\d\d? ?%$/],
]);

/** `12 comments` gives `comments`, and `100g` gives `weight`. */
function valueTerms(text: string): string[] {
  const words = wordsOf(text.replace(/(?<=\d)(?=\p{L})/gu, ' '));
  const units = words.flatMap((word, i) => (i > 0 && hasDigit(words[i - 1]) && UNIT_TERMS.get(word)) || []);
  return [...termsOf(words), ...units];
}

/** `1,5 kg` and `100g` as one form, and `AB-12` and `X-7` as another. Undefined for words, and for a small number. */
function formOf(text: string): string | undefined {
  if (text.length > LONGEST_VALUE || !hasDigit(text)) return undefined;
  if (/^[\d.,]+$/.test(text)) return text.length < 4 ? undefined : text.replace(/\d/g, '0');
  const formOfWord = (word: string): string =>
    UNIT_TERMS.get(word.toLowerCase()) ?? (/^\p{Lu}+$/u.test(word) ? 'A' : termsOf(wordsOf(word)).join());
  return text
    .replace(/\d+(?:[.,]\d+)*/g, '0')
    .replace(/\p{L}+/gu, formOfWord)
    .replace(/\p{Sc}/gu, '$')
    .replaceAll(' ', '');
}

/** It stops once half have failed, as they do in most columns. */
function holdsForMost(texts: readonly string[], test: (text: string) => boolean): boolean {
  let failed = 0;
  return texts.length > 0 && texts.every((text) => test(text) || ++failed * 2 < texts.length);
}

/** What scores a column by its values, against the key's `examples`, `enum`, pattern, format and name. */
export function valueScore(
  { key, names: [name] }: KeyMeaning,
  fits?: (text: string) => boolean,
): (column: ColumnCandidate) => number {
  const words = [...key.examples, ...(key.enum ?? [])].map(String).filter((text) => /\p{L}/u.test(text));
  const listed = new Set(words.map(squashed));
  const forms = new Set(key.examples.flatMap((example) => formOf(example) ?? []));
  const look = LOOKS.get(key.format ?? name.text);
  const terms = name.terms.filter((term) => term !== 'count');
  const isFlag = key.type === 'boolean';
  const isListed = (text: string): boolean => text.length <= 2 * LONGEST_VALUE && listed.has(squashed(text));
  const holdsAll = (said: readonly string[]): boolean => terms.every((term) => said.includes(term));
  const saysName = (text: string): boolean =>
    terms.length > 0 &&
    (isFlag || SELF_NAMING.test(name.text) || /^\D{0,2}\d/.test(text)) &&
    holdsAll(valueTerms(text));
  // A pattern that any word fits tells no column from another.
  const isTelling = fits !== undefined && !fits('Some words') && !fits('word');
  const isAlike = (text: string): boolean =>
    (isTelling && fits(text)) ||
    (text.length <= LONGEST_VALUE &&
      (look?.test(text) || (forms.size > 0 && forms.has(formOf(text) ?? '')) || saysName(text)));
  return (column) => {
    const sample = column.sample();
    const holdsListed = (text: string): boolean => (key.isList ? text.split(/, |\n/).some(isListed) : isListed(text));
    if (listed.size > 0 && (key.enum ? holdsForMost(sample, holdsListed) : sample.some(holdsListed))) return LISTED;
    return (isFlag ? sample.some(isAlike) : holdsForMost(sample, isAlike)) || (column.isList && name.text === 'tags')
      ? LIKELY
      : 0;
  };
}
