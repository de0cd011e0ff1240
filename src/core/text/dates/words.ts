// The words of dates, from `Intl`: months, weekdays, eras, halves of the day, and phrases such as `3 days ago`.
import { LRUCache } from 'lru-cache';
import { anyOf, LETTERS, wordSet } from '../words.ts';

export const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
export type Unit = (typeof UNITS)[number];

export interface Month {
  readonly month: number;
  /** An `Intl` calendar, where it is not the Gregorian. */
  readonly calendar?: string;
}

export interface Ago {
  readonly count: number;
  readonly unit: Unit;
}

/** What one language says. A weekday counts from Sunday, and an era has the year before its first. */
interface Language {
  readonly months: [string, Month][];
  readonly weekdays: [string, number][];
  readonly eras: [string, number][];
  /** Each with the hour at which it starts. */
  readonly halves: [string, number][];
  /** `vor # Tagen`, whose count is left to the text, or `gestern`. */
  readonly phrases: [string, Ago][];
}

const DAY = 86_400_000;
const SUNDAY = Date.UTC(2024, 0, 7);
/** One for each plural form that a language may have. */
const COUNTS = [1, 2, 3, 5, 11, 21];
const ERAS: Readonly<Record<string, string>> = { ja: 'japanese', zh: 'roc', 'zh-TW': 'roc' };
export const YEAR_FIRST_LANGUAGES = wordSet('ja zh ko hu');
const ARABIC_CALENDARS = ['persian', 'islamic-umalqura'];

const range = (length: number): number[] => [...Array(length).keys()];
const partOf = (format: Intl.DateTimeFormat, time: number, type: string): string =>
  format.formatToParts(time).find((part) => part.type === type)?.value ?? '';

/** Written out, since most pages need no other language, and the first use of `Intl` takes longer than a page. */
const ENGLISH: Language = {
  months: 'january february march april may june july august september october november december'
    .split(' ')
    .map((name, i) => [name, { month: i + 1 }]),
  weekdays: 'sunday monday tuesday wednesday thursday friday saturday'.split(' ').map((name, i) => [name, i]),
  eras: [],
  halves: [],
  phrases: [
    ...['s sec', 'm min', 'h hr', 'd', 'w wk', 'mo', 'y yr'].flatMap((short, i) =>
      [UNITS[i], ...short.split(' ')].flatMap((word) =>
        [`# ${word}. ago`, ...(word.length > 1 ? [`# ${word}s. ago`] : [])].map((phrase): [string, Ago] => [
          phrase,
          { count: 1, unit: UNITS[i] },
        ]),
      ),
    ),
    ...['tomorrow', 'today', 'yesterday'].map((word, i): [string, Ago] => [word, { count: i - 1, unit: 'day' }]),
  ],
};

/** A month's name alone, and beside a day, where many languages inflect it. */
function monthsOf(locale: string, calendar?: string): Language['months'] {
  const formatOf = (options: Intl.DateTimeFormatOptions, tag = locale): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(tag, {
      ...options,
      calendar: calendar ?? 'gregory',
      numberingSystem: 'latn',
      timeZone: 'UTC',
    });
  const numbers = calendar && formatOf({ month: 'numeric' }, 'en');
  const times = numbers ? range(14).map((i) => SUNDAY + 28 * i * DAY) : range(12).map((i) => Date.UTC(2024, i, 15));
  return (['long', 'short'] as const).flatMap((month) => {
    const [alone, withDay] = [formatOf({ month }), formatOf({ month, day: 'numeric' })];
    return times.flatMap((time, i) => {
      const value = { month: numbers ? Number(partOf(numbers, time, 'month')) : i + 1, calendar };
      return [alone.format(time), partOf(withDay, time, 'month')].map((name): [string, Month] => [name, value]);
    });
  });
}

function phrasesOf(locale: string): Language['phrases'] {
  const named = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  const days = [-1, 0, 1, 2].map((count): [string, Ago] => [named.format(-count, 'day'), { count, unit: 'day' }]);
  const counted = (['long', 'short'] as const).flatMap((style) => {
    const format = new Intl.RelativeTimeFormat(locale, { style });
    return UNITS.flatMap((unit) =>
      COUNTS.map((count): [string, Ago] => [format.format(-count, unit), { count, unit }]),
    );
  });
  return [...days, ...counted].map(([phrase, ago]) => [phrase.replace(/\p{Nd}+/u, '#'), ago]);
}

