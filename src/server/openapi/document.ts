// The OpenAPI document, made from the zod schemas. `npm run openapi` writes it to openapi.yaml.
import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { z } from 'zod';
import { PROBLEMS, type ProblemCode } from '../../engine/problem.ts';
import { extractBodySchema } from '../../engine/request.ts';
import { activateBodySchema, importQuerySchema, trainBodySchema } from '../../engine/training/schemas.ts';
import { extractQuerySchema } from '../http/intake.ts';
import { answerSchema, problemSchema } from './answer-schemas.ts';
import { EXAMPLE_ANSWER, EXAMPLE_PAGE, EXAMPLE_PROBLEMS, EXAMPLE_REQUESTS, EXAMPLE_TRAININGS } from './examples.ts';
import * as training from './training.ts';

const PACKAGE = new URL('../../../package.json', import.meta.url);

const SCHEMAS = {
  ExtractRequest: extractBodySchema.meta({ anyOf: ['html', 'json', 'url'].map((name) => ({ required: [name] })) }),
  Answer: answerSchema,
  TrainRequest: trainBodySchema,
  Job: training.jobSchema,
  Model: training.modelSchema,
  ModelList: training.modelListSchema,
  ExampleList: training.exampleListSchema,
  Example: trainBodySchema.shape.examples.element,
  ModelFile: training.modelFileSchema,
  ActivateRequest: activateBodySchema,
  ChangedModel: training.changedModelSchema,
  Problem: problemSchema,
};
type SchemaName = keyof typeof SCHEMAS;

/** As input, so that fields with defaults are optional, and answers may gain fields. */
function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

const TEXT = { schema: { type: 'string' } };
const header = (description: string): object => ({ description, ...TEXT });
const inPath = (name: string, help: string): object => ({ name, in: 'path', required: true, ...header(help) });
const json = (name: SchemaName, rest?: object, type = 'application/json'): object => ({
  [type]: { schema: { $ref: `#/components/schemas/${name}` }, ...rest },
});
const answer = (description: string, name: SchemaName, headers?: object): object => ({
  description,
  headers,
  content: json(name),
});

function inQuery(schema: z.ZodObject): object[] {
  return Object.entries(jsonSchema(schema).properties ?? {}).map(([name, property]) => {
    // Without defaults, which a form would fill in and send beside a JSON body.
    const { description, default: _default, ...rest } = property as z.core.JSONSchema.BaseSchema;
    return { name, in: 'query', description, schema: rest };
  });
}

function problemResponses(codes: readonly ProblemCode[]): Record<number, object> {
  const response = (status: number): object => {
    const own = codes.filter((code) => PROBLEMS[code].status === status);
    const example = EXAMPLE_PROBLEMS.find(({ code }) => own.includes(code))?.body();
    return {
      description: own.map((code) => `\`${code}\``).join(', '),
      headers: status === 502 || status === 503 ? { 'Retry-After': header('When to try again.') } : undefined,
      content: json('Problem', { example }, 'application/problem+json'),
    };
  };
  return Object.fromEntries(codes.map((code) => [PROBLEMS[code].status, response(PROBLEMS[code].status)]));
}

interface Operation {
  readonly description?: string;
  /** Default: the admin key. */
  readonly key?: 'key' | 'adminKey';
  readonly parameters?: readonly object[];
  /** By media type. */
  readonly body?: object;
  readonly responses: Readonly<Record<number, object>>;
  /** Beside those that come with a key and a body. */
  readonly problems?: readonly ProblemCode[];
}

const WITH_BODY = ['invalid-request', 'request-timeout', 'too-large', 'unsupported-media-type', 'overloaded'] as const;
const WITH_KEY = ['unauthorized', 'internal', 'store-unavailable'] as const;

