import { gzipSync } from 'node:zlib';
import { jest } from '@jest/globals';
import { EXAMPLE_TRAININGS } from '../../../src/server/openapi/examples.ts';
import { jobSchema } from '../../../src/server/openapi/training.ts';
import { expectProblem, listeningApp, testSite } from '../../support/app.ts';
import { CARDS, clientOf, STORIES, shopPage } from '../../support/training.ts';

const site = testSite();
const app = listeningApp({
  SKOGA_WORKERS: '2',
  SKOGA_FETCH_ALLOW: '127.0.0.1',
  SKOGA_MAX_PAGE_BYTES: '100000',
  SKOGA_MAX_TRAIN_BYTES: '1000000',
  SKOGA_MAX_TRAIN_PAGES: '5',
  SKOGA_MAX_TRAIN_NODES: '10000',
});
const client = () => clientOf(app.listeningOrigin);
const html = shopPage();
const story = (n) => ({ xpaths: [`/html[1]/body[1]/aside[1]/ul[1]/li[${n}]`] });

test('a job reports the score before and after, and its model then serves in every worker', async () => {
  const validation = [
    { html: shopPage('Cocoa'), records: '.stories li' },
    { html: '<p>Closed today.', regions: [] },
  ];
  const response = await client().call('POST', '/train', { name: 'stories', examples: [STORIES], validation });
  const { id } = response.json();
  expect([response.statusCode, response.headers.location]).toEqual([202, `/train/${id}`]);
  expect(response.json()).toMatchObject({ name: 'stories', status: 'queued', progress: 0, result: null, error: null });

  const job = await client().ended(id);
  expect(jobSchema.parse(job)).toEqual(job);
  expect(job).toMatchObject({ status: 'done', progress: 1, error: null });
  expect(job.result).toEqual({
    revision: expect.stringMatching(/^[0-9a-f]{12}$/),
    base: expect.stringMatching(/^default@[0-9a-f]{12}$/),
    previous: null,
    activated: true,
    fields: [],
    warnings: [],
    examples: {
      before: { pageF1: 0, exact: 0, quiet: null },
      after: { pageF1: 1, exact: 1, quiet: null },
      pages: [{ records: 4, before: 0, after: 1 }],
    },
    validation: {
      before: { pageF1: 0, exact: 0, quiet: 1 },
      after: { pageF1: 1, exact: 1, quiet: 1 },
      pages: [
        { records: 4, before: 0, after: 1 },
        { records: 0, before: 1, after: 1 },
      ],
    },
  });
  const models = ['stories', 'stories', 'stories', 'stories', 'default'];
  expect(await Promise.all(models.map(client().records))).toEqual([4, 4, 4, 4, 6]);
});

test('every way to give the example gives the same revision', async () => {
  const url = site.serve((response, { headers }) => {
    response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' });
    response.end(gzipSync(headers.cookie === 'a=1' ? html : 'Log in'));
  });
  const ways = [
    STORIES,
    { html, regions: [{ role: 'secondary', records: [1, 2, 3, 4].map((n) => ({ ...story(n), text: '…' })) }] },
    { html, samples: ['Tea story 1', 'Tea story 3'] },
    {
      ...STORIES,
      html: `MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: base64\r\n\r\n${btoa(html)}\r\n--b--\r\n`,
    },
    { html: html.replaceAll('<li>', '<li label="REC-S">') },
    { url, headers: { Cookie: 'a=1' }, records: ['.stories li'] },
  ];
  for (const way of ways) expect((await client().train('ways', [way])).status).toBe('done');
  const { models } = (await client().call('GET', '/models')).json();
  expect(models.find(({ name }) => name === 'ways').revisions).toHaveLength(1);
});

test('a field that was corrected in an answer is learnt, and one that is not on the page is warned of', async () => {
  const { regions } = (await client().call('POST', '/extract', { html })).json();
  Object.assign(regions[0].records[1], { brand: 'Tea of the garden 2', author: 'Nobody' });
  const { result } = await client().train('corrected', [{ html, regions }]);
  expect(result.fields).toEqual([{ key: 'brand', filled: 6, records: 6 }]);
  expect(result.warnings).toEqual([{ code: 'field-not-learnt', message: expect.stringContaining('"Nobody"') }]);
  const answer = await client().call('POST', '/extract', { html: shopPage('Coffee'), model: 'corrected' });
  expect(answer.json().regions[0].records[4].brand).toBe('Coffee of the garden 5');
});

