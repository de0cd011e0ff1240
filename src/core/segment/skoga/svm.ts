// The structural SVM: the features that it has, where each one's weights lie, and the weights.
import { indicatorName } from '../../classifier/feature.ts';
import type { NodeFeature } from './features/node-features.ts';
import { TOKEN } from './features/tokens.ts';
import { type Family, SLOT_NAMES } from './labels.ts';

// The features that a model's SVM has, and where each one's weights lie.

const FAMILIES: readonly Family[] = ['node', 'child', 'sibling', 'triple'];
export const TOKEN_WIDTH = SLOT_NAMES.node.length;

/**
 * Weights lie in rows, one a feature, with a weight for each slot of its family. A feature has a row for each bin.
 * Level 0 reaches no threshold, so that row stays 0; it is there to spare the scorer a branch.
 */
export class FeatureSpace {
  /** Sorted by family. */
  readonly features: readonly NodeFeature[];
  /** By feature: where its rows start. The last entry is where the tokens' rows start. */
  readonly offsets: Int32Array;
  /** By family, in the order of `FAMILIES`: its first feature. The last entry is the number of features. */
  readonly familyStart: Int32Array;
  readonly tokenOffsets: ReadonlyMap<string, number>;
  /** The tokens of the nodes among whose children the model learnt from examples that records stand. */
  readonly adapted: ReadonlySet<string>;
  readonly dimension: number;

  constructor(features: readonly NodeFeature[], tokens: readonly string[] = [], adapted: Iterable<string> = []) {
    this.features = FAMILIES.flatMap((family) => features.filter((feature) => feature.family === family));
    this.offsets = new Int32Array(features.length + 1);
    this.familyStart = new Int32Array(FAMILIES.length + 1);
    this.features.forEach(({ family, thresholds }, i) => {
      this.offsets[i + 1] = this.offsets[i] + (thresholds.length + 1) * SLOT_NAMES[family].length;
      this.familyStart.fill(i + 1, FAMILIES.indexOf(family) + 1);
    });
    const firstToken = this.offsets[features.length];
    this.tokenOffsets = new Map(tokens.map((name, i) => [name, firstToken + i * TOKEN_WIDTH]));
    this.adapted = new Set(adapted);
    this.dimension = firstToken + tokens.length * TOKEN_WIDTH;
  }

  /** Every feature, with its name and the start of its row. */
  *indicators(): Generator<{ name: string; family: Family; offset: number }> {
    for (const [i, { name, family, thresholds }] of this.features.entries()) {
      for (const [step, threshold] of thresholds.entries()) {
        yield {
          name: indicatorName(name, threshold),
          family,
          offset: this.offsets[i] + (step + 1) * SLOT_NAMES[family].length,
        };
      }
    }
    for (const [name, offset] of this.tokenOffsets) yield { name, family: 'node', offset };
  }

  /** A node at some bin has the features of all thresholds up to it. This sums those rows, so that one read serves. */
  cumulative(weights: Float64Array, sums = new Float64Array(weights.length)): Float64Array {
    sums.set(weights);
    this.features.forEach(({ family }, i) => {
      const width = SLOT_NAMES[family].length;
      for (let at = this.offsets[i] + width; at < this.offsets[i + 1]; at++) sums[at] += sums[at - width];
    });
    return sums;
  }

  /** The other way about: turns counts of nodes at each bin into counts of nodes that reach each threshold. */
  spread(counts: Float64Array): void {
    this.features.forEach(({ family }, i) => {
      const width = SLOT_NAMES[family].length;
      for (let at = this.offsets[i + 1] - 1; at >= this.offsets[i] + 2 * width; at--) counts[at - width] += counts[at];
      counts.fill(0, this.offsets[i], this.offsets[i] + width);
    });
  }
}

const DIGITS = 4;

export class Svm {
  readonly space: FeatureSpace;
  readonly weights: Float64Array;
  /** The weights as the scorer reads them. */
  readonly sums: Float64Array;

  constructor(space: FeatureSpace, weights: Float64Array) {
    this.space = space;
    this.weights = weights;
    this.sums = space.cumulative(weights);
  }

  /** As a model file holds it: the weights by indicator and by label. */
  toJSON(): { features: Record<string, Record<string, number>>; adapted: string[] } {
    const features: Record<string, Record<string, number>> = {};
    for (const { name, family, offset } of this.space.indicators()) {
      const row = SLOT_NAMES[family]
        .map((slot, i): [string, number] => [slot, Number(this.weights[offset + i].toPrecision(DIGITS))])
        .filter(([, weight]) => Math.abs(weight) > 1e-7);
      if (row.length > 0 || !TOKEN.test(name)) features[name] = Object.fromEntries(row);
    }
    return { features, adapted: [...this.space.adapted].sort() };
  }
}
