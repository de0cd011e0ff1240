// Learns each taught field as a linear SVM over the features of a record's values, by dual coordinate descent
// (Hsieh et al., 2008).
import { bestValue, type TaughtField, type ValueClassifier } from '../fields/taught/field.ts';
import { templateSimilarity } from '../fields/taught/template.ts';
import { isPosition, isWording, steadyFeaturesOf } from '../fields/taught/values.ts';
import type { LabelledColumn, LabelledRecord } from './examples/fields/labelled.ts';

const C = 1;
const MOST_PASSES = 200;
const EPSILON = 0.01;
const DIGITS = 3;
const BIAS = '';

interface Point {
  readonly features: readonly string[];
  readonly sign: 1 | -1;
  /** How many values have just these features. */
  count: number;
  alpha: number;
}

function pointsOf(records: readonly LabelledRecord[], usable: ReadonlySet<string>): Point[] {
  // A value of which nothing is known is not the field.
  const points = new Map<string, Point>([
    ['', { features: [BIAS], sign: -1, count: Number.POSITIVE_INFINITY, alpha: 0 }],
  ]);
  for (const { values, chosen } of records) {
    for (const value of values) {
      // The same text in another place is neither right nor wrong.
      if (value !== chosen && value.text === chosen?.text) continue;
      const features = [BIAS, ...[...value.features].filter((feature) => usable.has(feature))];
      const sign = value === chosen ? 1 : -1;
      const id = `${sign} ${features.join('\n')}`;
      const point = points.get(id) ?? { features, sign, count: 0, alpha: 0 };
      point.count++;
      points.set(id, point);
    }
  }
  return [...points.values()];
}

function fit(records: readonly LabelledRecord[], usable: ReadonlySet<string>): ValueClassifier {
  const points = pointsOf(records, usable);
  const weights = new Map<string, number>();
  for (let pass = 0, moved = Number.POSITIVE_INFINITY; pass < MOST_PASSES && moved > EPSILON; pass++) {
    moved = 0;
    for (const point of points) {
      const { features, sign, count, alpha } = point;
      const margin = sign * features.reduce((sum, feature) => sum + (weights.get(feature) ?? 0), 0);
      point.alpha = Math.min(Math.max(alpha + (1 - margin) / features.length, 0), C * count);
      const step = point.alpha - alpha;
      if (step !== 0) for (const feature of features) weights.set(feature, (weights.get(feature) ?? 0) + sign * step);
      moved = Math.max(moved, Math.abs(step) * features.length);
    }
  }
  const rounded = [...weights].map(([feature, weight]): [string, number] => [feature, Number(weight.toFixed(DIGITS))]);
  return {
    bias: rounded.find(([feature]) => feature === BIAS)?.[1] as number,
    weights: Object.fromEntries(rounded.filter(([feature, weight]) => feature !== BIAS && weight !== 0)),
  };
}

const missesOf = (records: readonly LabelledRecord[], classifier: ValueClassifier): number =>
  records.filter(({ values, chosen }) => bestValue(values, classifier)?.text !== chosen?.text).length;

/**
 * The features to try, in turn: the field's markup, then also the wording that all its values have, then its position,
 * which shifts where a neighbour is missing, then all else about it, and last the features of the other values.
 */
function featureSets(records: readonly LabelledRecord[]): Set<string>[] {
  const counts = new Map<string, number>();
  for (const { values } of records)
    for (const feature of new Set(values.flatMap(({ features }) => [...features])))
      counts.set(feature, (counts.get(feature) ?? 0) + 1);
  const chosen = records.flatMap(({ chosen }) => chosen ?? []);
  // The words of a single record are its data, and no part of the template.
  const isGeneral = (feature: string): boolean => !isWording(feature) || (counts.get(feature) as number) > 1;
  const own = chosen.flatMap(({ features }) => [...features]).filter(isGeneral);
  const places = chosen.flatMap(steadyFeaturesOf);
  const markup = places.filter((feature) => !isPosition(feature));
  const usualWording = [...new Set(own)].filter(
    (feature) => isWording(feature) && chosen.every(({ features }) => features.has(feature)),
  );
  const sets = [
    markup,
    [...markup, ...usualWording.filter((feature) => !isPosition(feature))],
    [...places, ...usualWording],
    own,
    [...counts.keys()].filter(isGeneral),
  ];
  return sets.map((features) => new Set(features));
}

/** With the fewest kinds of feature that fit the records best. */
function classifierOf(records: readonly LabelledRecord[]): ValueClassifier {
  const tried: [ValueClassifier, misses: number][] = [];
  for (const usable of featureSets(records)) {
    const classifier = fit(records, usable);
    tried.push([classifier, missesOf(records, classifier)]);
    if (tried[tried.length - 1][1] === 0) break;
  }
  return tried.sort((a, b) => a[1] - b[1])[0][0];
}

const isSameField = (a: Pick<TaughtField, 'key' | 'list'>, b: Pick<TaughtField, 'key' | 'list'>): boolean =>
  a.key === b.key && templateSimilarity(a.list, b.list) > 0;

/** The pages of one template teach a field together. Where they disagree, the first is believed. */
export function learnFields(columns: readonly LabelledColumn[], known: readonly TaughtField[] = []): TaughtField[] {
  const groups: LabelledColumn[][] = [];
  for (const column of columns)
    groups.find(([first]) => isSameField(first, column))?.push(column) ?? groups.push([column]);
  const learnt = groups.map((group): TaughtField => {
    const [{ records, ...field }] = group;
    const alone = classifierOf(records);
    if (group.length === 1 || records.length === 0) return { ...field, ...alone };
    const together = classifierOf(group.flatMap((column) => column.records));
    return { ...field, ...(missesOf(records, together) <= missesOf(records, alone) ? together : alone) };
  });
  return [...known.filter((field) => !learnt.some((other) => isSameField(field, other))), ...learnt];
}

/** Of the records that a field was learnt from, those in which it is found. */
export interface FieldScore {
  readonly key: string;
  readonly filled: number;
  readonly records: number;
}

export function fieldScoresOf(columns: readonly LabelledColumn[], fields: readonly TaughtField[] = []): FieldScore[] {
  return [...new Set(columns.map(({ key }) => key))].map((key) => {
    const found = columns
      .filter((column) => column.key === key)
      .flatMap((column) => {
        const field = fields.find((one) => isSameField(one, column));
        return column.records.map(({ values }) => field && bestValue(values, field));
      });
    return { key, filled: found.filter(Boolean).length, records: found.length };
  });
}
