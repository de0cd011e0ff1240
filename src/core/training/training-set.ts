// What a general model learns from: a corpus's pages, and the same pages augmented.

import { Keyword } from '../analysis/keywords.ts';
import { hashText, mix } from '../hashing.ts';
import type { Example } from '../teaching/example.ts';
import { type GoldLabels, goldLabelsOf } from '../teaching/gold-labels.ts';
import {
  grouped,
  openingApart,
  rowsOfParts,
  runTogether,
  tablesOfParts,
  threaded,
  transposed,
  unwrapped,
} from './augmentation/arrangements.ts';
import {
  alone,
  asArticle,
  datedLines,
  doubled,
  emptied,
  headedBlocks,
  indexed,
  plainItems,
  plainLines,
  plainRows,
  plainTerms,
  pruned,
  shortened,
  striped,
  tabulated,
  titlesOnly,
  uneven,
  unnamed,
  withInnerLists,
  withoutTableTags,
} from './augmentation/contents.ts';
import {
  besideCategories,
  besideNotices,
  interrupted,
  underMegaMenu,
  withSuggestions,
} from './augmentation/distractions.ts';
import { type Augmentation, draftOf, exampleOfDraft } from './augmentation/draft.ts';
import { type FieldExample, weighted } from './fields/labels.ts';
import type { LabelledItem } from './item.ts';
import type { WantedTable } from './keys/tables.ts';
import { Dice } from './made-up/dice.ts';

export interface CorpusExample extends FieldExample {
  /** The table that a user would ask of the page. */
  readonly wanted?: WantedTable;
  /** A page about one thing has only this. */
  readonly labelledItem?: LabelledItem;
}

export interface TrainingPage extends Example {
  readonly gold: GoldLabels;
  readonly weight: number;
  /** All of a site's pages, and what is made from them, share a fold. */
  readonly fold: number;
  readonly isReal: boolean;
}

export const FOLDS = 4;

/** `salt` gives another division, so that the folds inside a cross-validation differ from its own. */
export const foldOf = (site: string, folds: number, salt = 0): number => (mix(hashText(site), salt) >>> 8) % folds;

/** Augmentations to apply one after another, and how often they are tried on a page. */
export type Recipe = readonly [steps: readonly Augmentation[], rate: number];

const POST_RECIPES: readonly Recipe[] = [
  [[threaded], 1],
  [[pruned, threaded], 1],
  [[pruned, openingApart], 1],
  [[openingApart], 1],
];
/** Most begin with `pruned`, since a whole page costs several times as much to learn from. */
const RECIPES: readonly Recipe[] = [
  [[unwrapped], 0.3],
  [[runTogether], 0.2],
  [[rowsOfParts], 0.2],
  [[transposed], 0.15],
  [[grouped], 0.15],
  [[titlesOnly], 0.1],
  [[indexed, grouped], 0.05],
  [[shortened], 0.3],
  [[emptied], 0.15],
  [[asArticle], 0.1],
  [[headedBlocks], 0.15],
  [[datedLines], 0.08],
  [[alone], 0.1],
  [[pruned, unwrapped], 0.3],
  [[pruned, runTogether], 0.3],
  [[pruned, rowsOfParts], 0.2],
  [[pruned, transposed], 0.2],
  [[pruned, grouped], 0.2],
  [[pruned, interrupted], 0.2],
  [[pruned, striped], 0.1],
  [[pruned, doubled], 0.15],
  [[pruned, tablesOfParts], 0.1],
  [[pruned, titlesOnly], 0.1],
  [[pruned, titlesOnly, grouped], 0.1],
  [[pruned, indexed], 0.04],
  [[pruned, asArticle], 0.4],
  [[pruned, withInnerLists], 0.2],
  [[pruned, uneven], 0.2],
  [[pruned, uneven, grouped], 0.1],
  [[pruned, withSuggestions], 0.5],
  [[pruned, besideNotices], 0.1],
  [[pruned, emptied, underMegaMenu], 0.1],
  [[pruned, shortened, underMegaMenu], 0.1],
  [[pruned, shortened, besideCategories], 0.15],
  [[pruned, tabulated, interrupted], 0.15],
  [[pruned, tabulated, striped], 0.2],
  [[pruned, tabulated, shortened], 0.2],
  [[pruned, tabulated, withoutTableTags], 0.15],
  [[pruned, tabulated, besideNotices], 0.15],
  [[pruned, plainItems], 0.3],
  [[pruned, plainItems, interrupted], 0.2],
  [[pruned, plainItems, shortened], 0.15],
  [[pruned, plainItems, striped], 0.1],
  [[pruned, plainItems, unwrapped], 0.2],
  [[pruned, plainItems, grouped], 0.15],
  [[pruned, plainItems, transposed], 0.2],
  [[pruned, plainItems, withSuggestions], 0.3],
  [[pruned, plainItems, besideNotices], 0.1],
  [[pruned, plainItems, shortened, besideCategories], 0.1],
  [[pruned, plainItems, doubled], 0.1],
  [[pruned, plainLines], 0.3],
  [[pruned, plainRows], 0.6],
  [[pruned, plainTerms], 0.1],
  [[pruned, headedBlocks], 0.3],
  [[pruned, datedLines], 0.1],
];
const ALSO_UNNAMED = 0.2;
const ALSO_ALONE = 0.1;
const MADE_WEIGHT = 0.25;

function holdsPosts({ analysis: { stats, owner }, marking }: Example): boolean {
  const records = marking.regions.flat();
  const keywords = (at: number): number => stats.ownKeywords[owner[at]] | stats.innerKeywords[owner[at]];
  const posts = records.filter((nodes) =>
    nodes.some((at) => keywords(at) & Keyword.author && keywords(at) & Keyword.post),
  );
  return posts.length > records.length / 2;
}

export function applied(example: Example, steps: readonly Augmentation[], dice: Dice): Example | undefined {
  let made = example;
  for (const [i, step] of steps.entries()) {
    const draft = draftOf(made);
    if (!step(draft, dice)) return undefined;
    if (i === steps.length - 1) {
      if (dice.chance(ALSO_UNNAMED)) unnamed(draft, dice);
      if (dice.chance(ALSO_ALONE)) alone(draft, dice);
    }
    made = exampleOfDraft(draft);
  }
  return made;
}

function augmented(example: Example, share: number, dice: Dice): Example[] {
  // A page without records has no list to show in another way.
  if (example.marking.regions.length === 0) return [applied(example, [unnamed], dice) as Example];
  const recipes = holdsPosts(example) ? [...POST_RECIPES, ...RECIPES] : RECIPES;
  return recipes.flatMap(([steps, rate]) => (dice.chance(rate * share) && applied(example, steps, dice)) || []);
}

export function trainingSetOf(examples: readonly CorpusExample[]): TrainingPage[] {
  const dice = new Dice(examples.length);
  return weighted(examples).flatMap((example) => {
    const fold = foldOf(example.site, FOLDS, 1);
    return [example, ...augmented(example, example.weight, dice)].map(({ analysis, marking }, i) => ({
      analysis,
      marking,
      gold: goldLabelsOf(analysis, marking),
      weight: i === 0 ? example.weight : MADE_WEIGHT,
      fold,
      isReal: i === 0,
    }));
  });
}
