// How the engine gets a page that it was given only the address of, from a server that cannot be trusted.
import type { CookieJar } from 'tough-cookie';
import type { Dispatcher } from 'undici';
import { settledWithin, within } from '../concurrency.ts';
import type { RequestOptions } from '../options.ts';
import { lastOf, mediaTypeOf, type Payload, pageLimit, readPayload } from '../pages/payload.ts';
import { overloaded } from '../problem.ts';
import { basicAuthorization, withoutPassword } from '../request.ts';
import type { Settings } from '../settings.ts';
import { type OriginClient, openClient } from './connection.ts';
import { badRedirect, fetchProblem, notAPage, upstreamError } from './failures.ts';

/** It holds all of the request's options, so a loader reads those that concern it. */
export interface PageRequest extends Partial<RequestOptions> {
  /** An http or https address. */
  readonly url: string;
  /** A form's fields, URL-encoded. They make the request a POST. */
  readonly body?: string;
  /** It is the page behind a scripted Next, on the page at `url` that a browser still shows. */
  readonly press?: true;
}

/** What the loads of one run share. A load without it is one plain request, on a connection of its own. */
export interface Visit {
  /** Waits for the host's turn, or throws where the address must not be asked for. */
  beforeRedirect(url: URL, signal?: AbortSignal): Promise<void>;
  /** Throws where the address must not be asked for. It does not wait for the host's turn. */
  admit?(url: URL): Promise<unknown>;
  /** The cookies that the address's site has set. */
  jarFor(url: URL): CookieJar;
  onResponse(url: URL, setCookies: readonly string[]): void;
  /** An idle connection to that origin. */
  takeClient(url: URL): OriginClient | undefined;
  keepClient(url: URL, client: OriginClient): void;
}

export interface LoadContext {
  /** Aborts when the time is up, or nobody waits for the page any more. */
  readonly signal?: AbortSignal;
  /** Asked before the page takes memory, and may throw `overloaded`. */
  readonly reserve?: (bytes: number) => void;
  readonly visit?: Visit;
}

export interface LoadedPage {
  /** The address after redirects. */
  readonly url: string;
  /** Still compressed. */
  readonly page: Payload;
  /** The address that the `Link` header calls `next`. */
  readonly nextPage?: string;
}

/** The Cookie header: the caller's `given` cookies, and those that the site has `set`, which outrank them. */
export function cookieHeader(given: string | undefined, set: string): string | undefined {
  const names = new Set(set.split('; ').map((pair) => pair.split('=')[0]));
  const own = given?.split(/;\s*/).filter((pair) => !names.has(pair.split('=')[0])) ?? [];
  return [...own, set].filter(Boolean).join('; ') || undefined;
}

type RequestHeaders = Readonly<Record<string, string | undefined>>;

const DEFAULT_HEADERS: RequestHeaders = {
  'user-agent': 'Mozilla/5.0 (compatible; skoga)',
  accept: 'text/html,application/xhtml+xml,application/json;q=0.9,*/*;q=0.1',
  'accept-encoding': 'gzip, deflate, br',
};
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** After the others, a POST goes on as a GET. */
const REDIRECTS_WITH_BODY = new Set([307, 308]);
/** Careless servers send pages as plain text or as octets. Their content decides. */
const MAY_BE_PAGE = /html|json$|[/+]xml$|^text\/plain$|\/octet-stream$|mimearchive$|^multipart\/related$|\/rfc822$/;
/** A connection serves again once the body of its redirect or error has been read, which is worth a short wait. */
const DRAIN_MS = 100;

/** One request of a load, which has another for each redirect. */
interface Hop {
  readonly url: URL;
  readonly body: string | undefined;
}

