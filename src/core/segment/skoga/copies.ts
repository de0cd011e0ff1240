// A page may hold its list twice, for two screen widths or as a grid and as rows. Only one of them is the page's list.
import { Cue } from '../../analysis/keywords.ts';
import { mix } from '../../hashing.ts';
import type { Run } from '../records/records.ts';
import type { Context } from './features/context.ts';

const HIDDEN = Cue.undisplayed | Cue.hidden;
/** A list is a copy when this share of its records stand in another. */
const MOSTLY = 0.8;
/** Style sheets hide things too, so a list in plain sight may be a copy. It then needs this many records, word for word. */
const FEWEST_IN_SIGHT = 3;

/** The runs that repeat others. Of two lists the one in sight stays, or else the likelier. */
export function copiesAmong({ outline, outlook, outside, tally }: Context, runs: readonly Run[]): Set<Run> {
  const lists = new Map<number, Run[]>();
  for (const run of runs) {
    const parent = outline.parent[run[0]];
    if (!lists.get(parent)?.push(run)) lists.set(parent, [run]);
  }
  const copies = new Set<Run>();
  if (lists.size < 2) return copies;
  const isHidden = ([[first]]: readonly Run[]): number => Number((outside.cues[first] & HIDDEN) !== 0);
  const digestOf = (run: Run): number => run.reduce((digest, node) => mix(digest, tally.digest[node]), 0);
  const digests = new Set<number>();
  const links = new Map<number, number>();
  const oddsOf = ([[first]]: readonly Run[]): number => outlook?.record[first] ?? 0;
  for (const list of [...lists.values()].sort((a, b) => isHidden(a) - isHidden(b) || oddsOf(b) - oddsOf(a))) {
    const hidden = isHidden(list) === 1;
    const linkOf = ([first]: Run): number => tally.firstLink[first];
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
