// The model file: JSON with one line a feature, `"name": { "slot": weight }`. docs/how-it-works.md describes it.
import { createHash } from 'node:crypto';
import type { Measure } from './features/measure.ts';
import { FeatureSpace, MEASURES } from './features/space.ts';
import { SLOT_NAMES } from './labels.ts';
import type { Model } from './model.ts';

const FORMAT = 'skoga-model';
const VERSION = 1;
const DIGITS = 4;
/** No training comes near it, and sums of weights this small cannot overflow. */
const LARGEST_WEIGHT = 1e9;
const MARK = /^(?:tag|word|class|path):/;
const THRESHOLD = /^(.+)>=(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)$/;
const MOST_THRESHOLDS = 255;

type Features = Record<string, Record<string, number>>;

export class ModelError extends Error {
  constructor(reason: string) {
    super(`The model file is not usable: ${reason}.`);
    this.name = 'ModelError';
  }
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function featuresOf(space: FeatureSpace, weights: Float64Array): Features {
  const features: Features = {};
  for (const { name, family, offset } of space.features()) {
    const row = SLOT_NAMES[family].map((slot, i): [string, number] => [
      slot,
      Number(weights[offset + i].toPrecision(DIGITS)),
    ]);
    features[name] = Object.fromEntries(row.filter(([, weight]) => Math.abs(weight) > 1e-7));
  }
  return features;
}

function revisionOf(content: unknown): string {
  // Key order is left out, since tools that copy JSON may change it.
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : value;
  return createHash('sha256').update(JSON.stringify(content, sorted)).digest('hex').slice(0, 12);
}

function spaceOf(names: readonly string[]): FeatureSpace {
  const scales = new Map<string, number[]>();
  for (const name of names.filter((name) => !MARK.test(name))) {
    const [, measure, threshold] = THRESHOLD.exec(name) ?? [];
    if (!MEASURES.some((known) => known.name === measure) || String(Number(threshold)) !== threshold) {
      throw new ModelError(`it has the feature "${name.slice(0, 80)}", which this release does not know`);
    }
    const scale = scales.get(measure) ?? [];
    if (scale.push(Number(threshold)) > MOST_THRESHOLDS) throw new ModelError(`"${measure}" has too many thresholds`);
    scales.set(measure, scale);
  }
  const measures = MEASURES.flatMap((measure): Measure[] => {
    const scale = scales.get(measure.name)?.sort((a, b) => a - b);
    return scale ? [{ ...measure, scale }] : [];
  });
  return new FeatureSpace(measures, names.filter((name) => MARK.test(name)).sort());
}

function modelOf(features: Record<string, unknown>): Model {
  const space = spaceOf(Object.keys(features));
  const weights = new Float64Array(space.dimension);
  for (const { name, family, offset } of space.features()) {
    const row = features[name];
    if (!isObject(row)) throw new ModelError(`the feature "${name}" has no weights`);
    for (const [slot, weight] of Object.entries(row)) {
      const index = SLOT_NAMES[family].indexOf(slot);
      if (index < 0 || typeof weight !== 'number' || Math.abs(weight) > LARGEST_WEIGHT) {
        throw new ModelError(`the feature "${name}" has a bad weight for "${slot.slice(0, 80)}"`);
      }
      weights[offset + index] = weight;
    }
  }
  return { revision: revisionOf({ features }), space, weights, sums: space.cumulative(weights) };
}

/** Rounds the weights as the file does, so that a model answers the same before and after it is stored. */
export function makeModel(space: FeatureSpace, weights: Float64Array): Model {
  return modelOf(featuresOf(space, weights));
}

export function formatModel({ revision, space, weights }: Model): string {
  const lines = Object.entries(featuresOf(space, weights)).map(
    ([name, row]) => `${JSON.stringify(name)}: ${JSON.stringify(row)}`,
  );
  return `{\n"format": "${FORMAT}",\n"version": ${VERSION},\n"revision": "${revision}",\n"features": {\n${lines.join(',\n')}\n}\n}\n`;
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
  if (!isObject(file.features)) throw new ModelError('it has no "features"');
  const model = modelOf(file.features);
  if (model.revision !== file.revision)
    throw new ModelError('its content does not match its "revision", so it was changed or damaged');
  return model;
}
