import { FieldKeyword } from '../../analysis/keywords.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import type { Page } from '../../dom/page.ts';
import type { Nesting, RecordPart, TableRecord } from '../table.ts';
import type { DomCell } from './align/dom-cell.ts';
import { DomPart } from './parts.ts';

/** The heading, or else the link, that the cell stands in. */
function frameOf(analysis: PageAnalysis, { holder, templateNode, keywords, link }: DomCell): RecordPart | undefined {
  if (!(keywords & FieldKeyword.heading)) return link;
  let node = holder;
  for (let at = templateNode; at.parent && !(at.keywords & FieldKeyword.heading); at = at.parent)
    node = analysis.tree.page.parent[node];
  return new DomPart(analysis, node);
}

/** The nearest element up from the cell that is named as a body. `first` is its record's first node. */
function messageElement(page: Page, { holder, templateNode }: DomCell, first: number): number {
  let node = holder;
  for (let at = templateNode; at.parent; at = at.parent) {
    if (at.keywords & FieldKeyword.body) return node;
    if (page.parent[node] < first) break;
    node = page.parent[node];
  }
  return templateNode.isProse ? page.parent[holder] : holder;
}

export function nestingOf(analysis: PageAnalysis, records: readonly TableRecord[]): Nesting {
  const { page } = analysis.tree;
  return {
    frameOf: (cell: DomCell) => frameOf(analysis, cell),
    messageOf: (cell: DomCell) => new DomPart(analysis, messageElement(page, cell, records[cell.record].from)),
    textAfter: ({ to }) => page.data[to] ?? '',
  };
}
