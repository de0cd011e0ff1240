// A thread apart from extraction's. It exists only while it is used, so a service that does not train pays nothing.
import { Pool } from '../workers/pool.ts';
import { outOfMemory } from './limits.ts';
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
