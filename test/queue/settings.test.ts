import { jest } from '@jest/globals';
import { retryWaitMs } from '../../src/engine/loading/failures.ts';
import { Problem } from '../../src/engine/problem.ts';
import { readQueueSettings } from '../../src/queue/settings.ts';

const SKOGA_REDIS_URL = 'redis://127.0.0.1:1';
const defaults = readQueueSettings({ SKOGA_REDIS_URL, SKOGA_WORKERS: '3', SKOGA_QUEUE_ATTEMPTS: '' });

beforeAll(() => jest.useFakeTimers({ now: new Date('2026-03-01T12:00:00Z') }));
afterAll(() => jest.useRealTimers());

test('the defaults', () => {
  expect(defaults).toEqual({
    redisUrl: SKOGA_REDIS_URL,
    redisTimeoutMs: 5000,
    name: 'skoga-pages',
    concurrency: 12,
    attempts: 5,
    backoffMs: 2000,
    lockMs: 15_000,
    keepMs: 3_600_000,
  });
});

test('every bad setting is named', () => {
  expect(() => readQueueSettings({ SKOGA_REDIS_URL, SKOGA_QUEUE: 'a:b', SKOGA_QUEUE_ATTEMPTS: 'many' })).toThrow(
    /^SKOGA_QUEUE must be a name .*\. SKOGA_QUEUE_ATTEMPTS must be a whole number from 1 to 100\.$/,
  );
});

test.each([
  [1, undefined, 2000, 3000],
  [4, '1', 16_000, 24_000],
  [1, '120', 120_000, 120_000],
  [1, 'Sun, 01 Mar 2026 12:05:00 GMT', 300_000, 300_000],
  [1, 'Fri, 01 Jan 2100 00:00:00 GMT', 3_600_000, 3_600_000],
  [1, 'Sat, 01 Jan 2000 00:00:00 GMT', 2000, 3000],
])('after attempt %d with Retry-After %s, a job waits %d to %d ms', (attempt, retryAfter, least, most) => {
  const waitMs = retryWaitMs(new Problem('fetch-failed', '', { retryAfter }), attempt, defaults);
  expect(waitMs).toBeGreaterThanOrEqual(least);
  expect(waitMs).toBeLessThanOrEqual(most);
});
