import { LEXICON, Lexicon } from '../../../src/core/lexicon/lexicon.ts';
import { LOOK_NAMES } from '../../../src/core/lexicon/looks.ts';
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

const conceptOf = (name) => LEXICON.termsOf(name).flatMap((term) => term.concepts);

test.each([
  ['mileage', ['odometer', 'Kilometerstand', 'Przebieg', 'Пробег', '走行距離']],
  ['docket', ['Case No.', 'docketNumber', 'Aktenzeichen', 'Nº Expediente', '案号']],
  ['regularPrice', ['compare_at_price', 'Streichpreis', 'Prix barré', 'prix_barre']],
  ['date', ['Abgabedatum', 'TARİH', 'Ngày']],
])('%s has its names in many languages', (concept, names) => {
  expect(names.filter((name) => !conceptOf(name).includes(concept))).toEqual([]);
});

test('concepts are related, and values tell of theirs', () => {
  const pairs = ['city location', 'location city', 'city country', 'price deposit', 'city price'];
  expect(pairs.map((pair) => LEXICON.relation(...pair.split(' ')))).toEqual([
    'kind',
    'general',
    'sibling',
    'near',
    undefined,
  ]);
  expect(['85 m²', '1,200 sq. ft.', '450 kcal', '12'].map((value) => LEXICON.measuredBy(value))).toEqual([
    ['area'],
    ['area'],
    ['calories'],
    [],
  ]);
  expect([LEXICON.hintedBy('Diesel'), LEXICON.hintedBy('Full-time'), LEXICON.looksOf('rent')]).toEqual([
    ['fuel'],
    ['employment'],
    ['money'],
  ]);
});

test('every concept refers to concepts and looks that exist, and is written in lower case', () => {
  const faults = Object.entries(LEXICON.concepts).flatMap(([name, { kindOf = '', near = '', looks = '', ...lists }]) =>
    [
      ...`${kindOf} ${near}`.split(' ').filter((other) => other && !(other in LEXICON.concepts)),
      ...looks.split(' ').filter((look) => look && !LOOK_NAMES.includes(look)),
      ...Object.values(lists).filter((list) => list !== list.toLowerCase()),
    ].map((fault) => `${name}: ${fault}`),
  );
  expect(faults).toEqual([]);
});
