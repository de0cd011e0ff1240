import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { curlCommand } from '../../src/playground/export/curl.ts';
import { listeningApp, listPage, testSite } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';

const AWKWARD = `it's "$(touch x)" \`touch y\`;!\\`;

describeWith('jq')('the curl command, run by a shell', () => {
  const app = listeningApp({ SKOGA_FETCH_ALLOW: '127.0.0.1' });
  const site = testSite();
  const folder = mkdtempSync(join(tmpdir(), 'skoga-curl-'));
  const file = { name: `-${AWKWARD}.html` };
  writeFileSync(join(folder, file.name), listPage(AWKWARD));
  writeFileSync(join(folder, 'page.html'), `<meta charset="latin1">${listPage('Thé')}`);
  writeFileSync(join(folder, 'old.html'), listPage('Thé'), 'latin1');
  writeFileSync(join(folder, 'old.gz'), gzipSync(Buffer.from(listPage('Thé'), 'latin1')));
  afterAll(() => rmSync(folder, { recursive: true }));

  async function run(source, clues = ['price'], form = undefined) {
    const options = { request: { method: 'clue', clues }, service: app.listeningOrigin, form };
    const env = { PATH: process.env.PATH };
    const { stdout } = await promisify(execFile)('sh', ['-c', curlCommand(source, options)], { cwd: folder, env });
    expect(readdirSync(folder)).toHaveLength(4);
    const { url, regions } = JSON.parse(stdout);
    return [url, regions[0].records[0].text];
  }

  test('for an address', async () => {
    const url = `${site.serve((response) => response.end(listPage()), "/it's")}?$(touch)`;
    expect(await run({ kind: 'address', url })).toEqual([url, 'Tea 1 $1.50']);
  });

  test('for a file and terms', async () => {
    expect(await run({ kind: 'file', file }, [{ terms: [AWKWARD] }])).toEqual([null, `${AWKWARD} 1 $1.50`]);
  });

  test('for pasted text', async () => {
    const url = "https://shop.test/it's?a=[1]&b={2}";
    expect(await run({ kind: 'paste', url })).toEqual([url, 'Thé 1 $1.50']);
  });

  test('for a file in a charset that the user chose, and for one that is packed', async () => {
    const [charset, terms] = ['windows-1252', [{ terms: ['Thé'] }]];
    expect(await run({ kind: 'file', file: { name: 'old.html' }, charset }, terms)).toEqual([null, 'Thé 1 $1.50']);
    const packed = await run({ kind: 'file', file: { name: 'old.gz' } }, terms, { isGzip: true, charset });
    expect(packed).toEqual([null, 'Thé 1 $1.50']);
  });
});
