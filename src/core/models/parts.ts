// The parts of a model, each declared once. A part is stored as the JSON of what it is in memory, and read back here.

import { BoostedTrees, type DecisionTree } from '../classifier/boosted-trees.ts';
import { type Features, ModelError, parseIndicator } from '../classifier/feature.ts';
import { ROLE_NAMES, type RoleName } from '../fields/candidates/candidate.ts';
import { BLOCK_FEATURES } from '../fields/item/body.ts';
import { ITEM_FIELDS } from '../fields/item/candidates.ts';
import { ITEM_FEATURES } from '../fields/item/features.ts';
import { BODY_KINDS } from '../fields/item/item.ts';
import { roleOf } from '../fields/roles/choice.ts';
import { KEY_RANKER_FEATURES } from '../fields/schema/features.ts';
import { isList, isObject, isText, isWeight } from '../json.ts';
import { type Concept, LEXICON, Lexicon } from '../lexicon/lexicon.ts';
import { NEXT_FEATURES } from '../pagination/next-page.ts';
import { CLUE_FEATURES } from '../segment/clue/choice.ts';
import { KNOWN_TO_CLASSIFIERS, KNOWN_TO_SVM } from '../segment/skoga/features/catalogue.ts';
import type { NodeFeature } from '../segment/skoga/features/node-features.ts';
import { TOKEN } from '../segment/skoga/features/tokens.ts';
import { SLOT_NAMES } from '../segment/skoga/labels.ts';
import { LIST_FEATURES } from '../segment/skoga/lists/list-features.ts';
import { RANKED_FEATURES } from '../segment/skoga/lists/ranking.ts';
import { FeatureSpace, Svm } from '../segment/skoga/svm.ts';
import { JSON_LIST_FEATURES } from '../sources/json/list-features.ts';
import { PAGE_TYPE_FEATURES } from '../sources/page-type/features.ts';
import { isStoredTemplate, type Template } from '../templates/template.ts';

const MOST_THRESHOLDS = 255;
const MOST_TREES = 2000;
const DEEPEST_TREE = 64;

/** Where in a file some data stands. */
export interface PlaceInFile {
  readonly path: string;
  /** A file of an earlier format version may name features that are gone. They count as never holding. */
  readonly isOlder: boolean;
}

/** Throws a `ModelError` that says what is wrong. */
type PartReader<Value> = (data: unknown, at: PlaceInFile) => Value;

const malformed = ({ path }: PlaceInFile): ModelError => new ModelError(`its "${path}" is missing or malformed`);
const featureIn = (test: string): string => test.split('>=', 1)[0];

function group<Members>(readers: { readonly [Name in keyof Members]: PartReader<Members[Name]> }): PartReader<Members> {
  return (data, at) => {
    if (!isObject(data)) throw malformed(at);
    const unknown = Object.keys(data).find((name) => !Object.hasOwn(readers, name));
    if (unknown !== undefined && !at.isOlder)
      throw new ModelError(`it has "${at.path}.${unknown.slice(0, 80)}", which this release does not know`);
    const members = Object.entries<PartReader<unknown>>(readers);
    return Object.fromEntries(
      members.map(([name, read]) => [name, read(data[name], { ...at, path: `${at.path}.${name}` })]),
    ) as Members;
  };
}

const each = <Name extends string, Value>(names: readonly Name[], readerOf: (name: Name) => PartReader<Value>) =>
  group<Record<Name, Value>>(Object.fromEntries(names.map((name) => [name, readerOf(name)])) as never);

const optional =
  <Value>(read: PartReader<Value>): PartReader<Value | undefined> =>
  (data, at) =>
    data === undefined ? undefined : read(data, at);

const plain =
  <Value>(isValue: (data: unknown) => boolean): PartReader<Value> =>
  (data, at) => {
    if (!isValue(data)) throw malformed(at);
    return data as Value;
  };

function isTree(value: unknown, depth = 0): value is DecisionTree {
  if (!Array.isArray(value)) return isWeight(value);
  const [test, no, yes] = value;
  return value.length === 3 && depth < DEEPEST_TREE && isText(test) && isTree(no, depth + 1) && isTree(yes, depth + 1);
}

function forest<Subject>(known: Features<Subject>): PartReader<BoostedTrees<Subject>> {
  const pruned = (tree: DecisionTree): DecisionTree => {
    if (typeof tree === 'number') return tree;
    return known.has(featureIn(tree[0])) ? [tree[0], pruned(tree[1]), pruned(tree[2])] : pruned(tree[1]);
  };
  return (trees, at) => {
    if (!Array.isArray(trees) || trees.length > MOST_TREES || !trees.every((tree) => isTree(tree))) throw malformed(at);
    return new BoostedTrees(at.isOlder ? trees.map(pruned) : trees, known);
  };
}

