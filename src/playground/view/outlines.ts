// Outlines over the page. They are elements of our own document, so the page can neither hide nor forge them, and
// only those in view exist.
import { NONE } from '../../core/dom/page.ts';
import { byId, element } from '../dom.ts';
import type { RecordNodes } from '../list.ts';
import { type Box, isWithin } from './boxes.ts';
import type { Viewport } from './viewport.ts';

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
  private readonly viewport: Viewport;
  private records: readonly RecordNodes[] = [];
  private pins: readonly Pin[] = [];
  private marked = NONE;
  private inView = new Map<number, { box: Box; shown: HTMLElement }>();
  private planned = false;

  constructor(viewport: Viewport) {
    this.viewport = viewport;
  }

  pin(pins: readonly Pin[]): void {
    this.pins = pins;
    this.refresh();
  }

  show(records: readonly RecordNodes[]): void {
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
    if (this.records[record]) this.viewport.reveal(this.records[record]);
  }

  /** Unless the list starts in view, scrolls the page to show as much of it as fits. */
  revealStart(): void {
    const { viewport } = this;
    const drawn = this.records.slice(0, MOST_IN_VIEW).filter((nodes) => viewport.boxOf(nodes));
    const first = drawn.length > 0 ? viewport.boxOf(drawn[0]) : undefined;
    if (first && (first.top < 0 || first.top > viewport.pane.clientHeight / 2)) viewport.reveal(drawn.flat());
  }

  /** Why none of the records can be seen: they are drawn but `hidden`, or they were `left-out`. */
  get absence(): 'hidden' | 'left-out' | undefined {
    const { records, viewport } = this;
    if (records.length === 0 || records.some((nodes) => viewport.boxOf(nodes))) return undefined;
    return records.some(([first]) => viewport.has(first)) ? 'hidden' : 'left-out';
  }

  /** The smallest record under the pointer, or `NONE`. */
  recordAt(event: MouseEvent): number {
    const [x, y] = this.viewport.pointOf(event);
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
    const { viewport, records } = this;
    this.inView = new Map();
    for (let record = 0; record < records.length && this.inView.size < MOST_IN_VIEW; record++) {
      const box = viewport.boxOf(records[record]);
      if (viewport.isInView(box)) this.inView.set(record, { box, shown: outline('record', box, String(record + 1)) });
    }
    const pins = this.pins.flatMap(({ node, kind }) => {
      const box = viewport.boxOf([node]);
      return box ? [outline(kind, box)] : [];
    });
    this.layer.replaceChildren(...[...this.inView.values()].map(({ shown }) => shown), ...pins);
    this.mark(this.marked);
  }
}
