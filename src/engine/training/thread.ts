// A thread apart from extraction's. It exists only while it is used, so a service that does not train pays nothing.

import { within } from '../concurrency.ts';
import type { Payload } from '../pages/payload.ts';
import { isProblem, overloaded, Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';
import { Pool } from '../workers/pool.ts';
import type * as Tasks from './tasks.ts';

/** Threads run the build's bundle of tasks.ts, also when this file runs from its source. */
const TASKS = new URL('../../../dist/thread/training.js', import.meta.url);
/** Someone who corrects a page tends to train again soon, and finds the thread warm. */
const LINGER_MS = 30_000;

const OUT_OF_MEMORY =
  'The examples need more memory than training has. Send fewer pages, or raise SKOGA_TRAIN_HEAP_MB.';
const TOO_SLOW =
  'The request took too long to check. Send fewer pages or simpler selectors, or raise SKOGA_REQUEST_TIMEOUT_MS.';

export class TrainingThread {
  protected readonly settings: Settings;
  private pool: Pool<typeof Tasks> | undefined;
  private users = 0;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  async use<Value>(work: (pool: Pool<typeof Tasks>) => Promise<Value>): Promise<Value> {
    if (this.closed) throw new Error('The training thread is closed.');
    clearTimeout(this.timer);
    this.users++;
    const outOfMemory = (): Problem => new Problem('too-complex', OUT_OF_MEMORY);
    this.pool ??= new Pool({ module: TASKS, threads: 1, heapMb: this.settings.trainHeapMb, outOfMemory });
    try {
      return await work(this.pool);
    } finally {
      if (--this.users === 0) this.timer = setTimeout(() => this.release(), LINGER_MS).unref();
    }
  }

  close(): Promise<void> {
    this.closed = true;
    return this.release();
  }

  private async release(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await pool?.close();
  }
}

export interface Deadline {
  readonly timeLeftMs: number;
  /** Aborts when nobody waits for the answer any more. */
  readonly signal: AbortSignal;
}

/** Has large bodies parsed and checked off the HTTP thread, one at a time, and beside the job that runs. */
export class TrainingChecker extends TrainingThread {
  training(json: Payload, deadline: Deadline): Promise<Tasks.CheckedRequest> {
    return this.check('checkTraining', json, deadline) as Promise<Tasks.CheckedRequest>;
  }

  model(json: Payload, deadline: Deadline): Promise<Tasks.CheckedModel> {
    return this.check('checkModel', json, deadline) as Promise<Tasks.CheckedModel>;
  }

  private async check(name: 'checkTraining' | 'checkModel', json: Payload, deadline: Deadline): Promise<unknown> {
    const [task, options] = [
      { json, settings: this.settings },
      { timeoutMs: deadline.timeLeftMs, transfer: json.bytes },
    ];
    try {
      return await within(deadline.timeLeftMs, deadline.signal, (signal) =>
        this.use((pool) => pool.run(name, task, { ...options, signal })),
      );
    } catch (error) {
      if (isProblem(error, 'overloaded')) throw overloaded('The time ran out while other requests were checked.');
      throw isProblem(error, 'extract-timeout') ? new Problem('train-timeout', TOO_SLOW) : error;
    }
  }
}
