// Text as a terminal shows it. Pages and file names can hold escape sequences, which a terminal would obey.

/** The controls, and the marks that turn the direction of the text after them. */
const COMMANDS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const LAYOUT = /[\t\n\r]/;
const ASCII = /^[\x20-\x7e]*$/;
const NO_WIDTH = /^[\p{M}\p{Cf}]+$/u;
/** Unicode's East Asian Wide and Fullwidth blocks, and emoji. */
const DOUBLE_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]|\p{Emoji_Presentation}|\ufe0f/u;

/** No character that a reader sees as one takes more code units, short of abuse. */
const LONGEST_GRAPHEME = 16;

const spelt = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Spells out what a terminal would obey, as JSON does, and keeps tabs and line ends. */
export function harmless(text: string): string {
  return text.replace(COMMANDS, (character) => (LAYOUT.test(character) ? character : spelt(character)));
}

/** Harmless, and on one line. */
export function printable(text: string): string {
  return harmless(text).replace(/[\t\n\r\u2028\u2029]+/g, ' ');
}

let segmenter: Intl.Segmenter | undefined;

function graphemesOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function cellsOf(grapheme: string): number {
  if (NO_WIDTH.test(grapheme)) return 0;
  return DOUBLE_WIDTH.test(grapheme) ? 2 : 1;
}

/** How many cells a short printable text takes. */
export function widthOf(text: string): number {
  return ASCII.test(text) ? text.length : graphemesOf(text).reduce((sum, grapheme) => sum + cellsOf(grapheme), 0);
}

/** A printable text in at most `width` cells, with an ellipsis where it was cut. */
export function clip(text: string, width: number): string {
  const start = text.slice(0, width * LONGEST_GRAPHEME);
  if (start === text && widthOf(text) <= width) return text;
  let kept = '';
  let used = 0;
  for (const grapheme of ASCII.test(start) ? start : graphemesOf(start)) {
    used += cellsOf(grapheme);
    if (used >= width) break;
    kept += grapheme;
  }
  return `${kept}…`;
}

/** As in "1 page" and "1,200 pages". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** For advice that may be pasted into a shell, and holds a page's own text. */
export const shellWord = (text: string): string =>
  /^[\w.,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
