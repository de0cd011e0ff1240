// A source is where a page's lists were found. It gives each as a table, and says where in the page that came from.

import type { PageAnalysis } from '../analysis/page-analysis.ts';
import type { Page } from '../dom/page.ts';
import type { PageRecord, Segmentation } from '../segment/region.ts';
import type { Table } from '../table/table.ts';
import type { AnswerRecord, AnswerRegion, PageType, Warning } from '../types.ts';
import type { DomMetadata } from './dom/metadata.ts';

/** A page, and what either method found in it. */
export interface SegmentedPage extends Segmentation {
  readonly analysis: PageAnalysis;
  readonly metadata: DomMetadata;
  /** Where its tree was judged to show no main list. Any main regions are then its comments or reviews. */
  readonly noList?: {
    readonly type: Exclude<PageType, 'list'>;
    /** The chance that it is about one thing. */
    readonly itemChance: number;
  };
}

export const hasMainList = ({ regions }: Segmentation): boolean => regions.some(({ role }) => role === 'main');

export interface SourceRegion extends Pick<AnswerRegion, 'role' | 'layout' | 'confidence'> {
  /** The records' nodes, where the list is in a page's tree. */
  readonly dom?: { readonly page: Page; readonly records: readonly PageRecord[] };
  /** Built on each call, so that only one table need be in memory at a time. */
  readTable(): Table;
  /** The same records, as given that table, where one of the page's scripts holds them too. */
  copyOf?(table: Table): Table | undefined;
  locate(): Pick<AnswerRegion, 'xpath' | 'selector' | 'notes' | 'labels' | 'source'>;
  /** The table's record of this index, as the page has it. */
  recordAt(index: number): Pick<AnswerRecord, 'xpaths' | 'text' | 'html' | 'pointer'>;
}

/** What holds markup as text: an element, or a string in its JSON. It stands for all of the markup's nodes. */
export interface Host {
  readonly xpath: string;
  readonly pointer?: string;
}

/** The JSON round a list, which may say how the list goes on. */
export interface ListData {
  /** The values that hold the list, the nearest first. */
  readonly owners: readonly unknown[];
  /** Of the list's items. */
  readonly count: number;
  /** The whole of a JSON document. Data from a page's scripts has none. */
  readonly document?: unknown;
}

export interface RecordSource {
  /** The page as it was served. */
  readonly page: SegmentedPage;
  /** The markup that the regions are in, where it was parsed out of that page. */
  readonly innerPage?: SegmentedPage;
  readonly host?: Host;
  readonly regions: readonly SourceRegion[];
  readonly data?: ListData;
  /** Why the page does not show its list. */
  readonly obstacle?: Warning;
}
