// A worker's /metrics: those of the service, and the queue's. docs/scaling.md lists them.
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter, Gauge } from 'prom-client';
import type { ServiceMetrics } from '../engine/monitoring/metrics.ts';
import type { QueueConnection } from './connection.ts';

const STATES = ['waiting', 'prioritized', 'delayed', 'active', 'completed'] as const;
/** A scrape goes without the counts sooner than wait for a Redis that does not answer. */
const COUNT_TIMEOUT_MS = 2000;

export interface QueueMetrics extends ServiceMetrics {
  countJob(outcome: string): void;
  countTakeover(): void;
}

export function withQueueMetrics(metrics: ServiceMetrics, { redis, queue }: QueueConnection): QueueMetrics {
  const registers = [metrics.registry];
  const attempts = new Counter({
    name: 'skoga_page_attempts_total',
    help: 'Attempts at queued pages, by outcome.',
    labelNames: ['outcome'],
    registers,
  });
  const takeovers = new Counter({
    name: 'skoga_page_takeovers_total',
    help: 'Queued pages that this worker found abandoned, and put back.',
    registers,
  });
  const jobs: Gauge = new Gauge({
    name: 'skoga_page_jobs',
    help: 'Jobs of the whole queue, by state.',
    labelNames: ['state'],
    registers,
    async collect() {
      const asked = redis.status === 'ready' ? queue.getJobCounts(...STATES).catch(() => ({})) : {};
      const counts: Record<string, number> = await Promise.race([asked, sleep(COUNT_TIMEOUT_MS, {}, { ref: false })]);
      jobs.reset();
      for (const state of STATES) if (state in counts) jobs.set({ state }, counts[state]);
    },
  });
  return { ...metrics, countJob: (outcome) => attempts.inc({ outcome }), countTakeover: () => takeovers.inc() };
}
