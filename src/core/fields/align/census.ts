// Counts how the children of each element stand to each other and to the text round them. kinds.ts draws the conclusions.

import { TEXT } from '../../dom/page.ts';
import { mix } from '../../hashing.ts';
import { hasWords } from '../../text/shape.ts';
import { Holds, type Kind, Touch } from './kinds.ts';
import type { Template } from './template.ts';

/** A line shorter than this was not broken for lack of room. */
const SHORTEST_WRAPPED_LINE = 40;
const MID_SENTENCE = /^\s*[a-zß-ÿа-я]+(?:[\s,]|$)/;
const STARTS_WITH_LABEL = /^\s*[^\s\d][^:：\d]{0,23}[:：](?:\s|$)/;

/** The first text at or under a node that holds some. */
export function firstTextOf({ page, holds }: Template, node: number): string {
  let text = node;
  while (page.name[text] !== TEXT || holds[text] === 0) text++;
  return page.data[text];
}

/** Whether the sentence of a long line goes on after the `br`, in this node. */
export const carriesOn = (template: Template, lineLength: number, node: number): boolean =>
  lineLength >= SHORTEST_WRAPPED_LINE && MID_SENTENCE.test(firstTextOf(template, node).slice(0, 40));

/** The next sibling that holds text or a break, or `to`. */
export function nextShown({ page, holds }: Template, node: number, to: number): number {
  let next = page.end[node];
  while (next < to && (holds[next] & (Holds.TEXT | Holds.BREAK)) === 0) next = page.end[next];
  return next;
}

function wordsLength({ page }: Template, node: number): number {
  return page.name[node] === TEXT && hasWords(page.data[node]) ? page.data[node].trim().length : 0;
}

/** `before` and `after` are the lengths of the bare text that the element touches. */
function countTouch(template: Template, node: number, before: number, after: number): void {
  const kind = template.kindOf(node);
  const touch = (before > 0 ? Touch.BEFORE : 0) | (after > 0 ? Touch.AFTER : 0);
  kind.touches[touch]++;
  if (touch === 0) return;
  kind.pattern = mix(kind.pattern, touch);
  kind.around += before + after;
  const words = firstTextOf(template, node).slice(0, 4).toLowerCase();
  kind.firstWords ??= words;
  if (words === kind.firstWords && (template.holds[node] & Holds.DIGIT) === 0) kind.sameWords++;
}

function countFollower(template: Template, node: number, previous: number): void {
  const { page, holds } = template;
  const kind = template.kindOf(node);
  const growth = (page.end[node] - node) / (page.end[previous] - previous);
  kind.followers++;
  if (growth > 0.7 && growth < 1.4) kind.likeFollowers++;
  if ((holds[node] ^ holds[previous]) & (Holds.LINK | Holds.DIGIT)) kind.oddFollowers++;
  if (holds[node] & Holds.LINK) kind.linkedFollowers++;
  if (holds[node] & Holds.DIGIT) kind.numericFollowers++;
  if (holds[node] & Holds.PARTS) kind.compoundFollowers++;
  if (STARTS_WITH_LABEL.test(firstTextOf(template, node).slice(0, 64))) kind.labelledFollowers++;
}

function closeParent(kind: Kind): void {
  kind.parents++;
  kind.fewest = Math.min(kind.fewest, kind.here);
  kind.most = Math.max(kind.most, kind.here);
  if (kind.pattern !== 0) kind.patterns.set(kind.pattern, (kind.patterns.get(kind.pattern) ?? 0) + 1);
  kind.here = kind.pattern = 0;
}

export function countChildren(template: Template, parent: Kind, from: number, to: number): void {
  const { page, holds } = template;
  const seen: Kind[] = [];
  let lines = 0;
  let onLine = false;
  let lineLength = 0;
  let before = 0;
  // The last element, unless words have come since.
  let previous: number | undefined;
  for (let node = from; node < to; node = page.end[node]) {
    const breaks = (holds[node] & Holds.BREAK) !== 0;
    if (breaks) {
      onLine = false;
      before = 0;
    }
    if ((holds[node] & Holds.TEXT) === 0) continue;
    const isFirst = lines === 0;
    if (!onLine) {
      lines++;
      if (!isFirst) parent.laterLines++;
      if (!breaks && carriesOn(template, lineLength, node)) parent.wrappedLines++;
      lineLength = 0;
    }
    onLine = !breaks;
    if (page.name[node] === TEXT) {
      before = wordsLength(template, node);
      parent.prose += before;
      lineLength += before;
      if (before > 3) previous = undefined;
      continue;
    }
    const kind = template.kindOf(node);
    const next = breaks ? to : nextShown(template, node, to);
    if (kind.here++ === 0) seen.push(kind);
    if (holds[node] & Holds.LINK) kind.linked++;
    if (holds[node] & Holds.HEADING) kind.headed++;
    if (isFirst && holds[node] & Holds.LINK && next < to && page.name[next] === 'br') parent.ledByLink++;
    if (kind.isProse) {
      const length = template.lengthOf(node);
      kind.length += length;
      parent.prose += length;
    }
    if (previous !== undefined && template.kindOf(previous) === kind) countFollower(template, node, previous);
    countTouch(template, node, before, next < to ? wordsLength(template, next) : 0);
    previous = node;
    before = 0;
  }
  if (lines > 1) parent.severalLines++;
  parent.fewestLines = Math.min(parent.fewestLines, lines);
  parent.mostLines = Math.max(parent.mostLines, lines);
  for (const kind of seen) closeParent(kind);
}
