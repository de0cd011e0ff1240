// Everything that the features read, worked out once a page and in linear time.
import { type ContentTree, isLeaf, STRONG_SEPARATORS } from '../../../analysis/content-tree.ts';
import { CLASS_KEYWORDS, Keyword } from '../../../analysis/keywords.ts';
import { type PageAnalysis, textLengthOf } from '../../../analysis/page-analysis.ts';
import type { Similarity } from '../../../analysis/similarity.ts';
import type { SubtreeStats } from '../../../analysis/subtree-stats.ts';
import { NONE } from '../../../dom/page.ts';
import { areIntertwined } from '../../records/intertwined.ts';
import { type Classes, classesBy, Profile, recordScores, relatives, siblingGroups, siblingPairs } from './classes.ts';
import {
  type Intervals,
  intervalsOf,
  type Periodicity,
  type Periods,
  periodicityOf,
  periodsOf,
  pivotScores,
  type RankNumbers,
  rankingOf,
  siblingIndexes,
} from './periods.ts';

// What each node stands in, and what kind of structure it holds.

/** The class words of a wrapper round this much of the page describe the layout (`with-sidebar`), not its content. */
const WHOLE_PAGE = 0.85;
const BOILERPLATE =
  Keyword.menu | Keyword.nav | Keyword.foot | Keyword.footer | Keyword.filter | Keyword.popup | Keyword.undisplayed;

export interface Outside {
  /** By node: the keywords of its ancestors. */
  readonly keywords: Int32Array;
  /** By node: 1 in a menu, a footer, a filter, a dialog or anything hidden. */
  readonly boilerplate: Uint8Array;
  /** The page's text length outside its boilerplate, and at least 1. */
  readonly contentLength: number;
  /** A running total of the outermost nodes that are named as an author. */
  readonly authors: Int32Array;
}

function outsideOf(analysis: PageAnalysis): Outside {
  const { tree, stats } = analysis;
  const keywords = new Int32Array(tree.size);
  const boilerplate = new Uint8Array(tree.size);
  const authors = new Int32Array(tree.size + 1);
  const wholePage = WHOLE_PAGE * textLengthOf(analysis, 0);
  let contentLength = 1;
  for (let node = 1; node < tree.size; node++) {
    const up = tree.parent[node];
    // A menu can outweigh the rest of a page, but it ends before the headline.
    const isLayout = textLengthOf(analysis, up) > wholePage && tree.end[up] > stats.headline;
    const ignored = isLayout || stats.innerKeywords[up] & Keyword.landmark ? CLASS_KEYWORDS : 0;
    keywords[node] = keywords[up] | (stats.ownKeywords[up] & ~ignored);
    authors[node + 1] = authors[node] + (stats.ownKeywords[node] & ~keywords[node] & Keyword.author ? 1 : 0);
    if ((keywords[node] | stats.ownKeywords[node]) & BOILERPLATE) boilerplate[node] = 1;
    else if (isLeaf(tree, node)) contentLength += textLengthOf(analysis, node);
  }
  return { keywords, boilerplate, contentLength, authors };
}

/** All by node. */
export interface Inside {
  /** The first child of its weightiest group of children, or `NONE`. */
  readonly mainChild: Int32Array;
  /** The text length of its largest child. */
  readonly largestChild: Int32Array;
  /** How many children follow a rule, a blank line or an empty block. */
  readonly separators: Int32Array;
  /** The greatest record score of a group at any depth under it, and the most members of one. */
  readonly recordScore: Float32Array;
  readonly count: Int32Array;
  /** The text length that lies in recurring branches under it. */
  readonly repeats: Int32Array;
}

function insideOf(analysis: PageAnalysis, groups: Profile): Inside {
  const { tree } = analysis;
  const { classes } = groups;
  const column = (): Int32Array => new Int32Array(tree.size);
  const inside = {
    mainChild: column().fill(NONE),
    largestChild: column(),
    separators: column(),
    recordScore: new Float32Array(tree.size),
    count: column(),
    repeats: column(),
  };
  for (let node = tree.size - 1; node > 0; node--) {
    const up = tree.parent[node];
    const id = classes.of[node];
    const textLength = textLengthOf(analysis, node);
    const main = inside.mainChild[up];
    if (main === NONE || classes.textLength[id] >= classes.textLength[classes.of[main]]) inside.mainChild[up] = node;
    if (tree.separator[node] & STRONG_SEPARATORS) inside.separators[up]++;
    inside.largestChild[up] = Math.max(inside.largestChild[up], textLength);
    inside.recordScore[up] = Math.max(inside.recordScore[up], inside.recordScore[node], groups.recordScore[id]);
    inside.count[up] = Math.max(inside.count[up], inside.count[node], classes.count[id]);
    inside.repeats[up] += classes.count[id] > 1 && !isLeaf(tree, node) ? textLength : inside.repeats[node];
  }
  return inside;
}

