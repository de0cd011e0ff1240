// Fetches a page from a server that cannot be trusted.

import { unescape as percentDecode } from 'node:querystring';
import { within } from '../deadline.ts';
import { lastOf, mediaTypeOf, type Payload, pageLimit, readPayload } from '../pages/payload.ts';
import { overloaded, Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';
import { type AddressGuard, addressGuard } from './address-guard.ts';
import { openClient } from './connection.ts';
import { badRedirect, fetchTimeout, networkError, notAPage, upstreamError } from './failures.ts';
import type { LoadContext, LoadedPage, PageLoader, PageRequest } from './loader.ts';

type RequestHeaders = Readonly<Record<string, string | undefined>>;
type FetchSettings = Pick<Settings, 'fetchAllow' | 'fetchTimeoutMs' | 'maxFetches' | 'maxPageBytes' | 'maxRedirects'>;

const DEFAULT_HEADERS: RequestHeaders = {
  'user-agent': 'Mozilla/5.0 (compatible; skoga)',
  accept: 'text/html,application/xhtml+xml,*/*;q=0.1',
  'accept-encoding': 'gzip, deflate, br',
};
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Careless servers send pages as plain text or as octets. Their content decides. */
const MAY_BE_HTML = /html|[/+]xml$|^text\/plain$|\/octet-stream$/;

export class HttpLoader implements PageLoader {
  open = 0;
  private readonly settings: FetchSettings;
  private readonly permits: AddressGuard;

  constructor(settings: FetchSettings) {
    this.settings = settings;
    this.permits = addressGuard(settings.fetchAllow);
  }

  async load(request: PageRequest, { signal, reserve }: LoadContext = {}): Promise<LoadedPage> {
    const { maxFetches, fetchTimeoutMs } = this.settings;
    if (this.open >= maxFetches) throw overloaded(`${maxFetches} fetches are in progress.`);
    this.open++;
    try {
      return await within(fetchTimeoutMs, signal, (signal) => this.follow(request, signal, reserve));
    } finally {
      this.open--;
    }
  }

  private async follow(
    request: PageRequest,
    signal: AbortSignal,
    reserve: LoadContext['reserve'],
  ): Promise<LoadedPage> {
    const { maxRedirects } = this.settings;
    const first = new URL(request.url);
    let url = first;
    let headers: RequestHeaders = { ...DEFAULT_HEADERS, authorization: basicAuthorization(first), ...request.headers };
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      url.username = url.password = '';
      const result = await this.get(url, headers, signal, reserve);
      if (!(result instanceof URL)) return { url: url.href, page: result };
      if (result.origin !== url.origin) headers = { ...headers, cookie: undefined, authorization: undefined };
      url = result;
    }
    throw badRedirect(first, `redirected more than ${maxRedirects} times`);
  }

  /** One request. It gives the page, or where to ask next. */
  private async get(
    url: URL,
    sent: RequestHeaders,
    signal: AbortSignal,
    reserve: LoadContext['reserve'],
  ): Promise<Payload | URL> {
    const client = await openClient(url, this.permits, signal);
    let stage: 'head' | 'body' = 'head';
    try {
      const path = url.pathname + url.search;
      const { statusCode, headers, body } = await client.request({ method: 'GET', path, headers: sent, signal });
      stage = 'body';
      // Closing the connection on a body that nobody reads raises an error.
      body.on('error', () => {});
      const location = lastOf(headers.location);
      if (REDIRECTS.has(statusCode) && location !== undefined) return redirectTarget(url, location);
      if (statusCode >= 300) throw upstreamError(url, statusCode, lastOf(headers['retry-after']));
      const type = mediaTypeOf(headers)?.essence;
      if (type !== undefined && !MAY_BE_HTML.test(type)) throw notAPage(url, type);
      return await readPayload(body, headers, { ...pageLimit(this.settings.maxPageBytes), reserve, signal });
    } catch (error) {
      if (error instanceof Problem) throw error;
      throw signal.aborted ? fetchTimeout(url) : networkError(url, error as Error, stage);
    } finally {
      await client.destroy();
    }
  }
}

function basicAuthorization({ username, password }: URL): string | undefined {
  if (username === '' && password === '') return undefined;
  return `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`;
}

function redirectTarget(from: URL, location: string): URL {
  // undici reads headers as Latin-1. Escaping the bytes keeps an address such as /thé in the server's own charset.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = URL.canParse(escaped, from.href) ? new URL(escaped, from) : undefined;
  if (target?.protocol === 'http:' || target?.protocol === 'https:') return target;
  throw badRedirect(from, 'redirected to an address that is not http or https');
}
