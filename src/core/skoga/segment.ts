import type { Survey } from '../outline/survey.ts';
import type { Region } from '../region.ts';
import { best, type Decoding } from './backtrack.ts';
import { LABEL_COUNT, type Labelling, OTHNOD, REGION } from './labels.ts';
import type { Model } from './model.ts';
import { groupingsOf, regionOf } from './regions.ts';
import { Scorer } from './scorer.ts';
import { buildLattice } from './viterbi.ts';

export interface Segmentation {
  /** Best first. */
  readonly regions: Region[];
  /** By outline node. */
  readonly labels: Labelling;
}

/** Labels the page, and reads its regions off the labels. */
export function segment(survey: Survey, model: Model): Segmentation {
  const lattice = buildLattice(new Scorer(model.space, model.sums, model.space.describe(survey)));
  const { labels } = best(lattice) as Decoding;
  const score = (root: number, label: number): number => lattice.inside[root * LABEL_COUNT + label];
  const regions = groupingsOf(survey.outline, labels)
    .sort((a, b) => score(b.root, REGION) - score(a.root, REGION))
    .map((grouping) => {
      const margin = score(grouping.root, REGION) - score(grouping.root, OTHNOD);
      return regionOf(survey, grouping, 'main', 1 / (1 + Math.exp(-2 * margin)));
    });
  return { regions, labels };
}
