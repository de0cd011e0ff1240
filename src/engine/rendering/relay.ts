// Answers the requests of a page. It uses the DevTools protocol's Fetch domain, as Playwright's routes miss redirects.
import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer';
import type { CDPSession } from 'playwright-core';
import { badRedirect, notAPage, upstreamError } from '../loading/failures.ts';
import type { Visit } from '../loading/loader.ts';
import { lastOf, mediaTypeOf } from '../pages/payload.ts';
import { asProblem, isProblem, type Problem } from '../problem.ts';
import type { Activity } from './activity.ts';
import { cookieHeader, fromLatin1 } from './cookies.ts';
import type { Incoming, Outgoing, Traffic } from './traffic.ts';

/** What is used of `Fetch.requestPaused`. */
interface PausedRequest {
  readonly requestId: string;
  readonly frameId: string;
  readonly resourceType: string;
  readonly request: {
    readonly url: string;
    readonly method: string;
    readonly headers: Readonly<Record<string, string>>;
    readonly postDataEntries?: readonly { readonly bytes?: string }[];
  };
}

/** The page to open. */
export interface Destination {
  readonly url: URL;
  /** Where the caller sent the page itself. */
  readonly document?: Incoming;
  /** Outranks what the fetched page declares. */
  readonly charset?: string;
  readonly acceptLanguage?: string;
  /** These two are the caller's, for the origin of `url` alone. */
  readonly authorization?: string;
  readonly cookie?: string;
}

/** `cookies` are those that the browser holds for `url`. */
export function credentialsFor(
  url: URL,
  destination: Destination,
  cookies: string | undefined,
): Pick<Destination, 'authorization' | 'cookie'> {
  const given = url.origin === destination.url.origin ? destination : undefined;
  return { authorization: given?.authorization, cookie: cookieHeader(given?.cookie, cookies) };
}

export interface RelayParts {
  readonly session: CDPSession;
  readonly mainFrame: string;
  readonly destination: Destination;
  readonly traffic: Traffic;
  readonly activity: Activity;
  /** Where the page is one of a list that is followed. */
  readonly visit: Visit | undefined;
  /** Ends the render. */
  readonly fail: (error: unknown) => void;
  /** A request failed, and the page goes on without it. */
  readonly report: (url: URL, problem: Problem) => void;
}

/** The base of a page that came with no address. Nothing is asked of it. */
export const NO_ADDRESS = 'http://page.invalid/';

const NOT_LOADED = new Set(['Font', 'Media', 'TextTrack', 'Manifest', 'Prefetch', 'Ping', 'CSPViolationReport']);
/** It stands in for every picture. After an error, many pages would swap the picture's address for a placeholder's. */
const BLANK_PICTURE: Incoming = {
  status: 200,
  headers: { 'content-type': 'image/svg+xml', 'access-control-allow-origin': '*' },
  body: Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"/>'),
};
/** They describe the bytes as they were sent, or would start a download. */
const DROPPED_HEADERS = new Set(['content-encoding', 'content-length', 'transfer-encoding', 'content-disposition']);
/** Careless servers send pages as plain text or as octets. */
const MAY_BE_HTML = /html|^text\/plain$|\/octet-stream$/;

const HEAD_BYTES = 64 * 1024;

/** The response that becomes the page, to be read as a fetched one is: as HTML, and by default in UTF-8. */
function asPage(url: URL, incoming: Incoming, asked: string | undefined): Incoming {
  const { status, headers, body } = incoming;
  if (status >= 300 && status < 400 && headers.location !== undefined) return incoming;
  if (status >= 300) throw upstreamError(url, status, lastOf(headers['retry-after']));
  const type = mediaTypeOf(headers);
  if (type && !MAY_BE_HTML.test(type.essence)) throw notAPage(url, type.essence);
  const isPlain =
    isUtf8(body) && getEncoding(body, { defaultEncoding: 'utf-8', maxBytes: HEAD_BYTES }).toLowerCase() === 'utf-8';
  const charset = asked ?? type?.params.get('charset') ?? (isPlain ? 'utf-8' : undefined);
  const essence = type?.essence.includes('xhtml') ? type.essence : 'text/html';
  return { ...incoming, headers: { ...headers, 'content-type': charset ? `${essence}; charset=${charset}` : essence } };
}

