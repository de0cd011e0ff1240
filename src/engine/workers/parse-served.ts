import type { Model } from '../../core/models/model.ts';
import { ModelError, parseModel } from '../../core/models/model-file.ts';
import { Problem } from '../problem.ts';
import type { ServedModel } from '../served-model.ts';

/** The store has checked the file, but a replica of a later release may have written it. */
export function parseServed({ name, revision, file }: ServedModel): Model {
  try {
    return parseModel(new TextDecoder().decode(file));
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    throw new Problem('unknown-model', `"${name}@${revision}" cannot be served. ${error.message}`);
  }
}
