// Section 2's "domain ontology": for each clue, whether a text mentions it.
import type { Clue } from '../options.ts';
import { hasEmail, hasPhone, hasPostcode } from './contacts.ts';
import { type Budget, patternBudget, patternMatcher } from './pattern.ts';
import { termsMatcher } from './terms.ts';

export interface Matcher {
  /** For a warning. */
  readonly name: string;
  readonly matches: (text: string) => boolean;
  /** The start of a link that stands for the clue whatever its text: `<a href="mailto:…">Write to Ann</a>`. */
  readonly scheme?: string;
}

const PRICE = /[$£€¥₹] ?\d|\d ?[$£€円]|\b(?:USD|EUR|GBP|Rs\.?|kr) ?\d|\d ?(?:USD|EUR|GBP|kr)\b/;
const DATE = /\d[/.-]\d\d?[/.-]\d\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d|\bago\b/i;

const BUILT_IN: Record<Extract<Clue, string>, Omit<Matcher, 'name'>> = {
  price: { matches: (text) => PRICE.test(text) },
  date: { matches: (text) => DATE.test(text) },
  postcode: { matches: hasPostcode },
  phone: { matches: hasPhone, scheme: 'tel:' },
  email: { matches: hasEmail, scheme: 'mailto:' },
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
