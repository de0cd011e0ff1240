import { LEXICON, Lexicon } from '../../../src/core/lexicon/lexicon.ts';
import { wordsOf } from '../../../src/core/lexicon/splitter.ts';
import { Vocabulary } from '../../../src/core/lexicon/vocabulary.ts';

test.each([
  ['compareAtPrice', 'compare at price'],
  ['COMPARE AT PRICE:', 'compare at price'],
  ['productURL_2', 'product url 2'],
  ['HTMLBody', 'html body'],
  ['Größe (EU)', 'größe eu'],
  ['датаПубликации', 'дата публикации'],
])('the words of %j', (name, words) => {
  expect(wordsOf(name).join(' ')).toBe(words);
});

describe('a vocabulary', () => {
  const lexicon = new Lexicon({
    price: { classes: 'price cost', names: 'coût_total' },
    old: { classes: 'was', names: 'statt' },
    list: { classes: 'list tags' },
    sale: { classes: 'cost' },
  });
  const vocabulary = new Vocabulary(
    { price: ['price'], old: ['old.classes'], list: ['list'], sale: ['sale'] },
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
    ['statt', []],
    ['Coût total', ['price']],
    ['coutTotal', ['price']],
  ])('reads %j', (name, names) => {
    const keywords = vocabulary.ofName(name, lexicon);
    expect(vocabulary.names.filter((name) => keywords & vocabulary.bits[name])).toEqual(names);
  });

  test('gives a tag keywords of its own', () => {
    expect(['del', 's', 'price'].map((tag) => vocabulary.ofTag(tag))).toEqual([2, 2, 0]);
  });
});

test.each([
  ['Firmenname', ['organization', 'name']],
  ['会社名', ['organization']],
  ['groesse', ['size']],
  ['prices', ['price']],
])('the terms of %j', (name, concepts) => {
  expect(LEXICON.termsOf(name).map((term) => term.concepts)).toEqual(
    concepts.map((one) => expect.arrayContaining([one])),
  );
});
