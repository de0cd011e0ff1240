// An answer as one small table, since an agent pays for every character that it reads.

import { readerOf, TYPED_COLUMNS, TYPED_FIELDS, TYPED_NAMES } from '../core/typed-fields.ts';
import type { Answer, AnswerRecord } from '../core/types.ts';
import { answerLayout, columnsOf, type FormatOptions } from '../engine/formats/layout.ts';

export interface TableOptions extends FormatOptions {
  readonly offset: number;
  readonly allColumns?: boolean;
}

interface CompactTable {
  readonly columns: string[];
  readonly rows: unknown[][];
  /** The columns of a long table that have one value throughout. */
  readonly everyRow: Record<string, unknown>;
  /** The columns that hold something, and that only `allColumns` gives. */
  readonly omitted: string[];
}

interface FilledColumn {
  readonly name: string;
  readonly cells: readonly unknown[];
}

const PAGE_COLUMN = 'fields.';
const PRICE_TEXTS = TYPED_NAMES.filter((name) => TYPED_FIELDS[name].type === 'price').map((name) => `${name}.text`);
/** What the typed columns show, or were read from. */
const SHOWN = [...Object.values(TYPED_COLUMNS), ...PRICE_TEXTS].filter((path) => path !== 'text').map(readerOf);

/** A date that could not be read, such as 03/04/05, is still worth its text. */
const isShown = (record: AnswerRecord, cell: unknown): boolean =>
  SHOWN.some((read) => read(record) === cell) || (record.date?.iso !== null && record.date?.text === cell);

function saysSomething({ name, cells }: FilledColumn, records: readonly AnswerRecord[]): boolean {
  return cells.some((cell, i) => cell !== null && !(name.startsWith(PAGE_COLUMN) && isShown(records[i], cell)));
}

/** A card stands for a page of its own. Beside its typed fields it has mostly badges and a blurb. */
const isCard = ({ title, url, price, image }: AnswerRecord): boolean => Boolean(title && url && (price ?? image));

const isCardDetail = (name: string): boolean => name.startsWith(PAGE_COLUMN) || ['id', 'body', 'group'].includes(name);

const LONG_TABLE = 20;
const isConstant = ({ cells }: FilledColumn): boolean =>
  cells.length >= LONG_TABLE && cells.every((cell) => cell === cells[0]);

/** The CSV's columns, less those that are empty or repeat another. A schema's keys all stay. */
export function compactTable({ regions }: Pick<Answer, 'regions'>, options: TableOptions): CompactTable {
  const layout = answerLayout({ regions }, options);
  const entries = regions
    .flatMap((region, place) => region.records.map((record) => [record, region, place] as const))
    .slice(options.offset);
  const records = entries.map(([record]) => record);
  const hasSeveralLists = new Set(regions.map(({ pageUrl }) => pageUrl)).size < regions.length;
  const areCards = !options.details && records.filter(isCard).length * 2 > records.length;
  const columns: FilledColumn[] = [];
  const everyRow: Record<string, unknown> = {};
  const omitted: string[] = [];
  for (const { name, value } of columnsOf(layout)) {
    const column = { name, cells: entries.map((entry) => value(...entry)) };
    const isNeedless =
      name === 'text' || (name === 'region' && !hasSeveralLists) || (name === 'body' && layout.markdown);
    if (layout.data?.includes(name)) columns.push(column);
    else if (isNeedless || !saysSomething(column, records)) continue;
    else if (!options.allColumns && (name === 'image' || (areCards && isCardDetail(name)))) omitted.push(name);
    else if (!options.allColumns && isConstant(column)) everyRow[name] = column.cells[0];
    else columns.push(column);
  }
  return {
    columns: columns.map(({ name }) => name),
    rows: entries.map((_, row) => columns.map(({ cells }) => cells[row])),
    everyRow,
    omitted,
  };
}
