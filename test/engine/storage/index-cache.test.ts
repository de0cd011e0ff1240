import { jest } from '@jest/globals';
import { formatIndex, IndexCache } from '../../../src/engine/storage/model-index.ts';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const holding = (active) => async () => formatIndex({ active, revisions: [] });

test("another replica's change shows within a second, and not every request asks the store", async () => {
  const backend = { index: holding('old') };
  const cache = new IndexCache(backend);
  await cache.get('shop');
  backend.index = holding('new');
  jest.advanceTimersByTime(100);
  expect((await cache.get('shop')).active).toBe('old');
  jest.advanceTimersByTime(400);
  expect((await cache.get('shop')).active).toBe('new');
});

test('a silent store holds a request up for under half a second, and the last index stands', async () => {
  const backend = { index: holding('old') };
  const cache = new IndexCache(backend);
  await cache.get('shop');
  backend.index = () => new Promise(() => {});
  jest.advanceTimersByTime(1000);
  const answered = jest.fn();
  cache.get('shop').then(answered);
  await jest.advanceTimersByTimeAsync(499);
  expect(answered).toHaveBeenCalledWith(expect.objectContaining({ active: 'old' }));
});
