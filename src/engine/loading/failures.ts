// What a caller is told when a fetch goes wrong, and whether another try could help.
import { Problem } from '../problem.ts';

const PASSING_STATUSES = new Set([408, 425, 429]);
/** An unknown name and a bad certificate are the same tomorrow. */
const LASTING_CODE = /^ENOTFOUND$|CERT|^UNABLE_TO_/;
const RETRY_AFTER = /^(?:\d{1,10}|\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT)$/;

export function upstreamError(url: URL, upstreamStatus: number, retryAfter = ''): Problem {
  const retryable = upstreamStatus >= 500 || PASSING_STATUSES.has(upstreamStatus);
  const advice = retryable ? 'Try again later.' : 'Check the address and the headers, or send the page itself.';
  return new Problem('fetch-failed', `${url.host} answered with status ${upstreamStatus}. ${advice}`, {
    retryable,
    upstreamStatus,
    retryAfter: RETRY_AFTER.test(retryAfter) ? retryAfter : undefined,
  });
}

export function networkError(url: URL, error: NodeJS.ErrnoException): Problem {
  const code = error.code ?? error.name;
  const retryable = !LASTING_CODE.test(code);
  const advice = retryable ? 'Try again later.' : 'Check the address, or send the page itself.';
  return new Problem('fetch-failed', `The connection to ${url.host} failed (${code}). ${advice}`, { retryable });
}

export function badRedirect(url: URL, fault: string): Problem {
  return new Problem(
    'fetch-failed',
    `${url.host} ${fault}. Check the address and the headers, or send the page itself.`,
    {
      retryable: false,
    },
  );
}

export function notAPage(url: URL, type: string): Problem {
  return new Problem('not-html', `${url.host} sent ${type.slice(0, 100)}, not HTML. Give the address of a web page.`);
}

export function fetchTimeout(url: URL): Problem {
  return new Problem('fetch-timeout', `${url.host} did not send the whole page in time. Try again later.`);
}
