import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { extract } from '../../src/index.ts';
import { testFolder } from '../cli/running.ts';
import { listPage } from '../support/app.ts';

const project = testFolder();
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test('a zod schema gives data, with its descriptions and pins', () => {
  const schema = z.object({
    name: z.string(),
    a: z.number().describe('price'),
    path: z.string().meta({ 'x-css': 'a', 'x-attr': 'href' }),
    posted: z.coerce.date().optional(),
  });
  const { regions, warnings } = extract(listPage(), { url: 'https://shop.test/', schema });
  expect([regions[0].records[0].data, warnings]).toEqual([
    { name: 'Tea 1', a: 1.5, path: 'p1', posted: null },
    [{ code: 'columns-unmatched', message: expect.stringContaining('"posted"') }],
  ]);
});

test.each([
  [z.string(), /must describe one record/],
  [z.object({ sku: z.string().regex(/(?=a)b/) }), /key "sku" has a pattern/],
  [{ _def: {} }, /zod 3/],
  ['name,cost', /"schema" must be a JSON Schema/],
])('bad schema %# is refused', (schema, message) => {
  expect(() => extract(listPage(), { schema })).toThrow(message);
});

test('data has the type of the zod schema, where any value may be null', () => {
  project.write({
    'use.mts': `
      import { z } from ${JSON.stringify(inRepository('node_modules/zod/index.js'))};
      import { extract } from ${JSON.stringify(inRepository('dist/index.js'))};
      const schema = z.object({ cost: z.number(), tags: z.array(z.enum(['a'])).optional(), day: z.date() });
      const { data } = extract('', { schema }).regions[0].records[0];
      export const typed: { cost: number | null; tags: 'a'[] | null; day: string | null } = data;
      // @ts-expect-error
      export const cost: number = data.cost;
      // @ts-expect-error
      data.price;
      extract('', { schema: { properties: {} } }).regions[0].records[0].data?.price;`,
  });
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'use.mts'];
  expect(execFileSync(inRepository('node_modules/.bin/tsc'), flags, { cwd: project.path, encoding: 'utf8' })).toBe('');
});

test('only a pattern or a selector loads its library', () => {
  const script = `
    import { createRequire } from 'node:module';
    import { extract } from ${JSON.stringify(inRepository('dist/index.js'))};
    const loaded = () => ['re2js', 'css-select'].filter((name) => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes(name)));
    for (const a of [{}, { pattern: 'a' }, { 'x-css': 'a' }]) {
      extract(${JSON.stringify(listPage())}, { schema: { properties: { a } } });
      console.log(loaded().join());
    }`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8' });
  expect(printed).toBe('\nre2js\nre2js,css-select\n');
});