test('with no base there is no score before, and with `activate` false the revision serves only pinned', async () => {
  const { result } = await client().train('fresh', [STORIES], { base: null, activate: false });
  expect(result).toMatchObject({ base: null, activated: false, examples: { before: null }, validation: null });
  expect([await client().records('fresh'), await client().records(`fresh@${result.revision}`)]).toEqual([
    'unknown-model',
    4,
  ]);
});

test('the thread that serves HTTP never parses the body', async () => {
  const parse = jest.spyOn(JSON, 'parse');
  const { id } = await client().train('apart', [{ ...STORIES, html: `${html}<!-- in the body -->` }]);
  const parsed = parse.mock.calls.join();
  parse.mockRestore();
  expect([parsed.includes(id), parsed.includes('in the body')]).toEqual([true, false]);
});

test('options reach the training', async () => {
  const revisions = new Set();
  for (const options of [{}, { loss: 'region' }, { C: 0.001 }]) {
    revisions.add((await client().train('tuned', [STORIES], { base: null, options })).result.revision);
  }
  expect(revisions.size).toBe(3);
});

test.each(Object.keys(EXAMPLE_TRAININGS))('the published example "%s" is learnt', async (name) => {
  const { id } = (await client().call('POST', '/train', EXAMPLE_TRAININGS[name].value)).json();
  expect((await client().ended(id)).result.examples.pages).toMatchObject([{ records: 5, after: 1 }]);
});

test.each([
  [
    'a missing page',
    () => site.serve((response) => response.writeHead(404).end()),
    { code: 'fetch-failed', upstreamStatus: 404 },
  ],
  ['a page without the records', () => site.serve((response) => response.end('<p>Closed')), { code: 'bad-example' }],
  ['an address that is not allowed', () => `http://127.0.0.2:${site.port}/`, { code: 'address-refused' }],
])('%s fails the job, which names the example', async (_case, url, error) => {
  const job = await client().train('unfetched', [CARDS, { url: url(), records: 'li.card' }]);
  expect(job).toMatchObject({
    status: 'failed',
    result: null,
    error: { ...error, detail: expect.stringMatching(/^examples\[1\]: /) },
  });
  expect(await client().records('unfetched')).toBe('unknown-model');
});

const crowded = { html: '<p>a'.repeat(3000), records: 'p' };

