// Gives a schema's keys their values in one list. A key that is pinned, taught or a header's own has its column. The
// ranker scores the others' pairs, and the keys then take their readings from the surest down, so that no two take one.

import { type BoostedTrees, FeatureCache } from '../../classifier/boosted-trees.ts';
import { pooled, type Ranked, ranked } from '../../classifier/ranking.ts';
import { best } from '../../collections.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import type { SourceRegion } from '../../sources/source.ts';
import type { Budget } from '../../text/pattern.ts';
import { Shape } from '../../text/shape.ts';
import { keyOf } from '../../text/words.ts';
import type { KeySource, Mapping } from '../../types.ts';
import type { NamedCandidate } from '../candidates/named.ts';
import { FORM_NAMES, TableCandidates } from '../candidates/pieces.ts';
import { type AskedKey, askedKeys, isPlainText, VALUE_KINDS } from './asked.ts';
import { patternOf } from './check.ts';
import { type Conversion, type KeyValue, valuesFrom, valuesSelected } from './convert.ts';
import { selectorOf } from './css.ts';
import { BARE_KEY, type SchemaKey } from './keys.ts';
import { agreement, areOne, type KeyPair, type Reading, Readings } from './readings.ts';

/** Gives the log odds of a pair against none. */
export type KeyRanker = BoostedTrees<readonly KeyPair[]>;

export interface KeyMatch extends KeySource {
  /** By record. */
  readonly values: readonly KeyValue[];
}

export type RankedPair = Ranked<KeyPair>;

export interface KeyResult {
  readonly match?: KeyMatch;
  /** The best first. None for a key that the ranker was not asked about. */
  readonly ranked: readonly RankedPair[];
}

interface KeyChoice {
  /** Those that no surer key has taken, the best first. */
  readonly left: readonly RankedPair[];
  readonly taken?: Reading;
  readonly confidence: number;
}

/** How `from` starts for an address, and for the link in a column of text. */
const [LINK, LINK_IN] = [/^(?:link|link-to|picture):/, 'link-in:'];
/** In `from`, between a day's column and that of its time. */
const AT = '@';
const CERTAIN = 1;
const OF_HEADER = 0.99;
/** The part that `x-column` means by the bare name of a field that has several. */
const MAIN_PARTS = ['amount', 'iso', 'value'];
/** Scoring gives up on a pair that falls below this. */
const HOPELESS = -7;
const SHORTEST_EXAMPLE = 5;
const NEGLIGIBLE = 1e-3;
/**
 * A key takes no reading with lower odds against none, or with a lower confidence. By cross-validation, these leave about one
 * absent key in thirty with a value.
 */
const LEAST_ODDS = 0.33;
const LEAST_CONFIDENCE = 0.2;

export const countOf = (values: readonly unknown[]): number => values.filter((value) => value !== null).length;

/** Whether a value is the very example that the user gave. A number or a short text may be so by chance. */
const holdsExample = ({ example, asked: { kind, key } }: KeyPair): boolean =>
  example === 1 && kind !== 'number' && key.pattern === undefined && key.examples[0]?.length >= SHORTEST_EXAMPLE;

/** An example settles the key as a pin does: only what shows it competes, and is no less likely than none. */
function rankPairs(pairs: readonly KeyPair[], ranker: KeyRanker): RankedPair[] {
  const rivals = pairs.some(holdsExample) ? pairs.filter(({ example }) => example > 0) : pairs;
  const cache = new FeatureCache(rivals, ranker.known);
  return ranked(rivals, (pair, i) => {
    const score = ranker.score(cache, i, HOPELESS);
    return holdsExample(pair) ? Math.max(0, score) : score;
  });
}

/** The likeliest reading of those that are left to a key. */
function bestOf(left: readonly RankedPair[]): KeyChoice {
  const [first] = pooled(left, (a, b) => agreement(b.reading, a.reading) === 1);
  return first?.odds >= LEAST_ODDS && first.chance >= LEAST_CONFIDENCE
    ? { left, taken: first.rival.reading, confidence: first.chance }
    : { left, confidence: 0 };
}

