// Everything that the measures read, worked out once a page and in linear time.

import type { Outline } from '../../../analysis/content-tree.ts';
import { massOf, type Survey } from '../../../analysis/page-analysis.ts';
import type { Similarity } from '../../../analysis/similarity.ts';
import type { Tally } from '../../../analysis/subtree-stats.ts';
import { rowsWeave } from '../../records/intertwined.ts';
import { type Forests, Outlook } from '../node-scores.ts';
import { type Periods, periodsOf, pivotScores, type Rhythm, rhythmOf, siblingIndexes } from './intervals.ts';
import { type Classes, classesBy, relatives, siblingGroups, siblingPairs } from './occurrences.ts';
import { type Beats, beatsOf } from './periodicity.ts';
import { Profile, worthOfNodes } from './profile.ts';
import { type Ranking, rankingOf } from './ranking.ts';
import { type Inside, insideOf, leafRecurrence, nestingOf, type Outside, outsideOf } from './surroundings.ts';

export class Context {
  readonly survey: Survey;
  readonly outline: Outline;
  readonly tally: Tally;
  readonly similarity: Similarity;
  readonly pageMass: number;
  /** By node: its place among its siblings. */
  readonly index: Int32Array;
  readonly outside: Outside;
  readonly inside: Inside;
  /** Similar siblings, nodes on one path, nodes of one name at any depth, and nodes of equal content. */
  readonly groups: Profile;
  readonly cousins: Profile;
  readonly namesakes: Classes;
  readonly copies: Classes;
  readonly pairs: Classes;
  readonly rhythm: Rhythm;
  readonly pairRhythm: Rhythm;
  readonly shapeRhythm: Rhythm;
  readonly pivot: Float32Array;
  readonly periods: Periods;
  readonly beats: Beats;
  readonly ranking: Ranking;
  readonly cousinRecurrence: Float64Array;
  readonly nameRecurrence: Float64Array;
  /** By class of namesakes. */
  readonly nesting: Float32Array;
  /** The first of the cousins with the greatest worth. */
  readonly leader: number;
  readonly outlook?: Outlook;

  constructor(survey: Survey, forests?: Forests) {
    const { outline, tally, similarity, naming } = survey;
    this.survey = survey;
    this.outline = outline;
    this.tally = tally;
    this.similarity = similarity;
    this.pageMass = Math.max(1, massOf(survey, 0));
    this.index = siblingIndexes(survey);
    this.outside = outsideOf(survey);
    const worth = worthOfNodes(survey, this.outside.furniture);
    const groups = siblingGroups(survey);
    this.groups = new Profile(survey, groups, worth);
    this.cousins = new Profile(survey, relatives(survey, naming.kind), worth);
    this.inside = insideOf(survey, this.groups);
    this.namesakes = relatives(survey, naming.signature);
    this.copies = classesBy(survey, (node) => tally.digest[node]);
    this.pairs = siblingPairs(survey, groups);
    this.beats = beatsOf(survey);
    this.ranking = rankingOf(survey);
    this.rhythm = rhythmOf(groups, this.index);
    this.pairRhythm = rhythmOf(this.pairs, this.index);
    this.shapeRhythm = rhythmOf(this.beats.shapes, this.index);
    this.pivot = pivotScores(survey, groups, this.rhythm);
    this.periods = periodsOf(survey, groups, this.rhythm);
    this.cousinRecurrence = leafRecurrence(survey, this.cousins.classes);
    this.nameRecurrence = leafRecurrence(survey, this.namesakes);
    this.nesting = nestingOf(survey, this.namesakes);
    this.leader = this.cousins.classes.first[Math.max(0, this.cousins.worthRank.indexOf(0))];
    // The forests read all of the above.
    this.outlook = forests && new Outlook(this, forests);
  }

  mass(node: number): number {
    return this.within(this.tally.running.mass, node);
  }

  /** How many of something, given as a running total, the subtree holds. */
  within(running: Int32Array, node: number): number {
    return running[this.outline.end[node]] - running[node];
  }

  /** How much oftener the node's leaves recur than the node does: about 0 for a record, more for a row of them. */
  grain(recurrence: Float64Array, node: number, occurrences: number): number {
    const leaves = Math.max(1, this.within(this.tally.running.leaves, node));
    return (recurrence[this.outline.end[node]] - recurrence[node]) / leaves - Math.log2(occurrences);
  }

  /** The group of similar siblings that the node is in. */
  group(node: number): number {
    return this.groups.classes.of[node];
  }

  /** Whether the node and the sibling before it look like rows of intertwined records. */
  weaves(node: number): boolean {
    return node > 0 && rowsWeave(this.survey, this.outline.previous[node], node);
  }
}
