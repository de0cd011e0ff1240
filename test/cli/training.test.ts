// `skoga train` and `skoga eval`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { card, GOODS, REMARKS, site, times } from '../support/pages.ts';
import { testFolder } from './running.ts';

const SLOW = 300_000;
/** Training a general model runs long enough to need Node's optimiser. */
const OPTIMISED = { flags: [] };
const { path, run, write } = testFolder();

const guides = `<aside><ul class="guides">${times(4, (i) => `<li><a href="/g/${i}">Caring for a ${GOODS[i]}</a></li>`)}</ul></aside>`;
const shop = (count) => site('Pans', `<ul class="grid">${times(count, card)}</ul>${guides}`);
const search = (count) =>
  site(
    'Search',
    `<ul>${times(count, (i) => `<li><h3><a href="/a/${i}">${GOODS[i]}</a></h3><p>${REMARKS[i]}</p></li>`)}</ul>`,
  );

function labelled(id, group, html, count, list = 'ul[1]') {
  const records = Array.from({ length: count }, (_, i) => ({
    xpaths: [`/html[1]/body[1]/main[1]/${list}/li[${i + 1}]`],
  }));
  write({
    [`${id}.html.gz`]: gzipSync(html),
    [`${id}.json`]: JSON.stringify({ group, regions: count ? [{ layout: 'flat', records }] : [] }),
  });
}

beforeAll(() => {
  for (let count = 3; count < 9; count++) {
    labelled(`corpus/shop-${count}`, 'shop', shop(count), count);
    labelled(`corpus/search-${count}`, 'search', search(count), count);
  }
  labelled('mixed/shop', 'shop', shop(6), 6);
  labelled('mixed/guides', 'side', shop(6), 4, 'aside[1]/ul[1]');
  labelled('mixed/empty', 'none', site('Search', '<p>Nothing matches “teapot”.</p>'), 0);
  labelled('broken/shop', 'shop', shop(3), 4);
  write({ 'first.html': shop(6), 'second.html': shop(9) });
});

const report = async (...args) => JSON.parse((await run(['eval', ...args, '--json'])).stdout);

describe('train', () => {
  test.each([
    ['a selector', ['--records', '.guides li']],
    ['sample texts', ['--sample', `Caring for a ${GOODS[0]}`, '--sample', `Caring for a ${GOODS[2]}`]],
  ])(
    'teaches a list by %s',
    async (_, flags) => {
      const { stderr } = await run(['train', 'first.html', ...flags, '--out', 'guides.json']);
      expect(stderr).toContain('pageF1 0 before, pageF1 1 after');
      const { stdout } = await run(['extract', 'second.html', '--model', 'guides.json', '--format', 'json']);
      expect(stdout).toContain(`Caring for a ${GOODS[3]}`);
      expect(stdout).not.toContain(GOODS[8]);
    },
    SLOW,
  );

  test(
    'teaches a field by its value',
    async () => {
      const { stderr } = await run([
        'train',
        'first.html',
        '--field',
        `guide=Caring for a ${GOODS[1]}`,
        '-o',
        'field.json',
      ]);
      expect(stderr).toContain('The field guide is found in 4 of 4 records');
      const { stdout } = await run(['extract', 'second.html', '--model', 'field.json', '--format', 'ndjson']);
      expect(stdout).toContain(`"guide":"Caring for a ${GOODS[3]}"`);
      expect((await run(['train', 'first.html', '--field', 'guide', '-o', 'field.json'])).stderr).toContain(
        'KEY=VALUE',
      );
    },
    SLOW,
  );

  test(
    'names the file and the cause of a bad example',
    async () => {
      const { status, stderr } = await run(['train', 'first.html', '--records', '.absent', '--out', 'none.json']);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/first\.html: .*\.absent/)]);
    },
    SLOW,
  );

  test(
    'a general model is the same each time, and finds the records',
    async () => {
      for (const out of ['a.json', 'b.json']) await run(['train', '--general', 'corpus', '--out', out], OPTIMISED);
      expect(readFileSync(join(path, 'a.json'), 'utf8')).toBe(readFileSync(join(path, 'b.json'), 'utf8'));
      expect((await report('corpus', '--model', 'a.json')).all).toMatchObject({ pages: 12, pageF1: 1 });
    },
    SLOW,
  );
});

describe('eval', () => {
  test(
    'scores by group and layout, and lists the worst pages',
    async () => {
      expect(await report('mixed')).toMatchObject({
        all: { pages: 3, pageF1: 0.5, exact: 0.5, quiet: 1 },
        groups: { shop: { pageF1: 1 }, side: { pageF1: 0 }, none: { pageF1: null, quiet: 1 } },
        layouts: { flat: { pages: 2 } },
        worst: [{ id: 'guides', f1: 0, expected: 4, right: 0, wrong: 6 }],
      });
    },
    SLOW,
  );

  test(
    'fails under a floor, and passes at it',
    async () => {
      const under = await run(['eval', 'mixed', '--at-least', 'pageF1=0.6,quiet=1']);
      expect(under).toMatchObject({ status: 1, stderr: 'skoga: pageF1 is 0.5, under 0.6\n' });
      expect((await run(['eval', 'mixed', '--at-least', 'pageF1=0.5'])).status).toBe(0);
    },
    SLOW,
  );

  test(
    'says why a region won',
    async () => {
      const [region] = (await report('mixed', '--why', 'shop')).regions;
      expect(region).toMatchObject({ xpath: '/html[1]/body[1]/main[1]/ul[1]', kept: true, right: 6, wrong: 0 });
      expect(region.margin).toBeGreaterThan(0);
      expect([region.features.length, region.tests.length]).toEqual([10, 10]);
    },
    SLOW,
  );

  test(
    'cross-validates',
    async () => {
      const { all } = JSON.parse((await run(['eval', 'corpus', '--folds', '2', '--json'], OPTIMISED)).stdout);
      expect(all.pages).toBe(12);
      expect(all.pageF1).toBeGreaterThan(0.8);
    },
    SLOW,
  );

  test(
    'names a label that is not on its page',
    async () => {
      const { status, stderr } = await run(['eval', 'broken']);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/shop\.json: The path .*li\[4\] names no node/)]);
    },
    SLOW,
  );
});
