// The model file: JSON with one line for each feature and each tree. docs/how-it-works.md describes it.
import { createHash } from 'node:crypto';
import { BoostedTrees, type DecisionTree } from '../classifier/boosted-trees.ts';
import { type Feature, parseIndicator } from '../classifier/feature.ts';
import { ModelError } from '../classifier/model-error.ts';
import { KNOWN_TO_CLUE_CLASSIFIER } from '../segment/clue/confidence.ts';
import { checkedExclusions, type Exclusion } from '../segment/records/exclusions.ts';
import { KNOWN_TO_CLASSIFIERS, KNOWN_TO_SVM } from '../segment/skoga/features/catalogue.ts';
import type { NodeFeature } from '../segment/skoga/features/definitions.ts';
import { FeatureSpace } from '../segment/skoga/features/space.ts';
import { TOKEN } from '../segment/skoga/features/tokens.ts';
import { SLOT_NAMES } from '../segment/skoga/labels.ts';
import { KNOWN_TO_LIST_CLASSIFIER, KNOWN_TO_RANKER } from '../segment/skoga/lists/ranking.ts';
import { KNOWN_TO_REGION_CLASSIFIER } from '../segment/skoga/region-stats.ts';
import type { ModelSettings } from '../segment/skoga/settings.ts';
import { JSON_LIST, jsonForestsOf, jsonModelOf } from '../sources/json/model.ts';
import { fieldModelOf, forestsOf, NEXT_LINK } from './field-model.ts';
import { migrated, VERSION, VERSION_1_SETTINGS } from './migrations.ts';
import type { Model } from './model.ts';
import { checkedFields, type StoredField, storedFields, taughtFieldsOf } from './taught-fields.ts';

export { ModelError };

/** What training gives. */
type ModelParameters = Omit<Model, 'sums' | 'revision' | 'keptExamples'>;

const FORMAT = 'skoga-model';
const STORED_PREFILTER = 'sieve';
const DIGITS = 4;
/** No training comes near it, and sums of weights this small cannot overflow. */
const LARGEST_WEIGHT = 1e9;
const MOST_THRESHOLDS = 255;
const MOST_TREES = 2000;
const DEEPEST_TREE = 64;

type Fields = Record<string, unknown>;

/** What the revision is a hash of. */
interface Content {
  readonly settings: ModelSettings;
  readonly features: Fields;
  readonly taught: readonly string[];
  readonly forests: Fields;
  readonly exclusions: readonly Exclusion[];
  readonly taughtFields: readonly StoredField[];
  readonly keptExamples?: string;
}

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isWeight = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= LARGEST_WEIGHT;

function isTree(value: unknown, depth: number): value is DecisionTree {
  if (!Array.isArray(value)) return isWeight(value);
  const [test, no, yes] = value;
  return (
    value.length === 3 &&
    depth < DEEPEST_TREE &&
    typeof test === 'string' &&
    isTree(no, depth + 1) &&
    isTree(yes, depth + 1)
  );
}

function contentOf(model: ModelParameters): Content {
  const { settings, space, weights, nodeClassifiers, regionClassifier, listClassifiers, clueClassifier, fields } =
    model;
  const features: Fields = {};
  for (const { name, family, offset } of space.indicators()) {
    const row = SLOT_NAMES[family].map((slot, i): [string, number] => [
      slot,
      Number(weights[offset + i].toPrecision(DIGITS)),
    ]);
    const kept = row.filter(([, weight]) => Math.abs(weight) > 1e-7);
    if (kept.length > 0 || !TOKEN.test(name)) features[name] = Object.fromEntries(kept);
  }
  const trees = Object.entries({
    ...nodeClassifiers,
    ...regionClassifier,
    ...listClassifiers,
    ...(clueClassifier && { clue: clueClassifier }),
    ...(fields && forestsOf(fields)),
    ...(model.json && jsonForestsOf(model.json)),
  }).map(([name, { trees }]) => [name === 'prefilter' ? STORED_PREFILTER : name, trees]);
  return {
    settings,
    features,
    taught: [...space.adapted].sort(),
    forests: Object.fromEntries(trees),
    exclusions: model.exclusions ?? [],
    taughtFields: storedFields(model.taughtFields),
  };
}

