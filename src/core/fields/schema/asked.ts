// What a key asks for, by its own words, before any page is looked at, and how like those words another name is.

import type { ConceptName, Lexicon, Relation, Term } from '../../lexicon/lexicon.ts';
import type { Look } from '../../lexicon/looks.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import { squashed } from '../../text/words.ts';
import type { SchemaKey } from './keys.ts';

/** How a candidate's texts are read before they are compared. */
export const VALUE_KINDS = ['text', 'number', 'date', 'address'] as const;
export type ValueKind = (typeof VALUE_KINDS)[number];

export interface AskedKey {
  /** With the format that its description or examples imply. */
  readonly key: SchemaKey;
  readonly kind: ValueKind;
  /** Those of its name, or of its title or description where the name says nothing. */
  readonly terms: readonly Term[];
  /** The term that says most: `price`, of `ticket_price_eur`. */
  readonly head: Term | undefined;
  /** The terms of its title and description, and of each word of a phrase in its name. */
  readonly hints: readonly Term[];
  /** All that its terms are, or are a kind of. */
  readonly concepts: ReadonlySet<ConceptName>;
  readonly headConcepts: ReadonlySet<ConceptName>;
  readonly looks: readonly Look[];
  /** Its `examples`, or else its `enum`. */
  readonly examples: readonly string[];
  /** All keys of the schema, itself among them. */
  readonly all: readonly AskedKey[];
  /** What features have worked out about it. */
  readonly memo: number[];
}

/** Where a description has said what the value is. */
const CLAUSE_END = /[,.;:(]| (?:in|as|if|or|and|with|without|when|that|which|from|shown|e\.g)\b/i;
/** Beside another word, these only say what form the value has, or whose it is. */
const FORMAL: readonly ConceptName[] = ['particle', 'name', 'count', 'url', 'record', 'amount'];
const MOST_EXAMPLES = 16;
/** In words. */
const LONGEST_NAME = 4;

export const isPlainText = ({ type, format }: SchemaKey): boolean => type === 'string' && format === undefined;

/** Without numbers, and without the words that say nothing beside others. */
export function termsIn(text: string, lexicon: Lexicon): Term[] {
  const terms = lexicon.termsOf(text).filter(({ word }) => !/^\d/.test(word));
  const isParticle = ({ concepts, word }: Term): boolean =>
    concepts.includes('particle') && (concepts.length === 1 || (word.length <= 2 && terms.length > 1));
  return terms.filter((term) => !isParticle(term));
}

/** The terms of a name's single words that its phrases hide: `job` and `title`, where `job title` is a role. */
export function partsOf(name: string, terms: readonly Term[], lexicon: Lexicon): Term[] {
  const words = wordsOf(name);
  if (words.length <= terms.length || words.length > LONGEST_NAME) return [];
  return words
    .flatMap((word) => termsIn(word, lexicon))
    .filter(({ word }) => !terms.some((term) => term.word === word));
}

const kindsOf = (terms: readonly Term[], lexicon: Lexicon): Set<ConceptName> =>
  new Set(terms.flatMap(({ concepts }) => concepts.flatMap((concept) => lexicon.kindsOf(concept))));

export const isFormal = ({ concepts }: Term, lexicon: Lexicon): boolean =>
  concepts.length > 0 &&
  concepts.every((concept) => FORMAL.includes(concept) || lexicon.kindsOf(concept).includes('record'));

function impliedFormat({ type, format, examples, description = '' }: SchemaKey): SchemaKey['format'] {
  if (format || (type !== 'string' && type !== 'any')) return format;
  const said = `${examples[0] ?? ''} ${description}`;
  if (/^\d{4}-\d\d-\d\dT|ISO[ -]?8601/.test(said)) return 'date-time';
  return /^\d{4}-\d\d-\d\d |YYYY-MM-DD/.test(said) ? 'date' : /^https?:\/\//.test(said) ? 'uri' : undefined;
}

function kindOf({ type, format, isDecimal }: SchemaKey): ValueKind {
  if (type === 'number' || type === 'integer' || isDecimal) return 'number';
  return format === 'uri' ? 'address' : format === 'date' || format === 'date-time' ? 'date' : 'text';
}

export function askedKeys(keys: readonly SchemaKey[], lexicon: Lexicon): AskedKey[] {
  const all: AskedKey[] = [];
  const looksOf = (term?: Term): Look[] => [...new Set(term?.concepts.flatMap((concept) => lexicon.looksOf(concept)))];
  for (const written of keys) {
    const key = { ...written, format: impliedFormat(written) };
    const own = termsIn(key.name, lexicon);
    const clause = key.description?.slice(0, 200).split(CLAUSE_END, 1)[0];
    const told = [key.title, clause, key.format === 'email' || key.format === 'time' ? key.format : undefined].map(
      (text = '') => termsIn(text, lexicon).filter(({ concepts }) => concepts.length > 0),
    );
    const says = (term: Term): boolean => term.concepts.length > 0 && !isFormal(term, lexicon);
    const hasLook = (term: Term): boolean => says(term) && looksOf(term).length > 0;
    // `sale_amount` only qualifies something, which its description may name.
    const terms = own.some(says)
      ? [...own, ...(own.some(hasLook) ? [] : told.flat().filter(hasLook).slice(0, 1))]
      : [...own.filter(({ word }) => word.length > 1), ...(told.find((one) => one.some(says)) ?? [])];
    const parts = partsOf(key.name, own, lexicon);
    const head = terms.findLast(says) ?? terms.findLast((term) => !isFormal(term, lexicon)) ?? terms.at(-1);
    all.push({
      key,
      kind: kindOf(key),
      terms,
      head,
      hints: [...termsIn(`${key.title ?? ''} ${key.description ?? ''}`, lexicon), ...parts],
      concepts: kindsOf([...terms, ...parts, ...(looksOf(head).length > 0 ? [] : told.flat())], lexicon),
      headConcepts: kindsOf(head ? [head] : [], lexicon),
      // `sale` has no look of its own, and `sale_amount` that of an amount.
      looks:
        (head?.concepts.length ? [head, ...terms.toReversed(), ...told.flat()] : [])
          .map(looksOf)
          .find(({ length }) => length > 0) ?? [],
      examples: (key.examples.length > 0 ? key.examples : (key.enum ?? []).map(String))
        .filter((example) => squashed(example) !== '')
        .slice(0, MOST_EXAMPLES),
      all,
      memo: [],
    });
  }
  return all;
}

/** Only the order matters, since the ranker learns what each step is worth. */
const NEARNESS: Readonly<Record<Relation, number>> = { same: 0.9, general: 0.7, kind: 0.6, near: 0.4, sibling: 0.2 };
const SHARES_STEM = 0.8;
/** Where the lexicon knows both words, it knows better than their spelling does: a `price per kg` is not the `price`. */
const SHARES_KNOWN_STEM = 0.5;
const SHORTEST_STEM = 4;

const knownNearness = (): Map<ConceptName, Map<ConceptName, number>> => new Map();

export function nearness(ones: readonly ConceptName[], others: readonly ConceptName[], lexicon: Lexicon): number {
  const known = lexicon.view(knownNearness);
  let best = 0;
  for (const one of ones) {
    const row = known.get(one) ?? (known.set(one, new Map()).get(one) as Map<ConceptName, number>);
    for (const other of others) {
      let near = row.get(other);
      if (near === undefined) {
        const relation = lexicon.relation(one, other);
        near = relation ? NEARNESS[relation] : 0;
        row.set(other, near);
      }
      best = Math.max(best, near);
    }
  }
  return best;
}

/** `endorsed` and `endorsements`, or `rating` and `avgrating`. */
function shareStem(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length < SHORTEST_STEM) return false;
  return long.endsWith(short) || long.startsWith(short.slice(0, Math.max(SHORTEST_STEM + 1, short.length - 3)));
}

