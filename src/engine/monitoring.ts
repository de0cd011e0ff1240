// What an orchestrator and a monitor call, on a server and on a queue's worker. docs/deployment.md lists the metrics.
// No label holds text from a request, so the series are few.

import type { FastifyInstance } from 'fastify';
import { Counter, collectDefaultMetrics, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { Engine } from './engine.ts';
import { overloaded, type ProblemCode } from './problem.ts';
import type { Extraction } from './workers/extraction.ts';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 25];

export type ServiceMetrics = ReturnType<typeof createMetrics>;

export function createMetrics({ pool, loader, admission }: Engine) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const counter = (name: string, help: string, labelNames: string[] = []): Counter =>
    new Counter({ name, help, labelNames, registers });
  const histogram = (name: string, help: string, buckets: number[], labelNames: string[] = []): Histogram =>
    new Histogram({ name, help, buckets, labelNames, registers });
  const gauge = (name: string, help: string, read: () => number): void => {
    const metric: Gauge = new Gauge({ name, help, registers, collect: () => metric.set(read()) });
  };

  const requests = counter('skoga_requests_total', 'Requests, by route and status.', ['route', 'status']);
  const problems = counter('skoga_problems_total', 'Errors, by code.', ['code']);
  const warnings = counter('skoga_warnings_total', 'Warnings in answers, by code.', ['code']);
  const duration = histogram('skoga_request_duration_seconds', 'Time for a whole request.', SECONDS, ['route']);
  const stages = histogram('skoga_stage_duration_seconds', 'Time for each stage of a page.', SECONDS, ['stage']);
  const sizes = histogram('skoga_page_bytes', 'Size of a page, decompressed.', exponentialBuckets(4096, 4, 8));
  const records = histogram('skoga_page_records', 'Records of a page.', [0, 1, 5, 10, 20, 50, 100, 1000, 10_000]);
  const confidence = histogram(
    'skoga_page_confidence',
    "Confidence of a page's best region.",
    [0.25, 0.5, 0.75, 0.9, 0.95, 0.99],
  );
  gauge('skoga_queue_depth', 'Tasks that wait for a worker.', () => pool.queued);
  gauge('skoga_workers', 'Worker threads.', () => pool.threads);
  gauge('skoga_open_requests', 'Requests that were admitted and have not ended.', () => admission.requests);
  gauge('skoga_open_fetches', 'Fetches in progress.', () => loader.open);
  gauge('skoga_buffered_bytes', 'Memory reserved for pages and answers.', () => admission.bytes);
  const restarts: Counter = new Counter({
    name: 'skoga_worker_restarts_total',
    help: 'Worker threads that were killed or died.',
    registers,
    collect() {
      restarts.reset();
      restarts.inc(pool.restarts);
    },
  });

  return {
    registry,
    counter,
    countRequest(route: string, status: number, ms: number): void {
      requests.inc({ route, status });
      duration.observe({ route }, ms / 1000);
    },
    countProblem: (code: ProblemCode): void => problems.inc({ code }),
    countPage(page: Extraction): void {
      for (const [stage, ms] of Object.entries(page.stageMs)) stages.observe({ stage }, ms / 1000);
      for (const code of page.warningCodes) warnings.inc({ code });
      sizes.observe(page.pageBytes);
      records.observe(page.records);
      if (page.confidence !== undefined) confidence.observe(page.confidence);
    },
  };
}

/** These need no key. `whyNotReady` gives a sentence, or nothing while the process takes pages. */
export function addProbes(
  app: FastifyInstance,
  registry: Registry,
  whyNotReady: () => Promise<string | undefined>,
): void {
  app.get('/health', async () => ({ status: 'ok' }));
  app.get('/ready', async () => {
    const cause = await whyNotReady();
    if (cause !== undefined) throw overloaded(cause);
    return { status: 'ready' };
  });
  app.get('/metrics', async (_request, reply) => reply.type(registry.contentType).send(await registry.metrics()));
}
