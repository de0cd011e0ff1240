// Mends an inferred list by one record.

import type { PageAnalysis } from '../../core/analysis/page-analysis.ts';
import { contains, type Page, ROOT } from '../../core/dom/page.ts';
import { listsFromNodes } from '../../core/teaching/examples/samples/samples.ts';
import type { RecordNodes } from '../list.ts';

function depthOf(tree: Page, node: number): number {
  let depth = 0;
  for (let at = node; at !== ROOT; at = tree.parent[at]) depth++;
  return depth;
}

/** The records without the one that holds the node, or else with a new one around it. There must be one to go by. */
export function toggleRecord(
  analysis: PageAnalysis,
  records: readonly RecordNodes[],
  node: number,
): readonly RecordNodes[] {
  const tree = analysis.tree.page;
  const holdsNode = (nodes: RecordNodes): boolean => nodes.some((top) => contains(tree, top, node));
  if (records.some(holdsNode)) return records.length > 1 ? records.filter((nodes) => !holdsNode(nodes)) : records;

  const taken = records.flat();
  const isFree = (top: number): boolean =>
    !taken.some((other) => contains(tree, top, other) || contains(tree, other, top));
  if (!isFree(node)) return records;
  const neighbour = records.findLast(([first]) => first < node) ?? records[0];
  let top = node;
  for (let rise = depthOf(tree, node) - depthOf(tree, neighbour[0]); rise > 0 && isFree(tree.parent[top]); rise--) {
    top = tree.parent[top];
  }
  if (analysis.tree.content[top] === 0) return records;
  const run = neighbour.length > 1 ? listsFromNodes(analysis, neighbour[0], node).at(0)?.find(holdsNode) : undefined;
  return [...records, run?.every(isFree) ? run : [top]].sort(([a], [b]) => a - b);
}
