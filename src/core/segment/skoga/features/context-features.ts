// Beyond the paper: what stands round a list, what kind of page it is on, and how posts nest.

import { isLeaf, nextSibling } from '../../../analysis/content-tree.ts';
import { Cue } from '../../../analysis/keywords.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { Topic } from '../../../analysis/text-stats.ts';
import {
  COUNT,
  FEW,
  FLAG,
  flag,
  logRatio,
  type Measure,
  measures,
  RATIO,
  SHARE,
  SIZE,
  share,
} from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import type { Context } from './context.ts';

const NEAR = 10;
const LONGEST_CAPTION = 80;

/** The topics of the short texts among the few nodes from one on, forward or back. */
function topicsNear(c: Context, from: number, step: number): number {
  let topics = 0;
  for (let at = from, left = NEAR; left > 0 && at > 0 && at < c.outline.size; at += step, left--) {
    if (isLeaf(c.outline, at) && c.mass(at) <= LONGEST_CAPTION) topics |= c.tally.topics[at];
  }
  return topics;
}

const firstCousin = ({ cousins: { classes } }: Context, node: number): number => classes.first[classes.of[node]];
const pastCousins = ({ cousins: { classes }, outline }: Context, node: number): number =>
  outline.end[classes.last[classes.of[node]]];

/** The topics of the last heading before the node and its cousins, where it is close. */
function headingTopics(c: Context, node: number): number {
  for (let at = firstCousin(c, node) - 1, left = NEAR; left > 0 && at > 0; at--, left--) {
    if (isLeaf(c.outline, at) && c.tally.fonts[at] & Font.HEADING) return c.tally.topics[at];
  }
  return 0;
}

function pagerFollows(c: Context, node: number): boolean {
  const from = pastCousins(c, node);
  for (let at = from; at < from + NEAR && at < c.outline.size; at++) if (c.tally.ownCues[at] & Cue.pager) return true;
  return false;
}

/** Whether a later namesake stands inside `holder`, as a reply does in a comment's wrapper. */
function namesakeWithin({ namesakes, outline }: Context, node: number, holder: number): boolean {
  return holder !== NONE && namesakes.next[node] > holder && namesakes.next[node] < outline.end[holder];
}

const pageShare = (c: Context, running: Int32Array): number => running[c.outline.size] / c.pageMass;

export const SETTING_MEASURES: Measure[] = measures('node', {
  'before.paging': [FLAG, (c, n) => flag(topicsNear(c, firstCousin(c, n) - 1, -1) & Topic.paging)],
  'before.aside': [FLAG, (c, n) => flag(topicsNear(c, firstCousin(c, n) - 1, -1) & Topic.aside)],
  'heading.aside': [FLAG, (c, n) => flag(headingTopics(c, n) & Topic.aside)],
  'after.paging': [FLAG, (c, n) => flag(topicsNear(c, pastCousins(c, n), 1) & Topic.paging)],
  'after.pager': [FLAG, (c, n) => flag(pagerFollows(c, n))],
  'cousins.pastHeadline': [
    [-200, 0, ...SIZE.slice(2)],
    (c, n) => c.tally.running.mass[firstCousin(c, n)] - c.tally.running.mass[Math.max(0, c.tally.headline)],
  ],
  'cousins.density': [
    SHARE,
    (c, n) =>
      c.cousins.classes.mass[c.cousins.classes.of[n]] /
      (c.tally.running.mass[pastCousins(c, n)] - c.tally.running.mass[firstCousin(c, n)]),
  ],
  'cousins.contentShare': [SHARE, (c, n) => c.cousins.classes.mass[c.cousins.classes.of[n]] / c.outside.contentMass],
  contentShare: [[0.01, 0.03, ...SHARE.slice(1)], (c, n) => c.mass(n) / c.outside.contentMass],
  proseShare: [SHARE, (c, n) => share(c.within(c.tally.running.proseMass, n), c.mass(n))],
  'up.proseBeside': [
    SHARE,
    (c, n) => {
      const list = c.outline.parent[n];
      const around = Math.max(0, c.outline.parent[list]);
      const prose = c.within(c.tally.running.proseMass, around) - c.within(c.tally.running.proseMass, list);
      return share(prose, c.mass(around));
    },
  ],
  'page.proseShare': [[0.05, 0.2, 0.4, 0.6], (c) => pageShare(c, c.tally.running.proseMass)],
  'page.linkShare': [[0.15, 0.3, 0.5, 0.7], (c) => pageShare(c, c.tally.running.linkMass)],
  'page.highestWorth': [[50, 100, 200, 400, 800, 1600], (c) => c.cousins.highestWorth],
  'page.hasPager': [FLAG, (c) => flag(c.tally.innerCues[0] & Cue.pager)],
  'page.hasLandmark': [FLAG, (c) => flag(c.tally.innerCues[0] & Cue.landmark)],
  'leader.likeness': [SHARE, (c, n) => c.similarity.names(n, c.leader)],
  'leader.holds': [FLAG, (c, n) => flag(n < c.leader && c.leader < c.outline.end[n])],
  'leader.distance': [
    [-2000, -500, -100, -1, 1, 30, 100, 300, 1000],
    (c, n) => c.tally.running.mass[c.leader] - c.tally.running.mass[c.outline.end[n]],
  ],
  'leader.massRatio': [
    RATIO,
    (c, n) =>
      logRatio(c.mass(n), c.cousins.classes.mass[c.cousins.classes.of[c.leader]] / c.cousins.classes.countOf(c.leader)),
  ],
  'leader.leavesRatio': [
    RATIO,
    (c, n) => logRatio(c.within(c.tally.running.leaves, n), c.within(c.tally.running.leaves, c.leader)),
  ],
  'leader.isPost': [
    FLAG,
    (c) =>
      flag(
        (c.tally.ownCues[c.leader] | c.tally.innerCues[c.leader]) & Cue.author &&
          c.within(c.tally.running.dates, c.leader),
      ),
  ],
  'namesakes.inSelf': [FLAG, (c, n) => flag(namesakeWithin(c, n, n))],
  'namesakes.inNext': [FLAG, (c, n) => flag(namesakeWithin(c, n, nextSibling(c.outline, n)))],
  'namesakes.inUncle': [
    FLAG,
    (c, n) => flag(c.outline.parent[n] > 0 && namesakeWithin(c, n, nextSibling(c.outline, c.outline.parent[n]))),
  ],
  'namesakes.nested': [[0.01, 0.15, 0.4], (c, n) => c.nesting[c.namesakes.of[n]]],
  'namesakes.perCousin': [RATIO, (c, n) => Math.log2(c.namesakes.countOf(n) / c.cousins.classes.countOf(n))],
  'namesakes.grain': [RATIO, (c, n) => c.grain(c.nameRecurrence, n, c.namesakes.countOf(n))],
  innerRepeats: [SHARE, (c, n) => c.inside.repeats[n] / c.mass(n)],
  largestChildShare: [SHARE, (c, n) => c.inside.largestChild[n] / c.mass(n)],
  authors: [FEW, (c, n) => c.within(c.outside.authors, n)],
  mailLinks: [FEW, (c, n) => c.within(c.tally.running.mailLinks, n)],
  namedLinks: [COUNT, (c, n) => c.within(c.tally.running.namedLinks, n)],
});
