import type { FeatureSpace } from './features/space.ts';
import type { NodeClassifiers } from './node-scores.ts';
import type { RegionClassifier } from './region-classifier.ts';
import type { ModelSettings } from './settings.ts';

/** The paper's statistical knowledge. A model trained from a few pages alone has no classifiers. */
export interface SkogaModel {
  readonly settings: ModelSettings;
  readonly nodeClassifiers?: NodeClassifiers;
  readonly space: FeatureSpace;
  readonly weights: Float64Array;
  /** The weights as the scorer reads them. */
  readonly sums: Float64Array;
  readonly regionClassifier?: RegionClassifier;
}
