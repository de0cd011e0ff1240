// A request for a page's records, whichever way it came.
import { unescape as percentDecode } from 'node:querystring';
import { z } from 'zod';
import { hasTooManyContainers, MAX_JSON_CONTAINERS } from '../core/json.ts';
import { isContainer, mayHoldLongNumber, member, parseExactly } from '../core/sources/json/payload.ts';
import { validate } from './checks.ts';
import { type RequestOptions, shapeFor } from './options.ts';
import type { Payload } from './pages/payload.ts';
import { Problem } from './problem.ts';

export const extractBodySchema = z.strictObject(shapeFor('body'), 'must be a JSON object such as {"html": "…"}');

export interface ExtractRequest extends Omit<RequestOptions, 'json'> {
  /** Without it, `url` is loaded. */
  readonly page?: Payload;
}

/** For any text that was meant as an address. In a malformed one, a `#` or `/` may be part of the password. */
export function withoutPassword(address: string): string {
  if (!address.includes('@')) return address;
  const url = URL.parse(address);
  if (!url?.host) return address.replace(/^(\w+:\/\/)?[^/:]*:.*@/s, '$1');
  return url.username || url.password ? Object.assign(url, { username: '', password: '' }).href : address;
}

/** The user and password of an address, as the value of an Authorization header. */
export function basicAuthorization({ username, password }: URL): string | undefined {
  if (username === '' && password === '') return undefined;
  return `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`;
}

/**
 * Every request passes through this as it comes in. From then on its password is a header, which goes only to the
 * address's origin, and the address can be shown, stored and used as the base of links.
 */
export function withPasswordAsHeader<Request extends Pick<Partial<ExtractRequest>, 'url' | 'headers'>>(
  request: Request,
): Request {
  const { url, headers } = request;
  const authorization = url?.includes('@') && basicAuthorization(new URL(url));
  if (!url || !authorization) return request;
  return { ...request, url: withoutPassword(url), headers: { authorization, ...headers } };
}

export function emptyBody(): Problem {
  return new Problem('invalid-request', 'The body is empty. Send a page as text/html, or JSON such as {"html": "…"}.');
}

function jsonText(json: unknown): string {
  try {
    return typeof json === 'string'
      ? json
      : JSON.stringify(json, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  } catch {
    throw new Problem('too-complex', '"json" is nested too deeply. Send the part that holds the list.');
  }
}

/** Checks the fields of a JSON request. */
export function extractRequestOf(body: unknown): ExtractRequest {
  const { html, json, ...fields } = validate(extractBodySchema, body);
  if (html === undefined && json === undefined) return fields;
  if (html !== undefined && json !== undefined)
    throw new Problem('invalid-request', 'Send "html" or "json", not both.');
  // A declared charset outranks the page's `meta` tag, so the text comes back as it is.
  const page = { bytes: new TextEncoder().encode(html ?? jsonText(json)), charset: 'utf-8' };
  return { ...fields, charset: undefined, page };
}

/** Call it before parsing JSON from outside. */
export function checkJsonSize(text: string): void {
  if (!hasTooManyContainers(text)) return;
  throw new Problem('too-complex', `The body has more than ${MAX_JSON_CONTAINERS} objects and arrays. Send fewer.`);
}

/** What `JSON.parse` said, without the text that it quotes, which may hold a password. */
export const jsonFault = (error: unknown): string =>
  (error as Error).message.replace(/(?:, |^)(?:\.{3})?".* is not valid JSON$/s, '') || 'it is no JSON value';

export function parseJson(bytes: Uint8Array, advice = 'Mend it, or send the page itself as text/html.'): unknown {
  if (bytes.length === 0) throw emptyBody();
  const text = new TextDecoder().decode(bytes);
  checkJsonSize(text);
  try {
    const body = JSON.parse(text);
    // Only the document keeps the digits of long numbers. A schema's `maximum` must stay a number.
    if (isContainer(member(body, 'json')) && mayHoldLongNumber(text)) body.json = member(parseExactly(text), 'json');
    return body;
  } catch (error) {
    throw new Problem('invalid-request', `The body is not valid JSON (${jsonFault(error)}). ${advice}`);
  }
}
