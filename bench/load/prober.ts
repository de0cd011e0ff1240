// Times GET /health from a thread of its own, so that the work of making the load does not count as the service's.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { Client } from 'undici';

const PAUSE_MS = 20;

const client = new Client(workerData);
for (;;) {
  const started = performance.now();
  const { statusCode, body } = await client.request({ method: 'GET', path: '/health' });
  await body.dump();
  parentPort?.postMessage(statusCode === 200 ? performance.now() - started : Number.POSITIVE_INFINITY);
  await sleep(PAUSE_MS);
}