function languageOf(locale: string): Language {
  const formatOf = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  const months = monthsOf(locale);
  const others = /[\u0600-\u06ff]/.test(months[0][0]) ? ARABIC_CALENDARS : [];
  const eras = ERAS[locale] && formatOf({ calendar: ERAS[locale], era: 'long', year: 'numeric' });
  return {
    months: [...months, ...others.flatMap((calendar) => monthsOf(locale, calendar))],
    weekdays: (['long', 'short'] as const).flatMap((weekday) => {
      const format = formatOf({ weekday });
      return range(7).map((day): [string, number] => [format.format(SUNDAY + day * DAY), day]);
    }),
    eras: eras
      ? [1950, 2000, 2020].map((year) => {
          const time = Date.UTC(year, 6);
          return [partOf(eras, time, 'era'), year - Number(partOf(eras, time, 'year'))];
        })
      : [],
    halves: [false, true].flatMap((isFlexible) => {
      const clock = formatOf({ hour: 'numeric', hourCycle: 'h12', dayPeriod: isFlexible ? 'long' : undefined });
      return [9, 15, 20].map((hour): [string, number] => [
        partOf(clock, SUNDAY + (hour * DAY) / 24, 'dayPeriod'),
        hour < 12 ? 0 : 12,
      ]);
    }),
    phrases: phrasesOf(locale),
  };
}

const keyOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s.]|\u0307|^0|(?<=\D)0/g, '')
    .replaceAll('’', "'");
