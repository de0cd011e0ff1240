// Follows one list from page to page, until there is a reason to stop.

import type { Answer, Warning } from '../../core/types.ts';
import { countRecords, type ServedAnswer, type StopReason } from '../answer.ts';
import type { LoadedPage, PageRequest, Visit } from '../loading/loader.ts';
import { asProblem, overloaded, Problem } from '../problem.ts';
import { OutOfTime } from './hosts.ts';
import { type RobotRules, robotRules } from './robots.ts';
import type { Session } from './session.ts';
import type { ListStep, Stop } from './steps.ts';
import { digestOf } from './table/identity.ts';
import type { KnownList, ListAnswer } from './table/list.ts';
import { Repeats, withRecords } from './table/repeats.ts';

/** A filter can leave a page empty. More in a row lie past the end. */
const MOST_EMPTY_PAGES = 2;
/** A timer may fire this early. */
const TIMER_SLACK_MS = 5;
const OBSTACLES = ['blocked', 'script-rendered', 'other-list'];

export interface ReadPage extends ListAnswer {
  readonly answer: ServedAnswer;
}

/** How a front end gets at pages. */
export interface ListReader {
  readonly session: Session;
  readonly signal?: AbortSignal;
  /** By `performance.now()`. */
  readonly deadline?: number;
  /** The first page, where the caller has it already. */
  readonly readGiven?: () => Promise<ReadPage>;
  read(request: PageRequest, list: KnownList, visit: Visit): Promise<ReadPage>;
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

function withoutPassword(address: string): string {
  return Object.assign(new URL(address), { username: '', password: '' }).href;
}

/** The caller's credentials go only to the origin that they were given for. */
function requestFor(url: string, first: PageRequest): PageRequest {
  const { origin, username, password } = new URL(first.url);
  const next = new URL(url);
  if (next.origin === origin) return { ...first, url: Object.assign(next, { username, password }).href };
  const { cookie: _cookie, authorization: _authorization, ...headers } = first.headers ?? {};
  return { ...first, url, headers };
}

/** Lets a followed link, and each of its redirects, lead only to what `site` and its robots.txt allow. */
function gate(site: string, first: PageRequest, reader: ListReader): (url: URL) => Promise<number> {
  const known = new Map<string, RobotRules>();
  const load = (request: PageRequest): Promise<LoadedPage> =>
    reader.session.retrying(request, reader, (visit) => reader.load(request, visit));
  return async (url) => {
    if (siteOf(url) !== site) throw new OutOfBounds('other-site');
    if (first.robots === false) return 0;
    const rules =
      known.get(url.origin) ??
      (await robotRules(requestFor(`${url.origin}/robots.txt`, first), load).catch((error) => {
        if (!(error instanceof Problem) || reader.signal?.aborted) throw error;
        const detail = `robots.txt cannot be read, so it allows nothing. ${error.message}`;
        throw new OutOfBounds('robots', new Problem(error.code, detail, error.extras));
      }));
    known.set(url.origin, rules);
    if (!rules.allows(url)) throw new OutOfBounds('robots');
    return rules.delayMs;
  };
}

function endFor(error: unknown, nextPage: string, pagesRead: number, reader: ListReader): Stop {
  const isLate =
    error instanceof OutOfTime || performance.now() + TIMER_SLACK_MS >= (reader.deadline ?? Number.POSITIVE_INFINITY);
  if (isLate && pagesRead > 0) return { stopped: 'deadline', nextPage };
  if (error instanceof OutOfBounds) return { stopped: error.reason, nextPage, problem: error.problem?.body() };
  const failure = error instanceof OutOfTime ? overloaded("The time would run out before this host's turn.") : error;
  reader.onFailure?.(failure, pagesRead);
  return { stopped: 'failed', nextPage, problem: asProblem(failure).body() };
}

const obstacleIn = ({ warnings }: Pick<Answer, 'warnings'>): Warning | undefined =>
  warnings.find(({ code }) => OBSTACLES.includes(code));

/** A later page that shows no list may lie past the end. But not if it is a wall, or a sign-in page that was sent instead. */
function checkEmptyPage({ url, warnings }: ServedAnswer, asked: string): void {
  const obstacle = obstacleIn({ warnings });
  const isElsewhere = new URL(url as string).pathname.replace(/\/$/, '') !== new URL(asked).pathname.replace(/\/$/, '');
  if (obstacle) throw new Problem('fetch-failed', obstacle.message, { retryable: false });
  if (isElsewhere)
    throw new Problem('fetch-failed', `It led to ${url}, which does not hold the list.`, { retryable: false });
  warnings.push({ code: 'empty-page', message: `${url} holds no record of the list.` });
}

/** At most `room` records. */
function limited(page: ServedAnswer, room: number): ServedAnswer {
  let left = room;
  const regions = page.regions.map((region) => withRecords(region, () => left-- > 0));
  return { ...page, regions: regions.filter(({ records }) => records.length > 0), truncated: Math.max(0, -left) };
}

/** It holds no page longer than one step, and throws only what `onFailure` does. */
export async function* followList(request: PageRequest, reader: ListReader): AsyncGenerator<ListStep> {
  const { limit, maxPages = 1, ...first } = request;
  const { session, signal, deadline } = reader;
  const [repeats, visited] = [new Repeats(), new Set<string>()];
  let [pagesRead, emptyPages, room] = [0, 0, limit ?? Number.POSITIVE_INFINITY];
  let [url, list]: [string, KnownList] = [withoutPassword(first.url), {}];
  let admit: ((url: URL) => Promise<number>) | undefined;
  let copies = 0;
  const end = (stop: Stop): ListStep => ({
    end: { ...stop, complete: ['last-page', 'repeated'].includes(stop.stopped), total: null, repeats: copies },
  });

  for (;;) {
    let read: ReadPage;
    try {
      const asked = { ...requestFor(url, first), maxPages: maxPages - pagesRead };
      read = await (pagesRead === 0 && reader.readGiven
        ? reader.readGiven()
        : session.retrying(asked, { signal, deadline, admit }, (visit) => reader.read(asked, list, visit)));
      if (pagesRead > 0 && read.listRegions === 0) checkEmptyPage(read.answer, url);
    } catch (error) {
      return yield end(endFor(error, url, pagesRead, reader));
    }
    const { answer, listRegions } = read;
    const pageUrl = withoutPassword(answer.url as string);
    const regions = answer.regions.map((region) => ({ ...repeats.without(region), pageUrl }));
    copies += countRecords(answer) - countRecords({ regions });
    const isRepeat = listRegions > 0 && countRecords({ regions: regions.slice(0, listRegions) }) === 0;
    const nextPage = answer.nextPage && withoutPassword(answer.nextPage);
    const whole = { ...answer, url: pageUrl, nextPage, regions: regions.filter(({ records }) => records.length > 0) };
    const page = limit === undefined ? whole : limited(whole, room);
    // The steps of a browser's scrolling count as pages. Their counts hold only where no record was left out.
    yield {
      page: {
        ...page,
        stopped: undefined,
        pages: countRecords(page) === countRecords(answer) ? answer.pages : undefined,
      },
    };

    visited.add(digestOf(url)).add(digestOf(pageUrl));
    pagesRead += answer.pages?.length ?? 1;
    emptyPages = listRegions === 0 ? emptyPages + 1 : 0;
    room -= countRecords(page);
    if (isRepeat || (nextPage !== null && visited.has(digestOf(nextPage)))) {
      return yield end({ stopped: 'repeated', nextPage: null });
    }
    if (nextPage === null || emptyPages > MOST_EMPTY_PAGES) {
      // Where no page has shown a list, its end has not been seen either.
      const isUnread = emptyPages === pagesRead && (nextPage !== null || obstacleIn(answer) !== undefined);
      if (isUnread) return yield end({ stopped: 'failed', nextPage: nextPage ?? url });
      return yield end({ stopped: answer.stopped ?? 'last-page', nextPage: null });
    }
    if (pagesRead >= maxPages || room === 0) return yield end({ stopped: 'max-pages', nextPage });
    admit ??= gate(siteOf(new URL(pageUrl)), first, reader);
    [url, list] = [nextPage, read.list];
  }
}
