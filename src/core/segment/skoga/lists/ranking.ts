// Beyond the paper: a page's lists compete with one another, and with "no list", to be its main one.
import { type BoostedTrees, chanceOf, FeatureCache } from '../../../classifier/boosted-trees.ts';
import { byName, type Feature, type Features, flag } from '../../../classifier/feature.ts';
import type { Contender } from './contenders.ts';
import { LIST_FEATURES } from './list-features.ts';

export type ListRanker = BoostedTrees<Pick<Ranking, 'lists'>>;

export interface ListClassifiers {
  /** Picks the first list. */
  readonly ranker: ListRanker;
  /** For each other list: whether most of its records are main records. */
  readonly main: BoostedTrees<Ranking>;
  /** Whether a list is right, and nothing is missing beside it. */
  readonly right: BoostedTrees<Ranking>;
}

export class Ranking {
  readonly lists: readonly Contender[];
  /** The chance that each is the best answer, and that none is. They sum to 1. */
  readonly chances: readonly number[];
  readonly none: number;
  /** The index of the likeliest list, even where none is likelier still. -1 where there are no lists. */
  readonly best: number;
  private readonly caches: readonly FeatureCache<Ranking>[];

  constructor(lists: readonly Contender[], ranker: ListRanker) {
    this.lists = lists;
    this.caches = lists.map(() => new FeatureCache<Ranking>(this, RANKED_FEATURES));
    const odds = lists.map((_, i) => Math.exp(ranker.score(this.caches[i], i)));
    const total = odds.reduce((sum, one) => sum + one, 1);
    this.chances = odds.map((one) => one / total);
    this.none = 1 / total;
    this.best = odds.indexOf(Math.max(...odds));
  }

  /** The log odds that one of the lists is the main one. */
  get odds(): number {
    return Math.log((1 - this.none) / this.none);
  }

  /** The best list, then the decoder's regions that lie apart from it. */
  get finalists(): number[] {
    const apart = this.lists[this.best].apart.filter(({ isDecoded }) => isDecoded);
    return [this.best, ...apart.map((other) => this.lists.indexOf(other))];
  }

  chanceBy(classifier: BoostedTrees<Ranking>, list: number): number {
    return chanceOf(classifier.score(this.caches[list], list));
  }
}

/** How far two lists cover the same text with as many records. */
function agreement(a: Contender, b: Contender): number {
  const text = a === b ? 1 : (2 * (a.overlapping.get(b) ?? 0)) / (a.textLength + b.textLength);
  return Math.min(text, (2 * Math.min(a.runs.length, b.runs.length)) / (a.runs.length + b.runs.length));
}

const definitions: Record<string, (ranked: Ranking, list: Contender, i: number) => number> = {
  chance: ({ chances }, _, i) => chances[i],
  none: ({ none }) => none,
  isBest: ({ best }, _, i) => flag(best === i),
  agreement: ({ lists, chances }, list) =>
    lists.reduce((sum, other, j) => sum + chances[j] * agreement(list, other), 0),
  apart: ({ lists, chances }, { apart }) => apart.reduce((sum, other) => sum + chances[lists.indexOf(other)], 0),
  similarityToBest: ({ lists, best }, { context, middle }) => context.similarity.names(middle, lists[best].middle),
  distanceToBest: ({ lists, best }, { context, from }) =>
    context.stats.running.textLength[from] - context.stats.running.textLength[lists[best].from],
};

/** What the list classifiers may read. The ranker's features come first, so that one cache serves both. */
export const RANKED_FEATURES: Features<Ranking> = byName([
  ...LIST_FEATURES.values(),
  ...Object.entries(definitions).map(
    ([name, of]): Feature<Ranking> => ({ name: `rank.${name}`, of: (ranked, i) => of(ranked, ranked.lists[i], i) }),
  ),
]);
