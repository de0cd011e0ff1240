// The time of day.
import type { DateWords } from './words.ts';
import { zoneAt } from './zones.ts';

export interface Time {
  readonly hour: number;
  readonly minute: number;
  readonly second?: number;
  /** The zone that the text names, as `zoneAt` gives it. */
  readonly zone?: string;
}

/** A time, or two that make a span. */
export interface TimeMatch {
  readonly time: Time;
  readonly until?: Time;
  readonly length: number;
}

export const TO =
  '(?: ?[-–—~〜] ?| (?:to|until|till|through|bis(?: zum)?|au|à|al?|hasta el|até|t/m|tot|do|по|до) |から|至)';

/** Before the time may stand punctuation and two short words: `at`, `a las`, `г., в`, `午後`. */
const TIME = new RegExp(
  '^((?:[\\s.,|@·•–-]*[^\\s\\d.,|@·•–:-]{1,5}(?![a-z])){0,2}?[\\s.,|@·•–-]*)([0-2]?\\d)' +
    '(?:(?:[:h]|[時时点시] ?|\\.(?=\\d\\d ?(?:uhr|uur|h\\b|[ap]m|น)))([0-5]\\d)[分분]?(?::([0-5]\\d)(?:\\.\\d+)?)?|(?<=\\d\\d)h(?![a-z])|[時点시](?![間간])|(?= ?(?:[ap]\\.?m|uhr)\\b))(?!\\d)' +
    '(?: ?([ap])\\.? ?m\\b\\.?)?',
  'i',
);
const UNTIL = new RegExp(`^(?: Uhr)?${TO}(?=\\d)`, 'i');

function clockAt(text: string, words: DateWords): (TimeMatch & { half?: number }) | undefined {
  const match = TIME.exec(text);
  if (!match || Number(match[2]) > 23) return undefined;
  const [whole, lead, hours, minute = '0', second, meridiem] = match;
  const half = meridiem
    ? /p/i.test(meridiem)
      ? 12
      : 0
    : lead.length > 1
      ? words.halves.get(lead.trim().slice(-2))
      : undefined;
  const hour = half !== undefined && Number(hours) <= 12 ? (Number(hours) % 12) + half : Number(hours);
  const rest = text.slice(whole.length);
  // `10:00-12:00` is a span of time, where `10:00:00-05:00` and `T10:00-05:00` have an offset.
  const isSpan = /^ ?-\d(?!\d{3})/.test(rest) && !second && !/T\d/.test(whole);
  const named = isSpan ? undefined : zoneAt(rest);
  const time = { hour, minute: Number(minute), second: second ? Number(second) : undefined, zone: named?.zone };
  return { time, half, length: whole.length + (named?.length ?? 0) };
}

/** The time with which a text starts. */
export function timeAt(text: string, words: DateWords): TimeMatch | undefined {
  const first = clockAt(text, words);
  const gap = first && UNTIL.exec(text.slice(first.length));
  const last = gap && clockAt(text.slice(first.length + gap[0].length), words);
  if (!last) return first;
  // `7:00 – 9:00 PM`
  const isLate = first.half === undefined && last.half === 12 && first.time.hour + 12 <= last.time.hour;
  const time = {
    ...first.time,
    hour: first.time.hour + (isLate ? 12 : 0),
    zone: first.time.zone ?? last.time.zone,
  };
  const until = { ...last.time, zone: last.time.zone ?? time.zone };
  return { time, until, length: first.length + gap[0].length + last.length };
}
