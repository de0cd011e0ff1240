// Where models and training jobs are kept.
import { defaultModel } from '../default-model.ts';
import { type ModelSource, singleModel } from './models.ts';
import type { Settings } from './settings.ts';

export interface Storage {
  readonly models: ModelSource;
  close(): Promise<void>;
}

/** Opening it runs no training job, so a process that only extracts may open it too. */
export async function openStorage(_settings: Settings): Promise<Storage> {
  return { models: singleModel(defaultModel()), close: async () => {} };
}
