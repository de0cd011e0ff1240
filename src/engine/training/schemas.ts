// The fields and sizes of the requests that train and change models.

import { z } from 'zod';
import { FIELD_KEY, MOST_FIELDS } from '../../core/teaching/examples/fields/column.ts';
import { listOf, oneOf, text } from '../checks.ts';
import type { SizeLimit } from '../pages/payload.ts';
import { Problem } from '../problem.ts';
import { extractBodySchema } from '../request.ts';
import { JOB_ID } from '../storage/job-record.ts';
import { EXAMPLE_ID, MODEL_NAME, MODEL_NAME_RULE } from '../storage/model-index.ts';

const MOST_SELECTORS = 100;
const LONGEST_SELECTOR = 2000;
const MOST_SAMPLES = 100;
const LONGEST_SAMPLE = 2000;
const LONGEST_VALUE = 100_000;
const MOST_DROPPED = 1000;
/** Far past any useful value. It keeps the weights within what a model file may hold. */
const LARGEST_OPTION = 1_000_000;

const sizeLimit = (limit: number, detail: string): SizeLimit => ({
  limit,
  tooLarge: () => new Problem('too-large', detail),
});

export const trainBodyLimit = (most: number): SizeLimit =>
  sizeLimit(most, `A /train body may have at most ${most} bytes. Send fewer pages, or raise SKOGA_MAX_TRAIN_BYTES.`);

export const modelLimit = (most: number): SizeLimit =>
  sizeLimit(most, `A model may have at most ${most} bytes. To store a larger one, raise SKOGA_MAX_MODEL_BYTES.`);

export const ACTIVATE_LIMIT = sizeLimit(4096, 'The body is too large. Send only {"revision": "…"}.');

const { html, url, headers } = extractBodySchema.shape;
const flag = z.boolean('must be true or false');
const paths = z.array(z.string('must be a path'), 'must be a list of paths such as "/html[1]/body[1]/ul[1]/li[1]"');
const selector = text(LONGEST_SELECTOR);

// An answer of /extract can be sent back as it is. A record's other fields are read for corrections, and never refused.
const record = z.looseObject({ xpaths: paths }, 'must be an object with "xpaths"');
const region = z.object(
  { layout: z.unknown().optional(), records: z.array(record, 'must be a list of records') },
  'must be an object with "records"',
);

const VALUE_ERROR = `must be a number, or a string of 1 to ${LONGEST_VALUE} characters that is not blank`;
const value = z.union([text(LONGEST_VALUE).regex(/\S/, VALUE_ERROR), z.number()], VALUE_ERROR);
const fields = z
  .record(
    z.string(),
    z.array(value, 'must be a list of values, such as ["Uji Hills"]'),
    'must be an object such as {"farm": ["Uji Hills"]}',
  )
  .refine((given) => {
    const keys = Object.keys(given);
    return keys.length > 0 && keys.length <= MOST_FIELDS && keys.every((key) => FIELD_KEY.test(key));
  }, `must have 1 to ${MOST_FIELDS} keys, each of 1 to 100 characters with no space at either end`);

const example = z
  .strictObject(
    {
      html,
      url: url.describe('Fetched inside the job, unless there is `html`.'),
      headers,
      records: z
        .union(
          [selector, listOf(selector, 1, MOST_SELECTORS)],
          `must be a CSS selector of up to ${LONGEST_SELECTOR} characters, or a list of 1 to ${MOST_SELECTORS}`,
        )
        .optional()
        .describe('A CSS selector whose every match is a record, or a list of such selectors, one a region.'),
      scope: z
        .literal('item', 'must be "item"')
        .optional()
        .describe('The page is about one thing, and `fields` are values of that.'),
      regions: z
        .array(region, 'must be a list of regions')
        .optional()
        .describe(
          'As /extract answers them. A field that was corrected in them is learnt. An empty list means that the page has no records.',
        ),
      samples: listOf(text(LONGEST_SAMPLE), 2, MOST_SAMPLES)
        .optional()
        .describe('A piece of text from each of two or more records. The rest of their list is inferred.'),
      fields: fields
        .optional()
        .describe("Each key's value in one or more records. Alone, the records are the list that holds them."),
      optional: paths.optional().describe('Paths of zones whose lists count neither for nor against.'),
    },
    'must be an object such as {"html": "…", "records": "li.card"}',
  )
  .refine(
    ({ html, url }) => html !== undefined || url !== undefined,
    'needs its page as "html", or its address as "url"',
  )
  .refine(
    ({ records, regions, samples }) => [records, regions, samples].filter((way) => way !== undefined).length <= 1,
    'may have only one of "records", "regions" and "samples"',
  )
  .describe(
    'Has `html` or `url`, and one of `records`, `regions` and `samples`, or else `fields` or `label` attributes in the page.',
  );

