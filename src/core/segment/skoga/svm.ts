// The structural SVM's weights.
import type { FeatureSpace } from './features/space.ts';
import { TOKEN } from './features/tokens.ts';
import { SLOT_NAMES } from './labels.ts';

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
