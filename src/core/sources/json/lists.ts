// The lists in a page's data: like objects that stand in one array or map, or at one path under several.

import { countsOf, groupBy } from '../../collections.ts';
import { isObject } from '../../json.ts';
import { type Container, isContainer, type JsonPayload, keysOf } from './payload.ts';

export const DEEPEST_JSON = 256;
/** An object with more keys is a dictionary, and no record. */
const MOST_KEYS = 1000;
const MOST_PATHS = 200;
const MOST_KINDS = 12;
/** Of the arrays at one path, such as each product's variants, the longest few stand for all. */
const MOST_ARRAYS = 3;
const MARKUP = /^\s{0,200}<[!a-z]/i;

interface Position {
  readonly payload: JsonPayload;
  readonly parent: Place | undefined;
  readonly key: string | number;
  pointer?: string;
}

/** A container, and the shortest way to it. */
export interface Place extends Position {
  readonly value: Container;
  readonly depth: number;
  readonly path: Path;
}

export interface HtmlString extends Position {
  readonly html: string;
}

/** The way to a place, with any index and any key of a map counting as the same step. */
interface Path {
  readonly steps: Map<string, Path>;
  /** The objects at its end, where its last step is an index or the key of a map. */
  readonly members: Place[];
}

export interface JsonList {
  readonly records: readonly Place[];
  /** How many arrays or maps they come from, and how many stand at that path. */
  readonly holders: number;
  readonly holdersAtPath: number;
}

/** All that stands in some data. */
interface Walk {
  readonly places: Iterable<Place>;
  readonly paths: readonly Path[];
  readonly markup: readonly HtmlString[];
  readonly isTooDeep: boolean;
}

