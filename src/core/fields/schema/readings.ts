// A reading is a candidate's values as one kind of key would have them. Candidates that read the same are one reading,
// which has all their names. A pair is a key with a reading, which the ranker scores.

import { hashText, mix } from '../../hashing.ts';
import type { ConceptName, Lexicon, Term } from '../../lexicon/lexicon.ts';
import type { Look } from '../../lexicon/looks.ts';
import type { Table } from '../../table/table.ts';
import { hasDigit } from '../../text/shape.ts';
import type { FieldPath } from '../../typed-fields.ts';
import type { NamedCandidate, NameOrigin, ValueCell } from '../candidates/named.ts';
import { FORM_NAMES, type Form, type TableCandidates } from '../candidates/pieces.ts';
import { type AskedKey, type Likeness, likeness, partsOf, termsIn, UNLIKE, type ValueKind } from './asked.ts';
import { type KeyValue, valuesFrom } from './convert.ts';
import { BARE_KEY, type SchemaKey } from './keys.ts';

/** Names count by where they come from. `typed` is what we call a typed field, and `value` what the values themselves say. */
export const NAME_GROUPS = ['label', 'markup', 'around', 'beside', 'within', 'typed', 'value'] as const;
export type NameGroup = (typeof NAME_GROUPS)[number];

const GROUP_OF: Readonly<Record<NameOrigin, NameGroup>> = {
  taught: 'label',
  header: 'label',
  label: 'label',
  markup: 'markup',
  around: 'around',
  before: 'beside',
  after: 'beside',
  within: 'within',
};

/** What we call the typed fields and their parts, where that is not just the field's name. */
const TYPED_KEYS: Readonly<Partial<Record<FieldPath, readonly string[]>>> = {
  title: ['title', 'name'],
  'price.max': ['max price'],
  'price.currency': ['currency', 'price currency'],
  'regularPrice.amount': ['regular price', 'old price'],
  'regularPrice.text': ['regular price', 'old price'],
  'regularPrice.max': ['max regular price'],
  'regularPrice.currency': [],
  'date.end': ['end date'],
  'rating.best': ['max rating'],
  'rating.count': ['reviews'],
  replyTo: ['parent'],
};
export const keysOfField = (path: string): readonly string[] => TYPED_KEYS[path as FieldPath] ?? path.split('.', 1);
/** The parts of typed fields that are the page's own words, and those that are read from them. */
const AS_WRITTEN = /\.text$/;
const AS_READ = /\.(?:amount|iso)$/;

/** How a value says what it is: by its unit, or by a typical word. */
type Saying = 'measuredBy' | 'hintedBy';

export interface Reading {
  readonly kind: ValueKind;
  /** The one that gives the values. */
  readonly candidate: NamedCandidate;
  readonly members: readonly NamedCandidate[];
  /** The member that stands for its markup, and the one with the least text. */
  shown: NamedCandidate;
  readonly barest: NamedCandidate;
  /** By record of the candidate's sample, as texts that can be compared. */
  readonly values: ReadonlyMap<number, string>;
  /** Those that features look at: the barest member's, or the addresses. */
  readonly texts: readonly string[];
  readonly concepts: Partial<Record<Saying, ConceptName[][]>>;
  /** The typed fields that have the same values. */
  readonly fields: string[];
  readonly names: [text: string, group: NameGroup][];
  /** What features have worked out about it. */
  readonly memo: number[];
}

/** What all of one key's pairs share. */
interface KeyContest {
  pairs: readonly KeyPair[];
  /** Those of every key. */
  all: readonly (readonly KeyPair[])[];
  /** The pairs' `named`, the best first. */
  named: number[];
  /** The best of the pairs' `example`. */
  example: number;
  /** What features have worked out about it. */
  readonly memo: number[];
  claimed?: ReadonlySet<NamedCandidate>;
}

export interface KeyPair {
  readonly asked: AskedKey;
  readonly reading: Reading;
  readonly readings: Readings;
  /** The best of each group of names, by `NAME_GROUPS`. */
  readonly likenesses: readonly Likeness[];
  /** How well any name says the key. */
  readonly named: number;
  /** From 1, where a value is the key's example, down to 0. */
  readonly example: number;
  /** Whether that is its first value. */
  readonly isFirst: boolean;
  readonly contest: KeyContest;
  /** The best `named` and `example` that another key has for these values. */
  rival: { named: number; example: number };
}

