// Columns as users name them, on markup that the ranker has not seen.
import { extractChecked } from '../../../support/extract.ts';

const URL = 'http://shop.test/a/b';
const six = (write) => [1, 2, 3, 4, 5, 6].map(write).join('');
const list = (more) => `<ul>${six((n) => `<li><h3><a href="/p/${n}">Name ${n}</a></h3>${more(n)}</li>`)}</ul>`;
const table = (headers, row) =>
  `<table><thead><tr>${headers.map((header) => `<th>${header}</th>`).join('')}</tr></thead><tbody>${six(row)}</tbody></table>`;
const cells = (...texts) => texts.map((text) => `<td>${text}</td>`).join('');
const answerTo = (html, asked, more = {}) =>
  extractChecked(html, {
    url: URL,
    now: '2026-03-01T12:00:00Z',
    ...(typeof asked === 'string' ? { columns: asked } : { schema: { properties: asked } }),
    ...more,
  });
const secondRow = (html, asked) => answerTo(html, asked).regions[0].records[1].data;

const CASES = table(
  ['Date', 'Case Number', 'Case Title'],
  (n) => `<tr>${cells(`March ${n}, 2025`, `25-100${n}`, `<a href="/op/${n}.pdf">State v. Miller ${n}</a>`)}</tr>`,
);
const FLATS = list((n) => `<p>${n + 5}0 m² · ${'324152'[n - 1]} Zi. · ${n + 1}. OG</p>`);
const facts = (first) => list((n) => `<p>Ref ${first + n}-K${n} in stock at depot ${'NSEWNS'[n - 1]}${n + 3}</p>`);

const EVENINGS = list((n) =>
  `<p>${n + 8}.10.2026</p><p>Einlass: 19:${n}0</p><p>Beginn: 20:0${n - 1}</p>`.replace('19:60', '19:55'),
);

test.each([
  ['keys in plain words', CASES, 'docket,pdf_url:url', { docket: '25-1002', pdf_url: 'http://shop.test/op/2.pdf' }],
  [
    'a described key',
    list((n) => `<del>$${n}9.00</del> <span class="price">$${n}4.00</span>`),
    { sale_amount: { type: 'number', description: 'What it costs now' } },
    { sale_amount: 24 },
  ],
  [
    'a label after its value',
    list((n) => `<div><b>${n + 1}</b><small>Zimmer</small></div><div><b>${n % 2}</b><small>Bäder</small></div>`),
    'rooms:number',
    { rooms: 3 },
  ],
  ['pieces of a line', FLATS, 'area:number,rooms:number', { area: 70, rooms: 2 }],
  [
    'a label in other places of other records',
    list((n) => `<p>${[`Colour: red ${n}`, `Size: ${n}0`][n % 2 ? 'slice' : 'toReversed']().join(', ')}</p>`),
    'size:number',
    { size: 20 },
  ],
  [
    'a day under its month',
    `<h2>November 2026</h2>${list((n) => `<p>${['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'][n - 1]} ${n + 15}</p>`)}`,
    'name,date:date',
    { name: 'Name 2', date: '2026-11-17' },
  ],
  ['a day and the time that it starts', EVENINGS, 'date:date-time', { date: '2026-10-10T20:01' }],
  [
    'icons as values',
    table(['Tea', 'Organic', 'Loose'], (n) => {
      const icon = (isYes) => `<img src="${isYes ? 'tick' : 'cross'}.png" alt="${isYes ? 'Yes' : 'No'}">`;
      return `<tr>${cells(`<a href="/p/${n}">Name ${n}</a>`, icon(n % 2 === 0), icon(n > 1))}</tr>`;
    }),
    'organic,loose:boolean',
    { organic: 'Yes', loose: true },
  ],
  ...[(n) => `onclick="location.href='/vacancy/31${n}'"`, (n) => `data-href="/vacancy/31${n}"`].map((link) => [
    `a link by ${link(2)}`,
    table(['Position', 'Town'], (n) => `<tr ${link(n)}>${cells(`Baker grade ${n}`, `Town ${n}`)}</tr>`),
    'position,link:url',
    { position: 'Baker grade 2', link: 'http://shop.test/vacancy/312' },
  ]),
  ['an example that is a piece', facts(700), 'a=703-K3', { a: '702-K2' }],
  ['an example from another page', facts(900), 'name,a=703-K3', { name: 'Name 2', a: '902-K2' }],
  ['an example with a comma', list((n) => `<p>${n}7 visits</p><p>${n},250 drawn</p>`), 'a:number=1,250', { a: 2250 }],
  [
    'an example that is a link',
    list((n) => `<a href="/x/${n}">Plan</a> <a href="/y/${n}">Tour</a>`),
    'a:url=http://shop.test/y/1',
    { a: 'http://shop.test/y/2' },
  ],
])('%s', (_, html, asked, row) => {
  expect(secondRow(html, asked)).toEqual(row);
});

