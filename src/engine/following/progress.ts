// What the pages of a list have shown so far, and what follows from that: whether a page is a failure that was served as
// a success, where to go next, and whether the list is whole.

import type { ListAnswer } from '../../core/extract.ts';
import type { AnswerRecord, Warning } from '../../core/types.ts';
import { countRecords, isEnd, type ServedAnswer } from '../answer.ts';
import { mayBePastEnd } from '../loading/failures.ts';
import type { PageRequest } from '../loading/loader.ts';
import { asProblem, Problem } from '../problem.ts';
import { withoutPassword } from '../request.ts';
import { digestOf } from './identity.ts';
import { Repeats, withRecords } from './repeats.ts';
import { isNumbered, type ListEnd, numbered, type PageTarget, type Stop } from './steps.ts';

/** A filter can leave a page empty. More in a row lie past the end. */
const MOST_EMPTY_PAGES = 2;
const OBSTACLES = ['blocked', 'script-rendered', 'other-list'];

export interface ReadPage extends ListAnswer {
  readonly answer: ServedAnswer;
  /** A browser still shows the page, and has found a Next that a script handles. */
  readonly hasNextButton?: boolean;
}

type ListRequest = Pick<PageRequest, 'url' | 'maxPages' | 'limit'>;

/** Where a user could go on. A POST or a press has no such address. */
export const addressOf = (target: PageTarget | undefined): string | null =>
  target && target.body === undefined && !target.press ? target.url : null;

/** The first way that leads on from a page, which is the list's `number`th. */
function nextTarget(
  { url, nextPage, paging }: ServedAnswer,
  start: string,
  number: number,
  hasButton?: boolean,
): PageTarget | undefined {
  if (isNumbered(start)) return { url: numbered(start, number + 1) };
  // From a `Link` header, a link in the page, or a JSON answer's page number, offset or cursor.
  if (nextPage !== null) return { url: nextPage };
  if (hasButton) return { url: url as string, press: true };
  // A form's fields may hold the visitor's tokens, so they go only to the origin that gave them.
  return paging?.form && new URL(paging.form.url).origin === new URL(url as string).origin ? paging.form : undefined;
}

const listedIn = ({ answer, listRegions }: ReadPage): AnswerRecord[] =>
  answer.regions.slice(0, listRegions).flatMap(({ records }) => records);

const digestOfRecord = ({ url, image, text }: AnswerRecord): string => digestOf([url, image, text]);
const isMoreAvailable = ({ code }: Warning): boolean => code === 'more-available';
const obstacleIn = ({ warnings }: ServedAnswer): Warning | undefined =>
  warnings.find(({ code }) => OBSTACLES.includes(code));

/** A page that a browser scrolled or pressed through may still hold the signs of more that it started with. */
function withoutStaleSigns(answer: ServedAnswer): ServedAnswer {
  if ((answer.pages?.length ?? 1) === 1 || answer.stopped !== 'last-page') return answer;
  return { ...answer, paging: undefined, warnings: answer.warnings.filter((warning) => !isMoreAvailable(warning)) };
}

/** At most `room` records. */
function limited(page: ServedAnswer, room: number): ServedAnswer {
  let left = room;
  const regions = page.regions.map((region) => withRecords(region, () => left-- > 0));
  return { ...page, regions: regions.filter(({ records }) => records.length > 0), truncated: Math.max(0, -left) };
}

/** It keeps hashes and counts, and no page. */
export class ListProgress {
  /** The page to read now. */
  target: PageTarget;
  /** Each of a browser's scrolls counts as one. */
  pagesRead = 0;
  private readonly request: ListRequest;
  private readonly isNumbered: boolean;
  /** The target was only counted on to. No page has promised it, so it may lie past the end. */
  private isGuess = false;
  private readonly repeats = new Repeats();
  private readonly visited = new Set<string>();
  private firstRecords: ReadonlySet<string> = new Set();
  private requests = 0;
  private emptyPages = 0;
  private given = 0;
  private copies = 0;
  /** The list's records with their copies, which a site counts too. A page that only repeats adds none. */
  private listed = 0;
  private total: number | null = null;
  /** A first page that showed neither a list nor that it has none. */
  private unread: string | undefined;

