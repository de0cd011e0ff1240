// JSON from outside: what shape a value has, and whether a text is safe to parse.

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const isText = (value: unknown): value is string => typeof value === 'string';
export const isList = (value: unknown, isItem: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(isItem);

/** No training comes near it, and sums of weights this small cannot overflow. */
const LARGEST_WEIGHT = 1e9;
export const isWeight = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) <= LARGEST_WEIGHT;

/** Objects and arrays in one JSON text. */
export const MAX_JSON_CONTAINERS = 1_000_000;

const [QUOTE, BACKSLASH, BRACKET, BRACE] = [...'"\\[{'].map((sign) => sign.charCodeAt(0));

/** JSON.parse cannot be stopped, by a deadline or a heap limit, and two bytes of JSON can cost it fifty of heap. */
export function hasTooManyContainers(json: string): boolean {
  if (json.length <= MAX_JSON_CONTAINERS) return false;
  let count = 0;
  let inString = false;
  for (let i = 0; i < json.length && count <= MAX_JSON_CONTAINERS; i++) {
    const code = json.charCodeAt(i);
    if (code === QUOTE) inString = !inString;
    else if (code === BACKSLASH) i++;
    else if (!inString && (code === BRACKET || code === BRACE)) count++;
  }
  return count > MAX_JSON_CONTAINERS;
}
