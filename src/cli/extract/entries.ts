// The files that a command line stands for. One folder's names are held at a time, however many files there are.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Warning } from '../../core/types.ts';
import type { Payload } from '../../engine/pages/payload.ts';
import { Problem } from '../../engine/problem.ts';
import type { ExtractRequest } from '../../engine/request.ts';

export const PAGE_OR_ARCHIVE = /\.(?:x?html?|mht(?:ml)?|warc)(?:\.gz)?$/i;
/** Puts page-2 before page-10, whatever the user's language. */
const NAME_ORDER = new Intl.Collator('en', { numeric: true });

export const STANDARD_INPUT = '-';
export const isAddress = (input: string): boolean => /^https?:\/\//i.test(input);

/** A file, an address or standard input. With `error`, a folder that gave none. */
interface InputEntry {
  readonly name: string;
  readonly inFolder?: boolean;
  readonly error?: unknown;
}

/** Passes over hidden names, and over links to folders, which could form a loop. */
async function* walk(folder: string): AsyncGenerator<InputEntry> {
  try {
    const children = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
    for (const child of children.sort((a, b) => NAME_ORDER.compare(a.name, b.name) || (a.name < b.name ? -1 : 1))) {
      const name = join(folder, child.name);
      if (child.isDirectory()) yield* walk(name);
      else if (PAGE_OR_ARCHIVE.test(name)) yield { name, inFolder: true };
    }
  } catch (error) {
    yield { name: folder, inFolder: true, error };
  }
}

async function isFolder(input: string): Promise<boolean> {
  if (input === STANDARD_INPUT || isAddress(input)) return false;
  // What is wrong with a path is reported when it is opened.
  return (await stat(input).catch(() => undefined))?.isDirectory() === true;
}

export async function* entriesOf(inputs: readonly string[]): AsyncGenerator<InputEntry> {
  for (const name of inputs) {
    if (!(await isFolder(name))) {
      yield { name };
      continue;
    }
    let empty = true;
    for await (const entry of walk(name)) {
      empty = false;
      yield entry;
    }
    if (empty) {
      const error = new Problem(
        'not-found',
        'The folder holds no .html, .htm, .xhtml, .mhtml or .warc file, plain or .gz.',
      );
      yield { name, inFolder: true, error };
    }
  }
}

/** The fields that a line of JSON gives, without the defaults of those that it leaves to the flags. */
export type LineRequest = Partial<ExtractRequest> & { readonly url: string };

/** A page that an input holds or names, or the problem that stands in its place. */
export interface InputPage {
  /** For the output: a path, an address, `-`, or an archive's path and `#` with the record's number. */
  readonly source: string;
  readonly problem?: Problem;
  /** Without it, `url` is fetched. */
  readonly payload?: Payload;
  readonly url?: string;
  /** Of a line of --urls. They win over the flags. */
  readonly fields?: LineRequest;
  readonly capturedAt?: string;
  readonly warning?: Warning;
  /** Whether it comes from a folder or an archive, which could have held more. */
  readonly oneOfMany?: boolean;
  /** How many files and addresses have been read once it is done. It has a fraction within an archive. */
  readonly position?: number;
}

/** An archive's record that only points to an earlier capture, or that says that there is no such page. */
export type PagelessRecord = 'revisit' | 'not-found';

export interface ReadingOptions {
  readonly maxPageBytes: number;
  readonly onPageless: (kind: PagelessRecord) => void;
}
