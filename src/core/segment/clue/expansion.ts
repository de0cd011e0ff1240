// Section 2, Record Segmentation, steps (1) to (3): the distance between candidate records, and the optimal expansion.
//
// Departures: the paper's 2(l − 1) expansions are none at l = 1, so all l + 1 windows are tried; records may differ in
// length, so l is the median distance; and two tie-breaks follow the paper's.
import { isLeaf, nextSibling, Separator } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { compact } from '../../collections.ts';
import { children, NONE } from '../../dom/page.ts';
import type { Run } from '../records/records.ts';
import { exemplarsOf, most } from './candidates.ts';
import type { MdNodes } from './data-area.ts';

/** The most siblings that are looked at on either side of a candidate. */
const LONGEST_DISTANCE = 32;
/** Each criterion is a sum over the records, so this is a part of one comparison. */
const TIE = 0.3;
/** What an expansion adds must be this similar from record to record, or it is adverts and headings. */
const RECURRING = 0.25;

/** A candidate with its siblings on either side, nearest first, as far as the next candidate and without separators. */
interface Neighbourhood {
  readonly node: number;
  readonly left: readonly number[];
  readonly right: readonly number[];
  /** Whether the siblings on the right lead to the next candidate. */
  readonly joined: boolean;
}

/** How many siblings a record takes on either side of its candidate. */
interface Expansion {
  readonly left: number;
  readonly right: number;
}

