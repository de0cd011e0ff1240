// Where results go, and in which format.
import { open } from 'node:fs/promises';
import { extname } from 'node:path';
import { harmless } from '../terminal.ts';
import type { ExtractFlags, OutputFormat } from './flags.ts';

const BY_EXTENSION: Readonly<Record<string, OutputFormat>> = { '.csv': 'csv', '.ndjson': 'ndjson', '.jsonl': 'ndjson' };
const WIDTH_OFF_TERMINAL = 160;

export interface Output {
  readonly format: OutputFormat;
  readonly isTerminal: boolean;
  readonly width: number;
  /** Resolves when the text has left this process, so a slow reader slows the work. */
  write(text: string): Promise<void>;
  close(): Promise<void>;
}

export async function openOutput({ out, format }: ExtractFlags): Promise<Output> {
  if (out !== undefined && out !== '-') {
    const file = await open(out, 'w');
    return {
      format: format ?? BY_EXTENSION[extname(out).toLowerCase()] ?? 'json',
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
