// The pages of a list make one table.

import { extractFromList } from '../../../src/core/extract.ts';
import { withoutTracking } from '../../../src/engine/following/identity.ts';
import { Repeats } from '../../../src/engine/following/repeats.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { PEOPLE, REMARKS, site } from '../../support/pages.ts';
import { listing, nameOf, product, range, recordsOf, titlesOf } from './shop.ts';

function read(pages, options = {}) {
  const repeats = new Repeats();
  let list = [];
  return pages.map((html) => {
    const found = extractFromList(html, { model: defaultModel(), url: 'https://shop.test/list', ...options }, list);
    // It crosses threads between pages.
    list = structuredClone(found.templates);
    return { ...found.answer, regions: found.answer.regions.map((region) => repeats.without(region)) };
  });
}

const all = (numbers, write) => numbers.map(write).join('');
const post = (n) =>
  `<article class="post" id="post-${900 + n}"><div class="meta"><a class="author" href="/u/${PEOPLE[n % 8]}">${PEOPLE[n % 8]}</a>
<time datetime="2026-03-${10 + n}">${10 + n} March 2026</time></div><div class="message"><p>${REMARKS[n % 8]} (${n})</p></div></article>`;

const TEMPLATES = {
  cards: (numbers) => listing(numbers),
  'bare items': (numbers) =>
    site('Cookware', `<ul>${all(numbers, (n) => `<li><a href="/p/${n}">${nameOf(n)}</a> <b>$${n}.50</b></li>`)}</ul>`),
  'a table': (numbers) =>
    site(
      'Stock',
      `<table><tr><th>Name</th><th>Shelf</th><th>Price</th></tr>${all(numbers, (n) => `<tr><td><a href="/p/${n}">${nameOf(n)}</a></td><td>B${n}</td><td>£${n}.00</td></tr>`)}</table>`,
    ),
  'terms and descriptions': (numbers) =>
    site(
      'Guides',
      `<dl>${all(numbers, (n) => `<dt><a href="/g/${n}">${nameOf(n)}</a></dt><dd>${REMARKS[n % 8]}</dd>`)}</dl>`,
    ),
  posts: (numbers) => site('Flat loaves', `<div class="thread">${all(numbers, post)}</div>`),
  'posts in noscript': (numbers) =>
    `<div id="app"></div><noscript>${site('Flat loaves', `<div class="thread">${all(numbers, post)}</div>`)}</noscript>`,
  JSON: (numbers) =>
    JSON.stringify({ items: numbers.map((n) => ({ id: n, name: nameOf(n), price: n + 0.5, url: `/p/${n}` })) }),
  'HTML in JSON': (numbers) => JSON.stringify({ success: true, html: all(numbers, (n) => product(n)) }),
};

describe.each(Object.entries(TEMPLATES))('%s', (_name, page) => {
  test.each([1, 2, 6])('a last page of %d gives the rows that one long page gives', (count) => {
    const rows = (answers) => answers.flatMap(recordsOf).map(({ xpaths, pointer, ...row }) => row);
    const whole = rows(read([page(range(1, 8 + count))]));
    expect(whole).toHaveLength(8 + count);
    expect(rows(read([page(range(1, 8)), page(range(9, 8 + count))]))).toEqual(whole);
  });
});

test('other data does not stand in for HTML that a later document lacks', () => {
  const pages = [TEMPLATES['HTML in JSON'](range(1, 8)), TEMPLATES.JSON(range(9, 16))];
  expect(read(pages, { scope: 'all' }).map(({ regions }) => regions.length)).toEqual([1, 0]);
});

test('a lone record is preferred to a longer list beside it, and keeps its own path', () => {
  const aside = `<aside><h3>Others bought</h3><ul class="picks">${all(range(50, 57), (n) => product(n))}</ul></aside>`;
  const [, last] = read([listing(range(1, 12)), listing([13], '', aside)]);
  expect(recordsOf(last)).toMatchObject([{ title: nameOf(13), xpaths: ['/html[1]/body[1]/main[1]/ul[1]/li[1]'] }]);
});

test('the number of a row is no id on a later page either', () => {
  const page = (numbers) => listing(numbers.map((n) => product(n).replace('<li', `<li id="row-${n}"`)));
  expect(
    read([page(range(1, 12)), page(range(13, 18))])
      .flatMap(recordsOf)
      .map(({ id }) => id),
  ).toEqual(Array(18).fill(null));
});

test('a page that is only a fragment gives the list too', () => {
  expect(titlesOf(read([listing(range(1, 6)), product(7) + product(8)])[1])).toEqual([7, 8].map(nameOf));
});

