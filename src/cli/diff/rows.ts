// A record of any format as the cells that CSV gives it, and what of those is no change.

import { groupBy } from '../../core/collections.ts';
import { type DateMatch, findDate } from '../../core/text/dates/find.ts';
import { columnsOfType, readerOf, TYPED_COLUMNS } from '../../core/typed-fields.ts';
import { AGO, markOf, withoutRelativeDates, withoutTracking } from '../../engine/following/identity.ts';
import { leadNamesOf, type StoredRecord } from './sources.ts';

/** By column. A cell that is empty is ''. */
export type Row = ReadonlyMap<string, string>;

export const FIELD = 'fields.';
/** They say where a record stood, or show it again in another form. */
const NOT_CONTENT = new Set(['confidence', 'html', 'markdown', 'bodyMarkdown']);
const NOT_TYPED_CONTENT = new Set([...NOT_CONTENT, 'region', 'replyTo']);
/** The columns of JSON that hold a CSV's `fields`, or those that came after its header. */
const FOLDED = new Set(['fields', `${FIELD}*`]);
const FOLDED_DETAILS = new Set(['details', 'details.*']);
const TYPED = Object.entries(TYPED_COLUMNS).map(([name, path]) => [name, readerOf(path)] as const);
const NAMES = new Set(['id', 'title']);
const DATES = columnsOfType('date');
const WORKED_OUT = `${AGO} worked out`;
/** `7.0` and `7E+00` are 7. */
const DECIMAL = /^-?\d{1,15}(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+)$/i;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
const CLOCK = /^.{3,20}\d:\d\d.{0,30}$/;
const ADDRESS = /https?:\/\/[^\s"]+/g;
/** What CSV puts before a formula's sign. */
const ESCAPE = /'(?=[-+=@＝＋－＠\t\r])/g;

function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellOf).join(', ');
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

function unfolded(value: unknown): object | undefined {
  try {
    return typeof value === 'string' ? JSON.parse(value) : (value as object);
  } catch {
    return undefined;
  }
}

export function rowOf(record: StoredRecord): Row {
  const row = new Map<string, string>();
  const isWhole = Array.isArray(record.xpaths) && typeof record.fields === 'object';
  const own = (isWhole && (record.data as StoredRecord | undefined)) || record;
  const isTyped = isWhole ? own === record : 'replyTo' in record && 'text' in record;
  const cells: [string, unknown][] =
    isWhole && isTyped
      ? [
          ...TYPED.map(([name, read]): [string, unknown] => [name, read(record)]),
          ['fields', record.fields],
          ['details', record.details],
        ]
      : Object.entries(own);
  const lead = own === record ? leadNamesOf(record) : [];
  for (const [name, value] of cells) {
    if (lead.includes(name)) continue;
    if (isTyped && FOLDED_DETAILS.has(name)) {
      const texts = typeof value === 'string' ? unfolded(value) : (value as StoredRecord | undefined)?.fields;
      for (const [key, text] of Object.entries(texts ?? {})) row.set(`details.${key}`, cellOf(text));
    } else if (isTyped && FOLDED.has(name)) {
      for (const [key, text] of Object.entries(unfolded(value) ?? {})) row.set(FIELD + key, cellOf(text));
    } else if (!(isTyped ? NOT_TYPED_CONTENT : NOT_CONTENT).has(name)) row.set(name, cellOf(value));
  }
  return row;
}

/** The same text, whichever format held it and whichever link led to it. */
export function plain(cell = ''): string {
  return cell
    .trim()
    .normalize()
    .replaceAll('\u00a0', ' ')
    .replace(ESCAPE, '')
    .replace(/\r\n/g, '\n')
    .replace(ADDRESS, withoutTracking);
}

const isWeekdayAlone = (match?: DateMatch): boolean =>
  match?.parts.weekday !== undefined && !match.parts.day && !match.parts.ago;

/** The cells that count, as they would read on any day. `text` counts only where no column shows it. */
export function lastingCells(row: Row, counts: (name: string) => boolean): Row {
  const cells = new Map<string, string>();
  const hasFields = [...row].some(([name, cell]) => cell !== '' && name.startsWith(FIELD));
  let isRelative = false;
  for (const [name, cell] of row) {
    if (cell === '' || (name === 'text' && hasFields)) continue;
    const text = plain(cell);
    if (DECIMAL.test(text) && !NAMES.has(name) && !name.startsWith(FIELD)) {
      if (counts(name)) cells.set(name, String(Number(text)));
      continue;
    }
    const lasting = NAMES.has(name) || text.startsWith('http') ? text : withoutRelativeDates(text);
    isRelative ||= hasFields && (lasting !== text || (CLOCK.test(text) && isWeekdayAlone(findDate(text))));
    if (counts(name)) cells.set(name, lasting);
  }
  // A date that was worked out from `2 months ago` or `Monday 10:00` moves with the day of the run.
  if (isRelative) for (const name of DATES) if (counts(name)) cells.set(name, WORKED_OUT);
  return cells;
}

