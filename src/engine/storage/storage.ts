// Where models and training jobs are kept: in the data folder or in Redis, behind the same two interfaces.

import { resolve } from 'node:path';
import { shippedModel } from '../served-model.ts';
import type { Settings } from '../settings.ts';
import { FolderBackend } from './folder/backend.ts';
import { FolderJobQueue } from './folder/job-queue.ts';
import type { JobQueue } from './job-record.ts';
import { ModelStore } from './model-store.ts';

/** Where models and training jobs are kept. */
export interface Storage {
  readonly models: ModelStore;
  readonly jobs: JobQueue;
  /** Removes what a process that died left half-written. For a service as it starts. */
  removeDrafts?(): Promise<void>;
  close(): Promise<void>;
}

/** The folder is made by the first write, so a service that never trains needs none. */
export function folderStorage({ dataDir, modelCacheBytes, trainKeepMs }: Settings): Storage {
  const backend = new FolderBackend(resolve(dataDir, 'models'));
  return {
    models: new ModelStore(backend, shippedModel(), modelCacheBytes),
    jobs: new FolderJobQueue(resolve(dataDir, 'jobs'), trainKeepMs),
    removeDrafts: () => backend.removeDrafts(),
    close: async () => {},
  };
}

/** Opening it runs no training job, so a process that only extracts may open it too. It opens while Redis is down. */
export async function openStorage(settings: Settings): Promise<Storage> {
  if (settings.redisUrl === undefined) return folderStorage(settings);
  // ioredis and BullMQ take almost half a second to load.
  return (await import('./redis/storage.ts')).redisStorage(settings.redisUrl, settings);
}
