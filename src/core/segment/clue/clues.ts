// Section 2's "domain ontology": for each clue, whether a text mentions it.

import type { Clue } from '../../options.ts';
import { Refusal } from '../../refusal.ts';
import { hasDate } from '../../text/dates/find.ts';
import { type Budget, patternBudget, patternTest } from '../../text/pattern.ts';
import { hasPrice } from '../../text/prices.ts';

// Postcodes, telephone numbers and email addresses. Every repeat is bounded, so no text makes these backtrack far.

const UK_POSTCODE = /\b[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b/i;
/** Estate agents give only the first half, after the town: "Mill Lane, Oxford OX2" or "Camden, NW1". */
const UK_DISTRICT = /[a-z](?:, ?| | \()(?:[A-PR-UWYZ][A-HK-Y]|[BEGLMNSW])\d[\dA-HJKMNPR-Y]?(?=$|[,.)]| [-–|])/;
const STATES =
  'A[KLRZ]|C[AOT]|D[CE]|FL|G[AU]|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AIT]|W[AIVY]';
/** Five digits alone could be anything, so a ZIP code needs its state, its town and state's name, or its "+4". */
const ZIP_CODE = new RegExp(
  `(?:\\b(?:${STATES}|ZIP|Zip)[.,:]?|, [A-Z][a-z]{3,12}(?: [A-Z][a-z]{3,9})?) \\d{5}\\b|\\b\\d{5}-\\d{4}\\b`,
);
const CANADIAN_POSTCODE = /\b[ABCEGHJ-NPRSTVXY]\d[ABCEGHJ-NPRSTV-Z][ -]?\d[ABCEGHJ-NPRSTV-Z]\d\b/i;
const POSTCODES = [UK_POSTCODE, UK_DISTRICT, ZIP_CODE, CANADIAN_POSTCODE];

const PHONES = [
  // +44 (0)1632 960123
  /(?<![\w+])\+ ?[1-9](?:[ .()/–-]{0,2}\d){7,14}(?!\d)/,
  // (202) 555-0143
  /(?<![\w.])(?:\(\d{3}\) ?|\d{3}[ ./–-])\d{3}[ .–-]\d{4}(?![\d-])/,
  // 01632 960123, 01 99 00 12 34; but not the date and time 01.02.2024 10:30
  /(?<![\w.,/-])(?!\d\d[./-]\d\d[./-]\d{4})\(?0[1-9](?:[ .)/–-]{0,2}\d){7,10}(?![\d:])/,
  // Tel. 555-0143
  /\b(?:tel|(?:tele)?phone|ph|mobile|call)\b[.: ]{1,3}\(?\d(?:[ .)–-]{0,2}\d){6}/i,
];

/** Also as staff lists hide it: "ann [at] example.org". */
const EMAIL = /[\p{L}\d](?:@| ?[[(]at[\])] ?)[\p{L}\d-]{1,63}(?:\.| ?[[(]dot[\])] ?)[\p{L}\d]{2}/iu;

function patternMatcher(pattern: string, budget: Budget): (text: string) => boolean {
  const test = patternTest(pattern, "A clue's pattern", budget);
  if (!test('')) return test;
  throw new Refusal(
    'invalid-request',
    "A clue's pattern matches the empty text, so it cannot tell records from the rest of the page.",
  );
}

// A user's terms, matched as whole words in any letter case. They are kept in a trie, so their number costs nothing.

const CODE_UNITS = 0x10000;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
/** Scripts that put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const DIGIT = /\d/;

const fold = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/’/g, "'");
const isSpaced = (char = ''): boolean => WORD_CHARACTER.test(char) && !UNSPACED.test(char);

/** "bed" is a word of "3bed", but not of "bedroom". */
function isInsideWord(text: string, at: number): boolean {
  return isSpaced(text[at - 1]) && isSpaced(text[at]) && DIGIT.test(text[at - 1]) === DIGIT.test(text[at]);
}

function termsMatcher(terms: readonly string[]): (text: string) => boolean {
  const steps = new Map<number, number>();
  const ends = new Set<number>();
  if (terms.length === 0) throw new Refusal('invalid-request', "A clue's terms are empty. Give at least one.");
  for (const term of terms.map((given) => fold(given).trim())) {
    if (term === '') throw new Refusal('invalid-request', "One of a clue's terms is blank.");
    let state = 0;
    for (let i = 0; i < term.length; i++) {
      const key = state * CODE_UNITS + term.charCodeAt(i);
      state = steps.get(key) ?? steps.size + 1;
      steps.set(key, state);
    }
    ends.add(state);
  }
  return (given) => {
    const text = fold(given);
    for (let start = 0; start < text.length; start++) {
      let state = steps.get(text.charCodeAt(start));
      if (state === undefined || isInsideWord(text, start)) continue;
      for (let at = start + 1; state !== undefined; at++) {
        if (ends.has(state) && !isInsideWord(text, at)) return true;
        state = steps.get(state * CODE_UNITS + text.charCodeAt(at));
      }
    }
    return false;
  };
}

export interface Matcher {
  /** For a warning. */
  readonly name: string;
  readonly matches: (text: string) => boolean;
  /** The start of a link that stands for the clue whatever its text: `<a href="mailto:…">Write to Ann</a>`. */
  readonly scheme?: string;
}

const anyMatch = (patterns: readonly RegExp[]) => (text: string) => patterns.some((pattern) => pattern.test(text));

const BUILT_IN: Record<Extract<Clue, string>, Omit<Matcher, 'name'>> = {
  price: { matches: hasPrice },
  date: { matches: hasDate },
  postcode: { matches: anyMatch(POSTCODES) },
  phone: { matches: anyMatch(PHONES), scheme: 'tel:' },
  email: { matches: anyMatch([EMAIL]), scheme: 'mailto:' },
};

function matcherOf(clue: Clue, place: number, budget: Budget): Matcher {
  if (typeof clue === 'string') return { name: `"${clue}"`, ...BUILT_IN[clue] };
  if ('terms' in clue) return { name: `${place} (terms)`, matches: termsMatcher(clue.terms) };
  return { name: `${place} (a pattern)`, matches: patternMatcher(clue.pattern, budget) };
}

/** For one page. Throws a `Refusal` for a bad clue. */
export function matchersOf(clues: readonly Clue[]): Matcher[] {
  const budget = patternBudget();
  return clues.map((clue, i) => matcherOf(clue, i + 1, budget));
}
