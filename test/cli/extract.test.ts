import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { extract } from '../../src/index.ts';
import { listPage, testSite } from '../support/app.ts';
import { record, response } from './archives.ts';
import { contraryModel, parseLines, testFolder } from './running.ts';

const folder = testFolder();
const site = testSite();
const run = (args, options) => folder.run(['extract', ...args], options);
const firstOf = ({ regions }) => regions[0].records[0];
const news = `<ul>${[2, 3, 4, 5].map((n) => `<li><a href="n${n}">Récolte ${n}</a> <span>${n} days ago</span></li>`).join('')}</ul>`;

folder.write({
  'tea.html': listPage(),
  'pages/10.HTM': listPage('Ten'),
  'pages/2.html.gz': gzipSync(listPage('Two')),
  'pages/3-scan.html': '%PDF-1.7',
  'pages/more/a.warc': response('https://shop.test/a/', listPage('Archived')),
  'pages/notes.txt': listPage('Not a page'),
  'pages/.hidden.html': listPage('Hidden'),
  'empty/notes.txt': '',
  'bare-hosts.txt': '\nshop.test/tea\n',
});
symlinkSync('..', join(folder.path, 'pages/more/loop'));

describe('one page', () => {
  test('from a file gives the answer of the API, and flags are its fields', async () => {
    const flags = ['--url', 'https://shop.test/', '--currency', 'cad', '--include', 'html', '--include', 'labels'];
    const { status, stdout, stderr } = await run(['tea.html', ...flags, '--scope', 'all', '--timeout-ms', '100000']);
    const options = { url: 'https://shop.test/', currency: 'CAD', include: ['html', 'labels'], scope: 'all' };
    expect([status, stderr, JSON.parse(stdout)]).toEqual([0, '', extract(listPage(), options)]);
  });

  test('comes from standard input, gzipped and in another charset', async () => {
    const input = gzipSync(Buffer.from(news, 'latin1'));
    const { stdout } = await run(['-f', 'ndjson', '--charset', 'latin1', '--now', '2026-03-10T12:00:00Z'], { input });
    expect(parseLines(stdout)[0]).toMatchObject({ region: 0, title: 'Récolte 2', date: { iso: '2026-03-08' } });
  });

  test('is fetched from a host that was typed, with headers, and its password stays out of the output', async () => {
    const url = site.serve((reply, { headers }) => reply.end(listPage(`${headers.cookie} ${headers.authorization}`)));
    const { stdout } = await run([url.replace('//', '//ann:secret@'), '-H', 'Cookie: a=b', '-f', 'table']);
    expect(stdout).toContain(`${url}: 5 records`);
    expect(stdout).toMatch(/^1 +a=b Basic YW5uOnNlY3JldA== 1 +\$1\.50$/m);
  });

  test('takes clues, which choose their method', async () => {
    const input = `<div>${['red', 'green', 'red'].map((colour, n) => `<p><b>Pot ${n}</b> <i>${colour}</i></p>`).join('')}</div>`;
    const { stdout } = await run(['--terms', 'red, green', '--pattern', 'Pot \\d', '-f', 'ndjson'], { input });
    expect(parseLines(stdout).map((record) => record.text)).toEqual(['Pot 0 red', 'Pot 1 green', 'Pot 2 red']);
  });

  test('uses a model file', async () => {
    const { revision, file } = contraryModel();
    folder.write({ 'shop.json': file });
    const { stdout } = await run(['tea.html', '--model', 'shop.json']);
    expect(JSON.parse(stdout)).toMatchObject({ model: 'shop', revision });
  });

  test('that fails writes nothing but its problem', async () => {
    expect(await run(['shop.test/tea'])).toEqual({
      status: 1,
      stdout: '',
      stderr:
        'shop.test/tea: not-found: There is no such file or folder. An address starts with http:// or https://.\n',
    });
  });
});

