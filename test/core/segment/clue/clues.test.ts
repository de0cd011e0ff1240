import { matchersOf } from '../../../../src/core/segment/clue/clues.ts';

const matches = (clue, text) => matchersOf([clue])[0].matches(text);
const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringContaining(message) });

describe.each([
  ['price', ['£1,250 pcm', '9,50 €', 'USD 20'], ['3 bedrooms', '20% off']],
  ['date', ['12 March 2025', '2025-03-12', '3 days ago'], ['Buy now', '1/2 inch']],
  [
    'postcode',
    [
      'OX29 4ZZ',
      'sw1a9zx',
      'Camden, NW1',
      'Oxford OX2',
      'Salem, OR 97301',
      'Salem, Oregon 97301',
      '97301-1234',
      'K1A 0B1',
    ],
    ['Item 97301', 'Paper, A4', '£97301', 'Model XZ 12345'],
  ],
  [
    'phone',
    ['+44 (0)1632 960123', '(202) 555-0143', '202.555.0143', '01632 960123', '01 99 00 12 34', 'Tel. 555-0143'],
    ['01.02.2024 10:30', '2024-03-12', 'ISBN 978-0-00-000000-2', '$1,250,000', '97301-1234'],
  ],
  [
    'email',
    ['ann@example.org', 'Ann.Lee@mail.example.org', 'ann [at] example [dot] org'],
    ['@ann', '3 @ 4.50', 'Meet at example.org'],
  ],
])('%s', (clue, yes, no) => {
  test.each(yes)('is in %s', (text) => expect(matches(clue, text)).toBe(true));
  test.each(no)('is not in %s', (text) => expect(matches(clue, text)).toBe(false));
});

describe('terms', () => {
  test.each([
    ['bed', '3 BED house', true],
    ['bed', '3bed', true],
    ['bed', 'bedroom', false],
    ['bed', 'flatbed', false],
    ['per  month', '£900 per\nmonth', true],
    ['café', 'Cafe\u0301 Noir', true],
    ["chef's", 'Chef’s choice', true],
    ['C++', 'Senior C++ developer', true],
    ['a.c', 'abc', false],
    ['在庫', '残り在庫あり', true],
  ])('%j in %j is %s', (term, text, expected) => {
    expect(matches({ terms: ['bedsit', term] }, text)).toBe(expected);
  });

  test.each([[[]], [['tea', ' ']]])('%j are refused', (terms) => {
    expect(() => matchersOf([{ terms }])).toThrow(refusal('invalid-request', 'terms'));
  });
});

describe('a pattern', () => {
  test('matches anywhere in a text, in its own letter case unless it says otherwise', () => {
    expect(matches({ pattern: 'Ref \\d{4}' }, 'Our Ref 1234.')).toBe(true);
    expect(matches({ pattern: 'Ref \\d{4}' }, 'REF 1234')).toBe(false);
    expect(matches({ pattern: '(?i)Ref \\d{4}' }, 'REF 1234')).toBe(true);
  });

  test('that a backtracking engine would never finish is answered', () => {
    expect(matches({ pattern: '^(a+)+$' }, `${'a'.repeat(5000)}!`)).toBe(false);
  });

  test.each([
    ['(tea', 'missing closing )'],
    ['(?=tea)', 'lookaround'],
    ['(a)\\1', 'invalid escape sequence'],
    ['(a{1000}){1000}', 'invalid repeat count'],
    ['[a-z]{900}', 'instructions'],
    ['\\d*', 'empty text'],
    ['a'.repeat(1001), 'longer than 1000'],
  ])('number %# is refused by its fault', (pattern, fault) => {
    expect(() => matchersOf([{ pattern }])).toThrow(refusal('invalid-request', fault));
  });

  test('shares one allowance of work with the others of its request', () => {
    const [first, second] = matchersOf([{ pattern: 'x\\d{400}' }, { pattern: 'y\\d{400}' }]);
    const text = 'tea '.repeat(40_000);
    expect(first.matches(text)).toBe(false);
    expect(() => second.matches(text)).toThrow(refusal('too-complex', 'simpler patterns'));
  });
});
