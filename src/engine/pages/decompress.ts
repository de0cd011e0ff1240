// Undoes Content-Encoding. It runs in a worker, so a small body that unpacks to a large one fills no queue.
import { brotliDecompressSync, constants, crc32, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import { Problem, type ProblemCode } from '../problem.ts';
import { asBuffer, type Payload, type SizeLimit } from './payload.ts';

/** Who made the bytes, which decides whose fault a bad encoding is. */
export type Sender = 'client' | 'server';

interface DecoderOptions {
  readonly maxOutputLength: number;
  readonly finishFlush?: number;
}

type Decoder = (bytes: Buffer, options: DecoderOptions) => Buffer;

/** RFC 1952, section 2.3.1. */
const GZIP_FLAGS = { headerCrc: 2, extra: 4, name: 8, comment: 16 };
const GZIP_TRAILER_BYTES = 8;
/** The empty block that ends a flush. A server that streams its page may send nothing after it. */
const FLUSH_MARK = Buffer.of(0, 0, 0xff, 0xff);

function gzipHeaderLength(bytes: Buffer): number {
  const has = (flag: number): boolean => (bytes[3] & flag) !== 0;
  let length = has(GZIP_FLAGS.extra) ? 12 + bytes.readUInt16LE(10) : 10;
  for (const flag of [GZIP_FLAGS.name, GZIP_FLAGS.comment]) if (has(flag)) length = bytes.indexOf(0, length) + 1;
  return length + (has(GZIP_FLAGS.headerCrc) ? 2 : 0);
}

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Where all the data is there, its trailer may be missing, or have other text after it. */
const gunzip: Decoder = (bytes, options) => {
  try {
    return gunzipSync(bytes, options);
  } catch (error) {
    if (!isGzip(bytes)) throw error;
    if (FLUSH_MARK.equals(bytes.subarray(-4))) {
      return gunzipSync(bytes, { ...options, finishFlush: constants.Z_SYNC_FLUSH });
    }
    const data = bytes.subarray(gzipHeaderLength(bytes));
    const { buffer, engine } = inflateRawSync(data, { ...options, info: true }) as unknown as {
      buffer: Buffer;
      engine: { bytesWritten: number };
    };
    const rest = data.subarray(engine.bytesWritten);
    if (rest.length < GZIP_TRAILER_BYTES) return buffer;
    if (rest.readUInt32LE() === crc32(buffer) && !isGzip(rest.subarray(GZIP_TRAILER_BYTES))) return buffer;
    throw error;
  }
};

/** Servers send it with RFC 1950's wrapper (method 8, and a check on the first two bytes), with half of that, or bare. */
const inflate: Decoder = (bytes, options) => {
  if ((bytes[0] & 0x0f) !== 8 || (bytes[0] * 256 + bytes[1]) % 31 !== 0) return inflateRawSync(bytes, options);
  try {
    return inflateSync(bytes, options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'Z_BUF_ERROR') throw error;
    return inflateRawSync(bytes.subarray(2), options);
  }
};

const DECODERS = new Map<string, Decoder>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  ['deflate', inflate],
  ['br', brotliDecompressSync],
]);
/** The rest of IANA's content codings that change the bytes. */
const NO_DECODER = /^(?:zstd|(?:x-)?compress|dc[bz]|exi|pack200-gzip|aes128gcm)$/;
/** The last two are common mistakes. */
const NO_ENCODING = new Set(['', 'identity', 'none', 'utf-8']);
const MOST_ENCODINGS = 3;

const namesIn = (encoding: string): string[] => encoding.split(',').map((name) => name.trim().toLowerCase());

/** Of a server's Content-Encoding. Browsers pass over a name that they do not know, such as `utf8` or `binary`. */
export const codingsIn = (encoding: string): string[] =>
  namesIn(encoding).filter((name) => DECODERS.has(name) || NO_DECODER.test(name));

function undecodable(sender: Sender, code: ProblemCode, fault: string): Problem {
  return sender === 'client'
    ? new Problem(code, `The body ${fault}. Send it as it is, or in gzip, deflate or br.`)
    : new Problem('fetch-failed', `The server's answer ${fault}. Fetch the page yourself, and send its HTML.`, {
        retryable: false,
      });
}

/** Throws `tooLarge` where the result would pass `limit`. Of a `truncated` body it gives as much as there is. */
export function decompress(
  { bytes, encoding = '', truncated }: Payload & { readonly truncated?: boolean },
  { limit, tooLarge }: SizeLimit,
  sender: Sender,
): Uint8Array {
  const names = sender === 'server' ? codingsIn(encoding) : namesIn(encoding).filter((name) => !NO_ENCODING.has(name));
  const decoders = names.map((name) => DECODERS.get(name));
  const named = JSON.stringify(encoding.slice(0, 100));
  if (decoders.length > MOST_ENCODINGS || !decoders.every((decoder) => decoder !== undefined)) {
    throw undecodable(sender, 'unsupported-media-type', `has the Content-Encoding ${named}, which skoga cannot undo`);
  }
  try {
    const plain = decoders.reduceRight<Buffer>((packed, decoder, i) => {
      const flush = names[i] === 'br' ? constants.BROTLI_OPERATION_FLUSH : constants.Z_SYNC_FLUSH;
      return decoder(packed, { maxOutputLength: limit, finishFlush: truncated ? flush : undefined });
    }, asBuffer(bytes));
    if (plain.length <= limit) return plain;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') {
      throw undecodable(sender, 'invalid-request', `is damaged or cut short: it is not valid ${named}`);
    }
  }
  throw tooLarge();
}
