// Puts labelled pages to the solver.
import type { Description } from '../../segment/skoga/feature-matrix.ts';
import type { Context } from '../../segment/skoga/features/context.ts';
import type { FeatureSpace } from '../../segment/skoga/features/space.ts';
import { isContainer, isRecordPart, OTHNOD, REGION, REGNOT } from '../../segment/skoga/labels.ts';
import { jointFeatures, Scorer } from '../../segment/skoga/scorer.ts';
import type { Truth } from '../gold-labels.ts';
import type { Loss, Rival } from './loss.ts';
import { recordLoss } from './record-loss.ts';
import { regionLoss } from './region-loss.ts';
import { type PassReport, type Plane, type SolverOptions, solve } from './solver.ts';

export const LOSSES = ['record', 'region'] as const;
export type LossName = (typeof LOSSES)[number];

export interface FitOptions extends SolverOptions {
  readonly loss: LossName;
  /** What a mark counts as, where other features count as 1. The higher, the less regularisation holds its weights. */
  readonly markValue?: number;
}

/** All that training needs of a labelled page. */
export interface Sample {
  readonly description: Description;
  readonly truth: Truth;
  /** Like the truth, by node of the shortlist. */
  readonly mass: Int32Array;
}

/** Records that the shortlist leaves out become notes. Where that leaves a region empty, the page can teach nothing. */
export function sampleOf(context: Context, description: Description, truth: Truth): Sample | undefined {
  const { size, nodes, parent } = description.tree;
  const labels = Uint8Array.from(nodes, (node) => truth.labels[node]);
  const filled = new Uint8Array(size);
  for (let at = size - 1; at > 0; at--) {
    if (isContainer(labels[at]) && !filled[at]) {
      if (labels[at] === REGION) return undefined;
      labels[at] = REGNOT;
    }
    if (filled[at] || isRecordPart(labels[at])) filled[parent[at]] = 1;
  }
  if (labels.every((label) => label === OTHNOD) && truth.labels.includes(REGION)) return undefined;
  const optional = Uint8Array.from(nodes, (node) => truth.optional[node]);
  return { description, truth: { labels, optional }, mass: nodes.map((node) => context.mass(node)) };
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
  const { markValue = 1 } = options;
  const scaleMarks = (vector: Float64Array, factor: number): Float64Array => {
    for (let i = space.offsets[space.measures.length]; i < vector.length; i++) vector[i] *= factor;
    return vector;
  };
  const mostViolated = (i: number, weights: Float64Array): Plane | undefined => {
    scaleMarks(space.cumulative(weights, sums), markValue);
    const rival = losses[i].mostViolated(new Scorer(space, sums, descriptions[i]));
    if (rival === undefined) return undefined;
    jointFeatures(space, descriptions[i], samples[i].truth.labels, rival.labels, difference);
    return planeOf(scaleMarks(difference, markValue), rival);
  };
  const problem = { examples: samples.length, prior: scaleMarks(prior.slice(), 1 / markValue), mostViolated };
  return scaleMarks(solve(problem, options, report), markValue);
}
