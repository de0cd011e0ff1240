import { answerTo, codesIn, dataScript, MENU, NAMES, recordsIn, shell, TEAS, titlesIn } from './samples.ts';

const STATE = JSON.stringify({ menu: MENU, products: TEAS });
const LITERAL = STATE.replace(/"(\w+)":/g, '$1:').replaceAll('"', "'");
const script = (code) => `<script>${code}</script>`;
const flight = (rows, cut) =>
  [rows.slice(0, cut), rows.slice(cut)]
    .map((part) => script(`self.__next_f.push(${JSON.stringify([1, part])})`))
    .join('');
const cache = (entry) => Object.fromEntries(TEAS.map((tea) => [`Product:${tea.id}`, entry(tea)]).reverse());
const keys = TEAS.map(({ id }) => `Product:${id}`);

/** All values in one array, in which containers hold indexes. */
function flattened(root, start = [], keyOf = (key, _add) => key) {
  const values = [...start];
  const add = (value) => {
    const at = values.push(value) - 1;
    if (Array.isArray(value)) values[at] = value.map(add);
    else if (typeof value === 'object')
      values[at] = Object.fromEntries(Object.entries(value).map(([key, inner]) => [keyOf(key, add), add(inner)]));
    return at;
  };
  add(root);
  return values;
}

test.each([
  [
    'Next.js page data',
    dataScript({ props: { pageProps: JSON.parse(STATE) } }, 'id="__NEXT_DATA__" type="application/json"'),
  ],
  ['JSON in a comment', `<script type="application/json"><!--${STATE}--></script>`],
  [
    'trailing commas and broken lines',
    `<script type="application/json">${STATE.replaceAll('}', ',}').replace('Sencha Uji', 'Sencha\nUji')}</script>`,
  ],
  ['JSON with character references', `<script type="application/json">${STATE.replaceAll('"', '&quot;')}</script>`],
  ["Angular's state", `<script type="application/json">${STATE.replaceAll('"', '&q;')}</script>`],
  ['percent-encoded JSON', `<script type="application/json">${encodeURIComponent(STATE)}</script>`],
  [
    'a statement for each',
    TEAS.map((tea) => script(`if (ready) products[${tea.id}] = ${JSON.stringify(tea)}`)).join(''),
  ],
  ['an assignment', script(`window.__STATE__ = ${STATE};`)],
  ['a script that is delayed by its type', `<script type="text/plain">var state = ${LITERAL}; start();</script>`],
  ['a literal among code', script(`if (!window.app) { const state = ${LITERAL}; start(state, () => 1); }`)],
  ['JSON.parse', script(`window.__STATE__ = JSON.parse(${JSON.stringify(STATE)});`)],
  ['an encoded string', script(`window.s = JSON.parse(decodeURIComponent("${encodeURIComponent(STATE)}"))`)],
  ['base64', script(`window.s = JSON.parse(atob("${btoa(STATE)}"))`)],
  [
    'Nuxt 2',
    script(
      `window.__NUXT__=(function(a,b){b.name=a;return {data:[${LITERAL.replace("'Genmaicha'", 'b.name')}]}}("Genmaicha",{}));`,
    ),
  ],
  ['Nuxt 3', dataScript(flattened({ data: JSON.parse(STATE) }, [['ShallowReactive', 1]]))],
  ['a response that SvelteKit kept', dataScript({ status: 200, body: STATE })],
  [
    'turbo-stream',
    script(
      `context.streamController.enqueue(${JSON.stringify(JSON.stringify(flattened(JSON.parse(STATE), [], (key, add) => `_${add(key)}`)))});`,
    ),
  ],
  [
    'flight data',
    flight(`1:I[7,[],""]\n2:Ta,thé\nvert!3:${JSON.stringify(['$', '$L1', null, { products: TEAS }])}\n`, 90),
  ],
  [
    'flight data with references',
    flight(
      `${TEAS.map((tea, i) => `a${i}:${JSON.stringify({ tea })}\n`).join('')}3:${JSON.stringify({ products: TEAS.map((_, i) => `$a${i}:tea`) })}\n`,
      9,
    ),
  ],
  [
    'flight elements',
    flight(
      `3:${JSON.stringify(['$', 'ul', null, { children: TEAS.map((product) => ['$', '$L1', product.id, { product }]) }])}\n`,
      9,
    ),
  ],
  [
    'an Apollo cache',
    dataScript({ ...cache((tea) => tea), ROOT_QUERY: { 'products({"page":1})': keys.map((key) => ({ __ref: key })) } }),
  ],
  [
    'a Relay store',
    dataScript({
      ...cache((tea) => ({ __id: `Product:${tea.id}`, ...tea })),
      'client:root': { products: { __refs: keys } },
    }),
  ],
  [
    'an ItemList',
    dataScript(
      {
        '@type': 'ItemList',
        itemListElement: TEAS.map(({ name, url }, i) => ({ '@type': 'ListItem', position: i + 1, name, url })),
      },
      'type="application/ld+json"',
    ),
  ],
  [
    'a block of JSON-LD for each',
    TEAS.map((tea) => dataScript({ '@type': 'Product', ...tea }, 'type="application/ld+json"')).join(''),
  ],
])('reads %s', (_, scripts) => {
  expect(titlesIn(shell(scripts))).toEqual(NAMES);
  expect(codesIn(shell(scripts))).toEqual([]);
});

