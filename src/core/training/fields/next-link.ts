// Trains the classifier of next links.

import { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { NEXT_FEATURES, type NextCandidate, nextCandidatesOf } from '../../pagination/next-page.ts';
import { isPaging, Sign } from '../../pagination/signs.ts';
import { markedPageOf } from '../../teaching/example.ts';
import { withoutFragment } from '../../text/addresses.ts';
import type { BoostingOptions } from '../boosting.ts';
import { type Contest, fitRanking } from '../forests.ts';
import { madeUpPager } from '../made-up/pagers.ts';
import { type FieldExample, type WeightedExample, weighted } from './labels.ts';

const OPTIONS: BoostingOptions = { trees: 80, leaves: 6, rate: 0.25, rows: 4000, columnShare: 0.6, ridge: 1 };
/** For each page that labels its next link. */
const MADE_UP = 30;
const MADE_UP_WEIGHT = 0.2;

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
  const labelled = examples.filter(({ nextPage }) => nextPage !== undefined).length;
  if (labelled === 0) return undefined;
  const madeUp = Array.from({ length: MADE_UP * labelled }, (_, seed) => {
    const example = madeUpPager(seed);
    return contestOf(
      nextCandidatesOf(markedPageOf(example), example.hasList),
      example.nextPage ?? null,
      MADE_UP_WEIGHT,
    );
  });
  const contests = [...weighted(examples).flatMap(contestsOn), ...madeUp.flat()];
  return new BoostedTrees(fitRanking(contests, [...NEXT_FEATURES.values()], OPTIONS), NEXT_FEATURES);
}
