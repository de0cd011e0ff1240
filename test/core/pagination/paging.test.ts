import { extract } from '../../../src/core/extract.ts';
import { defaultModel } from '../../../src/engine/models.ts';

const URL = 'https://shop.test/tea';
const NAMES = 'Sencha Assam Oolong Matcha Rooibos Ceylon Keemun Gyokuro Bancha Nilgiri'.split(' ');
const ITEMS = NAMES.map((name, i) => ({ id: i + 1, name: `${name} loose tea`, url: `/p/${name}`, price: i + 4.5 }));
const card = ({ name, url, price }) =>
  `<li class="product"><img src="${url}.jpg"><h3><a href="${url}">${name}</a></h3><span class="price">$${price}0</span></li>`;
const LIST = `<ul class="products">${ITEMS.map(card).join('')}</ul>`;

function read(text, options = {}) {
  const answer = extract(text, { model: defaultModel(), url: URL, following: true, ...options });
  const more = answer.warnings.find(({ code }) => code === 'more-available')?.message;
  return { ...answer.paging, total: answer.total, nextPage: answer.nextPage, more };
}
const around = (before, after = '', options = {}) => read(`<main><h1>Tea</h1>${before}${LIST}${after}</main>`, options);

describe('total', () => {
  test.each([
    ['Showing 1–10 of 314', 314],
    ['Results <b>1</b> - <b>10</b> of about <b>1,230</b> for <b>tea</b>', 1230],
    ['Displaying 1 to 10 (of 204 products)', 204],
    ['Artikel 1 bis 10 von 1.234', 1234],
    ['1 à 10 sur 1\u202f234 résultats', 1234],
    ["1'234 Treffer", 1234],
    ['1,23,456 results', 123456],
    ['Найдено 314 товаров', 314],
    ['全３１４件中 1～10件', 314],
    ['共 314 条', 314],
    ['총 314개', 314],
    ['314 sonuç', 314],
    ['Products (314)', 314],
    ['Results: 314', 314],
    ['You have viewed 10 of 314 products', 314],
    ['Showing all 10 results', 10],
    ['314 reviews', null],
    ['Rated 4.5 of 5', null],
    ['No. 9 of 362 hotels', null],
    ['24 items in your cart', null],
    ['24 results per page', null],
    ['3 items', null],
    ['1,000+ results', null],
    ['More than 1,000 results', null],
    ['1–10 of over 1,000 results', null],
    ['We have shipped 5000 products to happy people', null],
    ['<a href="/green">40 products</a>', null],
    ['Green (40 products)</p><p>Black (25 products)', null],
    ['<span hidden>99 results</span>', null],
    ['<span class="d-none d-md-inline">314 results</span>', 314],
    ['<span class="d-none">99 results</span>', null],
    ['1–2 of 40', null],
  ])('%s', (text, total) => expect(around(`<p>${text}</p>`).total).toBe(total));

  test('is not a count in a side column, nor that of one page of several', () => {
    expect(around('<aside><p>40 products</p></aside>').total).toBeNull();
    expect(around('<p>10 results</p>', '<a rel="next" href="?page=2">Next</a>').total).toBeNull();
    expect(around('<p>30 results</p>', '<a rel="next" href="?page=2">Next</a>').total).toBe(30);
  });
});

describe('more-available', () => {
  const data = (pageProps) =>
    `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify({ props: { pageProps } })}</script>`;
  const pager = (inner) => `<nav class="pagination">${inner}</nav>`;

  test.each([
    ['<button>Load more</button>', 'a "Load more" button'],
    ['<input type="button" value="Mehr laden">', 'a "Mehr laden" button'],
    ['<p>Page 1 of 3</p>', '"Page 1 of 3"'],
    ['<p>Seite <input value="2"> von 3</p>', '"Seite 2 von 3"'],
    ['<p>1–10 of 30</p>', '"1–10 of 30"'],
    ['<p>Showing 10 of 30</p>', '"10 of 30"'],
    ['<a href="#" onclick="go(2)">Next »</a>', 'a "Next »" button'],
    [pager('<button aria-label="Next page"><svg></svg></button>'), 'a "Next" button'],
    [pager('<button class="active">1</button><button>2</button>'), 'a button for page "2"'],
    [data({ products: ITEMS, pageInfo: { hasNextPage: true } }), 'hasNextPage: true in its data'],
    [data({ pageInfo: { hasNextPage: true } }), 'hasNextPage: true in its data'],
    [data({ search: { hits: ITEMS, nbHits: 30 } }), 'nbHits: 30 in its data'],
  ])('%s', (after, seen) => expect(around('', after).more).toContain(`the page has ${seen}. No link`));

  test.each([
    '',
    '<p>10 results</p>',
    '<p>Page 3 of 3</p><button onclick="next()">Next</button>',
    '<p>21–30 of 30</p><button>Load more</button>',
    '<button disabled>Next</button>',
    '<button style="display: none">Load more</button>',
    pager('<li class="disabled"><a href="#">Next</a></li>'),
    pager('<a>Next</a>'),
    pager('<a href="/tea?page=1">1</a> <b>2</b> <a href="#">Next</a>'),
    '<h2>Our pictures</h2><button>Load more</button>',
    '<aside><button>Show more</button></aside>',
    pager('<button>1</button><button>2</button><button class="active">3</button>'),
    '<div class="carousel"><p>Page 1 of 4</p><button>Next</button></div>',
    data({ products: ITEMS, pageInfo: { hasNextPage: false }, reviews: { pageInfo: { hasNextPage: true } } }),
    data({ products: ITEMS, brands: { nodes: [{ name: 'Acme' }], pageInfo: { hasNextPage: true } } }),
    data({ products: ITEMS, totalCount: 30, offset: 20 }),
  ])('is not raised by %s', (after) => expect(around('', after).more).toBeUndefined());

  test("a script's total is the one beside its copy of the list", () => {
    const reviews = { items: [{ text: 'Lovely' }], totalCount: 99 };
    expect(around('', data({ reviews, catalog: { products: ITEMS, totalCount: 30 } })).total).toBe(30);
    expect(around('', data({ reviews })).total).toBeNull();
  });
});

