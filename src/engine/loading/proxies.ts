// Which proxy an address is fetched through. undici's EnvHttpProxyAgent reads the same variables, but it would choose
// by the address that the guard has checked, where NO_PROXY lists names.
import { Problem } from '../problem.ts';
import { basicAuthorization } from '../request.ts';
import { isInRange, withoutBrackets } from './address-guard.ts';

/** Each proxy with the name of the variable that gave it, for messages. */
export interface Proxies {
  readonly http?: readonly [variable: string, address: string];
  readonly https?: readonly [variable: string, address: string];
  /** The entries of NO_PROXY. */
  readonly except: readonly string[];
}

/** SKOGA_PROXY is for every fetch. Without it the usual variables count, in lower case before upper. */
export function proxiesIn(environment: Readonly<Record<string, string | undefined>>): Proxies | undefined {
  function first(...names: string[]): Proxies['http'] {
    const name = names.find((each) => environment[each]);
    return name === undefined ? undefined : [name, environment[name] as string];
  }
  const own = first('SKOGA_PROXY');
  if (own) return { http: own, https: own, except: [] };
  const http = first('http_proxy', 'HTTP_PROXY');
  const https = first('https_proxy', 'HTTPS_PROXY') ?? http;
  const except =
    first('no_proxy', 'NO_PROXY')?.[1]
      .toLowerCase()
      .match(/[^,\s]+/g) ?? [];
  return https && { http, https, except };
}

/** An entry is `*`, a name with all below it, an address or a CIDR range. It may name a port. */
function isListed(url: URL, entry: string): boolean {
  const [, listed = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port !== undefined && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const host = withoutBrackets(url.hostname).replace(/\.$/, '');
  return listed === '*' || `.${host}`.endsWith(`.${listed.replace(/^\*?\.|\.$/g, '')}`) || isInRange(host, listed);
}

/** The options of undici's ProxyAgent, which by itself sends no user without a password, and throws on a bare `%`. */
export function proxyFor(url: URL, proxies: Proxies | undefined): { uri: string; token?: string } | undefined {
  const chosen = url.protocol === 'https:' ? proxies?.https : proxies?.http;
  if (chosen === undefined || proxies?.except.some((entry) => isListed(url, entry))) return undefined;
  const [variable, address] = chosen;
  const proxy = URL.parse(address.includes('://') ? address : `http://${address}`);
  if (proxy?.protocol !== 'http:' && proxy?.protocol !== 'https:') {
    const detail = `${variable} must be an address such as http://HOST:3128. Mend it, or list ${url.hostname} in NO_PROXY.`;
    throw new Problem('fetch-failed', detail, { retryable: false });
  }
  return { uri: proxy.origin, token: basicAuthorization(proxy) };
}
