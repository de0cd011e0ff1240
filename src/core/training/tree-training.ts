// Trains the classifiers of nodes from labelled pages.
import { BoostedTrees, FeatureCache } from '../classifier/boosted-trees.ts';
import { binOf } from '../classifier/feature.ts';
import { seededRandom } from '../random.ts';
import { CLASSIFIER_FEATURES, KNOWN_TO_CLASSIFIERS } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { isRecordPart, LABEL_COUNT, type Labelling, REC_I, startsRecord } from '../segment/skoga/labels.ts';
import { type NodeClassifiers, PREFILTER_FLOOR } from '../segment/skoga/node-scores.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import type { TrainingPage } from './training-set.ts';

const PREFILTER: BoostingOptions = {
  ...{ trees: 16, leaves: 16, rate: 0.6, rows: 20_000, columnShare: 1, ridge: 10 },
  ...{ featureCost: 5e-3, depthCost: 3e-4 },
};
const RECORD: BoostingOptions = {
  ...{ trees: 120, leaves: 44, rate: 0.15, rows: 60_000, columnShare: 0.15, ridge: 10 },
  ...{ featureCost: 1e-3, depthCost: 1e-4 },
};
const CONTINUATION: BoostingOptions = {
  ...{ trees: 100, leaves: 32, rate: 0.17, rows: 24_000, columnShare: 0.2, ridge: 5 },
  ...{ featureCost: 1e-3, depthCost: 5e-5 },
};
/** The prefilter learns from one in this many of the nodes that are no record's part. */
const THINNING = 8;
/** Of the nodes that have one path and one label, about this many stand for all. */
const MOST_ALIKE = 8;
/** A page without records weighs as one with this many. */
const NOMINAL_RECORDS = 6;
/** Related and sponsored lists are no mistake, but the main list must stand above them. */
const OPTIONAL_WEIGHT = 0.1;

/** By node: how many like nodes it stands for, or 0 where another stands for it. The first and last are always kept. */
function sampleOfAlike({ samePath: { classes } }: Context, labels: Labelling, random: () => number): number[] {
  const kindOf = (node: number): number => classes.of[node] * LABEL_COUNT + labels[node];
  const counts = new Int32Array(classes.size * LABEL_COUNT);
  const places = Array.from(labels, (_, node) => counts[kindOf(node)]++);
  return places.map((place, node) => {
    const count = counts[kindOf(node)];
    const times = place === 0 || place === count - 1 ? 1 : Math.max(1, count / MOST_ALIKE);
    return random() * times < 1 ? times : 0;
  });
}

/** Described nodes. All but `bins` is by row. */
class NodeRows {
  private bins = new Uint8Array(1 << 16);
  private readonly weights: number[] = [];
  readonly labels: number[] = [];
  readonly folds: number[] = [];
  readonly hasPrevious: boolean[] = [];

  /** `multiple` says how many nodes each one stands for. 0 leaves it out. */
  constructor(
    trainingSet: readonly TrainingPage[],
    multiple: (page: FeatureCache<Context>, node: number, label: number) => number,
  ) {
    const random = seededRandom(trainingSet.length);
    for (const { analysis, gold, weight, fold } of trainingSet) {
      const context = new Context(analysis);
      const cache = new FeatureCache(context, KNOWN_TO_CLASSIFIERS);
      const records = gold.labels.filter(startsRecord).length || NOMINAL_RECORDS;
      // Pages count nearly alike, and a menu of 300 links counts for less than 300 mistakes.
      const pageWeight = weight * (10 / Math.max(records, 3)) ** 0.8;
      const optionalWeight = gold.labels.some(startsRecord) ? OPTIONAL_WEIGHT : 0;
      const alike = sampleOfAlike(context, gold.labels, random);
      gold.labels.forEach((label, node) => {
        if (node === 0 || alike[node] === 0) return;
        const times = alike[node] * multiple(cache, node, label) * (gold.optional[node] ? optionalWeight : 1);
        if (times === 0) return;
        const crowd = isRecordPart(label)
          ? 1
          : Math.max(1, context.samePath.classes.countOf(node) / Math.max(records, 5));
        this.describe(context, node);
        this.labels.push(label);
        this.weights.push((times * pageWeight) / crowd ** 0.7);
        this.folds.push(fold);
        this.hasPrevious.push(context.index[node] > 0);
      });
    }
  }

  private describe(context: Context, node: number): void {
    let at = this.labels.length * CLASSIFIER_FEATURES.length;
    if (at + CLASSIFIER_FEATURES.length > this.bins.length) {
      const larger = new Uint8Array(2 * this.bins.length);
      larger.set(this.bins);
      this.bins = larger;
    }
    for (const { thresholds, of } of CLASSIFIER_FEATURES) this.bins[at++] = binOf(thresholds, of(context, node));
  }

  fit(
    options: BoostingOptions,
    target: (label: number) => boolean,
    paidFor: Set<string>,
    isUsed: (row: number) => boolean = () => true,
  ): BoostedTrees<Context> {
    const targets = Float32Array.from(this.labels, (label) => Number(target(label)));
    const weights = Float32Array.from(this.weights, (weight, row) => (isUsed(row) ? weight : 0));
    const trees = boost({ columns: CLASSIFIER_FEATURES, bins: this.bins, targets, weights }, options, paidFor);
    return new BoostedTrees(trees, KNOWN_TO_CLASSIFIERS);
  }
}

/**
 * Returns a function that trains classifiers from all the training set, or all but one fold's. They share one
 * prefilter.
 */
export function classifierTrainer(trainingSet: readonly TrainingPage[]): (heldOut?: number) => NodeClassifiers {
  const readByPrefilter = new Set<string>();
  // Each record counts double, since one that the prefilter loses is lost for good.
  const prefilter = new NodeRows(trainingSet, (_, node, label) =>
    isRecordPart(label) ? 2 : node % THINNING === 0 ? THINNING : 0,
  ).fit(PREFILTER, isRecordPart, readByPrefilter);
  const rows = new NodeRows(trainingSet, (page, node) =>
    Number(prefilter.score(page, node, PREFILTER_FLOOR) >= PREFILTER_FLOOR),
  );
  return (heldOut) => {
    const paidFor = new Set(readByPrefilter);
    const isUsed = (row: number): boolean => rows.folds[row] !== heldOut;
    const mayContinue = (row: number): boolean =>
      isUsed(row) && rows.hasPrevious[row] && isRecordPart(rows.labels[row]);
    return {
      prefilter,
      record: rows.fit(RECORD, isRecordPart, paidFor, isUsed),
      continuation: rows.fit(CONTINUATION, (label) => label === REC_I, paidFor, mayContinue),
    };
  };
}
