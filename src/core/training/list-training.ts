// Trains the list classifiers on the lists of pages whose sites the stages before them had not seen.
import { BoostedTrees, type DecisionTree } from '../classifier/boosted-trees.ts';
import type { Feature } from '../classifier/feature.ts';
import { recordsOf } from '../segment/records/records.ts';
import type { Contender } from '../segment/skoga/lists/contenders.ts';
import { LIST_FEATURES, STRUCTURE_FEATURES } from '../segment/skoga/lists/list-features.ts';
import {
  KNOWN_TO_LIST_CLASSIFIER,
  KNOWN_TO_RANKER,
  type ListClassifiers,
  type ListRanker,
  RANKED_FEATURES,
  type Ranking,
} from '../segment/skoga/lists/ranking.ts';
import { f1Of, matcherOf, type PageResult, RIGHT_F1 } from '../teaching/metrics.ts';
import { type BoostingOptions, boost, type Dataset } from './boosting.ts';
import { binned } from './dataset.ts';
import type { TrainingPage } from './training-set.ts';

const RANKER: BoostingOptions = {
  ...{ trees: 200, leaves: 12, rate: 0.1, rows: 8000, columnShare: 0.2, ridge: 5 },
  ...{ featureCost: 1e-3, depthCost: 5e-5 },
};
const CLASSIFIER: BoostingOptions = {
  ...{ trees: 120, leaves: 4, rate: 0.08, rows: 3000, columnShare: 0.3, ridge: 5 },
  featureCost: 2e-3,
};
/** A list whose F1 is lower than the best one's by this much is e times less wanted. */
const TEMPERATURE = 0.01;
/** A page teaches nothing where no list reaches this F1. */
const LEAST_F1 = 0.3;
/** Augmented pages fail in other ways than real ones, so they count for less. */
const MADE_WEIGHT = 0.18;
/** Of the ranker's score, the share of the trees that see only structure. */
const STRUCTURE_SHARE = 0.3;

/** A list, by its features, with what each classifier should say of it. */
interface ListRow<Target extends string> {
  readonly values: Float64Array;
  readonly weight: number;
  readonly targets: Readonly<Partial<Record<Target, number>>>;
}

/** The lists of one page. */
export type RankingExample = readonly ListRow<'rank'>[];
export type RegionExample = ListRow<'main' | 'right'>;

const valuesOf = <Subject>(features: readonly Feature<Subject>[], subject: Subject, item: number): Float64Array =>
  Float64Array.from(features, ({ of }) => of(subject, item));

const weightOf = ({ isReal }: TrainingPage): number => (isReal ? 1 : MADE_WEIGHT);

function resultsOf(page: TrainingPage, lists: readonly Contender[]): PageResult[] {
  const match = matcherOf(page);
  return lists.map(({ runs }) => match([{ ...recordsOf(page.analysis, runs), confidence: 1 }]));
}

/** An optional list teaches nothing on a real page without records. Where augmentation emptied the page, it is wrong. */
const isNeutral = ({ isReal }: TrainingPage, { expected, right, wrong }: PageResult): boolean =>
  isReal && expected + right + wrong === 0;

export function rankingExampleOf(page: TrainingPage, lists: readonly Contender[]): RankingExample {
  const results = resultsOf(page, lists);
  const hasRecords = page.marking.regions.length > 0;
  // An optional record costs nothing, but a list is better without one that is doubted or that augmentation added.
  const f1s = results.map((result, i) => {
    const { runs, doubts } = lists[i];
    const wrong = page.isReal && !doubts ? result.wrong : Math.max(result.wrong, runs.length - result.right);
    return f1Of({ ...result, wrong });
  });
  const best = Math.max(...f1s);
  if (hasRecords && best < LEAST_F1) return [];
  const wanted = f1s.map((f1) => Math.exp((f1 - best) / TEMPERATURE));
  const total = wanted.reduce((sum, one) => sum + one, 0);
  return lists.flatMap((_, i) =>
    isNeutral(page, results[i])
      ? []
      : {
          values: valuesOf(LIST_FEATURES, { lists }, i),
          weight: weightOf(page),
          targets: { rank: hasRecords ? wanted[i] / total : 0 },
        },
  );
}

export function regionExamplesOf(page: TrainingPage, ranked: Ranking): RegionExample[] {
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
    const targets = { main: item === ranked.best ? undefined : Number(isMain), right: Number(isMain && isPageRight) };
    return { values: valuesOf(RANKED_FEATURES, ranked, item), weight: weightOf(page), targets };
  });
}

function treesFor<Target extends string>(
  features: readonly { readonly name: string }[],
  examples: readonly ListRow<Target>[],
  target: Target,
  options: BoostingOptions,
  chancesOf?: Dataset['chancesOf'],
): DecisionTree[] {
  const rows = examples.filter(({ targets }) => targets[target] !== undefined);
  const data = {
    ...binned(
      features.map(({ name }) => name),
      rows.map(({ values }) => values),
    ),
    targets: Float32Array.from(rows, ({ targets }) => targets[target] as number),
    weights: Float32Array.from(rows, ({ weight }) => weight),
    chancesOf,
  };
  return boost(data, options);
}

/** A page's lists compete with one another and with "no list", whose score is 0. */
const softmaxOver =
  (examples: readonly RankingExample[]) =>
  (scores: Float64Array): Float64Array => {
    const chances = scores.map(Math.exp);
    let start = 0;
    for (const { length } of examples) {
      const odds = chances.subarray(start, start + length);
      const total = odds.reduce((sum, one) => sum + one, 1);
      for (let i = 0; i < length; i++) odds[i] /= total;
      start += length;
    }
    return chances;
  };

const scaled = (tree: DecisionTree, factor: number): DecisionTree =>
  typeof tree === 'number'
    ? Number((tree * factor).toFixed(3))
    : [tree[0], scaled(tree[1], factor), scaled(tree[2], factor)];

/**
 * The node scores are mostly right, so trees that may read them learn little else, and repeat their mistakes. The ranker
 * is a mean of such trees and of others that see only a list's structure.
 */
export function fitRanker(examples: readonly RankingExample[]): ListRanker {
  const member = (features: typeof LIST_FEATURES, share: number): DecisionTree[] =>
    treesFor(features, examples.flat(), 'rank', RANKER, softmaxOver(examples)).map((tree) => scaled(tree, share));
  const trees = [...member(LIST_FEATURES, 1 - STRUCTURE_SHARE), ...member(STRUCTURE_FEATURES, STRUCTURE_SHARE)];
  return new BoostedTrees(trees, KNOWN_TO_RANKER);
}

export function fitRegionClassifier(examples: readonly RegionExample[]): Omit<ListClassifiers, 'ranker'> {
  const [main, right] = (['main', 'right'] as const).map(
    (target) => new BoostedTrees(treesFor(RANKED_FEATURES, examples, target, CLASSIFIER), KNOWN_TO_LIST_CLASSIFIER),
  );
  return { main, right };
}
