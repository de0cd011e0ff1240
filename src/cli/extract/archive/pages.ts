// The pages among an archive's records.
import type { Warning } from '../../../core/types.ts';
import { address, instant } from '../../../engine/checks.ts';
import { codingsIn, decompress } from '../../../engine/pages/decompress.ts';
import { mediaTypeOf, type Payload, pageLimit } from '../../../engine/pages/payload.ts';
import { asProblem, Problem, pageTooLarge } from '../../../engine/problem.ts';
import { type ByteReader, isMarkup } from '../byte-reader.ts';
import type { InputPage, PagelessRecord, ReadingOptions } from '../entries.ts';
import { Damage, type Head, type Packing, readHead, recordsOf } from './records.ts';

const PAGE_TYPE = /^(?:text\/html|application\/xhtml\+xml|.+[/+]json)$/;
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*[{["\]\d])/;
/** The statuses whose body is the page that was asked for. */
const WITH_PAGE = [200, 203, 206];
const NOT_FOUND = [404, 410];
/** After the line end of the chunk before it, if any. */
const CHUNK_SIZE_LINE = /^(?:\r?\n)?([\da-f]+)[ \t]*(?:;.*)?\r?\n/i;
const LONGEST_CHUNK_SIZE_LINE = 256;
const TRUNCATED: Warning = {
  code: 'truncated',
  message: 'The archive holds only the start of this page, so records may be missing.',
};

/** Neither, for a request, a redirect or an image. */
interface RecordContent {
  readonly page?: Partial<InputPage>;
  readonly pageless?: PagelessRecord;
}

/** NaN for what is no HTTP response. */
const statusOf = ({ firstLine }: Head): number => Number(/^HTTP\/\S+ +(\d{3})\b/i.exec(firstLine)?.[1]);

async function finalResponse(reader: ByteReader, end: number): Promise<Head> {
  let response = await readHead(reader, end);
  while (statusOf(response) < 200) response = await readHead(reader, end);
  return response;
}

/** From where it is not in chunks, it stays as it is, unless that is a size line that was cut. */
function dechunked(body: Buffer): { bytes: Uint8Array; isCut: boolean } {
  const plain = new Uint8Array(body.length);
  let [at, length, isCut] = [0, 0, false];
  while (at < body.length) {
    const ahead = body.toString('latin1', at, at + LONGEST_CHUNK_SIZE_LINE);
    const [line = '', digits] = CHUNK_SIZE_LINE.exec(ahead) ?? [];
    const size = line ? Number.parseInt(digits, 16) : body.length;
    // Only a chunk of size 0 ends a body that is in chunks.
    if (line || /^\s*0\r?$/.test(ahead)) isCut = line !== '' && size > 0;
    if (size === 0 || /^\s*[\da-f]*\r?$/i.test(ahead)) break;
    at += line.length;
    length += body.copy(plain, length, at, Math.min(at + size, body.length));
    at += size;
  }
  return { bytes: plain.subarray(0, length), isCut };
}

function isPartOfRange({ 'content-range': range = '' }: Head['fields']): boolean {
  const [, first, last, size] = /(\d+)-(\d+)\/(\d+|\*)/.exec(range) ?? [];
  return first !== undefined && (Number(first) > 0 || Number(last) + 1 !== Number(size));
}

/** Some crawlers store the body decoded and keep the headers that say otherwise, so those are taken as hints. */
function bodyOf(body: Buffer, fields: Head['fields']): { payload: Payload; isCut: boolean } {
  const { 'transfer-encoding': transfer = '', 'content-encoding': content = '' } = fields;
  const isChunked = /chunked/i.test(transfer);
  // A copy either way, since a payload shares its buffer with nothing.
  const { bytes, isCut } = isChunked ? dechunked(body) : { bytes: new Uint8Array(body), isCut: false };
  const declared = codingsIn(`${content},${transfer}`).join(', ') || undefined;
  const isPlain = isMarkup(bytes) || JSON_START.test(new TextDecoder().decode(bytes.subarray(0, 256)));
  const hasLength = !isChunked && !(declared && isPlain);
  const charset = mediaTypeOf(fields)?.params.get('charset') ?? undefined;
  return {
    payload: { bytes, charset, encoding: isPlain ? undefined : declared },
    isCut: isCut || isPartOfRange(fields) || (hasLength && body.length < Number(fields['content-length'])),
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

function captureOf({ fields }: Head): Pick<InputPage, 'url' | 'capturedAt'> {
  const date = new Date(fields['warc-date'] ?? '');
  return {
    // WARC 1.0 could be read as asking for angle brackets, and wget writes them.
    url: address.safeParse(fields['warc-target-uri']?.replace(/^<(.*)>$/, '$1')).data,
    capturedAt: instant.safeParse(date.toJSON()).data,
  };
}

function refused({ url }: Partial<InputPage>, upstreamStatus: number): Problem {
  const detail = `The archive lacks ${url ?? 'this page'}: the crawler was answered with status ${upstreamStatus}.`;
  return new Problem('fetch-failed', detail, { upstreamStatus, retryable: false });
}

async function contentOf(record: Head, reader: ByteReader, end: number, maxPageBytes: number): Promise<RecordContent> {
  const kind = record.fields['warc-type']?.toLowerCase();
  if (kind === 'revisit') return { pageless: kind };
  if (kind !== 'response' && kind !== 'resource') return {};
  const response = kind === 'response' ? await finalResponse(reader, end) : undefined;
  const status = response ? statusOf(response) : 200;
  if (NOT_FOUND.includes(status)) return { pageless: 'not-found' };
  const capture = captureOf(record);
  if (status >= 400) return { page: { ...capture, problem: refused(capture, status) } };

  const { fields } = response ?? record;
  const untyped = response ? (record.fields['warc-identified-payload-type'] ?? 'text/html') : '';
  if (!WITH_PAGE.includes(status) || !PAGE_TYPE.test(mediaTypeOf(fields)?.essence ?? untyped)) return {};
  const size = end - reader.offset;
  if (size > maxPageBytes) return { page: { ...capture, problem: pageTooLarge(maxPageBytes) } };
  const { payload, isCut } = bodyOf(await reader.read(size), fields);
  const isTruncated = isCut || 'warc-truncated' in record.fields || 'warc-segment-number' in record.fields;
  if (isTruncated) return { page: { ...capture, ...unpacked(payload, maxPageBytes), warning: TRUNCATED } };
  return size === 0 ? {} : { page: { ...capture, payload } };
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
  { maxPageBytes, onPageless }: ReadingOptions,
): AsyncGenerator<InputPage> {
  let [number, isEmpty] = [0, true];
  for await (const content of recordsOf(reader, packing, (...block) => contentOf(...block, maxPageBytes))) {
    const source = `${name}#${++number}`;
    const { page, pageless }: RecordContent =
      content instanceof Damage ? { page: { problem: damaged(content) } } : content;
    if (pageless) onPageless(pageless);
    if (page === undefined) continue;
    isEmpty = false;
    yield { ...page, source };
  }
  if (isEmpty) yield { source: name, problem: new Problem('not-html', 'The archive holds no HTML or JSON page.') };
}
