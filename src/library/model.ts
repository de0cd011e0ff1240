// Models as a caller holds them. The weights stay out of sight, so that their shape is free to change.
import { parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Model } from '../core/models/model.ts';
import { defaultModel, readModel } from '../engine/models.ts';

/** A trained model, from `loadModel`. */
export interface LoadedModel {
  /** Its file's name, without the extension. */
  readonly name: string;
  /** A hash of the model. */
  readonly revision: string;
}

const loaded = new WeakMap<object, Model>();

/** Reads a file that `skoga train` wrote or `GET /models/{name}` exported. Throws if it is missing or damaged. */
export function loadModel(path: string | URL): LoadedModel {
  const file = path instanceof URL ? fileURLToPath(path) : path;
  if (typeof file !== 'string') throw new TypeError('loadModel takes the path of a model file.');
  const weights = readModel(file);
  const model = Object.freeze({ name: parse(file).name, revision: weights.revision });
  loaded.set(model, weights);
  return model;
}

export const isModel = (value: unknown): value is LoadedModel => loaded.has(value as object);

/** Without a model, those that ship with the package. */
export const weightsOf = (model?: LoadedModel): Model => (model && loaded.get(model)) ?? defaultModel();
