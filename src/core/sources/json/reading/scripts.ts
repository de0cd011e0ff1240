// The data in a page's scripts, or in a JSON document.
import { decodeHTMLStrict } from 'entities/decode';
import { attribute, NONE, type Page } from '../../../dom/page.ts';
import { hasTooManyContainers, MAX_JSON_CONTAINERS } from '../../../json.ts';
import { Refusal } from '../../../refusal.ts';
import { rawTextOf } from '../../dom/metadata.ts';
import { linkedDataIn } from '../../dom/structured-data.ts';
import { isContainer, type JsonPayload, LINKED_DATA, member, parsedJson, parseExactly } from '../payload.ts';
import { type FlightChunk, flightChunkOf, flightPayloads } from './flight.ts';
import { type Literal, literalsIn } from './literals.ts';
import { linked, turboStreamValue } from './references.ts';

/** Of all a page's scripts that are not plain JSON. Their syntax trees take up to a hundred times as much memory. */
const MOST_PARSED_CHARACTERS = 3_000_000;
/** The same for a page that has content of its own, and is worth less trouble. */
export const FEW_PARSED_CHARACTERS = 20_000;

/** `window.state = {…};` or `queue.push({…})`, with nothing else in the script. */
const ONE_STATEMENT = /^[^[{"'`]{0,200}?([\w$]{1,100})\s{0,20}[=(]\s{0,20}(?=[[{])/;
/** A list has one object after another, or after a key. The quotes of JSON inside a string are escaped. */
const MAY_HOLD_LIST =
  /\}\s*,\s*(?:[\w$"'\\:.[\]=-]{1,80}\s*)?\{|\.push\(\s*\{|%7D%2C|\\u007D,|\batob\(|\{\\"_\d|\}\s*\(/i;
/** Or each record has a statement, or a script, of its own. */
const MAY_HOLD_RECORD = /(?:name|title)\\?["']?\s?:\s*\\?["'`]/i;
const FLIGHT = /^\s*self\.__next_f\.push\(/;
/** Remix and React Router hand over their turbo-stream in strings, each in a script of its own. */
export const ENQUEUE = '.streamController.enqueue("';
const CLOSING_QUOTE = /(?<!\\)(?:\\\\)*"/;

export interface ScriptData {
  readonly payloads: readonly JsonPayload[];
  readonly chunks: readonly FlightChunk[];
  /** Whether some data was past the limits. */
  readonly isPartial: boolean;
}

/** Most data is JSON with a few characters round it, and needs no parser of scripts. */
function plainLiteral(text: string, name: string): Literal | undefined {
  const [before, target = name] = ONE_STATEMENT.exec(text) ??
    /^\s*(?:<!--\s*|\W{0,4}<!\[CDATA\[[\s*/]*)?/.exec(text) ?? [''];
  if (!/[[{]/.test(text.charAt(before.length))) return undefined;
  const end = Math.max(text.lastIndexOf('}'), text.replace(/\]\]>[\s*/]{0,20}$/, '').lastIndexOf(']')) + 1;
  const value = parsedJson(text.slice(before.length, end));
  return isContainer(value) ? { value, name: target } : undefined;
}

const ANGULAR_ESCAPES: Readonly<Record<string, string>> = { q: '"', s: "'", a: '&', l: '<', g: '>' };

/** JSON that was escaped as a whole, or that has line breaks inside its strings. */
function unescaped(text: string): string {
  const start = text.trimStart().slice(0, 20);
  if (/^%[57]B/i.test(start)) return new URLSearchParams(`_=${text.replaceAll('+', '%2B')}`).get('_') as string;
  if (start.includes('&q;')) return text.replace(/&([qsalg]);/g, (_, letter) => ANGULAR_ESCAPES[letter]);
  return (/&(?:quot|#0?34);/.test(start) ? decodeHTMLStrict(text) : text).replace(/[\t\n\r]/g, ' ');
}

const enqueuedIn = (text: string): unknown[] =>
  text
    .split(ENQUEUE)
    .slice(1)
    .map((rest) => {
      const end = CLOSING_QUOTE.exec(rest);
      return end && parsedJson(`"${rest.slice(0, end.index + end[0].length)}`);
    });

function hasTooManyBrackets(texts: readonly string[]): boolean {
  let count = 0;
  for (const text of texts)
    for (const bracket of '[{')
      for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) count++;
  return count > MAX_JSON_CONTAINERS;
}

export function scriptData(page: Page, scripts: readonly number[], parsable = MOST_PARSED_CHARACTERS): ScriptData {
  const payloads: JsonPayload[] = [];
  const chunks: FlightChunk[] = [];
  const stream: { script: number; text: string }[] = [];
  let isPartial = false;
  let left = parsable;
  const parsedLiterals = (text: string): Literal[] => {
    if (![FLIGHT, MAY_HOLD_LIST, MAY_HOLD_RECORD].some((sign) => sign.test(text))) return [];
    isPartial ||= text.length > left && parsable === MOST_PARSED_CHARACTERS;
    if (text.length > left) return [];
    left -= text.length;
    try {
      return literalsIn(text);
    } catch (error) {
      if (!(error instanceof SyntaxError) && !/stack/.test((error as Error).message)) throw error;
      isPartial ||= /stack/.test((error as Error).message);
      return [];
    }
  };
  // Templates write JSON with trailing commas, which are right in a script.
  const looseJson = (text: string, name: string): Literal[] => {
    const mended = name === LINKED_DATA && linkedDataIn(text);
    if (isContainer(mended)) return [{ value: mended, name }];
    const json = unescaped(text);
    const plain = plainLiteral(json, name);
    return plain ? [plain] : parsedLiterals(`(${json.trim().replace(/;$/, '')})`).map(({ value }) => ({ value, name }));
  };
  const texts = scripts.map((script) => rawTextOf(page, script));
  // Brackets in strings count too, since a string may hold JSON.
  if (hasTooManyBrackets(texts)) return { payloads, chunks, isPartial: true };
  for (const [i, script] of scripts.entries()) {
    const [text, type] = [texts[i], attribute(page, script, 'type') ?? ''];
    const name = /ld\+json/i.test(type) ? LINKED_DATA : (attribute(page, script, 'id') ?? '');
    if (text.includes(ENQUEUE)) {
      stream.push({ script, text: enqueuedIn(text).join('') });
      continue;
    }
    const plain = plainLiteral(text, name);
    // Tools that delay a script, for speed or for consent, give it a type of their own.
    const literals = plain ? [plain] : /json/i.test(type) ? looseJson(text, name) : parsedLiterals(text);
    const chunk = FLIGHT.test(text) && flightChunkOf(literals.at(0)?.value, script);
    if (chunk) chunks.push(chunk);
    else for (const literal of literals) payloads.push({ ...literal, script });
  }
  // Base64 and escapes hid these brackets from the first count.
  if (hasTooManyBrackets([...chunks, ...stream].map(({ text }) => text)))
    return { payloads: [], chunks: [], isPartial: true };
  const streamed = turboStreamValue(stream.map(({ text }) => text).join(''));
  if (isContainer(streamed)) payloads.push({ value: streamed, script: stream[0].script, name: 'enqueue' });
  const values = linked(payloads.map(({ name, value }) => (name === LINKED_DATA ? undefined : value))) as unknown[];
  const all = payloads.map((payload, i) => ({ ...payload, value: values[i] ?? payload.value }));
  return { payloads: [...all, ...flightPayloads(chunks)], chunks, isPartial };
}

// A JSON document, as an API gives it, in place of a page.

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
