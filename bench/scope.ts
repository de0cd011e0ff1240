// npm run bench -- scope FOLDER
// Checks that asking for more lists, by `scope` or by a schema, changes nothing in a page's main lists.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { extract } from '../dist/core/extract.js';
import type { Options } from '../dist/core/options.js';
import { defaultModel } from '../dist/engine/models.js';
import { result } from './measuring.ts';

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error('Name a corpus folder: npm run bench -- scope FOLDER');
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.html.gz'));
if (files.length === 0) throw new Error(`${folder} holds no ID.html.gz.`);

const common = { model: defaultModel(), url: 'https://site.test/list', now: '2026-03-01T12:00:00Z' };
const VARIANTS: Record<string, Options> = {
  'scope=all': { scope: 'all' },
  'a schema': { schema: { type: 'object', properties: { name: { type: 'string' } } } },
};

/** Without `data`, which a schema adds. */
const mainRecords = (html: string, options: Options): unknown[] =>
  extract(html, { ...common, ...options })
    .regions.filter(({ role }) => role === 'main')
    .map(({ records }) => records.map(({ data, ...record }) => record));

const differing = new Map(Object.keys(VARIANTS).map((name): [string, string[]] => [name, []]));
let withList = 0;
for (const file of files.sort()) {
  const html = gunzipSync(readFileSync(join(folder, file))).toString();
  const plain = mainRecords(html, { scope: 'main' });
  withList += Number(plain.length > 0);
  for (const [name, pages] of differing)
    if (!isDeepStrictEqual(mainRecords(html, VARIANTS[name]), plain)) pages.push(file);
}
console.log(`${files.length} pages, ${withList} with a main list`);
for (const [name, pages] of differing)
  console.log(`Main records differ with ${name} on ${pages.length}: ${result(pages.length === 0)}`, ...pages);
