import type { Model } from '../core/models/model.ts';
import { parseModel } from '../core/models/model-file.ts';
import { DEFAULT_MODEL_PATH, fromModelFile } from './served-model.ts';

/** Reads and checks a model file. */
export const readModel = (path: string): Model => fromModelFile(path, parseModel);

let loaded: Model | undefined;

/** The model that ships with the package, read on first use. */
export function defaultModel(): Model {
  loaded ??= readModel(DEFAULT_MODEL_PATH);
  return loaded;
}