test("a new column does not take an earlier one's key, and keeps its own", () => {
  const having = (numbers, extra) => listing(numbers.map((n) => product(n, { extra: n % 2 ? extra(n) : '' })));
  const [size, stock] = [(n) => `<p>Size ${n}x</p>`, (n) => `<div><em>Bay ${n}b</em></div>`];
  const answers = read([
    having(range(1, 6), size),
    having(range(7, 12), stock),
    having(range(13, 18), (n) => stock(n) + size(n)),
  ]);
  const keyOf = (page, text) =>
    Object.entries(recordsOf(answers[page])[0].fields).find(([, value]) => value === text)[0];
  expect(keyOf(1, 'Bay 7b')).not.toBe(keyOf(0, 'Size 1x'));
  expect([keyOf(2, 'Size 13x'), keyOf(2, 'Bay 13b')]).toEqual([keyOf(0, 'Size 1x'), keyOf(1, 'Bay 7b')]);
});

test("a schema's keys are filled on a page of one record", () => {
  const [, last] = read([listing(range(1, 6)), listing([7])], { columns: 'name,cost:number' });
  expect(recordsOf(last).map(({ data }) => data)).toEqual([{ name: nameOf(7), cost: 17.5 }]);
});

test('a lone record has the keys, labels and typed fields of the rest, and no button', () => {
  const page = (numbers) =>
    listing(
      numbers.map((n) =>
        product(n, { extra: `<p>Weight: ${n}00 g</p><p>Sold by <b>${PEOPLE[n % 8]}</b></p><a href="#">Compare</a>` }),
      ),
    );
  const [first, last] = read(
    [page(range(1, 8)), page([3])].map((html, i) => (i ? html.replace('/p/3', '/p/33') : html)),
  );
  const [third, lone] = [recordsOf(first)[2], recordsOf(last)[0]];
  expect(lone.fields.weight).toBe('300 g');
  expect([lone.fields, lone.title, lone.price, lone.body]).toEqual([
    third.fields,
    third.title,
    third.price,
    third.body,
  ]);
});

test('a page under one heading keeps the column of headings', () => {
  const group = (name, numbers) =>
    `<h2>${name}</h2>${all(numbers, (n) => product(n).replaceAll(/(?<=<\/?)li\b/g, 'div'))}`;
  const page = (...groups) => site('Cookware', `<div class="grid">${groups.join('')}</div>`);
  const answers = read([
    page(group('Pans', range(1, 4)), group('Pots', range(5, 8))),
    page(group('Woks', range(9, 10))),
  ]);
  expect(
    answers
      .flatMap(recordsOf)
      .map(({ fields }) => fields.group)
      .slice(6),
  ).toEqual(['Pots', 'Pots', 'Woks', 'Woks']);
});

test('a later page is read without the record model, unless something new stands among its records', () => {
  const { templates } = extractFromList(listing(range(1, 6)), { model: defaultModel() }, []);
  const isModelRun = (html) => {
    const parts = new Set();
    const model = new Proxy(defaultModel(), { get: (whole, part) => parts.add(part) && whole[part] });
    expect(extractFromList(html, { model }, templates).listRegions).toBe(1);
    return parts.has('records');
  };
  const odd = '<li class="banner"><p>Free delivery this week</p></li>';
  expect([listing(range(7, 12)), listing([7, 8, odd, 9])].map(isModelRun)).toEqual([false, true]);
});

describe('a record that comes again', () => {
  const sponsored = product(2, { href: '/p/2?utm_source=ad', extra: '<span class="badge">Sponsored</span>' });

  test.each([
    ['pinned', [1, 7, 8, 9]],
    ['shifted by new ones', [5, 6, 7, 8, 9]],
    ['sponsored', [7, sponsored, 8, 9]],
  ])('%s is given once', (_case, items) => {
    expect(read([listing(range(1, 6)), listing(items)]).flatMap(titlesOf)).toEqual(range(1, 9).map(nameOf));
  });

  test('with the number of its page in its link is given once', () => {
    const page = (number) => listing(range(1, 6).map((n) => product(n, { href: `/p/${n}?from=${number}` })));
    expect(read([page(1), page(2)]).flatMap(recordsOf)).toHaveLength(6);
  });

  test('is not a second showing at another hour', () => {
    const showing = (n, hour) => product(n, { extra: `<p class="doors">Doors ${hour}</p>` });
    const items = [...range(1, 6).map((n) => showing(n, 'at ten')), showing(6, 'at two')];
    expect(read([listing(items)]).flatMap(recordsOf)).toHaveLength(7);
  });

  test('is not one that only shares its link and title', () => {
    const sale = (n) =>
      `<tr><td><a href="/firms/${n % 2}">${n % 2 ? 'Acme Ltd' : 'Brill & Co'}</a></td><td>Order ${n}</td><td>${n * 3} kg</td></tr>`;
    const page = (numbers) =>
      site('Orders', `<table><tr><th>Firm</th><th>Order</th><th>Weight</th></tr>${all(numbers, sale)}</table>`);
    expect(read([page(range(1, 6)), page(range(7, 12)), page([13])]).flatMap(recordsOf)).toHaveLength(13);
  });
});

