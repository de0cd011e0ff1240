// An answer for a person at a terminal: each region's columns, cut to the width that there is.

import { TYPED_FIELDS, TYPED_NAMES } from '../../core/typed-fields.ts';
import type { Answer, AnswerRecord, AnswerRegion, DataValue } from '../../core/types.ts';
import { clip, counted, printable, widthOf } from '../terminal.ts';

const GAP = '  ';
/** A column is left out sooner than cut to less than this. */
const NARROWEST = 16;

interface TerminalColumn {
  readonly name: string;
  /** The name comes first. */
  readonly cells: readonly string[];
  readonly wanted: number;
}

function columnOf(name: string, values: readonly (string | null)[], width: number): TerminalColumn {
  const cells = [name, ...values].map((value) => clip(printable(value ?? ''), width));
  return { name, cells, wanted: cells.reduce((widest, cell) => Math.max(widest, widthOf(cell)), 1) };
}

/** The widths of the first columns, as many as fit. Room that is left over goes to those that want it, evenly. */
function widthsOf(columns: readonly TerminalColumn[], width: number): number[] {
  const widths: number[] = [];
  let room = width + GAP.length;
  for (const { wanted } of columns) {
    const least = Math.min(wanted, NARROWEST);
    if (least + GAP.length > room && widths.length >= 2) break;
    widths.push(least);
    room -= least + GAP.length;
  }
  for (let limit = NARROWEST; limit < width && room > 0; limit++) {
    for (let i = 0; i < widths.length && room > 0; i++) {
      if (columns[i].wanted <= limit) continue;
      widths[i]++;
      room--;
    }
  }
  return widths;
}

/** A column that holds a typed field counts double, and an empty cell for nothing. */
function interestOf(key: string, { records, sources }: AnswerRegion): number {
  const isTyped = Object.values(sources).some(({ column }) => column === key);
  return records.filter(({ fields }) => fields[key]).length * (isTyped ? 2 : 1);
}

/** Texts that are not worth a column of their own: a key, or what the page's columns mostly show already. */
const NOT_ADDED = ['id', 'title', 'author', 'body', 'group'];

/** The typed fields that no column shows, since an attribute or structured data gave them. */
function unshownOf({ sources, columns }: AnswerRegion): [string, (record: AnswerRecord) => string | null][] {
  const scoreOf = ({ rating }: AnswerRecord): string | null =>
    rating && `${rating.value ?? ''}${rating.count === null ? '' : ` (${rating.count})`}`.trim();
  return TYPED_NAMES.filter(
    (name) => name === 'rating' || (TYPED_FIELDS[name].type === 'text' && !NOT_ADDED.includes(name)),
  )
    .filter((name) => sources[name]?.column === null && !columns.includes(name))
    .map((name) => [name, name === 'rating' ? scoreOf : (record) => record[name] as string | null]);
}

/** A schema's keys, or else the page's. */
const keysOf = ({ columns, records: [{ data }] }: AnswerRegion): string[] => (data ? Object.keys(data) : columns);

const textOf = (value: DataValue = null): string | null =>
  Array.isArray(value) ? value.join(', ') : value === null || typeof value === 'string' ? value : JSON.stringify(value);

/** The records' numbers, and the columns that fit: a schema's first ones, or the most telling in the page's order. */
function columnsOf(region: AnswerRegion, width: number): TerminalColumn[] {
  const { records, mapping } = region;
  const keys = keysOf(region);
  const column = (name: string, cell: (record: AnswerRecord, i: number) => string | null): TerminalColumn =>
    columnOf(name, records.map(cell), width);
  const numbers = column('#', (_, i) => String(i + 1));
  if (mapping) {
    const own = [numbers, ...keys.map((key) => column(key, ({ data }) => textOf(data?.[key])))];
    return own.slice(0, widthsOf(own, width).length);
  }
  if (keys.length === 0) return [numbers, column('text', ({ text }) => text)];
  const all = [
    ...keys.map((key) => ({ ...column(key, ({ fields }) => fields[key]), interest: interestOf(key, region) })),
    ...unshownOf(region).map(([name, cell]) => ({ ...column(name, cell), interest: records.filter(cell).length })),
  ];
  const ranked = [numbers, ...all.toSorted((a, b) => b.interest - a.interest)];
  const chosen = new Set(ranked.slice(0, widthsOf(ranked, width).length));
  return [numbers, ...all].filter((candidate) => chosen.has(candidate));
}

function linesOf(region: AnswerRegion, width: number): string[] {
  const columns = columnsOf(region, width);
  const widths = widthsOf(columns, width);
  const row = (cellAt: (column: number) => string): string =>
    widths
      .map((cells, column) => {
        const cell = clip(cellAt(column), cells);
        return cell + ' '.repeat(cells - widthOf(cell));
      })
      .join(GAP)
      .trimEnd();
  const [header, ...body] = columns[0].cells.map((_, line) => row((column) => columns[column].cells[line]));
  const hidden = keysOf(region).filter((key) => !columns.some(({ name }) => name === key));
  const note = clip(printable(`With --format csv or json, also: ${hidden.join(', ')}`), width);
  return [header, row((column) => '-'.repeat(widths[column])), ...body, ...(hidden.length > 0 ? [note] : [])];
}

export function tableOf(source: string, { regions, nextPage, truncated }: Answer, width: number): string {
  const tables = regions.map((region) => {
    const kind = region.role === 'main' ? '' : ' in a runner-up list';
    const title = `${source}: ${counted(region.records.length, 'record')}${kind}, confidence ${region.confidence.toFixed(2)}`;
    return [printable(title), ...linesOf(region, width)].join('\n');
  });
  const rest = truncated ? `\n${counted(truncated, 'more record')} left out by --limit` : '';
  const text = (tables.join('\n\n') || printable(`${source}: no records`)) + rest;
  return nextPage === null ? `${text}\n` : `${text}\nNext page: ${printable(nextPage)}\n`;
}
