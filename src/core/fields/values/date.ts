import { saying } from '../../lexicon/lexicon.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import { covers, type StructuredData, type Table, type TableCell } from '../../table/table.ts';
import { type DateContext, isoOf } from '../../text/dates/calendar.ts';
import { type DateMatch, findDate, inZone } from '../../text/dates/find.ts';
import { timeAt } from '../../text/dates/times.ts';
import { dateWordsOf, YEAR_FIRST_LANGUAGES } from '../../text/dates/words.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { tidy, wordSet } from '../../text/words.ts';
import type { RecordDate } from '../../types.ts';

/** A date as a record shows it, before its column has settled what is ambiguous. */
export interface ShownDate {
  readonly text: string;
  readonly match: DateMatch | undefined;
  /** What stands behind `3 days ago`: a `datetime`, or the tooltip. */
  readonly exact: string | undefined;
}

/** Dates that are not the record's own. */
export const saysOtherDate = saying('otherDate.phrases');
/** A date further into a text than this is part of a sentence. */
const REACH = 135;
/** In positions, between a date and the time or the other date that goes on from it. */
const WIDEST_GAP = 6;
const MONTH_FIRST_COUNTRIES = wordSet('US PH');

function matchIn({ metadata }: Table, { text, shape, keywords }: TableCell): DateMatch | undefined {
  if (shape === Shape.ADDRESS || shape === Shape.MONEY || (shape === Shape.WORDS && text.length > 24)) return undefined;
  const languages = keywords & FieldKeyword.date && /^en\S*$/.test(metadata.languages) ? '' : metadata.languages;
  if (text.length <= REACH)
    return shape !== Shape.LONG || hasDigit(text) ? findDate(text.replaceAll('\n', ' '), languages) : undefined;
  // `3 May 2024 — The council met…`
  const match = hasDigit(text.slice(0, 12)) ? findDate(text.slice(0, 40), languages) : undefined;
  return match?.start === 0 ? match : undefined;
}

function exactOf({ records }: Table, cell: TableCell, hasMatch: boolean): string | undefined {
  if (cell.text.length > REACH || (!hasMatch && !(cell.keywords & FieldKeyword.date))) return undefined;
  const about = records[cell.record].attributes.filter((at) => covers(at, cell.from) || covers(cell, at.from));
  const isTooltip = ({ name, value, from }: (typeof about)[number]): boolean =>
    hasMatch && name === 'title' && cell.from - from <= 3 && /\d{4}/.test(value);
  return (about.find(({ name }) => name === 'datetime') ?? about.find(isTooltip))?.value;
}

export function dateIn(table: Table, cell: TableCell): ShownDate | undefined {
  const match = matchIn(table, cell);
  const exact = exactOf(table, cell, match !== undefined);
  if (!match && !exact) return undefined;
  return { text: match ? cell.text.slice(match.start, match.end) : cell.text, match, exact };
}

/** With the time, or the end of its range, that the next cell holds. A day above the record takes its first time. */
export function continued(table: Table, cell: TableCell, origin: string, date: ShownDate): ShownDate {
  const { languages } = table.metadata;
  const { match } = date;
  if (!match || match.last || cell.text.length - match.end > 6) return date;
  const isTime = ({ text }: TableCell): boolean =>
    text.length < 32 && timeAt(text, dateWordsOf(languages)) !== undefined;
  const isAbove = cell.from < table.records[cell.record].from;
  const { cells } = table.records[cell.record];
  const between = cells.filter(({ from }) => from >= cell.to && from - cell.to <= WIDEST_GAP).slice(0, 2);
  if (between.length > 0 && hasDigit(between[0].text)) between.length = 1;
  const next = isAbove ? cells.find(isTime) : between.at(-1);
  if (!next || next.text.length > 40 || !hasDigit(next.text)) return date;
  if (!isAbove && next.label !== '') return date;
  const text =
    origin === 'column' && !isAbove ? tidy(table.passageOf([cell, ...between])) : `${cell.text} ${next.text}`;
  const longer = findDate(text, languages);
  const goesOn = longer && (longer.last || (longer.parts.time && !match.parts.time && text.length - longer.end < 8));
  if (!goesOn) return date;
  const isOneLine =
    (longer.last ?? longer.parts).day !== longer.parts.day ||
    (!isAbove && next.from - cell.to <= 2 && match.start === 0 && origin === 'column');
  return { text: isOneLine ? text.slice(longer.start, longer.end) : date.text, match: longer, exact: date.exact };
}

