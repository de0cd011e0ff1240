// Where records are runs of siblings, each kind of part comes once a record. So the count that most parts share, the
// modal count, is the number of records, and the part that comes first at that count opens each one.
import { type PageAnalysis, textLengthOf } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import { mix } from '../../../hashing.ts';
import { type Classes, classesBy } from './occurrences.ts';

export interface Periodicity {
  /** Siblings of one tag, class and setting. They are finer than groups, in which all rows of a table may be alike. */
  readonly shapes: Classes;
  /** By parent. 0 where no child recurs. */
  readonly modalCount: Int32Array;
  /**
   * By shape: how many shapes of the modal count have their first occurrence before its first, and their last before
   * its last.
   */
  readonly opens: Uint8Array;
  readonly closes: Uint8Array;
  /** By node: how many siblings back the opening shape last stood, or `NONE`. */
  readonly phase: Int32Array;
}

const isNearMode = (count: number, modalCount: number): boolean =>
  count > 1 && Math.abs(count - modalCount) <= modalCount * 0.25;

export function periodicityOf(analysis: PageAnalysis): Periodicity {
  const { tree, naming, stats } = analysis;
  const { size, end, parent, top } = tree;
  const shapes = classesBy(analysis, (node) => {
    const start = stats.firstFont[node] * 2 + stats.startsWithDigit[node];
    const holds = Math.min(stats.childCount[node], 2) + (stats.longestLink[node] > 0 ? 4 : 0);
    return mix(mix(parent[node], naming.signature[top[node]]), start * 8 + holds);
  });
  const modalCount = new Int32Array(size);
  const opens = new Uint8Array(shapes.size);
  const closes = new Uint8Array(shapes.size);
  const phase = new Int32Array(size).fill(NONE);
  const votes = new Float32Array(size + 1);
  for (let up = 0; up < size; up++) {
    if (stats.childCount[up] < 3) continue;
    let best = 0;
    for (let node = up + 1; node < end[up]; node = end[node]) {
      const count = shapes.countOf(node);
      if (count === 1) continue;
      votes[count] += Math.sqrt(textLengthOf(analysis, node));
      if (votes[count] > votes[best]) best = count;
    }
    modalCount[up] = best;
    let [opened, closed, since] = [0, 0, NONE];
    for (let node = up + 1; node < end[up]; node = end[node]) {
      const id = shapes.of[node];
      const counted = isNearMode(shapes.count[id], best);
      votes[shapes.count[id]] = 0;
      if (shapes.first[id] === node) opens[id] = Math.min(counted ? opened++ : opened, 255);
      if (shapes.last[id] === node) closes[id] = Math.min(counted ? closed++ : closed, 255);
      if (counted && opens[id] === 0) since = 0;
      else if (since !== NONE) since++;
      phase[node] = since;
    }
  }
  return { shapes, modalCount, opens, closes, phase };
}
