import { hasTooManyContainers, MAX_JSON_CONTAINERS as MAX } from '../../src/core/json.ts';

const objects = (count) => Array(count).fill({});

test.each([
  ['as many as the limit', objects(MAX - 1), false],
  ['one more', objects(MAX), true],
  ['brackets in a string', { html: '[{'.repeat(MAX) }, false],
  ['brackets after an escaped quote', { html: `"${'[{'.repeat(MAX)}` }, false],
  ['objects after a string that ends in a backslash', ['\\', ...objects(MAX)], true],
])('JSON with %s', (_, value, isTooMany) => {
  expect(hasTooManyContainers(JSON.stringify(value))).toBe(isTooMany);
});
