// Tasks that go wrong in each way that a worker can.
import { threadId } from 'node:worker_threads';
import { Refusal } from '../../../dist/core/refusal.js';
import { task } from '../../../dist/engine/workers/outcome.js';

export const identify = task(() => threadId);

export const reverse = task(
  (bytes) => bytes.reverse(),
  (bytes) => bytes,
);

/** Runs until the test lets it end. */
export const wait = task((gate) => Atomics.wait(gate, 0, 0));

export const spin = task(() => {
  for (;;);
});

// In small objects, which V8 can stop at the limit. One large allocation past it ends the whole process.
export const hoard = task(() => {
  for (let kept = null, i = 0; ; i++) kept = { kept, name: `item ${i}`, parts: [i, i, i] };
});

export const quit = task(() => process.exit(1));

export const refuse = task(() => {
  throw new Refusal('invalid-request', 'Mend the pattern.');
});

export const stumble = task(() => {
  throw new TypeError('A bug.');
});
