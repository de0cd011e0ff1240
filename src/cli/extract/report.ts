// What standard error and the exit status tell of a run.
import type { Warning } from '../../core/types.ts';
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
}

export class RunReport {
  /** What `position` counts up to, once that is known. */
  total: number | undefined;
  revisits = 0;
  private pages = 0;
  private records = 0;
  private failed = 0;
  private lastSource: string | undefined;
  private readonly startedAt = performance.now();
  private readonly bar: ProgressBar;
  private readonly quiet: boolean;

  constructor(bar: ProgressBar, quiet = false) {
    this.bar = bar;
    this.quiet = quiet;
  }

  add({ source, position, records, warnings, problem }: PageReport): void {
    this.pages++;
    this.lastSource = source;
    this.records += records;
    if (problem) {
      this.failed++;
      process.exitCode = EXIT.failed;
      this.bar.log(`${source}: ${problem.code}: ${problem.detail}`);
    }
    if (!this.quiet) for (const { code, message } of warnings) this.bar.log(`${source}: warning: ${code}: ${message}`);
    const rate = `${Math.round(this.pages / this.seconds())} a second`;
    this.bar.update(
      `${counted(this.pages, 'page')}, ${rate}`,
      this.total && position > 0 ? position / this.total : undefined,
    );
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
  }

  private seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }
}
