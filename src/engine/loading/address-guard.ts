// Which addresses a fetch may connect to. Nothing here touches the network.
import { isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
/** An IPv6-only network reaches the IPv4 address in the last four bytes through this prefix. */
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
const HOST_NAME = /^[a-z0-9_.-]+$/;

const isIn = (address: Address, range: Range): boolean => address.kind() === range[0].kind() && address.match(range);

/** Only what is known to be public passes, so a range that is reserved later stays closed. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const given = ipaddr.process(text);
  const address = isIn(given, NAT64) ? ipaddr.fromByteArray(given.toByteArray().slice(12)) : given;
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || isIn(address, GLOBAL_IPV6));
}

export const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');

function rangeOf(allowance: string): Range | undefined {
  const [first] = allowance.split('/');
  if (isIP(withoutBrackets(first)) === 0) return undefined;
  if (first !== allowance) return ipaddr.isValidCIDR(allowance) ? ipaddr.parseCIDR(allowance) : undefined;
  const address = ipaddr.process(withoutBrackets(first));
  return [address, 8 * address.toByteArray().length];
}

/** False unless `host` is an address, and `listed` that address or a range that holds it. */
export function isInRange(host: string, listed: string): boolean {
  const range = rangeOf(listed);
  return range !== undefined && isIP(host) !== 0 && isIn(ipaddr.process(host), range);
}

const canonicalName = (host: string): string => domainToASCII(host).replace(/\.$/, '');

/** Whether this can stand in SKOGA_FETCH_ALLOW. */
export function isAllowance(allowance: string): boolean {
  if (rangeOf(allowance)) return true;
  const name = canonicalName(allowance);
  return !/[/:]/.test(allowance) && HOST_NAME.test(name) && isIP(name) === 0;
}

/** Whether `host`, which resolved to `address`, may be connected to. */
export type AddressGuard = (host: string, address: string) => boolean;

export function addressGuard(allowances: readonly string[]): AddressGuard {
  const ranges = allowances.map(rangeOf).filter((range) => range !== undefined);
  const names = new Set(allowances.filter((allowance) => !rangeOf(allowance)).map(canonicalName));
  return (host, address) =>
    isPublicAddress(address) ||
    names.has(canonicalName(host)) ||
    (ipaddr.isValid(address) && ranges.some((range) => isIn(ipaddr.process(address), range)));
}
