// From the records of the samples to their whole list.
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { children, commonAncestor } from '../../../dom/page.ts';
import { type Run, recordsOf } from '../../../segment/records/records.ts';
import { splitReplies } from '../../../segment/records/threads.ts';
import { Anchors } from './anchors.ts';
import type { Seed } from './granularity.ts';
import { runsAround } from './siblings.ts';

/** Two samples may share a row of a grid, or a group of a list. The rest is sought this many levels higher. */
const CLIMB = 3;

/** The runs of siblings that are like the seeds' own, in document order. */
export function runsLike(analysis: PageAnalysis, seeds: readonly Seed[]): Run[] {
  const { tree } = analysis;
  const root = seeds.map(({ node }) => tree.parent[node]).reduce((a, b) => commonAncestor(tree, a, b));
  const anchors = new Anchors(analysis, seeds, root);
  let top = root;
  for (let level = 0; level < CLIMB && top > 0; level++) top = tree.parent[top];
  const runs: Run[] = [];
  for (const waiting = [top]; waiting.length > 0; ) {
    const siblings = children(tree, waiting.pop() as number);
    const found = runsAround(analysis, siblings, anchors.among(siblings));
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
