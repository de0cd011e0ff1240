// Teaches a model a site, or a new kind of record, from a few pages. It is the same structural SVM, regularised toward
// the base model's weights, with the examples' own marks as new features. The forests and the review stay as they are.

import { makeModel } from '../models/model-file.ts';
import { Refusal } from '../refusal.ts';
import { describe } from '../segment/skoga/feature-matrix.ts';
import { PLAIN_MEASURES } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { FeatureSpace } from '../segment/skoga/features/space.ts';
import { isSiteMark, type Marks, marksOf } from '../segment/skoga/features/tokens.ts';
import { isContainer, isRecordPart } from '../segment/skoga/labels.ts';
import type { Model } from '../segment/skoga/model.ts';
import type { Example } from './example.ts';
import { type Truth, truthOf } from './gold-labels.ts';
import { type FitOptions, fitWeights, type LossName, sampleOf } from './svm/fit.ts';

export interface AdaptOptions {
  readonly loss?: LossName;
  readonly C?: number;
  readonly epsilon?: number;
}

/** C is for each example, so that the tenth page is learnt as well as the first. */
export const ADAPT_DEFAULTS: Record<LossName, Omit<FitOptions, 'loss'>> = {
  record: { C: 50, epsilon: 0.005, passes: 200 },
  region: { C: 5, epsilon: 0.5, passes: 200 },
};

/** A mark counts as this many ordinary features would, so that the site's names move and the general weights stay. */
const MARK_VALUE = 30;
/** The marks that most nodes have are kept. It bounds the model, and the time that a pass takes. */
const MOST_MARKS = 5000;

interface Page {
  readonly context: Context;
  readonly truth: Truth;
  readonly marks: Marks;
}

const namesOf = ({ names, start, ids }: Marks, node: number): string[] =>
  ids.slice(start[node], start[node + 1]).map((id) => names[id]);

/** The paths of the nodes that have records among their children. */
function taughtMarks({ context: { outline }, truth, marks }: Page): string[] {
  const holders = new Set(outline.parent.filter((_, node) => isRecordPart(truth.labels[node])));
  return [...holders].flatMap((node) => namesOf(marks, node).findLast((name) => name.startsWith('path:')) ?? []);
}

function newMarks(pages: readonly Page[], wanted: (name: string) => boolean): string[] {
  const counts = new Map<string, number>();
  for (const { context, truth, marks } of pages) {
    for (let node = 1; node < context.outline.size; node++) {
      const labelled = isContainer(truth.labels[node]) || isContainer(truth.labels[context.outline.parent[node]]);
      for (const name of namesOf(marks, node)) counts.set(name, (counts.get(name) ?? 0) + (labelled ? 100 : 1));
    }
  }
  const ranked = [...counts].filter(([name]) => wanted(name)).sort(([, a], [, b]) => b - a);
  return ranked.slice(0, MOST_MARKS).map(([name]) => name);
}

function spaceFor(pages: readonly Page[], base: Model | null): FeatureSpace {
  const marks = newMarks(pages, base ? isSiteMark : () => true);
  const taught = pages.flatMap(taughtMarks);
  if (base === null) return new FeatureSpace(PLAIN_MEASURES, marks, taught);
  const { measures, markOffsets } = base.space;
  return new FeatureSpace(measures, [...new Set([...markOffsets.keys(), ...marks])], [...base.space.taught, ...taught]);
}

/** The base's weights, in a space that has the same features first, and new marks after them. */
function priorOf(space: FeatureSpace, base: Model | null): Float64Array {
  const prior = new Float64Array(space.dimension);
  if (base) prior.set(base.weights);
  return prior;
}

/** `base` null trains from nothing. `onProgress` is told how much is done, from 0 to 1. */
export function adapt(
  examples: readonly Example[],
  base: Model | null,
  options: AdaptOptions = {},
  onProgress?: (done: number) => void,
): Model {
  const pages = examples.map(({ survey, marking }) => ({
    context: new Context(survey, base?.forests),
    truth: truthOf(survey, marking),
    marks: marksOf(survey),
  }));
  if (base === null && !pages.some(({ truth }) => truth.labels.some(isRecordPart))) {
    throw new Refusal('bad-example', 'No example has a record, so there is nothing to learn without a base model.');
  }
  const space = spaceFor(pages, base);
  const samples = pages.flatMap(({ context, truth }) => sampleOf(context, describe(context, space), truth) ?? []);
  const { loss = 'record' } = options;
  const defaults = ADAPT_DEFAULTS[loss];
  const { C = defaults.C * samples.length, epsilon = defaults.epsilon } = options;
  const fitting = { loss, C, epsilon, passes: defaults.passes, markValue: base ? MARK_VALUE : 3 };
  // The number of passes is not known beforehand, and is mostly a few dozen.
  const weights = fitWeights(space, samples, priorOf(space, base), fitting, ({ pass }) =>
    onProgress?.(pass / (pass + 20)),
  );
  onProgress?.(1);
  return makeModel({ ...base, space, weights });
}
