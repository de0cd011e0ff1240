import { FieldKeyword } from '../../table/keywords.ts';
import type { Table, TableCell } from '../../table/table.ts';
import { tidy } from '../../text/words.ts';
import { cellsIn } from '../candidates/candidate.ts';

export const ELLIPSIS = /\s?(?:\.{2,3}|…)$/;
export const REPLY = /^(?:re|aw|sv|odp) ?:/i;
/** The colon of `<a>Title:</a> summary`. */
const LEADING_ON = /(?<=[^:]{3}):$/;

/** `<a title="Notice 1 on water rates">Notice 1 on…</a>`: the first of these longer texts that starts the same. */
export function unshortened(text: string, offered: () => string[]): string {
  if (!ELLIPSIS.test(text.slice(-4))) return text;
  const start = text.replace(ELLIPSIS, '');
  return (
    offered()
      .map(tidy)
      .find((full) => full.length > start.length && full.startsWith(start) && !ELLIPSIS.test(full)) ?? text
  );
}

/** A wrapper's cells on one line. `owner / project` keeps its stroke. */
export function lineOf(table: Table, wrapper: TableCell): string {
  const cells = cellsIn(table, wrapper.record, wrapper).filter(
    ({ keywords }) => !(keywords & ~wrapper.keywords & FieldKeyword.hidden),
  );
  if (cells.length < 2) return cells[0]?.text ?? wrapper.text;
  const passage = tidy(table.passageOf(cells));
  const isSpaced = cells.slice(1).every(({ text }) => passage.includes(` ${text}`));
  return isSpaced ? passage : cells.map(({ text }) => text).join(' ');
}

/** Of a list, the first item is the title, and of free text the first line. A `br` in a link or heading only wraps. */
export function titleIn(table: Table, cell: TableCell, origin: string): string {
  const { text, isList, templateNode, keywords, record } = cell;
  const isLines = templateNode.isFreeText && !(keywords & (FieldKeyword.link | FieldKeyword.heading));
  const shown =
    origin === 'wrapper'
      ? lineOf(table, cell)
      : isList
        ? table.textAround([cell])
        : isLines
          ? text.split('\n', 1)[0]
          : text;
  const whole = unshortened(shown, () => table.records[record].attributes.slice(0, 12).map(({ value }) => value));
  return whole.replaceAll('\n', ' ').replace(LEADING_ON, '');
}
