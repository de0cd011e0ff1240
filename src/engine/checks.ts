// The checks that options and other fields of requests are made of. Each message follows the name of the field at fault.
import { z } from 'zod';
import { BUILT_IN_CLUES } from '../core/options.ts';
import { Problem } from './problem.ts';

const MOST_CLUES = 16;
const MOST_TERMS = 1000;
const LONGEST_TERM = 200;
const LONGEST_PATTERN = 1000;
const LONGEST_URL = 8192;
const LONGEST_HEADER = 16_384;

const quoted = (values: readonly string[]): string =>
  values
    .map((value) => `"${value}"`)
    .join(', ')
    .replace(/, (?=[^,]+$)/, ' or ');

export const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z.enum(values, `must be ${quoted(values)}`);

export function text(longest: number): z.ZodString {
  const error = `must be a string of 1 to ${longest} characters`;
  return z.string(error).min(1, error).max(longest, error);
}

export function listOf<Item extends z.ZodType>(item: Item, least: number, most: number): z.ZodArray<Item> {
  const error = `must be a list of ${least} to ${most} items`;
  return z.array(item, error).min(least, error).max(most, error);
}

/** A name that Node must know. `isKnown` may throw on one that it does not. */
function knownName(error: string, isKnown: (name: string) => boolean): z.ZodString {
  return z.string(error).refine((name) => {
    try {
      return name.length <= 100 && isKnown(name);
    } catch {
      return false;
    }
  }, error);
}

export const locale = knownName(
  'must be a language tag such as "de-DE"',
  (tag) => Intl.NumberFormat.supportedLocalesOf(tag).length > 0,
);

const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
export const currency = knownName('must be an ISO 4217 code such as "USD"', (code) =>
  CURRENCIES.has(code.toUpperCase()),
).toUpperCase();

export const timezone = knownName('must be an IANA name such as "Europe/Paris"', (timeZone) =>
  Boolean(Intl.DateTimeFormat('en', { timeZone })),
);

export const instant = z.iso.datetime({
  offset: true,
  error: 'must be an instant with its offset, such as "2026-03-01T12:00:00Z"',
});

const URL_ERROR = `must be an http or https address of at most ${LONGEST_URL} characters`;
export const address = z.url({ protocol: /^https?$/, error: URL_ERROR }).max(LONGEST_URL, URL_ERROR);

const MILLISECONDS_ERROR = 'must be a whole number of milliseconds, above 0';
export const milliseconds = z.int(MILLISECONDS_ERROR).min(1, MILLISECONDS_ERROR);

export function wholeNumber(least: number, most: number): z.ZodNumber {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.number(error).int(error).min(least, error).max(most, error);
}

const CHANCE_ERROR = 'must be a number from 0 to 1';
export const chance = z.number(CHANCE_ERROR).min(0, CHANCE_ERROR).max(1, CHANCE_ERROR);

/** Pages are read in every charset of the Encoding Standard. Node's own decoder lacks these two. */
const RARE_CHARSET = /^(?:iso-8859-16|x-user-defined)$/i;
export const charset = knownName(
  'must be the name of a charset, such as "windows-1252"',
  (name) => RARE_CHARSET.test(name) || Boolean(new TextDecoder(name)),
);

const builtInClue = oneOf(BUILT_IN_CLUES);
const clue = z.union(
  [
    builtInClue,
    z.strictObject({ terms: listOf(text(LONGEST_TERM), 1, MOST_TERMS) }),
    z.strictObject({ pattern: text(LONGEST_PATTERN) }),
  ],
  `must be ${quoted(BUILT_IN_CLUES)}, or {"terms": ["…"]} with 1 to ${MOST_TERMS} terms, or {"pattern": "…"}`,
);
export const clues = listOf(clue, 1, MOST_CLUES);
export const builtInClues = listOf(builtInClue, 1, MOST_CLUES);

const headerValue = text(LONGEST_HEADER)
  .regex(/^[\t\x20-\x7e\x80-\xff]*$/, 'must be one line of Latin-1 text')
  .optional();
const lowerCaseHeaders = z.strictObject(
  { 'user-agent': headerValue, 'accept-language': headerValue, cookie: headerValue, authorization: headerValue },
  'must be an object of "user-agent", "accept-language", "cookie" or "authorization"',
);
const withLowerCaseKeys = (value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).map(([name, content]) => [name.toLowerCase(), content]))
    : value;
export const headers = z.preprocess(withLowerCaseKeys, lowerCaseHeaders);
export const isHeaderName = (name: string): boolean => Object.hasOwn(lowerCaseHeaders.shape, name.toLowerCase());

const MOST_REPORTED = 5;
const LONGEST_NAME = 100;

/** The checked value, or an `invalid-request` that names the fields at fault. */
export function validate<Schema extends z.ZodObject>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, MOST_REPORTED).map((issue) => explain(issue, Object.keys(schema.shape)));
  throw new Problem('invalid-request', faults.join(' '));
}

function explain(issue: z.core.$ZodIssue, fields: readonly string[]): string {
  if (issue.code === 'unrecognized_keys') {
    const names = issue.keys
      .slice(0, MOST_REPORTED)
      .map((key) => JSON.stringify([...issue.path, key.slice(0, LONGEST_NAME)].join('.')));
    if (issue.path.length > 0) return `Unknown field ${names.join(', ')}.`;
    return `Unknown field ${names.join(', ')}. The fields are ${fields.join(', ')}.`;
  }
  return `${issue.path.length === 0 ? 'The body' : `"${issue.path.join('.')}"`} ${issue.message}.`;
}
