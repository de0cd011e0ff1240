import { extract } from '../../src/core/extract.ts';
import { defaultModel } from '../../src/engine/models.ts';
import { answer, list, region, TEAS } from './fields/rows.ts';

describe('warnings', () => {
  const codes = (html) => answer(html).warnings.map(({ code }) => code);

  test.each([
    ['<div id="root"></div><script src="/app.js"></script>', ['script-rendered']],
    [
      '<noscript>Please enable JavaScript.</noscript><p>Tea shop</p><script src="/app.js"></script>',
      ['script-rendered'],
    ],
    [
      '<noscript>Habilita JavaScript.</noscript><p>Tienda de té</p><script src="/app.js"></script>',
      ['script-rendered'],
    ],
    ['<title>Just a moment...</title><script src="/c.js"></script>', ['blocked']],
    ['<p>Please verify you are human.</p>', ['blocked']],
    [`${TEAS}<button>Load more</button>`, ['more-available']],
    [`${TEAS}<a href="#">Mehr anzeigen</a>`, ['more-available']],
    [`${TEAS}<button>Load more</button><a href="?page=2">Next</a>`, []],
    [`<button>Show more</button>${TEAS}`, []],
    ['<div id="app"><p>No results for “oolong”.</p></div><script src="/app.js"></script>', []],
    [`<title>Access denied: a novel</title>${TEAS}`, []],
    ['', []],
  ])('%s', (html, expected) => {
    expect(codes(html)).toEqual(expected);
  });
});

test('scope=all adds the runner-up lists after the main one', () => {
  const cups = list(...['red', 'blue', 'white'].map((colour) => `<a href="/${colour}">A ${colour} cup</a> <i>$4</i>`));
  const html = `<main>${TEAS}</main><aside><h2>Goes well with</h2>${cups}</aside>`;
  const lists = (scope) =>
    extract(html, { model: defaultModel(), method: 'clue', scope }).regions.map(({ role, records }) => [
      role,
      records[0].title,
    ]);
  expect(lists('main')).toEqual([['main', 'Tea 1']]);
  expect(lists('all')).toEqual([
    ['main', 'Tea 1'],
    ['secondary', 'A red cup'],
  ]);
});

test('a list of two is two rows', () => {
  const html = `<p>2 results</p>${list('<a href="/p1">Tea 1</a> <b>$1.50</b>', '<a href="/p2">Tea 2</a> <b>$2.50</b>')}`;
  expect(region(html).records.map(({ title, price }) => [title, price.amount])).toEqual([
    ['Tea 1', 1.5],
    ['Tea 2', 2.5],
  ]);
});
