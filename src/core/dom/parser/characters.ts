// The characters that HTML's syntax turns on, as UTF-16 code units.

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
