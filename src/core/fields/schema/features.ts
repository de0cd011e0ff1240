// What the ranker knows of a key, of a reading, and of the two together.

import { byName, each, type Feature, type Features, logRatio } from '../../classifier/feature.ts';
import type { ConceptName, Term } from '../../lexicon/lexicon.ts';
import { hasLook, LOOK_NAMES, type Look } from '../../lexicon/looks.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import { Shape } from '../../text/shape.ts';
import { squashed } from '../../text/words.ts';
import type { NamedCandidate } from '../candidates/named.ts';
import { type AskedKey, isFormal, nearness, termLikeness, VALUE_KINDS } from './asked.ts';
import { type KeyPair, NAME_GROUPS, type Reading, type Readings } from './readings.ts';

type MeasuresOf<Subject extends unknown[]> = Record<string, (...subject: Subject) => number | boolean>;

/** The concepts that enough keys have for the ranker to learn something of each. */
const BROAD =
  `title name record body subtitle url image file website domain date time posted updated start end author person organization
  location price salary fee rent shipping sku old regularPrice discount rating reviews comments count id category tags type status badge brand source min max first last
  duration year`.split(/\s+/) as ConceptName[];

const namesTitle = ({ kind, headConcepts }: AskedKey): boolean =>
  kind === 'text' && (['title', 'name', 'record'] as const).some((concept) => headConcepts.has(concept));
const isUnknown = ({ head }: AskedKey): boolean => !head?.concepts.length;

const OF_KEY: MeasuresOf<[AskedKey, Readings]> = {
  ...each('', VALUE_KINDS, (kind) => (asked: AskedKey) => asked.kind === kind),
  ...each(
    'says.',
    BROAD,
    (concept) =>
      ({ concepts, headConcepts }: AskedKey) =>
        +concepts.has(concept) + +headConcepts.has(concept),
  ),
  ...each(
    'looks.',
    LOOK_NAMES,
    (look) =>
      ({ looks }: AskedKey) =>
        looks.includes(look),
  ),
  place: (asked) => asked.all.indexOf(asked),
  placeInKind: (asked) => asked.all.filter(({ kind }) => kind === asked.kind).indexOf(asked),
  ofKind: ({ all, kind }) => all.filter((other) => other.kind === kind).length,
  keys: ({ all }) => all.length,
  terms: ({ terms }) => terms.length,
  unknownTerms: ({ terms }) => terms.filter(({ concepts }) => concepts.length === 0).length,
  tellingTerms: ({ terms }, { lexicon }) => terms.filter((term) => !isFormal(term, lexicon)).length,
  isUnknown,
  namesTitle,
  endsInName: ({ terms }) =>
    terms.at(-1)?.concepts.some((concept) => concept === 'name' || concept === 'title') ?? false,
  otherTitles: (asked) => asked.all.filter((other) => other !== asked && namesTitle(other)).length,
  earlierTitles: (asked) => asked.all.slice(0, asked.all.indexOf(asked)).filter(namesTitle).length,
};

const mean = <Item>(items: readonly Item[], of: (item: Item) => number | boolean): number =>
  items.reduce((sum: number, item) => sum + +of(item), 0) / (items.length || 1);
const share = (reading: Reading, of: (text: string) => number | boolean): number => mean(reading.texts, of);
const matches = (pattern: RegExp) => (reading: Reading) => share(reading, (text) => pattern.test(text));
const numbersOf = ({ kind, values }: Reading): number[] => (kind === 'number' ? [...values.values()].map(Number) : []);
const lookOf = (reading: Reading, look: Look): number => share(reading, (text) => hasLook(text, look));

const ORIGINS = `typed field column wrapper attribute group fixed label unit part code year time number date joined link
  anchor picture link-to between like above inner line phone host`;
const FIELDS = `id title url image price price.max price.currency regularPrice availability date date.end author body group
  brand rating.value rating.best rating.count organization location`;
const KEYWORDS = 'title price old date author body minor list heading bold struck button hidden';