test.each([
  ['/p?utm_source=a&utm_campaign=b&gclid=c&fbclid=d&msclkid=e&_ga=f&mc_cid=g', '/p'],
  ['/p?size=2&_pos=4&_sid=ab&_ss=r&id=7#reviews', '/p?id=7&size=2#reviews'],
  ['/dp/B01/ref=sr_1_3?ref=home', '/dp/B01'],
  [`/viewtopic.php?t=5&sid=${'a1'.repeat(16)}`, '/viewtopic.php?t=5'],
  ['/story?sid=42&pk=3&gid=9&tid=1', '/story?gid=9&pk=3&sid=42&tid=1'],
])('%s is the address %s', (address, same) => {
  expect(withoutTracking(address)).toBe(same);
});

describe('no row or cell of a later page is lost', () => {
  const card = (n) => product(n).replace('<li class="card">', '<div class="card">').replace('</li>', '</div>');
  const results = (markup) => site('Cookware', `<div class="results">${markup}</div>`);
  const wrapped = ([first, ...rest]) => results(`${card(first)}<div class="more">${all(rest, card)}</div>`);
  const paper = (n) =>
    `<tr><td class="title" colspan="2"><a href="/p/${n}">${nameOf(n)}</a></td></tr><tr><td class="code">21/${n}</td><td class="day">${10 + n} March 2026</td></tr>
<tr><td class="author" colspan="2">${PEOPLE[n % 8]}</td></tr>`;
  const papers = (numbers) =>
    site(
      'Papers',
      `<table><tr><th colspan="2">Title</th></tr><tr><th>Code</th><th>Day</th></tr>${all(numbers, paper)}</table>`,
    );

  test.each([
    ['a wrapper beside the first record holds the others', wrapped(range(1, 8)), wrapped(range(9, 16)), 16],
    ['only the later page has such a wrapper', results(all(range(1, 8), card)), wrapped(range(9, 16)), 16],
    ['a last record of three rows stands under a header of two', papers(range(1, 8)), papers([9]), 9],
  ])('where %s', (_name, first, later, last) => {
    expect(titlesOf(read([first, later])[1])).toEqual(range(9, last).map(nameOf));
  });

  test('where a lone record shows a value twice, and has tags', () => {
    const extra = (n) =>
      `<p class="maker">${PEOPLE[n % 8]}</p><ul class="tags">${all(range(1, 1 + (n % 4)), (i) => `<li class="tag"><span>${['steel', 'copper', 'iron', 'clay', 'glass'][(n + i) % 5]}</span></li>`)}</ul><div class="byline"><i>${PEOPLE[n % 8]}</i></div>`;
    const page = (numbers) => listing(numbers.map((n) => product(n, { extra: extra(n) })));
    const [{ fields }] = recordsOf(read([page(range(1, 8)), page([9])])[1]);
    expect(fields).toEqual(recordsOf(read([page(range(1, 9))])[0]).at(-1).fields);
  });
});

test("a schema's keys keep their sources on a page that lacks one, and on a lone record's", () => {
  const extra = (n, hasWeight) =>
    `${hasWeight ? `<span class="weight">${100 + n} g</span>` : ''}<span class="stock">${n} left</span>`;
  const page = (numbers, hasWeight = true) => listing(numbers.map((n) => product(n, { extra: extra(n, hasWeight) })));
  const pages = [page(range(1, 8)), page(range(9, 16), false), page([17])];
  const answers = read(pages, { columns: 'name,cost:number,weight:number,stock:number' });
  const [first, ...later] = answers.map(({ regions }) => regions[0].mapping);
  expect(later).toEqual([first, first]);
  expect(answers.flatMap(recordsOf).map(({ data }) => data)).toEqual(
    range(1, 17).map((n) => ({ name: nameOf(n), cost: 10.5 + n, weight: n > 8 && n < 17 ? null : 100 + n, stock: n })),
  );
});
