import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const satisfies = require('semver/functions/satisfies');

test.each([
  ['20.18.3', false],
  ['21.7.3', false],
  ['22.11.0', false],
  ['20.19.0', true],
  ['22.12.0', true],
  ['24.0.0', true],
])('Node %s can `require` an ES module, and so is admitted: %s', (version, isAdmitted) => {
  expect(satisfies(version, require('../package.json').engines.node)).toBe(isAdmitted);
});
