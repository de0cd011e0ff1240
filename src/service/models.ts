// Where a request's model comes from.
import type { Model } from '../core/skoga/model.ts';
import { formatModel } from '../core/skoga/model-file.ts';
import { Problem } from './problem.ts';

export const DEFAULT_MODEL_NAME = 'default';

export interface ServedModel {
  readonly name: string;
  readonly revision: string;
  /** The model's file in shared memory: a task refers to it, and only a worker that has not seen it reads it. */
  readonly file: Uint8Array;
}

export interface ModelSource {
  /** Takes `name` or `name@revision`, and throws `unknown-model`. Called for every request, so it should cache. */
  resolve(reference: string): Promise<ServedModel>;
}

/** `content` is the model's file, as `formatModel` writes it. */
export function servedModel(name: string, revision: string, content: string | Uint8Array): ServedModel {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const file = new Uint8Array(new SharedArrayBuffer(bytes.length));
  file.set(bytes);
  return { name, revision, file };
}

/** A source that knows one model, as `default`. */
export function singleModel(model: Model): ModelSource {
  const served = servedModel(DEFAULT_MODEL_NAME, model.revision, formatModel(model));
  const pinned = `${served.name}@${served.revision}`;
  return {
    async resolve(reference) {
      if (reference === served.name || reference === pinned) return served;
      throw new Problem('unknown-model', `There is no model "${reference}". Ask for "${served.name}" or "${pinned}".`);
    },
  };
}
