import type { Model } from '../../core/skoga/model.ts';
import { parseModel } from '../../core/skoga/model-file.ts';
import type { ServedModel } from '../models.ts';

/** Parsed models by revision. When it is full, the one that was used longest ago goes. */
export class ModelCache {
  private readonly capacity: number;
  private readonly models = new Map<string, Model>();

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get({ revision, file }: ServedModel): Model {
    const model = this.models.get(revision) ?? parseModel(new TextDecoder().decode(file));
    this.models.delete(revision);
    this.models.set(revision, model);
    if (this.models.size > this.capacity) {
      const [oldest] = this.models.keys();
      this.models.delete(oldest);
    }
    return model;
  }
}
