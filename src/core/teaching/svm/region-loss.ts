// Sections 5.2 and 5.3: the region-oriented loss with slack rescaling, and Propositions 1 to 3.

import { type Labelling, REGION } from '../../segment/skoga/labels.ts';
import type { Scorer } from '../../segment/skoga/scorer.ts';
import { best, buildLattice, type Decoding, secondBest } from '../../segment/skoga/viterbi.ts';
import type { GoldLabels } from '../gold-labels.ts';
import { type Loss, pinOptional, type Rival } from './loss.ts';

/** Proposition 3 decodes once for each subset of regions. Past this many regions, it tries each leading run of them. */
const MOST_ENUMERATED = 5;

function subsetsOf(roots: readonly number[]): number[][] {
  if (roots.length > MOST_ENUMERATED) {
    const step = Math.ceil(roots.length / 2 ** MOST_ENUMERATED);
    return roots.map((_, i) => roots.slice(0, roots.length - i)).filter((_, i) => i % step === 0);
  }
  return Array.from({ length: 2 ** roots.length }, (_, bits) => roots.filter((_, i) => bits & (1 << i)));
}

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
