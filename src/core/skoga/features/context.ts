// Everything that the measures read, worked out once a page and in linear time.
import { Cue, WORD_CUES } from '../../outline/cues.ts';
import { countBits } from '../../outline/hashing.ts';
import { rowsWeave } from '../../outline/intertwined.ts';
import { isLeaf, type Outline } from '../../outline/outline.ts';
import type { Similarity } from '../../outline/similarity.ts';
import { massOf, type Survey } from '../../outline/survey.ts';
import type { CountName, Tally } from '../../outline/tally.ts';
import { NONE } from '../../page/page.ts';
import { type Classes, classesBy, ranks, relatives, siblingGroups, siblingPairs } from './occurrences.ts';
import { type Periods, periodsOf, pivotScores, type Rhythm, rhythmOf, siblingIndexes } from './rhythm.ts';

/** The class words of a wrapper round this much of the page describe the layout (`with-sidebar`), not its content. */
const WHOLE_PAGE = 0.85;

/** A set of classes with what their members have in common. All by class. */
export class Profile {
  readonly classes: Classes;
  /** Its members' mass, discounted where they are bare links, copies or page furniture. 0 for a class of one. */
  readonly worth: Float32Array;
  readonly highestWorth: number;
  readonly massRank: Uint8Array;
  readonly worthRank: Uint8Array;
  /** The mean similarity of a member to the next. */
  readonly cohesion: Float32Array;
  /** The mean distance of a member's mass from the mean, relative to it. */
  readonly spread: Float32Array;
  /** The share of members whose first link is not the next one's. */
  readonly distinctLinks: Float32Array;
  /** The class's totals. */
  readonly linkMass: Float32Array;
  readonly leaves: Float32Array;
  /** The share of members that hold one. */
  readonly withImage: Float32Array;
  readonly withPrice: Float32Array;
  readonly withDate: Float32Array;
  readonly withHeading: Float32Array;
  readonly withKeyword: Float32Array;

  constructor(context: Context, classes: Classes) {
    const column = (): Float32Array => new Float32Array(classes.size);
    this.classes = classes;
    [this.worth, this.cohesion, this.spread, this.distinctLinks, this.linkMass, this.leaves] = Array.from(
      { length: 6 },
      column,
    );
    [this.withImage, this.withPrice, this.withDate, this.withHeading, this.withKeyword] = Array.from(
      { length: 5 },
      column,
    );
    const { running, firstLink } = context.tally;
    const recurringMass = column();
    for (let node = 1; node < context.outline.size; node++) {
      const id = classes.of[node];
      const count = classes.count[id];
      const end = context.outline.end[node];
      const mass = running.mass[end] - running.mass[node];
      this.linkMass[id] += running.linkMass[end] - running.linkMass[node];
      this.leaves[id] += running.leaves[end] - running.leaves[node];
      if (running.images[end] > running.images[node]) this.withImage[id] += 1 / count;
      if (running.prices[end] > running.prices[node]) this.withPrice[id] += 1 / count;
      if (running.dates[end] > running.dates[node]) this.withDate[id] += 1 / count;
      if (running.headings[end] > running.headings[node]) this.withHeading[id] += 1 / count;
      if (running.keywords[end] > running.keywords[node]) this.withKeyword[id] += 1 / count;
      if (count === 1) continue;
      recurringMass[id] += mass;
      this.worth[id] += context.worth(node);
      this.spread[id] += Math.abs(mass / classes.mass[id] - 1 / count);
      const next = classes.next[node];
      if (next === NONE) continue;
      this.cohesion[id] += context.similarity.of(node, next) / (count - 1);
      if (firstLink[node] !== firstLink[next]) this.distinctLinks[id] += 1 / (count - 1);
    }
    let highest = 1e-9;
    for (let id = 0; id < classes.size; id++) {
      this.worth[id] *= this.cohesion[id] / (1 + this.spread[id]);
      highest = Math.max(highest, this.worth[id]);
    }
    this.highestWorth = highest;
    this.massRank = ranks(recurringMass);
    this.worthRank = ranks(this.worth);
  }
}

const FURNITURE = Cue.menu | Cue.nav | Cue.foot | Cue.footer | Cue.filter | Cue.popup | Cue.undisplayed;

