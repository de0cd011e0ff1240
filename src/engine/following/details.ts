// Reads the own page of each record of a list, and gives the records on as they are completed.

import { LRUCache } from 'lru-cache';
import { keysOf } from '../../core/fields/schema/keys.ts';
import { type DetailsPage, ItemTemplate, itemPageOf } from '../../core/templates/items.ts';
import type { AnswerRecord, AnswerRegion } from '../../core/types.ts';
import { meansUnread, type ServedAnswer } from '../answer.ts';
import { fetchTimeout } from '../loading/failures.ts';
import type { LoadedPage, PageRequest, Visit } from '../loading/loader.ts';
import { asProblem, Problem, type ProblemBody } from '../problem.ts';
import { withoutPassword } from '../request.ts';
import { type Gate, isLate, type ListReader, OutOfBounds, requestFor } from './gate.ts';
import { withoutTracking } from './identity.ts';
import type { ListStep, Stop } from './steps.ts';

/** Of the latest items, as JSON. A record that shares its page with one of them costs no request. */
const KEPT_CHARACTERS = 4_000_000;
/** After so many pages in a row that failed on every try, the site is taken to be down. */
const MOST_FAILURES = 5;
/** The list's own are outdated by what the item pages fill. */
const SCHEMA_WARNINGS = ['columns-unmatched', 'schema-unmatched'];

/** What came of an address. Null where it leads to no page of the site. */
interface Visited {
  outcome: DetailsPage | { problem: ProblemBody } | null;
}

interface Sampled {
  readonly visited: Visited & { outcome: DetailsPage };
  /** Kept, so that it can be read again with the template and is still fetched once. */
  readonly loaded: LoadedPage;
}

interface WaitingRecord {
  /** Of its region. */
  readonly place: number;
  readonly record: AnswerRecord;
  readonly visited?: Visited;
}

const keyOf = (address: string): string => withoutTracking(address.split('#', 1)[0]);
const final = (code: Problem['code'], detail: string): Problem => new Problem(code, detail, { retryable: false });

/** A link to the list's own page, as a post's permalink is, leads to no item. */
function addressOf({ url }: AnswerRecord, pageUrl: string): string | undefined {
  const link = url === null ? null : URL.parse(withoutPassword(url.split('#', 1)[0]));
  return link && /^https?:$/.test(link.protocol) && keyOf(link.href) !== keyOf(pageUrl) ? link.href : undefined;
}

/** Sites send those who ask for a page that is gone to the list, or to their home page. */
function isSentAway(asked: string, { url }: LoadedPage, pageUrl: string): boolean {
  const landed = keyOf(url);
  return landed !== keyOf(asked) && (landed === keyOf(pageUrl) || landed === new URL('/', url).href);
}

export interface DetailReader {
  /** One page of the list, in parts. Every record is in one, read or not. It returns a stop where the list must end. */
  partsOf(page: ServedAnswer): AsyncGenerator<ListStep, Stop | undefined>;
  /** How many records have a problem in place of their details. */
  unread(): number;
}

