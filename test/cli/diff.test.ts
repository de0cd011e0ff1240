import { jest } from '@jest/globals';
import { jsonRecords } from '../../src/cli/diff/records.ts';
import { runDiff } from '../../src/cli/diff/run.ts';
import { formatAnswer } from '../../src/engine/formats/answer-text.ts';
import { extract } from '../../src/index.ts';
import { listing, nameOf, product, range } from '../engine/following/shop.ts';
import { site } from '../support/pages.ts';
import { parseLines, testFolder } from './running.ts';

const folder = testFolder();
const output = (html, format, options = {}) =>
  formatAnswer(extract(html, { url: 'https://shop.test/', ...options }), format, options);

async function diff(before, after, flags = []) {
  folder.write({ before, after });
  return folder.run(['diff', 'before', 'after', ...flags]);
}

/** In this process, which is quicker than the command. */
async function changes(before, after, flags = {}) {
  folder.write({ before, after });
  let stdout = '';
  const write = jest.spyOn(process.stdout, 'write').mockImplementation((text, done) => {
    stdout += text;
    done();
  });
  const warn = jest.spyOn(console, 'error');
  try {
    await runDiff(`${folder.path}/before`, `${folder.path}/after`, { format: 'ndjson', ...flags }, () => {});
    expect(warn).not.toHaveBeenCalled();
  } finally {
    for (const spy of [write, warn]) spy.mockRestore();
  }
  return parseLines(stdout);
}

const YESTERDAY = listing(range(1, 6));
const TODAY = listing([7, 6, 5, 4, product(2, { price: '£9.00' }), 1]);

test('shows a person what was added, removed and changed, and exits with 1', async () => {
  expect(await diff(output(YESTERDAY, 'csv'), output(TODAY, 'csv'))).toEqual({
    status: 1,
    stderr: '',
    stdout: `+ ${nameOf(7)}  17.50 GBP  https://shop.test/p/7
~ ${nameOf(2)}  https://shop.test/p/2
    price: 12.50 GBP → 9 GBP
- ${nameOf(3)}  13.50 GBP  https://shop.test/p/3
1 added, 1 removed, 1 changed, 4 unchanged
`,
  });
});

test.each([
  ['json', 'ndjson', {}, { price: { amount: 12.5 } }, { price: { amount: 9 } }],
  ['csv', 'json', {}, { price: 12.5 }, { price: { amount: 9 } }],
  ['ndjson', 'csv', { columns: 'name,url,cost:number' }, { cost: 12.5 }, { cost: '9' }],
])('%s against %s with %j, as NDJSON', async (oldFormat, newFormat, options, before, after) => {
  expect(await changes(output(YESTERDAY, oldFormat, options), output(TODAY, newFormat, options))).toMatchObject([
    { change: 'added', key: 'https://shop.test/p/7', before: null },
    { change: 'changed', key: 'https://shop.test/p/2', before, after },
    { change: 'removed', key: 'https://shop.test/p/3', after: null },
  ]);
});

test.each(['csv', 'json'])(
  'another order, rank, tracking parameter or relative date is no change in %s',
  async (format) => {
    const day = (numbers, campaign, age) =>
      listing(
        numbers.map((n, i) =>
          product(n, {
            href: `/p/${n}?utm_campaign=${campaign}`,
            extra: `<span class="rank">${i + 1}.</span><p class="note">-${n} kg</p><span class="date">${age(n)}</span>`,
          }),
        ),
      );
    const before = output(
      day(range(1, 6), 'may', (n) => `${n + 1} hours ago`),
      format,
      { now: '2026-05-01T12:00:00Z' },
    );
    const ages = (n) => (n === 1 ? 'Yesterday' : n === 2 ? '1 May 2026' : `${n} days ago`);
    const after = output(day(range(1, 6).reverse(), 'june', ages), 'ndjson', { now: '2026-05-04T09:00:00Z' });
    expect(await diff(before, after)).toEqual({ status: 0, stdout: '', stderr: '' });
  },
);

