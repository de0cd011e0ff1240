// A list as the playground shows it: one that the service found, or one that the user pointed at.

import { isElement, NONE, type Page } from '../core/dom/page.ts';
import type { AnswerRecord, AnswerRegion } from '../core/types.ts';
import { isUnseen } from './correct/content.ts';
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
  return { rows: records.map((nodes) => ({ xpaths: nodes.map((node) => paths.of(node)), text: textOf(tree, nodes) })) };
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

/** Good enough to recognise a record by. */
export function textOf(tree: Page, nodes: RecordNodes): string {
  const pieces: string[] = [];
  for (const top of nodes) {
    for (let at = top; at < tree.end[top]; at = isUnseen(tree, at) ? tree.end[at] : at + 1) {
      if (!isElement(tree, at)) pieces.push(tree.data[at]);
    }
  }
  return pieces.join(' ').replace(/\s+/g, ' ').trim();
}
