// From the parts of a date to ISO 8601, no more precise than the page was.
import type { Unit } from './date-words.ts';
import type { DateMatch, Time } from './dates.ts';

export interface Calendar {
  /** Of `03/04/24`. Undefined where nothing settles it. */
  readonly dayFirst?: boolean;
  /** In milliseconds. */
  readonly now?: number;
  readonly timezone?: string;
  /** Whether the dates are known to have passed, as a post's has, which gives `3 March` its year. */
  readonly past?: boolean;
}

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const LENGTHS: Partial<Record<Unit, number>> = { second: 1000, minute: MINUTE, hour: 60 * MINUTE };
const MOST_CLOCKS = 64;
const clocks = new Map<string, Intl.DateTimeFormat>();

const two = (number: number): string => String(number).padStart(2, '0');

/** The zone's offset at an instant, as `+01:00` or `Z`. */
function offsetAt(instant: number, timeZone = 'UTC'): string {
  if (timeZone === 'UTC') return 'Z';
  let clock = clocks.get(timeZone);
  if (!clock) {
    if (clocks.size >= MOST_CLOCKS) clocks.clear();
    clock = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    clocks.set(timeZone, clock);
  }
  return /[+-]\d\d:\d\d/.exec(clock.format(instant))?.[0] ?? 'Z';
}

const lengthOf = (offset: string): number => (offset === 'Z' ? 0 : -Date.parse(`1970-01-01T00:00${offset}`));
/** A date whose UTC fields are what the zone's clocks show. */
const wallClock = (instant: number, zone?: string): Date => new Date(instant + lengthOf(offsetAt(instant, zone)));

function withTime(day: Date, time: Time | undefined, zone: string | undefined): string {
  const date = `${day.getUTCFullYear()}-${two(day.getUTCMonth() + 1)}-${two(day.getUTCDate())}`;
  if (!time) return date;
  const local = `${date}T${two(time.hour)}:${two(time.minute)}${time.second === undefined ? '' : `:${two(time.second)}`}`;
  if (time.offset || !zone) return local + (time.offset ?? '');
  const wall = Date.parse(`${local}Z`);
  return local + offsetAt(wall - lengthOf(offsetAt(wall, zone)), zone);
}

function dayOf(year: number, month: number, day: number): Date | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 ? date : undefined;
}

function relativeIso(count: number, unit: Unit, time: Time | undefined, now: number, zone?: string): string {
  const length = LENGTHS[unit];
  if (length)
    return (
      wallClock(now - count * length, zone)
        .toISOString()
        .slice(0, 16) + offsetAt(now - count * length, zone)
    );
  const today = wallClock(now, zone);
  if (unit === 'year') return String(today.getUTCFullYear() - count);
  if (unit === 'month')
    return new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - count)).toISOString().slice(0, 7);
  return withTime(new Date(today.getTime() - count * (unit === 'week' ? 7 : 1) * DAY), time, zone);
}

export function isoOf({ parts, time }: DateMatch, { dayFirst, now, timezone, past }: Calendar): string | null {
  let day: Date | undefined;
  if (parts.form === 'relative')
    return now === undefined ? null : relativeIso(parts.count, parts.unit, time, now, timezone);
  if (parts.form === 'numeric') {
    const { first, second, year, mark } = parts;
    const isDayFirst = first > 12 || first === second || (second > 12 ? false : mark === '.' || dayFirst);
    if (isDayFirst !== undefined) day = isDayFirst ? dayOf(year, second, first) : dayOf(year, first, second);
  } else if (parts.day === undefined) return `${parts.year}-${two(parts.month)}`;
  else if (parts.year !== undefined) day = dayOf(parts.year, parts.month, parts.day);
  else if (past && now !== undefined) {
    const year = wallClock(now, timezone).getUTCFullYear();
    day = dayOf(Date.UTC(year, parts.month - 1, parts.day) > now + DAY ? year - 1 : year, parts.month, parts.day);
  }
  return day ? withTime(day, time, timezone) : null;
}
