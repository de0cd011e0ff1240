// Worker threads behind one queue. piscina starts and replaces the threads. The queue is ours, since piscina cannot
// start a task's clock at the moment that the task starts, nor refuse one that would start too late.

import type { Piscina } from 'piscina';
import { overloaded, Problem } from '../problem.ts';
import { startThreads, type ThreadOptions } from '../threads.ts';
import { type TaskOutcome, unwrap } from './outcome.ts';

const SAMPLES = 32;
/** What every page costs beside its bytes, as so many more of them. */
const FIXED_BYTES = 16 * 1024;
const SAFETY_FACTOR = 1.25;

/** How long the next page is likely to take, going by the latest ones. */
class Pace {
  private readonly latest: { readonly bytes: number; readonly ms: number }[] = [];
  private medianMsAByte = 0;
  private upperQuartileMs = 0;

  record(bytes: number, ms: number): void {
    if (this.latest.push({ bytes: bytes + FIXED_BYTES, ms }) > SAMPLES) this.latest.shift();
    // Missing samples count as 0, so that the slow pages of a cold start do not decide.
    const rates = this.latest.map((sample) => sample.ms / sample.bytes).sort((a, b) => b - a);
    this.medianMsAByte = rates[SAMPLES / 2] ?? 0;
    this.upperQuartileMs = this.latest.map((sample) => sample.ms).sort((a, b) => b - a)[SAMPLES / 4] ?? 0;
  }

  /**
   * How long a page holds up those behind it. It errs low, since a large page is often mostly scripts: too low a
   * forecast only refuses a page later, and too high a one refuses pages that would have finished.
   */
  usualMs(bytes: number): number {
    return Math.min(this.medianMsAByte * (bytes + FIXED_BYTES), this.upperQuartileMs);
  }

  /**
   * The time to leave for a page. Up to `commonMs`, every page is left as much as the slowest: small ones would
   * otherwise keep the queue too long for a large one ever to pass.
   */
  ampleMs(bytes: number, commonMs: number): number {
    let [own, slowest] = [this.medianMsAByte * (bytes + FIXED_BYTES), 0];
    for (const sample of this.latest) {
      own = Math.max(own, sample.ms * Math.min(1, (bytes + FIXED_BYTES) / sample.bytes));
      slowest = Math.max(slowest, sample.ms);
    }
    return Math.max(SAFETY_FACTOR * own, Math.min(SAFETY_FACTOR * slowest, commonMs));
  }
}

/** A task that nobody waits for any more gets this long to end, since a new thread costs more than most pages. */
const GRACE_MS = 500;
/** A wait of this share of a task's time is too short to refuse it for, or to blame. */
const SHORT_WAIT = 0.1;

interface PoolOptions extends ThreadOptions {
  /** What a task that fills the heap is told, if it is no page. */
  readonly outOfMemory?: () => Problem;
}

export interface RunOptions {
  /** For the running alone. Past it, the thread is killed and replaced. */
  readonly timeoutMs: number;
  /** Ends the wait, in the queue or after it. */
  readonly signal?: AbortSignal;
  /** The time that its request has left, or, with `patient`, has once the task starts. */
  readonly timeLeftMs?: number;
  readonly patient?: boolean;
  /** When its request arrived, by `performance.now()`, which is its place in the queue. Default: now. */
  readonly arrivedAt?: number;
  /** Of its page. A task without them is taken to need no time. */
  readonly bytes?: number;
  /** It only prepares its page, so its own time says nothing of other pages. */
  readonly prepares?: boolean;
  /** Bytes within the input, to hand over without a copy. */
  readonly transfer?: Uint8Array;
  /** Told how long the task stood in the queue. */
  readonly onStart?: (waitedMs: number) => void;
}

interface WaitingTask {
  readonly arrivedAt: number;
  readonly bytes: number | undefined;
  /** Past this it would hardly end in time. */
  latestStart(): number;
  start(): void;
  refuse(): void;
}

type InputOf<Task> = Task extends (input: infer Input) => unknown ? Input : never;
type OutputOf<Task> = Task extends (input: never) => Promise<TaskOutcome<infer Value>> ? Value : never;

const tooSlow = (): Problem =>
  new Problem('extract-timeout', 'The page took too long to extract. Send a smaller part of it, or allow more time.');
const waitedTooLong = (): Problem => overloaded('The time ran out while the page waited for a worker.');
const wouldWaitTooLong = (): Problem => overloaded('The time would run out while the page waited for a worker.');

export class Pool<Tasks> {
  /** Threads that were killed or died. */
  restarts = 0;
  private readonly piscina: Piscina;
  private readonly outOfMemory: () => Problem;
  private readonly size: number;
  private readonly pace = new Pace();
  /** In order of arrival. */
  private waiting: WaitingTask[] = [];
  private closed = false;

