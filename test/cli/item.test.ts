// `--scope item` in CSV and NDJSON, and through diff.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { parseLines, testFolder } from './running.ts';

const folder = testFolder();
const written = (name) => readFileSync(join(folder.path, name), 'utf8');
const product = (name, price, material) => `<!doctype html><html lang="en"><title>${name} | Leaf and Kettle</title>
  <link rel="canonical" href="https://leaf.test/${name.split(' ')[0]}">
  <nav><a href="/teas">Teas</a> <a href="/teapots">Teapots</a></nav>
  <main><div class="product"><h1>${name}</h1><p class="price">${price}</p><button>Add to basket</button>
  <div class="description"><p>A side-handled pot of unglazed clay, thrown by hand. It pours to the last drop.</p></div>
  <table><tr><th>Capacity</th><td>300 ml</td></tr><tr><th>Material</th><td>${material}</td></tr></table></div></main>`;
const extract = (input, out, ...flags) => folder.run(['extract', input, '--scope', 'item', '-q', '-o', out, ...flags]);

folder.write({
  'mon/a.html': product('Kyusu Teapot', '£48.50', 'Red clay'),
  'mon/b.html': product('Houhin Teapot', '£31.00', 'Red clay'),
  'tue/a.html': product('Kyusu Teapot', '£44.00', 'Red clay'),
  'tue/b.html': product('Houhin Teapot', '£31.00', 'White clay'),
});

test('one page is one row, with a column for each labelled value', async () => {
  await extract('mon/a.html', 'one.csv');
  expect(parse(written('one.csv'), { bom: true, columns: true })).toMatchObject([
    { title: 'Kyusu Teapot', price: '48.5', currency: 'GBP', 'fields.capacity': '300 ml' },
  ]);
});

test('a folder has a row for each page, and diff shows what changed in each', async () => {
  await extract('mon', 'mon.csv');
  await extract('tue', 'tue.ndjson');
  expect(parseLines(written('tue.ndjson'))).toMatchObject([
    { source: 'tue/a.html', title: 'Kyusu Teapot', price: { amount: 44 } },
    { source: 'tue/b.html', title: 'Houhin Teapot', fields: { material: 'White clay' } },
  ]);
  expect(await folder.run(['diff', 'mon.csv', 'tue.ndjson'])).toEqual({
    status: 1,
    stderr: '',
    stdout: `~ Kyusu Teapot  https://leaf.test/Kyusu
    price: 48.50 GBP → 44 GBP
~ Houhin Teapot  https://leaf.test/Houhin
    fields.material: Red clay → White clay
0 added, 0 removed, 2 changed, 0 unchanged
`,
  });
});

test('one row in your own columns, with no key, is changed and not replaced', async () => {
  const columns = ['--columns', 'name,price:number,capacity'];
  await extract('mon/a.html', 'before.ndjson', ...columns);
  await extract('tue/a.html', 'after.csv', ...columns);
  const { stdout } = await folder.run(['diff', 'before.ndjson', 'after.csv', '-f', 'ndjson']);
  expect(parseLines(stdout)).toEqual([
    {
      change: 'changed',
      key: 'Kyusu Teapot',
      before: { name: 'Kyusu Teapot', price: 48.5, capacity: '300 ml' },
      after: { name: 'Kyusu Teapot', price: 44, capacity: '300 ml' },
    },
  ]);
});
