// The lists that a page shows beside its main ones: related products, a sidebar, a menu. The decoder is trained to pass
// them over, so they are found as what they are, groups of like siblings, and put in order by their nodes' scores.
// The ranker cannot do that: it learns only from lists that may be a main one, and has seen few menus.
import { chanceOf } from '../../../classifier/boosted-trees.ts';
import { take } from '../../region.ts';
import type { Context } from '../features/context.ts';
import { type Grouping, notesOf } from '../labels.ts';
import type { ScoredPage } from '../node-scores.ts';
import { membersOf } from './alternatives.ts';

const MOST_LISTS = 10;
/** Two siblings are a list only when each has this many texts or pictures. */
const LEAVES_OF_A_PAIR = 3;

function isList({ groups, stats }: Context, group: number): boolean {
  const count = groups.classes.count[group];
  const leaves = groups.total(stats.running.leaves, group) / count;
  // Paragraphs of prose are alike too.
  const plain = leaves < 2 && stats.longestLink[groups.classes.first[group]] === 0;
  const prose =
    groups.total(stats.running.proseLength, group) > 0.8 * groups.classes.textLength[group] &&
    groups.holding(stats.running.namedLinks, group) < 0.8;
  return !plain && !prose && (count > 2 || (count === 2 && leaves >= LEAVES_OF_A_PAIR));
}

/** Best first, each with the chance that its members are records. None overlaps another, or a main list. */
export function sideLists({ context, scores }: ScoredPage, main: readonly Grouping[]): [Grouping, number][] {
  const { tree, groups } = context;
  const taken = new Uint8Array(tree.size);
  for (const list of main) take(tree, taken, [...list.runs.flat(), ...notesOf(tree, list)]);
  const oddsOf = (group: number): number => scores?.groups[group] ?? -Number.MAX_VALUE;
  const ranked = Array.from(groups.recordScore.keys())
    .filter((group) => isList(context, group))
    .sort((a, b) => oddsOf(b) - oddsOf(a) || groups.recordScore[b] - groups.recordScore[a]);
  const found: [Grouping, number][] = [];
  for (const group of ranked) {
    if (found.length === MOST_LISTS) break;
    const members = membersOf(context, groups.classes, group);
    const root = tree.parent[members[0]];
    if (root <= 0 || members.some((node) => taken[node])) continue;
    take(tree, taken, members);
    found.push([{ root, runs: members.map((node) => [node]) }, chanceOf(oddsOf(group))]);
  }
  return found;
}
