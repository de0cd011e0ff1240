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
