// Finds a date in a text. What `03/04/24` or `2 days ago` comes to is left to calendar.ts.
import { LETTERS, narrowed } from '../words.ts';
import { type Time, TO, timeAt, zoneAt } from './times.ts';
import { type Ago, COMMON_LATIN, type DateWords, dateWordsOf, languagesOfScript, type Month } from './words.ts';

/** As much as the text says. */
export interface DateParts extends Partial<Month> {
  readonly year?: number;
  readonly day?: number;
  /** `03/04`: `day` is the first number and `month` the second, but they may be meant the other way round. */
  readonly mayBeSwapped?: boolean;
  /** `14 Feb 21 High Street`: the number after the month may or may not be the year. */
  readonly isYearInDoubt?: boolean;
  readonly weekday?: number;
  readonly ago?: Ago;
  readonly time?: Time;
}

export interface DateMatch {
  readonly start: number;
  readonly end: number;
  readonly parts: DateParts;
  /** The other end of a range. */
  readonly last?: DateParts;
}

const DAY = '([0-3]?\\d)(?:st|nd|rd|th|er|º|\\.(?!\\d)| ?[日일号])?';
const YEAR = "((?:1[3-9]|2[05])\\d\\d|['’]\\d\\d)";
/** Punctuation, and a short word such as `de`, `năm` or `พ.ศ.`. */
const GAP = '[\\s.,،/-]{0,3}(?:[^\\s\\d,:|()–—-]{1,4}[\\s,]{0,2})??';
const DAY_BEFORE = new RegExp(`(?<![\\d:#a-z]|\\d[.,])${DAY}(?: d[ei] | of | ב| ta’ |-?[a-zа-я]{1,2} |[ /-])?$`, 'i');
const DAY_AFTER = new RegExp(`^\\.?[ -]?${DAY}(?![\\d:${LETTERS}]|[.,]\\d\\d?\\b)`, 'i');
const YEAR_AFTER = new RegExp(`^(?:${GAP}${YEAR}(?!:?\\d)|[/-](\\d\\d)(?![\\d:]))`);
const YEAR_BEFORE =
  /(?<!\d)(?:((?:19|20)\d\d)(?:[.,-]|(?: ?[^\s\d,:|–—-]{1,6}|\. gada|-\p{L})\.?,?)? ?|(\D{0,2})(\d{1,3}|元)[年년] ?)$/u;
/** `14 Feb 21`, and not an hour, a count, or another day as in `Feb 14, 21 and 28`. */
const SHORT_YEAR = new RegExp(
  `^\\.?,? ?(\\d\\d)(?![\\d:%a-z]|[.,]\\d|(?:,| &| and) \\d\\d?(?:$|[ ,](?![ap]m))|${TO}\\d\\d?(?:$| ?(?:[ap]m|uhr|uur|h)\\b)|` +
    ' (?:h|hrs?|uhr|uur|[ap]\\.?m|noon|min\\w*|[ck]omment\\w*|repl\\w+|views?|likes?)\\b)',
  'i',
);
/** What follows a date that has ended: punctuation, a time, or a word such as `at`. */
const AFTER_DATE = new RegExp(
  `^(?:$|[.,;)\\]]| ?[|·•(@г]|${TO}| (?:at|by|um|von) | \\d\\d?(?:[:.h]\\d\\d| ?[ap]m))`,
  'i',
);
const NUMERIC =
  /(?<![\d.,/:$£€]|[\da-z]-)(?:((?:1[3-9]|2[05])\d\d)([-/.]) ?(\d\d?)\2 ?(\d\d?)(?![\d/])|(\d\d?)\u200f?([-/.]) ?(\d\d?)(?:\u200f?\6 ?((?:1[3-9]|2[05])\d\d|(?<! )\d\d(?![:.]\d))(?![\d/]|\.\d|-\d{3})|(\.)?(?![\d/%]|[.,]\d)))/g;
