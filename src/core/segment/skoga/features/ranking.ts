// Lists are often numbered by hand, and then the numbers say where each record begins.
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';

/** A rank is followed by the next one within this many siblings. */
const MOST_PARTS = 16;

export interface Ranking {
  /** By parent: how many children start with a number that is one more or less than a near sibling's. */
  readonly count: Int32Array;
  /** By node: how many siblings back such a child last stood, or `NONE`. */
  readonly phase: Int32Array;
}

export function rankingOf({ tree: { size, parent, previous }, stats: { firstNumber } }: PageAnalysis): Ranking {
  const count = new Int32Array(size);
  const phase = new Int32Array(size).fill(NONE);
  for (let node = 1; node < size; node++) {
    if (firstNumber[node] < 2) continue;
    for (let at = previous[node], left = MOST_PARTS; at !== NONE && left > 0; at = previous[at], left--) {
      if (firstNumber[at] !== firstNumber[node] - 1) continue;
      phase[at] = phase[node] = 0;
      break;
    }
  }
  for (let node = 1; node < size; node++) {
    if (phase[node] === 0) count[parent[node]]++;
    else if (previous[node] !== NONE && phase[previous[node]] !== NONE) phase[node] = phase[previous[node]] + 1;
  }
  return { count, phase };
}
