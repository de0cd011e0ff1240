// Training's part of /metrics. docs/deployment.md lists it.
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { settledWithin } from '../deadline.ts';
import type { JobQueue } from '../storage/job-queue.ts';
import type { JobRecord } from '../storage/job-record.ts';

/** A scrape is most needed when the store is down, and must not wait for it. */
const STORE_WAIT_MS = 1000;

/** Returns the function that counts a job which has ended. */
export function trainingMetrics(registry: Registry, jobs: JobQueue): (job: JobRecord) => void {
  const registers = [registry];
  const ended = new Counter({
    name: 'skoga_train_jobs_total',
    help: 'Training jobs that this process ended, by status.',
    labelNames: ['status'],
    registers,
  });
  const duration = new Histogram({
    name: 'skoga_train_duration_seconds',
    help: 'Time that a training job ran.',
    buckets: [0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180, 600],
    registers,
  });
  const gauge = (name: string, help: string, read: (unfinished: number | undefined) => number): void => {
    const collect = async (): Promise<void> => {
      let unfinished: number | undefined;
      const counted = jobs.unfinished().then((count) => {
        unfinished = count;
      });
      await settledWithin(STORE_WAIT_MS, counted);
      metric.set(read(unfinished));
    };
    const metric: Gauge = new Gauge({ name, help, registers, collect });
  };
  gauge('skoga_train_open_jobs', 'Training jobs that are queued or running.', (count) => count ?? Number.NaN);
  gauge('skoga_store_up', '0 while Redis does not answer.', (count) => Number(count !== undefined));

  return ({ status, startedAt, finishedAt }) => {
    ended.inc({ status });
    if (startedAt && finishedAt) duration.observe((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000);
  };
}
