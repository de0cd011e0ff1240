// The records of an output of `skoga extract`. Its content tells its format.
import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { type Info, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { DecodeStream } from 'encoding-sniffer';
import { isNumberColumn, TYPED_COLUMNS } from '../../core/typed-fields.ts';
import { STANDARD_INPUT } from '../extract/entries.ts';
import { rowOf } from './rows.ts';
import type { StoredRecord } from './sources.ts';

/** A string, a bracket, or the quote of a string that the next chunk ends. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|["{}[\]]/gs;
/** Within an answer: `{ "regions": [ { "records": [`. */
const [REGIONS_DEPTH, RECORDS_DEPTH] = [2, 4];

/**
 * The records of JSON or NDJSON, one at a time. An answer can be longer than a string, so it is never parsed whole.
 * `onOther` is given each answer, less its records, and each failed page.
 */
export async function* jsonRecords(
  chunks: AsyncIterable<string>,
  onOther: (value: StoredRecord) => void,
): AsyncGenerator<StoredRecord> {
  let [depth, arrays, lastString, unread] = [0, 0, '', ''];
  let [isAnswer, inRecords] = [false, false];
  /** The text so far of the outermost object, and of the record within it. */
  let [outer, inner] = ['', ''];
  for await (const chunk of chunks) {
    const text = unread + chunk;
    let [from, to] = [0, text.length];
    const take = (end: number): void => {
      if (depth > 0 && !inRecords) outer += text.slice(from, end);
      else if (depth > RECORDS_DEPTH) inner += text.slice(from, end);
      else if (/[^\s,]/.test(text.slice(from, end)))
        throw new Error('Something other than a record stands among them.');
      from = end;
    };
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token === '"') {
        to = index;
        break;
      }
      if (token.length > 1) {
        lastString = token;
      } else if (depth === 0 && token !== '{') {
        take(index);
        from++;
        arrays += token === '[' ? 1 : -1;
      } else if (token === '{' || token === '[') {
        if (depth === 0 || (inRecords && depth === RECORDS_DEPTH)) take(index);
        depth++;
        isAnswer ||= depth === REGIONS_DEPTH && token === '[' && lastString === '"regions"';
        if (!isAnswer || depth !== RECORDS_DEPTH || token !== '[' || lastString !== '"records"') continue;
        take(index + 1);
        inRecords = true;
      } else if (inRecords && depth === RECORDS_DEPTH) {
        take(index);
        inRecords = false;
        depth--;
      } else if (depth === (inRecords ? RECORDS_DEPTH + 1 : 1)) {
        take(index + 1);
        depth--;
        const value = JSON.parse(inRecords ? inner : outer);
        inner = '';
        if (!inRecords && (isAnswer || value.problem?.code)) onOther(value);
        else yield value;
        if (!inRecords) [outer, isAnswer] = ['', false];
      } else depth--;
    }
    take(to);
    unread = text.slice(to);
  }
  if (depth !== 0 || arrays !== 0 || unread !== '') throw new Error('It ends halfway, so it is not the whole output.');
}

const CHUNK_BYTES = 256 * 1024;
const HEAD_LENGTH = 64 * 1024;
const NUMERIC = new Set(['region', 'confidence', ...Object.keys(TYPED_COLUMNS).filter(isNumberColumn)]);
const TABLE_TITLE = /^.*: (?:no records$|[\d,]+ records?\b.*, confidence )/;
const DELIMITERS = [',', ';', '\t'];
/** The header is looked for among so many rows. */
const FIRST_ROWS = 30;
const DIALECT = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  skip_records_with_empty_values: true,
};
const OWN_NAMES = ['source', 'pageUrl', '_source', '_pageUrl', 'html', 'markdown', 'bodyMarkdown', 'confidence'];
const TYPED_NAMES = ['region', 'fields', ...Object.keys(TYPED_COLUMNS)];

/** An output whose start has been read. */
interface StoredOutput {
  /** Its columns, as far as its start shows them. */
  readonly names: readonly string[];
  /** Only a CSV's names may have been typed again. */
  readonly isCsv: boolean;
  /**
   * `onAnswer` is given each answer of JSON after its records, and each failed page. A CSV's columns are spelled as
   * `other` has them, where they differ only in case.
   */
  records(onAnswer: (answer: StoredRecord) => void, other?: StoredOutput): AsyncGenerator<StoredRecord>;
}

interface Header {
  readonly delimiter: string;
  readonly names: string[];
  /** The line that it ends on. */
  readonly line: number;
}

