// Which nodes are like the samples' records: those beside them, and those in the same place of other rows or groups.
import { nextSibling } from '../../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { leavesIn } from '../../../analysis/page-analysis.ts';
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

export class Anchors {
  private readonly analysis: PageAnalysis;
  private readonly seeds: readonly Seed[];
  private readonly fields: readonly number[];
  private readonly routes: Int32Array;
  private readonly root: number;

  /** `root` is the lowest node above all seeds. */
  constructor(analysis: PageAnalysis, seeds: readonly Seed[], root: number) {
    this.analysis = analysis;
    this.seeds = seeds;
    this.fields = seeds.map(({ leaf }) => fieldOf(analysis, leaf));
    this.routes = routesOf(analysis);
    this.root = root;
  }

  /** Indexes into `siblings`. */
  among(siblings: readonly number[]): number[] {
    const { analysis, seeds } = this;
    const like = siblings.flatMap((node, i) => (this.isLike(node) ? i : []));
    if (like.length < 4) return like;
    // Rows of a title, a summary and an address are all alike, but take turns.
    const [look, ...otherLooks] = new Set(seeds.map(({ node }) => this.lookOf(node)));
    const same = like.filter((i) => this.lookOf(siblings[i]) === look);
    if (otherLooks.length === 0 && takesTurns(same, like)) return same;
    // A header row and a pager stand at the ends, and lack what all the rest have.
    const shared = like.slice(1, -1).reduce((traits, i) => traits & this.traitsOf(siblings[i]), ~0);
    return like.filter((i) => {
      const lacks = shared & ~this.traitsOf(siblings[i]);
      const needed = lacks & IS_NO_PAGER ? Number.POSITIVE_INFINITY : lacks ? NEEDED.atAnEnd : 0;
      return seeds.some(({ node }) => node === siblings[i] || analysis.similarity.overall(siblings[i], node) >= needed);
    });
  }

  private isLike(node: number): boolean {
    const { analysis, seeds } = this;
    const held = seeds.filter((seed) => contains(analysis.tree, node, seed.node));
    if (held.length > 0) return held.some((seed) => seed.node === node);
    const isNear = contains(analysis.tree, this.root, node);
    return seeds.some(({ node: seed }) => {
      const alike = analysis.similarity.overall(node, seed);
      if (!this.isPlacedLike(node, seed, isNear)) return alike >= NEEDED.elsewhere && this.isOfClass(node, seed);
      if (INLINE_TAGS.has(tagOf(analysis.tree, seed)) && !this.isSetLike(node, seed)) return false;
      if (!isNear) return alike >= NEEDED.farther;
      if (alike >= NEEDED.withoutField && leavesIn(analysis, node) > 1) return true;
      return alike >= NEEDED.withField && this.hasField(node);
    });
  }

  /** Any element of a chain counts, since the lone cell of a grid's last row is one node with that row. */
  private inChain(node: number, holds: (at: number) => boolean): boolean {
    const { top, bottom, content } = this.analysis.tree;
    for (let at = top[node]; at <= bottom[node]; at++) if (content[at] !== 0 && holds(at)) return true;
    return false;
  }

  /** Away from the samples the classes on the way must agree too, or one sidebar box would draw in the next. */
  private isPlacedLike(node: number, seed: number, isNear: boolean): boolean {
    const { page, top } = this.analysis.tree;
    const places = isNear ? this.analysis.naming.tagPath : this.routes;
    return this.inChain(node, (at) => places[page.parent[at]] === places[page.parent[top[seed]]]);
  }

  /** An opening post and a nested reply stand elsewhere than the other posts, under the same class. */
  private isOfClass(node: number, seed: number): boolean {
    const { analysis } = this;
    const { signature } = analysis.naming;
    if (analysis.naming.className[analysis.tree.top[seed]].stemHash === 0 || leavesIn(analysis, seed) < 3) return false;
    return this.inChain(node, (at) => signature[at] === signature[analysis.tree.top[seed]]);
  }

  /** In loose text a title and a "more" link are both links, and differ only in what stands round them. */
  private isSetLike(node: number, seed: number): boolean {
    const { analysis } = this;
    const { previous, separator } = analysis.tree;
    const [before, beforeSeed] = [previous[node], previous[seed]];
    const [after, afterSeed] = [nextSibling(analysis.tree, node), nextSibling(analysis.tree, seed)];
    let differences = 0;
    if (before !== NONE && beforeSeed !== NONE) {
      differences += Number(tagOf(analysis.tree, before) !== tagOf(analysis.tree, beforeSeed));
      differences += Number(separator[node] !== separator[seed]);
    }
    if (after !== NONE && afterSeed !== NONE) {
      differences += Number(tagOf(analysis.tree, after) !== tagOf(analysis.tree, afterSeed));
      differences += Number(separator[after] !== separator[afterSeed]);
    }
    return differences <= 1;
  }

  private hasField(node: number): boolean {
    const { tree, naming } = this.analysis;
    for (let at = tree.top[node]; at < tree.page.end[tree.last[node]]; at++) {
      if (tree.content[at] !== 0 && this.fields.includes(naming.tagPath[at])) return true;
    }
    return this.fields.includes(naming.tagPath[tree.page.parent[tree.top[node]]]);
  }

  private traitsOf(node: number): number {
    const { fonts, firstFont } = this.analysis.stats;
    return (
      (this.hasField(node) ? HAS_FIELD : 0) |
      (fonts[node] & Font.LINK ? HAS_LINK : 0) |
      (firstFont[node] & Font.HEADER_CELL ? 0 : IS_NO_HEADER) |
      (isPager(this.analysis, node) ? 0 : IS_NO_PAGER)
    );
  }

  /** A hash that leaves classes out, since striped rows take turns too. */
  private lookOf(node: number): number {
    const { tree, stats } = this.analysis;
    const cells = tree.page.name[tree.bottom[node]] === 'tr' ? stats.childCount[node] : 0;
    return mix(mix(cells, stats.firstFont[node] & TELLING_FONTS), this.traitsOf(node));
  }
}
