// Records by a piece of text from two or more of them, or by a click in two. No model takes part, since samples are
// given where a model errs.

import { isLeaf, pageNodes } from '../../../analysis/content-tree.ts';
import { Keyword } from '../../../analysis/keywords.ts';
import { type PageAnalysis, textLengthOf } from '../../../analysis/page-analysis.ts';
import { contains, NONE, TEXT } from '../../../dom/page.ts';
import type { Marking } from '../../gold-labels.ts';
import { badExample, quote } from '../check.ts';
import { branchSeedsOf, LEAST_ALIKE, type Seed, seedBeside, seedsOf } from './granularity.ts';
import { listOf, runsLike } from './siblings.ts';

// Finds a piece of text as a reader would: across tags, and whatever its spacing, letter case and kind of quotes.

/** Where a sample stands: the leaves of the content tree in which it starts and ends. */
interface Spot {
  readonly first: number;
  readonly last: number;
}

/** A text that stands in more places than this tells nothing more by the rest of them. */
const MOST_SPOTS = 200;
const BLANKS = /[\s\u00ad\u200b-\u200f\u2060]+/g;
const WITHIN_WORD = /^[\p{L}\p{N}]{2}$/u;

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');
  return plain
    .replace(/[‘’‚“”„"]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .split(BLANKS);
}

/**
 * Returns a function that gives a sample's places in document order. Where it stands as whole words, "Tea 1" is not also
 * found in "Tea 12".
 */
export function pageSearch({ tree: { page, content }, owner }: PageAnalysis): (sample: string) => Spot[] {
  /** All that the page shows, without blanks. */
  let text = '';
  /** By offset in that text at which a word starts: its leaf. */
  const starts = new Map<number, number>();
  for (let node = 0; node < page.size; node++) {
    if (page.name[node] !== TEXT || content[node] === 0) continue;
    for (const word of wordsOf(page.data[node]).filter(Boolean)) {
      starts.set(text.length, owner[node]);
      text += word;
    }
  }
  const leaves = new Int32Array(text.length);
  for (let at = 0; at < text.length; at++) leaves[at] = starts.get(at) ?? leaves[at - 1];
  const isEdge = (at: number): boolean => starts.has(at) || !WITHIN_WORD.test(text.slice(at - 1, at + 1));

  return (sample) => {
    const sought = wordsOf(sample).join('');
    const [whole, partial]: Spot[][] = [[], []];
    for (let at = sought ? text.indexOf(sought) : -1; at >= 0 && whole.length < MOST_SPOTS; ) {
      const end = at + sought.length;
      const spots = isEdge(at) && isEdge(end) ? whole : partial;
      if (spots.length < MOST_SPOTS && spots.at(-1)?.first !== leaves[at])
        spots.push({ first: leaves[at], last: leaves[end - 1] });
      at = text.indexOf(sought, end);
    }
    return whole.length > 0 ? whole : partial;
  };
}

/** So many samples, and so many places of each, are paired. The most promising pairs are grown into lists. */
const MOST_PAIRED = 4;
const MOST_PLACES = 10;
const MOST_GROWN = 10;
const MOST_SEEDS = 8;
const SAME_PART = 0.6;
const ASIDE = Keyword.nav | Keyword.menu | Keyword.footer | Keyword.undisplayed | Keyword.popup;

/** By sample: its places. */
type Spots = readonly (readonly Spot[])[];

/** One way to understand the samples. */
interface Hypothesis {
  readonly seeds: readonly Seed[];
  readonly records: readonly (readonly number[])[];
  /** The samples that it leaves without a record of their own, by index. */
  readonly strays: readonly number[];
  readonly merit: number;
}

/** A product's name stands in menus too, where its record is small and may be hidden. */
function promiseOf(analysis: PageAnalysis, [a, b]: readonly Seed[]): number {
  const { tree, stats } = analysis;
  let keywords = 0;
  for (const { node } of [a, b]) for (let at = node; at > 0; at = tree.parent[at]) keywords |= stats.ownKeywords[at];
  const textLength = Math.min(textLengthOf(analysis, a.node), textLengthOf(analysis, b.node));
  return analysis.similarity.overall(a.node, b.node) ** 4 * Math.log(1 + textLength) * (keywords & ASIDE ? 0.7 : 1);
}

function straysOf({ tree: { page, bottom } }: PageAnalysis, records: Hypothesis['records'], spots: Spots): number[] {
  const holder = new Int32Array(page.size).fill(NONE);
  for (const [record, nodes] of records.entries()) for (const node of nodes) holder.fill(record, node, page.end[node]);
  const taken = new Set([NONE]);
  const rarestFirst = [...spots.keys()].sort((a, b) => spots[a].length - spots[b].length);
  return rarestFirst.filter((sample) => {
    const own = spots[sample].find(({ first, last }) => {
      const record = holder[bottom[first]];
      return !taken.has(record) && record === holder[bottom[last]];
    });
    if (own) taken.add(holder[bottom[own.first]]);
    return !own;
  });
}

function hypothesisOf(analysis: PageAnalysis, seeds: readonly Seed[], spots: Spots, promise: number): Hypothesis {
  const records = listOf(analysis, seeds);
  const textLength = records.flat().reduce((sum, node) => sum + textLengthOf(analysis, analysis.owner[node]), 0);
  const merit = promise * Math.log(1 + textLength) * Math.sqrt(Math.log(1 + records.length));
  return { seeds, records, strays: straysOf(analysis, records, spots), merit };
}

function pairsOf(analysis: PageAnalysis, spots: Spots): [Seed, Seed][] {
  const rarest = spots.toSorted((a, b) => a.length - b.length).slice(0, MOST_PAIRED);
  const leaves = rarest.map((places) => places.slice(0, MOST_PLACES).map(({ first }) => first));
  return leaves.flatMap((these, i) => {
    const those = leaves.slice(i + 1).flat();
    return these.flatMap((a) => those.filter((b) => b !== a).map((b) => seedsOf(analysis, a, b)));
  });
}

function grow(analysis: PageAnalysis, [a, b]: readonly Seed[], spots: Spots, promise: number): Hypothesis[] {
  const alike = analysis.similarity.overall(a.node, b.node);
  if (alike >= SAME_PART) return [hypothesisOf(analysis, [a, b], spots, promise)];
  // Samples from different parts of multi-part records: either part can be the anchor.
  const hypotheses = [hypothesisOf(analysis, [a], spots, promise), hypothesisOf(analysis, [b], spots, promise)];
  return alike >= LEAST_ALIKE ? [...hypotheses, hypothesisOf(analysis, [a, b], spots, 0)] : hypotheses;
}

function hypothesesOf(analysis: PageAnalysis, spots: Spots): Hypothesis[] {
  const pairs = pairsOf(analysis, spots).map((seeds) => ({ seeds, promise: promiseOf(analysis, seeds) }));
  pairs.sort((a, b) => b.promise - a.promise);
  return pairs.slice(0, MOST_GROWN).flatMap(({ seeds, promise }) => grow(analysis, seeds, spots, promise));
}

const bestFirst = (a: Hypothesis, b: Hypothesis): number => a.strays.length - b.strays.length || b.merit - a.merit;

/** A further sample is how a user names a record that the others would miss, so it becomes a seed too. */
function widened(analysis: PageAnalysis, hypothesis: Hypothesis, spots: Spots): Hypothesis {
  const seeds = [...hypothesis.seeds];
  for (const stray of hypothesis.strays.slice(0, MOST_SEEDS - seeds.length)) {
    const found = spots[stray].flatMap(({ first }) => seedBeside(analysis, seeds, first) ?? []);
    const alike = ({ node }: Seed): number => analysis.similarity.overall(node, seeds[0].node);
    seeds.push(...found.sort((a, b) => alike(b) - alike(a)).slice(0, 1));
  }
  return hypothesisOf(analysis, seeds, spots, 0);
}

export function markingFromSamples(analysis: PageAnalysis, samples: readonly string[]): Marking['regions'] {
  if (samples.length < 2) throw badExample('"samples" needs a piece of text from each of two or more records.');
  const spots = samples.map(pageSearch(analysis));
  const missing = spots.findIndex((places) => places.length === 0);
  if (missing >= 0) {
    throw badExample(
      `The sample ${quote(samples[missing])} is not on the page. Copy text that the HTML holds before any script runs.`,
    );
  }
  let best = hypothesesOf(analysis, spots).sort(bestFirst).at(0);
  if (best && best.strays.length > 0 && samples.length > 2) best = widened(analysis, best, spots);
  if (best?.strays.length === 0) return [best.records];
  throw badExample(
    `The sample ${quote(samples[best?.strays[0] ?? 1])} has no record of its own in a list with the others. Take the same part, such as the title, from different records of one list, or give a selector as "records".`,
  );
}

function firstLeafOf({ tree }: PageAnalysis, node: number): number {
  let leaf = node;
  while (!isLeaf(tree, leaf)) leaf++;
  return leaf;
}

/** The columns of a short table of words can pass for intertwined records, although two of its rows were pointed at. */
function cutsAcross(analysis: PageAnalysis, records: Hypothesis['records'], [a, b]: readonly Seed[]): boolean {
  const { tree, owner, similarity } = analysis;
  const holds = (nodes: readonly number[], seed: Seed): boolean =>
    nodes.some((node) => contains(tree, seed.node, owner[node]));
  return similarity.overall(a.node, b.node) >= SAME_PART && records.some((nodes) => holds(nodes, a) && holds(nodes, b));
}

function listsOf(analysis: PageAnalysis, seeds: readonly Seed[]): Hypothesis['records'][] {
  const spots = seeds.map(({ leaf }) => [{ first: leaf, last: leaf }]);
  const [{ records }] = grow(analysis, seeds, spots, 1).sort(bestFirst);
  const lists = [records];
  if (cutsAcross(analysis, records, seeds)) {
    lists.unshift(runsLike(analysis, seeds).map((run) => run.flatMap((node) => pageNodes(analysis.tree, node))));
  }
  return lists.filter((list) => straysOf(analysis, list, spots).length === 0);
}

/**
 * The lists that two nodes of the page may stand for, one in each of two records. The likeliest comes first, and
 * that of the rows or sections which hold its records last. None where one node lies within the other.
 */
export function listsFromNodes(analysis: PageAnalysis, first: number, second: number): Marking['regions'] {
  const { tree, owner } = analysis;
  const nodes = [owner[first], owner[second]];
  if (contains(tree, nodes[0], nodes[1]) || contains(tree, nodes[1], nodes[0])) return [];
  const [a, b] = nodes.map((node) => firstLeafOf(analysis, node));
  const lists = [seedsOf(analysis, a, b), branchSeedsOf(analysis, a, b)].flatMap((seeds) => listsOf(analysis, seeds));
  return [...new Map(lists.map((list) => [JSON.stringify(list), list])).values()];
}
