import type { TaughtField } from '../fields/taught/field.ts';
import type { SegmentationModel } from '../segment/segment.ts';
import type { JsonModel } from '../sources/json/model.ts';
import type { FieldModel } from './field-model.ts';

/** What a model file holds. */
export interface Model extends SegmentationModel {
  /** A file of the first release has none, nor has a model trained from nothing. */
  readonly fields?: FieldModel;
  /** Likewise. */
  readonly json?: JsonModel;
  /** What users taught it. */
  readonly taughtFields?: readonly TaughtField[];
  /** Where a service keeps its examples: a hash of those and their base. Other examples may give the same weights. */
  readonly keptExamples?: string;
  /** A hash of everything that decides the model's answers, and of `keptExamples`. */
  readonly revision: string;
}

/** The model, with the shipped one's parts in place of those that it lacks. */
export function withShippedParts(model: Model, shipped?: () => Model): Model {
  return {
    ...model,
    fields: model.fields ?? shipped?.().fields,
    json: model.json ?? shipped?.().json,
    clueClassifier: model.clueClassifier ?? shipped?.().clueClassifier,
  };
}
