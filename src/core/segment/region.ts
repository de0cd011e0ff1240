// What segmentation finds, by either method, in nodes of the page.
import type { Layout, Warning } from '../types.ts';

export interface PageRecord {
  /** In document order. */
  readonly nodes: readonly number[];
  /** The index, in its region, of the record that this one answers. */
  readonly replyTo?: number;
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
  readonly warnings?: readonly Warning[];
}
