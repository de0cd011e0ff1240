// Lets the user point at the page's texts and pictures, with the pointer or the keyboard.

import { analyse, type PageAnalysis } from '../../core/analysis/page-analysis.ts';
import { NONE, TEXT } from '../../core/dom/page.ts';
import { visibleText } from '../../core/dom/text.ts';
import { byId, clipped } from '../dom.ts';
import type { OpenPage } from '../source.ts';
import * as outlines from '../view/outlines.ts';
import { outline } from '../view/page-view.ts';
import * as viewport from '../view/viewport.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** One round of pointing. */
interface PointingRound {
  readonly analysis: PageAnalysis;
  /** The texts and pictures, in reading order. */
  readonly pieces: readonly number[];
  readonly onClick: (node: number) => void;
  cursor: number;
  /** A node that stays marked. */
  pinned: number;
  /** What gets the focus when the user ends the round. */
  next: HTMLElement;
}

function piecesOf({ tree: { page, content } }: PageAnalysis): number[] {
  return page.name.flatMap((name, node) => (content[node] !== 0 && (name === TEXT || name === 'img') ? node : []));
}

const banner = byId('div', 'picking');
const spoken = byId('span', 'picking-cursor');
const tools = byId('span', 'picking-tools');
const endButton = byId('button', 'picking-end');
let round: PointingRound | undefined;

const { pane } = viewport;
pane.addEventListener('pointermove', (event) => round && point(viewport.nodeAt(event), round));
pane.addEventListener('click', (event) => round && click(viewport.nodeAt(event)));
pane.addEventListener('keydown', (event) => round && press(event, round));
document.addEventListener('keydown', ({ key }) => key === 'Escape' && end());
endButton.addEventListener('click', () => end());

export function start(
  page: OpenPage,
  opener: HTMLElement,
  words: string,
  onClick: (node: number) => void,
): PointingRound {
  stop();
  const analysis = analyse(page.tree);
  round = { analysis, pieces: piecesOf(analysis), onClick, cursor: NONE, pinned: NONE, next: opener };
  setActive(true);
  prompt(words);
  pane.focus();
  // On a phone, the button is a screen's height below.
  banner.scrollIntoView({ block: 'nearest' });
  return round;
}

/** `hasRecords` offers to resize them. */
export function prompt(words: string, hasRecords = false): void {
  byId('strong', 'picking-prompt').textContent = words;
  tools.hidden = !hasRecords;
  endButton.textContent = hasRecords ? 'Done' : 'Cancel';
}

export function stop(): void {
  if (round === undefined) return;
  round = undefined;
  setActive(false);
  outlines.pin([]);
  outline();
}

/** Stops, and leaves the focus on what comes next. */
export function end(): void {
  round?.next.focus();
  stop();
}

function setActive(active: boolean): void {
  banner.hidden = !active;
  pane.classList.toggle('picking', active);
  // A screen reader passes the arrow keys on only to an application.
  pane.role = active ? 'application' : null;
}

function point(node: number, round: PointingRound): void {
  round.cursor = node;
  outlines.pin([
    { node, kind: 'cursor' },
    { node: round.pinned, kind: 'picked' },
  ]);
}

function click(node: number): void {
  if (node !== NONE) round?.onClick(node);
  // The click may have ended the round.
  if (round) point(node, round);
}

function press(event: KeyboardEvent, round: PointingRound): void {
  if (event.key === 'Enter') click(round.cursor);
  else if (event.key in STEPS) step(STEPS[event.key], round);
  else return;
  event.preventDefault();
}

/** To the next text or picture that is drawn. A cursor that was scrolled away starts again in view. */
function step(direction: number, round: PointingRound): void {
  const { analysis, pieces, cursor } = round;
  const isInView = (node: number): boolean => viewport.isInView(viewport.boxOf([node]));
  const isNext = (node: number): boolean => (node - cursor) * direction > 0 && viewport.boxOf([node]) !== undefined;
  const ordered = direction > 0 ? pieces : pieces.toReversed();
  const next = ordered.find(isInView(cursor) ? isNext : isInView);
  if (next === undefined) return;
  viewport.reveal([next]);
  point(next, round);
  spoken.textContent = clipped(visibleText(analysis.tree.page, [next]), 100) || 'A picture';
}
