// Paces the requests to each host, for all that share one of these.
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { fetchTimeout } from '../loading/failures.ts';
import { Problem } from '../problem.ts';

export const DEFAULT_DELAY_MS = 1000;
/** Nobody waits for a host that asks for a longer pause. Its pages fail, unasked. */
export const LONGEST_PAUSE_MS = 300_000;
const MOST_HOSTS = 10_000;

interface HostState {
  /** When it was last asked, or last answered, by `performance.now()`. */
  heardAt: number;
  /** It has failed, or asked for a pause, until then. */
  restsUntil: number;
  /** The status that it last did so with. */
  upstreamStatus?: number;
}

/** A wait that would end after the caller's deadline. */
export class OutOfTime extends Error {}

function longPause({ host }: URL, ms: number, upstreamStatus?: number): Problem {
  const seconds = Math.ceil(ms / 1000);
  const detail = `${host} has asked for a pause, so this page was not requested. Try again in ${Math.ceil(seconds / 60)} minutes.`;
  return new Problem('fetch-failed', detail, { upstreamStatus, retryAfter: String(seconds) });
}

export class Hosts {
  private readonly states = new LRUCache<string, HostState>({
    max: MOST_HOSTS,
    memoMethod: () => ({ heardAt: Number.NEGATIVE_INFINITY, restsUntil: 0 }),
  });

  /** Nobody holds a place in a line, so one caller's long delay never holds up another's short one. */
  async turn(url: URL, delayMs: number, signal?: AbortSignal, deadline = Number.POSITIVE_INFINITY): Promise<void> {
    for (;;) {
      const state = this.states.memo(url.host);
      const [now, due] = [performance.now(), Math.max(state.heardAt + delayMs, state.restsUntil)];
      if (due <= now) {
        state.heardAt = now;
        return;
      }
      if (state.restsUntil - now > LONGEST_PAUSE_MS) throw longPause(url, state.restsUntil - now, state.upstreamStatus);
      if (due >= deadline) throw new OutOfTime();
      await sleep(Math.ceil(due - now), undefined, { signal }).catch(() => Promise.reject(fetchTimeout(url)));
    }
  }

  heard({ host }: URL): void {
    this.states.memo(host).heardAt = performance.now();
  }

  rest({ host }: URL, ms: number, upstreamStatus: number): void {
    const state = this.states.memo(host);
    state.upstreamStatus = upstreamStatus;
    state.restsUntil = Math.max(state.restsUntil, performance.now() + ms);
  }
}
