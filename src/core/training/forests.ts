// The two ways to fit a forest: to judge each row alone, or to pick one of several rivals. The thresholds of its tests come
// from the rows' own values.
import type { DecisionTree } from '../classifier/boosted-trees.ts';
import { binOf, type Feature, type Features, type Thresholds } from '../classifier/feature.ts';
import { BINS, type BoostingOptions, boost, type Dataset } from './boosting.ts';

/** A value for each feature, in their order. */
export type FeatureRow = ArrayLike<number>;

export const rowOf = <Subject>(features: Features<Subject>, subject: Subject, item = 0): number[] =>
  Array.from(features.values(), ({ of }) => +of(subject, item));

/** The same features, read from rows that start with them. */
export const inRows = (features: Features<never>): Feature<FeatureRow>[] =>
  Array.from(features.keys(), (name, i) => ({ name, of: (row: FeatureRow) => row[i] }));

const MOST_SAMPLED = 20_000;
const DIGITS = 3;

const quantiles = (sorted: ArrayLike<number>, count: number): number[] =>
  Array.from({ length: count }, (_, i) => sorted[Math.floor(((i + 1) * sorted.length) / (count + 1))]);

/** Half split the rows evenly. The others split the distinct values, so that a rare one can be told from the usual. */
function thresholdsOf(values: readonly number[]): Thresholds {
  const sorted = Float64Array.from(values, (value) => Number(value.toPrecision(DIGITS))).sort();
  const distinct = [...new Set(sorted)];
  const chosen = new Set(distinct.length <= BINS ? distinct : quantiles(sorted, BINS / 2));
  for (const value of quantiles(distinct, Math.max(0, BINS - 1 - chosen.size))) chosen.add(value);
  return [...chosen].filter((value) => Number.isFinite(value) && value > distinct[0]).sort((a, b) => a - b);
}

/** `valuesOf` gives a value for each name. Only a sample's values are held at once, since all would take much memory. */
export function binned<Row>(
  names: readonly string[],
  rows: readonly Row[],
  valuesOf: (row: Row) => FeatureRow,
): Pick<Dataset, 'columns' | 'bins'> {
  const step = Math.ceil(rows.length / MOST_SAMPLED);
  const sample = rows.filter((_, i) => i % step === 0).map(valuesOf);
  const columns = names.map((name, column) => ({ name, thresholds: thresholdsOf(sample.map((row) => row[column])) }));
  const bins = new Uint8Array(rows.length * names.length);
  for (const [row, subject] of rows.entries()) {
    const values = sample[row / step] ?? valuesOf(subject);
    for (let i = 0; i < names.length; i++) bins[row * names.length + i] = binOf(columns[i].thresholds, values[i]);
  }
  return { columns, bins };
}

export interface LabelledRow {
  readonly values: FeatureRow;
  /** From 0 to 1. */
  readonly target: number;
  readonly weight: number;
}

/** By the logistic loss. */
export function fitClassifier(
  rows: readonly LabelledRow[],
  names: Iterable<string>,
  options: BoostingOptions,
): DecisionTree[] {
  const targets = Float32Array.from(rows, ({ target }) => target);
  const weights = Float32Array.from(rows, ({ weight }) => weight);
  return boost({ ...binned([...names], rows, ({ values }) => values), targets, weights }, options);
}

/** Any of the `right` ones will do. Without one, the answer is none. A rival may stand in many contests. */
export interface Contest<Rival> {
  readonly right: readonly Rival[];
  readonly wrong: readonly Rival[];
  readonly weight: number;
}

/** By the softmax loss, in which none has the score 0. */
export function fitRanking<Rival>(
  contests: readonly Contest<Rival>[],
  features: readonly Feature<Rival>[],
  options: BoostingOptions,
  paidFor?: Set<string>,
): DecisionTree[] {
  const rows = new Map<Rival, number>();
  const indexOf = (rival: Rival): number => rows.get(rival) ?? (rows.set(rival, rows.size).get(rival) as number);
  const numbered = contests.map(({ right, wrong, weight }) => ({
    rivals: [...right, ...wrong].map(indexOf),
    right: right.length,
    weight,
  }));
  const weights = new Float32Array(rows.size);
  const odds = new Float64Array(rows.size);
  const targets = new Float32Array(rows.size);
  for (const { rivals, weight } of numbered) for (const row of rivals) weights[row] += weight;

  /** A row's chance and target are its means over its contests. The right ones share the target by their odds. */
  const chancesOf = (scores: Float64Array): Float64Array => {
    for (let row = 0; row < odds.length; row++) odds[row] = Math.exp(scores[row]);
    const chances = new Float64Array(rows.size);
    targets.fill(0);
    for (const { rivals, right, weight } of numbered) {
      let ofRight = 0;
      let ofAll = 1;
      for (let i = 0; i < rivals.length; i++) {
        ofAll += odds[rivals[i]];
        if (i < right) ofRight += odds[rivals[i]];
      }
      for (let i = 0; i < rivals.length; i++) {
        const part = (odds[rivals[i]] * weight) / weights[rivals[i]];
        chances[rivals[i]] += part / ofAll;
        if (i < right) targets[rivals[i]] += part / ofRight;
      }
    }
    return chances;
  };
  chancesOf(new Float64Array(rows.size));
  const valuesOf = (rival: Rival): number[] => features.map(({ of }) => Number(of(rival, 0)));
  const names = features.map(({ name }) => name);
  return boost({ ...binned(names, [...rows.keys()], valuesOf), targets, weights, chancesOf }, options, paidFor);
}