export class Relay {
  /** Once set, the page is kept from leaving, which would lose the records that it has. */
  holdsPage = false;
  /** Why the first of the scripts' requests for data failed, since this was last cleared. */
  failure: unknown;
  private parts: RelayParts;
  private navigations = 0;
  /** Once Next has been pressed, the host of the page that it was on. */
  private pressedOn: string | undefined;

  constructor(parts: RelayParts) {
    this.parts = parts;
  }

  /** Next may lead to another document. That, and the data asked of the page's host, must be allowed as a link is. */
  beforeNext(page: URL, visit: Visit | undefined): void {
    this.parts = { ...this.parts, visit };
    this.pressedOn = page.host;
    this.holdsPage = false;
    this.navigations = 0;
    this.failure = undefined;
  }

  async start(): Promise<void> {
    // An answer fails when the page has dropped its request, or is closed.
    this.parts.session.on('Fetch.requestPaused', (paused) => this.answer(paused).catch(() => {}));
    await this.parts.session.send('Fetch.enable');
  }

  private async answer(paused: PausedRequest): Promise<void> {
    const { session, mainFrame, fail, report } = this.parts;
    const { requestId } = paused;
    const url = new URL(paused.request.url);
    const isPage = paused.resourceType === 'Document' && paused.frameId === mainFrame;
    const incoming = await (isPage ? this.page(url, paused) : this.resource(url, paused)).catch((error) => {
      if (isPage || isProblem(error, 'overloaded')) fail(error);
      else report(url, asProblem(error));
    });
    if (!incoming) {
      // Only an aborted navigation leaves the page in place of an error page.
      await session.send('Fetch.failRequest', { requestId, errorReason: isPage ? 'Aborted' : 'Failed' });
      return;
    }
    const { status, headers, body } = incoming;
    await session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: status,
      // Chromium has no phrase for a status such as 419, and needs one.
      responsePhrase: 'Relayed',
      responseHeaders: Object.entries(headers)
        .filter(([name]) => !DROPPED_HEADERS.has(name))
        .flatMap(([name, values = []]) => [values].flat().map((value) => ({ name, value: fromLatin1(value) }))),
      body: Buffer.from(body.buffer, body.byteOffset, body.byteLength).toString('base64'),
    });
  }

  private async page(url: URL, paused: PausedRequest): Promise<Incoming | undefined> {
    const { destination, traffic, visit } = this.parts;
    const { maxRedirects } = traffic.settings;
    if (this.holdsPage) return undefined;
    const redirects = this.navigations++;
    if (destination.document && !this.pressedOn) return redirects === 0 ? destination.document : undefined;
    if (redirects > maxRedirects) throw badRedirect(destination.url, `redirected more than ${maxRedirects} times`);
    if (redirects > 0) await visit?.beforeRedirect(url, traffic.signal);
    else if (this.pressedOn) await visit?.admit?.(url);
    const incoming = await this.exchange(url, paused);
    // The browser never sees an error's cookies, which another try may need.
    visit?.onResponse(url, incoming.status >= 400 ? [incoming.headers['set-cookie'] ?? []].flat() : []);
    return asPage(url, incoming, destination.charset);
  }

  private async resource(url: URL, paused: PausedRequest): Promise<Incoming | undefined> {
    if (paused.resourceType === 'Image' || url.pathname === '/favicon.ico') return BLANK_PICTURE;
    if (NOT_LOADED.has(paused.resourceType) || url.href.startsWith(NO_ADDRESS)) return undefined;
    if (paused.resourceType !== 'XHR' && paused.resourceType !== 'Fetch') return this.exchange(url, paused);
    try {
      if (url.host === this.pressedOn) await this.parts.visit?.admit?.(url);
      const incoming = await this.exchange(url, paused);
      if (incoming.status >= 400) this.failure ??= upstreamError(url, incoming.status);
      return incoming;
    } catch (error) {
      this.failure ??= error;
      throw error;
    }
  }

  private exchange(url: URL, { request }: PausedRequest): Promise<Incoming> {
    const { destination, traffic, activity } = this.parts;
    const { method, postDataEntries } = request;
    const { cookie, ...others } = Object.fromEntries(
      Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const headers: Outgoing['headers'] = {
      ...credentialsFor(url, destination, cookie),
      ...others,
      'accept-encoding': 'gzip, deflate, br',
      ...(destination.acceptLanguage && { 'accept-language': destination.acceptLanguage }),
    };
    const body =
      postDataEntries && Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
    return activity.watch([method, url.href, body ?? ''], traffic.exchange(url, { method, headers, body }));
  }
}
