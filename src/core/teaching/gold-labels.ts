// From records, as people point at them, to the labels that the model learns from.
import { isLeaf } from '../analysis/content-tree.ts';
import { type PageAnalysis, textLengthOf } from '../analysis/page-analysis.ts';
import { commonAncestor, NONE } from '../dom/page.ts';
import { type Labelling, labelsOf } from '../segment/skoga/labels.ts';

/** Where a page's records are, in page nodes. */
export interface Marking {
  /** Regions, their records, and each record's nodes. Records do not overlap. */
  readonly regions: readonly (readonly (readonly number[])[])[];
  /** Zones whose lists count neither for nor against. */
  readonly optional: readonly number[];
}

export interface GoldLabels {
  readonly labels: Labelling;
  /** By content node: 1 in an optional zone. */
  readonly optional: Uint8Array;
}

const MIXED = -2;
/** A node is optional when this share of it is, as in scoring. */
const MOSTLY = 0.8;

/** By content leaf: the index of the set of page nodes that its first text or picture lies in, or `NONE`. */
function leafHolders({ tree, owner }: PageAnalysis, sets: readonly (readonly number[])[]): Int32Array {
  const holder = new Int32Array(tree.size).fill(NONE);
  sets.forEach((nodes, i) => {
    for (const top of nodes) {
      for (let at = top; at < tree.page.end[top]; at++) {
        if (tree.content[at] !== 0 && isLeaf(tree, owner[at]) && holder[owner[at]] === NONE) holder[owner[at]] = i;
      }
    }
  });
  return holder;
}

class Placement {
  private readonly analysis: PageAnalysis;
  /** By content node: the only record with content in it, or `NONE`, or `MIXED`. */
  readonly holder: Int32Array;
  /** By record: the highest content nodes that hold nothing but it. */
  private readonly parts: number[][];

  constructor(analysis: PageAnalysis, records: readonly (readonly number[])[]) {
    const { size, parent } = analysis.tree;
    this.analysis = analysis;
    const holder = leafHolders(analysis, records);
    const stray = new Uint8Array(size);
    stray[0] = 1;
    for (let node = size - 1; node > 0; node--) {
      const up = parent[node];
      if (holder[node] === NONE || stray[node]) stray[up] = 1;
      if (holder[node] !== NONE) holder[up] = holder[up] === NONE || holder[up] === holder[node] ? holder[node] : MIXED;
    }
    const pure = (node: number): boolean => holder[node] >= 0 && !stray[node];
    this.holder = holder;
    this.parts = records.map(() => []);
    for (let node = 1; node < size; node++) if (pure(node) && !pure(parent[node])) this.parts[holder[node]].push(node);
  }

  /** The siblings that stand for a record. For an intertwined record they are its rows, which others share. */
  runOf(record: number): number[] {
    const { tree } = this.analysis;
    const parts = this.parts[record];
    if (parts.length <= 1) return parts;
    const above = commonAncestor(tree, parts[0], parts[parts.length - 1]);
    const lifted = parts.map((part) => {
      let node = part;
      while (tree.parent[node] !== above) node = tree.parent[node];
      return node;
    });
    const span: number[] = [];
    for (let node = lifted[0]; node <= lifted[lifted.length - 1]; node = tree.end[node]) span.push(node);
    const own = (node: number): boolean => this.holder[node] === record || this.holder[node] === NONE;
    const intertwined =
      new Set(lifted).size === parts.length && lifted.filter((node) => this.holder[node] === MIXED).length > 1;
    return intertwined || span.every(own) ? span : this.heaviestRun(parts);
  }

  /** Labels cannot express a record that is scattered in any other way, so its largest piece stands for it. */
  private heaviestRun(parts: readonly number[]): number[] {
    const runs: number[][] = [];
    parts.forEach((part, i) => {
      if (this.analysis.tree.previous[part] === parts[i - 1]) runs[runs.length - 1].push(part);
      else runs.push([part]);
    });
    const textLength = (run: number[]): number => run.reduce((sum, node) => sum + textLengthOf(this.analysis, node), 0);
    return runs.reduce((heaviest, run) => (textLength(run) > textLength(heaviest) ? run : heaviest));
  }
}

function optionalNodes(analysis: PageAnalysis, zones: readonly number[], holder: Int32Array): Uint8Array {
  const { size, parent } = analysis.tree;
  const inZone = leafHolders(analysis, [zones]);
  const textLength = new Int32Array(size);
  const optional = new Uint8Array(size);
  for (let node = size - 1; node > 0; node--) {
    if (inZone[node] !== NONE) textLength[node] = textLengthOf(analysis, node);
    textLength[parent[node]] += textLength[node];
    optional[node] = Number(holder[node] === NONE && textLength[node] >= MOSTLY * textLengthOf(analysis, node));
  }
  return optional;
}

/** A region's root is the lowest node above its records. */
export function goldLabelsOf(analysis: PageAnalysis, { regions, optional }: Marking): GoldLabels {
  const { tree } = analysis;
  const placement = new Placement(analysis, regions.flat());
  let record = 0;
  const groupings = regions.flatMap((region) => {
    const runs = region.map(() => placement.runOf(record++)).filter((run) => run.length > 0 && tree.parent[run[0]] > 0);
    const parents = runs.map(([first]) => tree.parent[first]);
    return runs.length === 0 ? [] : { runs, root: parents.reduce((a, b) => commonAncestor(tree, a, b)) };
  });
  return { labels: labelsOf(tree, groupings), optional: optionalNodes(analysis, optional, placement.holder) };
}
