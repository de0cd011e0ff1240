// What the first release's models and features gave. Users have stored such models, so these files never change:
// where a test fails, give the changed feature a new name.
import { readFileSync } from 'node:fs';
import { analyse } from '../../../src/core/analysis/page-analysis.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { parseModel } from '../../../src/core/models/model-file.ts';
import { KNOWN_TO_SVM } from '../../../src/core/segment/skoga/features/catalogue.ts';
import { Context } from '../../../src/core/segment/skoga/features/context.ts';
import { scoreNodes } from '../../../src/core/segment/skoga/node-scores.ts';
import { extractFixture } from '../../support/extract.ts';

const read = (path) => readFileSync(new URL(`../../fixtures/${path}`, import.meta.url), 'utf8');
const { pages, records, measures } = JSON.parse(read('models-v1/expected.json'));
const stored = (name) => parseModel(read(`models-v1/${name}.json`));

test.each(['adapted', 'from-nothing'])('the %s model gives the records that it gave', (name) => {
  const model = stored(name);
  const found = pages.map((page) =>
    extractFixture(page, { model }).regions.flatMap((region) => region.records.map(({ xpaths }) => xpaths.join(' '))),
  );
  expect(found).toEqual(records[name]);
});

test('every measure means what it meant', () => {
  const { settings, nodeClassifiers } = stored('adapted');
  const contexts = pages.map((page) =>
    scoreNodes(new Context(analyse(parsePage(read(`${page}.html`)))), settings, nodeClassifiers),
  );
  const sumOf = ({ of }) => {
    let sum = 0;
    for (const { context, scores } of contexts) {
      for (let node = 1; node < context.tree.size; node++) sum += node * Math.atan(of(context, node, scores) || 0);
    }
    return sum;
  };
  const changed = Object.entries(measures).filter(
    ([name, sum]) => Math.abs(sumOf(KNOWN_TO_SVM.get(name)) - sum) > 0.01,
  );
  expect(changed).toEqual([]);
});
