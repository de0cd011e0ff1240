// Cells that the template's own words join into a phrase, such as `by <a>Ann</a> on <a>3 May</a>`.

import { NONE, type Page, TEXT } from '../dom/page.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { Shape } from '../text/shape.ts';
import type { DomCell, DomColumn } from './dom-cell.ts';
import type { DomTemplateNode } from './template-nodes.ts';

const LEADS_ON = /(?:^|\s)(?:by|in|on|at|from|von|am|par|le)$/i;
/** How far apart the pieces of a phrase may stand, in nodes. */
const WIDEST_GAP = 4;

/** Whether the bare text `words` and the inline element that holds `cell` are next to each other on one line. */
function sharesLine(page: Page, words: DomCell, cell: DomCell): boolean {
  if (page.name[words.from] !== TEXT || cell.holder === words.holder) return false;
  const [first, second] = words.from < cell.from ? [words, cell] : [cell, words];
  if (cell.from < words.holder || cell.from >= page.end[words.holder] || second.from - first.to > WIDEST_GAP)
    return false;
  for (let node = first.to; node < second.from; node++) {
    // `Sold by<br><b>Ann</b>` only wraps.
    if (page.name[node] === 'br' && !(first === words && LEADS_ON.test(words.text.slice(-8)))) return false;
  }
  return !cell.templateNode.isBlock && !(cell.keywords & ~words.keywords & (FieldKeyword.heading | FieldKeyword.title));
}

/** Whether the cell is a part of the line `by <a>Ann</a>`, and not wrapped up as in `by <span class=who><a>Ann</a></span>`. */
export const isPhrase = (page: Page, words: DomCell, cell: DomCell): boolean =>
  sharesLine(page, words, cell) &&
  (page.parent[cell.holder] === words.holder || cell.templateNode.name === words.templateNode.name);

/** `Updated <time>3 May</time>` and `<b>5</b> replies` are one cell each: the constant words join their neighbour. */
export function joinsNeighbour(page: Page, column: DomColumn, records: readonly (readonly DomCell[])[]): boolean {
  const neighbour = (words: DomCell, step: number): DomCell | undefined => {
    const row = records[words.record];
    const cell: DomCell | undefined = row[row.indexOf(words) + step];
    if (!cell || !sharesLine(page, words, cell)) return undefined;
    const fits =
      step < 0
        ? cell.shape === Shape.NUMBER && !/^[A-Z][a-z]+ed$/.test(words.text)
        : LEADS_ON.test(words.text) || cell.shape & (Shape.MIXED | Shape.NUMBER) || cell.keywords & FieldKeyword.date;
    return fits ? cell : undefined;
  };
  let step = [-1, 1].find((way) => column.cells.every((words) => neighbour(words, way)));
  // A lone `in` is left over where its link is empty.
  if (LEADS_ON.exec(column.typical.text)?.index === 0 && column.cells.some((words) => neighbour(words, 1))) step ??= 1;
  if (step === undefined) return false;
  for (const words of column.cells) {
    const cell = neighbour(words, step);
    if (!cell) continue;
    if (step > 0) cell.before = `${words.text} `;
    else cell.after = ` ${words.text}`;
  }
  return true;
}

const isWriter = ({ tag, keywords }: DomTemplateNode): boolean => tag === 'a' && (keywords & FieldKeyword.author) !== 0;

/** The element of one line that the cell stands on, directly or in plain inline markup, or `NONE`. */
function lineOf(page: Page, { templateNode, holder }: DomCell): number {
  const isInline =
    !templateNode.isBlock && (!templateNode.hasClass || isWriter(templateNode)) && templateNode.parent?.mostLines === 1;
  const line = isInline ? (templateNode.parent as DomTemplateNode) : templateNode;
  if (!line.parent || line.mostLines !== 1) return NONE;
  return isInline ? page.parent[holder] : holder;
}

/** The runs of columns that make up one line such as `By <a>Ann</a> - 3 May`. */
export function phrasesOf(
  page: Page,
  columns: readonly DomColumn[],
  rows: readonly (readonly DomCell[])[],
): DomColumn[][] {
  const areOnOneLine = (a: DomColumn, { typical }: DomColumn): boolean => {
    const other = a.byRecord[typical.record];
    return other !== undefined && lineOf(page, typical) !== NONE && lineOf(page, other) === lineOf(page, typical);
  };
  const lines: DomColumn[][] = [];
  for (const column of columns) {
    const line = lines.at(-1);
    if (line?.some((other) => areOnOneLine(other, column))) line.push(column);
    else lines.push([column]);
  }
  const leadsOn = ({ typical }: DomColumn): boolean => {
    const row = rows[typical.record];
    const previous: DomCell | undefined = row[row.indexOf(typical) - 1];
    const words = typical.before || (previous && sharesLine(page, previous, typical) ? previous.text : '');
    return LEADS_ON.test(words.trimEnd().slice(-8));
  };
  return lines.filter((line) => line.length > 1 && line.some(leadsOn));
}
