// The features of a whole list: where it stands, its scores, how regular its records are, and how it stands to the others.

import { nextSibling } from '../../../analysis/content-tree.ts';
import { Keyword } from '../../../analysis/keywords.ts';
import { type CountName, Font } from '../../../analysis/subtree-stats.ts';
import { chanceOf } from '../../../classifier/boosted-trees.ts';
import { byName, type Features, flag, share } from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import { countBits } from '../../../hashing.ts';
import { findsNothing, suggests } from '../../../lexicon/phrases.ts';
import { isPost, type Run } from '../../records/records.ts';
import { separatorStrength } from '../features/node-features.ts';
import { ORIGINS } from './alternatives.ts';
import { type Contender, sampleWithEnds } from './contenders.ts';
import { DOUBTS, isInAside, textsBefore } from './doubts.ts';

/** How many texts above a list may be its heading, and may say that there are no results or how many there are. */
const HEADING_REACH = 4;
const NOTICE_REACH = 12;
const MOST_SECTIONS = 6;
const LEVELS_UP = 4;
const ASIDE = Keyword.side | Keyword.aside | Keyword.extra | Keyword.slider;

const ABSENT = -99;

function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += value(item);
  return total;
}
const mean = <Item>(items: readonly Item[], value: (item: Item) => number): number =>
  items.length === 0 ? ABSENT : sum(items, value) / items.length;
const most = <Item>(items: Iterable<Item>, value: (item: Item) => number): number => {
  let highest = ABSENT;
  for (const item of items) highest = Math.max(highest, value(item));
  return highest;
};

/** "Popular teas" as the page's own headline names its list, and no extra. */
const isSuggested = ({ context, from }: Contender): boolean =>
  textsBefore(context, from, HEADING_REACH, from > context.stats.headline ? context.stats.headline + 1 : 1).some(
    suggests(context.analysis.lexicon),
  );

/** Whether it runs on under a heading that suggests the rest. */
function runsIntoSuggestions({ context, runs }: Contender): boolean {
  const { end } = context.tree;
  for (let i = 1, gaps = 0; i < runs.length && gaps < MOST_SECTIONS; i++) {
    const past = end[runs[i - 1][runs[i - 1].length - 1]];
    if (past === runs[i][0]) continue;
    if (textsBefore(context, runs[i][0], HEADING_REACH, past).some(suggests(context.analysis.lexicon))) return true;
    gaps++;
  }
  return false;
}

/** The lowest ancestor that holds half as much again. */
function surroundingOf({ context, root, textLength }: Contender): number {
  let node = root;
  while (node > 0 && context.textLength(node) < 1.5 * textLength) node = context.tree.parent[node];
  return node;
}

/** The most siblings like one of its ancestors, as the sections of a landing page are. */
function sectionsAround({ context, root }: Contender): number {
  let sections = 0;
  for (let node = root, left = LEVELS_UP; node > 0 && left > 0; node = context.tree.parent[node], left--)
    sections = Math.max(sections, context.groups.classes.countOf(node));
  return sections;
}

const between = (running: Int32Array, from: number, to: number): number =>
  from === NONE ? -1e6 : running[to] - running[from];

/** Of the page's prices or dates, the share from its first record to its last. -1 where the page has none. */
const shareOfPage = ({ context: { tree }, from, to }: Contender, running: Int32Array): number =>
  running[tree.size] === 0 ? -1 : between(running, from, to) / running[tree.size];

type ListDefinitions = Record<string, (list: Contender) => number>;