describe('many pages', () => {
  test('come in a fixed order, and a bad one is reported while the rest go on', async () => {
    const missing = site.serve((reply) => reply.writeHead(404).end());
    const { status, stdout, stderr } = await run(['pages', missing, '-', 'empty', '--workers', '2'], {
      input: listPage('Piped'),
    });
    expect(JSON.parse(stdout).map((page) => [page.source, page.problem?.code ?? firstOf(page).title])).toEqual([
      ['pages/2.html.gz', 'Two 1'],
      ['pages/3-scan.html', 'not-html'],
      ['pages/10.HTM', 'Ten 1'],
      ['pages/more/a.warc#1', 'Archived 1'],
      [missing, 'fetch-failed'],
      ['-', 'Piped 1'],
      ['empty', 'not-found'],
    ]);
    expect(stderr.split('\n').filter((line) => !line.includes('no-base-url'))).toEqual([
      expect.stringMatching(/^pages\/3-scan\.html: not-html: This is binary data/),
      expect.stringContaining('answered with status 404'),
      expect.stringMatching(/^empty: not-found: The folder holds no/),
      expect.stringMatching(/^7 pages, 3 failed, 20 records in [\d.]+ s$/),
      '',
    ]);
    expect(status).toBe(1);
  });

  test('keep their order when the first is the last to arrive', async () => {
    let release = () => {};
    const asked = new Promise((resolve) => {
      release = resolve;
    });
    const slow = site.serve((reply) => asked.then(() => reply.end(listPage('Slow'))));
    const quick = site.serve((reply) => reply.end(listPage('Quick')));
    const last = site.serve((reply) => reply.end(listPage('Last'), release));
    const { stdout } = await run([slow, quick, last, '--concurrency', '2']);
    expect(JSON.parse(stdout).map((page) => firstOf(page).title)).toEqual(['Slow 1', 'Quick 1', 'Last 1']);
  });

  test('come from a list of addresses, as Windows saves it, and its private hosts need allowing', async () => {
    const urls = ['One', 'Two'].map((name) => site.serve((reply) => reply.end(listPage(name))));
    const input = Buffer.from(`\ufeff# Tea\r\n${urls[0]} \r\n\r\n${urls[1]}`, 'utf16le');
    const allowed = await run(['--urls', '-'], { input, env: { SKOGA_FETCH_ALLOW: '127.0.0.1' } });
    expect(JSON.parse(allowed.stdout).map((page) => firstOf(page).title)).toEqual(['One 1', 'Two 1']);
    const guarded = await run(['--urls', '-'], { input: urls[0] });
    expect(JSON.parse(guarded.stdout)).toMatchObject([{ problem: { code: 'address-refused' } }]);
    expect((await run([], { input: urls.join('\n') })).stderr).toMatch(/^-: not-html: This is a list of addresses/);
  });

  test('share one CSV header, in the format that --out names', async () => {
    expect(await run(['tea.html', 'pages/more', '-q', '-o', 'out.csv'])).toEqual({ status: 0, stdout: '', stderr: '' });
    const lines = readFileSync(join(folder.path, 'out.csv'), 'utf8').trimEnd().split('\r\n');
    expect(lines).toHaveLength(11);
    expect(lines[0]).toMatch(/^\ufeffsource,pageUrl,region,id,title,url,.*,text,brand,.*,fields$/);
    expect(lines[6]).toMatch(
      /^pages\/more\/a\.warc#1,https:\/\/shop\.test\/a\/,0,,Archived 1,https:\/\/shop\.test\/a\/p1,/,
    );
  });

  test('from a gzipped archive bring their address, charset and time, up to where it is cut', async () => {
    const headers = { 'Content-Type': 'text/html; charset=iso-8859-1' };
    const member = gzipSync(response('https://farm.test/news/', Buffer.from(news, 'latin1'), { headers }));
    const input = Buffer.concat([member, member, member.subarray(0, -40)]);
    const { status, stdout, stderr } = await run(['-f', 'ndjson'], { input });
    const records = parseLines(stdout);
    expect([status, records.length, stderr]).toEqual([1, 8, expect.stringMatching(/^-#3: .* it is cut short\.\n/)]);
    expect(records[4]).toMatchObject({
      source: '-#2',
      pageUrl: 'https://farm.test/news/',
      title: 'Récolte 2',
      url: 'https://farm.test/news/n2',
      date: { iso: '2020-03-08' },
    });
  });

  test('from an archive have its revisits counted', async () => {
    const revisit = record({ 'WARC-Type': 'revisit' }, '');
    const { status, stderr } = await run([], {
      input: Buffer.concat([revisit, response('https://shop.test/', listPage()), revisit]),
    });
    expect([status, stderr]).toEqual([0, expect.stringContaining('Passed over 2 revisit records')]);
  });

  test('from an archive that lacks some are counted, and the run fails', async () => {
    const page = listPage();
    const json = JSON.stringify([1, 2, 3, 4].map((n) => ({ name: `Pot ${n}`, price: n + 0.5, url: `/pots/${n}` })));
    const input = Buffer.concat([
      response('https://shop.test/1', page, { headers: { 'Content-Length': page.length + 900 } }),
      response('https://shop.test/2', 'Slow down', { status: '429 Too Many Requests' }),
      response('https://shop.test/3', 'Gone', { status: '404 Not Found' }),
      response('https://shop.test/4', json, { headers: { 'Content-Type': 'application/json' } }),
    ]);
    const { status, stdout, stderr } = await run(['-f', 'ndjson'], { input });
    expect(parseLines(stdout).map(({ pageUrl }) => pageUrl)).toEqual([
      ...Array(5).fill('https://shop.test/1#incomplete'),
      ...Array(4).fill('https://shop.test/4'),
    ]);
    expect(stderr).toMatch(/^-#1: warning: truncated: .*\n-#2: .* status 429\.\n3 pages, 2 failed, 9 records/);
    expect([status, stderr]).toEqual([1, expect.stringContaining('Passed over 1 record with status 404 or 410.')]);
  });

  test('are written while the archive still arrives, and a closed pipe ends the run quietly', async () => {
    const pages = Buffer.concat(Array(5).fill(response('https://shop.test/', listPage())));
    const child = folder.start(['extract', '-f', 'ndjson', '-q']);
    child.stdin.write(pages);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    child.stdin.write(pages);
    expect([await text(child.stderr), await child.exited]).toEqual(['', 0]);
  });

  test('each have the size limit to themselves', async () => {
    folder.write({ 'large.html': 'x'.repeat(3000), 'bomb.html.gz': gzipSync('x'.repeat(1e6)) });
    const { stdout } = await run(['large.html', 'bomb.html.gz', 'tea.html'], { env: { SKOGA_MAX_PAGE_BYTES: '2000' } });
    expect(JSON.parse(stdout).map(({ problem }) => problem?.code)).toEqual(['too-large', 'too-large', undefined]);
  });
});

test.each([
  [['--locale', 'x'], '--locale must be a language tag'],
  [['--timeout-ms', 'soon'], '--timeout-ms must be a whole number'],
  [['--charset', 'klingon'], '--charset must be the name of a charset'],
  [['--charset', 'hz-gb-2312'], '--charset must be the name of a charset'],
  [['--clue', 'colour'], '--clue must be one of price, date'],
  [['--pattern', '('], "A clue's pattern cannot be read"],
  [['--clue', 'date', '--method', 'skoga'], '--method skoga uses no clue.'],
  [['-H', 'Referer: x'], '--header takes User-Agent'],
  [['--model', 'lost.json'], 'Cannot load the model lost.json'],
  [['--model', 'lost'], 'There is no model "lost"'],
  [['--model', 'shop.json', '--queue'], 'Workers cannot read a model file.'],
  [['-', '-'], '- can be given only once.'],
  [['-', '--urls', '-'], '- can be given only once.'],
  [['--urls', 'bare-hosts.txt'], 'Line 2 of --urls does not start with http'],
  [['--urls', 'empty/notes.txt'], '--urls holds no address.'],
  [['--urls', 'lost.txt'], '--urls cannot be read'],
  [['--out', 'pages/10.HTM', '-f', 'csv'], '--out would write over pages/10.HTM'],
  [['pages/notes.txt', '--out', './pages/notes.txt', '-f', 'csv'], '--out would write over ./pages/notes.txt'],
  [['--out', 'records.csv.gz'], '--out must end in .json'],
])('%j is refused before any page is read', async (flags, message) => {
  expect(await run(['tea.html', ...flags])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
