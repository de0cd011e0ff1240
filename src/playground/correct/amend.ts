// Mends an inferred list by one record, or makes all its records larger or smaller.
import { isLeaf, nextSibling, pageNodes } from '../../core/analysis/content-tree.ts';
import type { PageAnalysis } from '../../core/analysis/page-analysis.ts';
import { children, commonAncestor, contains, NONE, type Page, ROOT } from '../../core/dom/page.ts';
import { type Run, recordsOf } from '../../core/segment/records/records.ts';
import { listsFromNodes } from '../../core/teaching/examples/samples/samples.ts';
import type { RecordNodes } from '../list.ts';

export type Records = readonly RecordNodes[];

/** The most siblings that are joined into one record in a step. */
const MOST_PARTS = 6;
/** The similarity from which two rows are of one kind. */
const ALIKE = 0.6;

/** Each record's nodes in the content tree. */
const runsOf = ({ owner }: PageAnalysis, records: Records): Run[] =>
  records.map((nodes) => [...new Set(nodes.map((node) => owner[node]))]);

/** Each record with the siblings that follow it, up to the next. The last takes no more than the others. */
function withFollowers({ tree }: PageAnalysis, runs: readonly Run[]): Run[] {
  const taken = new Set(runs.flat());
  let longest = 0;
  return runs.map((run, i) => {
    const grown = [...run];
    let node = nextSibling(tree, run[run.length - 1]);
    for (; node !== NONE && !taken.has(node); node = nextSibling(tree, node)) grown.push(node);
    if (i === runs.length - 1) return grown.slice(0, Math.max(longest, run.length));
    longest = Math.max(longest, grown.length);
    return grown;
  });
}

/** Neighbours joined, as many at a time as the period at which they are most alike. */
function joined({ similarity }: PageAnalysis, runs: readonly Run[]): Run[] {
  const alikeAt = (period: number): number =>
    Math.min(...runs.slice(period, period + 2 * MOST_PARTS).map(([node], i) => similarity.overall(node, runs[i][0])));
  let period = 2;
  for (let other = 3; other <= Math.min(MOST_PARTS, runs.length / 2); other++) {
    if (alikeAt(other) > alikeAt(period)) period = other;
  }
  return Array.from({ length: Math.ceil(runs.length / period) }, (_, i) =>
    runs.slice(i * period, (i + 1) * period).flat(),
  );
}

/** What holds each record, once. A record that stands beside such holders, as a grid's lone last card does, stays. */
function holdersOf({ tree }: PageAnalysis, runs: readonly Run[]): Run[] {
  const above = runs.map((run) => run.map((node) => tree.parent[node]).reduce((a, b) => commonAncestor(tree, a, b)));
  const holders = [...new Set(above)].sort((a, b) => a - b);
  const inner = new Set(holders.filter((node, i) => !contains(tree, node, holders[i + 1] ?? NONE)));
  const staying = runs.filter((_, i) => !inner.has(above[i]));
  return [...[...inner].map((node) => [node]), ...staying].sort(([a], [b]) => a - b);
}

/** Undefined where they would no longer be a list. */
export function largerRecords(analysis: PageAnalysis, records: Records): Records | undefined {
  const runs = runsOf(analysis, records);
  let larger = holdersOf(analysis, runs);
  if (larger.length === 1) {
    larger = withFollowers(analysis, runs);
    const grown = larger.filter((run, i) => run.length > runs[i].length);
    if (grown.length * 2 <= runs.length) larger = joined(analysis, runs);
  }
  if (larger.length < 2) return undefined;
  // A row of pictures above a row of names is read by its columns, but a table's like rows are records themselves.
  const { layout, records: assembled } = recordsOf(analysis, larger);
  if (layout === 'intertwined' && analysis.similarity.overall(larger[0][0], larger[1][0]) >= ALIKE) {
    return larger.map((run) => run.flatMap((node) => pageNodes(analysis.tree, node)));
  }
  return assembled.map(({ nodes }) => nodes);
}

/** Each record's parts. Undefined where none has any. */
export function smallerRecords(analysis: PageAnalysis, records: Records): Records | undefined {
  const { tree } = analysis;
  const parts = runsOf(analysis, records).flatMap((run) =>
    run.length > 1 || isLeaf(tree, run[0]) ? run : children(tree, run[0]),
  );
  return parts.length > records.length ? parts.map((node) => pageNodes(tree, node)) : undefined;
}

function depthOf(tree: Page, node: number): number {
  let depth = 0;
  for (let at = node; at !== ROOT; at = tree.parent[at]) depth++;
  return depth;
}

/** The records without the one that holds the node, or else with a new one around it. There must be one to go by. */
export function toggleRecord(analysis: PageAnalysis, records: Records, node: number): Records {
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
