// What a caller is told when a fetch goes wrong, and whether another try could help.
import { Problem } from '../problem.ts';

const PASSING_STATUSES = new Set([408, 425, 429]);
/** An unknown name, a bad certificate and a failed handshake are the same tomorrow. */
const LASTING_CODE = /^ENOTFOUND$|CERT|^UNABLE_TO_|^INVALID_|^EPROTO$|^ERR_(?:SSL|TLS)_(?!.*BAD_RECORD_MAC)/;
/** So is an answer that is not HTTP, which undici tells from a broken connection by its message alone. */
const NOT_HTTP = /HTTP\/1.1 protocol \((?!Invalid EOF)|^bad (?:response|upgrade)|^Headers Overflow/;
/** The date forms of RFC 9110: the usual one or RFC 850's, and asctime's. */
const HTTP_DATE = /^[a-z]+, \d\d?[ -][a-z]{3}[ -]\d{2,4} [\d:]{8} \S+$|^[a-z]{3} [a-z]{3} +\d\d? [\d:]{8} \d{4}$/i;
const PROXY_STATUS = /^Proxy response \((\d+)\)/;

const isPassing = (status: number): boolean => status >= 500 || PASSING_STATUSES.has(status);

/** In whole seconds, or as a date in the usual form. */
function usualRetryAfter(value: string): string | undefined {
  if (/^\d{1,10}(?:\.\d+)?$/.test(value)) return String(Math.ceil(Number(value)));
  const time = HTTP_DATE.test(value) ? Date.parse(value.includes(',') ? value : `${value} GMT`) : Number.NaN;
  return Number.isNaN(time) ? undefined : new Date(time).toUTCString();
}

export function upstreamError(url: URL, upstreamStatus: number, retryAfter = ''): Problem {
  const retryable = isPassing(upstreamStatus);
  const advice = retryable ? 'Try again later.' : 'Check the address and the headers, or send the page itself.';
  return new Problem('fetch-failed', `${url.host} answered with status ${upstreamStatus}. ${advice}`, {
    retryable,
    upstreamStatus,
    retryAfter: usualRetryAfter(retryAfter),
  });
}

/** For whatever a request threw. `hasHead` says that the response had begun. */
export function fetchProblem(url: URL, thrown: unknown, signal: AbortSignal, hasHead: boolean): Problem {
  if (thrown instanceof Problem) return thrown;
  if (signal.aborted) return fetchTimeout(url);
  const error = thrown as NodeJS.ErrnoException;
  const proxyStatus = PROXY_STATUS.exec(error.message)?.[1];
  if (proxyStatus) {
    const detail = `The proxy answered with status ${proxyStatus} when asked for ${url.host}. Check the proxy of SKOGA_PROXY, HTTPS_PROXY or HTTP_PROXY, and that it allows CONNECT.`;
    return new Problem('fetch-failed', detail, { retryable: isPassing(Number(proxyStatus)) });
  }
  const code = error.code ?? error.name;
  const hasTwoLengths = !hasHead && code === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH';
  const retryable = !(LASTING_CODE.test(code) || NOT_HTTP.test(error.message) || hasTwoLengths);
  const advice = retryable ? 'Try again later.' : 'Check the address, or send the page itself.';
  return new Problem('fetch-failed', `The connection to ${url.host} failed (${code}). ${advice}`, { retryable });
}

export function badRedirect(url: URL, fault: string): Problem {
  const detail = `${url.host} ${fault}. Check the address and the headers, or send the page itself.`;
  return new Problem('fetch-failed', detail, { retryable: false });
}

export function notAPage(url: URL, type: string): Problem {
  return new Problem('not-html', `${url.host} sent ${type.slice(0, 100)}, not HTML. Give the address of a web page.`);
}

export function fetchTimeout(url: URL): Problem {
  return new Problem('fetch-timeout', `${url.host} did not send the whole page in time. Try again later.`);
}

/** Whether it is how servers refuse a page number or an offset that is too high. */
export const mayBePastEnd = ({ extras }: Problem): boolean =>
  [400, 404, 410, 416, 422].includes(extras.upstreamStatus ?? 0);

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
