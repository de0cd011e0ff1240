import type { SkogaModel } from '../segment/skoga/model.ts';

/** What a model file holds. */
export interface Model extends SkogaModel {
  /** A hash of everything that decides the model's answers. */
  readonly revision: string;
}
