import { tableOf } from '../../src/cli/extract/terminal-table.ts';

function table(rows, width, { nextPage = null, sources = {} } = {}) {
  const records = rows.map((fields) => ({ text: 'all of it', fields }));
  const region = { role: 'main', confidence: 0.987, columns: Object.keys(rows[0]), sources, records };
  return tableOf('a.html', { nextPage, regions: [region] }, width).split('\n');
}

test('columns line up, also with wide and combining characters', () => {
  const rows = [
    { name: '煎茶', price: '¥800' },
    { name: 'The\u0301 vert 🍵', price: null },
    { name: 'Assam', price: '£3' },
  ];
  expect(table(rows, 80, { nextPage: 'https://shop.test/2' })).toEqual([
    'a.html: 3 records, confidence 0.99',
    '#  name         price',
    '-  -----------  -----',
    '1  煎茶         ¥800',
    '2  The\u0301 vert 🍵',
    '3  Assam        £3',
    'Next page: https://shop.test/2',
    '',
  ]);
});

test('a narrow terminal keeps the telling columns, and names the rest', () => {
  const long = (text) => `${text} `.repeat(20).trim();
  const rows = [
    { badge: long('new'), note: long('ships'), name: long('Sencha') },
    { badge: null, note: long('waits'), name: long('Assam') },
  ];
  expect(table(rows, 45, { sources: { title: { column: 'name' } } }).slice(1)).toEqual([
    '#  note                  name',
    '-  --------------------  --------------------',
    '1  ships ships ships s…  Sencha Sencha Sench…',
    '2  waits waits waits w…  Assam Assam Assam A…',
    'With --format csv or json, also: badge',
    '',
  ]);
});

test('what a terminal would obey is spelt out', () => {
  const rows = [{ 'a\x1b[2J': 'x\x1b]0;title\x07\r\ny\x9b1m\u202e' }];
  expect(table(rows, 80).slice(1, 4)).toEqual([
    '#  a\\u001b[2J',
    '-  -------------------------------------',
    '1  x\\u001b]0;title\\u0007 y\\u009b1m\\u202e',
  ]);
});

test('records without columns show their text, and a page without records says so', () => {
  expect(table([{}], 80).slice(1, 4)).toEqual(['#  text', '-  ---------', '1  all of it']);
  expect(tableOf('a.html', { nextPage: null, regions: [] }, 80)).toBe('a.html: no records\n');
});

test("a schema's keys are the columns, and a limit says what it left out", () => {
  const records = [{ fields: { text_1: 'Sencha' }, data: { name: 'Sencha', cost: 7.9, tags: ['a', 'b'], isbn: null } }];
  const region = { role: 'main', confidence: 1, columns: ['text_1'], mapping: {}, records };
  expect(
    tableOf('a.html', { nextPage: null, truncated: 4, regions: [region] }, 80)
      .split('\n')
      .slice(1),
  ).toEqual([
    '#  name    cost  tags  isbn',
    '-  ------  ----  ----  ----',
    '1  Sencha  7.9   a, b',
    '4 more records left out by --limit',
    '',
  ]);
});
