// Algorithm 1: the structural SVM by cutting planes, solved in the dual. It knows nothing of pages.
//
//   minimise ½‖w − prior‖² + (C/n) Σ ξᵢ   subject to   ⟨normal, w⟩ ≥ offset − ξᵢ for every plane of example i
//
// Both ways of rescaling have this form. Line 9 solves the whole dual after every new plane; we solve that example's
// block at once and sweep all blocks at intervals, which reaches the same optimum much sooner.
import { seededRandom } from '../../random.ts';

/** A constraint, with a sparse normal. */
export interface Plane {
  readonly indexes: Int32Array;
  readonly values: Float32Array;
  readonly offset: number;
}

export interface SvmProblem {
  readonly examples: number;
  /** The weights that regularisation draws toward. */
  readonly prior: Float64Array;
  /** Line 5: the example's most violated constraint, or undefined where none is violated. */
  mostViolated(example: number, weights: Float64Array): Plane | undefined;
}

export interface SolverOptions {
  readonly C: number;
  readonly epsilon: number;
  /** Passes over the examples, at most. */
  readonly passes: number;
}

export interface PassReport {
  readonly pass: number;
  /** Planes that the pass added. The algorithm ends when there are none. */
  readonly added: number;
  /** The mean of the largest violations that the pass met. */
  readonly violation: number;
  readonly dual: number;
}

const SWEEPS_A_PASS = 4;
const FINAL_SWEEPS = 200;
const BLOCK_STEPS = 50;
/** A plane that has had no multiplier for this many solutions of its block is dropped. */
const PATIENCE = 30;

export function dot({ indexes, values }: Plane, weights: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < indexes.length; i++) sum += values[i] * weights[indexes[i]];
  return sum;
}

function addTo(weights: Float64Array, { indexes, values }: Plane, factor: number): void {
  for (let i = 0; i < indexes.length; i++) weights[indexes[i]] += factor * values[i];
}

/** Sᵢ with its multipliers. Plane 0 is ξᵢ ≥ 0, so the multipliers always sum to C/n. */
class WorkingSet {
  private planes: Plane[] = [{ indexes: new Int32Array(), values: new Float32Array(), offset: 0 }];
  private alphas: number[];
  private idle = [0];
  private gram = [[0]];

  constructor(budget: number) {
    this.alphas = [budget];
  }

  /** Line 6. */
  slack(weights: Float64Array): number {
    return Math.max(...this.planes.map((plane) => plane.offset - dot(plane, weights)));
  }

  /** The linear part of the dual objective. */
  gain(prior: Float64Array): number {
    return this.planes.reduce((sum, plane, j) => sum + this.alphas[j] * (plane.offset - dot(plane, prior)), 0);
  }

  add(plane: Plane, scratch: Float64Array): void {
    addTo(scratch, plane, 1);
    this.planes.push(plane);
    const products = this.planes.map((other) => dot(other, scratch));
    for (const index of plane.indexes) scratch[index] = 0;
    for (const [j, row] of this.gram.entries()) row.push(products[j]);
    this.gram.push(products);
    this.alphas.push(0);
    this.idle.push(0);
  }

  /** Moves multiplier from the least to the most violated plane until they agree. Returns how far apart they were. */
  solve(weights: Float64Array, tolerance: number): number {
    const { planes, alphas, gram } = this;
    const violations = planes.map((plane) => plane.offset - dot(plane, weights));
    const before = [...alphas];
    let firstGap = 0;
    for (let step = 0; step < BLOCK_STEPS; step++) {
      let [up, down] = [0, -1];
      for (let j = 0; j < planes.length; j++) {
        if (violations[j] > violations[up]) up = j;
        if (alphas[j] > 0 && (down < 0 || violations[j] < violations[down])) down = j;
      }
      const gap = violations[up] - violations[down];
      if (step === 0) firstGap = gap;
      if (gap <= tolerance) break;
      const curvature = gram[up][up] + gram[down][down] - 2 * gram[up][down];
      const move = curvature > 0 ? Math.min(alphas[down], gap / curvature) : alphas[down];
      alphas[up] += move;
      alphas[down] -= move;
      for (let j = 0; j < planes.length; j++) violations[j] -= move * (gram[up][j] - gram[down][j]);
    }
    planes.forEach((plane, j) => {
      if (alphas[j] !== before[j]) addTo(weights, plane, alphas[j] - before[j]);
      this.idle[j] = alphas[j] > 0 || j === 0 ? 0 : this.idle[j] + 1;
    });
    this.dropIdle();
    return firstGap;
  }

  private dropIdle(): void {
    const { idle } = this;
    if (idle.every((count) => count < PATIENCE)) return;
    const kept = <T>(list: T[]): T[] => list.filter((_, j) => idle[j] < PATIENCE);
    [this.planes, this.alphas, this.idle] = [kept(this.planes), kept(this.alphas), kept(idle)];
    this.gram = kept(this.gram).map(kept);
  }
}

/** A fixed shuffle for each round. Coordinate ascent is slow in a constant order, and training must be repeatable. */
function shuffled(count: number, round: number): number[] {
  const order = Array.from({ length: count }, (_, i) => i);
  const random = seededRandom(round);
  for (let i = count - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

export function solve(
  problem: SvmProblem,
  { C, epsilon, passes }: SolverOptions,
  report?: (pass: PassReport) => void,
): Float64Array {
  const { examples, prior } = problem;
  const weights = prior.slice();
  const scratch = new Float64Array(prior.length);
  const sets = Array.from({ length: examples }, () => new WorkingSet(C / examples));
  const tolerance = epsilon / 10;
  let round = 0;
  const sweep = (most: number): void => {
    for (let i = 0, gap = Number.POSITIVE_INFINITY; i < most && gap > tolerance; i++) {
      gap = shuffled(examples, round++).reduce(
        (widest, example) => Math.max(widest, sets[example].solve(weights, tolerance)),
        0,
      );
    }
  };
  let settled = false;
  for (let pass = 1; pass <= passes; pass++) {
    let [added, violation] = [0, 0];
    for (const example of shuffled(examples, round++)) {
      const plane = problem.mostViolated(example, weights);
      const violated = plane ? plane.offset - dot(plane, weights) : 0;
      violation += Math.max(0, violated) / examples;
      if (plane && violated > sets[example].slack(weights) + epsilon) {
        sets[example].add(plane, scratch);
        added++;
      }
      sets[example].solve(weights, tolerance);
    }
    if (report) {
      const distance = weights.reduce((sum, weight, i) => sum + (weight - prior[i]) ** 2, 0);
      report({ pass, added, violation, dual: sets.reduce((sum, set) => sum + set.gain(prior), -distance / 2) });
    }
    // A pass that adds nothing proves nothing until the dual is solved too.
    if (added === 0 && settled) break;
    settled = added === 0;
    sweep(settled || pass === passes ? FINAL_SWEEPS : SWEEPS_A_PASS);
  }
  return weights;
}
