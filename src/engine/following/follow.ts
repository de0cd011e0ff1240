// Follows one list from page to page, until there is a reason to stop.

import type { Template } from '../../core/templates/template.ts';
import type { StopReason } from '../answer.ts';
import type { LoadedPage, PageRequest, Visit } from '../loading/loader.ts';
import { asProblem, overloaded, Problem } from '../problem.ts';
import { OutOfTime } from './hosts.ts';
import { addressOf, ListProgress, type ReadPage } from './progress.ts';
import { type RobotRules, robotRules } from './robots.ts';
import type { Session } from './session.ts';
import type { ListStep, Stop } from './steps.ts';
import { numbered, type PageTarget } from './steps.ts';

/** A timer may fire this early. */
const TIMER_SLACK_MS = 5;

/** How a front end gets at pages. */
export interface ListReader {
  readonly session: Session;
  readonly signal?: AbortSignal;
  /** By `performance.now()`. */
  readonly deadline?: number;
  /** The first page, where the caller has it already. */
  readonly readGiven?: () => Promise<ReadPage>;
  read(request: PageRequest, list: readonly Template[], visit: Visit): Promise<ReadPage>;
  load(request: PageRequest, visit: Visit): Promise<LoadedPage>;
  /** Told of what ends the list as `failed`. It may throw, and the list then has no end. */
  onFailure?(error: unknown, pagesRead: number): void;
}

/** An address that must not be asked for. */
class OutOfBounds extends Error {
  readonly reason: StopReason;
  readonly problem: Problem | undefined;

  constructor(reason: StopReason, problem?: Problem) {
    super(reason);
    this.reason = reason;
    this.problem = problem;
  }
}

const siteOf = ({ host }: URL): string => host.replace(/^www\./, '');

/** The caller's credentials go only to the origin that they were given for. */
function requestFor(target: PageTarget, first: PageRequest): PageRequest {
  if (new URL(target.url).origin === new URL(first.url).origin) return { ...first, ...target };
  const { cookie: _cookie, authorization: _authorization, ...headers } = first.headers ?? {};
  return { ...first, ...target, headers };
}

/** Lets a request for a later page, and each of its redirects, lead only to what `site` and its robots.txt allow. */
function gate(site: string, first: PageRequest, reader: ListReader): (url: URL) => Promise<number> {
  const known = new Map<string, RobotRules>();
  const load = (request: PageRequest): Promise<LoadedPage> =>
    reader.session.retrying(request, reader, (visit) => reader.load(request, visit));
  return async (url) => {
    if (siteOf(url) !== site) throw new OutOfBounds('other-site');
    if (first.robots === false) return 0;
    const rules =
      known.get(url.origin) ??
      (await robotRules(requestFor({ url: `${url.origin}/robots.txt` }, first), load).catch((error) => {
        if (!(error instanceof Problem) || reader.signal?.aborted) throw error;
        const detail = `robots.txt cannot be read, so it allows nothing. ${error.message}`;
        throw new OutOfBounds('robots', new Problem(error.code, detail, error.extras));
      }));
    known.set(url.origin, rules);
    if (!rules.allows(url)) throw new OutOfBounds('robots');
    return rules.delayMs;
  };
}

/** A script may have counted a press that failed, so another try could skip a page. */
const asFinal = (error: unknown): unknown =>
  error instanceof Problem ? new Problem(error.code, error.message, { ...error.extras, retryable: false }) : error;

function endFor(error: unknown, nextPage: string | null, pagesRead: number, reader: ListReader): Stop {
  const isLate =
    error instanceof OutOfTime || performance.now() + TIMER_SLACK_MS >= (reader.deadline ?? Number.POSITIVE_INFINITY);
  if (isLate && pagesRead > 0) return { stopped: 'deadline', nextPage };
  if (error instanceof OutOfBounds) return { stopped: error.reason, nextPage, problem: error.problem?.body() };
  const failure = error instanceof OutOfTime ? overloaded("The time would run out before this host's turn.") : error;
  reader.onFailure?.(failure, pagesRead);
  return { stopped: 'failed', nextPage, problem: asProblem(failure).body() };
}

/** `request.url` must have no password. It holds no page longer than one step, and throws only what `onFailure` does. */
export async function* followList(request: PageRequest, reader: ListReader): AsyncGenerator<ListStep> {
  const { limit: _, maxPages = 1, ...options } = request;
  const first = { ...options, url: numbered(request.url, 1) };
  const { session, signal, deadline } = reader;
  const progress = new ListProgress(request);
  let list: readonly Template[] = [];
  let admit: ((url: URL) => Promise<number>) | undefined;

  for (;;) {
    const { target, pagesRead } = progress;
    const asked = { ...requestFor(target, first), maxPages: maxPages - pagesRead };
    const attempt = (visit: Visit): Promise<ReadPage> =>
      progress
        .checked(reader.read(asked, list, visit))
        .catch((error) => Promise.reject(target.press ? asFinal(error) : error));
    let read: ReadPage;
    try {
      read = await (pagesRead === 0 && reader.readGiven
        ? reader.readGiven()
        : session.retrying(asked, { signal, deadline, admit }, attempt));
    } catch (error) {
      const stop: Stop = progress.isPastEnd(error)
        ? { stopped: 'last-page', nextPage: null }
        : endFor(error, addressOf(target), pagesRead, reader);
      return yield { end: progress.end(stop) };
    }
    const { page, stop } = progress.add(read);
    yield { page };
    if (stop) return yield { end: progress.end(stop) };
    admit ??= gate(siteOf(new URL(page.url as string)), first, reader);
    list = read.templates;
  }
}
