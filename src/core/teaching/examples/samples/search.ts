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

/** The index of the last value that is at most `limit`, in an ascending list. */
function lastUpTo(values: readonly number[], limit: number): number {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class PageSearch {
  /** All that the page shows, without blanks. */
  private readonly text: string;
  /** By word: where it starts in the text, and its leaf. */
  private readonly starts: number[] = [];
  private readonly leaves: number[] = [];

  constructor({ tree: { page, content }, owner }: PageAnalysis) {
    const words: string[] = [];
    let length = 0;
    for (let node = 0; node < page.size; node++) {
      if (page.name[node] !== TEXT || content[node] === 0) continue;
      for (const word of wordsOf(page.data[node])) {
        if (word === '') continue;
        words.push(word);
        this.starts.push(length);
        this.leaves.push(owner[node]);
        length += word.length;
      }
    }
    this.text = words.join('');
  }

  /** In document order. Where the sample stands as whole words, "Tea 1" is not also found in "Tea 12". */
  find(sample: string): Spot[] {
    const sought = wordsOf(sample).join('');
    const [whole, partial]: Spot[][] = [[], []];
    if (sought === '') return whole;
    for (let at = this.text.indexOf(sought); at >= 0 && whole.length < MOST_SPOTS; ) {
      const end = at + sought.length;
      const spots = this.isEdge(at) && this.isEdge(end) ? whole : partial;
      const spot = { first: this.leafAt(at), last: this.leafAt(end - 1) };
      if (spots.length < MOST_SPOTS && spots.at(-1)?.first !== spot.first) spots.push(spot);
      at = this.text.indexOf(sought, end);
    }
    return whole.length > 0 ? whole : partial;
  }

  private leafAt(offset: number): number {
    return this.leaves[lastUpTo(this.starts, offset)];
  }

  private isEdge(offset: number): boolean {
    const startsWord = this.starts[lastUpTo(this.starts, offset)] === offset;
    return startsWord || !WITHIN_WORD.test(this.text.slice(offset - 1, offset + 1));
  }
}
