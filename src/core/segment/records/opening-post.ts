// A thread's opening post often stands apart from its replies, in markup of its own, so nothing on the page is like it.
// It is known by its place, between the headline and the first reply, and by having a byline and a message as they do.

import { isLeaf } from '../../analysis/content-tree.ts';
import { Cue } from '../../analysis/keywords.ts';
import { massOf, type Survey } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { children, commonAncestor, contains, NONE } from '../../dom/page.ts';
import type { Run } from './records.ts';

const SHORTEST_MESSAGE = 40;
/** Anything longer is an article, and the posts are comments on it. */
const LONGEST_POST = 6000;
const MOSTLY = 0.7;
const LIKE_A_REPLY = 0.4;
const FURNITURE = Cue.nav | Cue.aside | Cue.popup | Cue.undisplayed;

const cuesOf = ({ tally }: Survey, run: Run): number =>
  run.reduce((all, node) => all | tally.ownCues[node] | tally.innerCues[node], 0);

function isSigned(survey: Survey, run: Run): boolean {
  const { outline, tally } = survey;
  const { dates } = tally.running;
  const cues = cuesOf(survey, run);
  const dated = (cues & Cue.date) !== 0 || dates[outline.end[run[run.length - 1]]] > dates[run[0]];
  return dated && (cues & Cue.author) !== 0;
}

/** Whether the records are messages with a byline, and not teasers, whose longest text is a link or stands under one. */
export function areReplies(survey: Survey, runs: readonly Run[]): boolean {
  const isReply = (run: Run): boolean => isSigned(survey, run) && (cuesOf(survey, run) & Cue.post) !== 0;
  return runs.filter(isReply).length >= MOSTLY * runs.length;
}

/** The longest plain text from one node up to another, outside menus and side bars. */
function messageBetween({ outline, tally }: Survey, from: number, to: number): number {
  let message = NONE;
  let longest = SHORTEST_MESSAGE;
  for (let node = from; node < to; ) {
    if (isLeaf(outline, node) && !(tally.fonts[node] & Font.HEADING) && tally.longestText[node] >= longest) {
      message = node;
      longest = tally.longestText[node];
    }
    node = tally.ownCues[node] & FURNITURE && outline.end[node] <= to ? outline.end[node] : node + 1;
  }
  return message;
}

/** The siblings that hold the message and stand before the replies: one wrapper, or loose parts from the headline on. */
function partsRound(survey: Survey, message: number, firstReply: number): Run {
  const { outline, tally } = survey;
  const before = children(outline, commonAncestor(outline, message, firstReply)).filter(
    (node) => outline.end[node] <= firstReply,
  );
  const holder = before.find((node) => contains(outline, node, message)) as number;
  // The lowest wrapper with a byline, or a higher one that is called a post.
  let wrapper = NONE;
  for (let node = message; node >= holder; node = outline.parent[node]) {
    if ((wrapper === NONE || tally.ownCues[node] & Cue.post) && isSigned(survey, [node])) wrapper = node;
  }
  if (wrapper !== NONE) return [wrapper];
  const from = Math.min(tally.headline === NONE ? holder : tally.headline, holder);
  return before.filter((node) => outline.end[node] > from && node <= holder);
}

/** The opening post of the thread whose first reply this is, where it has one. */
export function openingPost(survey: Survey, firstReply: number): Run | undefined {
  const { tally, similarity } = survey;
  if (tally.headline >= firstReply) return undefined;
  const message = messageBetween(survey, Math.max(1, tally.headline), firstReply);
  if (message === NONE) return undefined;
  const parts = partsRound(survey, message, firstReply);
  // A thread's header has a name and a date too, and perhaps a notice.
  const isPost =
    (cuesOf(survey, parts) & (Cue.post | Cue.article)) !== 0 || similarity.names(parts[0], firstReply) >= LIKE_A_REPLY;
  const mass = parts.reduce((sum, node) => sum + massOf(survey, node), 0);
  return isPost && isSigned(survey, parts) && mass <= LONGEST_POST ? parts : undefined;
}
