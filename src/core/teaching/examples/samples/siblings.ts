// Cuts a row of siblings into records. Each record has one anchor, a sibling like those that hold the samples. The
// siblings that recur before and after the anchors are the records' other parts, and the rest are notes.

import { STRONG_SEPARATORS } from '../../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { sampleOf } from '../../../collections.ts';
import { children, commonAncestor } from '../../../dom/page.ts';
import { type Run, recordsOf } from '../../../segment/records/records.ts';
import { splitReplies } from '../../../segment/records/threads.ts';
import { anchorsLike } from './anchors.ts';
import type { Seed } from './granularity.ts';

const SAME_PART = 0.7;
/** A part stands in at least this share of the gaps between anchors. */
const RECURS = 0.5;
const NEARLY_ALL = 0.75;
const MOST_PARTS = 24;
/** A sibling is compared with this many gaps, spread over the list. */
const COMPARED = 12;

const share = <Item>(items: readonly Item[], holds: (item: Item) => boolean): number =>
  items.length === 0 ? 0 : items.filter(holds).length / items.length;

/** How many siblings before its anchor a record starts. */
function leadOf(analysis: PageAnalysis, siblings: readonly number[], anchors: readonly number[]): number {
  const { separator } = analysis.tree;
  const later = sampleOf(
    anchors.slice(1).map((at, i) => ({ at, gap: at - anchors[i] - 1 })),
    COMPARED,
  );
  const isSetApart = (lead: number): boolean =>
    share(later, ({ at }) => (separator[siblings[at - lead]] & STRONG_SEPARATORS) !== 0) >= NEARLY_ALL;
  // A leading part stands before the first anchor too, where it cannot be the end of an earlier record.
  let most = 0;
  while (most < Math.min(anchors[0], MOST_PARTS)) {
    const back = most + 1;
    const first = siblings[anchors[0] - back];
    const recurs = share(
      later,
      ({ at, gap }) => gap >= back && analysis.similarity.overall(first, siblings[at - back]) >= SAME_PART,
    );
    if (recurs < NEARLY_ALL) break;
    most++;
  }
  for (let lead = 0; lead <= most; lead++) if (isSetApart(lead)) return lead;
  return most;
}

/** `anchors` are indexes into `siblings`, in order. */
function runsAround(analysis: PageAnalysis, siblings: readonly number[], anchors: readonly number[]): Run[] {
  const { tree, stats } = analysis;
  if (anchors.length === 0) return [];
  const lead = leadOf(analysis, siblings, anchors);
  const starts = anchors.map((at, i) => Math.max(at - lead, i === 0 ? 0 : anchors[i - 1] + 1));
  const tails = anchors.map((at, i) =>
    siblings.slice(at + 1, Math.min(starts[i + 1] ?? Infinity, at + 1 + MOST_PARTS)),
  );
  const inner = sampleOf(tails.slice(0, -1), COMPARED);
  const isMultiPart = share(inner, (tail) => tail.length > 0) > RECURS;
  const recurrence = (node: number): number =>
    share(inner, (tail) => tail.some((other) => analysis.similarity.overall(node, other) >= SAME_PART));
  const isSetApart = (node: number): boolean => (tree.separator[node] & STRONG_SEPARATORS) !== 0;
  const hasBreaksWithin = share(inner, (tail) => tail.some(isSetApart)) > RECURS;
  const longest = inner.reduce((most, tail) => Math.max(most, tail.length), 0);

  return anchors.map((at, i) => {
    const run = siblings.slice(starts[i], at + 1);
    const isLast = i === anchors.length - 1;
    for (const node of isMultiPart ? tails[i].slice(0, isLast ? longest : undefined) : []) {
      if (isSetApart(node) && !hasBreaksWithin) break;
      const mayBeNote = isLast || (stats.firstFont[node] & (Font.HEADING | Font.HEADER_CELL)) !== 0;
      if (mayBeNote && recurrence(node) < RECURS) break;
      run.push(node);
    }
    return run;
  });
}

/** Two samples may share a row of a grid, or a group of a list. The rest is sought this many levels higher. */
const CLIMB = 3;

/** The runs of siblings that are like the seeds' own, in document order. */
export function runsLike(analysis: PageAnalysis, seeds: readonly Seed[]): Run[] {
  const { tree } = analysis;
  const root = seeds.map(({ node }) => tree.parent[node]).reduce((a, b) => commonAncestor(tree, a, b));
  const anchorsAmong = anchorsLike(analysis, seeds, root);
  let top = root;
  for (let level = 0; level < CLIMB && top > 0; level++) top = tree.parent[top];
  const runs: Run[] = [];
  for (const waiting = [top]; waiting.length > 0; ) {
    const siblings = children(tree, waiting.pop() as number);
    const found = runsAround(analysis, siblings, anchorsAmong(siblings));
    const taken = new Set(found.flat());
    for (const run of found) runs.push(run);
    for (const node of siblings) if (!taken.has(node)) waiting.push(node);
  }
  return runs.sort(([a], [b]) => a - b);
}

/** Each record's nodes in the page. */
export function listOf(analysis: PageAnalysis, seeds: readonly Seed[]): (readonly number[])[] {
  const runs = runsLike(analysis, seeds);
  return runs.length === 0 ? [] : recordsOf(analysis, splitReplies(analysis, runs)).records.map(({ nodes }) => nodes);
}
