// A loss that counts missed and false records, divided by the page's record count, with margin rescaling. It is a sum
// over nodes, so the decoder finds the most violated constraint in one run.
import { best, type Decoding } from '../skoga/backtrack.ts';
import type { SiblingTree } from '../skoga/features/space.ts';
import { isRecordPart, type Labelling, REC_B, REC_I, REC_S } from '../skoga/labels.ts';
import { groupingsOf } from '../skoga/regions.ts';
import { buildLattice, COST_WIDTH } from '../skoga/viterbi.ts';
import { type Loss, pinOptional } from './loss.ts';
import type { Truth } from './truth.ts';

/** A page without records counts its false ones as a page with this many does. */
const NOMINAL_RECORDS = 10;
/** A node that overlaps a record by this much is as good as the record, nearly. */
const SAME_RECORD = 0.8;
const NEARLY = 0.8;
/** What a part wrongly added to or cut from a record costs at least. More is added by its mass. */
const LEAST_PART = 0.1;

export function recordLoss(tree: SiblingTree, truth: Truth, mass: ArrayLike<number>): Loss {
  const runs = groupingsOf(tree, truth.labels).flatMap(({ runs }) => runs);
  const unit = 1 / (runs.length || NOMINAL_RECORDS);
  const massOf = (run: readonly number[]): number => run.reduce((sum, node) => sum + mass[node], 0);
  const meanMass = runs.length === 0 ? 1 : massOf(runs.flat()) / runs.length;
  const partCost = (node: number, whole: number): number => unit * Math.min(1, LEAST_PART + (2 * mass[node]) / whole);

  // A missed record is a gain forgone, since the node that should have been one may be anything, even a RECCMP.
  const costs = new Float64Array(tree.size * COST_WIDTH);
  const set = (node: number, label: number, cost: number): void => {
    costs[node * COST_WIDTH + label] = cost;
  };
  for (let node = 1; node < tree.size; node++) {
    set(node, REC_S, unit);
    set(node, REC_B, unit);
    set(node, REC_I, partCost(node, meanMass));
  }
  for (const run of runs) {
    const [first, ...rest] = run;
    const whole = massOf(run);
    set(first, REC_I, unit);
    set(first, REC_S, rest.length === 0 ? -unit : 0);
    set(first, REC_B, rest.length === 0 ? -unit * NEARLY : -unit);
    for (const node of rest) set(node, REC_I, -partCost(node, whole));
    for (let node = first + 1; node < tree.end[run[run.length - 1]]; node++) {
      if (mass[node] >= SAME_RECORD * whole) set(node, REC_S, -unit * NEARLY);
    }
    for (let node = tree.parent[first]; node > 0 && whole >= SAME_RECORD * mass[node]; node = tree.parent[node]) {
      set(node, REC_S, -unit * NEARLY);
    }
  }

  const total = (labels: Labelling): number =>
    labels.reduce((sum, label, node) => (isRecordPart(label) ? sum + costs[node * COST_WIDTH + label] : sum), 0);
  const gains = total(truth.labels);
  const of = (labels: Labelling): number => total(labels) - gains;
  const allowed = pinOptional(truth);
  return {
    of,
    mostViolated(scorer) {
      const { labels } = best(buildLattice(scorer, { allowed, costs })) as Decoding;
      return { labels, loss: of(labels), scale: 1 };
    },
  };
}
