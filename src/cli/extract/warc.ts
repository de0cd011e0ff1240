// The pages of a WARC archive (ISO 28500), one record in memory at a time. It uses warcio's readers without its
// WARCParser, which never returns from an archive that is cut short, and reads past headers that end in a bare LF.
import { AsyncIterReader } from 'warcio';
import type { Warning } from '../../core/types.ts';
import { address, instant } from '../../engine/checks.ts';
import { mediaTypeOf, type Payload } from '../../engine/pages/payload.ts';
import { Problem, pageTooLarge } from '../../engine/problem.ts';
import type { InputPage } from './page.ts';

const LONGEST_HEAD = 256 * 1024;
const HTML = /^(?:text\/html|application\/xhtml\+xml)$/;
/** The statuses whose body is the whole page that was asked for. */
const WHOLE_PAGE = /^HTTP\/\S+ +20[03]\b/i;
const INTERIM = /^HTTP\/\S+ +1\d\d\b/i;
const MARKUP = /^\ufeff?\s*<[a-z!?]/i;
const TRUNCATED: Warning = {
  code: 'truncated',
  message: 'The archive holds only the start of this page, so records may be missing.',
};

/** The form that WARC and HTTP share: a first line, fields, and an empty line. */
interface Head {
  readonly firstLine: string;
  /** By their names in lower case. */
  readonly fields: Readonly<Record<string, string | undefined>>;
}

/** Passes over empty lines before it, and reads no further than the offset `end`. */
async function readHead(reader: AsyncIterReader, end = Number.POSITIVE_INFINITY): Promise<Head> {
  const stop = Math.min(end, reader.getReadOffset() + LONGEST_HEAD);
  const lines: string[] = [];
  while (reader.getReadOffset() < stop) {
    const line = await reader.readline(stop - reader.getReadOffset());
    if (line.trim() === '') {
      if (line === '' || lines.length > 0) break;
    } else if (/^[ \t]/.test(line) && lines.length > 0) lines[lines.length - 1] += ` ${line.trim()}`;
    else lines.push(line.trim());
  }
  const [firstLine = '', ...rest] = lines;
  const pairs = rest.map((line) => line.split(/:(.*)/s));
  return {
    firstLine,
    fields: Object.fromEntries(pairs.map(([name, value = '']) => [name.trim().toLowerCase(), value.trim()])),
  };
}

/** The fields that describe a record's page. Undefined for what is no page: a request, a redirect, an image. */
async function pageFields(reader: AsyncIterReader, record: Head, end: number): Promise<Head['fields'] | undefined> {
  const kind = record.fields['warc-type']?.toLowerCase();
  if (kind === 'resource') return HTML.test(mediaTypeOf(record.fields)?.essence ?? '') ? record.fields : undefined;
  if (kind !== 'response') return undefined;
  let response = await readHead(reader, end);
  while (INTERIM.test(response.firstLine)) response = await readHead(reader, end);
  const type = mediaTypeOf(response.fields)?.essence ?? record.fields['warc-identified-payload-type'] ?? 'text/html';
  return WHOLE_PAGE.test(response.firstLine) && HTML.test(type) ? response.fields : undefined;
}

/** Some crawlers store the body decoded and keep the headers that say otherwise, so both are taken as hints. */
async function payloadOf(body: Uint8Array, fields: Head['fields']): Promise<Payload> {
  const transfer = fields['transfer-encoding']?.toLowerCase() ?? '';
  const bytes = transfer.includes('chunked') ? await new AsyncIterReader([body], null, true).readFully() : body;
  const encoding = [fields['content-encoding'], transfer.replace(/,?\s*chunked/, '')].filter(Boolean).join(', ');
  return {
    // A copy, since a payload shares its buffer with nothing.
    bytes: new Uint8Array(bytes),
    charset: mediaTypeOf(fields)?.params.get('charset') ?? undefined,
    encoding: encoding === '' || MARKUP.test(new TextDecoder().decode(bytes.subarray(0, 256))) ? undefined : encoding,
  };
}

function captureOf({ fields }: Head): Pick<InputPage, 'url' | 'capturedAt' | 'warning'> {
  const date = new Date(fields['warc-date'] ?? '');
  return {
    // WARC 1.0 could be read as asking for angle brackets, and wget writes them.
    url: address.safeParse(fields['warc-target-uri']?.replace(/^<(.*)>$/, '$1')).data,
    capturedAt: instant.safeParse(date.toJSON()).data,
    warning: 'warc-truncated' in fields || 'warc-segment-number' in fields ? TRUNCATED : undefined,
  };
}

/** The page of the next record, if it has one. Null at the archive's end. Throws where the archive is damaged. */
async function readRecord(
  reader: AsyncIterReader,
  maxPageBytes: number,
): Promise<Partial<InputPage> | undefined | null> {
  const record = await readHead(reader);
  if (record.firstLine === '') return null;
  const length = record.fields['content-length'] ?? '';
  if (!record.firstLine.startsWith('WARC/') || !/^\d+$/.test(length)) throw new Error('it has no WARC header');
  const end = reader.getReadOffset() + Number(length);
  const fields = await pageFields(reader, record, end);
  const size = end - reader.getReadOffset();
  const body = fields && size <= maxPageBytes ? await reader.readSize(size) : undefined;
  if ((body?.length ?? (await reader.skipSize(size))) < size) throw new Error('it is cut short');
  if (!fields || size === 0) return undefined;
  if (!body) return { ...captureOf(record), problem: pageTooLarge(maxPageBytes) };
  return { ...captureOf(record), payload: await payloadOf(body, fields) };
}

/** `plain` is the archive without its gzip. Damage ends it, with a problem. */
export async function* archivedPages(
  name: string,
  plain: AsyncIterable<Uint8Array>,
  maxPageBytes: number,
): AsyncGenerator<InputPage> {
  const reader = new AsyncIterReader(plain, null);
  let pages = 0;
  for (let number = 1; ; number++) {
    const source = `${name}#${number}`;
    try {
      const page = await readRecord(reader, maxPageBytes);
      if (page === null) break;
      if (page === undefined) continue;
      pages++;
      yield { ...page, source };
    } catch (error) {
      const detail = `The archive cannot be read from this record on: ${(error as Error).message}.`;
      return yield { source, problem: new Problem('invalid-request', detail) };
    }
  }
  if (pages === 0) yield { source: name, problem: new Problem('not-html', 'The archive holds no HTML page.') };
}
