// The file that --urls names.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeBuffer } from 'encoding-sniffer';
import type { Refuse } from './flags.ts';
import { isAddress, STANDARD_INPUT } from './folders.ts';

/** One address a line. Empty lines and those that start with # are passed over. */
export async function readAddresses(path: string, refuse: Refuse): Promise<string[]> {
  const bytes = await buffer(path === STANDARD_INPUT ? process.stdin : createReadStream(path)).catch(
    ({ message }: Error) => refuse(`--urls cannot be read (${message}).`),
  );
  const lines = decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).split(/\r\n?|\n/);
  const addresses = lines.flatMap((line, i) => {
    const address = line.trim();
    if (address === '' || address.startsWith('#')) return [];
    return isAddress(address) ? address : refuse(`Line ${i + 1} of --urls does not start with http:// or https://.`);
  });
  return addresses.length > 0 ? addresses : refuse('--urls holds no address.');
}