const place: ListDefinitions = {
  contentShare: (l) => l.textLength / l.context.outside.contentLength,
  contentLength: (l) => l.context.outside.contentLength,
  density: (l) => l.textLength / between(l.context.stats.running.textLength, l.from, l.to),
  pastHeadline: (l) => between(l.context.stats.running.textLength, l.context.stats.headline, l.from),
  headingsPastHeadline: (l) => between(l.context.stats.running.headings, l.context.stats.headline, l.from),
  proseBefore: (l) => l.context.stats.running.proseLength[l.from],
  proseAfter: (l) => between(l.context.stats.running.proseLength, l.to, l.context.tree.size),
  surroundingShare: (l) => l.textLength / l.context.textLength(surroundingOf(l)),
  sections: sectionsAround,
  boilerplate: (l) => l.context.outside.boilerplate[l.middle],
  aside: (l) => flag((l.context.outside.keywords[l.middle] | l.context.stats.ownKeywords[l.middle]) & ASIDE),
  hidden: (l) => flag(l.context.outside.keywords[l.middle] & (Keyword.hidden | Keyword.undisplayed)),
  inArticle: (l) => flag(l.context.outside.keywords[l.middle] & Keyword.article),
  inAside: (l) => mean(l.sample, ([first]) => flag(isInAside(l.context, first))),
  priceShare: (l) => shareOfPage(l, l.context.stats.running.prices),
  dateShare: (l) => shareOfPage(l, l.context.stats.running.dates),
  doubted: ({ runs, doubts }) => (doubts ? runs.filter((run) => doubts.has(run)).length / runs.length : 0),
  suggested: (l) => flag(isSuggested(l)),
  runsIntoSuggestions: (l) => flag(runsIntoSuggestions(l)),
  afterNothingFound: (l) =>
    flag(textsBefore(l.context, l.from, NOTICE_REACH).some(findsNothing(l.context.analysis.lexicon))),
  counted: ({ context, from, runs }) =>
    flag(textsBefore(context, from, NOTICE_REACH).some((text) => text.match(/\d+/g)?.includes(`${runs.length}`))),
};

for (const doubt of DOUBTS)
  place[`doubted.${doubt}`] = ({ runs, doubts }) =>
    doubts ? runs.filter((run) => doubts.get(run) === doubt).length / runs.length : 0;

/** The share of the records that have the commonest value. */
function agreement({ sample }: Contender, value: (run: Run) => number): number {
  const values = sample.map(value);
  let commonest = 0;
  // A value that first stands among the last few cannot be commoner.
  for (let first = 0; first < values.length - commonest; first++) {
    let count = 0;
    for (let i = first; i < values.length; i++) count += +(values[i] === values[first]);
    commonest = Math.max(commonest, count);
  }
  return commonest / values.length;
}

const lastOf = <Item>(items: readonly Item[]): Item => items[items.length - 1];
const meanLength = (list: Contender): number => list.textLength / list.runs.length;

const scores: ListDefinitions = {
  score: (l) => l.score,
  chance: (l) => mean(l.recordScores, chanceOf),
  leastScore: (l) => Math.min(...l.recordScores),
  highestScore: (l) => Math.max(...l.recordScores),
  firstScore: (l) => l.recordScores[0] - l.score,
  lastScore: (l) => lastOf(l.recordScores) - l.score,
  overPage: (l) => l.score - l.scores.highest,
  above: (l) => mean(l.sample, ([first]) => l.scores.above[first]),
  overAbove: (l) => l.score - mean(l.sample, ([first]) => l.scores.above[first]),
  overBelow: (l) => l.score - mean(l.sample, (run) => most(run, (node) => l.scores.below[node])),
  startScore: (l) => mean(l.sample, ([first]) => l.scores.continuation[first]),
  boundaryDoubt: (l) =>
    mean(l.sample, (run) => sum(run, (node) => chanceOf(l.scores.continuation[node] * (node === run[0] ? 1 : -1)))),
  expected: (l) => l.expected,
  'leftOut.count': (l) => l.leftOut.length / l.runs.length,
  'leftOut.score': (l) => most(l.leftOut, (node) => l.scores.record[node]) - l.score,
  'leftOut.expected': (l) => sum(l.leftOut, (node) => l.scores.expected[node]) / l.size,
  'leftOut.length': (l) => sum(l.leftOut, (node) => l.context.textLength(node)) / l.textLength,
  'leftOut.similarity': (l) => most(sampleWithEnds(l.leftOut), (node) => l.context.similarity.of(node, l.middle)),
};

