// A list as the playground shows it: one that the service found, or one that the user pointed at.

import { NONE } from '../core/dom/page.ts';
import { visibleText } from '../core/dom/text.ts';
import type { AnswerRecord, AnswerRegion } from '../core/types.ts';
import type { OpenPage } from './source.ts';

export type Row = Pick<AnswerRecord, 'xpaths' | 'text'> & Partial<AnswerRecord>;

export interface List {
  /** A list that the user pointed at has none. */
  readonly region?: AnswerRegion;
  readonly rows: readonly Row[];
}

/** A record's nodes in the page's tree. */
export type RecordNodes = readonly number[];

export const foundList = (region: AnswerRegion): List => ({ region, rows: region.records });

export const isFound = ({ region }: List): boolean => region !== undefined;

export function pickedList({ tree, paths }: OpenPage, records: readonly RecordNodes[]): List {
  return {
    rows: records.map((nodes) => ({ xpaths: nodes.map((node) => paths.of(node)), text: visibleText(tree, nodes) })),
  };
}

/** Each record's nodes, as far as the tree goes. */
export function nodesOf({ paths }: OpenPage, { rows }: List): RecordNodes[] {
  const records: RecordNodes[] = [];
  for (const { xpaths } of rows) {
    const nodes = xpaths.map((path) => paths.resolve(path)).filter((node) => node !== NONE);
    if (nodes.length === 0) break;
    records.push(nodes);
  }
  return records;
}
