// Which nodes are like the samples' records: those beside them, and those in the same place of other rows or groups.
import { nextSibling } from '../../../analysis/content-tree.ts';
import { leavesIn, type PageAnalysis } from '../../../analysis/page-analysis.ts';
import { TELLING_FONTS, tagOf } from '../../../analysis/similarity.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { Topic } from '../../../analysis/text-stats.ts';
import { contains, NONE, ROOT } from '../../../dom/page.ts';
import { mix } from '../../../hashing.ts';
import type { Seed } from './granularity.ts';

const PHRASE_TAGS = new Set(['#text', 'b', 'strong', 'em', 'i', 'u', 'mark', 'sup', 'sub', 'code']);
const INLINE_TAGS = new Set([...PHRASE_TAGS, 'a', 'span', 'font', 'small', 'img']);

/** How alike a node and a seed must be, by where the node stands and whether it shows the sample's field. */
const NEEDED = { withField: 0.6, withoutField: 0.68, farther: 0.75, elsewhere: 0.78, atAnEnd: 0.78 };

// A node's traits, as bits.
const HAS_FIELD = 1;
const HAS_LINK = 2;
const IS_NO_HEADER = 4;
const IS_NO_PAGER = 8;

/** Stands for the field that a leaf shows: the tag path of the element round it, emphasis aside. */
function fieldOf({ tree: { page, bottom }, naming }: PageAnalysis, leaf: number): number {
  let element = bottom[leaf];
  while (PHRASE_TAGS.has(page.name[element])) element = page.parent[element];
  return naming.tagPath[element];
}

/** By page node: a hash of the tags and classes from the root down. */
function routesOf({ tree: { page }, naming }: PageAnalysis): Int32Array {
  const routes = new Int32Array(page.size);
  for (let at = ROOT + 1; at < page.size; at++) {
    routes[at] = mix(mix(routes[page.parent[at]], naming.tagPath[at]), naming.className[at].stemHash);
  }
  return routes;
}

/** `1 2 3 Next`: short links, with numbers or the words of paging. */
function isPager({ tree, stats }: PageAnalysis, node: number): boolean {
  const count = (running: Int32Array): number => running[tree.end[node]] - running[node];
  const { links, namedLinks, images, digits, textLength } = stats.running;
  if (count(links) < 2 || count(namedLinks) > 0 || count(images) > 2) return false;
  return (stats.topics[node] & Topic.paging) !== 0 || 2 * count(digits) >= count(textLength);
}

/** Whether `some` of `all` recur at one interval, with others between them. */
function takesTurns(some: readonly number[], all: readonly number[]): boolean {
  const gaps = some.slice(1).map((at, i) => at - some[i]);
  const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
  const isRegular = gaps.filter((gap) => gap === usual).length >= 0.7 * gaps.length;
  return gaps.length >= 2 && usual > 1 && isRegular && some.length <= 0.6 * all.length;
}

