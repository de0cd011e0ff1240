// Outlines over the page. They are elements of our own document, so the page can neither hide nor forge them, and
// only those in view exist.
import { NONE } from '../../core/dom/page.ts';
import { byId, element } from '../dom.ts';
import type { Nodes } from '../list.ts';
import { type Box, isWithin } from './boxes.ts';
import type { Stage } from './stage.ts';

const MOST_IN_VIEW = 500;

/** A node that is being pointed at, or has been picked. */
export interface Pin {
  readonly node: number;
  readonly kind: 'cursor' | 'picked';
}

function outline(className: string, { left, top, right, bottom }: Box, label = ''): HTMLElement {
  const made = element('div', { className: `outline ${className}` }, element('span', {}, label));
  made.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  return made;
}

const areaOf = ({ left, top, right, bottom }: Box): number => (right - left) * (bottom - top);

export class Outlines {
  private readonly layer = byId('div', 'outlines');
  private readonly stage: Stage;
  private records: readonly Nodes[] = [];
  private pins: readonly Pin[] = [];
  private marked = NONE;
  private inView = new Map<number, { box: Box; shown: HTMLElement }>();
  private planned = false;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  pin(pins: readonly Pin[]): void {
    this.pins = pins;
    this.refresh();
  }

  show(records: readonly Nodes[]): void {
    this.records = records;
    this.marked = NONE;
    this.refresh();
  }

  mark(record: number): void {
    this.inView.get(this.marked)?.shown.classList.remove('marked');
    this.inView.get(record)?.shown.classList.add('marked');
    this.marked = record;
  }

  /** Scrolls the page to a record. */
  reveal(record: number): void {
    if (this.records[record]) this.stage.reveal(this.records[record]);
  }

  /** Unless the list starts in view, scrolls the page to show as much of it as fits. */
  revealStart(): void {
    const { stage } = this;
    const drawn = this.records.slice(0, MOST_IN_VIEW).filter((nodes) => stage.boxOf(nodes));
    const first = drawn.length > 0 ? stage.boxOf(drawn[0]) : undefined;
    if (first && (first.top < 0 || first.top > stage.pane.clientHeight / 2)) stage.reveal(drawn.flat());
  }

  /** Why none of the records can be seen: they are drawn but `hidden`, or they were `left-out`. */
  get absence(): 'hidden' | 'left-out' | undefined {
    const { records, stage } = this;
    if (records.length === 0 || records.some((nodes) => stage.boxOf(nodes))) return undefined;
    return records.some(([first]) => stage.has(first)) ? 'hidden' : 'left-out';
  }

  /** The smallest record under the pointer, or `NONE`. */
  recordAt(event: MouseEvent): number {
    const [x, y] = this.stage.pointOf(event);
    const under = [...this.inView].filter(([, { box }]) => isWithin(box, x, y));
    return under.sort(([, a], [, b]) => areaOf(a.box) - areaOf(b.box)).at(0)?.[0] ?? NONE;
  }

  /** Draws them again, once, before the next paint. */
  refresh(): void {
    if (this.planned) return;
    this.planned = true;
    requestAnimationFrame(() => {
      this.planned = false;
      this.render();
    });
  }

  private render(): void {
    const { stage, records } = this;
    this.inView = new Map();
    for (let record = 0; record < records.length && this.inView.size < MOST_IN_VIEW; record++) {
      const box = stage.boxOf(records[record]);
      if (stage.isInView(box)) this.inView.set(record, { box, shown: outline('record', box, String(record + 1)) });
    }
    const pins = this.pins.flatMap(({ node, kind }) => {
      const box = stage.boxOf([node]);
      return box ? [outline(kind, box)] : [];
    });
    this.layer.replaceChildren(...[...this.inView.values()].map(({ shown }) => shown), ...pins);
    this.mark(this.marked);
  }
}
