// A table's records as rows of data: named columns and typed fields.

import { FieldKeyword } from '../analysis/keywords.ts';
import type { HeadedColumn, Table, TableCell, TableColumn } from '../sources/table.ts';
import { keyOf } from '../text/keys.ts';
import { Shape } from '../text/shape.ts';
import type { AnswerRecord } from '../types.ts';
import { fillOf } from './column-features.ts';
import { columnKeys, Keys } from './names.ts';
import { type TypedFields, type TypedTable, typedFields } from './typed/typed.ts';

export interface RegionRows {
  readonly columns: string[];
  /** By record. */
  readonly typed: TypedFields[];
  readonly fields: AnswerRecord['fields'][];
}

interface TextColumn {
  readonly key: string;
  /** By record. */
  readonly texts: readonly (string | undefined)[];
}

const textOf = (cell: TableCell | undefined): string | undefined => cell && cell.before + cell.text + cell.after;

/** A record's cell in these columns, or the text of the line that holds its several. */
function groupText(table: Table, group: readonly TableColumn[], record: number): string | undefined {
  const cells = group.map(({ byRecord }) => byRecord[record]).filter((cell) => cell !== undefined);
  return cells.length < 2 ? textOf(cells[0]) : table.textAround(cells);
}

/** The columns that give one typed field in records of different markup, and never meet in a record. */
function alternatives(columns: readonly TableColumn[], roles: TypedTable['roles']): TableColumn[][] {
  const groups: TableColumn[][] = [];
  for (const column of columns.filter((column) => roles.has(column)).sort((a, b) => b.cells.length - a.cells.length)) {
    const suits = (other: TableColumn): boolean =>
      roles.get(other) === roles.get(column) &&
      other.label === column.label &&
      column.cells.every(({ record }) => !other.byRecord[record]);
    groups.find((group) => group.every(suits))?.push(column) ?? groups.push([column]);
  }
  return groups.filter((group) => group.length > 1);
}

function alignedColumns(table: Table, columns: readonly TableColumn[], typed: TypedTable, keys: Keys): TextColumn[] {
  const { roles, records, restOfTitle } = typed;
  const isApart = (column: TableColumn): boolean =>
    !columns.includes(column) ||
    column.shape === Shape.LONG ||
    !['author', 'date', undefined].includes(roles.get(column)) ||
    !['author', ''].includes(column.label);
  // A byline is a phrase in which no part is named.
  const bylines = table.phrases().filter((line) => !line.some(isApart));
  const groups = [...bylines, ...alternatives(columns, roles)];
  const shown = columns.filter((column) => !groups.some((group) => group.indexOf(column) > 0));
  const named = new Map(roles);
  for (const line of bylines) if (line.some((column) => roles.get(column) === 'author')) named.set(line[0], 'byline');
  return columnKeys(table, shown, named, keys).map((key, i) => {
    if (shown[i] === restOfTitle) return { key, texts: records.map(({ title }) => title ?? undefined) };
    const group = groups.find(([first]) => first === shown[i]);
    return {
      key,
      texts: shown[i].byRecord.map((cell, record) => (group ? groupText(table, group, record) : textOf(cell))),
    };
  });
}

/** Whether one header is over a name and a description, each in a block of its own, or several labelled cells. */
function isDivided(columns: readonly TableColumn[]): boolean {
  const isBlock = ({ templateNode, keywords, label }: TableCell): boolean =>
    label !== '' ||
    (keywords & FieldKeyword.heading) !== 0 ||
    (templateNode.isBlock && templateNode.hasClass && templateNode.tag !== 'td');
  const usual = columns.filter((column) => fillOf(column) > 0.5);
  return usual.length > 1 && usual.some(({ typical }) => isBlock(typical));
}

/** Under a header all is one value, whatever inline markup it holds, and a column is kept even where it is empty. */
function underHeaders(table: Table, headed: readonly HeadedColumn[], typed: TypedTable, keys: Keys): TextColumn[] {
  return headed.flatMap(({ gridColumn, header, texts, columns }) => {
    if (isDivided(columns)) return alignedColumns(table, columns, typed, keys);
    return { key: keys.take(keyOf(header) || `column_${gridColumn}`), texts };
  });
}

/** What found no column is kept in a last one. */
function otherColumn({ unaligned, records }: Table, keys: Keys): TextColumn[] {
  if (unaligned.length === 0) return [];
  const texts = new Array<string | undefined>(records.length);
  for (const { record, label, text } of unaligned) {
    const line = label ? `${label}: ${text}` : text;
    texts[record] = texts[record] ? `${texts[record]}\n${line}` : line;
  }
  return [{ key: keys.take('other'), texts }];
}

export function rowsOf(table: Table): RegionRows {
  const typed = typedFields(table);
  const keys = new Keys();
  const headed = typed.arePosts || table.unaligned.length > 0 ? undefined : table.headedColumns();
  const columns = headed
    ? underHeaders(table, headed, typed, keys)
    : [...alignedColumns(table, table.columns, typed, keys), ...otherColumn(table, keys)];
  const fields = table.records.map((_, record) => {
    const row: AnswerRecord['fields'] = {};
    for (const { key, texts } of columns) row[key] = texts[record] ?? null;
    return row;
  });
  return { columns: columns.map(({ key }) => key), typed: typed.records, fields };
}