const DAY_TO = new RegExp(`(?<![\\d:.,/])${DAY}${TO}$`, 'i');
const MONTH_TO = new RegExp(`([${LETTERS}]{3,})\\.?${TO}$`, 'i');
const TO_DAY = new RegExp(`^${TO}${DAY}(?![\\d:.月월]| ?(?:[ap]m|uhr|h)\\b)`, 'i');
const RANGE_GAP = new RegExp(`^\\.?(?: Uhr)?${TO}(?:[${LETTERS}]{2,10}\\.?,? )?$`, 'i');
/** `14:05, 3 May 2024` */
const TIME_BEFORE = /(?<![\d:-])\d\d?:\d\d(?: ?[ap]m)?(?:,| on| -)? $/i;
const BEFORE_NAMED_DAY = /(?:^|posted |updated |[:,»·] )$/i;
const SHORT_AGO = /(?:^|[·•|] |ed )\d\d?(?:[mhdwy]|mo|min|hr|yr)$/;
const HAS_YEAR = /[a-zA-ZÀ-ž]{3}.{1,9}(?:19|20)\d\d\b|\b20\d\d\. [a-z]{3}/;
/** Short names of months that are also common words, as in `5 out of 5`. They count only with a day and a year. */
const DOUBTFUL =
  /^(?:may|ago|set|sett|out|gen|mag|list?|lip|sie|mart|sty|pro|pros|led|ara|des|hel|hei|elo|maa|tam|ian|kas|nis)$/i;
const AFTER_TUESDAY = /^mar\.? \d\d?(?:er|\.)? (?:de )?(\p{L}{3,})\.?(?! ?\d\d?(?![\d:h]))(,? \d{4})?/iu;
const REACH = 28;
/** Of a text that may be a date without a year, in a language that nothing names. */
const LONGEST_FOREIGN = 32;

function yearOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const year = Number(text.replace(/['’]/, ''));
  return year >= 100 ? year : year + (year < 69 ? 2000 : 1900);
}

const isDay = (day: number | undefined): boolean => day === undefined || (day >= 1 && day <= 31);

/** The day and the year round a month's name. */
function namedDate(text: string, { 0: name, index }: RegExpExecArray, words: DateWords): DateMatch | undefined {
  let [start, end] = [index, index + name.length];
  const takeBefore = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(text.slice(Math.max(0, start - REACH), start));
    start -= match?.[0].length ?? 0;
    return match;
  };
  const takeAfter = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(text.slice(end, end + REACH));
    end += match?.[0].length ?? 0;
    return match;
  };
  const rest = text.slice(end, end + REACH);
  const dayFollows = DAY_AFTER.exec(rest);
  // `Mar 25 Sep 2012` is a Tuesday in French, Spanish and Italian.
  const [, next, nextYear] = (dayFollows && AFTER_TUESDAY.exec(name + rest)) || [];
  if (next && (nextYear || words.months.get(next))) return undefined;
  const isMonthFirst =
    dayFollows && (/^\d/.test(name) || /^,? ?(?:\d{4}|['’]\d\d)/.test(rest.slice(dayFollows[0].length)));
  const dayBefore = isMonthFirst ? null : takeBefore(DAY_BEFORE);
  const day = (dayBefore ?? takeAfter(DAY_AFTER))?.[1];
  const lastDay = day && !dayBefore ? Number(takeAfter(TO_DAY)?.[1]) : 0;
  const after = /^\d/.test(name) && name.length < 5 ? null : takeAfter(YEAR_AFTER);
  const before = after || (!day && !/^\d/.test(name)) ? null : takeBefore(YEAR_BEFORE);
  const era = before?.[2] ? words.eras.get(before[2]) : undefined;
  const month = words.months.get(name);
  const short =
    day && !after && !before && !/^\d/.test(name) && !month?.calendar ? takeAfter(SHORT_YEAR)?.[1] : undefined;
  // Thai pages count from the Buddhist era, which is in its 26th century.
  const century = /^[\u0e00-\u0e7f]/.test(name) ? '25' : '';
  const isYearInDoubt = short !== undefined && !century && !AFTER_DATE.test(text.slice(end, end + REACH));
  const written = after?.[1] ?? after?.[2] ?? before?.[1] ?? (before?.[3]?.length === 2 ? before[3] : undefined);
  const year = era ? era + (Number(before?.[3]) || 1) : yearOf(short && !isYearInDoubt ? century + short : written);
  // The letters before a year are part of the date only where they name an era.
  if (!era) start += before?.[2]?.length ?? 0;
  if (!(day && year) && (!(day || year) || (DOUBTFUL.test(name) && name !== 'May' && name !== 'MAY' && !words.isOwn)))
    return undefined;
  const parts = { ...month, year, isYearInDoubt, day: day ? Number(day) : undefined };
  if (!parts.month || !isDay(parts.day)) return undefined;
  return { start, end, parts, last: lastDay > Number(day) ? { ...parts, day: lastDay } : undefined };
}

function numericDate(text: string, match: RegExpExecArray, words: DateWords): DateMatch | undefined {
  const [whole, , , , , first, mark, second, written, dot] = match;
  const startsWithYear = words.isYearFirst && first?.length === 2 && written?.length === 2 && Number(second) <= 12;
  const [isoYear, isoMonth, isoDay] = startsWithYear ? [first, second, written] : [match[1], match[3], match[4]];
  const [start, end] = [match.index, match.index + whole.length];
  const year = yearOf(isoYear ?? written);
  const calendar = year !== undefined && year < 1500 ? words.calendar : undefined;
  let [day, month] = isoYear ? [+isoDay, +isoMonth] : [+first, +second];
  if (!isoYear && month > 12 && mark !== '.') [day, month] = [month, day];
  if (month < 1 || month > 12 || !isDay(day)) return undefined;
  // `1.2.10` is a version.
  if (mark === '.' && written && (first + second + written).length < 6) return undefined;
  if (year === undefined && !(dot && mark === '.')) {
    // `06-29` and `24/09` are dates alone, before a time or after a weekday. `15.08` is one only after a weekday.
    const isAlone = mark !== '.' && whole.length === 5 && /^(?:$|,? \d\d?:\d\d)/.test(text.slice(end)) && start === 0;
    const hasWeekday =
      words.weekdayBefore.test(text.slice(0, start).slice(-REACH)) || words.weekdayAfter.test(text.slice(end));
    if (
      !isAlone &&
      (!hasWeekday || (mark !== '/' && whole.length < 5) || /^ ?(?:uhr|h\b|[ap]m|[-–] ?\d)/i.test(text.slice(end)))
    )
      return undefined;
  }
  const mayBeSwapped = !isoYear && mark !== '.' && day <= 12 && day !== month;
  return { start, end, parts: { year, month, day, calendar, mayBeSwapped } };
}

/** `3 days ago`, `2y`, `Yesterday` and `Friday at 9:07`. `Order today` and `Today's deal` are no dates. */
function relativeDate(text: string, words: DateWords): DateMatch | undefined {
  const short = SHORT_AGO.exec(text);
  const phrase = words.agoIn(short ? `${text} ago` : text);
  if (phrase) {
    const { start, ago } = phrase;
    const end = Math.min(phrase.end, text.length);
    const isAlone = end === text.length && BEFORE_NAMED_DAY.test(text.slice(0, start));
    if (phrase.isCounted || isAlone || timeAt(text.slice(end), words)) return { start, end, parts: { ago } };
  }
  const name = /^(\S+?)[.,]? (?:\S{1,3} )?\d\d?:\d\d/.exec(text)?.[1];
  const weekday = name && name.length > 3 ? words.weekdays.get(name) : undefined;
  return name && weekday !== undefined ? { start: 0, end: name.length, parts: { weekday } } : undefined;
}

/** With the weekday and the time that stand beside it. */
function completed(text: string, { start, end, parts, last }: DateMatch, words: DateWords): DateMatch {
  const lead = text.slice(Math.max(0, start - REACH), start);
  const after = words.weekdayAfter.exec(text.slice(end, end + REACH));
  const name = (words.weekdayBefore.exec(lead) ?? after)?.[1];
  const weekday = name ? words.weekdays.get(name) : parts.weekday;
  const from = end + (after?.[0].length ?? 0);
  const clock = timeAt(text.slice(from, from + 2 * REACH), words);
  const earlier = clock ? undefined : TIME_BEFORE.exec(lead)?.[0];
  const time = (earlier ? timeAt(earlier, words) : clock)?.time;
  // `14:05, 3 May 2024 (UTC)`
  const named = earlier ? zoneAt(text.slice(end, end + REACH)) : undefined;
  return {
    start: start - (earlier?.length ?? 0),
    end: clock ? from + clock.length : end + (named?.length ?? 0),
    parts: { ...parts, weekday, time: time && named ? { ...time, zone: named.zone } : time },
    last: clock?.until ? { ...(last ?? parts), time: clock.until } : last,
  };
}

/** With this zone, unless its time names one. */
export const inZone = (parts: DateParts, zone: string | undefined): DateParts =>
  zone && parts.time && !parts.time.zone ? { ...parts, time: { ...parts.time, zone } } : parts;

/** Each end of a range has what only the other says: `Feb 1 – Jun 7, 2026`. */
function rangeOf(first: DateMatch, second: DateMatch): DateMatch {
  const [a, b] = [first.parts, second.last ?? second.parts];
  const turn = (a.month ?? 0) > (b.month ?? 0) && !a.mayBeSwapped && !b.mayBeSwapped ? 1 : 0;
  const zone = a.time?.zone ?? b.time?.zone;
  return {
    start: first.start,
    end: second.end,
    parts: { ...inZone(a, zone), year: a.year ?? (b.year && b.year - turn) },
    last: { ...inZone(b, zone), year: b.year ?? (a.year && a.year + turn) },
  };
}

const fullness = ({ parts }: DateMatch): number => (parts.day ? 2 : 0) + (parts.year ? 1 : 0);

function dateIn(text: string, words: DateWords): DateMatch | undefined {
  const found: DateMatch[] = [];
  for (const [pattern, read] of /\d/.test(text)
    ? ([
        [NUMERIC, numericDate],
        [words.month, namedDate],
      ] as const)
    : []) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const date = read(text, match, words);
      if (date) found.push(completed(text, date, words));
    }
  }
  if (found.length === 0) {
    const relative = relativeDate(text, words);
    return relative && completed(text, relative, words);
  }
  const best = found.reduce((a, b) => (fullness(b) > fullness(a) ? b : a));
  const leadsTo = (a: DateMatch, b: DateMatch): boolean =>
    a.end < b.start && RANGE_GAP.test(text.slice(a.end, b.start));
  for (const other of found) {
    if (leadsTo(other, best)) return rangeOf(other, best);
    if (leadsTo(best, other)) return rangeOf(best, other);
  }
  // `February – June 2026`
  const since = best.parts.day ? null : MONTH_TO.exec(text.slice(0, best.start).slice(-REACH));
  const month = since && words.months.get(since[1]);
  if (month) return rangeOf({ start: best.start - since[0].length, end: best.start, parts: month }, best);
  // `1–7 June 2026`
  const from = /\d/.test(text[best.start]) ? DAY_TO.exec(text.slice(0, best.start).slice(-REACH)) : null;
  if (!from || !(Number(from[1]) < Number(best.parts.day)) || best.parts.mayBeSwapped) return best;
  const parts = { ...best.parts, day: Number(from[1]), weekday: undefined };
  return { start: best.start - from[0].length, end: best.end, parts, last: best.last ?? best.parts };
}

/**
 * The text's most fully written date, with its time. The text's white space must be tidy. `locales` are the page's, with
 * spaces between them. Other common languages are tried where there are none, or where the text shows a year.
 */
export function findDate(source: string, locales = ''): DateMatch | undefined {
  const text = narrowed(source);
  const ofScript = languagesOfScript(text);
  const found = dateIn(text, dateWordsOf(ofScript ? `${locales} ${ofScript}` : locales));
  const mayBeForeign =
    !ofScript &&
    !found?.parts.year &&
    ((!found && locales === '' && text.length <= LONGEST_FOREIGN) || HAS_YEAR.test(text));
  return (mayBeForeign && dateIn(text, dateWordsOf(COMMON_LATIN))) || found;
}

export const isWeekday = (text: string, locales: string): boolean =>
  dateWordsOf(locales).weekdays.get(text) !== undefined;

export const hasDate = (text: string): boolean => findDate(text) !== undefined;
