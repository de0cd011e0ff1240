// From runs of sibling content nodes, as either method finds them, to a region's records and layout.
import { pageNodes } from '../../analysis/content-tree.ts';
import { Keyword } from '../../analysis/keywords.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { compact, countsOf } from '../../collections.ts';
import { NONE } from '../../dom/page.ts';
import { mix } from '../../hashing.ts';
import type { Layout } from '../../types.ts';
import type { PageRecord } from '../region.ts';
import { assembleIntertwined, intertwinedRows } from './intertwined.ts';

/** A record as neighbouring siblings of the content tree. */
export type Run = readonly number[];

/** How alike a comment and its reply are at least. */
const REPLY_SIMILARITY = 0.5;

/**
 * A chain's top may be a wrapper that other records share a level up: the row of a grid's last, lone cell. So each
 * record takes the element of its chain that is of the commonest kind among the tops.
 */
function elementsOf({ tree, naming }: PageAnalysis, runs: readonly Run[]): number[][] {
  const tops = countsOf(runs.map(([first]) => naming.tagPath[tree.top[first]]));
  const votes = (at: number): number => (tree.content[at] === 0 ? 0 : (tops.get(naming.tagPath[at]) ?? 0));
  return runs.map((run) => {
    const nodes: number[] = [];
    for (const node of run) pageNodes(tree, node, nodes);
    if (nodes.length > 1) return compact(nodes);
    let chosen = nodes[0];
    for (let at = chosen + 1; at <= tree.bottom[run[0]]; at++) if (votes(at) > votes(chosen)) chosen = at;
    return [chosen];
  });
}

export function isPost({ tree, stats }: PageAnalysis, run: Run): boolean {
  const { dates } = stats.running;
  if (dates[tree.end[run[run.length - 1]]] > dates[run[0]]) return true;
  return run.some((node) => (stats.ownKeywords[node] | stats.innerKeywords[node]) & (Keyword.post | Keyword.author));
}

function depthsOf({ tree: { page } }: PageAnalysis, nodes: readonly number[]): number[] {
  const known = new Map<number, number>([[NONE, 0]]);
  return nodes.map((node) => {
    const way: number[] = [];
    let at = node;
    for (; !known.has(at); at = page.parent[at]) way.push(at);
    let depth = known.get(at) as number;
    for (const step of way.reverse()) known.set(step, ++depth);
    return depth;
  });
}

/**
 * By record: the one that it answers, or `NONE`. A reply is like its comment, stands after it under the comment's
 * parent, and is nested deeper. One opening post above a flat list of replies is no thread.
 */
function repliesOf(analysis: PageAnalysis, runs: readonly Run[]): number[] | undefined {
  const { tree, naming, similarity } = analysis;
  const placeOf = ([first]: Run): number => mix(tree.parent[first], naming.signature[tree.top[first]]);
  if (runs.every((run) => placeOf(run) === placeOf(runs[0]))) return undefined;
  if (runs.filter((run) => isPost(analysis, run)).length < runs.length * 0.8) return undefined;
  // A comment without replies is one chain with its wrapper, so depth is taken where the parts are.
  const depths = depthsOf(
    analysis,
    runs.map((run) => (run.length > 1 ? tree.page.parent[tree.top[run[0]]] : tree.bottom[run[0]])),
  );
  const whole = (run: Run): number => (run.length > 1 ? tree.parent[run[0]] : run[0]);
  const open: number[] = [];
  const replyTo = runs.map((run, i) => {
    const answers = (j: number): boolean =>
      depths[j] < depths[i] && run[0] < tree.end[tree.parent[runs[j][0]]] && placeOf(run) !== placeOf(runs[j]);
    while (open.length > 0 && !answers(open[open.length - 1])) open.pop();
    const parent = open.at(-1) ?? NONE;
    open.push(i);
    return parent !== NONE && similarity.names(whole(run), whole(runs[parent])) >= REPLY_SIMILARITY ? parent : NONE;
  });
  const flat = replyTo.every((parent) => parent === NONE) || replyTo.every((parent, i) => i === 0 || parent === 0);
  return flat ? undefined : replyTo;
}

export function recordsOf(analysis: PageAnalysis, runs: readonly Run[]): { layout: Layout; records: PageRecord[] } {
  const rows = intertwinedRows(analysis, runs);
  const intertwined = (rows && assembleIntertwined(analysis, rows)) ?? assembleIntertwined(analysis, runs);
  if (intertwined) return { layout: 'intertwined', records: intertwined.map((nodes) => ({ nodes })) };
  const elements = elementsOf(analysis, runs);
  const replies = repliesOf(analysis, runs);
  if (replies) {
    const records = elements.map((nodes, i) => (replies[i] === NONE ? { nodes } : { nodes, replyTo: replies[i] }));
    return { layout: 'threaded', records };
  }
  const records = elements.map((nodes) => ({ nodes }));
  if (runs.filter((run) => run.length > 1).length * 2 > runs.length) return { layout: 'multi-part', records };
  const { parent } = analysis.tree;
  return { layout: runs.every(([first]) => parent[first] === parent[runs[0][0]]) ? 'flat' : 'nested', records };
}
