// The OpenAPI document, made from the zod schemas. `npm run openapi` writes it to openapi.yaml.
import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { z } from 'zod';
import { overloaded, PROBLEMS, Problem, type ProblemCode } from '../problem.ts';
import { extractBodySchema, extractQuerySchema } from '../schemas.ts';
import { answerSchema, problemSchema } from './answer-schemas.ts';
import { EXAMPLE_ANSWER, EXAMPLE_PAGE, EXAMPLE_REQUESTS } from './examples.ts';

const PACKAGE = new URL('../../../package.json', import.meta.url);

const EXTRACT_PROBLEMS: readonly ProblemCode[] = [
  'invalid-request',
  'unauthorized',
  'address-refused',
  'unknown-model',
  'request-timeout',
  'too-large',
  'unsupported-media-type',
  'too-complex',
  'extract-timeout',
  'not-html',
  'internal',
  'fetch-failed',
  'overloaded',
  'fetch-timeout',
];
const EXAMPLE_PROBLEMS = [
  new Problem('invalid-request', '"currency" must be an ISO 4217 code such as "USD".'),
  new Problem('fetch-failed', 'shop.test answered with status 429. Try again later.', { upstreamStatus: 429 }),
  overloaded('The service is shutting down.'),
];

/** As input, so that fields with defaults are optional, and answers may gain fields. */
function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

const reference = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const TEXT = { schema: { type: 'string' } };
const header = (description: string): object => ({ description, ...TEXT });

function queryParameters(schema: z.ZodObject): object[] {
  return Object.entries(jsonSchema(schema).properties ?? {}).map(([name, property]) => {
    // Without defaults, which a form would fill in and send beside a JSON body.
    const { description, default: _default, ...rest } = property as z.core.JSONSchema.BaseSchema;
    return { name, in: 'query', description, schema: rest };
  });
}

function problemResponses(codes: readonly ProblemCode[]): Record<number, object> {
  const statuses = new Set(codes.map((code) => PROBLEMS[code].status));
  const response = (status: number): object => {
    const own = codes.filter((code) => PROBLEMS[code].status === status);
    const example = EXAMPLE_PROBLEMS.find(({ code }) => own.includes(code))?.body();
    return {
      description: own.map((code) => `\`${code}\``).join(', '),
      headers: status === 502 || status === 503 ? { 'Retry-After': header('When to try again.') } : undefined,
      content: { 'application/problem+json': { schema: reference('Problem'), example } },
    };
  };
  return Object.fromEntries([...statuses].map((status) => [status, response(status)]));
}

function extractOperation(): object {
  return {
    operationId: 'extract',
    tags: ['Extraction'],
    summary: 'Find the records of a page',
    description:
      "Send a JSON object, or the page's bytes as `text/html`. The query parameters are for `text/html` only.",
    security: [{}, { key: [] }],
    parameters: queryParameters(extractQuerySchema),
    requestBody: {
      required: true,
      content: {
        'application/json': { schema: reference('ExtractRequest'), examples: EXAMPLE_REQUESTS },
        'text/html': { ...TEXT, example: EXAMPLE_PAGE },
      },
    },
    responses: {
      200: {
        description: 'The records. NDJSON and CSV have one record a line.',
        headers: {
          Link: header('With NDJSON and CSV: the next page, as `<address>; rel="next"`.'),
          'Skoga-Warnings': header('With NDJSON and CSV: the codes of the warnings, comma-separated.'),
          'Skoga-Model': header('With NDJSON and CSV: `name@revision`.'),
        },
        content: {
          'application/json': { schema: reference('Answer'), example: EXAMPLE_ANSWER },
          'application/x-ndjson': TEXT,
          'text/csv': TEXT,
        },
      },
      ...problemResponses(EXTRACT_PROBLEMS),
    },
  };
}

function operation(operationId: string, summary: string, content: object, problems: ProblemCode[] = []): object {
  const responses = { 200: { description: 'OK', content }, ...problemResponses(problems) };
  return { get: { operationId, tags: ['Operations'], summary, security: [], responses } };
}

const statusOf = (status: string): object => ({
  'application/json': { schema: jsonSchema(z.object({ status: z.literal(status) })), example: { status } },
});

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
    paths: {
      '/extract': { post: extractOperation() },
      '/health': operation('health', 'Whether the process is alive', statusOf('ok')),
      '/ready': operation('ready', 'Whether it can take pages', statusOf('ready'), ['overloaded']),
      '/metrics': operation('metrics', 'Metrics for Prometheus', { 'text/plain': TEXT }),
      '/openapi.yaml': operation('openapi', 'This document', { 'application/yaml': TEXT }),
    },
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer', description: 'Needed where SKOGA_API_KEY is set.' } },
      schemas: {
        ExtractRequest: { ...jsonSchema(extractBodySchema), anyOf: [{ required: ['html'] }, { required: ['url'] }] },
        Answer: jsonSchema(answerSchema),
        Problem: jsonSchema(problemSchema),
      },
    },
  };
}

export const openApiYaml = (): string => stringify(openApiDocument(), { aliasDuplicateObjects: false, lineWidth: 120 });