export function pointerOf(place: Position): string {
  const { parent, key, payload } = place;
  if (!parent) return payload.pointer ?? '';
  place.pointer ??= `${pointerOf(parent)}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;
  return place.pointer;
}

export function isInside({ parent }: Position, { records }: JsonList): boolean {
  for (let place = parent; place; place = place.parent) if (place.path === records[0].path) return true;
  return false;
}

export const typeOf = (object: Container): unknown => object.__typename ?? object['@type'];

const sizeOf = (object: Container): number => keysOf(object).length;

function areAlike(keys: readonly string[], other: Container): boolean {
  let shared = 0;
  for (const key of keys) if (Object.hasOwn(other, key)) shared++;
  return shared > 0 && 4 * shared >= keys.length + sizeOf(other);
}

/** Whether its keys name things, as ids or slugs do, and not the parts of one thing. */
function isMap(object: Container, keys: readonly string[]): boolean {
  const entries = keys.filter((key) => isObject(object[key]));
  if (entries.length < 2 || entries.length < 0.8 * keys.length) return false;
  if (entries.filter((key) => /[\d:]/.test(key)).length * 2 > entries.length) return true;
  const [first, ...others] = [0, entries.length >> 1, entries.length - 1].map((i) => object[entries[i]] as Container);
  if (entries.length < 3 || sizeOf(first) > MOST_KEYS) return false;
  // A sparse object has few keys, and most of them are among a full one's.
  const isPartOf = (part: Container, whole: Container): boolean => {
    const shared = sizeOf(part) > MOST_KEYS ? 0 : Object.keys(part).filter((key) => Object.hasOwn(whole, key)).length;
    return shared > 1 && 2 * shared > sizeOf(part);
  };
  return others.every(
    (other) => areAlike(Object.keys(first), other) || isPartOf(first, other) || isPartOf(other, first),
  );
}

const TYPE_KEYS = new Set(['__typename', '@type', '_type', 'type', 'kind']);

function statedType(object: Container): unknown {
  for (const key of TYPE_KEYS) if (typeof object[key] === 'string') return object[key];
  return undefined;
}

/**
 * Many APIs leave out a key that has no value. So an object is of a kind, however few or many keys it has, if most of them
 * occur in the kind, or if it has all that the kind always has. An advert among products says that it is of another type.
 */
function withSparse(kind: readonly Place[], all: readonly Place[]): Place[] {
  const counts = countsOf(kind.flatMap(({ value }) => Object.keys(value)).filter((key) => !TYPE_KEYS.has(key)));
  const always = [...counts.keys()].filter((key) => counts.get(key) === kind.length);
  const types = new Set(kind.map(({ value }) => statedType(value)));
  const classes = new Set(kind.map(({ value }) => typeOf(value)));
  const own = new Set(kind);
  const belongs = ({ value, parent }: Place): boolean => {
    const type = statedType(value);
    const isOther = type !== undefined && !types.has(type) && types.size === 1 && !types.has(undefined);
    if (!parent || isOther || !classes.has(typeOf(value))) return false;
    const keys = Object.keys(value);
    const shared = keys.filter((name) => counts.has(name)).length;
    if (2 * shared > keys.length || (shared > 1 && 2 * shared === keys.length)) return true;
    return always.length > 1 && always.every((name) => Object.hasOwn(value, name));
  };
  return all.filter((place) => own.has(place) || belongs(place));
}

/** Parts objects by their keys. In an array, things of several types may make one list. */
function kindsOf(members: readonly Place[]): Place[][] {
  const kinds: Place[][] = [];
  const seen = new Map<Container, Place>();
  for (const place of members) {
    if (seen.has(place.value) || sizeOf(place.value) > MOST_KEYS) continue;
    seen.set(place.value, place);
    const keys = Object.keys(place.value);
    const fits = ([{ value }]: Place[]): boolean =>
      (typeof place.key === 'number' || typeOf(value) === typeOf(place.value)) && areAlike(keys, value);
    const kind = kinds.find(fits);
    if (kind) kind.push(place);
    else if (keys.length > 0) {
      // A rare kind makes room, since a cache may start with dozens of them.
      if (kinds.length === MOST_KINDS) kinds.sort((a, b) => b.length - a.length).pop();
      kinds.push([place]);
    }
  }
  if (kinds.length < 2) return kinds;
  const commonest = kinds.reduce((a, b) => (b.length > a.length ? b : a));
  const whole = withSparse(commonest, [...seen.values()]);
  const taken = new Set(whole);
  return kinds
    .map((kind) => (kind === commonest ? whole : kind.filter((place) => !taken.has(place))))
    .filter(({ length }) => length > 0);
}

function listsAt({ members }: Path): JsonList[] {
  const byHolder = groupBy(members, ({ parent }) => parent);
  const longest = [...byHolder.values()].sort((a, b) => b.length - a.length).slice(0, MOST_ARRAYS);
  const listOf = (records: Place[]): JsonList => ({
    records,
    holders: new Set(records.map(({ parent }) => parent)).size,
    holdersAtPath: byHolder.size,
  });
  const joined = byHolder.size > 1 ? kindsOf(members).map(listOf) : [];
  return [...longest.flatMap((own) => kindsOf(own).map(listOf)), ...joined.filter(({ holders }) => holders > 1)];
}

/** Walks each container once, breadth first, so that cycles and shared values cost nothing more. */
export function placesIn(payloads: readonly JsonPayload[]): Walk {
  const paths: Path[] = [];
  const step = ({ steps }: Path, key: string): Path => {
    if (!steps.has(key)) steps.set(key, paths[paths.push({ steps: new Map(), members: [] }) - 1]);
    return steps.get(key) as Path;
  };
  const places = new Map<Container, Place>();
  const reach = (place: Place, isMember: boolean): void => {
    if (isMember && isObject(place.value)) place.path.members.push(place);
    if (!places.has(place.value)) places.set(place.value, place);
  };
  const top: Path = { steps: new Map(), members: [] };
  for (const payload of payloads) {
    const { value, name } = payload;
    // Scripts of one name make a list too, such as a block of JSON-LD for each event, or `product-sencha` and `product-assam`.
    if (isContainer(value))
      reach(
        { value, payload, parent: undefined, key: name, depth: 0, path: step(top, name.replace(/(?<=.)-.*|\d+/g, '')) },
        payloads.length > 1,
      );
  }
  const markup: HtmlString[] = [];
  let isTooDeep = false;
  for (const parent of places.values()) {
    const { value: holder, payload, depth } = parent;
    isTooDeep = depth === DEEPEST_JSON;
    if (isTooDeep) break;
    const names = Array.isArray(holder) ? undefined : Object.keys(holder);
    const isList = !names || isMap(holder, names);
    for (const key of names ?? (holder as unknown as unknown[]).keys()) {
      const value = holder[key];
      if (typeof value === 'string' && MARKUP.test(value)) markup.push({ html: value, payload, parent, key });
      if (!isContainer(value)) continue;
      const path = step(parent.path, isList ? '*' : String(key));
      reach({ value, payload, parent, key, depth: depth + 1, path }, isList);
    }
  }
  return { places: places.values(), paths, markup, isTooDeep };
}

export function listsIn(payloads: readonly JsonPayload[], fewest: number): Walk & { lists: JsonList[] } {
  const walk = placesIn(payloads);
  const bulkOf = ({ members }: Path): number =>
    Math.min(members.length, 30) * Math.min(sizeOf(members[0].value) + 3, 20);
  const lists = walk.paths
    .filter(({ members }) => members.length >= fewest)
    .sort((a, b) => bulkOf(b) - bulkOf(a))
    .slice(0, MOST_PATHS)
    .flatMap(listsAt);
  return { ...walk, lists: lists.filter(({ records }) => records.length >= fewest) };
}
