// The shapes of answers, for the OpenAPI document. Answers are not checked against them as they are sent.

import { z } from 'zod';
import { type FieldType, TYPED_FIELDS, type TypedName } from '../../core/typed-fields.ts';
import {
  AVAILABILITIES,
  LABEL_NAMES,
  LAYOUTS,
  PAGE_TYPES,
  type TypedFields,
  type ValueOfType,
} from '../../core/types.ts';
import { type ServedAnswer, STOP_REASONS } from '../../engine/answer.ts';
import { PROBLEMS, type ProblemBody, type ProblemCode } from '../../engine/problem.ts';

const textOrNull = (description: string) => z.string().nullable().describe(description);

const VALUES: { [Type in FieldType]: z.ZodType<ValueOfType[Type], ValueOfType[Type]> } = {
  text: z.string(),
  address: z.string(),
  availability: z.enum(AVAILABILITIES),
  index: z.int().min(0),
  price: z.object({
    amount: z.number(),
    max: z.number().optional().describe('The high end of a range.'),
    currency: textOrNull('An ISO 4217 code. Null for a bare `$` that nothing settles.'),
    text: z.string().describe('As the page writes it.'),
  }),
  date: z.object({
    iso: textOrNull('ISO 8601, only as precise as the page is.'),
    end: z.string().optional().describe('The last day or time of a range.'),
    text: z.string(),
  }),
  rating: z.object({
    value: z.number().nullable(),
    best: z.number().nullable().describe('The top of the scale.'),
    count: z.number().nullable().describe('Of reviews.'),
  }),
};

const typedFields = Object.fromEntries(
  Object.entries(TYPED_FIELDS).map(([name, { type, description }]): [string, z.ZodType] => {
    const value = VALUES[type].nullable();
    return [name, description ? value.describe(description) : value];
  }),
) as { [Name in TypedName]: z.ZodType<TypedFields[Name], TypedFields[Name]> };

export const problemSchema = z.object({
  type: z.literal('about:blank'),
  title: z.string(),
  status: z.int().min(400).max(599),
  code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
  retryable: z.boolean().describe('Whether the same request may succeed later.'),
  detail: z.string().describe('What went wrong, and what to do.'),
  upstreamStatus: z
    .int()
    .min(100)
    .max(999)
    .optional()
    .describe('With `fetch-failed`, the status that the server gave.'),
}) satisfies z.ZodType<ProblemBody>;

const item = z.object({
  xpaths: z.array(z.string()).describe("The record's nodes. A last step may be `text()[n]`."),
  text: z.string().describe('What a reader sees.'),
  ...typedFields,
  fields: z
    .record(z.string(), z.string().nullable())
    .describe('Every aligned column as text, under the keys in `columns`.'),
  data: z.record(z.string(), z.any()).optional().describe('With a schema: exactly its keys, each of its type or null.'),
  pointer: z.string().optional().describe("For a list in JSON: the record's JSON Pointer."),
  html: z.string().optional().describe("The record's markup, with `include=html`."),
  markdown: z.string().optional().describe('The record as Markdown, with `include=markdown`.'),
  bodyMarkdown: z.string().optional().describe('Its body as Markdown, where it has one.'),
});

const record = item.extend({
  details: z
    .union([item, z.object({ problem: problemSchema })])
    .nullable()
    .optional()
    .describe(
      'With `details`: the record of its own page, or why that could not be read. Null where there was none to read.',
    ),
});

const region = z.object({
  pageUrl: z.string().optional().describe("With `maxPages`: the address of the region's page."),
  source: z.enum(['dom', 'json']).optional().describe("Whether the list is in the page's tree or in its JSON."),
  xpath: z.string().describe('Resolves with `document.evaluate` in a browser that parsed the same bytes.'),
  role: z.enum(['main', 'secondary']),
  layout: z.enum(LAYOUTS),
  confidence: z.number().min(0).max(1).describe('An estimate of the chance that the records are right.'),
  selector: textOrNull('A CSS selector that matches exactly these records, where one can.'),
  notes: z
    .array(z.object({ xpath: z.string(), text: z.string() }))
    .describe('What stands in the region and belongs to no record: headings, header rows, pagers.'),
  columns: z.array(z.string()).describe('The keys of `fields`, in order.'),
  sources: z
    .record(
      z.string(),
      z.object({
        column: textOrNull('A key of `fields`. Null for a value that no column shows, such as an address.'),
        confidence: z.number().min(0).max(1).describe('An estimate of the chance that a value is right.'),
      }),
    )
    .describe('For each typed field that some record has: where it came from.'),
  mapping: z
    .record(
      z.string(),
      z
        .object({
          from: z
            .string()
            .describe(
              "A typed field (`price.amount`), a column (`fields.weight`), or `css`. It starts with `details.` where the records' own pages have it.",
            ),
          confidence: z.number().min(0).max(1),
        })
        .nullable(),
    )
    .optional()
    .describe('With a schema: where each of its keys came from.'),
  detailColumns: z.array(z.string()).optional().describe('With `details`: the keys of `details.fields`.'),
  records: z.array(record).describe('In reading order.'),
  labels: z
    .array(z.object({ xpath: z.string(), label: z.enum(LABEL_NAMES) }))
    .optional()
    .describe('The label of each node inside the region, with `include=labels`.'),
});

const warning = z.object({
  code: z
    .string()
    .describe(
      'Such as `script-rendered`, `blocked`, `more-available`, `undecodable-bytes`, `clue-not-found` or `clue-not-in-list`.',
    ),
  message: z.string(),
});

export const answerSchema = z.object({
  url: textOrNull("The page's address, after any redirects."),
  model: z.string(),
  revision: z.string(),
  pageType: z
    .enum(PAGE_TYPES)
    .describe(
      'An `item` page is about one thing. Of a page that is no `list`, only comments and reviews are main lists.',
    ),
  nextPage: textOrNull("The address of the list's next page."),
  total: z.int().min(0).nullable().describe('How many records the site says that the whole list has.'),
  warnings: z.array(warning).describe('They keep a failure from looking like an empty list.'),
  truncated: z.int().min(0).optional().describe('With `limit`: how many records were left out.'),
  rendered: z.boolean().optional().describe('With `render`: whether a browser built the page.'),
  pages: z
    .array(z.object({ url: z.string(), records: z.int().min(0) }))
    .optional()
    .describe('With `maxPages`: the pages that were read.'),
  stopped: z.enum(STOP_REASONS).optional().describe('With `maxPages`: why the list was followed no further.'),
  complete: z
    .boolean()
    .optional()
    .describe('With `maxPages`: whether the list was read to its end, and nothing says that there is more.'),
  repeats: z.int().min(0).optional().describe('With `maxPages`: how many records were left out as copies.'),
  unreadDetails: z.int().min(0).optional().describe("With `details`: how many records' own pages could not be read."),
  regions: z.array(region).describe('Best first. Empty for a page with no records.'),
}) satisfies z.ZodType<ServedAnswer>;