/** By key. `bound` are the readings of the keys that are not among them. */
function assign(all: readonly (readonly RankedPair[])[], bound: readonly Reading[]): KeyChoice[] {
  const without = (pairs: readonly RankedPair[], taken: readonly Reading[]): KeyChoice =>
    bestOf(pairs.filter(({ rival }) => !taken.some((other) => areOne(rival.reading, other))));
  const choices = all.map((pairs) =>
    without(
      pairs.filter(({ odds }) => odds > NEGLIGIBLE),
      bound,
    ),
  );
  for (const open = new Set(all.keys()); open.size > 0; ) {
    const surest = best([...open], (key) => choices[key].confidence) as number;
    const { taken } = choices[surest];
    if (!taken) break;
    open.delete(surest);
    for (const key of open) choices[key] = without(choices[key].left, [taken]);
  }
  return choices;
}

/** A whole cell takes with it the column that it starts with. */
const isTakenBy = (member: NamedCandidate, bound: NamedCandidate): boolean =>
  member === bound ||
  (bound.from.startsWith('header:') && member.origin === 'field' && !!member.column && member.column === bound.column);

const spelling = (name: string): string =>
  wordsOf(name.replaceAll('%', ' percent ').replaceAll('#', ' number ')).join('');

export class Matching {
  private readonly region: SourceRegion;
  private readonly readings: Readings;
  private thorough: Readings | undefined;
  private readonly budget: Budget;
  private readonly records: readonly number[];
  /** The candidates of the keys that the ranker is not asked about. */
  private readonly bound = new Map<AskedKey, NamedCandidate>();

  constructor(region: SourceRegion, readings: Readings, budget: Budget) {
    this.region = region;
    this.readings = readings;
    this.budget = budget;
    this.records = [...readings.table.records.keys()];
  }

  /** In the keys' order. `earlier` is what another page of the list gave them. */
  match(keys: readonly AskedKey[], ranker: () => KeyRanker, earlier: Mapping = {}): KeyResult[] {
    return this.matchAll(keys, ranker, earlier).map((result, i) => {
      const { key } = keys[i];
      const { match } = result;
      if (!match || key.format !== 'date-time' || key.isList || key.css !== undefined) return result;
      const known = key.from ?? (Object.hasOwn(earlier, key.name) ? earlier[key.name]?.from : undefined);
      return known?.includes(AT) === false
        ? result
        : { ...result, match: this.withTime(keys[i], match, ranker, known) };
    });
  }

  /** A day's time may stand in a column of its own, which is then found as a key of that name would find it. */
  private withTime({ concepts }: AskedKey, day: KeyMatch, ranker: () => KeyRanker, known?: string): KeyMatch {
    const isDay = (value: KeyValue): boolean => typeof value === 'string' && value.length === 10;
    if (2 * day.values.filter(isDay).length <= countOf(day.values)) return day;
    const name = concepts.has('end') ? 'end time' : concepts.has('posted') ? 'time' : 'start time';
    const asked = askedKeys([{ ...BARE_KEY, name, format: 'time', from: known?.split(AT)[1] }], this.readings.lexicon);
    const [{ match: time }] = this.matchAll(asked, ranker, {});
    if (!time || time.confidence < 0.5) return day;
    const values = day.values.map((value, i) =>
      isDay(value) && time.values[i] ? `${value}T${time.values[i]}` : value,
    );
    return { from: day.from.split(AT)[0] + AT + time.from, confidence: day.confidence, values };
  }

  private matchAll(keys: readonly AskedKey[], ranker: () => KeyRanker, earlier: Mapping): KeyResult[] {
    const given = keys.map((asked) =>
      this.given(asked, Object.hasOwn(earlier, asked.key.name) ? earlier[asked.key.name] : null),
    );
    const open = keys.filter((_, i) => given[i] === undefined);
    const pairs = open.length > 0 ? this.readings.pairsOf(open, (asked, reading) => this.converts(asked, reading)) : [];
    const bound = [...this.bound].flatMap(([{ kind }, candidate]) =>
      open.length > 0
        ? this.readings.of(kind).filter(({ members }) => members.some((member) => isTakenBy(member, candidate)))
        : [],
    );
    const rankings = pairs.map((own) => rankPairs(own, ranker()));
    const choices = assign(rankings, bound);
    return keys.map((asked, i) => {
      if (given[i] !== undefined) return { match: given[i] ?? undefined, ranked: [] };
      const { taken, confidence } = choices[open.indexOf(asked)];
      const match = taken && this.chosen(asked.key, taken, Math.round(1000 * confidence) / 1000);
      return { match: match && countOf(match.values) > 0 ? match : undefined, ranked: rankings[open.indexOf(asked)] };
    });
  }

