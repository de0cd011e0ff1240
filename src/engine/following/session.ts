// Polite loading for one run: it keeps to each host's pace, tries again, and keeps cookies and connections.
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { CookieJar, getPublicSuffix } from 'tough-cookie';
// Loaded now, or the first requests would all wait for it, and leave together.
import 'undici';
import type { OriginClient } from '../loading/connection.ts';
import { askedWaitMs, retryWaitMs } from '../loading/failures.ts';
import type { PageRequest, Visit } from '../loading/loader.ts';
import { Problem } from '../problem.ts';
import { DEFAULT_DELAY_MS, type Hosts, LONGEST_PAUSE_MS } from './hosts.ts';

const ATTEMPTS = 4;
/** The first wait is the run's delay, within these bounds. */
const [LEAST_BACKOFF_MS, MOST_BACKOFF_MS] = [250, 10_000];
const MOST_IDLE_CONNECTIONS = 64;
const MOST_JARS = 1000;

interface VisitRules {
  readonly signal?: AbortSignal;
  /** By `performance.now()`. No wait that would pass it is begun. */
  readonly deadline?: number;
  /** Throws where the address must not be asked for. Gives the delay that its site asks for, in milliseconds. */
  readonly admit?: (url: URL) => Promise<number>;
}

export class Session {
  private readonly hosts: Hosts;
  private readonly onPause?: (ms: number) => void;
  private closed = false;
  /** By origin. */
  private readonly idle = new LRUCache<string, OriginClient>({
    max: MOST_IDLE_CONNECTIONS,
    dispose: (client, _origin, reason) => reason === 'delete' || client.destroy(),
  });
  private readonly jars = new LRUCache<string, CookieJar>({
    max: MOST_JARS,
    memoMethod: () => new CookieJar(undefined, { looseMode: true }),
  });

  /** `onPause` hears of each wait that a site has asked for with `Retry-After`. */
  constructor(hosts: Hosts, onPause?: (ms: number) => void) {
    this.hosts = hosts;
    this.onPause = onPause;
  }

  /** Runs `load` until it succeeds, or another try is of no use. */
  async retrying<Loaded>(
    request: PageRequest,
    rules: VisitRules,
    load: (visit: Visit) => Promise<Loaded>,
  ): Promise<Loaded> {
    const { delayMs = DEFAULT_DELAY_MS } = request;
    const policy = { attempts: ATTEMPTS, backoffMs: Math.min(Math.max(delayMs, LEAST_BACKOFF_MS), MOST_BACKOFF_MS) };
    const start = new URL(request.url);
    let asked = start;
    const turn = async (url: URL, signal = rules.signal): Promise<void> => {
      const crawlDelayMs = (await rules.admit?.(url)) ?? 0;
      asked = url;
      await this.hosts.turn(url, Math.max(delayMs, crawlDelayMs), signal, rules.deadline);
    };
    const visit: Visit = { ...this.stateFor(request), beforeRedirect: turn, admit: rules.admit };
    for (let attempt = 1; ; attempt++) {
      // Here, so that the wait is no part of the page's own time.
      await turn(start);
      try {
        return await load(visit);
      } catch (error) {
        if (!(error instanceof Problem) || rules.signal?.aborted) throw error;
        const waitMs = retryWaitMs(error, attempt, policy);
        const { upstreamStatus } = error.extras;
        // A host that is busy is so for every run, also where this page is given up.
        if (upstreamStatus && error.body().retryable)
          this.hosts.rest(asked, waitMs ?? askedWaitMs(error), upstreamStatus);
        if (waitMs === undefined || waitMs > LONGEST_PAUSE_MS) throw error;
        if (performance.now() + waitMs >= (rules.deadline ?? Number.POSITIVE_INFINITY)) throw error;
        if (askedWaitMs(error) > 0) this.onPause?.(waitMs);
        await sleep(waitMs, undefined, { signal: rules.signal }).catch(() => Promise.reject(error));
      }
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.idle.values()].map((client) => client.destroy()));
    this.idle.clear();
  }

  private stateFor({ headers }: PageRequest): Omit<Visit, 'beforeRedirect'> {
    // Requests that bring different credentials are different visitors.
    const jarOf = ({ hostname }: URL): CookieJar => {
      const site = getPublicSuffix(hostname, { ignoreError: true, allowSpecialUseDomain: true }) ?? hostname;
      return this.jars.memo(JSON.stringify([site, headers?.cookie, headers?.authorization]));
    };
    return {
      jarFor: jarOf,
      onResponse: (url, setCookies) => {
        this.hosts.heard(url);
        for (const cookie of setCookies) jarOf(url).setCookieSync(cookie, url.href, { ignoreError: true });
      },
      takeClient: ({ origin }) => {
        const client = this.idle.get(origin);
        this.idle.delete(origin);
        return client;
      },
      keepClient: ({ origin }, client) => void (this.closed ? client.destroy() : this.idle.set(origin, client)),
    };
  }
}
