import { stringify, uneval } from 'devalue';
import { encode } from 'turbo-stream';
import { parsePage } from '../../../../src/core/dom/parse.ts';
import { metadataOf } from '../../../../src/core/sources/dom/metadata.ts';
import { plainText } from '../../../../src/core/sources/json/json-columns.ts';
import { listsIn } from '../../../../src/core/sources/json/lists.ts';
import { parseExactly } from '../../../../src/core/sources/json/payload.ts';
import { jsonDocumentOf, scriptData } from '../../../../src/core/sources/json/reading/scripts.ts';
import { extractRequestOf, parseJson } from '../../../../src/engine/request.ts';
import { dataScript, MENU, NAMES, recordsIn, shell, TEAS, titlesIn } from './samples.ts';

const script = (code) => `<script>${code}</script>`;
const jsonScript = (text) => `<script type="application/json">${text}</script>`;
const push = (chunk) => script(`self.__next_f.push(${JSON.stringify(chunk)})`);
const flight = (rows) => push([1, rows]);

function payloadsIn(scripts) {
  const page = parsePage(scripts);
  return scriptData(page, metadataOf(page, {}).scripts).payloads;
}
const lastValueIn = (scripts) => payloadsIn(scripts).at(-1)?.value;

async function turboLines(value) {
  const lines = [];
  for await (const chunk of encode(value)) lines.push(new TextDecoder().decode(chunk));
  return lines;
}
const enqueue = (line) => script(`window.__reactRouterContext.streamController.enqueue(${JSON.stringify(line)});`);
const turboScripts = async (value) => (await turboLines(value)).map(enqueue).join('');

describe('a long integer', () => {
  const ID = '1234567890123456781';
  const json = `{"name":"Sencha","id":${ID},"below":[-${ID}]}`;

  test.each([
    ['a script of JSON', jsonScript(json)],
    ['JSON escaped as a whole', jsonScript(json.replaceAll('"', '&quot;'))],
    ['JSON-LD with faults', `<script type="application/ld+json">${json.replace(']', ',]')}</script>`],
    ['a literal', script(`var tea = {name:"Sencha",id:${ID},below:[-${ID}]}`)],
    ['a BigInt', script(`var tea = {name:"Sencha",id:BigInt("${ID}"),below:[-${ID}n]}`)],
    ['JSON.parse', script(`tea = JSON.parse(${JSON.stringify(json)}); start()`)],
    ['flight data', flight(`1:${json}\n`)],
    ["flight data's BigInt", flight(`1:{"name":"Sencha","id":"$n${ID}","below":["$n-${ID}"]}\n`)],
  ])('keeps its digits in %s', (_, scripts) => {
    expect(lastValueIn(scripts)).toEqual({ name: 'Sencha', id: ID, below: [`-${ID}`] });
  });

  test('keeps them in a document, in its lines and in its strings of JSON', () => {
    expect(jsonDocumentOf(json).value.id).toBe(ID);
    expect(jsonDocumentOf(`${json}\n${json}`).value[1].id).toBe(ID);
    expect(jsonDocumentOf(JSON.stringify({ body: json })).value.body.id).toBe(ID);
  });

  test("keeps them in a request's document, and a schema's limit stays a number", () => {
    const body = parseJson(Buffer.from(`{"json":${json},"schema":{"maximum":9223372036854775807}}`));
    expect([body.json.id, body.schema.maximum]).toEqual([ID, 2 ** 63]);
    const { page } = extractRequestOf({ json: [{ id: BigInt(ID) }] });
    expect(new TextDecoder().decode(page.bytes)).toBe(`[{"id":"${ID}"}]`);
  });

  test('leaves texts and other numbers alone', () => {
    const text = String.raw`["a\\", "b\":${ID},", 9007199254740991, 0.${ID}, 1e-${ID}, ${ID}e3, 9007199254740993, ${ID}.50]`;
    expect(parseExactly(text)).toEqual([
      'a\\',
      `b":${ID},`,
      9007199254740991,
      0.12345678901234568,
      0,
      1.2345678901234568e21,
      '9007199254740993',
      `${ID}.50`,
    ]);
  });

  test('of any length is read back as it was written', () => {
    for (let length = 1; length <= 40; length++) {
      const digits = '9182736455'.repeat(4).slice(0, length);
      expect(parseExactly(`[${digits}, -${digits}]`).map(String)).toEqual([digits, `-${digits}`]);
    }
  });

  test("reaches a record's fields and id", () => {
    const text = JSON.stringify({ products: TEAS }).replace(/"id":10(\d)/g, '"id":123456789012345678$1');
    expect(recordsIn(text)[0]).toMatchObject({ id: ID, fields: { id: ID } });
  });
});

