// `skoga diff`: reads both outputs to their ends, and then writes the changes as they are found.
import { columnsOfType, isNumberColumn } from '../../core/typed-fields.ts';
import { print } from '../command.ts';
import { STANDARD_INPUT } from '../extract/entries.ts';
import { ProgressBar } from '../progress.ts';
import { clip, counted, harmless, printable, shellWord } from '../terminal.ts';
import { type Change, type CompareOptions, changesBetween, type Remarks, Side } from './compare.ts';
import { openOutput } from './records.ts';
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

/** A change as a person reads it. */
function textOf({ change, key, columns, rows }: Change): string {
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

const BATCH_LENGTH = 64 * 1024;
const RECORDS_AN_UPDATE = 1000;
const MOST_SOURCES_NAMED = 20;

interface DiffFlags extends CompareOptions {
  readonly format: 'text' | 'ndjson';
}

const jsonOf = ({ change, key, before, after }: Change): string =>
  `${JSON.stringify({ change, key, before, after })}\n`;

function warningsOf(
  [oldPath, newPath]: readonly string[],
  [before, after]: readonly Side[],
  { uncompared, betterKey }: Remarks,
): string[] {
  const some = (lines: string[]): string[] =>
    lines.length > MOST_SOURCES_NAMED
      ? [...lines.slice(0, MOST_SOURCES_NAMED), `And ${lines.length - MOST_SOURCES_NAMED} more such sources.`]
      : lines;
  const unread = [...uncompared].map(
    ([{ name }, { gap, records }]) =>
      `${newPath}: warning: ${name || 'The list'} was not compared in full: ${gap.why}. ${counted(records, 'record')} of ${oldPath} may still be there.`,
  );
  const partial = (path: string, { sources }: Side, result: string): string[] =>
    sources.all.flatMap((source) =>
      source.gap
        ? `${path}: warning: It is not the whole list${source.name && ` of ${source.name}`}: ${source.gap.why}.${result}`
        : [],
    );
  return [
    ...some(before.spool.size > 0 ? partial(oldPath, before, ' What it lacks shows as added.') : []),
    ...some(unread.length > 0 ? unread : partial(newPath, after, '')),
    ...(betterKey
      ? [`warning: Most records seem both added and removed. --key ${shellWord(betterKey.join(','))} would pair them.`]
      : []),
  ];
}

/** Whether every record was compared, but for those past the user's own limit. */
export async function runDiff(
  oldPath: string,
  newPath: string,
  flags: DiffFlags,
  onChange: () => void,
): Promise<boolean> {
  if (oldPath === STANDARD_INPUT && newPath === STANDARD_INPUT) throw new Error('- can be given only once.');
  const [before, after, bar] = [new Side(), new Side(), new ProgressBar({ quiet: !process.stderr.isTTY })];
  try {
    const outputs = [await openOutput(oldPath), await openOutput(newPath)];
    for (const [i, side] of [before, after].entries()) {
      const path = [oldPath, newPath][i];
      for await (const record of outputs[i].records((answer) => side.sources.addAnswer(answer), outputs[1 - i])) {
        side.add(record);
        if (side.spool.size % RECORDS_AN_UPDATE === 0) bar.update(`${path}: ${counted(side.spool.size, 'record')}`);
      }
      side.sources.end(path);
    }
  } finally {
    bar.clear();
  }
  const counts = { added: 0, removed: 0, changed: 0 };
  let text = '';
  const changes = changesBetween(before, after, flags);
  let next = changes.next();
  for (; !next.done; next = changes.next()) {
    const change = next.value;
    onChange();
    counts[change.change]++;
    text += flags.format === 'text' ? textOf(change) : jsonOf(change);
    if (text.length < BATCH_LENGTH) continue;
    await print(text);
    text = '';
  }
  const uncompared = [...next.value.uncompared.values()];
  const all = {
    ...counts,
    unchanged: after.spool.size - counts.added - counts.changed,
    ...(uncompared.length > 0 && { 'not compared': uncompared.reduce((sum, { records }) => sum + records, 0) }),
  };
  const summary = Object.entries(all).map(([name, count]) => `${count.toLocaleString('en')} ${name}`);
  // As with `diff`, no change is no output.
  await print(flags.format === 'text' && Object.values(counts).some(Boolean) ? `${text}${summary.join(', ')}\n` : text);
  for (const line of warningsOf([oldPath, newPath], [before, after], next.value)) console.error(harmless(line));
  return uncompared.every(({ gap }) => gap.isAsked);
}
