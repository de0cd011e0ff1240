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
  private pages = 0;
  private records = 0;
  private failed = 0;
  private readonly startedAt = performance.now();
  private readonly bar: ProgressBar;
  private readonly quiet: boolean;

  constructor(bar: ProgressBar, quiet = false) {
    this.bar = bar;
    this.quiet = quiet;
  }

  add({ source, position, records, warnings, problem }: PageReport): void {
    this.pages++;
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
  }

  private seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }
}
