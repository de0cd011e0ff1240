// Section 2, Record Segmentation: each subtree at a child of the data area root that holds one MD-node is a candidate
// record.
//
// Departure: a record may hold an old and a new price, and a child of the root may be a grid's row with several
// records. So candidates are tried at each level where the paths to a group's MD-nodes fork.
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { contains, NONE, type Page, ROOT } from '../../dom/page.ts';
import { standApart, withCompanions } from './companions.ts';
import type { Areas } from './data-area.ts';
import { atSimilarDepths, groupBy, largest } from './groups.ts';
import type { MdNodes } from './md-nodes.ts';

const LEVELS_TRIED = 5;
const AREAS_TRIED = 3;
/** The characters of a mention with its label: "Our price: $1,299.00". */
const BARE_MENTION = 30;

/** The commonest numbers of steps from an MD-node up to the highest node that does not hold the next one. */
function forkHeights(page: Page, group: Iterable<number>): number[] {
  const counts = new Map<number, number>();
  let previous = NONE;
  for (const node of group) {
    if (previous !== NONE) {
      let height = 0;
      for (let at = page.parent[previous]; !contains(page, at, node); at = page.parent[at]) height++;
      counts.set(height, (counts.get(height) ?? 0) + 1);
    }
    previous = node;
  }
  const commonest = [...counts].sort(([, a], [, b]) => b - a);
  return commonest.slice(0, LEVELS_TRIED).map(([height]) => height);
}

function ancestorsAt(page: Page, group: readonly number[], height: number): number[] {
  const found: number[] = [];
  for (let at of group) {
    if (found.length > 0 && contains(page, found[found.length - 1], at)) continue;
    for (let step = 0; step < height && at !== ROOT; step++) at = page.parent[at];
    if (at === ROOT) return [];
    found.push(at);
  }
  return found;
}

/** `<h3>Kettle</h3><p>Was £40</p><p>Now £30</p>`: a bare mention right after another is part of the same record. */
function isFirstMention(analysis: PageAnalysis, candidates: readonly number[], i: number): boolean {
  const node = candidates[i];
  return i === 0 || analysis.tree.previous[node] !== candidates[i - 1] || textLengthOf(analysis, node) > BARE_MENTION;
}

/** Each set of candidate records that a group can stand for, as content nodes in document order. */
export function* candidateRecords(
  analysis: PageAnalysis,
  areas: Areas,
  md: MdNodes,
  group: readonly number[],
): Generator<number[]> {
  const { page } = analysis.tree;
  for (const height of forkHeights(page, atSimilarDepths(analysis, md, group))) {
    const subtrees = ancestorsAt(page, group, height);
    if (subtrees.length < 2) continue;
    const byArea = groupBy(subtrees, (at) => areas.keyOf(at));
    for (const seeds of byArea.size === 1 ? [subtrees] : [...largest(byArea, AREAS_TRIED), subtrees]) {
      const candidates = withCompanions(analysis, areas, md, seeds);
      if (candidates.length > 1) yield candidates;
      const isFirst = (_: number, i: number): boolean => isFirstMention(analysis, candidates, i);
      if (standApart(analysis, candidates, isFirst)) yield candidates.filter(isFirst);
    }
    // Intertwined records with one row of prices fork only at its cells.
    const row = page.parent[subtrees[0]];
    if (page.name[row] === 'tr' && contains(page, row, subtrees[subtrees.length - 1])) yield [analysis.owner[row]];
  }
}
