// Trains the classifiers of nodes from labelled pages.
import { BoostedTrees, FeatureCache } from '../classifier/boosted-trees.ts';
import { binOf } from '../classifier/feature.ts';
import { CLASSIFIER_FEATURES, KNOWN_TO_CLASSIFIERS } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { isRecordPart, REC_I, startsRecord } from '../segment/skoga/labels.ts';
import { type NodeClassifiers, PREFILTER_FLOOR } from '../segment/skoga/node-scores.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import type { TrainingPage } from './training-set.ts';

const PREFILTER: BoostingOptions = { trees: 16, leaves: 16, rate: 0.6, rows: 20_000, columnShare: 0.5, ridge: 10 };
const RECORD: BoostingOptions = { trees: 160, leaves: 48, rate: 0.11, rows: 20_000, columnShare: 0.12, ridge: 10 };
const CONTINUATION: BoostingOptions = { trees: 100, leaves: 32, rate: 0.17, rows: 8000, columnShare: 0.2, ridge: 5 };
/** The prefilter learns from one in this many of the nodes that are no record's part. */
const THINNING = 5;
/** A page without records weighs as one with this many. */
const NOMINAL_RECORDS = 6;
/** Related and sponsored lists are no mistake, but the main list must stand above them. */
const OPTIONAL_WEIGHT = 0.1;

/** Described nodes. All but `bins` is by row. */
class NodeRows {
  private bins = new Uint8Array(1 << 16);
  private readonly labels: number[] = [];
  private readonly weights: number[] = [];
  private readonly folds: number[] = [];

  /** `multiple` says how many nodes each one stands for. 0 leaves it out. */
  constructor(
    trainingSet: readonly TrainingPage[],
    multiple: (page: FeatureCache<Context>, node: number, label: number) => number,
  ) {
    for (const { analysis, gold, weight, fold } of trainingSet) {
      const context = new Context(analysis);
      const cache = new FeatureCache(context, KNOWN_TO_CLASSIFIERS);
      const records = gold.labels.filter(startsRecord).length || NOMINAL_RECORDS;
      // Pages count nearly alike, and a menu of 300 links counts for less than 300 mistakes.
      const pageWeight = weight * (10 / Math.max(records, 3)) ** 0.8;
      const optionalWeight = gold.labels.some(startsRecord) ? OPTIONAL_WEIGHT : 0;
      gold.labels.forEach((label, node) => {
        const times = node === 0 ? 0 : multiple(cache, node, label) * (gold.optional[node] ? optionalWeight : 1);
        if (times === 0) return;
        const crowd = isRecordPart(label)
          ? 1
          : Math.max(1, context.samePath.classes.countOf(node) / Math.max(records, 5));
        this.describe(context, node);
        this.labels.push(label);
        this.weights.push((times * pageWeight) / crowd ** 0.7);
        this.folds.push(fold);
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

  fit(options: BoostingOptions, target: (label: number) => boolean, heldOut?: number): BoostedTrees<Context> {
    const targets = Float32Array.from(this.labels, (label) => Number(target(label)));
    const weights = Float32Array.from(this.weights, (weight, row) => (this.folds[row] === heldOut ? 0 : weight));
    const trees = boost({ columns: CLASSIFIER_FEATURES, bins: this.bins, targets, weights }, options);
    return new BoostedTrees(trees, KNOWN_TO_CLASSIFIERS);
  }
}

/**
 * Returns a function that trains classifiers from all the training set, or all but one fold's. They share one
 * prefilter.
 */
export function classifierTrainer(trainingSet: readonly TrainingPage[]): (heldOut?: number) => NodeClassifiers {
  // Each record counts double, since one that the prefilter loses is lost for good.
  const thinned = new NodeRows(trainingSet, (_, node, label) =>
    isRecordPart(label) ? 2 : node % THINNING === 0 ? THINNING : 0,
  );
  const prefilter = thinned.fit(PREFILTER, isRecordPart);
  const passed = new NodeRows(trainingSet, (page, node) =>
    Number(prefilter.score(page, node, PREFILTER_FLOOR) >= PREFILTER_FLOOR),
  );
  const followers = new NodeRows(trainingSet, ({ subject }, node, label) =>
    Number(isRecordPart(label) && subject.index[node] > 0),
  );
  return (heldOut) => ({
    prefilter,
    record: passed.fit(RECORD, isRecordPart, heldOut),
    continuation: followers.fit(CONTINUATION, (label) => label === REC_I, heldOut),
  });
}
