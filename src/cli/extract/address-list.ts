// The file that --urls names.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeBuffer } from 'encoding-sniffer';
import { type ExtractRequest, extractRequestOf, jsonFault } from '../../engine/request.ts';
import type { Refuse } from './flags.ts';
import { isAddress, STANDARD_INPUT } from './folders.ts';

/** The fields that a line of JSON gives, without the defaults of those that it leaves to the flags. */
export type LineRequest = Partial<ExtractRequest> & { readonly url: string };

function requestIn(line: string): LineRequest {
  const given = JSON.parse(line);
  const { url, format, ...request } = extractRequestOf(given);
  if (url === undefined) throw new Error('It has no "url".');
  if (format !== undefined) throw new Error('"format" is for the whole run: use --format.');
  const fields = Object.entries(request).filter(([name]) => name === 'page' || name in given);
  return { ...Object.fromEntries(fields), url };
}

/** One address or JSON request a line. Empty lines and those that start with # are passed over. */
export async function readAddresses(path: string, refuse: Refuse): Promise<(string | LineRequest)[]> {
  const bytes = await buffer(path === STANDARD_INPUT ? process.stdin : createReadStream(path)).catch(
    ({ message }: Error) => refuse(`--urls cannot be read (${message}).`),
  );
  const lines = decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).split(/\r\n?|\n/);
  const addresses = lines.flatMap((text, i): string | LineRequest | [] => {
    const line = text.trim();
    if (line === '' || line.startsWith('#')) return [];
    if (isAddress(line)) return line;
    if (!line.startsWith('{')) refuse(`Line ${i + 1} of --urls does not start with http:// or https://, or with {.`);
    try {
      return requestIn(line);
    } catch (error) {
      return refuse(`Line ${i + 1} of --urls is no valid request. ${jsonFault(error)}`);
    }
  });
  return addresses.length > 0 ? addresses : refuse('--urls holds no address.');
}
