import { setImmediate as turn } from 'node:timers/promises';
import { inOrder } from '../../src/cli/extract/in-order.ts';

/** Endless numbers. Each is done when the test says so, unless it is `quick`. */
function watched({ quick = () => false, deliver = async () => {}, count = Number.POSITIVE_INFINITY, ...bounds }) {
  const seen = { taken: 0, delivered: [], finish: [], fail: [] };
  async function* numbers() {
    while (seen.taken < count) yield seen.taken++;
  }
  const work = (n) =>
    new Promise((resolve, reject) => {
      seen.finish[n] = () => resolve(n);
      seen.fail[n] = reject;
      if (quick(n)) resolve(n);
    });
  const all = { width: 2, maxBytes: 1000, itemBytes: () => 0, resultBytes: () => 0, ...bounds };
  const ended = inOrder(numbers(), all, work, (n) => {
    seen.delivered.push(n);
    return deliver();
  });
  return Object.assign(seen, { ended });
}

test('results come in the order of the items, and a free place is filled at once', async () => {
  const run = watched({ count: 3 });
  await turn();
  expect(run.taken).toBe(2);
  run.finish[1]();
  await turn();
  expect([run.taken, run.delivered]).toEqual([3, []]);
  run.finish[2]();
  run.finish[0]();
  await run.ended;
  expect(run.delivered).toEqual([0, 1, 2]);
});

test.each([
  ['a slow item', { quick: (n) => n > 0 }, 32],
  ['a slow reader', { quick: () => true, deliver: () => new Promise(() => {}) }, 32],
  ['large items', { width: 100, itemBytes: () => 300 }, 4],
  ['large results', { quick: (n) => n > 0, resultBytes: () => 300 }, 5],
])('%s holds up the taking of items', async (_case, options, taken) => {
  const run = watched(options);
  await turn();
  expect(run.taken).toBe(taken);
});

test('a failure ends the run, without waiting for the items before it', async () => {
  const run = watched({});
  await turn();
  run.fail[1](new Error('disk full'));
  await expect(run.ended).rejects.toThrow('disk full');
  expect(run.taken).toBe(2);
});
