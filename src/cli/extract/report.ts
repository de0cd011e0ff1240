// What standard error and the exit status tell of a run.
import type { Warning } from '../../core/types.ts';
import { meansUnread, type ServedAnswer, type StopReason } from '../../engine/answer.ts';
import { type ListEnd, MOST_PAGES_FOLLOWED } from '../../engine/following/steps.ts';
import type { ProblemBody } from '../../engine/problem.ts';
import { EXIT } from '../command.ts';
import { ProgressBar } from '../progress.ts';
import { counted, shellWord } from '../terminal.ts';
import { isAddress, type PagelessRecord } from './entries.ts';

/**
 * What an input lacks. `unread`: it failed, or was read in part, which fails the run. `empty`: it gave no record and
 * does not say that it has none, as a maintenance page does. That is no failure, but no reason to give up an old file.
 */
export type Gap = 'unread' | 'empty';

export interface PageReport {
  readonly source: string;
  readonly position: number;
  readonly records: number;
  readonly warnings: readonly Warning[];
  readonly problem?: ProblemBody;
  readonly gap?: Gap;
  /** Only a page of a list that is followed has it. */
  readonly nextPage?: string | null;
  readonly details?: DetailsReport;
}

/** Of records whose own pages were read. */
interface DetailsReport {
  readonly failures: readonly string[];
  /** Whether more of their page is to come. */
  readonly isPart: boolean;
  /** The share of the list that is done, where that is the share of the run. */
  readonly done?: number;
  /** The list has more pages, and does not say how many records. */
  readonly isOpen: boolean;
}

/** `given` counts the list's records so far, with those of `page`. */
export function detailsReportOf(
  { regions, waiting = 0, total, nextPage }: ServedAnswer,
  given: number,
  { limit = Number.POSITIVE_INFINITY, maxPages }: { readonly limit?: number; readonly maxPages?: number },
  many: boolean,
): DetailsReport {
  const failures = regions
    .flatMap(({ records }) => records)
    .flatMap(({ url, details }) =>
      details && 'problem' in details ? `${url}: ${details.problem.code}: ${details.problem.detail}` : [],
    );
  const seen = given + waiting;
  const stated =
    maxPages === 1 ? seen : maxPages === MOST_PAGES_FOLLOWED && total !== null && total >= seen ? total : undefined;
  const isOpen = stated === undefined && nextPage !== null && seen < limit;
  return { failures, isPart: waiting > 0, done: many ? undefined : given / Math.min(stated ?? seen, limit), isOpen };
}

interface ListReport extends ListEnd {
  readonly source: string;
  readonly records: number;
  readonly gap?: Gap;
  /** Whether a run that starts at `nextPage` would read the rest. */
  readonly canResume: boolean;
}

const ENDINGS: Readonly<Record<StopReason, string>> = {
  'last-page': 'The list has no more pages.',
  repeated: 'The list began to repeat itself.',
  'max-pages': 'The list has more than --max-pages or --limit allows.',
  'other-site': 'The next page is on another site.',
  robots: 'robots.txt does not allow the next page.',
  deadline: 'The time ran out.',
  'more-available': 'The site shows that there is more, and skoga cannot get there.',
  failed: 'A page could not be read.',
};
const PAGELESS: Readonly<Record<PagelessRecord, (count: number) => string>> = {
  revisit: (count) => `${counted(count, 'revisit record')}, whose pages are stored elsewhere`,
  'not-found': (count) => `${counted(count, 'record')} with status 404 or 410`,
};

