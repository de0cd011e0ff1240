// From a node in each of two records to all the records of their list.
import { commonAncestor, contains, type Page, ROOT } from '../../core/dom/page.ts';
import type { RecordNodes } from '../list.ts';
import { Content } from './content.ts';
import { Likeness, VERY_ALIKE } from './likeness.ts';
import { runsOf } from './runs.ts';

/** How many levels above the two records' own container a list may go on, as in a grid's other rows. */
const REACH = 3;
/** The share of a node's children that must be alike for it to be a row of records. */
const MOSTLY = 0.75;

class Inference {
  private readonly tree: Page;
  private readonly content: Content;
  private readonly likeness: Likeness;

  constructor(tree: Page) {
    this.tree = tree;
    this.content = new Content(tree);
    this.likeness = new Likeness(tree, this.content);
  }

  lists(first: number, second: number): RecordNodes[][] {
    const [a, b] = [this.withContent(first), this.withContent(second)];
    if (contains(this.tree, a, b) || contains(this.tree, b, a)) return [];
    const container = commonAncestor(this.tree, a, b);
    const [toA, toB] = [this.descent(container, a), this.descent(container, b)];
    const depth = this.recordDepth(toA, toB);
    const depths = depth === 0 ? [0] : [depth, 0];
    return depths
      .map((at) => this.listOf(container, toA[at], toB[at]))
      .filter((records) => this.separates(records, a, b));
  }

  private withContent(node: number): number {
    let at = node;
    while (at !== ROOT && this.content.count(at) === 0) at = this.tree.parent[at];
    return at;
  }

  /** The nodes below `top`, down to `node`. */
  private descent(top: number, node: number): number[] {
    const path: number[] = [];
    for (let at = node; at !== top; at = this.tree.parent[at]) path.push(at);
    return path.reverse();
  }

  /** The paths part at two records, or at two rows or sections that hold the records further down. */
  private recordDepth(toA: readonly number[], toB: readonly number[]): number {
    const { content, likeness } = this;
    let depth = 0;
    for (let at = 1; at < Math.min(toA.length, toB.length); at++) {
      if (!likeness.alike(toA[at], toB[at])) continue;
      if (this.fills(toA[depth], toA[at]) || this.fills(toB[depth], toB[at])) {
        if (content.count(toA[at]) > 1 && content.count(toB[at]) > 1) depth = at;
      }
    }
    return depth;
  }

  /** Whether the node has siblings like it, and together they are most of what `whole` shows. */
  private fills(whole: number, node: number): boolean {
    const { content, likeness } = this;
    const peers = content
      .children(this.tree.parent[node])
      .filter((other) => likeness.samePart(node, other) && likeness.alike(node, other));
    const held = peers.reduce((sum, peer) => sum + content.count(peer), 0);
    return peers.length > 1 && held >= MOSTLY * content.count(whole);
  }

  private listOf(container: number, a: number, b: number): RecordNodes[] {
    const { tree, content, likeness } = this;
    const holders = [...new Set([a, b].flatMap((node) => this.holdersLike(container, tree.parent[node])))];
    // A menu nearby can be much like the list, so another holder has to show a closer match.
    const isConvincing = (node: number): boolean => [a, b].some((model) => likeness.alike(model, node, VERY_ALIKE));
    const siblings = holders
      .sort((x, y) => x - y)
      .map((holder) => content.children(holder))
      .filter((nodes) => nodes.some(isConvincing));
    const recordsLike = (models: number[]): RecordNodes[] =>
      siblings.flatMap((nodes) =>
        runsOf(nodes, (node) => models.some((model) => likeness.alike(model, node)), likeness),
      );
    // Two unlike nodes are different parts of their records, such as a `dt` and a `dd`, or else two kinds of record.
    const byFirst = likeness.alike(a, b) ? [] : recordsLike([a]);
    return this.separates(byFirst, a, b) ? byFirst : recordsLike([a, b]);
  }

  /** The nodes that stand where `holder` does, in its own part of the page and the parts like it. */
  private holdersLike(container: number, holder: number): number[] {
    const { tree, content, likeness } = this;
    let top = container;
    for (let level = 0; level < REACH && top !== ROOT; level++) top = tree.parent[top];
    let found = [top];
    for (const step of this.descent(top, holder)) {
      found = found.flatMap((node) => content.children(node)).filter((node) => likeness.samePart(step, node));
    }
    return found;
  }

  /** Whether the two nodes lie in different records. */
  private separates(records: readonly RecordNodes[], a: number, b: number): boolean {
    const recordOf = (node: number): number =>
      records.findIndex((nodes) => nodes.some((top) => contains(this.tree, top, node)));
    const [first, second] = [recordOf(a), recordOf(b)];
    return first >= 0 && second >= 0 && first !== second;
  }
}

/** The lists that the two nodes may stand for, the likeliest first. None where one lies within the other. */
export function inferLists(tree: Page, first: number, second: number): RecordNodes[][] {
  return new Inference(tree).lists(first, second);
}
