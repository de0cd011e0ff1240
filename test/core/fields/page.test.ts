import { extract } from '../../../src/core/extract.ts';
import { defaultModel } from '../../../src/default-model.ts';
import { ADDRESS, answer, five, list, region } from './rows.ts';

const TEAS = five('<a href="/p#">Tea #</a> <b>$#.50</b>');

describe('nextPage', () => {
  const next = (pager, url = ADDRESS) =>
    answer(TEAS + pager, { url }).nextPage?.replace('http://shop.test', '') ?? null;

  test.each([
    'Next',
    'NEXT PAGE »',
    'Next 20 &gt;',
    'Older posts',
    'Next\n   page',
    '<span>Go to next page</span><span>Next</span>',
    'More results',
    '« Previous Entries',
    'Weiter',
    'Nächste Seite',
    'Page suivante',
    'Siguiente',
    'Следующая',
    '次へ',
    '次の20件',
    '下一页',
    '다음',
  ])('from the words %s', (words) => {
    expect(next(`<a href="/more">${words}</a>`)).toBe('/more');
  });

  test.each([
    '<link rel="next" href="/more">',
    '<p><b>1-20</b> <a href="/more">21-40</a></p><a href="/more">&gt;</a>',
    '<p><b>1</b> <a href="/more">Seite 2</a> <a href="/most">Seite 3</a></p>',
    '<p><b>1</b> <a href="/more">2</a> <a href="/more"><i class="fa-angle-right"></i></a></p>',
    '<a rel="nofollow next" href="/more"></a>',
    '<a href="/more" aria-label="Next page"><svg></svg></a>',
    '<a href="/more"><img src="r.gif" alt="Next"></a>',
    '<p><b>1</b> <a href="/more">2</a> <a href="/most">3</a></p>',
    '<p><a href="/x">1</a> <a class="active" href="/y">2</a> <a href="/more">3</a> <a href="/most">4</a></p>',
  ])('from %s', (pager) => {
    expect(next(pager)).toBe('/more');
  });

  test('from the number after the current page, and not the last', () => {
    const pager = '<a href="?page=1">1</a> <span>2</span> <a href="?page=3">3</a> <a href="?page=9">»</a>';
    expect(next(pager, `${ADDRESS}?page=2`)).toBe('/a/b?page=3');
  });

  test('from a load more that is a link', () => {
    expect(next('<a href="?page=2">Load more</a>')).toBe('/a/b?page=2');
  });

  test.each([
    '<a href="?page=2">Next</a>',
    '<a href="?page=2#top">Next</a>',
    '<a href="?page=1">1</a> <b>2</b> <span>Next</span>',
    '<a class="disabled" href="?page=3">Next</a>',
    '<a href="#">Next</a>',
    '<a class="disabled" rel="next" href="?page=3">›</a>',
    '<a href="/product/200/31">See more</a>',
    '<a href="/kettle-p-30188.html">More</a>',
    '<a href="javascript:go(3)">Next</a>',
    '<a class="carousel-next" href="/slide">Next</a>',
    '<a class="date-next" href="/events?m=2024-06" title="Go to next month">»</a>',
    '<p><a class="active" href="/20240519">19</a> <a href="/20240520">20</a> <a href="/20240521">21</a></p>',
    '<span class="prev_next"><a rel="prev" href="/t?id=7&page=1"><i class="arrow-right"></i></a></span>',
    '<a href="/ann?page=1">More from readers</a>',
    '<a href="/delivery">Next day delivery</a>',
    '<a rel="next" href="/how-to-brew">How to brew</a>',
  ])('is null on the last page: %s', (pager) => {
    expect(next(pager, `${ADDRESS}?page=2`)).toBeNull();
  });

  test('from a more that names the things, and leads to a numbered page', () => {
    expect(next('<a href="/events?page=1">More upcoming events</a>')).toBe('/events?page=1');
  });

  test('is the older posts, even where the blog calls them previous', () => {
    const pager = '<a rel="prev" href="/page/3/">Older posts</a> <a href="/">Newer posts</a>';
    expect(next(pager, 'http://shop.test/page/2/')).toBe('/page/3/');
  });

  test('from the second of numbers that are all links, on the first page', () => {
    expect(next('<a href="?page=1">1</a> <a href="?page=2">2</a>')).toBe('/a/b?page=2');
  });

  test('is not a More in the menu above the list', () => {
    expect(answer(`<a href="/?p=11">More</a>${TEAS}`).nextPage).toBeNull();
  });

  test('is not the pager of a thread in the list', () => {
    const threads = list(
      '<a href="/t1">Kettles</a>',
      '<a href="/t2">Pots</a> 1 <a href="/t2?page=2">2</a>',
      '<a href="/t3">Cups</a>',
    );
    expect(answer(threads).nextPage).toBeNull();
  });
});

