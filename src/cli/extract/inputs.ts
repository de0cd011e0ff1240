// Inputs as pages, read no sooner than they are asked for. Content tells a page from an archive, so a pipe may be either.

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { constants, gunzipSync } from 'node:zlib';
import * as check from '../../engine/checks.ts';
import { isGzip } from '../../engine/pages/decompress.ts';
import { pageLimit, readPayload } from '../../engine/pages/payload.ts';
import { Problem } from '../../engine/problem.ts';
import { extractRequestOf, jsonFault, withoutPassword } from '../../engine/request.ts';
import { refuse } from '../command.ts';
import { ByteReader, isMarkup } from './byte-reader.ts';
import {
  entriesOf,
  type InputPage,
  isAddress,
  type LineRequest,
  type ReadingOptions,
  STANDARD_INPUT,
} from './entries.ts';

function requestIn(line: string): LineRequest {
  const given = JSON.parse(line);
  const { url, format, ...request } = extractRequestOf(given);
  if (url === undefined) throw new Error('It has no "url".');
  if (format !== undefined) throw new Error('"format" is for the whole run: use --format.');
  const fields = Object.entries(request).filter(([name]) => name === 'page' || name in given);
  return { ...Object.fromEntries(fields), url };
}

/**
 * The file that --urls names.
 * One address or JSON request a line. Empty lines and those that start with # are passed over.
 */
export async function readAddresses(path: string): Promise<(string | LineRequest)[]> {
  const bytes = await buffer(path === STANDARD_INPUT ? process.stdin : createReadStream(path)).catch(
    ({ message }: Error) => refuse(`--urls cannot be read (${message}).`),
  );
  const { decodeBuffer } = await import('encoding-sniffer');
  const lines = decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).split(/\r\n?|\n/);
  const addresses = lines.flatMap((text, i): string | LineRequest | [] => {
    const line = text.trim();
    if (line === '' || line.startsWith('#')) return [];
    if (isAddress(line)) return line;
    if (!line.startsWith('{')) refuse(`Line ${i + 1} of --urls does not start with http:// or https://, or with {.`);
    try {
      return requestIn(line);
    } catch (error) {
      return refuse(`Line ${i + 1} of --urls is no valid request. ${jsonFault(error)}`);
    }
  });
  return addresses.length > 0 ? addresses : refuse('--urls holds no address.');
}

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
      const whole = Readable.from(reader.readUpTo(), { objectMode: false });
      yield { source, payload: await readPayload(whole, headers, pageLimit(options.maxPageBytes)) };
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
