import { unmarkedRowsIn } from '../../../src/core/teaching/dropped-rows.ts';
import { exampleFrom } from '../../../src/core/teaching/examples/example-from.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { adapted, extractChecked } from '../../support/extract.ts';
import { card, GOODS, REMARKS, site, times } from '../../support/pages.ts';

const guide = (i) => `<li><a href="/g/${i}">Caring for a ${GOODS[i]}</a></li>`;
const shop = (products, guides) =>
  site(
    'Pans',
    `<ul class="grid">${times(products, card)}</ul><aside><h2>Guides</h2><ul class="guides">${times(guides, guide)}</ul></aside>`,
  );
const otherSite = `<div id="hits">${times(5, (i) => `<div class="hit"><h3><a href="/a/${i}">${GOODS[i]}</a></h3><p>${REMARKS[i]}</p></div>`)}</div>`;

const taught = (records, base, options) => adapted([exampleFrom(shop(6, 4), { records })], base, options);
const found = (html, model) =>
  extractChecked(html, { model }).regions.map(({ xpath, records }) => [xpath, records.length]);
const GRID = '/html[1]/body[1]/main[1]/ul[1]';
const GUIDES = '/html[1]/body[1]/main[1]/aside[1]/ul[1]';

test("a taught side list replaces the main one on the site's other pages", () => {
  expect(found(shop(10, 3), defaultModel())).toEqual([[GRID, 10]]);
  const model = taught(['.guides li'], defaultModel());
  expect(found(shop(10, 3), model)).toEqual([[GUIDES, 3]]);
  expect(found(otherSite, model)).toEqual([['/html[1]/body[1]/div[1]', 5]]);
});

test('the region loss teaches where the region is', () => {
  const model = taught(['.guides li'], defaultModel(), { loss: 'region' });
  expect(found(shop(6, 4), model).map(([xpath]) => xpath)).toEqual([GUIDES]);
});

test('a model can be adapted again, and keeps its first lesson', () => {
  const first = taught(['.guides li'], defaultModel());
  const second = adapted([exampleFrom(otherSite, { records: ['.hit h3'] })], first);
  expect(found(shop(10, 3), second)).toEqual([[GUIDES, 3]]);
  expect(extractChecked(otherSite, { model: second }).regions[0].records.map(({ text }) => text)).toEqual(
    GOODS.slice(0, 5),
  );
});

test('the list that a taught one displaces is a doubtful runner-up', () => {
  const { regions } = extractChecked(shop(10, 3), { model: taught(['.guides li'], defaultModel()), scope: 'all' });
  expect(regions[1]).toMatchObject({ xpath: GRID, role: 'secondary' });
  expect(regions[1].confidence).toBeLessThan(0.5);
});

test('one of two lists with the same markup can be taught', () => {
  const box = (from) => `<div class="box"><h2>Guides</h2><ul>${times(4, (i) => guide(from + i))}</ul></div>`;
  const page = (products, from) =>
    site('Pans', `<ul>${times(products, card)}</ul><aside>${box(from)}${box(from + 4)}</aside>`);
  const model = adapted([exampleFrom(page(6, 0), { records: '.box:nth-child(2) li' })], defaultModel());
  expect(found(page(9, 3), model)).toEqual([['/html[1]/body[1]/main[1]/aside[1]/div[2]/ul[1]', 4]]);
});

test('one page trains a model from nothing', () => {
  expect(found(shop(11, 7), taught(['.card'], null))).toEqual([[GRID, 11]]);
});

test('the same example gives the same model', () => {
  const [first, second] = [1, 2].map(() => taught(['.guides li'], defaultModel()));
  expect(first.revision).toBe(second.revision);
  expect(first.revision).not.toBe(defaultModel().revision);
});

test('from nothing, examples without records are refused', () => {
  const empty = exampleFrom(shop(6, 4), { regions: [] });
  expect(() => adapted([empty], null)).toThrow(expect.objectContaining({ code: 'bad-example' }));
});

test("an example without records keeps the base's list away, and leaves other sites alone", () => {
  const model = adapted([exampleFrom(shop(6, 4), { regions: [] })], defaultModel());
  expect([found(shop(6, 4), model), found(shop(10, 3), model)]).toEqual([[], []]);
  expect(found(otherSite, model)).toEqual([['/html[1]/body[1]/div[1]', 5]]);
});

