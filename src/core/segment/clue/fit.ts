// Section 3, Algorithmic Refinement (2) and (3): how well a segmentation fits, by the size and location of its data
// area, the number and size of its records, and how evenly every clue is spread over them. The paper names these
// measures and gives no formula. The weights here are set by hand.
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import type { CountName } from '../../analysis/subtree-stats.ts';
import { mix, Numbering } from '../../hashing.ts';
import type { Run } from '../records/records.ts';
import { type Areas, Place } from './data-area.ts';
import type { MdNodes } from './md-nodes.ts';

/** Past this many characters, a larger record is no likelier to be one. */
const AMPLE_SIZE = 300;
const ABOVE_HEADLINE = 0.6;

export interface Fit {
  /** Comparable within one page. One more is much better. */
  readonly score: number;
  /** Records that are no copy of another. */
  readonly count: number;
  // The rest are shares of the records.
  /** Those with the clue that fewest have. */
  readonly held: number;
  /** Those with more to them than a number, which a price filter's "£10 – £20 (14)" has not. */
  readonly whole: number;
  readonly linked: number;
  readonly pictured: number;
  /** The mean similarity of neighbours. */
  readonly alike: number;
  /** How far they stand in menus, carousels and hidden elements, from 0. */
  readonly astray: number;
}

/** The list that a page exists to show is the first under its headline. From 0 to 2. */
function lateness({ stats: { headline } }: PageAnalysis, md: MdNodes, first: number): number {
  return first < headline ? ABOVE_HEADLINE : (2 * md.between(Math.max(0, headline), first)) / md.nodes.length;
}

/** Takes each record as its content nodes. */
export function fitOf(analysis: PageAnalysis, areas: Areas, clues: readonly MdNodes[], records: readonly Run[]): Fit {
  const { tree, stats, similarity } = analysis;
  const total = (name: CountName, record: Run): number => {
    const running = stats.running[name];
    return record.reduce((sum, node) => sum + running[tree.end[node]] - running[node], 0);
  };
  const mean = (value: (record: Run, i: number) => number | boolean): number =>
    records.reduce((sum, record, i) => sum + Number(value(record, i)), 0) / records.length;
  const standing = (place: number): number => mean(([first]) => (areas.placeOf(first) & place) !== 0);

  const digests = new Numbering(records.length);
  for (const record of records) digests.add(record.reduce((hash, node) => mix(hash, stats.digest[node]), 0));
  const count = digests.size;
  const size = mean((record) => Math.log(Math.min(total('textLength', record), AMPLE_SIZE)));
  const held = Math.min(...clues.map((md) => mean((record) => record.some((node) => md.within(node) > 0))));
  const whole = mean(
    (record) => total('leaves', record) > 1 && total('textLength', record) > 3 * total('digits', record),
  );
  const linked = mean((record) => total('links', record) > 0);
  const pictured = mean((record) => total('images', record) > 0);
  const alike = mean(([first], i) => similarity.of(first, records[(i + 1) % records.length][0]));
  const boilerplate = Math.max(1.8 * standing(Place.BOILERPLATE), standing(Place.NAMED_BOILERPLATE));
  const astray = boilerplate + standing(Place.ASIDE) + standing(Place.UNSEEN);
  const late = lateness(analysis, clues[0], records[0][0]);
  const score =
    Math.log(count) +
    0.6 * size +
    2 * Math.log(held) +
    1.5 * whole +
    0.7 * linked +
    pictured +
    1.5 * alike -
    astray -
    late;
  return { score, count, held, whole, linked, pictured, alike, astray };
}
