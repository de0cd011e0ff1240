// A list's records as a table, a hundred at a time.
import { NONE } from '../../core/dom/page.ts';
import { byId, element } from '../dom.ts';
import type { List, Row } from '../list.ts';
import { clipped } from '../wording.ts';
import { columnsOf, type ShownColumn } from './columns.ts';

const PAGE_ROWS = 100;
const LONGEST_CELL = 400;
/** A longer text is given room to wrap. */
const LONGEST_UNWRAPPED = 32;

function cell({ name, value, original }: ShownColumn, row: Row): HTMLElement {
  const text = clipped(value(row) ?? '', LONGEST_CELL);
  const isAddress = name === 'url' || name === 'image';
  const className = isAddress ? 'address' : text.length > LONGEST_UNWRAPPED ? 'long' : '';
  return element('td', { title: original?.(row) ?? text }, element('div', { className, dir: 'auto' }, text));
}

function heading({ name, kind }: ShownColumn): HTMLElement {
  const prefix = kind === 'aligned' ? [element('small', {}, 'fields.')] : [];
  return element('th', { scope: 'col' }, ...prefix, name);
}

export class RecordTable {
  private readonly scroller = byId('div', 'table-scroller');
  private readonly head = byId('tr', 'table-head');
  private readonly body = byId('tbody', 'table-body');
  private readonly pager = byId('nav', 'pager');
  private readonly range = byId('span', 'pager-range');
  private readonly earlier = byId('button', 'pager-earlier');
  private readonly later = byId('button', 'pager-later');
  private rows: readonly Row[] = [];
  private columns: readonly ShownColumn[] = [];
  private first = 0;

  /** `onPoint` is told of the record under the pointer or the focus, or of `NONE`. */
  constructor(onPoint: (record: number) => void) {
    for (const type of ['pointermove', 'focusin'] as const) {
      this.body.addEventListener(type, (event) => onPoint(this.recordOf(event)));
    }
    this.body.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && onPoint(NONE));
    this.body.addEventListener('keydown', (event) => this.press(event));
    this.earlier.addEventListener('click', () => this.turnTo(this.first - PAGE_ROWS));
    this.later.addEventListener('click', () => this.turnTo(this.first + PAGE_ROWS));
  }

  show(list: List | undefined): void {
    this.rows = list?.rows ?? [];
    this.columns = list ? columnsOf(list) : [];
    this.scroller.hidden = list === undefined;
    this.pager.hidden = this.rows.length <= PAGE_ROWS;
    this.head.replaceChildren(element('th', { scope: 'col' }, '#'), ...this.columns.map(heading));
    this.turnTo(0);
    this.scroller.scrollLeft = 0;
  }

  mark(record: number): void {
    this.body.querySelector('.marked')?.classList.remove('marked');
    this.rowOf(record)?.classList.add('marked');
  }

  /** Scrolls the table, and nothing around it, to a record. */
  reveal(record: number): void {
    if (record === NONE) return;
    if (this.rowOf(record) === undefined) this.turnTo(record - (record % PAGE_ROWS));
    const row = this.rowOf(record);
    if (row === undefined) return;
    const { scrollTop, clientHeight } = this.scroller;
    const [latest, earliest] = [
      row.offsetTop - this.head.offsetHeight,
      row.offsetTop + row.offsetHeight - clientHeight,
    ];
    this.scroller.scrollTop = Math.min(Math.max(scrollTop, earliest), latest);
  }

  private rowOf(record: number): HTMLTableRowElement | undefined {
    return this.body.rows[record - this.first];
  }

  private recordOf({ target }: Event): number {
    const row = (target as Element).closest('tr');
    return row ? this.first + row.sectionRowIndex : NONE;
  }

  private turnTo(first: number): void {
    const { rows, columns } = this;
    const shown = rows.slice(first, first + PAGE_ROWS);
    this.first = first;
    this.body.replaceChildren(
      ...shown.map((row, i) =>
        element(
          'tr',
          // The table is one stop for the Tab key, and the arrows move within it.
          { tabIndex: i === 0 ? 0 : -1 },
          element('th', { scope: 'row' }, String(first + i + 1)),
          ...columns.map((column) => cell(column, row)),
        ),
      ),
    );
    const [from, to, all] = [first + 1, first + shown.length, rows.length].map((count) => count.toLocaleString('en'));
    this.range.textContent = `${from}–${to} of ${all}`;
    this.earlier.disabled = first === 0;
    this.later.disabled = first + PAGE_ROWS >= rows.length;
    this.scroller.scrollTop = 0;
  }

  private press(event: KeyboardEvent): void {
    const at = this.recordOf(event);
    const last = this.rows.length - 1;
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: last };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const record = Math.min(Math.max(moves[event.key], 0), last);
    this.reveal(record);
    for (const row of this.body.rows) row.tabIndex = row === this.rowOf(record) ? 0 : -1;
    this.rowOf(record)?.focus({ preventScroll: true });
  }
}
