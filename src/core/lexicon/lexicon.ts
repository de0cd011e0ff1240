// The words that skoga knows, by concept. The concepts are data, in `concepts/`; this file looks things up in them.
// Every index is built when it is first used.

import { anyOf, phrases } from '../text/words.ts';
import { COMMON_FIELDS } from './concepts/common.ts';
import { DATA_KEYS } from './concepts/data.ts';
import { ITEM_PARTS } from './concepts/item.ts';
import { LEISURE_FIELDS } from './concepts/leisure.ts';
import { PAGE_PARTS } from './concepts/page.ts';
import { PAGING } from './concepts/paging.ts';
import { PUBLIC_FIELDS } from './concepts/public.ts';
import { RECORD_NOUNS } from './concepts/records.ts';
import { SHOP_FIELDS } from './concepts/shops.ts';
import { WORDING } from './concepts/wording.ts';
import { WORK_FIELDS } from './concepts/work.ts';
import { LOOK_NAMES, type Look } from './looks.ts';
import { plainSpellings, unaccented, wordsOf } from './splitter.ts';

/** Each member is a list in lower case, parted by white space. `_` stands for the space inside a phrase. */
export interface Concept {
  /** The concepts that it is a special case of: a city is a location. */
  readonly kindOf?: string;
  /** Concepts that are not the same, but are easily asked for or taken in its place. */
  readonly near?: string;
  /** How its values look. Without any, it has the looks of what it is a kind of. */
  readonly looks?: string;
  /** What marks it in a class or an id. The keys of `fields` and the record model depend on these, so they seldom change. */
  readonly classes?: string;
  /** What keys and labels call it besides, in any language. A plural in `s` needs no entry. */
  readonly names?: string;
  /** What stands beside its number. */
  readonly units?: string;
  /** Words that its own text often holds: `diesel`, for a fuel. */
  readonly words?: string;
  /** What a page says to announce it. */
  readonly phrases?: string;
}

const CONCEPTS = {
  ...PAGE_PARTS,
  ...ITEM_PARTS,
  ...DATA_KEYS,
  ...RECORD_NOUNS,
  ...COMMON_FIELDS,
  ...SHOP_FIELDS,
  ...WORK_FIELDS,
  ...PUBLIC_FIELDS,
  ...LEISURE_FIELDS,
  ...WORDING,
  ...PAGING,
};

export type ConceptName = keyof typeof CONCEPTS;
/** One list of a concept, such as `price.classes`. A concept alone stands for its classes and its names. */
export type WordList = ConceptName | `${ConceptName}.${'classes' | 'names' | 'units' | 'words' | 'phrases'}`;

/** A word or phrase of a name, without spaces or accents, and all that it may mean. */
export interface Term {
  readonly word: string;
  readonly concepts: readonly ConceptName[];
}

/** What one concept is to another. A `city` is a `kind` of `location`, and a `sibling` of `country`. */
export type Relation = 'same' | 'kind' | 'general' | 'near' | 'sibling';

type Index = ReadonlyMap<string, readonly ConceptName[]>;

const LONGEST_PHRASE = 4;
const LONGEST_COMPOUND = 32;
const LONGEST_UNIT = 16;
/** Scripts that put no space between words, or whose words are a letter or two long. */
const UNSPACED = /^[\u0e00-\u0e7f\u3040-\ud7af]/;
const AFTER_NUMBER = /\d[\s+-]?([^\s\d.,;:|()+-][^\s,;|()]*)(?: ([^\s\d,;|()]+))?/g;

const itemsOf = (list = ''): string[] => list.match(/\S+/g) ?? [];

export class Lexicon {
  readonly concepts: Readonly<Record<ConceptName, Concept>>;
  private readonly views = new Map<unknown, unknown>();

  /** A model's own concepts lie over this release's, which may have some that the model never knew. */
  constructor(own: Readonly<Record<string, Concept>> = {}) {
    this.concepts = { ...CONCEPTS, ...own };
  }

  toJSON(): unknown {
    return this.concepts;
  }

