// The shapes of answers on training and models, for the OpenAPI document.
import { z } from 'zod';
import { JOB_STATUSES } from '../../engine/storage/job-record.ts';
import type { ExampleList, ModelSummary } from '../../engine/storage/model-store.ts';
import type { JobSummary } from '../../engine/training/trainer.ts';
import { problemSchema } from './answer-schemas.ts';

const share = z.number().min(0).max(1);
const instant = z.string().describe('In ISO 8601.');

const score = z.object({
  pageF1: share.nullable().describe('The mean F1 of the pages that have records. Null if none has.'),
  exact: share.nullable().describe('The share of those pages with every record right and none wrong.'),
  quiet: share.nullable().describe('The share of the pages without records on which none is found.'),
});

const comparison = z.object({
  before: score.nullable().describe('With the base model. Null without one.'),
  after: score.describe('With the new revision.'),
  pages: z
    .array(z.object({ records: z.int().min(0), before: share.nullable(), after: share }))
    .describe(
      "In the request's order, and then the kept examples, newest first: the records that each page was taken to have, and its F1.",
    ),
});

const result = z.object({
  revision: z.string(),
  base: z.string().nullable().describe('The `name@revision` that was adapted.'),
  activated: z.boolean(),
  examples: comparison,
  validation: comparison.nullable(),
  previous: z.string().nullable().optional().describe('The revision that was active before.'),
  fields: z
    .array(z.object({ key: z.string(), filled: z.int().min(0), records: z.int().min(0) }))
    .optional()
    .describe('For each taught field: the records that it was learnt from, and those in which it is found.'),
  warnings: z
    .array(z.object({ code: z.string(), message: z.string() }))
    .optional()
    .describe('`field-not-learnt`, `ambiguous-value`, `unmarked-rows` or `unknown-example`.'),
});

export const jobSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(JOB_STATUSES),
  progress: share,
  result: result.nullable().describe('Once the job is `done`.'),
  error: problemSchema.nullable().describe('Once it has `failed`.'),
  createdAt: instant,
  startedAt: instant.nullable(),
  finishedAt: instant.nullable(),
}) satisfies z.ZodType<JobSummary>;

const revision = z.object({
  revision: z.string().describe('A hash of the model, and of the examples that it keeps.'),
  createdAt: instant.nullable(),
  source: z.string().describe('`trained`, `imported`, `built-in`, or `recovered` from a damaged index.'),
  base: z.string().nullable().describe('The `name@revision` that was adapted.'),
});

export const modelSchema = z.object({
  name: z.string(),
  active: z.string().nullable().describe('The revision that the name alone stands for.'),
  readOnly: z.boolean(),
  revisions: z.array(revision).describe('Oldest first.'),
}) satisfies z.ZodType<ModelSummary>;

export const modelListSchema = z.object({ models: z.array(modelSchema) });

export const changedModelSchema = modelSchema.extend({
  revision: z.string().describe('The one that was imported or promoted.'),
});

export const exampleListSchema = z.object({
  name: z.string(),
  revision: z.string(),
  base: z.string().nullable().describe('What they were learnt on top of, or the revision itself if it kept none.'),
  examples: z
    .array(
      z.object({
        id: z.string(),
        url: z.string().nullable(),
        title: z.string().nullable().describe("The page's."),
        records: z.int().min(0),
        fields: z.array(z.string()).describe('The keys that it teaches.'),
        createdAt: instant,
      }),
    )
    .describe('Oldest first.'),
}) satisfies z.ZodType<ExampleList>;

export const modelFileSchema = z
  .looseObject({ format: z.literal('skoga-model'), version: z.int().min(1), revision: z.string() })
  .describe('A model, complete in itself. Its other fields are not part of the API.');
