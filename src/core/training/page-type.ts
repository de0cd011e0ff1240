// Trains the classifiers of a page's type.

import { BoostedTrees, type DecisionTree } from '../classifier/boosted-trees.ts';
import { Context } from '../segment/skoga/features/context.ts';
import type { PageTypeModel } from '../sources/page-type/decision.ts';
import { PAGE_TYPE_FEATURES, PageSurvey } from '../sources/page-type/features.ts';
import { type Example, exampleOf, pageOf } from '../teaching/example.ts';
import type { PageType } from '../types.ts';
import {
  alone,
  datedLines,
  emptied,
  headedBlocks,
  plainItems,
  pruned,
  shortened,
  tabulated,
  unnamed,
  withProse,
} from './augmentation/contents.ts';
import { withSuggestions } from './augmentation/distractions.ts';
import { type BoostingOptions, scaled } from './boosting.ts';
import { weighted } from './fields/labels.ts';
import { fitClassifier, rowOf } from './forests.ts';
import { Dice } from './made-up/dice.ts';
import { madeUpPageOf } from './made-up/pages.ts';
import { ORIGIN } from './made-up/records.ts';
import { madeUpExample } from './made-up/writers.ts';
import { applied, type CorpusExample, type Recipe } from './training-set.ts';

const LIST_OPTIONS: BoostingOptions = {
  ...{ trees: 240, leaves: 8, rate: 0.13, rows: 4000, columnShare: 0.2, ridge: 3 },
  featureCost: 3e-4,
};
const ITEM_OPTIONS: BoostingOptions = { ...LIST_OPTIONS, trees: 80, leaves: 6, rate: 0.15 };
const STATED_OPTIONS: BoostingOptions = { ...LIST_OPTIONS, trees: 100, leaves: 4, columnShare: 0.5 };
/** The shares of the two forests that say whether a page is a list. */
const [WHOLE_SHARE, STATED_SHARE] = [0.7, 0.5];
const STATED = /^declared|^address/;
const MADE_UP_PAGES: Readonly<Record<PageType, number>> = { list: 1300, item: 1400, other: 600 };
/** Made-up pages have addresses that say nothing, or none. */
const ADDRESSES = [undefined, `${ORIGIN}/ba`, undefined, `${ORIGIN}/ba/tol`, `${ORIGIN}/ba/tol/mi`];
const MADE_WEIGHT = 0.25;
/** A page without records may be about one thing too, so it is weak evidence for `other`. */
const UNMARKED_WEIGHT = 0.15;
/** A JSON answer, read as a page, is one text. */
const FEWEST_NODES = 4;

const RECIPES: readonly Recipe[] = [
  [[emptied], 0.5],
  [[shortened], 0.2],
  [[withProse], 1],
  [[withProse, withProse], 0.5],
  [[alone], 0.1],
  [[pruned], 0.2],
  [[pruned, unnamed], 0.1],
  [[pruned, tabulated], 0.1],
  [[pruned, plainItems], 0.1],
  [[pruned, headedBlocks], 0.1],
  [[pruned, datedLines], 0.05],
  [[pruned, withSuggestions], 0.4],
];

interface TypedRow {
  readonly values: readonly number[];
  readonly type: PageType;
  readonly weight: number;
  /** Whether `type` is only "no list". */
  readonly isUnmarked?: boolean;
  /** Whether it is of a real page that came with its address. */
  readonly isServed?: boolean;
}

const NAMES = [...PAGE_TYPE_FEATURES.keys()];

function valuesOf(example: Example & { readonly url?: string }): number[] {
  const survey = new PageSurvey(new Context(example.analysis), pageOf(example).metadata);
  return rowOf(PAGE_TYPE_FEATURES, survey);
}

function rowsOf(example: CorpusExample & { weight: number }, blank: readonly number[], dice: Dice): TypedRow[] {
  const { pageType: type, weight, url, labelledItem } = example;
  const page = labelledItem ? exampleOf(labelledItem.html, { regions: [] }) : example;
  if (type === undefined || page.analysis.tree.size < FEWEST_NODES) return [];
  const row = { values: valuesOf({ ...page, url }), type, weight, isUnmarked: type === 'other', isServed: !!url };
  // The same page as it would be with a bare head, or sent without its address.
  const stripped = [/^declared/, /^address/, STATED].map((hidden) => ({
    ...row,
    values: row.values.map((value, i) => (hidden.test(NAMES[i]) ? blank[i] : value)),
    weight: weight * MADE_WEIGHT,
  }));
  const made = (example.marking.regions.length > 0 ? RECIPES : []).flatMap(([steps, rate]): TypedRow[] => {
    const other = dice.chance(rate * weight) && applied(example, steps, dice);
    if (!other) return [];
    const type = other.marking.regions.length > 0 ? 'list' : 'other';
    return [{ values: valuesOf({ ...other, url }), type, weight: MADE_WEIGHT }];
  });
  return [row, ...stripped, ...made];
}

const madeUpRows = (): TypedRow[] =>
  (Object.entries(MADE_UP_PAGES) as [PageType, number][]).flatMap(([type, count], kind) =>
    Array.from({ length: count }, (_, i) => ({
      values: valuesOf({ ...madeUpExample(madeUpPageOf(type, 3 * i + kind)), url: ADDRESSES[i % ADDRESSES.length] }),
      type,
      weight: MADE_WEIGHT,
    })),
  );

function fitted(rows: readonly TypedRow[], type: PageType, options: BoostingOptions, names = NAMES): DecisionTree[] {
  const columns = names.map((name) => NAMES.indexOf(name));
  const labelled = rows.map((row) => ({
    values: columns.map((column) => row.values[column]),
    target: +(row.type === type),
    weight: row.isUnmarked && type === 'item' ? row.weight * UNMARKED_WEIGHT : row.weight,
  }));
  return fitClassifier(labelled, names, options);
}

/**
 * Trees that may read a page's structure learn little from what it states in its head and its address, though that
 * settles the pages whose structure misleads. So a second forest reads only the statements.
 */
function listTrees(rows: readonly TypedRow[]): DecisionTree[] {
  const served = rows.filter(({ isServed, type }) => isServed && type !== 'other');
  const stated = NAMES.filter((name) => STATED.test(name));
  return [
    ...fitted(rows, 'list', LIST_OPTIONS).map((tree) => scaled(tree, WHOLE_SHARE)),
    ...fitted(served, 'list', STATED_OPTIONS, stated).map((tree) => scaled(tree, STATED_SHARE)),
  ];
}

/** Undefined where no page is labelled as about one thing. */
export function trainPageType(examples: readonly CorpusExample[]): PageTypeModel | undefined {
  if (!examples.some(({ pageType }) => pageType === 'item')) return undefined;
  const [blank, dice] = [valuesOf(madeUpExample('')), new Dice(examples.length)];
  const rows = [...weighted(examples).flatMap((example) => rowsOf(example, blank, dice)), ...madeUpRows()];
  const others = rows.filter(({ type }) => type !== 'list');
  return {
    list: new BoostedTrees(listTrees(rows), PAGE_TYPE_FEATURES),
    item: new BoostedTrees(fitted(others, 'item', ITEM_OPTIONS), PAGE_TYPE_FEATURES),
  };
}
