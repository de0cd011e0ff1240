// A JSON document, as an API gives it, in place of a page.

import { NONE } from '../../../dom/page.ts';
import { hasTooManyContainers, MAX_JSON_CONTAINERS } from '../../../json-size.ts';
import { Refusal } from '../../../refusal.ts';
import { absolute } from '../../../text/addresses.ts';
import {
  type Container,
  isObject,
  type JsonPayload,
  LINKED_DATA,
  member,
  parsedJson,
  parseExactly,
} from '../payload.ts';
import { turboStreamValue } from './flattened.ts';
import { linked } from './references.ts';

/** Some APIs put `)]}'` first, so that no page can load them as a script. */
const START = /^\s*(?:\)\]\}',?\s*)?(?=\{\s*["}]|\[\s*[[\]{"])/;

function parsedLines(text: string): unknown[] | undefined {
  const values: unknown[] = [];
  for (const [line] of text.matchAll(/\S[^\n]*/g)) {
    const value = parsedJson(line);
    if (value === undefined) return undefined;
    values.push(value);
  }
  return values;
}

/** Undefined for a text that is no JSON, such as a page. A document with one value on each line is their array. */
export function jsonDocumentOf(text: string): JsonPayload | undefined {
  const start = START.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const json = text.slice(start);
  if (hasTooManyContainers(json))
    throw new Refusal('too-complex', `The JSON has more than ${MAX_JSON_CONTAINERS} objects and arrays. Send fewer.`);
  let value: unknown;
  try {
    value = parseExactly(json);
  } catch (error) {
    value = parsedLines(json) ?? turboStreamValue(json);
    // A page may start with stray output, such as a line of a log.
    if (value === undefined && /<(?:!doctype|html|body)\b/i.test(json)) return undefined;
    if (value === undefined)
      throw new Refusal('not-html', `This starts as JSON, and is broken or cut short (${(error as Error).message}).`);
  }
  return member(value, '@context') === undefined
    ? { value: linked(value), script: NONE, name: '' }
    : { value, script: NONE, name: LINKED_DATA };
}

const NEXT = /^@?(?:odata\.|hydra:)?next[-_]?(?:page)?[-_]?(?:url|uri|link|href)?$/i;
const PAGING = /^_?(?:links|paging|pagination|meta|info|page_?info|data|hydra:view)$/i;
const DEEPEST_LINK = 3;

/** The address under a key such as `next`, `links.next` or `_links.next.href`. A cursor is no address. */
export function nextLinkIn(value: unknown, base: string | undefined, depth = 0): string | undefined {
  for (const key of isObject(value) && depth < DEEPEST_LINK ? Object.keys(value) : []) {
    const inner = (value as Container)[key];
    const written = NEXT.test(key) ? (member(inner, 'href') ?? inner) : undefined;
    const isAddress = typeof written === 'string' && /^(?:https?:|[/?])/.test(written);
    const found = isAddress ? absolute(written, base) : PAGING.test(key) && nextLinkIn(inner, base, depth + 1);
    if (found) return found;
  }
  return undefined;
}
