import type { ServedModel } from '../../models.ts';
import type { Settings } from '../../settings.ts';
import type { Storage } from '../../storage.ts';
import { ModelStore } from '../model-store.ts';
import { RedisJobQueue } from './job-queue.ts';
import { Link } from './link.ts';
import { RedisShelf } from './shelf.ts';

export async function redisStorage(url: string, settings: Settings, builtIn: ServedModel): Promise<Storage> {
  const link = await Link.open(url, settings.redisTimeoutMs);
  return {
    models: new ModelStore(new RedisShelf(link), builtIn, settings.modelCacheBytes),
    jobs: new RedisJobQueue(link, { url, keepMs: settings.trainKeepMs, lockMs: settings.trainLockMs }),
    close: async () => link.close(),
  };
}
