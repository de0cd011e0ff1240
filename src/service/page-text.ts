import { decodeBuffer } from 'encoding-sniffer';
import { Refusal } from '../core/refusal.ts';

/** Text, or bytes with the charset that their Content-Type declared. */
export type PageSource = string | { readonly bytes: Uint8Array; readonly charset: string | undefined };

const SAMPLE_LENGTH = 2048;
/** A real page may hold a few stray control characters. They are a tenth of compressed data, and more of a header. */
const STRAY_CONTROLS = 4;
const STRAY_CONTROL_SHARE = 0.03;

/** The MIME Sniffing Standard's binary data bytes: the controls, less tab, line and form feeds, return and escape. */
const isBinaryCode = (code: number): boolean =>
  code <= 0x08 || code === 0x0b || (code >= 0x0e && code < 0x20 && code !== 0x1b);

/** The page as text. Refuses one that is blank or binary. */
export function pageText(source: PageSource): string {
  const text = typeof source === 'string' ? source : decode(source.bytes, source.charset);
  if (!/\S/.test(text)) throw new Refusal('invalid-request', 'The page is empty. Send its HTML.');
  if (isBinary(text)) {
    throw new Refusal(
      'not-html',
      'This is binary data, such as an image, a PDF or an archive. Send uncompressed HTML.',
    );
  }
  return text;
}

function decode(bytes: Uint8Array, charset: string | undefined): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return decodeBuffer(buffer, { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8' });
}

function isBinary(text: string): boolean {
  // A PDF can open with kilobytes of plain text.
  if (text.startsWith('%PDF-')) return true;
  const length = Math.min(text.length, SAMPLE_LENGTH);
  let controls = 0;
  for (let i = 0; i < length; i++) if (isBinaryCode(text.charCodeAt(i))) controls++;
  return controls > Math.max(STRAY_CONTROLS, length * STRAY_CONTROL_SHARE);
}
