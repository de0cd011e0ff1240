// How the engine gets a page that it was given only the address of. A loader may wrap another, or choose among several.
import type { RequestOptions } from '../options.ts';
import type { Payload } from '../pages/payload.ts';

/** It holds all of the request's options, so a loader reads those that concern it. */
export interface PageRequest extends Partial<RequestOptions> {
  /** An http or https address. */
  readonly url: string;
}

export interface LoadContext {
  /** Aborts when the time is up, or nobody waits for the page any more. */
  readonly signal?: AbortSignal;
  /** Asked before the page takes memory, and may throw `overloaded`. */
  readonly reserve?: (bytes: number) => void;
}

export interface LoadedPage {
  /** The address after redirects. */
  readonly url: string;
  /** Still compressed. */
  readonly page: Payload;
}

export interface PageLoader {
  /** Loads in progress. */
  readonly open: number;
  /** Throws a `Problem`. */
  load(request: PageRequest, context?: LoadContext): Promise<LoadedPage>;
}
