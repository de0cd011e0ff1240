// The lists that a page shows beside its main ones: related products, a sidebar, a menu. The decoder is trained to pass
// them over, so they are found as what they are, groups of like siblings, and the ranker puts them in order.
import { NONE } from '../../../dom/page.ts';
import type { Context } from '../features/context.ts';
import { type Grouping, notesOf } from '../labels.ts';
import type { ScoredPage } from '../node-scores.ts';
import { membersOf } from './alternatives.ts';
import { Contender, compared } from './contenders.ts';
import { type ListRanker, Ranking } from './ranking.ts';

const MOST_RANKED = 30;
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

/** Best first, each with the chance that it is the main list. None overlaps another, or a main list. */
export function sideLists(
  { context, scores }: ScoredPage,
  main: readonly Grouping[],
  ranker?: ListRanker,
): [Grouping, number][] {
  const { tree, groups } = context;
  const taken = new Uint8Array(tree.size);
  const take = (nodes: readonly number[]): void => {
    for (const node of nodes) {
      taken.fill(1, node, tree.end[node]);
      for (let up = tree.parent[node]; up !== NONE && !taken[up]; up = tree.parent[up]) taken[up] = 1;
    }
  };
  const isFree = ({ root, runs }: Grouping): boolean => root > 0 && runs.every(([node]) => !taken[node]);
  for (const list of main) take([...list.runs.flat(), ...notesOf(tree, list)]);
  const lists = Array.from(groups.recordScore.keys())
    .filter((group) => isList(context, group))
    .sort((a, b) => groups.recordScore[b] - groups.recordScore[a])
    .map((group) => membersOf(context, groups.classes, group))
    .map((members): Grouping => ({ root: tree.parent[members[0]], runs: members.map((node) => [node]) }))
    .filter(isFree)
    .slice(0, MOST_RANKED);
  let chances: readonly number[] = [];
  if (scores && ranker) {
    const sides = lists.map(({ runs }) => new Contender(context, scores, runs));
    const rivals = main.slice(0, 1).map(({ runs }) => new Contender(context, scores, runs));
    for (const rival of rivals) Object.assign(rival, { isDecoded: true, origins: 1 });
    ({ chances } = new Ranking(compared([...sides, ...rivals]), ranker));
  }
  const found: [Grouping, number][] = [];
  const ranked = lists.map((list, i): [Grouping, number] => [list, chances[i] ?? 0]).sort(([, a], [, b]) => b - a);
  for (const [list, chance] of ranked) {
    if (found.length === MOST_LISTS || !isFree(list)) continue;
    take(list.runs.flat());
    found.push([list, chance]);
  }
  return found;
}
