// Frameworks write a shared value once, and refer to it elsewhere. These put the value in each reference's place.

import { type Container, isContainer, isObject, link, looksLikeJson, member, parsedJson } from '../payload.ts';
import { isFlattened, unflattened } from './flattened.ts';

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
