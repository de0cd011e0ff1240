// Errors as clients see them (RFC 9457). Crawlers retry a 5xx by themselves, so a fault of the page is never one.
import { STATUS_CODES } from 'node:http';

const PROBLEMS = {
  'invalid-request': { status: 400, retryable: false },
  'not-found': { status: 404, retryable: false },
  'unknown-model': { status: 404, retryable: false },
  'too-large': { status: 413, retryable: false },
  'unsupported-media-type': { status: 415, retryable: false },
  'too-complex': { status: 422, retryable: false },
  'not-html': { status: 422, retryable: false },
  'bad-example': { status: 422, retryable: false },
  internal: { status: 500, retryable: true },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

export interface ProblemBody {
  readonly type: 'about:blank';
  readonly title: string;
  readonly status: number;
  readonly code: ProblemCode;
  readonly retryable: boolean;
  readonly detail: string;
}

export class Problem extends Error {
  readonly code: ProblemCode;

  /** `detail` tells the caller what to do next. */
  constructor(code: ProblemCode, detail: string) {
    super(detail);
    this.name = 'Problem';
    this.code = code;
  }

  body(): ProblemBody {
    const { status, retryable } = PROBLEMS[this.code];
    const title = STATUS_CODES[status] as string;
    return { type: 'about:blank', title, status, code: this.code, retryable, detail: this.message };
  }
}

export function pageTooLarge(maxPageBytes: number): Problem {
  return new Problem(
    'too-large',
    `A page may have at most ${maxPageBytes} bytes. Send a smaller part of it, or raise SKOGA_MAX_PAGE_BYTES.`,
  );
}