const PLAIN_KEYS: Readonly<Record<ValueKind, SchemaKey>> = {
  text: BARE_KEY,
  number: { ...BARE_KEY, type: 'number' },
  date: { ...BARE_KEY, format: 'date-time' },
  address: { ...BARE_KEY, format: 'uri' },
};
const LONGEST_COMPARED = 160;
const LONGEST_NAME = 60;
const SMALL_NUMBER = /^(?:0|[1-9]\d{0,8})$/;
/** An example is looked for in the first records, and in those that show its text. */
const FIRST_RECORDS = [0, 1, 2];

/** All but letters and digits, near enough, at a fraction of the cost of Unicode's classes. */
const MARKS = /[^a-z\d\u00c0-\u1fff\u3040-\ud7ff]+/g;
const comparable = (text: string): string => text.slice(0, LONGEST_COMPARED).toLowerCase().replace(MARKS, '') || text;

/** The looks and concepts of the keys that a form's pieces are cut for. */
const ASKED_BY: Readonly<Record<Form, readonly string[]>> = {
  code: ['code', 'docket', 'isbn', 'doi', 'vin', 'postcode', 'citation'],
  year: ['year'],
  time: ['time', 'duration'],
  phone: ['phone'],
  host: ['website', 'domain', 'source'],
  date: ['date', 'age'],
};

/** Of the records that both have a value in. */
export function agreement(a: Reading, b: Reading): number {
  let [same, both] = [0, 0];
  for (const [record, value] of a.values) {
    const other = b.values.get(record);
    if (other === undefined) continue;
    both++;
    if (other === value || (a.kind === 'date' && other.slice(0, 10) === value.slice(0, 10))) same++;
  }
  return both === 0 ? 0 : same / both;
}

const isVaried = ({ values }: Pick<Reading, 'values'>): boolean => new Set(values.values()).size > 1;

/** Whether two keys that took them would show one thing twice. Two columns of zeros are not one thing. */
export function areOne(a: Reading, b: Reading): boolean {
  if (a === b) return true;
  if (a.kind === b.kind && agreement(a, b) < 0.6) return false;
  if (a.kind === b.kind && (isVaried(a) || a.kind !== 'number')) return true;
  if ((a.kind === 'address') !== (b.kind === 'address')) return false;
  const [one, other] = [a.barest.typical, b.barest.at(a.barest.record)];
  return one.from === other?.from && one.text === other.text;
}

export class Readings {
  readonly candidates: TableCandidates;
  readonly table: Table;
  readonly lexicon: Lexicon;
  private readonly byKind = new Map<ValueKind, Reading[]>();
  private readonly parts = new Map<string, Term[]>();
  private readonly terms = new Map<string, Term[]>();
  private readonly converted: Record<ValueKind, Map<string, string>> = {
    text: new Map(),
    number: new Map(),
    date: new Map(),
    address: new Map(),
  };
  private readonly said: Record<Saying, Map<string, ConceptName[]>> = { measuredBy: new Map(), hintedBy: new Map() };
  private readonly byForm = new Map<Form, Reading[]>();

  constructor(candidates: TableCandidates) {
    this.candidates = candidates;
    this.table = candidates.table;
    this.lexicon = candidates.table.metadata.lexicon;
  }

  termsOf(name: string): Term[] {
    if (!this.terms.has(name)) this.terms.set(name, termsIn(name, this.lexicon));
    return this.terms.get(name) as Term[];
  }

  /** What each of a reading's values says that it is. */
  conceptsIn({ barest, concepts }: Reading, how: Saying): ConceptName[][] {
    const known = this.said[how];
    concepts[how] ??= barest.sample.map(({ text }) => {
      if (!known.has(text)) known.set(text, text.length > LONGEST_NAME ? [] : this.lexicon[how](text));
      return known.get(text) as ConceptName[];
    });
    return concepts[how];
  }

