// The process: the environment, the storage, the port and signals.

import { stopSignal } from '../engine/concurrency.ts';
import { type Environment, readSettings } from '../engine/settings.ts';
import { openStorage } from '../engine/storage/storage.ts';
import { letHeapsGrow } from '../engine/workers/heap.ts';
import { buildApp } from './app.ts';

/** Resolves once the service listens. It then runs until SIGINT or SIGTERM, and drains. */
export async function serve(environment: Environment): Promise<void> {
  letHeapsGrow();
  const settings = readSettings(environment);
  const app = buildApp({ settings, storage: await openStorage(settings) });
  const listening = app.listen({ port: settings.port, host: settings.host });
  stopSignal().then(async (signal) => {
    app.log.info({ signal }, 'draining');
    await Promise.allSettled([listening]);
    await app.drain();
  });
  await listening.catch((error) => app.close().then(() => Promise.reject(error)));
}
