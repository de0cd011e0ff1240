// Which list a page exists to show, and where it has none, with the shipped weights.
import { analyse } from '../src/core/analysis/page-analysis.ts';
import { chanceOf } from '../src/core/classifier/boosted-trees.ts';
import { parsePage } from '../src/core/dom/parse.ts';
import { segment } from '../src/core/segment/segment.ts';
import { defaultModel } from '../src/engine/models.ts';
import { extractChecked } from './support/extract.ts';
import { byline, card, GOODS, PEOPLE, price, REMARKS, site, times } from './support/pages.ts';

const recordsOf = (html) => extractChecked(html).regions.flatMap(({ records }) => records);

/** Each record holds one of the texts, in order, and there are no others. */
function expectRecords(html, texts) {
  const held = recordsOf(html).map(({ text }) => texts.filter((wanted) => text.includes(wanted)));
  expect(held).toEqual(texts.map((text) => [text]));
}

const tile = (i) =>
  `<div class="tile"><img src="/${i}.jpg"><a href="/item/${200 + i}">${GOODS[i]}</a><p>${price(i)}</p></div>`;
const GRIDS = {
  'a list': (from, count) => `<ul class="grid">${times(count, (i) => card(from + i))}</ul>`,
  tiles: (from, count) => `<div class="tiles">${times(count, (i) => tile(from + i))}</div>`,
  'plain items': (from, count) =>
    `<ul>${times(count, (i) => `<li><h3><a href="/p/${from + i}">${GOODS[from + i]}</a></h3>${price(i)}</li>`)}</ul>`,
};

describe.each(Object.entries(GRIDS))('suggestions in %s', (_, grid) => {
  test.each([
    ['<p>Sorry, no products match your search.</p>', '<h2>Bestsellers</h2>'],
    ['<p>We couldn’t find any results for “teapot”.</p><p>Check the spelling.</p>', '<h3>Popular right now</h3>'],
    ['<div class="count">0 results</div>', '<h2>From our kitchen</h2>'],
    ['<p>Leider keine Treffer.</p>', '<h2>Das könnte Ihnen auch gefallen</h2>'],
    ['<p>Aucun résultat pour votre recherche.</p>', '<h2>Nos meilleures ventes</h2>'],
  ])('are no results after %s', (notice, heading) => {
    expect(recordsOf(site('Search', notice + heading + grid(0, 6)))).toEqual([]);
    expect(recordsOf(notice + heading + grid(0, 6))).toEqual([]);
  });

  test.each([
    [1, 4, 'You may also like'],
    [1, 6, 'You may also like'],
    [2, 6, 'Customers also bought'],
    [3, 8, 'Ähnliche Artikel'],
  ])('leave %i results as they are, before %i more under "%s"', (count, more, heading) => {
    const content = `${grid(0, count)}<h2>${heading}</h2>${grid(count, more)}`;
    expectRecords(site('Search', content), GOODS.slice(0, count));
    expectRecords(content, GOODS.slice(0, count));
  });

  test('are the list of a page that is named for them', () => {
    expectRecords(site('Bestsellers', grid(0, 8)), GOODS.slice(0, 8));
  });
});

describe('beside another list', () => {
  test('three products beside forty categories', () => {
    const categories = times(
      40,
      (i) => `<li><a href="/c/${i}">${PEOPLE[i % 8]} range ${'ABCDE'[i % 5]}</a> (${i + 2})</li>`,
    );
    expectRecords(
      site('Pans', `<div class="left"><ul>${categories}</ul></div><div>${GRIDS.tiles(0, 3)}</div>`),
      GOODS.slice(0, 3),
    );
  });

  test('products under a carousel of offers', () => {
    const slides = times(
      4,
      (i) =>
        `<div class="slide"><a href="/offer/${i}"><img src="/o${i}.jpg"><b>Save ${10 + i}% this week</b></a></div>`,
    );
    expectRecords(
      site('Pans', `<div class="promo carousel">${slides}</div>${GRIDS['a list'](0, 8)}`),
      GOODS.slice(0, 8),
    );
  });

  const notice = (i) => `<a href="/notice/${i}">Please read this about the ${GOODS[6 + i]}</a>`;
  const NOTICES = {
    'a list': `<aside><h2>Notices</h2><ul>${times(5, (i) => `<li>${notice(i)}</li>`)}</ul></aside>`,
    paragraphs: `<aside>${times(5, (i) => `<p>${notice(i)}</p>`)}</aside>`,
    'bare links': `<aside>${times(5, notice)}</aside>`,
  };
  const topic = (i) =>
    `<tr><td><a href="/t/${i}">Caring for a ${GOODS[i]}</a></td><td>${PEOPLE[i]}</td><td>${3 * i + 1}</td></tr>`;
  const TOPICS = `<table><tr><th>Topic</th><th>Author</th><th>Replies</th></tr>${times(6, topic)}</table>`;

  test.each(Object.entries(NOTICES))('a table of threads next to notices as %s', (_, notices) => {
    for (const content of [notices + TOPICS, TOPICS + notices])
      for (const html of [site('Forum', content), content]) expectRecords(html, GOODS.slice(0, 6));
  });

  test('products above testimonials', () => {
    const quotes = times(8, (i) => `<div class="quote"><p>${REMARKS[i]}</p><b>${PEOPLE[i]}</b></div>`);
    expectRecords(
      site('Pans', `${GRIDS['a list'](0, 4)}<h2>What our customers say</h2><div>${quotes}</div>`),
      GOODS.slice(0, 4),
    );
  });
});

