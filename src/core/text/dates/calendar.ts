// From the parts of a date to ISO 8601, no more precise than the page was.
import { LRUCache } from 'lru-cache';
import type { DateMatch, DateParts } from './find.ts';
import { settledZone, type Time } from './times.ts';
import type { Ago, Unit } from './words.ts';

export interface DateContext {
  /** Of `03/04/24`. Undefined where nothing settles it. */
  readonly dayFirst?: boolean;
  /** In milliseconds. */
  readonly now?: number;
  /** Of a time that names no zone. */
  readonly timezone?: string;
  /** The page's, the likeliest first. They settle a name such as `IST`. */
  readonly countries?: readonly string[];
  /** Whether the dates are known to have passed, as a post's has. */
  readonly past?: boolean;
  /** The date of the record before, in milliseconds. A list that runs past New Year stays in order. */
  readonly previous?: number;
}

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const SEASON = 92 * DAY;
const LENGTHS: Partial<Record<Unit, number>> = { second: 1000, minute: MINUTE, hour: 60 * MINUTE };
/** Thai pages count years from 543 BC, with the Gregorian months. */
const BUDDHIST = { from: 2400, lead: 543 };

const formats = (options: (key: string) => Intl.DateTimeFormatOptions) =>
  new LRUCache<string, Intl.DateTimeFormat>({
    max: 64,
    memoMethod: (key) => new Intl.DateTimeFormat('en', options(key)),
  });
const clocks = formats((timeZone) => ({ timeZone, timeZoneName: 'longOffset' }));
const calendars = formats((calendar) => ({ calendar, timeZone: 'UTC' }));

const two = (number: number): string => String(number).padStart(2, '0');

/** The zone's offset at an instant, as `+01:00` or `Z`. */
const offsetAt = (instant: number, zone = 'UTC'): string =>
  zone === 'UTC' ? 'Z' : (/[+-]\d\d:\d\d/.exec(clocks.memo(zone).format(instant))?.[0] ?? 'Z');
const lengthOf = (offset: string): number => (offset === 'Z' ? 0 : -Date.parse(`1970-01-01T00:00${offset}`));
/** A date whose UTC fields are what the zone's clocks show. */
const wallClock = (instant: number, zone?: string): Date => new Date(instant + lengthOf(offsetAt(instant, zone)));

function withTime(day: Date, time: Time | undefined, { timezone, countries = [] }: DateContext): string {
  const date = `${day.getUTCFullYear()}-${two(day.getUTCMonth() + 1)}-${two(day.getUTCDate())}`;
  if (!time) return date;
  const local = `${date}T${two(time.hour)}:${two(time.minute)}${time.second === undefined ? '' : `:${two(time.second)}`}`;
  const zone = time.zone ? settledZone(time.zone, [...countries, timezone ?? '']) : timezone;
  if (!zone || /^(?:Z$|[+-])/.test(zone)) return local + (zone ?? '');
  const wall = Date.parse(`${local}Z`);
  try {
    return local + offsetAt(wall - lengthOf(offsetAt(wall, zone)), zone);
  } catch {
    // The page has named a zone that `Intl` does not know.
    return local;
  }
}

/** Month, day and year. */
const partsIn = (calendar: string, time: number): number[] =>
  (calendars.memo(calendar).format(time).match(/\d+/g) ?? []).map(Number);

function dayOf(year: number, month: number, day: number, calendar?: string): Date | undefined {
  if (!calendar) {
    const date = new Date(Date.UTC(year > BUDDHIST.from ? year - BUDDHIST.lead : year, month - 1, day));
    return date.getUTCMonth() === month - 1 ? date : undefined;
  }
  // `Intl` only writes dates, so the day is found by guessing and correcting.
  for (let time = Date.UTC(2024, 0), tries = 0; tries < 8; tries++) {
    const [atMonth, atDay, atYear] = partsIn(calendar, time);
    const days = ((year - atYear) * 12 + month - atMonth) * 30 + day - atDay;
    if (atYear === year && atMonth === month && days === 0) return new Date(time);
    time += (days || Math.sign(atDay - day)) * DAY;
  }
  return undefined;
}

/** The year in which the day falls on its weekday, and lies nearest to now. */
function nearestDay(
  month: number,
  day: number,
  { weekday, calendar }: DateParts,
  context: DateContext,
): Date | undefined {
  const { now, past, previous } = context;
  if (now === undefined) return undefined;
  const year = calendar ? partsIn(calendar, now)[2] : new Date(now).getUTCFullYear();
  const days = (weekday === undefined ? [1, 0, -1] : [1, 0, -1, -2, -3, -4, -5, -6])
    .flatMap((step) => dayOf(year + step, month, day, calendar) ?? [])
    .filter((date) => (weekday ?? date.getUTCDay()) === date.getUTCDay() && !(past && +date > now + DAY));
  const follows = days.find((date) => previous !== undefined && Math.abs(+date - previous) < SEASON);
  return follows ?? days.sort((a, b) => Math.abs(+a - now) - Math.abs(+b - now)).at(0);
}

function relativeIso({ count, unit }: Ago, time: Time | undefined, now: number, context: DateContext): string {
  const zone = context.timezone;
  const length = LENGTHS[unit];
  if (length) {
    const instant = now - count * length;
    return wallClock(instant, zone).toISOString().slice(0, 16) + offsetAt(instant, zone);
  }
  const today = wallClock(now, zone);
  if (unit === 'year') return String(today.getUTCFullYear() - count);
  if (unit === 'month')
    return new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - count)).toISOString().slice(0, 7);
  return withTime(new Date(today.getTime() - count * (unit === 'week' ? 7 : 1) * DAY), time, context);
}

function isoOfParts(parts: DateParts, context: DateContext, daysLater = 0): string | null {
  const { year, month, day, calendar, weekday, ago, time, mayBeSwapped } = parts;
  const { dayFirst, now, timezone, past } = context;
  if (month === undefined) {
    if (now === undefined || (!ago && !past)) return null;
    const sinceWeekday = (wallClock(now, timezone).getUTCDay() - (weekday ?? 0) + 7) % 7 || 7;
    const since = ago ?? { count: sinceWeekday, unit: 'day' };
    return relativeIso({ ...since, count: since.count - daysLater }, time, now, context);
  }
  if (day === undefined)
    return (
      (!calendar &&
        dayOf(year as number, month, 1)
          ?.toISOString()
          .slice(0, 7)) ||
      null
    );
  if ((mayBeSwapped && dayFirst === undefined) || parts.isYearInDoubt) return null;
  const [m, d] = mayBeSwapped && !dayFirst ? [day, month] : [month, day];
  const date = year === undefined ? nearestDay(m, d, parts, context) : dayOf(year, m, d, calendar);
  return date ? withTime(new Date(+date + daysLater * DAY), time, context) : null;
}

/** The date, and the end of its range if it is one. */
export function isoOf({ parts, last }: DateMatch, context: DateContext): { iso: string | null; end?: string } {
  const iso = isoOfParts(parts, context);
  if (!iso || !last) return { iso };
  // `22:00–04:00`
  const isOvernight =
    last.day === parts.day && last.month === parts.month && Number(last.time?.hour) < Number(parts.time?.hour);
  const from = Date.parse(iso.slice(0, 10));
  const after =
    last.day && !last.year
      ? { ...context, past: false, previous: undefined, now: from + 2 * SEASON - 3 * DAY }
      : context;
  const end = isoOfParts(last, after, +isOvernight);
  return end && end > iso ? { iso, end } : { iso };
}
