// Lists of 30 records on three pages, each of which goes on, ends or fails in its own way, and what following must give.
import { text } from 'node:stream/consumers';
import { site } from '../../support/pages.ts';
import { listing, nameOf, pager, product, range, reply } from './shop.ts';

const onPage = (n) => range(10 * n - 9, 10 * n);
const products = (n, after = '') => listing(onPage(n), undefined, after);
const json = (value, headers = {}) =>
  reply(200, { 'content-type': 'application/json', ...headers }, JSON.stringify(value));
const objects = (n) => onPage(n).map((id) => ({ id, name: nameOf(id), price: 10.5 + id, url: `/p/${id}` }));

/** Routes are written from `/NAME` on. The first is where the list starts. */
const three = (route, query = (n) => `?page=${n}`) => Object.fromEntries([1, 2, 3].map((n) => [query(n), route(n)]));
const nextOf = (n) => n < 3 && `?page=${n + 1}`;
const linked = three((n) => listing(onPage(n), nextOf(n)));
const numbered = (after) => ({ '?page={page}': undefined, ...three(products), '?page=4': after });

const WRONG = site('Cookware', '<p>Something went wrong. Please try again later.</p>');
const SIGN_IN = site('Sign in', '<form method="post"><input name="user"><input type="password" name="pass"></form>');
const NO_MORE = site('Cookware', '<p>No more results.</p>');

/** It keeps its page in the form's state, and answers a POST only with the cookie that it set. */
async function postbacks(response, request) {
  const fields = new URLSearchParams(await text(request));
  const isNext = fields.get('__EVENTTARGET') === 'pager$next' && request.headers.cookie?.includes('visit=1');
  const n = isNext ? Number(fields.get('__VIEWSTATE').replace('a+b/=', '')) + 1 : 1;
  const next = n < 3 ? `<a href="javascript:__doPostBack('pager$next','')">Next</a>` : '';
  const form = `<form method="post" id="form1"><input type="hidden" name="__VIEWSTATE" value="a+b/=${n}">
<input type="hidden" name="__EVENTTARGET" value=""><input type="hidden" name="__EVENTARGUMENT" value="">
<ul class="grid">${onPage(n)
    .map((item) => product(item))
    .join('')}</ul><div class="pager">${next}</div></form>`;
  reply(200, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': 'visit=1' }, site('Cookware', form))(response);
}

export const nextForm = (n, attributes = '') =>
  `<form class="pager" ${attributes}><input type="hidden" name="page" value="${n}"><button>Next</button></form>`;

const table = (head, row) => (n) =>
  site(
    'Register',
    `<table><thead><tr>${head.map((name) => `<th>${name}</th>`).join('')}</tr></thead><tbody>${onPage(n)
      .map(
        (i) =>
          `<tr>${row(i)
            .map((cell) => `<td>${cell}</td>`)
            .join('')}</tr>`,
      )
      .join('')}</tbody></table>${pager(nextOf(n))}`,
  );
const invoices = table(['Customer', 'Invoice', 'Amount'], (i) => [
  `<a href="/customers/${i % 12}">${nameOf(i % 12)} Ltd</a>`,
  `No. ${4000 + i}`,
  '£120.00',
]);
const sizes = (n) =>
  listing(
    onPage(n).map((i) =>
      product(i % 10, { extra: `<span class="size">${['Small', 'Medium', 'Large'][n - 1]}</span>` }),
    ),
    nextOf(n),
  );
const jobs = table(['Job', 'Place'], (i) => [
  `<a href="job.php?ref=${7000 + i}">${['Cook', 'Porter', 'Driver', 'Cleaner'][i % 4]}, full time</a>`,
  ['Leeds', 'York', 'Hull'][i % 3],
]);

const whole = { records: 30, stopped: 'last-page', complete: true, total: null, repeats: 0, warnings: [] };
const cut = { ...whole, records: 10, stopped: 'more-available', complete: false, warnings: ['more-available'] };
const failed = { ...cut, stopped: 'failed', warnings: ['fetch-failed'] };
const nextData = { props: { pageProps: { products: objects(1), pageInfo: { hasNextPage: true } } } };

/** By name: the routes, and the outcome. */
export const LISTS = {
  links: [linked, whole],
  postback: [{ '': postbacks }, whole],
  'get-form': [three((n) => products(n, n < 3 ? nextForm(n + 1) : '')), whole],
  'link-header': [
    three((n) => json(objects(n), { link: `<?page=1>; rel="first"${n < 3 ? `, <${nextOf(n)}>; rel="next"` : ''}` })),
    whole,
  ],
  offset: [
    three(
      (n) => json({ totalCount: 30, offset: 10 * n - 10, results: objects(n) }),
      (n) => `?offset=${10 * n - 10}`,
    ),
    { ...whole, total: 30 },
  ],
  cursor: [
    three(
      (n) => json({ results: objects(n), next_cursor: n < 3 ? `c${n + 1}` : null }),
      (n) => (n > 1 ? `?cursor=c${n}` : ''),
    ),
    whole,
  ],
  'numbers-to-404': [numbered(undefined), whole],
  'numbers-to-no-list': [numbered(site('Cookware', '')), whole],
  'numbers-to-last-again': [numbered(products(3)), { ...whole, stopped: 'repeated', repeats: 10 }],
  'numbers-with-error': [{ ...numbered(undefined), '?page=2': WRONG }, failed],

  'has-next-page': [
    { '': products(1, `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify(nextData)}</script>`) },
    cut,
  ],
  'load-more': [{ '': products(1, '<button class="more">Load more</button>') }, cut],
  'scripted-next': [
    { '': products(1, '<div class="pager"><span>Page 1 of 3</span><button onclick="go(2)">Next</button></div>') },
    cut,
  ],
  'higher-total': [{ '': products(1, '<p class="count">Showing 1–10 of 30 results</p>') }, { ...cut, total: 30 }],
  short: [{ '': products(1, '<p class="count">Showing 1–10 of 10 results</p>') }, { ...whole, records: 10, total: 10 }],
  'total-with-copy': [
    three((n) =>
      listing(n === 2 ? [10, ...range(12, 20)] : onPage(n), nextOf(n), `<p>Showing ${10 * n - 9}–${10 * n} of 30</p>`),
    ),
    { ...whole, records: 29, total: 30, repeats: 1 },
  ],

  'error-text': [{ ...linked, '?page=2': WRONG }, failed],
  'sign-in': [{ ...linked, '?page=2': SIGN_IN }, failed],
  'json-error': [
    { '?page=1': json({ results: objects(1), next: '?page=2' }), '?page=2': json({ error: 'rate limit exceeded' }) },
    failed,
  ],
  'back-to-start': [{ ...linked, '?page=2': reply(302, { location: '?page=1' }) }, failed],
  'no-more-results': [
    { ...linked, '?page=3': listing(onPage(3), '?page=4'), '?page=4': NO_MORE },
    { ...whole, warnings: ['empty-page'] },
  ],

  invoices: [three(invoices), whole],
  sizes: [three(sizes), whole],
  jobs: [three(jobs), whole],
};

export const ROUTES = Object.fromEntries(
  Object.entries(LISTS).flatMap(([name, [routes]]) =>
    Object.entries(routes).map(([query, route]) => [`/${name}${query}`, route]),
  ),
);
export const startOf = (name) => `/${name}${Object.keys(LISTS[name][0])[0]}`;
