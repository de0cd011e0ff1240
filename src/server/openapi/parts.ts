// The pieces that the operations of the OpenAPI document are made of.
import { z } from 'zod';
import { overloaded, PROBLEMS, Problem, type ProblemCode } from '../../engine/problem.ts';

const EXAMPLE_PROBLEMS = [
  new Problem('invalid-request', '"currency" must be an ISO 4217 code such as "USD".'),
  new Problem('fetch-failed', 'shop.test answered with status 429. Try again later.', { upstreamStatus: 429 }),
  new Problem('bad-example', 'examples[0]: The selector "li.card" matches nothing.'),
  overloaded('The service is shutting down.'),
];

/** As input, so that fields with defaults are optional, and answers may gain fields. */
export function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

export const reference = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
export const TEXT = { schema: { type: 'string' } };
export const header = (description: string): object => ({ description, ...TEXT });

export function queryParameters(schema: z.ZodObject): object[] {
  return Object.entries(jsonSchema(schema).properties ?? {}).map(([name, property]) => {
    // Without defaults, which a form would fill in and send beside a JSON body.
    const { description, default: _default, ...rest } = property as z.core.JSONSchema.BaseSchema;
    return { name, in: 'query', description, schema: rest };
  });
}

export function problemResponses(codes: readonly ProblemCode[]): Record<number, object> {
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
