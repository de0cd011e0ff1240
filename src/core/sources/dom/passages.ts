// Neighbouring cells as running text.

import type { DomCell } from '../../alignment/dom-cell.ts';
import { commonAncestor, type Page, TEXT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';

export function codeOf(page: Page, pre: number): string {
  let code = '';
  for (let node = pre; node < page.end[pre]; node++) {
    if (page.name[node] === TEXT) code += page.data[node];
    else if (
      page.name[node] === 'br' ||
      ((page.name[node] === 'div' || page.name[node] === 'li') && code !== '' && !code.endsWith('\n'))
    )
      code += '\n';
  }
  return code.trimEnd();
}

/** The visible text of a run of siblings, with the white space of each `pre` as it is. */
function textWithCode(page: Page, from: number, to: number): string {
  const pieces: string[] = [];
  let nodes: number[] = [];
  let pre = from - 1;
  for (let node = from; node < to; ) {
    if (pre < node) for (pre = node; pre < to && page.name[pre] !== 'pre'; ) pre++;
    if (node === pre) {
      pieces.push(visibleText(page, nodes), codeOf(page, pre));
      nodes = [];
    } else if (pre < page.end[node]) {
      node++;
      continue;
    } else nodes.push(node);
    node = page.end[node];
  }
  return [...pieces, visibleText(page, nodes)].filter((piece) => piece !== '').join('\n');
}

/** The child of `ancestor` that holds the node. */
function childOf(page: Page, ancestor: number, node: number): number {
  let child = node;
  while (page.parent[child] !== ancestor) child = page.parent[child];
  return child;
}

/** `cells` are neighbours in `row`. */
export function readPassage(page: Page, row: readonly DomCell[], cells: readonly DomCell[]): string {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  if (first === last) {
    const { from, to, text, label, holder, templateNode } = first;
    if (templateNode.tag === 'pre') return codeOf(page, holder);
    return label !== '' || !text.includes('\n') ? text : textWithCode(page, from, to);
  }
  const ancestor = commonAncestor(page, page.parent[first.from], last.to - 1);
  const [from, to] = [childOf(page, ancestor, first.from), page.end[childOf(page, ancestor, last.to - 1)]];
  const takesInOthers =
    (row[row.indexOf(first) - 1]?.to ?? from) > from || (row[row.indexOf(last) + 1]?.from ?? to) < to;
  return takesInOthers ? cells.map(({ text }) => text).join('\n') : textWithCode(page, from, to);
}