/** The similarities of a few records in the middle to those that stand `lag` places on. */
function similaritiesAt({ runs, context }: Contender, lag: number): number {
  const from = Math.max(0, (runs.length >> 1) - 4);
  const near = runs.slice(from, from + 8 + lag);
  return mean([...near.slice(lag).keys()], (i) => context.similarity.content(near[i][0], near[i + lag][0]));
}

const shareOfText = (l: Contender, running: Int32Array): number =>
  sum(l.sample, (run) => l.within(running, run)) / sum(l.lengths, Number);

const regularity: ListDefinitions = {
  records: (l) => l.runs.length,
  size: (l) => l.size,
  parts: (l) => mean(l.sample, (run) => run.length),
  parents: (l) => l.parents,
  perParent: (l) => l.runs.length / l.parents,
  shareOfPath: (l) => l.runs.length / l.context.samePath.classes.countOf(l.middle),
  shareOfClass: (l) => l.runs.length / l.context.sameClass.countOf(l.middle),
  meanLength,
  spread: (l) => mean(l.lengths, (length) => Math.abs(length / meanLength(l) - 1)),
  shortest: (l) => Math.min(...l.lengths) / meanLength(l),
  longest: (l) => Math.max(...l.lengths) / meanLength(l),
  firstLength: (l) => l.lengths[0] / meanLength(l),
  lastLength: (l) => lastOf(l.lengths) / meanLength(l),
  'same.parts': (l) => agreement(l, (run) => run.length),
  'same.path': (l) => agreement(l, ([first]) => l.context.samePath.classes.of[first]),
  'same.font': (l) => agreement(l, ([first]) => l.context.stats.firstFont[first]),
  'same.separator': (l) => agreement(l, ([first]) => l.context.tree.separator[first]),
  'same.link': (l) => agreement(l, ([first]) => l.context.stats.firstLink[first]),
  // The rows of a table of specifications each have a header of their own.
  headed: (l) => mean(l.sample, ([first]) => flag(l.context.stats.firstFont[first] & Font.HEADER_CELL)),
  separatorGain: (l) =>
    mean(l.sample, (run) => {
      const strength = (node: number): number => separatorStrength(l.context.tree.separator[node]);
      return strength(run[0]) - Math.max(0, most(run.slice(1), strength));
    }),
  // Where every second or third record is alike, they are the parts of larger ones.
  gainAt2: (l) => similaritiesAt(l, 2) - similaritiesAt(l, 1),
  gainAt3: (l) => similaritiesAt(l, 3) - similaritiesAt(l, 1),
  endSimilarity: (l) => mean(l.sample, (run) => l.context.similarity.content(lastOf(run), lastOf(l.sample[0]))),
  innerSimilarity: (l) =>
    mean(l.sample, (run) => most(run.slice(1, 6), (node) => l.context.similarity.content(run[0], node))),
  posts: (l) => mean(l.sample, (run) => flag(isPost(l.context.analysis, run))),
  intertwined: ({ context, middle }) =>
    flag(context.intertwines(middle) || context.intertwines(nextSibling(context.tree, middle))),
  digitShare: (l) => shareOfText(l, l.context.stats.running.digits),
  linkShare: (l) => shareOfText(l, l.context.stats.running.linkLength),
  proseShare: (l) => shareOfText(l, l.context.stats.running.proseLength),
  inParagraphs: (l) => mean(l.sample, (run) => flag(l.context.tree.page.name[l.context.tree.top[lastOf(run)]] === 'p')),
};
for (const kind of ['names', 'content'] as const) {
  const toMiddle = (l: Contender, [first]: Run): number => l.context.similarity[kind](first, l.middle);
  regularity[`${kind}.mean`] = (l) => mean(l.sample, (run) => toMiddle(l, run));
  regularity[`${kind}.least`] = (l) => -most(l.sample, (run) => -toMiddle(l, run));
  regularity[`${kind}.first`] = (l) => toMiddle(l, l.runs[0]);
  regularity[`${kind}.last`] = (l) => toMiddle(l, lastOf(l.runs));
}
// A record has one title, one picture and one price, and each has as many as the next.
for (const name of [
  'leaves',
  'links',
  'namedLinks',
  'itemLinks',
  'images',
  'prices',
  'dates',
  'headings',
] satisfies CountName[]) {
  const count = (l: Contender, run: Run): number => l.within(l.context.stats.running[name], run);
  regularity[`some.${name}`] = (l) => mean(l.sample, (run) => flag(count(l, run)));
  regularity[`one.${name}`] = (l) => mean(l.sample, (run) => flag(count(l, run) === 1));
  regularity[`same.${name}`] = (l) => agreement(l, (run) => count(l, run));
}

