// A measure is a named number of a node. A feature is a measure with a threshold: `links>=3`.
// Stored models depend on the names, so what a measure means never changes. A better one gets a new name.
import { NONE } from '../dom/page.ts';
import type { Context } from '../segment/skoga/features/context.ts';
import type { Family } from '../segment/skoga/labels.ts';
import { ModelError } from './model-error.ts';

/** Rising thresholds. A value's level is how many of them it reaches. */
export type Scale = readonly number[];

export const FLAG: Scale = [1];
export const FEW: Scale = [1, 2, 3, 4, 6, 8];
export const COUNT: Scale = [1, 2, 3, 4, 6, 9, 13, 20, 32, 64];
export const SIZE: Scale = [4, 9, 16, 25, 40, 64, 100, 160, 256, 512, 1024, 2048, 4096];
export const SHARE: Scale = [0.01, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.99];
export const PAGE_SHARE: Scale = [0.005, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 0.95];
/** For the base-2 logarithm of a ratio. */
export const RATIO: Scale = [-4, -3, -2, -1, -0.5, -0.15, 0.15, 0.5, 1, 2, 3, 4];

/** A named number of some item of a subject. */
export interface Gauge<Subject> {
  readonly name: string;
  readonly scale: Scale;
  readonly of: (subject: Subject, item: number) => number;
}

/** Measures of the sibling and triple families are of the node and the sibling before it. */
export interface Measure extends Gauge<Context> {
  readonly family: Family;
}

export type Definitions = Record<string, readonly [Scale, Measure['of']]>;

export function measures(family: Family, definitions: Definitions): Measure[] {
  const paired = family === 'sibling' || family === 'triple';
  return Object.entries(definitions).map(([name, [scale, of]]) => ({
    name,
    family,
    scale,
    of: paired ? (c, n) => (c.outline.previous[n] === NONE ? Number.NEGATIVE_INFINITY : of(c, n)) : of,
  }));
}

export const byName = <Named extends { name: string }>(list: readonly Named[]): ReadonlyMap<string, Named> =>
  new Map(list.map((item) => [item.name, item]));

export const featureName = (measure: string, threshold: number): string => `${measure}>=${threshold}`;

export function parseFeature<Named>(
  name: string,
  known: ReadonlyMap<string, Named>,
): { measure: Named; threshold: number } {
  const [measureName, written] = name.split('>=');
  const measure = known.get(measureName);
  const threshold = Number(written);
  if (measure === undefined || !Number.isFinite(threshold) || featureName(measureName, threshold) !== name) {
    throw new ModelError(`it has the feature "${name.slice(0, 80)}", which this release does not know`);
  }
  return { measure, threshold };
}

export function levelOf(scale: Scale, value: number): number {
  let level = 0;
  while (level < scale.length && value >= scale[level]) level++;
  return level;
}

export const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
export const logRatio = (a: number, b: number): number => Math.log2((a + 1) / (b + 1));
export const flag = (truth: boolean | number): number => (truth ? 1 : 0);
