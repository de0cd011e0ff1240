// The model file: JSON with one line for each feature and each tree. docs/how-it-works.md describes it.
import { createHash } from 'node:crypto';
import { type DecisionTree, Forest } from '../classifier/boosted-trees.ts';
import { type Gauge, type Measure, parseFeature } from '../classifier/feature.ts';
import { ModelError } from '../classifier/model-error.ts';
import { KNOWN_TO_FORESTS, KNOWN_TO_SVM } from '../segment/skoga/features/catalogue.ts';
import { FeatureSpace } from '../segment/skoga/features/space.ts';
import { MARK } from '../segment/skoga/features/tokens.ts';
import { SLOT_NAMES } from '../segment/skoga/labels.ts';
import type { Knowledge, Model } from '../segment/skoga/model.ts';
import { KNOWN_TO_REVIEW } from '../segment/skoga/region-classifier.ts';

export { ModelError };

const FORMAT = 'skoga-model';
const VERSION = 1;
const DIGITS = 4;
/** No training comes near it, and sums of weights this small cannot overflow. */
const LARGEST_WEIGHT = 1e9;
const MOST_THRESHOLDS = 255;
const MOST_TREES = 2000;
const DEEPEST_TREE = 64;

type Fields = Record<string, unknown>;

/** What the revision is a hash of. */
interface Content {
  readonly features: Fields;
  readonly taught: readonly string[];
  readonly forests: Fields;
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

function contentOf({ space, weights, forests, review }: Knowledge): Content {
  const features: Fields = {};
  for (const { name, family, offset } of space.features()) {
    const row = SLOT_NAMES[family].map((slot, i): [string, number] => [
      slot,
      Number(weights[offset + i].toPrecision(DIGITS)),
    ]);
    const kept = row.filter(([, weight]) => Math.abs(weight) > 1e-7);
    if (kept.length > 0 || !MARK.test(name)) features[name] = Object.fromEntries(kept);
  }
  const trees = Object.entries({ ...forests, ...review }).map(([name, forest]) => [name, forest.trees]);
  return { features, taught: [...space.taught].sort(), forests: Object.fromEntries(trees) };
}

function revisionOf(content: Content): string {
  // Key order is left out, since tools that copy JSON may change it.
  const sorted = (fields: unknown): unknown => Object.entries(fields as Fields).sort(([a], [b]) => (a < b ? -1 : 1));
  const features = Object.fromEntries(Object.entries(content.features).map(([name, row]) => [name, sorted(row)]));
  const canonical = JSON.stringify([sorted(features), content.taught, sorted(content.forests)]);
  return createHash('sha256').update(canonical).digest('hex').slice(0, 12);
}

function spaceOf({ features, taught }: Content): FeatureSpace {
  const names = Object.keys(features).sort();
  const scales = new Map<Measure, number[]>();
  for (const name of names.filter((name) => !MARK.test(name))) {
    const { measure, threshold } = parseFeature(name, KNOWN_TO_SVM);
    const scale = scales.get(measure) ?? [];
    if (scale.push(threshold) > MOST_THRESHOLDS) throw new ModelError(`"${measure.name}" has too many thresholds`);
    scales.set(measure, scale);
  }
  const measures = [...scales].map(([measure, scale]) => ({ ...measure, scale: scale.sort((a, b) => a - b) }));
  return new FeatureSpace(
    measures,
    names.filter((name) => MARK.test(name)),
    taught,
  );
}

function weightsOf({ features }: Content, space: FeatureSpace): Float64Array {
  const weights = new Float64Array(space.dimension);
  for (const { name, family, offset } of space.features()) {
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

function forestsOf({ forests }: Content): Pick<Knowledge, 'forests' | 'review'> {
  const unread = new Set(Object.keys(forests));
  const read = <Subject>(name: string, known: ReadonlyMap<string, Gauge<Subject>>): Forest<Subject> => {
    const trees = forests[name];
    if (!Array.isArray(trees) || trees.length > MOST_TREES || !trees.every((tree) => isTree(tree, 0))) {
      throw new ModelError(`its forest "${name}" is missing or malformed`);
    }
    unread.delete(name);
    return new Forest(trees, known);
  };
  const ofNodes = (name: string) => read(name, KNOWN_TO_FORESTS);
  const found = {
    forests: unread.has('sieve')
      ? { sieve: ofNodes('sieve'), record: ofNodes('record'), continuation: ofNodes('continuation') }
      : undefined,
    review: unread.has('main')
      ? { main: read('main', KNOWN_TO_REVIEW), right: read('right', KNOWN_TO_REVIEW) }
      : undefined,
  };
  for (const name of unread)
    throw new ModelError(`it has the forest "${name.slice(0, 80)}", which this release does not know`);
  return found;
}

function modelOf(content: Content): Model {
  const space = spaceOf(content);
  const weights = weightsOf(content, space);
  return { ...forestsOf(content), space, weights, sums: space.cumulative(weights), revision: revisionOf(content) };
}

/** Rounds the weights as the file does, so that a model answers the same before and after it is stored. */
export function makeModel(knowledge: Knowledge): Model {
  return modelOf(contentOf(knowledge));
}

export function formatModel(model: Model): string {
  const { features, taught, forests } = contentOf(model);
  const list = (items: readonly unknown[]): string => `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  const object = (fields: Fields, write: (value: never) => string): string =>
    `{\n${Object.entries(fields)
      .map(([name, value]) => `${JSON.stringify(name)}: ${write(value as never)}`)
      .join(',\n')}\n}`;
  const file = {
    format: `"${FORMAT}"`,
    version: VERSION,
    revision: `"${model.revision}"`,
    taught: list(taught),
    features: object(features, JSON.stringify),
    forests: object(forests, list),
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
  if (file.version !== VERSION) throw new ModelError(`this release reads version ${VERSION} only`);
  const { features, forests, taught } = file;
  if (!isObject(features) || !isObject(forests)) throw new ModelError('it lacks "features" or "forests"');
  if (!Array.isArray(taught) || !taught.every((mark) => typeof mark === 'string')) {
    throw new ModelError('its "taught" is no list of names');
  }
  const model = modelOf({ features, forests, taught });
  if (model.revision !== file.revision) {
    throw new ModelError('its content does not match its "revision", so it was changed or damaged');
  }
  return model;
}
