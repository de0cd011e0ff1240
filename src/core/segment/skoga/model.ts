import type { FeatureSpace } from './features/space.ts';
import type { Forests } from './node-scores.ts';
import type { Review } from './region-classifier.ts';

/** The statistical knowledge. A model trained from a few pages alone has no forests and no review. */
export interface Knowledge {
  readonly forests?: Forests;
  readonly space: FeatureSpace;
  readonly weights: Float64Array;
  readonly review?: Review;
}

export interface Model extends Knowledge {
  /** A hash of everything that decides the model's answers. */
  readonly revision: string;
  /** The weights as the scorer reads them. */
  readonly sums: Float64Array;
}
