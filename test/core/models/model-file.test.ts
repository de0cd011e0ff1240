import { readFileSync } from 'node:fs';
import { Keyword } from '../../../src/core/analysis/keywords.ts';
import { pageOf } from '../../../src/core/extract.ts';
import { LEXICON, Lexicon } from '../../../src/core/lexicon/lexicon.ts';
import { fileOf, formatModel, ModelError, parseModel, trustedModel } from '../../../src/core/models/model-file.ts';
import { PART_NAMES } from '../../../src/core/models/parts.ts';
import { exampleFrom } from '../../../src/core/teaching/examples/example-from.ts';
import { defaultModel, overShipped } from '../../../src/engine/models.ts';
import { adapted } from '../../support/extract.ts';
import { shopPage } from '../../support/training.ts';

const shipped = readFileSync(new URL('../../../weights/default.json', import.meta.url), 'utf8');

function changed(change) {
  const file = JSON.parse(shipped);
  const { svm, nodeClassifiers: forests } = file.records;
  change({ file, features: svm.features, forests }, Object.keys(svm.features)[0]);
  return JSON.stringify(file);
}

test('a model is written as it was read', () => {
  expect(formatModel(parseModel(shipped))).toBe(shipped);
});

test('a copy with other spacing and key order is the same model', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const copy = JSON.stringify(JSON.parse(shipped, reversed), null, 1).replaceAll('\n', '\r\n');
  expect(parseModel(copy)).toEqual(parseModel(shipped));
});

test('the shipped file reads the same when it is trusted', () => {
  const [checked, trusted] = [parseModel(shipped), trustedModel(shipped)];
  expect(trusted.revision).toBe(checked.revision);
  for (const name of PART_NAMES) expect(trusted.parts[name]).toEqual(checked.parts[name]);
});

test('a taught model holds only what was taught, and reads the rest from the shipped one', () => {
  const model = adapted([exampleFrom(shopPage(), { records: '.stories li' })], defaultModel());
  expect(Object.keys(model.own)).toEqual(['taught']);
  expect(model.roles).toBe(defaultModel().roles);
});

const deepTree = (depth) => (depth === 0 ? 1 : ['links>=1', 0, deepTree(depth - 1)]);

test.each([
  ['is cut short', shipped.slice(0, 5000), 'cut short'],
  ['is other JSON', '[]', '"format"'],
  ['is of a later version', changed(({ file }) => file.version++), 'reads versions 1 to 3'],
  ['has no features', changed(({ file }) => delete file.records.svm.features), '"records.svm.features" is missing'],
  ['lost a tree', changed(({ forests }) => forests.record.pop()), 'changed or damaged'],
  ['lost a feature', changed(({ features }, name) => delete features[name]), 'changed or damaged'],
  ['lost a forest', changed(({ forests }) => delete forests.record), '.record" is missing'],
  ['has an unknown forest', changed(({ forests }) => Object.assign(forests, { oak: [] })), '.oak"'],
  ['has an unknown part', changed(({ file }) => Object.assign(file, { oak: [] })), '"oak"'],
  ['has an unknown feature', changed(({ features }) => Object.assign(features, { 'colour>=1': {} })), 'colour'],
  ['has an unknown label', changed(({ features }, name) => Object.assign(features[name], { X: 1 })), 'bad weight'],
  ['has an endless weight', shipped.replace(/(":)-?\d\.\d+/, '$11e999'), 'bad weight'],
  ['has a tree too deep', changed(({ forests }) => forests.record.push(deepTree(100))), 'malformed'],
])('a file that %s is refused', (_, text, cause) => {
  expect(() => parseModel(text)).toThrow(ModelError);
  expect(() => parseModel(text)).toThrow(cause);
});

describe("a general model's lexicon", () => {
  const written = (lexicon) => formatModel(fileOf({ lexicon }));

  test('is stored whole, and is the one that its requests read by', () => {
    const lexicon = new Lexicon({ menu: { classes: 'wegweiser' } });
    const model = overShipped(parseModel(written(lexicon)));
    const isMenu = (className, model) => {
      const { analysis, metadata } = pageOf(`<p class="${className}">Home</p>`, { model });
      expect(metadata.lexicon).toBe(model.lexicon);
      return analysis.naming.keywords.some((keywords) => keywords & Keyword.menu);
    };
    expect(model.own.lexicon).toEqual(lexicon.concepts);
    expect([isMenu('wegweiser', model), isMenu('navbar', model)]).toEqual([true, false]);
    expect([isMenu('wegweiser', defaultModel()), isMenu('navbar', defaultModel())]).toEqual([false, true]);
  });

  test('is, for the shipped model, that of the source', () => {
    expect(JSON.parse(shipped).lexicon).toBeUndefined();
    expect(defaultModel().lexicon).toBe(LEXICON);
  });

  test.each([[{ menu: { classes: 7 } }], [{ menu: { classes: 'a\\' } }], [{ menu: 'nav' }]])(
    'may not be %j',
    (lexicon) => {
      expect(() => parseModel(written(lexicon))).toThrow('"lexicon" is missing or malformed');
    },
  );
});
