// Fits the region classifier to what the decoder proposed on pages that it had not trained on.
import { BoostedTrees } from '../classifier/boosted-trees.ts';
import { binOf } from '../classifier/feature.ts';
import {
  KNOWN_TO_REGION_CLASSIFIER,
  REGION_FEATURES,
  type RegionClassifier,
  type RegionStats,
} from '../segment/skoga/region-classifier.ts';
import { regionOf } from '../segment/skoga/regions.ts';
import type { Proposal } from '../segment/skoga/segment.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import { f1Of, matcherOf } from './metrics.ts';
import type { TrainingPage } from './training-set.ts';

const OPTIONS: BoostingOptions = { trees: 120, leaves: 3, rate: 0.08, rows: 1500, columnShare: 0.3, ridge: 5 };
/** A region is right when none of its records is wrong to speak of, and the page's F1 reaches this. */
const RIGHT = 0.93;
/** Pages that were augmented fail in other ways than real ones, so they count for less. */
const MADE_WEIGHT = 0.3;

export interface RegionExample {
  readonly regionStats: RegionStats;
  readonly weight: number;
  readonly main: boolean;
  readonly right: boolean;
}

/** Regions that lie in optional zones have no outcome. */
export function regionExamplesOf(trainingPage: TrainingPage, proposals: readonly Proposal[]): RegionExample[] {
  const result = matcherOf(trainingPage)(
    proposals.map((proposal) => regionOf(trainingPage.analysis, proposal, 'main', 1)),
  );
  const mostlyRight = result.regions.filter(({ right, wrong }) => right > wrong);
  const kept = f1Of({ ...result, wrong: mostlyRight.reduce((sum, { wrong }) => sum + wrong, 0) });
  return result.regions.flatMap(({ right, wrong }, i) => {
    if (right + wrong === 0) return [];
    const weight = trainingPage.isReal ? 1 : MADE_WEIGHT;
    return { regionStats: proposals[i].regionStats, weight, main: right > 0, right: right > wrong && kept >= RIGHT };
  });
}

export function calibrate(regionExamples: readonly RegionExample[]): RegionClassifier {
  const regionStats = regionExamples.map((example) => example.regionStats);
  const bins = Uint8Array.from(
    regionStats.flatMap((_, i) => REGION_FEATURES.map(({ thresholds, of }) => binOf(thresholds, of(regionStats, i)))),
  );
  const weights = Float32Array.from(regionExamples, ({ weight }) => weight);
  const treesFor = (target: keyof RegionClassifier): RegionClassifier['main'] => {
    const targets = Float32Array.from(regionExamples, (example) => Number(example[target]));
    return new BoostedTrees(
      boost({ columns: REGION_FEATURES, bins, targets, weights }, OPTIONS),
      KNOWN_TO_REGION_CLASSIFIER,
    );
  };
  return { main: treesFor('main'), right: treesFor('right') };
}
