// The two ways in which a thread's posts are not like siblings: replies nest, and the opening post stands apart.
//
// A comment's wrapper holds its replies too, and looks like one record. Each comment has the same parts once (an
// author, a date, a reply link), so a record that has them several times is split at them.

import { isLeaf } from '../../analysis/content-tree.ts';
import { Keyword } from '../../analysis/keywords.ts';
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { children, commonAncestor, contains, NONE } from '../../dom/page.ts';
import { isPost, type Run } from './records.ts';

/** A part is in at least this share of the records, and this many parts must recur together in a record. */
const COMMON = 0.8;
const LEAST_PARTS = 4;
const TOGETHER = 0.6;
const ALIKE = 0.6;

/** How often each signature occurs in a record. */
type Counts = ReadonlyMap<number, number>;

function partsIn({ tree, naming }: PageAnalysis, run: Run): Counts {
  const counts = new Map<number, number>();
  for (let at = tree.top[run[0]]; at < tree.page.end[tree.last[run[run.length - 1]]]; at++) {
    if (tree.content[at] !== 0) counts.set(naming.signature[at], (counts.get(naming.signature[at]) ?? 0) + 1);
  }
  return counts;
}

/** The signatures that nearly every record has, and that the records without replies have once. */
function onceEach(records: readonly Counts[]): number[] {
  const holders = new Map<number, { some: number; one: number }>();
  for (const counts of records) {
    for (const [signature, count] of counts) {
      const seen = holders.get(signature) ?? { some: 0, one: 0 };
      seen.some++;
      if (count === 1) seen.one++;
      holders.set(signature, seen);
    }
  }
  const common = [...holders].filter(([, { some }]) => some >= COMMON * records.length);
  return common.filter(([, { one }]) => one > 0).map(([signature]) => signature);
}

/**
 * The last node inside a run that is named and built as the run is. It has no replies, where every run may have some.
 */
function lastReplyIn({ tree, naming, similarity }: PageAnalysis, [first]: Run): Run[] {
  const signature = naming.signature[tree.top[first]];
  for (let node = tree.end[first] - 1; node > first; node--) {
    const isNamed = [tree.top[node], tree.bottom[node]].some((at) => naming.signature[at] === signature);
    if (isNamed && similarity.names(node, first) >= ALIKE) return [[node]];
  }
  return [];
}

/** The number of comments in a record: the count that most of its parts have. */
function commentsIn(counts: Counts, parts: readonly number[]): number {
  const sorted = parts.map((part) => counts.get(part) ?? 0).sort((a, b) => b - a);
  return Math.max(1, sorted[Math.floor(TOGETHER * sorted.length)]);
}

/** Cuts a record into one run for each occurrence of the anchor. */
function cutAt(analysis: PageAnalysis, run: Run, anchor: number): Run[] {
  const { tree, naming, owner } = analysis;
  const from = run[0];
  const before = new Int32Array(tree.end[run[run.length - 1]] - from + 1);
  for (let at = tree.top[from]; at < tree.page.end[tree.last[run[run.length - 1]]]; at++) {
    if (tree.content[at] !== 0 && naming.signature[at] === anchor) before[owner[at] - from + 1]++;
  }
  for (let i = 1; i < before.length; i++) before[i] += before[i - 1];
  const anchors = (node: number): number => before[tree.end[node] - from] - before[node - from];
  const found: Run[] = [];
  for (const waiting = [run]; waiting.length > 0; ) {
    const siblings = waiting.pop() as Run;
    const holders = siblings.filter((node) => anchors(node) > 0);
    // Where a comment's own parts stand loose beside its replies, all that precedes the replies is the comment.
    const loose =
      holders.length > 1 && anchors(holders[0]) === 1 && analysis.similarity.names(holders[0], holders[1]) < ALIKE;
    const own = loose ? siblings.filter((node) => node < holders[1]) : [];
    if (loose) found.push(own);
    for (const node of holders.slice(Number(loose))) {
      if (anchors(node) === 1) found.push([node]);
      else waiting.push(children(tree, node));
    }
  }
  return found.sort(([a], [b]) => a - b);
}

/** Cuts the runs that have a comment's parts several times. `records` counts the signatures in each. */
function splitEach(
  analysis: PageAnalysis,
  runs: readonly Run[],
  records: Counts[],
  parts: readonly number[],
): readonly Run[] {
  const comments = records.map((counts) => commentsIn(counts, parts));
  if (comments.every((count) => count === 1)) return runs;
  const agreement = (part: number): number => records.filter((counts, i) => counts.get(part) === comments[i]).length;
  // Of the parts that fit best, the last to appear lies deepest, and so inside the comment and not round its replies.
  let [anchor, best] = [NONE, 0];
  for (const part of parts) if (agreement(part) >= best) [anchor, best] = [part, agreement(part)];
  if (best < COMMON * runs.length) return runs;
  return runs.flatMap((run, i) => (comments[i] > 1 ? cutAt(analysis, run, anchor) : [run]));
}

/** The highest nodes that hold some of the runs and not all. */
function threadsOf({ tree }: PageAnalysis, runs: readonly Run[]): Run[] {
  const root = commonAncestor(tree, tree.parent[runs[0][0]], tree.parent[runs[runs.length - 1][0]]);
  let next = 0;
  return children(tree, root).flatMap((child) => {
    const first = next;
    while (next < runs.length && runs[next][0] < tree.end[child]) next++;
    return next > first ? [[child]] : [];
  });
}

