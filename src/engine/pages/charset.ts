import { getEncoding } from 'encoding-sniffer';

export const CHARSET_ERROR = 'must be the name of a charset, such as "windows-1252"';

/** Decoding falls back on its default for a name that it does not know, so a known name is one that two defaults agree on. */
export function isCharset(name: string): boolean {
  const chosen = (defaultEncoding: string): string =>
    getEncoding(new Uint8Array(), { transportLayerEncodingLabel: name, defaultEncoding });
  return chosen('utf-8') === chosen('windows-1252');
}
