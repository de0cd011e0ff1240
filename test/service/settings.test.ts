import { readSettings } from '../../src/service/settings.ts';

test('unset and empty variables take their defaults', () => {
  expect(readSettings({ PORT: '' })).toEqual({
    port: 3000,
    host: '127.0.0.1',
    logLevel: 'info',
    maxPageBytes: 20_971_520,
    limits: { maxNodes: 2_000_000, maxDepth: 2000 },
  });
});

test('variables override them', () => {
  expect(readSettings({ PORT: '8080', HOST: '::1', LOG_LEVEL: 'warn' })).toMatchObject({
    port: 8080,
    host: '::1',
    logLevel: 'warn',
  });
});

test.each([
  ['PORT', 'http'],
  ['PORT', '65536'],
  ['LOG_LEVEL', 'loud'],
  ['SKOGA_MAX_PAGE_BYTES', '20MB'],
  ['SKOGA_MAX_NODES', '0'],
  ['SKOGA_MAX_DEPTH', '1.5'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(`${name} must be`);
});