/** A running total over leaves, of the logarithm of the size of each one's class. */
function leafRecurrence({ tree }: PageAnalysis, classes: Classes): Float64Array {
  const running = new Float64Array(tree.size + 1);
  for (let node = 0; node < tree.size; node++) {
    running[node + 1] = running[node] + (isLeaf(tree, node) ? Math.log2(classes.countOf(node)) : 0);
  }
  return running;
}

/** By class: the share of its members that hold the next one, as a comment's wrapper holds a reply's. */
function nestingOf({ tree }: PageAnalysis, classes: Classes): Float32Array {
  const nesting = new Float32Array(classes.size);
  for (let node = 0; node < tree.size; node++) {
    const next = classes.next[node];
    if (next !== NONE && next < tree.end[node]) nesting[classes.of[node]] += 1 / classes.countOf(node);
  }
  return nesting;
}

export class Context {
  readonly analysis: PageAnalysis;
  readonly tree: ContentTree;
  readonly stats: SubtreeStats;
  readonly similarity: Similarity;
  readonly pageLength: number;
  /** By node: its place among its siblings. */
  readonly index: Int32Array;
  readonly outside: Outside;
  readonly inside: Inside;
  /** Similar siblings, nodes on one path, nodes of one name at any depth, and nodes of equal content. */
  readonly groups: Profile;
  readonly samePath: Profile;
  readonly sameClass: Classes;
  readonly copies: Classes;
  readonly pairs: Classes;
  readonly intervals: Intervals;
  readonly pairIntervals: Intervals;
  readonly shapeIntervals: Intervals;
  readonly pivot: Float32Array;
  readonly periods: Periods;
  readonly periodicity: Periodicity;
  readonly ranking: RankNumbers;
  readonly pathRecurrence: Float64Array;
  readonly classRecurrence: Float64Array;
  /** By class of same-class nodes. */
  readonly nesting: Float32Array;
  /** The first of the same-path nodes with the greatest record score. */
  readonly leader: number;

  constructor(analysis: PageAnalysis) {
    const { tree, stats, similarity, naming } = analysis;
    this.analysis = analysis;
    this.tree = tree;
    this.stats = stats;
    this.similarity = similarity;
    this.pageLength = Math.max(1, textLengthOf(analysis, 0));
    this.index = siblingIndexes(analysis);
    this.outside = outsideOf(analysis);
    const recordScore = recordScores(analysis, this.outside.boilerplate);
    const groups = siblingGroups(analysis);
    this.groups = new Profile(analysis, groups, recordScore);
    this.samePath = new Profile(analysis, relatives(analysis, naming.kind), recordScore);
    this.inside = insideOf(analysis, this.groups);
    this.sameClass = relatives(analysis, naming.signature);
    this.copies = classesBy(analysis, (node) => stats.digest[node]);
    this.pairs = siblingPairs(analysis, groups);
    this.periodicity = periodicityOf(analysis);
    this.ranking = rankingOf(analysis);
    this.intervals = intervalsOf(groups, this.index);
    this.pairIntervals = intervalsOf(this.pairs, this.index);
    this.shapeIntervals = intervalsOf(this.periodicity.shapes, this.index);
    this.pivot = pivotScores(analysis, groups, this.intervals);
    this.periods = periodsOf(analysis, groups, this.intervals);
    this.pathRecurrence = leafRecurrence(analysis, this.samePath.classes);
    this.classRecurrence = leafRecurrence(analysis, this.sameClass);
    this.nesting = nestingOf(analysis, this.sameClass);
    this.leader = this.samePath.classes.first[Math.max(0, this.samePath.scoreRank.indexOf(0))];
  }

  textLength(node: number): number {
    return this.within(this.stats.running.textLength, node);
  }

  /** How many of something, given as a running total, the subtree holds. */
  within(running: Int32Array, node: number): number {
    return running[this.tree.end[node]] - running[node];
  }

  /** How much oftener the node's leaves recur than the node does: about 0 for a record, more for a row of them. */
  granularity(recurrence: Float64Array, node: number, occurrences: number): number {
    const leaves = Math.max(1, this.within(this.stats.running.leaves, node));
    return (recurrence[this.tree.end[node]] - recurrence[node]) / leaves - Math.log2(occurrences);
  }

  /** The group of similar siblings that the node is in. */
  group(node: number): number {
    return this.groups.classes.of[node];
  }

  /** Whether the node and the sibling before it look like rows of intertwined records. */
  intertwines(node: number): boolean {
    return node > 0 && areIntertwined(this.analysis, this.tree.previous[node], node);
  }
}