test.each([
  [
    { examples: [CARDS, { html, records: '.gone' }] },
    422,
    'bad-example',
    'examples[1]: The selector ".gone" matches nothing',
  ],
  [{ validation: [{ html, records: 'li, a' }] }, 422, 'bad-example', 'validation[0]: Records overlap'],
  [
    { examples: [{ html, samples: ['Tea story 1', 'Mate'] }] },
    422,
    'bad-example',
    'examples[0]: The sample "Mate" is not on the page',
  ],
  [
    { examples: [{ html: '<p label=REC-S><b label=REC-S>a' }] },
    422,
    'bad-example',
    'examples[0]: The labels break BK3',
  ],
  [{ examples: [{ html, regions: [{ records: [story(5)] }] }] }, 422, 'bad-example', 'names no node'],
  [{ examples: [{ html: ' ', regions: [] }] }, 422, 'bad-example', 'The page is empty'],
  [
    { examples: [{ html, regions: [] }], validation: [CARDS], base: null },
    422,
    'bad-example',
    'No example has a record',
  ],
  [{ examples: [{ html: '<div>'.repeat(3000), records: 'div' }] }, 422, 'too-complex', 'examples[0]: The page nests'],
  [
    { examples: [crowded], validation: [crowded] },
    422,
    'too-complex',
    'validation[0]: With this page the job has more than 10000 nodes',
  ],
  [{ examples: [{ html: 'é'.repeat(50_001), regions: [] }] }, 413, 'too-large', 'examples[0]: A page may have at most'],
  [{ examples: Array(6).fill(CARDS) }, 413, 'too-large', 'SKOGA_MAX_TRAIN_PAGES'],
  [{ examples: [{ html: 'a'.repeat(1_000_000) }] }, 413, 'too-large', 'SKOGA_MAX_TRAIN_BYTES'],
  [{ examples: [] }, 400, 'invalid-request', '"examples" must be a list of one or more'],
  [{ examples: [{ records: 'li' }] }, 400, 'invalid-request', '"examples.0" needs its page'],
  [{ examples: [{ ...CARDS, regions: [] }] }, 400, 'invalid-request', '"examples.0" may have only one of'],
  [{ examples: [{ html, selector: 'li' }] }, 400, 'invalid-request', 'Unknown field "examples.0.selector"'],
  [{ examples: [{ url: 'file:///tmp/page.html' }] }, 400, 'invalid-request', '"examples.0.url" must be an http'],
  [{ examples: [{ ...CARDS, fields: { farm: ['Yame'] } }] }, 422, 'bad-example', 'examples[0]: No record holds "Yame"'],
  [
    { examples: [{ html, fields: { farm: 'Yame' } }] },
    400,
    'invalid-request',
    '"examples.0.fields.farm" must be a list',
  ],
  [{ examples: [{ html, fields: { farm: [' '] } }] }, 400, 'invalid-request', 'not blank'],
  [{ examples: [{ html, fields: {} }] }, 400, 'invalid-request', '"examples.0.fields" must have 1 to 100 keys'],
  [{ drop: ['0123456789abcdef'] }, 400, 'invalid-request', '"drop" needs "add": true'],
  [{ add: true, keep: false }, 400, 'invalid-request', '"keep" cannot be false'],
  [{ id: '../job' }, 400, 'invalid-request', '"id" must be a UUID'],
  [{ options: { C: 0 } }, 400, 'invalid-request', '"options.C" must be a number above 0'],
  [{ name: '../shop' }, 400, 'invalid-request', '"name" must be'],
  [{ name: 'default' }, 409, 'conflict', 'read-only'],
  [{ base: 'nothing' }, 404, 'unknown-model', 'There is no model "nothing"'],
])('a faulty request is refused before any job (%#)', async (fields, status, code, detail) => {
  expectProblem(
    await client().call('POST', '/train', { name: 'shop', examples: [CARDS], ...fields }),
    status,
    code,
    detail,
  );
});

test.each([
  ['/train', '{"name":', {}, 400, 'invalid-request', 'not valid JSON'],
  ['/train', '', {}, 400, 'invalid-request', 'The body is empty'],
  ['/train', html, { 'content-type': 'text/html' }, 415, 'unsupported-media-type', 'to application/json'],
  ['/train', '{}', { 'content-type': 'text/plain' }, 415, 'unsupported-media-type', 'to application/json'],
  [
    '/train',
    gzipSync(' '.repeat(1_000_001)),
    { 'content-encoding': 'gzip' },
    413,
    'too-large',
    'SKOGA_MAX_TRAIN_BYTES',
  ],
  ['/train?activate=false', '{}', {}, 400, 'invalid-request', '"activate" is in the query string'],
])('a faulty body is refused (%#)', async (path, payload, headers, status, code, detail) => {
  expectProblem(await client().call('POST', path, payload, headers), status, code, detail);
});

test.each(['00000000-0000-0000-0000-000000000000', '..%2Fmodels%2Fstories%2Findex'])('%s is no job', async (id) => {
  for (const method of ['GET', 'DELETE']) {
    expectProblem(await client().call(method, `/train/${id}`), 404, 'not-found', 'no such job');
  }
});

describe('past the resources of training', () => {
  const hasty = listeningApp({ SKOGA_REQUEST_TIMEOUT_MS: '1500' });
  const small = listeningApp({ SKOGA_TRAIN_HEAP_MB: '32' });
  const long = '<p>a'.repeat(400_000);

  test('a selector that never ends is given up', async () => {
    const examples = [{ html: '<p>a'.repeat(100_000), records: 'i ~ p ~ p ~ p' }];
    const response = await clientOf(hasty.listeningOrigin).call('POST', '/train', { name: 'slow', examples });
    // On a crowded machine the time may be up before the thread is.
    expect(['train-timeout', 'overloaded']).toContain(response.json().code);
  });

  test('a page that fills the heap is refused, and the next is learnt', async () => {
    const { call, train } = clientOf(small.listeningOrigin);
    const response = await call('POST', '/train', { name: 'big', examples: [{ html: long, records: 'p' }] });
    expectProblem(response, 422, 'too-complex', 'SKOGA_TRAIN_HEAP_MB');
    expect((await train('small', [CARDS], { base: null })).status).toBe('done');
  });
});
