// The process: the environment, the storage, the port and signals.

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

  // Under `npm start`, Ctrl-C arrives twice: from the terminal, and from npm. The second must not cut requests short.
  let draining = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, async () => {
      if (draining) return;
      draining = true;
      app.log.info({ signal }, 'draining');
      await Promise.allSettled([listening]);
      await app.drain();
    });
  }

  try {
    await listening;
  } catch (error) {
    await app.close();
    throw error;
  }
}
