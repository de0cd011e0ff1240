// Reading HTML's source by index: the characters that its syntax turns on, as UTF-16 code units, and where raw text ends.

export const BANG = 0x21;
export const DOUBLE_QUOTE = 0x22;
export const SINGLE_QUOTE = 0x27;
export const SLASH = 0x2f;
export const LESS_THAN = 0x3c;
export const EQUALS = 0x3d;
export const GREATER_THAN = 0x3e;
export const QUESTION_MARK = 0x3f;
/** Stands for the character after the last. */
export const END = -1;

/** Reading past the end with `charCodeAt` would make V8 give up its fast code for the caller. */
export const codeAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : END);

export const isSpace = (code: number): boolean =>
  code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c || code === 0x0d);

export const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;

export const endsTagName = (code: number): boolean => code === GREATER_THAN || code === SLASH || isSpace(code);

/** The first index from `at` that holds no white space. */
export function skipSpace(text: string, at: number): number {
  let next = at;
  while (isSpace(codeAt(text, next))) next++;
  return next;
}

/** As `indexOf`, but the text's length where nothing is found. */
export function find(text: string, wanted: string, from: number): number {
  const at = text.indexOf(wanted, from);
  return at < 0 ? text.length : at;
}

const CHUNK = 1 << 16;

/** As `replaceAll`, which holds every match at once: on 20 MB of them it takes seconds and hundreds of megabytes. */
export function replaceEach(text: string, from: string, to: string): string {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; ) {
    const next = text.indexOf(from, start + CHUNK);
    const end = next < 0 ? text.length : next;
    chunks.push(text.slice(start, end).split(from).join(to));
    start = end;
  }
  return chunks.join('');
}

/** Every CR LF and lone CR becomes LF (HTML Standard 13.2.3.5). */
export function withLineFeeds(text: string): string {
  if (!text.includes('\r')) return text;
  const paired = replaceEach(text, '\r\n', '\n');
  return paired.includes('\r') ? replaceEach(paired, '\r', '\n') : paired;
}

/** Whether a whole tag name stands at `at`, in any letter case. */
function hasTagName(source: string, at: number, name: string): boolean {
  for (let i = 0; i < name.length; i++) if ((codeAt(source, at + i) | 0x20) !== name.charCodeAt(i)) return false;
  return endsTagName(codeAt(source, at + name.length));
}

/** For `style`, `title` and their like: the index of the element's end tag, or the source's length. */
export function rawTextEnd(source: string, from: number, name: string): number {
  let at = find(source, '</', from);
  while (at < source.length && !hasTagName(source, at + 2, name)) at = find(source, '</', at + 2);
  return at;
}

/** The same for a script. In `<!-- document.write('<script></script>') -->` the end tag closes the inner one only. */
export function scriptEnd(source: string, from: number): number {
  let inComment = false;
  let inInnerScript = false;
  let previous = from;
  for (let at = find(source, '<', from); at < source.length; at = find(source, '<', at + 1)) {
    if (inComment && source.slice(previous, at).includes('-->')) {
      inComment = false;
      inInnerScript = false;
    }
    previous = at;
    const next = codeAt(source, at + 1);
    if (next === SLASH && hasTagName(source, at + 2, 'script')) {
      if (!inInnerScript) return at;
      inInnerScript = false;
    } else if (inComment) {
      inInnerScript ||= hasTagName(source, at + 1, 'script');
    } else {
      inComment = next === BANG && source.startsWith('--', at + 2);
    }
  }
  return source.length;
}
