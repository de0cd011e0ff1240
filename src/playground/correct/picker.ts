// Lets the user point at two records in the page, with the pointer or the keyboard.
import { NONE } from '../../core/page/page.ts';
import { byId } from '../dom.ts';
import { type Nodes, textOf } from '../list.ts';
import type { OpenPage } from '../source.ts';
import type { Pin } from '../view/outlines.ts';
import type { PageView } from '../view/page-view.ts';
import { clipped } from '../wording.ts';
import { Content } from './content.ts';
import { inferLists } from './infer.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** One round of picking. */
interface Round {
  readonly page: OpenPage;
  readonly pieces: readonly number[];
  cursor: number;
  first: number;
}

export class Picker {
  private readonly button = byId('button', 'pick');
  private readonly banner = byId('div', 'picking');
  private readonly prompt = byId('strong', 'picking-prompt');
  private readonly spoken = byId('span', 'picking-cursor');
  private readonly view: PageView;
  private readonly onEnd: (lists: Nodes[][]) => void;
  private round: Round | undefined;

  /** `onEnd` gets the lists that the two records may belong to, or none if the user gave up. */
  constructor(view: PageView, onEnd: (lists: Nodes[][]) => void) {
    this.view = view;
    this.onEnd = onEnd;
    const { stage } = view;
    stage.pane.addEventListener('pointermove', (event) => this.round && this.point(stage.nodeAt(event)));
    stage.pane.addEventListener('click', (event) => this.round && this.pick(stage.nodeAt(event)));
    stage.pane.addEventListener('keydown', (event) => this.round && this.press(event, this.round));
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && this.end([]));
    byId('button', 'picking-cancel').addEventListener('click', () => this.end([]));
  }

  start(page: OpenPage): void {
    this.round = { page, pieces: new Content(page.tree).pieces, cursor: NONE, first: NONE };
    this.setActive(true);
    this.prompt.textContent = 'Click a record.';
    this.point(NONE);
    this.view.stage.pane.focus();
  }

  /** Ends a round without a word. */
  stop(): void {
    this.round = undefined;
    this.setActive(false);
  }

  private end(lists: Nodes[][]): void {
    if (this.round === undefined) return;
    this.stop();
    this.button.focus();
    this.onEnd(lists);
  }

  private setActive(active: boolean): void {
    const { pane } = this.view.stage;
    this.banner.hidden = !active;
    pane.classList.toggle('picking', active);
    // A screen reader passes the arrow keys on only to an application.
    pane.role = active ? 'application' : 'figure';
  }

  private point(node: number): void {
    if (this.round === undefined) return;
    this.round.cursor = node;
    const pins: Pin[] = [
      { node, kind: 'cursor' },
      { node: this.round.first, kind: 'picked' },
    ];
    this.view.outlines.show([], pins);
  }

  private pick(node: number): void {
    const { round } = this;
    if (round === undefined || node === NONE) return;
    if (round.first === NONE) {
      round.first = node;
      this.prompt.textContent = 'Now click another record of the same list.';
    } else {
      const lists = inferLists(round.page.tree, round.first, node);
      round.first = NONE;
      if (lists.length > 0) this.end(lists);
      else this.prompt.textContent = 'Those are not two records of one list. Click a record.';
    }
    this.point(node);
  }

  private press(event: KeyboardEvent, round: Round): void {
    if (event.key === 'Enter') this.pick(round.cursor);
    else if (event.key in STEPS) this.step(STEPS[event.key], round);
    else return;
    event.preventDefault();
  }

  /** To the next text or picture that is drawn. A cursor that was scrolled away starts again in view. */
  private step(direction: number, { page, pieces, cursor }: Round): void {
    const { stage } = this.view;
    const isInView = (node: number): boolean => stage.isInView(stage.boxOf([node]));
    const isNext = (node: number): boolean => (node - cursor) * direction > 0 && stage.boxOf([node]) !== undefined;
    const ordered = direction > 0 ? pieces : pieces.toReversed();
    const next = ordered.find(isInView(cursor) ? isNext : isInView);
    if (next === undefined) return;
    stage.reveal([next]);
    this.point(next);
    this.spoken.textContent = clipped(textOf(page.tree, [next]), 100) || 'A picture';
  }
}