describe('a text', () => {
  test.each([
    'Use Vec<String> here',
    'Map<String, List<Object>> and Pair<A, B>',
    'The <div> element',
    '<select> ignores its width',
    'Why does <input type="file"> not fire?',
    'A stray </div> breaks the page',
    'Parse <item>1</item> with XPath',
    'if a<b and c>d',
    'Ann <ann@tea.example>',
    '#include <stdio.h>',
    'R&D; /?a=1&copy=2',
  ])('%s stays as it is', (text) => {
    expect(plainText(text)).toBe(text);
  });

  test.each([
    ['<p>Green <b>tea</b></p>', 'Green tea'],
    ['Green<br/>tea', 'Green\ntea'],
    ['<P>Green<BR>tea', 'Green\ntea'],
    ['Tea <img alt="" src="cup.png">', 'Tea'],
    ['<p>Tea<o:p></o:p><tea-cup size="2"/></p>', 'Tea'],
    ['<em>Use</em> Vec<Vec<u8>> or List<Object>', 'Use Vec<Vec<u8>> or List<Object>'],
    ['<code>Vec&lt;String&gt;</code>', 'Vec<String>'],
    ['Vec<T> &amp; Ann&#8217;s', 'Vec<T> & Ann’s'],
  ])('%s is HTML', (html, text) => {
    expect(plainText(html)).toBe(text);
  });

  test("reaches a record's title and text", () => {
    const [record] = recordsIn(JSON.stringify(TEAS.with(0, { ...TEAS[0], name: 'Use Vec<String> here' })));
    expect([record.title, record.text.split('\n')[0]]).toEqual(['Use Vec<String> here', 'Use Vec<String> here']);
  });
});

describe('sparse objects', () => {
  const bare = (id) => ({ id, name: `Green tea ${id}` });
  const full = (id) => ({
    ...bare(id),
    url: `/tea/${id}`,
    image: `/img/${id}.jpg`,
    price: id + 0.5,
    brand: 'Leaf',
    origin: 'Uji',
    grams: 100,
    harvest: 2025,
    organic: true,
  });
  const IDS = Array.from({ length: 12 }, (_, i) => i + 1);
  const longestIn = (value) =>
    listsIn([{ value, script: 0, name: '' }], 2)
      .lists.map(({ records }) => records.map(({ value }) => value.id))
      .sort((a, b) => b.length - a.length)[0];

  test.each([
    ['among full ones', (id) => (id % 4 === 0 ? bare(id) : full(id))],
    ['that come first', (id) => (id <= 3 ? bare(id) : full(id))],
    ['that are the most', (id) => (id % 4 === 0 ? full(id) : bare(id))],
    ['with a key of their own', (id) => (id % 4 === 0 ? { ...bare(id), note: 'Soon' } : full(id))],
    ['with only an id', (id) => (id === 5 ? { id } : full(id))],
    ['of the same type', (id) => ({ __typename: 'Tea', ...(id % 4 === 0 ? bare(id) : full(id)) })],
  ])('%s stay in their list, in its order', (_, make) => {
    expect(longestIn(IDS.map(make))).toEqual(IDS);
    expect(longestIn(Object.fromEntries(IDS.map((id) => [`tea-${'abcdefghijklm'[id]}`, make(id)])))).toEqual(IDS);
  });

  test.each([
    { id: 99, type: 'advert', name: 'Buy a kettle' },
    { id: 99, slot: 'top', sizes: [300, 250] },
    { type: 'tea' },
  ])('do not bring in %j', (other) => {
    expect(longestIn(IDS.map((id) => ({ type: 'tea', ...full(id) })).toSpliced(4, 0, other))).toEqual(IDS);
  });

  test("do not join a graph's things of other types", () => {
    const graph = [
      { ...full(1), '@type': 'Article' },
      { ...full(2), '@type': 'WebPage' },
      { ...bare(3), '@type': 'Person' },
    ];
    expect(longestIn(graph)).toEqual([1, 2]);
  });

  test('are records of the answer', () => {
    const text = JSON.stringify({ results: IDS.map((id) => (id % 4 === 0 ? bare(id) : full(id))) });
    expect(titlesIn(text)).toEqual(IDS.map((id) => `Green tea ${id}`));
  });
});