test('records with no id or url pair by a column that tells them apart, or by --key', async () => {
  const stock = (counts) =>
    output(
      site(
        'Stock',
        `<table><tr><th>Name</th><th>Shelf</th><th>Left</th></tr>${counts.map((count, n) => `<tr><td>${nameOf(n)}</td><td>B${n}</td><td>${count} boxes</td></tr>`).join('')}</table>`,
      ),
      'csv',
    );
  const [before, after] = [stock([4, 9, 2, 7, 5]), stock([4, 8, 2, 7, 5])];
  expect(await changes(before, after)).toMatchObject([{ change: 'changed', key: nameOf(1) }]);
  const { stdout } = await diff(before, after, ['--key', 'shelf', '--format', 'ndjson']);
  expect(parseLines(stdout)).toMatchObject([{ change: 'changed', key: 'B1' }]);
  expect(await changes(before, after, { ignore: ['left'] })).toEqual([]);
});

test('an id outranks the url, and records that share one key are told apart', async () => {
  const before = 'id,url,name\n7,http://a.test/old,Wok\n,http://a.test/t,First\n,http://a.test/t,Second\n';
  const after = 'id,url,name\n,http://a.test/t,Second\n7,http://a.test/new,Wok\n';
  expect(await changes(before, after)).toMatchObject([
    { change: 'changed', key: '7' },
    { change: 'removed', before: { name: 'First' } },
  ]);
});

test('a file that a spreadsheet or a shell has saved again is the same', async () => {
  const csv = 'name,cost\r\nThé,4.5\r\n';
  expect(await changes(`\ufeff${csv}`, 'sep=;\nname; cost\n\n  \nThe\u0301 ;4,50\n;\n')).toEqual([]);
  expect(await changes(csv, Buffer.from(`\ufeff${csv}`, 'utf16le'))).toEqual([]);
});

test.each([
  ['1299.9', '"$1,299.90"', 0],
  ['1299.9', '"1.299,9"', 0],
  ['true', 'TRUE', 0],
  ['2026-04-02', '02/04/2026', 0],
  ['2026-04-02', '4/2/2026', 0],
  ['2026-04-02', '2 Apr 2026', 0],
  ['2026-04-02', '46114', 0],
  ['green tea', 'green\u00a0tea', 0],
  ['1299', '1.299', 1],
  ['12.5', '£12.60', 1],
  ['2026-04-02', '03/04/2026', 1],
  ['02/04/2026', '04/02/2026', 1],
])('%s that a spreadsheet has saved as %s is %d changes', async (own, saved, count) => {
  expect(await changes(`name,value\nWok,${own}\n`, `name,value\nWok,${saved}\n`)).toHaveLength(count);
});

test('an output that was cut short is named', async () => {
  const whole = JSON.parse(output(YESTERDAY, 'json'));
  const { stderr } = await diff(JSON.stringify([whole]), JSON.stringify({ ...whole, stopped: 'failed' }, null, 2));
  expect(stderr).toMatch(/^after: warning: It is not the whole list.*: it stopped with "failed"/);
});

