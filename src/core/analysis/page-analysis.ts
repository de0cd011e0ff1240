import type { Page } from '../dom/page.ts';
import { type Outline, outlineOf, owners } from './content-tree.ts';
import { type Naming, namingOf } from './naming.ts';
import { Similarity } from './similarity.ts';
import { type Tally, tallyOf } from './subtree-stats.ts';

/** A page's outline with what its subtrees hold and how alike they are: the ground that both methods share. */
export interface Survey {
  readonly outline: Outline;
  /** By page node: the lowest outline node that covers it. */
  readonly owner: Int32Array;
  readonly naming: Naming;
  readonly tally: Tally;
  readonly similarity: Similarity;
}

export function surveyOf(page: Page): Survey {
  const outline = outlineOf(page);
  const owner = owners(outline);
  const naming = namingOf(outline);
  const tally = tallyOf(outline, naming, owner);
  return { outline, owner, naming, tally, similarity: new Similarity(outline, naming, owner, tally.childCount) };
}

/** The characters of a subtree that are not blank, a picture counting as a short word. */
export function massOf({ outline, tally }: Survey, node: number): number {
  return tally.running.mass[outline.end[node]] - tally.running.mass[node];
}
