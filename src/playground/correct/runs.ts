// Cuts siblings into records, given which of them each record has exactly one of.
import type { RecordNodes } from '../list.ts';
import type { Likeness } from './likeness.ts';

/** The share of the gaps between anchors that must hold something for that to belong to the records. */
const MOSTLY = 0.7;

/** An anchor is a record by itself, unless others keep coming between: a `dd` after each `dt`, or a second row. */
export function runsOf(siblings: RecordNodes, isAnchor: (node: number) => boolean, likeness: Likeness): RecordNodes[] {
  const anchors = siblings.flatMap((node, i) => (isAnchor(node) ? [i] : []));
  const gaps = anchors.slice(1).map((at, i) => siblings.slice(anchors[i] + 1, at));
  const filled = gaps.filter((gap) => gap.length > 0);
  if (filled.length === 0 || filled.length < MOSTLY * gaps.length) return anchors.map((at) => [siblings[at]]);

  const isLike = (a: number | undefined, b: number | undefined): boolean =>
    a !== undefined && b !== undefined && likeness.samePart(a, b);
  // What stands before the first anchor as it does before the second opens each record.
  let lead = 0;
  while (isLike(siblings[anchors[0] - lead - 1], gaps[0].at(-lead - 1))) lead++;
  const starts = anchors.map((at, i) => at - Math.min(lead, gaps[i - 1]?.length ?? lead));

  // The last record ends where its siblings stop looking like the ends of the others.
  const tails = gaps.map((gap) => gap.slice(0, Math.max(0, gap.length - lead)));
  const last = anchors[anchors.length - 1];
  let tail = 0;
  while (tails.some((nodes) => isLike(siblings[last + tail + 1], nodes[tail]))) tail++;
  return starts.map((start, i) => siblings.slice(start, starts[i + 1] ?? last + tail + 1));
}
