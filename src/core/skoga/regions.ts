// From labels to regions.
import { pageNodes } from '../outline/outline.ts';
import { recordsOf } from '../outline/records.ts';
import type { Survey } from '../outline/survey.ts';
import type { Tree } from '../page/page.ts';
import type { Region } from '../region.ts';
import { isContainer, type Labelling, REC_I, REGION, REGNOT, startsRecord } from './labels.ts';

/** A region in nodes of the outline. */
export interface Grouping {
  readonly root: number;
  readonly runs: number[][];
  readonly notes: number[];
}

export function groupingsOf(tree: Tree, labels: Labelling): Grouping[] {
  const found: Grouping[] = [];
  for (let root = labels.indexOf(REGION); root >= 0; root = labels.indexOf(REGION, tree.end[root])) {
    const runs: number[][] = [];
    const notes: number[] = [];
    for (let node = root + 1; node < tree.end[root]; node = isContainer(labels[node]) ? node + 1 : tree.end[node]) {
      if (startsRecord(labels[node])) runs.push([node]);
      else if (labels[node] === REC_I) runs[runs.length - 1].push(node);
      else if (labels[node] === REGNOT) notes.push(node);
    }
    found.push({ root, runs, notes });
  }
  return found;
}

export function regionOf(
  survey: Survey,
  { root, runs, notes }: Grouping,
  role: Region['role'],
  confidence: number,
): Region {
  const { outline } = survey;
  return {
    root: outline.bottom[root],
    role,
    confidence,
    ...recordsOf(survey, runs),
    notes: notes.flatMap((note) => pageNodes(outline, note)),
  };
}