  /** Numbers and dates are slow to read, and many candidates share their texts. */
  private valuesOf(candidate: NamedCandidate, records: readonly number[], kind: ValueKind): Map<number, string> {
    const values = new Map<number, string>();
    for (const record of records) {
      const cell = candidate.at(record);
      const value = cell && this.valueOf(candidate, cell, record, kind);
      if (value) values.set(record, value);
      // Most columns hold no date at all.
      else if (cell && kind === 'date' && values.size === 0 && record !== records[0]) break;
    }
    return values;
  }

  private valueOf(
    candidate: NamedCandidate,
    { text, link, value }: ValueCell,
    record: number,
    kind: ValueKind,
  ): string {
    if (kind === 'number' && typeof value === 'number') return String(value);
    if (kind === 'number' && (!hasDigit(text) || SMALL_NUMBER.test(text))) return hasDigit(text) ? text : '';
    if (kind === 'address' && !link && !/^(?:http|www|\.{0,2}\/)/.test(text) && !this.table.isData) return '';
    const known = this.converted[kind];
    const written = (kind === 'address' && link?.href) || text;
    let read = known.get(written);
    if (read === undefined) {
      read = kind === 'text' ? comparable(text) : String(this.roughly(candidate, record, kind) ?? '');
      known.set(written, read);
    }
    return read;
  }

  private roughly(candidate: NamedCandidate, record: number, kind: ValueKind): KeyValue {
    return valuesFrom(candidate, [record], PLAIN_KEYS[kind], { table: this.table, isRough: true })[0];
  }

  private read(candidates: readonly NamedCandidate[], kind: ValueKind): Reading[] {
    const groups = new Map<number, { values: Map<number, string>; members: NamedCandidate[] }>();
    for (const candidate of candidates) {
      const { origin, from, records, typical, column } = candidate;
      if (origin === 'typed' && (kind === 'text' ? AS_READ : AS_WRITTEN).test(from)) continue;
      if (kind === 'number' && origin !== 'typed' && column?.mayBeCents) continue;
      const values = this.valuesOf(candidate, records, kind);
      if (values.size === 0 || (kind !== 'address' && 2 * values.size < records.length)) continue;
      const isApart = kind === 'number' && !isVaried({ values });
      let signature = isApart ? typical.from : 0;
      for (const [record, value] of values) signature = mix(mix(signature, record), hashText(value));
      groups.get(signature)?.members.push(candidate) ?? groups.set(signature, { values, members: [candidate] });
    }
    const readings = [...groups.values()].map(({ values, members }): Reading => {
      const onPage = members.filter(({ origin }) => origin !== 'typed');
      const shown = onPage.find(({ column }) => column) ?? onPage[0] ?? members[0];
      const barest = onPage.reduce((a, b) => (b.typical.text.length < a.typical.text.length ? b : a), shown);
      // Of `70 m² · 2 Zi.`, the number before `m²` stays right where a record has the two in another order.
      const byUnit = kind === 'number' && members[0].origin !== 'typed' && /\d\D{3,}\d/.test(members[0].typical.text);
      const candidate = (byUnit && members.find(({ origin }) => origin === 'unit')) || members[0];
      const names = members.flatMap((member) =>
        member.names.map(([text, origin]): Reading['names'][0] => [text, GROUP_OF[origin]]),
      );
      names.push([this.saidBy(barest, kind), 'value']);
      const texts = kind === 'address' ? [...values.values()] : barest.sample.map(({ text }) => text);
      return { kind, candidate, members, shown, barest, values, texts, concepts: {}, fields: [], names, memo: [] };
    });
    return readings;
  }

  /** The words that most values have, or most of their links. */
  private saidBy({ sample }: NamedCandidate, kind: ValueKind): string {
    const texts = sample.map(({ text, link }) => {
      const shown = text.length > LONGEST_NAME ? '' : text;
      return kind === 'address'
        ? `${shown} ${link?.href?.replace(/^(?:https?:)?\/\/(?:www\.)?/, '').slice(0, LONGEST_COMPARED) ?? ''}`
        : shown;
    });
    const words = texts[texts.length >> 1].match(/[a-zA-Z\u00c0-\u1fff\u3040-\ud7ff]{2,}|%/g) ?? [];
    return words.filter((word) => 2 * texts.filter((text) => text.includes(word)).length > texts.length).join(' ');
  }

