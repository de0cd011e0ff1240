// A region's records as rows of data.

import type { PageAnalysis } from '../analysis/page-analysis.ts';
import { commonAncestor, isElement } from '../dom/page.ts';
import { visibleText } from '../dom/text.ts';
import type { Region } from '../segment/region.ts';
import { Shape } from '../text/shape.ts';
import type { AnswerRecord } from '../types.ts';
import type { Grid } from './align/grid.ts';
import { Mark } from './align/marks.ts';
import { bylinesOf } from './align/phrases.ts';
import { type Column, type Table, tableOf } from './align/table.ts';
import { Template } from './align/template.ts';
import type { Value } from './align/values.ts';
import { columnKeys, Keys, keyOf } from './names.ts';
import type { Facts } from './page/facts.ts';
import { fillOf } from './typed/evidence.ts';
import { LinkedData } from './typed/structured.ts';
import { type Typed, type TypedFields, typedFields } from './typed/typed.ts';

export interface Rows {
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

const textOf = (value: Value | undefined): string | undefined => value && value.before + value.text + value.after;

/** A record's value in these columns, or the text of the line that holds its several. */
function groupText({ page }: Table, group: readonly Column[], record: number): string | undefined {
  const values = group.map(({ cells }) => cells[record]).filter((value) => value !== undefined);
  if (values.length < 2) return textOf(values[0]);
  return visibleText(page, [values.reduce((top, { holder }) => commonAncestor(page, top, holder), values[0].holder)]);
}

/** The columns that give one typed field in records of different markup, and never meet in a record. */
function alternatives(columns: readonly Column[], roles: Typed['roles']): Column[][] {
  const groups: Column[][] = [];
  for (const column of columns
    .filter((column) => roles.has(column))
    .sort((a, b) => b.values.length - a.values.length)) {
    const suits = (other: Column): boolean =>
      roles.get(other) === roles.get(column) &&
      other.label === column.label &&
      column.values.every(({ record }) => !other.cells[record]);
    groups.find((group) => group.every(suits))?.push(column) ?? groups.push([column]);
  }
  return groups.filter((group) => group.length > 1);
}

function alignedColumns(table: Table, columns: readonly Column[], typed: Typed, keys: Keys): TextColumn[] {
  const { roles, records, restOfTitle } = typed;
  const isApart = (column: Column): boolean =>
    !columns.includes(column) ||
    !['author', 'date', undefined].includes(roles.get(column)) ||
    !['author', ''].includes(column.label);
  const bylines = bylinesOf(table, isApart);
  const groups = [...bylines, ...alternatives(columns, roles)];
  const shown = columns.filter((column) => !groups.some((group) => group.indexOf(column) > 0));
  const named = new Map(roles);
  for (const line of bylines) if (line.some((column) => roles.get(column) === 'author')) named.set(line[0], 'byline');
  return columnKeys(table, shown, named, keys).map((key, i) => {
    if (shown[i] === restOfTitle) return { key, texts: records.map(({ title }) => title ?? undefined) };
    const group = groups.find(([first]) => first === shown[i]);
    return {
      key,
      texts: shown[i].cells.map((value, record) => (group ? groupText(table, group, record) : textOf(value))),
    };
  });
}

/** A cell that holds a name and a description, each in a block of its own, or several labelled values. */
function isDivided(inCell: readonly Column[]): boolean {
  const isBlock = ({ kind, marks, label }: Value): boolean =>
    label !== '' || (marks & Mark.heading) !== 0 || (kind.isBlock && kind.hasClass && kind.tag !== 'td');
  const usual = inCell.filter((column) => fillOf(column) > 0.5);
  return usual.length > 1 && usual.some(({ sample }) => isBlock(sample));
}

/** The whole text of each cell, by column and record. */
function cellTexts({ page, nodes, values }: Table, grid: Grid, wanted: readonly number[]): (string | undefined)[][] {
  const texts: (string | undefined)[][] = [];
  for (const x of wanted) texts[x] ??= new Array(nodes.length);
  nodes.forEach(([row], record) => {
    const all = values[record];
    for (let cell = row + 1, i = 0; cell < page.end[row]; cell = page.end[cell]) {
      const first: Value | undefined = all[i];
      while (all[i]?.from < page.end[cell]) i++;
      const column = texts[grid.column[cell]];
      if (!column || !isElement(page, cell)) continue;
      const isOnly =
        first !== undefined &&
        first === all[i - 1] &&
        first.label === '' &&
        first.before === '' &&
        (first.isList || first.shape === Shape.MONEY || first.to - first.from === page.end[cell] - cell - 1);
      column[record] = isOnly ? first.text : visibleText(page, [cell]) || undefined;
    }
  });
  return texts;
}

/** Under a header a cell is one value, whatever inline markup it holds, and a column is kept even where it is empty. */
function headedColumns(table: Table, grid: Grid, typed: Typed, keys: Keys): TextColumn[] {
  const { columns, furniture, mostColumns } = table;
  const buttons = new Set(furniture.map(({ sample }) => sample.cell));
  const named = grid.headers.slice(0, mostColumns).flatMap((header, x) => (header && !buttons.has(x) ? x : []));
  return cellTexts(table, grid, [...columns.map(({ sample }) => sample.cell), ...named]).flatMap((texts, x) => {
    const inCell = columns.filter(({ sample }) => sample.cell === x);
    if (isDivided(inCell)) return alignedColumns(table, inCell, typed, keys);
    return { key: keys.take(keyOf(grid.headers[x] ?? '') || `column_${x}`), texts };
  });
}

/** What found no column is kept in a last one. */
function restColumn({ rest, size }: Table, keys: Keys): TextColumn[] {
  if (rest.length === 0) return [];
  const texts = new Array<string | undefined>(size);
  for (const { record, label, text } of rest) {
    const line = label ? `${label}: ${text}` : text;
    texts[record] = texts[record] ? `${texts[record]}\n${line}` : line;
  }
  return [{ key: keys.take('other'), texts }];
}

/** Reads the regions of one page. */
export class RowReader {
  private readonly analysis: PageAnalysis;
  private readonly facts: Facts;
  private readonly template: Template;
  private readonly linkedData: LinkedData;

  constructor(analysis: PageAnalysis, facts: Facts) {
    this.analysis = analysis;
    this.facts = facts;
    this.template = new Template(analysis);
    this.linkedData = new LinkedData(analysis.tree.page, facts);
  }

  read(region: Region): Rows {
    const table = tableOf(this.template, region);
    const typed = typedFields(this.analysis, region, table, this.facts, this.linkedData);
    const keys = new Keys();
    const { grid } = table;
    const isHeaded = grid !== undefined && grid.headers.length > 0 && !typed.arePosts && table.rest.length === 0;
    const columns = isHeaded
      ? headedColumns(table, grid, typed, keys)
      : [...alignedColumns(table, table.columns, typed, keys), ...restColumn(table, keys)];
    const fields = region.records.map((_, record) => {
      const row: AnswerRecord['fields'] = {};
      for (const { key, texts } of columns) row[key] = texts[record] ?? null;
      return row;
    });
    return { columns: columns.map(({ key }) => key), typed: typed.records, fields };
  }
}
