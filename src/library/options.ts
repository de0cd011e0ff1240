// The library's options. Those that it shares with POST /extract are checked by the same schema.
import { types } from 'node:util';
import { z } from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../core/dom/limits.ts';
import type { Options } from '../core/options.ts';
import { Refusal } from '../core/refusal.ts';
import { extractBodySchema } from '../engine/options.ts';
import { CHARSET_ERROR, isCharset } from '../engine/pages/charset.ts';
import { isModel, type Model } from './model.ts';

export interface ExtractOptions extends Omit<Options, 'url' | 'now'> {
  /** The page's address, which links resolve against. Nothing is fetched. */
  readonly url?: string | URL;
  /** The instant that relative dates count from. Default: the clock. */
  readonly now?: string | Date;
  /** Default: the model that ships with the package. */
  readonly model?: Model;
  /** For a page given as bytes: the charset that its Content-Type declared. */
  readonly charset?: string;
  /** Default 2,000,000. */
  readonly maxNodes?: number;
  /** Default 2,000. */
  readonly maxDepth?: number;
}

type CheckedOptions = Options & Limits & Pick<ExtractOptions, 'model' | 'charset'>;

const LIMIT_ERROR = 'must be a whole number, above 0';
const limit = z.int32(LIMIT_ERROR).min(1, LIMIT_ERROR);
/** An invalid date stays as it is, and is refused. */
const asText = (value: unknown): unknown =>
  value instanceof URL || types.isDate(value) ? (value.toJSON() ?? value) : value;

const { url, now, method, clues, scope, include, locale, currency, timezone } = extractBodySchema.shape;
const schema = z.strictObject(
  {
    url: z.preprocess(asText, url).optional(),
    model: z.custom<Model>(isModel, 'must be what loadModel(path) returned').optional(),
    ...{ method, clues, scope, include, locale, currency, timezone },
    now: z.preprocess(asText, now).optional(),
    charset: z.string(CHARSET_ERROR).refine(isCharset, CHARSET_ERROR).optional(),
    maxNodes: limit.default(DEFAULT_LIMITS.maxNodes),
    maxDepth: limit.default(DEFAULT_LIMITS.maxDepth),
  },
  'must be an object such as { url: "https://…" }',
);

function explain(issue: z.core.$ZodIssue): string {
  if (issue.path.length > 0) return `The option "${issue.path.join('.')}" ${issue.message}.`;
  if (issue.code !== 'unrecognized_keys') return `The options ${issue.message}.`;
  return `Unknown option "${issue.keys.join('", "')}". The options are ${Object.keys(schema.shape).join(', ')}.`;
}

/** Throws a `Refusal` that names the options at fault. */
export function checkOptions(options: unknown): CheckedOptions {
  const { data, error } = schema.safeParse(options);
  if (error) throw new Refusal('invalid-request', error.issues.map(explain).join(' '));
  return data;
}
