// The pages among an archive's records.
import type { Warning } from '../../../core/types.ts';
import { address, instant } from '../../../engine/checks.ts';
import { codingsIn, decompress } from '../../../engine/pages/decompress.ts';
import { mediaTypeOf, type Payload, pageLimit } from '../../../engine/pages/payload.ts';
import { asProblem, Problem, pageTooLarge } from '../../../engine/problem.ts';
import type { ByteReader } from '../byte-reader.ts';
import { type InputPage, isMarkup, type ReadingOptions } from '../page.ts';
import { Damage } from './damage.ts';
import { type Head, type Packing, readHead, recordsOf } from './records.ts';

const HTML = /^(?:text\/html|application\/xhtml\+xml)$/;
/** The statuses whose body is the whole page that was asked for. */
const WHOLE_PAGE = /^HTTP\/\S+ +20[03]\b/i;
const INTERIM = /^HTTP\/\S+ +1\d\d\b/i;
/** After the line end of the chunk before it, if any. */
const CHUNK_SIZE_LINE = /^(?:\r?\n)?([\da-f]+)[ \t]*(?:;.*)?\r?\n/i;
const LONGEST_CHUNK_SIZE_LINE = 256;
const TRUNCATED: Warning = {
  code: 'truncated',
  message: 'The archive holds only the start of this page, so records may be missing.',
};

interface RecordContent {
  readonly type: string | undefined;
  readonly page?: Partial<InputPage>;
}

const typeOf = ({ fields }: Head): string | undefined => fields['warc-type']?.toLowerCase();
const isTruncated = ({ fields }: Head): boolean => 'warc-truncated' in fields || 'warc-segment-number' in fields;

/** The fields that describe a record's page. Undefined for what is no page: a request, a redirect, an image. */
async function pageFields(record: Head, reader: ByteReader, end: number): Promise<Head['fields'] | undefined> {
  const kind = typeOf(record);
  if (kind === 'resource') return HTML.test(mediaTypeOf(record.fields)?.essence ?? '') ? record.fields : undefined;
  if (kind !== 'response') return undefined;
  let response = await readHead(reader, end);
  while (INTERIM.test(response.firstLine)) response = await readHead(reader, end);
  const type = mediaTypeOf(response.fields)?.essence ?? record.fields['warc-identified-payload-type'] ?? 'text/html';
  return WHOLE_PAGE.test(response.firstLine) && HTML.test(type) ? response.fields : undefined;
}

/** From where it is not in chunks, it stays as it is, unless that is a size line that was cut. */
function dechunked(body: Buffer): Uint8Array {
  const plain = new Uint8Array(body.length);
  let [at, length] = [0, 0];
  while (at < body.length) {
    const ahead = body.toString('latin1', at, at + LONGEST_CHUNK_SIZE_LINE);
    const [line = '', digits] = CHUNK_SIZE_LINE.exec(ahead) ?? [];
    const size = line ? Number.parseInt(digits, 16) : body.length;
    if (size === 0 || /^\s*[\da-f]*\r?$/i.test(ahead)) break;
    at += line.length;
    length += body.copy(plain, length, at, Math.min(at + size, body.length));
    at += size;
  }
  return plain.subarray(0, length);
}

/** Some crawlers store the body decoded and keep the headers that say otherwise, so both are taken as hints. */
function payloadOf(body: Buffer, fields: Head['fields']): Payload {
  const { 'transfer-encoding': transfer = '', 'content-encoding': content = '' } = fields;
  // A copy either way, since a payload shares its buffer with nothing.
  const bytes = /chunked/i.test(transfer) ? dechunked(body) : new Uint8Array(body);
  return {
    bytes,
    charset: mediaTypeOf(fields)?.params.get('charset') ?? undefined,
    encoding: isMarkup(bytes) ? undefined : codingsIn(`${content},${transfer}`).join(', ') || undefined,
  };
}

/** A worker would refuse a compressed body that is cut short, so it is undone here. */
function unpacked(payload: Payload, maxPageBytes: number): Pick<InputPage, 'payload' | 'problem'> {
  try {
    const bytes = decompress({ ...payload, truncated: true }, pageLimit(maxPageBytes), 'client');
    return { payload: { bytes: new Uint8Array(bytes), charset: payload.charset } };
  } catch (error) {
    return { problem: asProblem(error) };
  }
}

function captureOf(record: Head): Pick<InputPage, 'url' | 'capturedAt' | 'warning'> {
  const { fields } = record;
  const date = new Date(fields['warc-date'] ?? '');
  return {
    // WARC 1.0 could be read as asking for angle brackets, and wget writes them.
    url: address.safeParse(fields['warc-target-uri']?.replace(/^<(.*)>$/, '$1')).data,
    capturedAt: instant.safeParse(date.toJSON()).data,
    warning: isTruncated(record) ? TRUNCATED : undefined,
  };
}

async function contentOf(record: Head, reader: ByteReader, end: number, maxPageBytes: number): Promise<RecordContent> {
  const type = typeOf(record);
  const fields = await pageFields(record, reader, end);
  const size = end - reader.offset;
  if (!fields || size === 0) return { type };
  if (size > maxPageBytes) return { type, page: { ...captureOf(record), problem: pageTooLarge(maxPageBytes) } };
  const payload = payloadOf(await reader.read(size), fields);
  return {
    type,
    page: { ...captureOf(record), ...(isTruncated(record) ? unpacked(payload, maxPageBytes) : { payload }) },
  };
}

function damaged({ fault, offset }: Damage): Problem {
  const place = offset === undefined ? '' : `, at byte ${offset}`;
  return new Problem(
    'invalid-request',
    `The archive is damaged from here${place}, up to its next whole record: ${fault}.`,
  );
}

/** Each stretch of damage counts as a record, and gives a problem. */
export async function* archivedPages(
  name: string,
  reader: ByteReader,
  packing: Packing,
  { maxPageBytes, onRevisit }: ReadingOptions,
): AsyncGenerator<InputPage> {
  let [number, isEmpty] = [0, true];
  for await (const content of recordsOf(reader, packing, (...block) => contentOf(...block, maxPageBytes))) {
    const source = `${name}#${++number}`;
    const page = content instanceof Damage ? { problem: damaged(content) } : content.page;
    if ('type' in content && content.type === 'revisit') onRevisit();
    if (page === undefined) continue;
    isEmpty = false;
    yield { ...page, source };
  }
  if (isEmpty) yield { source: name, problem: new Problem('not-html', 'The archive holds no HTML page.') };
}
