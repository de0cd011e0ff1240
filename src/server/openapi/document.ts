// The OpenAPI document, made from the zod schemas. `npm run openapi` writes it to openapi.yaml.
import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { z } from 'zod';
import type { ProblemCode } from '../../engine/problem.ts';
import { extractBodySchema } from '../../engine/request.ts';
import { extractQuerySchema } from '../http/intake.ts';
import { answerSchema, problemSchema } from './answer-schemas.ts';
import {
  EXAMPLE_ANSWER,
  EXAMPLE_PAGE,
  EXAMPLE_REQUESTS,
  header,
  jsonSchema,
  problemResponses,
  queryParameters,
  reference,
  TEXT,
} from './parts.ts';
import { trainingPaths, trainingSchemas } from './training.ts';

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
  'store-unavailable',
  'fetch-timeout',
];

function extractOperation(): object {
  return {
    operationId: 'extract',
    tags: ['Extraction'],
    summary: 'Find the records of a page',
    description:
      "Send a JSON object, or the page's bytes as `text/html` (MHTML as `multipart/related`). The query parameters are for bytes only.",
    security: [{}, { key: [] }],
    parameters: queryParameters(extractQuerySchema),
    requestBody: {
      required: true,
      content: {
        'application/json': { schema: reference('ExtractRequest'), examples: EXAMPLE_REQUESTS },
        'text/html': { ...TEXT, example: EXAMPLE_PAGE },
        'multipart/related': TEXT,
      },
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
      ...trainingPaths(),
      '/health': operation('health', 'Whether the process is alive', statusOf('ok')),
      '/ready': operation('ready', 'Whether it can take pages', statusOf('ready'), ['overloaded']),
      '/metrics': operation('metrics', 'Metrics for Prometheus', { 'text/plain': TEXT }),
      '/openapi.yaml': operation('openapi', 'This document', { 'application/yaml': TEXT }),
    },
    components: {
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer', description: 'Needed where SKOGA_API_KEY is set.' },
        adminKey: {
          type: 'http',
          scheme: 'bearer',
          description: 'SKOGA_ADMIN_KEY. Not needed on loopback while no key is set.',
        },
      },
      schemas: {
        ExtractRequest: { ...jsonSchema(extractBodySchema), anyOf: [{ required: ['html'] }, { required: ['url'] }] },
        Answer: jsonSchema(answerSchema),
        ...trainingSchemas(),
        Problem: jsonSchema(problemSchema),
      },
    },
  };
}

export const openApiYaml = (): string => stringify(openApiDocument(), { aliasDuplicateObjects: false, lineWidth: 120 });
