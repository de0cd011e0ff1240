// What --out may write over, and what is left when a run goes wrong.
import { once } from 'node:events';
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { listing, nameOf, openShop, pagesOf, range, reply } from '../engine/following/shop.ts';
import { listPage, testSite, until } from '../support/app.ts';
import { contraryModel, parseLines, testFolder } from './running.ts';

const { path, run, start, write } = testFolder();
const site = testSite();
const read = (name) => readFileSync(resolve(path, name), 'utf8');
const namesLike = (name) => readdirSync(path).filter((file) => file.startsWith(name));
const OLD = 'What yesterday gave';
/** No file grows past some kilobytes, as on a disk that fills up. */
const FULL_DISK = { shell: 'ulimit -f 16' };

const FILES = {
  'tea.html': listPage(),
  'tea.txt': listPage(),
  'pages/a.html': listPage(),
  'shop.json': contraryModel().file,
  'tea.partial.json': '[]',
  'addresses.txt': 'https://shop.test/',
  'corpus/a.html.gz': gzipSync(listPage()),
  'corpus/a.json': '{"regions": []}',
  'data/models/shop/index.json': '{}',
};
write(FILES);
// So that one case which spoils a file does not fail the next.
beforeEach(() => write(FILES));
symlinkSync('pages/a.html', join(path, 'soft.json'));
linkSync(join(path, 'pages/a.html'), join(path, 'hard.json'));

test.each(
  [
    ['train tea.html -r li --out tea.html'],
    ['train tea.txt -r li --out ./tea.txt'],
    ['train tea.txt -r li --out tea.html'],
    ['train tea.html -r li --base shop.json --out shop.json'],
    ['train corpus --out corpus/a.json'],
    ['extract tea.html -m shop.json --out shop.json'],
    ['extract tea.html -m shop --out data/models/shop/index.json'],
    ['extract -f json --out tea.txt', 'exec < tea.txt'],
    ['extract --urls - -f json --out addresses.txt', 'exec < addresses.txt'],
    ['extract pages --out soft.json'],
    ['extract pages --out hard.json'],
    ['extract tea.txt', 'exec >> tea.txt'],
  ].map(([line, shell = '']) => [line, shell]),
)('`%s` %s is refused, and the file stays', async (line, shell) => {
  const args = line.split(' ');
  const before = read(args.at(-1));
  const { status, stderr } = await run(args, { shell });
  expect([status, stderr, read(args.at(-1))]).toEqual([2, expect.stringMatching(/would (write over|go into)/), before]);
});

test('a run that succeeds replaces the file behind a link, with its mode', async () => {
  write({ 'kept.ndjson': OLD });
  chmodSync(join(path, 'kept.ndjson'), 0o660);
  symlinkSync('kept.ndjson', join(path, 'latest.ndjson'));
  await run(['extract', 'tea.html', '-o', 'latest.ndjson']);
  expect(parseLines(read('kept.ndjson'))).toHaveLength(5);
  expect(lstatSync(join(path, 'latest.ndjson')).isSymbolicLink()).toBe(true);
  expect(statSync(join(path, 'kept.ndjson')).mode & 0o777).toBe(0o660);
  expect(namesLike('kept')).toEqual(['kept.ndjson']);
});

test('a link to a file that is yet to be made stays a link', async () => {
  symlinkSync('made.ndjson', join(path, 'ahead.ndjson'));
  await run(['extract', 'tea.html', '-o', 'ahead.ndjson']);
  expect(parseLines(read('made.ndjson'))).toHaveLength(5);
});

test('an input is not written over as the partial file', async () => {
  const { status, stderr } = await run(['extract', 'tea.partial.json', '-o', 'tea.json']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('would write over tea.partial.json')]);
});

const FOLLOW = ['--follow', '--delay-ms', '0'];
const WALL = '<title>Just a moment...</title><p>Checking your browser before you go on.</p>';
const MAINTENANCE = '<title>Back soon</title><h1>We are down for maintenance</h1><p>Please come back in an hour.</p>';

