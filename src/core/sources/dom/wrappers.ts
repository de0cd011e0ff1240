// The elements that hold several of a record's cells.

import type { DomCell } from '../../alignment/dom-cell.ts';
import type { RecordReader } from '../../alignment/record-reader.ts';
import type { DomTemplateNode } from '../../alignment/template-nodes.ts';
import { commonAncestor } from '../../dom/page.ts';
import { sampleOf } from '../../table/column.ts';
import type { Wrapper } from '../../table/table.ts';

/** The template nodes at which two neighbouring cells meet in some record. */
function joiningNodes(template: RecordReader, rows: readonly (readonly DomCell[])[]): Set<DomTemplateNode> {
  const joining = new Set<DomTemplateNode>();
  for (const cells of sampleOf(rows, 200)) {
    for (let i = 1; i < cells.length; i++) {
      const top = commonAncestor(template.page, cells[i].holder, cells[i - 1].holder);
      let { holder, templateNode } = cells[i];
      for (; holder > top && templateNode.parent; templateNode = templateNode.parent)
        holder = template.page.parent[holder];
      if (templateNode.parent) joining.add(templateNode);
    }
  }
  return joining;
}

export function wrapperReader(
  template: RecordReader,
  rows: readonly (readonly DomCell[])[],
): (record: number) => Wrapper[] {
  const { page, keywords, nearKeywords } = template;
  const joining = joiningNodes(template, rows);
  return (record) => {
    const wrappers: Wrapper[] = [];
    let reached = -1;
    for (const cell of rows[record]) {
      let { holder: from, templateNode } = cell;
      for (; from > reached && templateNode.parent; templateNode = templateNode.parent, from = page.parent[from]) {
        if (!joining.has(templateNode)) continue;
        const path = templateNode.name;
        wrappers.push({
          from,
          to: page.end[from],
          path,
          keywords: keywords[from],
          nearKeywords: nearKeywords[from],
          templateNode,
        });
      }
      reached = Math.max(reached, cell.holder);
    }
    return wrappers.sort((a, b) => a.from - b.from);
  };
}