/** How the middle value compares with a typed field's text. */
function against(field: 'title' | 'body', compare: (own: string, other: string) => boolean) {
  return ({ barest }: Reading, { candidates }: Readings): boolean => {
    const other = squashed(candidates.rows.typed[barest.record][field]?.slice(0, 300) ?? '');
    const own = squashed(barest.typical.text.slice(0, 300));
    return other !== '' && own !== other && compare(own, other);
  };
}

/** In cells, from the start of the record or from its title. */
function placeOf({ shown: { typical, record } }: Reading, { table }: Readings): number {
  return typical.from < 0 ? -1 : table.records[record].cells.filter(({ from }) => from < typical.from).length;
}

const titleOf = (readings: Readings): Reading | undefined =>
  readings.of('text').find(({ fields }) => fields.includes('title'));
const isWhole = ({ candidate, kind }: Reading): boolean =>
  kind !== 'text' || (!candidate.whole && candidate.origin !== 'wrapper' && candidate.origin !== 'unit');

/** The share of the table's other numbers or dates that are less than its own. */
function rankOf(reading: Reading, readings: Readings): number {
  const { kind, values } = reading;
  if (kind !== 'number' && kind !== 'date') return -1;
  const [[record, value]] = values;
  const others = readings.of(kind).flatMap((other) => (other.candidate.whole ? [] : (other.values.get(record) ?? [])));
  return mean(
    others.filter((other) => other !== value),
    (other) => (kind === 'date' ? other < value : Number(other) < Number(value)),
  );
}

const OF_READING: MeasuresOf<[Reading, Readings]> = {
  ...each(
    'from.',
    ORIGINS,
    (origin) =>
      ({ members }: Reading) =>
        members.some((member) => member.origin === origin),
  ),
  ...each(
    'is.',
    FIELDS,
    (field) =>
      ({ fields }: Reading) =>
        fields.includes(field),
  ),
  ...each('looks.', LOOK_NAMES, (look) => (reading: Reading) => lookOf(reading, look)),
  ...each(
    'in.',
    KEYWORDS,
    (name: keyof typeof FieldKeyword) =>
      ({ shown: { typical } }: Reading) =>
        +((typical.keywords & FieldKeyword[name]) !== 0) + +((typical.nearKeywords & FieldKeyword[name]) !== 0),
  ),
  'partOf.body': against('body', (own, other) => other.includes(own)),
  'holds.title': against('title', (own, other) => own.includes(other)),
  rank: rankOf,
  ownPieces: ({ members }, readings) =>
    readings.of('text').filter(({ candidate: { whole } }) => whole && members.includes(whole)).length,
  isAddress: ({ kind }) => kind === 'address',
  isTyped: ({ fields }) => fields.length > 0,
  isWhole,
  members: ({ members }) => members.length,
  confidence: ({ fields }, { candidates }) =>
    Math.max(0, ...fields.map((path) => candidates.rows.sources[path.split('.')[0] as 'title']?.confidence ?? 0)),
  fill: ({ candidate, values }) => (candidate.fill * values.size) / candidate.records.length,
  fillOfWhole: ({ candidate }) => candidate.fill / (candidate.whole?.fill ?? candidate.fill),
  shareOfWhole: ({ candidate: { whole, typical, record } }) =>
    typical.text.length / (whole?.at(record)?.text.length ?? typical.text.length),
  isFirstPiece: ({ members }) => members.some(({ whole, from }) => whole && from.endsWith('1')),
  variety: ({ candidate, values }) => candidate.variety([...values.values()]),
  length: (reading) => share(reading, ({ length }) => length),
  spread: (reading) =>
    logRatio(
      Math.max(...reading.texts.map(({ length }) => length)),
      Math.min(...reading.texts.map(({ length }) => length)),
    ),
  words: (reading) => share(reading, (text) => text.slice(0, 200).split(' ').length),
  digits: (reading) =>
    share(reading, (text) => text.slice(0, 100).replace(/\D/g, '').length / Math.min(100, text.length)),
  hasDigit: matches(/\d/),
  manyNumbers: matches(/\d[^\d.,]+\d/),
  isCapitalised: matches(/^\p{Lu}/u),
  isUpperCase: matches(/^\P{Ll}*\p{Lu}\P{Ll}*$/u),
  hasComma: matches(/, /),
  hasSeparator: matches(/\n|[|·•]| [-–] |: /),
  isLink: ({ shown }) => shown.mean(({ link }) => link !== undefined),
  linksToOwn: ({ shown: { typical, record } }, { candidates }) =>
    Boolean(typical.link?.href && candidates.rows.typed[record].url?.endsWith(typical.link.href)),
  shownLength: ({ shown }) => shown.typical.text.length,
  headingLevel: ({ shown }) => shown.typical.templateNode.headingLevel,
  isList: ({ shown }) => shown.typical.templateNode.repeats || shown.sample.some(({ isList }) => isList),
  isMoney: ({ barest }) => barest.mean(({ shape }) => shape === Shape.MONEY),
  isUnderHeader: ({ shown }, { candidates }) => candidates.headerAt(shown.typical.gridColumn) !== '',
  isWorded: ({ names }) => names.some(([, group]) => group === 'beside'),
  isNamed: ({ names }, readings) =>
    names.some(
      ([text, group]) =>
        (group === 'label' || group === 'markup' || group === 'beside') &&
        readings.termsOf(text).some((term) => term.concepts.length > 0 && !isFormal(term, readings.lexicon)),
    ),
  // A label is followed by what it labels.
  isLabel: ({ barest }, readings) =>
    readings
      .of('text')
      .some(({ names }) => names.some(([text, group]) => group === 'beside' && text === barest.typical.text)),
  place: placeOf,
  placeFromEnd: (reading, readings) =>
    readings.table.records[reading.shown.record].cells.length - placeOf(reading, readings),
  placeAfterTitle(reading, readings) {
    const title = titleOf(readings);
    return title && reading.shown.typical.from >= 0 ? placeOf(reading, readings) - placeOf(title, readings) : -50;
  },
  size: (reading) => mean(numbersOf(reading), (number) => Math.log10(1 + Math.abs(number))),
  precision: ({ kind, values }) => (kind === 'date' ? mean([...values.values()], ({ length }) => length) : 0),
  rivals: ({ kind }, readings) => readings.of(kind).filter(isWhole).length,
  untypedRivals: ({ kind }, readings) =>
    readings.of(kind).filter((other) => isWhole(other) && other.fields.length === 0 && other.candidate.fill > 0.5)
      .length,
  ...each(
    'table.has.',
    ['title', 'price', 'author', 'body', 'date', 'image', 'organization', 'location'] as const,
    (field) =>
      (_: Reading, { candidates }: Readings) =>
        field in candidates.rows.sources,
  ),
};

