// The fields of an /extract request, in the two forms that they can be sent in.
import { z } from 'zod';
import { BUILT_IN_CLUES, INCLUDES, METHODS, SCOPES } from '../core/options.ts';
import { FORMATS } from './formats/index.ts';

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

/** A name that `Intl` must know. It throws on one that is malformed. */
function intlName(error: string, isKnown: (name: string) => boolean): z.ZodString {
  return z.string(error).refine((name) => {
    try {
      return name.length <= 100 && isKnown(name);
    } catch {
      return false;
    }
  }, error);
}

const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
const URL_ERROR = `must be an http or https address of at most ${LONGEST_URL} characters`;
const TIMEOUT_ERROR = 'must be a whole number of milliseconds, above 0';

const builtInClue = oneOf(BUILT_IN_CLUES);
const clue = z.union(
  [
    builtInClue,
    z.strictObject({ terms: listOf(text(LONGEST_TERM), 1, MOST_TERMS) }),
    z.strictObject({ pattern: text(LONGEST_PATTERN) }),
  ],
  `must be ${quoted(BUILT_IN_CLUES)}, or {"terms": ["…"]} with 1 to ${MOST_TERMS} terms, or {"pattern": "…"}`,
);
const cluesOf = <Item extends z.ZodType>(item: Item) =>
  listOf(item, 1, MOST_CLUES)
    .optional()
    .describe('For the method `clue`: what every record holds. Default `["price"]`.');

const headerValue = text(LONGEST_HEADER)
  .regex(/^[\t\x20-\x7e\x80-\xff]*$/, 'must be one line of Latin-1 text')
  .optional();
const headers = z.strictObject(
  { 'user-agent': headerValue, 'accept-language': headerValue, cookie: headerValue, authorization: headerValue },
  'must be an object of "user-agent", "accept-language", "cookie" or "authorization"',
);
const withLowerCaseKeys = (value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).map(([name, content]) => [name.toLowerCase(), content]))
    : value;

const sharedFields = {
  url: z
    .url({ protocol: /^https?$/, error: URL_ERROR })
    .max(LONGEST_URL, URL_ERROR)
    .optional()
    .describe('Alone, it is fetched. With a page it is only the base for links, and nothing is fetched.'),
  model: text(200).default('default').describe("A model's name, or `name@revision` to pin one."),
  method: oneOf(METHODS).default('skoga').describe('`skoga` uses the model. `clue` looks for what `clues` names.'),
  scope: oneOf(SCOPES)
    .default('main')
    .describe('`main`: the lists that the page exists to show. `all`: the runner-up lists too, after them.'),
  include: listOf(oneOf(INCLUDES), 0, 16)
    .default([])
    .describe("`html` adds each record's markup, and `labels` each region's labels."),
  format: oneOf(FORMATS).optional().describe('Without it, the `Accept` header chooses, and then `json`.'),
  locale: intlName(
    'must be a language tag such as "de-DE"',
    (tag) => Intl.NumberFormat.supportedLocalesOf(tag).length > 0,
  )
    .optional()
    .describe('A BCP 47 tag, which settles ambiguous numbers and dates.'),
  currency: intlName('must be an ISO 4217 code such as "USD"', (code) => CURRENCIES.has(code.toUpperCase()))
    .toUpperCase()
    .optional()
    .describe('An ISO 4217 code, which settles a bare `$`.'),
  timezone: intlName('must be an IANA name such as "Europe/Paris"', (timeZone) =>
    Boolean(Intl.DateTimeFormat('en', { timeZone })),
  )
    .optional()
    .describe("The IANA time zone of the page's dates."),
  now: z.iso
    .datetime({ offset: true, error: 'must be an instant with its offset, such as "2026-03-01T12:00:00Z"' })
    .optional()
    .describe('The instant that relative dates count from. Default: the clock.'),
  timeoutMs: z
    .int(TIMEOUT_ERROR)
    .min(1, TIMEOUT_ERROR)
    .optional()
    .describe("A deadline for the whole request, where it is shorter than the service's own."),
};

export const extractBodySchema = z.strictObject(
  {
    html: z.string('must hold the page, as a string').optional().describe('The page. It is never decoded again.'),
    ...sharedFields,
    clues: cluesOf(clue),
    headers: z.preprocess(withLowerCaseKeys, headers).optional().describe('Sent with the fetch.'),
  },
  'must be a JSON object such as {"html": "…"}',
);

/** A list is a repeated key, so a list of one arrives as a string. */
const asList = (value: unknown): unknown => (typeof value === 'string' ? [value] : value);
const asNumber = (value: unknown): unknown =>
  typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;

export const extractQuerySchema = z.strictObject({
  ...sharedFields,
  include: z.preprocess(asList, sharedFields.include),
  clues: z.preprocess(asList, cluesOf(builtInClue)).optional(),
  timeoutMs: z.preprocess(asNumber, sharedFields.timeoutMs).optional(),
});

export type ExtractFields = Omit<z.output<typeof extractBodySchema>, 'html'>;
