// Models ready for use: the shipped one, and those that lie over it.
import { type Model, type ModelFile, modelOf } from '../core/models/model.ts';
import { ModelError, parseModel, trustedModel } from '../core/models/model-file.ts';
import { Problem } from './problem.ts';
import { DEFAULT_MODEL_NAME, DEFAULT_MODEL_PATH, fromModelFile, type ServedModel } from './served-model.ts';

let shipped: Model | undefined;

/** The model that ships with the package, read on first use. */
export function defaultModel(): Model {
  shipped ??= modelOf(fromModelFile(DEFAULT_MODEL_PATH, trustedModel));
  return shipped;
}

export const overShipped = (file: ModelFile): Model => modelOf(file, defaultModel);

/** Reads and checks a model file. */
export const readModel = (path: string): Model => overShipped(fromModelFile(path, parseModel));

/** The store has checked the file, but a replica of a later release may have written it. */
export function parseServed({ name, revision, file }: ServedModel): Model {
  if (name === DEFAULT_MODEL_NAME && revision === defaultModel().revision) return defaultModel();
  try {
    return overShipped(parseModel(new TextDecoder().decode(file)));
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    throw new Problem('unknown-model', `"${name}@${revision}" cannot be served. ${error.message}`);
  }
}
