import { acceptedFormat, answerHeaders } from '../../../src/server/routes/extract.ts';

test.each([
  [undefined, 'json'],
  ['*/*', 'json'],
  ['text/html,application/xml;q=0.9,*/*;q=0.8', 'json'],
  ['Text/CSV; charset=utf-8', 'csv'],
  ['application/x-ndjson, application/json', 'ndjson'],
  ['application/json;q=0.5, text/csv', 'csv'],
  ['text/csv;q=0', 'json'],
])('Accept: %s asks for %s', (accept, format) => {
  expect(acceptedFormat(accept)).toBe(format);
});

const headersOf = (nextPage, warningCodes = []) =>
  answerHeaders({ model: 'default', revision: 'abc', nextPage, total: null, warningCodes }, 'csv');

test('CSV carries the next page and the warnings in headers', () => {
  expect(headersOf('https://shop.test/tea?page=2&q=a%20b', ['blocked', 'more-available'])).toEqual({
    'content-type': 'text/csv; charset=utf-8',
    vary: 'accept',
    'skoga-model': 'default@abc',
    link: '<https://shop.test/tea?page=2&q=a%20b>; rel="next"',
    'skoga-warnings': 'blocked, more-available',
  });
});

test("a page's text cannot end the link or the header", () => {
  expect(headersOf('/thé>\r\nset-cookie: "a"').link).toBe('</th%C3%A9%3E%0D%0Aset-cookie:%20%22a%22>; rel="next"');
});

test('a link that proxies would refuse becomes a warning', () => {
  const headers = headersOf(`/?page=${'2'.repeat(5000)}`);
  expect([headers.link, headers['skoga-warnings']]).toEqual([undefined, 'next-page-too-long']);
});
