import { pooled, ranked } from '../../src/core/classifier/ranking.ts';

const ODDS = { tea: 3, Coffee: 2, coffee: 2.5, juice: 1.5 };
const rivals = ranked(Object.keys(ODDS), (name) => Math.log(ODDS[name]));

test('the best rival comes first', () => {
  expect(rivals.map(({ rival }) => rival)).toEqual(['tea', 'coffee', 'Coffee', 'juice']);
});

test('rivals that agree pool their odds, under the best of them, and none keeps its share', () => {
  const pools = pooled(rivals, (a, b) => a.toLowerCase() === b.toLowerCase());
  expect(pools.map(({ rival, chance }) => [rival, chance])).toEqual([
    ['coffee', expect.closeTo(0.45)],
    ['tea', expect.closeTo(0.3)],
    ['juice', expect.closeTo(0.15)],
  ]);
});
