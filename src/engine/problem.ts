// Errors as clients see them (RFC 9457). Crawlers retry a 5xx by themselves, so a fault of the page is never one.
import { Refusal } from '../core/refusal.ts';
import type { ServedAnswer } from './answer.ts';

export const PROBLEMS = {
  'invalid-request': { status: 400, retryable: false },
  unauthorized: { status: 401, retryable: false },
  forbidden: { status: 403, retryable: false },
  'address-refused': { status: 403, retryable: false },
  'not-found': { status: 404, retryable: false },
  'unknown-model': { status: 404, retryable: false },
  'request-timeout': { status: 408, retryable: true },
  conflict: { status: 409, retryable: false },
  'too-large': { status: 413, retryable: false },
  'unsupported-media-type': { status: 415, retryable: false },
  'too-complex': { status: 422, retryable: false },
  'extract-timeout': { status: 422, retryable: false },
  'not-html': { status: 422, retryable: false },
  'bad-example': { status: 422, retryable: false },
  'train-timeout': { status: 422, retryable: false },
  internal: { status: 500, retryable: true },
  'fetch-failed': { status: 502, retryable: true },
  'render-failed': { status: 502, retryable: true },
  overloaded: { status: 503, retryable: true },
  'store-unavailable': { status: 503, retryable: true },
  'fetch-timeout': { status: 504, retryable: true },
  'render-timeout': { status: 504, retryable: true },
} as const;

export const PROBLEM_TYPE = 'application/problem+json; charset=utf-8';

export type ProblemCode = keyof typeof PROBLEMS;

export interface ProblemExtras {
  /** Where this case differs from the rest of its code. */
  readonly retryable?: boolean;
  readonly upstreamStatus?: number;
  /** The value of the Retry-After header. */
  readonly retryAfter?: string;
  /** The store answered, and will say the same until somebody mends the cause. */
  readonly needsRepair?: boolean;
}

export interface ProblemBody {
  readonly type: 'about:blank';
  readonly title: string;
  readonly status: number;
  readonly code: ProblemCode;
  readonly retryable: boolean;
  readonly detail: string;
  readonly upstreamStatus?: number;
}

export class Problem extends Error {
  readonly code: ProblemCode;
  readonly extras: ProblemExtras;

  /** `detail` tells the caller what to do next. */
  constructor(code: ProblemCode, detail: string, extras: ProblemExtras = {}) {
    super(detail);
    this.name = 'Problem';
    this.code = code;
    this.extras = extras;
  }

  body(): ProblemBody {
    const { code, message: detail } = this;
    const { status } = PROBLEMS[code];
    const { retryable = PROBLEMS[code].retryable, upstreamStatus } = this.extras;
    const body = {
      type: 'about:blank',
      // Loaded only now, since the library needs no HTTP until something fails.
      title: process.getBuiltinModule('node:http').STATUS_CODES[status] as string,
      status,
      code,
      retryable,
      detail,
    } as const;
    return upstreamStatus === undefined ? body : { ...body, upstreamStatus };
  }
}

/** What a client is told of anything thrown. A bug becomes `internal`, and is the caller's to log. */
export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof Refusal) return new Problem(error.code, error.message);
  return new Problem('internal', 'The service failed. Try again, and report the fault if it happens again.');
}

export function pageTooLarge(maxPageBytes: number): Problem {
  return new Problem(
    'too-large',
    `A page may have at most ${maxPageBytes} bytes. Send a smaller part of it, or raise SKOGA_MAX_PAGE_BYTES.`,
  );
}

export function overloaded(cause: string): Problem {
  return new Problem('overloaded', `${cause} Try again shortly.`, { retryAfter: '1' });
}

export function storeUnavailable(cause: string): Problem {
  return new Problem('store-unavailable', `${cause} Try again later.`, { retryAfter: '5' });
}

export function storeRefusal(cause: string): Problem {
  return new Problem('store-unavailable', `${cause} Try again later.`, { retryAfter: '5', needsRepair: true });
}

export const isProblem = (error: unknown, code: ProblemCode): error is Problem =>
  error instanceof Problem && error.code === code;

/** How a page ends: with the answer of POST /extract, or with its problem. */
export type PageOutcome = ServedAnswer | ProblemBody;

export const hasFailed = (result: PageOutcome): result is ProblemBody => 'code' in result;