function neighbourhoodsOf(analysis: PageAnalysis, candidates: readonly number[]): Neighbourhood[] {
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
function siblingAt({ node, left, right }: Neighbourhood, offset: number): number | undefined {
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
function optimalExpansion(analysis: PageAnalysis, hoods: readonly Neighbourhood[]): Expansion | undefined {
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
function separation(analysis: PageAnalysis, node: number): number {
  const [separator, before] = [analysis.tree.separator[node], analysis.tree.previous[node]];
  if (separator & Separator.RULE || (before !== NONE && isSeparator(analysis, before))) return RULE;
  if (separator & (Separator.BLANK_LINE | Separator.EMPTY_BLOCK | Separator.ANCHOR)) return GAP;
  return separator & Separator.BREAK ? LINE : NO_SEPARATOR;
}

// Section 2, Record Segmentation: the optimal expansion is applied to every candidate record.
//
// Departure: the paper cuts every record to one length, but real ones have optional parts. So the expansion only shows
// what a record opens with and what it is made of, and each record is cut where its own opening stands. That also
// finds the records that lack the clue.

const ALIKE = 0.5;
/** What a separator adds to a node's claim to open a record, and what each step from the expected place takes away. */
const SEPARATED = 0.5;
const DISPLACED = 0.08;
/** The rows on either side that can be intertwined with a lone row of prices. */
const MOST_ROWS = 4;

/** What the records that fit the expansion are like. */
class RecordPattern {
  readonly expansion: Expansion;
  private readonly analysis: PageAnalysis;
  private readonly openings: number[];
  private readonly parts: number[];
  /** The separation that stands between records and never inside one, if there is such. */
  private readonly boundary: number;

  constructor(analysis: PageAnalysis, hoods: readonly Neighbourhood[], expansion: Expansion) {
    const distance = expansion.left + expansion.right;
    const regular = exemplarsOf(hoods.filter(({ left }, i) => hoods[i - 1]?.joined && left.length === distance));
    this.analysis = analysis;
    this.expansion = expansion;
    this.openings = regular.map((hood) => siblingAt(hood, -expansion.left) as number);
    this.parts = regular.flatMap(({ node, left }) => [node, ...left]).filter((node) => !this.openings.includes(node));
    const outer = Math.min(...this.openings.map((node) => separation(analysis, node)));
    this.boundary = outer > most(this.parts, (node) => separation(analysis, node)) ? outer : Infinity;
  }

  get isDelimited(): boolean {
    return this.boundary !== Infinity;
  }

  isBoundary(node: number): boolean {
    return separation(this.analysis, node) >= this.boundary;
  }

  asOpening(node: number): number {
    return most(this.openings, (opening) => this.analysis.similarity.withFonts(opening, node));
  }

  isLikePart(node: number, atLeast = ALIKE): boolean {
    return this.parts.some((part) => this.analysis.similarity.withFonts(part, node) >= atLeast);
  }

  opens(node: number): boolean {
    const opening = this.asOpening(node);
    return opening >= ALIKE && (this.isDelimited ? this.isBoundary(node) : !this.isLikePart(node, opening));
  }
}

/** How many siblings on its left a candidate's record takes. */
function reachOf(template: RecordPattern, hood: Neighbourhood): number {
  const expected = template.expansion.left;
  let [best, bestClaim] = [0, -Infinity];
  for (let left = 0; left <= hood.left.length; left++) {
    const first = siblingAt(hood, -left) as number;
    const delimited = template.isBoundary(first);
    const claim = template.asOpening(first) + (delimited ? SEPARATED : 0) - DISPLACED * Math.abs(left - expected);
    if (claim > bestClaim) [best, bestClaim] = [left, claim];
    if (delimited) break;
  }
  return best;
}

/** How many of the siblings that follow a record's candidate belong to it. */
function tailOf(template: RecordPattern, siblings: readonly number[], joined: boolean): number {
  const end = siblings.findIndex((node, i) => {
    if (template.isBoundary(node) || template.opens(node)) return true;
    const expected = joined && (template.isDelimited || i < template.expansion.right);
    return !expected && !template.isLikePart(node);
  });
  return end < 0 ? siblings.length : end;
}

/** The records among siblings that hold no candidate: `<h3>The Old Forge</h3><p>3 bedrooms</p><p>Sold</p>`. */
function runsWithoutClue(template: RecordPattern, siblings: readonly number[]): number[][] {
  const length = template.expansion.left + template.expansion.right + 1;
  const runs: number[][] = [];
  let open: number[] | undefined;
  for (const node of siblings) {
    if (template.opens(node)) {
      open = [node];
      runs.push(open);
    } else if (open && !template.isBoundary(node) && (open.length < length || template.isLikePart(node)))
      open.push(node);
    else open = undefined;
  }
  const fitting = (run: number[]): number => run.slice(1).filter((node) => template.isLikePart(node)).length;
  return runs.filter((run) => fitting(run) >= Math.max(1, length - 2));
}

/** A lone candidate has no distance to another, so it takes the rows that have as many cells as it has. */
function rowsAround({ stats }: PageAnalysis, { node, left, right }: Neighbourhood): number[] {
  const matching = (rows: readonly number[]): number[] => {
    const other = rows.findIndex((row) => stats.childCount[row] !== stats.childCount[node]);
    return rows.slice(0, Math.min(MOST_ROWS, other < 0 ? rows.length : other));
  };
  return [...matching(left).reverse(), node, ...matching(right)];
}

/** `<a>Tea</a> £3 <p><a>Cocoa</a> £4 <p>…`: where `p` was meant as a separator, the first record is not in one. */
function unwrappedFirst({ tree, stats }: PageAnalysis, md: MdNodes, { node, left }: Neighbourhood): Run[] {
  const tagOf = (part: number): string => tree.page.name[tree.top[part]];
  const parts = children(tree, node);
  if (tagOf(node) !== 'p' || parts.length < 2) return [];
  const run = left.slice(0, parts.length).reverse();
  const isSame = (part: number, i: number): boolean =>
    tagOf(part) === tagOf(run[i]) && stats.firstFont[part] === stats.firstFont[run[i]];
  return run.length === parts.length && isSame(parts[0], 0) && md.between(run[0], node) > 0 ? [run] : [];
}

/** Puts back the pictures that were passed over as separators, where they turn out to lie inside a record. */
function unbroken({ tree }: PageAnalysis, run: readonly number[]): Run {
  const nodes: number[] = [];
  for (let node = run[0]; node !== NONE && node <= run[run.length - 1]; node = nextSibling(tree, node))
    nodes.push(node);
  return compact(nodes);
}

/** The proper records, from the candidates. */
export function runsOf(analysis: PageAnalysis, md: MdNodes, candidates: readonly number[]): Run[] {
  const hoods = neighbourhoodsOf(analysis, candidates);
  if (hoods.length === 1) return [rowsAround(analysis, hoods[0])];
  const expansion = optimalExpansion(analysis, hoods);
  if (expansion === undefined) return [...unwrappedFirst(analysis, md, hoods[0]), ...candidates.map((node) => [node])];
  const template = new RecordPattern(analysis, hoods, expansion);
  const reaches = hoods.map((hood) => reachOf(template, hood));
  const runs: number[][] = [];
  for (const [i, { node, left, right, joined }] of hoods.entries()) {
    const taken = runs.at(-1)?.at(-1) ?? 0;
    const before = left.slice(reaches[i]).filter((sibling) => sibling > taken);
    runs.push(...runsWithoutClue(template, before.reverse()));
    const nextOpening = hoods[i + 1] ? (siblingAt(hoods[i + 1], -reaches[i + 1]) as number) : Infinity;
    const after = right.filter((sibling) => sibling < nextOpening);
    const tail = tailOf(template, after, joined);
    runs.push([...left.slice(0, reaches[i]).reverse(), node, ...after.slice(0, tail)]);
    if (!joined) runs.push(...runsWithoutClue(template, after.slice(tail)));
  }
  return runs.map((run) => unbroken(analysis, run));
}
