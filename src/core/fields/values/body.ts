import { FieldKeyword } from '../../table/keywords.ts';
import type { Span, Table, TableCell } from '../../table/table.ts';
import { cellsIn } from '../candidates/candidate.ts';

/** The paragraphs of a summary are a list too, but have a line each. */
export const isTags = ({ isList, text, link }: TableCell): boolean =>
  isList && link !== undefined && !text.includes('\n');

/** A message's wrapper may also hold a signature, a note of its last edit, or buttons. */
function ownCells(wrapper: TableCell, cells: readonly TableCell[]): TableCell[] {
  const belongs = ({ keywords }: TableCell): boolean =>
    !(keywords & ~wrapper.keywords & (FieldKeyword.aside | FieldKeyword.signature | FieldKeyword.button)) ||
    (keywords & FieldKeyword.quote) !== 0;
  return cells.slice(Math.max(0, cells.findIndex(belongs)), cells.findLastIndex(belongs) + 1);
}

export function bodyIn(table: Table, cell: TableCell, origin: string): string | undefined {
  const own = origin === 'column' ? [cell] : ownCells(cell, cellsIn(table, cell.record, cell));
  return own.length > 0 ? table.passageOf(own) : undefined;
}

/** Where a body that was read stands, with the pictures at its edges, which are no cells. */
export function bodySpan(table: Table, cell: TableCell, origin: string): Span {
  if (origin === 'column') return cell;
  const cells = cellsIn(table, cell.record, cell);
  const own = ownCells(cell, cells);
  const [first, last] = [own[0], own[own.length - 1]];
  return { from: first === cells[0] ? cell.from : first.from, to: last === cells.at(-1) ? cell.to : last.to };
}
