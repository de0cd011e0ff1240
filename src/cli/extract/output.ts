// Where results go, and in which format. They are written as they come, and are well-formed however the run ends.
import { extname } from 'node:path';
import type { Options } from '../../core/options.ts';
import type { ServedAnswer } from '../../engine/answer.ts';
import type { ListStep } from '../../engine/following/steps.ts';
import type { ProblemBody } from '../../engine/problem.ts';
import { EXIT, print, refuse } from '../command.ts';
import { OutputFile } from '../output-file.ts';
import { counted } from '../terminal.ts';
import type { OutputFormat } from './flags.ts';
import type { RunReport } from './report.ts';

const BY_EXTENSION: Readonly<Record<string, OutputFormat>> = {
  '': 'json',
  '.json': 'json',
  '.csv': 'csv',
  '.ndjson': 'ndjson',
  '.jsonl': 'ndjson',
};
const WIDTH_OFF_TERMINAL = 160;
/**
 * Of many inputs some always fail, and one that is gone for good must not keep a file old for ever. So such a run
 * replaces a file if it has this share of that file's records.
 */
const ENOUGH_OF_OLD_FILE = 0.9;

export interface Destination {
  readonly format: OutputFormat;
  /** For a table, in cells. */
  readonly width: number;
  /** Without it, standard output. */
  readonly file?: OutputFile;
}

export function destinationOf(path: string | undefined, asked: OutputFormat | undefined): Destination {
  const { isTTY, columns } = process.stdout;
  if (path === undefined) return { format: asked ?? (isTTY ? 'table' : 'json'), width: columns || WIDTH_OFF_TERMINAL };
  const format =
    asked ??
    BY_EXTENSION[extname(path).toLowerCase()] ??
    refuse('--out must end in .json, .ndjson, .jsonl or .csv, unless --format is given. Nothing is compressed.');
  return { format, width: WIDTH_OFF_TERMINAL, file: new OutputFile(path) };
}

/** A format's text. `mark` ends the `pageUrl` of a source that was read in part, and is otherwise empty. */
export interface OutputLayout {
  /** Asked for once the first text is known. */
  start?(): string;
  /** Stands between two inputs. */
  readonly between?: string;
  /** Makes whole what has been written so far. */
  end?(): string;
  page(source: string, answer: ServedAnswer, options: Options, mark: string): string;
  failure?(source: string, problem: ProblemBody): string;
  /** Its function is called at each step's turn to be written. */
  list(source: string, options: Options): (step: ListStep, mark: string) => string;
  /** The file anew, given its path once it is whole. */
  rewritten?(path: string): AsyncIterable<string>;
}

/** A page of the output, or the end of a list, as it waits for its turn. */
export interface OutputPart {
  text(): string;
  /** Whether it belongs to the same input as the part before it. */
  readonly continues?: boolean;
  readonly bytes: number;
  /** Tells the report, once it is written. */
  tell(): void;
}

/** 0 for a file that is no output of this command. */
async function countRecordsIn(path: string): Promise<number> {
  const { openOutput } = await import('../diff/records.ts');
  let count = 0;
  try {
    for await (const _ of (await openOutput(path)).records(() => {})) count++;
  } catch {
    return 0;
  }
  return count;
}

/** Why the user would not want a finished run's output as that file, if they would not. */
async function faultAs(file: OutputFile, report: RunReport, many: boolean): Promise<string | undefined> {
  const { gaps, records, hasWholeInput } = report;
  if (gaps.has('unread') && records === 0) return 'no record was read';
  if (gaps.has('unread') && !hasWholeInput) return many ? 'no input was read whole' : 'the list is not complete';
  if (!file.replacesContent) return undefined;
  if (records === 0 && (many || gaps.has('empty'))) return 'no record was found';
  if (gaps.size === 0) return undefined;
  const held = await countRecordsIn(file.name);
  if (held > 0 && records >= ENOUGH_OF_OLD_FILE * held) return undefined;
  const content = held > 0 ? counted(held, 'record') : 'something else';
  return `it holds ${content}, and some inputs of this run failed or gave no record`;
}

export class Output {
  private readonly file: OutputFile | undefined;
  private readonly layout: OutputLayout;
  private readonly report: RunReport;
  private hasText = false;
  private closed = false;
  /** The latest write. Once one has failed, it stays rejected. */
  private written: Promise<void> = Promise.resolve();

  constructor({ file }: Destination, layout: OutputLayout, report: RunReport) {
    this.file = file;
    this.layout = layout;
    this.report = report;
  }

  /** Resolves when the text has left this process, so a slow reader slows the work. Once closed, it takes no more. */
  async add(part: OutputPart): Promise<void> {
    if (this.closed) return;
    this.written = this.written.then(async () => {
      const text = part.text();
      const before = !this.hasText ? this.layout.start?.() : part.continues ? '' : this.layout.between;
      if (text !== '') await this.write((before ?? '') + text);
      this.hasText ||= text !== '';
      part.tell();
    });
    await this.written;
  }

  /** Ends what has been written, and gives it the name of --out or that of a partial file. */
  async close(isFinished: boolean, many: boolean): Promise<void> {
    const { file, layout, report } = this;
    let ending: string | undefined;
    const end = (): Promise<void> => {
      ending ??= (this.hasText ? '' : (layout.start?.() ?? '')) + (layout.end?.() ?? '');
      return this.write(ending);
    };
    this.closed = true;
    await this.written.then(end).catch(async (cause: Error) => {
      const isEnded = this.hasText && (await Promise.allSettled([end()]))[0].status === 'fulfilled';
      const kept = await file?.abandon(report.records > 0);
      const rest = kept ? ` The pages so far are in ${kept}${isEnded ? '' : ', which lacks its end'}.` : '';
      throw new Error(cause.message + rest, { cause });
    });
    if (file === undefined || file.isStream) return file?.commit();
    const fault = isFinished ? await faultAs(file, report, many) : 'the run was cut short';
    const path = fault ? await file.abandon(report.records > 0) : await file.commit().then(() => file.name);
    if (fault) {
      process.exitCode = EXIT.failed;
      const rest = path ? ` What was read, ${counted(report.records, 'record')}, is in ${path}.` : '';
      report.bar.log(
        `${file.name} ${file.replacesContent ? 'is left as it was' : 'was not written'}: ${fault}.${rest}`,
      );
    }
    if (path && layout.rewritten) await new OutputFile(path).writeWhole(layout.rewritten(path));
  }

  private async write(text: string): Promise<void> {
    if (this.file) return this.file.write(text);
    if (process.stdout.isTTY) this.report.bar.clear();
    if (text !== '') await print(text);
  }
}
