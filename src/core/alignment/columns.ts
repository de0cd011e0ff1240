// A region's aligned columns, with variants merged, in reading order and bounded in number.

import type { Region } from '../segment/region.ts';
import { columnOf, commonestShape } from '../table/column.ts';
import { FieldKeyword } from '../table/keywords.ts';
import type { LinkReader } from '../table/table.ts';
import { MOST_COLUMNS } from '../table/table.ts';
import { Shape } from '../text/shape.ts';
import { alignCells } from './alignment.ts';
import { isBoilerplate } from './boilerplate.ts';
import { cellsOf } from './cells.ts';
import type { DomCell, DomColumn } from './dom-cell.ts';
import { type Grid, gridOf } from './grid.ts';
import { takeLabels } from './labels.ts';
import type { Template } from './template.ts';
import type { DomTemplateNode } from './template-nodes.ts';

/** A column that may still take in its variants. */
interface OpenColumn {
  readonly typical: DomCell;
  readonly cells: DomCell[];
  readonly byRecord: (DomCell | undefined)[];
  readonly shape: number;
}

export interface AlignedRegion {
  /** Each record's cells. */
  readonly rows: readonly (readonly DomCell[])[];
  readonly columns: readonly DomColumn[];
  readonly boilerplate: readonly DomColumn[];
  readonly unaligned: readonly DomCell[];
  readonly mostColumns: number;
  readonly grid: Grid | undefined;
}

/** Records times columns may be this many times the cells, so that a sparse region cannot blow up the answer. */
const MOST_SLOTS_A_CELL = 8;
const FREE_SLOTS = 20_000;

/** The template node that is left when optional wrappers are taken off, as in `<td>Ann</td>` and `<td><a>Ann</a></td>`. */
function unwrapped(templateNode: DomTemplateNode): DomTemplateNode {
  let at = templateNode;
  while (at.parent && !at.hasClass && !at.isBlock) at = at.parent;
  return at;
}

const isOld = ({ keywords, nearKeywords }: DomCell): boolean =>
  (keywords & FieldKeyword.struck) !== 0 ||
  (nearKeywords & (FieldKeyword.old | FieldKeyword.sale)) === FieldKeyword.old;
const isText = (shape: number): boolean => (shape & (Shape.WORDS | Shape.LONG | Shape.MIXED)) !== 0;

/** Whether two columns may be one thing in different markup. */
function areVariants(a: OpenColumn, b: OpenColumn): boolean {
  const [x, y] = [a.typical, b.typical];
  if (
    x.gridColumn !== y.gridColumn ||
    x.label !== y.label ||
    (x.keywords ^ y.keywords) & (FieldKeyword.struck | FieldKeyword.button)
  )
    return false;
  if (a.shape === Shape.MONEY && b.shape === Shape.MONEY)
    return isOld(x) === isOld(y) && !((x.nearKeywords ^ y.nearKeywords) & FieldKeyword.extra);
  if (a.shape !== b.shape && !(isText(a.shape) && isText(b.shape))) return false;
  if (x.templateNode === y.templateNode) return false;
  if (x.templateNode.name === y.templateNode.name || x.keywords & y.keywords & FieldKeyword.heading) return true;
  if (x.nearKeywords & y.nearKeywords & FieldKeyword.body && a.shape === Shape.LONG && b.shape === Shape.LONG)
    return true;
  const [outerX, outerY] = [unwrapped(x.templateNode), unwrapped(y.templateNode)];
  // `<div class=video><p>…` and `<div class=article><p>…`: only the class of a wrapper differs.
  if (
    x.templateNode.path === y.templateNode.path &&
    x.place === y.place &&
    !x.templateNode.hasClass &&
    !y.templateNode.hasClass &&
    x.nearKeywords === y.nearKeywords
  )
    return true;
  if (outerX.name === outerY.name) return outerX === x.templateNode || outerY === y.templateNode || a.shape === b.shape;
  return (
    x.templateNode.path === y.templateNode.path &&
    x.nearKeywords === y.nearKeywords &&
    (x.nearKeywords &
      (FieldKeyword.title | FieldKeyword.date | FieldKeyword.author | FieldKeyword.body | FieldKeyword.stock)) !==
      0
  );
}

/** Each column comes after the one that precedes it in the first record that has it. */
function inReadingOrder(columns: readonly DomColumn[]): DomColumn[] {
  const ordered: DomColumn[] = [];
  const firstOf = (column: DomColumn): DomCell => column.byRecord.find((cell) => cell !== undefined) as DomCell;
  for (const { column, first } of columns
    .map((column) => ({ column, first: firstOf(column) }))
    .sort((a, b) => a.first.record - b.first.record || a.first.from - b.first.from)) {
    const before = ordered.findLastIndex(({ byRecord, typical }) =>
      typical.gridColumn !== first.gridColumn
        ? typical.gridColumn < first.gridColumn
        : (byRecord[first.record]?.from ?? first.from) < first.from,
    );
    ordered.splice(before + 1, 0, column);
  }
  return ordered;
}

export function alignRegion(template: Template, region: Region, linkAt: LinkReader): AlignedRegion {
  const { page } = template;
  const size = region.records.length;
  const nodes = region.records.map((record) => record.nodes);
  const grid = gridOf(page, region, template.column);
  const spans = template.read(nodes);
  const own = takeLabels(
    page,
    spans.map((parts, record) => cellsOf(template, record, parts, linkAt)),
  );
  const rows = own.map((cells, record) => {
    const above = grid?.spanned[record]?.flatMap((span) =>
      own[span.record].filter(({ gridColumn }) => gridColumn === span.gridColumn),
    );
    return above ? [...above.map((cell) => ({ ...cell, record })), ...cells] : cells;
  });
  const count = rows.reduce((sum, row) => sum + row.length, 0);
  const most = Math.min(MOST_COLUMNS, Math.ceil((FREE_SLOTS + count * MOST_SLOTS_A_CELL) / size));
  const merged: OpenColumn[] = [];
  let aligned = 0;
  for (const found of alignCells(rows)
    .sort((a, b) => b.length - a.length)
    .slice(0, most)) {
    const fresh: OpenColumn = { typical: found[0], cells: found, byRecord: [], shape: commonestShape(found) };
    const variant = merged.find(
      (other) =>
        other.cells.length + found.length <= size &&
        areVariants(other, fresh) &&
        found.every(({ record }) => !other.byRecord[record]),
    );
    const byRecord = variant?.byRecord ?? new Array<DomCell | undefined>(size).fill(undefined);
    for (const cell of found) byRecord[cell.record] = cell;
    if (variant) for (const cell of found) variant.cells.push(cell);
    else merged.push({ typical: fresh.typical, cells: found, byRecord, shape: fresh.shape });
    aligned += found.length;
  }
  const all = merged.map((column) =>
    columnOf(column, column.typical.label || (grid?.headers[column.typical.gridColumn]?.toLowerCase() ?? '')),
  );
  const placed = aligned < count ? new Set(all.flatMap((column) => column.cells)) : undefined;
  const unaligned = placed ? rows.flat().filter((cell) => !placed.has(cell)) : [];
  const boilerplate = all.filter((column) => isBoilerplate(page, column, rows));
  const columns = inReadingOrder(all.filter((column) => !boilerplate.includes(column)));
  return { rows, columns, boilerplate, unaligned, mostColumns: most, grid };
}
