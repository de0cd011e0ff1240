// Which lists are the page's main ones, and the chance that each is right.
import { chanceOf, FeatureCache } from '../../classifier/boosted-trees.ts';
import { NONE } from '../../dom/page.ts';
import type { DecodedPage, Proposal } from './decode.ts';
import { groupingsOf, labelsOf } from './labels.ts';
import { type Candidate, candidatesOf } from './lists/candidates.ts';
import { type RankedLists, rank } from './lists/ranking.ts';
import type { ListClassifiers, SkogaModel } from './model.ts';

export interface Accepted {
  readonly grouping: Proposal;
  readonly confidence: number;
}

/** A region with less chance than this of being a main list is none. */
const LEAST_MAIN_CHANCE = 0.45;
/** Turns the decoder's margin into a confidence, where no classifier gives one. */
const ODDS_PER_MARGIN = 3;

/** The best list, then the decoder's regions that lie apart from it. */
export function contendersOf({ candidates, best }: RankedLists): number[] {
  const apart = candidates[best].apart.filter(({ proposal }) => proposal);
  return [best, ...apart.map((other) => candidates.indexOf(other))];
}

function proposalOf({ proposal, context: { tree }, root, runs }: Candidate): Proposal {
  return proposal ?? { ...groupingsOf(tree, labelsOf(tree, [{ root, runs }]))[0], decoded: runs, adapted: false };
}

function byRanking(page: DecodedPage, { ranker, main, right }: ListClassifiers): Accepted[] {
  if (!page.scores) return [];
  const ranked = rank(candidatesOf(page, page.scores), ranker);
  const { candidates, best } = ranked;
  if (best === NONE) return [];
  // The SVM knows what a user's examples say of this page, and the ranker does not.
  const items = page.adapted
    ? [...candidates.keys()].filter((i) => candidates[i].proposal?.adapted === false)
    : contendersOf(ranked);
  const standing = ([item, confidence]: [number, number]): number =>
    item === best ? Number.MAX_VALUE : candidates[item].textLength * confidence;
  const cache = new FeatureCache(ranked, main.known);
  return items
    .filter((item) => item === best || chanceOf(main.score(cache, item)) >= LEAST_MAIN_CHANCE)
    .map((item): [number, number] => [item, chanceOf(right.score(cache, item))])
    .sort((a, b) => standing(b) - standing(a))
    .map(([item, confidence]) => ({ grouping: proposalOf(candidates[item]), confidence }));
}

/** Best first. */
export function selectRegions(page: DecodedPage, { listClassifiers }: SkogaModel): Accepted[] {
  const standing = ({ grouping, confidence }: Accepted): number =>
    confidence * grouping.decoded.flat().reduce((sum, node) => sum + page.context.textLength(node), 0);
  const trusted = page.proposals
    .filter(({ adapted }) => adapted || !listClassifiers)
    .map((grouping) => ({ grouping, confidence: chanceOf(ODDS_PER_MARGIN * page.marginOf(grouping)) }))
    .sort((a, b) => standing(b) - standing(a));
  return listClassifiers ? [...trusted, ...byRanking(page, listClassifiers)] : trusted;
}