test('a key that says only that something starts', () => {
  expect(secondRow(EVENINGS, 'starts:date-time')).toEqual({ starts: '2026-10-10T20:01' });
});

test("a mapping's `from` pins the same values, also where only one record has them", () => {
  const { rooms } = answerTo(FLATS, 'area:number,rooms:number').regions[0].mapping;
  const pinned = { a: { type: 'number', 'x-from': rooms.from } };
  expect(secondRow(FLATS, pinned)).toEqual({ a: 2 });
  expect(
    secondRow(
      list((n) => `<p>${n + 5}0 m²${n === 2 ? ' · 4 Zi.' : ''}</p>`),
      pinned,
    ),
  ).toEqual({ a: 4 });
});

test('a key that stays null is named, with the likeliest columns and a value of each', () => {
  const { warnings } = answerTo(CASES, 'case_name,docket,isbn');
  expect(warnings).toEqual([
    {
      code: 'columns-unmatched',
      message: expect.stringMatching(/^Nothing fits "isbn"; the likeliest are \S+ \(".+"\)/),
    },
  ]);
  expect(answerTo(CASES, 'case_name,docket').warnings).toEqual([]);
});

test.each([
  (row) => ({ type: 'array', items: row }),
  (row) => ({ type: 'object', properties: { flats: { type: 'array', items: row } } }),
  (row) => ({ $defs: { Flat: row }, properties: { flats: { items: { $ref: '#/$defs/Flat' } } } }),
])('a schema of the whole list is read as that of its records: %#', (wrapped) => {
  const schema = wrapped({ type: 'object', properties: { rooms: { type: 'number' } } });
  expect(extractChecked(FLATS, { schema }).regions[0].records[1].data).toEqual({ rooms: 2 });
});

test('schemas are read as tools write them', () => {
  const optional = (schema) => ({ anyOf: [{ anyOf: [{ not: {} }, schema] }, { type: 'null' }] });
  const html = list((n) => `<p class="price">$${n}.50</p><p>Kind: GREEN</p><p>Posted: ${n} May 2025</p>`);
  const properties = {
    kind: optional({ type: 'string', enum: ['green', 'black'] }),
    posted: optional({ type: 'string', format: 'date' }),
    price: { type: 'string', pattern: '^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$' },
  };
  expect(secondRow(html, properties)).toEqual({ kind: 'green', posted: '2025-05-02', price: '2.5' });
});

describe('on a page with no main list', () => {
  const article = (aside) =>
    `<main><article><h1>Tea</h1>${six((n) => `<p>${`Tea is a drink that is made of leaves, ${n}. `.repeat(n + 8)}</p>`)}</article></main><aside>${aside}</aside>`;
  const rolesOf = (aside, asked) => answerTo(article(aside), asked).regions.map(({ role }) => role);

  test('the columns get the list that fills them', () => {
    const stores = `<ul>${six((n) => `<li><b>Tea room ${n}</b><p>Phone: 0113 496 000${n}</p><p>Opens: ${n + 5} am</p></li>`)}</ul>`;
    expect(extractChecked(article(stores)).regions).toEqual([]);
    expect(rolesOf(stores, 'name,phone')).toEqual(['secondary']);
  });

  test.each([(_) => '', (n) => ` <span>(${n}2)</span>`])('they never get a menu: %#', (more) => {
    const menu = `<ul>${six((n) => `<li><a href="/c/${n}">Section ${'ABCDEF'[n - 1]}</a>${more(n)}</li>`)}</ul>`;
    expect(rolesOf(menu, 'name,link:url,reviews:number')).toEqual([]);
  });
});
