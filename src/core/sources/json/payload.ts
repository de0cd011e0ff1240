// Data as a script or a document holds it. Once its references are followed it is a graph, and may have cycles.

import { hasTooManyContainers } from '../../json.ts';

/** An object or an array. */
export type Container = Record<string, unknown>;

export const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;

export const member = (owner: unknown, key: string | number): unknown =>
  isContainer(owner) && Object.hasOwn(owner, key) ? owner[key] : undefined;

/** Listing an object's keys takes time by its size, and one that is large may be referred to by every record. */
const keysOfLarge = new WeakMap<Container, readonly string[]>();
const MANY_KEYS = 100;

export function keysOf(object: Container): readonly string[] {
  const keys = keysOfLarge.get(object) ?? Object.keys(object);
  if (keys.length > MANY_KEYS) keysOfLarge.set(object, keys);
  return keys;
}

/**
 * Replaces each value under the roots by what it stands for. `enter` sees a container before its values, and may give
 * the one in which the references under it are to be looked up.
 */
export function link(
  roots: unknown,
  resolve: (value: unknown, scope: Container | undefined) => unknown,
  enter?: (owner: Container) => Container | undefined,
): void {
  const seen = new Map<Container, Container | undefined>(isContainer(roots) ? [[roots, undefined]] : []);
  for (const [owner, outer] of seen) {
    const scope = enter?.(owner) ?? outer;
    for (const key of Array.isArray(owner) ? owner.keys() : Object.keys(owner)) {
      const value = resolve(owner[key], scope);
      if (value !== owner[key]) owner[key] = value;
      if (isContainer(value) && !seen.has(value)) seen.set(value, scope);
    }
  }
}

/** A `Map` as an object. An object would sort keys such as `7`, so records under those become an array in their own order. */
export function mapOf(pairs: unknown, isRecord: (value: unknown) => boolean = isContainer): unknown {
  const entries: unknown[][] = Array.isArray(pairs) ? pairs.filter(Array.isArray) : [];
  const isName = (key: unknown): boolean => typeof key === 'string' && !/^\d{1,10}$/.test(key);
  return entries.some(([key, value]) => isContainer(key) || (!isName(key) && isRecord(value)))
    ? entries.map(([, value]) => value)
    : Object.fromEntries(entries);
}

/** Of a time in milliseconds. Undefined for an invalid one. */
export const isoDate = (time: unknown): string | undefined =>
  (typeof time === 'number' && new Date(time).toJSON()) || undefined;

/** One value that stands by itself: a JSON text, a literal in a script, or a row of flight data. */
export interface JsonPayload {
  readonly value: unknown;
  /** The `script` element, or `NONE` in a JSON document. */
  readonly script: number;
  /** What the page calls it: the script's id or type, or the variable that it is given to. */
  readonly name: string;
  /** Its JSON Pointer, where a script holds several values as one. */
  readonly pointer?: string;
}

/** The name of every payload of JSON-LD. It has none of the references that frameworks write. */
export const LINKED_DATA = 'ld';

export const mayHoldLongNumber = (json: string): boolean => /[:,[]\s*-?\d{16}/.test(json);

/** An escape, a quote, or a number with at least 16 digits before its point. */
const TOKEN = /\\.|"|(?<![\w.+-])-?[1-9]\d{15,}(?:\.\d+)?(?![\d.eE])/g;

/** Whether a double would round the whole part of the number that is written so. */
export const isTooLong = (digits: string): boolean => Math.abs(Number(digits)) > Number.MAX_SAFE_INTEGER;

/** `JSON.parse`, except that a number beyond 2^53, such as a 64-bit id, becomes the string of its digits. */
export function parseExactly(text: string): unknown {
  if (!mayHoldLongNumber(text)) return JSON.parse(text);
  const parts: string[] = [];
  let [copied, inString] = [0, false];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '"') inString = !inString;
    else if (!inString && isTooLong(token)) {
      parts.push(text.slice(copied, index), token);
      copied = index + token.length;
    }
  }
  return JSON.parse([...parts, text.slice(copied)].join('"'));
}

/** Undefined for a text that is no JSON, or that has too many objects to parse safely. */
export function parsedJson(text: string): unknown {
  try {
    return hasTooManyContainers(text) ? undefined : parseExactly(text);
  } catch {
    return undefined;
  }
}

export const looksLikeJson = (text: string): boolean => /^\s*(?:\[\s*)?\{\s*"|^\s*\[\s*[["]/.test(text.slice(0, 80));