  /** A typed field lends its name to the readings that agree with it, and borrows theirs. */
  private linkTyped(readings: readonly Reading[], typed: readonly Reading[]): void {
    for (const field of typed) {
      const paths = field.members.filter(({ origin }) => origin === 'typed').map(({ from }) => from);
      for (const reading of readings) {
        if (reading !== field && (agreement(field, reading) < 0.6 || reading.candidate.origin === 'typed')) continue;
        if (reading !== field && field.shown.origin === 'typed') {
          field.shown = reading.shown;
          field.names.push(...reading.names);
        }
        for (const path of paths) {
          reading.fields.push(path.replace(AS_READ, '').replace(AS_WRITTEN, ''));
          for (const name of keysOfField(path)) reading.names.push([name, 'typed']);
        }
      }
    }
  }

  candidatesOf(kind: ValueKind): NamedCandidate[] {
    const { candidates } = this;
    if (kind === 'address') return candidates.addresses();
    return kind === 'text' ? candidates.texts() : kind === 'number' ? candidates.numbers() : candidates.dates();
  }

  of(kind: ValueKind): Reading[] {
    if (!this.byKind.has(kind)) {
      const readings = this.read(this.candidatesOf(kind), kind);
      this.linkTyped(
        readings,
        readings.filter(({ candidate }) => candidate.origin === 'typed'),
      );
      this.byKind.set(kind, readings);
    }
    return this.byKind.get(kind) as Reading[];
  }

  /** A key of no format that names an address may mean a link, or the text that shows one. */
  private kindsFor({ kind, key, concepts }: AskedKey): ValueKind[] {
    if (kind !== 'text' || key.format || key.type === 'boolean') return [kind];
    return concepts.has('url') || concepts.has('image') || concepts.has('file') ? [kind, 'address'] : [kind];
  }

  /** The records in which a key's example is looked for. */
  private probedFor({ examples }: AskedKey): number[] {
    const showing = examples.slice(0, 2).flatMap((example) => this.candidates.recordsWith(example));
    const records = [...new Set([...FIRST_RECORDS, ...showing])];
    return records.filter((record) => record < this.table.records.length).sort((a, b) => a - b);
  }

  likeExample(asked: AskedKey, probed = this.probedFor(asked)): NamedCandidate[] {
    return asked.examples.length > 0 && asked.kind === 'text' ? this.candidates.like(asked.examples[0], probed) : [];
  }

  /** Those readings of some pieces that no other candidate gives. */
  private newAmong(pieces: readonly NamedCandidate[], known: readonly Reading[]): Reading[] {
    return this.read(pieces, 'text').filter(
      (reading) => !known.some((other) => other.values.size === reading.values.size && agreement(reading, other) === 1),
    );
  }

  /** Beside the texts that any key may take: the pieces of the form that it asks for, and those like its example. */
  private textsFor(asked: AskedKey, probed: number[]): Reading[] {
    const readings = [...this.of('text')];
    for (const form of FORM_NAMES) {
      const isAsked = ASKED_BY[form].some(
        (name) => asked.looks.includes(name as Look) || asked.concepts.has(name as ConceptName),
      );
      if (!isAsked) continue;
      if (!this.byForm.has(form)) this.byForm.set(form, this.newAmong(this.candidates.formed(form), this.of('text')));
      readings.push(...(this.byForm.get(form) as Reading[]));
    }
    return [...readings, ...this.newAmong(this.likeExample(asked, probed), readings)];
  }

  private examplesOf({ examples, key }: AskedKey, kind: ValueKind): string[] {
    if (kind === 'text') return examples.map(comparable);
    return examples.flatMap((example) => {
      const value = key.type === 'number' && String(Number(example)) === example ? Number(example) : undefined;
      const written = this.candidates.constant(example, value);
      return this.roughly(written, 0, kind)?.toString() ?? [];
    });
  }

