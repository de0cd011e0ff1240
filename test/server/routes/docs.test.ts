import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { optionsFor } from '../../../src/engine/options.ts';
import { PROBLEMS } from '../../../src/engine/problem.ts';
import { SETTING_NAMES } from '../../../src/engine/settings.ts';
import { answerSchema, problemSchema } from '../../../src/server/openapi/answer-schemas.ts';
import { EXAMPLE_PAGE, EXAMPLE_REQUESTS } from '../../../src/server/openapi/examples.ts';
import { listeningApp, postJson } from '../../support/app.ts';
import { openBrowser } from '../../support/browser.ts';
import { describeWith } from '../../support/programs.ts';

const app = listeningApp();
const file = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

test('openapi.yaml is up to date (`npm run openapi` writes it)', async () => {
  expect(file('openapi.yaml')).toBe((await app.inject('/openapi.yaml')).body);
});

test.each([
  ['Answer', answerSchema, { html: EXAMPLE_PAGE, url: 'https://shop.test/tea', include: ['html', 'labels'] }, 200],
  ['Answer', answerSchema, { html: EXAMPLE_PAGE, method: 'clue' }, 200],
  ['Answer', answerSchema, { html: file('test/fixtures/figures/year-headings.html'), scope: 'all' }, 200],
  ['Problem', problemSchema, { html: EXAMPLE_PAGE, currency: 'euro' }, 400],
])(
  'a real %s satisfies the published schema, and has no field beyond it (%#)',
  async (name, schema, fields, status) => {
    const response = await postJson(app, fields);
    const published = z.fromJSONSchema(parse(file('openapi.yaml')).components.schemas[name]);
    expect([response.statusCode, published.safeParse(response.json()).error]).toEqual([status, undefined]);
    expect(schema.parse(response.json())).toEqual(response.json());
  },
);

test('/extract is published as taking JSON in place of a page, and with the errors of rendering', () => {
  const { paths, components } = parse(file('openapi.yaml'));
  expect(components.schemas.ExtractRequest.anyOf).toContainEqual({ required: ['json'] });
  expect(paths['/extract'].post.responses).toMatchObject({
    502: { description: '`fetch-failed`, `render-failed`' },
    504: { description: '`fetch-timeout`, `render-timeout`' },
  });
});

test.each(['page', 'clue'])('the example "%s" finds its last tea', async (name) => {
  expect((await postJson(app, EXAMPLE_REQUESTS[name].value)).body).toContain('Hojicha €6,20');
});

test('docs/deployment.md has every setting and metric', async () => {
  const metrics = [...(await app.inject('/metrics')).body.matchAll(/^# TYPE (skoga_\w+)/gm)].map(([, name]) => name);
  expect(metrics).toContain('skoga_queue_depth');
  expect([...SETTING_NAMES, ...metrics].filter((name) => !file('docs/deployment.md').includes(`\`${name}\``))).toEqual(
    [],
  );
});

test('the manual has every option', () => {
  const missing = (channel, page) => optionsFor(channel).filter(([name]) => !file(page).includes(`\`${name}\``));
  expect([missing('body', 'docs/api.md'), missing('library', 'docs/library.md')]).toEqual([[], []]);
});

test('docs/api.md has every error code with its status', () => {
  const rows = Object.entries(PROBLEMS).map(([code, { status }]) => `| ${status} | \`${code}\` |`);
  expect(rows.filter((row) => !file('docs/api.md').includes(row))).toEqual([]);
});

describeWith('chromium')('GET /docs', () => {
  test('needs no network, and its example can be tried as it stands', async () => {
    const { tab, close } = await openBrowser();
    try {
      const origins = new Set();
      tab.on('request', (request) => origins.add(new URL(request.url()).origin));
      tab.setDefaultTimeout(100_000);
      await tab.goto(`${app.listeningOrigin}/docs`);
      await tab.getByText('Find the records of a page').click();
      await tab.getByRole('button', { name: 'Try it out' }).click();
      const answered = tab.waitForResponse(/\/extract/);
      await tab.getByRole('button', { name: 'Execute' }).click();
      expect((await (await answered).json()).regions[0].records).toHaveLength(5);
      expect([...origins]).toEqual([app.listeningOrigin]);
    } finally {
      await close();
    }
  });
});
