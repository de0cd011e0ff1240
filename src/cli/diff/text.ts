// A change as a person reads it.
import { columnsOfType, isNumberColumn } from '../../core/typed-fields.ts';
import { clip, printable } from '../terminal.ts';
import type { Change } from './compare.ts';
import { FIELD, type Row } from './rows.ts';

const SIGNS = { added: '+', removed: '-', changed: '~' } as const;
const PRICES = columnsOfType('price').filter(isNumberColumn);
const LONGEST_VALUE = 80;
/** Of two long values, this much is shown before the place where they part. */
const CONTEXT = 20;

function shown(row: Row, name: string, from = 0): string {
  const cell = row.get(name) ?? '';
  if (cell === '') return '(none)';
  if (!PRICES.includes(name)) return clip(printable(from > 0 ? `…${cell.slice(from)}` : cell), LONGEST_VALUE);
  return printable(`${cell.replace(/^-?\d+\.\d$/, '$&0')} ${row.get('currency') ?? ''}`.trim());
}

function changeLine(name: string, before: Row, after: Row): string {
  const [a, b] = [before.get(name) ?? '', after.get(name) ?? ''];
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const from = Math.max(a.length, b.length) > LONGEST_VALUE ? Math.max(0, same - CONTEXT) : 0;
  return `    ${printable(name)}: ${shown(before, name, from)} → ${shown(after, name, from)}\n`;
}

/** Whether a column of the page only spells out the change of a typed one, as `$4.50` does that of `price`. */
function isEcho(name: string, columns: readonly string[], rows: readonly Row[]): boolean {
  const digits = (cell = ''): string => cell.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  const spells = (typed: string, row: Row): boolean =>
    PRICES.includes(typed) ? digits(row.get(name)) === digits(row.get(typed)) : row.get(name) === row.get(typed);
  return (
    name.startsWith(FIELD) &&
    columns.some((typed) => !typed.startsWith(FIELD) && rows.every((row) => spells(typed, row)))
  );
}

export function textOf({ change, key, columns, rows }: Change): string {
  const row = rows[1];
  // With a schema, no column need be a title.
  const name = row.get('title') || row.get('text') || [...row.values()].filter(Boolean).join(' | ');
  const price = change !== 'changed' && row.has('currency') && row.get('price') ? shown(row, 'price') : '';
  const head = [
    clip(printable(name), LONGEST_VALUE),
    price,
    name.includes(key) || key === row.get('text') ? '' : printable(key),
  ];
  const lines = columns
    .filter((column) => !isEcho(column, columns, rows))
    .map((column) => changeLine(column, rows[0], row));
  return `${SIGNS[change]} ${head.filter(Boolean).join('  ')}\n${lines.join('')}`;
}
