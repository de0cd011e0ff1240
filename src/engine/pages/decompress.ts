// Undoes Content-Encoding. It runs in a worker, so a small body that unpacks to a large one fills no queue.
import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import { Problem, type ProblemCode } from '../problem.ts';
import type { Payload, SizeLimit } from './payload.ts';

/** Who made the bytes, which decides whose fault a bad encoding is. */
export type Sender = 'client' | 'server';

type Decoder = (bytes: Uint8Array, options: { maxOutputLength: number }) => Uint8Array;

/** RFC 1950: method 8 and a check on the first two bytes. Servers send `deflate` with and without this wrapper. */
const hasZlibHeader = ([first, second]: Uint8Array): boolean =>
  (first & 0x0f) === 8 && (first * 256 + second) % 31 === 0;

const DECODERS = new Map<string, Decoder>([
  ['gzip', gunzipSync],
  ['x-gzip', gunzipSync],
  ['deflate', (bytes, options) => (hasZlibHeader(bytes) ? inflateSync : inflateRawSync)(bytes, options)],
  ['br', brotliDecompressSync],
]);
/** The last two are common mistakes, which browsers pass over. */
const NO_ENCODING = new Set(['', 'identity', 'none', 'utf-8']);
const MOST_ENCODINGS = 3;

function undecodable(sender: Sender, code: ProblemCode, fault: string): Problem {
  return sender === 'client'
    ? new Problem(code, `The body ${fault}. Send it as it is, or in gzip, deflate or br.`)
    : new Problem('fetch-failed', `The server's answer ${fault}. Fetch the page yourself, and send its HTML.`, {
        retryable: false,
      });
}

/** Throws `tooLarge` where the result would pass `limit`. */
export function decompress(
  { bytes, encoding = '' }: Payload,
  { limit, tooLarge }: SizeLimit,
  sender: Sender,
): Uint8Array {
  const names = encoding.split(',').map((name) => name.trim().toLowerCase());
  const decoders = names.filter((name) => !NO_ENCODING.has(name)).map((name) => DECODERS.get(name));
  const named = JSON.stringify(encoding.slice(0, 100));
  if (decoders.length > MOST_ENCODINGS || !decoders.every((decoder) => decoder !== undefined)) {
    throw undecodable(sender, 'unsupported-media-type', `has the Content-Encoding ${named}, which skoga cannot undo`);
  }
  try {
    const plain = decoders.reduceRight((packed, decoder) => decoder(packed, { maxOutputLength: limit }), bytes);
    if (plain.length <= limit) return plain;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') {
      throw undecodable(sender, 'invalid-request', `is damaged or cut short: it is not valid ${named}`);
    }
  }
  throw tooLarge();
}