  private chosen(key: SchemaKey, { kind, candidate }: Reading, confidence: number): KeyMatch {
    if (kind !== 'address' || key.format) return this.matchOf(key, this.asTyped(key, candidate), confidence);
    const match = this.matchOf({ ...key, format: 'uri' }, candidate, confidence);
    return candidate.origin === 'typed' || LINK.test(match.from) ? match : { ...match, from: LINK_IN + match.from };
  }

  /** A key of no type has a price's amount and a date's ISO form, in place of their text. */
  private asTyped({ type }: SchemaKey, candidate: NamedCandidate): NamedCandidate {
    if (type !== 'any' || candidate.origin !== 'typed') return candidate;
    const paths = MAIN_PARTS.map((part) => candidate.from.replace(/\.text$/, `.${part}`));
    return this.readings.candidates.typed().find(({ from }) => paths.includes(from)) ?? candidate;
  }

  /** Whether a reading has values of the narrower type that a key may have. */
  private converts({ key }: AskedKey, { candidate, kind }: Reading): boolean {
    const isNarrow =
      key.type === 'boolean' ||
      key.type === 'integer' ||
      key.enum ||
      key.pattern ||
      key.format === 'time' ||
      key.format === 'email';
    if (!isNarrow || kind === 'address') return true;
    const count = countOf(valuesFrom(candidate, candidate.records, key, { ...this.conversionOf(key), isRough: true }));
    // A column of badges says `Remote` in only some records.
    return count >= (key.type === 'boolean' || key.enum ? 1 : candidate.records.length / 2);
  }

  /** Null for a key that is to stay empty, and undefined for one that is left to the ranker. */
  private given(asked: AskedKey, earlier: KeySource | null): KeyMatch | null | undefined {
    const { key } = asked;
    if (key.css !== undefined) return this.selected(key);
    if (key.type === 'object') return null;
    // A piece that stood as the example did is found anew by the example's form.
    if (earlier && !/:between[_\d]*$/.test(earlier.from))
      return this.pinned(asked, [earlier.from.split(AT)[0]], earlier.confidence) ?? this.empty(earlier);
    if (key.from !== undefined) return this.pinned(asked, [key.from, key.from.split(AT)[0]], CERTAIN);
    if (key.column === undefined) return this.headed(asked);
    const { column } = key;
    const paths = [
      `fields.${column}`,
      column,
      `fields.${keyOf(column)}`,
      ...MAIN_PARTS.map((part) => `${column}.${part}`),
    ];
    return this.pinned(asked, paths, CERTAIN);
  }

  private empty({ from, confidence }: KeySource): KeyMatch {
    return { from, confidence, values: this.records.map(() => null) };
  }

  private selected(key: SchemaKey): KeyMatch | null {
    if (!this.region.dom) return null;
    const { page, records } = this.region.dom;
    const select = selectorOf(key, page);
    const texts = records.map(({ nodes }) => select(nodes));
    if (texts.every(({ length }) => length === 0)) return null;
    return { from: 'css', confidence: CERTAIN, values: valuesSelected(texts, key, this.conversionOf(key)) };
  }

  /** A candidate that few records have is not among those that are ranked, and takes a closer look to find. */
  private candidateCalled(from: string, asked: AskedKey): NamedCandidate | undefined {
    const { candidates } = this.readings;
    const among = (all: readonly NamedCandidate[]): NamedCandidate | undefined => all.find((one) => one.from === from);
    const plain = among([...candidates.typed(), ...candidates.fields()]);
    if (plain || !/:|^heading/.test(from)) return plain;
    const usual = among(this.readings.candidatesOf(asked.kind));
    if (usual) return usual;
    this.thorough ??= new Readings(new TableCandidates(candidates.table, candidates.rows, true));
    const { thorough } = this;
    return among([
      ...VALUE_KINDS.flatMap((kind) => thorough.candidatesOf(kind)),
      ...FORM_NAMES.flatMap((form) => thorough.candidates.formed(form)),
      ...thorough.likeExample(asked),
    ]);
  }

