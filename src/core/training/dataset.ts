// Rows of feature values as the bins that boosting works on. The thresholds come from the values themselves.
import { binOf, type Thresholds } from '../classifier/feature.ts';
import { BINS, type Dataset } from './boosting.ts';

const MOST_SAMPLED = 20_000;
const DIGITS = 3;

const quantiles = (sorted: ArrayLike<number>, count: number): number[] =>
  Array.from({ length: count }, (_, i) => sorted[Math.floor(((i + 1) * sorted.length) / (count + 1))]);

/** Half split the rows evenly. The others split the distinct values, so that a rare one can be told from the usual. */
function thresholdsOf(values: readonly number[]): Thresholds {
  const sorted = Float64Array.from(values, (value) => Number(value.toPrecision(DIGITS))).sort();
  const distinct = [...new Set(sorted)];
  const chosen = new Set(distinct.length <= BINS ? distinct : quantiles(sorted, BINS / 2));
  for (const value of quantiles(distinct, Math.max(0, BINS - 1 - chosen.size))) chosen.add(value);
  return [...chosen].filter((value) => Number.isFinite(value) && value > distinct[0]).sort((a, b) => a - b);
}

/** Each row has a value for each name. */
export function binned(
  names: readonly string[],
  rows: readonly ArrayLike<number>[],
): Pick<Dataset, 'columns' | 'bins'> {
  const step = Math.ceil(rows.length / MOST_SAMPLED);
  const sample = rows.filter((_, i) => i % step === 0);
  const columns = names.map((name, column) => ({ name, thresholds: thresholdsOf(sample.map((row) => row[column])) }));
  const bins = new Uint8Array(rows.length * names.length);
  let at = 0;
  for (const row of rows) for (let i = 0; i < names.length; i++) bins[at++] = binOf(columns[i].thresholds, row[i]);
  return { columns, bins };
}
