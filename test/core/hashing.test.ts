import { mix, Numbering } from '../../src/core/hashing.ts';

test('a numbering keeps its numbers as it outgrows what was expected', () => {
  const hashes = [...new Set(Array.from({ length: 5000 }, (_, i) => mix(0, i)))];
  const numbers = hashes.map((_, i) => i);
  const numbering = new Numbering(0);
  expect(hashes.map((hash) => numbering.add(hash))).toEqual(numbers);
  expect(hashes.map((hash) => numbering.add(hash))).toEqual(numbers);
  expect(hashes.map((hash) => numbering.find(hash))).toEqual(numbers);
  expect(numbering.find(mix(0, 5000))).toBe(-1);
  expect(numbering.size).toBe(5000);
});
