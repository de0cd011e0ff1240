// Section 2, Record Segmentation: the optimal expansion is applied to every candidate record.
//
// Departure: the paper cuts every record to one length, but real ones have optional parts. So the expansion only shows
// what a record opens with and what it is made of, and each record is cut where its own opening stands. That also
// finds the records that lack the clue.
import { nextSibling } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { compact } from '../../compact.ts';
import { children, NONE } from '../../dom/page.ts';
import type { Run } from '../records/records.ts';
import { exemplarsOf, most } from './candidates.ts';
import {
  type Expansion,
  type Neighbourhood,
  neighbourhoodsOf,
  optimalExpansion,
  separation,
  siblingAt,
} from './expansion.ts';
import type { MdNodes } from './md-nodes.ts';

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
