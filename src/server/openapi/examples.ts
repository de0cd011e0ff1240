// The examples of the OpenAPI document.
import type { z } from 'zod';
import { NO_TYPED_FIELDS } from '../../core/typed-fields.ts';
import { overloaded, Problem } from '../../engine/problem.ts';
import type { extractBodySchema } from '../../engine/request.ts';
import type { trainBodySchema } from '../../engine/training/schemas.ts';
import type { answerSchema } from './answer-schemas.ts';

export const EXAMPLE_PROBLEMS = [
  new Problem('invalid-request', '"currency" must be an ISO 4217 code such as "USD".'),
  new Problem('fetch-failed', 'shop.test answered with status 429. Try again later.', { upstreamStatus: 429 }),
  new Problem('bad-example', 'examples[0]: The selector "li.card" matches nothing.'),
  overloaded('The service is shutting down.'),
];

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