describe('the cut', () => {
  const day = (i) => `${3 + 2 * i} March 2026`;
  const ruling = (i) => [
    day(i),
    `26-${410 + i}`,
    `<a href="/r/${410 + i}.pdf">In re ${GOODS[i]}</a>`,
    i % 2 ? 'Affirmed' : 'Reversed',
  ];
  const HEADS = ['Date', 'Number', 'Case', 'Outcome'];

  test.each([1, 2, 4])('a table of %i rulings', (count) => {
    const rows = times(
      count,
      (i) =>
        `<tr>${ruling(i)
          .map((cell) => `<td>${cell}</td>`)
          .join('')}</tr>`,
    );
    expectRecords(
      site('Rulings', `<table><tr>${HEADS.map((head) => `<th>${head}</th>`).join('')}</tr>${rows}</table>`),
      GOODS.slice(0, count),
    );
  });

  test('a table made of divs gives its rows', () => {
    const row = (cells, name) =>
      `<div class="${name}">${cells.map((cell) => `<div class="cell">${cell}</div>`).join('')}</div>`;
    expectRecords(
      site('Rulings', `<div>${row(HEADS, 'row head')}${times(6, (i) => row(ruling(i), 'row'))}</div>`),
      GOODS.slice(0, 6),
    );
  });

  test('cards keep their colours', () => {
    const colours = (i) =>
      `<ul>${times(3 + (i % 4), (j) => `<li><a href="/p/${i}?c=${j}"><img src="/c${j}.png"></a></li>`)}</ul>`;
    expectRecords(
      site('Pans', `<div>${times(5, (i) => tile(i).replace('</div>', `${colours(i)}</div>`))}</div>`),
      GOODS.slice(0, 5),
    );
  });

  test('meetings with no wrapper, each led by its date', () => {
    const papers = (i) =>
      i % 3 ? `<ul>${times(i % 3, (j) => `<li><a href="/f/${i}${j}.pdf">Paper ${j + 1}</a></li>`)}</ul>` : '';
    const meeting = (i) => `<h3>${day(i)}</h3><p>Committee on the ${GOODS[i]}, Room ${i + 1}</p>${papers(i)}`;
    expectRecords(site('Meetings', `<div>${times(7, meeting)}</div>`), GOODS.slice(0, 7));
  });
});

test.each([
  [
    'an article with bullets',
    `<article><p>${REMARKS.join(' ')}</p><ul>${times(5, (i) => `<li>${REMARKS[i]}</li>`)}</ul><p>${REMARKS.toReversed().join(' ')}</p></article>`,
  ],
  [
    'a product with features',
    `<img src="/wok.jpg"><p class="price">£40</p><button>Add to basket</button><p>${REMARKS[0]}</p><h2>Features</h2><ul>${times(5, (i) => `<li>Fits the ${GOODS[i]}</li>`)}</ul>`,
  ],
  [
    'an article with one comment',
    `<article>${times(6, (i) => `<p>${REMARKS[i]} ${REMARKS[i + 1]}</p>`)}</article><h2>One comment</h2><div class="comment">${byline(0)}<p>Thanks for this.</p></div>`,
  ],
])('%s has no list', (_, content) => expect(recordsOf(site('Flat loaves', content))).toEqual([]));

test('the chance of no list is low for a list, and high for an article', () => {
  const chanceFor = (content) =>
    chanceOf(-segment(analyse(parsePage(site('Pans', content))), defaultModel()).rankerOdds);
  expect(chanceFor(GRIDS['a list'](0, 8))).toBeLessThan(0.1);
  expect(chanceFor(`<article>${times(6, (i) => `<p>${REMARKS[i]} ${REMARKS[i + 1]}</p>`)}</article>`)).toBeGreaterThan(
    0.5,
  );
});

describe('records that a browser moves into place', () => {
  const shadow = (inside) => `<template shadowrootmode="open"><style>h3{margin:0}</style>${inside}</template>`;
  const inside = (i) => `<h3><a href="/p/${i}">${GOODS[i]}</a></h3><span class="price">${price(i)}</span>`;
  const late = (i, content) => `<div hidden id="S:${i}">${content}</div><script>$RC("B:${i}","S:${i}")</script>`;
  const items = times(6, (i) => `<li>${inside(i)}</li>`);

  test.each([
    ['a shadow root for each', times(6, (i) => `<tea-card>${shadow(inside(i))}</tea-card>`), ''],
    ['one shadow root for all', `<tea-list>${shadow(`<ul>${items}</ul>`)}</tea-list>`, ''],
    [
      'streamed prices',
      `<ul>${times(6, (i) => `<li><h3><a href="/p/${i}">${GOODS[i]}</a></h3><template id="B:${i}"></template></li>`)}</ul>`,
      times(6, (i) => late(i, `<span class="price">${price(i)}</span>`)),
    ],
    ['a streamed list', '<!--$?--><template id="B:0"></template><p>Loading</p><!--/$-->', late(0, `<ul>${items}</ul>`)],
  ])('%s', (_, content, end) => {
    const records = recordsOf(site('Pans', content).replace('</body>', `${end}</body>`));
    expect(records.map(({ title, price }) => [title, price?.text])).toEqual(
      GOODS.slice(0, 6).map((name, i) => [name, price(i)]),
    );
  });
});
