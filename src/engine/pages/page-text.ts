import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { Refusal } from '../../core/refusal.ts';
import type { Sender } from './decompress.ts';

const SAMPLE_LENGTH = 2048;
/** A real page may hold a few stray control characters. They are a tenth of compressed data, and more of a header. */
const STRAY_CONTROLS = 4;
const STRAY_CONTROL_SHARE = 0.03;
/** What a browser saves as "a single file": mail headers, then the page in quoted-printable, which parses as garbled HTML. */
const MHTML = /^(?:[\w-]+:.*\r?\n|[ \t].*\r?\n)*?content-type:\s*multipart\/related/i;

/** The MIME Sniffing Standard's binary data bytes: the controls, less tab, line and form feeds, return and escape. */
const isBinaryCode = (code: number): boolean =>
  code <= 0x08 || code === 0x0b || (code >= 0x0e && code < 0x20 && code !== 0x1b);

/** The page as text. `charset` is the one that Content-Type declared. */
export function pageText(bytes: Uint8Array, charset: string | undefined, sender: Sender): string {
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8' };
  if (getEncoding(bytes, options) === 'replacement') {
    throw new Refusal(
      'not-html',
      'The page declares a charset that no browser reads, such as HZ-GB-2312 or ISO-2022-KR. Convert it to UTF-8, and declare that.',
    );
  }
  return checkedText(decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), options), sender);
}

/** Refuses what is blank, binary or MHTML. */
export function checkedText(text: string, sender: Sender): string {
  if (!/\S/.test(text)) {
    throw sender === 'client'
      ? new Refusal('invalid-request', 'The page is empty. Send its HTML.')
      : new Refusal('not-html', 'The server sent an empty page. Check the address and the headers.');
  }
  if (isBinary(text)) {
    throw new Refusal('not-html', 'This is binary data, such as an image, a PDF or an archive. Only HTML has records.');
  }
  if (MHTML.test(text.slice(0, SAMPLE_LENGTH))) {
    throw new Refusal('not-html', 'This is an MHTML archive. Save the page as HTML, and send that.');
  }
  return text;
}

function isBinary(text: string): boolean {
  // A PDF can open with kilobytes of plain text.
  if (text.startsWith('%PDF-')) return true;
  const length = Math.min(text.length, SAMPLE_LENGTH);
  let controls = 0;
  for (let i = 0; i < length; i++) if (isBinaryCode(text.charCodeAt(i))) controls++;
  return controls > Math.max(STRAY_CONTROLS, length * STRAY_CONTROL_SHARE);
}
