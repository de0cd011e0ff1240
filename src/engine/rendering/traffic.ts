// One page's use of the network. The browser has none, so each of its requests is made here, as a fetch is: past the
// address guard, through the proxy, and within the limits.
import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';
import { Turns, within } from '../concurrency.ts';
import { type OriginClient, openClient } from '../loading/connection.ts';
import { fetchProblem } from '../loading/failures.ts';
import type { LoadContext } from '../loading/loader.ts';
import { decompress } from '../pages/decompress.ts';
import { pageLimit, readPayload } from '../pages/payload.ts';
import { isProblem, Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';

const MOST_REQUESTS = 2000;
const MOST_AT_ONCE = 32;
const MOST_SOCKETS = 16;
/** All that a page sends and loads may be this many times SKOGA_MAX_PAGE_BYTES. */
const PAGES_OF_BYTES = 5;

export interface Outgoing {
  readonly method: string;
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body?: Buffer;
}

export interface Incoming {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Decompressed. */
  readonly body: Uint8Array;
}

export class Traffic {
  readonly settings: Settings;
  /** Aborts when the render ends, which closes every connection. */
  readonly signal: AbortSignal;
  private readonly reserve: LoadContext['reserve'];
  private readonly turns = new Turns(MOST_AT_ONCE);
  private readonly idle = new Map<string, OriginClient[]>();
  private requests = 0;
  private sockets = 0;
  private bytes = 0;
  /** The bytes of the responses in progress, and the most that they have been. */
  private held = 0;
  private reserved = 0;

  constructor(settings: Settings, signal: AbortSignal, reserve: LoadContext['reserve']) {
    this.settings = settings;
    this.signal = signal;
    this.reserve = reserve;
  }

  /** Throws past the limits. */
  count(requests: number, bytes: number): void {
    const mostBytes = PAGES_OF_BYTES * this.settings.maxPageBytes;
    this.requests += requests;
    this.bytes += bytes;
    if (this.requests > MOST_REQUESTS) {
      throw new Problem('too-complex', `A rendered page may make ${MOST_REQUESTS} requests. Ask for fewer pages.`);
    }
    if (this.bytes > mostBytes) {
      const advice = 'Ask for fewer pages, or raise SKOGA_MAX_PAGE_BYTES.';
      throw new Problem('too-large', `A rendered page may load ${mostBytes} bytes in all. ${advice}`);
    }
  }

  /** Each page of a list has the whole of the limits, also where it stands in the same tab. */
  startPage(): void {
    this.requests = this.sockets = this.bytes = 0;
  }

  /** For a WebSocket. */
  async socketDispatcher(url: URL): Promise<Dispatcher> {
    this.count(1, 0);
    if (++this.sockets > MOST_SOCKETS)
      throw new Problem('too-complex', `A rendered page may open ${MOST_SOCKETS} WebSockets.`);
    return (await this.connect(url)).dispatcher;
  }

  private async connect(url: URL): Promise<OriginClient> {
    const client = await openClient(url, this.settings, this.signal);
    const destroy = (): void => void client.destroy().catch(() => {});
    if (this.signal.aborted) destroy();
    else this.signal.addEventListener('abort', destroy);
    return client;
  }

  /** One request, which follows no redirect: the browser asks again. Throws a `Problem`. */
  async exchange(url: URL, outgoing: Outgoing): Promise<Incoming> {
    this.count(1, outgoing.body?.length ?? 0);
    await this.turns.take(this.signal);
    try {
      return await within(this.settings.fetchTimeoutMs, this.signal, (signal) => this.send(url, outgoing, signal));
    } finally {
      this.turns.release();
    }
  }

  private async send(url: URL, outgoing: Outgoing, signal: AbortSignal): Promise<Incoming> {
    // The limits may have been reached while it waited for its turn.
    this.count(0, 0);
    const idle = this.idle.get(url.origin) ?? [];
    this.idle.set(url.origin, idle);
    const client = idle.pop() ?? (await this.connect(url));
    const limit = pageLimit(this.settings.maxPageBytes);
    let share = 0;
    // A response is let go once the browser has it, so the request's memory is only the most held at once.
    const reserve = (bytes: number): void => {
      share += bytes;
      this.held += bytes;
      if (this.held > this.reserved) this.reserve?.(this.held - this.reserved);
      this.reserved = Math.max(this.reserved, this.held);
    };
    let hasHead = false;
    try {
      const path = url.pathname + url.search;
      const { statusCode, headers, body } = await client.request({ ...outgoing, path, signal });
      hasHead = true;
      const payload = await readPayload(body, headers, { ...limit, reserve, signal });
      const bytes = payload.bytes.length > 0 ? decompress(payload, limit, 'server') : payload.bytes;
      this.count(0, bytes.length);
      idle.push(client);
      return { status: statusCode, headers, body: bytes };
    } catch (error) {
      await client.destroy();
      this.bytes += isProblem(error, 'too-large') ? limit.limit : share;
      throw fetchProblem(url, error, signal, hasHead);
    } finally {
      this.held -= share;
    }
  }
}
