// Every environment variable, declared once with its default. docs/deployment.md describes each.

import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../core/dom/limits.ts';
import * as check from './checks.ts';
import { isAllowance } from './loading/address-guard.ts';
import { type Proxies, proxiesIn } from './loading/proxies.ts';
import { DEFAULT_HEAP_MB } from './workers/heap.ts';

const LOG_LEVELS = ['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent'] as const;
const MB = 1024 * 1024;
/** Twice this still fits in one JavaScript string, as a JSON body has to. */
const LARGEST_TEXT_BYTES = 250_000_000;
/** Nodes are numbered in 32 bits. */
const LARGEST_COUNT = 2 ** 31 - 1;
export const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export const wholeNumber = (least: number, most: number): z.ZodType<number, unknown> =>
  z.preprocess((text) => (/^\d+$/.test(String(text)) ? Number(text) : text), check.wholeNumber(least, most));

function commaSeparated(isItem: (item: string) => boolean, items: string): z.ZodType<string[], string> {
  return z
    .string()
    .transform((text) => text.split(',').flatMap((item) => item.trim() || []))
    .refine((list) => list.length > 0 && list.every(isItem), `must be a comma-separated list of ${items}`);
}

/** ioredis would take anything else for database 0. */
function namesDatabase(address: string): boolean {
  if (!URL.canParse(address)) return true;
  const { pathname, searchParams } = new URL(address);
  return /^(?:\/\d*\/?)?$/.test(pathname) && searchParams.getAll('db').every((db) => /^\d+$/.test(db));
}

const keys = commaSeparated((key) => /^[\x21-\x7e]+$/.test(key), 'keys in ASCII, without spaces').default([]);

