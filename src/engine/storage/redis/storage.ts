// Models in Redis: a hash for each, with its index and a field for each file, and a set of their names.

import { asBuffer } from '../../pages/payload.ts';
import { shippedModel } from '../../served-model.ts';
import type { Settings } from '../../settings.ts';
import type { JobQueue } from '../job-record.ts';
import { REVISION, type StorageBackend } from '../model-index.ts';
import { ModelStore } from '../model-store.ts';
import { RedisConnection, type ScriptValue } from './connection.ts';
import { redisJobQueue } from './job-queue.ts';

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

function redisBackend(connection: RedisConnection): StorageBackend {
  const file = async (name: string, key: string): Promise<Buffer | undefined> =>
    (await connection.call((redis) => redis.hgetBuffer(keyOf(name), key))) ?? undefined;
  const script = (source: string, name: string, ...values: ScriptValue[]): Promise<boolean> =>
    connection.script(source, [keyOf(name), NAMES], [name, ...values]);
  const bytesOf = (index = ''): Buffer => Buffer.from(index, INDEX_ENCODING);
  return {
    names: () => connection.call((redis) => redis.smembers(NAMES)),
    index: async (name) => (await file(name, 'index'))?.toString(INDEX_ENCODING),
    revisions: async (name) =>
      (await connection.call((redis) => redis.hkeys(keyOf(name)))).filter((field) => REVISION.test(field)),
    file,
    commit(name, { expected, index, added = [], dropped = [] }) {
      const files = added.flatMap(({ key, file }) => [key, asBuffer(file)]);
      return script(COMMIT, name, bytesOf(expected), bytesOf(index), added.length, ...files, ...dropped);
    },
    remove: (name, expected) => script(REMOVE, name, bytesOf(expected)),
  };
}

export async function redisStorage(
  url: string,
  settings: Settings,
): Promise<{ models: ModelStore; jobs: JobQueue; close(): Promise<void> }> {
  const builtIn = shippedModel();
  const connection = await RedisConnection.open(url, settings.redisTimeoutMs);
  return {
    models: new ModelStore(redisBackend(connection), builtIn, settings.modelCacheBytes),
    jobs: redisJobQueue(connection, url, settings),
    close: async () => connection.close(),
  };
}
