// The records of a WARC archive (ISO 28500), one in memory at a time. After damage it goes on at the next whole record.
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
import { isGzip } from '../../../engine/pages/decompress.ts';
import { ByteReader } from '../byte-reader.ts';

/** A place where an archive cannot be read. */
export class Damage {
  readonly fault: string;
  /** In the file, where that is known. */
  readonly offset: number | undefined;

  constructor(fault: string, offset?: number) {
    this.fault = fault;
    this.offset = offset;
  }
}

const CUT_SHORT = 'it is cut short';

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

/**
 * An archive's gzip, one member (RFC 1952) at a time. Node's zlib does not tell where a member ends, stops without a
 * word at a NUL between two, and drops its last output when it fails.
 * After damage it goes on at the next member.
 */
async function* gunzipped(input: ByteReader): AsyncGenerator<Uint8Array | Damage> {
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

const LONGEST_HEAD = 256 * 1024;
const RECORD_START = Buffer.from('WARC/');
const VERSION_LINE = /^WARC\/\d+\.\d+$/;
/** A record's first line in the midst of other text, and not as the end of an address. */
const STRAY_VERSION_LINE = /[^/]WARC\/\d+\.\d+\r?\n/;
/** How far into a file a record is looked for, where it does not begin with one. */
const SEARCHED_BYTES = 4 * 2 ** 20;

export type Packing = 'plain' | 'gzip';

/** The form that WARC and HTTP share: a first line, fields, and an empty line. */
export interface Head {
  readonly firstLine: string;
  /** By their names in lower case. */
  readonly fields: Readonly<Record<string, string | undefined>>;
}

/** Reads what it wants of a record's block, which ends at the offset `end`. */
type BlockReader<Content> = (record: Head, reader: ByteReader, end: number) => Promise<Content>;

/** Passes over empty lines before it, and reads no further than the offset `end`. */
export async function readHead(reader: ByteReader, end = Number.POSITIVE_INFINITY): Promise<Head> {
  const stop = Math.min(end, reader.offset + LONGEST_HEAD);
  const lines: string[] = [];
  while (reader.offset < stop) {
    const line = (await reader.readLine(stop - reader.offset)).toString();
    if (line.trim() === '') {
      if (line === '' || lines.length > 0) break;
    } else if (/^[ \t]/.test(line) && lines.length > 0) lines[lines.length - 1] += ` ${line.trim()}`;
    else lines.push(line.trim());
  }
  const [firstLine = '', ...rest] = lines;
  const fields: Record<string, string> = Object.create(null);
  for (const [written, value = ''] of rest.map((line) => line.split(/:(.*)/s))) {
    const name = written.trim().toLowerCase();
    fields[name] = name === 'content-type' && name in fields ? `${fields[name]},${value}` : value.trim();
  }
  return { firstLine, fields };
}

/** False at the archive's end. */
async function skipWhiteSpace(reader: ByteReader): Promise<boolean> {
  for (let ahead = await reader.peek(); ahead.length > 0; ahead = await reader.peek()) {
    const found = ahead.findIndex((byte) => !' \t\r\n'.includes(String.fromCharCode(byte)));
    reader.offset += found < 0 ? ahead.length : found;
    if (found >= 0) return true;
  }
  return false;
}

/** Two line ends close a record. Where they are missing, or may be another record's, what comes next decides. */
async function endsHere(reader: ByteReader): Promise<boolean> {
  const isClosed = /^\r?\n\r?\n/.test((await reader.peek(4)).toString('latin1', 0, 4));
  if (isClosed && !reader.sinceMark().includes(RECORD_START, 1)) return true;
  await skipWhiteSpace(reader);
  const next = (await reader.peek(RECORD_START.length)).subarray(0, RECORD_START.length);
  return next.equals(RECORD_START.subarray(0, next.length));
}

/** A fault is returned as text. */
async function readRecord<Content extends object>(
  reader: ByteReader,
  readBlock: BlockReader<Content>,
): Promise<Content | string> {
  const record = await readHead(reader);
  const { 'content-length': length = '', 'warc-type': type = '' } = record.fields;
  const isHead = VERSION_LINE.test(record.firstLine) && /^[\w-]+$/.test(type) && /^\d+$/.test(length);
  if (!isHead || STRAY_VERSION_LINE.test(reader.sinceMark().toString('latin1'))) return 'it has no whole WARC header';
  const end = reader.offset + Number(length);
  const content = await readBlock(record, reader, end);
  for await (const _unread of reader.readUpTo(end));
  if (reader.offset < end) return CUT_SHORT;
  return (await endsHere(reader)) ? content : 'it does not end where its Content-Length says';
}

async function* plainRecords<Content extends object>(
  reader: ByteReader,
  readBlock: BlockReader<Content>,
): AsyncGenerator<Content | Damage> {
  while (await skipWhiteSpace(reader)) {
    const { offset } = reader;
    reader.mark();
    const content = await readRecord(reader, readBlock);
    if (typeof content !== 'string') yield content;
    else {
      yield new Damage(content, offset);
      await reader.resumeAt(RECORD_START);
    }
  }
}

async function* gzippedRecords<Content extends object>(
  reader: ByteReader,
  readBlock: BlockReader<Content>,
): AsyncGenerator<Content | Damage> {
  const pieces = gunzipped(reader);
  let damage: Damage | undefined;
  async function* upToDamage(): AsyncGenerator<Uint8Array> {
    let piece = await pieces.next();
    for (; piece.value && !(piece.value instanceof Damage); piece = await pieces.next()) yield piece.value;
    damage = piece.value;
  }
  do {
    for await (const content of plainRecords(new ByteReader(upToDamage()), readBlock)) {
      yield content instanceof Damage ? new Damage(content.fault) : content;
    }
    if (damage) yield damage;
  } while (damage);
}

/** What `readBlock` makes of each whole record, and one `Damage` for each stretch between them that is none. */
export async function* recordsOf<Content extends object>(
  reader: ByteReader,
  packing: Packing,
  readBlock: BlockReader<Content>,
): AsyncGenerator<Content | Damage> {
  let damage: Damage | undefined;
  for await (const content of (packing === 'gzip' ? gzippedRecords : plainRecords)(reader, readBlock)) {
    if (content instanceof Damage) {
      if (!damage || (damage.offset === undefined && content.offset !== undefined)) damage = content;
      continue;
    }
    if (damage) yield damage;
    damage = undefined;
    yield content;
  }
  if (damage) yield damage;
}

const asText = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
const startsWithRecord = (bytes: Uint8Array): boolean => /^\s*WARC\/\d/.test(asText(bytes.subarray(0, 16)));
const holdsRecord = (bytes: Uint8Array): boolean => /WARC\/\d\.\d+\r?\n(?:WARC|Content)-/i.test(asText(bytes));

async function packingOfStart(start: Buffer): Promise<Packing | undefined> {
  if (startsWithRecord(start)) return 'plain';
  let searched = 0;
  for await (const piece of gunzipped(new ByteReader([start]))) {
    if (piece instanceof Damage) continue;
    if (startsWithRecord(piece) || holdsRecord(piece)) return 'gzip';
    searched += piece.length;
    if (searched > SEARCHED_BYTES) break;
  }
  return !isGzip(start) && holdsRecord(start) ? 'plain' : undefined;
}

/** Undefined for what is no archive. One whose first record is damaged is known by a later one. */
export async function packingOf(reader: ByteReader): Promise<Packing | undefined> {
  return (await packingOfStart(await reader.peek())) ?? packingOfStart(await reader.peek(SEARCHED_BYTES));
}
