// Which nodes of a page show something.
import { children, type Page, TEXT } from '../../core/dom/page.ts';

const UNSEEN = new Set(['head', 'script', 'style', 'template', 'noscript', 'svg', 'select', 'textarea', 'iframe']);

/** Whether nothing under the node counts as the page's content. */
export const isUnseen = (tree: Page, node: number): boolean => UNSEEN.has(tree.name[node]);

/** A piece of text, or a picture. */
const isPiece = (tree: Page, node: number): boolean =>
  tree.name[node] === 'img' || (tree.name[node] === TEXT && /\S/.test(tree.data[node]));

export class Content {
  /** The pieces, in reading order. */
  readonly pieces: number[] = [];
  private readonly tree: Page;
  private readonly counts: Int32Array;

  constructor(tree: Page) {
    this.tree = tree;
    this.counts = new Int32Array(tree.size);
    for (let node = 0; node < tree.size; node = isUnseen(tree, node) ? tree.end[node] : node + 1) {
      if (!isPiece(tree, node)) continue;
      this.pieces.push(node);
      this.counts[node] = 1;
    }
    for (let node = tree.size - 1; node > 0; node--) this.counts[tree.parent[node]] += this.counts[node];
  }

  /** How many pieces the node holds. */
  count(node: number): number {
    return this.counts[node];
  }

  /** The children that hold any. */
  children(node: number): number[] {
    return children(this.tree, node).filter((child) => this.counts[child] > 0);
  }
}