/** `AB-12` and `X-7` have one form, and so have `Ann Lee` and `Bo Chen`. */
const formOf = (text: string): string =>
  text
    .slice(0, 60)
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replace(/\d+(?:[.,]\d+)*/g, '0');
/** `703-K3` and `902-M8` are alike character by character. */
export const maskOf = (text: string): string =>
  text
    .slice(0, 60)
    .replace(/\p{Lu}/gu, 'A')
    .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replace(/\d/g, '0');
/** The share of two texts' runs of three characters that the other has. */
function overlap(a: string, b: string): number {
  const [one, other] = [`^${a}$`, `^${b}$`];
  let shared = 0;
  for (let i = 0; i < a.length; i++) shared += +other.includes(one.slice(i, i + 3));
  return shared / Math.max(a.length, b.length, 1);
}

/** A number's example may be bare, or written as the page writes it. */
function withExample(measure: (example: string, text: string) => number | boolean) {
  return ({ asked: { examples, kind }, reading }: KeyPair): number => {
    if (examples.length === 0) return -1;
    const isBare = kind === 'number' && !Number.isNaN(Number(examples[0]));
    return mean((isBare ? [...reading.values.values()] : reading.texts).slice(0, 3), (text) =>
      measure(examples[0], text),
    );
  };
}

/** An example's unit says what the key is, as its name does. */
const conceptsOf = ({ asked: { terms, examples }, readings: { lexicon } }: KeyPair): ConceptName[] => [
  ...terms.flatMap(({ concepts }) => concepts),
  ...(examples.length > 0 ? lexicon.measuredBy(examples[0]) : []),
];

