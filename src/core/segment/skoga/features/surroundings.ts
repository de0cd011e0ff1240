// What each node stands in, and what kind of structure it holds.

import { isLeaf, STRONG_SEPARATORS } from '../../../analysis/content-tree.ts';
import { Cue, WORD_CUES } from '../../../analysis/keywords.ts';
import { massOf, type Survey } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import type { Classes } from './occurrences.ts';
import type { Profile } from './profile.ts';

/** The class words of a wrapper round this much of the page describe the layout (`with-sidebar`), not its content. */
const WHOLE_PAGE = 0.85;
const FURNITURE = Cue.menu | Cue.nav | Cue.foot | Cue.footer | Cue.filter | Cue.popup | Cue.undisplayed;

export interface Outside {
  /** By node: the cues of its ancestors. */
  readonly cues: Int32Array;
  /** By node: 1 in a menu, a footer, a filter, a dialog or anything hidden. */
  readonly furniture: Uint8Array;
  /** The page's mass outside its furniture, and at least 1. */
  readonly contentMass: number;
  /** A running total of the outermost nodes that are named as an author. */
  readonly authors: Int32Array;
}

export function outsideOf(survey: Survey): Outside {
  const { outline, tally } = survey;
  const cues = new Int32Array(outline.size);
  const furniture = new Uint8Array(outline.size);
  const authors = new Int32Array(outline.size + 1);
  const wholePage = WHOLE_PAGE * massOf(survey, 0);
  let contentMass = 1;
  for (let node = 1; node < outline.size; node++) {
    const up = outline.parent[node];
    // A menu can outweigh the rest of a page, but it ends before the headline.
    const isLayout = massOf(survey, up) > wholePage && outline.end[up] > tally.headline;
    const ignored = isLayout || tally.innerCues[up] & Cue.landmark ? WORD_CUES : 0;
    cues[node] = cues[up] | (tally.ownCues[up] & ~ignored);
    authors[node + 1] = authors[node] + (tally.ownCues[node] & ~cues[node] & Cue.author ? 1 : 0);
    if ((cues[node] | tally.ownCues[node]) & FURNITURE) furniture[node] = 1;
    else if (isLeaf(outline, node)) contentMass += massOf(survey, node);
  }
  return { cues, furniture, contentMass, authors };
}

/** All by node. */
export interface Inside {
  /** The first child of its weightiest group of children, or `NONE`. */
  readonly mainChild: Int32Array;
  /** The mass of its largest child. */
  readonly largestChild: Int32Array;
  /** How many children follow a rule, a blank line or an empty block. */
  readonly separators: Int32Array;
  /** The greatest worth of a group at any depth under it, and the most members of one. */
  readonly worth: Float32Array;
  readonly count: Int32Array;
  /** The mass that lies in recurring branches under it. */
  readonly repeats: Int32Array;
}

export function insideOf(survey: Survey, groups: Profile): Inside {
  const { outline } = survey;
  const { classes } = groups;
  const column = (): Int32Array => new Int32Array(outline.size);
  const inside = {
    mainChild: column().fill(NONE),
    largestChild: column(),
    separators: column(),
    worth: new Float32Array(outline.size),
    count: column(),
    repeats: column(),
  };
  for (let node = outline.size - 1; node > 0; node--) {
    const up = outline.parent[node];
    const id = classes.of[node];
    const mass = massOf(survey, node);
    const main = inside.mainChild[up];
    if (main === NONE || classes.mass[id] >= classes.mass[classes.of[main]]) inside.mainChild[up] = node;
    if (outline.separator[node] & STRONG_SEPARATORS) inside.separators[up]++;
    inside.largestChild[up] = Math.max(inside.largestChild[up], mass);
    inside.worth[up] = Math.max(inside.worth[up], inside.worth[node], groups.worth[id]);
    inside.count[up] = Math.max(inside.count[up], inside.count[node], classes.count[id]);
    inside.repeats[up] += classes.count[id] > 1 && !isLeaf(outline, node) ? mass : inside.repeats[node];
  }
  return inside;
}

/** A running total over leaves, of the logarithm of the size of each one's class. */
export function leafRecurrence({ outline }: Survey, classes: Classes): Float64Array {
  const running = new Float64Array(outline.size + 1);
  for (let node = 0; node < outline.size; node++) {
    running[node + 1] = running[node] + (isLeaf(outline, node) ? Math.log2(classes.countOf(node)) : 0);
  }
  return running;
}

/** By class: the share of its members that hold the next one, as a comment's wrapper holds a reply's. */
export function nestingOf({ outline }: Survey, classes: Classes): Float32Array {
  const nesting = new Float32Array(classes.size);
  for (let node = 0; node < outline.size; node++) {
    const next = classes.next[node];
    if (next !== NONE && next < outline.end[node]) nesting[classes.of[node]] += 1 / classes.countOf(node);
  }
  return nesting;
}
