// A feature is a named number. An indicator is a feature with a threshold, such as `links>=3`, which is what models
// weigh. To rename, change or delete one, see models/migrations.ts.

/** Rising thresholds. A value's bin is how many of them it reaches. */
export type Thresholds = readonly number[];

export const FLAG: Thresholds = [1];
export const FEW: Thresholds = [1, 2, 3, 4, 6, 8];
export const COUNT: Thresholds = [1, 2, 3, 4, 6, 9, 13, 20, 32, 64];
export const SIZE: Thresholds = [4, 9, 16, 25, 40, 64, 100, 160, 256, 512, 1024, 2048, 4096];
export const SHARE: Thresholds = [0.01, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.99];
export const PAGE_SHARE: Thresholds = [0.005, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 0.95];
/** For the base-2 logarithm of a ratio. */
export const RATIO: Thresholds = [-4, -3, -2, -1, -0.5, -0.15, 0.15, 0.5, 1, 2, 3, 4];

/** A number of some item of a subject. A boolean counts as 0 or 1. */
export type Measure<Subject> = (subject: Subject, item: number) => number | boolean;
export type Measures<Subject> = Readonly<Record<string, Measure<Subject>>>;

export interface Feature<Subject> {
  readonly name: string;
  readonly of: Measure<Subject>;
}

/** By name. */
export type Features<Subject> = ReadonlyMap<string, Feature<Subject>>;

export const byName = <Named extends { name: string }>(list: readonly Named[]): ReadonlyMap<string, Named> =>
  new Map(list.map((item) => [item.name, item]));

export const featuresOf = <Subject>(measures: Measures<Subject>): Features<Subject> =>
  byName(Object.entries(measures).map(([name, of]) => ({ name, of })));

/** A measure for each of the names, which spaces may part, called by the prefix and the name. */
export function each<Name extends string, Made>(
  prefix: string,
  names: string | readonly Name[],
  measureOf: (name: Name, index: number) => Made,
): Record<string, Made> {
  const all = typeof names === 'string' ? (names.split(/\s+/) as Name[]) : names;
  return Object.fromEntries(all.map((name, i) => [prefix + name, measureOf(name, i)]));
}

/** A measure for each of the named bits, called `prefix.name`. */
export const bitMeasures = <Subject>(
  prefix: string,
  bitsOf: (subject: Subject) => number,
  bits: Readonly<Record<string, number>>,
  names: string | readonly string[] = Object.keys(bits),
): Measures<Subject> =>
  each(`${prefix}.`, names, (name) => {
    const bit = bits[name];
    return (subject: Subject) => (bitsOf(subject) & bit) !== 0;
  });

let slots = 0;

/** Worked out once for its owner, for the several features that read it. */
export function once<Owner extends { memo: unknown[] }, Result>(
  measure: (owner: Owner) => Result,
): (owner: Owner) => Result {
  const slot = slots++;
  return (owner) => {
    owner.memo[slot] ??= measure(owner);
    return owner.memo[slot] as Result;
  };
}

export const indicatorName = (feature: string, threshold: number): string => `${feature}>=${threshold}`;

export function parseIndicator<Named>(
  name: string,
  known: ReadonlyMap<string, Named>,
): { feature: Named; threshold: number } {
  const [nameOfFeature, written] = name.split('>=');
  const feature = known.get(nameOfFeature);
  const threshold = Number(written);
  if (feature === undefined || !Number.isFinite(threshold) || indicatorName(nameOfFeature, threshold) !== name) {
    throw new ModelError(`it has the feature "${name.slice(0, 80)}", which this release does not know`);
  }
  return { feature, threshold };
}

export function binOf(thresholds: Thresholds, value: number): number {
  let bin = 0;
  while (bin < thresholds.length && value >= thresholds[bin]) bin++;
  return bin;
}

export const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
export const logRatio = (a: number, b: number): number => Math.log2((a + 1) / (b + 1));
export const flag = (holds: boolean | number): number => (holds ? 1 : 0);

export class ModelError extends Error {
  constructor(reason: string) {
    super(`The model file is not usable: ${reason}.`);
    this.name = 'ModelError';
  }
}
