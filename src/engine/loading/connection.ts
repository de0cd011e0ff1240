// A connection that the address guard has passed, direct or through a proxy.
import { lookup } from 'node:dns';
import { once, setMaxListeners } from 'node:events';
import { isIP, type LookupFunction } from 'node:net';
import type { Dispatcher } from 'undici';
import { Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';
import { type AddressGuard, addressGuard, withoutBrackets } from './address-guard.ts';
import { proxyFor } from './proxies.ts';

/** Sites with long security policies pass undici's 16 KB. A signal is the only time limit. */
const LIMITS = { maxHeaderSize: 128 * 1024, headersTimeout: 0, bodyTimeout: 0 };

interface OriginRequest extends Pick<Dispatcher.RequestOptions, 'method' | 'path' | 'body'> {
  readonly headers: Readonly<Record<string, string | undefined>>;
  /** Closes the connection, at any stage. */
  readonly signal: AbortSignal;
}

/** To one origin, for one request at a time. */
export interface OriginClient {
  /** For what needs more than `request`, such as a WebSocket. */
  readonly dispatcher: Dispatcher;
  request(request: OriginRequest): Promise<Dispatcher.ResponseData>;
  destroy(): Promise<void>;
}

function addressRefused(host: string): Problem {
  return new Problem(
    'address-refused',
    `${host} is not a public address. Send the page itself, or list the host in SKOGA_FETCH_ALLOW.`,
  );
}

/** The socket connects to the very addresses that were checked, so a second DNS answer cannot swap them. */
function guardedLookup(permits: AddressGuard): LookupFunction {
  return (host, options, callback) => {
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error) return callback(error, []);
      const permitted = found.filter(({ address }) => permits(host, address));
      if (permitted.length === 0) callback(addressRefused(host), []);
      else if (options.all) callback(null, permitted);
      else callback(null, permitted[0].address, permitted[0].family);
    });
  };
}

/** A proxy would look the name up again, so it is given the address that was checked. A listed name needs no check. */
async function originForProxy(url: URL, permits: AddressGuard, signal: AbortSignal): Promise<string> {
  const host = withoutBrackets(url.hostname);
  if (isIP(host) !== 0 || permits(host, '')) return url.origin;
  const address = await new Promise<string>((resolve, reject) => {
    once(signal, 'abort').then(() => reject(signal.reason));
    guardedLookup(permits)(host, { all: true }, (error, found) => {
      // Behind a proxy, a machine often cannot look up outside names at all.
      if (error?.syscall === 'getaddrinfo') {
        const detail = `${host} cannot be looked up (${error.code}), so the address guard cannot pass it to the proxy. Check the address, or list the host in SKOGA_FETCH_ALLOW.`;
        reject(new Problem('fetch-failed', detail, { retryable: error.code !== 'ENOTFOUND' }));
      } else if (error || typeof found === 'string') reject(error);
      // Not every proxy has IPv6.
      else resolve(found.find(({ family }) => family === 4)?.address ?? `[${found[0].address}]`);
    });
  });
  return Object.assign(new URL(url.origin), { hostname: address }).origin;
}

/** `signal` ends the opening alone. */
export async function openClient(
  url: URL,
  settings: Pick<Settings, 'fetchAllow' | 'proxy'>,
  signal: AbortSignal,
): Promise<OriginClient> {
  const permits = addressGuard(settings.fetchAllow);
  // A lookup never sees a literal address. `URL` has brought spellings such as 0x7f.1 to the usual one.
  const host = withoutBrackets(url.hostname);
  if (isIP(host) !== 0 && !permits(host, host)) throw addressRefused(url.hostname);
  const proxy = proxyFor(url, settings.proxy);
  // A service that is sent its pages never needs undici.
  const { Client, ProxyAgent } = await import('undici');
  const origin = proxy ? await originForProxy(url, permits, signal) : url.origin;
  // undici lets go of a socket that is still connecting only by that socket's own signal.
  const closer = new AbortController();
  setMaxListeners(0, closer.signal);
  const socket = { signal: closer.signal, timeout: 0, maxCachedSessions: 0 };
  const connection = proxy
    ? new ProxyAgent({ ...LIMITS, ...proxy, proxyTls: socket, connections: 1 })
    : new Client(origin, { ...LIMITS, connect: { ...socket, lookup: guardedLookup(permits) } });
  const dispatcher =
    origin === url.origin
      ? connection
      : connection.compose((dispatch) => (sent, handler) => {
          // The certificate is checked against this header's name.
          return dispatch({ ...sent, origin, headers: { ...(sent.headers as object), host: url.host } }, handler);
        });
  const destroy = (): Promise<void> => {
    closer.abort();
    return connection.destroy();
  };
  async function request(sent: OriginRequest): Promise<Dispatcher.ResponseData> {
    sent.signal.throwIfAborted();
    sent.signal.addEventListener('abort', destroy);
    try {
      const response = await dispatcher.request({ ...sent, origin: url.origin });
      // Closing the connection on a body that nobody reads raises an error.
      response.body.on('error', () => {});
      return response;
    } finally {
      sent.signal.removeEventListener('abort', destroy);
    }
  }
  return { dispatcher, request, destroy };
}
