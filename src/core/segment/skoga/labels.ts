// Section 3.1: the eight labels and the background knowledge about them.

import { pageNodes } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { commonAncestor, contains, type Tree } from '../../dom/page.ts';
import { LABEL_NAMES } from '../../types.ts';
import { type Run, recordsOf } from '../records/records.ts';
import type { Region } from '../region.ts';

export const REGION = 0;
export const SUBREG = 1;
export const REC_S = 2;
export const REC_B = 3;
export const REC_I = 4;
export const REGNOT = 5;
export const RECCMP = 6;
export const OTHNOD = 7;
export const LABEL_COUNT = LABEL_NAMES.length;

/** A label for each node of a tree. */
export type Labelling = Uint8Array;

/** BK1 to BK8: the labels that the parent of a node with a given label may have. */
export const BACKGROUND_KNOWLEDGE: readonly { rule: string; child: number; parents: readonly number[] }[] = [
  { rule: 'BK1', child: REGION, parents: [OTHNOD] },
  { rule: 'BK2', child: SUBREG, parents: [REGION, SUBREG] },
  { rule: 'BK3', child: REC_S, parents: [REGION, SUBREG] },
  { rule: 'BK4', child: REC_B, parents: [REGION, SUBREG] },
  { rule: 'BK5', child: REC_I, parents: [REGION, SUBREG] },
  { rule: 'BK6', child: REGNOT, parents: [REGION, SUBREG, REGNOT] },
  { rule: 'BK7', child: RECCMP, parents: [REC_S, REC_B, REC_I, RECCMP] },
  { rule: 'BK8', child: OTHNOD, parents: [OTHNOD] },
];

/** By a parent's label: the labels that its children may have. */
export const CHILD_LABELS: readonly (readonly number[])[] = LABEL_NAMES.map((_, parent) =>
  BACKGROUND_KNOWLEDGE.filter(({ parents }) => parents.includes(parent)).map(({ child }) => child),
);

export const isContainer = (label: number): boolean => label === REGION || label === SUBREG;
export const startsRecord = (label: number): boolean => label === REC_S || label === REC_B;
export const isRecordPart = (label: number): boolean => label === REC_S || label === REC_B || label === REC_I;

/** A rule that the paper leaves unsaid: a REC-B is followed by a REC-I, and a REC-I follows one of the two. */
export function mayFollow(before: number | undefined, label: number | undefined): boolean {
  return label === REC_I ? before === REC_B || before === REC_I : before !== REC_B;
}

/** The first rule that a labelling breaks, with the node that breaks it, or undefined. */
export function brokenRule(tree: Tree, labels: Labelling): { node: number; rule: string } | undefined {
  if (labels[0] !== OTHNOD) return { node: 0, rule: 'the root is OTHNOD' };
  for (let node = 0; node < labels.length; node++) {
    let before: number | undefined;
    let filled = false;
    for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) {
      const { rule, parents } = BACKGROUND_KNOWLEDGE[labels[child]];
      if (!parents.includes(labels[node])) return { node: child, rule };
      if (!mayFollow(before, labels[child])) return { node: child, rule: 'a REC-B and its REC-I stand together' };
      before = labels[child];
      filled ||= before !== REGNOT;
    }
    if (!mayFollow(before, undefined)) return { node, rule: 'a REC-B and its REC-I stand together' };
    if (isContainer(labels[node]) && !filled) return { node, rule: 'a region holds a record' };
  }
  return undefined;
}

// Equations 3 to 7 pair each feature with labels. A slot is one such pairing. What lies outside regions, or inside a
// record or a note, follows from the labels above it and scores 0, so it has no slots.

/** The labels that a region's children take are SUBREG to REGNOT. */
const MEMBERS = 5;
const member = (label: number): number => label - SUBREG;

export const childSlot = (parent: number, label: number): number => parent * MEMBERS + member(label);
export const siblingSlot = (before: number, label: number): number => member(before) * MEMBERS + member(label);
export const tripleSlot = (parent: number, before: number, label: number): number =>
  parent * MEMBERS * MEMBERS + siblingSlot(before, label);

const containers = LABEL_NAMES.slice(REGION, SUBREG + 1);
const members = LABEL_NAMES.slice(SUBREG, REGNOT + 1);
const neighbours = members.flatMap((before) => members.map((label) => `${before} ${label}`));

/** The slots of each family of features, by name and in order. A node's slot is its label. */
export const SLOT_NAMES = {
  node: LABEL_NAMES.slice(REGION, REGNOT + 1) as readonly string[],
  sibling: neighbours,
  child: containers.flatMap((parent) => members.map((label) => `${parent}>${label}`)),
  triple: containers.flatMap((parent) => neighbours.map((pair) => `${parent}>${pair}`)),
} as const;
export type Family = keyof typeof SLOT_NAMES;

// From labels to regions, and back.

/** A list in nodes of the content tree. Its records are in document order. */
export interface Grouping {
  readonly root: number;
  readonly runs: readonly Run[];
}

export function groupingsOf(tree: Tree, labels: Labelling): Grouping[] {
  const found: Grouping[] = [];
  for (let root = labels.indexOf(REGION); root >= 0; root = labels.indexOf(REGION, tree.end[root])) {
    const runs: number[][] = [];
    for (let node = root + 1; node < tree.end[root]; node = isContainer(labels[node]) ? node + 1 : tree.end[node]) {
      if (startsRecord(labels[node])) runs.push([node]);
      else if (labels[node] === REC_I) runs[runs.length - 1].push(node);
    }
    found.push({ root, runs });
  }
  return found;
}

/** The lowest node above all the records. The decoder's may be higher, since the record loss leaves it free to rise. */
export const rootOf = (tree: Tree, runs: readonly Run[]): number =>
  commonAncestor(tree, tree.parent[runs[0][0]], tree.parent[runs[runs.length - 1][0]]);

/** Where one region's root lies under another's, BK1 makes it a SUBREG. */
export function labelsOf(tree: Tree, groupings: readonly Grouping[]): Labelling {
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

/** The highest nodes under the root that hold no part of a record. */
export function notesOf(tree: Tree, { root, runs }: Grouping): number[] {
  const notes: number[] = [];
  for (let node = root + 1, next = 0; node < tree.end[root]; ) {
    const run = runs[next] as Run | undefined;
    if (run?.[0] === node) {
      node = tree.end[run[run.length - 1]];
      next++;
    } else if (run && contains(tree, node, run[0])) node++;
    else {
      notes.push(node);
      node = tree.end[node];
    }
  }
  return notes;
}

export function regionOf(analysis: PageAnalysis, list: Grouping, role: Region['role'], confidence: number): Region {
  const { tree } = analysis;
  // What follows a side list is seldom about it.
  const notes = notesOf(tree, list).filter((note) => role === 'main' || note < list.runs[0][0]);
  return {
    root: tree.bottom[list.root],
    role,
    confidence,
    ...recordsOf(analysis, list.runs),
    notes: notes.flatMap((note) => pageNodes(tree, note)),
  };
}
