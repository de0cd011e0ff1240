// Tokens are the features that are names and not numbers:
//   tag:li                         the tag at the top or the foot of the node's chain (Table I's tag features)
//   word:product                   a word of a class, id or role in the chain
//   class:product-card             a class or id as a whole
//   path:body>div#main>ul>li.card  the way down from the body
//   near:div#main>ul>li.card       its last three steps
//   parts:ul>li.card(img,h2,p.sum) its last two, with the first kinds of child that the node has
//   place:div#side>div.box>ul#2    which of the nodes on its parent's path the parent is, to tell twin lists apart
// They serve models trained for particular sites. The last five tie a model to its site.
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { ROOT, TEXT } from '../../../dom/page.ts';

/** Node `n` has the tokens `names[ids[i]]`, for `i` from `start[n]` up to `start[n + 1]`. */
export interface Tokens {
  readonly names: readonly string[];
  readonly start: Int32Array;
  readonly ids: readonly number[];
}

/** A longer path says no more, and all of a deep page's paths together would be quadratic. */
const LONGEST_PATH = 1000;
const CHILDREN_NAMED = 4;
const MOST_TWINS = 12;

export const TOKEN = /^(?:tag|word|class|path|near|parts|place):/;
export const isSiteToken = (name: string): boolean => !name.startsWith('tag:') && !name.startsWith('word:');

/** The elements on one path share this. */
interface Way {
  readonly step: string;
  readonly lastTwo: string;
  readonly path: string;
  readonly near: string;
  readonly onward: Map<string, Way>;
  /** How many nodes with children have ended on it so far. */
  holders: number;
}

/** Such as `li.card` or `div#main`. */
export function namedStepOf({ tree: { page }, naming }: PageAnalysis, at: number): string {
  const [className, id] = [naming.className[at].stem, naming.id[at].stem];
  return page.name[at] + (className ? `.${className}` : id && `#${id}`);
}

function wayOn(from: Way, step: string): Way {
  let way = from.onward.get(step);
  if (way === undefined) {
    const after = (start: string): string => (start === '' ? step : `${start}>${step}`);
    const path = from.path.length < LONGEST_PATH ? after(from.path) : from.path;
    way = { step, lastTwo: after(from.step), near: after(from.lastTwo), path, onward: new Map(), holders: 0 };
    from.onward.set(step, way);
  }
  return way;
}

/** The different steps to the first children of a node's last element. A chain is named by both its ends. */
function partsOf(analysis: PageAnalysis, node: number): string {
  const { end, top, bottom } = analysis.tree;
  const steps = new Set<string>();
  for (let child = node + 1, i = 0; child < end[node] && i < CHILDREN_NAMED; child = end[child], i++) {
    const first = namedStepOf(analysis, top[child]);
    steps.add(top[child] === bottom[child] ? first : `${first} ${namedStepOf(analysis, bottom[child])}`);
  }
  return [...steps].join();
}

export function tokensOf(analysis: PageAnalysis): Tokens {
  const { tree, naming } = analysis;
  const { page, content, top, bottom } = tree;
  const names: string[] = [];
  const ids: number[] = [];
  const start = new Int32Array(tree.size + 1);
  const lastHolder: number[] = [];
  /** Returns a function that gives the current node the token of this kind and value, once. */
  const tokenAdder = (kind: string): ((node: number, value: string) => void) => {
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
  const [tag, word, whole, path, near, parts, place] = ['tag', 'word', 'class', 'path', 'near', 'parts', 'place'].map(
    tokenAdder,
  );
  const ways = new Array<Way>(page.size);
  ways[ROOT] = { step: '', lastTwo: '', path: '', near: '', onward: new Map(), holders: 0 };
  const places = new Array<string | undefined>(tree.size);
  for (let node = 1; node < tree.size; node++) {
    start[node] = ids.length;
    tag(node, page.name[top[node]]);
    tag(node, page.name[bottom[node]]);
    for (let at = top[node]; at <= bottom[node]; at++) {
      if (content[at] === 0) continue;
      ways[at] = wayOn(ways[page.parent[at]] ?? ways[ROOT], namedStepOf(analysis, at));
      path(node, ways[at].path);
      near(node, ways[at].near);
      if (page.name[at] === TEXT) continue;
      for (const { words, stem } of [naming.className[at], naming.id[at]]) {
        for (const value of words) word(node, value);
        if (stem !== '') whole(node, stem);
      }
    }
    const among = places[tree.parent[node]];
    if (among !== undefined) place(node, among);
    if (tree.end[node] === node + 1) continue;
    const way = ways[bottom[node]];
    parts(node, `${way.lastTwo}(${partsOf(analysis, node)})`);
    if (++way.holders <= MOST_TWINS) places[node] = `${way.near}#${way.holders}`;
  }
  start[tree.size] = ids.length;
  return { names, start, ids };
}
