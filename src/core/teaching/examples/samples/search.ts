// Finds a piece of text as a reader would: across tags, and whatever its spacing, letter case and kind of quotes.
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { TEXT } from '../../../dom/page.ts';

/** Where a sample stands: the leaves of the content tree in which it starts and ends. */
export interface Spot {
  readonly first: number;
  readonly last: number;
}

/** A text that stands in more places than this tells nothing more by the rest of them. */
const MOST_SPOTS = 200;
const BLANKS = /[\s\u00ad\u200b-\u200f\u2060]+/g;
const WITHIN_WORD = /^[\p{L}\p{N}]{2}$/u;

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');
  return plain
    .replace(/[‘’‚“”„"]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .split(BLANKS);
}

/**
 * Returns a function that gives a sample's places in document order. Where it stands as whole words, "Tea 1" is not also
 * found in "Tea 12".
 */
export function pageSearch({ tree: { page, content }, owner }: PageAnalysis): (sample: string) => Spot[] {
  /** All that the page shows, without blanks. */
  let text = '';
  /** By offset in that text at which a word starts: its leaf. */
  const starts = new Map<number, number>();
  for (let node = 0; node < page.size; node++) {
    if (page.name[node] !== TEXT || content[node] === 0) continue;
    for (const word of wordsOf(page.data[node]).filter(Boolean)) {
      starts.set(text.length, owner[node]);
      text += word;
    }
  }
  const leaves = new Int32Array(text.length);
  for (let at = 0; at < text.length; at++) leaves[at] = starts.get(at) ?? leaves[at - 1];
  const isEdge = (at: number): boolean => starts.has(at) || !WITHIN_WORD.test(text.slice(at - 1, at + 1));

  return (sample) => {
    const sought = wordsOf(sample).join('');
    const [whole, partial]: Spot[][] = [[], []];
    for (let at = sought ? text.indexOf(sought) : -1; at >= 0 && whole.length < MOST_SPOTS; ) {
      const end = at + sought.length;
      const spots = isEdge(at) && isEdge(end) ? whole : partial;
      if (spots.length < MOST_SPOTS && spots.at(-1)?.first !== leaves[at])
        spots.push({ first: leaves[at], last: leaves[end - 1] });
      at = text.indexOf(sought, end);
    }
    return whole.length > 0 ? whole : partial;
  };
}
