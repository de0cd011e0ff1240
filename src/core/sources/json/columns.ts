// Flattens records into columns: one for each path to a plain value.

import type { Lexicon } from '../../lexicon/lexicon.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import { sampleOf } from '../../table/column.ts';
import { LABEL_VOCABULARY, type LabelKeyword } from '../../table/keywords.ts';
import { type Container, isContainer } from './payload.ts';

export type Scalar = string | number | boolean;

const DEEPEST_KEY = 20;
const LONGEST_KEY = 100;
/** The values that are looked at in one record, the shallowest first. */
const MOST_VALUES = 400;
/** Of an array of objects in a record. */
const MOST_ITEMS = 3;
/** For a whole list. References let a small script describe far more than this. */
const MOST_CELLS = 5_000_000;
const MOST_CHARACTERS = 100_000_000;
const SAMPLE_SIZE = 8;
const LONGEST_SAMPLE = 500;
/** What a framework adds, and is no data. */
const INTERNAL = /^(?:__typename|__id|@context|className|style|_highlightResult|_snippetResult)$/;

/** A slug is none, since nothing says under which path it stands. Nor is a date with strokes. */
const ADDRESS =
  /^(?:https?:\/\/|\.{0,2}\/|\?\w+=)\S|^(?![\d/]+$)[\w.-]+\/[^\s:]+$|^[\w-]+\.(?:html?|php|aspx?)(?:\?\S*)?$/;
export const PICTURE = /\.(?:jpe?g|png|webp|avif|gif)\b|\b(?:images?|img|photos?|thumbs?)\b/i;

export const isAddress = (value: Scalar): value is string => typeof value === 'string' && ADDRESS.test(value);
export const isWords = (value: Scalar): value is string =>
  typeof value === 'string' && /\p{L}/u.test(value) && !(/^(?:https?:|gid:|data:)?\//.test(value) && !/\s/.test(value));

/** A cache's arguments, as in `image({"width":80})`, are no part of a key. */
export const wordsOfKey = (key: string): string[] => wordsOf(key.slice(0, LONGEST_KEY).split('(', 1)[0]);

export class JsonColumn {
  private readonly lexicon: Lexicon;
  readonly parent: JsonColumn | undefined;
  readonly key: string | number;
  readonly depth: number;
  /** Those of its own key. */
  readonly words: readonly string[];
  /** One for each of those words. */
  readonly keywords: readonly (LabelKeyword | undefined)[];
  private readonly inner = new Map<string | number, JsonColumn>();
  /** By record. An array of plain values is one cell. */
  readonly cells: (Scalar | Scalar[] | undefined)[] = [];
  count = 0;
  private sampled?: Scalar[];

  constructor(lexicon: Lexicon, parent?: JsonColumn, key: string | number = '') {
    this.lexicon = lexicon;
    this.parent = parent;
    this.key = key;
    this.depth = parent ? parent.depth + 1 : 0;
    this.words = typeof key === 'number' ? [] : wordsOfKey(key);
    this.keywords = this.words.map((word) => LABEL_VOCABULARY.nameOf(word, lexicon));
  }

  /** From the record's own key down to this one. */
  get path(): JsonColumn[] {
    return this.parent ? [...this.parent.path, this] : [];
  }

  /** Whether its own key or one on the way to it has the keyword. */
  says(keyword: LabelKeyword): boolean {
    return this.keywords.includes(keyword) || (this.parent?.says(keyword) ?? false);
  }

  /** The words of all those keys. */
  get name(): string {
    return this.path.flatMap(({ words }) => words).join(' ');
  }

  /** A few values, with long texts cut short. */
  get sample(): readonly Scalar[] {
    this.sampled ??= sampleOf(
      this.cells.filter((cell) => cell !== undefined),
      SAMPLE_SIZE,
    )
      .map((cell) => (Array.isArray(cell) ? cell[0] : cell))
      .map((value) => (typeof value === 'string' ? value.slice(0, LONGEST_SAMPLE) : value));
    return this.sampled;
  }

  /** The column under one of its keys. */
  at(key: string | number): JsonColumn {
    if (!this.inner.has(key)) this.inner.set(key, new JsonColumn(this.lexicon, this, key));
    return this.inner.get(key) as JsonColumn;
  }

  /** Of an array, the first. */
  valueAt(record: number): Scalar | undefined {
    const cell = this.cells[record];
    return Array.isArray(cell) ? cell[0] : cell;
  }
}

const isScalar = (value: unknown): value is Scalar =>
  typeof value === 'string'
    ? value.length > LONGEST_SAMPLE || /\S/.test(value)
    : typeof value === 'boolean' || Number.isFinite(value);
const lengthOf = (cell: Scalar | Scalar[]): number =>
  Array.isArray(cell)
    ? cell.reduce((sum: number, one) => sum + lengthOf(one), 0)
    : typeof cell === 'string'
      ? cell.length
      : 1;

/** Listing an object's keys takes time by its size, and one that is large may be referred to by every record. */
const keysOfLarge = new WeakMap<Container, string[]>();

function keysOf(owner: Container): Iterable<string | number> {
  if (Array.isArray(owner)) return owner.slice(0, MOST_ITEMS).keys();
  const keys = keysOfLarge.get(owner) ?? Object.keys(owner);
  if (keys.length > MOST_VALUES) keysOfLarge.set(owner, keys.slice(0, MOST_VALUES));
  return keys;
}

function cellOf(value: unknown): Scalar | Scalar[] | undefined {
  if (!Array.isArray(value)) return isScalar(value) ? value : undefined;
  const items = value.slice(0, MOST_VALUES);
  const scalars = items.some(isContainer) ? [] : items.filter(isScalar);
  return scalars.length > 0 ? scalars : undefined;
}

/** The columns that have a value, the shallowest first. Undefined for records that are past the limits. */
export function columnsOf(
  records: readonly { readonly value: Container }[],
  lexicon: Lexicon,
): JsonColumn[] | undefined {
  const top = new JsonColumn(lexicon);
  const columns: JsonColumn[] = [];
  let [steps, characters] = [0, 0];
  for (const [i, { value: record }] of records.entries()) {
    // Two keys may share an object, but one that leads back to the record is not followed.
    const open: [Container, JsonColumn][] = [[record, top]];
    let left = MOST_VALUES;
    for (const [owner, outer] of open) {
      for (const key of left > 0 ? keysOf(owner) : []) {
        if (left-- <= 0) break;
        const value = owner[key];
        if (value === null || value === record || (typeof key === 'string' && INTERNAL.test(key))) continue;
        const column = outer.at(key);
        const cell = cellOf(value);
        if (Array.isArray(value)) steps += Math.min(value.length, MOST_VALUES);
        if (cell === undefined) {
          if (isContainer(value) && column.depth < DEEPEST_KEY) open.push([value, column]);
          continue;
        }
        if (column.count++ === 0) columns.push(column);
        column.cells[i] = cell;
        characters += lengthOf(cell);
      }
    }
    steps += MOST_VALUES - left;
    if (steps > MOST_CELLS || characters > MOST_CHARACTERS) return undefined;
  }
  // Records with keys of their own would make a column each.
  const room = Math.min(MOST_VALUES, MOST_CELLS / records.length);
  const kept = new Set(columns.length > room ? columns.toSorted((a, b) => b.count - a.count).slice(0, room) : columns);
  return columns.filter((column) => kept.has(column));
}
