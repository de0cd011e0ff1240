// An archive's gzip, one member (RFC 1952) at a time. Node's zlib does not tell where a member ends, stops without a
// word at a NUL between two, and drops its last output when it fails.
import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako';
import type { ByteReader } from '../byte-reader.ts';
import { CUT_SHORT, Damage } from './damage.ts';

const MEMBER_START = Buffer.of(0x1f, 0x8b, 0x08);
/** zlib's way to ask for gzip alone. */
const GZIP_WINDOW_BITS = 16 + 15;
const CHUNK_BYTES = 64 * 1024;
/** So much of a member's end waits for its checksum. */
const HELD_BYTES = 1024 * 1024;
const SECOND_RECORD = /\n\r?\nWARC\/\d/;

/** Returns the fault, if it has one. */
async function* inflateMember(input: ByteReader, stream: ZStream): AsyncGenerator<Uint8Array, string | undefined> {
  const held: Uint8Array[] = [];
  let heldBytes = 0;
  let status: number = Z_OK;
  zlibInflateReset(stream);
  while (status === Z_OK) {
    if (stream.avail_out === 0) {
      Object.assign(stream, { output: new Uint8Array(CHUNK_BYTES), next_out: 0, avail_out: CHUNK_BYTES });
    }
    const [ahead, from] = [await input.peek(), stream.next_out];
    Object.assign(stream, { input: ahead, next_in: 0, avail_in: ahead.length });
    status = zlibInflate(stream, Z_NO_FLUSH);
    input.offset += stream.next_in;
    held.push(stream.output.subarray(from, stream.next_out));
    for (heldBytes += stream.next_out - from; heldBytes > HELD_BYTES; held.shift()) {
      heldBytes -= held[0].length;
      yield held[0];
    }
  }
  const fault = status === Z_BUF_ERROR ? CUT_SHORT : `it is not valid gzip (${stream.msg})`;
  // A record with a member of its own is the damaged one. Where many share a member, those before the damage are whole.
  const isSpoilt =
    status !== Z_STREAM_END && status !== Z_BUF_ERROR && !SECOND_RECORD.test(Buffer.concat(held).toString('latin1'));
  if (!isSpoilt) yield* held;
  return status === Z_STREAM_END ? undefined : fault;
}

/** After damage it goes on at the next member. */
export async function* gunzipped(input: ByteReader): AsyncGenerator<Uint8Array | Damage> {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW_BITS);
  while ((await input.peek()).length > 0) {
    const { offset } = input;
    input.mark();
    const fault = yield* inflateMember(input, stream);
    if (fault === undefined) continue;
    yield new Damage(fault, offset);
    await input.resumeAt(MEMBER_START);
  }
}
