// From labels to regions, and back.
import { pageNodes } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { commonAncestor, contains, type Tree } from '../../dom/page.ts';
import { type Run, recordsOf } from '../records/records.ts';
import type { Region } from '../region.ts';
import {
  CHILD_LABELS,
  isContainer,
  type Labelling,
  OTHNOD,
  REC_B,
  REC_I,
  REC_S,
  REGION,
  REGNOT,
  SUBREG,
  startsRecord,
} from './labels.ts';

/** A region in nodes of the content tree. */
export interface Grouping {
  readonly root: number;
  readonly runs: readonly Run[];
  readonly notes: readonly number[];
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

/** The record loss leaves a region's root free to rise. This lowers it to the lowest node above all the records. */
export function tightened(tree: Tree, { runs, notes }: Grouping): Grouping {
  const root = commonAncestor(tree, tree.parent[runs[0][0]], tree.parent[runs[runs.length - 1][0]]);
  return { root, runs, notes: notes.filter((note) => contains(tree, root, note)) };
}

/** Where one region's root lies under another's, BK1 makes it a SUBREG. */
export function labelsOf(tree: Tree, groupings: readonly Pick<Grouping, 'root' | 'runs'>[]): Labelling {
  const size = tree.end[0];
  const labels = new Uint8Array(size).fill(OTHNOD);
  for (const { root, runs } of groupings) {
    labels[root] = SUBREG;
    for (const run of runs) {
      if (labels[run[0]] === OTHNOD || labels[run[0]] === REC_S) labels[run[0]] = run.length > 1 ? REC_B : REC_S;
      for (let i = 1; i < run.length; i++) labels[run[i]] = REC_I;
    }
  }
  const leadsToRecords = new Uint8Array(size);
  for (let node = size - 1; node > 0; node--) {
    if (labels[node] !== OTHNOD || leadsToRecords[node]) leadsToRecords[tree.parent[node]] = 1;
  }
  for (let node = 1; node < size; node++) {
    const above = labels[tree.parent[node]];
    if (above === OTHNOD) labels[node] = labels[node] === SUBREG ? REGION : OTHNOD;
    else if (!isContainer(above)) labels[node] = CHILD_LABELS[above][0];
    else if (labels[node] === OTHNOD) labels[node] = leadsToRecords[node] ? SUBREG : REGNOT;
  }
  return labels;
}

export function regionOf(
  analysis: PageAnalysis,
  { root, runs, notes }: Grouping,
  role: Region['role'],
  confidence: number,
): Region {
  const { tree } = analysis;
  return {
    root: tree.bottom[root],
    role,
    confidence,
    ...recordsOf(analysis, runs),
    notes: notes.flatMap((note) => pageNodes(tree, note)),
  };
}