export const lieAtSeveralDepths = ({ tree, naming }: PageAnalysis, runs: readonly Run[]): boolean =>
  runs.some(([first]) => naming.tagPath[tree.top[first]] !== naming.tagPath[tree.top[runs[0][0]]]);

/**
 * Returns the runs with each reply as a run of its own. Where they lie at several depths already, each was judged alone
 * and some may lack a part, so their threads are cut afresh, all in one way.
 */
export function splitReplies(analysis: PageAnalysis, runs: readonly Run[]): readonly Run[] {
  if (runs.length < 2 || runs.filter((run) => isPost(analysis, run)).length < COMMON * runs.length) return runs;
  const countsOf = (all: readonly Run[]): Counts[] => all.map((run) => partsIn(analysis, run));
  const records = countsOf(runs);
  const parts = onceEach([...records, ...countsOf(runs.flatMap((run) => lastReplyIn(analysis, run)))]);
  if (parts.length < LEAST_PARTS) return runs;
  const split = splitEach(analysis, runs, records, parts);
  if (!lieAtSeveralDepths(analysis, runs)) return split;
  const threads = threadsOf(analysis, runs);
  const afresh = splitEach(analysis, threads, countsOf(threads), parts);
  const lacksParts = (counts: Counts): boolean =>
    parts.filter((part) => counts.has(part)).length < COMMON * parts.length;
  const better = afresh.length === split.length ? records.some(lacksParts) : afresh.length > split.length;
  return better && afresh.length > threads.length ? afresh : split;
}

// A thread's opening post often stands apart from its replies, in markup of its own, so nothing on the page is like it.
// It is known by its place, between the headline and the first reply, and by having a byline and a message as they do.

const SHORTEST_MESSAGE = 40;
/** Anything longer is an article, and the posts are comments on it. */
const LONGEST_POST = 6000;
const MOSTLY = 0.7;
const LIKE_A_REPLY = 0.4;
const BOILERPLATE = Keyword.nav | Keyword.aside | Keyword.popup | Keyword.undisplayed;

const keywordsOf = ({ stats }: PageAnalysis, run: Run): number =>
  run.reduce((all, node) => all | stats.ownKeywords[node] | stats.innerKeywords[node], 0);

function isSigned(analysis: PageAnalysis, run: Run): boolean {
  const { tree, stats } = analysis;
  const { dates } = stats.running;
  const keywords = keywordsOf(analysis, run);
  const dated = (keywords & Keyword.date) !== 0 || dates[tree.end[run[run.length - 1]]] > dates[run[0]];
  return dated && (keywords & Keyword.author) !== 0;
}

/**
 * Whether the records are messages with a byline, and not teasers, whose longest text is a link or stands under one.
 */
export function areReplies(analysis: PageAnalysis, runs: readonly Run[]): boolean {
  const isReply = (run: Run): boolean => isSigned(analysis, run) && (keywordsOf(analysis, run) & Keyword.post) !== 0;
  return runs.filter(isReply).length >= MOSTLY * runs.length;
}

/** The longest plain text from one node up to another, outside menus and side bars. */
function messageBetween({ tree, stats }: PageAnalysis, from: number, to: number): number {
  let message = NONE;
  let longest = SHORTEST_MESSAGE;
  for (let node = from; node < to; ) {
    if (isLeaf(tree, node) && !(stats.fonts[node] & Font.HEADING) && stats.longestText[node] >= longest) {
      message = node;
      longest = stats.longestText[node];
    }
    node = stats.ownKeywords[node] & BOILERPLATE && tree.end[node] <= to ? tree.end[node] : node + 1;
  }
  return message;
}

/**
 * The siblings that hold the message and stand before the replies: one wrapper, or loose parts from the headline on.
 */
function partsRound(analysis: PageAnalysis, message: number, firstReply: number): Run {
  const { tree, stats } = analysis;
  const before = children(tree, commonAncestor(tree, message, firstReply)).filter(
    (node) => tree.end[node] <= firstReply,
  );
  const holder = before.find((node) => contains(tree, node, message)) as number;
  // The lowest wrapper with a byline, or a higher one that is called a post.
  let wrapper = NONE;
  for (let node = message; node >= holder; node = tree.parent[node]) {
    if ((wrapper === NONE || stats.ownKeywords[node] & Keyword.post) && isSigned(analysis, [node])) wrapper = node;
  }
  if (wrapper !== NONE) return [wrapper];
  const from = Math.min(stats.headline === NONE ? holder : stats.headline, holder);
  return before.filter((node) => tree.end[node] > from && node <= holder);
}

/** The opening post of the thread whose first reply this is, where it has one. */
export function openingPost(analysis: PageAnalysis, firstReply: number): Run | undefined {
  const { stats, similarity } = analysis;
  if (stats.headline >= firstReply) return undefined;
  const message = messageBetween(analysis, Math.max(1, stats.headline), firstReply);
  if (message === NONE) return undefined;
  const parts = partsRound(analysis, message, firstReply);
  // A thread's header has a name and a date too, and perhaps a notice.
  const isPost =
    (keywordsOf(analysis, parts) & (Keyword.post | Keyword.article)) !== 0 ||
    similarity.names(parts[0], firstReply) >= LIKE_A_REPLY;
  const textLength = parts.reduce((sum, node) => sum + textLengthOf(analysis, node), 0);
  return isPost && isSigned(analysis, parts) && textLength <= LONGEST_POST ? parts : undefined;
}
