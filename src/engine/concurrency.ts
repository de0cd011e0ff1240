// Bounds on asynchronous work: how long it may take, and how much of it runs at once.

/**
 * Runs `work` with a signal that aborts after `ms`, or when `outer` does. Unlike `AbortSignal.timeout` and
 * `AbortSignal.any`, it leaves no timer or listener behind.
 */
export async function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, Math.max(ms, 1));
  if (outer?.aborted) abort();
  outer?.addEventListener('abort', abort);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', abort);
  }
}

/** Waits until `work` has resolved or rejected, but for at most `ms`. True if it has. */
export async function settledWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  const settled = await Promise.race([Promise.allSettled([work]).then(() => true), timeUp]);
  clearTimeout(timer);
  return settled;
}

/** The listeners stay, so that a second signal cuts nothing short: under npm, one Ctrl-C arrives twice. */
export function stopSignal(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, resolve);
  });
}

/** Returns a function that runs each piece of work after the one before has ended. */
export function oneAtATime(): <Value>(work: () => Promise<Value>) => Promise<Value> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

/** Lets so many tasks run at once, and the others in order of arrival. */
export class Turns {
  taken = 0;
  private readonly most: number;
  private readonly waiting = new Set<() => void>();

  constructor(most: number) {
    this.most = most;
  }

  /** Rejects with the signal's reason, and then holds no turn. */
  async take(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.taken < this.most) {
      this.taken++;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(start);
        reject(signal.reason);
      };
      const start = (): void => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      this.waiting.add(start);
      signal.addEventListener('abort', leave);
    });
  }

  release(): void {
    const [next] = this.waiting;
    if (this.waiting.delete(next)) next();
    else this.taken--;
  }
}
