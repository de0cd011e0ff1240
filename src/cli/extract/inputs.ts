// Inputs as pages, read no sooner than they are asked for. Content tells a page from an archive, so a pipe may be either.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { constants, gunzipSync } from 'node:zlib';
import * as check from '../../engine/checks.ts';
import { isGzip } from '../../engine/pages/decompress.ts';
import { pageLimit, readPayload } from '../../engine/pages/payload.ts';
import { Problem } from '../../engine/problem.ts';
import { withoutPassword } from '../../engine/request.ts';
import type { LineRequest } from './address-list.ts';
import { ByteReader } from './byte-reader.ts';
import { entriesOf, isAddress, STANDARD_INPUT } from './folders.ts';
import { type InputPage, isMarkup, type ReadingOptions } from './page.ts';

/** Holds a gzip header and the start of what follows it. */
const HEAD_BYTES = 1024;
const CHUNK_BYTES = 256 * 1024;
const ADDRESS_LIST = /^\s*https?:\/\/[^\s<]+\s*(?:\n|$)/i;

function startsAsPage(head: Buffer): boolean {
  try {
    return isMarkup(isGzip(head) ? gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }) : head);
  } catch {
    return false;
  }
}

async function* pagesIn(source: string, options: ReadingOptions): AsyncGenerator<InputPage> {
  const file = source === STANDARD_INPUT ? undefined : createReadStream(source, { highWaterMark: CHUNK_BYTES });
  const stream = file ?? process.stdin;
  try {
    const reader = new ByteReader(stream);
    const head = (await reader.peek(HEAD_BYTES)).subarray(0, HEAD_BYTES);
    if (ADDRESS_LIST.test(head.toString())) {
      throw new Problem('not-html', 'This is a list of addresses. Give them as arguments, or with --urls FILE.');
    }
    const packing = startsAsPage(head) ? undefined : await (await import('./archive/records.ts')).packingOf(reader);
    if (packing === undefined) {
      const headers = { 'content-encoding': isGzip(head) ? 'gzip' : undefined };
      const limit = { ...pageLimit(options.maxPageBytes), signal: new AbortController().signal };
      const whole = Readable.from(reader.readUpTo(), { objectMode: false });
      yield { source, payload: await readPayload(whole, headers, limit) };
      return;
    }
    const { archivedPages } = await import('./archive/pages.ts');
    const size = file ? (await stat(source)).size : 0;
    for await (const page of archivedPages(source, reader, packing, options)) {
      yield { ...page, oneOfMany: true, position: size > 0 ? reader.offset / size : 0 };
    }
  } finally {
    stream.destroy();
  }
}

function pageAt(address: string): InputPage {
  const source = withoutPassword(address);
  const { error } = check.address.safeParse(address);
  if (error) return { source, problem: new Problem('invalid-request', `It ${error.issues[0].message}.`) };
  return { source, url: address };
}

function readingProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code !== 'ENOENT') return new Problem('invalid-request', `It cannot be read (${message}).`);
  return new Problem('not-found', 'There is no such file or folder. An address starts with http:// or https://.');
}

/** Never throws: an input that cannot be read becomes a page with a problem. */
export async function* pagesOf(
  inputs: readonly string[],
  lines: readonly (string | LineRequest)[],
  options: ReadingOptions,
): AsyncGenerator<InputPage> {
  let done = 0;
  for await (const { name, inFolder, error } of entriesOf(inputs)) {
    let oneOfMany = inFolder || inputs.length + lines.length > 1;
    try {
      if (error) throw error;
      for await (const page of isAddress(name) ? [pageAt(name)] : pagesIn(name, options)) {
        oneOfMany ||= page.oneOfMany === true;
        yield { ...page, oneOfMany, position: done + (page.position ?? 1) };
      }
    } catch (failure) {
      yield { source: withoutPassword(name), problem: readingProblem(failure), oneOfMany, position: done + 1 };
    }
    done++;
  }
  for (const line of lines) {
    const page = typeof line === 'string' ? pageAt(line) : { ...pageAt(line.url), fields: line };
    yield { ...page, oneOfMany: true, position: ++done };
  }
}
