import { jest } from '@jest/globals';
import { Pool } from '../../../src/engine/workers/pool.ts';

const PATIENT = { timeoutMs: 100_000 };
let pool: Pool<typeof import('./troubled-tasks.js')>;
beforeEach(async () => {
  pool = new Pool({ module: new URL('./troubled-tasks.js', import.meta.url), threads: 1, heapMb: 32 });
  await pool.run('identify', null, PATIENT);
});
afterEach(() => pool.close());

test('bytes are handed over, not copied', async () => {
  const bytes = Uint8Array.of(1, 2, 3);
  expect([...(await pool.run('reverse', bytes, { ...PATIENT, transfer: bytes }))]).toEqual([3, 2, 1]);
  expect(bytes.length).toBe(0);
});

test('a refusal keeps its code, a bug keeps its stack, and the thread lives on', async () => {
  const refusal = await pool.run('refuse', null, PATIENT).catch((problem) => problem.body());
  expect(refusal).toMatchObject({ status: 400, code: 'invalid-request', detail: 'Mend the pattern.' });
  await expect(pool.run('stumble', null, PATIENT)).rejects.toMatchObject({
    stack: expect.stringContaining('troubled-tasks'),
  });
  expect(pool.restarts).toBe(0);
});

test.each([
  ['spin', 50, { code: 'extract-timeout' }],
  ['hoard', 100_000, { code: 'too-complex' }],
  ['quit', 100_000, { message: expect.stringMatching(/worker/) }],
])('a thread that is told to %s is replaced, and the task behind it is served', async (name, timeoutMs, failure) => {
  const first = await pool.run('identify', null, PATIENT);
  const [troubled, next] = [pool.run(name, null, { timeoutMs }), pool.run('identify', null, PATIENT)];
  expect(pool.queued).toBe(1);
  await expect(troubled).rejects.toMatchObject(failure);
  expect(await next).not.toBe(first);
  expect([pool.restarts, pool.threads, pool.queued]).toEqual([1, 1, 0]);
});

test('giving up on a waiting task is overload, and on a running one a timeout that frees its thread', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const [running, waiting] = [new AbortController(), new AbortController()];
  const stuck = pool.run('spin', null, { timeoutMs: 3_600_000, signal: running.signal });
  const behind = pool.run('identify', null, { ...PATIENT, signal: waiting.signal });
  waiting.abort();
  await expect(behind).rejects.toMatchObject({ code: 'overloaded' });
  expect([pool.queued, pool.restarts]).toEqual([0, 0]);
  clock.mockReturnValue(300);
  running.abort();
  clock.mockRestore();
  await expect(stuck).rejects.toMatchObject({ code: 'extract-timeout' });
  await pool.run('identify', null, PATIENT);
  expect(pool.restarts).toBe(1);
});
