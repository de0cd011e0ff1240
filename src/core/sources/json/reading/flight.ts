// React's flight data, as Next.js streams it in scripts: rows of `id:JSON`, in which `"$id"` refers to another row.

import type { HtmlString } from '../lists/find.ts';
import { isContainer, type JsonPayload, link, mapOf, member, parsedJson } from '../payload.ts';
import { isElement, markupOfRows, writtenText } from './elements.ts';

export interface FlightChunk {
  readonly script: number;
  readonly text: string;
  /** Whether each character of the text is a byte. */
  readonly isBinary: boolean;
}

interface Row {
  readonly script: number;
  value: unknown;
}

/** A row of text (`T`) or of binary data (the other tags) gives its length in bytes, and has no line end. */
const ROW = /^([\da-f]{0,8}):(?:([TAOobUSsLlGgMmV])([\da-f]{1,8}),)?/;
const LONGEST_HEAD = 19;
const LINE_END = 10;
/** To a row as it is, or as a lazy element, a promise, a map, a set or an iterator. */
const REFERENCE = /^\$[L@QWi]?([\da-f]+)(?::(.*))?$/;
const MAP_REFERENCE = /"\$Q([\da-f]+)"/g;
const MOST_HOPS = 32;

/** What `self.__next_f.push` is given: `[1, text]`, or `[3, base64]` for bytes that are no UTF-8. */
export function flightChunkOf(pushed: unknown, script: number): FlightChunk | undefined {
  const [kind, text] = [member(pushed, 0), member(pushed, 1)];
  if (typeof text !== 'string' || (kind !== 1 && kind !== 3)) return undefined;
  try {
    return { script, text: kind === 3 ? atob(text) : text, isBinary: kind === 3 };
  } catch {
    return undefined;
  }
}

/** With the offset at which each chunk ends. */
function bytesOf(chunks: readonly FlightChunk[]): { bytes: Uint8Array; ends: number[] } {
  const encoder = new TextEncoder();
  const parts = chunks.map(({ text, isBinary }) =>
    isBinary ? new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)) : encoder.encode(text),
  );
  let length = 0;
  const ends = parts.map((part) => (length += part.length));
  const bytes = new Uint8Array(length);
  for (const [i, part] of parts.entries()) bytes.set(part, ends[i] - part.length);
  return { bytes, ends };
}

/** A row may run over several chunks. It belongs to the script in which it starts. */
function rowsIn(chunks: readonly FlightChunk[]): Map<string, Row> {
  const { bytes, ends } = bytesOf(chunks);
  const decoder = new TextDecoder();
  const rows = new Map<string, Row>();
  const maps = new Set<string>();
  for (let at = 0, chunk = 0; at < bytes.length; ) {
    while (ends[chunk] <= at) chunk++;
    if (bytes[at] === LINE_END) {
      at++;
      continue;
    }
    const [head = '', id, tag, length] = ROW.exec(decoder.decode(bytes.subarray(at, at + LONGEST_HEAD))) ?? [];
    const start = at + head.length;
    at = tag ? start + Number.parseInt(length, 16) : bytes.indexOf(LINE_END, start) + 1 || bytes.length;
    // A text that was cut short is no value.
    if (!id || (tag && tag !== 'T') || at > bytes.length) continue;
    const content = decoder.decode(bytes.subarray(start, at));
    const { script } = chunks[chunk];
    // A first `$` is doubled, as it is in the strings of other rows.
    if (tag) rows.set(id, { script, value: content[0] === '$' ? `$${content}` : content });
    // Rows that start with a capital load modules and styles.
    else if (!/^[A-Z]/.test(content)) {
      rows.set(id, { script, value: parsedJson(content) });
      for (const [, map] of content.matchAll(MAP_REFERENCE)) maps.add(map);
    }
  }
  const isRecord = (value: unknown): boolean => isContainer(value) || REFERENCE.test(String(value));
  for (const [id, row] of rows) if (maps.has(id)) row.value = mapOf(row.value, isRecord);
  return rows;
}

export function flightPayloads(chunks: readonly FlightChunk[]): JsonPayload[] {
  const rows = rowsIn(chunks);
  const known = new Map<string, unknown>();
  const resolve = (value: unknown, hops = 0): unknown => {
    // An element's data is in its props.
    if (isElement(value) && hops < MOST_HOPS) return resolve(value[3], hops + 1);
    if (typeof value !== 'string' || value[0] !== '$') return value;
    if (hops >= MOST_HOPS) return undefined;
    const [, id, path] = REFERENCE.exec(value) ?? [];
    if (id === undefined) return writtenText(value);
    if (known.has(value)) return known.get(value);
    known.set(value, undefined);
    let found = resolve(rows.get(id)?.value, hops + 1);
    for (const key of path?.split(':') ?? [])
      found = resolve(member(found, key), hops + 1) ?? (key === 'props' ? found : undefined);
    known.set(value, found);
    return found;
  };
  const values = [...rows.values()].map(({ value }) => value);
  link(values, (value) => resolve(value));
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
