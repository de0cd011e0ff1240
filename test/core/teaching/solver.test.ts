import { dot, solve } from '../../../src/core/teaching/svm/solver.ts';

const plane = (values, offset) => ({
  indexes: Int32Array.from(values.keys()),
  values: Float32Array.from(values),
  offset,
});

function optimum(planesByExample, C, prior = [0, 0]) {
  const mostViolated = (i, w) =>
    planesByExample[i].reduce((a, b) => (b.offset - dot(b, w) > a.offset - dot(a, w) ? b : a));
  const problem = { examples: planesByExample.length, prior: Float64Array.from(prior), mostViolated };
  return [...solve(problem, { C, epsilon: 1e-7, passes: 100 })].map((weight) => Math.round(weight * 1e4) / 1e4);
}

test('with a large C it finds the shortest weights that meet every margin', () => {
  expect(optimum([[plane([1, 0], 1), plane([1, 1], 3)], [plane([0, 1], 2.5)]], 100)).toEqual([1, 2.5]);
});

test('C is divided by the number of examples', () => {
  expect(optimum([[plane([1, 0], 1)], [plane([0, 1], 1)]], 0.5)).toEqual([0.25, 0.25]);
});

test("one example's constraints share its slack", () => {
  expect(optimum([[plane([1, 0], 1), plane([0, 1], 1)]], 0.5)).toEqual([0.25, 0.25]);
});

test('weights move from the prior no further than the constraints need', () => {
  expect(optimum([[plane([1, 0], 1)]], 100, [-3, 7])).toEqual([1, 7]);
});
