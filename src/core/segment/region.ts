// What segmentation finds, by either method, in nodes of the page.

export const LAYOUTS = ['flat', 'nested', 'multi-part', 'intertwined', 'threaded'] as const;
export type Layout = (typeof LAYOUTS)[number];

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
