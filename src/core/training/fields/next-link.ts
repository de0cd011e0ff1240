// Trains the classifier of next links.
import { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { isPaging, NEXT_FEATURES, type NextCandidate, nextCandidatesOf, Sign } from '../../pagination/next-page.ts';
import { markedPageOf } from '../../teaching/example.ts';
import { withoutFragment } from '../../text/addresses.ts';
import type { BoostingOptions } from '../boosting.ts';
import { syntheticPager } from '../made-up/pagers.ts';
import { type FieldExample, type WeightedExample, weighted } from './labels.ts';
import { type Contest, fitRanking } from './ranking.ts';

const OPTIONS: BoostingOptions = { trees: 80, leaves: 6, rate: 0.25, rows: 4000, columnShare: 0.6, ridge: 1 };
const SYNTHETIC_PAGES = 3000;
const SYNTHETIC_WEIGHT = 0.2;

function contestOf(
  candidates: readonly NextCandidate[],
  nextPage: string | null,
  weight: number,
): Contest<NextCandidate>[] {
  const right = candidates.filter(({ address }) => nextPage !== null && address === withoutFragment(nextPage));
  if (nextPage !== null && right.length === 0) return [];
  return [{ right, wrong: candidates.filter((candidate) => !right.includes(candidate)), weight }];
}

function contestsOn(example: WeightedExample): Contest<NextCandidate>[] {
  const page = markedPageOf(example);
  const { nextPage, weight, url, marking } = example;
  // Its records are not labelled, and the record model may or may not find them.
  if (nextPage !== undefined)
    return [true, false].flatMap((hasList) => contestOf(nextCandidatesOf(page, hasList), nextPage, weight / 2));
  const candidates = url === undefined ? [] : nextCandidatesOf(page, marking.regions.length > 0);
  if (marking.regions.length === 0)
    return contestOf(
      candidates.filter(({ address }) => !isPaging(address)),
      null,
      weight,
    );
  // A list that declares its next page teaches the other signs, with the declaration hidden.
  const declared = candidates.find(({ signs, address }) => signs & Sign.head && isPaging(address));
  const hidden = candidates.map((candidate) => ({ ...candidate, signs: candidate.signs & ~(Sign.head | Sign.rel) }));
  const both = [candidates, hidden.filter(({ signs }) => signs % Sign.run !== 0)];
  return declared ? both.flatMap((rivals) => contestOf(rivals, declared.address, weight)) : [];
}

/** Undefined where no page labels its next link. */
export function trainNextLink(examples: readonly FieldExample[]): BoostedTrees<NextCandidate> | undefined {
  if (examples.every(({ nextPage }) => nextPage === undefined)) return undefined;
  const synthetic = Array.from({ length: SYNTHETIC_PAGES }, (_, seed) => {
    const example = syntheticPager(seed);
    return contestOf(
      nextCandidatesOf(markedPageOf(example), example.hasList),
      example.nextPage ?? null,
      SYNTHETIC_WEIGHT,
    );
  });
  const contests = [...weighted(examples).flatMap(contestsOn), ...synthetic.flat()];
  return new BoostedTrees(fitRanking(contests, [...NEXT_FEATURES.values()], OPTIONS), NEXT_FEATURES);
}
