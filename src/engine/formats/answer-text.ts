// An answer as the text or the bytes that a client receives.
import type { Answer } from '../../core/types.ts';
import type { Format } from '../answer.ts';
import { csvHeader, csvLines } from './csv.ts';
import { answerLayout, columnsOf, type FormatOptions, leadNames, type RowLayout } from './layout.ts';

const RECORDS_A_PIECE = 1000;

/** The object's JSON, with the items of its list under `key` written by `items`. */
function* objectWith(object: object, key: string, items: Iterable<string>): Generator<string> {
  let separator = '{';
  for (const [name, value] of Object.entries(object)) {
    if (value === undefined) continue;
    yield `${separator}${JSON.stringify(name)}:${name === key ? '[' : JSON.stringify(value)}`;
    separator = ',';
    if (name !== key) continue;
    yield* items;
    yield ']';
  }
  yield '}';
}

function* recordPieces(records: readonly object[]): Generator<string> {
  for (let from = 0; from < records.length; from += RECORDS_A_PIECE) {
    if (from > 0) yield ',';
    yield JSON.stringify(records.slice(from, from + RECORDS_A_PIECE)).slice(1, -1);
  }
}

function* regionPieces({ regions }: Answer): Generator<string> {
  for (const [i, region] of regions.entries()) {
    if (i > 0) yield ',';
    yield* objectWith(region, 'records', recordPieces(region.records));
  }
}

/** What `JSON.stringify` gives, in pieces: as one string, a long answer is held twice more on its way to bytes. */
export const jsonPieces = (answer: Answer): Generator<string> => objectWith(answer, 'regions', regionPieces(answer));

/**
 * One record a line, after the keys of `lead`, such as the page that it came from. Without a schema, a line has the
 * index of its region and the record as JSON has it.
 */
export function ndjsonLines({ regions }: Pick<Answer, 'regions'>, lead: object = {}, layout: RowLayout = {}): string {
  const values = Object.values(lead);
  const first = Object.fromEntries(leadNames(Object.keys(lead), layout).map((name, i) => [name, values[i]]));
  const columns = layout.data && columnsOf(layout);
  let lines = '';
  regions.forEach((region, place) => {
    const confidence = layout.confidence ? region.confidence : undefined;
    for (const record of region.records) {
      const row: Record<string, unknown> = columns ? { ...first } : { ...first, region: place, ...record, confidence };
      for (const { name, value } of columns ?? []) row[name] = value(record, region, place);
      lines += `${JSON.stringify(row)}\n`;
    }
  });
  return lines;
}

/** JSON keeps whatever keys the answer carries beside its own. The other formats hold the records alone. */
export function answerPieces(answer: Answer, format: Format, options?: FormatOptions): Iterable<string> {
  if (format === 'json') return jsonPieces(answer);
  const layout = answerLayout(answer, options);
  return format === 'ndjson' ? [ndjsonLines(answer, {}, layout)] : [csvHeader(layout), csvLines(answer, layout)];
}

export function formatAnswer<Whole extends Answer>(answer: Whole, format: Format, options?: FormatOptions): string {
  return [...answerPieces(answer, format, options)].join('');
}

/**
 * The pieces in UTF-8, in a buffer of their own that can be handed to another thread. Guess `room` high: the part of a
 * large buffer that is never written takes no memory, and too little costs a copy.
 */
export function encodeAll(pieces: Iterable<string>, room: number): Uint8Array {
  let buffer = Buffer.alloc(room);
  let length = 0;
  for (const piece of pieces) {
    const needed = length + Buffer.byteLength(piece);
    if (needed > buffer.length) {
      const larger = Buffer.alloc(Math.max(needed, 2 * buffer.length));
      buffer.copy(larger, 0, 0, length);
      buffer = larger;
    }
    length += buffer.write(piece, length);
  }
  return new Uint8Array(buffer.buffer, 0, length);
}
