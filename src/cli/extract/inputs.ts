// Inputs as pages, read no sooner than they are asked for. Content tells a page from an archive, so a pipe may be either.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip, gunzipSync } from 'node:zlib';
import * as check from '../../engine/checks.ts';
import { pageLimit, readPayload } from '../../engine/pages/payload.ts';
import { Problem } from '../../engine/problem.ts';
import { entriesOf, isAddress, STANDARD_INPUT } from './folders.ts';
import type { InputPage } from './page.ts';

/** Holds a gzip header and the start of what follows it. */
const HEAD_BYTES = 1024;
const CHUNK_BYTES = 256 * 1024;
const ADDRESS_LIST = /^\s*https?:\/\/[^\s<]+\s*(?:\n|$)/i;
/** Gives all that there is of a stream that is cut short, where the default drops the last of it for an error. */
const UP_TO_THE_CUT = { finishFlush: constants.Z_SYNC_FLUSH };

/** The first bytes of a stream, and the whole stream still. */
async function peek(stream: Readable): Promise<{ head: Buffer; whole: Readable }> {
  const chunks: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < HEAD_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield start;
    yield* chunks;
  }
  return { head: start.subarray(0, HEAD_BYTES), whole: Readable.from(whole(), { objectMode: false }) };
}

const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b;

function isArchive(head: Buffer): boolean {
  const plain = isGzip(head) ? gunzipSync(head, UP_TO_THE_CUT) : head;
  return /^\s*WARC\/\d/.test(plain.toString('latin1', 0, 16));
}

async function* pagesIn(source: string, maxPageBytes: number): AsyncGenerator<InputPage> {
  const file = source === STANDARD_INPUT ? undefined : createReadStream(source, { highWaterMark: CHUNK_BYTES });
  const stream = file ?? process.stdin;
  try {
    const { head, whole } = await peek(stream);
    if (ADDRESS_LIST.test(head.toString())) {
      throw new Problem('not-html', 'This is a list of addresses. Give them as arguments, or with --urls FILE.');
    }
    if (!isArchive(head)) {
      const headers = { 'content-encoding': isGzip(head) ? 'gzip' : undefined };
      const options = { ...pageLimit(maxPageBytes), signal: new AbortController().signal };
      yield { source, payload: await readPayload(whole, headers, options) };
      return;
    }
    const { archivedPages } = await import('./warc.ts');
    const size = file ? (await stat(source)).size : 0;
    // A failure reaches whoever reads the last stream.
    const plain = isGzip(head)
      ? pipeline(whole, createGunzip({ ...UP_TO_THE_CUT, chunkSize: CHUNK_BYTES }), () => {})
      : whole;
    for await (const page of archivedPages(source, plain, maxPageBytes)) {
      yield { ...page, oneOfMany: true, position: file && size > 0 ? file.bytesRead / size : 0 };
    }
  } finally {
    stream.destroy();
  }
}

function pageAt(address: string): InputPage {
  const source = address.replace(/(?<=^[^/]*\/\/)[^/?#]*@/, '');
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
export async function* pagesOf(inputs: readonly string[], maxPageBytes: number): AsyncGenerator<InputPage> {
  let done = 0;
  for await (const { name, inFolder, error } of entriesOf(inputs)) {
    let oneOfMany = inFolder || inputs.length > 1;
    try {
      if (error) throw error;
      for await (const page of isAddress(name) ? [pageAt(name)] : pagesIn(name, maxPageBytes)) {
        oneOfMany ||= page.oneOfMany === true;
        yield { ...page, oneOfMany, position: done + (page.position ?? 1) };
      }
    } catch (failure) {
      yield { source: name, problem: readingProblem(failure), oneOfMany, position: done + 1 };
    }
    done++;
  }
}
