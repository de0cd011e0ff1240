// A connection that the address guard has passed.
import { lookup } from 'node:dns';
import { setMaxListeners } from 'node:events';
import { isIP, type LookupFunction } from 'node:net';
import type { Client } from 'undici';
import { Problem } from '../problem.ts';
import { type AddressGuard, withoutBrackets } from './address-guard.ts';

/** Sites with long security policies pass undici's 16 KB. */
const MOST_HEADER_BYTES = 128 * 1024;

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

/**
 * Each request has a connection of its own, so the bound on fetches is a bound on sockets too.
 * `signal` is its only time limit, and closes it at any stage.
 */
export async function openClient(url: URL, permits: AddressGuard, signal: AbortSignal): Promise<Client> {
  // A lookup never sees a literal address. `URL` has brought spellings such as 0x7f.1 to the usual one.
  const host = withoutBrackets(url.hostname);
  if (isIP(host) !== 0 && !permits(host, host)) throw addressRefused(url.hostname);
  // A service that is sent its pages never needs undici.
  const { Client } = await import('undici');
  // The socket of each redirect leaves a listener on the signal, which lives only as long as the fetch.
  setMaxListeners(0, signal);
  return new Client(url.origin, {
    connect: { lookup: guardedLookup(permits), signal, timeout: 0, maxCachedSessions: 0 },
    headersTimeout: 0,
    bodyTimeout: 0,
    maxHeaderSize: MOST_HEADER_BYTES,
  });
}
