// What stands under each header of a grid.

import type { AlignedRegion } from '../../alignment/columns.ts';
import type { DomCell } from '../../alignment/dom-cell.ts';
import type { Grid } from '../../alignment/grid.ts';
import { attribute, isElement, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { Region } from '../../segment/region.ts';
import type { HeadedColumn } from '../../table/table.ts';
import { Shape } from '../../text/shape.ts';

const LONGEST_ICON_TEXT = 24;
/** In nodes. */
const LARGEST_ICON = 12;

/** What a cell that shows only an icon calls it: `<td><img alt="Yes"></td>`. One in a link or a button is no value. */
function iconText(page: Page, box: number): string | undefined {
  for (let node = box + 1; node < Math.min(page.end[box], box + LARGEST_ICON); node++) {
    if (page.name[node] === 'a' || page.name[node] === 'button') return undefined;
    const text =
      isElement(page, node) &&
      ['alt', 'aria-label', 'title'].map((name) => attribute(page, node, name)?.trim()).find(Boolean);
    if (text) return text.length <= LONGEST_ICON_TEXT ? text : undefined;
  }
  return undefined;
}

/** The whole text of each `td` or the like, by grid column and record. */
function gridTexts(
  page: Page,
  { records }: Region,
  rows: AlignedRegion['rows'],
  grid: Grid,
  wanted: readonly number[],
): (string | undefined)[][] {
  const texts: (string | undefined)[][] = [];
  for (const x of wanted) texts[x] ??= new Array(records.length);
  records.forEach(({ nodes: [row] }, record) => {
    const spanned = grid.spanned[record];
    for (const span of spanned ?? [])
      if (texts[span.gridColumn]) texts[span.gridColumn][record] = texts[span.gridColumn][span.record];
    const cells = spanned ? rows[record].filter(({ from }) => from > row) : rows[record];
    for (let box = row + 1, i = 0; box < page.end[row]; box = page.end[box]) {
      const first: DomCell | undefined = cells[i];
      while (cells[i]?.from < page.end[box]) i++;
      const column = texts[grid.column[box]];
      if (!column || !isElement(page, box)) continue;
      const isOnly =
        first !== undefined &&
        first === cells[i - 1] &&
        first.label === '' &&
        first.before === '' &&
        (first.isList || first.shape === Shape.MONEY || first.to - first.from === page.end[box] - box - 1);
      column[record] = isOnly ? first.text : visibleText(page, [box]) || iconText(page, box);
    }
  });
  return texts;
}

/** A header over nothing is kept. */
export function headedColumnsOf(page: Page, region: Region, aligned: AlignedRegion): HeadedColumn[] | undefined {
  const { rows, columns, boilerplate, mostColumns, grid } = aligned;
  if (!grid || grid.headers.length === 0) return undefined;
  const named = grid.headers.slice(0, mostColumns).flatMap((header, x) => (header ? x : []));
  const wanted = [...columns.map(({ typical }) => typical.gridColumn), ...named];
  return gridTexts(page, region, rows, grid, wanted).flatMap((texts, x) => ({
    gridColumn: x,
    header: grid.headers[x] ?? '',
    headerLines: grid.headerLines[x] ?? [],
    texts,
    columns: columns.filter(({ typical }) => typical.gridColumn === x),
    boilerplate: boilerplate.filter(({ typical }) => typical.gridColumn === x),
  }));
}
