import { saying } from '../../lexicon/lexicon.ts';
import { FieldKeyword, keywordsOf } from '../../table/keywords.ts';
import { covers, type PageMetadata, type StructuredData, type Table, type TableCell } from '../../table/table.ts';
import { type DateContext, isoOf } from '../../text/dates/calendar.ts';
import { type DateMatch, findDate, inZone } from '../../text/dates/find.ts';
import { type Time, timeAt } from '../../text/dates/times.ts';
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
export const saysOtherDate = saying('otherDate.phrases', 'edit.phrases');
/** A date further into a text than this is part of a sentence. */
const REACH = 135;
/** In positions, between a date and the time or the other date that goes on from it. */
const WIDEST_GAP = 6;
const DAY_ALONE =
  /^(?:(\p{L}{2,12})\.?,? )?([0-3]?\d)(st|nd|rd|th|er|[.日일])?(?:,? ?\(?(\p{L}{1,12})\)?\.?)?(?=$|,? \W{0,2}\d\d?[:.]\d\d)/u;
const YEAR_ALONE = /^(\(|\D{3,16} |)((?:1[5-9]|20)\d\d)\)?$/;
const CLOCK = /\d(?:[:.h]\d\d| ?(?:[ap]\.?m|uhr|h)\b|時)/i;
/** The words before a number, and what follows them. */
const LED_TIME = /(\D{3,})(?=(\d.{0,24}))/g;
const LONGEST_LEAD = 16;
const saysStart = saying('start');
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

/** All that the `time` round a cell shows, as in `<time><b>24</b> <i>Aug</i></time>`. */
function textOfTime({ records }: Table, cell: TableCell): string {
  const { attributes, cells } = records[cell.record];
  const time = attributes.find((at) => at.name === 'datetime' && covers(at, cell.from));
  const texts = time ? cells.flatMap(({ from, text }) => (covers(time, from) ? text : [])) : [];
  return texts.length > 1 ? texts.join(' ').slice(0, REACH) : cell.text;
}

/** `Tuesday 17` under the heading `November 2026`. A number alone is a day only where it is called one. */
function dayUnderMonth({ headings, metadata: { languages } }: Table, cell: TableCell): DateMatch | undefined {
  const heading = headings[cell.record];
  const [whole, before, day, mark, after] = (heading && DAY_ALONE.exec(cell.text)) || [];
  if (!whole) return undefined;
  const weekday = dateWordsOf(languages).weekdays.get(before ?? after ?? '');
  if (weekday === undefined && (before || after || !(mark || cell.keywords & FieldKeyword.date))) return undefined;
  const parts = findDate(
    mark === '日' || mark === '일' ? `${heading}${day}${mark}` : `${day} ${heading}`,
    languages,
  )?.parts;
  return parts?.day === Number(day) ? { start: 0, end: whole.length, parts: { ...parts, weekday } } : undefined;
}

/** `(1999)` or `published 1990`. */
function yearIn({ metadata }: Table, { text, keywords, label }: TableCell): string | undefined {
  const [, lead, year] = YEAR_ALONE.exec(text) ?? [];
  return year && (lead === '(' || (keywords | keywordsOf(`${label} ${lead}`, metadata.lexicon)) & FieldKeyword.date)
    ? year
    : undefined;
}

export function dateIn(table: Table, cell: TableCell): ShownDate | undefined {
  const match = matchIn(table, cell) ?? dayUnderMonth(table, cell);
  const exact = exactOf(table, cell, match !== undefined) ?? (match ? undefined : yearIn(table, cell));
  if (!match && !exact) return undefined;
  return { text: match ? cell.text.slice(match.start, match.end) : textOfTime(table, cell), match, exact };
}

/** With the time, or the end of its range, that the next cell holds. A day above the record takes its first time. */
function continued(table: Table, cell: TableCell, origin: string, date: ShownDate): ShownDate {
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

/** The time that the record calls its start, wherever it stands: `Doors: 19:00, Show: 20:00`. */
function startIn({ records, metadata }: Table, record: number): Time | undefined {
  const { cells } = records[record];
  for (const [i, { label, before, text }] of cells.entries()) {
    if (text.length > REACH || !CLOCK.test(text)) continue;
    const previous = cells[i - 1]?.text ?? '';
    const line = `${label || (previous.length < LONGEST_LEAD ? previous : '')} ${before}${text}`;
    for (const { 1: lead, 2: clock } of line.matchAll(LED_TIME)) {
      const time = saysStart(lead, metadata.lexicon) && timeAt(clock, dateWordsOf(metadata.languages))?.time;
      if (time) return time;
    }
  }
  return undefined;
}

/** A cell's date, with the parts that other cells of its record hold. */
export function wholeDateIn(table: Table, cell: TableCell, origin: string): ShownDate | undefined {
  const date = dateIn(table, cell);
  const match = date?.match;
  if (!date || !match) return date;
  const lacksTime = match.parts.day !== undefined && !match.parts.time && !match.last;
  const start = lacksTime ? startIn(table, cell.record) : undefined;
  const longer = start ? date : continued(table, cell, origin, date);
  if (!lacksTime || longer !== date) return longer;
  // A day whose month is in the heading has its time beside it.
  const { cells } = table.records[cell.record];
  const beside = DAY_ALONE.test(cell.text) && (cell.text.slice(match.end) || cells[cells.indexOf(cell) + 1]?.text);
  const time = start ?? (beside ? timeAt(beside, dateWordsOf(table.metadata.languages))?.time : undefined);
  return time ? { ...date, match: { ...match, parts: { ...match.parts, time } } } : date;
}

/** Whether four or more dates rise or fall throughout, which few would do by chance. */
function isInOrder(isos: readonly (string | null)[]): boolean {
  const days = [...new Set(isos.flatMap((iso) => iso?.slice(0, 10) ?? []))];
  return days.length >= 4 && new Set(days.slice(1).map((day, i) => day > days[i])).size === 1;
}

/** Of `03/04/24`. Plain `en` does not settle it. */
export function isDayFirstIn({ language, country }: PageMetadata['locale']): boolean | undefined {
  if (MONTH_FIRST_COUNTRIES.has(country)) return false;
  const isOpen =
    language === '' || YEAR_FIRST_LANGUAGES.has(language) || (language === 'en' && ['', 'CA'].includes(country));
  return isOpen ? undefined : true;
}

/** The list settles it if any of its dates does. Otherwise the locale may, or their order. */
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
  // They write `06-05` as the end of `2025-06-05`.
  if (YEAR_FIRST_LANGUAGES.has(locale.language) && !dates.some((date) => date?.match?.parts.year)) return false;
  if (isDayFirstIn(locale) !== undefined) return isDayFirstIn(locale);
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