const READING_MEASURES = Object.entries(OF_READING);
const measured = (index: number, { reading, readings }: KeyPair): number => {
  reading.memo[index] ??= +READING_MEASURES[index][1](reading, readings);
  return reading.memo[index];
};
const LOOK_INDEXES = new Map(
  LOOK_NAMES.map((look) => [look, READING_MEASURES.findIndex(([name]) => name === `looks.${look}`)]),
);

const lookAmong = (pair: KeyPair, looks: readonly Look[]): number =>
  looks.reduce((best, look) => Math.max(best, measured(LOOK_INDEXES.get(look) as number, pair)), -1);
const lookFor = (pair: KeyPair): number => lookAmong(pair, pair.asked.looks);
const firstLookFor = (pair: KeyPair): number => lookAmong(pair, pair.asked.looks.slice(0, 1));

/** A value without one of these is not what its key names. */
const STRICT_LOOKS: readonly Look[] = [
  'isbn',
  'doi',
  'vin',
  'postcode',
  'coordinate',
  'phone',
  'email',
  'percent',
  'year',
];
const BARE_NUMBER = /^[\d\s.,:/-]*$/;
const [LABEL, BESIDE] = [NAME_GROUPS.indexOf('label'), NAME_GROUPS.indexOf('beside')];
const isCutFrom = ({ members }: Reading, whole: Reading): boolean =>
  members.some((piece) => piece.whole !== undefined && whole.members.includes(piece.whole));
const piecesOf = ({ reading, contest }: KeyPair): KeyPair[] =>
  contest.pairs.filter((other) => other.reading !== reading && isCutFrom(other.reading, reading));
const wholeOf = ({ reading, contest }: KeyPair): KeyPair | undefined =>
  contest.pairs.find((other) => other.reading !== reading && isCutFrom(reading, other.reading));

/** The candidates of which a key seems to ask for a piece. */
function claimedBy(pairs: readonly KeyPair[]): ReadonlySet<NamedCandidate> | undefined {
  if (pairs.length === 0) return undefined;
  const { contest, asked } = pairs[0];
  const hasForm = ['docket', 'code', 'date', 'time', 'year', 'citation'].includes(asked.looks[0]);
  const isClaimed = (pair: KeyPair): boolean =>
    pair.example === 1 ||
    (pair.named > 0.7 && pair.named === contest.named[0]) ||
    (hasForm && contest.named[0] < 0.9 && lookFor(pair) > 0.5);
  contest.claimed ??= new Set(
    pairs.flatMap((pair) => (pair.reading.candidate.whole && isClaimed(pair) ? pair.reading.candidate.whole : [])),
  );
  return contest.claimed;
}

