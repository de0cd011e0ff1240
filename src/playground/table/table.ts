// A list's records as a table, a hundred at a time.
import { NONE } from '../../core/dom/page.ts';
import { byId, clipped, element, watchFocus } from '../dom.ts';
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

const scroller = byId('div', 'table-scroller');
const head = byId('tr', 'table-head');
const originRow = byId('tr', 'table-origins');
const body = byId('tbody', 'table-body');
const pager = byId('nav', 'pager');
const range = byId('span', 'pager-range');
const earlier = byId('button', 'pager-earlier');
const later = byId('button', 'pager-later');
let rows = NO_SHEET.rows;
let first = 0;

/** `onPoint` is told of the record under the pointer or the focus, or of `NONE`. */
export function listen(onPoint: (record: number) => void): void {
  for (const type of ['pointermove', 'focusin'] as const) {
    body.addEventListener(type, (event) => onPoint(recordOf(event)));
  }
  body.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && onPoint(NONE));
  body.addEventListener('keydown', (event) => press(event));
  earlier.addEventListener('click', () => turnTo(first - PAGE_ROWS));
  later.addEventListener('click', () => turnTo(first + PAGE_ROWS));
}

export function show(sheet: Sheet | undefined): void {
  first = 0;
  scroller.hidden = sheet === undefined;
  update(sheet ?? NO_SHEET);
  scroller.scrollTo(0, 0);
}

/** For more rows or other columns of the same list, in which the user keeps their place. */
export function update(sheet: Sheet): void {
  const { names, origins } = sheet;
  const focused = first + (body.querySelector<HTMLTableRowElement>('tr:focus')?.sectionRowIndex ?? NONE);
  rows = sheet.rows;
  pager.hidden = rows.length <= PAGE_ROWS;
  head.replaceChildren(...['#', ...names].map((name) => element('th', { scope: 'col' }, name)));
  originRow.hidden = origins.length === 0;
  originRow.replaceChildren(...['source', ...origins].map((origin) => element('td', { title: origin }, origin)));
  drawRows(first < rows.length ? first : 0);
  focus(focused);
}

export function mark(record: number): void {
  body.querySelector('.marked')?.classList.remove('marked');
  rowOf(record)?.classList.add('marked');
}

/** Scrolls the table, and nothing around it, to a record. */
export function reveal(record: number): void {
  if (record === NONE) return;
  if (rowOf(record) === undefined) turnTo(record - (record % PAGE_ROWS));
  const row = rowOf(record);
  if (row === undefined) return;
  const { scrollTop, clientHeight } = scroller;
  const [latest, earliest] = [row.offsetTop - head.offsetHeight, row.offsetTop + row.offsetHeight - clientHeight];
  scroller.scrollTop = Math.min(Math.max(scrollTop, earliest), latest);
}

function rowOf(record: number): HTMLTableRowElement | undefined {
  return body.rows[record - first];
}

function recordOf({ target }: Event): number {
  const row = (target as Element).closest('tr');
  return row ? first + row.sectionRowIndex : NONE;
}

function turnTo(start: number): void {
  const catchFocus = watchFocus();
  drawRows(start);
  scroller.scrollTop = 0;
  catchFocus(later.disabled ? earlier : later);
}

function drawRows(start: number): void {
  first = start;
  const shown = rows.slice(first, first + PAGE_ROWS);
  body.replaceChildren(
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
  range.textContent = `${from}–${to} of ${all}`;
  earlier.disabled = first === 0;
  later.disabled = first + PAGE_ROWS >= rows.length;
}

function press(event: KeyboardEvent): void {
  const at = recordOf(event);
  const last = rows.length - 1;
  const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: last };
  if (!(event.key in moves)) return;
  event.preventDefault();
  const record = Math.min(Math.max(moves[event.key], 0), last);
  reveal(record);
  focus(record);
  // On a phone the table can reach past the window's edge.
  const { scrollLeft } = scroller;
  rowOf(record)?.scrollIntoView({ block: 'nearest' });
  scroller.scrollLeft = scrollLeft;
}

function focus(record: number): void {
  const focused = rowOf(record);
  if (focused === undefined) return;
  for (const row of body.rows) row.tabIndex = row === focused ? 0 : -1;
  focused.focus({ preventScroll: true });
}
