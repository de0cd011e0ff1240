// A post's message, or any other record's summary.

import { FieldKeyword } from '../../analysis/keywords.ts';
import { covers, type Passage, type Table, type TableCell, type TableColumn } from '../../sources/table.ts';
import { Shape } from '../../text/shape.ts';
import { cellIn, fillOf, keywordScore, mean, ranked } from '../column-features.ts';
import type { Roles } from './role-columns.ts';

const BODY_LABEL = /^(?:description|summary|abstract|comments?|message|beschreibung|descripción|descrizione)$/;

const SHORTEST_SUMMARY = 12;

/** The paragraphs of a summary are a list too, but have a line each. */
const isTags = ({ text }: TableCell): boolean => !text.includes('\n');

function scoreOf(column: TableColumn): number {
  const { typical, shape, label } = column;
  if (
    shape & (Shape.NUMBER | Shape.ADDRESS) ||
    typical.keywords & FieldKeyword.button ||
    typical.nearKeywords & FieldKeyword.aside
  )
    return 0;
  const { length } = column;
  const isNamed =
    (typical.nearKeywords & FieldKeyword.body &&
      !(typical.nearKeywords & (FieldKeyword.minor | FieldKeyword.price | FieldKeyword.title))) ||
    BODY_LABEL.test(label);
  const isSentence =
    typical.templateNode.tag === 'p' && mean(column, ({ text }) => /[.!?…。]$/.test(text.slice(-1))) > 0.6;
  if (length < (isNamed || isSentence ? 15 : 50) || (typical.isList && (length < 100 || isTags(typical)))) return 0;
  let score =
    Math.log2(Math.min(length, 400) / 12) +
    3 * fillOf(column) +
    1.5 * keywordScore(column, FieldKeyword.body) +
    2 * column.variety -
    3;
  if (typical.link !== undefined) score -= 0.5;
  if (typical.keywords & (FieldKeyword.hidden | FieldKeyword.quote | FieldKeyword.aside | FieldKeyword.heading))
    score -= 1.5;
  return score;
}

export const bodyColumns = (columns: readonly TableColumn[]): TableColumn[] => ranked(columns, scoreOf);

/** `212 reviews with an average of 4.6 stars`, or `Add Sencha to your list`: the template's words, and no summary. */
export function isFormulaic(column: TableColumn, title: readonly TableColumn[]): boolean {
  const typical = column.sample;
  const rests = typical.map(({ text, record }) =>
    text
      .slice(0, 200)
      .replace(cellIn(title, record)?.text ?? '', '')
      .replace(/[\d.,]+/g, ''),
  );
  const isNamed = (column.typical.nearKeywords & FieldKeyword.body) !== 0;
  const differing = new Set(rests).size;
  if (rests.every((rest) => rest.length < SHORTEST_SUMMARY)) return true;
  return (
    typical.length > 2 && differing * 2 < typical.length && (!isNamed || column.variety * typical.length > differing)
  );
}

/** A message may have been cut into several cells, so it takes in the neighbours that belong to it. */
function bodyAround(table: Table, seed: TableCell, belongs: (cell: TableCell) => boolean): Passage {
  const row = table.records[seed.record].cells;
  let first = row.indexOf(seed);
  let last = first;
  while (first > 0 && belongs(row[first - 1])) first--;
  while (last + 1 < row.length && belongs(row[last + 1])) last++;
  return table.passageOf(seed.record, first, last);
}

export function bodiesOf(table: Table, { title, date, author, body, arePosts }: Roles): (Passage | undefined)[] {
  const { records, columns, boilerplate } = table;
  const isFixed = (column: TableColumn): boolean =>
    column !== body[0] &&
    !column.typical.templateNode.isProse &&
    column.typical.templateNode !== body[0]?.typical.templateNode &&
    fillOf(column) > 0.6 &&
    column.cells.length > 2;
  if (!arePosts && body.length === 0) return [];
  const others = [
    ...title,
    ...date.slice(0, 1),
    ...author,
    ...boilerplate,
    ...(arePosts ? columns.filter(isFixed) : []),
  ];
  return records.map(({ cells }, record) => {
    const isFree = (cell: TableCell): boolean =>
      !(cell.nearKeywords & FieldKeyword.aside) &&
      !(cell.keywords & FieldKeyword.button) &&
      !others.some(({ byRecord }) => byRecord[record] === cell);
    let seed = cellIn(arePosts ? body.slice(0, 1) : body, record);
    if (!seed && arePosts) {
      const weight = (cell?: TableCell): number =>
        cell && isFree(cell) ? cell.text.length * (cell.keywords & FieldKeyword.body ? 4 : 1) : 0;
      for (const cell of cells) if (weight(cell) > weight(seed)) seed = cell;
    }
    if (!seed) return undefined;
    const { templateNode } = seed;
    const message = table.nesting.messageOf(seed);
    const belongs = (cell: TableCell): boolean =>
      covers(message, cell.from) &&
      isFree(cell) &&
      (arePosts || (cell.templateNode === templateNode && cell.shape === Shape.LONG));
    return bodyAround(table, seed, belongs);
  });
}
