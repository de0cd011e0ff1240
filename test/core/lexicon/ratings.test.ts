import { countIn, scoreIn } from '../../../src/core/lexicon/ratings.ts';

test.each([
  ['4.5 out of 5 stars', 4.5, 5],
  ['4,5 stjärnor', 4.5, 5],
  ['1 Stern', 1, 5],
  ['4,5 stelle su 5', 4.5, 5],
  ['8 dari 10', 8, 10],
])('%s is a score by the words of the lexicon', (text, value, best) => {
  expect(scoreIn(text)).toEqual({ value, best, isWorded: true });
});

test.each(['12 reviews', '12 votes', '12 anmeldelser', 'Recensioni: 12', '12 отзывов'])('%s is a count', (text) => {
  expect(countIn(text)).toEqual({ count: 12, isWorded: true });
});

test.each(['3 starters', '12 stelletjes'])('%s is no score', (text) => {
  expect(scoreIn(text)?.isWorded).toBeFalsy();
});