  /** A name that is a phrase counts as a whole or word by word, whichever is more like the key. */
  private likenessOf(asked: AskedKey, name: string): Likeness {
    const terms = this.termsOf(name);
    if (!this.parts.has(name)) this.parts.set(name, partsOf(name, terms, this.lexicon));
    const parts = this.parts.get(name) as Term[];
    const whole = likeness(asked, terms, this.lexicon);
    const byWord = parts.length > 1 && asked.terms.length > 1 ? likeness(asked, parts, this.lexicon) : UNLIKE;
    return byWord.ofName > Math.max(whole.ofName, 0.8) ? byWord : whole;
  }

  private pairsFor(asked: AskedKey, admits: (asked: AskedKey, reading: Reading) => boolean): KeyPair[] {
    const probed = this.probedFor(asked);
    const known = new Map<string, Likeness>();
    const contest: KeyContest = { pairs: [], all: [], named: [], example: 0, memo: [] };
    const pairs = this.kindsFor(asked).flatMap((kind) => {
      const examples = this.examplesOf(asked, kind);
      const readings = kind === 'text' ? this.textsFor(asked, probed) : this.of(kind);
      return readings
        .filter((reading) => admits(asked, reading))
        .map((reading): KeyPair => {
          const likenesses = NAME_GROUPS.map(() => UNLIKE);
          for (const [text, group] of reading.names) {
            const own = known.get(text) ?? this.likenessOf(asked, text);
            known.set(text, own);
            const at = NAME_GROUPS.indexOf(group);
            if (worthOf(own) > worthOf(likenesses[at])) likenesses[at] = own;
          }
          const named = Math.max(
            ...likenesses.map(
              (own, i) => worthOf(own) * (NAME_GROUPS[i] === 'within' || NAME_GROUPS[i] === 'around' ? 0.7 : 1),
            ),
          );
          const values =
            examples.length > 0
              ? [...this.valuesOf(reading.candidate, probed, kind).values(), ...reading.values.values()]
              : [];
          const shares = values.map((value) => Math.max(...examples.map((example) => sameness(example, value, kind))));
          // Only what fits a key's pattern is admitted, so the pattern is as good as an example.
          const example = Math.max(+isTelling(asked.key.pattern), ...shares);
          return {
            asked,
            reading,
            readings: this,
            likenesses,
            named,
            example,
            isFirst: example > 0 && shares[0] === example,
            contest,
            rival: NO_RIVAL,
          };
        });
    });
    contest.pairs = pairs;
    contest.named = pairs.map(({ named }) => named).sort((a, b) => b - a);
    contest.example = pairs.reduce((best, { example }) => Math.max(best, example), 0);
    return pairs;
  }

  /** By key. */
  pairsOf(keys: readonly AskedKey[], admits: (asked: AskedKey, reading: Reading) => boolean = () => true): KeyPair[][] {
    const pairs = keys.map((asked) => this.pairsFor(asked, admits));
    const claims = pairs.map((own) =>
      own
        .filter(({ named, example, contest }) => (named > 0.3 && named === contest.named[0]) || example === 1)
        .slice(0, 4),
    );
    pairs.forEach((own, i) => {
      if (own.length > 0) own[0].contest.all = pairs;
      for (const claim of claims.flatMap((others, j) => (j === i ? [] : others)))
        for (const pair of own) {
          if (!areOne(pair.reading, claim.reading)) continue;
          pair.rival = {
            named: Math.max(pair.rival.named, claim.named),
            example: Math.max(pair.rival.example, claim.example),
          };
        }
    });
    return pairs;
  }
}

/** A pattern that any word fits tells no column from another. */
const isTelling = (pattern = ''): boolean => /\\d|0-9|[A-Z]\]|@/.test(pattern);

const NO_RIVAL: KeyPair['rival'] = { named: 0, example: 0 };

const worthOf = ({ ofKey, ofName, head, hint }: Likeness): number => (2 * ofKey + ofName + head) / 4 || hint / 100;

/** 1 for the same value. Of two texts, the share that one is of the other. Dates are compared as far as both go. */
function sameness(example: string, value: string, kind: ValueKind): number {
  if (example === value) return 1;
  const [short, long] = example.length < value.length ? [example, value] : [value, example];
  if (kind === 'date')
    return example.slice(5, 10) === value.slice(5, 10) && short.length >= 10 ? (long.startsWith(short) ? 1 : 0.8) : 0;
  return kind !== 'number' && long.includes(short) ? short.length / long.length : 0;
}
