import type { JobQueue } from './job-queue.ts';
import type { ModelStore } from './model-store.ts';

/** Where models and training jobs are kept. */
export interface Storage {
  readonly models: ModelStore;
  readonly jobs: JobQueue;
  /** Removes what a process that died left half-written. For a service as it starts. */
  removeDrafts?(): Promise<void>;
  close(): Promise<void>;
}