/** The first nodes of a few of the records of `a` that `b` lacks. */
function onlyIn(a: Contender | undefined, b: Contender | undefined): readonly number[] {
  if (!a || !b || a === b) return [];
  const found: number[] = [];
  let next = 0;
  for (const [first] of a.runs) {
    while (next < b.runs.length && b.runs[next][0] < first) next++;
    if (next === b.runs.length || b.runs[next][0] !== first) found.push(first);
  }
  return sampleWithEnds(found);
}

const rivalOf = ({ apart }: Contender): Contender | undefined => apart.toSorted((a, b) => b.expected - a.expected)[0];
const similarityToDecoded = (l: Contender, node: number): number =>
  l.context.similarity.overall(node, (l.decoded ?? l).middle);

const THREAD = 1 << ORIGINS.indexOf('thread');

const standing: ListDefinitions = {
  votes: (l) => countBits(l.origins),
  'decoded.records': (l) => l.runs.length - (l.decoded ?? l).runs.length,
  'decoded.ratio': (l) => (l.decoded?.runs.length ?? 0) / l.runs.length,
  'decoded.length': (l) => (l.decoded?.textLength ?? 0) / l.textLength,
  'decoded.apart': (l) => sum(l.apart, (other) => (other.isDecoded ? other.runs.length : 0)) / l.runs.length,
  'added.score': (l) => mean(onlyIn(l, l.decoded), (node) => l.scores.record[node]),
  'added.similarity': (l) => mean(onlyIn(l, l.decoded), (node) => similarityToDecoded(l, node)),
  'removed.score': (l) => mean(onlyIn(l.decoded, l), (node) => l.scores.record[node]),
  'removed.similarity': (l) => mean(onlyIn(l.decoded, l), (node) => similarityToDecoded(l, node)),
  'rival.score': (l) => rivalOf(l)?.score ?? ABSENT,
  'rival.similarity': (l) => l.context.similarity.names(l.middle, rivalOf(l)?.middle ?? 0),
  // How many more posts it has when it is read as a thread.
  threadGain: ({ overlapping, runs }) =>
    most(overlapping.keys(), (other) => (other.origins & THREAD ? other.runs.length - runs.length : ABSENT)),
  earlierScore: (l) => most(l.apart, ({ from, score }) => (from < l.from ? score : ABSENT)),
};
for (const [name, othersOf] of Object.entries({
  overlapping: (l: Contender) => l.overlapping.keys(),
  apart: (l: Contender) => l.apart,
})) {
  standing[`${name}.score`] = (l) => l.score - most(othersOf(l), ({ score }) => score);
  for (const total of ['expected', 'size'] as const)
    standing[`${name}.${total}`] = (l) =>
      share(
        l[total],
        l[total] +
          Math.max(
            0,
            most(othersOf(l), (other) => other[total]),
          ),
      );
}
ORIGINS.forEach((origin, bit) => {
  standing[`from.${origin}`] = (l) => flag(l.origins & (1 << bit));
});

const ofLists = (all: ListDefinitions): Features<{ readonly lists: readonly Contender[] }> =>
  byName(Object.entries(all).map(([name, of]) => ({ name: `list.${name}`, of: ({ lists }, i) => of(lists[i]) })));

/** Those that know nothing of the node scores or the decoder. */
export const STRUCTURE_FEATURES = ofLists({ ...regularity, ...place });
/** Training counts on those coming first. */
export const LIST_FEATURES = ofLists({ ...regularity, ...place, ...scores, ...standing });
