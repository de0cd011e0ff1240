// Lets the user point at two records in the page and then mend their list, with the pointer or the keyboard.

import { analyse, type PageAnalysis } from '../../core/analysis/page-analysis.ts';
import { NONE, TEXT } from '../../core/dom/page.ts';
import { visibleText } from '../../core/dom/text.ts';
import { listsFromNodes } from '../../core/training/examples/samples/samples.ts';
import { byId } from '../dom.ts';
import type { RecordNodes } from '../list.ts';
import type { OpenPage } from '../source.ts';
import type { PageView } from '../view/page-view.ts';
import { clipped, counted } from '../wording.ts';
import { toggleRecord } from './amend.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The lists that the user may mean, the likeliest first. */
export type PickedLists = readonly (readonly RecordNodes[])[];

/** One round of picking. */
interface PickingRound {
  readonly analysis: PageAnalysis;
  /** The texts and pictures, in reading order. */
  readonly pieces: readonly number[];
  cursor: number;
  /** The first click, until the second. */
  first: number;
  /** From the second click on. */
  records?: readonly RecordNodes[];
}

function piecesOf({ tree: { page, content } }: PageAnalysis): number[] {
  return page.name.flatMap((name, node) => (content[node] !== 0 && (name === TEXT || name === 'img') ? node : []));
}

export class Picker {
  private readonly banner = byId('div', 'picking');
  private readonly prompt = byId('strong', 'picking-prompt');
  private readonly spoken = byId('span', 'picking-cursor');
  private readonly endButton = byId('button', 'picking-end');
  private readonly view: PageView;
  private readonly onPick: (picked: PickedLists) => void;
  private round: PickingRound | undefined;

  constructor(view: PageView, onPick: (picked: PickedLists) => void) {
    this.view = view;
    this.onPick = onPick;
    const { viewport } = view;
    viewport.pane.addEventListener(
      'pointermove',
      (event) => this.round && this.point(viewport.nodeAt(event), this.round),
    );
    viewport.pane.addEventListener('click', (event) => this.round && this.pick(viewport.nodeAt(event), this.round));
    viewport.pane.addEventListener('keydown', (event) => this.round && this.press(event, this.round));
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && this.end());
    this.endButton.addEventListener('click', () => this.end());
  }

  start(page: OpenPage): void {
    this.stop();
    const analysis = analyse(page.tree);
    this.round = { analysis, pieces: piecesOf(analysis), cursor: NONE, first: NONE };
    this.setActive(true);
    this.prompt.textContent = 'Click a record.';
    this.endButton.textContent = 'Cancel';
    this.view.outlines.show([]);
    this.view.viewport.pane.focus();
    // On a phone, the button is a screen's height below.
    this.banner.scrollIntoView({ block: 'nearest' });
  }

  stop(): void {
    if (this.round === undefined) return;
    this.round = undefined;
    this.setActive(false);
    this.view.outlines.pin([]);
    this.view.outline();
  }

  /** Stops, and leaves the focus on what comes next. */
  private end(): void {
    if (this.round === undefined) return;
    byId('button', this.round.records ? 'train-open' : 'pick').focus();
    this.stop();
  }

  private setActive(active: boolean): void {
    const { pane } = this.view.viewport;
    this.banner.hidden = !active;
    pane.classList.toggle('picking', active);
    // A screen reader passes the arrow keys on only to an application.
    pane.role = active ? 'application' : null;
  }

  private point(node: number, round: PickingRound): void {
    round.cursor = node;
    this.view.outlines.pin([
      { node, kind: 'cursor' },
      { node: round.first, kind: 'picked' },
    ]);
  }

  private pick(node: number, round: PickingRound): void {
    if (node === NONE) return;
    const { analysis, first, records } = round;
    round.first = NONE;
    if (records) this.offer([toggleRecord(analysis, records, node)], round);
    else if (first !== NONE) this.offer(listsFromNodes(analysis, first, node), round);
    else {
      round.first = node;
      this.prompt.textContent = 'Now click another record of the same list.';
    }
    this.point(node, round);
  }

  private offer(picked: PickedLists, round: PickingRound): void {
    if (picked.length === 0) {
      this.prompt.textContent = 'Those are not two records of one list. Click a record.';
      return;
    }
    round.records = picked[0];
    this.prompt.textContent = `${counted(round.records.length, 'record')}. Click to drop one or add one, then train.`;
    this.endButton.textContent = 'Done';
    this.onPick(picked);
  }

  private press(event: KeyboardEvent, round: PickingRound): void {
    if (event.key === 'Enter') this.pick(round.cursor, round);
    else if (event.key in STEPS) this.step(STEPS[event.key], round);
    else return;
    event.preventDefault();
  }

  /** To the next text or picture that is drawn. A cursor that was scrolled away starts again in view. */
  private step(direction: number, round: PickingRound): void {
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
