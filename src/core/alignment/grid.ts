// Records that are rows of one HTML table, or laid out as one: where each cell stands, and what the header calls it.

import { attribute, children, isElement, NONE, type Page } from '../dom/page.ts';
import { visibleText } from '../dom/text.ts';
import type { Region } from '../segment/region.ts';

interface SpannedCell {
  readonly record: number;
  readonly gridColumn: number;
}

export interface Grid {
  /** By page node: a cell's column, counted from 1. Anything else has 0. */
  readonly column: Int32Array;
  /** By column. Empty where the table has no header. */
  readonly headers: readonly string[];
  /** By column: the whole text of each header row there. */
  readonly headerLines: readonly (readonly string[])[];
  /** By record: the cells of earlier records that span down into it. */
  readonly spanned: readonly (readonly SpannedCell[] | undefined)[];
}

const WIDEST_SPAN = 64;
/** HTML's own limit. */
const TALLEST_SPAN = 65_534;
/** Each row repeats them, so they are few and short. */
const MOST_SPANNED = 8;
const LONGEST_SPANNED = 300;
const MOST_HEADER_ROWS = 4;
const LONGEST_HEADER = 80;

const isCell = (page: Page, node: number): boolean => page.name[node] === 'td' || page.name[node] === 'th';
const cellsOf = (page: Page, row: number): number[] =>
  children(page, row).filter((node) => (page.name[row] === 'tr' ? isCell(page, node) : isElement(page, node)));

const spanOf = (page: Page, cell: number, name: string): number =>
  Math.max(1, Number.parseInt(attribute(page, cell, name) ?? '1', 10) || 1);

/** Each row's number. A `rowspan` also counts the rows that are no records, and ends with its row group. */
function rowNumbers(page: Page, rows: readonly number[]): number[] {
  let y = 0;
  return rows.map((row, i) => {
    if (i === 0 || page.parent[rows[i - 1]] !== page.parent[row]) y += TALLEST_SPAN;
    else for (let node = rows[i - 1]; node < row; node = page.end[node]) y += +(page.name[node] === page.name[row]);
    return y;
  });
}

const heightOf = (page: Page, cell: number): number => Math.min(spanOf(page, cell, 'rowspan'), TALLEST_SPAN);

/** Numbers the cells of these rows as a browser lays them out, and gives each row's width. */
function layOut(page: Page, rows: readonly number[], column: Int32Array): number[] {
  const takenUntil: number[] = [];
  return rowNumbers(page, rows).map((y, i) => {
    let x = 1;
    for (const cell of cellsOf(page, rows[i])) {
      for (let skipped = 0; takenUntil[x] > y && skipped < WIDEST_SPAN; skipped++) x++;
      column[cell] = x;
      const height = heightOf(page, cell);
      const width = Math.min(spanOf(page, cell, 'colspan'), WIDEST_SPAN);
      if (height > 1) for (let i = 0; i < width; i++) takenUntil[x + i] = y + height;
      x += width;
    }
    for (let skipped = 0; takenUntil[x] > y && skipped < WIDEST_SPAN; skipped++) x++;
    return x - 1;
  });
}

function looksLikeHeader(page: Page, row: number, width: number): boolean {
  const cells = cellsOf(page, row);
  if (cells.length < 2) return false;
  if (page.name[page.parent[row]] === 'thead' || cells.filter((cell) => page.name[cell] === 'th').length > 1)
    return true;
  const texts = cells.map((cell) => visibleText(page, [cell]));
  const named = texts.filter((text) => text !== '').length;
  return (
    cells.length === width && named >= Math.max(2, width * 0.6) && texts.every((text) => /^[^\d\n]{0,30}$/.test(text))
  );
}

/** The header rows above the first record. A title across the whole table is none. */
function headerRows(page: Page, { root, notes }: Region, first: number, width: number): number[] {
  const above: number[] = [];
  if (page.name[first] === 'tr') {
    const table = page.parent[page.parent[first]];
    for (let node = table + 1; node < first && above.length < 2 * MOST_HEADER_ROWS; node++) {
      if (page.name[node] !== 'tr') continue;
      above.push(node);
      node = page.end[node] - 1;
    }
  } else if (width >= 3) {
    // `<div class="row head"><div>Name</div><div>Size</div><div>Date</div></div>`
    const note = notes.findLast((node) => node < first && node > root);
    if (note !== undefined && page.name[note] === page.name[first]) above.push(note);
  }
  return above.filter((row) => looksLikeHeader(page, row, width)).slice(0, MOST_HEADER_ROWS);
}

function headersOf(page: Page, rows: readonly number[], column: Int32Array): Pick<Grid, 'headers' | 'headerLines'> {
  const headerLines: string[][] = [];
  layOut(page, rows, column);
  for (const cell of rows.flatMap((row) => cellsOf(page, row))) {
    const text = visibleText(page, [cell]) || (attribute(page, cell, 'title') ?? '');
    const width = Math.min(spanOf(page, cell, 'colspan'), WIDEST_SPAN);
    for (let x = column[cell]; x < column[cell] + width; x++) headerLines[x] = [...(headerLines[x] ?? []), text];
  }
  const joined = (lines: readonly string[]): string => lines.map((line) => line.slice(0, LONGEST_HEADER)).join(' ');
  return { headers: headerLines.map((lines) => joined(lines).trimStart()), headerLines };
}

function spannedCells(page: Page, rows: readonly number[], column: Int32Array): Grid['spanned'] {
  const spanned: SpannedCell[][] = [];
  let open: (SpannedCell & { until: number })[] = [];
  rowNumbers(page, rows).forEach((y, record) => {
    const row = rows[record];
    if (open.length > 0) open = open.filter(({ until }) => until > y);
    if (open.length > 0) spanned[record] = open;
    for (let cell = row + 1; cell < page.end[row] && open.length < MOST_SPANNED; cell = page.end[cell]) {
      const height = heightOf(page, cell);
      if (height > 1 && visibleText(page, [cell]).length <= LONGEST_SPANNED)
        open = [...open, { record, gridColumn: column[cell], until: y + height }];
    }
  });
  return spanned;
}

/** `column` is the page's array to write into. */
export function gridOf(page: Page, region: Region, column: Int32Array): Grid | undefined {
  const rows = region.records.map(({ nodes }) => (nodes.length === 1 ? nodes[0] : NONE));
  if (rows.some((row) => row === NONE || page.name[row] !== page.name[rows[0]])) return undefined;
  const header = headerRows(page, region, rows[0], cellsOf(page, rows[0]).length);
  const isTable = page.name[rows[0]] === 'tr';
  if (!isTable && header.length === 0) return undefined;
  const widths = layOut(page, rows, column);
  const even =
    widths.filter((width) => width === widths[widths.length >> 1]).length >= rows.length * (isTable ? 0.9 : 1);
  // Without a header, rows of different widths leave out cells, and a place says nothing.
  if (even || (isTable && header.length > 0))
    return { column, ...headersOf(page, header, column), spanned: spannedCells(page, rows, column) };
  for (const row of rows) for (const cell of cellsOf(page, row)) column[cell] = 0;
  return undefined;
}
