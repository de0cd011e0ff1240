// Finds a date in a text. What `03/04/24` or `2 days ago` comes to is left to calendar.ts.
import {
  AGO_AFTER,
  AGO_BEFORE,
  DOUBTFUL_MONTHS,
  MONTHS,
  NEAR_DAYS,
  ONE,
  UNITS,
  type Unit,
  ZONES,
} from './date-words.ts';
import { anyOf, LETTERS, narrowed } from './words.ts';

export interface Time {
  readonly hour: number;
  readonly minute: number;
  readonly second?: number;
  /** `Z` or `+01:00`. */
  readonly offset?: string;
}

export type DateParts =
  | { readonly form: 'plain'; readonly year?: number; readonly month: number; readonly day?: number }
  /** `03/04/24`, whose day may come first or second. */
  | {
      readonly form: 'numeric';
      readonly first: number;
      readonly second: number;
      readonly year: number;
      readonly mark: string;
    }
  | { readonly form: 'relative'; readonly count: number; readonly unit: Unit };

export interface DateMatch {
  readonly start: number;
  readonly end: number;
  readonly parts: DateParts;
  readonly time?: Time;
}

// The patterns take any word for a month, and a map decides: that is much faster than hundreds of alternatives.
const WORD = `(?<![${LETTERS}])([${LETTERS}]{3,12})(?![${LETTERS}])\\.?`;
const DAY = '([0-3]?\\d)(?:st|nd|rd|th|er|º|\\.)?';
const YEAR = "((?:1[5-9]|20)\\d\\d|['’]\\d\\d)(?![\\d:])";
const UNIT = `([${LETTERS}]{1,10}|${anyOf([...UNITS.keys()].filter((unit) => unit > '\u3000'))})`;
const COUNT = `(\\d{1,3}|${anyOf(ONE)}(?= ))`;
const START = `(?<![${LETTERS}\\d])`;
const NO_NUMBER_BEFORE = '(?<![\\d.,/:$£€-])';

