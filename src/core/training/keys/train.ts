// Trains the ranker of users' keys. Each key of a labelled table is a contest between the readings of the list that the
// rest of the model finds on its page.

import { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { sampleOf } from '../../collections.ts';
import { sourceOf } from '../../extract.ts';
import type { NamedCandidate } from '../../fields/candidates/named.ts';
import { TableCandidates } from '../../fields/candidates/pieces.ts';
import { rowsOf } from '../../fields/rows.ts';
import { askedKeys } from '../../fields/schema/asked.ts';
import { valuesFrom } from '../../fields/schema/convert.ts';
import { KEY_RANKER_FEATURES, maskOf } from '../../fields/schema/features.ts';
import { BARE_KEY, keysOf, type SchemaKey } from '../../fields/schema/keys.ts';
import type { KeyRanker } from '../../fields/schema/match.ts';
import { agreement, areOne, type KeyPair, type Reading, Readings } from '../../fields/schema/readings.ts';
import type { Model } from '../../models/model.ts';
import { weighted } from '../fields/labels.ts';
import { type Contest, fitRanking } from '../forests.ts';
import { Dice } from '../made-up/dice.ts';
import { isRight, MOST_ROWS, NOW, type TableRow, type WantedTable } from './tables.ts';
import { Rewording, type WeightedSchema } from './wordings.ts';

interface TableExample {
  readonly site: string;
  readonly url?: string;
  readonly wanted?: WantedTable;
}

const OPTIONS = {
  ...{ trees: 250, leaves: 16, rate: 0.12, rows: 45_000, columnShare: 0.4, ridge: 12 },
  ...{ featureCost: 2e-4, depthCost: 2e-5 },
};
const ROWS_COMPARED = 16;
const MOST_RECORDS = 4000;
/** A reading is taught as right where it has nearly as many right values as the best, and as wrong under half of them. */
const AS_GOOD = 0.93;
/** Where no reading has this share of a key's values, the key is taught to take none, but faintly. */
const LEAST_RIGHT = 0.3;
const UNOFFERED_WEIGHT = 0.3;
const MADE_UP_WEIGHT = 1;
/** Another key may take a key's right reading. What is left must then lose to none, which this contest teaches. */
const LEFT_OVER_WEIGHT = 0.4;
/** From here up, a name means what a key does. */
const NAMED = 0.8;

const keyFor = (name: string, rules: object): SchemaKey =>
  (keysOf({ schema: { properties: { [name]: rules } } }) as SchemaKey[])[0];

/** A list with the record of each of some labelled rows. */
interface LabelledList {
  readonly readings: Readings;
  readonly matched: readonly (readonly [row: TableRow, record: number])[];
}

/** A row's record is the one that shows most of its values, if that is two of them or its only one. */
function labelledList(candidates: TableCandidates, { rows }: WantedTable): LabelledList {
  const { table, rows: own } = candidates;
  const shown = table.records.slice(0, MOST_RECORDS).map(({ cells, links }, record) => {
    const { title, price, date } = own.typed[record];
    const texts = [...cells.map(({ text }) => text.slice(0, 300)), title, price?.amount, date?.iso];
    return [...texts, ...links.map(({ href }) => href)]
      .join(' ')
      .toLowerCase()
      .replace(/[\s.,'’-]/g, '');
  });
  const taken = new Set<number>();
  const matched = sampleOf(rows.slice(0, MOST_ROWS), ROWS_COMPARED).flatMap((row) => {
    const values = Object.values(row).flatMap((value) =>
      value === null || value === undefined
        ? []
        : String(value)
            .toLowerCase()
            .replace(/^https?:\/\/[^/]*|[\s.,'’-]/g, '')
            .slice(0, 60),
    );
    // A long value says more than a short one, which may be there by chance.
    const scores = shown.map((text, record) =>
      taken.has(record)
        ? 0
        : values.reduce((sum, value) => sum + (text.includes(value) ? Math.min(value.length, 12) : 0), 0),
    );
    const most = Math.max(...scores);
    const place = rows.indexOf(row);
    const record = scores[place] === most ? place : scores.indexOf(most);
    if (3 * most < values.reduce((sum, value) => sum + Math.min(value.length, 12), 0) || most === 0) return [];
    taken.add(record);
    return [[row, record] as const];
  });
  return { readings: new Readings(candidates), matched };
}

/** The share of a key's labelled values that a reading gives. One given where the label is null counts against it. */
function accuracyOf(
  { readings: { table }, matched }: LabelledList,
  wanted: WantedTable,
  name: string,
  { candidate, kind }: Reading,
): number {
  const rules = wanted.properties[name];
  const known = matched.filter(([row]) => row[name] !== undefined);
  const key = kind === 'address' ? { ...BARE_KEY, format: 'uri' as const } : keyFor(name, rules);
  const values = valuesFrom(
    candidate,
    known.map(([, record]) => record),
    key,
    { table },
  );
  const counted = known.flatMap(([row], i) =>
    row[name] === null && values[i] === null
      ? []
      : { isNull: row[name] === null, isRight: isRight(rules, row[name], values[i]) },
  );
  return (
    counted.filter((one) => one.isRight).length /
    (counted.reduce((sum, { isNull }) => sum + (isNull ? 0.5 : 1), 0) || 1)
  );
}

/** Whether the page has what a key that was taken to be absent names, or what a nameless one's example looks like. */
function turnsUp({ asked: { terms, examples }, reading, likenesses, example }: KeyPair): boolean {
  if (example === 1 || likenesses.some(({ head, ofKey }) => Math.min(head, ofKey) >= NAMED)) return true;
  return terms.length === 0 && examples.some((one) => maskOf(one) === maskOf(reading.barest.typical.text));
}

function madeUpContest(pairs: readonly KeyPair[], from: string | undefined, weight: number): Contest<KeyPair[]>[] {
  const meant = pairs.find(({ reading }) => reading.members.some((member) => member.from === from))?.reading;
  if (from === undefined ? pairs.some(turnsUp) : !meant) return [];
  const isMeant = ({ reading }: KeyPair): boolean =>
    meant !== undefined && reading.values.size === meant.values.size && agreement(reading, meant) === 1;
  const wrong = pairs.filter((pair) => !isMeant(pair)).map((pair) => [pair]);
  const leftOver = wrong.filter(([{ reading }]) => meant !== undefined && !areOne(reading, meant));
  return [
    { right: pairs.filter(isMeant).map((pair) => [pair]), wrong, weight },
    { right: [], wrong: leftOver, weight: weight * LEFT_OVER_WEIGHT },
  ];
}

function contestsOn(
  list: LabelledList,
  wanted: WantedTable,
  schemas: readonly WeightedSchema[],
  pageWeight: number,
): Contest<KeyPair[]>[] {
  const { readings, matched } = list;
  const known = new Map<string, Map<NamedCandidate, number>>();
  const accuracy = (name: string, reading: Reading): number => {
    const own = known.get(name + reading.kind) ?? new Map<NamedCandidate, number>();
    known.set(name + reading.kind, own);
    if (!own.has(reading.candidate)) own.set(reading.candidate, accuracyOf(list, wanted, name, reading));
    return own.get(reading.candidate) as number;
  };
  return schemas.flatMap(({ keys: schema, weight: own }) => {
    const weight = pageWeight * own;
    const asked = askedKeys(
      schema.map(({ name, rules }) => keyFor(name, rules)),
      readings.lexicon,
    );
    return readings.pairsOf(asked).flatMap((pairs, i) => {
      const { labelled, from } = schema[i];
      if (labelled === undefined) return madeUpContest(pairs, from, weight * MADE_UP_WEIGHT);
      const isAbsent = wanted.rows.every((row) => row[labelled] === null);
      if (!isAbsent && !matched.some(([row]) => (row[labelled] ?? null) !== null)) return [];
      const accuracies = pairs.map(({ reading }) => (isAbsent ? 0 : accuracy(labelled, reading)));
      const best = Math.max(0, ...accuracies);
      const isOffered = best >= LEAST_RIGHT;
      const rivals = pairs.map((pair) => [pair]);
      const those = (test: (own: number) => boolean): KeyPair[][] => rivals.filter((_, j) => test(accuracies[j]));
      return [
        {
          right: those((own) => isOffered && own >= AS_GOOD * best),
          wrong: those((own) => own === 0 || (isOffered && own < AS_GOOD * best)),
          weight: weight * (isOffered || isAbsent ? 1 : UNOFFERED_WEIGHT),
        },
        { right: [], wrong: those((own) => isOffered && own === 0), weight: weight * LEFT_OVER_WEIGHT },
      ];
    });
  });
}

/** Of the lists that the model finds, the one that has most of the rows. */
function listIn(
  { url, wanted }: Required<Pick<TableExample, 'wanted'>> & TableExample,
  model: Model,
): LabelledList | undefined {
  let best: LabelledList | undefined;
  for (const region of sourceOf(wanted.html, { model, url, now: NOW, scope: 'all' }).regions) {
    const table = region.readTable();
    const list = labelledList(new TableCandidates(table, rowsOf(table, model.roles, region.copyOf?.(table))), wanted);
    if (list.matched.length > (best?.matched.length ?? 0)) best = list;
    if (2 * list.matched.length >= Math.min(wanted.rows.length, ROWS_COMPARED)) break;
  }
  return best;
}

/** Undefined where no page has a labelled table. `others` gives a model of the other parts. */
export function trainKeyRanker(examples: readonly TableExample[], others: () => Model): KeyRanker | undefined {
  const pages = examples.flatMap(({ site, url, wanted }) => (wanted ? { site, url, wanted } : []));
  if (pages.length === 0) return undefined;
  const model = others();
  const rewording = new Rewording(
    pages.map(({ wanted }) => wanted),
    model.lexicon,
    new Dice(pages.length),
  );
  const contests = weighted(pages).flatMap((page) => {
    const list = listIn(page, model);
    return list
      ? contestsOn(list, page.wanted, rewording.schemasOf(page.wanted, list.readings.candidates), page.weight)
      : [];
  });
  return new BoostedTrees(fitRanking(contests, [...KEY_RANKER_FEATURES.values()], OPTIONS), KEY_RANKER_FEATURES);
}
