// Puts labelled pages to the solver.
import { massOf, type Survey } from '../outline/survey.ts';
import type { Description, FeatureSpace } from '../skoga/features/space.ts';
import { jointFeatures, Scorer } from '../skoga/scorer.ts';
import type { Loss, Rival } from './loss.ts';
import { recordLoss } from './record-loss.ts';
import { regionLoss } from './region-loss.ts';
import { type PassReport, type Plane, type SolverOptions, solve } from './solver.ts';
import type { Truth } from './truth.ts';

export const LOSSES = ['record', 'region'] as const;
export type LossName = (typeof LOSSES)[number];

export interface FitOptions extends SolverOptions {
  readonly loss: LossName;
}

/** All that training needs of a labelled page. */
export interface Sample {
  readonly description: Description;
  readonly truth: Truth;
  /** By outline node. */
  readonly mass: Int32Array;
}

export function sampleOf(survey: Survey, truth: Truth, description: Description): Sample {
  return { description, truth, mass: Int32Array.from(truth.labels, (_, node) => massOf(survey, node)) };
}

/** An optional zone within a region has to be a note. With its features it would teach that notes look like records. */
function withoutOptional({ description, truth }: Sample): Description {
  if (!truth.optional.includes(1)) return description;
  const { tree, markStart, marks } = description;
  const levels = description.levels.slice();
  const width = levels.length / tree.size;
  const kept: number[] = [];
  const keptStart = new Int32Array(markStart.length);
  for (let node = 0; node < tree.size; node++) {
    if (truth.optional[node]) levels.fill(0, node * width, (node + 1) * width);
    else for (let i = markStart[node]; i < markStart[node + 1]; i++) kept.push(marks[i]);
    keptStart[node + 1] = kept.length;
  }
  return { ...description, levels, markStart: keptStart, marks: Int32Array.from(kept) };
}

function planeOf(difference: Float64Array, { loss, scale }: Rival): Plane {
  const indexes: number[] = [];
  for (let i = 0; i < difference.length; i++) if (difference[i] !== 0) indexes.push(i);
  const values = new Float32Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) values[i] = difference[indexes[i]] * scale;
  return { indexes: Int32Array.from(indexes), values, offset: loss };
}

export function fitWeights(
  space: FeatureSpace,
  samples: readonly Sample[],
  prior: Float64Array,
  options: FitOptions,
  report?: (pass: PassReport) => void,
): Float64Array {
  const descriptions = samples.map(withoutOptional);
  const losses: Loss[] = samples.map(({ description, truth, mass }) =>
    options.loss === 'region' ? regionLoss(truth) : recordLoss(description.tree, truth, mass),
  );
  const sums = new Float64Array(space.dimension);
  const difference = new Float64Array(space.dimension);
  const mostViolated = (i: number, weights: Float64Array): Plane | undefined => {
    const rival = losses[i].mostViolated(new Scorer(space, space.cumulative(weights, sums), descriptions[i]));
    return (
      rival && planeOf(jointFeatures(space, descriptions[i], samples[i].truth.labels, rival.labels, difference), rival)
    );
  };
  return solve({ examples: samples.length, prior, mostViolated }, options, report);
}
