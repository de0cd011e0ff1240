// Learns a column's place from its value in some records: a linear SVM over the features of a record's values, by dual
// coordinate descent (Hsieh et al., 2008), and the delimiters round a value that is only part of a text.
import { countsOf } from '../collections.ts';
import { squashed, tidy } from '../text/words.ts';
import {
  bestValue,
  type Delimiter,
  type Excerpt,
  excerptOf,
  featureIndexOf,
  type ValueClassifier,
  WHOLE,
} from './template.ts';
import { isPosition, isWording, type RecordValue, steadyFeaturesOf } from './values.ts';

export interface LabelledRecord {
  readonly values: readonly RecordValue[];
  readonly chosen: RecordValue | undefined;
}

const C = 1;
const MOST_PASSES = 200;
const EPSILON = 0.01;
const DIGITS = 3;

interface Point {
  /** The bias is number 0, and the others count on from there. */
  readonly features: readonly number[];
  readonly sign: 1 | -1;
  /** How many values have just these features. */
  count: number;
  alpha: number;
}

function pointsOf(records: readonly LabelledRecord[], usable: readonly string[]): Point[] {
  // A value of which nothing is known is not the field.
  const points = new Map<string, Point>([['', { features: [0], sign: -1, count: Number.POSITIVE_INFINITY, alpha: 0 }]]);
  for (const { values, chosen } of records) {
    const index = featureIndexOf(values);
    const had = values.map(() => [0]);
    for (const [number, feature] of usable.entries()) for (const i of index.get(feature) ?? []) had[i].push(number + 1);
    for (const [i, value] of values.entries()) {
      // The same text in another place is neither right nor wrong.
      if (value !== chosen && value.text === chosen?.text) continue;
      const features = had[i];
      const sign = value === chosen ? 1 : -1;
      const id = `${sign} ${features.join()}`;
      const point = points.get(id) ?? { features, sign, count: 0, alpha: 0 };
      point.count++;
      points.set(id, point);
    }
  }
  return [...points.values()];
}

function fit(records: readonly LabelledRecord[], usable: readonly string[]): ValueClassifier {
  const points = pointsOf(records, usable);
  const weights = new Float64Array(usable.length + 1);
  for (let pass = 0, moved = Number.POSITIVE_INFINITY; pass < MOST_PASSES && moved > EPSILON; pass++) {
    moved = 0;
    for (const point of points) {
      const { features, sign, count, alpha } = point;
      let sum = 0;
      for (const feature of features) sum += weights[feature];
      point.alpha = Math.min(Math.max(alpha + (1 - sign * sum) / features.length, 0), C * count);
      const step = point.alpha - alpha;
      if (step !== 0) for (const feature of features) weights[feature] += sign * step;
      moved = Math.max(moved, Math.abs(step) * features.length);
    }
  }
  const [bias, ...others] = Array.from(weights, (weight) => weight && Number(weight.toFixed(DIGITS)));
  return {
    bias,
    weights: Object.fromEntries(others.flatMap((weight, i) => (weight === 0 ? [] : [[usable[i], weight]]))),
  };
}

export const missesOf = (records: readonly LabelledRecord[], classifier: ValueClassifier): number =>
  records.filter(({ values, chosen }) => bestValue(values, classifier)?.text !== chosen?.text).length;

/**
 * The features to try, in turn: the field's markup, then also the wording that all its values have, then its position,
 * which shifts where a neighbour is missing, then all else about it, and last the features of the other values.
 */
function* featureSets(records: readonly LabelledRecord[]): Generator<Set<string>> {
  const chosen = records.flatMap(({ chosen }) => chosen ?? []);
  const places = chosen.flatMap(steadyFeaturesOf);
  const markup = places.filter((feature) => !isPosition(feature));
  yield new Set(markup);
  const counts = countsOf(records.flatMap(({ values }) => [...featureIndexOf(values).keys()]));
  // The words of a single record are its data, and no part of the template.
  const isGeneral = (feature: string): boolean => !isWording(feature) || (counts.get(feature) as number) > 1;
  const own = chosen.flatMap(({ features }) => [...features]).filter(isGeneral);
  const usualWording = [...new Set(own)].filter(
    (feature) => isWording(feature) && chosen.every(({ features }) => features.has(feature)),
  );
  yield new Set([...markup, ...usualWording.filter((feature) => !isPosition(feature))]);
  yield new Set([...places, ...usualWording]);
  yield new Set(own);
  yield new Set([...counts.keys()].filter(isGeneral));
}

/** With the fewest kinds of feature that fit the records best. */
export function classifierOf(records: readonly LabelledRecord[]): ValueClassifier {
  const tried: [ValueClassifier, misses: number][] = [];
  for (const usable of featureSets(records)) {
    const classifier = fit(records, [...usable]);
    tried.push([classifier, missesOf(records, classifier)]);
    if (tried[tried.length - 1][1] === 0) break;
  }
  return tried.sort((a, b) => a[1] - b[1])[0][0];
}

const WORD_CHARACTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]/u;

/** Where a text holds another as whole words, or -1. */
export function indexOfWords(text: string, words: string): number {
  const [whole, sought] = [text, words].map((one) => one.toLowerCase().replace(/\s/g, ' '));
  const joins = (at: number): boolean =>
    at > 0 && [whole[at - 1], whole[at] ?? ''].every((c) => WORD_CHARACTER.test(c));
  let at = whole.indexOf(sought);
  while (at >= 0 && (joins(at) || joins(at + sought.length))) at = whole.indexOf(sought, at + 1);
  return at;
}

/** A line break, a run of marks or a word, with its spaces. */
const OPENING = /(?:\n| ?(?:[^\s\p{L}\p{N}]{1,3}|\p{L}{1,30}) ?)$/u;
const CLOSING = /^(?:\n| ?(?:[^\s\p{L}\p{N}]{1,3}|\p{L}{1,30}) ?)/u;
const REACH = 32;

/**
 * The delimiters round a value that is only part of a text, as in Kushmerick's left-right wrappers. A delimiter stands
 * in most of the column's texts. Without one, the whole text was named by a piece of it.
 */
export function excerptFor(given: string, text: string, column: readonly string[]): Excerpt {
  const sought = tidy(given);
  const start = indexOfWords(text, sought);
  // The point of `10.0` parts nothing.
  if (start < 0 || /^\d[.,]\d/.test(text.slice(start + sought.length - 1)) || squashed(text) === squashed(sought))
    return WHOLE;
  const [before, own, rest] = [
    text.slice(0, start),
    text.substr(start, sought.length),
    text.slice(start + sought.length),
  ];
  const usual = (mark: string | undefined, passed: string, further: number): Delimiter | null =>
    mark && 2 * column.filter((other) => other.includes(mark)).length > column.length
      ? [mark, passed.split(mark).length - 1 + further]
      : null;
  const excerpt = {
    after: usual(OPENING.exec(before.slice(-REACH))?.[0], before, 0),
    until: usual(CLOSING.exec(rest)?.[0], own, 1),
  };
  return squashed(excerptOf(text, excerpt) ?? '') === squashed(sought) ? excerpt : WHOLE;
}
