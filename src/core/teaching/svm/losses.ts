// The two losses that the structural SVM can be trained with.

import type { SiblingTree } from '../../analysis/content-tree.ts';
import {
  groupingsOf,
  isRecordPart,
  type Labelling,
  REC_B,
  REC_I,
  REC_S,
  REGION,
  startsRecord,
} from '../../segment/skoga/labels.ts';
import type { Scorer } from '../../segment/skoga/scorer.ts';
import { ANY_LABEL, best, buildLattice, COST_WIDTH, type Decoding, secondBest } from '../../segment/skoga/viterbi.ts';
import { LABEL_NAMES } from '../../types.ts';
import type { GoldLabels } from '../gold-labels.ts';

/** A rival labelling's constraint: `scale`·⟨δΨ, w⟩ ≥ `loss` − ξ. */
export interface Rival {
  readonly labels: Labelling;
  readonly loss: number;
  readonly scale: number;
}

/** A loss, made for one example. */
export interface Loss {
  /** Δ(yᵢ, y). */
  of(labels: Labelling): number;
  /** The labelling whose constraint is most violated. It may be undefined where none is violated. */
  mostViolated(scorer: Scorer): Rival | undefined;
}

const NO_RECORD = LABEL_NAMES.reduce((bits, _, label) => (isRecordPart(label) ? bits : bits | (1 << label)), 0);

/** Optional zones are pinned: no labelling that training sees has a record there, so none gains or loses by one. */
function pinOptional({ optional }: GoldLabels): Uint8Array {
  return optional.map((isOptional) => (isOptional ? NO_RECORD : ANY_LABEL));
}

/** A page without records counts its false ones as a page with this many does. */
const NOMINAL_RECORDS = 6;
const FEWEST_RECORDS = 3;
/** A node that overlaps a record by this much is as good as the record, nearly. */
const SAME_RECORD = 0.8;
const NEARLY = 0.8;
/** What a part wrongly added to or cut from a record costs at least. More is added by its text length. */
const LEAST_PART = 0.1;

/**
 * A loss that counts missed and false records, with margin rescaling. It is a sum over nodes, so the decoder finds the
 * worst labelling in one run. That labelling's whole constraint is then divided by the mean of the true and the found
 * record count, as in F1, so that every record needs the same margin and a long page weighs no more than a short one.
 */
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

/** Proposition 3 decodes once for each subset of regions. Past this many regions, it tries each leading run of them. */
const MOST_ENUMERATED = 5;

function subsetsOf(roots: readonly number[]): number[][] {
  if (roots.length > MOST_ENUMERATED) {
    const step = Math.ceil(roots.length / 2 ** MOST_ENUMERATED);
    return roots.map((_, i) => roots.slice(0, roots.length - i)).filter((_, i) => i % step === 0);
  }
  return Array.from({ length: 2 ** roots.length }, (_, bits) => roots.filter((_, i) => bits & (1 << i)));
}

/** Sections 5.2 and 5.3: the region-oriented loss with slack rescaling, and Propositions 1 to 3. */
export function regionLoss(gold: GoldLabels): Loss {
  const roots = [...gold.labels.keys()].filter((node) => gold.labels[node] === REGION);
  const pinned = pinOptional(gold);
  const onlyGold = gold.labels.map((label) => 1 << label);
  const missed = (labels: Labelling): number => roots.filter((root) => labels[root] !== REGION).length;
  /** Equation 31, which on a page without regions is taken to be 1. */
  const of = (labels: Labelling): number => (roots.length === 0 ? 1 : Math.exp(missed(labels) / roots.length));

  function mostViolated(scorer: Scorer): Rival | undefined {
    const trueScore = (best(buildLattice(scorer, { allowed: onlyGold })) as Decoding).score;
    const cost = ({ labels, score }: Decoding): number => (1 - (trueScore - score)) * of(labels);
    const lattice = buildLattice(scorer, { allowed: pinned });
    let worst = best(lattice);
    if (worst?.labels.every((label, node) => label === gold.labels[node])) worst = secondBest(lattice);
    if (worst === undefined || cost(worst) <= 0) return undefined;
    // Proposition 2 rules out labellings that miss no more regions than this one. Where it misses all, that is all of
    // them, which is Proposition 1.
    const alreadyMissed = missed(worst.labels);
    for (const wrong of subsetsOf(roots).filter((subset) => subset.length > alreadyMissed)) {
      const allowed = pinned.slice();
      for (const root of roots) allowed[root] = 1 << REGION;
      for (const root of wrong) allowed[root] = pinned[root] & ~(1 << REGION);
      const candidate = best(buildLattice(scorer, { allowed }));
      if (candidate && cost(candidate) > cost(worst)) worst = candidate;
    }
    return { labels: worst.labels, loss: of(worst.labels), scale: of(worst.labels) };
  }

  return { of, mostViolated };
}