describe('a failed run over a good file', () => {
  test.each(
    [
      ['a bot wall', WALL, [], 'warning: blocked'],
      ['a bot wall', WALL, FOLLOW, 'blocked'],
      ['a maintenance page', MAINTENANCE, [], 'no record was found'],
      ['a maintenance page', MAINTENANCE, FOLLOW, 'no record was'],
    ].map(([name, page, flags, message]) => [name, flags, page, message]),
  )('%s with %j leaves it', async (_case, flags, page, message) => {
    write({ 'good.csv': OLD });
    const shop = await openShop({ '/list?page=1': page });
    const { status, stderr } = await run(['extract', shop.url, ...flags, '-q', '-o', 'good.csv']);
    expect([status, read('good.csv'), namesLike('good.')]).toEqual([1, OLD, ['good.csv']]);
    expect(stderr).toContain(message);
    expect(stderr).toContain('good.csv is left as it was');
  });

  test('a followed list that says that it has no records is no failure, and replaces it', async () => {
    write({ 'none.ndjson': OLD });
    const shop = await openShop({ '/list?page=1': '<title>Jobs</title><h1>Jobs</h1><p>No results found.</p>' });
    const { status } = await run(['extract', shop.url, ...FOLLOW, '-o', 'none.ndjson']);
    expect([status, read('none.ndjson')]).toEqual([0, '']);
  });

  test('a 404 on page 2 leaves it, and page 1 is in the partial file with its columns', async () => {
    write({ 'shop.csv': OLD, 'shop.partial.csv': 'An earlier failure' });
    const shop = await openShop({ ...pagesOf(3), '/list?page=2': reply(404) });
    const { status, stderr } = await run(['extract', shop.url, ...FOLLOW, '-q', '-o', 'shop.csv']);
    const [header, ...rows] = read('shop.partial.csv').trimEnd().split('\r\n');
    expect([status, read('shop.csv'), rows.length]).toEqual([1, OLD, 6]);
    expect(header).toMatch(/,fields\.title,fields\.price$/);
    expect(stderr).toContain('What was read, 6 records, is in shop.partial.csv.');
  });
});

test('a bot wall fails without --out too', async () => {
  const { status, stdout } = await run(['extract'], { input: WALL });
  expect([status, JSON.parse(stdout).warnings[0].code]).toEqual([1, 'blocked']);
});

describe('one failed shop of many', () => {
  const shopsWith = (last) => openShop({ '/large': listing(range(1, 30)), '/last': last });
  const runOver = async ({ origin }, out) => {
    const { status, stderr } = await run([
      'extract',
      `${origin}/large`,
      `${origin}/last`,
      '--delay-ms',
      '0',
      '-o',
      out,
    ]);
    return { status, stderr, rows: parseLines(read(out)).length };
  };

  test('that is gone for good does not keep the file old', async () => {
    const shops = await shopsWith(reply(404));
    expect(await runOver(shops, 'gone.ndjson')).toMatchObject({ status: 1, rows: 30 });
    shops.routes['/large'] = listing(range(1, 29));
    expect(await runOver(shops, 'gone.ndjson')).toMatchObject({ status: 1, rows: 29 });
    expect(namesLike('gone')).toEqual(['gone.ndjson']);
  });

  test('is not reported as removed by diff, in any format', async () => {
    const routes = { ...pagesOf(2), '/large': listing(range(21, 50)), '/last': listing(range(51, 56)) };
    const shops = await openShop(routes);
    const inputs = [`${shops.origin}/large`, shops.url, `${shops.origin}/last`];
    await run(['extract', ...inputs, ...FOLLOW, '-o', 'monday.csv']);
    Object.assign(routes, { '/large': listing(range(21, 49)), '/list?page=2': reply(404), '/last': WALL });
    for (const out of ['tuesday.csv', 'tuesday.ndjson', 'tuesday.json']) {
      expect((await run(['extract', ...inputs, ...FOLLOW, '-o', out])).status).toBe(1);
      const { stdout, stderr } = await run(['diff', 'monday.csv', out, '-f', 'ndjson']);
      expect(parseLines(stdout).map(({ change, before }) => [change, before.title])).toEqual([['removed', nameOf(50)]]);
      for (const source of inputs.slice(1)) expect(stderr).toContain(source);
    }
  });

  test('that is the only line of --urls makes no file', async () => {
    const shop = await openShop({ ...pagesOf(2), '/list?page=2': reply(404) });
    const options = { input: shop.url, env: { SKOGA_FETCH_ALLOW: '127.0.0.1' } };
    await run(['extract', '--urls', '-', ...FOLLOW, '-o', 'only.csv'], options);
    expect(namesLike('only')).toEqual(['only.partial.csv']);
  });

  test('that had much of the file leaves it, however it fails', async () => {
    const shops = await shopsWith([listing(range(31, 40)), reply(403), MAINTENANCE]);
    expect(await runOver(shops, 'both.ndjson')).toMatchObject({ status: 0, rows: 40 });
    const left = { status: 1, rows: 40, stderr: expect.stringContaining('30 records, is in both.partial.ndjson') };
    expect(await runOver(shops, 'both.ndjson')).toEqual(left);
    expect(await runOver(shops, 'both.ndjson')).toEqual(left);
  });
});

