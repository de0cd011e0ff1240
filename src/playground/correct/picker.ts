// Lets the user point at two records in the page and then mend their list, with the pointer or the keyboard.
import { NONE } from '../../core/dom/page.ts';
import { byId } from '../dom.ts';
import { type RecordNodes, textOf } from '../list.ts';
import type { OpenPage } from '../source.ts';
import type { PageView } from '../view/page-view.ts';
import { clipped, counted } from '../wording.ts';
import { toggleRecord } from './amend.ts';
import { Content } from './content.ts';
import { inferLists } from './infer.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The lists that the user may mean, the likeliest first. */
export type Readings = readonly (readonly RecordNodes[])[];

/** One round of picking. */
interface Round {
  readonly page: OpenPage;
  readonly pieces: readonly number[];
  cursor: number;
  /** The first click, until the second. */
  first: number;
  /** From the second click on. */
  records?: readonly RecordNodes[];
}

export class Picker {
  private readonly banner = byId('div', 'picking');
  private readonly prompt = byId('strong', 'picking-prompt');
  private readonly spoken = byId('span', 'picking-cursor');
  private readonly endButton = byId('button', 'picking-end');
  private readonly view: PageView;
  private readonly onPick: (readings: Readings) => void;
  private round: Round | undefined;

  constructor(view: PageView, onPick: (readings: Readings) => void) {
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
    this.round = { page, pieces: new Content(page.tree).pieces, cursor: NONE, first: NONE };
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

  private point(node: number, round: Round): void {
    round.cursor = node;
    this.view.outlines.pin([
      { node, kind: 'cursor' },
      { node: round.first, kind: 'picked' },
    ]);
  }

  private pick(node: number, round: Round): void {
    if (node === NONE) return;
    const { page, first, records } = round;
    round.first = NONE;
    if (records) this.offer([toggleRecord(page.tree, records, node)], round);
    else if (first !== NONE) this.offer(inferLists(page.tree, first, node), round);
    else {
      round.first = node;
      this.prompt.textContent = 'Now click another record of the same list.';
    }
    this.point(node, round);
  }

  private offer(readings: Readings, round: Round): void {
    if (readings.length === 0) {
      this.prompt.textContent = 'Those are not two records of one list. Click a record.';
      return;
    }
    round.records = readings[0];
    this.prompt.textContent = `${counted(round.records.length, 'record')}. Click to drop one or add one, then train.`;
    this.endButton.textContent = 'Done';
    this.onPick(readings);
  }

  private press(event: KeyboardEvent, round: Round): void {
    if (event.key === 'Enter') this.pick(round.cursor, round);
    else if (event.key in STEPS) this.step(STEPS[event.key], round);
    else return;
    event.preventDefault();
  }

  /** To the next text or picture that is drawn. A cursor that was scrolled away starts again in view. */
  private step(direction: number, round: Round): void {
    const { page, pieces, cursor } = round;
    const { viewport } = this.view;
    const isInView = (node: number): boolean => viewport.isInView(viewport.boxOf([node]));
    const isNext = (node: number): boolean => (node - cursor) * direction > 0 && viewport.boxOf([node]) !== undefined;
    const ordered = direction > 0 ? pieces : pieces.toReversed();
    const next = ordered.find(isInView(cursor) ? isNext : isInView);
    if (next === undefined) return;
    viewport.reveal([next]);
    this.point(next, round);
    this.spoken.textContent = clipped(textOf(page.tree, [next]), 100) || 'A picture';
  }
}
