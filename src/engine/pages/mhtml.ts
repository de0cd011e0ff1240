// MHTML (RFC 2557): what a browser saves as "a single file". Mail parsers are asynchronous, join the frames to the
// page, and decode it before its `meta` tag is read. Only one part is wanted here, as bytes.
import { MIMEType } from 'node:util';
import { Refusal } from '../../core/refusal.ts';

interface MhtmlPage {
  readonly bytes: Buffer;
  readonly charset?: string;
  readonly location?: string;
  /** Whether the bytes stood in the archive as they are, and so share whatever charset it was written in. */
  readonly isVerbatim: boolean;
}

interface MimePart {
  header(name: string): string | undefined;
  readonly body: string;
}

/** Room for the headers before Content-Type, one of which is the page's address. */
export const HEADERS_REACH = 16 * 1024;
const START =
  /^(?:\xef\xbb\xbf)?\s*(?=[\w-]+:)(?:(?:[\w-]+:|[ \t]).*(?:\r\n?|\n))*?content-type:\s*multipart\/related/i;
/** A byte, or a line break that is not the page's own. */
const ESCAPE = /=(?:([\da-f]{2})|[ \t]*\r?\n)/iy;

export const isMhtml = (bytes: Buffer): boolean => START.test(bytes.toString('latin1', 0, HEADERS_REACH));

const damaged = (fault: string): Refusal =>
  new Refusal('not-html', `This MHTML archive ${fault}. Save the page again.`);

/** Its text has one character for each byte. */
function partOf(text: string): MimePart {
  const blank = /\n\r?\n/.exec(text) ?? { index: text.length, 0: '' };
  const headers = text.slice(0, blank.index).replace(/\r?\n[ \t]/g, ' ');
  return {
    header: (name) => new RegExp(`^${name}:(.*)`, 'im').exec(headers)?.[1].trim(),
    body: text.slice(blank.index + blank[0].length),
  };
}

function parameterOf(part: MimePart, name: string): string | undefined {
  const parameters = /;.*/.exec(part.header('content-type') ?? '') ?? '';
  return new MIMEType(`any/any${parameters}`).params.get(name) ?? undefined;
}

/** Undoes quoted-printable. One `replace` would hold all its matches at once, at forty times the text's size. */
function unquoted(text: string): Buffer {
  const bytes = Buffer.allocUnsafe(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    ESCAPE.lastIndex = at;
    const match = text[at] === '=' ? ESCAPE.exec(text) : null;
    if (match === null) bytes[length++] = text.charCodeAt(at);
    else if (match[1]) bytes[length++] = Number.parseInt(match[1], 16);
    if (match) at = ESCAPE.lastIndex - 1;
  }
  return bytes.subarray(0, length);
}

/** The part that `start` names, or else the first in HTML. Those after it are its frames, pictures and styles. */
function rootOf(archive: MimePart): MimePart {
  const [boundary, start] = [parameterOf(archive, 'boundary'), parameterOf(archive, 'start')];
  if (!boundary) throw damaged('names no boundary between its parts');
  const [text, delimiter] = [`\n${archive.body}`, `\n--${boundary}`];
  for (let from = text.indexOf(delimiter), to = 0; from >= 0; from = to) {
    to = text.indexOf(delimiter, from + 1);
    const part = partOf(text.slice(from + delimiter.length, to < 0 ? undefined : to));
    if (start && part.header('content-id') !== start) continue;
    if (!/^(?:text\/html|application\/xhtml\+xml)/i.test(part.header('content-type') ?? '')) continue;
    if (to < 0) throw damaged('is cut short in the middle of its page');
    return part;
  }
  throw damaged('holds no HTML');
}

/** Throws `not-html` where the archive does not hold a whole page. */
export function pageInMhtml(bytes: Buffer): MhtmlPage {
  const text = bytes.toString('latin1').replace(/^(?:\xef\xbb\xbf)?\s*/, '');
  const archive = partOf(text.includes('\n') ? text : text.replaceAll('\r', '\n'));
  const root = rootOf(archive);
  const encoding = root.header('content-transfer-encoding')?.toLowerCase();
  const [isQuoted, isBase64] = [encoding === 'quoted-printable', encoding === 'base64'];
  const location = root.header('content-location') ?? archive.header('(?:snapshot-)?content-location');
  return {
    bytes: isQuoted ? unquoted(root.body) : Buffer.from(root.body, isBase64 ? 'base64' : 'latin1'),
    charset: parameterOf(root, 'charset'),
    // A long address is folded over several lines.
    location: location && Buffer.from(location.replace(/[ \t]/g, ''), 'latin1').toString(),
    isVerbatim: !isQuoted && !isBase64,
  };
}
