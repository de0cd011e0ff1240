// Counts how the children of each element stand to each other and to the text round them, for template-nodes.ts to
// draw the conclusions.

import { type Page, TEXT } from '../dom/page.ts';
import { mix } from '../hashing.ts';
import { hasWords } from '../text/shape.ts';
import { type DomTemplateNode, Holds, Touch } from './template-nodes.ts';

/** What counting needs of a `RecordReader`. */
interface ReaderView {
  readonly page: Page;
  readonly holds: Uint8Array;
  nodeOf(element: number): DomTemplateNode;
  lengthOf(element: number): number;
}

/** A line shorter than this was not broken for lack of room. */
const SHORTEST_WRAPPED_LINE = 40;
const MID_SENTENCE = /^\s*[a-zß-ÿа-я]+(?:[\s,]|$)/;
const STARTS_WITH_LABEL = /^\s*[^\s\d][^:：\d]{0,23}[:：](?:\s|$)/;

/** The first text at or under a node that holds some. */
function firstTextOf({ page, holds }: ReaderView, node: number): string {
  let text = node;
  while (page.name[text] !== TEXT || holds[text] === 0) text++;
  return page.data[text];
}

/** Whether the sentence of a long line goes on after the `br`, in this node. */
export const carriesOn = (reader: ReaderView, lineLength: number, node: number): boolean =>
  lineLength >= SHORTEST_WRAPPED_LINE && MID_SENTENCE.test(firstTextOf(reader, node).slice(0, 40));

/** The next sibling that holds text or a break, or `to`. */
export function nextShown({ page, holds }: ReaderView, node: number, to: number): number {
  let next = page.end[node];
  while (next < to && (holds[next] & (Holds.TEXT | Holds.BREAK)) === 0) next = page.end[next];
  return next;
}

function wordsLength({ page }: ReaderView, node: number): number {
  return page.name[node] === TEXT && hasWords(page.data[node]) ? page.data[node].trim().length : 0;
}

/** `before` and `after` are the lengths of the bare text that the element touches. */
function countTouch(reader: ReaderView, node: number, before: number, after: number): void {
  const templateNode = reader.nodeOf(node);
  const touch = (before > 0 ? Touch.BEFORE : 0) | (after > 0 ? Touch.AFTER : 0);
  templateNode.touches[touch]++;
  if (touch === 0) return;
  templateNode.pattern = mix(templateNode.pattern, touch);
  templateNode.around += before + after;
  const words = firstTextOf(reader, node).slice(0, 4).toLowerCase();
  templateNode.firstWords ??= words;
  if (words === templateNode.firstWords && (reader.holds[node] & Holds.DIGIT) === 0) templateNode.sameWords++;
}

function countFollower(reader: ReaderView, node: number, previous: number): void {
  const { page, holds } = reader;
  const templateNode = reader.nodeOf(node);
  const growth = (page.end[node] - node) / (page.end[previous] - previous);
  templateNode.followers++;
  if (growth > 0.7 && growth < 1.4) templateNode.likeFollowers++;
  if ((holds[node] ^ holds[previous]) & (Holds.LINK | Holds.DIGIT)) templateNode.oddFollowers++;
  if (holds[node] & Holds.LINK) templateNode.linkedFollowers++;
  if (holds[node] & Holds.DIGIT) templateNode.numericFollowers++;
  if (holds[node] & Holds.PARTS) templateNode.compoundFollowers++;
  if (STARTS_WITH_LABEL.test(firstTextOf(reader, node).slice(0, 64))) templateNode.labelledFollowers++;
}

function closeParent(templateNode: DomTemplateNode): void {
  templateNode.parents++;
  templateNode.fewest = Math.min(templateNode.fewest, templateNode.here);
  templateNode.most = Math.max(templateNode.most, templateNode.here);
  if (templateNode.pattern !== 0)
    templateNode.patterns.set(templateNode.pattern, (templateNode.patterns.get(templateNode.pattern) ?? 0) + 1);
  templateNode.here = templateNode.pattern = 0;
}

export function countChildren(reader: ReaderView, parent: DomTemplateNode, from: number, to: number): void {
  const { page, holds } = reader;
  const seen: DomTemplateNode[] = [];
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
      if (!breaks && carriesOn(reader, lineLength, node)) parent.wrappedLines++;
      lineLength = 0;
    }
    onLine = !breaks;
    if (page.name[node] === TEXT) {
      before = wordsLength(reader, node);
      parent.prose += before;
      lineLength += before;
      if (before > 3) previous = undefined;
      continue;
    }
    const templateNode = reader.nodeOf(node);
    const next = breaks ? to : nextShown(reader, node, to);
    if (templateNode.here++ === 0) seen.push(templateNode);
    if (holds[node] & Holds.LINK) templateNode.linked++;
    if (holds[node] & Holds.HEADING) templateNode.headed++;
    if (isFirst && holds[node] & Holds.LINK && next < to && page.name[next] === 'br') parent.ledByLink++;
    if (templateNode.isProse) {
      const length = reader.lengthOf(node);
      templateNode.length += length;
      parent.prose += length;
    }
    if (previous !== undefined && reader.nodeOf(previous) === templateNode) countFollower(reader, node, previous);
    countTouch(reader, node, before, next < to ? wordsLength(reader, next) : 0);
    previous = node;
    before = 0;
  }
  if (lines > 1) parent.severalLines++;
  parent.fewestLines = Math.min(parent.fewestLines, lines);
  parent.mostLines = Math.max(parent.mostLines, lines);
  for (const templateNode of seen) closeParent(templateNode);
}