function endingOf({ stopped, gap, records, total, repeats, unreadDetails }: ListReport): string {
  const isAtMostPages = stopped === 'max-pages' && gap === 'unread' && !unreadDetails;
  const stated = total === null ? '' : `, and the site states ${total.toLocaleString('en')}`;
  return [
    isAtMostPages ? `--follow reads at most ${counted(MOST_PAGES_FOLLOWED, 'page')}.` : ENDINGS[stopped],
    unreadDetails && `The own page of ${counted(unreadDetails, 'record')} could not be read.`,
    gap === 'unread' && 'The list is not complete.',
    (gap === 'unread' || total !== null) && `Read ${counted(records, 'record')}${stated}.`,
    repeats > 0 && `Left out ${counted(repeats, 'record')} as ${repeats === 1 ? 'a copy' : 'copies'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function wayOn(nextPage: string, flag = ''): string {
  return `To go on, with the same flags and another --out: skoga extract ${shellWord(nextPage)} --follow${flag}`;
}

export class RunReport {
  /** What `position` counts up to, or 0 where that is not known. */
  total = 0;
  records = 0;
  readonly gaps = new Set<Gap>();
  hasWholeInput = false;
  private readonly pageless = new Map<PagelessRecord, number>();
  private pages = 0;
  private failed = 0;
  private incomplete = 0;
  private lastSource: string | undefined;
  /** What the latest page showed of more records, where a quiet run has not said it. */
  private unsaid: Warning | undefined;
  private nextPage: string | null | undefined;
  private readonly startedAt = performance.now();
  readonly bar: ProgressBar;
  private readonly quiet: boolean;

  constructor(quiet = false) {
    this.bar = new ProgressBar({ quiet });
    this.quiet = quiet;
  }

  add({ source, position, records, warnings, problem, gap, nextPage, details }: PageReport): void {
    if (!details?.isPart) this.pages++;
    this.lastSource = source;
    this.nextPage = nextPage;
    this.records += records;
    if (nextPage === undefined) this.inputEnded(gap);
    if (gap === 'unread') this.failed++;
    if (problem) this.bar.log(`${source}: ${problem.code}: ${problem.detail}`);
    for (const failure of details?.failures ?? []) this.bar.log(failure);
    if (gap === 'empty' && !this.quiet && isAddress(source)) this.bar.log(`${source}: No record was found.`);
    for (const warning of this.quiet ? warnings.filter(meansUnread) : warnings) this.warn(source, warning);
    this.unsaid = this.quiet ? warnings.find(({ code }) => code === 'more-available') : undefined;
    const rate = `${Number(((details ? this.records : this.pages) / this.seconds()).toPrecision(2))} a second`;
    this.bar.update(
      `${counted(this.pages + Number(details?.isPart ?? 0), 'page')}, ${counted(this.records, 'record')}, ${rate}`,
      details?.done ?? (this.total && position > 0 ? position / this.total : undefined),
      details?.done !== undefined && details.isOpen,
    );
  }

  /** A list that has more must not look complete, so that is said even in a quiet run. */
  listEnded(list: ListReport): void {
    const { source, stopped, nextPage, problem, complete, gap, records, canResume } = list;
    this.nextPage = undefined;
    this.inputEnded(gap);
    if (gap === 'unread') this.incomplete++;
    if (gap === 'unread' && this.unsaid) this.warn(source, this.unsaid);
    if (problem) this.bar.log(`${nextPage ?? source}: ${problem.code}: ${problem.detail}`);
    if (!complete || !this.quiet) this.bar.log(`${source}: stopped: ${stopped}: ${endingOf(list)}`);
    if (nextPage !== null && canResume && records > 0)
      this.bar.log(wayOn(nextPage, stopped === 'robots' && !problem ? ' --no-robots' : ''));
  }

  passOver(kind: PagelessRecord): void {
    this.pageless.set(kind, (this.pageless.get(kind) ?? 0) + 1);
  }

  summarise(): void {
    if (this.quiet) return;
    const counts = [
      counted(this.pages, 'page'),
      this.failed > 0 && `${this.failed.toLocaleString('en')} failed`,
      this.incomplete > 0 && counted(this.incomplete, 'incomplete list'),
      counted(this.records, 'record'),
    ];
    this.bar.log(`${counts.filter(Boolean).join(', ')} in ${this.seconds().toFixed(1)} s`);
    for (const [kind, count] of this.pageless) this.bar.log(`Passed over ${PAGELESS[kind](count)}.`);
  }

  /** A run that was cut short must not look complete, so this is said even in a quiet one. */
  interrupted(): void {
    const place = this.lastSource === undefined ? 'before the first page' : `after ${this.lastSource}`;
    this.bar.log(`Interrupted ${place}. The rest was not read.`);
    if (this.nextPage) this.bar.log(wayOn(this.nextPage));
  }

  private inputEnded(gap: Gap | undefined): void {
    if (gap) this.gaps.add(gap);
    else this.hasWholeInput = true;
    if (gap === 'unread') process.exitCode = EXIT.failed;
  }

  private warn(source: string, { code, message }: Warning): void {
    this.bar.log(`${source}: warning: ${code}: ${message}`);
  }

  private seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }
}
