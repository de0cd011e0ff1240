// Boosted decision trees over named features. They let features interact, which linear features cannot.
import { type Features, type Measure, parseIndicator } from './feature.ts';

/** A leaf's value, or a test such as `"links>=3"` with the trees for no and for yes. */
export type DecisionTree = number | readonly [test: string, no: DecisionTree, yes: DecisionTree];

// The trees are one array of nodes of 16 bytes: a test's threshold or a leaf's value, then the test's feature or `LEAF`,
// and the node of its branch for no. The branch for yes is the next node.
const FEATURE = 2;
const NO = 3;
const LEAF = -1;

const sizeOf = (tree: DecisionTree): number => (typeof tree === 'number' ? 1 : 1 + sizeOf(tree[1]) + sizeOf(tree[2]));

/** The file keeps no counts, so both branches of a test are taken to be as likely. */
const meanOf = (tree: DecisionTree): number =>
  typeof tree === 'number' ? tree : (meanOf(tree[1]) + meanOf(tree[2])) / 2;

/** Names with their weights, the weightiest first. */
export type Reasons = readonly (readonly [name: string, weight: number])[];

export const weightiest = (weights: Iterable<Reasons[number]>): Reasons =>
  [...weights].filter(([, weight]) => weight !== 0).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));

/** The features of a subject's items. Each is taken when a test first needs it, and kept while the item is the same. */
export class FeatureCache<Subject> {
  readonly subject: Subject;
  // Plain arrays, since a page makes hundreds of caches and a typed array is slow to allocate.
  readonly values: number[];
  /** By feature: the item that its value is of. */
  readonly items: number[];

  constructor(subject: Subject, known: Features<Subject>) {
    this.subject = subject;
    this.values = new Array(known.size).fill(Number.NaN);
    this.items = new Array(known.size).fill(-1);
  }
}

export class BoostedTrees<Subject> {
  readonly trees: readonly DecisionTree[];
  readonly known: Features<Subject>;
  private readonly extractors: Measure<Subject>[];
  /** Two views of the nodes. The first ones are the roots. */
  private readonly numbers: Float64Array;
  private readonly links: Int32Array;

  /** Throws a `ModelError` for a test of a feature that is not among the known ones. */
  constructor(trees: readonly DecisionTree[], known: Features<Subject>) {
    const numbers = new Float64Array(2 * trees.reduce((sum: number, tree) => sum + sizeOf(tree), 0));
    const links = new Int32Array(numbers.buffer);
    const places = new Map([...known.keys()].map((name, i) => [name, i]));
    const tests = new Map<string, { feature: number; threshold: number }>();
    let size = trees.length;
    const write = (tree: DecisionTree, node: number): void => {
      if (typeof tree === 'number') {
        numbers[2 * node] = tree;
        links[4 * node + FEATURE] = LEAF;
        return;
      }
      const test = tests.get(tree[0]) ?? parseIndicator(tree[0], places);
      const no = size;
      tests.set(tree[0], test);
      size += 2;
      numbers[2 * node] = test.threshold;
      links[4 * node + FEATURE] = test.feature;
      links[4 * node + NO] = no;
      write(tree[1], no);
      write(tree[2], no + 1);
    };
    trees.forEach(write);
    this.trees = trees;
    this.known = known;
    this.extractors = [...known.values()].map(({ of }) => of);
    this.numbers = numbers;
    this.links = links;
  }

  toJSON(): readonly DecisionTree[] {
    return this.trees;
  }

  /** The log odds. It stops as soon as the sum falls below `floor` or rises above `ceiling`. */
  score(
    { subject, values, items }: FeatureCache<Subject>,
    item: number,
    floor = Number.NEGATIVE_INFINITY,
    ceiling = Number.POSITIVE_INFINITY,
  ): number {
    const { trees, numbers, links, extractors } = this;
    let sum = 0;
    for (let root = 0; root < trees.length && sum >= floor && sum <= ceiling; root++) {
      let node = root;
      for (let feature = links[4 * node + FEATURE]; feature !== LEAF; feature = links[4 * node + FEATURE]) {
        if (items[feature] !== item) {
          items[feature] = item;
          // Some features are booleans, and one of those would turn every cache into an array of boxed numbers.
          values[feature] = +extractors[feature](subject, item);
        }
        node = links[4 * node + NO] + +(values[feature] >= numbers[2 * node]);
      }
      sum += numbers[2 * node];
    }
    return sum;
  }

  /** The log odds of a subject that no other trees will read. */
  scoreOf(subject: Subject, floor?: number): number {
    return this.score(new FeatureCache(subject, this.known), 0, floor);
  }

  /** By test, or its opposite: how far it moved the mean log odds of these items. The weightiest come first. */
  explain(subject: Subject, items: readonly number[] = [0]): Reasons {
    const moves = new Map<string, number>();
    for (const item of items) {
      for (let tree of this.trees) {
        while (typeof tree !== 'number') {
          const { feature, threshold } = parseIndicator(tree[0], this.known);
          const holds = +feature.of(subject, item) >= threshold;
          const [name, branch]: [string, DecisionTree] = holds
            ? [tree[0], tree[2]]
            : [tree[0].replace('>=', '<'), tree[1]];
          moves.set(name, (moves.get(name) ?? 0) + (meanOf(branch) - meanOf(tree)) / items.length);
          tree = branch;
        }
      }
    }
    return weightiest(moves);
  }
}

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
