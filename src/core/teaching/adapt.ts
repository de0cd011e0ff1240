// Teaches a model a site, or a new kind of record, from a few pages. It is the same structural SVM, regularised toward
// the base model's weights, with the examples' own tokens as new features. The classifiers and the region classifier
// stay as they are.
import { contains } from '../dom/page.ts';
import type { Model, ModelFile } from '../models/model.ts';
import { fileOf } from '../models/model-file.ts';
import { Refusal } from '../refusal.ts';
import type { Run } from '../segment/records/records.ts';
import { segment, skogaModelOf } from '../segment/segment.ts';
import { PLAIN_FEATURES } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { isSiteToken, type Tokens, tokensOf } from '../segment/skoga/features/tokens.ts';
import { groupingsOf, isContainer, isRecordPart, labelsOf } from '../segment/skoga/labels.ts';
import { scoreNodes } from '../segment/skoga/node-scores.ts';
import { featureMatrixOf } from '../segment/skoga/scorer.ts';
import { FeatureSpace, Svm } from '../segment/skoga/svm.ts';
import { excludedAmong, exclusionsIn } from '../templates/exclusions.ts';
import { type Exclusion, taughtTemplates } from '../templates/template.ts';
import { exclusionsOf, type PageRows, rowsOn } from './dropped-rows.ts';
import { type Example, hasRecordLabels } from './example.ts';
import { type GoldLabels, goldLabelsOf } from './gold-labels.ts';
import { type FitOptions, fitWeights, type LossName, sampleOf } from './svm/fit.ts';
import { learnFields } from './taught-fields.ts';

export interface AdaptOptions {
  readonly loss?: LossName;
  readonly C?: number;
  readonly epsilon?: number;
}

/** C is for each example, so that the tenth page is learnt as well as the first. */
const ADAPT_DEFAULTS: Record<LossName, Omit<FitOptions, 'loss'>> = {
  record: { C: 50, epsilon: 0.005, passes: 200 },
  region: { C: 5, epsilon: 0.5, passes: 200 },
};

/** A token counts as this many ordinary features would, so that the site's names move and the general weights stay. */
const TOKEN_VALUE = 30;
/** The tokens that most nodes have are kept. It bounds the model, and the time that a pass takes. */
const MOST_TOKENS = 5000;

/** What a model that is trained from nothing has in place of the shipped classifiers. */
const NO_RECORD_MODEL = {
  svm: new Svm(new FeatureSpace([]), new Float64Array()),
  nodeClassifiers: undefined,
  listClassifiers: undefined,
};

interface LabelledPage {
  readonly context: Context;
  readonly gold: GoldLabels;
  readonly tokens: Tokens;
  /** The base model's rows. */
  readonly found: readonly Run[];
}

const namesOf = ({ names, start, ids }: Tokens, node: number): string[] =>
  ids.slice(start[node], start[node + 1]).map((id) => names[id]);

function labelledPage({ analysis, marking }: Example, base: Model | null): LabelledPage {
  const labels = base && segment(analysis, base).labels;
  return {
    context: new Context(analysis),
    gold: goldLabelsOf(analysis, marking),
    tokens: tokensOf(analysis),
    found: labels ? groupingsOf(analysis.tree, labels).flatMap(({ runs }) => runs) : [],
  };
}

/**
 * The paths of the nodes that have records among their children. On a page without records they are those where the
 * base finds some: the list ranker, which learns nothing here, would go on finding them.
 */
function adaptedPaths({ context: { tree }, gold, tokens, found }: LabelledPage): string[] {
  const records = [...gold.labels.keys()].filter((node) => isRecordPart(gold.labels[node]));
  const rows = records.length > 0 ? records : found.flat().filter((node) => !gold.optional[node]);
  const holders = new Set(rows.map((node) => tree.parent[node]));
  return [...holders].flatMap((node) => namesOf(tokens, node).findLast((name) => name.startsWith('path:')) ?? []);
}

function newTokens(pages: readonly LabelledPage[], wanted: (name: string) => boolean): string[] {
  const counts = new Map<string, number>();
  for (const { context, gold, tokens } of pages) {
    for (let node = 1; node < context.tree.size; node++) {
      const labelled = isContainer(gold.labels[node]) || isContainer(gold.labels[context.tree.parent[node]]);
      for (const name of namesOf(tokens, node)) counts.set(name, (counts.get(name) ?? 0) + (labelled ? 100 : 1));
    }
  }
  const ranked = [...counts].filter(([name]) => wanted(name)).sort(([, a], [, b]) => b - a);
  return ranked.slice(0, MOST_TOKENS).map(([name]) => name);
}

