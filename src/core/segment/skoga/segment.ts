// A page's way through the model: nodes are scored, the tree is labelled, and the lists are ranked.

import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { chanceOf } from '../../classifier/boosted-trees.ts';
import type { Scope } from '../../options.ts';
import { type Segmentation, withoutOverlaps } from '../region.ts';
import { type DecodedPage, decode } from './decode.ts';
import { Context } from './features/context.ts';
import { type Grouping, labelsOf, regionOf } from './labels.ts';
import { contendersOf } from './lists/contenders.ts';
import { type ListClassifiers, Ranking } from './lists/ranking.ts';
import { sideLists } from './lists/side-lists.ts';
import { type NodeClassifiers, scoreNodes } from './node-scores.ts';
import type { Svm } from './svm.ts';

/** The SVM, and the classifiers before and after it. A model that was trained from a few pages alone has none. */
export interface SkogaModel {
  readonly svm: Svm;
  readonly nodeClassifiers?: NodeClassifiers;
  readonly listClassifiers?: ListClassifiers;
}

/** A list with less chance than this of being a main one is none. */
const LEAST_MAIN_CHANCE = 0.45;
/** Turns the decoder's margin into a confidence, where no classifier gives one. */
const ODDS_PER_MARGIN = 3;
const MOST_COMPARED = 10;
const LEAST_ADAPTED_SIMILARITY = 0.6;

/** Best first, each with its confidence. */
function byMargin({ context, marginOf }: DecodedPage, lists: readonly Grouping[]): [Grouping, number][] {
  const standing = ([{ runs }, confidence]: [Grouping, number]): number =>
    confidence * runs.flat().reduce((sum, node) => sum + context.textLength(node), 0);
  return lists
    .map((list): [Grouping, number] => [list, chanceOf(ODDS_PER_MARGIN * marginOf(list))])
    .sort((a, b) => standing(b) - standing(a));
}

function byRanking(
  page: DecodedPage,
  ranking: Ranking,
  { main, right }: ListClassifiers,
  listOdds: number,
): [Grouping, number][] {
  const { lists, best, odds } = ranking;
  // On a page that looks like a list, the best one stands even where the ranker doubts it.
  if (odds + (page.isAdapted ? 0 : Math.max(0, listOdds)) <= 0) return [];
  // The SVM knows what a user's examples say of this page, and the ranker does not.
  const finalists = page.isAdapted ? [...lists.keys()].filter((i) => lists[i].isDecoded) : ranking.finalists;
  const standing = ([i, confidence]: [number, number]): number =>
    i === best ? Number.MAX_VALUE : lists[i].textLength * confidence;
  return finalists
    .filter((i) => i === best || ranking.chanceBy(main, i) >= LEAST_MAIN_CHANCE)
    .map((i): [number, number] => [i, ranking.chanceBy(right, i)])
    .sort((a, b) => standing(b) - standing(a))
    .map(([i, confidence]) => [lists[i], confidence]);
}

/** Best first, each with its confidence. */
export function mainLists(
  page: DecodedPage,
  classifiers?: ListClassifiers,
  listOdds = 0,
): { lists: [Grouping, number][]; rankerOdds?: number } {
  const { context, scores } = page;
  const ranking = scores && classifiers && new Ranking(contendersOf(page, scores), classifiers.ranker);
  const found = ranking ? byRanking(page, ranking, classifiers, listOdds) : byMargin(page, page.decoded);
  const adapted = byMargin(page, page.adapted);
  if (adapted.length === 0) return { lists: found, rankerOdds: page.isAdapted ? undefined : ranking?.odds };
  // On a page that has a list that the model was adapted to, whatever is unlike it is noise.
  const firsts = adapted.slice(0, MOST_COMPARED).map(([{ runs }]) => runs[0][0]);
  const isLike = ([{ runs }]: [Grouping, number]): boolean =>
    firsts.some((first) => context.similarity.names(first, runs[0][0]) >= LEAST_ADAPTED_SIMILARITY);
  return { lists: [...adapted, ...found.filter(isLike)] };
}

/** What the guess of a page's type has found out. */
export interface Prior {
  readonly context: Context;
  /** The log odds that the page has a main list. */
  readonly listOdds: number;
}

export function segmentBySkoga(
  analysis: PageAnalysis,
  model: SkogaModel,
  scope: Scope = 'main',
  prior?: Prior,
): Segmentation {
  const { tree } = analysis;
  const page = decode(scoreNodes(prior?.context ?? new Context(analysis), model.nodeClassifiers), model.svm);
  const { lists: main, rankerOdds } = mainLists(page, model.listClassifiers, prior?.listOdds);
  const groupings = main.map(([list]) => list);
  const sides = scope === 'all' ? sideLists(page, groupings) : [];
  // A side list is the main one only where the list that was given is not, or where one was missed.
  const doubt = main.length > 0 ? 1 - main[0][1] : chanceOf(rankerOdds ?? 0);
  const regions = [
    ...main.map(([list, confidence]) => regionOf(analysis, list, 'main', confidence)),
    ...sides.map(([list, chance]) => regionOf(analysis, list, 'secondary', doubt * chance)),
  ];
  return {
    regions: withoutOverlaps(tree.page, regions),
    labels: labelsOf(tree, [...groupings, ...sides.map(([list]) => list)]),
    rankerOdds,
  };
}
