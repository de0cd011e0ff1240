// Puts labelled pages to the solver.

import type { Context } from '../../segment/skoga/features/context.ts';
import { isContainer, isRecordPart, OTHNOD, REGION, REGNOT } from '../../segment/skoga/labels.ts';
import { type FeatureMatrix, jointFeatures, Scorer } from '../../segment/skoga/scorer.ts';
import type { FeatureSpace } from '../../segment/skoga/svm.ts';
import type { GoldLabels } from '../gold-labels.ts';
import { type Loss, type Rival, recordLoss, regionLoss } from './losses.ts';
import { type PassReport, type Plane, type SolverOptions, solve } from './solver.ts';

export const LOSSES = ['record', 'region'] as const;
export type LossName = (typeof LOSSES)[number];

export interface FitOptions extends SolverOptions {
  readonly loss: LossName;
  /** What a token counts as, where other features count as 1. The higher, the less regularisation holds its weights. */
  readonly tokenValue?: number;
}

/** All that training needs of a labelled page. */
export interface Sample {
  readonly matrix: FeatureMatrix;
  readonly gold: GoldLabels;
  /** Like the gold labels, by node of the pruned tree. */
  readonly textLength: Int32Array;
}

/**
 * Records that the pruned tree leaves out become notes. Where that leaves a region empty, the page can teach nothing.
 */
export function sampleOf(context: Context, matrix: FeatureMatrix, gold: GoldLabels): Sample | undefined {
  const { size, nodes, parent } = matrix.tree;
  const labels = Uint8Array.from(nodes, (node) => gold.labels[node]);
  const filled = new Uint8Array(size);
  for (let at = size - 1; at > 0; at--) {
    if (isContainer(labels[at]) && !filled[at]) {
      if (labels[at] === REGION) return undefined;
      labels[at] = REGNOT;
    }
    if (filled[at] || isRecordPart(labels[at])) filled[parent[at]] = 1;
  }
  if (labels.every((label) => label === OTHNOD) && gold.labels.includes(REGION)) return undefined;
  const optional = Uint8Array.from(nodes, (node) => gold.optional[node]);
  return { matrix, gold: { labels, optional }, textLength: nodes.map((node) => context.textLength(node)) };
}

/** An optional zone within a region has to be a note. With its features it would teach that notes look like records. */
function withoutOptional({ matrix, gold }: Sample): FeatureMatrix {
  if (!gold.optional.includes(1)) return matrix;
  const { tree, tokenStart, tokens } = matrix;
  const bins = matrix.bins.slice();
  const width = bins.length / tree.size;
  const kept: number[] = [];
  const keptStart = new Int32Array(tokenStart.length);
  for (let node = 0; node < tree.size; node++) {
    if (gold.optional[node]) bins.fill(0, node * width, (node + 1) * width);
    else for (let i = tokenStart[node]; i < tokenStart[node + 1]; i++) kept.push(tokens[i]);
    keptStart[node + 1] = kept.length;
  }
  return { ...matrix, bins, tokenStart: keptStart, tokens: Int32Array.from(kept) };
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
  const matrices = samples.map(withoutOptional);
  const losses: Loss[] = samples.map(({ matrix, gold, textLength }) =>
    options.loss === 'region' ? regionLoss(gold) : recordLoss(matrix.tree, gold, textLength),
  );
  const sums = new Float64Array(space.dimension);
  const difference = new Float64Array(space.dimension);
  const { tokenValue = 1 } = options;
  const scaleTokens = (vector: Float64Array, factor: number): Float64Array => {
    for (let i = space.offsets[space.features.length]; i < vector.length; i++) vector[i] *= factor;
    return vector;
  };
  const mostViolated = (i: number, weights: Float64Array): Plane | undefined => {
    scaleTokens(space.cumulative(weights, sums), tokenValue);
    const rival = losses[i].mostViolated(new Scorer(space, sums, matrices[i]));
    if (rival === undefined) return undefined;
    jointFeatures(space, matrices[i], samples[i].gold.labels, rival.labels, difference);
    return planeOf(scaleTokens(difference, tokenValue), rival);
  };
  const problem = { examples: samples.length, prior: scaleTokens(prior.slice(), 1 / tokenValue), mostViolated };
  return scaleTokens(solve(problem, options, report), tokenValue);
}
