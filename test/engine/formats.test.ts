import { formatAnswer, jsonPieces, ndjsonLines } from '../../src/engine/formats/answer-text.ts';
import { csvHeader, csvLines, csvText } from '../../src/engine/formats/csv.ts';
import { rowLayout } from '../../src/engine/formats/layout.ts';

const TYPED =
  'region,id,title,url,image,price,priceMax,currency,regularPrice,availability,date,author,body,group,replyTo,text,' +
  'brand,rating,ratingBest,ratingCount,organization,location,dateEnd';

const answerOf = (...regions) => ({
  nextPage: null,
  warnings: [],
  regions: regions.map((records) => ({ columns: Object.keys(records[0].fields), records })),
});
const sencha = {
  text: 'Sencha, "first flush"\n€7,90',
  title: 'Thé vert',
  price: { amount: 7.9, max: 12, currency: 'EUR', text: '€7,90 – €12' },
  date: { iso: '2024-03', text: 'March 2024' },
  fields: { name: 'Thé vert', constructor: null },
};
const kettle = { text: 'Kettle', replyTo: 0, fields: { size: '1 l', name: 'Kettle' } };

test('CSV has a byte order mark, the typed columns, then the fields of every region', () => {
  expect(formatAnswer(answerOf([sencha], [kettle]), 'csv').split('\r\n')).toEqual([
    `\uFEFF${TYPED},fields.name,fields.constructor,fields.size`,
    '0,,Thé vert,,,7.9,12,EUR,,,2024-03,,,,,"Sencha, ""first flush""\n€7,90",,,,,,,,Thé vert,,',
    '1,,,,,,,,,,,,,,0,Kettle,,,,,,,,Kettle,,1 l',
    '',
  ]);
});

test('a page without records is a header, or no lines', () => {
  expect([formatAnswer(answerOf(), 'csv'), formatAnswer(answerOf(), 'ndjson')]).toEqual([`\uFEFF${TYPED}\r\n`, '']);
});

test.each(['-1', '+15', '-1.50', '-2.5%', '-1e-3', '-$12.50'])('%s is a number, and stays as it is', (text) => {
  expect(csvText([[text, [text]]])).toBe(`${text},${text}\r\n`);
});

test.each(['=1+1', '+1+1', '-1+1', '-1-1', '-1e', '-$A$1', '+1 555 0100', '@SUM(A1)', '＝1+1'])(
  '%s stays text in a spreadsheet',
  (text) => {
    const csv = formatAnswer(answerOf([{ text, fields: { name: text } }]), 'csv');
    expect(csv.split('\r\n')[1]).toBe(`0,,,,,,,,,,,,,,,'${text},,,,,,,,'${text}`);
  },
);

test('markup is the last column', () => {
  const [header, row] = formatAnswer(answerOf([{ ...kettle, html: '<li>Kettle</li>' }]), 'csv').split('\r\n');
  expect([header.split(',').at(-1), row.split(',').at(-1)]).toEqual(['html', '<li>Kettle</li>']);
});

test('a stream of pages has leading columns, and its fields as JSON', () => {
  const layout = { lead: ['page'] };
  expect(csvHeader(layout) + csvLines(answerOf([kettle]), layout, ['a.html'])).toBe(
    `\uFEFFpage,${TYPED},fields\r\na.html,0,,,,,,,,,,,,,,0,Kettle,,,,,,,,"{""size"":""1 l"",""name"":""Kettle""}"\r\n`,
  );
  expect(JSON.parse(ndjsonLines(answerOf([kettle]), { page: 'a.html' }))).toEqual({
    page: 'a.html',
    region: 0,
    ...kettle,
  });
});

test('NDJSON has one record a line, with its region', () => {
  const lines = formatAnswer(answerOf([sencha], [kettle]), 'ndjson').split('\n');
  expect(lines.map((line) => line && JSON.parse(line))).toEqual([
    { region: 0, ...sencha },
    { region: 1, ...kettle },
    '',
  ]);
});

test('JSON keeps leading keys', () => {
  expect(formatAnswer({ url: null, ...answerOf() }, 'json')).toBe(
    '{"url":null,"nextPage":null,"warnings":[],"regions":[]}',
  );
});

test.each([
  ['no region', answerOf()],
  ['a key without a value', { url: undefined, ...answerOf([sencha]) }],
  ['long lists', answerOf(Array(1000).fill(kettle), [sencha], Array(2001).fill(sencha))],
  ['keys after the records', { ...answerOf(), regions: [{ records: [], labels: [{ records: 1 }] }], model: 'tea' }],
])('the pieces of JSON with %s add up to the whole', (_, answer) => {
  expect([...jsonPieces(answer)].join('')).toBe(JSON.stringify(answer));
});

test.each([
  ['x;=1+1;y', `"x;'=1+1;y"`],
  ['x\t@SUM(A1)', `"x\t'@SUM(A1)"`],
  ['a; b', '"a; b"'],
])('%j stays text where a spreadsheet splits at ; or a tab', (text, cell) => {
  expect(formatAnswer(answerOf([{ text, fields: {} }]), 'csv')).toContain(`,${cell},`);
});

test("include=confidence adds the region's, last", () => {
  const answer = { regions: [{ columns: [], confidence: 0.75, records: [{ ...kettle, html: '<li>' }] }] };
  const options = { include: ['confidence', 'html'] };
  const [header, row] = formatAnswer(answer, 'csv', options).split('\r\n');
  expect([header.split(',').slice(-2), row.split(',').slice(-2)]).toEqual([
    ['html', 'confidence'],
    ['<li>', '0.75'],
  ]);
  expect(formatAnswer(answer, 'ndjson', options)).toMatch(/,"confidence":0.75}\n$/);
});

describe('with a schema', () => {
  const data = {
    source: '=A1',
    change: -2.5,
    fresh: false,
    tags: ['=loose', 'green'],
    farm: { name: 'Uji' },
    isbn: null,
  };
  const options = { columns: Object.keys(data).join() };
  const answer = { regions: [{ columns: ['name'], confidence: 0.5, records: [{ ...kettle, data }] }] };

  test('CSV has exactly its columns, also with no records', () => {
    const header = '\uFEFFsource,change,fresh,tags,farm,isbn\r\n';
    expect(formatAnswer(answer, 'csv', options)).toBe(
      `${header}'=A1,-2.5,false,"'=loose, green","{""name"":""Uji""}",\r\n`,
    );
    expect(formatAnswer(answerOf(), 'csv', options)).toBe(header);
  });

  test('NDJSON has exactly its keys', () => {
    expect(formatAnswer(answer, 'ndjson', options)).toBe(`${JSON.stringify(data)}\n`);
  });

  test('a stream of pages adds its own columns, which give way to a key of their name', () => {
    const layout = rowLayout({ ...options, include: ['confidence'] }, ['source', 'pageUrl']);
    expect(csvHeader(layout)).toBe('\uFEFF_source,pageUrl,source,change,fresh,tags,farm,isbn,confidence\r\n');
    expect(ndjsonLines(answer, { source: 'a.html', pageUrl: null }, layout)).toBe(
      `${JSON.stringify({ _source: 'a.html', pageUrl: null, ...data, confidence: 0.5 })}\n`,
    );
  });
});
