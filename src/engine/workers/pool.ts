// Worker threads behind one queue. piscina starts and replaces the threads. The queue is ours, since piscina cannot
// start a task's clock at the moment that the task starts.
import { Piscina } from 'piscina';
import { overloaded, Problem } from '../problem.ts';
import { type TaskOutcome, unwrap } from './outcome.ts';

/** A task that nobody waits for any more gets this long to end, since a new thread costs more than most pages. */
const GRACE_MS = 500;

export interface PoolOptions {
  /** A module whose exports are made with `task`. */
  readonly module: URL;
  readonly threads: number;
  readonly heapMb: number;
  /** What a task that fills the heap is told, if it is no page. */
  readonly outOfMemory?: () => Problem;
}

export interface RunOptions {
  /** For the running alone. Past it, the thread is killed and replaced. */
  readonly timeoutMs: number;
  /** Ends the wait, in the queue or after it. */
  readonly signal?: AbortSignal;
  /** Bytes within the input, to hand over without a copy. */
  readonly transfer?: Uint8Array;
  /** Told how long the task stood in the queue. */
  readonly onStart?: (waitedMs: number) => void;
}

type InputOf<Task> = Task extends (input: infer Input) => unknown ? Input : never;
type ValueOf<Task> = Task extends (input: never) => Promise<TaskOutcome<infer Value>> ? Value : never;

const tooSlow = (): Problem =>
  new Problem('extract-timeout', 'The page took too long to extract. Send a smaller part of it, or allow more time.');
const waitedTooLong = (): Problem => overloaded('The time ran out while the page waited for a worker.');

export class Pool<Tasks> {
  /** Threads that were killed or died. */
  restarts = 0;
  private readonly piscina: Piscina;
  private readonly outOfMemory: () => Problem;
  /** In order of arrival. Each starts its task. */
  private readonly waiting = new Set<() => void>();

  constructor({ module, threads, heapMb, outOfMemory = pageOutOfMemory }: PoolOptions) {
    this.outOfMemory = outOfMemory;
    this.piscina = new Piscina({
      filename: module.href,
      minThreads: threads,
      maxThreads: threads,
      resourceLimits: { maxOldGenerationSizeMb: heapMb },
      // A thread that sleeps in Atomics.wait never collects its garbage.
      atomics: 'disabled',
      recordTiming: false,
    });
    // piscina counts a new thread as idle only after it has announced it.
    this.piscina.on('workerCreate', () => queueMicrotask(() => this.startWaiting()));
    this.piscina.on('workerDestroy', () => this.restarts++);
    // A thread that dies between tasks is replaced like any other, and shows in `restarts`.
    this.piscina.on('error', () => {});
  }

  get queued(): number {
    return this.waiting.size;
  }

  /** Those that are starting count too. */
  get threads(): number {
    return this.piscina.threads.length;
  }

  run<Name extends keyof Tasks & string>(
    name: Name,
    input: InputOf<Tasks[Name]>,
    { timeoutMs, signal, transfer, onStart }: RunOptions,
  ): Promise<ValueOf<Tasks[Name]>> {
    return new Promise((resolve, reject) => {
      const queuedAt = performance.now();
      const killer = new AbortController();
      const timers: NodeJS.Timeout[] = [];
      const killIn = (ms: number): unknown => timers.push(setTimeout(() => killer.abort(), ms));
      let startedAt = queuedAt;

      const start = (): void => {
        startedAt = performance.now();
        onStart?.(startedAt - queuedAt);
        killIn(timeoutMs);
        const transferList = transfer && [transfer.buffer as ArrayBuffer];
        this.piscina
          .run(input, { name, transferList, signal: killer.signal })
          .then(unwrap<ValueOf<Tasks[Name]>>, (error) =>
            Promise.reject(killer.signal.aborted ? tooSlow() : this.death(error)),
          )
          .then(resolve, reject)
          .finally(() => {
            signal?.removeEventListener('abort', abandon);
            for (const timer of timers) clearTimeout(timer);
            this.startWaiting();
          });
      };

      const abandon = (): void => {
        const hasStarted = !this.waiting.delete(start);
        if (hasStarted) killIn(GRACE_MS);
        // A page that spent most of its time in the queue is not to blame, and is worth another try.
        const ranLonger = hasStarted && performance.now() - startedAt > startedAt - queuedAt;
        reject(ranLonger ? tooSlow() : waitedTooLong());
      };

      if (signal?.aborted) return reject(waitedTooLong());
      signal?.addEventListener('abort', abandon);
      this.waiting.add(start);
      this.startWaiting();
    });
  }

  /** Ends the threads at once. Call it when no task waits any more. */
  async close(): Promise<void> {
    await this.piscina.destroy();
  }

  private death(error: NodeJS.ErrnoException): Error {
    return error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? this.outOfMemory() : error;
  }

  private startWaiting(): void {
    for (const start of this.waiting) {
      if (this.piscina.idleThreads === 0) return;
      this.waiting.delete(start);
      start();
    }
  }
}

function pageOutOfMemory(): Problem {
  return new Problem(
    'too-complex',
    'The page needs more memory than a worker has. Send a smaller part of it, or raise SKOGA_WORKER_HEAP_MB.',
  );
}
