import type { ServedModel } from '../../served-model.ts';
import type { Settings } from '../../settings.ts';
import { ModelStore } from '../model-store.ts';
import type { Storage } from '../storage.ts';
import { RedisBackend } from './backend.ts';
import { RedisConnection } from './connection.ts';
import { RedisJobQueue } from './job-queue.ts';

export async function redisStorage(url: string, settings: Settings, builtIn: ServedModel): Promise<Storage> {
  const connection = await RedisConnection.open(url, settings.redisTimeoutMs);
  return {
    models: new ModelStore(new RedisBackend(connection), builtIn, settings.modelCacheBytes),
    jobs: new RedisJobQueue(connection, { url, keepMs: settings.trainKeepMs, lockMs: settings.trainLockMs }),
    close: async () => connection.close(),
  };
}