test('a script is never run, and cannot reach a prototype', () => {
  const code = `globalThis.ran = 1; var a = []; a.__proto__.ran = 1; a.constructor.prototype.ran = 1; a.length = 4e9; var s = ${LITERAL}`;
  expect(titlesIn(shell(script(code)))).toEqual(NAMES);
  expect([globalThis.ran, [].ran]).toEqual([undefined, undefined]);
});

test('a broken script leaves the others to be read', () => {
  expect(titlesIn(shell(script('var a = [{b:1},{b:') + dataScript({ products: TEAS })))).toEqual(NAMES);
});

describe('a JSON document', () => {
  test.each([
    ['an object', STATE, '/products/1'],
    ['an array', JSON.stringify(TEAS, null, 2).replaceAll('\n', '\r\n'), '/1'],
    ['one with a byte order mark', `\uFEFF${STATE}`, '/products/1'],
    ['one with a guard', `)]}',\n${STATE}`, '/products/1'],
    ['lines', TEAS.map((tea) => JSON.stringify(tea)).join('\n'), '/1'],
    ['keys that need escapes', JSON.stringify({ 'a/b~': TEAS }), '/a~1b~0/1'],
  ])('%s', (_, text, pointer) => {
    expect(titlesIn(text)).toEqual(NAMES);
    expect(recordsIn(text)[1]).toMatchObject({ xpaths: ['/'], pointer });
  });

  test('gives one record, or records without words', () => {
    expect(titlesIn(JSON.stringify({ results: TEAS.slice(0, 1) }))).toEqual(['Sencha Uji']);
    expect(recordsIn('[{"x":1,"y":2},{"x":3,"y":4}]').map(({ fields }) => fields)).toEqual([
      { x: '1', y: '2' },
      { x: '3', y: '4' },
    ]);
  });

  test('has no list where its results are empty', () => {
    const facets = ['Green', 'Black', 'White'].map((name) => ({ name, count: 0 }));
    expect(answerTo(JSON.stringify({ results: [], facets })).regions).toEqual([]);
  });

  test.each([
    [{ next: '/api?page=2' }, 'https://tea.example/api?page=2'],
    [{ _links: { next: { href: '?page=2' } } }, 'https://tea.example/green?page=2'],
    [{ next: 'eyJwYWdlIjoyfQ' }, null],
  ])('goes on by %j', (paging, nextPage) => {
    expect(answerTo(JSON.stringify({ results: TEAS, ...paging })).nextPage).toBe(nextPage);
  });

  test('that is cut short is refused', () => {
    expect(() => answerTo(STATE.slice(0, -9))).toThrow(/broken or cut short/);
  });
});

describe('hostile data', () => {
  const nested = (open, close) => `${open.repeat(100_000)}1${close.repeat(100_000)}`;

  test.each([
    ['JSON nested 100,000 deep', `<script type="application/json">${nested('{"a":[', ']}')}</script>`],
    ['a literal nested 100,000 deep', script(`var a = [{},{}], b = ${nested('{a:[', ']}')}`)],
    ['a million objects', script(`var a = [${'{},'.repeat(1_000_001)}]`)],
    ['megabytes that are no JSON', script(`var a = [${'{name:"Green tea"},'.repeat(200_000)}]`)],
  ])('%s is passed over with a warning', (_, scripts) => {
    expect(codesIn(shell(scripts))).toEqual(['script-rendered', 'json-skipped']);
  });

  test('a list beside data that nests too deep is read', () => {
    const html = shell(
      `<script type="application/json">{"products":${JSON.stringify(TEAS)},"a":${nested('[', ']')}}</script>`,
    );
    expect([titlesIn(html), codesIn(html)]).toEqual([NAMES, ['json-skipped']]);
  });

  test('records that refer to each other are read once each', () => {
    const references = keys.map((key) => ({ __ref: key }));
    const state = { ...cache((tea) => ({ ...tea, like: references })), ROOT_QUERY: { products: references } };
    expect(titlesIn(shell(dataScript(state)))).toEqual(NAMES);
  });

  test.each([
    ['flight rows', flight('1:"$2"\n2:"$1"\n3:{"a":"$3:a","b":["$3","$3"]}\n', 4)],
    ['tags', dataScript([['Ref', 1], ['Ref', 0], 'tea'])],
    ['variables', script('var a = [{},{}]; a[0].b = a; a[1].b = a;')],
  ])('%s that lead only to each other give nothing', (_, scripts) => {
    expect(answerTo(shell(scripts)).regions).toEqual([]);
  });

  test('references that stand for a gigabyte are passed over', () => {
    const products = Array.from({ length: 2000 }, (_, i) => ({
      ...TEAS[0],
      name: `Green tea ${i}`,
      about: { __ref: 'Text:1' },
    }));
    const text = JSON.stringify({ 'Text:1': { notes: 'leaf '.repeat(100_000) }, products });
    expect(answerTo(text)).toMatchObject({ regions: [], warnings: [{ code: 'json-skipped' }] });
  });
});
