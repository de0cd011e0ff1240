import { attribute, contains, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { type Calendar, isoOf } from '../../text/calendar.ts';
import { type DateMatch, findDate } from '../../text/dates.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { phrases, tidy, wordSet } from '../../text/words.ts';
import type { RecordDate } from '../../types.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import type { Facts } from '../page/facts.ts';
import { fillOf, markOf, valueIn, withStandIns } from './evidence.ts';
import type { Parts } from './parts.ts';
import type { Stated } from './structured.ts';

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

function dateIn({ text, shape, marks }: Value): DateMatch | undefined {
  if (shape === Shape.ADDRESS || shape === Shape.MONEY || (shape === Shape.WORDS && text.length > 24)) return undefined;
  if (text.length <= REACH * 1.5) return shape !== Shape.LONG || hasDigit(text) ? findDate(text) : undefined;
  // `3 May 2024 — The council met…`
  const match = marks & Mark.quote || !hasDigit(text.slice(0, 12)) ? undefined : findDate(text.slice(0, 40));
  return match?.start === 0 ? match : undefined;
}

/** The nearest element round the value with a `datetime`, or the one in it. */
const timeOf = (page: Page, value: Value, { times }: Parts): number | undefined =>
  times.find(
    (node) => contains(page, node, value.from) || (node >= value.from && node < value.to && value.text.length < REACH),
  );

export interface DateColumn {
  readonly column: Column;
  /** Whether its texts hold little but the date. */
  readonly isMostlyDate: boolean;
  readonly score: number;
}

/** How much of the column's text is dates, or 0 unless most values have one. It gives up after two misses. */
function dateShare(page: Page, parts: readonly Parts[], column: Column): number {
  const sample = column.spread.slice(0, 4);
  let found = 0;
  let share = 0;
  for (let i = 0; i < sample.length && i - found < 2; i++) {
    const value = sample[i];
    const match = dateIn(value);
    if (!match && timeOf(page, value, parts[value.record]) === undefined) continue;
    found++;
    share += match ? (match.end - match.start) / value.text.length : 0.8;
  }
  return found > sample.length / 2 ? share / found : 0;
}

function match({ page, values }: Table, parts: readonly Parts[], column: Column): DateColumn | undefined {
  const { sample, label } = column;
  const share = sample.kind.flowing || sample.marks & Mark.quote ? 0 : dateShare(page, parts, column);
  if (share === 0) return undefined;
  const match = dateIn(sample);
  const previous = values[sample.record][values[sample.record].indexOf(sample) - 1]?.text ?? '';
  const lead = `${previous.length < 20 && !hasDigit(previous) ? previous : ''} ${label} ${sample.text.slice(0, match?.start)}`;
  if (OTHER_DATE.test(lead) || sample.near & Mark.aside) return undefined;
  let score = 2 * fillOf(column) + share + markOf(column, Mark.date) - 1.2;
  if (match?.time) score += 0.7;
  if (match?.parts.form === 'plain' && match.parts.day === undefined) score -= 0.7;
  if (LATER_DATE.test(lead)) score -= 0.6;
  if (sample.marks & (Mark.hidden | Mark.aside)) score -= 0.6;
  const isMostlyDate = share > 0.5;
  return score > 0 || isMostlyDate ? { column, isMostlyDate, score } : undefined;
}

/** Best first. */
export const dateColumns = (table: Table, parts: readonly Parts[]): DateColumn[] =>
  table.columns
    .map((column) => match(table, parts, column))
    .filter((found) => found !== undefined)
    .sort((a, b) => b.score - a.score);

/** The column settles `03/04/24` if any of its dates does. Otherwise the locale may: plain `en` does not. */
function isDayFirst(matches: readonly (DateMatch | undefined)[], { locale }: Facts): boolean | undefined {
  for (const match of matches) {
    if (match?.parts.form === 'numeric' && Math.max(match.parts.first, match.parts.second) > 12)
      return match.parts.first > 12;
  }
  if (MONTH_FIRST_COUNTRIES.has(locale.country)) return false;
  if (locale.language === '' || YEAR_FIRST_LANGUAGES.has(locale.language)) return undefined;
  return locale.language !== 'en' || (locale.country !== '' && locale.country !== 'CA') ? true : undefined;
}

/** The exact date behind `3 days ago`: a `datetime`, or the tooltip. */
function exactText(page: Page, value: Value, parts: Parts): string | undefined {
  const time = timeOf(page, value, parts);
  if (time !== undefined) return attribute(page, time, 'datetime');
  const holders = [value.holder, page.parent[value.holder], value.from];
  return holders.map((node) => attribute(page, node, 'title')).find((title) => title && /\d{4}/.test(title));
}

/** The whole `time` element, where the value is only a piece of it. */
function shownText(page: Page, value: Value, parts: Parts): string {
  const time = timeOf(page, value, parts);
  return time !== undefined && page.name[time] === 'time' ? visibleText(page, [time]) : value.text;
}

/** `<span class="date">3 May 2024, <span class="time">14:05</span></span>`: the value with the time that follows it. */
function withTime({ values }: Table, value: Value | undefined): Value | undefined {
  const next = value && values[value.record][values[value.record].indexOf(value) + 1];
  const follows = next && next.from - value.to <= 2 && next.label === '' && ONLY_TIME.test(next.text);
  return follows ? { ...value, text: `${value.text} ${next.text}` } : value;
}

export function datesOf(
  table: Table,
  candidates: readonly Column[],
  parts: readonly Parts[],
  stated: readonly Stated[],
  facts: Facts,
  past: boolean,
): (RecordDate | null)[] {
  const { page } = table;
  const columns = withStandIns(candidates);
  const values = parts.map((_, record) => withTime(table, valueIn(columns, record)));
  const matches = values.map((value) => value && dateIn(value));
  const { now, timezone } = facts.options;
  const calendar: Calendar = {
    dayFirst: isDayFirst(matches, facts),
    now: now === undefined ? undefined : Date.parse(now),
    timezone,
    past,
  };
  const read = (text: string | undefined): string | null => {
    if (!text) return null;
    const match = findDate(tidy(text.slice(0, REACH)));
    return match ? isoOf(match, calendar) : /^\d{4}(?:-(?:0\d|1[0-2]))?$/.test(text) ? text : null;
  };
  return values.map((value, record) => {
    const match = matches[record];
    const [time] = parts[record].times;
    const exact = value
      ? exactText(page, value, parts[record])
      : columns.length === 0 && time !== undefined && page.end[time] <= time + 1
        ? attribute(page, time, 'datetime')
        : undefined;
    const iso = read(exact) ?? read(stated[record].date) ?? (match ? isoOf(match, calendar) : null);
    if (!match && !iso) return null;
    return {
      iso,
      text:
        (match ? value?.text.slice(match.start, match.end) : value && shownText(page, value, parts[record])) ??
        exact ??
        (stated[record].date as string),
    };
  });
}