const OF_PAIR: MeasuresOf<[KeyPair]> = {
  ...Object.assign(
    {},
    ...(['ofKey', 'ofName', 'head'] as const).map((part) =>
      each(
        `${part}.`,
        NAME_GROUPS,
        (_, i) =>
          ({ likenesses }: KeyPair) =>
            likenesses[i][part],
      ),
    ),
  ),
  ...each(
    'best.',
    ['ofKey', 'ofName', 'head', 'hint', 'least'] as const,
    (part) =>
      ({ likenesses }: KeyPair) =>
        Math.max(...likenesses.map((own) => own[part])),
  ),
  'least.typed': ({ likenesses }) => likenesses[NAME_GROUPS.indexOf('typed')].least,
  // The key is known, and the values are known to be something else.
  'clash.typed': ({ asked, reading, likenesses }) =>
    !isUnknown(asked) && reading.fields.length > 0 && likenesses[NAME_GROUPS.indexOf('typed')].ofKey === 0,
  // `shipping cost` says a price, and beside it something that is easily taken for one.
  'clash.price'({ asked: { terms }, reading, readings: { lexicon } }) {
    const isOther = (term: Term): boolean =>
      !isFormal(term, lexicon) && term.concepts.some((concept) => lexicon.relation(concept, 'price') === 'near');
    return (
      reading.fields.includes('price') &&
      terms.some(({ concepts }) => concepts.includes('price')) &&
      terms.some(isOther)
    );
  },
  named: ({ named }) => named,
  'named.lead': ({ named, contest }) =>
    named - (named === contest.named[0] ? (contest.named[1] ?? 0) : contest.named[0]),
  'named.best': ({ contest }) => contest.named[0],
  'named.rival': ({ rival }) => rival.named,
  'named.overRival': ({ named, rival }) => named - rival.named,
  look: lookFor,
  'look.holders': (pair) =>
    (pair.contest.memo[0] ??= pair.contest.pairs.filter((other) => lookFor(other) > 0.5).length),
  'firstLook.holders': (pair) =>
    (pair.contest.memo[1] ??= pair.contest.pairs.filter((other) => firstLookFor(other) > 0.5).length),
  'firstLook.ofPiece': (pair) => Math.max(-1, ...piecesOf(pair).map(firstLookFor)),
  'named.ofPiece': (pair) =>
    Math.max(-1, ...piecesOf(pair).map(({ likenesses }) => likenesses[LABEL].head + likenesses[BESIDE].head)),
  'named.ofWhole': (pair) => wholeOf(pair)?.named ?? -1,
  'firstLook.ofWhole': (pair) => {
    const whole = wholeOf(pair);
    return whole ? firstLookFor(whole) : -1;
  },
  /** Whether another key asks for a piece of what it was cut from. */
  'rival.hasSibling': ({
    contest,
    reading: {
      candidate: { whole },
    },
  }) => whole !== undefined && contest.all.some((pairs) => pairs !== contest.pairs && claimedBy(pairs)?.has(whole)),
  'named.above': ({ named, contest }) => contest.named.indexOf(named),
  order({ asked, reading, readings }) {
    const place = placeOf(reading, readings) / readings.table.records[reading.shown.record].cells.length;
    return place < 0 ? -2 : place - asked.all.indexOf(asked) / asked.all.length;
  },
  inText: ({ asked, reading: { shown }, readings }) =>
    asked.head
      ? shown.mean(
          ({ text }) =>
            text.length <= 40 &&
            !BARE_NUMBER.test(text) &&
            readings.termsOf(text).some((term) => termLikeness(asked.head as Term, term, readings.lexicon) >= 0.8),
        )
      : 0,
  firstLook: firstLookFor,
  'firstLook.isMissed': (pair) => STRICT_LOOKS.includes(pair.asked.looks[0]) && firstLookFor(pair) === 0,
  ...each(
    '',
    ['measuredBy', 'hintedBy'] as const,
    (how) => (pair: KeyPair) =>
      mean(pair.readings.conceptsIn(pair.reading, how), (concepts) =>
        concepts.length === 0 ? 0 : nearness(conceptsOf(pair), concepts, pair.readings.lexicon) || -0.5,
      ),
  ),
  example: ({ example }) => example,
  'example.isFirst': ({ isFirst }) => isFirst,
  'example.best': ({ contest }) => contest.example,
  'example.behind': ({ example, contest }) => contest.example - example,
  'example.rival': ({ rival }) => rival.example,
  'example.form': withExample((example, text) => formOf(example) === formOf(text)),
  'example.mask': withExample((example, text) => maskOf(example) === maskOf(text)),
  'example.formOverlap': withExample((example, text) => overlap(formOf(example), formOf(text))),
  'example.overlap': withExample((example, text) =>
    overlap(example.slice(0, 80).replace(/\d/g, '0'), text.slice(0, 80).replace(/\d/g, '0')),
  ),
  'example.lengths': withExample((example, text) => Math.abs(logRatio(example.length, text.length))),
};

/** The subject is a table's pairs, and the item one of them. */
export const KEY_RANKER_FEATURES: Features<readonly KeyPair[]> = byName<Feature<readonly KeyPair[]>>([
  ...Object.entries(OF_KEY).map(([name, of], index) => ({
    name: `key.${name}`,
    of(pairs: readonly KeyPair[], i: number) {
      const { asked, readings } = pairs[i];
      asked.memo[index] ??= +of(asked, readings);
      return asked.memo[index];
    },
  })),
  ...READING_MEASURES.map(([name], index) => ({
    name,
    of: (pairs: readonly KeyPair[], i: number) => measured(index, pairs[i]),
  })),
  ...Object.entries(OF_PAIR).map(([name, of]) => ({
    name,
    of: (pairs: readonly KeyPair[], i: number) => +of(pairs[i]),
  })),
]);