describe("frameworks' data", () => {
  const [a, b] = [{ name: 'Sencha' }, { name: 'Assam' }];
  const withoutPrototype = (object) => Object.assign(Object.create(null), object);
  const shared = new Map([['first', a]]);
  const TYPES = {
    set: new Set([a, b]),
    tags: new Set(['green', 'loose']),
    empty: new Set(),
    bySlug: new Map([
      ['sencha', a],
      ['assam', b],
    ]),
    byId: new Map([
      [9, a],
      [2, b],
    ]),
    stock: new Map([[50, 3]]),
    bare: withoutPrototype({ name: 'Matcha', grams: 30 }),
    date: new Date('1985-03-01T10:00:00Z'),
    big: 1234567890123456781n,
    url: new URL('https://tea.example/sencha'),
    gaps: [undefined, 4, 'five'],
    none: Number.NaN,
    pattern: /tea/,
    twice: [shared, shared],
  };
  const PLAIN = {
    set: [a, b],
    tags: ['green', 'loose'],
    empty: [],
    bySlug: { sencha: a, assam: b },
    byId: [a, b],
    stock: { 50: 3 },
    bare: { name: 'Matcha', grams: 30 },
    date: '1985-03-01T10:00:00.000Z',
    big: '1234567890123456781',
    url: 'https://tea.example/sencha',
    gaps: [undefined, 4, 'five'],
    twice: [{ first: a }, { first: a }],
  };

  test.each([
    ["devalue's stringify", (value) => jsonScript(stringify(value))],
    ["devalue's uneval", (value) => script(`start(${uneval(value)})`)],
    ['turbo-stream', turboScripts],
  ])('each type that %s writes becomes plain data', async (_, write) => {
    expect(lastValueIn(await write(TYPES))).toEqual(PLAIN);
  });

  test.each([
    ['an array', [a, b]],
    ['a set', new Set([a, b])],
    ['a map', TYPES.byId],
    ['a sparse array', { teas: Object.assign([], { 7: a, 4000000000: b }) }, { teas: [a, b] }],
    ['an object without a prototype', withoutPrototype({ a, b }), { a, b }],
    ['binary data', { a, bytes: new Uint8Array([1, 2]) }, { a }],
  ])('devalue may start with %s', (...[, value, plain = [a, b]]) => {
    expect(lastValueIn(jsonScript(stringify(value)))).toEqual(plain);
  });

  test("Nuxt's wrappers give what they hold", () => {
    const wrapped = (tag, content) => ({ tag, content });
    const reducers = Object.fromEntries(
      ['Reactive', 'EmptyRef'].map((tag) => [tag, (value) => value?.tag === tag && value.content]),
    );
    const state = wrapped('Reactive', { a, off: wrapped('EmptyRef', 'false'), unset: wrapped('EmptyRef', '_') });
    expect(lastValueIn(jsonScript(stringify(state, reducers)))).toEqual({ a, off: false });
  });

  test('rows that only look like indexes stay as they are', () => {
    const rows = [[1, 2], [3, 4], 'total'];
    expect(lastValueIn(dataScript(rows))).toEqual(rows);
  });

  test("turbo-stream's promises give what they came to, in scripts and as a document", async () => {
    const lines = await turboLines({
      a,
      failed: Promise.reject(new Error('No stock')),
      again: Promise.resolve(a),
      nothing: Promise.resolve(undefined),
      count: Promise.resolve(2),
      teas: Promise.resolve([b, { later: Promise.resolve('Matcha') }]),
    });
    const settled = { a, again: a, count: 2, teas: [b, { later: 'Matcha' }] };
    expect(lastValueIn(lines.map(enqueue).join(''))).toEqual(settled);
    expect(jsonDocumentOf(lines.join('')).value).toEqual(settled);
    expect(lastValueIn(enqueue(lines[0]))).toEqual({ a });
  });

  test.each([...'AOobUSsLlGgMmV'])('flight data goes on after a binary row of type %s', (tag) => {
    expect(lastValueIn(flight(`2:${tag}4,a\né3:{"name":"Sencha","bytes":"$2"}\n`))).toEqual(a);
  });

  test('flight data goes on in base64', () => {
    const bytes = Buffer.concat([Buffer.from([255, 10, 200]), Buffer.from('3:{"name":"Thé')]);
    expect(lastValueIn(flight('2:o4,a') + push([3, bytes.toString('base64')]) + flight(' vert"}\n'))).toEqual({
      name: 'Thé vert',
    });
  });

  test("flight data's types become plain data", () => {
    const rows = [
      '1:[[9,{"name":"Sencha"}],[2,"$5"]]\n2:["green","$$5"]\n3:T2,$15:{"name":"Assam"}\n4:[["cost","$$5"]]\n',
      '6:{"byId":"$Q1","tags":"$W2","text":"$3","map":"$Q4","none":["$NaN","$-Infinity","$Sreact.x","$F1"]}\n',
    ];
    expect(lastValueIn(flight(rows.join('')))).toEqual({
      byId: [a, b],
      tags: ['green', '$5'],
      text: '$1',
      map: { cost: '$5' },
      none: [undefined, undefined, undefined, undefined],
    });
  });

  test('each Apollo cache has its own bare keys', () => {
    const cache = (entry) => dataScript({ 7: entry, ROOT_QUERY: { teas: [{ __ref: '7' }] } });
    expect(payloadsIn(cache(a) + cache(b)).map(({ value }) => value.ROOT_QUERY.teas)).toEqual([[a], [b]]);
  });

  const routed = (id, data) => ({ loaderData: { root: { menu: MENU }, [id]: data }, actionData: null, errors: null });
  const context = (state) => `window.__remixContext = ${JSON.stringify({ state })};`;
  const apollo = (keyOf) => ({
    ...Object.fromEntries(TEAS.map((tea, i) => [keyOf(i), { __typename: 'Product', ...tea, id: keyOf(i) }])),
    ROOT_QUERY: { products: TEAS.map((_, i) => ({ __ref: keyOf(i) })) },
  });

  test.each([
    ["Remix's context", () => script(context(routed('routes/products', { products: TEAS })))],
    ['a route whose data is the list', () => turboScripts(routed('routes/products', TEAS))],
    ['a route named as a menu', () => turboScripts(routed('routes/($locale).menu.$tags', { items: TEAS }))],
    ['a deferred list', () => turboScripts(routed('routes/_index', { products: Promise.resolve(TEAS) }))],
    [
      'a list that Remix defers without turbo-stream',
      () =>
        script(context(routed('routes/_index', {}))) +
        script(`__remixContext.r("routes/_index", "products", ${JSON.stringify(TEAS)});`),
    ],
    ["devalue's Map", () => jsonScript(stringify({ products: new Map(TEAS.map((tea) => [900 - tea.id, tea])) }))],
    ["devalue's Set", () => script(`start(${uneval({ products: new Set(TEAS) })})`)],
    ['objects without a prototype', () => jsonScript(stringify({ products: TEAS.map(withoutPrototype) }))],
    ['Apollo with numbers as keys', () => dataScript(apollo((i) => `${90 - i}`))],
    ['Apollo with opaque keys', () => dataScript(apollo((i) => btoa(`Product:${i}`)))],
    ['flight data with a binary row', () => flight(`2:o4,abcd3:${JSON.stringify({ products: TEAS })}\n`)],
  ])('%s gives the records', async (_, write) => {
    expect(titlesIn(shell(await write()))).toEqual(NAMES);
  });
});
