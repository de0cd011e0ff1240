// What segmentation finds, by either method, in nodes of the page.

import { commonAncestor, NONE, type Page } from '../dom/page.ts';
import type { Layout, Warning } from '../types.ts';

export interface PageRecord {
  /** In document order. */
  readonly nodes: readonly number[];
  /** The index, in its region, of the record that this one answers. */
  readonly replyTo?: number;
}

/** A loop, since `flatMap` takes ten times as long. */
export function nodesOf(records: readonly PageRecord[]): number[] {
  const nodes: number[] = [];
  for (const record of records) for (const node of record.nodes) nodes.push(node);
  return nodes;
}

export interface Region {
  readonly root: number;
  readonly role: 'main' | 'secondary';
  readonly layout: Layout;
  readonly confidence: number;
  /** In reading order. */
  readonly records: readonly PageRecord[];
  /** Headings, header rows, pagers: what stands in the region and belongs to no record. In document order. */
  readonly notes: readonly number[];
}

export interface Segmentation {
  /** Best first. */
  readonly regions: readonly Region[];
  /** By content node: an index into `LABEL_NAMES`. The clue method has none. */
  readonly labels?: Uint8Array;
  /** The ranker's log odds that the page has a main list. */
  readonly rankerOdds?: number;
  readonly warnings?: readonly Warning[];
}

// Reassembling intertwined records can reach rows that lay outside their region, or that were notes or another
// region's records. This restores what an answer promises: a root holds its region, and no two parts overlap.

/** Marks all that overlaps the nodes: themselves, what is in them and what holds them. */
export function take({ parent, end }: Pick<Page, 'parent' | 'end'>, taken: Uint8Array, nodes: readonly number[]): void {
  for (const node of nodes) {
    taken.fill(1, node, end[node]);
    for (let up = parent[node]; up !== NONE && !taken[up]; up = parent[up]) taken[up] = 1;
  }
}

/**
 * The regions come best first. One whose records overlap an earlier one's is dropped. The main ones are settled before
 * the others, with the notes that give their records a group or a date, so that asking for more lists changes none.
 */
export function withoutOverlaps(page: Page, regions: readonly Region[]): Region[] {
  if (regions.length === 0) return [];
  const taken = new Uint8Array(page.size);
  return (['main', 'secondary'] as const).flatMap((role) => {
    const kept: Region[] = [];
    for (const region of regions) {
      const nodes = region.role === role ? nodesOf(region.records) : [];
      if (nodes.length === 0 || nodes.some((node) => taken[node])) continue;
      take(page, taken, nodes);
      kept.push({ ...region, root: nodes.reduce((root, node) => commonAncestor(page, root, node), region.root) });
    }
    return kept.map((region) => {
      const notes = region.notes.filter((note) => !taken[note]);
      take(page, taken, notes);
      return { ...region, notes };
    });
  });
}
