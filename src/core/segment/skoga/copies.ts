// A page may hold its list twice, for two screen widths or as a grid and as rows. Only one of them is the page's list.
import { Keyword } from '../../analysis/keywords.ts';
import { mix } from '../../hashing.ts';
import type { Run } from '../records/records.ts';
import type { ScoredPage } from './node-scores.ts';

const HIDDEN = Keyword.undisplayed | Keyword.hidden;
/** A list is a copy when this share of its records stand in another. */
const MOSTLY = 0.8;
/**
 * Style sheets hide things too, so a list in plain sight may be a copy. It then needs this many records, word for word.
 */
const FEWEST_IN_SIGHT = 3;

/** The runs that repeat others. Of two lists the one in sight stays, or else the likelier. */
export function copiesAmong({ context, scores }: ScoredPage, runs: readonly Run[]): Set<Run> {
  const { tree, outside, stats } = context;
  const lists = new Map<number, Run[]>();
  for (const run of runs) {
    const parent = tree.parent[run[0]];
    if (!lists.get(parent)?.push(run)) lists.set(parent, [run]);
  }
  const copies = new Set<Run>();
  if (lists.size < 2) return copies;
  const isHidden = ([[first]]: readonly Run[]): number => Number((outside.keywords[first] & HIDDEN) !== 0);
  const digestOf = (run: Run): number => run.reduce((digest, node) => mix(digest, stats.digest[node]), 0);
  const digests = new Set<number>();
  const links = new Map<number, number>();
  const oddsOf = ([[first]]: readonly Run[]): number => scores?.record[first] ?? 0;
  for (const list of [...lists.values()].sort((a, b) => isHidden(a) - isHidden(b) || oddsOf(b) - oddsOf(a))) {
    const hidden = isHidden(list) === 1;
    const linkOf = ([first]: Run): number => stats.firstLink[first];
    const repeats = (run: Run): boolean =>
      digests.has(digestOf(run)) || (hidden && list.length > 1 && linkOf(run) !== 0 && links.get(linkOf(run)) === 1);
    const repeated = list.filter(repeats).length;
    if (repeated >= MOSTLY * list.length && (hidden || repeated >= FEWEST_IN_SIGHT)) {
      for (const run of list) copies.add(run);
      continue;
    }
    for (const run of list) {
      digests.add(digestOf(run));
      links.set(linkOf(run), (links.get(linkOf(run)) ?? 0) + 1);
    }
  }
  return copies;
}
