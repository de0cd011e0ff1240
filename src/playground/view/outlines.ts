// Outlines over the page. They are elements of our own document, so the page can neither hide nor forge them, and
// only those in view exist.
import { NONE } from '../../core/dom/page.ts';
import { byId, element } from '../dom.ts';
import type { RecordNodes } from '../list.ts';
import type { Box } from './viewport.ts';
import * as viewport from './viewport.ts';

const MOST_IN_VIEW = 500;

/** A node that is being pointed at, or has been picked. */
interface Pin {
  readonly node: number;
  readonly kind: 'cursor' | 'picked';
}

function outline(className: string, { left, top, right, bottom }: Box, label = ''): HTMLElement {
  const made = element('div', { className: `outline ${className}` }, element('span', {}, label));
  made.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  return made;
}

const areaOf = ({ left, top, right, bottom }: Box): number => (right - left) * (bottom - top);

const layer = byId('div', 'outlines');
let records: readonly RecordNodes[] = [];
let pins: readonly Pin[] = [];
let marked = NONE;
let inView = new Map<number, { box: Box; shown: HTMLElement }>();
let planned = false;

viewport.pane.addEventListener('pagemove', refresh);

export function pin(given: readonly Pin[]): void {
  pins = given;
  refresh();
}

export function show(given: readonly RecordNodes[]): void {
  records = given;
  marked = NONE;
  refresh();
}

export function mark(record: number): void {
  inView.get(marked)?.shown.classList.remove('marked');
  inView.get(record)?.shown.classList.add('marked');
  marked = record;
}

/** Scrolls the page to a record. */
export function reveal(record: number): void {
  if (records[record]) viewport.reveal(records[record]);
}

/** Unless the list starts in view, scrolls the page to show as much of it as fits. */
export function revealStart(): void {
  const drawn = records.slice(0, MOST_IN_VIEW).filter((nodes) => viewport.boxOf(nodes));
  const first = drawn.length > 0 ? viewport.boxOf(drawn[0]) : undefined;
  if (first && (first.top < 0 || first.top > viewport.pane.clientHeight / 2)) viewport.reveal(drawn.flat());
}

/** Why none of the records can be seen: they are drawn but `hidden`, or they were `left-out`. */
export function absence(): 'hidden' | 'left-out' | undefined {
  if (records.length === 0 || records.some((nodes) => viewport.boxOf(nodes))) return undefined;
  return records.some(([first]) => viewport.has(first)) ? 'hidden' : 'left-out';
}

/** The smallest record under the pointer, or `NONE`. */
export function recordAt(event: MouseEvent): number {
  const [x, y] = viewport.pointOf(event);
  const under = [...inView].filter(([, { box }]) => viewport.isWithin(box, x, y));
  return under.sort(([, a], [, b]) => areaOf(a.box) - areaOf(b.box)).at(0)?.[0] ?? NONE;
}

/** Draws them again, once, before the next paint. */
export function refresh(): void {
  if (planned) return;
  planned = true;
  requestAnimationFrame(() => {
    planned = false;
    render();
  });
}

function render(): void {
  inView = new Map();
  for (let record = 0; record < records.length && inView.size < MOST_IN_VIEW; record++) {
    const box = viewport.boxOf(records[record]);
    if (viewport.isInView(box)) inView.set(record, { box, shown: outline('record', box, String(record + 1)) });
  }
  const pinned = pins.flatMap(({ node, kind }) => {
    const box = viewport.boxOf([node]);
    return box ? [outline(kind, box)] : [];
  });
  layer.replaceChildren(...[...inView.values()].map(({ shown }) => shown), ...pinned);
  mark(marked);
}
