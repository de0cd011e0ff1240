// Models that the first release wrote, and what they gave. Users have stored such files, so these never change.
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { analyse } from '../../../src/core/analysis/page-analysis.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { extract } from '../../../src/core/extract.ts';
import { parseModel } from '../../../src/core/models/model-file.ts';
import { tokensOf } from '../../../src/core/segment/skoga/features/tokens.ts';
import { overShipped } from '../../../src/engine/models.ts';
import { EDGE_PAGES } from './edge-pages.ts';

const FOLDER = new URL('../../fixtures/models-v1/', import.meta.url);
const unpack = (name) => gunzipSync(readFileSync(new URL(`${name}.json.gz`, FOLDER))).toString();
const released = JSON.parse(unpack('released'));
const files = { adapted: unpack('adapted'), 'from-nothing': unpack('from-nothing') };
const pages = { ...EDGE_PAGES };
for (const name of readdirSync(new URL('pages', FOLDER)))
  pages[name] = readFileSync(new URL(`pages/${name}`, FOLDER), 'utf8');

const tokensIn = (html) => tokensOf(analyse(parsePage(html))).names;
const mainRecords = (regions) => regions.filter(({ role }) => role === 'main').flatMap(({ records }) => records);

describe.each(Object.entries(files))('the %s model', (name, text) => {
  const file = parseModel(text);
  const model = overShipped(file);

  test('keeps its revision, and no copy of a shipped classifier', () => {
    expect(JSON.parse(text)).toMatchObject({ version: 1, revision: model.revision });
    expect(file.parts.records?.nodeClassifiers).toBeUndefined();
  });

  // Off its site, the adapted model now runs on today's classifiers. It was taught the items of a `ul` in `main`.
  const isTaught = ([xpath]) => name === 'from-nothing' || /main\[1]\/ul\[1]\/li\[\d+]$/.test(xpath);

  test('gives the records that it gave', () => {
    const taught = Object.entries(pages).filter(([page]) => mainRecords(released.answers[name][page]).some(isTaught));
    expect(taught.length).toBeGreaterThan(0);
    for (const [page, html] of taught) {
      const records = mainRecords(extract(html, { model }).regions).map(({ xpaths, replyTo }) => [...xpaths, replyTo]);
      expect({ page, records }).toEqual({ page, records: mainRecords(released.answers[name][page]) });
    }
  });
});

test('nodes have the tokens that taught models weigh', () => {
  expect(Object.values(pages).map(tokensIn)).toEqual(released.tokens);
});
