import { binned } from '../../../src/core/training/forests.ts';

const thresholdsOf = (values) => binned(['x'], values, (value) => [value]).columns[0].thresholds;

test('few distinct values get a bin each', () => {
  const { columns, bins } = binned(
    ['flag', 'count'],
    [
      [0, 7],
      [1, 2],
      [0, Number.NEGATIVE_INFINITY],
    ],
    (row) => row,
  );
  expect(columns.map(({ thresholds }) => thresholds)).toEqual([[1], [2, 7]]);
  expect([...bins]).toEqual([0, 2, 1, 1, 0, 0]);
});

test('a feature that is mostly 0 still has thresholds among its other values, and no more than there are bins', () => {
  const thresholds = thresholdsOf(Array.from({ length: 2000 }, (_, i) => (i % 20 === 0 ? i / 20 : 0)));
  expect(thresholds.length).toBeGreaterThan(10);
  expect(thresholdsOf(Array.from({ length: 900 }, (_, i) => i ** 2)).length).toBeLessThan(16);
});
