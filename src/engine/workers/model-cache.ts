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

/** Parsed models by revision. When it is full, the one that was used longest ago goes. */
export class ModelCache {
  private readonly capacity: number;
  private readonly models = new Map<string, Model>();

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get(served: ServedModel): Model {
    const { revision } = served;
    const model = this.models.get(revision) ?? parseServed(served);
    this.models.delete(revision);
    this.models.set(revision, model);
    if (this.models.size > this.capacity) {
      const [oldest] = this.models.keys();
      this.models.delete(oldest);
    }
    return model;
  }
}
