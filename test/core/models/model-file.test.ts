import { readFileSync } from 'node:fs';
import { formatModel, ModelError, parseModel } from '../../../src/core/models/model-file.ts';

const shipped = readFileSync(new URL('../../../weights/default.json', import.meta.url), 'utf8');

function changed(change) {
  const file = JSON.parse(shipped);
  change(file, Object.keys(file.features)[0]);
  return JSON.stringify(file);
}

test('a model is written as it was read', () => {
  expect(formatModel(parseModel(shipped))).toBe(shipped);
});

test('a copy with other spacing and key order is the same model', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const copy = JSON.stringify(JSON.parse(shipped, reversed), null, 1).replaceAll('\n', '\r\n');
  expect(parseModel(copy).weights).toEqual(parseModel(shipped).weights);
});

const deepTree = (depth) => (depth === 0 ? 1 : ['links>=1', 0, deepTree(depth - 1)]);

test.each([
  ['is cut short', shipped.slice(0, 5000), 'cut short'],
  ['is other JSON', '[]', '"format"'],
  ['is of a later version', changed((file) => file.version++), 'reads versions 1 to 2'],
  ['has no features', changed((file) => delete file.features), 'lacks "features"'],
  ['lost a tree', changed(({ forests }) => forests.record.pop()), 'changed or damaged'],
  ['lost a feature', changed(({ features }, name) => delete features[name]), 'changed or damaged'],
  ['lost a forest', changed(({ forests }) => delete forests.record), '"record" is missing'],
  ['has an unknown forest', changed(({ forests }) => Object.assign(forests, { oak: [] })), '"oak"'],
  ['has an unknown feature', changed(({ features }) => Object.assign(features, { 'colour>=1': {} })), 'colour'],
  ['has an unknown label', changed(({ features }, name) => Object.assign(features[name], { X: 1 })), 'bad weight'],
  ['has an endless weight', shipped.replace(/(":)-?\d\.\d+/, '$11e999'), 'bad weight'],
  ['has a tree too deep', changed(({ forests }) => forests.record.push(deepTree(100))), 'malformed'],
])('a file that %s is refused', (_, text, cause) => {
  expect(() => parseModel(text)).toThrow(ModelError);
  expect(() => parseModel(text)).toThrow(cause);
});