export class Context {
  readonly survey: Survey;
  readonly outline: Outline;
  readonly tally: Tally;
  readonly similarity: Similarity;
  readonly pageMass: number;
  /** By node. */
  readonly index: Int32Array;
  readonly outerCues: Int32Array;
  /** Similar siblings, nodes on one path, nodes of one name at any depth, and nodes of equal content. */
  readonly groups: Profile;
  readonly cousins: Profile;
  readonly namesakes: Classes;
  readonly copies: Classes;
  readonly pairs: Classes;
  readonly rhythm: Rhythm;
  readonly pairRhythm: Rhythm;
  readonly pivot: Float32Array;
  readonly periods: Periods;
  /** By node: the first child of its weightiest group of children, or `NONE`. */
  readonly mainChild: Int32Array;
  /** By node: the greatest worth of a group at any depth under it. */
  readonly innerWorth: Float32Array;
  /** By node: the most members of a group at any depth under it. */
  readonly innerCount: Int32Array;
  /** By node: 1 where it and the sibling before it look like rows of intertwined records. */
  readonly weaves: Uint8Array;
  /** A running total over leaves, of the logarithm of how many cousins each has. */
  readonly leafRecurrence: Float64Array;

  constructor(survey: Survey) {
    this.survey = survey;
    ({ outline: this.outline, tally: this.tally, similarity: this.similarity } = survey);
    const { size, parent } = this.outline;
    this.pageMass = Math.max(1, massOf(survey, 0));
    this.index = siblingIndexes(survey);
    this.outerCues = new Int32Array(size);
    for (let node = 1; node < size; node++) {
      const up = parent[node];
      const ignored =
        this.mass(up) > WHOLE_PAGE * this.pageMass || this.tally.innerCues[up] & Cue.landmark ? WORD_CUES : 0;
      this.outerCues[node] = this.outerCues[up] | (this.tally.ownCues[up] & ~ignored);
    }
    const groups = siblingGroups(survey);
    this.groups = new Profile(this, groups);
    this.cousins = new Profile(this, relatives(survey, survey.naming.kind));
    this.namesakes = relatives(survey, survey.naming.signature);
    this.copies = classesBy(survey, (node) => this.tally.digest[node]);
    this.pairs = siblingPairs(survey, groups);
    this.rhythm = rhythmOf(groups, this.index);
    this.pairRhythm = rhythmOf(this.pairs, this.index);
    this.pivot = pivotScores(survey, groups, this.rhythm);
    this.periods = periodsOf(survey, groups, this.rhythm);
    this.mainChild = new Int32Array(size).fill(NONE);
    this.innerWorth = new Float32Array(size);
    this.innerCount = new Int32Array(size);
    for (let node = size - 1; node > 0; node--) {
      const [up, id] = [parent[node], groups.of[node]];
      const main = this.mainChild[up];
      if (main === NONE || groups.mass[id] >= groups.mass[groups.of[main]]) this.mainChild[up] = node;
      this.innerWorth[up] = Math.max(this.innerWorth[up], this.innerWorth[node], this.groups.worth[id]);
      this.innerCount[up] = Math.max(this.innerCount[up], this.innerCount[node], groups.count[id]);
    }
    this.weaves = new Uint8Array(size);
    for (let node = 1; node < size; node++)
      this.weaves[node] = Number(rowsWeave(survey, this.outline.previous[node], node));
    this.leafRecurrence = new Float64Array(size + 1);
    for (let node = 0; node < size; node++) {
      const recurrence = isLeaf(this.outline, node) ? Math.log2(this.cousins.classes.countOf(node)) : 0;
      this.leafRecurrence[node + 1] = this.leafRecurrence[node] + recurrence;
    }
  }

  mass(node: number): number {
    return massOf(this.survey, node);
  }

  /** How many of something the subtree holds. */
  count(name: CountName, node: number): number {
    return this.within(this.tally.running[name], node);
  }

  within(running: Int32Array | Float64Array, node: number): number {
    return running[this.outline.end[node]] - running[node];
  }

  /** How much like a record a node looks on its own: varied, of some size, and not furniture. Large ones level off. */
  worth(node: number): number {
    const { running, fonts, ownCues } = this.tally;
    const fresh = this.within(running.mass, node) - 0.7 * this.within(running.echoedMass, node);
    const variety = Math.min(countBits(fonts[node]), this.within(running.leaves, node), 4);
    return Math.sqrt(fresh) * variety * ((this.outerCues[node] | ownCues[node]) & FURNITURE ? 0.2 : 1);
  }

  /** The group of similar siblings that the node is in. */
  group(node: number): number {
    return this.groups.classes.of[node];
  }
}
