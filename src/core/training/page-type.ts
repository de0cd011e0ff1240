// Trains the classifiers of a page's type.
import { analyse } from '../analysis/page-analysis.ts';
import { BoostedTrees } from '../classifier/boosted-trees.ts';
import { parsePage } from '../dom/parse.ts';
import { seededRandom } from '../random.ts';
import { Context } from '../segment/skoga/features/context.ts';
import type { PageTypeModel } from '../sources/page-type/decision.ts';
import { PAGE_TYPE_FEATURES, PageSurvey } from '../sources/page-type/features.ts';
import { type Example, pageOf } from '../teaching/example.ts';
import type { PageType } from '../types.ts';
import { alone, emptied, pruned, shortened, tabulated, unnamed } from './augmentation/contents.ts';
import { type Augmentation, draftOf, exampleOfDraft } from './augmentation/draft.ts';
import { datedLines, headedBlocks, plainItems } from './augmentation/plain-markup.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import { binned } from './dataset.ts';
import { weighted } from './fields/labels.ts';
import { madeUpPageOf } from './made-up/pages.ts';
import type { CorpusExample } from './training-set.ts';

const LIST_OPTIONS: BoostingOptions = { trees: 400, leaves: 8, rate: 0.08, rows: 4000, columnShare: 0.2, ridge: 3 };
const ITEM_OPTIONS: BoostingOptions = { ...LIST_OPTIONS, trees: 80, leaves: 6, rate: 0.15 };
const MADE_UP_PAGES: Readonly<Record<PageType, number>> = { list: 1300, item: 900, other: 250 };
const MADE_WEIGHT = 0.25;
/** A page without records may be about one thing too, so it is weak evidence for `other`. */
const UNMARKED_WEIGHT = 0.15;
/** A JSON answer, read as a page, is one text. */
const FEWEST_NODES = 4;

/** Other ways to show a list page, how often each is tried, and the type of what it gives. */
const RECIPES: readonly (readonly [steps: readonly Augmentation[], rate: number, type: PageType])[] = [
  [[emptied], 0.6, 'other'],
  [[shortened], 0.2, 'list'],
  [[alone], 0.1, 'list'],
  [[pruned], 0.2, 'list'],
  [[pruned, unnamed], 0.1, 'list'],
  [[pruned, tabulated], 0.1, 'list'],
  [[pruned, plainItems], 0.1, 'list'],
  [[pruned, headedBlocks], 0.1, 'list'],
  [[pruned, datedLines], 0.05, 'list'],
];

interface TypedRow {
  readonly values: readonly number[];
  readonly type: PageType;
  readonly weight: number;
  /** Whether `type` is only "no list". */
  readonly isUnmarked?: boolean;
}

const NAMES = [...PAGE_TYPE_FEATURES.keys()];

function valuesOf(example: Example & { readonly url?: string }): number[] {
  const survey = new PageSurvey(new Context(example.analysis), pageOf(example).metadata);
  return Array.from(PAGE_TYPE_FEATURES.values(), ({ of }) => of(survey, 0));
}

const unlabelled = (html: string): Example => ({
  analysis: analyse(parsePage(html)),
  marking: { regions: [], optional: [] },
});

function augmented(example: Example, steps: readonly Augmentation[], random: () => number): Example | undefined {
  const draft = draftOf(example);
  return steps.every((step) => step(draft, random)) ? exampleOfDraft(draft) : undefined;
}

function rowsOf(
  example: CorpusExample & { weight: number },
  blank: readonly number[],
  random: () => number,
): TypedRow[] {
  const { pageType: type, weight, url, labelledItem } = example;
  const page = labelledItem ? unlabelled(labelledItem.html) : example;
  if (type === undefined || page.analysis.tree.size < FEWEST_NODES) return [];
  const row = { values: valuesOf({ ...page, url }), type, weight, isUnmarked: type === 'other' };
  // The same page as it would be with a bare head, or sent without its address.
  const stripped = [/^declared/, /^address/, /^declared|^address/].map((hidden) => ({
    ...row,
    values: row.values.map((value, i) => (hidden.test(NAMES[i]) ? blank[i] : value)),
    weight: weight * MADE_WEIGHT,
  }));
  const made = (example.marking.regions.length > 0 ? RECIPES : []).flatMap(([steps, rate, type]) => {
    const other = random() < rate * weight && augmented(example, steps, random);
    return other ? { values: valuesOf({ ...other, url }), type, weight: MADE_WEIGHT } : [];
  });
  return [row, ...stripped, ...made];
}

const madeUpRows = (): TypedRow[] =>
  (Object.entries(MADE_UP_PAGES) as [PageType, number][]).flatMap(([type, count], kind) =>
    Array.from({ length: count }, (_, i) => ({
      values: valuesOf(unlabelled(madeUpPageOf(type, 3 * i + kind))),
      type,
      weight: MADE_WEIGHT,
    })),
  );

function fitted(rows: readonly TypedRow[], type: PageType, options: BoostingOptions): BoostedTrees<PageSurvey> {
  const data = {
    ...binned(
      NAMES,
      rows.map(({ values }) => values),
    ),
    targets: Float32Array.from(rows, (row) => +(row.type === type)),
    weights: Float32Array.from(rows, ({ weight, isUnmarked }) =>
      isUnmarked && type === 'item' ? weight * UNMARKED_WEIGHT : weight,
    ),
  };
  return new BoostedTrees(boost(data, options), PAGE_TYPE_FEATURES);
}

/** Undefined where no page is labelled as about one thing. */
export function trainPageType(examples: readonly CorpusExample[]): PageTypeModel | undefined {
  if (!examples.some(({ pageType }) => pageType === 'item')) return undefined;
  const [blank, random] = [valuesOf(unlabelled('')), seededRandom(examples.length)];
  const rows = [...weighted(examples).flatMap((example) => rowsOf(example, blank, random)), ...madeUpRows()];
  const others = rows.filter(({ type }) => type !== 'list');
  return { list: fitted(rows, 'list', LIST_OPTIONS), item: fitted(others, 'item', ITEM_OPTIONS) };
}
