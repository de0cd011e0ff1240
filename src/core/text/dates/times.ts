// The time of day, and its zone.

import { anyOf, byWord, LETTERS } from '../words.ts';
import type { DateWords } from './words.ts';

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

// The time zone that a text names after a time.

/** The names that mean one offset, or one region's clocks, nearly everywhere. */
const ZONES = byWord({
  Z: 'Z UTC GMT WET',
  '+01:00': 'CET MEZ WEST WAT',
  '+02:00': 'CEST MESZ EET SAST',
  '+03:00': 'EEST MSK МСК EAT',
  '+05:00': 'PKT',
  '+07:00': 'ICT WIB',
  '+08:00': 'HKT SGT MYT PHT AWST WITA',
  '+09:00': 'JST KST',
  '+09:30': 'ACST',
  '+10:00': 'AEST',
  '+10:30': 'ACDT',
  '+11:00': 'AEDT',
  '+12:00': 'NZST',
  '+13:00': 'NZDT',
  '-03:00': 'BRT ADT',
  '-04:00': 'EDT',
  '-05:00': 'EST CDT',
  '-06:00': 'MDT',
  '-07:00': 'MST PDT',
  '-08:00': 'PST AKDT',
  '-09:00': 'AKST',
  '-10:00': 'HST',
  'America/New_York': 'ET EASTERN',
  'America/Chicago': 'CT CENTRAL',
  'America/Denver': 'MT MOUNTAIN',
  'America/Los_Angeles': 'PT PACIFIC',
  'Europe/London': 'UK',
});

/** The names whose offset depends on the place, which is a country's code or a zone of the tz database. */
const BY_PLACE: Readonly<Record<string, Readonly<Record<string, RegExp>>>> = {
  IST: { '+05:30': /^IN$|Kolkata|Calcutta/, '+01:00': /^IE$|Dublin/, '+02:00': /^IL$|Jerusalem/ },
  CST: { '-06:00': /^(?:US|CA|MX)$|^America\/(?!Havana)/, '+08:00': /^(?:CN|TW)$|Shanghai|Taipei/ },
  BST: { '+01:00': /^(?:GB|UK)$|London/, '+06:00': /^BD$|Dhaka/ },
  AST: { '-04:00': /^(?:US|CA|PR)$|^America\//, '+03:00': /^(?:SA|QA|KW|BH|IQ)$|Riyadh|Qatar/ },
  GST: { '+04:00': /^(?:AE|OM)$|Dubai/ },
  PST: { '+08:00': /^PH$/, '+05:00': /^PK$/ },
  EST: { '+10:00': /^AU$/ },
};

const KNOWN = anyOf([...ZONES.keys(), ...Object.keys(BY_PLACE)]);
const LEAD = '^(?: ?(?:[Uu]hr|uur|hrs?|h)\\b)?,? ?(\\()?';
const END = `(?![${LETTERS}\\d])`;
/** `+02:00`, `-0500`, `GMT+2` and `UTC−3:30`. `+2` alone may be a count of days. */
const OFFSET = new RegExp(
  `${LEAD}(?:(?:UTC|GMT) ?|(?=[+−-]\\d\\d:?\\d\\d)|(?<=:\\d\\d|^)(?=[+-]\\d\\d$))([+−–-])(0?\\d|1[0-4])(?::?(00|30|45))?(?![\\d:]| ?[ap]m)`,
  'i',
);
const NAME = new RegExp(
  `${LEAD}(${[
    '(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)(?:/[A-Za-z_-]+){1,2}',
    '(?![Ll]ocal|Start|End|Run)(?:[A-Z][A-Za-z.]+ ){1,3}[Tt]ime(?!:)',
    '(?:Eastern|Central|Mountain|Pacific)(?! ?[A-Za-z])',
    '[ECMP]\\.T\\.',
    `(?!EASTERN|CENTRAL|MOUNTAIN|PACIFIC)${KNOWN}`,
    // In lower case, `et`, `est` and `ist` are words, unless they end the text.
    `utc|gmt|${KNOWN.toLowerCase()}(?= ?(?:$|[,.)|–-]))`,
    // Most other abbreviations end in the T of `time`.
    '(?!SAT|OCT|SEPT|OUT)[A-Z]{2,3}T',
  ].join('|')})${END}`,
);
/** `Pacific Standard Time` is `PST`, and `Central European Time` is `CET`. */
const SPELT_OUT =
  /^(?:(?:Eastern|Central|Mountain|Pacific) (?:Standard|Daylight)|(?:Central|Eastern) European(?: Summer)?|British Summer|Greenwich Mean) Time$/i;

function nameOf(written: string): string {
  if (written.includes('/')) return written;
  const name = SPELT_OUT.test(written) ? written.replace(/\B\w| /g, '') : written.replace(/\.| time$/gi, '');
  return name.toUpperCase();
}

/** The zone with which a text starts: an offset such as `+02:00`, or a name such as `ET`, known or not. */
export function zoneAt(text: string): { zone: string; length: number } | undefined {
  const offset = text === '' ? null : OFFSET.exec(text);
  const match = offset ?? NAME.exec(text);
  if (!match) return undefined;
  const [whole, bracket, name, hours, minutes = '00'] = match;
  const zone = offset ? `${name === '+' ? '+' : '-'}${hours.padStart(2, '0')}:${minutes}` : nameOf(name);
  return { zone, length: whole.length + Number(bracket !== undefined && text[whole.length] === ')') };
}

/**
 * An offset, or a zone of the tz database. Undefined where nothing settles the name.
 * `places` are countries and zones, the most trusted first.
 */
export function settledZone(zone: string, places: readonly string[]): string | undefined {
  if (/^[+-]|\//.test(zone)) return zone;
  const meanings = Object.entries(BY_PLACE[zone] ?? {});
  const local = places.flatMap((place) => meanings.filter(([, where]) => where.test(place)));
  return local.at(0)?.[0] ?? ZONES.get(zone);
}
