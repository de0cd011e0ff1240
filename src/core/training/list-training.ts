// Trains the list classifiers on the lists of pages whose sites the stages before them had not seen.
import { BoostedTrees, type DecisionTree } from '../classifier/boosted-trees.ts';
import { isPost, recordsOf } from '../segment/records/records.ts';
import type { Contender } from '../segment/skoga/lists/contenders.ts';
import { LIST_FEATURES, STRUCTURE_FEATURES } from '../segment/skoga/lists/list-features.ts';
import {
  type ListClassifiers,
  type ListRanker,
  RANKED_FEATURES,
  type Ranking,
} from '../segment/skoga/lists/ranking.ts';
import { f1Of, matcherOf, type PageResult, RIGHT_F1 } from '../teaching/metrics.ts';
import { type BoostingOptions, scaled } from './boosting.ts';
import { type Contest, type FeatureRow, fitClassifier, fitRanking, inRows, rowOf } from './forests.ts';
import type { TrainingPage } from './training-set.ts';

export type RankedPage = Omit<TrainingPage, 'gold' | 'weight'>;

const RANKER: BoostingOptions = {
  ...{ trees: 120, leaves: 12, rate: 0.16, rows: 24_000, columnShare: 0.2, ridge: 5 },
  ...{ featureCost: 2e-3, depthCost: 5e-5 },
};
const CLASSIFIER: BoostingOptions = {
  ...{ trees: 120, leaves: 4, rate: 0.08, rows: 3000, columnShare: 0.3, ridge: 5 },
  featureCost: 2e-3,
};
/** A list is taught as right where its F1 is this near the best one's. */
const AS_GOOD = 0.005;
/** A page teaches nothing where no list reaches this F1. */
const LEAST_F1 = 0.3;
/** Augmented pages fail in other ways than real ones, so they count for less. */
const MADE_WEIGHT = 0.25;
/** Of the ranker's score, the share of the trees that see only structure. */
const STRUCTURE_SHARE = 0.4;

/** A page's lists, by their features. */
export type RankingExample = Contest<FeatureRow>;

/** A list, by its features, with what each classifier should say of it. */
export interface RegionExample {
  readonly values: FeatureRow;
  readonly weight: number;
  readonly main: number | undefined;
  readonly right: number;
}

const weightOf = ({ isReal }: RankedPage): number => (isReal ? 1 : MADE_WEIGHT);

function resultsOf(page: RankedPage, lists: readonly Contender[]): PageResult[] {
  const match = matcherOf(page);
  return lists.map(({ runs }) => match([{ ...recordsOf(page.analysis, runs), confidence: 1 }]));
}

/** An optional list teaches nothing on a real page without records. Where augmentation emptied the page, it is wrong. */
const isNeutral = ({ isReal }: RankedPage, { expected, right, wrong }: PageResult): boolean =>
  isReal && expected + right + wrong === 0;

export function rankingExampleOf(page: RankedPage, lists: readonly Contender[]): RankingExample {
  const results = resultsOf(page, lists);
  const those = (test: (list: number) => boolean): FeatureRow[] =>
    lists.flatMap((_, i) => (test(i) ? [rowOf(LIST_FEATURES, { lists }, i)] : []));
  if (page.marking.regions.length === 0) {
    // Comments may be the main list of any page.
    const arePosts = ({ runs }: Contender): boolean => runs.every((run) => isPost(page.analysis, run));
    const wrong = those((i) => !isNeutral(page, results[i]) && (page.isReal || !arePosts(lists[i])));
    return { right: [], wrong, weight: weightOf(page) };
  }
  // An optional record costs nothing, but a list is better without one that is doubted or that augmentation added.
  const f1s = results.map((result, i) => {
    const { runs, doubts } = lists[i];
    const wrong = page.isReal && !doubts ? result.wrong : Math.max(result.wrong, runs.length - result.right);
    return f1Of({ ...result, wrong });
  });
  const best = Math.max(...f1s);
  const isRight = (list: number): boolean => f1s[list] >= best - AS_GOOD;
  if (best < LEAST_F1) return { right: [], wrong: [], weight: 0 };
  return { right: those(isRight), wrong: those((i) => !isRight(i)), weight: weightOf(page) };
}

export function regionExamplesOf(page: RankedPage, ranked: Ranking): RegionExample[] {
  if (ranked.lists.length === 0) return [];
  const items = ranked.finalists;
  const results = resultsOf(
    page,
    items.map((item) => ranked.lists[item]),
  );
  const kept = results.filter(({ right, wrong }, i) => i === 0 || right > wrong);
  const total = (count: 'right' | 'wrong'): number => kept.reduce((sum, result) => sum + result[count], 0);
  const isPageRight = f1Of({ ...results[0], right: total('right'), wrong: total('wrong') }) >= RIGHT_F1;
  return items.flatMap((item, i) => {
    if (isNeutral(page, results[i])) return [];
    const isMain = results[i].right > results[i].wrong;
    const main = item === ranked.best ? undefined : +isMain;
    const values = rowOf(RANKED_FEATURES, ranked, item);
    return { values, weight: weightOf(page), main, right: +(isMain && isPageRight) };
  });
}

/**
 * The node scores are mostly right, so trees that may read them learn little else, and repeat their mistakes. The ranker
 * is a mean of such trees and of others that see only a list's structure.
 */
export function fitRanker(examples: readonly RankingExample[]): ListRanker {
  const member = (features: typeof LIST_FEATURES, share: number): DecisionTree[] =>
    fitRanking(examples, inRows(features), RANKER).map((tree) => scaled(tree, share));
  const trees = [...member(LIST_FEATURES, 1 - STRUCTURE_SHARE), ...member(STRUCTURE_FEATURES, STRUCTURE_SHARE)];
  return new BoostedTrees(trees, LIST_FEATURES);
}

export function fitRegionClassifier(examples: readonly RegionExample[]): Omit<ListClassifiers, 'ranker'> {
  const [main, right] = (['main', 'right'] as const).map((target) => {
    const rows = examples.flatMap((row) => (row[target] === undefined ? [] : { ...row, target: row[target] }));
    return new BoostedTrees(fitClassifier(rows, RANKED_FEATURES.keys(), CLASSIFIER), RANKED_FEATURES);
  });
  return { main, right };
}
