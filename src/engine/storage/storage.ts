import type { JobQueue } from './job-queue.ts';
import type { ModelStore } from './model-store.ts';

/** Where models and training jobs are kept. */
export interface Storage {
  readonly models: ModelStore;
  readonly jobs: JobQueue;
  close(): Promise<void>;
}
