import { LEXICON } from '../../../src/core/lexicon/lexicon.ts';
import { findsNothing } from '../../../src/core/lexicon/phrases.ts';

test.each([
  ['Sorry, no products were found.', true],
  ['We couldn’t find any teas', true],
  ['(0 Treffer)', true],
  ['Keine Angebote', true],
  ['該当する商品がありません', true],
  ['Techno events', false],
  ['Casino jobs in Leeds', false],
  ['1,200 results', false],
  ['1 000 results', false],
  ['Last found November 3', false],
])('whether %j says that nothing was found', (text, expected) => {
  expect(findsNothing(LEXICON)(text)).toBe(expected);
});