  private pinned(asked: AskedKey, paths: readonly string[], confidence: number): KeyMatch | null {
    for (const from of paths) {
      if (from === 'text') {
        const texts = this.records.map((record) => [this.region.recordAt(record).text]);
        return { from, confidence, values: valuesSelected(texts, asked.key, this.conversionOf(asked.key)) };
      }
      if (from.startsWith(LINK_IN)) {
        const linked = { ...asked, kind: 'address', key: { ...asked.key, format: 'uri' } } as const;
        const match = this.pinned(linked, [from.replace(/^(?:link-in:)+/, '')], confidence);
        return match && { ...match, from };
      }
      const found = this.candidateCalled(from, asked);
      if (found) return this.bind(asked, found, confidence);
      if (this.readings.candidates.rows.columns.some((column) => from === `fields.${column}`))
        return this.empty({ from, confidence });
    }
    return null;
  }

  /** A key stays with the column of its taught name, or under its own header, however few of the values convert. */
  private headed(asked: AskedKey): KeyMatch | undefined {
    const { candidates, table } = this.readings;
    const { key, examples } = asked;
    const own = spelling(key.name);
    const named = (origin: string): NamedCandidate | undefined =>
      candidates
        .fields()
        .find(({ names }) => names.some((name) => name[1] === origin && own !== '' && spelling(name[0]) === own));
    const taught = candidates.rows.taught && named('taught');
    if (taught) return this.bind(asked, taught, CERTAIN);
    if (table.isData || (key.examples.length > 0 && examples.length > 0)) return undefined;
    const headed = named('header');
    if (asked.kind === 'address' && !headed?.sample.some(({ link, shape }) => link || shape === Shape.ADDRESS))
      return undefined;
    if (!headed) {
      const from = candidates.emptyHeaders().find((header) => spelling(header) === own);
      return from === undefined ? undefined : this.empty({ from: `fields.${keyOf(from)}`, confidence: OF_HEADER });
    }
    // A typed field is the better reading of its own column, and `Title` over a title and its summary means the title.
    const { columns, parts, sources } = candidates.rows;
    const isTyped = Object.values(sources).some(
      ({ column }) =>
        column && parts[columns.indexOf(column)]?.[0]?.typical.gridColumn === headed.column?.typical.gridColumn,
    );
    const isDivided = headed.from.startsWith('header:');
    if (isTyped && isDivided && (!isPlainText(key) || /^(?:title|name)$/.test(own))) return undefined;
    const typed = isPlainText(key) ? undefined : this.typedIn(headed, asked);
    return this.bind(asked, typed ?? headed, OF_HEADER);
  }

  /** The price or the date that the roles read from a column, if they read nearly all of it. */
  private typedIn({ from, fill }: NamedCandidate, { kind }: AskedKey): NamedCandidate | undefined {
    const { candidates } = this.readings;
    const field = kind === 'number' ? 'price' : kind === 'date' ? 'date' : undefined;
    if (!field || from !== `fields.${candidates.rows.sources[field]?.column}`) return undefined;
    return candidates
      .typed()
      .find((one) => one.from === (field === 'price' ? 'price.amount' : 'date.iso') && one.fill >= fill);
  }

  private bind(asked: AskedKey, candidate: NamedCandidate, confidence: number): KeyMatch {
    this.bound.set(asked, candidate);
    return this.matchOf(LINK.test(candidate.from) ? { ...asked.key, format: 'uri' } : asked.key, candidate, confidence);
  }

  private matchOf(key: SchemaKey, candidate: NamedCandidate, confidence: number): KeyMatch {
    return {
      from: candidate.from,
      confidence,
      values: valuesFrom(candidate, this.records, key, this.conversionOf(key)),
    };
  }

  private conversionOf(key: SchemaKey): Conversion {
    const isData = !this.region.dom || key.attribute !== undefined;
    return { table: this.readings.table, isData, fits: patternOf(key, this.budget) };
  }
}
