// Models in Redis: a hash for each, with its index and a field for each file, and a set of their names.

import { asBuffer } from '../../pages/payload.ts';
import type { ServedModel } from '../../served-model.ts';
import type { Settings } from '../../settings.ts';
import { type ModelChange, REVISION, type StorageBackend } from '../model-index.ts';
import { ModelStore } from '../model-store.ts';
import { RedisConnection } from './connection.ts';
import { RedisJobQueue } from './job-queue.ts';

const NAMES = 'skoga:models';
const keyOf = (name: string): string => `skoga:model:${name}`;

// Indexes are compared by Redis, as bytes. An empty one stands for none. The added keys and their files follow, then
// the dropped keys.
const COMMIT = `
local name, expected, index, last = ARGV[1], ARGV[2], ARGV[3], 4 + 2 * ARGV[4]
if (redis.call('HGET', KEYS[1], 'index') or '') ~= expected then return 0 end
for i = 5, last, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
redis.call('HSET', KEYS[1], 'index', index)
for i = last + 1, #ARGV do redis.call('HDEL', KEYS[1], ARGV[i]) end
redis.call('SADD', KEYS[2], name)
return 1`;

const REMOVE = `
if ARGV[2] ~= '' and redis.call('HGET', KEYS[1], 'index') ~= ARGV[2] then return 0 end
redis.call('SREM', KEYS[2], ARGV[1])
return redis.call('DEL', KEYS[1])`;

/** An index is ASCII. Read as Latin-1, a damaged one too goes back as the bytes that it was. */
const INDEX_ENCODING = 'latin1';

class RedisBackend implements StorageBackend {
  private readonly connection: RedisConnection;

  constructor(connection: RedisConnection) {
    this.connection = connection;
  }

  names(): Promise<string[]> {
    return this.connection.call((redis) => redis.smembers(NAMES));
  }

  async index(name: string): Promise<string | undefined> {
    return (await this.connection.call((redis) => redis.hgetBuffer(keyOf(name), 'index')))?.toString(INDEX_ENCODING);
  }

  async revisions(name: string): Promise<string[]> {
    return (await this.connection.call((redis) => redis.hkeys(keyOf(name)))).filter((field) => REVISION.test(field));
  }

  async file(name: string, key: string): Promise<Uint8Array | undefined> {
    return (await this.connection.call((redis) => redis.hgetBuffer(keyOf(name), key))) ?? undefined;
  }

  async commit(name: string, { expected = '', index, added = [], dropped = [] }: ModelChange): Promise<boolean> {
    const indexes = [expected, index].map((text) => Buffer.from(text, INDEX_ENCODING));
    const files = added.flatMap(({ key, file }) => [key, asBuffer(file)]);
    const values = [name, ...indexes, added.length, ...files, ...dropped];
    return (await this.connection.call((redis) => redis.eval(COMMIT, 2, keyOf(name), NAMES, ...values))) === 1;
  }

  async remove(name: string, expected = ''): Promise<boolean> {
    const index = Buffer.from(expected, INDEX_ENCODING);
    return (await this.connection.call((redis) => redis.eval(REMOVE, 2, keyOf(name), NAMES, name, index))) === 1;
  }
}

export async function redisStorage(
  url: string,
  settings: Settings,
  builtIn: ServedModel,
): Promise<{ models: ModelStore; jobs: RedisJobQueue; close(): Promise<void> }> {
  const connection = await RedisConnection.open(url, settings.redisTimeoutMs);
  return {
    models: new ModelStore(new RedisBackend(connection), builtIn, settings.modelCacheBytes),
    jobs: new RedisJobQueue(connection, { url, keepMs: settings.trainKeepMs, lockMs: settings.trainLockMs }),
    close: async () => connection.close(),
  };
}
