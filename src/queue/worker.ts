// The process that takes pages from the queue: its settings, threads, port and signals.

import { setTimeout as sleep } from 'node:timers/promises';
import fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import { stopSignal } from '../engine/concurrency.ts';
import { Engine } from '../engine/engine.ts';
import { addProbes } from '../engine/monitoring.ts';
import { asProblem, PROBLEM_TYPE, Problem } from '../engine/problem.ts';
import { batchSettings, type Environment, readSettings, type Settings } from '../engine/settings.ts';
import { openStorage } from '../engine/storage/storage.ts';
import { letHeapsGrow } from '../engine/workers/heap.ts';
import { connect, type QueueConnection } from './connection.ts';
import { Consumer, createProcessor, queueMetrics, removeExpired } from './consumer.ts';
import { type QueueSettings, readQueueSettings } from './settings.ts';

/** Beside the service's 3000, so that both start on one machine. */
const DEFAULT_PORT = '3001';
const LONGEST_SWEEP_PAUSE_MS = 10_000;

async function keepSweeping({ keepMs }: QueueSettings, { queue, redis }: QueueConnection, log: FastifyBaseLogger) {
  for (;;) {
    await removeExpired(queue, redis, keepMs).catch(({ message }) =>
      log.warn({ cause: message }, 'finished jobs were not removed'),
    );
    await sleep(Math.min(keepMs / 2, LONGEST_SWEEP_PAUSE_MS), undefined, { ref: false });
  }
}

/** It serves the probes alone, and its logger is the worker's. */
function createApp({ logLevel, requestTimeoutMs }: Settings): FastifyInstance {
  const app = fastify({
    logger: { level: logLevel },
    logController: new LogController({ disableRequestLogging: true }),
    requestTimeout: requestTimeoutMs,
  });
  app.setNotFoundHandler(() => {
    throw new Problem('not-found', 'A worker answers only /health, /ready and /metrics. The API is `skoga serve`.');
  });
  app.setErrorHandler((error, _request, reply) => {
    const body = asProblem(error).body();
    reply.code(body.status).type(PROBLEM_TYPE).send(body);
  });
  return app;
}

/**
 * Takes pages until SIGINT or SIGTERM, and resolves when those in progress have ended or the time to drain is up.
 * The caller then ends the process, since a connection to a Redis that is down never closes by itself.
 */
export async function work(environment: Environment): Promise<void> {
  const stopped = stopSignal();
  letHeapsGrow();
  const queueSettings = readQueueSettings(environment);
  const given = readSettings({ ...environment, PORT: environment.PORT || DEFAULT_PORT });
  const settings = batchSettings(given, queueSettings.concurrency);
  const app = createApp(given);
  const { log } = app;

  const { models } = await openStorage(settings);
  const connection = connect(queueSettings, 'worker', (outage) =>
    outage ? log.warn({ cause: outage.message }, 'the queue cannot be reached') : log.info('the queue is back'),
  );
  const engine = new Engine({ settings, models });
  const metrics = queueMetrics(engine, connection);
  const processor = createProcessor({ settings: queueSettings, engine, metrics, log });
  const worker = new Consumer(queueSettings, connection, processor);
  const connected = (): boolean => connection.redis.status === 'ready';
  worker.on('stalled', () => metrics.takeovers.inc());
  // The arguments of a command that failed may hold a page or its result, so the message alone is logged.
  worker.on('error', ({ message }) => connected() && log.warn({ cause: message }, 'a call to the queue failed'));

  addProbes(app, metrics.registry, async () => {
    if (worker.closing) return 'The worker is shutting down.';
    return (await connection.answers()) ? undefined : 'Redis cannot be reached.';
  });
  await engine.ready();
  await app.listen({ port: settings.port, host: settings.host });
  keepSweeping(queueSettings, connection, log);

  const signal = await Promise.race([stopped, worker.run().then(() => stopped)]);
  log.info({ signal }, 'draining');
  const drained = await Promise.race([worker.close().then(() => true), sleep(settings.drainTimeoutMs, false)]);
  if (!drained) log.warn({ pages: engine.admission.requests }, 'the time to drain is up: other workers will take over');
}