describe('rows that an example drops', () => {
  const hit = (i, { own = 'class="hit"', badge = '', href = `/a/${i}` } = {}) =>
    `<div ${own}><h3><a href="${href}">${GOODS[i]}</a></h3><p>${REMARKS[i % 8]}</p><div class="meta"><span>Kitchen</span> ${badge}</div></div>`;
  const results = (from, adverts, advert) =>
    site('Search', `<div id="hits">${times(8, (i) => hit(from + i, adverts.includes(i) ? advert : {}))}</div>`);
  const titles = (html, model) =>
    extractChecked(html, { model }).regions.flatMap(({ records }) => records.map(({ title }) => title));
  const without = (advert, base = defaultModel()) =>
    adapted([exampleFrom(results(0, [0, 1], advert), { records: '#hits > :nth-child(n+3)' })], base);

  test.each([
    ['a second class', { own: 'class="hit hit--boosted"' }],
    ['an attribute', { own: 'class="hit" data-campaign="17"' }],
    ['a badge', { badge: '<span class="flag">Our pick</span>' }],
    ['a word', { badge: '<span>Gesponsert</span>' }],
    ['their links', { href: 'https://click.example/go' }],
  ])('stay away by %s, wherever they stand on the next page', (_, advert) => {
    const second = results(4, [2, 5, 7], advert);
    expect(titles(second, defaultModel())).toHaveLength(8);
    expect(titles(second, without(advert))).toEqual([4, 5, 7, 8, 10].map((i) => GOODS[i]));
  });

  test.each([1, 4])('with no mark of their own are gone from their page, and cost the next nothing: row %d', (n) => {
    const first = results(0, []);
    const example = exampleFrom(first, { records: `.hit:not(:nth-child(${n}))` });
    const model = adapted([example], defaultModel());
    expect(unmarkedRowsIn(example, model)).toMatchObject([{ code: 'unmarked-rows' }]);
    expect(titles(first, model)).toEqual(GOODS.slice(0, 8).toSpliced(n - 1, 1));
    expect(titles(results(4, []), model)).toEqual(GOODS.slice(4, 12));
  });

  test('cost the next page nothing where the first stands before a wrapper of the others', () => {
    const thing = (i) =>
      `<div class="hit"><h3><a href="/a/${i}">Thing ${'abcdefghijkl'[i]}</a></h3><p>Some long remark number ${i} on the thing that is sold here.</p><div class="meta"><span>Kitchen</span></div></div>`;
    const page = (from) =>
      `<h1>Search</h1><main><div class="app"><div class="a"><div class="b"><div id="hits">${thing(from)}<div class="more">${times(7, (i) => thing(from + 1 + i))}</div></div></div></div></div></main>`;
    const model = adapted([exampleFrom(page(0), { records: '.more .hit' })], defaultModel());
    expect([0, 4].map((from) => titles(page(from), model).length)).toEqual([7, 8]);
  });

  test('are told from a twin by their links', () => {
    const page = site('Search', `<div id="hits">${times(6, (i) => hit(i))}${hit(5, { href: '/a/99' })}</div>`);
    const model = adapted([exampleFrom(page, { records: '.hit:not(:last-child)' })], defaultModel());
    expect(titles(page, model)).toEqual(GOODS.slice(0, 6));
  });

  test('do not come back in pieces, or as the heading of the rows after them', () => {
    const advert = { badge: `<span>Sponsored</span>${times(8, (i) => `<p>${REMARKS[i]}</p>`)}` };
    const { regions } = extractChecked(results(0, [0, 1], advert), { model: without(advert) });
    expect(regions.flatMap(({ records }) => records.map(({ title, group }) => [title, group === GOODS[1]]))).toEqual(
      GOODS.slice(2, 8).map((title) => [title, false]),
    );
  });

  test('do not come back as a list of their own parts', () => {
    const part = (n) =>
      `<p><a href="/r/${n}">Part ${n}: ${GOODS[n]}</a> It says how it fared in a week of daily use.</p>`;
    const row = (i, kind = [1, 3, 6, 7].includes(i) ? 'article' : 'thread') =>
      `<li class="hit ${kind}"><a href="/a/${i}">${GOODS[i]}</a><p class="info">in ${kind}s</p><div>${i === 1 ? times(10, part) : `<p>${REMARKS[i % 8]}</p>`}</div></li>`;
    const page = `<main><h1>Search</h1><ul id="hits">${times(10, row)}</ul></main>`;
    const model = adapted([exampleFrom(page, { records: '.thread' })], defaultModel());
    expect(titles(page, model)).toEqual([0, 2, 4, 5, 8, 9].map((i) => GOODS[i]));
  });

  test('stay away in a box of their own, also where the next page has it elsewhere', () => {
    const box = (id, from, count) => `<div id="${id}">${times(count, (i) => hit(from + i))}</div>`;
    const model = adapted(
      [exampleFrom(site('Search', box('ads', 0, 3) + box('hits', 3, 6)), { records: '#hits .hit' })],
      defaultModel(),
    );
    expect(titles(site('Search', `${box('hits', 0, 5)}<section>${box('ads', 5, 6)}</section>`), model)).toEqual(
      GOODS.slice(0, 5),
    );
  });

  test('come back when a later example keeps them', () => {
    const advert = { badge: '<span>Sponsored</span>' };
    const page = results(0, [0, 1], advert);
    expect(titles(page, adapted([exampleFrom(page, { records: '.hit' })], without(advert)))).toHaveLength(8);
  });
});