describe('forms', () => {
  const formOf = (after, options) => around('', after, options).form;
  const NEXT = '<button name="page" value="2">Next</button>';

  test('a GET has the fields that a browser sends, and the pressed button alone', () => {
    const fields = `<input name="q" value="green tea"><input type="checkbox" name="sale"><input type="checkbox" name="bio" checked>
      <input name="off" disabled><select name="sort"><option>name<option value="p" selected>price</select>
      <select name="n"><option> 10 <option>20</select><button name="page" value="0">Previous</button>`;
    const { form, more } = around('', `<form action="/find?old=1">${fields}${NEXT}</form>`);
    expect(form).toEqual({ url: 'https://shop.test/find?q=green+tea&bio=on&sort=p&n=10&page=2' });
    expect(more).toContain('--follow');
  });

  test.each([
    [`<form method="POST"><input type="hidden" name="t" value="a&b">${NEXT}</form>`, 't=a%26b&page=2'],
    ['<form method="post"><input type="image" name="go" alt="Next page" class="pager-next"></form>', 'go.x=0&go.y=0'],
    ['<form id="f" method="post"></form><input form="f" name="a" value="1"><button form="f">Next</button>', 'a=1'],
    [`<table><form method="post"><tr><td><input name="a" value="1">${NEXT}</td></tr></form></table>`, 'a=1&page=2'],
  ])('a POST: %s', (after, body) => expect(formOf(after)).toEqual({ url: URL, body }));

  const link = (argument, text) => `<a href="javascript:__doPostBack('ctl$grid','${argument}')">${text}</a>`;
  test.each([
    [link('', 'Next'), ''],
    [`${link('Page$1', 1)} <span>2</span> ${link('Page$3', 3)} ${link('Page$4', 4)}`, 'Page%243'],
    [`${link('Page$9', 9)} <span>10</span> ${link('Page$11', '...')}`, 'Page%2411'],
    [`${link('Page$1', 1)} ${link('Page$2', 2)} <span>3</span>`, undefined],
  ])('a postback: %s', (pager, argument) => {
    const hidden = '<input type="hidden" name="__EVENTTARGET"><input type="hidden" name="__VIEWSTATE" value="a+b=">';
    const body = `__VIEWSTATE=a%2Bb%3D&__EVENTTARGET=ctl%24grid&__EVENTARGUMENT=${argument}`;
    expect(read(`<form method="post" action="./tea">${hidden}${LIST}<div>${pager}</div></form>`).form).toEqual(
      argument === undefined ? undefined : { url: URL, body },
    );
  });

  test.each([
    ['', {}, 'é€茶', '%C3%A9%E2%82%AC%E8%8C%B6'],
    ['<meta charset="iso-8859-1">', {}, 'é€茶', '%E9%80%26%2333590%3B'],
    ['<meta charset="utf-8">', { charset: 'shift_jis' }, '茶', '%92%83'],
    ['<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">', {}, 'чай', '%F7%E0%E9'],
  ])('is sent in the charset of %s %o', (meta, options, value, sent) => {
    const form = `${meta}<form method="post"><input name="q" value="${value}">${NEXT}</form>`;
    expect(formOf(form, options).body).toBe(`q=${sent}&page=2`);
  });

  test.each([
    `<form action="https://other.test/">${NEXT}</form>`,
    '<form><button formaction="http://shop.test/tea" name="p" value="2">Next</button></form>',
    `<form method="post"><input type="password" name="p">${NEXT}</form>`,
    `<form method="post"><input type="FILE" name="f">${NEXT}</form>`,
    ...['/checkout', '/shop/Warenkorb', '/panier/2', '/checkout_payment.php'].map(
      (action) => `<form method="post" action="${action}">${NEXT}</form>`,
    ),
    '<form method="post"><button type="button">Next</button></form>',
  ])('is not sent: %s', (after) => {
    expect(around('', after)).toMatchObject({ more: expect.stringContaining('No link') });
    expect(formOf(after)).toBeUndefined();
  });
});

