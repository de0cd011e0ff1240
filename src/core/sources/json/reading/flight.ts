// React's flight data, as Next.js streams it in scripts: rows of `id:JSON`, in which `"$id"` refers to another row.

import { escapeValue } from '../../../dom/markup.ts';
import { VOID_TAGS } from '../../../dom/tags.ts';
import { isObject } from '../../../json.ts';
import { DEEPEST_JSON, type HtmlString } from '../lists.ts';
import { type Container, isContainer, type JsonPayload, link, mapOf, member, parsedJson } from '../payload.ts';

export interface FlightChunk {
  readonly script: number;
  readonly text: string;
  /** In `latin1`, each character of the text is a byte. */
  readonly encoding: 'utf8' | 'latin1';
}

interface FlightRow {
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
  if (typeof text !== 'string') return undefined;
  if (kind === 3) return { script, text: Buffer.from(text, 'base64').toString('latin1'), encoding: 'latin1' };
  return kind === 1 ? { script, text, encoding: 'utf8' } : undefined;
}

/** A row may run over several chunks. It belongs to the script in which it starts. */
function rowsIn(chunks: readonly FlightChunk[]): Map<string, FlightRow> {
  const parts = chunks.map(({ text, encoding }) => Buffer.from(text, encoding));
  const bytes = Buffer.concat(parts);
  const rows = new Map<string, FlightRow>();
  const maps = new Set<string>();
  for (let at = 0, chunk = -1, chunkEnd = 0; at < bytes.length; ) {
    while (chunkEnd <= at) chunkEnd += parts[++chunk].length;
    if (bytes[at] === LINE_END) {
      at++;
      continue;
    }
    const [head = '', id, tag, length] = ROW.exec(bytes.toString('utf8', at, at + LONGEST_HEAD)) ?? [];
    const start = at + head.length;
    at = tag ? start + Number.parseInt(length, 16) : bytes.indexOf(LINE_END, start) + 1 || bytes.length;
    // A text that was cut short is no value.
    if (!id || (tag && tag !== 'T') || at > bytes.length) continue;
    const content = bytes.toString('utf8', start, at);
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

// Server components reach the browser as React's elements, `["$", type, key, props]`. This writes them as HTML.

const NAME = /^[a-z][\w-]*$/i;

const rowOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? /^\$[L@]?([\da-f]+)$/.exec(value)?.[1] : undefined;

const isElement = (value: unknown): value is ['$', unknown, unknown, unknown] =>
  Array.isArray(value) && value[0] === '$';

/**
 * A text that starts with `$` has it doubled, and a date or a big integer follows `$D` or `$n`. Any other such string
 * stands for something that is no text: a row, a symbol, a function, `undefined` or `NaN`.
 */
function writtenText(value: string): string | undefined {
  if (/^\$[$Dn]/.test(value)) return value.slice(value[1] === '$' ? 1 : 2);
  return /^\$(?:[a-z@-]|[\da-f]+(?::|$))/i.test(value) ? undefined : value;
}

/** A client component's own markup is in its code. Only a link and a picture can be told from their props. */
function tagOf(type: unknown, { href, src }: Container): string | undefined {
  if (typeof type === 'string' && NAME.test(type)) return type;
  return typeof href === 'string' ? 'a' : typeof src === 'string' ? 'img' : undefined;
}

function attributesOf(props: Container): string {
  const written = Object.entries(props).map(([name, value]) => {
    const text = NAME.test(name) && typeof value === 'string' ? writtenText(value) : undefined;
    return text === undefined ? '' : ` ${name === 'className' ? 'class' : name}="${escapeValue(text)}"`;
  });
  return written.join('');
}

const textOf = (value: unknown): string =>
  /string|number/.test(typeof value) ? escapeValue(writtenText(`${value}`) ?? '') : '';

/** `rows` has each row's value by its id. Each is written once: where it is first referred to, or else at the end. */
function markupOfRows(rows: Map<string, unknown>): string {
  const take = (id: string): unknown => {
    const value = rows.get(id);
    rows.delete(id);
    return value;
  };
  let html = '';
  // Outside `children`, a text is data, and only elements show.
  const write = (value: unknown, isShown: boolean, depth: number): void => {
    const id = rowOf(value);
    if (depth > DEEPEST_JSON) return;
    if (id !== undefined) write(take(id), isShown, depth + 1);
    else if (isElement(value)) writeElement(value[1], isObject(value[3]) ? value[3] : {}, depth + 1);
    else if (isContainer(value))
      for (const inner of Object.values(value)) write(inner, isShown && !isObject(value), depth + 1);
    else if (isShown) html += textOf(value);
  };
  const writeElement = (type: unknown, { children, ...props }: Container, depth: number): void => {
    const tag = tagOf(type, props);
    const given = member(props.dangerouslySetInnerHTML, '__html');
    const raw = take(rowOf(given) ?? '') ?? given;
    if (tag) html += `<${tag}${attributesOf(props)}>`;
    if (typeof raw === 'string') html += raw;
    write(props, false, depth);
    write(children, true, depth);
    if (tag && !VOID_TAGS.has(tag)) html += `</${tag}>`;
  };
  for (const id of ['0', ...rows.keys()]) write(take(id), false, 0);
  return html;
}
