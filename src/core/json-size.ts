// JSON.parse cannot be stopped, by a deadline or by a thread's heap limit, and two bytes of JSON can cost it fifty of
// heap. So JSON from outside is sized up first.

/** Objects and arrays in one JSON text. */
export const MAX_JSON_CONTAINERS = 1_000_000;

const [QUOTE, BACKSLASH, BRACKET, BRACE] = [...'"\\[{'].map((sign) => sign.charCodeAt(0));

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
