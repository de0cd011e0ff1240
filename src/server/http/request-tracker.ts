// Follows every request to its end, whether it is answered or its client hangs up, and then logs and counts it.

import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { settledWithin } from '../../engine/concurrency.ts';
import type { ServiceMetrics } from '../../engine/monitoring.ts';
import type { ProblemCode } from '../../engine/problem.ts';

/** What nginx logs for a client that left before its answer. */
const HUNG_UP = 499;
const REQUEST_ID = /^[\w.:=/+-]{1,128}$/;
/** Called every few seconds, they would drown the log. */
const PROBES = new Set(['/health', '/ready', '/metrics']);

/** One request in progress. */
interface Exchange {
  /** By `performance.now()`. */
  readonly startedAt: number;
  /** Aborts when the answer has been sent or the client has gone. */
  readonly ended: AbortSignal;
  /** Calls back then, or at once if that is past. */
  onEnd(callback: () => void): void;
  /** Goes into the request's line in the log. */
  readonly notes: { code?: ProblemCode; err?: unknown; [name: string]: unknown };
}

/** The caller's own id, where it is fit for a log and a header. */
export function requestId({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && REQUEST_ID.test(given) ? given : randomUUID();
}

export class RequestTracker {
  draining = false;
  private open = 0;
  private onIdle = (): void => {};
  private readonly exchanges = new WeakMap<FastifyRequest, Exchange>();
  private readonly metrics: ServiceMetrics;

  constructor(metrics: ServiceMetrics) {
    this.metrics = metrics;
  }

  /** The reply's exchange, which begins at the first call. */
  follow(reply: FastifyReply): Exchange {
    const { request, raw } = reply;
    const known = this.exchanges.get(request);
    if (known) return known;
    const controller = new AbortController();
    const ended = controller.signal;
    const exchange: Exchange = {
      startedAt: performance.now(),
      ended,
      onEnd: (callback) => (ended.aborted ? callback() : ended.addEventListener('abort', callback)),
      notes: {},
    };
    this.exchanges.set(request, exchange);
    this.open++;
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');

    // A pipelined response that still waits for its turn is not told when the connection closes.
    const sources = raw.socket ? [raw] : [raw, request.raw.socket.setMaxListeners(0)];
    let status = HUNG_UP;
    const end = (): void => {
      for (const source of sources) source.off('close', end);
      // Without a reason, every request would pay for an error's stack trace.
      controller.abort(null);
      this.report(request, status, exchange);
      if (--this.open === 0) this.onIdle();
    };
    raw.once('finish', () => {
      status = raw.statusCode;
    });
    for (const source of sources) source.on('close', end);
    return exchange;
  }

  /** Marks the service as draining, and resolves when no request is left or the time is up. */
  async drain(timeoutMs: number): Promise<void> {
    this.draining = true;
    if (this.open === 0) return;
    const idle = new Promise<void>((resolve) => {
      this.onIdle = resolve;
    });
    await settledWithin(timeoutMs, idle);
  }

  /** Headers, bodies and query strings may hold secrets, and stay out. */
  private report(request: FastifyRequest, status: number, { startedAt, notes }: Exchange): void {
    const ms = performance.now() - startedAt;
    const route = request.routeOptions.url ?? 'unknown';
    this.metrics.countRequest(route, status, ms);
    if (notes.code) this.metrics.countProblem(notes.code);
    const level = notes.err ? 'error' : PROBES.has(route) && status === 200 ? 'debug' : 'info';
    const [path] = request.url.split('?');
    request.log[level]({ method: request.method, path, status, ms: Math.round(ms * 10) / 10, ...notes }, 'request');
  }
}
