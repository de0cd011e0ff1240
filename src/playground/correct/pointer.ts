// Lets the user point at the page's texts and pictures, with the pointer or the keyboard.

import { analyse, type PageAnalysis } from '../../core/analysis/page-analysis.ts';
import { NONE, TEXT } from '../../core/dom/page.ts';
import { visibleText } from '../../core/dom/text.ts';
import { byId } from '../dom.ts';
import type { OpenPage } from '../source.ts';
import type { PagePane } from '../view/page-view.ts';
import { clipped } from '../wording.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** One round of pointing. */
export interface PointingRound {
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

export class Pointer {
  private readonly banner = byId('div', 'picking');
  private readonly words = byId('strong', 'picking-prompt');
  private readonly spoken = byId('span', 'picking-cursor');
  private readonly tools = byId('span', 'picking-tools');
  private readonly endButton = byId('button', 'picking-end');
  private readonly view: PagePane;
  private round: PointingRound | undefined;

  constructor(view: PagePane) {
    this.view = view;
    const { viewport } = view;
    const { pane } = viewport;
    pane.addEventListener('pointermove', (event) => this.round && this.point(viewport.nodeAt(event), this.round));
    pane.addEventListener('click', (event) => this.round && this.click(viewport.nodeAt(event), this.round));
    pane.addEventListener('keydown', (event) => this.round && this.press(event, this.round));
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && this.end());
    this.endButton.addEventListener('click', () => this.end());
  }

  start(page: OpenPage, opener: HTMLElement, prompt: string, onClick: (node: number) => void): PointingRound {
    this.stop();
    const analysis = analyse(page.tree);
    this.round = { analysis, pieces: piecesOf(analysis), onClick, cursor: NONE, pinned: NONE, next: opener };
    this.setActive(true);
    this.prompt(prompt);
    this.view.viewport.pane.focus();
    // On a phone, the button is a screen's height below.
    this.banner.scrollIntoView({ block: 'nearest' });
    return this.round;
  }

  /** `hasRecords` offers to resize them. */
  prompt(words: string, hasRecords = false): void {
    this.words.textContent = words;
    this.tools.hidden = !hasRecords;
    this.endButton.textContent = hasRecords ? 'Done' : 'Cancel';
  }

  stop(): void {
    if (this.round === undefined) return;
    this.round = undefined;
    this.setActive(false);
    this.view.outlines.pin([]);
    this.view.outline();
  }

  /** Stops, and leaves the focus on what comes next. */
  end(): void {
    this.round?.next.focus();
    this.stop();
  }

  private setActive(active: boolean): void {
    const { pane } = this.view.viewport;
    this.banner.hidden = !active;
    pane.classList.toggle('picking', active);
    // A screen reader passes the arrow keys on only to an application.
    pane.role = active ? 'application' : null;
  }

  private point(node: number, round: PointingRound): void {
    round.cursor = node;
    this.view.outlines.pin([
      { node, kind: 'cursor' },
      { node: round.pinned, kind: 'picked' },
    ]);
  }

  private click(node: number, round: PointingRound): void {
    if (node !== NONE) round.onClick(node);
    if (this.round === round) this.point(node, round);
  }

  private press(event: KeyboardEvent, round: PointingRound): void {
    if (event.key === 'Enter') this.click(round.cursor, round);
    else if (event.key in STEPS) this.step(STEPS[event.key], round);
    else return;
    event.preventDefault();
  }

  /** To the next text or picture that is drawn. A cursor that was scrolled away starts again in view. */
  private step(direction: number, round: PointingRound): void {
    const { analysis, pieces, cursor } = round;
    const { viewport } = this.view;
    const isInView = (node: number): boolean => viewport.isInView(viewport.boxOf([node]));
    const isNext = (node: number): boolean => (node - cursor) * direction > 0 && viewport.boxOf([node]) !== undefined;
    const ordered = direction > 0 ? pieces : pieces.toReversed();
    const next = ordered.find(isInView(cursor) ? isNext : isInView);
    if (next === undefined) return;
    viewport.reveal([next]);
    this.point(next, round);
    this.spoken.textContent = clipped(visibleText(analysis.tree.page, [next]), 100) || 'A picture';
  }
}