  /** What `build` makes of this lexicon. It runs once, so it must be a function that lasts, not a new closure. */
  view<View>(build: (lexicon: Lexicon) => View): View {
    if (!this.views.has(build)) this.views.set(build, build(this));
    return this.views.get(build) as View;
  }

  /** The words and phrases of these lists. */
  list(...lists: readonly WordList[]): string[] {
    return lists.flatMap((list) => {
      const [name, member] = list.split('.') as [ConceptName, keyof Concept | undefined];
      const concept = this.concepts[name];
      const items = member ? concept[member] : `${concept.classes ?? ''} ${concept.names ?? ''}`;
      return itemsOf(items).map((item) => item.replaceAll('_', ' '));
    });
  }

  /** Matches any word or phrase of these lists, as a whole word and in any case. */
  pattern(...lists: readonly WordList[]): RegExp {
    return phrases(this.list(...lists));
  }

  /** The terms of a key or a label, in order: `firmenname` and `companyName` both give an organization and a name. */
  termsOf(name: string): Term[] {
    const index = this.view(byName);
    const words = wordsOf(name.replaceAll('%', ' percent ').replaceAll('#', ' number ')).map(unaccented);
    return phrasesIn(words, index).flatMap((term) =>
      term.concepts.length > 0 ? term : (compoundOf(term.word, index) ?? term),
    );
  }

  /** The concepts that a value has a unit of: `120.000 km` may be a mileage or a distance. */
  measuredBy(value: string): ConceptName[] {
    const index = this.view(byUnit);
    const find = (unit: string) => index.get(keyOfUnit(unit.slice(0, LONGEST_UNIT)));
    const found = [...value.slice(0, 200).matchAll(AFTER_NUMBER)].flatMap(
      ([, unit, next]) => (next && find(unit + next)) || find(unit) || find(unit.split('/')[0]) || [],
    );
    return [...new Set(found)];
  }

  /** The concepts that a value has a typical word of: `Vollzeit` is a kind of employment. */
  hintedBy(value: string): ConceptName[] {
    return [...new Set(phrasesIn(wordsOf(value).map(unaccented), this.view(byWord)).flatMap((term) => term.concepts))];
  }

  /** The concept, and then all that it is a kind of, the nearest first. */
  kindsOf(concept: ConceptName): readonly ConceptName[] {
    const known = this.view(kindsByConcept);
    let kinds = known.get(concept);
    if (!kinds) {
      const all = new Set([concept]);
      for (const kind of all) for (const next of itemsOf(this.concepts[kind]?.kindOf)) all.add(next as ConceptName);
      kinds = [...all];
      known.set(concept, kinds);
    }
    return kinds;
  }

  relation(one: ConceptName, other: ConceptName): Relation | undefined {
    if (one === other) return 'same';
    const [ones, others] = [this.kindsOf(one), this.kindsOf(other)];
    if (ones.includes(other)) return 'kind';
    if (others.includes(one)) return 'general';
    if (this.view(nearPairs).has(`${one} ${other}`)) return 'near';
    return ones.some((kind) => others.includes(kind)) ? 'sibling' : undefined;
  }

  looksOf(concept: ConceptName): Look[] {
    const looks = itemsOf(
      this.kindsOf(concept)
        .map((kind) => this.concepts[kind]?.looks)
        .find(Boolean),
    );
    return looks.filter((look): look is Look => LOOK_NAMES.includes(look as Look));
  }
}

/** This release's lexicon, which is that of the shipped model. */
export const LEXICON = new Lexicon();

/** The source of a pattern for any word or phrase of these lists, for the parsers, which no model changes. */
export const anyWord = (...lists: readonly WordList[]): string => anyOf(LEXICON.list(...lists)).replaceAll(' ', '\\s+');

export type TextTest = (text: string, lexicon: Lexicon) => boolean;

/** The pattern is made once for each lexicon. */
function testBy(patternOf: (lexicon: Lexicon) => RegExp): TextTest {
  return (text, lexicon) => lexicon.view(patternOf).test(text);
}

