// A region's records as rows of data.
import type { AnswerRecord } from '../answer.ts';
import type { Survey } from '../outline/survey.ts';
import { visibleText } from '../page/text.ts';
import type { Region } from '../region.ts';
import type { Grid } from './align/grid.ts';
import { type Table, tableOf } from './align/table.ts';
import { Template } from './align/template.ts';
import type { Value } from './align/values.ts';
import { columnKeys, Keys, keyOf } from './names.ts';
import type { Facts } from './page/facts.ts';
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

function alignedColumns(table: Table, { roles }: Typed, keys: Keys): TextColumn[] {
  return columnKeys(table, roles, keys).map((key, i) => ({
    key,
    texts: table.columns[i].cells.map((value) => value && value.before + value.text + value.after),
  }));
}

/** Under a header a cell is one value, whatever markup it holds, and a column is kept even where it is empty. */
function headedColumns(
  { page, nodes, values, columns, furniture, mostColumns }: Table,
  grid: Grid,
  keys: Keys,
): TextColumn[] {
  const filled = new Set(columns.map(({ sample }) => sample.cell));
  const buttons = new Set(furniture.map(({ sample }) => sample.cell));
  const texts: (string | undefined)[][] = [];
  const named = grid.headers.slice(0, mostColumns).flatMap((header, x) => (header && !buttons.has(x) ? x : []));
  for (const x of [...filled, ...named]) texts[x] ??= new Array(nodes.length);
  nodes.forEach(([row], record) => {
    const all = values[record];
    for (let cell = row + 1, i = 0; cell < page.end[row]; cell = page.end[cell]) {
      const first: Value | undefined = all[i];
      while (all[i]?.from < page.end[cell]) i++;
      const column = texts[grid.column[cell]];
      if (!column) continue;
      const isOnly =
        first !== undefined &&
        first === all[i - 1] &&
        first.label === '' &&
        first.before === '' &&
        (first.isList || first.to - first.from === page.end[cell] - cell - 1);
      column[record] = isOnly ? first.text : visibleText(page, [cell]) || undefined;
    }
  });
  return texts.flatMap((column, x) => {
    const name = keyOf(grid.headers[x] ?? '');
    return { key: keys.take(name || `column_${x}`), texts: column };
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
  private readonly survey: Survey;
  private readonly facts: Facts;
  private readonly template: Template;
  private readonly linkedData: LinkedData;

  constructor(survey: Survey, facts: Facts) {
    this.survey = survey;
    this.facts = facts;
    this.template = new Template(survey);
    this.linkedData = new LinkedData(survey.outline.page, facts);
  }

  read(region: Region): Rows {
    const table = tableOf(this.template, region);
    const typed = typedFields(this.survey, region, table, this.facts, this.linkedData);
    const keys = new Keys();
    const { grid } = table;
    const isHeaded = grid !== undefined && grid.headers.length > 0 && !typed.arePosts && table.rest.length === 0;
    const columns = isHeaded
      ? headedColumns(table, grid, keys)
      : [...alignedColumns(table, typed, keys), ...restColumn(table, keys)];
    const fields = region.records.map((_, record) => {
      const row: AnswerRecord['fields'] = {};
      for (const { key, texts } of columns) row[key] = texts[record] ?? null;
      return row;
    });
    return { columns: columns.map(({ key }) => key), typed: typed.records, fields };
  }
}
