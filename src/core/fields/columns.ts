// The columns of text that a region shows, each with its key.

import { countsOf } from '../collections.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { type HeadedColumn, MOST_COLUMNS, type Table, type TableCell, type TableColumn } from '../table/table.ts';
import { Shape } from '../text/shape.ts';
import { keyOf } from '../text/words.ts';
import type { Candidate } from './candidates/candidate.ts';
import { columnKeys, Keys, PHRASE } from './names.ts';
import { type Choice, type Choices, usualCandidate } from './roles/choice.ts';
import { fillOf } from './roles/features/shared.ts';

export interface TextColumn {
  readonly key: string;
  /** By record. */
  readonly texts: readonly (string | null | undefined)[];
  /** The aligned columns that it shows. */
  readonly parts: readonly TableColumn[];
}

/** The field that a column gave, which names it where the page does not. */
type ColumnRoles = ReadonlyMap<TableColumn, string>;

/** The odds above which a column is keyed as a body, though it is not taken for one. */
const MAY_BE_BODY = 1 / 55;
const WORDS = /^\p{L}\S* (?:\S+ ){0,3}\p{Ll}{3}|\p{Lo}{8}/u;
const NAMING_ROLES = {
  regularPrice: 'regular_price',
  price: 'price',
  body: 'body',
  author: 'author',
  date: 'date',
  title: 'title',
} as const;

/** The likeliest body that reads as a phrase. Its key must not hang on how long this page's summaries are. */
function phraseColumn({ ranked }: Choice, roles: ColumnRoles): [TableColumn, string][] {
  const isPhrase = ({ text, shape }: TableCell): boolean => shape === Shape.LONG || WORDS.test(text);
  for (const { rival, odds } of ranked) {
    const { column, origin } = rival;
    if (!column || origin !== 'column' || roles.has(column) || column.typical.link || column.variety <= 0.5) continue;
    if (column.sample.filter(isPhrase).length * 2 > column.sample.length)
      return [[column, odds > MAY_BE_BODY ? 'body' : PHRASE]];
  }
  return [];
}

/** A role names the columns of which it took at least half. */
function columnRoles(choices: Choices): ColumnRoles {
  const roles = new Map<TableColumn, string>();
  for (const [role, name] of Object.entries(NAMING_ROLES)) {
    for (const [column, count] of countsOf(choices[role as keyof Choices].taken.map((taken) => taken?.column)))
      if (column && count * 2 >= column.cells.length) roles.set(column, name);
  }
  if (![...roles.values()].includes('body'))
    for (const [column, role] of phraseColumn(choices.body, roles)) roles.set(column, role);
  return roles;
}

const textOf = (cell: TableCell | undefined): string | undefined => cell && cell.before + cell.text + cell.after;

/** A record's cell in these columns, or the text of the line that holds its several. */
function groupText(table: Table, group: readonly TableColumn[], record: number): string | undefined {
  const cells = group.map(({ byRecord }) => byRecord[record]).filter((cell) => cell !== undefined);
  return cells.length < 2 ? textOf(cells[0]) : table.textAround(cells);
}

/** The columns that give one typed field in records of different markup, and never meet in a record. */
function alternatives(columns: readonly TableColumn[], roles: ColumnRoles): TableColumn[][] {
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

function alignedColumns(
  table: Table,
  columns: readonly TableColumn[],
  { title }: Choices,
  roles: ColumnRoles,
  keys: Keys,
): TextColumn[] {
  // `<a><span>Acme</span> Trail Tent</a>`: the bare text is only the rest of a name, so its column shows the whole.
  const whole = usualCandidate(title) as Candidate<TableCell> | undefined;
  const rest =
    whole?.origin === 'wrapper' && whole.column?.typical.templateNode === whole.typical.templateNode
      ? whole.column
      : undefined;
  const isApart = (column: TableColumn): boolean =>
    !columns.includes(column) ||
    column.shape === Shape.LONG ||
    !['author', 'date', PHRASE, undefined].includes(roles.get(column)) ||
    !['author', ''].includes(column.label);
  // A byline is a phrase in which no part is named.
  const bylines = table.phrases().filter((line) => !line.some(isApart));
  const groups = [...bylines, ...alternatives(columns, roles)];
  const shown = columns.filter((column) => !groups.some((group) => group.indexOf(column) > 0));
  const named = new Map(roles);
  for (const line of bylines)
    if (line.some((column) => roles.get(column) === 'author' || column.label === 'author'))
      named.set(line[0], 'byline');
  return columnKeys(table, shown, named, keys).map((key, i) => {
    if (shown[i] === rest) return { key, texts: title.values, parts: [rest] };
    const group = groups.find(([first]) => first === shown[i]);
    return {
      key,
      parts: group ?? [shown[i]],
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

/** Under a header all is one value, whatever inline markup it holds, and an empty column is kept, but not one of buttons. */
function underHeaders(
  table: Table,
  headed: readonly HeadedColumn[],
  choices: Choices,
  roles: ColumnRoles,
  keys: Keys,
): TextColumn[] {
  return headed.flatMap(({ gridColumn, header, texts, columns, boilerplate }) => {
    if (columns.length === 0 && boilerplate.length > 0) return [];
    if (isDivided(columns)) return alignedColumns(table, columns, choices, roles, keys);
    return { key: keys.take(keyOf(header) || `column_${gridColumn}`), texts, parts: columns };
  });
}

/** What found no column, or no room for its own, is kept in a last one. */
function withOther(columns: readonly TextColumn[], { unaligned, records }: Table, keys: Keys): readonly TextColumn[] {
  if (unaligned.length === 0 && columns.length <= MOST_COLUMNS) return columns;
  const texts = new Array<string | undefined>(records.length);
  const add = (record: number, line: string | null | undefined): void => {
    if (line) texts[record] = texts[record] ? `${texts[record]}\n${line}` : line;
  };
  for (const column of columns.slice(MOST_COLUMNS - 1))
    for (const [record, text] of column.texts.entries()) add(record, text);
  for (const { record, label, text } of unaligned) add(record, label ? `${label}: ${text}` : text);
  return [...columns.slice(0, MOST_COLUMNS - 1), { key: keys.take('other'), texts, parts: [] }];
}

/** Headings that part the records into groups, or that gave a field, are a column of each record. */
function groupColumn({ headings }: Table, choices: Choices, keys: Keys): TextColumn[] {
  const gaveField = [choices.date, choices.location].some((choice) => usualCandidate(choice)?.origin === 'group');
  const groups = new Set(headings.filter(Boolean)).size;
  return gaveField || groups > 1 ? [{ key: keys.take('group'), texts: headings, parts: [] }] : [];
}

/** `groupKey` is that of the column of group headings. */
export function textColumnsOf(
  table: Table,
  choices: Choices,
  isThread: boolean,
): { columns: readonly TextColumn[]; groupKey?: string } {
  const roles = columnRoles(choices);
  const keys = new Keys();
  const headed = (isThread && !table.isData) || table.unaligned.length > 0 ? undefined : table.headedColumns();
  const own = headed
    ? underHeaders(table, headed, choices, roles, keys)
    : alignedColumns(table, table.columns, choices, roles, keys);
  const groups = isThread ? [] : groupColumn(table, choices, keys);
  const columns = withOther([...own, ...groups], table, keys);
  return { columns, groupKey: columns.find((column) => column === groups[0])?.key };
}
