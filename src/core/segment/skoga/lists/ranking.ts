// Beyond the paper: the candidates compete with one another, and with "no list", to be the page's main one.
import { type BoostedTrees, FeatureCache } from '../../../classifier/boosted-trees.ts';
import { byName, type Feature, flag } from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import type { Candidate } from './candidates.ts';
import { LIST_FEATURES } from './list-features.ts';

export type ListRanker = BoostedTrees<readonly Candidate[]>;
export const KNOWN_TO_RANKER = byName(LIST_FEATURES);

export interface RankedLists {
  readonly candidates: readonly Candidate[];
  /** The chance that each is the best answer, and that none is. They sum to 1. */
  readonly chances: readonly number[];
  readonly none: number;
  /** An index, or `NONE` where the page more likely has no list. */
  readonly best: number;
}

const [DECODER_ODDS, PROPOSAL_ODDS] = [2, 1];

/** What agrees with the decoder gains `DECODER_ODDS`: the lists that overlap its regions, or "none" if it has none. */
export function rank(candidates: readonly Candidate[], ranker: ListRanker): RankedLists {
  const cache = new FeatureCache(candidates, KNOWN_TO_RANKER);
  const gainOf = ({ decoded, proposal }: Candidate): number =>
    (decoded ? DECODER_ODDS : 0) + (proposal ? PROPOSAL_ODDS : 0);
  const odds = candidates.map((list, i) => Math.exp(ranker.score(cache, i) + gainOf(list)));
  const none = Math.exp(candidates.some(({ decoded }) => decoded) ? 0 : DECODER_ODDS);
  const total = odds.reduce((sum, one) => sum + one, none);
  const best = none > total / 2 ? NONE : odds.indexOf(Math.max(...odds));
  return { candidates, chances: odds.map((one) => one / total), none: none / total, best };
}

/** About the F1 of one list, were the other the right one. */
function agreement(a: Candidate, b: Candidate): number {
  const text = a === b ? 1 : (2 * (a.overlapping.get(b) ?? 0)) / (a.textLength + b.textLength);
  return Math.min(text, (2 * Math.min(a.runs.length, b.runs.length)) / (a.runs.length + b.runs.length));
}

const definitions: Record<string, (ranked: RankedLists, list: Candidate, i: number) => number> = {
  chance: ({ chances }, _, i) => chances[i],
  none: ({ none }) => none,
  isBest: ({ best }, _, i) => flag(best === i),
  agreement: ({ candidates, chances }, list) =>
    candidates.reduce((sum, other, j) => sum + chances[j] * agreement(list, other), 0),
  apart: ({ candidates, chances }, { apart }) =>
    apart.reduce((sum, other) => sum + chances[candidates.indexOf(other)], 0),
  similarityToBest: ({ candidates, best }, { context, middle }) =>
    context.similarity.names(middle, candidates[best].middle),
  distanceToBest: ({ candidates, best }, { context, from }) =>
    context.stats.running.textLength[from] - context.stats.running.textLength[candidates[best].from],
};

/** What the region classifier may read of a ranked list. */
export const RANKED_FEATURES: readonly Feature<RankedLists>[] = [
  ...Object.entries(definitions).map(
    ([name, of]): Feature<RankedLists> => ({
      name: `rank.${name}`,
      of: (ranked, i) => of(ranked, ranked.candidates[i], i),
    }),
  ),
  ...LIST_FEATURES.map(
    ({ name, of }): Feature<RankedLists> => ({ name, of: ({ candidates }, i) => of(candidates, i) }),
  ),
];
export const KNOWN_TO_LIST_CLASSIFIER = byName(RANKED_FEATURES);