/** Sites write `Today 9:30`, then `Monday 9:30`, and then the date itself. */
function agesInto(recent = '', old = ''): boolean {
  const [from, to] = [recent.includes(AGO) ? undefined : findDate(recent), findDate(old)];
  if (!to || !(recent.includes(AGO) || (isWeekdayAlone(from) && to.parts.day))) return false;
  const marked = (text: string, match: DateMatch, mark = markOf(match)): string =>
    text.slice(0, match.start) + mark + text.slice(match.end);
  const weekday = to.parts.weekday ?? from?.parts.weekday;
  if (from) return weekday === from.parts.weekday && marked(recent, from) === marked(old, to);
  return (
    [marked(old, to), marked(old, to, AGO)].includes(recent) ||
    (!to.parts.time && withoutTime(recent) === marked(old, to))
  );
}

const withoutTime = (text: string): string => text.replace(new RegExp(`${AGO}\\d+:\\d+`), AGO);

/** A spreadsheet counts days from the end of 1899. */
const DAYS_BEFORE_1970 = 25_569;

function isSameDate(a: string, b: string): boolean {
  if (/^\d{5}$/.test(b)) return a === new Date((Number(b) - DAYS_BEFORE_1970) * 86_400_000).toISOString().slice(0, 10);
  const [x, y] = [a, b].map((text) => {
    const match = findDate(text);
    return match?.start === 0 && match.end === text.length && !match.last ? match.parts : undefined;
  });
  if (!x?.day || !y || x.mayBeSwapped || x.year !== y.year || JSON.stringify(x.time) !== JSON.stringify(y.time))
    return false;
  return (
    (x.day === y.day && x.month === y.month) || (y.mayBeSwapped === true && x.day === y.month && x.month === y.day)
  );
}

/** Whether `saved` is how a spreadsheet writes `own` again: `TRUE`, `14/03/2026` or `$1,299.90`. */
function isRespelling(own = '', saved = ''): boolean {
  if (own === 'true' || own === 'false') return own === saved.toLowerCase();
  if (!NUMBER.test(own)) return isSameDate(own, saved);
  const digits = saved.normalize('NFKC').replace(/[\p{Sc}\s'’]/gu, '');
  const readings = [digits.replace(/,(?=\d{3})/g, ''), digits.replace(/\.(?=\d{3})/g, '').replace(',', '.')];
  return !NUMBER.test(saved) && readings.some((text) => NUMBER.test(text) && Number(text) === Number(own));
}

const amountsTo = (a?: string, b?: string, name = ''): boolean =>
  agesInto(a, b) || (!NAMES.has(name) && (name.startsWith(FIELD) ? isSameDate(a ?? '', b ?? '') : isRespelling(a, b)));

/** The columns of two rows of lasting cells that differ. A date that has only grown older, or another spelling, is no difference. */
export function differences(before: Row, after: Row): string[] {
  return [...new Set([...after.keys(), ...before.keys()])].filter((name) => {
    const [a, b] = [before.get(name), after.get(name)];
    return a !== b && ![a, b].includes(WORKED_OUT) && !amountsTo(a, b, name) && !amountsTo(b, a, name);
  });
}

/** Columns that the page does not name are numbered, as `text_1`, and a new one may take another's number. */
export const familyOf = (name: string): string =>
  name.startsWith(FIELD) ? name.replace(/_\d+$/, '').replace(/\.badge$/, '.text') : name;

/** For each family whose numbers mean nothing, the row's filled columns, in the order in which the record shows them. */
export function familiesIn(row: Row, isRenumbered: (name: string) => boolean): Map<string, string[]> {
  const text = row.get('text') ?? '';
  const names = [...row.keys()].filter((name) => row.get(name) && isRenumbered(name));
  const placeOf = (name: string): number => text.indexOf(row.get(name) as string);
  return groupBy(
    names.sort((a, b) => placeOf(a) - placeOf(b)),
    familyOf,
  );
}

/** `before`, with each value of a numbered column under the name that `after` has for it. */
export function renumbered(before: Row, after: Row, isRenumbered: (name: string) => boolean): Row {
  const row = new Map(before);
  const families = familiesIn(after, isRenumbered);
  const valueIn = (own: Row, name: string): string => withoutRelativeDates(plain(own.get(name)));
  for (const [family, olds] of familiesIn(before, isRenumbered)) {
    const news = families.get(family) ?? [];
    let from = 0;
    const same = olds.map((old, place) => {
      if (olds.length === news.length) return news[place];
      const at = news.findIndex((name, i) => i >= from && valueIn(after, name) === valueIn(before, old));
      from = Math.max(from, at + 1);
      return news[at];
    });
    const free = [...new Set([...news, ...olds])].filter((name) => !same.includes(name));
    for (const old of olds) row.delete(old);
    for (const [i, old] of olds.entries()) row.set(same[i] ?? free.shift(), before.get(old) as string);
  }
  return row;
}
