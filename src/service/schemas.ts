// The fields of each request, in the two forms that they can be sent in.
import { z } from 'zod';

const include = z.array(z.enum(['html', 'labels'], 'must be "html" or "labels"'), 'must be a list');

const sharedFields = {
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address' })
    .optional()
    .describe("The page's address. Nothing is fetched."),
  model: z.string('must be one string').default('default').describe("A model's name, or `name@revision` to pin one."),
  include: include.default([]).describe("`html` adds each record's markup, and `labels` each region's labels."),
};

export const extractBodySchema = z.strictObject(
  {
    html: z.string('must hold the page, as a string').describe('The page. It is never decoded again.'),
    ...sharedFields,
  },
  'must be a JSON object such as {"html": "…"}',
);

/** A list is a repeated key, so a list of one arrives as a string. */
const asList = (value: unknown): unknown => (typeof value === 'string' ? [value] : value);

export const extractQuerySchema = z.strictObject({
  ...sharedFields,
  include: z.preprocess(asList, sharedFields.include),
});

export type ExtractFields = z.output<typeof extractQuerySchema>;