const NUMBER_ERROR = `must be a number above 0 and up to ${LARGEST_OPTION}`;
const positive = z.number(NUMBER_ERROR).positive(NUMBER_ERROR).max(LARGEST_OPTION, NUMBER_ERROR).optional();
const ID_ERROR = 'must be an id that GET /models/NAME/examples lists';
const JOB_ID_ERROR = 'must be a UUID in lower case';
const EXAMPLES_ERROR = 'must be a list of one or more examples';

const trainFields = z.strictObject(
  {
    name: z
      .string(MODEL_NAME_RULE)
      .regex(MODEL_NAME, MODEL_NAME_RULE)
      .describe('The model that gets the new revision.'),
    base: text(200)
      .nullable()
      .optional()
      .describe(
        "The model to adapt, as `name` or `name@revision`. Null trains from nothing. Default `default`, or with `add` the kept examples' base.",
      ),
    examples: z.array(example, EXAMPLES_ERROR),
    add: flag.optional().describe("Learns from the name's kept examples too, and keeps all with the new revision."),
    keep: flag.optional().describe('Keeps the examples with the new revision, so that more can be added.'),
    drop: listOf(z.string(ID_ERROR).regex(EXAMPLE_ID, ID_ERROR), 0, MOST_DROPPED)
      .optional()
      .describe('With `add`: the ids of kept examples to go on without.'),
    id: z
      .string(JOB_ID_ERROR)
      .regex(JOB_ID, JOB_ID_ERROR)
      .optional()
      .describe("The job's id. A request that repeats it is given the same job."),
    validation: z.array(example, 'must be a list of examples').default([]).describe('Scored, and not learnt from.'),
    options: z
      .strictObject(
        {
          loss: oneOf(['record', 'region']).optional().describe("`record` (default), or the paper's `region`."),
          C: positive.describe('How much fitting the examples counts against staying near the base.'),
          epsilon: positive.describe('The precision at which training stops.'),
        },
        'must be an object of "loss", "C" or "epsilon"',
      )
      .default({}),
    activate: flag
      .default(true)
      .describe('With false, the revision serves only as `name@revision` until it is promoted.'),
  },
  'must be a JSON object such as {"name": "teashop", "examples": […]}',
);

export const trainBodySchema = trainFields
  .refine(({ examples, drop = [] }) => examples.length + drop.length > 0, { path: ['examples'], error: EXAMPLES_ERROR })
  .refine(({ add, drop }) => add || drop === undefined, { path: ['drop'], error: 'needs "add": true' })
  .refine(({ add, keep }) => !add || keep !== false, { path: ['keep'], error: 'cannot be false with "add"' });

export const activateBodySchema = z.strictObject(
  { revision: text(64).describe('One of the revisions that GET /models lists.') },
  'must be a JSON object such as {"revision": "3f9a1c0b72de"}',
);

export const importQuerySchema = z.strictObject({
  activate: oneOf(['true', 'false']).optional().describe('With `false`, the active revision stays. Default `true`.'),
});

/** What may stand beside a model's own fields. */
export const importBodySchema = z.object({ activate: flag.optional() });

export type TrainRequest = z.output<typeof trainBodySchema>;
export type ExampleFields = TrainRequest['examples'][number];