function fullYear(text?: string): number | undefined {
  if (text === undefined) return undefined;
  const year = Number(text.replace(/['’]/, ''));
  return year >= 100 ? year : year + (year < 69 ? 2000 : 1900);
}

function plain(year: string | undefined, month: number | undefined, day?: string): DateParts | undefined {
  if (!month || month > 12 || (day !== undefined && (Number(day) < 1 || Number(day) > 31))) return undefined;
  return { form: 'plain', year: fullYear(year), month, day: day === undefined ? undefined : Number(day) };
}

function named(year: string | undefined, name: string, day?: string): DateParts | undefined {
  const word = name.toLowerCase();
  if ((!year || !day) && (DOUBTFUL_MONTHS.test(word) || name === 'may')) return undefined;
  return plain(year, MONTHS.get(word), day);
}

function numeric([, first, mark, second, year]: string[]): DateParts | undefined {
  const [low, high] = [Math.min(+first, +second), Math.max(+first, +second)];
  // `1.2.10` is a version.
  if (low < 1 || low > 12 || high > 31 || (mark === '.' && (first + second + year).length < 6)) return undefined;
  return { form: 'numeric', first: +first, second: +second, year: fullYear(year) as number, mark };
}

function relative([, count, word]: string[]): DateParts | undefined {
  const unit = UNITS.get(word.toLowerCase());
  return unit && { form: 'relative', count: Number.isNaN(Number(count)) ? 1 : Number(count), unit };
}

/** `needs` is a quick test that spares most texts the pattern. The fuller spellings come first. */
interface Spelling {
  readonly needs: RegExp;
  readonly pattern: RegExp;
  readonly read: (groups: string[]) => DateParts | undefined;
}

const spelling = (needs: RegExp, pattern: string, read: Spelling['read']): Spelling => ({
  needs,
  pattern: new RegExp(pattern, 'gi'),
  read,
});

const MARKED = /\d[-/.] ?\d\d?[-/.] ?\d/;
const CJK = /[月월]/;
const MONTH_START = new RegExp(anyOf(new Set([...MONTHS.keys()].map((name) => name.slice(0, 3)))), 'i');
const AGO = new RegExp(anyOf([...AGO_BEFORE, ...AGO_AFTER]), 'i');
const NEAR_DAY = new RegExp(anyOf(NEAR_DAYS.keys()), 'i');

const SPELLINGS: readonly Spelling[] = [
  spelling(MARKED, `${NO_NUMBER_BEFORE}((?:1[5-9]|20)\\d\\d)([-/.]) ?(\\d\\d?)\\2 ?(\\d\\d?)(?![\\d/])`, (g) =>
    plain(g[1], +g[3], g[4]),
  ),
  spelling(
    MARKED,
    `${NO_NUMBER_BEFORE}(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?((?:1[5-9]|20)\\d\\d|\\d\\d)(?![\\d/]|[.-]\\d)`,
    numeric,
  ),
  spelling(CJK, '(?:(\\d{4}) ?[年년] ?)?(?<!\\d)(\\d\\d?) ?[月월](?: ?(\\d\\d?) ?[日일])?', (g) =>
    g[1] || g[3] ? plain(g[1], +g[2], g[3]) : undefined,
  ),
  spelling(
    MONTH_START,
    `(?<![\\d:])${DAY}(?: de | of |[ /-])?${WORD}(?:(?:,? | del? |[/-])${YEAR}|[/-](\\d\\d)(?!\\d))`,
    (g) => named(g[3] ?? g[4], g[2], g[1]),
  ),
  spelling(MONTH_START, `${WORD}[ -]${DAY}(?: ?[-–] ?\\d\\d?)?(?:, ?| |-)${YEAR}`, (g) => named(g[3], g[1], g[2])),
  spelling(MONTH_START, `${WORD} ${DAY}(?![\\d:${LETTERS}])`, (g) => named(undefined, g[1], g[2])),
  spelling(MONTH_START, `(?<![\\d:.,])${DAY}(?: de | of | )${WORD}`, (g) => named(undefined, g[2], g[1])),
  spelling(MONTH_START, `${WORD}(?:,? | de )${YEAR}`, (g) => named(g[2], g[1])),
  spelling(AGO, `${START}${COUNT}\\+? ?${UNIT}\\.? ?${anyOf(AGO_AFTER)}(?![${LETTERS}])`, relative),
  spelling(AGO, `${START}${anyOf(AGO_BEFORE)} ${COUNT} ?${UNIT}`, relative),
  // Alone or with a time: `Order today` and `Today's deal` are no dates.
  spelling(
    NEAR_DAY,
    `(?:^|(?<=posted |updated |[:,»·] )|${START}(?=\\S+ (?:\\S+ )?\\d\\d?:\\d\\d))(${NEAR_DAY.source})(?=$|,? ?(?:\\S{1,5} )?\\d\\d?:\\d\\d)`,
    (g) => ({
      form: 'relative',
      count: NEAR_DAYS.get(g[1].toLowerCase()) === 'today' ? 0 : 1,
      unit: 'day',
    }),
  ),
];

const TIME = new RegExp(
  '(?:T|\\.?,? ?(?:\\(.\\) ?)?(?:(?:at|um|à|a las|alle|às|om|kl\\.?|o|в|г\\.,?|[-–|@·•]) )?)(午前|午後|上午|下午|오전|오후)? ?' +
    '([0-2]?\\d)(?:[:h時]([0-5]\\d)分?(?::([0-5]\\d)(?:\\.\\d+)?)?|(?= ?[ap]m\\b))(?!\\d)(?: ?([ap])\\.?m\\b\\.?)?' +
    `(?: ?(?:(?:UTC|GMT)?([+-](?:0\\d|1[0-4])):?(00|30|45)(?! ?[ap]m)|(${anyOf(ZONES.keys())})\\b(?![+-]\\d)))?`,
  'iy',
);

/** `14:05, 3 May 2024` */
const TIME_BEFORE = /(?<![\d:-])\d\d?:\d\d(?: ?[ap]m)?(?:,| on| -)? $/i;
const LONGEST_TIME = 16;

function timeAt(text: string, index: number): { time: Time; end: number } | undefined {
  TIME.lastIndex = index;
  const match = TIME.exec(text);
  if (!match || Number(match[2]) > 23) return undefined;
  const [, half, hours, minute = '0', second, meridiem, offsetHours, offsetMinutes, zone = ''] = match;
  const afternoon = /p|後|下|후/i.test(meridiem ?? half ?? '');
  const hour = (meridiem ?? half) && Number(hours) <= 12 ? (Number(hours) % 12) + (afternoon ? 12 : 0) : Number(hours);
  // `10:00-12:00` is a span of time, where `10:00:00-05:00` and `T10:00-05:00` have an offset.
  const isOffset = offsetHours && (offsetHours[0] === '+' || second || /T\d|UTC|GMT/.test(match[0]));
  const offset = isOffset ? `${offsetHours}:${offsetMinutes}` : ZONES.get(zone.toLowerCase());
  return {
    time: { hour, minute: Number(minute), second: second ? Number(second) : undefined, offset },
    end: TIME.lastIndex,
  };
}

/** The text's most fully written date, with the time beside it. The text's white space must be tidy. */
export function findDate(source: string): DateMatch | undefined {
  const text = narrowed(source);
  let tested: RegExp | undefined;
  let passed = false;
  for (const { needs, pattern, read } of SPELLINGS) {
    if (needs !== tested) passed = needs.test(text);
    tested = needs;
    if (!passed) continue;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const parts = read(match);
      if (parts) {
        const clock = timeAt(text, pattern.lastIndex);
        if (clock) return { start: match.index, end: clock.end, parts, time: clock.time };
        const before = TIME_BEFORE.exec(text.slice(Math.max(0, match.index - LONGEST_TIME), match.index));
        const start = match.index - (before?.[0].length ?? 0);
        return { start, end: pattern.lastIndex, parts, time: before ? timeAt(text, start)?.time : undefined };
      }
      pattern.lastIndex = match.index + 1;
    }
  }
  return undefined;
}

export const hasDate = (text: string): boolean => findDate(text) !== undefined;
