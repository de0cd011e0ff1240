// The fields of the requests that train and change models.
import { z } from 'zod';
import { listOf, oneOf, text } from '../checks.ts';
import { extractBodySchema } from '../request.ts';
import { MODEL_NAME, MODEL_NAME_RULE } from '../storage/names.ts';

const MOST_SELECTORS = 100;
const LONGEST_SELECTOR = 2000;
const MOST_SAMPLES = 100;
const LONGEST_SAMPLE = 2000;
/** Far past any useful value. It keeps the weights within what a model file may hold. */
const LARGEST_OPTION = 1_000_000;

const { html, url, headers } = extractBodySchema.shape;
const flag = z.boolean('must be true or false');
const paths = z.array(z.string('must be a path'), 'must be a list of paths such as "/html[1]/body[1]/ul[1]/li[1]"');
const selector = text(LONGEST_SELECTOR);

// Other fields are passed over, so that an answer of /extract can be sent back as it is.
const record = z.object({ xpaths: paths }, 'must be an object with "xpaths"');
const region = z.object({ records: z.array(record, 'must be a list of records') }, 'must be an object with "records"');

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
      regions: z
        .array(region, 'must be a list of regions')
        .optional()
        .describe('As /extract answers them. An empty list means that the page has no records.'),
      samples: listOf(text(LONGEST_SAMPLE), 2, MOST_SAMPLES)
        .optional()
        .describe('A piece of text from each of two or more records. The rest of their list is inferred.'),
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
    'Has `html` or `url`, and one of `records`, `regions` and `samples`, or else `label` attributes in the page.',
  );

const NUMBER_ERROR = `must be a number above 0 and up to ${LARGEST_OPTION}`;
const positive = z.number(NUMBER_ERROR).positive(NUMBER_ERROR).max(LARGEST_OPTION, NUMBER_ERROR).optional();
const EXAMPLES_ERROR = 'must be a list of one or more examples';

export const trainBodySchema = z.strictObject(
  {
    name: z
      .string(MODEL_NAME_RULE)
      .regex(MODEL_NAME, MODEL_NAME_RULE)
      .describe('The model that gets the new revision.'),
    base: text(200)
      .nullable()
      .default('default')
      .describe('The model to adapt, as `name` or `name@revision`. Null trains from nothing.'),
    examples: z.array(example, EXAMPLES_ERROR).min(1, EXAMPLES_ERROR),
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