/** From 1, for the same word, down to 0. */
export function termLikeness(one: Term, other: Term, lexicon: Lexicon): number {
  if (one.word === other.word) return 1;
  const areKnown = one.concepts.length > 0 && other.concepts.length > 0;
  const near = areKnown ? nearness(one.concepts, other.concepts, lexicon) : 0;
  const byStem = areKnown ? SHARES_KNOWN_STEM : SHARES_STEM;
  return near < byStem && shareStem(one.word, other.word) ? byStem : near;
}

/** How much of a key a name says, how much of the name that is, and how well it says the key's head and its hints. */
export interface Likeness {
  readonly ofKey: number;
  readonly ofName: number;
  readonly head: number;
  readonly hint: number;
  /** How well it says the key's least said term, of those that the lexicon knows: the `shipping` of `shipping cost`. */
  readonly least: number;
}

export const UNLIKE: Likeness = { ofKey: 0, ofName: 0, head: 0, hint: 0, least: 0 };
const FORMAL_WEIGHT = 0.25;

export function likeness({ terms, head, hints }: AskedKey, name: readonly Term[], lexicon: Lexicon): Likeness {
  const best = (term: Term, among: readonly Term[]): number =>
    among.reduce((most, other) => Math.max(most, termLikeness(term, other, lexicon)), 0);
  const cover = (own: readonly Term[], among: readonly Term[]): number => {
    let [sum, weights] = [0, 0];
    for (const term of own) {
      const weight = isFormal(term, lexicon) ? FORMAL_WEIGHT : 1;
      sum += weight * best(term, among);
      weights += weight;
    }
    return sum / (weights || 1);
  };
  const ofKey = cover(terms, name);
  const hint = hints.length > 0 ? cover(name, hints) : 0;
  if (ofKey === 0) return hint === 0 ? UNLIKE : { ...UNLIKE, hint };
  const telling = terms.filter((term) => term.concepts.length > 0 && !isFormal(term, lexicon));
  const least = Math.min(1, ...telling.map((term) => best(term, name)));
  return { ofKey, ofName: cover(name, terms), head: head ? best(head, name) : 0, hint, least };
}