export class HttpLoader {
  /** Loads in progress. */
  open = 0;
  private readonly settings: Settings;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** Throws a `Problem`. */
  async load(request: PageRequest, context: LoadContext = {}): Promise<LoadedPage> {
    const { maxRedirects, fetchTimeoutMs } = this.settings;
    const first = new URL(request.url);
    let hop: Hop = { url: first, body: request.body };
    let headers: RequestHeaders = { ...DEFAULT_HEADERS, authorization: basicAuthorization(first), ...request.headers };
    let timeLeftMs = fetchTimeoutMs;
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      const { url } = hop;
      url.username = url.password = '';
      // The wait for a host's turn is no part of the fetch's time.
      if (redirects > 0) await context.visit?.beforeRedirect(url, context.signal);
      const started = performance.now();
      const result = await within(timeLeftMs, context.signal, (signal) =>
        this.send(hop, headers, { ...context, signal }),
      );
      timeLeftMs -= performance.now() - started;
      if ('page' in result) return result;
      if (result.url.origin !== url.origin) {
        if (result.body !== undefined) throw badRedirect(url, 'redirected a form to another origin');
        headers = { ...headers, cookie: undefined, authorization: undefined };
      }
      hop = result;
    }
    throw badRedirect(first, `redirected more than ${maxRedirects} times`);
  }

  /** One request. It gives the page, or where to ask next. */
  private async send(
    { url, body: form }: Hop,
    given: RequestHeaders,
    { signal, reserve, visit }: LoadContext & { readonly signal: AbortSignal },
  ): Promise<LoadedPage | Hop> {
    const { maxFetches, maxPageBytes } = this.settings;
    if (this.open >= maxFetches) throw overloaded(`${maxFetches} fetches are in progress.`);
    this.open++;
    let client: OriginClient | undefined;
    let response: Dispatcher.ResponseData | undefined;
    try {
      client = visit?.takeClient(url) ?? (await openClient(url, this.settings, signal));
      const set = visit?.jarFor(url).getCookieStringSync(url.href);
      const sent = set ? { ...given, cookie: cookieHeader(given.cookie, set) } : given;
      const get = { method: 'GET', path: url.pathname + url.search, headers: sent, signal } as const;
      // Sites that guard against forged forms look at `Origin`.
      const ofForm = { 'content-type': 'application/x-www-form-urlencoded', origin: url.origin };
      response = await client.request(
        form === undefined ? get : { ...get, method: 'POST', headers: { ...sent, ...ofForm }, body: form },
      );
      const { statusCode, headers, body } = response;
      visit?.onResponse(url, [headers['set-cookie'] ?? []].flat());
      if (visit && statusCode >= 300) await settledWithin(DRAIN_MS, body.dump());
      const location = lastOf(headers.location);
      if (REDIRECTS.has(statusCode) && location !== undefined) {
        const target = addressIn(location, url);
        if (target === undefined) throw badRedirect(url, 'redirected to an address that is not http or https');
        return { url: target, body: REDIRECTS_WITH_BODY.has(statusCode) ? form : undefined };
      }
      if (statusCode >= 300) throw upstreamError(url, statusCode, lastOf(headers['retry-after']));
      const type = mediaTypeOf(headers)?.essence;
      if (type !== undefined && !MAY_BE_PAGE.test(type)) throw notAPage(url, type);
      const page = await readPayload(body, headers, { ...pageLimit(maxPageBytes), reserve, signal });
      return { url: url.href, page, nextPage: await nextPageIn(headers.link, url) };
    } catch (error) {
      throw fetchProblem(url, error, signal, response !== undefined);
    } finally {
      this.open--;
      if (client && visit && response?.body.readableEnded) visit.keepClient(url, client);
      else await client?.destroy();
    }
  }
}

/** An http or https address that a header names. */
function addressIn(location: string, from: URL): URL | undefined {
  // undici reads headers as Latin-1. Escaping the bytes keeps an address such as /thé in the server's own charset.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = URL.parse(escaped, from.href);
  return target?.protocol === 'http:' || target?.protocol === 'https:' ? target : undefined;
}

async function nextPageIn(header: string | string[] | undefined, from: URL): Promise<string | undefined> {
  if (header === undefined) return undefined;
  const { default: LinkHeader } = await import('http-link-header');
  for (const line of [header].flat()) {
    try {
      // A link with an anchor is about another resource.
      const next = LinkHeader.parse(line)
        .rel('next')
        .find(({ anchor }) => anchor === undefined);
      const address = next && addressIn(next.uri, from);
      if (address) return withoutPassword(address.href);
    } catch {
      // A malformed line names no page.
    }
  }
  return undefined;
}
