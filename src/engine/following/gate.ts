// How a list's run gets at pages, and which it may ask for: those of the list's site that robots.txt allows.

import { createRequire } from 'node:module';
import type { Options } from '../../core/options.ts';
import type { Template } from '../../core/templates/template.ts';
import type { AnswerRegion } from '../../core/types.ts';
import type { ServedAnswer, StopReason } from '../answer.ts';
import type { LoadedPage, PageRequest, Visit } from '../loading/loader.ts';
import { decompress } from '../pages/decompress.ts';
import { pageLimit } from '../pages/payload.ts';
import { Problem } from '../problem.ts';
import { OutOfTime } from './hosts.ts';
import type { ReadPage } from './progress.ts';
import type { Session } from './session.ts';
import type { PageTarget } from './steps.ts';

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
  /** A record's own page, with the schema's keys where `mapping` has them. */
  readItem(
    request: PageRequest,
    loaded: LoadedPage,
    mapping: AnswerRegion['mapping'],
    visit?: Visit,
  ): Promise<ServedAnswer>;
  /** Told of what ends the list as `failed`. It may throw, and the list then has no end. */
  onFailure?(error: unknown, pagesRead: number): void;
}

/** An address that must not be asked for. */
export class OutOfBounds extends Error {
  readonly reason: StopReason;
  readonly problem: Problem | undefined;

  constructor(reason: StopReason, problem?: Problem) {
    super(reason);
    this.reason = reason;
    this.problem = problem;
  }
}

const siteOf = ({ host }: URL): string => host.replace(/^www\./, '');

/** A list's options, less those that choose among lists. */
export const asItem = <Asked extends Options>(options: Asked): Asked => ({
  ...options,
  scope: 'item',
  method: undefined,
  clues: undefined,
  source: undefined,
  region: undefined,
  minConfidence: undefined,
  limit: undefined,
});

/** The caller's credentials go only to the origin that they were given for. */
export function requestFor(target: PageTarget, first: PageRequest): PageRequest {
  if (new URL(target.url).origin === new URL(first.url).origin) return { ...first, ...target };
  const { cookie: _cookie, authorization: _authorization, ...headers } = first.headers ?? {};
  return { ...first, ...target, headers };
}

/** Throws where an address must not be asked for. Gives the delay that its site asks for, in milliseconds. */
export interface Gate {
  (url: URL): Promise<number>;
  isOnSite(url: URL): boolean;
}

/** Lets a request, and each of its redirects, lead only to what the site of `start` and its robots.txt allow. */
export function gateOf(start: URL, first: PageRequest, reader: ListReader): Gate {
  const known = new Map<string, Promise<RobotRules>>();
  const load = (request: PageRequest): Promise<LoadedPage> =>
    reader.session.retrying(request, reader, (visit) => reader.load(request, visit));
  const rulesOf = ({ origin }: URL): Promise<RobotRules> =>
    robotRules(requestFor({ url: `${origin}/robots.txt` }, first), load).catch((error) => {
      if (!(error instanceof Problem) || reader.signal?.aborted || isLate(error, reader)) throw error;
      const detail = `robots.txt cannot be read, so it allows nothing. ${error.message}`;
      throw new OutOfBounds('robots', new Problem(error.code, detail, error.extras));
    });
  const isOnSite = (url: URL): boolean => siteOf(url) === siteOf(start);
  async function admit(url: URL): Promise<number> {
    if (!isOnSite(url)) throw new OutOfBounds('other-site');
    if (first.robots === false) return 0;
    const reading = known.get(url.origin) ?? rulesOf(url);
    known.set(url.origin, reading);
    const rules = await reading;
    if (!rules.allows(url)) throw new OutOfBounds('robots');
    return rules.delayMs;
  }
  return Object.assign(admit, { isOnSite });
}

/** Whether it failed because the run's time is up, or would be before the host's turn. */
export const isLate = (error: unknown, { deadline = Number.POSITIVE_INFINITY }: ListReader): boolean =>
  error instanceof OutOfTime || performance.now() + TIMER_SLACK_MS >= deadline;

// The sections that are cited are those of RFC 9309.

// Its types describe a default export, which it lacks.
const parseRobots: typeof import('robots-parser').default = createRequire(import.meta.url)('robots-parser');

const PRODUCT = 'skoga';
/** Section 2.5: what follows may be passed over. */
const PARSED_BYTES = 500 * 1024;
const LARGEST_FILE = 16 * PARSED_BYTES;
const LONGEST_DELAY_MS = 3_600_000;
const STANDARD_LINES = ['user-agent', 'allow', 'disallow'];

interface RobotRules {
  allows(url: URL): boolean;
  readonly delayMs: number;
}

/** A crawler's own name, as in `teabot/1.0` or `Mozilla/5.0 (compatible; teabot/1.0)`. */
function productOf(userAgent = ''): string {
  return /compatible;\s*([\w-]+)/i.exec(userAgent)?.[1] ?? /^(?!Mozilla)[\w-]+/i.exec(userAgent)?.[0] ?? PRODUCT;
}

/** Section 2.3.1: a site without the file allows all. One that fails to give it allows nothing, and this throws. */
async function textOf(loading: Promise<LoadedPage>): Promise<string> {
  try {
    const bytes = decompress((await loading).page, pageLimit(LARGEST_FILE), 'server');
    return new TextDecoder().decode(bytes.subarray(0, PARSED_BYTES));
  } catch (error) {
    if (error instanceof Problem && !error.body().retryable) return '';
    throw error;
  }
}

/** Section 2.2.2: one spelling for a rule and for an address. An escape stays only where it changes the meaning. */
function spelledAlike(path: string): string {
  const queryAt = path.search(/[?=]|$/);
  const decoded = path.replace(/%[2-7][\da-f]/gi, (code, at: number) => {
    const character = decodeURIComponent(code);
    return '%?#&=*$'.includes(character) || (character === '/' && at < queryAt) ? code : character;
  });
  return encodeURI(decoded).replaceAll('%25', '%').replaceAll("'", '%27');
}

/** The lines of these names alone, since the parser lets any other line end a group, against section 2.2.4. */
function linesOf(text: string, names: readonly string[]): string {
  const lines = text.split(/[\r\n]+/).flatMap((line) => {
    const [, written = '', value = ''] = /^([^:#]*):([^#]*)/.exec(line)?.map((part) => part.trim()) ?? [];
    const name = written.toLowerCase();
    if (!names.includes(name)) return [];
    return `${name}: ${name.endsWith('allow') ? spelledAlike(value).replace(/\$(?!$)/g, '%24') : value}`;
  });
  // The parser overlooks a last group that has no rule.
  return [...lines, 'allow:'].join('\n');
}

export async function robotRules(
  { url, headers, delayMs }: PageRequest,
  load: (request: PageRequest) => Promise<LoadedPage>,
): Promise<RobotRules> {
  const text = await textOf(load({ url, headers, delayMs }));
  const robots = parseRobots(url, linesOf(text, STANDARD_LINES));
  const delays = parseRobots(url, linesOf(text, [...STANDARD_LINES, 'crawl-delay']));
  const product = productOf(headers?.['user-agent']);
  return {
    allows({ origin, pathname, search }) {
      const path = spelledAlike(pathname + search)
        .replaceAll('*', '%2A')
        .replaceAll('$', '%24');
      return robots.isAllowed(origin + path, product) !== false;
    },
    delayMs: Math.min(1000 * (delays.getCrawlDelay(product) ?? 0), LONGEST_DELAY_MS),
  };
}
