// The lists that a page shows beside its main ones: related products, a sidebar, a menu. The model is trained to pass
// them over, so they are found as what they are, groups of like siblings, and ranked by how like records they look.
import { chanceOf } from '../../classifier/boosted-trees.ts';
import { children, NONE } from '../../dom/page.ts';
import type { Context } from './features/context.ts';
import type { Grouping } from './labels.ts';
import type { ScoredPage } from './node-scores.ts';

const MOST_LISTS = 10;
/** Two siblings are a list only when each has this many texts or pictures. */
const LEAVES_OF_A_PAIR = 3;

function membersOf({ groups: { classes } }: Context, group: number): number[] {
  const members: number[] = [];
  for (let node = classes.first[group]; node !== NONE; node = classes.next[node]) members.push(node);
  return members;
}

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

/** Best first. None overlaps another, or a main region. `confidence` is the chance that it is a main list. */
export function secondaryLists(
  { context, scores }: ScoredPage,
  main: readonly Grouping[],
): { grouping: Grouping; confidence: number }[] {
  const { tree, groups } = context;
  const taken = new Uint8Array(tree.size);
  const take = (nodes: readonly number[]): void => {
    for (const node of nodes) {
      taken.fill(1, node, tree.end[node]);
      for (let up = tree.parent[node]; up !== NONE && !taken[up]; up = tree.parent[up]) taken[up] = 1;
    }
  };
  for (const { runs, notes } of main) take([...runs.flat(), ...notes]);
  const standing = (group: number): number =>
    Math.log(groups.recordScore[group] + 1) + (scores?.groups[group] ?? 0) / 3;
  const candidates = Array.from(groups.recordScore.keys()).filter((group) => isList(context, group));
  const found: { grouping: Grouping; confidence: number }[] = [];
  for (const group of candidates.sort((a, b) => standing(b) - standing(a))) {
    const members = membersOf(context, group);
    const root = tree.parent[members[0]];
    if (root === 0 || members.some((node) => taken[node])) continue;
    const notes = children(tree, root).filter(
      (node) => !taken[node] && context.group(node) !== group && node < members[0],
    );
    const grouping = { root, runs: members.map((node) => [node]), notes };
    take(members);
    if (found.push({ grouping, confidence: scores ? chanceOf(scores.groups[group]) : 0 }) === MOST_LISTS) break;
  }
  return found;
}
