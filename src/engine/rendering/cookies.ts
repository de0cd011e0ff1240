// The cookies of a rendered page. The site's own pass between the browser and the run's jar. The caller's stay out of
// the browser, which would send them to every port and scheme of the host.
import type { BrowserContext, Cookie as BrowserCookie } from 'playwright-core';
import type { Cookie } from 'tough-cookie';
import type { Visit } from '../loading/loader.ts';

/** undici has a header's bytes as Latin-1, and the browser has their text in UTF-8. */
export const fromLatin1 = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();
export const toLatin1 = (text: string): string => Buffer.from(text).toString('latin1');

const SAME_SITE: Record<string, BrowserCookie['sameSite']> = { strict: 'Strict', lax: 'Lax', none: 'None' };

function forBrowser(cookie: Cookie): Parameters<BrowserContext['addCookies']>[0][number] {
  const { key, value, domain, hostOnly, path, secure, httpOnly, sameSite = '' } = cookie;
  const expires = cookie.expiryTime() as number;
  return {
    name: fromLatin1(key),
    value: fromLatin1(value),
    domain: `${hostOnly ? '' : '.'}${domain}`,
    path: path ?? '/',
    expires: expires === Number.POSITIVE_INFINITY ? -1 : Math.max(1, expires / 1000),
    secure,
    httpOnly,
    sameSite: SAME_SITE[sameSite],
  };
}

/** A Set-Cookie header, and an address that may set it. */
function forJar({ name, value, domain, path, expires, secure, httpOnly, sameSite }: BrowserCookie): [URL, string] {
  const attributes = [
    `Path=${path}`,
    `SameSite=${sameSite}`,
    domain.startsWith('.') && `Domain=${domain}`,
    expires >= 0 && `Expires=${new Date(1000 * expires).toUTCString()}`,
    secure && 'Secure',
    httpOnly && 'HttpOnly',
  ];
  const header = [`${name}=${value}`, ...attributes].filter(Boolean).join('; ');
  return [new URL(`https://${domain.replace(/^\./, '')}`), toLatin1(header)];
}

const placeOf = ({ domain, path, name }: BrowserCookie): string => [domain, path, name].join('\n');

export class SiteCookies {
  private readonly context: BrowserContext;
  /** What the browser held when the jar was last brought up to date. */
  private known = new Map<string, BrowserCookie>();

  constructor(context: BrowserContext) {
    this.context = context;
  }

  /** Gives the browser what the site of `url` has set so far in this run. It passes over one that it finds invalid. */
  async restore(visit: Visit, url: URL): Promise<void> {
    const cookies = await visit.jarFor(url).store.getAllCookies();
    await Promise.allSettled(cookies.map((cookie) => this.context.addCookies([forBrowser(cookie)])));
    this.known = await this.held();
  }

  /** Tells the jar what was set or deleted since, and no more: other pages share the jar. */
  async save(visit: Visit): Promise<void> {
    const [before, now] = [this.known, await this.held()];
    const deleted = [...before.values()].filter((cookie) => !now.has(placeOf(cookie)));
    const changed = [...now.values()].filter((cookie) => before.get(placeOf(cookie))?.value !== cookie.value);
    for (const [url, header] of [...deleted.map((cookie) => ({ ...cookie, expires: 0 })), ...changed].map(forJar)) {
      visit.jarFor(url).setCookieSync(header, url.href, { ignoreError: true });
    }
    this.known = now;
  }

  private async held(): Promise<Map<string, BrowserCookie>> {
    return new Map((await this.context.cookies()).map((cookie) => [placeOf(cookie), cookie]));
  }
}
