// The features that a model's SVM has, and where each one's weights lie.

import { featureName, type Measure } from '../../../classifier/feature.ts';
import { type Family, SLOT_NAMES } from '../labels.ts';

export const FAMILIES: readonly Family[] = ['node', 'child', 'sibling', 'triple'];
export const MARK_WIDTH = SLOT_NAMES.node.length;

/**
 * Weights lie in rows, one a feature, with a weight for each slot of its family. A measure has a row for each level.
 * Level 0 reaches no threshold, so that row stays 0; it is there to spare the scorer a branch.
 */
export class FeatureSpace {
  /** Sorted by family. */
  readonly measures: readonly Measure[];
  /** By measure: where its rows start. The last entry is where the marks' rows start. */
  readonly offsets: Int32Array;
  /** By family, in the order of `FAMILIES`: its first measure. The last entry is the number of measures. */
  readonly familyStart: Int32Array;
  readonly markOffsets: ReadonlyMap<string, number>;
  /** The marks of the nodes among whose children the model was taught that records stand. */
  readonly taught: ReadonlySet<string>;
  readonly dimension: number;

  constructor(measures: readonly Measure[], marks: readonly string[] = [], taught: Iterable<string> = []) {
    this.measures = FAMILIES.flatMap((family) => measures.filter((measure) => measure.family === family));
    this.offsets = new Int32Array(measures.length + 1);
    this.familyStart = new Int32Array(FAMILIES.length + 1);
    this.measures.forEach(({ family, scale }, i) => {
      this.offsets[i + 1] = this.offsets[i] + (scale.length + 1) * SLOT_NAMES[family].length;
      this.familyStart.fill(i + 1, FAMILIES.indexOf(family) + 1);
    });
    const firstMark = this.offsets[measures.length];
    this.markOffsets = new Map(marks.map((name, i) => [name, firstMark + i * MARK_WIDTH]));
    this.taught = new Set(taught);
    this.dimension = firstMark + marks.length * MARK_WIDTH;
  }

  /** Every feature, with its name and the start of its row. */
  *features(): Generator<{ name: string; family: Family; offset: number }> {
    for (const [i, { name, family, scale }] of this.measures.entries()) {
      for (const [step, threshold] of scale.entries()) {
        yield {
          name: featureName(name, threshold),
          family,
          offset: this.offsets[i] + (step + 1) * SLOT_NAMES[family].length,
        };
      }
    }
    for (const [name, offset] of this.markOffsets) yield { name, family: 'node', offset };
  }

  /** A node at some level has the features of all thresholds up to it. This sums those rows, so that one read serves. */
  cumulative(weights: Float64Array, sums = new Float64Array(weights.length)): Float64Array {
    sums.set(weights);
    this.measures.forEach(({ family }, i) => {
      const width = SLOT_NAMES[family].length;
      for (let at = this.offsets[i] + width; at < this.offsets[i + 1]; at++) sums[at] += sums[at - width];
    });
    return sums;
  }

  /** The other way about: turns counts of nodes at each level into counts of nodes that reach each threshold. */
  spread(counts: Float64Array): void {
    this.measures.forEach(({ family }, i) => {
      const width = SLOT_NAMES[family].length;
      for (let at = this.offsets[i + 1] - 1; at >= this.offsets[i] + 2 * width; at--) counts[at - width] += counts[at];
      counts.fill(0, this.offsets[i], this.offsets[i] + width);
    });
  }
}
