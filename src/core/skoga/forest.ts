// Boosted decision trees over named measures. They let measures interact, which linear features cannot.
import { type Gauge, parseFeature } from './features/measure.ts';

/** A leaf's value, or a test such as `"links>=3"` with the trees for no and for yes. */
export type DecisionTree = number | readonly [test: string, no: DecisionTree, yes: DecisionTree];

// A test is its measure's number, then its two branches.
const NO = 1;
const YES = 2;
const STRIDE = 3;

export class Forest<Subject> {
  readonly trees: readonly DecisionTree[];
  private readonly gauges: Gauge<Subject>['of'][] = [];
  // A branch is a test's place in `tests`, or the complement of a leaf's place in `leaves`.
  private readonly roots: Int32Array;
  private readonly tests: Int32Array;
  private readonly thresholds: Float64Array;
  private readonly leaves: Float64Array;
  // A measure is taken when a test first needs it. Its stamp says which call its value is from.
  private readonly values: Float64Array;
  private readonly stamps: Float64Array;
  private calls = 0;

  /** Throws a `ModelError` for a test of a measure that is not among the known ones. */
  constructor(trees: readonly DecisionTree[], known: ReadonlyMap<string, Gauge<Subject>>) {
    const tests: number[] = [];
    const thresholds: number[] = [];
    const leaves: number[] = [];
    const numbers = new Map<Gauge<Subject>, number>();
    const place = (tree: DecisionTree): number => {
      if (typeof tree === 'number') return ~(leaves.push(tree) - 1);
      const { measure, threshold } = parseFeature(tree[0], known);
      if (!numbers.has(measure)) numbers.set(measure, this.gauges.push(measure.of) - 1);
      const at = tests.push(numbers.get(measure) as number, 0, 0) - STRIDE;
      thresholds.push(threshold, 0, 0);
      tests[at + NO] = place(tree[1]);
      tests[at + YES] = place(tree[2]);
      return at;
    };
    this.trees = trees;
    this.roots = Int32Array.from(trees, place);
    this.tests = Int32Array.from(tests);
    this.thresholds = Float64Array.from(thresholds);
    this.leaves = Float64Array.from(leaves);
    this.values = new Float64Array(numbers.size);
    this.stamps = new Float64Array(numbers.size);
  }

  /** The log odds. It stops as soon as the sum falls below `floor`. */
  score(subject: Subject, item: number, floor = Number.NEGATIVE_INFINITY): number {
    const { roots, tests, thresholds, leaves, values, stamps, gauges } = this;
    const stamp = ++this.calls;
    let sum = 0;
    for (let i = 0; i < roots.length && sum >= floor; i++) {
      let at = roots[i];
      while (at >= 0) {
        const measure = tests[at];
        if (stamps[measure] !== stamp) {
          stamps[measure] = stamp;
          values[measure] = gauges[measure](subject, item);
        }
        at = tests[at + NO + +(values[measure] >= thresholds[at])];
      }
      sum += leaves[~at];
    }
    return sum;
  }
}

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
