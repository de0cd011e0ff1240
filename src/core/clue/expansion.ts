// Section 2, Record Segmentation, steps (1) to (3): the distance between candidate records, and the optimal expansion.
//
// Departures: the paper's 2(l − 1) expansions are none at l = 1, so all l + 1 windows are tried; records may differ in
// length, so l is the median distance; and two tie-breaks follow the paper's.
import { nextSibling } from '../outline/outline.ts';
import type { Survey } from '../outline/survey.ts';
import { Font } from '../outline/tally.ts';
import { NONE } from '../page/page.ts';
import { likeness } from './likeness.ts';
import { isSeparator, separation } from './separators.ts';

/** The most siblings that are looked at on either side of a candidate. */
const LONGEST_DISTANCE = 32;
/** Each criterion is a sum over the records, so this is a part of one comparison. */
const TIE = 0.3;
/** What an expansion adds must be this similar from record to record, or it is adverts and headings. */
const RECURRING = 0.25;

/** A candidate with its siblings on either side, nearest first, as far as the next candidate and without separators. */
export interface Neighbourhood {
  readonly node: number;
  readonly left: readonly number[];
  readonly right: readonly number[];
  /** Whether the siblings on the right lead to the next candidate. */
  readonly joined: boolean;
}

/** How many siblings a record takes on either side of its candidate. */
export interface Expansion {
  readonly left: number;
  readonly right: number;
}

export function neighbourhoodsOf(survey: Survey, candidates: readonly number[]): Neighbourhood[] {
  const { outline } = survey;
  return candidates.map((node, i) => {
    const [floor, ceiling] = [candidates[i - 1] ?? 0, candidates[i + 1] ?? outline.size];
    const [left, right]: number[][] = [[], []];
    for (let at = outline.previous[node]; at > floor && left.length < LONGEST_DISTANCE; at = outline.previous[at])
      if (!isSeparator(survey, at)) left.push(at);
    let at = nextSibling(outline, node);
    for (
      ;
      at !== NONE && at !== ceiling && outline.end[at] <= ceiling && right.length < LONGEST_DISTANCE;
      at = nextSibling(outline, at)
    )
      if (!isSeparator(survey, at)) right.push(at);
    return { node, left, right, joined: at === ceiling };
  });
}

/** The sibling at an offset from the candidate, which is negative on its left. */
export function siblingAt({ node, left, right }: Neighbourhood, offset: number): number | undefined {
  return offset === 0 ? node : offset < 0 ? left[-offset - 1] : right[offset - 1];
}

/** Step (1). It is 0 where the candidates have only separators between them. */
function distanceOf(hoods: readonly Neighbourhood[]): number {
  const gaps = hoods.filter(({ joined }) => joined).map(({ right }) => right.length);
  return gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0;
}

type Criterion = (expansion: Expansion) => number;

/** Compares what the expansion adds to each record with what it adds to the next. */
function bySimilarity(
  hoods: readonly Neighbourhood[],
  distance: number,
  measure: (a: number, b: number) => number,
): Criterion {
  const byOffset = Array.from({ length: 2 * distance + 1 }, (_, slot) => {
    let sum = 0;
    for (let i = 1; i < hoods.length && slot !== distance; i++) {
      const [a, b] = [siblingAt(hoods[i - 1], slot - distance), siblingAt(hoods[i], slot - distance)];
      if (a !== undefined && b !== undefined) sum += measure(a, b);
    }
    return sum;
  });
  return ({ left, right }) => byOffset.slice(distance - left, distance + right + 1).reduce((a, b) => a + b);
}

function byFirstNode(hoods: readonly Neighbourhood[], measure: (node: number) => number): Criterion {
  return ({ left }) =>
    hoods.reduce((sum, hood) => {
      const first = siblingAt(hood, -left);
      return first === undefined ? sum : sum + measure(first);
    }, 0);
}

/** Steps (2) and (3). Undefined where each candidate is a proper record as it stands. */
export function optimalExpansion(survey: Survey, hoods: readonly Neighbourhood[]): Expansion | undefined {
  const distance = distanceOf(hoods);
  if (distance === 0) return undefined;
  const similarity = bySimilarity(hoods, distance, (a, b) => likeness(survey, a, b));
  const criteria: Criterion[] = [
    similarity,
    bySimilarity(hoods, distance, (a, b) => survey.similarity.structure(a, b)),
    byFirstNode(hoods, (node) => separation(survey, node)),
    // A record opens with its picture or its title, and the clue comes late.
    byFirstNode(hoods, (node) => Number((survey.tally.fonts[node] & (Font.IMAGE | Font.HEADING)) !== 0)),
    ({ left }) => left,
  ];
  let best = Array.from({ length: distance + 1 }, (_, left) => ({ left, right: distance - left }));
  for (const criterion of criteria) {
    const values = best.map(criterion);
    const highest = Math.max(...values);
    best = best.filter((_, i) => values[i] >= highest - TIE);
  }
  return similarity(best[0]) >= RECURRING * distance * (hoods.length - 1) ? best[0] : undefined;
}
