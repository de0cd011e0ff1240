// The pieces that the operations of the OpenAPI document are made of.
import { z } from 'zod';
import { NO_TYPED_FIELDS } from '../../core/typed-fields.ts';
import { overloaded, PROBLEMS, Problem, type ProblemCode } from '../../engine/problem.ts';
import type { extractBodySchema } from '../../engine/request.ts';
import type { answerSchema } from './answer-schemas.ts';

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

export const EXAMPLE_PAGE = `<h1>Green tea</h1>
<ul class="grid">
  <li class="card"><a href="/sencha">Sencha</a> <b class="price">€7,90</b></li>
  <li class="card"><a href="/bancha">Bancha</a> <b class="price">€5,40</b></li>
  <li class="card"><a href="/gyokuro">Gyokuro</a> <b class="price">€18,00</b></li>
  <li class="card"><a href="/matcha">Matcha</a> <b class="price">€24,50</b></li>
  <li class="card"><a href="/hojicha">Hojicha</a> <b class="price">€6,20</b></li>
</ul>
`;

export const EXAMPLE_REQUESTS: Record<string, { summary: string; value: z.input<typeof extractBodySchema> }> = {
  page: { summary: 'A page that you have', value: { html: EXAMPLE_PAGE, url: 'https://shop.test/tea' } },
  address: {
    summary: 'A page to fetch',
    value: { url: 'https://shop.test/tea', headers: { 'accept-language': 'de' } },
  },
  clue: {
    summary: 'Records by a clue, as CSV',
    value: { html: EXAMPLE_PAGE, method: 'clue', clues: ['price'], format: 'csv' },
  },
};

export const EXAMPLE_ANSWER: z.input<typeof answerSchema> = {
  url: 'https://shop.test/tea',
  model: 'default',
  revision: '3f9a1c0b72de',
  pageType: 'list',
  nextPage: null,
  total: null,
  warnings: [],
  regions: [
    {
      source: 'dom',
      xpath: '/html[1]/body[1]/ul[1]',
      role: 'main',
      layout: 'flat',
      confidence: 0.98,
      selector: 'ul.grid > li.card',
      notes: [],
      columns: ['title', 'price'],
      sources: {
        title: { column: 'title', confidence: 0.99 },
        url: { column: null, confidence: 0.99 },
        price: { column: 'price', confidence: 0.99 },
      },
      records: [
        {
          xpaths: ['/html[1]/body[1]/ul[1]/li[1]'],
          text: 'Sencha €7,90',
          ...NO_TYPED_FIELDS,
          title: 'Sencha',
          url: 'https://shop.test/sencha',
          price: { amount: 7.9, currency: 'EUR', text: '€7,90' },
          fields: { title: 'Sencha', price: '€7,90' },
        },
      ],
    },
  ],
};
