// What standard error and the exit status tell of a run.
import type { Warning } from '../../core/types.ts';
import type { StopReason } from '../../engine/answer.ts';
import type { ListEnd } from '../../engine/following/steps.ts';
import type { ProblemBody } from '../../engine/problem.ts';
import { EXIT } from '../exit.ts';
import type { ProgressBar } from '../progress.ts';
import { counted } from '../terminal.ts';

export interface PageReport {
  readonly source: string;
  readonly position: number;
  readonly records: number;
  readonly warnings: readonly Warning[];
  readonly problem?: ProblemBody;
  /** Of a page of a list that is followed. */
  readonly nextPage?: string | null;
}

const ENDINGS: Readonly<Record<StopReason, string>> = {
  'last-page': 'The list has no more pages.',
  repeated: 'The list began to repeat itself.',
  'max-pages': 'The list has more than --max-pages or --limit allows.',
  'other-site': 'The next page is on another site.',
  'more-available': 'The site has more than could be reached.',
  robots: 'robots.txt does not allow the next page.',
  deadline: 'The time ran out.',
  failed: 'A page could not be read.',
};
/** The user did not ask for these, and the list has more. */
const CUT_SHORT: readonly StopReason[] = ['robots', 'deadline', 'failed'];

/** The address is a page's own text, and must stay one word for a shell. */
function wayOn(nextPage: string, flag = ''): string {
  return `To go on, with the same flags and another --out: skoga extract '${nextPage.replaceAll("'", `'\\''`)}' --follow${flag}`;
}

export class RunReport {
  /** What `position` counts up to, once that is known. */
  total: number | undefined;
  revisits = 0;
  private pages = 0;
  private records = 0;
  private failed = 0;
  private lastSource: string | undefined;
  private nextPage: string | null | undefined;
  private readonly startedAt = performance.now();
  private readonly bar: ProgressBar;
  private readonly quiet: boolean;

  constructor(bar: ProgressBar, quiet = false) {
    this.bar = bar;
    this.quiet = quiet;
  }

  add({ source, position, records, warnings, problem, nextPage }: PageReport): void {
    this.pages++;
    this.lastSource = source;
    this.nextPage = nextPage;
    this.records += records;
    if (problem) {
      this.failed++;
      process.exitCode = EXIT.failed;
      this.bar.log(`${source}: ${problem.code}: ${problem.detail}`);
    }
    if (!this.quiet) for (const { code, message } of warnings) this.bar.log(`${source}: warning: ${code}: ${message}`);
    const rate = `${Number((this.pages / this.seconds()).toPrecision(2))} a second`;
    this.bar.update(
      `${counted(this.pages, 'page')}, ${counted(this.records, 'record')}, ${rate}`,
      this.total && position > 0 ? position / this.total : undefined,
    );
  }

  /** A list that has more must not look complete, so that is said even in a quiet run. */
  listEnded(source: string, { stopped, nextPage, problem }: ListEnd): void {
    this.nextPage = undefined;
    if (CUT_SHORT.includes(stopped)) process.exitCode = EXIT.failed;
    if (problem) this.bar.log(`${nextPage}: ${problem.code}: ${problem.detail}`);
    if (nextPage !== null || !this.quiet) this.bar.log(`${source}: stopped: ${stopped}: ${ENDINGS[stopped]}`);
    if (nextPage !== null) this.bar.log(wayOn(nextPage, stopped === 'robots' && !problem ? ' --no-robots' : ''));
  }

  summarise(): void {
    if (this.quiet) return;
    const failures = this.failed > 0 ? `, ${this.failed.toLocaleString('en')} failed` : '';
    const counts = `${counted(this.pages, 'page')}${failures}, ${counted(this.records, 'record')}`;
    this.bar.log(`${counts} in ${this.seconds().toFixed(1)} s`);
    if (this.revisits > 0)
      this.bar.log(`Passed over ${counted(this.revisits, 'revisit record')}, whose pages are stored elsewhere.`);
  }

  /** A run that was cut short must not look complete, so this is said even in a quiet one. */
  interrupted(): void {
    const place = this.lastSource === undefined ? 'before the first page' : `after ${this.lastSource}`;
    this.bar.log(`Interrupted ${place}. The rest was not read.`);
    if (this.nextPage) this.bar.log(wayOn(this.nextPage));
  }

  private seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }
}
