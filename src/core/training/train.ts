// Trains a general model, for sites that it has not seen, from a corpus.
import { marksOf } from '../skoga/features/marks.ts';
import { FeatureSpace, MEASURES } from '../skoga/features/space.ts';
import type { Model } from '../skoga/model.ts';
import { makeModel } from '../skoga/model-file.ts';
import type { Example } from './example.ts';
import { type FitOptions, fitWeights, type LossName, sampleOf } from './fit.ts';
import { truthOf } from './truth.ts';

export interface CorpusExample extends Example {
  readonly site: string;
}

export const CORPUS_OPTIONS: Record<LossName, FitOptions> = {
  record: { loss: 'record', C: 0.2, epsilon: 0.02, passes: 20 },
  region: { loss: 'region', C: 5, epsilon: 0.5, passes: 25 },
};

/** A mark is kept only if this many sites show it. */
const LEAST_SITES = 12;

export function commonMarks(examples: readonly CorpusExample[]): string[] {
  const sites = new Map<string, Set<string>>();
  for (const { survey, site } of examples) {
    for (const name of marksOf(survey, false).names) sites.set(name, (sites.get(name) ?? new Set<string>()).add(site));
  }
  return [...sites].flatMap(([name, seen]) => (seen.size >= LEAST_SITES ? [name] : [])).sort();
}

export function train(
  examples: readonly CorpusExample[],
  options: FitOptions,
  report?: (progress: string) => void,
): Model {
  const space = new FeatureSpace(MEASURES, commonMarks(examples));
  const samples = examples.map(({ survey, marking }) =>
    sampleOf(survey, truthOf(survey, marking), space.describe(survey)),
  );
  const weights = fitWeights(
    space,
    samples,
    new Float64Array(space.dimension),
    options,
    ({ pass, added, violation, dual }) =>
      report?.(
        `pass ${pass} of at most ${options.passes}: ${added} new planes, mean violation ${violation.toFixed(3)}, dual ${dual.toPrecision(3)}`,
      ),
  );
  return makeModel(space, weights);
}
