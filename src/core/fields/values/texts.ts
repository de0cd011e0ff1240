// Reads a cell as a title, a name, a body or an address.

import { anyWord } from '../../lexicon/lexicon.ts';
import { BARE_LEAD, BYLINE, NO_NAME, nameIn, PRESENTS } from '../../lexicon/proper-names.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import type { Span, Table, TableCell } from '../../table/table.ts';
import { absolute, isSavedCopy, targetOf } from '../../text/addresses.ts';
import { tidy, trimmed } from '../../text/words.ts';
import { cellsIn, type TextCandidate } from '../candidates/candidate.ts';

export const ELLIPSIS = /\s?(?:\.{2,3}|…)$/;
export const REPLY = new RegExp(`^${anyWord('reply.words')} ?:`, 'i');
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

/** A wrapper's cells on one line. `owner / project` keeps its stroke, and a copy for other screens is left out. */
function lineOf(table: Table, wrapper: TableCell): string {
  const cells = cellsIn(table, wrapper.record, wrapper).filter(
    ({ keywords }) => !(keywords & ~wrapper.keywords & FieldKeyword.hidden),
  );
  if (cells.every(({ text }) => text === cells[0].text)) return cells[0]?.text ?? wrapper.text;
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

// The name of a person, an organization, a brand or a place, without the words that lead up to it.

const FRAME = new RegExp(`^(?:${anyWord('at.phrases')}|in) | ${PRESENTS}`);
const PICTOGRAPH = /^\p{Extended_Pictographic}\ufe0f? ?/u;

/** `Von Anna Lenz` and `Von Miller` differ only in what the rest of their column does. */
const withoutLead = (text: string, { sample }: TextCandidate): string =>
  text.replace(BARE_LEAD.test(text) && sample.every((other) => BARE_LEAD.test(other.text)) ? BARE_LEAD : BYLINE, '');

export function plainName(cell: TableCell, candidate: TextCandidate): string {
  const text = candidate.origin === 'wrapper' ? lineOf(candidate.table, cell) : cell.text.replace(/,?\n,? ?/g, ', ');
  return trimmed(withoutLead(text.replace(PICTOGRAPH, ''), candidate).replace(FRAME, ''));
}

export function authorIn(cell: TableCell, candidate: TextCandidate): string | undefined {
  const { table, origin } = candidate;
  const text = withoutLead(origin === 'wrapper' ? lineOf(table, cell) : cell.text, candidate);
  // A short link of its own, or an attribute's value, is a name as it stands: `Da - Flow`.
  if (origin !== 'wrapper' && (cell.link || origin !== 'column') && cell.text.length < 20) return text;
  const name = nameIn(text, table.metadata.languages);
  return name && !NO_NAME.test(name) ? name : undefined;
}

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

/** Without an address for the page, a relative one is kept as it is, so that it still takes the role. */
export function addressOf(written: string | undefined, { metadata }: Table): string | undefined {
  const target = targetOf(written);
  if (target === undefined) return undefined;
  if (metadata.options.url === undefined && isSavedCopy(target)) return target;
  return (
    absolute(target, target[0] === '#' ? metadata.address : metadata.base) ??
    (/^[\w+.\s-]+:/.test(target) ? undefined : target)
  );
}
