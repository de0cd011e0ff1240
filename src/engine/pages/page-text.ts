import { decodeBuffer } from 'encoding-sniffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { Refusal } from '../../core/refusal.ts';
import { withBase, withSavedAddress } from '../../core/text/addresses.ts';
import type { Sender } from './decompress.ts';
import { HEADERS_REACH, isMhtml, pageInMhtml } from './mhtml.ts';

const SAMPLE_LENGTH = 2048;
/** A real page may hold a few stray control characters. They are a tenth of compressed data, and more of a header. */
const STRAY_CONTROLS = 4;
const STRAY_CONTROL_SHARE = 0.03;
/** Most pages declare their charset this early, as the HTML Standard asks, and the rest of their head is not scanned. */
const PRESCAN_BYTES = 1024;
const JSON_START = /^\s*(?:\{\s*"|\[\s*[{["])/;

/** The MIME Sniffing Standard's binary data bytes: the controls, less tab, line and form feeds, return and escape. */
const isBinaryCode = (code: number): boolean =>
  code <= 0x08 || code === 0x0b || (code >= 0x0e && code < 0x20 && code !== 0x1b);

function headLength(bytes: Buffer): number {
  const body = bytes.toString('latin1').search(/<body[\s>]/i);
  return body < 0 ? bytes.length : body;
}

/** A `meta` charset counts anywhere in the head, and nowhere in a JSON document. */
function encodingOf(bytes: Buffer, declared: string | undefined, asked: string | undefined): string {
  const labels = { userEncoding: asked, transportLayerEncodingLabel: declared, defaultEncoding: 'utf-8' };
  const sniffer = new Sniffer({ ...labels, maxBytes: bytes.length });
  if (JSON_START.test(bytes.toString('latin1', 0, PRESCAN_BYTES))) return sniffer.encoding;
  sniffer.write(bytes.subarray(0, PRESCAN_BYTES));
  if (sniffer.resultType === ResultType.DEFAULT) sniffer.write(bytes.subarray(PRESCAN_BYTES, headLength(bytes)));
  return sniffer.encoding;
}

function decode(bytes: Buffer, declared: string | undefined, asked: string | undefined): string {
  const encoding = encodingOf(bytes, declared, asked);
  if (encoding === 'replacement') {
    throw new Refusal(
      'not-html',
      'The page declares a charset that no browser reads, such as HZ-GB-2312 or ISO-2022-KR. Convert it to UTF-8, and declare that.',
    );
  }
  return decodeBuffer(bytes, { userEncoding: encoding });
}

/**
 * The page as text, out of its MHTML if it is in one. `declared` is the charset of Content-Type, and `asked` the
 * request's own, which outranks it.
 */
export function pageText(page: Uint8Array, declared: string | undefined, sender: Sender, asked?: string): string {
  const bytes = Buffer.from(page.buffer, page.byteOffset, page.byteLength);
  if (!isMhtml(bytes)) return checkedText(decode(bytes, declared, asked), sender);
  const inner = pageInMhtml(bytes);
  const text = decode(inner.bytes, (inner.isVerbatim && declared) || inner.charset, asked);
  // The address that an archive was fetched from is not its page's.
  return (sender === 'server' ? withBase : withSavedAddress)(checked(text, sender), inner.location);
}

/** As `pageText`, for a page that is text already. */
export const checkedText = (text: string, sender: Sender): string =>
  isMhtml(Buffer.from(text.slice(0, HEADERS_REACH)))
    ? pageText(Buffer.from(text), 'utf-8', sender)
    : checked(text, sender);

/** Refuses what is blank or binary. */
function checked(text: string, sender: Sender): string {
  if (!/\S/.test(text)) {
    throw sender === 'client'
      ? new Refusal('invalid-request', 'The page is empty. Send its HTML.')
      : new Refusal('not-html', 'The server sent an empty page. Check the address and the headers.');
  }
  if (isBinary(text)) {
    throw new Refusal('not-html', 'This is binary data, such as an image, a PDF or an archive. Only HTML has records.');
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