  constructor(request: ListRequest) {
    this.request = request;
    this.isNumbered = isNumbered(request.url);
    this.target = { url: new URL(numbered(request.url, 1)).href };
  }

  /** Throws a `Problem` that is worth another try, where the server sent something else in place of the page. */
  async checked(reading: Promise<ReadPage>): Promise<ReadPage> {
    const read = await reading.catch((error) => {
      const { code, message } = asProblem(error);
      // An empty body, where the pages before it had a list.
      const isPassing = code === 'not-html' && this.listed > 0 && !this.isPastEnd(error);
      throw isPassing ? new Problem(code, message, { retryable: true }) : error;
    });
    const fault = read.listRegions === 0 ? this.faultOfEmpty(read.answer) : this.faultOfRepeated(read);
    if (fault !== undefined) throw new Problem('fetch-failed', fault);
    return read;
  }

  /** Whether the target failed to load only because it lies past the list's end. */
  isPastEnd(error: unknown): boolean {
    const problem = asProblem(error);
    const isMissing = problem.code === 'not-html' || mayBePastEnd(problem);
    if (!isMissing || this.listed === 0 || this.unread !== undefined) return false;
    return this.hasTotal || (this.isGuess && !this.isShort);
  }

  /** Gives the page as users see it, with the records that are new. Unless it gives a `stop` too, `target` moves on. */
  add(read: ReadPage): { page: ServedAnswer; stop?: Stop } {
    const answer = withoutStaleSigns(read.answer);
    const url = answer.url as string;
    const regions = answer.regions.map((region) => ({ ...this.repeats.without(region), pageUrl: url }));
    // Some lists never disable their Next. A press that changes nothing brings no page, and so no copies.
    const isIdle = this.target.press && read.listRegions > 0 && countRecords({ regions }) === 0;
    const repeats = isIdle ? 0 : countRecords(answer) - countRecords({ regions });
    const { paging: _, stopped: __, ...fields } = answer;
    const whole = { ...fields, url, repeats, regions: regions.filter(({ records }) => records.length > 0) };
    const { limit } = this.request;
    const page: ServedAnswer = limit === undefined ? whole : limited(whole, limit - this.given);
    const hasNew = countRecords({ regions: regions.slice(0, read.listRegions) }) > 0;
    this.given += countRecords(page);
    this.copies += repeats;
    this.count(read, url, hasNew);

    const warnings = answer.warnings.filter((warning) => !isMoreAvailable(warning));
    if (read.listRegions === 0 && !this.isGuess && (this.requests > 1 || (this.unread && !obstacleIn(answer))))
      warnings.push({ code: 'empty-page', message: `${url} holds no record of the list.` });
    const found = nextTarget(answer, this.request.url, this.requests, read.hasNextButton);
    const offered = found && { ...found, url: withoutPassword(found.url) };
    const isLoop = this.visited.has(digestOf(addressOf(offered)));
    const isRepeat = read.listRegions > 0 && !hasNew;
    const isSpent = this.emptyPages > (this.isGuess || this.isNumbered ? 0 : MOST_EMPTY_PAGES);
    const next = isLoop || isRepeat || isSpent ? undefined : offered;
    const more = next ? undefined : this.signOfMore(answer);
    if (more) warnings.push(more);
    // A "Load more" may stand on every page, the last too, so it promises only a second one.
    const isPromised = answer.nextPage !== null || (this.requests === 1 && answer.warnings.some(isMoreAvailable));
    this.isGuess = answer.paging?.isGuess === true || (this.isNumbered && !isPromised);

    const isAtLimit = this.pagesRead >= (this.request.maxPages ?? 1) || this.given === limit;
    let stop: Stop | undefined;
    if (next && !isAtLimit) this.target = next;
    else if (this.unread !== undefined) stop = { stopped: 'failed', nextPage: this.unread };
    else if (isAtLimit && (next || more || page.truncated)) stop = { stopped: 'max-pages', nextPage: addressOf(next) };
    else if (answer.stopped && answer.stopped !== 'last-page') stop = { stopped: answer.stopped, nextPage: null };
    else
      stop = {
        stopped: more ? 'more-available' : isLoop || (isRepeat && !isIdle) ? 'repeated' : 'last-page',
        nextPage: null,
      };
    // The counts of a browser's steps hold only where no record was left out.
    const pages = isIdle ? [] : countRecords(page) === countRecords(answer) ? answer.pages : undefined;
    return { page: { ...page, nextPage: addressOf(next), warnings, pages }, stop };
  }