function revisionOf(content: Content): string {
  // Key order is left out, since tools that copy JSON may change it.
  const sorted = (fields: unknown): unknown => Object.entries(fields as Fields).sort(([a], [b]) => (a < b ? -1 : 1));
  const features = Object.fromEntries(Object.entries(content.features).map(([name, row]) => [name, sorted(row)]));
  // Only the settings that differ from version 1's count, so that a migrated model keeps its revision.
  const changed = Object.entries(content.settings).filter(
    ([name, value]) => value !== VERSION_1_SETTINGS[name as keyof ModelSettings],
  );
  const canonical = JSON.stringify([
    sorted(features),
    content.taught,
    sorted(content.forests),
    ...changed,
    ...content.exclusions,
    ...content.taughtFields,
    ...(content.keptExamples ? [content.keptExamples] : []),
  ]);
  return createHash('sha256').update(canonical).digest('hex').slice(0, 12);
}

function spaceOf({ features, taught }: Content): FeatureSpace {
  const names = Object.keys(features).sort();
  const thresholdsByFeature = new Map<NodeFeature, number[]>();
  for (const name of names.filter((name) => !TOKEN.test(name))) {
    const { feature, threshold } = parseIndicator(name, KNOWN_TO_SVM);
    const thresholds = thresholdsByFeature.get(feature) ?? [];
    if (thresholds.push(threshold) > MOST_THRESHOLDS) throw new ModelError(`"${feature.name}" has too many thresholds`);
    thresholdsByFeature.set(feature, thresholds);
  }
  const known = [...thresholdsByFeature].map(([feature, thresholds]) => ({
    ...feature,
    thresholds: thresholds.sort((a, b) => a - b),
  }));
  return new FeatureSpace(
    known,
    names.filter((name) => TOKEN.test(name)),
    taught,
  );
}

function weightsOf({ features }: Content, space: FeatureSpace): Float64Array {
  const weights = new Float64Array(space.dimension);
  for (const { name, family, offset } of space.indicators()) {
    const row = features[name];
    if (!isObject(row)) throw new ModelError(`the feature "${name.slice(0, 80)}" has no weights`);
    for (const [slot, weight] of Object.entries(row)) {
      const index = SLOT_NAMES[family].indexOf(slot);
      if (index < 0 || !isWeight(weight)) {
        throw new ModelError(`the feature "${name.slice(0, 80)}" has a bad weight for "${slot.slice(0, 80)}"`);
      }
      weights[offset + index] = weight;
    }
  }
  return weights;
}

function classifiersOf({
  forests,
}: Content): Pick<
  Model,
  'nodeClassifiers' | 'regionClassifier' | 'listClassifiers' | 'clueClassifier' | 'fields' | 'json'
> {
  const unread = new Set(Object.keys(forests));
  const read = <Subject>(name: string, known: ReadonlyMap<string, Feature<Subject>>): BoostedTrees<Subject> => {
    const trees = forests[name];
    if (!Array.isArray(trees) || trees.length > MOST_TREES || !trees.every((tree) => isTree(tree, 0))) {
      throw new ModelError(`its forest "${name}" is missing or malformed`);
    }
    unread.delete(name);
    return new BoostedTrees(trees, known);
  };
  const ofNodes = (name: string) => read(name, KNOWN_TO_CLASSIFIERS);
  const ofRegions = <Subject>(known: ReadonlyMap<string, Feature<Subject>>) => ({
    main: read('main', known),
    right: read('right', known),
  });
  const found = {
    nodeClassifiers: unread.has(STORED_PREFILTER)
      ? { prefilter: ofNodes(STORED_PREFILTER), record: ofNodes('record'), continuation: ofNodes('continuation') }
      : undefined,
    listClassifiers: unread.has('ranker')
      ? { ranker: read('ranker', KNOWN_TO_RANKER), ...ofRegions(KNOWN_TO_LIST_CLASSIFIER) }
      : undefined,
    regionClassifier: unread.has('main') ? ofRegions(KNOWN_TO_REGION_CLASSIFIER) : undefined,
    clueClassifier: unread.has('clue') ? read('clue', KNOWN_TO_CLUE_CLASSIFIER) : undefined,
    fields: unread.has(NEXT_LINK) ? fieldModelOf(read) : undefined,
    json: unread.has(JSON_LIST) ? jsonModelOf(read) : undefined,
  };
  for (const name of unread)
    throw new ModelError(`it has the forest "${name.slice(0, 80)}", which this release does not know`);
  return found;
}