/** A spreadsheet may have saved the file with another delimiter, or under a title. The header is the first full row. */
function headerIn(head: string): Header {
  const [firstLine] = head.trimStart().split(/[\r\n]/, 1);
  if (TABLE_TITLE.test(firstLine))
    throw new Error('It is a table for people, whose cells are cut. Use JSON, NDJSON or CSV.');
  if (/^<|[\0\ufffd]/.test(firstLine))
    throw new Error('It is no output of skoga extract: JSON, NDJSON or CSV, uncompressed.');
  const found = DELIMITERS.map((delimiter) => {
    const options = {
      ...DIALECT,
      delimiter,
      to: FIRST_ROWS,
      info: true,
      relax_quotes: true,
      skip_records_with_error: true,
    };
    const rows = parseAll(head, options) as unknown as { record: string[]; info: Info }[];
    // A table of numbers may leave its first column unnamed.
    const widths = rows.map(({ record }) => record.slice(1).filter((cell) => cell.trim()).length);
    const header = rows[widths.findIndex((width) => 3 * width >= 2 * Math.max(...widths))];
    const fitting = rows.filter(({ record }) => record.length > 1 && record.length === header.record.length).length;
    const names = header?.record.map((name) => name.trim()) ?? [];
    // The wrong delimiter splits only some rows, or passes over a better header.
    const fit = fitting + names.length / 1000 - rows.indexOf(header) / 2;
    return { delimiter, names, line: header?.info.lines ?? 0, fit };
  });
  return found.reduce((best, next) => (next.fit > best.fit ? next : best));
}

const folded = (name: string): string => name.toLowerCase().replace(/(?!^)[\s_]/g, '');
const capitalsIn = (name: string): number => name.replace(/\P{Lu}/gu, '').length;

/** Of two CSV files, the one with fewer capitals is taken to be as skoga wrote it. */
function respelled(names: readonly string[], other: StoredOutput | undefined): string[] {
  const isTyped = ['replyto', 'text'].every((name) => names.map(folded).includes(name));
  const own = new Map([...OWN_NAMES, ...(isTyped ? TYPED_NAMES : [])].map((name) => [folded(name), name]));
  const theirs = new Map(other?.names.map((name) => [folded(name), name]));
  return names.map((name) => {
    if (isTyped && /^fields\./i.test(name)) return name.toLowerCase();
    const their = theirs.get(folded(name)) ?? name;
    const isBetter = !other?.isCsv || (capitalsIn(their) - capitalsIn(name) || (their < name ? 1 : -1)) < 0;
    const isOwn = isTyped || names.some((lead) => folded(lead).endsWith('pageurl'));
    const spelling = (isOwn && own.get(folded(name))) || (isBetter ? their : name);
    return names.includes(spelling) ? name : spelling;
  });
}

async function* csvRecords(
  chunks: AsyncIterable<string>,
  { delimiter, names, line }: Header,
): AsyncGenerator<StoredRecord> {
  const parser = parse({ ...DIALECT, delimiter, from_line: line + 1 });
  const named = [...names.entries()].filter(([, name]) => name !== '');
  const width = (named.at(-1)?.[0] ?? -1) + 1;
  for await (const cells of pipeline(Readable.from(chunks), parser, () => {}) as AsyncIterable<string[]>) {
    if (cells.length < width || cells.slice(names.length).some(Boolean)) {
      throw new Error(
        `The row that starts with "${cells[0].slice(0, 40)}" has ${cells.length} cells, and the header in line ${line} names ${width} columns.`,
      );
    }
    yield Object.fromEntries(named.map(([i, name]) => [name, cellValue(name, cells[i], delimiter)]));
  }
}

function cellValue(name: string, text: string, delimiter: string): string | number | null {
  const cell = delimiter === ';' && !name.startsWith('fields') ? text.replace(/^(-?\d+),(\d+)$/, '$1.$2') : text;
  if (cell === '') return null;
  return NUMERIC.has(name) && Number.isFinite(Number(cell)) ? Number(cell) : cell;
}

/** The columns of the first record, where `head` holds it whole. */
async function jsonNames(head: string): Promise<string[]> {
  const first = await jsonRecords(Readable.from([head]), () => {})
    .next()
    .catch(() => undefined);
  return first?.value ? [...rowOf(first.value).keys()] : [];
}

export async function openOutput(path: string): Promise<StoredOutput> {
  const bytes = path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // A byte order mark outranks the label: PowerShell redirects into UTF-16.
  const text = pipeline(bytes, new DecodeStream({ transportLayerEncodingLabel: 'utf-8' }), () => {});
  function fail(cause: unknown): never {
    text.destroy();
    throw new Error(`Cannot read ${path}. ${(cause as Error).message}`, { cause });
  }
  const rest: AsyncIterableIterator<string> = text[Symbol.asyncIterator]();
  let head = '';
  async function* chunks(): AsyncGenerator<string> {
    yield head;
    yield* rest;
  }
  try {
    for (let done = false; !done && head.length < HEAD_LENGTH; ) {
      const next = await rest.next();
      [head, done] = [head + (next.value ?? ''), Boolean(next.done)];
    }
    head = head.replace(/^sep=.[\r\n]/i, '\n');
    const header = /^\s*[[{]/.test(head) ? undefined : headerIn(head);
    return {
      names: header?.names ?? (await jsonNames(head)),
      isCsv: header !== undefined,
      async *records(onAnswer, other) {
        try {
          yield* header
            ? csvRecords(chunks(), { ...header, names: respelled(header.names, other) })
            : jsonRecords(chunks(), onAnswer);
        } catch (cause) {
          fail(cause);
        } finally {
          text.destroy();
        }
      },
    };
  } catch (cause) {
    fail(cause);
  }
}
