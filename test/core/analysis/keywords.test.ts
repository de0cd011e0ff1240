import { Vocabulary } from '../../../src/core/analysis/keywords.ts';

const vocabulary = new Vocabulary(
  { price: 'price cost', old: 'was', list: 'list tags', sale: 'cost' },
  { old: 'del s' },
  { 'list price': ['price', 'old'], 'no cost': [] },
);

test.each([
  ['price', ['price']],
  ['cost', ['price', 'sale']],
  ['card was price', ['price', 'old']],
  ['price list', ['price', 'list']],
  ['list price tags', ['price', 'old', 'list']],
  ['no cost', []],
  ['del', []],
])('the words %j', (words, names) => {
  const keywords = vocabulary.ofWords(words.split(' '));
  expect(vocabulary.names.filter((name) => keywords & vocabulary.bits[name])).toEqual(names);
});

test('a tag has keywords of its own', () => {
  expect(['del', 's', 'price'].map((tag) => vocabulary.ofTag(tag))).toEqual([2, 2, 0]);
});
