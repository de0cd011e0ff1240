// Marks are the features that are names and not numbers:
//   tag:li                        the tag at the top or the foot of the node's chain (Table I's tag features)
//   word:product                  a word of a class, id or role in the chain
//   class:product-card            a class or id as a whole
//   path:body>div.main>ul>li.card the way down from the body
// The last two tie a model to a site, so only a model trained for one uses them.
import type { Survey } from '../../outline/survey.ts';
import { ROOT, TEXT } from '../../page/page.ts';

/** Node `n` has the marks `names[ids[i]]`, for `i` from `start[n]` up to `start[n + 1]`. */
export interface Marks {
  readonly names: readonly string[];
  readonly start: Int32Array;
  readonly ids: readonly number[];
}

/** A longer path says no more, and all of a deep page's paths together would be quadratic. */
const LONGEST_PATH = 1000;

export const isSiteMark = (name: string): boolean => name.startsWith('class:') || name.startsWith('path:');

export function marksOf({ outline, naming }: Survey, withSiteMarks: boolean): Marks {
  const { page, content, top, bottom } = outline;
  const names: string[] = [];
  const ids: number[] = [];
  const start = new Int32Array(outline.size + 1);
  const lastHolder: number[] = [];
  /** Returns a function that gives the current node the mark of this kind and value, once. */
  const marker = (kind: string): ((node: number, value: string) => void) => {
    const known = new Map<string, number>();
    return (node, value) => {
      let id = known.get(value);
      if (id === undefined) {
        id = names.push(`${kind}:${value}`) - 1;
        known.set(value, id);
      } else if (lastHolder[id] === node) return;
      lastHolder[id] = node;
      ids.push(id);
    };
  };
  const [tag, word, whole, path] = ['tag', 'word', 'class', 'path'].map(marker);
  const paths = new Map<number, string>();
  for (let node = 1; node < outline.size; node++) {
    start[node] = ids.length;
    tag(node, page.name[top[node]]);
    tag(node, page.name[bottom[node]]);
    for (let at = top[node]; at <= bottom[node]; at++) {
      if (content[at] === 0 || page.name[at] === TEXT) continue;
      const [className, id] = [naming.className[at], naming.id[at]];
      for (const value of className.words) word(node, value);
      for (const value of id.words) word(node, value);
      if (!withSiteMarks) continue;
      if (className.stem !== '') whole(node, className.stem);
      if (id.stem !== '') whole(node, id.stem);
      const above = page.parent[at] === ROOT ? '' : `${paths.get(page.parent[at])}>`;
      const way = `${above}${page.name[at]}${className.stem && `.${className.stem}`}`.slice(0, LONGEST_PATH);
      paths.set(at, way);
      path(node, way);
    }
  }
  start[outline.size] = ids.length;
  return { names, start, ids };
}
