// Values that the template's own words join into a phrase, such as `by <a>Ann</a> on <a>3 May</a>`.
import { NONE, type Page, TEXT } from '../../dom/page.ts';
import { Shape } from '../../text/shape.ts';
import type { Kind } from './kinds.ts';
import { Mark } from './marks.ts';
import type { Column, Table } from './table.ts';
import type { Value } from './values.ts';

const LEADS_ON = /(?:^|\s)(?:by|in|on|at|from|von|am|par|le)$/i;
/** How far apart the pieces of a phrase may stand, in nodes. */
const WIDEST_GAP = 4;

/** Whether the bare text `words` and the inline element that holds `value` are next to each other on one line. */
function sharesLine(page: Page, words: Value, value: Value): boolean {
  if (page.name[words.from] !== TEXT || value.holder === words.holder) return false;
  const [first, second] = words.from < value.from ? [words, value] : [value, words];
  if (value.from < words.holder || value.from >= page.end[words.holder] || second.from - first.to > WIDEST_GAP)
    return false;
  for (let node = first.to; node < second.from; node++) {
    // `Sold by<br><b>Ann</b>` only wraps.
    if (page.name[node] === 'br' && !(first === words && LEADS_ON.test(words.text.slice(-8)))) return false;
  }
  return !value.kind.isBlock && !(value.marks & ~words.marks & (Mark.heading | Mark.title));
}

/** Whether the value is a part of the line `by <a>Ann</a>`, and not wrapped up as in `by <span class=who><a>Ann</a></span>`. */
export const isPhrase = (page: Page, words: Value, value: Value): boolean =>
  sharesLine(page, words, value) && (page.parent[value.holder] === words.holder || value.kind.name === words.kind.name);

/** `Updated <time>3 May</time>` and `<b>5</b> replies` are one value each: the constant words join their neighbour. */
export function joinsNeighbour(page: Page, column: Column, records: readonly (readonly Value[])[]): boolean {
  const neighbour = (words: Value, step: number): Value | undefined => {
    const row = records[words.record];
    const value: Value | undefined = row[row.indexOf(words) + step];
    if (!value || !sharesLine(page, words, value)) return undefined;
    const fits =
      step < 0
        ? value.shape === Shape.NUMBER && !/^[A-Z][a-z]+ed$/.test(words.text)
        : LEADS_ON.test(words.text) || value.shape & (Shape.MIXED | Shape.NUMBER) || value.marks & Mark.date;
    return fits ? value : undefined;
  };
  let step = [-1, 1].find((way) => column.values.every((words) => neighbour(words, way)));
  // A lone `in` is left over where its link is empty.
  if (LEADS_ON.exec(column.sample.text)?.index === 0 && column.values.some((words) => neighbour(words, 1))) step ??= 1;
  if (step === undefined) return false;
  for (const words of column.values) {
    const value = neighbour(words, step);
    if (!value) continue;
    if (step > 0) value.before = `${words.text} `;
    else value.after = ` ${words.text}`;
  }
  return true;
}

const isWriter = ({ tag, marks }: Kind): boolean => tag === 'a' && (marks & Mark.author) !== 0;

/** The element of one line that the value stands on, directly or in plain inline markup, or `NONE`. */
function lineOf(page: Page, { kind, holder }: Value): number {
  const isInline = !kind.isBlock && (!kind.hasClass || isWriter(kind)) && kind.parent?.mostLines === 1;
  const line = isInline ? (kind.parent as Kind) : kind;
  if (!line.parent || line.mostLines !== 1) return NONE;
  return isInline ? page.parent[holder] : holder;
}

/** The runs of columns that make up one line such as `By <a>Ann</a> - 3 May`, in which no part is named. */
export function bylinesOf({ page, columns, values }: Table, isApart: (column: Column) => boolean): Column[][] {
  const areOnOneLine = (a: Column, { sample }: Column): boolean => {
    const other = a.cells[sample.record];
    return other !== undefined && lineOf(page, sample) !== NONE && lineOf(page, other) === lineOf(page, sample);
  };
  const lines: Column[][] = [];
  for (const column of columns) {
    const line = lines.at(-1);
    if (line?.some((other) => areOnOneLine(other, column))) line.push(column);
    else lines.push([column]);
  }
  const leadsOn = ({ sample }: Column): boolean => {
    const row = values[sample.record];
    const previous: Value | undefined = row[row.indexOf(sample) - 1];
    const words = sample.before || (previous && sharesLine(page, previous, sample) ? previous.text : '');
    return LEADS_ON.test(words.trimEnd().slice(-8));
  };
  const isPart = (column: Column): boolean => !isApart(column) && column.shape !== Shape.LONG;
  return lines.filter((line) => line.length > 1 && line.every(isPart) && line.some(leadsOn));
}