  constructor({ outOfMemory = pageOutOfMemory, ...threads }: PoolOptions) {
    this.outOfMemory = outOfMemory;
    this.size = threads.threads;
    this.piscina = startThreads(threads);
    // piscina counts a new thread as idle only after it has announced it.
    this.piscina.on('workerCreate', () => queueMicrotask(() => this.startWaiting()));
    this.piscina.on('workerDestroy', () => this.restarts++);
  }

  get queued(): number {
    return this.waiting.length;
  }

  /** Those that are starting count too. */
  get threads(): number {
    return this.piscina.threads.length;
  }

  run<Name extends keyof Tasks & string>(
    name: Name,
    input: InputOf<Tasks[Name]>,
    options: RunOptions,
  ): Promise<OutputOf<Tasks[Name]>> {
    const queuedAt = performance.now();
    const {
      timeoutMs,
      signal,
      timeLeftMs,
      patient,
      arrivedAt = queuedAt,
      bytes,
      prepares,
      transfer,
      onStart,
    } = options;
    const killer = new AbortController();
    const timers: NodeJS.Timeout[] = [];
    const after = (ms: number | undefined, act: () => void): unknown =>
      ms === undefined || timers.push(setTimeout(act, ms));
    const kill = (): void => killer.abort();
    let startedAt: number | undefined;

    return new Promise((resolve, reject) => {
      const release = (): void => {
        signal?.removeEventListener('abort', abandon);
        for (const timer of timers) clearTimeout(timer);
      };

      const abandon = (): void => {
        if (startedAt === undefined) {
          this.waiting = this.waiting.filter((other) => other !== task);
          release();
          reject(waitedTooLong());
          return;
        }
        // The queue alone never costs a thread, and a page that it held up is worth another try.
        const waitedMs = patient ? 0 : startedAt - queuedAt;
        after(waitedMs + GRACE_MS, kill);
        reject(waitedMs > SHORT_WAIT * (performance.now() - queuedAt) ? waitedTooLong() : tooSlow());
      };

      const task: WaitingTask = {
        arrivedAt,
        bytes,
        latestStart: () => {
          if (timeLeftMs === undefined || patient) return Number.POSITIVE_INFINITY;
          const deadline = queuedAt + timeLeftMs;
          const allowedMs = deadline - arrivedAt;
          const neededMs = bytes === undefined ? 0 : Math.min(this.pace.ampleMs(bytes, allowedMs / 2), timeoutMs);
          return Math.max(deadline - neededMs, arrivedAt + SHORT_WAIT * allowedMs);
        },
        refuse: () => {
          release();
          reject(wouldWaitTooLong());
        },
        start: () => {
          const started = performance.now();
          startedAt = started;
          onStart?.(started - queuedAt);
          after(timeoutMs, kill);
          if (patient) after(timeLeftMs, abandon);
          const transferList = transfer && [transfer.buffer as ArrayBuffer];
          this.piscina
            .run(input, { name, transferList, signal: killer.signal })
            .then(unwrap<OutputOf<Tasks[Name]>>, (error) =>
              Promise.reject(killer.signal.aborted ? tooSlow() : this.death(error)),
            )
            .then(resolve, reject)
            .finally(() => {
              release();
              if (bytes !== undefined && !prepares) this.pace.record(bytes, performance.now() - started);
              this.refuseLate();
              this.startWaiting();
            });
        },
      };

      if (this.closed || signal?.aborted || (timeLeftMs ?? 1) <= 0) return reject(waitedTooLong());
      signal?.addEventListener('abort', abandon);
      if (!patient) after(timeLeftMs, abandon);
      this.waiting.splice(this.waiting.findLastIndex((other) => other.arrivedAt <= arrivedAt) + 1, 0, task);
      // A task that finds a thread idle always runs, so a forecast that is too gloomy corrects itself.
      this.startWaiting();
      this.refuseLate();
    });
  }

  /** Ends the threads at once, and refuses the tasks that wait. */
  async close(): Promise<void> {
    this.closed = true;
    for (const task of this.waiting.splice(0)) task.refuse();
    await this.piscina.destroy();
  }

  private death(error: NodeJS.ErrnoException): Error {
    return error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? this.outOfMemory() : error;
  }

  /** Under overload, the oldest task has the least time left: to start it regardless would finish none. */
  private refuseLate(): void {
    let startsAt = performance.now();
    this.waiting = this.waiting.filter((task) => {
      const isInTime = startsAt <= task.latestStart();
      if (!isInTime) task.refuse();
      else if (task.bytes !== undefined) startsAt += this.pace.usualMs(task.bytes) / this.size;
      return isInTime;
    });
  }

  private startWaiting(): void {
    while (this.waiting.length > 0 && this.piscina.idleThreads > 0) this.waiting.shift()?.start();
  }
}

function pageOutOfMemory(): Problem {
  return new Problem(
    'too-complex',
    'The page needs more memory than a worker has. Send a smaller part of it, or raise SKOGA_WORKER_HEAP_MB.',
  );
}
