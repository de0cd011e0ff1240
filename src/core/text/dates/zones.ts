// The time zone that a text names after a time.
import { anyOf, byWord, LETTERS } from '../words.ts';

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
