// Tasks that go wrong in each way that a worker can.
import { threadId } from 'node:worker_threads';
import { Refusal } from '../../../dist/core/refusal.js';
import { task } from '../../../dist/service/workers/outcome.js';

export const identify = task(() => threadId);

export const reverse = task(
  (bytes) => bytes.reverse(),
  (bytes) => bytes,
);

export const spin = task(() => {
  for (;;);
});

export const hoard = task(() => {
  for (const kept = []; ; ) kept.push(new Array(1000).fill(kept.length));
});

export const quit = task(() => process.exit(1));

export const refuse = task(() => {
  throw new Refusal('invalid-request', 'Mend the pattern.');
});

export const stumble = task(() => {
  throw new TypeError('A bug.');
});