function spaceOf(names: readonly string[], adapted: readonly string[]): FeatureSpace {
  const byFeature = new Map<NodeFeature, number[]>();
  for (const name of names.filter((name) => !TOKEN.test(name))) {
    const { feature, threshold } = parseIndicator(name, KNOWN_TO_SVM);
    const thresholds = byFeature.get(feature) ?? [];
    if (thresholds.push(threshold) > MOST_THRESHOLDS) throw new ModelError(`"${feature.name}" has too many thresholds`);
    byFeature.set(feature, thresholds);
  }
  const features = [...byFeature].map(([feature, all]) => ({ ...feature, thresholds: all.sort((a, b) => a - b) }));
  const tokens = names.filter((name) => TOKEN.test(name));
  return new FeatureSpace(features, tokens, adapted);
}

const storedSvm = group({
  features: plain<Record<string, unknown>>(isObject),
  adapted: plain<string[]>((data) => isList(data, isText)),
});

const svm: PartReader<Svm> = (data, at) => {
  const { features, adapted } = storedSvm(data, at);
  const isKept = (name: string): boolean => !at.isOlder || TOKEN.test(name) || KNOWN_TO_SVM.has(featureIn(name));
  const space = spaceOf(Object.keys(features).filter(isKept).sort(), adapted);
  const weights = new Float64Array(space.dimension);
  for (const { name, family, offset } of space.indicators()) {
    const row = features[name];
    if (!isObject(row)) throw new ModelError(`the feature "${name.slice(0, 80)}" has no weights`);
    for (const [slot, weight] of Object.entries(row)) {
      const index = SLOT_NAMES[family].indexOf(slot);
      if (index < 0 || !isWeight(weight))
        throw new ModelError(`the feature "${name.slice(0, 80)}" has a bad weight for "${slot.slice(0, 80)}"`);
      weights[offset + index] = weight;
    }
  }
  return new Svm(space, weights);
};

const MOST_CONCEPTS = 2000;
/** A list becomes a regular expression, so it is short and has none of the signs that `anyOf` does not escape. */
const WORD_LIST = /^[^\\^{}]{0,20000}$/;
const isConcept = (data: unknown): boolean =>
  isObject(data) && Object.values(data).every((list) => isText(list) && WORD_LIST.test(list));
const concepts = plain<Record<string, Concept>>(
  (data) => isObject(data) && Object.keys(data).length <= MOST_CONCEPTS && Object.values(data).every(isConcept),
);
const lexicon: PartReader<Lexicon> = (data, at) => (data === undefined ? LEXICON : new Lexicon(concepts(data, at)));

const ofNodes = forest(KNOWN_TO_CLASSIFIERS);
const ofLists = forest(RANKED_FEATURES);

export const PARTS = {
  /** The words that a general model was trained with. The shipped model stores none: its words are the source's. */
  lexicon,
  /** What finds the records. A model that was trained from nothing has no classifiers. */
  records: group({
    svm,
    nodeClassifiers: optional(group({ prefilter: ofNodes, record: ofNodes, continuation: ofNodes })),
    listClassifiers: optional(group({ ranker: forest(LIST_FEATURES), main: ofLists, right: ofLists })),
  }),
  /** Whether a page is a list, is about one thing, or is neither. */
  pageType: group({ list: forest(PAGE_TYPE_FEATURES), item: forest(PAGE_TYPE_FEATURES) }),
  /** The confidence of the clue method. */
  clue: forest(CLUE_FEATURES),
  /** Which column each typed field is. */
  roles: each(ROLE_NAMES, (role: RoleName) => forest(roleOf(role).features)),
  /** Which column each of a user's keys is. */
  keys: forest(KEY_RANKER_FEATURES),
  nextLink: forest(NEXT_FEATURES),
  /** Which list in JSON is the main one. */
  json: group({ list: forest(JSON_LIST_FEATURES) }),
  /** The typed fields and the body of a page about one thing. */
  item: group({
    fields: each(ITEM_FIELDS, (field) => forest(ITEM_FEATURES[field])),
    bodies: each(BODY_KINDS, () => forest(BLOCK_FEATURES)),
  }),
  /** What users' examples taught. Its SVM takes the place of that of `records`. */
  taught: optional(
    group({
      svm,
      templates: plain<readonly Template[]>((data) => isList(data, isStoredTemplate)),
    }),
  ),
};

export type PartName = keyof typeof PARTS;
export const PART_NAMES = Object.keys(PARTS) as readonly PartName[];
export type Parts = { readonly [Name in PartName]: ReturnType<(typeof PARTS)[Name]> };
