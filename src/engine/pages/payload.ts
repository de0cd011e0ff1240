// A body as it came off the wire, from a client or from a fetched server.

import type { IncomingHttpHeaders } from 'node:http';
import { finished, type Readable } from 'node:stream';
import { MIMEType } from 'node:util';
import { type Problem, pageTooLarge } from '../problem.ts';

export interface Payload {
  /** Handed over to a worker, which empties it here. So it must share its buffer with nothing else. */
  readonly bytes: Uint8Array;
  /** The charset of Content-Type. */
  readonly charset?: string;
  /** Content-Encoding, which a worker undoes. */
  readonly encoding?: string;
}

export interface SizeLimit {
  /** In bytes. */
  readonly limit: number;
  readonly tooLarge: () => Problem;
}

interface ReadOptions extends SizeLimit {
  /** Called before each allocation, and may throw to refuse it. */
  readonly reserve?: (bytes: number) => void;
  readonly signal?: AbortSignal;
}

type MessageHeaders = IncomingHttpHeaders | Readonly<Record<string, string | string[] | undefined>>;

/** The first allocation for a body of unknown length. */
const FIRST_GUESS = 64 * 1024;
/** Up to a comma that is not in quotes. */
const LIST_ITEM = /(?:[^",]|"[^"]*"?)+/g;
const MOST_MEDIA_TYPES = 16;

/** The same memory, not a copy. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const pageLimit = (limit: number): SizeLimit => ({ limit, tooLarge: () => pageTooLarge(limit) });

/** Escapes make a page longer as a JSON string, and the other fields need room too. */
export const jsonLimit = (maxPageBytes: number): SizeLimit => ({
  ...pageLimit(maxPageBytes),
  limit: 2 * maxPageBytes + 64 * 1024,
});

/** Of a header that a server repeated, the last counts. */
export const lastOf = (value: string | string[] | undefined): string | undefined =>
  (Array.isArray(value) ? value.at(-1) : value)?.trim();

function parseMediaType(text: string): MIMEType | undefined {
  try {
    return new MIMEType(text);
  } catch {
    return undefined;
  }
}

/** The Fetch Standard's "extract a MIME type": the last that is valid counts, and a repeated one keeps its charset. */
export function mediaTypeOf(headers: MessageHeaders): MIMEType | undefined {
  const values = String(headers['content-type'] ?? '').match(LIST_ITEM) ?? [];
  let last: MIMEType | undefined;
  for (const type of values.slice(-MOST_MEDIA_TYPES).map(parseMediaType)) {
    if (type === undefined || type.essence === '*/*') continue;
    const charset = type.essence === last?.essence ? last.params.get('charset') : null;
    if (charset && !type.params.has('charset')) type.params.set('charset', charset);
    last = type;
  }
  return last;
}

/** Leaves the stream open on failure, since a request's connection has yet to carry the error. */
export async function readPayload(stream: Readable, headers: MessageHeaders, options: ReadOptions): Promise<Payload> {
  const declared = Number(headers['content-length']);
  if (declared > options.limit) throw options.tooLarge();
  options.signal?.throwIfAborted();
  return {
    bytes: await collect(stream, declared >= 0 ? declared : Math.min(FIRST_GUESS, options.limit), options),
    charset: mediaTypeOf(headers)?.params.get('charset') ?? undefined,
    encoding: headers['content-encoding']?.toString(),
  };
}

/** Fills one buffer, because a list of chunks costs a hundred times its content when each has one byte. */
function collect(
  stream: Readable,
  expected: number,
  { limit, tooLarge, reserve, signal }: ReadOptions,
): Promise<Uint8Array> {
  reserve?.(expected);
  let buffer = Buffer.allocUnsafeSlow(expected);
  let length = 0;

  function append(chunk: Buffer): void {
    const needed = length + chunk.length;
    if (needed > limit) throw tooLarge();
    if (needed > buffer.length) {
      const capacity = Math.min(Math.max(needed, 2 * buffer.length), limit);
      reserve?.(capacity - buffer.length);
      const larger = Buffer.allocUnsafeSlow(capacity);
      buffer.copy(larger, 0, 0, length);
      buffer = larger;
    }
    length += chunk.copy(buffer, length);
  }

  return new Promise((resolve, reject) => {
    finished(stream, { signal }, settle);
    stream.on('data', onData);

    function onData(chunk: Buffer): void {
      try {
        append(chunk);
      } catch (error) {
        settle(error);
      }
    }

    function settle(error?: unknown): void {
      stream.off('data', onData);
      if (error) reject(error);
      else resolve(buffer.subarray(0, length));
      // The stream's listeners may outlive the request, and must not keep its memory.
      buffer = Buffer.alloc(0);
    }
  });
}
