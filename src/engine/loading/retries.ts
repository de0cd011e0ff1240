// When a page that failed is worth another try.
import type { Problem } from '../problem.ts';

const LONGEST_WAIT_MS = 3_600_000;

/** Retry-After holds seconds or a date. */
export function askedWaitMs({ extras: { retryAfter } }: Problem): number {
  if (retryAfter === undefined) return 0;
  const ms = /^\d+$/.test(retryAfter) ? 1000 * Number(retryAfter) : Date.parse(retryAfter) - Date.now() || 0;
  return Math.min(ms, LONGEST_WAIT_MS);
}

/** How long to wait after attempt number `attempt` has failed. Undefined where the problem is final. */
export function retryWaitMs(
  problem: Problem,
  attempt: number,
  { attempts, backoffMs }: { readonly attempts: number; readonly backoffMs: number },
): number | undefined {
  if (attempt >= attempts || !problem.body().retryable) return undefined;
  // Pages that failed together would otherwise return to their site together.
  const backoff = backoffMs * 2 ** (attempt - 1) * (1 + Math.random() / 2);
  return Math.round(Math.min(Math.max(backoff, askedWaitMs(problem)), LONGEST_WAIT_MS));
}