function spaceFor(pages: readonly LabelledPage[], base: Model | null): FeatureSpace {
  const tokens = newTokens(pages, base ? isSiteToken : () => true);
  const adapted = pages.flatMap(adaptedPaths);
  if (base === null) return new FeatureSpace(PLAIN_FEATURES, tokens, adapted);
  const { features, tokenOffsets, adapted: known } = skogaModelOf(base).svm.space;
  return new FeatureSpace(features, [...new Set([...tokenOffsets.keys(), ...tokens])], [...known, ...adapted]);
}

/** The base's weights, in a space that has the same features first, and new tokens after them. */
function priorOf(space: FeatureSpace, base: Model | null): Float64Array {
  const prior = new Float64Array(space.dimension);
  if (base) prior.set(skogaModelOf(base).svm.weights);
  return prior;
}

/**
 * The SVM learns what looks like a record, and the template says which of those are none. So an ordinary row that an
 * exclusion keeps away is a record to the SVM, which would otherwise learn that a list's first row is none. Any other
 * excluded row among the records counts for nothing.
 */
function forSvm(gold: GoldLabels, rows: PageRows, exclusions: readonly Exclusion[]): GoldLabels {
  const { analysis, kept, dropped, ordinary } = rows;
  const { tree } = analysis;
  const holders = new Set(kept.map(([first]) => tree.parent[first]));
  const among = dropped.filter((run) => holders.has(tree.parent[run[0]]) || ordinary.includes(run));
  const excluded = excludedAmong(analysis, among, exclusions);
  if (excluded.size === 0) return gold;
  const optional = gold.optional.slice();
  for (const run of excluded)
    if (!ordinary.includes(run)) for (const node of run) optional.fill(1, node, tree.end[node]);
  const rejoining = ordinary.filter((run) => excluded.has(run));
  const groupings = groupingsOf(tree, gold.labels).map(({ root: own, runs }, _, all) => {
    const isBeside = all.length === 1 && rejoining.some(([first]) => tree.parent[first] === tree.parent[own]);
    const root = isBeside ? tree.parent[own] : own;
    return { root, runs: [...runs, ...rejoining.filter(([first]) => contains(tree, root, first))] };
  });
  return { labels: labelsOf(tree, groupings), optional };
}

/** `base` null trains from nothing. `onProgress` is told how much is done, from 0 to 1. */
export function adapt(
  examples: readonly Example[],
  base: Model | null,
  options: AdaptOptions = {},
  onProgress?: (done: number) => void,
): ModelFile {
  const pages = examples.filter(hasRecordLabels).map((example) => labelledPage(example, base));
  if (base === null && !pages.some(({ gold }) => gold.labels.some(isRecordPart))) {
    throw new Refusal('bad-example', 'No example has a record, so there is nothing to learn without a base model.');
  }
  const space = spaceFor(pages, base);
  const rows = pages.map(({ context, gold, found }) => rowsOn(context.analysis, gold, found));
  const exclusions = exclusionsOf(rows, exclusionsIn(base?.taught?.templates));
  const samples = pages.flatMap(({ context, gold }, i) => {
    const page = scoreNodes(context, base?.records.nodeClassifiers);
    return sampleOf(context, featureMatrixOf(page, space), forSvm(gold, rows[i], exclusions)) ?? [];
  });
  const { loss = 'record' } = options;
  const defaults = ADAPT_DEFAULTS[loss];
  const { C = defaults.C * samples.length, epsilon = defaults.epsilon } = options;
  const fitting = { loss, C, epsilon, passes: defaults.passes, tokenValue: base ? TOKEN_VALUE : 3 };
  // The number of passes is not known beforehand, and is mostly a few dozen.
  const weights = fitWeights(space, samples, priorOf(space, base), fitting, ({ pass }) =>
    onProgress?.(pass / (pass + 20)),
  );
  onProgress?.(1);
  const columns = examples.flatMap(({ taught }) => taught?.columns ?? []);
  const templates = taughtTemplates(learnFields(columns, base?.taught?.templates), exclusions);
  const taught = { svm: new Svm(space, weights), templates };
  return base ? fileOf({ taught }, base.own) : fileOf({ records: NO_RECORD_MODEL, taught });
}
