import type { FeatureSpace } from './features/space.ts';

/** The statistical knowledge: features and their weights. */
export interface Model {
  /** A hash of everything that decides the model's answers. */
  readonly revision: string;
  readonly space: FeatureSpace;
  readonly weights: Float64Array;
  /** The weights as the scorer reads them. */
  readonly sums: Float64Array;
}
