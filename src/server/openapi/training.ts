// The part of the OpenAPI document on training and models.
import { z } from 'zod';
import type { ProblemCode } from '../../engine/problem.ts';
import { JOB_STATUSES } from '../../engine/storage/job-record.ts';
import type { ExampleList, ModelSummary } from '../../engine/storage/model-store.ts';
import { activateBodySchema, importQuerySchema, trainBodySchema } from '../../engine/training/schemas.ts';
import type { JobSummary } from '../../engine/training/trainer.ts';
import { problemSchema } from './answer-schemas.ts';
import { EXAMPLE_PAGE, header, jsonSchema, problemResponses, queryParameters, reference, TEXT } from './parts.ts';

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

const modelSchema = z.object({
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

const modelFileSchema = z
  .looseObject({ format: z.literal('skoga-model'), version: z.int().min(1), revision: z.string() })
  .describe('A model, complete in itself. Its other fields are not part of the API.');

export const EXAMPLE_TRAININGS: Record<string, { summary: string; value: z.input<typeof trainBodySchema> }> = {
  selector: {
    summary: 'Records by a selector',
    value: { name: 'teashop', examples: [{ html: EXAMPLE_PAGE, records: 'ul.grid > li.card' }] },
  },
  samples: {
    summary: 'Records by two samples, to be tried before it serves',
    value: { name: 'teashop', examples: [{ html: EXAMPLE_PAGE, samples: ['Sencha', 'Matcha'] }], activate: false },
  },
  fields: {
    summary: 'A field by one of its values, added to what the name has learnt',
    value: { name: 'teashop', add: true, examples: [{ html: EXAMPLE_PAGE, fields: { tea: ['Sencha'] } }] },
  },
};

const ALWAYS: readonly ProblemCode[] = ['unauthorized', 'internal', 'store-unavailable'];
const WITH_BODY: readonly ProblemCode[] = [
  'invalid-request',
  'request-timeout',
  'too-large',
  'unsupported-media-type',
  'overloaded',
];

const json = (schema: string, rest: object = {}): object => ({
  'application/json': { schema: reference(schema), ...rest },
});
const answer = (description: string, schema: string, headers?: object): object => ({
  description,
  headers,
  content: json(schema),
});
const body = (schema: string, rest?: object): object => ({ required: true, content: json(schema, rest) });
const inPath = (name: string, description: string): object => ({
  name,
  in: 'path',
  required: true,
  description,
  ...TEXT,
});

interface Operation {
  readonly operationId: string;
  readonly summary: string;
  readonly description?: string;
  readonly parameters?: readonly object[];
  readonly requestBody?: object;
  readonly responses: Readonly<Record<number, object>>;
  readonly problems?: readonly ProblemCode[];
}

function operation(tag: string, key: 'key' | 'adminKey', { responses, problems = [], ...rest }: Operation): object {
  const codes = [...(rest.requestBody ? WITH_BODY : []), ...problems, ...ALWAYS];
  if (key === 'adminKey') codes.push('forbidden');
  return {
    ...rest,
    tags: [tag],
    security: [{}, { [key]: [] }],
    responses: { ...responses, ...problemResponses(codes) },
  };
}

function jobPaths(): object {
  const parameters = [inPath('id', 'As POST /train gave it.')];
  return {
    '/train': {
      post: operation('Training', 'adminKey', {
        operationId: 'train',
        summary: 'Teach a model a site or a kind of record',
        description: 'The examples are checked before the answer, except those given by `url`, which the job fetches.',
        requestBody: body('TrainRequest', { examples: EXAMPLE_TRAININGS }),
        responses: { 202: answer('The job is queued.', 'Job', { Location: header('Where to watch it.') }) },
        problems: ['unknown-model', 'conflict', 'bad-example', 'too-complex', 'train-timeout'],
      }),
    },
    '/train/{id}': {
      get: operation('Training', 'adminKey', {
        operationId: 'getJob',
        summary: 'Watch a job',
        parameters,
        responses: { 200: answer('The job.', 'Job') },
        problems: ['not-found'],
      }),
      delete: operation('Training', 'adminKey', {
        operationId: 'cancelJob',
        summary: 'Cancel a job',
        parameters,
        responses: { 200: answer('The job, which is cancelled and changes no model.', 'Job') },
        problems: ['not-found', 'conflict'],
      }),
    },
    '/train/{id}/undo': {
      post: operation('Training', 'adminKey', {
        operationId: 'undoJob',
        summary: 'Take back what a job stored',
        description: 'Where that would also take back a later change of the model, it answers 409 and changes nothing.',
        parameters,
        responses: { 200: answer('The model as it now is. With no revisions, it has been removed.', 'Model') },
        problems: ['not-found', 'conflict', 'unknown-model'],
      }),
    },
  };
}

function modelPaths(): object {
  const name = inPath('name', "The model's name.");
  const pinned = inPath('name', '`name` for the active revision, or `name@revision`.');
  return {
    '/models': {
      get: operation('Models', 'key', {
        operationId: 'listModels',
        summary: 'List the models and their revisions',
        responses: { 200: answer('`default`, and the rest by name.', 'ModelList') },
      }),
    },
    '/models/{name}': {
      get: operation('Models', 'key', {
        operationId: 'exportModel',
        summary: 'Export a model',
        parameters: [pinned],
        responses: { 200: answer("The model's file.", 'ModelFile', { 'Skoga-Model': header('`name@revision`.') }) },
        problems: ['unknown-model'],
      }),
      put: operation('Models', 'adminKey', {
        operationId: 'importModel',
        summary: 'Import a model as a revision',
        parameters: [name, ...queryParameters(importQuerySchema)],
        requestBody: body('ModelFile'),
        responses: {
          200: answer('The model has the revision.', 'ChangedModel'),
          201: answer('The model is new.', 'ChangedModel'),
        },
        problems: ['conflict', 'too-complex', 'train-timeout'],
      }),
      delete: operation('Models', 'adminKey', {
        operationId: 'removeModel',
        summary: 'Remove a model, or one revision',
        parameters: [inPath('name', '`name` for all revisions, or `name@revision` for one that is not active.')],
        responses: { 204: { description: 'Removed.' } },
        problems: ['invalid-request', 'unknown-model', 'conflict'],
      }),
    },
    '/models/{name}/examples': {
      get: operation('Models', 'adminKey', {
        operationId: 'listExamples',
        summary: 'List the examples that a revision keeps',
        parameters: [pinned],
        responses: { 200: answer('The examples, without their pages.', 'ExampleList') },
        problems: ['unknown-model'],
      }),
    },
    '/models/{name}/examples/{id}': {
      get: operation('Models', 'adminKey', {
        operationId: 'getExample',
        summary: 'Read a kept example',
        parameters: [pinned, inPath('id', 'As the list gives it.')],
        responses: { 200: answer('The example, as POST /train takes it.', 'Example') },
        problems: ['unknown-model', 'not-found', 'bad-example'],
      }),
    },
    '/models/{name}/active': {
      put: operation('Models', 'adminKey', {
        operationId: 'activateRevision',
        summary: 'Promote a revision, or roll back to one',
        parameters: [name],
        requestBody: body('ActivateRequest'),
        responses: { 200: answer('The revision is active.', 'ChangedModel') },
        problems: ['unknown-model', 'conflict'],
      }),
    },
  };
}

export const trainingPaths = (): object => ({ ...jobPaths(), ...modelPaths() });

export const trainingSchemas = (): object => ({
  TrainRequest: jsonSchema(trainBodySchema),
  Job: jsonSchema(jobSchema),
  Model: jsonSchema(modelSchema),
  ModelList: jsonSchema(modelListSchema),
  ExampleList: jsonSchema(exampleListSchema),
  Example: jsonSchema(trainBodySchema.shape.examples.element),
  ModelFile: jsonSchema(modelFileSchema),
  ActivateRequest: jsonSchema(activateBodySchema),
  ChangedModel: jsonSchema(changedModelSchema),
});
