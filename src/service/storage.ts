// Where models and training jobs are kept: in the data folder, or in Redis.
import { resolve } from 'node:path';
import { formatModel } from '../core/models/model-file.ts';
import { defaultModel } from '../default-model.ts';
import { DEFAULT_MODEL_NAME, type ServedModel, servedModel } from './models.ts';
import type { Settings } from './settings.ts';
import { FolderJobQueue } from './store/folder/job-queue.ts';
import { FolderShelf } from './store/folder/shelf.ts';
import type { JobQueue } from './store/job-queue.ts';
import { ModelStore } from './store/model-store.ts';

export interface Storage {
  readonly models: ModelStore;
  readonly jobs: JobQueue;
  close(): Promise<void>;
}

function builtInModel(): ServedModel {
  const model = defaultModel();
  return servedModel(DEFAULT_MODEL_NAME, model.revision, formatModel(model));
}

/** The folder is made by the first write, so a service that never trains needs none. */
export function folderStorage({ dataDir, modelCacheBytes, trainKeepMs }: Settings): Storage {
  return {
    models: new ModelStore(new FolderShelf(resolve(dataDir, 'models')), builtInModel(), modelCacheBytes),
    jobs: new FolderJobQueue(resolve(dataDir, 'jobs'), trainKeepMs),
    close: async () => {},
  };
}

/** Opening it runs no training job, so a process that only extracts may open it too. It opens while Redis is down. */
export async function openStorage(settings: Settings): Promise<Storage> {
  if (settings.redisUrl === undefined) return folderStorage(settings);
  const builtIn = builtInModel();
  // ioredis and BullMQ take almost half a second to load.
  const { redisStorage } = await import('./store/redis/storage.ts');
  return redisStorage(settings.redisUrl, settings, builtIn);
}
