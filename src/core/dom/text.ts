import { tidy } from '../text/words.ts';
import { type Page, TEXT } from './page.ts';
import { BLOCK_TAGS, BOX_TAGS, SILENT_TAGS } from './tags.ts';

const NO_GAP = 0;
const SPACE = 1;
const LINE_BREAK = 2;
const GAPS = ['', ' ', '\n'];

const GAP_BITS = 3;
const SILENT = 4;

/** The gap around an element and whether it is silent, in one lookup. */
const TRAITS = new Map(
  [...BLOCK_TAGS, ...BOX_TAGS, ...SILENT_TAGS].map((name) => {
    const gap = BLOCK_TAGS.has(name) ? LINE_BREAK : BOX_TAGS.has(name) ? SPACE : NO_GAP;
    return [name, gap | (SILENT_TAGS.has(name) ? SILENT : 0)];
  }),
);

/** Whether a link ends where this node starts. */
function followsLink(page: Page, node: number): boolean {
  for (let before = node - 1; page.end[before] === node; before = page.parent[before]) {
    if (page.name[before] === 'a') return true;
  }
  return false;
}

/** What a reader sees of these nodes: a line break between blocks, a space between cells, nothing inside a word. */
export function visibleText(page: Page, nodes: readonly number[]): string {
  let text = '';
  let gap = NO_GAP;
  let previousEnd = -1;
  // A gap and an end for each open element that has a gap.
  const closings: number[] = [];
  for (const top of nodes) {
    if (top !== previousEnd) gap = Math.max(gap, SPACE);
    previousEnd = page.end[top];
    for (let node = top; node < previousEnd; ) {
      const name = page.name[node];
      if (name === TEXT) {
        const data = page.data[node];
        const words = data.trim();
        if (words === '' || data.charCodeAt(0) !== words.charCodeAt(0)) gap = Math.max(gap, SPACE);
        if (words !== '') {
          text += (text === '' ? '' : GAPS[gap]) + tidy(words);
          gap = data.charCodeAt(data.length - 1) === words.charCodeAt(words.length - 1) ? NO_GAP : SPACE;
        }
        node++;
      } else {
        const traits = TRAITS.get(name) ?? NO_GAP;
        const around = traits & GAP_BITS;
        if (around !== NO_GAP) closings.push(around, page.end[node]);
        // `<a>Ann</a><a>Bob</a>`: two links are two things, whatever a style sheet puts between them.
        const apart = name === 'a' && followsLink(page, node) ? SPACE : around;
        gap = Math.max(gap, apart);
        node = traits & SILENT ? page.end[node] : node + 1;
      }
      while (closings.length > 0 && closings[closings.length - 1] <= node) {
        closings.pop();
        gap = Math.max(gap, closings.pop() as number);
      }
    }
  }
  return text;
}
