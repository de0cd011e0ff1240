import { ADDRESS, answer, list, TEAS } from '../fields/rows.ts';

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
    '<a rel="next" class="btn disabled:opacity-50" href="/more">Next</a>',
    '<a class="last:mr-0 aria-disabled:hidden" href="/more">Next</a>',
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

  test('from the next number, where "Next" leads to the next ten pages', () => {
    const pager = '<p><b>1</b> <a href="?p=2">2</a> <a href="?p=3">3</a> <a href="?p=11">Next</a></p>';
    expect(next(pager)).toBe('/a/b?p=2');
  });

  test('on a site that counts its pages from 0', () => {
    const pager = '<p><b>1</b> <a href="?page=1">2</a> <a href="?page=2">3</a> <a href="?page=3">4</a></p>';
    expect(next(pager)).toBe('/a/b?page=1');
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

  test.each([
    '<a href="/news/the-mill-is-sold">Next article</a>',
    '<a rel="next" href="/?p=1234">Next post</a>',
    '<a rel="next" href="/news/the-mill-is-sold">Next</a>',
    '<a href="install.html">Next</a>',
    '<link rel="next" title="Installing" href="ch03.html"><a href="ch03.html" accesskey="n">Next</a>',
  ])('is not the neighbour of an article: %s', (link) => {
    expect(answer(`<h1>Brewing</h1><p>Warm the pot first.</p>${link}`).nextPage).toBeNull();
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