/** Whether four or more dates rise or fall throughout, which few would do by chance. */
function isInOrder(isos: readonly (string | null)[]): boolean {
  const days = [...new Set(isos.flatMap((iso) => iso?.slice(0, 10) ?? []))];
  return days.length >= 4 && new Set(days.slice(1).map((day, i) => day > days[i])).size === 1;
}

/** The list settles `03/04/24` if any of its dates does. Otherwise the locale may: plain `en` does not, but their order may. */
function isDayFirst(
  { columns, metadata: { locale } }: Table,
  dates: readonly (ShownDate | undefined)[],
): boolean | undefined {
  if (!dates.some((date) => date?.match?.parts.mayBeSwapped)) return undefined;
  const others = columns.flatMap(({ sample }) =>
    sample.filter(({ text }) => text.length < REACH && /\d[/-]\d\d?[/-]\d\d/.test(text)),
  );
  for (const date of [...dates, ...others]) {
    const [, first, second] = /(?<![\d/-])(\d\d?)[/-](\d\d?)(?!\d)/.exec(date?.text ?? '') ?? [];
    if (Math.max(+first, +second) > 12 && Math.min(+first, +second) <= 12) return +first > 12;
  }
  if (MONTH_FIRST_COUNTRIES.has(locale.country)) return false;
  // They write `06-05` as the end of `2025-06-05`.
  if (YEAR_FIRST_LANGUAGES.has(locale.language))
    return dates.some((date) => date?.match?.parts.year) ? undefined : false;
  if (locale.language !== '' && (locale.language !== 'en' || !['', 'CA'].includes(locale.country))) return true;
  const [ifDayFirst, ifMonthFirst] = [true, false].map((dayFirst) =>
    isInOrder(dates.map((date) => (date?.match?.parts.year ? isoOf(date.match, { dayFirst }).iso : null))),
  );
  return ifDayFirst === ifMonthFirst ? undefined : ifDayFirst;
}

/** `past` says that the records were written, and do not announce something. */
export function datesOf(
  table: Table,
  shown: readonly (ShownDate | undefined)[],
  structured: readonly StructuredData[],
  past: boolean,
): (RecordDate | null)[] {
  const { metadata } = table;
  const { now, timezone } = metadata.options;
  const context: DateContext = {
    dayFirst: isDayFirst(table, shown),
    now: now === undefined ? undefined : Date.parse(now),
    timezone,
    countries: [metadata.currency.askedCountry, ...metadata.currency.countries],
    past,
  };
  /** A `datetime` without an offset is in the zone that the page shows beside it. */
  const read = (text: string | undefined, zone?: string): string | null => {
    if (!text) return null;
    const match = findDate(tidy(text.slice(0, REACH)), metadata.languages);
    if (match) return isoOf({ ...match, parts: inZone(match.parts, zone) }, context).iso;
    return /^\d{4}(?:-(?:0\d|1[0-2]))?$/.test(text) ? text : null;
  };
  let previous: number | undefined;
  return shown.map((date, record) => {
    const own = date?.match && isoOf(date.match, date.match.parts.year ? context : { ...context, previous });
    const zone = date?.match?.parts.time?.zone;
    const stated = read(structured[record].date, zone);
    // Structured data only adds to a day that the page shows in full.
    const isFull = own?.iso && date?.match?.parts.day !== undefined;
    const agrees =
      !isFull ||
      (stated?.slice(date?.match?.parts.year ? 0 : 4, 10) === own.iso?.slice(date?.match?.parts.year ? 0 : 4, 10) &&
        Number(stated?.length) >= Number(own.iso?.length));
    const exact = read(date?.exact, zone);
    const isFuller = own?.iso && exact && own.iso.length > exact.length && own.iso.startsWith(exact);
    const iso = (isFuller ? own.iso : exact) ?? (agrees ? stated : null) ?? own?.iso ?? null;
    if (!iso && !date?.match) return null;
    if (iso && !date?.match?.parts.year) previous = Date.parse(iso.slice(0, 10));
    const end = own?.end ?? (iso === stated || !structured[record].date ? read(structured[record].end, zone) : null);
    const text = date?.text ?? (structured[record].date as string);
    return iso && end && end > iso ? { iso, end, text } : { iso, text };
  });
}
