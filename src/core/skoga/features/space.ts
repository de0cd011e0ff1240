// The features that a model has, where each one's weights lie, and a page described in those terms.
import type { Survey } from '../../outline/survey.ts';
import { NONE, type Tree } from '../../page/page.ts';
import { type Family, SLOT_NAMES } from '../labels.ts';
import { Context } from './context.ts';
import { isSiteMark, marksOf } from './marks.ts';
import { levelOf, type Measure } from './measure.ts';
import { NODE_MEASURES } from './node-measures.ts';
import { PAGE_MEASURES } from './page-measures.ts';
import { SIBLING_MEASURES } from './sibling-measures.ts';

export const MEASURES: readonly Measure[] = [...NODE_MEASURES, ...SIBLING_MEASURES, ...PAGE_MEASURES];

export const FAMILIES: readonly Family[] = ['node', 'child', 'sibling', 'triple'];
export const MARK_WIDTH = SLOT_NAMES.node.length;

export interface SiblingTree extends Tree {
  readonly size: number;
  readonly previous: Int32Array;
}

/** Φ(x) for every node of a page. */
export interface Description {
  readonly tree: SiblingTree;
  /** A row a node, with a level for each measure of the space. */
  readonly levels: Uint8Array;
  /** Node `n` has the marks whose weights start at `marks[i]`, for `i` from `markStart[n]` up to `markStart[n + 1]`. */
  readonly markStart: Int32Array;
  readonly marks: Int32Array;
}

/**
 * Weights lie in rows, one a feature, with a weight for each slot of its family. A measure has a row for each level.
 * Level 0 reaches no threshold, so that row stays 0; it is there to spare the scorer a branch.
 */
export class FeatureSpace {
  /** Sorted by family. */
  readonly measures: readonly Measure[];
  /** By measure: where its rows start. The last entry is where the marks' rows start. */
  readonly offsets: Int32Array;
  /** By family, in the order of `FAMILIES`: its first measure. The last entry is the number of measures. */
  readonly familyStart: Int32Array;
  readonly markOffsets: ReadonlyMap<string, number>;
  readonly hasSiteMarks: boolean;
  readonly dimension: number;

  constructor(measures: readonly Measure[], marks: readonly string[]) {
    this.measures = FAMILIES.flatMap((family) => measures.filter((measure) => measure.family === family));
    this.offsets = new Int32Array(measures.length + 1);
    this.familyStart = new Int32Array(FAMILIES.length + 1);
    this.measures.forEach(({ family, scale }, i) => {
      this.offsets[i + 1] = this.offsets[i] + (scale.length + 1) * SLOT_NAMES[family].length;
      this.familyStart.fill(i + 1, FAMILIES.indexOf(family) + 1);
    });
    const firstMark = this.offsets[measures.length];
    this.markOffsets = new Map(marks.map((name, i) => [name, firstMark + i * MARK_WIDTH]));
    this.hasSiteMarks = marks.some(isSiteMark);
    this.dimension = firstMark + marks.length * MARK_WIDTH;
  }

  /** Every feature, with its name and the start of its row. */
  *features(): Generator<{ name: string; family: Family; offset: number }> {
    for (const [i, { name, family, scale }] of this.measures.entries()) {
      for (const [step, threshold] of scale.entries()) {
        yield {
          name: `${name}>=${threshold}`,
          family,
          offset: this.offsets[i] + (step + 1) * SLOT_NAMES[family].length,
        };
      }
    }
    for (const [name, offset] of this.markOffsets) yield { name, family: 'node', offset };
  }

  /** A node at some level has the features of all thresholds up to it. This sums those rows, so that one read serves. */
  cumulative(weights: Float64Array, sums = new Float64Array(weights.length)): Float64Array {
    sums.set(weights);
    this.measures.forEach(({ family }, i) => {
      const width = SLOT_NAMES[family].length;
      for (let at = this.offsets[i] + width; at < this.offsets[i + 1]; at++) sums[at] += sums[at - width];
    });
    return sums;
  }

  /** The other way about: turns counts of nodes at each level into counts of nodes that reach each threshold. */
  spread(counts: Float64Array): void {
    this.measures.forEach(({ family }, i) => {
      const width = SLOT_NAMES[family].length;
      for (let at = this.offsets[i + 1] - 1; at >= this.offsets[i] + 2 * width; at--) counts[at - width] += counts[at];
      counts.fill(0, this.offsets[i], this.offsets[i] + width);
    });
  }

  describe(survey: Survey): Description {
    const { size, parent, end, previous } = survey.outline;
    const context = new Context(survey);
    const width = this.measures.length;
    const levels = new Uint8Array(size * width);
    this.measures.forEach(({ family, scale, of }, i) => {
      const paired = family === 'sibling' || family === 'triple';
      for (let node = 1; node < size; node++) {
        if (!paired || previous[node] !== NONE) levels[node * width + i] = levelOf(scale, of(context, node));
      }
    });
    return { tree: { size, parent, end, previous }, levels, ...this.knownMarks(survey) };
  }

  private knownMarks(survey: Survey): Pick<Description, 'markStart' | 'marks'> {
    const { names, start, ids } = marksOf(survey, this.hasSiteMarks);
    const offsets = names.map((name) => this.markOffsets.get(name) ?? NONE);
    const markStart = new Int32Array(start.length);
    const marks = new Int32Array(ids.length);
    let count = 0;
    for (let node = 0; node + 1 < start.length; node++) {
      for (let i = start[node]; i < start[node + 1]; i++)
        if (offsets[ids[i]] !== NONE) marks[count++] = offsets[ids[i]];
      markStart[node + 1] = count;
    }
    return { markStart, marks: marks.subarray(0, count) };
  }
}