export function detailReader(first: PageRequest, reader: ListReader, admit: Gate): DetailReader {
  const template = new ItemTemplate(keysOf(first));
  const sample: Sampled[] = [];
  const kept = new LRUCache<string, Visited>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: (visited, key) => key.length + JSON.stringify(visited).length,
  });
  let [unread, failures] = [0, 0];
  /** Why no more is asked for. */
  let halt: (Omit<Stop, 'nextPage'> & { readonly cause: ProblemBody }) | undefined;

  async function* partsOf(page: ServedAnswer): AsyncGenerator<ListStep, Stop | undefined> {
    const { regions } = page;
    // Runner-up lists are menus and teasers, unless one was chosen as the list.
    const isListed = ({ role }: AnswerRegion, place: number): boolean => role === 'main' || place === 0;
    let waiting = regions.reduce((sum, { records }) => sum + records.length, 0);
    if (waiting === 0) yield { page };
    const held: WaitingRecord[] = [];
    for (const [place, region] of regions.entries()) {
      for (const record of region.records) {
        const isWanted = isListed(region, place) && template.isNeeded(record, region);
        const address = isWanted ? addressOf(record, page.url as string) : undefined;
        held.push({ place, record, visited: address ? await visit(address, region) : undefined });
        waiting--;
        if (sample.length > 0) {
          if (waiting > 0 && template.needsMore(sample.map(({ visited }) => visited.outcome))) continue;
          await learn(regions[0]);
        }
        yield { page: partOf(page, held.splice(0), waiting) };
      }
    }
    if (!halt) return undefined;
    const { stopped, problem } = halt;
    return { stopped, problem, nextPage: page.nextPage };
  }

  /** Every region keeps its place in it. What is said of the whole page goes with the last part. */
  function partOf(page: ServedAnswer, done: readonly WaitingRecord[], waiting: number): ServedAnswer {
    const regions = page.regions.map((region, i) => {
      const records = done.flatMap(({ place, record, visited }) =>
        place === i ? template.completed(record, region, visited?.outcome ?? null) : [],
      );
      return template.described({ ...region, records });
    });
    unread += done.filter(({ visited }) => visited?.outcome && 'problem' in visited.outcome).length;
    if (waiting > 0) return { ...page, regions, waiting, warnings: [], pages: [], repeats: 0 };
    const warnings = template.isLearnt
      ? [...page.warnings.filter(({ code }) => !SCHEMA_WARNINGS.includes(code)), ...template.unmatchedIn(regions[0])]
      : page.warnings;
    const records = page.regions.reduce((sum, region) => sum + region.records.length, 0);
    return { ...page, regions, waiting, warnings, pages: page.pages ?? [{ url: page.url as string, records }] };
  }

  async function learn({ mapping }: AnswerRegion): Promise<void> {
    const pages = sample.splice(0);
    const outcomes = pages.map(({ visited }) => visited.outcome);
    template.learn(outcomes, mapping);
    for (const { visited, loaded } of pages) {
      if (template.fits(visited.outcome)) continue;
      const outcome = await itemIn(loaded).catch((error) => failed(error, loaded.url));
      Object.assign(visited, { outcome });
    }
  }

  async function visit(address: string, { pageUrl, mapping }: AnswerRegion): Promise<Visited> {
    const known = kept.get(keyOf(address));
    if (known) return known;
    const request = requestFor({ url: address }, first);
    const attempt = async (visit: Visit): Promise<Sampled> => {
      const loaded = await reader.load(request, visit);
      if (isSentAway(address, loaded, pageUrl as string))
        throw final('fetch-failed', `The site redirected to ${loaded.url}, so this page seems to be gone.`);
      // The thread takes the bytes that it is given.
      const page = template.isLearnt ? loaded.page : { ...loaded.page, bytes: new Uint8Array(loaded.page.bytes) };
      return { loaded, visited: { outcome: await itemIn({ ...loaded, page }, visit) } };
    };
    let visited: Visited;
    try {
      if (halt) return { outcome: admit.isOnSite(new URL(address)) ? { problem: halt.cause } : null };
      const read = await reader.session.retrying(request, { ...reader, admit }, attempt);
      if (template.isLearnt) template.extend(read.visited.outcome, mapping);
      else sample.push(read);
      failures = 0;
      visited = read.visited;
    } catch (error) {
      visited = { outcome: failed(error, address) };
    }
    kept.set(keyOf(address), visited);
    return visited;
  }

  async function itemIn(loaded: LoadedPage, visit?: Visit): Promise<DetailsPage> {
    const request = requestFor({ url: loaded.url }, first);
    const { regions, warnings } = await reader.readItem(request, loaded, { ...template.mapping }, visit);
    const obstacle = warnings.find(meansUnread);
    if (obstacle) throw new Problem('fetch-failed', obstacle.message, { retryable: obstacle.code === 'blocked' });
    if (regions.length === 0) throw final('not-html', 'The page shows nothing that could be read as an item.');
    return itemPageOf(regions[0]);
  }

  function failed(error: unknown, address: string): Visited['outcome'] {
    if (error instanceof OutOfBounds) {
      if (error.reason === 'other-site') return null;
      return { problem: (error.problem ?? final('forbidden', 'robots.txt does not allow this page.')).body() };
    }
    const late = isLate(error, reader) && new Problem('fetch-timeout', 'The time ran out before this page was read.');
    if (late || reader.signal?.aborted) {
      const cause = (late || fetchTimeout(new URL(address))).body();
      if (!late) reader.onFailure?.(error, 1);
      halt ??= { stopped: late ? 'deadline' : 'failed', cause };
      return { problem: cause };
    }
    const problem = asProblem(error).body();
    failures = problem.retryable ? failures + 1 : 0;
    if (failures === MOST_FAILURES) {
      const detail = `${MOST_FAILURES} records' own pages failed in a row, so no more was asked for. ${problem.detail}`;
      const cause = { ...problem, detail };
      halt = { stopped: 'failed', problem: cause, cause };
    }
    return { problem };
  }

  return { partsOf, unread: () => unread };
}