describe('a JSON answer', () => {
  const json = (query, beside) =>
    read(JSON.stringify(beside ? { ...beside, results: ITEMS } : ITEMS), { url: URL + query });

  test.each([
    ['?offset=0', { totalCount: 30, offset: 0 }, '?offset=10', 30],
    ['?q=a%20b', { total: 30, offset: 10 }, '?q=a%20b&offset=20', 30],
    ['?offset=20', { totalCount: 30 }, null, 30],
    ['?skip=0&limit=500', undefined, '?skip=10&limit=500', null],
    ['?startIndex=21', { total: 31 }, '?startIndex=31', 31],
    ['?start=2020&end=2024', undefined, null, null],
    ['', { offset: 'itr7' }, '?offset=itr7', null],
    ['?page=2', undefined, '?page=3', null],
    ['?page[number]=1', { meta: { total: 30 } }, '?page[number]=2', 30],
    ['?p=1', { total: 30 }, '?p=2', 30],
    ['?page=3', { total: 30 }, null, 30],
    ['', { meta: { current_page: 1, last_page: 3 } }, '?page=2', null],
    ['', { page: 3, totalPages: 3 }, null, null],
    ['?page=1', { page: 1, nbPages: 2, nbHits: 20 }, null, 20],
    ['?page=1', { hasMore: false }, null, null],
    ['?page=1', { limit: 25 }, null, null],
    ['', { next_page: 2 }, '?page=2', null],
    ['', { response_metadata: { next_cursor: 'a=' } }, '?cursor=a%3D', null],
    ['?cursor=a', { next_cursor: null }, null, null],
    ['?token=key', { nextPageToken: 'b' }, '?token=key&pageToken=b', null],
    ['?after=a', { pageInfo: { endCursor: 'b', hasNextPage: true } }, '?after=b', null],
    ['?after=a', { pageInfo: { endCursor: 'b', hasNextPage: false } }, null, null],
    ['', { count: 30, next: `${URL}?n=2` }, '?n=2', 30],
    ['', { count: 10 }, null, null],
    ['', { total: 10 }, null, 10],
    ['', { subtotal: 90, total: 95 }, null, null],
    ['', undefined, null, null],
  ])('at %s with %j', (query, beside, next, total) => {
    expect(json(query, beside)).toMatchObject({ nextPage: next && URL + next, total, more: undefined });
  });

  test('has a next page that is a guess, unless it says that there is more', () => {
    expect([json('?page=1').isGuess, json('?page=1', { hasMore: true }).isGuess]).toEqual([true, undefined]);
  });

  test.each([
    [{ totalCount: 30 }, 'totalCount: 30'],
    [{ pageInfo: { endCursor: 'b', hasNextPage: true } }, 'hasNextPage: true'],
  ])('that shows no parameter: %j', (beside, seen) => {
    expect(json('', beside)).toMatchObject({ nextPage: null, more: expect.stringContaining(seen) });
  });
});

test.each([
  ['<h1>Tea</h1><p>No more results.</p>', 'end'],
  ['<p>Oops! Keine Treffer.</p>', 'end'],
  ['<main><h1>Tea</h1><ul class="grid"></ul></main>', 'end'],
  ['<table><tr><th>Name</th><th>Price</th></tr></table>', 'end'],
  ['[]', 'end'],
  ['{"results":[],"errors":[],"page":4}', 'end'],
  ['{"data":{"products":{"edges":[]}}}', 'end'],
  ['<h1>Something went wrong</h1><ul class="grid"></ul>', 'failure'],
  ['<ul class="grid"></ul><form><input name="user"><input type="password"></form>', 'failure'],
  ['{"error":"rate limit exceeded"}', 'failure'],
  ['{"success":false,"results":[]}', 'failure'],
  ['{"message":"Slow down"}', 'failure'],
  ['<main></main>', 'neither'],
  ['<div id="results"></div><p>Loading…</p>', 'neither'],
  ['<p>We have 10 results for you soon.</p>', 'neither'],
  [LIST, 'neither'],
])('in place of records, %s says: %s', (text, notice) => {
  expect(read(text)).toMatchObject({ saysEnd: notice === 'end', saysFailure: notice === 'failure' });
});

test('only a caller that follows gets `paging`', () => {
  expect(extract(LIST, { model: defaultModel() })).not.toHaveProperty('paging');
});
