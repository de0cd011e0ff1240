// Gradient boosting for the logistic loss, on histograms of bins. It knows nothing of pages.
//
// A split can be charged for the time that it will take, as in cost-efficient gradient boosting (Peter et al., 2017).
import { chanceOf, type DecisionTree } from '../classifier/boosted-trees.ts';
import { indicatorName, type Thresholds } from '../classifier/feature.ts';
import { seededRandom } from '../random.ts';

export interface Dataset {
  readonly columns: readonly { readonly name: string; readonly thresholds: Thresholds }[];
  /** A row after a row. Each bin is under `BINS`. */
  readonly bins: Uint8Array;
  /** By row, from 0 to 1. */
  readonly targets: Float32Array;
  readonly weights: Float32Array;
  /** For rows that compete, in place of each one's own logistic. It may also set the targets anew. */
  readonly chancesOf?: (scores: Float64Array) => Float64Array;
}

export interface BoostingOptions {
  readonly trees: number;
  readonly leaves: number;
  readonly rate: number;
  /** Each tree sees about this many rows, drawn by how wrong they still are, and this share of the columns. */
  readonly rows: number;
  readonly columnShare: number;
  /** Added to each leaf's curvature, which draws the leaves of few pages toward 0. */
  readonly ridge: number;
  /**
   * What a split must gain to be the first that reads its feature, and to add one test to the path of every row. Both
   * are per unit of weight of the positive rows, so that they suit a dataset of any size.
   */
  readonly featureCost?: number;
  readonly depthCost?: number;
}

export const BINS = 16;
const DIGITS = 3;
/** Where rows are scored surely and wrongly, the curvature is near 0, and Newton's step would overshoot far. */
const LARGEST_STEP = 3;

/** Rows `from` up to `to` of the sample, and the best test to split them by. */
interface Branch {
  readonly from: number;
  readonly to: number;
  /** By column and bin: the sum of gradients, then of curvatures. */
  readonly histogram: Float64Array;
  value: number;
  gain: number;
  column: number;
  bin: number;
  halves?: [Branch, Branch];
}

class TreeLearner {
  private readonly data: Dataset;
  private readonly options: BoostingOptions;
  private readonly positives: number;
  private readonly paidFor: Set<string>;
  readonly gradients: Float64Array;
  readonly curvatures: Float64Array;
  sample: Int32Array = new Int32Array();
  columns: Int32Array = new Int32Array();

  constructor(data: Dataset, options: BoostingOptions, positives: number, paidFor: Set<string>) {
    this.data = data;
    this.options = options;
    this.positives = positives;
    this.paidFor = paidFor;
    this.gradients = new Float64Array(data.targets.length);
    this.curvatures = new Float64Array(data.targets.length);
  }

  private histogramOf(from: number, to: number): Float64Array {
    const { sample, columns, gradients, curvatures } = this;
    const { bins } = this.data;
    const width = this.data.columns.length;
    const histogram = new Float64Array(columns.length * BINS * 2);
    for (let i = from; i < to; i++) {
      const row = sample[i] * width;
      const gradient = gradients[sample[i]];
      const curvature = curvatures[sample[i]];
      for (let j = 0; j < columns.length; j++) {
        const at = (j * BINS + bins[row + columns[j]]) * 2;
        histogram[at] += gradient;
        histogram[at + 1] += curvature;
      }
    }
    return histogram;
  }

  private branch(from: number, to: number, histogram: Float64Array): Branch {
    const { ridge, rate, featureCost = 0, depthCost = 0 } = this.options;
    let [gradient, curvature] = [0, 0];
    for (let bin = 0; bin < BINS; bin++) {
      gradient += histogram[2 * bin];
      curvature += histogram[2 * bin + 1];
    }
    const whole = gradient ** 2 / (curvature + ridge);
    const branch = {
      from,
      to,
      histogram,
      value: rate * Math.max(-LARGEST_STEP, Math.min(LARGEST_STEP, gradient / (curvature + ridge))),
      gain: 0,
      column: 0,
      bin: 0,
    };
    const testCost = (depthCost * (to - from)) / this.sample.length;
    for (let j = 0; j < this.columns.length; j++) {
      const isNew = !this.paidFor.has(this.data.columns[this.columns[j]].name);
      const cost = this.positives * (testCost + (isNew ? featureCost : 0));
      let g = 0;
      let h = 0;
      for (let bin = 1; bin < BINS; bin++) {
        const at = (j * BINS + bin - 1) * 2;
        if (histogram[at + 1] < 1e-9) continue;
        g += histogram[at];
        h += histogram[at + 1];
        const gain = (g * g) / (h + ridge) + (gradient - g) ** 2 / (curvature - h + ridge) - whole - cost;
        if (gain > branch.gain + 1e-6) Object.assign(branch, { gain, column: this.columns[j], bin });
      }
    }
    return branch;
  }

