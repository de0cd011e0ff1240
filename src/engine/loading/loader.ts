// How the engine gets a page that it was given only the address of. A loader may wrap another, or choose among several.
import type { CookieJar } from 'tough-cookie';
import type { RequestOptions } from '../options.ts';
import type { Payload } from '../pages/payload.ts';
import type { OriginClient } from './connection.ts';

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
  /** The Cookie header: the caller's own, with what the site has set. */
  cookieFor(url: URL, given: string | undefined): string | undefined;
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

export interface PageLoader {
  /** Loads in progress. */
  readonly open: number;
  /** Throws a `Problem`. */
  load(request: PageRequest, context?: LoadContext): Promise<LoadedPage>;
}