const isWorded = (name: string): boolean => /[^\d\s.#-]/.test(name);
const SPACED = new RegExp(`^[${LETTERS}]{4,}$`);

/** Pages also cut a name to three or four letters, and leave out its accents. */
function withShortForms<Value>(names: [string, Value][]): [string, Value][] {
  const forms = (name: string): string[] =>
    SPACED.test(name) ? [name.slice(0, 3), name.slice(0, 4), name.normalize('NFD').replace(/\p{M}/gu, '')] : [];
  return [...names, ...names.flatMap(([name, value]) => forms(name).map((form): [string, Value] => [form, value]))];
}

/** For any of these names as a whole word, with or without its spaces and dots. */
function patternOf(names: readonly string[]): string {
  const plain = names
    .filter(isWorded)
    .map((name) => name.replace(/\.$/, '').replace(/^[^İ]+/, (start) => start.toLowerCase()));
  const words = anyOf(new Set(plain))
    .replace(/\s/g, ' ')
    .replace(/ |\\\./g, '$&?')
    .replace(/\d+/g, '(?<!\\d)0?$&(?!\\d) ?')
    .replaceAll('’', "['’]");
  return plain.length === 0 ? '(?!)' : `(?<![${LETTERS}])${words}(?![${LETTERS}])`;
}

/** Names with what they mean. Of two meanings the first holds. */
class Names<Value> {
  readonly all: readonly string[];
  private readonly values = new Map<string, Value>();

  constructor(names: readonly [string, Value][]) {
    this.all = names.map(([name]) => name);
    for (const [name, value] of names.toReversed()) if (isWorded(name)) this.values.set(keyOf(name), value);
  }

  get(name: string): Value | undefined {
    return this.values.get(keyOf(name));
  }
}

const ONE = anyOf('a an one einem einer un une una um uma een en ett'.split(' '));
const COUNT = new RegExp(`(?<!\\d)\\d{1,3}(?!\\d)\\+?|(?<![${LETTERS}])${ONE}(?= )`, 'gi');

/** The `2 years` of `2 years 1 month ago`. */
const LARGER_COUNT = /(?<!\d)(\d{1,3})( ?\p{L}+),? (?:and )?$/u;
/** How many of the next smaller unit each one has. A month has no fixed number of weeks. */
const PARTS_OF: Partial<Record<Unit, number>> = { minute: 60, hour: 60, day: 24, week: 7, year: 12 };

/** In the smaller unit where that is exact, and otherwise the larger alone. */
function summed(larger: Ago, smaller: Ago): Ago {
  const parts = UNITS[UNITS.indexOf(larger.unit) - 1] === smaller.unit && PARTS_OF[larger.unit];
  return parts ? { count: larger.count * parts + smaller.count, unit: smaller.unit } : larger;
}

/** The words of several languages and English. Each pattern captures the name. */
export class DateWords {
  /** That of a year such as 1404. */
  readonly calendar: string;
  /** Whether the page is known to be in one of the languages other than English. */
  readonly isOwn: boolean;
  /** Whether `21/02/14` starts with its year. */
  readonly isYearFirst: boolean;
  readonly months: Names<Month>;
  readonly month: RegExp;
  readonly weekdays: Names<number>;
  readonly weekdayBefore: RegExp;
  readonly weekdayAfter: RegExp;
  readonly eras: Names<number>;
  readonly halves: Names<number>;
  private readonly phrases: Names<Ago>;
  private readonly namedDay: RegExp;
  private readonly beforeCount: RegExp;
  private readonly afterCount: RegExp;

  constructor(locales: readonly string[]) {
    const foreign = locales.filter((locale) => !/^en\b/.test(locale));
    const supported = foreign.length === 0 ? [] : Intl.DateTimeFormat.supportedLocalesOf(foreign);
    const all = [...supported.map((locale) => languages.memo(locale)), ENGLISH];
    this.isOwn = foreign.length > 0 && locales.join(' ') !== COMMON_LATIN;
    this.isYearFirst = YEAR_FIRST_LANGUAGES.has(locales[0]?.split('-')[0]);
    this.calendar = ARABIC_CALENDARS[+(locales[0]?.startsWith('ar') === true)];
    this.months = new Names(withShortForms(all.flatMap(({ months }) => months)).concat([['mrz', { month: 3 }]]));
    this.month = new RegExp(patternOf(this.months.all), 'gi');
    this.weekdays = new Names(withShortForms(all.flatMap(({ weekdays }) => weekdays)));
    const weekday = patternOf(this.weekdays.all);
    this.weekdayBefore = new RegExp(`(${weekday})[\\s.,]*(?:den |the |ngày |ที่ )?$`, 'i');
    this.weekdayAfter = new RegExp(`^[\\s,]*[(（]?(${weekday})(?:[)）]|$|(?=,? \\d\\d?:))`, 'i');
    this.eras = new Names(all.flatMap(({ eras }) => eras));
    this.halves = new Names(all.flatMap(({ halves }) => halves));
    const phrases = all.flatMap((language) => language.phrases);
    const sideOf = (side: number, length: number): string =>
      patternOf(
        phrases
          .map(([phrase]) => phrase.split('#'))
          .flatMap((sides) => (sides.length === length ? sides[side].trim() : [])),
      );
    this.phrases = new Names(phrases);
    this.namedDay = new RegExp(sideOf(0, 1), 'i');
    this.beforeCount = new RegExp(`${sideOf(0, 2)} ?$`, 'i');
    this.afterCount = new RegExp(`^ ?${sideOf(1, 2)}`, 'i');
  }

  /** The first phrase such as `3 days ago`, or else one such as `yesterday`. */
  agoIn(text: string): { start: number; end: number; ago: Ago; isCounted: boolean } | undefined {
    for (const { 0: count, index } of text.matchAll(COUNT)) {
      const after = this.afterCount.exec(text.slice(index + count.length))?.[0] ?? '';
      for (const before of after
        ? [this.beforeCount.exec(text.slice(Math.max(0, index - 12), index))?.[0] ?? '', '']
        : []) {
        const unit = this.phrases.get(`${before}#${after}`)?.unit;
        const ago = unit && { count: /^\d/.test(count) ? Number.parseInt(count, 10) : 1, unit };
        if (!ago) continue;
        const [lead = '', more, word] = LARGER_COUNT.exec(text.slice(Math.max(0, index - 24), index)) ?? [];
        const larger = lead && this.phrases.get(`#${after.replace(/ ?\p{L}+/u, word)}`)?.unit;
        const end = index + count.length + after.length;
        return larger && UNITS.indexOf(larger) > UNITS.indexOf(ago.unit)
          ? { start: index - lead.length, end, ago: summed({ count: +more, unit: larger }, ago), isCounted: true }
          : { start: index - before.length, end, ago, isCounted: true };
      }
    }
    const named = this.namedDay.exec(text);
    const ago = named && this.phrases.get(named[0]);
    return ago ? { start: named.index, end: named.index + named[0].length, ago, isCounted: false } : undefined;
  }
}

const languages = new LRUCache<string, Language>({ max: 100, memoMethod: languageOf });
const known = new LRUCache<string, DateWords>({
  max: 200,
  memoMethod: (locales) => new DateWords(locales.split(' ').filter(Boolean)),
});

/** `locales` are BCP 47 tags with spaces between them, the likeliest first. */
export const dateWordsOf = (locales: string): DateWords => known.memo(locales);

const BY_SCRIPT: readonly (readonly [RegExp, string])[] = [
  [/[\u0400-\u04ff]/, 'ru uk bg sr'],
  [/[\u3040-\u9fff]/, 'ja zh zh-TW'],
  [/[\uac00-\ud7af]/, 'ko'],
  [/[\u0600-\u06ff]/, 'ar ar-SY ar-DZ fa'],
  [/[\u0370-\u03ff]/, 'el'],
  [/[\u0590-\u05ff]/, 'he'],
  [/[\u0900-\u097f]/, 'hi'],
  [/[\u0980-\u09ff]/, 'bn'],
  [/[\u0e00-\u0e7f]/, 'th'],
];
export const COMMON_LATIN = 'de de-AT fr es it pt nl pl sv da cs tr fi hu ro id vi';

/** The common languages of a text's script, unless that is Latin. */
export const languagesOfScript = (text: string): string | undefined =>
  /[\u0370-\u1cff\u3040-\ud7af]/.test(text) ? BY_SCRIPT.find(([script]) => script.test(text))?.[1] : undefined;