  private split({ from, to, histogram, column, bin }: Branch): [Branch, Branch] {
    const { sample, data } = this;
    this.paidFor.add(data.columns[column].name);
    let middle = from;
    for (let i = from; i < to; i++) {
      const row = sample[i];
      if (data.bins[row * data.columns.length + column] >= bin) continue;
      sample[i] = sample[middle];
      sample[middle++] = row;
    }
    // Only the smaller half is counted. The other is what remains of the whole.
    const belowIsSmaller = middle - from < to - middle;
    const smaller = belowIsSmaller ? this.histogramOf(from, middle) : this.histogramOf(middle, to);
    for (let at = 0; at < histogram.length; at++) histogram[at] -= smaller[at];
    const [below, above] = belowIsSmaller ? [smaller, histogram] : [histogram, smaller];
    return [this.branch(from, middle, below), this.branch(middle, to, above)];
  }

  /** Splits the leaf that gains most, again and again. */
  grow(): Branch {
    const root = this.branch(0, this.sample.length, this.histogramOf(0, this.sample.length));
    const leaves = [root];
    while (leaves.length < this.options.leaves) {
      const best = leaves.reduce((a, b) => (b.gain > a.gain ? b : a));
      if (best.gain === 0) break;
      best.halves = this.split(best);
      leaves.splice(leaves.indexOf(best), 1, ...best.halves);
    }
    return root;
  }
}

const rounded = (value: number): number => Number(value.toFixed(DIGITS));

/** A tree of a forest that has this share in a mean of forests. */
export const scaled = (tree: DecisionTree, share: number): DecisionTree =>
  typeof tree === 'number' ? rounded(tree * share) : [tree[0], scaled(tree[1], share), scaled(tree[2], share)];

function treeOf({ halves, column, bin, value }: Branch, data: Dataset): DecisionTree {
  if (halves === undefined) return rounded(value);
  const { name, thresholds } = data.columns[column];
  return [indicatorName(name, thresholds[bin - 1]), treeOf(halves[0], data), treeOf(halves[1], data)];
}

function valueAt(root: Branch, bins: Uint8Array, row: number): number {
  let branch = root;
  while (branch.halves !== undefined) branch = branch.halves[+(bins[row + branch.column] >= branch.bin)];
  return branch.value;
}

/** Draws rows with a chance that grows with their error, and scales each up by as much as it was unlikely. */
function drawRows(
  learner: TreeLearner,
  data: Dataset,
  scores: Float64Array,
  wanted: number,
  random: () => number,
): Int32Array {
  const { gradients, curvatures } = learner;
  const need = (row: number): number => Math.abs(gradients[row]) + curvatures[row];
  const chances = data.chancesOf?.(scores);
  let total = 0;
  for (let row = 0; row < scores.length; row++) {
    if (data.weights[row] === 0) continue;
    const chance = chances?.[row] ?? chanceOf(scores[row]);
    gradients[row] = data.weights[row] * (data.targets[row] - chance);
    curvatures[row] = data.weights[row] * chance * (1 - chance);
    total += need(row);
  }
  const drawn: number[] = [];
  for (let row = 0; row < scores.length; row++) {
    const chance = Math.min(1, (need(row) * wanted) / total);
    if (random() >= chance) continue;
    gradients[row] /= chance;
    curvatures[row] /= chance;
    drawn.push(row);
  }
  return Int32Array.from(drawn);
}

/** `paidFor` has the features that cost nothing more, and gains those that the trees read. Forests may share it. */
export function boost(data: Dataset, options: BoostingOptions, paidFor = new Set<string>()): DecisionTree[] {
  const { targets, weights, bins } = data;
  const width = data.columns.length;
  const random = seededRandom(targets.length);
  const totalOf = (share: (target: number) => number): number =>
    targets.reduce((sum, target, row) => sum + share(target) * weights[row], 1);
  const positives = totalOf((target) => target);
  const prior = rounded(Math.log(positives / totalOf((target) => 1 - target)));
  const trees: DecisionTree[] = [prior];
  const scores = new Float64Array(targets.length).fill(prior);
  const learner = new TreeLearner(data, options, positives, paidFor);
  const allColumns = Int32Array.from(data.columns.keys());
  while (trees.length <= options.trees) {
    learner.sample = drawRows(learner, data, scores, options.rows, random);
    learner.columns = allColumns.filter((column) => column === trees.length % width || random() < options.columnShare);
    const root = learner.grow();
    for (let row = 0; row < scores.length; row++) if (weights[row] > 0) scores[row] += valueAt(root, bins, row * width);
    trees.push(treeOf(root, data));
  }
  return trees;
}
