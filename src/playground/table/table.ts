// A list's records as a table, a hundred at a time.
import { NONE } from '../../core/dom/page.ts';
import { byId, element, watchFocus } from '../dom.ts';
import { clipped } from '../wording.ts';
import type { CellValue } from './columns.ts';
import type { Sheet } from './sheet.ts';

const PAGE_ROWS = 100;
const LONGEST_CELL = 400;
/** A longer text is given room to wrap. */
const LONGEST_UNWRAPPED = 32;

const NO_SHEET: Sheet = { names: [], origins: [], rows: [] };

function cell(value: CellValue): HTMLElement {
  const text = clipped(String(value ?? ''), LONGEST_CELL);
  const className = /^https?:\/\/\S+$/.test(text) ? 'address' : text.length > LONGEST_UNWRAPPED ? 'long' : '';
  return element('td', { title: text }, element('div', { className, dir: 'auto' }, text));
}

export class RecordTable {
  private readonly scroller = byId('div', 'table-scroller');
  private readonly head = byId('tr', 'table-head');
  private readonly origins = byId('tr', 'table-origins');
  private readonly body = byId('tbody', 'table-body');
  private readonly pager = byId('nav', 'pager');
  private readonly range = byId('span', 'pager-range');
  private readonly earlier = byId('button', 'pager-earlier');
  private readonly later = byId('button', 'pager-later');
  private rows = NO_SHEET.rows;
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

  show(sheet: Sheet | undefined): void {
    this.first = 0;
    this.scroller.hidden = sheet === undefined;
    this.update(sheet ?? NO_SHEET);
    this.scroller.scrollTo(0, 0);
  }

  /** For more rows or other columns of the same list, in which the user keeps their place. */
  update({ names, origins, rows }: Sheet): void {
    const focused = this.first + (this.body.querySelector<HTMLTableRowElement>('tr:focus')?.sectionRowIndex ?? NONE);
    this.rows = rows;
    this.pager.hidden = rows.length <= PAGE_ROWS;
    this.head.replaceChildren(...['#', ...names].map((name) => element('th', { scope: 'col' }, name)));
    this.origins.hidden = origins.length === 0;
    this.origins.replaceChildren(...['source', ...origins].map((origin) => element('td', { title: origin }, origin)));
    this.drawRows(this.first < rows.length ? this.first : 0);
    this.focus(focused);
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
    const catchFocus = watchFocus();
    this.drawRows(first);
    this.scroller.scrollTop = 0;
    catchFocus(this.later.disabled ? this.earlier : this.later);
  }

  private drawRows(first: number): void {
    const { rows } = this;
    const shown = rows.slice(first, first + PAGE_ROWS);
    this.first = first;
    this.body.replaceChildren(
      ...shown.map((row, i) =>
        element(
          'tr',
          // The table is one stop for the Tab key, and the arrows move within it.
          { tabIndex: i === 0 ? 0 : -1 },
          element('th', { scope: 'row' }, String(first + i + 1)),
          ...row.map(cell),
        ),
      ),
    );
    const [from, to, all] = [first + 1, first + shown.length, rows.length].map((count) => count.toLocaleString('en'));
    this.range.textContent = `${from}–${to} of ${all}`;
    this.earlier.disabled = first === 0;
    this.later.disabled = first + PAGE_ROWS >= rows.length;
  }

  private press(event: KeyboardEvent): void {
    const at = this.recordOf(event);
    const last = this.rows.length - 1;
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: last };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const record = Math.min(Math.max(moves[event.key], 0), last);
    this.reveal(record);
    this.focus(record);
    // On a phone the table can reach past the window's edge.
    const { scrollLeft } = this.scroller;
    this.rowOf(record)?.scrollIntoView({ block: 'nearest' });
    this.scroller.scrollLeft = scrollLeft;
  }

  private focus(record: number): void {
    const focused = this.rowOf(record);
    if (focused === undefined) return;
    for (const row of this.body.rows) row.tabIndex = row === focused ? 0 : -1;
    focused.focus({ preventScroll: true });
  }
}
