// Answers the requests of a page. It uses the DevTools protocol's Fetch domain, as Playwright's routes miss redirects.
import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { getEncoding } from 'encoding-sniffer';
import type { CDPSession, Page, WebSocketRoute } from 'playwright-core';
import { type Dispatcher, WebSocket } from 'undici';
import { badRedirect, notAPage, upstreamError } from '../loading/failures.ts';
import { cookieHeader, type Visit } from '../loading/loader.ts';
import { asBuffer, lastOf, mediaTypeOf } from '../pages/payload.ts';
import { asProblem, isProblem, type Problem } from '../problem.ts';
import { fromLatin1, toLatin1 } from './cookies.ts';
import type { Incoming, Outgoing, Traffic } from './traffic.ts';

/** Whether a page is at work on something new. What repeats itself is not: a poll, a carousel, a blinking cursor. */
export class Activity {
  private readonly seen = new Set<string>();
  private pending = new Set<Promise<unknown>>();
  private hasMoved = false;

  /** Notes a request, which its `parts` tell from others. */
  watch<T>(parts: readonly (string | Buffer)[], request: Promise<T>): Promise<T> {
    if (!this.isNew(hash('sha1', parts.join('\n')))) return request;
    const { pending } = this;
    pending.add(request);
    return request.finally(() => {
      pending.delete(request);
      this.hasMoved = true;
    });
  }

  /** Whether anything new has happened since the last call. No `fingerprint` means that the page is being replaced. */
  isBusy(fingerprint: string | undefined): boolean {
    const isBusy = fingerprint === undefined || this.isNew(fingerprint) || this.hasMoved || this.pending.size > 0;
    this.hasMoved = false;
    return isBusy;
  }

  /** Before a scroll or a press, which may well repeat a request, and need not wait for those that hang. */
  reset(): void {
    this.seen.clear();
    this.pending = new Set();
  }

  private isNew(key: string): boolean {
    return this.seen.size < this.seen.add(key).size;
  }
}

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
export interface PageToOpen {
  readonly url: URL;
  /** Where the caller sent the page itself. */
  readonly html?: string;
  /** Outranks what the fetched page declares. */
  readonly charset?: string;
  readonly acceptLanguage?: string;
  /** These two are the caller's, for the origin of `url` alone. */
  readonly authorization?: string;
  readonly cookie?: string;
}

/** `cookies` are those that the browser holds for `url`. */
function credentialsFor(
  url: URL,
  destination: PageToOpen,
  cookies: string | undefined,
): Pick<PageToOpen, 'authorization' | 'cookie'> {
  const given = url.origin === destination.url.origin ? destination : undefined;
  return { authorization: given?.authorization, cookie: cookieHeader(given?.cookie, toLatin1(cookies ?? '')) };
}

export interface RelayParts {
  readonly session: CDPSession;
  readonly mainFrame: string;
  readonly destination: PageToOpen;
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
  parts: RelayParts;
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

  async start(page: Page): Promise<void> {
    const { session, activity, report } = this.parts;
    // An answer fails when the page has dropped its request, or is closed.
    session.on('Fetch.requestPaused', (paused) => this.answer(paused).catch(() => {}));
    // Playwright gives the page a stand-in for each WebSocket. The real one is opened here, as part of its traffic.
    const routing = page.routeWebSocket(/^/, (route) => {
      const url = new URL(route.url().replace(/^ws/, 'http'));
      const close = (error?: unknown): void => {
        if (error) report(url, asProblem(error));
        route.close().catch(() => {});
      };
      return activity.watch([route.url()], connectSocket(page, route, url, this.parts, close)).catch(close);
    });
    await Promise.all([session.send('Fetch.enable'), routing]);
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
      body: asBuffer(body).toString('base64'),
    });
  }

  private async page(url: URL, paused: PausedRequest): Promise<Incoming | undefined> {
    const { destination, traffic, visit } = this.parts;
    const { maxRedirects } = traffic.settings;
    if (this.holdsPage) return undefined;
    const redirects = this.navigations++;
    if (destination.html !== undefined && !this.pressedOn) {
      const headers = { 'content-type': 'text/html; charset=utf-8' };
      return redirects === 0 ? { status: 200, headers, body: Buffer.from(destination.html) } : undefined;
    }
    if (redirects > maxRedirects) throw badRedirect(destination.url, `redirected more than ${maxRedirects} times`);
    if (redirects > 0) await visit?.beforeRedirect(url, traffic.signal);
    else if (this.pressedOn) await visit?.admit?.(url);
    const incoming = await this.exchange(url, paused);
    // The browser never sees an error's cookies, which another try may need.
    visit?.onResponse(url, incoming.status >= 400 ? [incoming.headers['set-cookie'] ?? []].flat() : []);
    return asPage(url, incoming, destination.html === undefined ? destination.charset : undefined);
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

const MOST_FRAGMENTS = 65_536;

/** Resolves when the socket is open, or has failed. The page's own opens after that. */
async function connectSocket(
  page: Page,
  route: WebSocketRoute,
  url: URL,
  { destination, traffic }: RelayParts,
  close: (error?: unknown) => void,
): Promise<void> {
  const cookies = await page.context().cookies(url.href);
  const { cookie } = credentialsFor(url, destination, cookies.map(({ name, value }) => `${name}=${value}`).join('; '));
  const dispatcher = await traffic.socketDispatcher(url);
  dispatcher.on('connectionError', (_origin, _targets, error) => close(error));
  const socket = new WebSocket(route.url(), {
    // undici reads the limit on a message from the dispatcher, whose own is 128 MB.
    dispatcher: {
      dispatch: dispatcher.dispatch.bind(dispatcher),
      webSocketOptions: { maxFragments: MOST_FRAGMENTS, maxPayloadSize: traffic.settings.maxPageBytes },
    } as unknown as Dispatcher,
    protocols: route.protocols(),
    headers: { origin: new URL(page.url()).origin, ...(cookie && { cookie }) },
  });
  socket.binaryType = 'arraybuffer';
  const pass = (message: string | Buffer, to: { send(message: string | Buffer): void }): void => {
    try {
      traffic.count(0, Buffer.byteLength(message));
      to.send(message);
    } catch (error) {
      close(error);
      socket.close();
    }
  };
  socket.onmessage = ({ data }) => pass(typeof data === 'string' ? data : Buffer.from(data), route);
  route.onMessage((message) => pass(message, socket));
  route.onClose(() => socket.close());
  await new Promise<unknown>((resolve) => {
    socket.onopen = resolve;
    socket.onclose = () => resolve(close());
  });
}
