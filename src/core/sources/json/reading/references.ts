// Frameworks write a shared value once, and refer to it elsewhere. These put the value in each reference's place.
import { isObject } from '../../../json.ts';
import { type Container, isContainer, isoDate, link, looksLikeJson, mapOf, member, parsedJson } from '../payload.ts';

/** Apollo's `{ __ref }`, its older `{ type: "id", id }`, and Relay's `{ __ref }` and `{ __refs }`. */
function cacheKeyOf(value: Container): unknown {
  if (value.type === 'id' && 'generated' in value) return value.id;
  return value.__ref ?? value.__refs;
}

const isId = (id: unknown, key: string): boolean => (typeof id === 'number' ? String(id) : id) === key;

const SHORTEST_EMBEDDED = 40;

/** Follows the references of caches and of flattened arrays, and parses the JSON that strings hold. */
export function linked(root: unknown): unknown {
  // A cache is met before its entries, and their keys are such as `Product:12`, or else their ids.
  const entries = new Map<unknown, Container>();
  const noteEntries = (owner: Container): Container | undefined => {
    for (const key of Array.isArray(owner) ? [] : Object.keys(owner)) {
      const entry = owner[key];
      if (isObject(entry) && (entry.__id === key || isId(entry.id, key) || /[:.]/.test(key))) entries.set(key, entry);
    }
    // Apollo's keys may be anything, and another cache on the page may have the same.
    return 'ROOT_QUERY' in owner ? owner : undefined;
  };
  const examined = new Set<unknown>();
  const meaningOf = (value: unknown, cache: Container | undefined): unknown => {
    if (typeof value === 'string') {
      const parsed = parsedJson(value);
      return isFlattened(parsed) ? unflattened(parsed) : parsed;
    }
    if (Array.isArray(value)) return isFlattened(value, examined) ? unflattened(value) : undefined;
    const key = cacheKeyOf(value as Container);
    const entryAt = (one: unknown): unknown =>
      isContainer(one) ? undefined : (member(cache, String(one)) ?? entries.get(String(one)));
    return Array.isArray(key) ? key.map(entryAt) : entryAt(key);
  };
  // What many refer to is worked out once.
  const meanings = new Map<unknown, unknown>();
  const resolve = (value: unknown, cache: Container | undefined): unknown => {
    const mayRefer =
      typeof value === 'string'
        ? value.length >= SHORTEST_EMBEDDED && looksLikeJson(value)
        : isContainer(value) && (Array.isArray(value) || cacheKeyOf(value) !== undefined);
    if (mayRefer && !meanings.has(value)) meanings.set(value, meaningOf(value, cache));
    return (mayRefer && meanings.get(value)) || value;
  };
  const holder = [root];
  link(holder, resolve, noteEntries);
  return holder[0];
}

// In devalue (Nuxt, SvelteKit) and turbo-stream (Remix, React Router), all values stand in one array, and containers hold
// indexes into it. turbo-stream's own reader is asynchronous, and the two formats differ only in their tags.

/** `["Reactive", 4]` or `["Date", "2025-03-01"]`. */
const isTagged = (value: unknown): value is [string, ...unknown[]] =>
  Array.isArray(value) && typeof value[0] === 'string';
const holdsIndexes = (value: unknown): boolean =>
  !isContainer(value) || isTagged(value) || Object.values(value).every(Number.isInteger);

/** turbo-stream gives keys by their index too. */
const KEY_INDEX = /^_\d+$/;
/** Starts devalue's `[-7, length, index, value, …]`. In turbo-stream it is `undefined`. */
const SPARSE = -7;
const AS_WRITTEN = /^(?:Date|BigInt|B|URL|U|URLSearchParams|Temporal\.\w+)$/;
/** Promises that never settled, errors, symbols, patterns and binary data. */
const NO_DATA = /^(?:Promise|P|E|Y|RegExp|R|ArrayBuffer|DataView|\w+\d\w*Array)$/;
const MOST_WRAPPERS = 8;

/** Stands for the value at another index. */
class TaggedValue {
  readonly index: unknown;

  constructor(index: unknown) {
    this.index = index;
  }
}

const pairsIn = (items: readonly unknown[]): [unknown, unknown][] =>
  Array.from({ length: items.length >> 1 }, (_, i) => [items[2 * i], items[2 * i + 1]]);

