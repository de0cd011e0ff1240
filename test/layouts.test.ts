// Kinds of page that extractors get wrong, with the shipped weights.
import { extractChecked } from './support/extract.ts';
import { byline, card, GOODS, MEGA_MENU, PEOPLE, price, REMARKS, site, times } from './support/pages.ts';

const recordsOf = (html) => extractChecked(html).regions.flatMap(({ records }) => records);

/** Each record holds one of the texts, in order, and there are no others. */
function expectRecords(html, texts) {
  const held = recordsOf(html).map(({ text }) => texts.filter((wanted) => text.includes(wanted)));
  expect(held).toEqual(texts.map((text) => [text]));
}

describe('threads', () => {
  const ANSWERS = [null, 0, 1, null, 3, 3, null, 6];
  const repliesTo = (i) => ANSWERS.flatMap((parent, j) => (parent === i ? j : []));
  const message = (i) =>
    `${byline(i)}<div class="text"><p>${REMARKS[i]}</p></div><a class="reply" href="#r${i}">Reply</a>`;
  const nested = (write) => {
    const level = (parent) =>
      repliesTo(parent)
        .map((i) => write(i, level(i)))
        .join('');
    return level(null);
  };

  test.each([
    [
      'beside their replies',
      `<ol class="comments">${nested((i, replies) => `<li id="c${i}"><article class="comment">${message(i)}</article>${replies && `<ol class="children">${replies}</ol>`}</li>`)}</ol>`,
    ],
    [
      'round their replies',
      `<div id="discussion">${nested((i, replies) => `<div class="comment" id="c${i}">${message(i)}${replies && `<div class="replies">${replies}</div>`}</div>`)}</div>`,
    ],
    [
      'with their replies loose inside them',
      `<div id="discussion">${nested((i, replies) => `<div class="comment" id="c${i}">${message(i)}${replies}</div>`)}</div>`,
    ],
  ])('comments %s come one a record, with replyTo', (_, comments) => {
    const html = site('Flat loaves', comments);
    expectRecords(html, REMARKS);
    expect(extractChecked(html).regions.map(({ layout }) => layout)).toEqual(['threaded']);
    expect(recordsOf(html).map(({ replyTo }) => replyTo)).toEqual(ANSWERS);
  });

  const replies = `<h2>5 replies</h2><ul class="replies">${times(5, (i) => `<li class="reply">${byline(i + 1)}<div class="text"><p>${REMARKS[i + 1]}</p></div><a href="#q${i}">Quote</a></li>`)}</ul>`;

  test.each([
    ['with the same parts', `<div class="topic">${byline(0)}<div class="text"><p>${REMARKS[0]}</p></div></div>`],
    [
      'with other parts',
      `<section class="question"><div class="question-body"><p>${REMARKS[0]}</p><p>I bake at 230 degrees on a stone, and the dough is about seventy per cent water.</p></div>
      <div class="asked">Asked by <a class="user" href="/u/wren">wren</a> on <time>10 March 2026</time></div></section>`,
    ],
  ])('an opening post %s is found above its replies', (_, opening) => {
    expectRecords(site('Flat loaves', opening + replies), REMARKS.slice(0, 6));
  });
});

describe('short lists', () => {
  test('two products', () => {
    expectRecords(site('Pans', `<p>2 results</p><ul class="grid">${times(2, card)}</ul>`), GOODS.slice(0, 2));
  });

  test('two search results', () => {
    const hit = (i) => `<div class="hit"><h3><a href="/a/${i}">${GOODS[i]}</a></h3><p>${REMARKS[i]}</p></div>`;
    expectRecords(site('Search', `<p>2 results</p><div>${times(2, hit)}</div>`), GOODS.slice(0, 2));
  });

  test('two results on a bare page', () => {
    const row = (i) => `<li><a href="/p${i}">Tea ${i}</a> <b>$${i + 1}.50</b></li>`;
    expectRecords(`<p>2 results</p><ul>${times(2, row)}</ul>`, ['Tea 0', 'Tea 1']);
  });

  test('four products beside a mega-menu of a hundred links', () => {
    expectRecords(site('Pans', `<ul class="grid">${times(4, card)}</ul>`, MEGA_MENU), GOODS.slice(0, 4));
  });
});

describe('a hidden second copy of the list is left out', () => {
  const list = `<ul class="grid">${times(6, card)}</ul>`;
  const hidings = ['hidden', 'style="display: none"', 'class="hidden"', 'aria-hidden="true"'];

  test.each(
    hidings.flatMap((hiding) => [
      [hiding, 1],
      [hiding, 2],
    ]),
  )('%s, as list %i', (hiding, place) => {
    const lists = [`<div ${hiding}>${list}</div>`, `<div>${list}</div>`];
    const html = site('Pans', (place === 1 ? lists : lists.reverse()).join(''));
    expectRecords(html, GOODS.slice(0, 6));
    expect(recordsOf(html)[0].xpaths).toEqual([`/html[1]/body[1]/main[1]/div[${3 - place}]/ul[1]/li[1]`]);
  });
});

