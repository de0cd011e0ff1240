// Grows the forests of nodes from labelled pages.

import { Forest, Readings } from '../classifier/boosted-trees.ts';
import { levelOf } from '../classifier/feature.ts';
import { FOREST_MEASURES, KNOWN_TO_FORESTS } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { isRecordPart, REC_I, startsRecord } from '../segment/skoga/labels.ts';
import { type Forests, SIEVE_FLOOR } from '../segment/skoga/node-scores.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import type { Lesson } from './training-set.ts';

const SIEVE: BoostingOptions = { trees: 16, leaves: 16, rate: 0.6, rows: 20_000, columnShare: 0.5, ridge: 10 };
const RECORD: BoostingOptions = { trees: 200, leaves: 24, rate: 0.1, rows: 16_000, columnShare: 0.2, ridge: 10 };
const CONTINUATION: BoostingOptions = { trees: 80, leaves: 16, rate: 0.2, rows: 4000, columnShare: 0.25, ridge: 5 };
/** The sieve learns from one in this many of the nodes that are no record's part. */
const THINNING = 5;
/** A page without records weighs as one with this many. */
const NOMINAL_RECORDS = 6;
/** Related and sponsored lists are no mistake, but the main list must stand above them. */
const OPTIONAL_WEIGHT = 0.15;

/** Measured nodes. All but `levels` is by row. */
class Rows {
  private levels = new Uint8Array(1 << 16);
  private readonly labels: number[] = [];
  private readonly weights: number[] = [];
  private readonly folds: number[] = [];

  /** `multiple` says how many nodes each one stands for. 0 leaves it out. */
  constructor(lessons: readonly Lesson[], multiple: (page: Readings<Context>, node: number, label: number) => number) {
    for (const { survey, truth, weight, fold } of lessons) {
      const context = new Context(survey);
      const readings = new Readings(context, KNOWN_TO_FORESTS);
      const records = truth.labels.filter(startsRecord).length || NOMINAL_RECORDS;
      // Pages count nearly alike, and a menu of 300 links counts for less than 300 mistakes.
      const pageWeight = weight * (10 / Math.max(records, 3)) ** 0.8;
      const optionalWeight = truth.labels.some(startsRecord) ? OPTIONAL_WEIGHT : 0;
      truth.labels.forEach((label, node) => {
        const times = node === 0 ? 0 : multiple(readings, node, label) * (truth.optional[node] ? optionalWeight : 1);
        if (times === 0) return;
        const crowd = isRecordPart(label)
          ? 1
          : Math.max(1, context.cousins.classes.countOf(node) / Math.max(records, 5));
        this.measure(context, node);
        this.labels.push(label);
        this.weights.push((times * pageWeight) / crowd ** 0.7);
        this.folds.push(fold);
      });
    }
  }

  private measure(context: Context, node: number): void {
    let at = this.labels.length * FOREST_MEASURES.length;
    if (at + FOREST_MEASURES.length > this.levels.length) {
      const larger = new Uint8Array(2 * this.levels.length);
      larger.set(this.levels);
      this.levels = larger;
    }
    for (const { scale, of } of FOREST_MEASURES) this.levels[at++] = levelOf(scale, of(context, node));
  }

  grow(options: BoostingOptions, target: (label: number) => boolean, heldOut?: number): Forest<Context> {
    const targets = Float32Array.from(this.labels, (label) => Number(target(label)));
    const weights = Float32Array.from(this.weights, (weight, row) => (this.folds[row] === heldOut ? 0 : weight));
    const trees = boost({ columns: FOREST_MEASURES, levels: this.levels, targets, weights }, options);
    return new Forest(trees, KNOWN_TO_FORESTS);
  }
}

/** Returns a function that grows forests from all the lessons, or all but one fold's. They share one sieve. */
export function forestGrower(lessons: readonly Lesson[]): (heldOut?: number) => Forests {
  // Each record counts double, since one that the sieve loses is lost for good.
  const thinned = new Rows(lessons, (_, node, label) =>
    isRecordPart(label) ? 2 : node % THINNING === 0 ? THINNING : 0,
  );
  const sieve = thinned.grow(SIEVE, isRecordPart);
  const passed = new Rows(lessons, (page, node) => Number(sieve.score(page, node, SIEVE_FLOOR) >= SIEVE_FLOOR));
  const followers = new Rows(lessons, ({ subject }, node, label) =>
    Number(isRecordPart(label) && subject.index[node] > 0),
  );
  return (heldOut) => ({
    sieve,
    record: passed.grow(RECORD, isRecordPart, heldOut),
    continuation: followers.grow(CONTINUATION, (label) => label === REC_I, heldOut),
  });
}
