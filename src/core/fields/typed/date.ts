import { FieldKeyword } from '../../analysis/keywords.ts';
import {
  covers,
  type PageMetadata,
  type RecordAttribute,
  type StructuredData,
  type Table,
  type TableCell,
  type TableColumn,
} from '../../sources/table.ts';
import { type Calendar, isoOf } from '../../text/calendar.ts';
import { type DateMatch, findDate } from '../../text/dates.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { phrases, tidy, wordSet } from '../../text/words.ts';
import type { RecordDate } from '../../types.ts';
import { cellIn, fillOf, keywordScore, neighbourOf, withFallbacks } from '../column-features.ts';

/** Dates that are not the record's own. */
const OTHER_DATE = phrases(
  'joined, join date, registered, member since, since, last seen, last active, last visit, last online, edited, delivery, arrives, get it, ships, ' +
    'registriert, dabei seit, mitglied seit, beigetreten, bearbeitet, inscription, inscrit, enregistré, registrado, iscritto',
);
const LATER_DATE = phrases('updated, modified, last, expires, deadline, closes, ends');
/** A date further into a text than this is part of a sentence. */
const REACH = 90;
const ONLY_TIME = /^\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]m| uhr)?$/i;
const MONTH_FIRST_COUNTRIES = wordSet('US PH');
const YEAR_FIRST_LANGUAGES = wordSet('ja zh ko hu');

function dateIn({ text, shape, keywords }: TableCell): DateMatch | undefined {
  if (shape === Shape.ADDRESS || shape === Shape.MONEY || (shape === Shape.WORDS && text.length > 24)) return undefined;
  if (text.length <= REACH * 1.5) return shape !== Shape.LONG || hasDigit(text) ? findDate(text) : undefined;
  // `3 May 2024 — The council met…`
  const match = keywords & FieldKeyword.quote || !hasDigit(text.slice(0, 12)) ? undefined : findDate(text.slice(0, 40));
  return match?.start === 0 ? match : undefined;
}

/** The `datetime` round the cell, or the one in it. */
const timeOf = ({ records }: Table, cell: TableCell): RecordAttribute | undefined =>
  records[cell.record].times.find(
    (time) => covers(time, cell.from) || (covers(cell, time.from) && cell.text.length < REACH),
  );

export interface DateColumn {
  readonly column: TableColumn;
  /** Whether its texts hold little but the date. */
  readonly isMostlyDate: boolean;
  readonly score: number;
}

/** How much of the column's text is dates, or 0 unless most cells have one. It gives up after two misses. */
function dateShare(table: Table, column: TableColumn): number {
  const typical = column.sample.slice(0, 4);
  let found = 0;
  let share = 0;
  for (let i = 0; i < typical.length && i - found < 2; i++) {
    const cell = typical[i];
    const match = dateIn(cell);
    if (!match && timeOf(table, cell) === undefined) continue;
    found++;
    share += match ? (match.end - match.start) / cell.text.length : 0.8;
  }
  return found > typical.length / 2 ? share / found : 0;
}

function match(table: Table, column: TableColumn): DateColumn | undefined {
  const { typical, label } = column;
  const share = typical.templateNode.isFreeText || typical.keywords & FieldKeyword.quote ? 0 : dateShare(table, column);
  if (share === 0) return undefined;
  const match = dateIn(typical);
  const previous = neighbourOf(table, typical, -1)?.text ?? '';
  const lead = `${previous.length < 20 && !hasDigit(previous) ? previous : ''} ${label} ${typical.text.slice(0, match?.start)}`;
  if (OTHER_DATE.test(lead) || typical.nearKeywords & FieldKeyword.aside) return undefined;
  let score = 2 * fillOf(column) + share + keywordScore(column, FieldKeyword.date) - 1.2;
  if (match?.time) score += 0.7;
  if (match?.parts.form === 'plain' && match.parts.day === undefined) score -= 0.7;
  if (LATER_DATE.test(lead)) score -= 0.6;
  if (typical.keywords & (FieldKeyword.hidden | FieldKeyword.aside)) score -= 0.6;
  const isMostlyDate = share > 0.5;
  return score > 0 || isMostlyDate ? { column, isMostlyDate, score } : undefined;
}

/** Best first. */
export const dateColumns = (table: Table): DateColumn[] =>
  table.columns
    .map((column) => match(table, column))
    .filter((found) => found !== undefined)
    .sort((a, b) => b.score - a.score);

/** The column settles `03/04/24` if any of its dates does. Otherwise the locale may: plain `en` does not. */
function isDayFirst(matches: readonly (DateMatch | undefined)[], { locale }: PageMetadata): boolean | undefined {
  for (const match of matches) {
    if (match?.parts.form === 'numeric' && Math.max(match.parts.first, match.parts.second) > 12)
      return match.parts.first > 12;
  }
  if (MONTH_FIRST_COUNTRIES.has(locale.country)) return false;
  if (locale.language === '' || YEAR_FIRST_LANGUAGES.has(locale.language)) return undefined;
  return locale.language !== 'en' || (locale.country !== '' && locale.country !== 'CA') ? true : undefined;
}

/** The exact date behind `3 days ago`: a `datetime`, or the tooltip. */
function exactText(table: Table, cell: TableCell): string | undefined {
  const time = timeOf(table, cell);
  if (time) return time.value;
  const { holder, outer, inner } = table.partsAround(cell);
  return [holder.title, outer.title, inner.title].find((title) => title && /\d{4}/.test(title));
}

/** The whole `time` element, where the cell is only a piece of it. */
function shownText(table: Table, cell: TableCell): string {
  const time = timeOf(table, cell);
  return time?.tag === 'time' ? time.text : cell.text;
}

/** `<span class="date">3 May 2024, <span class="time">14:05</span></span>`: the cell with the time that follows it. */
function withTime(table: Table, cell: TableCell | undefined): TableCell | undefined {
  const next = cell && neighbourOf(table, cell, 1);
  const follows = next && next.from - cell.to <= 2 && next.label === '' && ONLY_TIME.test(next.text);
  return follows ? { ...cell, text: `${cell.text} ${next.text}` } : cell;
}

export function datesOf(
  table: Table,
  candidates: readonly TableColumn[],
  structured: readonly StructuredData[],
  past: boolean,
): (RecordDate | null)[] {
  const { records, metadata } = table;
  const columns = withFallbacks(candidates);
  const cells = records.map((_, record) => withTime(table, cellIn(columns, record)));
  const matches = cells.map((cell) => cell && dateIn(cell));
  const { now, timezone } = metadata.options;
  const calendar: Calendar = {
    dayFirst: isDayFirst(matches, metadata),
    now: now === undefined ? undefined : Date.parse(now),
    timezone,
    past,
  };
  const read = (text: string | undefined): string | null => {
    if (!text) return null;
    const match = findDate(tidy(text.slice(0, REACH)));
    return match ? isoOf(match, calendar) : /^\d{4}(?:-(?:0\d|1[0-2]))?$/.test(text) ? text : null;
  };
  return cells.map((cell, record) => {
    const match = matches[record];
    const [time] = records[record].times;
    const exact = cell
      ? exactText(table, cell)
      : columns.length === 0 && time !== undefined && time.to <= time.from + 1
        ? time.value
        : undefined;
    const iso = read(exact) ?? read(structured[record].date) ?? (match ? isoOf(match, calendar) : null);
    if (!match && !iso) return null;
    return {
      iso,
      text:
        (match ? cell?.text.slice(match.start, match.end) : cell && shownText(table, cell)) ??
        exact ??
        (structured[record].date as string),
    };
  });
}
