// Every environment variable, declared once with its default.
import { z } from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../core/page/limits.ts';

const LOG_LEVELS = ['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent'] as const;
/** Twice this still fits in one JavaScript string, as a JSON body has to. */
const LARGEST_PAGE_BYTES = 250_000_000;
/** Nodes are numbered in 32 bits. */
const LARGEST_COUNT = 2 ** 31 - 1;

function wholeNumber(least: number, most: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number(error).min(least, error).max(most, error));
}

const environmentSchema = z.object({
  PORT: wholeNumber(0, 65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info'),
  SKOGA_MAX_PAGE_BYTES: wholeNumber(1, LARGEST_PAGE_BYTES).default(20 * 1024 * 1024),
  SKOGA_MAX_NODES: wholeNumber(1, LARGEST_COUNT).default(DEFAULT_LIMITS.maxNodes),
  SKOGA_MAX_DEPTH: wholeNumber(1, LARGEST_COUNT).default(DEFAULT_LIMITS.maxDepth),
});

export interface Settings {
  readonly port: number;
  readonly host: string;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  readonly maxPageBytes: number;
  readonly limits: Limits;
}

/** An empty variable counts as unset. The error names every variable that is wrong. */
export function readSettings(environment: Readonly<Record<string, string | undefined>>): Settings {
  const given = Object.entries(environment).filter(([, value]) => value !== '');
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`).join(' '));
  return {
    port: data.PORT,
    host: data.HOST,
    logLevel: data.LOG_LEVEL,
    maxPageBytes: data.SKOGA_MAX_PAGE_BYTES,
    limits: { maxNodes: data.SKOGA_MAX_NODES, maxDepth: data.SKOGA_MAX_DEPTH },
  };
}
