// Section 2, Record Segmentation, steps (1) to (3): the distance between candidate records, and the optimal expansion.
//
// Departures: the paper's 2(l − 1) expansions are none at l = 1, so all l + 1 windows are tried; records may differ in
// length, so l is the median distance; and two tie-breaks follow the paper's.
import { isLeaf, nextSibling, Separator } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { compact } from '../../compact.ts';
import { NONE } from '../../dom/page.ts';

/** The most siblings that are looked at on either side of a candidate. */
const LONGEST_DISTANCE = 32;
/** Each criterion is a sum over the records, so this is a part of one comparison. */
const TIE = 0.3;
/** What an expansion adds must be this similar from record to record, or it is adverts and headings. */
const RECURRING = 0.25;

/** A candidate with its siblings on either side, nearest first, as far as the next candidate and without separators. */
export interface Neighbourhood {
  readonly node: number;
  readonly left: readonly number[];
  readonly right: readonly number[];
  /** Whether the siblings on the right lead to the next candidate. */
  readonly joined: boolean;
}

/** How many siblings a record takes on either side of its candidate. */
export interface Expansion {
  readonly left: number;
  readonly right: number;
}

export function neighbourhoodsOf(analysis: PageAnalysis, candidates: readonly number[]): Neighbourhood[] {
  const { tree } = analysis;
  return candidates.map((node, i) => {
    const [floor, ceiling] = [candidates[i - 1] ?? 0, candidates[i + 1] ?? tree.size];
    const left: number[] = [];
    const right: number[] = [];
    for (let at = tree.previous[node]; at > floor && left.length < LONGEST_DISTANCE; at = tree.previous[at])
      if (!isSeparator(analysis, at)) left.push(at);
    let at = nextSibling(tree, node);
    for (
      ;
      at !== NONE && at !== ceiling && tree.end[at] <= ceiling && right.length < LONGEST_DISTANCE;
      at = nextSibling(tree, at)
    )
      if (!isSeparator(analysis, at)) right.push(at);
    return { node, left: compact(left), right: compact(right), joined: at === ceiling };
  });
}

/** The sibling at an offset from the candidate, which is negative on its left. */
export function siblingAt({ node, left, right }: Neighbourhood, offset: number): number | undefined {
  return offset === 0 ? node : offset < 0 ? left[-offset - 1] : right[offset - 1];
}

/** Step (1). It is 0 where the candidates have only separators between them. */
function distanceOf(hoods: readonly Neighbourhood[]): number {
  const gaps = hoods.filter(({ joined }) => joined).map(({ right }) => right.length);
  return gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0;
}

type Criterion = (expansion: Expansion) => number;

function sumOf<Item>(items: readonly Item[], value: (item: Item, i: number) => number): number {
  return items.reduce((sum, item, i) => sum + value(item, i), 0);
}

/**
 * Compares the siblings that an expansion adds with those in the same place of another record. Only the gaps of l
 * siblings count, since places are shifted in the others. Every expansion covers those gaps whole, so the expansions
 * differ by what they add before a list's first candidate and after its last.
 */
function bySimilarity(
  hoods: readonly Neighbourhood[],
  gaps: readonly (readonly number[])[],
  score: (a: number, b: number) => number,
): Criterion {
  const model = gaps[gaps.length >> 1];
  const mirrored = model.toReversed();
  const compare = (siblings: readonly number[], others: readonly number[], count: number): number =>
    sumOf(siblings.slice(0, count), (node, place) => score(node, others[place]));
  const within = sumOf(gaps.slice(1), (gap, i) => compare(gap, gaps[i], model.length));
  const firsts = hoods.filter((_, i) => !hoods[i - 1]?.joined);
  const lasts = hoods.filter(({ joined }) => !joined);
  return ({ left, right }) =>
    within +
    sumOf(firsts, (hood) => compare(hood.left, mirrored, left)) +
    sumOf(lasts, (hood) => compare(hood.right, model, right));
}

function byFirstNode(hoods: readonly Neighbourhood[], score: (node: number) => number): Criterion {
  return ({ left }) =>
    sumOf(hoods, (hood) => {
      const first = siblingAt(hood, -left);
      return first === undefined ? 0 : score(first);
    });
}

/** Steps (2) and (3). Undefined where each candidate is a proper record as it stands. */
export function optimalExpansion(analysis: PageAnalysis, hoods: readonly Neighbourhood[]): Expansion | undefined {
  const distance = distanceOf(hoods);
  if (distance === 0) return undefined;
  const gaps = hoods.filter(({ joined, right }) => joined && right.length === distance).map(({ right }) => right);
  const similarity = bySimilarity(hoods, gaps, (a, b) => analysis.similarity.withFonts(a, b));
  const criteria: Criterion[] = [
    similarity,
    bySimilarity(hoods, gaps, (a, b) => analysis.similarity.structure(a, b)),
    byFirstNode(hoods, (node) => separation(analysis, node)),
    // A record opens with its picture or its title, and the clue comes late.
    byFirstNode(hoods, (node) => Number((analysis.stats.fonts[node] & (Font.IMAGE | Font.HEADING)) !== 0)),
    ({ left }) => left,
  ];
  let best = Array.from({ length: distance + 1 }, (_, left) => ({ left, right: distance - left }));
  for (const criterion of criteria) {
    const values = best.map(criterion);
    const highest = Math.max(...values);
    best = best.filter((_, i) => values[i] >= highest - TIE);
  }
  return similarity(best[0]) >= RECURRING * distance * gaps.length ? best[0] : undefined;
}

// Section 2, Record Segmentation: a record separator is a child of the data area root with no text and no URL.
//
// The content tree has dropped the empty ones, such as `hr` and `br`, and noted them on the next sibling. Departures: a
// picture is a separator only if it recurs, since a record's own photograph need not be a link; and separators differ
// in strength, since `<br>` divides the lines of a record that `<br><br>` divides from the next.

const [NO_SEPARATOR, LINE, GAP, RULE] = [0, 1, 2, 3];

/** `<img src="dotted-line.gif">` */
function isSeparator({ tree, stats }: PageAnalysis, node: number): boolean {
  const { sharedLength } = stats.running;
  return isLeaf(tree, node) && stats.fonts[node] === Font.IMAGE && sharedLength[node + 1] > sharedLength[node];
}

/** How firmly the separators before a node divide it from its sibling. */
export function separation(analysis: PageAnalysis, node: number): number {
  const [separator, before] = [analysis.tree.separator[node], analysis.tree.previous[node]];
  if (separator & Separator.RULE || (before !== NONE && isSeparator(analysis, before))) return RULE;
  if (separator & (Separator.BLANK_LINE | Separator.EMPTY_BLOCK | Separator.ANCHOR)) return GAP;
  return separator & Separator.BREAK ? LINE : NO_SEPARATOR;
}