  end(stop: Stop): ListEnd {
    return { ...stop, complete: isEnd(stop.stopped), total: this.total, repeats: this.copies };
  }

  /** As many records were read as the site states. A figure that they exceed is no total of this list. */
  private get hasTotal(): boolean {
    return this.total !== null && this.total > 0 && this.listed - this.copies <= this.total && !this.isShort;
  }

  private get isShort(): boolean {
    return this.listed < (this.total ?? 0);
  }

  private count(read: ReadPage, url: string, hasNew: boolean): void {
    const { answer, listRegions } = read;
    const records = listedIn(read);
    if (this.requests++ === 0) {
      this.firstRecords = new Set(records.map(digestOfRecord));
      const saysNone = (answer.paging?.saysEnd || answer.total === 0) && obstacleIn(answer) === undefined;
      if (listRegions === 0 && !saysNone) this.unread = this.target.url;
    }
    this.visited.add(digestOf(this.target.url)).add(digestOf(url));
    this.pagesRead += answer.pages?.length ?? 1;
    this.emptyPages = listRegions === 0 ? this.emptyPages + 1 : 0;
    if (hasNew) this.listed += records.length;
    // A list may change while it is read, so the latest figure counts, unless it is too low to be that of the whole list.
    const { total } = answer;
    if (total !== null && total >= this.listed - this.copies && (hasNew || this.requests === 1)) this.total = total;
  }

  private faultOfEmpty(answer: ServedAnswer): string | undefined {
    const { url, paging } = answer;
    const obstacle = obstacleIn(answer);
    // A first page that is a wall is an answer with its warning, as it is where no list is followed.
    if (obstacle?.code === 'blocked') return this.requests > 0 ? obstacle.message : undefined;
    if (paging?.saysFailure) return `${url} shows an error or a sign-in form, and does not hold the list.`;
    if (this.requests === 0 || paging?.saysEnd || this.hasTotal) return undefined;
    if (obstacle) return obstacle.message;
    if (this.isGuess) return undefined;
    return `${url} does not hold the list, and does not say that the list has ended.`;
  }

  /** A site that has lost its visitor's session sends them back to the start. */
  private faultOfRepeated(read: ReadPage): string | undefined {
    const { target, firstRecords } = this;
    if (this.requests === 0 || this.isGuess || this.hasTotal || target.press) return undefined;
    const records = new Set(listedIn(read).map(digestOfRecord));
    const shared = [...records].filter((record) => firstRecords.has(record)).length;
    const isRedirected = read.answer.url?.split('#')[0] !== target.url.split('#')[0];
    // The first page may have gained a record meanwhile.
    const isFirst =
      records.size <= firstRecords.size &&
      (isRedirected ? 2 * shared > firstRecords.size : shared === firstRecords.size);
    // A link from a later page to the first one's records is only a pager that goes round.
    const isWrong = isRedirected || target.body !== undefined || this.requests === 1;
    const advice = this.isNumbered ? ' Check where {page} stands in the address.' : '';
    return isFirst && isWrong ? `The site sent the first page again, in place of the next one.${advice}` : undefined;
  }

  /** What says that the list goes on, where no request leads further. */
  private signOfMore(answer: ServedAnswer): Warning | undefined {
    const shown = answer.warnings.find(isMoreAvailable);
    if (shown && !this.isNumbered && !(this.hasTotal && this.requests > 1)) return shown;
    const message = this.isShort
      ? `The site states ${this.total} records, and ${this.listed} were read. Start from the list's first page, narrow a search that the site cuts short, put {page} in the address, or ask for "render": "always".`
      : 'The page offers more records, and gave the browser none. Look for the address that it loads them from.';
    return this.isShort || answer.stopped === 'more-available' ? { code: 'more-available', message } : undefined;
  }
}
