// How alike two nodes of a page are, by their markup.
import { attribute, isElement, type Page } from '../../core/dom/page.ts';
import type { Content } from './content.ts';

/** Of the two nodes' traits, the share that both must have. */
const ALIKE = 0.5;
export const VERY_ALIKE = 0.7;
/** A large node is known by its start. */
const MOST_NODES = 300;

export class Likeness {
  private readonly tree: Page;
  private readonly content: Content;
  private readonly known = new Map<number, Set<string>>();

  constructor(tree: Page, content: Content) {
    this.tree = tree;
    this.content = content;
  }

  /** Whether the two have one tag, and much the same inside. */
  alike(a: number, b: number, least = ALIKE): boolean {
    if (this.tree.name[a] !== this.tree.name[b]) return false;
    const [ours, theirs] = [this.traitsOf(a), this.traitsOf(b)];
    let shared = 0;
    for (const trait of ours) if (theirs.has(trait)) shared++;
    return shared >= least * (ours.size + theirs.size - shared);
  }

  /** Whether the two play one part, whatever they hold: one tag, and a class in common or no class at all. */
  samePart(a: number, b: number): boolean {
    if (this.tree.name[a] !== this.tree.name[b]) return false;
    const [ours, theirs] = [this.classesOf(a), this.classesOf(b)];
    return ours.length + theirs.length === 0 || ours.some((name) => theirs.includes(name));
  }

  /** Without their digits, so that `post-17` is `post-18`. */
  private classesOf(node: number): string[] {
    return attribute(this.tree, node, 'class')?.replace(/\d+/g, '').match(/\S+/g) ?? [];
  }

  /** Which tags stand in which, the first class of each, and which tags hold text. */
  private traitsOf(top: number): Set<string> {
    const { tree, content, known } = this;
    let traits = known.get(top);
    if (traits) return traits;
    traits = new Set();
    for (let node = top + 1; node < Math.min(tree.end[top], top + MOST_NODES); node++) {
      if (content.count(node) === 0) continue;
      traits.add(`${tree.name[tree.parent[node]]}>${tree.name[node]}`);
      const [first] = isElement(tree, node) ? this.classesOf(node) : [];
      if (first) traits.add(`.${first}`);
    }
    known.set(top, traits);
    return traits;
  }
}
