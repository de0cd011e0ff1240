import type { RecordDate } from '../../answer.ts';
import { attribute, contains, type Page } from '../../page/page.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import type { Facts } from '../page/facts.ts';
import { type Calendar, isoOf } from '../text/calendar.ts';
import { type DateMatch, findDate } from '../text/dates.ts';
import { hasDigit, Shape } from '../text/shape.ts';
import { phrases, tidy, wordSet } from '../text/words.ts';
import { fillOf, markOf, ranked, sampleOf, valueIn, withStandIns } from './evidence.ts';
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

function scoreOf({ page, values }: Table, parts: readonly Parts[], column: Column): number {
  const sample = sampleOf(column.values);
  let found = 0;
  let share = 0;
  for (let i = 0; i < sample.length && i < 5 && (i < 2 || found > 0); i++) {
    const value = sample[i];
    const match = dateIn(value);
    if (!match && timeOf(page, value, parts[value.record]) === undefined) continue;
    found++;
    share += match ? (match.end - match.start) / value.text.length : 0.8;
  }
  if (found < Math.min(sample.length, 5) * 0.6) return 0;
  const { text, record, marks, kind } = column.sample;
  const match = dateIn(column.sample);
  const previous = values[record][values[record].indexOf(column.sample) - 1]?.text ?? '';
  const lead = `${previous.length < 20 && !hasDigit(previous) ? previous : ''} ${column.label} ${text.slice(0, match?.start)}`;
  if (OTHER_DATE.test(lead) || column.sample.near & Mark.aside || marks & Mark.quote || kind.flowing) return 0;
  let score = 2 * fillOf(column) + share / found + markOf(column, Mark.date) - 1.2;
  if (match?.time) score += 0.7;
  if (match?.parts.form === 'plain' && match.parts.day === undefined) score -= 0.7;
  if (LATER_DATE.test(lead)) score -= 0.6;
  if (marks & (Mark.hidden | Mark.aside)) score -= 0.6;
  return Math.max(score, share / found > 0.5 ? 0.01 : 0);
}

export const dateColumns = (table: Table, parts: readonly Parts[]): Column[] =>
  ranked(table.columns, (column) => scoreOf(table, parts, column));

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
  const values = parts.map((_, record) => valueIn(columns, record));
  const matches = values.map((value) => value && dateIn(value));
  const { now, timezone } = facts.options;
  const calendar: Calendar = {
    dayFirst: isDayFirst(matches, facts),
    now: now === undefined ? undefined : Date.parse(now),
    timezone,
    past,
  };
  const read = (text: string | undefined): string | null => {
    const match = text ? findDate(tidy(text.slice(0, REACH))) : undefined;
    return match ? isoOf(match, calendar) : /^\d{4}(?:-(?:0\d|1[0-2]))?$/.test(text ?? '') ? (text as string) : null;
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
        (match ? value?.text.slice(match.start, match.end) : value?.text) ?? exact ?? (stated[record].date as string),
    };
  });
}
