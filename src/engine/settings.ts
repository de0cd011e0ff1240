// Every environment variable, declared once with its default.
import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../core/dom/limits.ts';
import { isAllowance } from './loading/address-guard.ts';

const LOG_LEVELS = ['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent'] as const;
const MB = 1024 * 1024;
/** Twice this still fits in one JavaScript string, as a JSON body has to. */
const LARGEST_TEXT_BYTES = 250_000_000;
/** Nodes are numbered in 32 bits. */
const LARGEST_COUNT = 2 ** 31 - 1;
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

function wholeNumber(least: number, most: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number(error).min(least, error).max(most, error));
}

function commaSeparated(isItem: (item: string) => boolean, items: string): z.ZodType<string[], string> {
  return z
    .string()
    .transform((text) => text.split(',').flatMap((item) => item.trim() || []))
    .refine((list) => list.length > 0 && list.every(isItem), `must be a comma-separated list of ${items}`);
}

const keys = commaSeparated((key) => /^[\x21-\x7e]+$/.test(key), 'keys in ASCII, without spaces').default([]);

const environmentSchema = z.object({
  PORT: wholeNumber(0, 65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info'),
  SKOGA_WORKERS: wholeNumber(1, 1024).default(availableParallelism),
  SKOGA_DATA_DIR: z.string().default('./data'),
  SKOGA_REDIS_URL: z
    .url({ protocol: /^rediss?$/, hostname: /./, error: 'must be an address such as redis://HOST:6379 or rediss://…' })
    .optional(),
  SKOGA_API_KEY: keys,
  SKOGA_ADMIN_KEY: keys,
  SKOGA_FETCH_ALLOW: commaSeparated(isAllowance, 'hosts, addresses or CIDR ranges, without scheme or port').default([]),
  SKOGA_MAX_PAGE_BYTES: wholeNumber(1, LARGEST_TEXT_BYTES).default(20 * MB),
  SKOGA_MAX_ANSWER_BYTES: wholeNumber(1, LARGEST_TEXT_BYTES).default(100 * MB),
  SKOGA_MAX_NODES: wholeNumber(1, LARGEST_COUNT).default(DEFAULT_LIMITS.maxNodes),
  SKOGA_MAX_DEPTH: wholeNumber(1, LARGEST_COUNT).default(DEFAULT_LIMITS.maxDepth),
  SKOGA_MAX_REDIRECTS: wholeNumber(0, 100).default(10),
  SKOGA_MAX_REQUESTS: wholeNumber(1, LARGEST_COUNT).default(256),
  SKOGA_MAX_FETCHES: wholeNumber(1, LARGEST_COUNT).default(128),
  SKOGA_MAX_BUFFERED_BYTES: wholeNumber(1, Number.MAX_SAFE_INTEGER).default(256 * MB),
  SKOGA_WORKER_HEAP_MB: wholeNumber(32, 65_536).default(1024),
  SKOGA_EXTRACT_TIMEOUT_MS: wholeNumber(1, HOUR_MS).default(10_000),
  SKOGA_FETCH_TIMEOUT_MS: wholeNumber(1, HOUR_MS).default(15_000),
  SKOGA_REQUEST_TIMEOUT_MS: wholeNumber(1, HOUR_MS).default(25_000),
  SKOGA_DRAIN_TIMEOUT_MS: wholeNumber(0, HOUR_MS).default(25_000),
  SKOGA_MAX_TRAIN_BYTES: wholeNumber(1, 2 * LARGEST_TEXT_BYTES).default(100 * MB),
  SKOGA_MAX_TRAIN_PAGES: wholeNumber(1, LARGEST_COUNT).default(1000),
  SKOGA_MAX_TRAIN_NODES: wholeNumber(1, LARGEST_COUNT).default(2_000_000),
  SKOGA_MAX_TRAIN_JOBS: wholeNumber(1, 10_000).default(16),
  SKOGA_TRAIN_TIMEOUT_MS: wholeNumber(1, DAY_MS).default(600_000),
  SKOGA_TRAIN_HEAP_MB: wholeNumber(32, 65_536).default(2048),
  SKOGA_TRAIN_KEEP_MS: wholeNumber(100, 365 * DAY_MS).default(7 * DAY_MS),
  SKOGA_TRAIN_LOCK_MS: wholeNumber(500, HOUR_MS).default(15_000),
  SKOGA_MAX_MODEL_BYTES: wholeNumber(1, LARGEST_TEXT_BYTES).default(20 * MB),
  SKOGA_MODEL_CACHE_BYTES: wholeNumber(1, Number.MAX_SAFE_INTEGER).default(128 * MB),
  SKOGA_REDIS_TIMEOUT_MS: wholeNumber(100, HOUR_MS).default(5000),
});

export const SETTING_NAMES: readonly string[] = Object.keys(environmentSchema.shape);

export type Environment = Readonly<Record<string, string | undefined>>;

/** docs/deployment.md describes each. */
export interface Settings {
  readonly port: number;
  readonly host: string;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  readonly workers: number;
  readonly dataDir: string;
  readonly redisUrl: string | undefined;
  readonly apiKeys: readonly string[];
  readonly adminKeys: readonly string[];
  readonly fetchAllow: readonly string[];
  readonly maxPageBytes: number;
  readonly maxAnswerBytes: number;
  readonly limits: Limits;
  readonly maxRedirects: number;
  readonly maxRequests: number;
  readonly maxFetches: number;
  readonly maxBufferedBytes: number;
  readonly workerHeapMb: number;
  readonly extractTimeoutMs: number;
  readonly fetchTimeoutMs: number;
  readonly requestTimeoutMs: number;
  readonly drainTimeoutMs: number;
  readonly maxTrainBytes: number;
  readonly maxTrainPages: number;
  readonly maxTrainNodes: number;
  readonly maxTrainJobs: number;
  readonly trainTimeoutMs: number;
  readonly trainHeapMb: number;
  readonly trainKeepMs: number;
  readonly trainLockMs: number;
  readonly maxModelBytes: number;
  readonly modelCacheBytes: number;
  readonly redisTimeoutMs: number;
}

/** An empty variable counts as unset. The error names every variable that is wrong. */
export function readSettings(environment: Environment): Settings {
  const given = Object.entries(environment).filter(([, value]) => value !== '');
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`).join(' '));
  return {
    port: data.PORT,
    host: data.HOST,
    logLevel: data.LOG_LEVEL,
    workers: data.SKOGA_WORKERS,
    dataDir: data.SKOGA_DATA_DIR,
    redisUrl: data.SKOGA_REDIS_URL,
    apiKeys: data.SKOGA_API_KEY,
    adminKeys: data.SKOGA_ADMIN_KEY,
    fetchAllow: data.SKOGA_FETCH_ALLOW,
    maxPageBytes: data.SKOGA_MAX_PAGE_BYTES,
    maxAnswerBytes: data.SKOGA_MAX_ANSWER_BYTES,
    limits: { maxNodes: data.SKOGA_MAX_NODES, maxDepth: data.SKOGA_MAX_DEPTH },
    maxRedirects: data.SKOGA_MAX_REDIRECTS,
    maxRequests: data.SKOGA_MAX_REQUESTS,
    maxFetches: data.SKOGA_MAX_FETCHES,
    maxBufferedBytes: data.SKOGA_MAX_BUFFERED_BYTES,
    workerHeapMb: data.SKOGA_WORKER_HEAP_MB,
    extractTimeoutMs: data.SKOGA_EXTRACT_TIMEOUT_MS,
    fetchTimeoutMs: data.SKOGA_FETCH_TIMEOUT_MS,
    requestTimeoutMs: data.SKOGA_REQUEST_TIMEOUT_MS,
    drainTimeoutMs: data.SKOGA_DRAIN_TIMEOUT_MS,
    maxTrainBytes: data.SKOGA_MAX_TRAIN_BYTES,
    maxTrainPages: data.SKOGA_MAX_TRAIN_PAGES,
    maxTrainNodes: data.SKOGA_MAX_TRAIN_NODES,
    maxTrainJobs: data.SKOGA_MAX_TRAIN_JOBS,
    trainTimeoutMs: data.SKOGA_TRAIN_TIMEOUT_MS,
    trainHeapMb: data.SKOGA_TRAIN_HEAP_MB,
    trainKeepMs: data.SKOGA_TRAIN_KEEP_MS,
    trainLockMs: data.SKOGA_TRAIN_LOCK_MS,
    maxModelBytes: data.SKOGA_MAX_MODEL_BYTES,
    modelCacheBytes: data.SKOGA_MODEL_CACHE_BYTES,
    redisTimeoutMs: data.SKOGA_REDIS_TIMEOUT_MS,
  };
}