/** Whether a text holds a word or phrase of these lists, starts with one, or ends with one. */
export const saying = (...lists: readonly WordList[]): TextTest => testBy((lexicon) => lexicon.pattern(...lists));
export const startingWith = (...lists: readonly WordList[]): TextTest =>
  testBy((lexicon) => new RegExp(`^(?:${lexicon.pattern(...lists).source})`, 'i'));
export const endingWith = (...lists: readonly WordList[]): TextTest =>
  testBy((lexicon) => new RegExp(`(?:${lexicon.pattern(...lists).source}):?\\s*$`, 'i'));

const entriesOf = ({ concepts }: Lexicon) => Object.entries(concepts) as [ConceptName, Concept][];
const keyOfUnit = (unit: string): string => unaccented(unit.toLowerCase()).replace(/[._]/g, '');

/** A word of two concepts, one a kind of the other, means the narrower: `city` is a class of `location` too. */
function indexOf(lexicon: Lexicon, listOf: (concept: Concept) => string | undefined): Index {
  const index = new Map<string, ConceptName[]>();
  for (const [name, concept] of entriesOf(lexicon)) {
    for (const word of itemsOf(listOf(concept)?.replace(/[._'-]/g, '')).flatMap(plainSpellings)) {
      const known = index.get(word);
      if (!known) index.set(word, [name]);
      else if (!known.some((other) => lexicon.kindsOf(other).includes(name)))
        index.set(word, [...known.filter((other) => !lexicon.kindsOf(name).includes(other)), name]);
    }
  }
  return index;
}

/** A part of a page, such as a menu, has no names and no looks, and no key asks for it. */
const isField = ({ names, looks, kindOf, near }: Concept): boolean => Boolean(names ?? looks ?? kindOf ?? near);
const byName = (lexicon: Lexicon): Index =>
  indexOf(lexicon, (concept) => (isField(concept) ? `${concept.classes ?? ''} ${concept.names ?? ''}` : ''));
const byUnit = (lexicon: Lexicon): Index => indexOf(lexicon, ({ units }) => units);
const byWord = (lexicon: Lexicon): Index => indexOf(lexicon, (concept) => (isField(concept) ? concept.words : ''));
const kindsByConcept = (): Map<ConceptName, ConceptName[]> => new Map();
const nearPairs = (lexicon: Lexicon): Set<string> =>
  new Set(
    entriesOf(lexicon).flatMap(([one, { near }]) =>
      itemsOf(near).flatMap((other) => [`${one} ${other}`, `${other} ${one}`]),
    ),
  );

function termOf(word: string, index: Index): Term | undefined {
  const own = index.get(word);
  if (own) return { word, concepts: own };
  if (word.length <= 3 || !word.endsWith('s')) return undefined;
  const form = [word.slice(0, -1), word.replace(/es$/, ''), word.replace(/ies$/, 'y')].find((one) => index.has(one));
  return form === undefined ? undefined : { word: form, concepts: index.get(form) as readonly ConceptName[] };
}

/** Takes the longest phrase that the index has, from the left. */
function phrasesIn(words: readonly string[], index: Index): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < words.length; ) {
    let length = Math.min(LONGEST_PHRASE, words.length - at);
    let term = termOf(words.slice(at, at + length).join(''), index);
    while (!term && length > 1) term = termOf(words.slice(at, at + --length).join(''), index);
    terms.push(term ?? { word: words[at].length > 3 ? words[at].replace(/s$/, '') : words[at], concepts: [] });
    at += length;
  }
  return terms;
}

/** `produktname` and `会社名` are two known words. Failing that, a long known ending says what `abgabedatum` is. */
function compoundOf(word: string, index: Index): Term[] | undefined {
  if (word.length > LONGEST_COMPOUND) return undefined;
  const [least, leastAlone] = UNSPACED.test(word) ? [1, 2] : [3, 5];
  let ending: Term[] | undefined;
  for (let at = least; at <= word.length - least; at++) {
    const tail = termOf(word.slice(at), index);
    if (!tail) continue;
    const head = termOf(word.slice(0, at), index);
    if (head) return [head, tail];
    if (tail.word.length >= leastAlone) ending ??= [{ word: word.slice(0, at), concepts: [] }, tail];
  }
  return ending;
}