test.each([
  ['half of a file', output(TODAY, 'json').slice(0, 900), [], 'Cannot read after. It ends halfway'],
  ['a page', TODAY, [], 'no output of skoga extract'],
  ['other columns', 'name,cost\nWok,3\n', [], 'no column in common'],
  ['an unknown key', output(TODAY, 'csv'), ['--key', 'sku'], '"sku", which is no column'],
])('%s is trouble, and exits with 2', async (_case, after, flags, message) => {
  expect(await diff(output(YESTERDAY, 'csv'), after, flags)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('so is a missing file', async () => {
  expect(await folder.run(['diff', 'none', 'none'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ENOENT'),
  });
});

const lines = (...rows) => `${rows.join('\n')}\n`;
const kinds = (found) => found.map(({ change }) => change);
const tableOf = (head, rows) => {
  const row = (tag) => (cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return output(site('Table', `<table>${row('th')(head)}${rows.map(row('td')).join('')}</table>`), 'csv', {
    now: '2026-05-06T12:00:00Z',
  });
};

describe('what the newer run failed to read is not removed', () => {
  const [A, B] = ['https://a.test/', 'https://b.test/'];
  const answerOf = (source, numbers, rest) => ({ source, ...extract(listing(numbers), { url: source }), ...rest });
  const rows = (source, names, pageUrl = source) => names.map((name) => ({ source, pageUrl, name }));
  const csv = (records) => lines('source,pageUrl,name', ...records.map((record) => Object.values(record).join(',')));
  const ndjson = (records) => lines(...records.map((record) => JSON.stringify(record)));
  const both = [...rows(A, ['Wok', 'Pan']), ...rows(B, ['Cup', 'Jug'])];
  const answers = JSON.stringify([answerOf(A, range(1, 6)), answerOf(B, range(1, 6))]);
  const withB = (answer) => JSON.stringify([answerOf(A, range(1, 5)), answer]);

  test.each([
    ['no row in CSV', csv(both), csv(rows(A, ['Wok'])), B],
    ['a marked row in NDJSON', csv(both), ndjson([...rows(A, ['Wok']), ...rows(B, ['Cup'], `${B}#incomplete`)]), B],
    ['a problem in JSON', answers, withB({ source: B, problem: { code: 'fetch-failed' } }), B],
    [
      'an answer that is not complete',
      answers,
      withB(answerOf(B, range(1, 4), { stopped: 'last-page', complete: false })),
      B,
    ],
    ['an answer with no record', answers, withB({ source: B, regions: [] }), B],
    [
      'a file that another folder lacks',
      csv([...rows('mon/a.html', ['Wok', 'Pan'], ''), ...rows('mon/b.html', ['Cup'], '')]),
      csv(rows('tue/a.html', ['Wok'], '')),
      'mon/b.html',
    ],
  ])('%s', async (_case, before, after, source) => {
    expect(await diff(before, after)).toEqual({
      status: 1,
      stdout: expect.stringMatching(/^- .*\n0 added, 1 removed, 0 changed, \d+ unchanged, \d not compared\n$/),
      stderr: expect.stringContaining(`${source} was not compared`),
    });
  });

  test.each([
    ['today.csv', 'name\n'],
    ['today.json', ''],
    ['today.partial.csv', 'name\nWok\n'],
  ])('%s with %j is trouble, where nothing else changed', async (name, content) => {
    folder.write({ before: 'name\nWok\nPan\n', [name]: content });
    expect(await folder.run(['diff', 'before', name])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('not compared'),
    });
  });

  test('but a list that says it is empty has lost its records', async () => {
    expect(kinds(await changes('name\nWok\n', '{"regions":[],"total":0}'))).toEqual(['removed']);
  });
});

describe('a change', () => {
  test.each([
    ['Monday 10:00', 'Friday 19:30', 1],
    ['Monday 10:00', 'Friday 10:00', 1],
    ['Today 10:00', 'Today 19:30', 1],
    ['Today 10:00', 'Yesterday 10:00', 0],
    ['Yesterday 10:00', 'Monday 10:00', 0],
    ['Monday 10:00', '4 May 2026 10:00', 0],
  ])('from %s to %s counts as %d', async (from, to, count) => {
    const classes = (when) =>
      tableOf(
        ['Class', 'When'],
        range(1, 6).map((n) => [nameOf(n), n === 2 ? when : `Tuesday 1${n}:00`]),
      );
    expect(kinds(await changes(classes(from), classes(to)))).toEqual(Array(count).fill('changed'));
  });

  test.each(['Position', 'Rank'])('of %s is one', async (name) => {
    const league = (teams) =>
      tableOf(
        [name, 'Team', 'Points'],
        teams.map((team, i) => [i + 1, team, 12]),
      );
    const rest = ['Cray Town', 'Dunmore', 'Eastleigh Rovers'];
    expect(
      await changes(league(['Ashby', 'Brill United', ...rest]), league(['Brill United', 'Ashby', ...rest])),
    ).toMatchObject([
      { change: 'changed', key: 'Brill United' },
      { change: 'changed', key: 'Ashby' },
    ]);
  });

  test.each([
    ['name,cost,link', 'Wok,4,http://a.test/1\nPan,5,http://a.test/2', 'http://a.test/1'],
    ['bid,hourly,lot', '4,7,Wok\n5,8,Pan', 'Wok'],
    ['cost,product', '4,Wok\n5,Pan', 'Wok'],
    ['name,size,cost', 'Wok,S,4\nWok,L,6\nPan,S,5\nPan,L,7', 'Wok | S'],
    ['url,size,cost', 'http://a.test/1,L,5\nhttp://a.test/1,S,4', 'S'],
    ['order,source', '71,Shop 4\n72,Shop 5', '71'],
  ])("in a user's own columns %s finds its key", async (header, rows, key) => {
    expect(await changes(lines(header, rows), lines(header, rows.replace('4', '3')))).toMatchObject([
      { change: 'changed', key },
    ]);
  });

  test.each([
    ['a parameter', (n, run) => `/p/${n}?sig=${run}${n}x&size=2`],
    ['a path segment', (n, run) => `/s/${run}/p/${n}`],
  ])('in %s of every link is none', async (_case, linkOf) => {
    const day = (run, price) =>
      output(
        listing(range(1, 6).map((n) => product(n, { href: linkOf(n, run), price: n === 2 ? price : undefined }))),
        'csv',
      );
    expect(await changes(day('a1'), day('b2'))).toEqual([]);
    expect(kinds(await changes(day('a1'), day('b2', '£9.00')))).toEqual(['changed']);
  });

  test('in what names every link brings the key that would pair them', async () => {
    const moved = listing(range(1, 6).map((n) => product(n, { href: `/p/${n + 100}` })));
    expect(await diff(output(YESTERDAY, 'csv'), output(moved, 'csv'))).toMatchObject({
      stdout: expect.stringContaining('6 added, 6 removed'),
      stderr: 'warning: Most records seem both added and removed. --key title would pair them.\n',
    });
  });

  test('in the number of a column is none, but values that swap places are one', async () => {
    const header = 'url,replyTo,text,fields.text_1';
    const before = lines(header, '/1,,Red,Red', '/2,,Blue,Blue', '/3,,Grey,Grey');
    const after = lines(`${header},fields.text_2`, '/1,,Red,,Red', '/2,,Rare Blue,Rare,Blue', '/3,,Grey,,Grey');
    expect((await diff(before, after)).stdout).toBe(
      lines('~ Rare Blue  /2', '    fields.text_1: (none) → Rare', '0 added, 0 removed, 1 changed, 2 unchanged'),
    );
    expect(kinds(await changes(after, after.replace('Rare Blue,Rare,Blue', 'Blue Rare,Blue,Rare')))).toEqual([
      'changed',
    ]);
  });
});

test.each([
  ['in capitals', (csv) => csv.replace(/.*/, (header) => header.toUpperCase())],
  ['under a title', (csv) => `Cookware, May\n\n${csv.slice(1)}`],
  ['under a title that fills its row', (csv) => `Cookware${csv.split('\r')[0].replace(/[^,]/g, '')}\n${csv.slice(1)}`],
])('a header %s gives the same result', async (_case, saved) => {
  for (const options of [{}, { columns: 'name,cost:number,link' }]) {
    const [before, after] = [YESTERDAY, TODAY].map((html) => output(html, 'csv', options));
    expect(await changes(saved(before), after)).toEqual(await changes(before, after));
  }
});

test('JSON gives the same records wherever its chunks end', async () => {
  const records = [
    { text: 'a "]}" \\', records: [{ a: 1 }] },
    { text: '"records"', tags: [[], {}] },
  ];
  const answer = { pages: [{ records: 2 }], regions: [{ notes: [{}], records }, { records: [] }], stopped: 'robots' };
  const json = `${JSON.stringify([answer, { problem: { code: 'x' } }], null, 1)}\n${JSON.stringify(records[0])}\n`;
  for (const size of [1, 2, 7, json.length]) {
    const [found, others] = [[], []];
    for await (const record of jsonRecords(json.match(new RegExp(`.{1,${size}}`, 'gs')), (other) => others.push(other)))
      found.push(record);
    expect(found).toEqual([...records, records[0]]);
    expect(others).toMatchObject([{ stopped: 'robots' }, { problem: {} }]);
  }
});