// `answer` checks that each selector matches exactly the records.
describe('selector', () => {
  const cards = (classes) => classes.map((name) => `<li class="${name}"><a href="/p">Tea</a></li>`).join('');

  test.each([
    ['a list and its items', `<ul class="grid">${cards(['card', 'card'])}</ul>`, 'li', 'ul.grid > li.card'],
    ['no generated class', `<ul id="teas">${cards(['css-1x9z tile', 'css-1x9z tile'])}</ul>`, 'li', '#teas > li.tile'],
    [
      'no advert',
      `<ul class="grid">${cards(['card', 'card ad', 'card'])}</ul>`,
      'li:not(.ad)',
      'ul.grid > li.card:not(.ad)',
    ],
    [
      'no second list',
      `<main><ul>${cards(['', ''])}</ul></main><nav><ul>${cards([''])}</ul></nav>`,
      'main li',
      'main ul > li',
    ],
    [
      'no header row',
      '<table><tr><th>A<th>B<tr><td>a<td>b<tr><td>c<td>d</table>',
      'tr:has(td)',
      'tbody > tr:has(> td)',
    ],
    ['no class that needs escaping', `<ul>${cards(['md:w-1/2', 'md:w-1/2'])}</ul>`, 'li', 'ul > li'],
  ])('%s', (_, html, records, selector) => {
    expect(region(html, { records }).selector).toBe(selector);
  });

  test('goes by place among lists that look the same', () => {
    expect(region(list('a', 'b') + list('c', 'd'), { records: 'ul + ul > li' }).selector).toBe('ul:nth-child(2) > li');
  });

  test('goes no further up than it must', () => {
    const nested = (inner) => `<div><div><div>${inner}</div></div></div>`;
    const html = nested(`<section>${list('a', 'b')}</section><section>${list('c', 'd')}</section>`);
    expect(region(html, { records: 'section + section li' }).selector).toBe('section:nth-child(2) > ul > li');
  });

  test('is null for records of several nodes', () => {
    expect(region('<dl><dt>a<dd>b<dt>c<dd>d</dl>', { records: 'dl > *', span: 2 }).selector).toBeNull();
  });
});

describe('warnings', () => {
  const codes = (html) => answer(html).warnings.map(({ code }) => code);

  test.each([
    ['<div id="root"></div><script src="/app.js"></script>', ['script-rendered']],
    [
      '<noscript>Please enable JavaScript.</noscript><p>Tea shop</p><script src="/app.js"></script>',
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

describe('noscript', () => {
  const inNoscript = `<div id="app"></div><script src="/app.js"></script><noscript>${TEAS}<a href="?page=2">Next</a></noscript>`;
  const run = (html) => extract(html, { model: defaultModel(), method: 'clue', url: ADDRESS });

  test('records in it are found, and their paths name it', () => {
    const { regions, warnings, nextPage } = run(inNoscript);
    expect([warnings, nextPage, regions[0].selector]).toEqual([[], `${ADDRESS}?page=2`, null]);
    expect(regions[0].records.map(({ xpaths, url }) => [xpaths, url])).toEqual(
      [1, 2, 3, 4, 5].map((n) => [['/html[1]/body[1]/noscript[1]'], `http://shop.test/p${n}`]),
    );
  });

  test('but only where the page has no others', () => {
    expect(run(five('<a href="/c#">Cup #</a> <b>$#</b>') + inNoscript).regions[0].records[0].title).toBe('Cup 1');
  });
});
