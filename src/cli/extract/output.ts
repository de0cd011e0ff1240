// Where results go, and in which format. They are written as they come, and are well-formed however the run ends.
import { extname } from 'node:path';
import { EXIT } from '../command.ts';
import { OutputFile } from '../output-file.ts';
import type { ProgressBar } from '../progress.ts';
import { counted, harmless } from '../terminal.ts';
import type { ExtractFlags, OutputFormat, Refuse } from './flags.ts';
import type { OutputLayout, OutputPiece } from './layouts.ts';
import type { Gap } from './report.ts';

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
  readonly width: number;
  /** Without it, standard output. */
  readonly file?: OutputFile;
}

export const outPathOf = ({ out }: ExtractFlags): string | undefined => (out === '-' ? undefined : out);

export function destinationOf(flags: ExtractFlags, refuse: Refuse): Destination {
  const path = outPathOf(flags);
  const { isTTY, columns } = process.stdout;
  if (path === undefined)
    return { format: flags.format ?? (isTTY ? 'table' : 'json'), width: columns || WIDTH_OFF_TERMINAL };
  const format =
    flags.format ??
    BY_EXTENSION[extname(path).toLowerCase()] ??
    refuse('--out must end in .json, .ndjson, .jsonl or .csv, unless --format is given. Nothing is compressed.');
  return { format, width: WIDTH_OFF_TERMINAL, file: new OutputFile(path) };
}

/** 0 for a file that is no output of this command. */
async function countRecordsIn(path: string): Promise<number> {
  const { recordsIn } = await import('../diff/records.ts');
  let count = 0;
  try {
    for await (const _ of recordsIn(path)) count++;
  } catch {
    return 0;
  }
  return count;
}

/** A page of the output, or the end of a list. */
export interface OutputPart {
  readonly piece: OutputPiece;
  readonly records: number;
  /** Whether more of its input is to come. */
  readonly isEarly?: boolean;
  readonly gap?: Gap;
}

export class Output {
  private readonly file: OutputFile | undefined;
  private readonly layout: OutputLayout;
  private readonly bar: ProgressBar;
  private readonly many: boolean;
  private readonly gaps = new Set<Gap>();
  private records = 0;
  private hasWholeInput = false;
  private hasText = false;
  private closed = false;
  /** The latest write. Once one has failed, it stays rejected. */
  private written: Promise<void> = Promise.resolve();

  constructor({ file }: Destination, layout: OutputLayout, bar: ProgressBar, many: boolean) {
    this.file = file;
    this.layout = layout;
    this.bar = bar;
    this.many = many;
  }

  /** Resolves when the text has left this process, so a slow reader slows the work. False once it is closed. */
  async add({ piece, records, isEarly, gap }: OutputPart): Promise<boolean> {
    if (this.closed) return false;
    this.written = this.written.then(async () => {
      const { text, continues } = piece();
      const before = (): string | undefined =>
        !this.hasText ? this.layout.start?.() : continues ? '' : this.layout.between;
      if (text !== '') await this.write((before() ?? '') + text);
      this.hasText ||= text !== '';
      this.records += records;
      if (gap) this.gaps.add(gap);
      else this.hasWholeInput ||= !isEarly;
    });
    await this.written;
    return true;
  }

  /** Ends what has been written, and gives it the name of --out or that of a partial file. */
  async close(isFinished: boolean): Promise<void> {
    const { file, layout } = this;
    const end = (): string => (this.hasText ? '' : (layout.start?.() ?? '')) + (layout.end?.() ?? '');
    this.closed = true;
    try {
      await this.written;
      await this.write(end());
    } catch (cause) {
      const isEnded =
        this.hasText &&
        (await this.write(end()).then(
          () => true,
          () => false,
        ));
      const kept = await file?.abandon(this.records > 0);
      const rest = kept ? ` The pages so far are in ${kept}${isEnded ? '' : ', which lacks its end'}.` : '';
      throw new Error((cause as Error).message + rest, { cause });
    }
    if (file === undefined) return;
    const fault = file.isStream ? undefined : await this.faultAs(file, isFinished);
    if (fault === undefined) {
      await file.commit();
      return layout.finish?.(file.name);
    }
    process.exitCode = EXIT.failed;
    const kept = await file.abandon(this.records > 0);
    const rest = kept ? ` What was read, ${counted(this.records, 'record')}, is in ${kept}.` : '';
    this.bar.log(`${file.name} ${file.replacesContent ? 'is left as it was' : 'was not written'}: ${fault}.${rest}`);
    if (kept) await layout.finish?.(kept);
  }

  /** Why the user would not want this output as that file, if they would not. */
  private async faultAs(file: OutputFile, isFinished: boolean): Promise<string | undefined> {
    const { gaps, records, many } = this;
    if (!isFinished) return 'the run was cut short';
    if (gaps.has('unread') && records === 0) return 'no record was read';
    if (gaps.has('unread') && !this.hasWholeInput) return many ? 'no input was read whole' : 'the list is not complete';
    if (!file.replacesContent) return undefined;
    if (records === 0 && (many || gaps.has('empty'))) return 'no record was found';
    if (gaps.size === 0) return undefined;
    const held = await countRecordsIn(file.name);
    if (held > 0 && records >= ENOUGH_OF_OLD_FILE * held) return undefined;
    const content = held > 0 ? counted(held, 'record') : 'something else';
    return `it holds ${content}, and some inputs of this run failed or gave no record`;
  }

  private async write(text: string): Promise<void> {
    if (this.file) return this.file.write(text);
    const { stdout } = process;
    if (stdout.isTTY) this.bar.clear();
    // A failure here ends the process, in main.ts.
    if (text !== '') await new Promise((resolve) => stdout.write(stdout.isTTY ? harmless(text) : text, resolve));
  }
}
