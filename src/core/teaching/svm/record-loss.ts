// A loss that counts missed and false records, with margin rescaling. It is a sum over nodes, so the decoder finds the
// worst labelling in one run. That labelling's whole constraint is then divided by the mean of the true and the found
// record count, as in F1, so that every record needs the same margin and a long page weighs no more than a short one.
import type { SiblingTree } from '../../analysis/content-tree.ts';
import {
  groupingsOf,
  isRecordPart,
  type Labelling,
  REC_B,
  REC_I,
  REC_S,
  startsRecord,
} from '../../segment/skoga/labels.ts';
import { best, buildLattice, COST_WIDTH, type Decoding } from '../../segment/skoga/viterbi.ts';
import type { GoldLabels } from '../gold-labels.ts';
import { type Loss, pinOptional } from './loss.ts';

/** A page without records counts its false ones as a page with this many does. */
const NOMINAL_RECORDS = 6;
const FEWEST_RECORDS = 3;
/** A node that overlaps a record by this much is as good as the record, nearly. */
const SAME_RECORD = 0.8;
const NEARLY = 0.8;
/** What a part wrongly added to or cut from a record costs at least. More is added by its text length. */
const LEAST_PART = 0.1;

export function recordLoss(tree: SiblingTree, gold: GoldLabels, textLength: ArrayLike<number>): Loss {
  const runs = groupingsOf(tree, gold.labels).flatMap(({ runs }) => runs);
  const textLengthOf = (run: readonly number[]): number => run.reduce((sum, node) => sum + textLength[node], 0);
  const meanLength = runs.length === 0 ? 1 : textLengthOf(runs.flat()) / runs.length;
  const partCost = (node: number, whole: number): number => Math.min(1, LEAST_PART + (2 * textLength[node]) / whole);

  // A missed record is a gain forgone, since the node that should have been one may be anything, even a RECCMP.
  const costs = new Float64Array(tree.size * COST_WIDTH);
  const set = (node: number, label: number, cost: number): void => {
    costs[node * COST_WIDTH + label] = cost;
  };
  for (let node = 1; node < tree.size; node++) {
    set(node, REC_S, 1);
    set(node, REC_B, 1);
    set(node, REC_I, partCost(node, meanLength));
  }
  for (const run of runs) {
    const [first, ...rest] = run;
    const whole = textLengthOf(run);
    set(first, REC_I, 1);
    set(first, REC_S, rest.length === 0 ? -1 : 0);
    set(first, REC_B, rest.length === 0 ? -NEARLY : -1);
    for (const node of rest) set(node, REC_I, -partCost(node, whole));
    for (let node = first + 1; node < tree.end[run[run.length - 1]]; node++) {
      if (textLength[node] >= SAME_RECORD * whole) set(node, REC_S, -NEARLY);
    }
    for (let node = tree.parent[first]; node > 0 && whole >= SAME_RECORD * textLength[node]; node = tree.parent[node]) {
      set(node, REC_S, -NEARLY);
    }
  }

  const total = (labels: Labelling): number =>
    labels.reduce((sum, label, node) => (isRecordPart(label) ? sum + costs[node * COST_WIDTH + label] : sum), 0);
  const gains = total(gold.labels);
  const of = (labels: Labelling): number => total(labels) - gains;
  const allowed = pinOptional(gold);
  return {
    of,
    mostViolated(scorer) {
      const { labels } = best(buildLattice(scorer, { allowed, costs })) as Decoding;
      const found = labels.reduce((count, label) => count + Number(startsRecord(label)), 0);
      const scale = 2 / Math.max(2 * FEWEST_RECORDS, (runs.length || NOMINAL_RECORDS) + Math.max(runs.length, found));
      return { labels, loss: of(labels) * scale, scale };
    },
  };
}
