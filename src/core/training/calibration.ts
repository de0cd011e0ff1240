// Fits the review to what the decoder proposed on pages that it had not trained on.

import { Forest } from '../classifier/boosted-trees.ts';
import { levelOf } from '../classifier/feature.ts';
import { type Facts, KNOWN_TO_REVIEW, REVIEW_MEASURES, type Review } from '../segment/skoga/region-classifier.ts';
import { regionOf } from '../segment/skoga/regions.ts';
import type { Proposal } from '../segment/skoga/segment.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import { f1Of, judgeOf } from './metrics.ts';
import type { Lesson } from './training-set.ts';

const OPTIONS: BoostingOptions = { trees: 120, leaves: 3, rate: 0.08, rows: 1500, columnShare: 0.3, ridge: 5 };
/** A region is right when none of its records is wrong to speak of, and the page's F1 reaches this. */
const RIGHT = 0.93;
/** Pages that were laid out anew fail in other ways than real ones, so they count for less. */
const MADE_WEIGHT = 0.3;

export interface Outcome {
  readonly facts: Facts;
  readonly weight: number;
  readonly main: boolean;
  readonly right: boolean;
}

/** Regions that lie in optional zones have no outcome. */
export function outcomesOf(lesson: Lesson, proposals: readonly Proposal[]): Outcome[] {
  const verdict = judgeOf(lesson)(proposals.map((proposal) => regionOf(lesson.survey, proposal, 'main', 1)));
  const mostlyRight = verdict.regions.filter(({ right, wrong }) => right > wrong);
  const kept = f1Of({ ...verdict, wrong: mostlyRight.reduce((sum, { wrong }) => sum + wrong, 0) });
  return verdict.regions.flatMap(({ right, wrong }, i) => {
    if (right + wrong === 0) return [];
    const weight = lesson.isReal ? 1 : MADE_WEIGHT;
    return { facts: proposals[i].facts, weight, main: right > 0, right: right > wrong && kept >= RIGHT };
  });
}

export function calibrate(outcomes: readonly Outcome[]): Review {
  const facts = outcomes.map((outcome) => outcome.facts);
  const levels = Uint8Array.from(
    facts.flatMap((_, i) => REVIEW_MEASURES.map(({ scale, of }) => levelOf(scale, of(facts, i)))),
  );
  const weights = Float32Array.from(outcomes, ({ weight }) => weight);
  const grow = (target: keyof Review): Review['main'] => {
    const targets = Float32Array.from(outcomes, (outcome) => Number(outcome[target]));
    return new Forest(boost({ columns: REVIEW_MEASURES, levels, targets, weights }, OPTIONS), KNOWN_TO_REVIEW);
  };
  return { main: grow('main'), right: grow('right') };
}
