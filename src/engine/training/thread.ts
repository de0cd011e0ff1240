// A thread apart from extraction's. It exists only while it is used, so a service that does not train pays nothing.

import { within } from '../concurrency.ts';
import type { Payload } from '../pages/payload.ts';
import { isProblem, overloaded } from '../problem.ts';
import type { Settings } from '../settings.ts';
import { Pool, type RunOptions } from '../workers/pool.ts';
import type { CheckedRequest, checkModel } from './checking.ts';
import { checkTooSlow, outOfMemory } from './limits.ts';
import type * as Tasks from './tasks.ts';

/** Threads run compiled code, also when this file runs from its source. */
const TASKS = new URL('../../../dist/engine/training/tasks.js', import.meta.url);
/** Someone who corrects a page tends to train again soon, and finds the thread warm. */
const LINGER_MS = 30_000;

export class TrainingThread {
  private readonly heapMb: number;
  private pool: Pool<typeof Tasks> | undefined;
  private users = 0;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(heapMb: number) {
    this.heapMb = heapMb;
  }

  async use<Value>(work: (pool: Pool<typeof Tasks>) => Promise<Value>): Promise<Value> {
    if (this.closed) throw new Error('The training thread is closed.');
    clearTimeout(this.timer);
    this.users++;
    this.pool ??= new Pool({ module: TASKS, threads: 1, heapMb: this.heapMb, outOfMemory });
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
export class TrainingChecker {
  private readonly settings: Settings;
  private readonly thread: TrainingThread;

  constructor(settings: Settings) {
    this.settings = settings;
    this.thread = new TrainingThread(settings.trainHeapMb);
  }

  training(json: Payload, deadline: Deadline): Promise<CheckedRequest> {
    const task = { json, settings: this.settings };
    return this.timed(json, deadline, (options) => this.thread.use((pool) => pool.run('checkTraining', task, options)));
  }

  model(json: Payload, deadline: Deadline): Promise<ReturnType<typeof checkModel>> {
    const task = { json, settings: this.settings };
    return this.timed(json, deadline, (options) => this.thread.use((pool) => pool.run('checkModel', task, options)));
  }

  close(): Promise<void> {
    return this.thread.close();
  }

  private async timed<Value>(
    { bytes }: Payload,
    { timeLeftMs, signal }: Deadline,
    run: (options: RunOptions) => Promise<Value>,
  ): Promise<Value> {
    try {
      return await within(timeLeftMs, signal, (signal) => run({ timeoutMs: timeLeftMs, signal, transfer: bytes }));
    } catch (error) {
      if (isProblem(error, 'overloaded')) throw overloaded('The time ran out while other requests were checked.');
      throw isProblem(error, 'extract-timeout') ? checkTooSlow() : error;
    }
  }
}
