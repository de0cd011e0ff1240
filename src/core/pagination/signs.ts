// What one page says about the rest of its list, and the shape that each way of reading that has.

import type { Page } from '../dom/page.ts';
import type { SegmentedPage } from '../sources/source.ts';
import type { FormRequest } from '../types.ts';

/** What one way of reading a page found. It leaves out what it does not know. */
export interface Signs {
  readonly nextPage?: string;
  readonly form?: FormRequest;
  readonly total?: number;
  /** What shows that the list goes on, in words for a message. */
  readonly more?: string;
  /** The page shows that it is the list's last. */
  readonly isLast?: boolean;
}

/** What a page says in place of records: that there are none, or that it could not give them. */
export type Notice = 'end' | 'failure' | undefined;

/** Where a page's main list stands in its tree. */
export interface ListPlace {
  readonly segmented: SegmentedPage;
  readonly page: Page;
  /** The nodes of each record, in reading order. */
  readonly records: readonly { readonly nodes: readonly number[] }[];
  /** The first node of the records, and one past their last. */
  readonly start: number;
  readonly end: number;
}

/** What is known before a reader starts. */
export interface Known {
  /** A link or an earlier reader has shown whether the list goes on, and only its total is still sought. */
  readonly isSettled: boolean;
  /** What the page was decoded from. */
  readonly charset?: string;
}

/** Reads one kind of sign around a list. */
export type SignReader = (list: ListPlace, known: Known) => Signs;
