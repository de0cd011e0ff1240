// Section 2, Data Area Identification: MD-nodes are grouped by depth and relative position, which sets false positives
// apart, and the largest group is kept.
//
// Departures: depth and position are the node's path of tags with its nearest class, since a badge before a price
// shifts its index among its siblings but not its class. And the largest group may be a price filter, so the next
// largest are kept too, for section 3's choice among segmentations.
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import type { MdNodes } from './md-nodes.ts';

const GROUPS_KEPT = 10;

export function groupBy<Key>(nodes: readonly number[], keyOf: (node: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  }
  return groups;
}

/** The largest groups of two or more, largest first. */
export function largest(groups: Map<unknown, number[]>, most: number): number[][] {
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, most);
}

/** Each group is page nodes of one depth, in document order. */
export function largestGroups({ naming }: PageAnalysis, md: MdNodes): number[][] {
  return largest(
    groupBy(md.feet, (at) => naming.kind[at]),
    GROUPS_KEPT,
  );
}

/** The group with the MD-nodes in its position at other depths, as the dates of replies to replies are. */
export function* atSimilarDepths({ naming }: PageAnalysis, md: MdNodes, group: readonly number[]): Generator<number> {
  for (const at of md.feet) if (naming.signature[at] === naming.signature[group[0]]) yield at;
}