/** No container stands twice in such arrays. `examined` has those met so far, so that one which is shared is read once. */
function isFlattened(value: unknown, examined = new Set<unknown>()): value is unknown[] {
  const isNew = (item: unknown): boolean => !isContainer(item) || (!examined.has(item) && !!examined.add(item));
  if (!Array.isArray(value) || value.length < 3 || !isContainer(value[0])) return false;
  const root = value[0][0] === 'N' && isObject(value[0][1]) ? value[0][1] : value[0];
  return (
    isNew(root) &&
    Object.values(root).some((index) => index === 1 || index === 2) &&
    value.every((item, i) => (i === 0 || isNew(item)) && holdsIndexes(item)) &&
    value.some((item) => typeof item === 'string') &&
    // A row of a grid may be numbers too.
    (!Array.isArray(root) || isTagged(root) || value.some((item) => isObject(item)))
  );
}

/** As plain objects and arrays, with dates, addresses and big integers as text. */
function unflattened(values: readonly unknown[]): unknown {
  const raw = (index: unknown): unknown => (typeof index === 'number' ? values[index] : undefined);
  const isTurbo = values.some((value) => isObject(value) && KEY_INDEX.test(Object.keys(value)[0]));
  const objectOf = (entries: [unknown, unknown][]): unknown =>
    Object.fromEntries(entries.filter(([key]) => typeof key === 'string'));
  const named = (object: unknown): unknown =>
    objectOf(
      Object.entries(isObject(object) ? object : {}).map(([key, index]) => [
        KEY_INDEX.test(key) ? values[Number(key.slice(1))] : key,
        index,
      ]),
    );
  const untagged = ([tag, ...items]: [string, ...unknown[]]): unknown => {
    const [content] = items;
    switch (tag) {
      case 'Set':
      case 'S':
        return items;
      case 'Map':
      case 'M':
        return mapOf(
          pairsIn(items).map(([key, index]) => [raw(key), index]),
          (index) => isContainer(raw(index)),
        );
      case 'null':
        return objectOf(pairsIn(items));
      case 'N':
        return named(content);
      case 'D':
        return isoDate(content);
      // Nuxt writes the falsy value of a ref as JSON.
      case 'EmptyRef':
      case 'EmptyShallowRef': {
        const json = raw(content);
        return typeof json === 'string' && /^(?:false|0)$/.test(json) ? parsedJson(json) : undefined;
      }
      default:
        if (NO_DATA.test(tag) || items.length !== 1 || isContainer(content)) return undefined;
        return typeof content === 'number' && !AS_WRITTEN.test(tag) ? new TaggedValue(content) : content;
    }
  };
  const shapes = values.map((value) => {
    if (!Array.isArray(value)) return isObject(value) ? named(value) : value;
    if (isTagged(value)) return untagged(value);
    return value[0] === SPARSE && !isTurbo ? pairsIn(value.slice(2)).map(([, index]) => index) : [...value];
  });
  // A negative index stands for a value such as `undefined` or `NaN`.
  const at = (index: unknown, wrappers = 0): unknown => {
    const shape = typeof index === 'number' && wrappers <= MOST_WRAPPERS ? shapes[index] : undefined;
    return shape instanceof TaggedValue ? at(shape.index, wrappers + 1) : shape;
  };
  const root = at(0);
  link(root, (index) => at(index));
  return root;
}

/** `P4:[…]` settles the promise at index 4 with the first of its values, and `E4:[…]` rejects it. Both extend the array. */
const SETTLEMENT = /^([PE])(\d+):/;

/** The value of a whole turbo-stream, with what its promises came to. Undefined for any other text. */
export function turboStreamValue(text: string): unknown {
  let values: unknown[] | undefined;
  for (const [line] of text.matchAll(/[^\n]+/g)) {
    const [head = '', outcome, id] = SETTLEMENT.exec(line) ?? [];
    const added = parsedJson(line.slice(head.length));
    if (!values) {
      if (head || !isFlattened(added)) return undefined;
      values = added;
    } else if (!head || added === undefined) break;
    else if (Array.isArray(added)) {
      // `Z` is the format's own tag for a value at another index.
      if (outcome === 'P' && Number(id) < values.length) values[Number(id)] = ['Z', values.length];
      for (const value of added) values.push(value);
    }
  }
  return values && unflattened(values);
}
