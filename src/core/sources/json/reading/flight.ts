// React's flight data, as Next.js streams it in scripts: rows of `id:JSON`, in which `"$id"` refers to another row.

import type { HtmlString } from '../lists/find.ts';
import { isContainer, type JsonPayload, member, parsedJson } from '../payload.ts';
import { isElement, markupOfRows } from './elements.ts';
import { link } from './references.ts';

export interface FlightChunk {
  readonly script: number;
  readonly text: string;
}

/** A row of text gives its length in bytes of UTF-8, and has no line end. */
const ROW = /([\da-f]{0,8}):(?:T([\da-f]{1,8}),)?/y;
const REFERENCE = /^\$[L@]?([\da-f]+)(?::(.*))?$/;
const MOST_HOPS = 32;

function endOfBytes(text: string, start: number, bytes: number): number {
  let end = start;
  for (let left = bytes; left > 0 && end < text.length; end++) {
    const code = text.charCodeAt(end);
    left -= code < 0x80 ? 1 : code < 0x800 || (code >= 0xd800 && code < 0xe000) ? 2 : 3;
  }
  return end;
}

/** A row may run over several chunks. It belongs to the script in which it starts. */
function rowsIn(chunks: readonly FlightChunk[]): Map<string, { script: number; value: unknown }> {
  const text = chunks.map((chunk) => chunk.text).join('');
  const rows = new Map<string, { script: number; value: unknown }>();
  for (let at = 0, chunk = -1, chunkEnd = 0; at < text.length; ) {
    while (chunkEnd <= at) chunkEnd += chunks[++chunk].text.length;
    ROW.lastIndex = at;
    const [head = '', id, bytes] = ROW.exec(text) ?? [];
    const start = at + head.length;
    at = bytes ? endOfBytes(text, start, Number.parseInt(bytes, 16)) : text.indexOf('\n', start) + 1 || text.length;
    const content = text.slice(start, at);
    // Rows that start with a capital load modules and styles.
    if (id && (bytes || !/^[A-Z]/.test(content)))
      rows.set(id, { script: chunks[chunk].script, value: bytes ? content : parsedJson(content) });
  }
  return rows;
}

export function flightPayloads(chunks: readonly FlightChunk[]): JsonPayload[] {
  const rows = rowsIn(chunks);
  const known = new Map<string, unknown>();
  const resolve = (value: unknown, hops = 0): unknown => {
    // An element's data is in its props.
    if (isElement(value) && hops < MOST_HOPS) return resolve(value[3], hops + 1);
    if (typeof value !== 'string' || value[0] !== '$') return value;
    if (value === '$undefined' || hops >= MOST_HOPS) return undefined;
    const [, id, path] = REFERENCE.exec(value) ?? [];
    if (id === undefined) return /^\$[$Dn]/.test(value) ? value.slice(value[1] === '$' ? 1 : 2) : value;
    if (known.has(value)) return known.get(value);
    known.set(value, undefined);
    let found = resolve(rows.get(id)?.value, hops + 1);
    for (const key of path?.split(':') ?? [])
      found = resolve(member(found, key), hops + 1) ?? (key === 'props' ? found : undefined);
    known.set(value, found);
    return found;
  };
  const values = [...rows.values()].map(({ value }) => value);
  link(values, resolve);
  return [...rows].flatMap(([id, { script }], i) =>
    isContainer(values[i]) ? { value: values[i], script, name: 'flight', pointer: `/${id}` } : [],
  );
}

/** The page that its elements make. It counts as standing at the first row. */
export function flightMarkup(chunks: readonly FlightChunk[]): HtmlString[] {
  if (chunks.length === 0) return [];
  const html = markupOfRows(new Map([...rowsIn(chunks)].map(([id, { value }]) => [id, value])));
  const payload = { value: html, script: chunks[0].script, name: 'flight', pointer: '/0' };
  return [{ html, payload, parent: undefined, key: 0 }];
}
