import type { Answer } from '../../core/types.ts';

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
