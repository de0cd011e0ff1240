// A thread's opening post often stands apart from its replies, in markup of its own, so nothing on the page is like it.
// It is known by its place, between the headline and the first reply, and by having a byline and a message as they do.
import { isLeaf } from '../../analysis/content-tree.ts';
import { Keyword } from '../../analysis/keywords.ts';
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { children, commonAncestor, contains, NONE } from '../../dom/page.ts';
import type { Run } from './records.ts';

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
