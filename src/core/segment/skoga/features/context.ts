// Everything that the features read, worked out once a page and in linear time.
import type { ContentTree } from '../../../analysis/content-tree.ts';
import { type PageAnalysis, textLengthOf } from '../../../analysis/page-analysis.ts';
import type { Similarity } from '../../../analysis/similarity.ts';
import type { SubtreeStats } from '../../../analysis/subtree-stats.ts';
import { areIntertwined } from '../../records/intertwined.ts';
import { type Intervals, intervalsOf, type Periods, periodsOf, pivotScores, siblingIndexes } from './intervals.ts';
import { type Classes, classesBy, relatives, siblingGroups, siblingPairs } from './occurrences.ts';
import { type Periodicity, periodicityOf } from './periodicity.ts';
import { Profile, recordScores } from './profile.ts';
import { type Ranking, rankingOf } from './ranking.ts';
import { type Inside, insideOf, leafRecurrence, nestingOf, type Outside, outsideOf } from './surroundings.ts';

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
  readonly ranking: Ranking;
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