test('a device is written as it is', async () => {
  await run(['extract', 'tea.html', '-f', 'ndjson', '-o', '/dev/stdout'], { shell: 'exec > redirected' });
  expect(parseLines(read('redirected'))).toHaveLength(5);
});

test.each([
  ['extract typo.html -o one.csv', 'no such file'],
  ['extract typo.html lost.html -o all.json', 'left as it was'],
  ['train tea.html -r li -o model.json', 'Cannot write model.json (EFBIG'],
])('`%s` fails, and leaves the old file', async (line, message) => {
  const args = line.split(' ');
  const out = args.at(-1);
  write({ [out]: OLD });
  const { status, stderr } = await run(args, FULL_DISK);
  expect([status, stderr, read(out), namesLike(out)]).toEqual([1, expect.stringContaining(message), OLD, [out]]);
});

test('a new file is not made for nothing', async () => {
  await run(['extract', 'typo.html', 'lost.html', '-o', 'nothing.ndjson']);
  await run(['extract', 'typo.html', '-o', 'nothing.csv']);
  await run(['train', 'tea.html', '-r', 'li', '-o', 'nothing.json'], FULL_DISK);
  expect(namesLike('nothing')).toEqual([]);
});

test('a folder that is not there is named before the work', async () => {
  const { status, stderr } = await run(['train', 'tea.html', '-r', 'li', '-o', 'lost/model.json']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^skoga: Cannot write lost\/model.json/)]);
});

test('when the disk fills up, the old file stays, and the pages so far are whole beside it', async () => {
  write({ 'full.json': OLD });
  const { status, stderr } = await run(['extract', ...Array(20).fill('tea.html'), '-o', 'full.json'], FULL_DISK);
  expect([status, read('full.json'), stderr]).toEqual([1, OLD, expect.stringContaining('are in full.partial.json.')]);
  expect(JSON.parse(read('full.partial.json'))[0].source).toBe('tea.html');
});

describe('an interrupted run', () => {
  const sourcesIn = (json) => JSON.parse(json).map(({ source }) => source);
  const stuck = (...flags) => start(['extract', 'tea.html', site.serve(() => {}), ...flags]);

  test('closes its array, says how far it came, and ends by the signal', async () => {
    const child = stuck();
    let stdout = '';
    child.stdout.on('data', (chunk) => (stdout += chunk));
    await until(() => stdout !== '');
    child.kill('SIGINT');
    const [stderr] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect([sourcesIn(stdout), child.signalCode]).toEqual([['tea.html'], 'SIGINT']);
    expect(stderr).toContain('Interrupted after tea.html.');
  });

  const drafted = (name) => until(() => namesLike(name).some((file) => read(file).includes('Tea 1')));

  test('that is killed leaves no half under the name', async () => {
    const child = stuck('-o', 'new.json');
    await drafted('new.json');
    child.kill('SIGKILL');
    await child.exited;
    expect(namesLike('new.json')).toEqual([expect.stringMatching(/\.tmp$/)]);
  });

  test('leaves an old file, and names the partial one', async () => {
    write({ 'old.json': OLD });
    const child = stuck('-o', 'old.json');
    await drafted('old.json');
    child.kill('SIGINT');
    expect(await text(child.stderr)).toContain('is in old.partial.json');
    expect([read('old.json'), sourcesIn(read('old.partial.json'))]).toEqual([OLD, ['tea.html']]);
    expect(namesLike('old.').sort()).toEqual(['old.json', 'old.partial.json']);
  });

  test('leaves an old file before the first page', async () => {
    write({ 'early.json': OLD });
    const child = start(['extract', site.serve(() => child.kill('SIGINT')), 'tea.html', '-o', 'early.json']);
    await child.exited;
    expect([read('early.json'), namesLike('early.json')]).toEqual([OLD, ['early.json']]);
  });
});
