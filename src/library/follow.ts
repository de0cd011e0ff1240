import { Refusal } from '../core/refusal.ts';
import type { ServedAnswer, StopReason } from '../engine/answer.ts';
import { withoutPassword } from '../engine/request.ts';
import type { LibraryOptions } from './extract.ts';

export interface FollowOptions extends Omit<LibraryOptions, 'url'> {
  /** Default 10,000. */
  readonly maxPages?: number;
  /** Whether each record's own page is read too, into its `details`. */
  readonly details?: boolean;
  /** The least time between requests to one host. Default 1000. */
  readonly delayMs?: number;
  /** Whether followed links obey robots.txt. Default true. */
  readonly robots?: boolean;
  /** Any of `user-agent`, `accept-language`, `cookie` and `authorization`. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

/** Each page's answer, with the records that are new. It can be read once. */
export interface FollowedList extends AsyncIterable<ServedAnswer> {
  /** Undefined until the list has ended, and so where the loop was left early. */
  readonly stopped: StopReason | undefined;
  /** Whether the list was read to its end, and nothing says that there is more. */
  readonly complete: boolean;
  /** How many records the site says that the list has. */
  readonly total: number | null;
  /** How many records were left out as copies. */
  readonly repeats: number;
  /** With `details`, once the list has ended: how many records' own pages could not be read. */
  readonly unreadDetails: number | undefined;
  /** Where to go on. */
  readonly nextPage: string | null;
}

/**
 * Fetches a list's pages as they are asked for, and extracts them on the calling thread. The loop throws a `Refusal` for
 * a wrong option, and an error with the API's `code` for a page that cannot be read.
 */
export function follow(url: string | URL, options: FollowOptions = {}): FollowedList {
  if (typeof url !== 'string' && !(url instanceof URL))
    throw new Refusal('invalid-request', "follow takes a list's address.");
  async function* read(): AsyncGenerator<ServedAnswer> {
    // Those who only extract never load the network's code.
    yield* (await import('./list-steps.ts')).pagesFrom(String(url), options, (state) => Object.assign(list, state));
  }
  const [pages, nextPage] = [read(), withoutPassword(String(url))];
  const unread = { stopped: undefined, complete: false, total: null, repeats: 0, unreadDetails: undefined, nextPage };
  const list = { ...unread, [Symbol.asyncIterator]: () => pages };
  return list;
}