/** Returns a function that gives the indexes of the anchors among some siblings. `root` is the lowest node above all seeds. */
export function anchorsLike(
  analysis: PageAnalysis,
  seeds: readonly Seed[],
  root: number,
): (siblings: readonly number[]) => number[] {
  const { tree, naming, stats, similarity } = analysis;
  const { page, top, bottom, content } = tree;
  const [fields, routes] = [seeds.map(({ leaf }) => fieldOf(analysis, leaf)), routesOf(analysis)];

  function isLike(node: number): boolean {
    const held = seeds.filter((seed) => contains(tree, node, seed.node));
    if (held.length > 0) return held.some((seed) => seed.node === node);
    const isNear = contains(tree, root, node);
    return seeds.some(({ node: seed }) => {
      const alike = similarity.overall(node, seed);
      if (!isPlacedLike(node, seed, isNear)) return alike >= NEEDED.elsewhere && isOfClass(node, seed);
      if (INLINE_TAGS.has(tagOf(tree, seed)) && !isSetLike(node, seed)) return false;
      if (!isNear) return alike >= NEEDED.farther;
      if (alike >= NEEDED.withoutField && leavesIn(analysis, node) > 1) return true;
      return alike >= NEEDED.withField && hasField(node);
    });
  }

  /** Any element of a chain counts, since the lone cell of a grid's last row is one node with that row. */
  function inChain(node: number, holds: (at: number) => boolean): boolean {
    for (let at = top[node]; at <= bottom[node]; at++) if (content[at] !== 0 && holds(at)) return true;
    return false;
  }

  /** Away from the samples the classes on the way must agree too, or one sidebar box would draw in the next. */
  function isPlacedLike(node: number, seed: number, isNear: boolean): boolean {
    const places = isNear ? naming.tagPath : routes;
    return inChain(node, (at) => places[page.parent[at]] === places[page.parent[top[seed]]]);
  }

  /** An opening post and a nested reply stand elsewhere than the other posts, under the same class. */
  function isOfClass(node: number, seed: number): boolean {
    if (naming.className[tree.top[seed]].stemHash === 0 || leavesIn(analysis, seed) < 3) return false;
    return inChain(node, (at) => naming.signature[at] === naming.signature[tree.top[seed]]);
  }

  /** In loose text a title and a "more" link are both links, and differ only in what stands round them. */
  function isSetLike(node: number, seed: number): boolean {
    const [before, after] = [
      [node, seed].map((at) => tree.previous[at]),
      [node, seed].map((at) => nextSibling(tree, at)),
    ];
    const differences = ([a, b]: number[], [x, y]: number[]): number =>
      a === NONE || b === NONE ? 0 : +(tagOf(tree, a) !== tagOf(tree, b)) + +(tree.separator[x] !== tree.separator[y]);
    return differences(before, [node, seed]) + differences(after, after) <= 1;
  }

  function hasField(node: number): boolean {
    for (let at = tree.top[node]; at < tree.page.end[tree.last[node]]; at++) {
      if (tree.content[at] !== 0 && fields.includes(naming.tagPath[at])) return true;
    }
    return fields.includes(naming.tagPath[tree.page.parent[tree.top[node]]]);
  }

  function traitsOf(node: number): number {
    return (
      (hasField(node) ? HAS_FIELD : 0) |
      (stats.fonts[node] & Font.LINK ? HAS_LINK : 0) |
      (stats.firstFont[node] & Font.HEADER_CELL ? 0 : IS_NO_HEADER) |
      (isPager(analysis, node) ? 0 : IS_NO_PAGER)
    );
  }

  /** A hash that leaves classes out, since striped rows take turns too. */
  function lookOf(node: number): number {
    const cells = tree.page.name[tree.bottom[node]] === 'tr' ? stats.childCount[node] : 0;
    return mix(mix(cells, stats.firstFont[node] & TELLING_FONTS), traitsOf(node));
  }

  return (siblings) => {
    const like = siblings.flatMap((node, i) => (isLike(node) ? i : []));
    if (like.length < 4) return like;
    // Rows of a title, a summary and an address are all alike, but take turns.
    const [look, ...otherLooks] = new Set(seeds.map(({ node }) => lookOf(node)));
    const same = like.filter((i) => lookOf(siblings[i]) === look);
    if (otherLooks.length === 0 && takesTurns(same, like)) return same;
    // A header row and a pager stand at the ends, and lack what all the rest have.
    const shared = like.slice(1, -1).reduce((traits, i) => traits & traitsOf(siblings[i]), ~0);
    return like.filter((i) => {
      const lacks = shared & ~traitsOf(siblings[i]);
      const needed = lacks & IS_NO_PAGER ? Number.POSITIVE_INFINITY : lacks ? NEEDED.atAnEnd : 0;
      return seeds.some(({ node }) => node === siblings[i] || similarity.overall(siblings[i], node) >= needed);
    });
  };
}
