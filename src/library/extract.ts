// The library's `extract`, with its options and models.
import { parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { types } from 'node:util';
import { z } from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../core/dom/limits.ts';
import { extract as runPipeline } from '../core/extract.ts';
import type { Model } from '../core/models/model.ts';
import type { Options } from '../core/options.ts';
import { Refusal } from '../core/refusal.ts';
import type { AnswerRecord, AnswerRegion } from '../core/types.ts';
import { type ServedAnswer, servedAnswer } from '../engine/answer.ts';
import { defaultModel, readModel } from '../engine/models.ts';
import { shapeFor } from '../engine/options.ts';
import { checkedText, pageText } from '../engine/pages/page-text.ts';
import { withoutPassword } from '../engine/request.ts';
import { DEFAULT_MODEL_NAME } from '../engine/served-model.ts';

// Models as a caller holds them. The weights stay out of sight, so that their shape is free to change.

/** A trained model, from `loadModel`. */
export interface LoadedModel {
  /** Its file's name, without the extension. */
  readonly name: string;
  /** A hash of the model. */
  readonly revision: string;
}

const loaded = new WeakMap<object, Model>();

/** Reads a file that `skoga train` wrote or `GET /models/{name}` exported. Throws if it is missing or damaged. */
export function loadModel(path: string | URL): LoadedModel {
  const file = path instanceof URL ? fileURLToPath(path) : path;
  if (typeof file !== 'string') throw new TypeError('loadModel takes the path of a model file.');
  const weights = readModel(file);
  const model = Object.freeze({ name: parse(file).name, revision: weights.revision });
  loaded.set(model, weights);
  return model;
}

const isModel = (value: unknown): value is LoadedModel => loaded.has(value as object);

/** Without a model, those that ship with the package. */
export const weightsOf = (model?: LoadedModel): Model => (model && loaded.get(model)) ?? defaultModel();

// A zod schema in place of a JSON Schema, and the type that it gives to `data`.

/** A zod 4 schema, by its shape alone, so that it may come from the caller's own copy of zod. */
export interface ZodSchema<Input = unknown> {
  readonly _zod: { readonly input: Input };
}

type ValueOf<Value> = Value extends Date
  ? string | null
  : Value extends readonly (infer Item)[]
    ? NonNullable<ValueOf<Item>>[] | null
    : Value extends object
      ? DataOf<Value>
      : Exclude<Value, undefined> | null;

/** Every key is there, and any value may be null. Nothing is parsed, so these are the types before any transform. */
export type DataOf<Input> = { -readonly [Key in keyof Input]-?: ValueOf<Input[Key]> };

export interface AnswerWith<Data> extends Omit<ServedAnswer, 'regions'> {
  regions: (Omit<AnswerRegion, 'records'> &
    Required<Pick<AnswerRegion, 'mapping'>> & { records: (Omit<AnswerRecord, 'data'> & { data: Data })[] })[];
}

const converted = new WeakMap<object, unknown>();

/** Anything but a zod schema stays as it is. */
function asJsonSchema(schema: unknown): unknown {
  if (typeof schema !== 'object' || schema === null) return schema;
  if (!('_zod' in schema)) {
    if (!('_def' in schema)) return schema;
    throw new Refusal('invalid-request', 'The option "schema" is of zod 3. Write it with zod 4, or as a JSON Schema.');
  }
  const json =
    converted.get(schema) ??
    z.toJSONSchema(schema as z.ZodType, {
      io: 'input',
      unrepresentable: 'any',
      override({ zodSchema, jsonSchema }) {
        if (zodSchema._zod.def.type === 'date') Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
      },
    });
  converted.set(schema, json);
  return json;
}

// The library's options: the engine's, some of which take objects here, and the limits that a service has as settings.

export interface LibraryOptions extends Omit<Options, 'url' | 'now' | 'schema'> {
  /** Of one record: a JSON Schema, or a zod schema, which gives `data` its type. */
  readonly schema?: Options['schema'] | ZodSchema;
  /** The page's address, which links resolve against. Nothing is fetched. */
  readonly url?: string | URL;
  /** The instant that relative dates count from. Default: the clock. */
  readonly now?: string | Date;
  /** Default: the model that ships with the package. */
  readonly model?: LoadedModel;
  /** For a page given as bytes: the charset that its Content-Type declared. */
  readonly charset?: string;
  /** Default 2,000,000. */
  readonly maxNodes?: number;
  /** Default 2,000. */
  readonly maxDepth?: number;
}

type CheckedOptions = Options & Limits & Pick<LibraryOptions, 'model' | 'charset'>;

const LIMIT_ERROR = 'must be a whole number, above 0';
const limit = z.int32(LIMIT_ERROR).min(1, LIMIT_ERROR);
/** An invalid date stays as it is, and is refused. */
const asText = (value: unknown): unknown =>
  value instanceof URL || types.isDate(value) ? (value.toJSON() ?? value) : value;

const shared = shapeFor('library');
const optionsSchema = z.strictObject(
  {
    ...shared,
    url: z.preprocess(asText, shared.url).optional(),
    schema: z.preprocess(asJsonSchema, shared.schema).optional(),
    now: z.preprocess(asText, shared.now).optional(),
    model: z.custom<LoadedModel>(isModel, 'must be what loadModel(path) returned').optional(),
    maxNodes: limit.default(DEFAULT_LIMITS.maxNodes),
    maxDepth: limit.default(DEFAULT_LIMITS.maxDepth),
  },
  'must be an object such as { url: "https://…" }',
);

/** Its type fails the build where an option is missing from the public interface. */
const NAMES: readonly (keyof LibraryOptions)[] = optionsSchema.keyof().options;

function explain(issue: z.core.$ZodIssue): string {
  if (issue.path.length > 0) return `The option "${issue.path.join('.')}" ${issue.message}.`;
  if (issue.code !== 'unrecognized_keys') return `The options ${issue.message}.`;
  return `Unknown option "${issue.keys.join('", "')}". The options are ${NAMES.join(', ')}.`;
}

/** Throws a `Refusal` that names the options at fault. */
export function checkedBy<Checked>(rules: z.ZodType<Checked>, options: unknown): Checked {
  const { data, error } = rules.safeParse(options);
  if (error) throw new Refusal('invalid-request', error.issues.map(explain).join(' '));
  return data;
}

export const checkOptions = (options: unknown): CheckedOptions => checkedBy(optionsSchema, options);

function textOf(page: unknown, charset: string | undefined): string {
  if (typeof page === 'string') return checkedText(page, 'client');
  if (!types.isUint8Array(page)) {
    throw new Refusal('invalid-request', 'The page must be its HTML, as a string or as bytes.');
  }
  return pageText(page, undefined, 'client', charset);
}

/**
 * Finds the records of a page, on the calling thread. A page with none has no regions.
 * Throws a `Refusal` for a wrong option, and for a page that is empty, not HTML, or past the limits.
 */
export function extract<Input>(
  html: string | Uint8Array,
  options: LibraryOptions & { readonly schema: ZodSchema<Input> },
): AnswerWith<DataOf<Input>>;
export function extract(html: string | Uint8Array, options?: LibraryOptions): ServedAnswer;
export function extract(html: string | Uint8Array, options: LibraryOptions = {}): ServedAnswer {
  const { model, charset, maxNodes, maxDepth, now = new Date().toISOString(), ...asked } = checkOptions(options);
  if (typeof html === 'string' && /^https?:\/\/\S+$/i.test(html)) {
    throw new Refusal('invalid-request', 'This is an address. Fetch the page, and call extract(html, { url }).');
  }
  const weights = weightsOf(model);
  const limits = { maxNodes, maxDepth };
  const url = asked.url && withoutPassword(asked.url);
  const answer = runPipeline(textOf(html, charset), { ...asked, url, now, model: weights, limits });
  return servedAnswer(answer, { url }, model ?? { name: DEFAULT_MODEL_NAME, revision: weights.revision });
}