const operationOf =
  (tag: string) =>
  (operationId: string, summary: string, given: Operation): object => {
    const { key = 'adminKey', body, responses, problems = [], ...rest } = given;
    const codes = [...(body ? WITH_BODY : []), ...problems, ...WITH_KEY];
    return {
      operationId,
      summary,
      ...rest,
      requestBody: body && { required: true, content: body },
      tags: [tag],
      security: [{}, { [key]: [] }],
      responses: { ...responses, ...problemResponses(key === 'adminKey' ? [...codes, 'forbidden'] : codes) },
    };
  };
const [onPages, onJobs, onModels] = ['Extraction', 'Training', 'Models'].map(operationOf);

function probe(operationId: string, summary: string, content: object, problems: ProblemCode[] = []): object {
  const responses = { 200: { description: 'OK', content }, ...problemResponses(problems) };
  return { get: { operationId, tags: ['Operations'], summary, security: [], responses } };
}

const statusOf = (status: string): object => ({
  'application/json': { schema: jsonSchema(z.object({ status: z.literal(status) })), example: { status } },
});

const JOB = inPath('id', 'As POST /train gave it.');
const NAME = inPath('name', "The model's name.");
const PINNED = inPath('name', '`name` for the active revision, or `name@revision`.');

const PATHS = {
  '/extract': {
    post: onPages('extract', 'Find the records of a page', {
      description:
        "Send a JSON object, or the page's bytes as `text/html` (MHTML as `multipart/related`). The query parameters are for bytes only.",
      key: 'key',
      parameters: inQuery(extractQuerySchema),
      body: {
        ...json('ExtractRequest', { examples: EXAMPLE_REQUESTS }),
        'text/html': { ...TEXT, example: EXAMPLE_PAGE },
        'multipart/related': TEXT,
      },
      responses: {
        200: {
          description: 'The records. NDJSON and CSV have one record a line.',
          headers: {
            Link: header('With NDJSON and CSV: the next page, as `<address>; rel="next"`.'),
            'Skoga-Warnings': header('With NDJSON and CSV: the codes of the warnings, comma-separated.'),
            'Skoga-Total': header('With NDJSON and CSV: `total`, where the site states one.'),
            'Skoga-Stopped': header('With NDJSON and CSV, and `maxPages`: `stopped`.'),
            'Skoga-Complete': header('With NDJSON and CSV, and `maxPages`: `true` or `false`, as `complete`.'),
            'Skoga-Unread-Details': header('With NDJSON and CSV, and `details`: `unreadDetails`.'),
            'Skoga-Repeats': header('With NDJSON and CSV, and `maxPages`: `repeats`.'),
            'Skoga-Model': header('With NDJSON and CSV: `name@revision`.'),
          },
          content: { ...json('Answer', { example: EXAMPLE_ANSWER }), 'application/x-ndjson': TEXT, 'text/csv': TEXT },
        },
      },
      problems: [
        'address-refused',
        'unknown-model',
        'too-complex',
        'extract-timeout',
        'not-html',
        'fetch-failed',
        'render-failed',
        'fetch-timeout',
        'render-timeout',
      ],
    }),
  },
  '/train': {
    post: onJobs('train', 'Teach a model a site or a kind of record', {
      description: 'The examples are checked before the answer, except those given by `url`, which the job fetches.',
      body: json('TrainRequest', { examples: EXAMPLE_TRAININGS }),
      responses: { 202: answer('The job is queued.', 'Job', { Location: header('Where to watch it.') }) },
      problems: ['unknown-model', 'conflict', 'bad-example', 'too-complex', 'train-timeout'],
    }),
  },
  '/train/{id}': {
    get: onJobs('getJob', 'Watch a job', {
      parameters: [JOB],
      responses: { 200: answer('The job.', 'Job') },
      problems: ['not-found'],
    }),
    delete: onJobs('cancelJob', 'Cancel a job', {
      parameters: [JOB],
      responses: { 200: answer('The job, which is cancelled and changes no model.', 'Job') },
      problems: ['not-found', 'conflict'],
    }),
  },
  '/train/{id}/undo': {
    post: onJobs('undoJob', 'Take back what a job stored', {
      description: 'Where that would also take back a later change of the model, it answers 409 and changes nothing.',
      parameters: [JOB],
      responses: { 200: answer('The model as it now is. With no revisions, it has been removed.', 'Model') },
      problems: ['not-found', 'conflict', 'unknown-model'],
    }),
  },
  '/models': {
    get: onModels('listModels', 'List the models and their revisions', {
      key: 'key',
      responses: { 200: answer('`default`, and the rest by name.', 'ModelList') },
    }),
  },
  '/models/{name}': {
    get: onModels('exportModel', 'Export a model', {
      key: 'key',
      parameters: [PINNED],
      responses: { 200: answer("The model's file.", 'ModelFile', { 'Skoga-Model': header('`name@revision`.') }) },
      problems: ['unknown-model'],
    }),
    put: onModels('importModel', 'Import a model as a revision', {
      parameters: [NAME, ...inQuery(importQuerySchema)],
      body: json('ModelFile'),
      responses: {
        200: answer('The model has the revision.', 'ChangedModel'),
        201: answer('The model is new.', 'ChangedModel'),
      },
      problems: ['conflict', 'too-complex', 'train-timeout'],
    }),
    delete: onModels('removeModel', 'Remove a model, or one revision', {
      parameters: [inPath('name', '`name` for all revisions, or `name@revision` for one that is not active.')],
      responses: { 204: { description: 'Removed.' } },
      problems: ['invalid-request', 'unknown-model', 'conflict'],
    }),
  },
  '/models/{name}/examples': {
    get: onModels('listExamples', 'List the examples that a revision keeps', {
      parameters: [PINNED],
      responses: { 200: answer('The examples, without their pages.', 'ExampleList') },
      problems: ['unknown-model'],
    }),
  },
  '/models/{name}/examples/{id}': {
    get: onModels('getExample', 'Read a kept example', {
      parameters: [PINNED, inPath('id', 'As the list gives it.')],
      responses: { 200: answer('The example, as POST /train takes it.', 'Example') },
      problems: ['unknown-model', 'not-found', 'bad-example'],
    }),
  },
  '/models/{name}/active': {
    put: onModels('activateRevision', 'Promote a revision, or roll back to one', {
      parameters: [NAME],
      body: json('ActivateRequest'),
      responses: { 200: answer('The revision is active.', 'ChangedModel') },
      problems: ['unknown-model', 'conflict'],
    }),
  },
  '/health': probe('health', 'Whether the process is alive', statusOf('ok')),
  '/ready': probe('ready', 'Whether it can take pages', statusOf('ready'), ['overloaded']),
  '/metrics': probe('metrics', 'Metrics for Prometheus', { 'text/plain': TEXT }),
  '/openapi.yaml': probe('openapi', 'This document', { 'application/yaml': TEXT }),
};

export function openApiDocument(): object {
  const { name, version, description, license } = JSON.parse(readFileSync(PACKAGE, 'utf8'));
  return {
    openapi: '3.1.0',
    info: {
      title: name,
      version,
      summary: description,
      description: 'Answers and their enumerations may grow, so ignore the fields and values that you do not know.',
      license: { name: license, identifier: license },
    },
    servers: [{ url: '/' }],
    paths: PATHS,
    components: {
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer', description: 'Needed where SKOGA_API_KEY is set.' },
        adminKey: {
          type: 'http',
          scheme: 'bearer',
          description: 'SKOGA_ADMIN_KEY. Not needed on loopback while no key is set.',
        },
      },
      schemas: Object.fromEntries(Object.entries(SCHEMAS).map(([name, schema]) => [name, jsonSchema(schema)])),
    },
  };
}

export const openApiYaml = (): string => stringify(openApiDocument(), { aliasDuplicateObjects: false, lineWidth: 120 });