const cells = (i) => `<td>${GOODS[i]}</td><td>${(i * 37) % 90}</td><td>${price(i)}</td><td>Aisle ${i % 4}</td>`;
const HEADER = '<tr><th>Item</th><th>Stock</th><th>Price</th><th>Place</th></tr>';
const LISTS = {
  'links with prices': (n) =>
    `<ul>${times(n, (i) => `<li><a href="/p${i}">${GOODS[i]}</a> <b>${price(i)}</b></li>`)}</ul>`,
  cards: (n) => `<ul>${times(n, card)}</ul>`,
  'cards with no links': (n) =>
    `<div>${times(n, (i) => `<div class="item"><h3>${GOODS[i]}</h3><span>${price(i)}</span></div>`)}</div>`,
  'cards that are links': (n) =>
    `<div class="grid gap-4">${times(n, (i) => `<a class="block p-2" href="/p${i}"><img src="/${i}.jpg"><div class="font-bold">${GOODS[i]}</div><div>${price(i)}</div></a>`)}</div>`,
  'rows of a grid': (n) =>
    times(
      Math.ceil(n / 3),
      (row) =>
        `<div class="row">${times(Math.min(3, n - 3 * row), (i) => `<div class="col">${card(3 * row + i).replaceAll(/(?<=<\/?)li/g, 'div')}</div>`)}</div>`,
    ),
  'a table with no links': (n) =>
    `<table><thead>${HEADER}</thead><tbody>${times(n, (i) => `<tr>${cells(i)}</tr>`)}</tbody></table>`,
  'a striped table': (n) =>
    `<table>${HEADER}${times(n, (i) => `<tr class="${i % 2 ? 'light' : 'shade'}">${cells(i)}</tr>`)}</table>`,
  'a table with a title and empty rows': (n) =>
    `<table><tr><td colspan="4">Stock list</td></tr>${HEADER}${times(n, (i) => `<tr>${cells(i)}</tr>${i % 3 ? '' : '<tr><td></td></tr>'}`)}</table>`,
  'two rows a story': (n) =>
    `<table>${times(n, (i) => `<tr><td>${i + 1}.</td><td><a href="/s${i}">${GOODS[i]}</a></td></tr><tr><td></td><td>${9 + ((i * 53) % 140)} points by <a href="/u${i}">${PEOPLE[i % 8]}</a></td></tr>`)}</table>`,
  'terms and descriptions': (n) =>
    `<dl>${times(n, (i) => `<dt><a href="/p${i}">${GOODS[i]}</a></dt><dd>${REMARKS[i % 8]}</dd>`)}</dl>`,
  'loose headings and summaries': (n) =>
    `<div>${times(n, (i) => `<h3><a href="/p${i}">${GOODS[i]}</a></h3><p>${REMARKS[i % 8]}</p><small>${i + 1} May 2026</small>`)}</div>`,
  'dated links': (n) =>
    `<ul>${times(n, (i) => `<li><a href="/n${i}">Notice about the ${GOODS[i]}</a> <span>2026-05-1${i % 9}</span></li>`)}</ul>`,
  articles: (n) =>
    times(
      n,
      (i) => `<article><h2><a href="/p${i}">${GOODS[i]}</a></h2>${byline(i % 8)}<p>${REMARKS[i % 8]}</p></article>`,
    ),
  'names and addresses': (n) =>
    `<div>${times(n, (i) => `<div class="entry"><strong>${GOODS[i]}</strong><br>${i + 2} Mill Lane<br>Tel. 01632 96000${i % 10}</div>`)}</div>`,
  'links alone': (n) =>
    `<ul>${times(n, (i) => `<li><a href="/guide/${i}">How to care for your ${GOODS[i]}</a></li>`)}</ul>`,
};

describe.each(Object.entries(LISTS))('%s', (_, list) => {
  test.each([5, 12])('%i in a site', (count) => expectRecords(site('Kitchen', list(count)), GOODS.slice(0, count)));
  test.each([5, 12])('%i alone', (count) => expectRecords(list(count), GOODS.slice(0, count)));
});

test('a list of 3,000 keeps every record, and none of its headings', () => {
  const item = (i) => `<tr><td><a href="/p${i}">${GOODS[i % 12]} no. ${i}</a></td><td>${price(i % 40)}</td></tr>`;
  const heading = (i) => (i % 100 === 0 ? `<tr><th colspan="2">Aisle ${i / 100}</th></tr>` : '');
  const records = recordsOf(site('Kitchen', `<table>${times(3000, (i) => heading(i) + item(i))}</table>`));
  expect(records.map(({ title }) => title)).toEqual(
    Array.from({ length: 3000 }, (_, i) => `${GOODS[i % 12]} no. ${i}`),
  );
}, 60_000);

describe('pages without records', () => {
  const paragraphs = (from) => times(3, (i) => `<p>${REMARKS[(from + i) % 8]} ${REMARKS[(from + i + 4) % 8]}</p>`);

  test.each([
    ['an article', `<article>${times(4, (i) => `<h2>${GOODS[i]}</h2>${paragraphs(i)}`)}</article>`],
    ['a search that found nothing', '<p>Nothing matches “teapot”. Try fewer words.</p>'],
    [
      'a form',
      `<form>${times(4, (i) => `<p><label>${['Name', 'Street', 'Town', 'Email'][i]} <input></label></p>`)}<button>Send</button></form>`,
    ],
  ])('%s', (_, content) => {
    expect(recordsOf(site('Kitchen', content))).toEqual([]);
    expect(recordsOf(site('Kitchen', content, MEGA_MENU))).toEqual([]);
  });
});

test('scope all adds the other lists after the main one', () => {
  const side = `<aside><h2>Guides</h2><ul>${times(4, (i) => `<li><a href="/g/${i}">Caring for a ${GOODS[i + 8]}</a></li>`)}</ul></aside>`;
  const { regions } = extractChecked(site('Pans', `<ul class="grid">${times(6, card)}</ul>${side}`), { scope: 'all' });
  expect(regions.slice(0, 2).map(({ role, xpath, records }) => [role, xpath, records.length])).toEqual([
    ['main', '/html[1]/body[1]/main[1]/ul[1]', 6],
    ['secondary', '/html[1]/body[1]/main[1]/aside[1]/ul[1]', 4],
  ]);
});
