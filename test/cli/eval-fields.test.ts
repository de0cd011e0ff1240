// What `skoga eval` says of fields. Some labels are wrong on purpose.
import { gzipSync } from 'node:zlib';
import { GOODS, site, times } from '../support/pages.ts';
import { testFolder } from './running.ts';

const SLOW = 300_000;
const { run, write } = testFolder();

beforeAll(() => {
  const card = (i) =>
    `<li><img src="/${i}.jpg"><h3><a href="/p/${i}">${GOODS[i]}</a></h3><p class="price">$${i + 10}</p></li>`;
  const html = site('Pans', `<ul>${times(5, card)}</ul><a rel="next" href="?page=2">Next</a>`);
  const records = Array.from({ length: 5 }, (_, i) => ({
    xpaths: [`/html[1]/body[1]/main[1]/ul[1]/li[${i + 1}]`],
    title: i === 0 ? 'Something else' : GOODS[i],
    url: `http://shop.test/p/${i}`,
    price: i < 2 ? 1 : i + 10,
  }));
  const labels = { group: 'shop', url: 'http://shop.test/', nextPage: 'http://shop.test/?page=2' };
  const schema = { properties: { name: { type: 'string' }, price: { type: 'number' }, isbn: { type: 'string' } } };
  const table = records.map((_, i) => ({ name: GOODS[i], price: i === 4 ? 1 : i + 10, isbn: null }));
  write({
    'corpus/pans.html.gz': gzipSync(html),
    'corpus/pans.json': JSON.stringify({ ...labels, regions: [{ layout: 'flat', records }], schema, table }),
  });
});

test.each([[[]], [['--gold-records']]])(
  'scores each labelled field, whole rows and the sure fields %j',
  async (flags) => {
    const { all } = JSON.parse((await run(['eval', 'corpus', '--json', ...flags])).stdout);
    expect(all).toMatchObject({ rows: 0.6, title: 0.8, url: 1, price: 0.6, image: null, next: 1 });
    expect(all).toMatchObject({ sureFields: 1, sureRight: 0.8 });
  },
  SLOW,
);

test(
  "scores a user's table, with and without examples, and holds it to a floor",
  async () => {
    const { stdout, stderr } = await run(['eval', 'corpus', '--json', '--at-least', 'tableWhole=0.9']);
    expect(JSON.parse(stdout).all).toMatchObject({
      tables: 1,
      tableCells: 0.9,
      tableWhole: 0.8,
      tableQuiet: 1,
      exampleCells: 0.9,
    });
    expect(stderr).toContain('tableWhole is 0.8, under 0.9');
  },
  SLOW,
);

test(
  'says why a column has its role, and a key its column',
  async () => {
    const { stdout } = await run(['eval', 'corpus', '--why', 'pans']);
    expect(stdout).toMatch(/price: column "12" \d+\.\d\d\n +-?\d+\.\d\d {2}\S+/);
    expect(stdout).toMatch(/The key "price": price.amount, with the confidence [\d.]+\n {2}price.amount "1\d" /);
  },
  SLOW,
);
