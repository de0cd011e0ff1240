import { type Page, TEXT } from './page.ts';
import { BLOCK_TAGS, BOX_TAGS, SILENT_TAGS } from './tags.ts';

const UNTIDY_SPACE = /\s{2,}|[^\S ]/g;
const NO_GAP = 0;
const SPACE = 1;
const LINE_BREAK = 2;
const GAPS = ['', ' ', '\n'];

const gapAround = (name: string): number => (BLOCK_TAGS.has(name) ? LINE_BREAK : BOX_TAGS.has(name) ? SPACE : NO_GAP);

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
  const open: number[] = [];
  for (const top of nodes) {
    if (top !== previousEnd) gap = Math.max(gap, SPACE);
    previousEnd = page.end[top];
    for (let node = top; node < previousEnd; ) {
      const name = page.name[node];
      if (name === TEXT) {
        const data = page.data[node];
        const words = data.trim();
        if (words === '' || data[0] !== words[0]) gap = Math.max(gap, SPACE);
        if (words !== '') {
          text += (text === '' ? '' : GAPS[gap]) + words.replace(UNTIDY_SPACE, ' ');
          gap = data[data.length - 1] === words[words.length - 1] ? NO_GAP : SPACE;
        }
        node++;
      } else {
        const around = gapAround(name);
        if (around !== NO_GAP) open.push(node);
        // `<a>Ann</a><a>Bob</a>`: two links are two things, whatever a style sheet puts between them.
        const apart = name === 'a' && followsLink(page, node) ? SPACE : around;
        gap = Math.max(gap, apart);
        node = SILENT_TAGS.has(name) ? page.end[node] : node + 1;
      }
      while (open.length > 0 && page.end[open[open.length - 1]] <= node) {
        gap = Math.max(gap, gapAround(page.name[open.pop() as number]));
      }
    }
  }
  return text;
}
