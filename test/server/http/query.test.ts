import { optionsOfQuery } from '../../../src/server/http/intake.ts';

test('a query string has lists of one and numbers as strings', () => {
  expect(optionsOfQuery({ clues: 'date', include: ['html', 'labels'], timeoutMs: '500', model: '7' })).toMatchObject({
    clues: ['date'],
    include: ['html', 'labels'],
    timeoutMs: 500,
    model: '7',
  });
});

test.each([
  [{ timeoutMs: '1.5' }, '"timeoutMs" must be a whole number'],
  [{ scope: ['main', 'all'] }, '"scope" must be "main", "all" or "item"'],
  [{ headers: 'a' }, 'Unknown field "headers"'],
])('%j is refused by name', (query, detail) => {
  expect(() => optionsOfQuery(query)).toThrow(detail);
});