const VARIABLES = {
  port: ['PORT', wholeNumber(0, 65_535).default(3000)],
  host: ['HOST', z.string().default('127.0.0.1')],
  logLevel: ['LOG_LEVEL', z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info')],
  workers: ['SKOGA_WORKERS', wholeNumber(1, 1024).default(availableParallelism)],
  dataDir: ['SKOGA_DATA_DIR', z.string().default('./data')],
  redisUrl: [
    'SKOGA_REDIS_URL',
    z
      .url({
        protocol: /^rediss?$/,
        hostname: /./,
        error: 'must be an address such as redis://HOST:6379 or rediss://…',
      })
      .refine(namesDatabase, 'must be an address whose database is a number, as in redis://HOST:6379/1')
      .optional(),
  ],
  apiKeys: ['SKOGA_API_KEY', keys],
  adminKeys: ['SKOGA_ADMIN_KEY', keys],
  fetchAllow: [
    'SKOGA_FETCH_ALLOW',
    commaSeparated(isAllowance, 'hosts, addresses or CIDR ranges, without scheme or port').default([]),
  ],
  proxy: [
    'SKOGA_PROXY',
    z.url({ protocol: /^https?$/, hostname: /./, error: 'must be an address such as http://HOST:3128' }).optional(),
  ],
  browser: ['SKOGA_BROWSER', z.string().optional()],
  maxRenders: ['SKOGA_MAX_RENDERS', wholeNumber(1, 1024).default(4)],
  renderTimeoutMs: ['SKOGA_RENDER_TIMEOUT_MS', wholeNumber(1, HOUR_MS).default(20_000)],
  maxPageBytes: ['SKOGA_MAX_PAGE_BYTES', wholeNumber(1, LARGEST_TEXT_BYTES).default(20 * MB)],
  maxAnswerBytes: ['SKOGA_MAX_ANSWER_BYTES', wholeNumber(1, LARGEST_TEXT_BYTES).default(100 * MB)],
  maxNodes: ['SKOGA_MAX_NODES', wholeNumber(1, LARGEST_COUNT).default(DEFAULT_LIMITS.maxNodes)],
  maxDepth: ['SKOGA_MAX_DEPTH', wholeNumber(1, LARGEST_COUNT).default(DEFAULT_LIMITS.maxDepth)],
  maxRedirects: ['SKOGA_MAX_REDIRECTS', wholeNumber(0, 100).default(10)],
  maxRequests: ['SKOGA_MAX_REQUESTS', wholeNumber(1, LARGEST_COUNT).default(256)],
  maxFetches: ['SKOGA_MAX_FETCHES', wholeNumber(1, LARGEST_COUNT).default(128)],
  maxBufferedBytes: ['SKOGA_MAX_BUFFERED_BYTES', wholeNumber(1, Number.MAX_SAFE_INTEGER).default(256 * MB)],
  workerHeapMb: ['SKOGA_WORKER_HEAP_MB', wholeNumber(32, 65_536).default(DEFAULT_HEAP_MB)],
  extractTimeoutMs: ['SKOGA_EXTRACT_TIMEOUT_MS', wholeNumber(1, HOUR_MS).default(10_000)],
  fetchTimeoutMs: ['SKOGA_FETCH_TIMEOUT_MS', wholeNumber(1, HOUR_MS).default(15_000)],
  requestTimeoutMs: ['SKOGA_REQUEST_TIMEOUT_MS', wholeNumber(1, HOUR_MS).default(25_000)],
  drainTimeoutMs: ['SKOGA_DRAIN_TIMEOUT_MS', wholeNumber(0, HOUR_MS).default(25_000)],
  maxTrainBytes: ['SKOGA_MAX_TRAIN_BYTES', wholeNumber(1, 2 * LARGEST_TEXT_BYTES).default(100 * MB)],
  maxTrainPages: ['SKOGA_MAX_TRAIN_PAGES', wholeNumber(1, LARGEST_COUNT).default(1000)],
  maxTrainNodes: ['SKOGA_MAX_TRAIN_NODES', wholeNumber(1, LARGEST_COUNT).default(2_000_000)],
  maxTrainJobs: ['SKOGA_MAX_TRAIN_JOBS', wholeNumber(1, 10_000).default(16)],
  trainTimeoutMs: ['SKOGA_TRAIN_TIMEOUT_MS', wholeNumber(1, DAY_MS).default(600_000)],
  trainHeapMb: ['SKOGA_TRAIN_HEAP_MB', wholeNumber(32, 65_536).default(2048)],
  trainKeepMs: ['SKOGA_TRAIN_KEEP_MS', wholeNumber(100, 365 * DAY_MS).default(7 * DAY_MS)],
  trainLockMs: ['SKOGA_TRAIN_LOCK_MS', wholeNumber(500, HOUR_MS).default(15_000)],
  maxModelBytes: ['SKOGA_MAX_MODEL_BYTES', wholeNumber(1, LARGEST_TEXT_BYTES).default(20 * MB)],
  modelCacheBytes: ['SKOGA_MODEL_CACHE_BYTES', wholeNumber(1, Number.MAX_SAFE_INTEGER).default(128 * MB)],
  redisTimeoutMs: ['SKOGA_REDIS_TIMEOUT_MS', wholeNumber(100, HOUR_MS).default(5000)],
} as const;

export const SETTING_NAMES: readonly string[] = Object.values(VARIABLES).map(([name]) => name);

export type Environment = Readonly<Record<string, string | undefined>>;

/** For each setting, the name of its variable and the schema that reads it. */
type VariableTable = Readonly<Record<string, readonly [name: string, schema: z.ZodType]>>;
export type SettingsOf<Table extends VariableTable> = { readonly [Key in keyof Table]: z.output<Table[Key][1]> };

/** An empty variable counts as unset. The error names every variable that is wrong. */
export function readVariables<Table extends VariableTable>(table: Table, environment: Environment): SettingsOf<Table> {
  const faults: string[] = [];
  const settings = Object.entries(table).map(([key, [name, schema]]) => {
    const { data, error } = schema.safeParse(environment[name] || undefined);
    for (const { message } of error?.issues ?? []) faults.push(`${name} ${message}.`);
    return [key, data];
  });
  if (faults.length > 0) throw new Error(faults.join(' '));
  return Object.fromEntries(settings);
}

export interface Settings extends Omit<SettingsOf<typeof VARIABLES>, keyof Limits | 'proxy'> {
  readonly proxy: Proxies | undefined;
  readonly limits: Limits;
  /** A page's wait for a thread does not count toward its deadline. */
  readonly batch?: boolean;
}

export function readSettings(environment: Environment): Settings {
  const { maxNodes, maxDepth, ...settings } = readVariables(VARIABLES, environment);
  return { ...settings, proxy: proxiesIn(environment), limits: { maxNodes, maxDepth } };
}

/**
 * For a process that takes pages at its own pace, `width` at once. No client waits on it, so a page may stand behind
 * slow ones for as long as they take. Fetching and extracting keep their own deadlines.
 */
export function batchSettings(settings: Settings, width: number): Settings {
  return { ...settings, maxRequests: width, maxFetches: width, requestTimeoutMs: DAY_MS, batch: true };
}
