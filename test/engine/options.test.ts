import { validate } from '../../src/engine/checks.ts';
import { extractBodySchema } from '../../src/engine/request.ts';

const body = (fields) => validate(extractBodySchema, { html: 'a', ...fields });

test('every field is accepted, and letter case is put right', () => {
  const fields = {
    url: 'https://shop.test/',
    model: 'teashop',
    method: 'clue',
    clues: ['date', { terms: ['tea'] }, { pattern: '\\d+ g' }],
    scope: 'all',
    include: ['html'],
    format: 'csv',
    locale: 'de-DE',
    timezone: 'Europe/Paris',
    now: '2026-03-01T12:00:00+01:00',
    timeoutMs: 500,
  };
  expect(body({ ...fields, currency: 'cad', headers: { 'User-Agent': 'crawler' } })).toEqual({
    ...fields,
    html: 'a',
    currency: 'CAD',
    headers: { 'user-agent': 'crawler' },
  });
});

test.each([
  [{ method: 'llm' }, '"method" must be "skoga" or "clue"'],
  [{ format: 'xml' }, '"format" must be "json", "ndjson" or "csv"'],
  [{ locale: 'de_DE' }, '"locale" must be a language tag'],
  [{ locale: 'german' }, '"locale" must be a language tag'],
  [{ currency: '$' }, '"currency" must be an ISO 4217 code'],
  [{ currency: 'ABC' }, '"currency" must be an ISO 4217 code'],
  [{ timezone: 'Europe/Atlantis' }, '"timezone" must be an IANA name'],
  [{ now: '2026-03-01T12:00:00' }, '"now" must be an instant with its offset'],
  [{ now: '2026-02-30T12:00:00Z' }, '"now" must be an instant'],
  [{ timeoutMs: 0 }, '"timeoutMs" must be a whole number'],
  [{ url: 'file:///etc/hosts' }, '"url" must be an http or https address'],
  [{ clues: [] }, '"clues" must be a list of 1 to 16 items'],
  [{ clues: Array(17).fill('price') }, '"clues" must be a list of 1 to 16 items'],
  [{ clues: ['colour'] }, '"clues.0" must be "price", "date"'],
  [{ clues: [{ terms: Array(1001).fill('a') }] }, 'with 1 to 1000 terms'],
  [{ clues: [{ terms: [''] }] }, '"clues.0.terms.0" must be a string of 1 to 200 characters'],
  [{ clues: [{ pattern: 'a'.repeat(1001) }] }, '"clues.0.pattern" must be a string of 1 to 1000 characters'],
  [{ headers: { host: 'shop.test' } }, 'Unknown field "headers.host"'],
  [{ headers: { cookie: 'a=1\r\nhost: b' } }, '"headers.cookie" must be one line'],
])('case %# is refused by name', (fields, detail) => {
  expect(() => body(fields)).toThrow(detail);
});

test.each(['utf8', 'Shift_JIS', 'latin1', 'gb18030', 'utf-16be', 'iso-8859-16', 'x-user-defined'])(
  '%s is a charset',
  (charset) => {
    expect(body({ charset }).charset).toBe(charset);
  },
);