/** In a fixed order, whatever the file's. One that was added after the file was written has its version 1 value. */
function settingsOf(given: unknown): ModelSettings {
  if (!isObject(given)) throw new ModelError('it lacks "settings"');
  for (const name of Object.keys(given).filter((name) => !Object.hasOwn(VERSION_1_SETTINGS, name)))
    throw new ModelError(`it has the setting "${name.slice(0, 80)}", which this release does not know`);
  const checked = Object.entries(VERSION_1_SETTINGS).map(([name, like]) => {
    const value = given[name] ?? like;
    if (typeof like === 'number' ? isWeight(value) : typeof value === 'boolean') return [name, value];
    throw new ModelError(`its setting "${name}" is malformed`);
  });
  return Object.fromEntries(checked);
}

function modelOf(content: Content): Model {
  const space = spaceOf(content);
  const weights = weightsOf(content, space);
  return {
    ...classifiersOf(content),
    settings: content.settings,
    exclusions: content.exclusions,
    taughtFields: taughtFieldsOf(content.taughtFields),
    keptExamples: content.keptExamples,
    space,
    weights,
    sums: space.cumulative(weights),
    revision: revisionOf(content),
  };
}

/** Rounds the weights as the file does, so that a model answers the same before and after it is stored. */
export function makeModel(parameters: ModelParameters): Model {
  return modelOf(contentOf(parameters));
}

/** The same model, under a revision that no other examples have. */
export function withKeptExamples(model: Model, keptExamples: string): Model {
  return { ...model, keptExamples, revision: revisionOf({ ...contentOf(model), keptExamples }) };
}

export function formatModel(model: Model): string {
  const { settings, features, taught, forests, exclusions, taughtFields } = contentOf(model);
  const list = (items: readonly unknown[]): string => `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  const object = (fields: Fields, write: (value: never) => string): string =>
    `{\n${Object.entries(fields)
      .map(([name, value]) => `${JSON.stringify(name)}: ${write(value as never)}`)
      .join(',\n')}\n}`;
  const file = {
    format: `"${FORMAT}"`,
    version: VERSION,
    revision: `"${model.revision}"`,
    ...(model.keptExamples && { keptExamples: JSON.stringify(model.keptExamples) }),
    settings: object({ ...settings }, JSON.stringify),
    taught: list(taught),
    ...(exclusions.length > 0 && { exclusions: list(exclusions) }),
    features: object(features, JSON.stringify),
    forests: object(forests, list),
    ...(taughtFields.length > 0 && { taughtFields: list(taughtFields) }),
  };
  return `${object(file, String)}\n`;
}

/** Throws a `ModelError` that says what is wrong. */
export function parseModel(text: string): Model {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    throw new ModelError('it is not JSON, or it is cut short');
  }
  if (!isObject(file) || file.format !== FORMAT) throw new ModelError(`its "format" is not "${FORMAT}"`);
  const { version, settings, features, forests, taught } = migrated(file);
  if (version !== VERSION) throw new ModelError(`this release reads versions 1 to ${VERSION} only`);
  if (!isObject(features) || !isObject(forests)) throw new ModelError('it lacks "features" or "forests"');
  if (!Array.isArray(taught) || !taught.every((token) => typeof token === 'string')) {
    throw new ModelError('its "taught" is no list of names');
  }
  const model = modelOf({
    settings: settingsOf(settings),
    features,
    forests,
    taught,
    exclusions: checkedExclusions(file.exclusions),
    taughtFields: checkedFields(file.taughtFields),
    keptExamples: typeof file.keptExamples === 'string' ? file.keptExamples : undefined,
  });
  if (model.revision !== file.revision) {
    throw new ModelError('its content does not match its "revision", so it was changed or damaged');
  }
  return model;
}
