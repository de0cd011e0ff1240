// Where results go, and in which format.
import { statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { extname } from 'node:path';
import { harmless } from '../terminal.ts';
import type { ExtractFlags, OutputFormat, Refuse } from './flags.ts';
import { PAGE_OR_ARCHIVE } from './folders.ts';

const BY_EXTENSION: Readonly<Record<string, OutputFormat>> = {
  '': 'json',
  '.json': 'json',
  '.csv': 'csv',
  '.ndjson': 'ndjson',
  '.jsonl': 'ndjson',
};
const WIDTH_OFF_TERMINAL = 160;

export interface Output {
  readonly format: OutputFormat;
  readonly isTerminal: boolean;
  readonly width: number;
  /** Resolves when the text has left this process, so a slow reader slows the work. */
  write(text: string): Promise<void>;
  close(): Promise<void>;
}

const formatOfName = (path: string): OutputFormat | undefined => BY_EXTENSION[extname(path).toLowerCase()];

function identityOf(path: string): string | undefined {
  try {
    const file = statSync(path, { bigint: true });
    return file.isFile() ? `${file.dev}:${file.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** `--out *.html`, with the file's name forgotten, must not cost a page. */
export function checkOutput({ out, format }: ExtractFlags, inputs: readonly string[], refuse: Refuse): void {
  if (out === undefined || out === '-') return;
  const existing = identityOf(out);
  if (existing && (PAGE_OR_ARCHIVE.test(out) || inputs.some((input) => identityOf(input) === existing))) {
    refuse(`--out would write over ${out}, which is a page or an input.`);
  }
  if (format === undefined && formatOfName(out) === undefined) {
    refuse('--out must end in .json, .ndjson, .jsonl or .csv, unless --format is given. Nothing is compressed.');
  }
}

export async function openOutput({ out, format }: ExtractFlags): Promise<Output> {
  if (out !== undefined && out !== '-') {
    const file = await open(out, 'w');
    return {
      format: format ?? formatOfName(out) ?? 'json',
      isTerminal: false,
      width: WIDTH_OFF_TERMINAL,
      write: (text) => file.writeFile(text),
      close: () => file.close(),
    };
  }
  const { stdout } = process;
  const isTerminal = stdout.isTTY === true;
  return {
    format: format ?? (isTerminal ? 'table' : 'json'),
    isTerminal,
    width: stdout.columns || WIDTH_OFF_TERMINAL,
    // A failure here ends the process, in main.ts.
    write: (text) => new Promise((resolve) => stdout.write(isTerminal ? harmless(text) : text, () => resolve())),
    close: async () => {},
  };
}
