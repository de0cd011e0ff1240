// The looks that a concept's values may have. They are code, so that no model file holds a regular expression.

const LONGEST_VALUE = 300;

/** Each tests the start of a value's text, or all of it. */
const LOOKS = {
  /** One to three words. */
  word: /^[^\s\d]{1,24}(?: [^\s\d]{1,24}){0,2}$/,
  name: /^(?=.{2,100}$)(?![a-z]+:\/\/)\P{L}{0,12}[\p{Lu}\p{Lo}](?:.*[^.!?])?$/u,
  person: /^(?:\p{Lu}[\p{L}'’.-]{0,24},? ){1,3}(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}'’.-]{0,24}(?:$|[,;] | (?:and|&) )/u,
  text: /\p{L}{2} \S+ \p{L}|\p{Lo}{5}/u,
  prose: /^(?:\S+ ){11}|^(?=.{40}).*\p{Lo}{5}/u,
  list: /^[^,;|·]{1,40}(?:[,;|·] [^,;|·]{1,40})+$/,
  boolean: /^(?:true|false|yes|no|ja|nein|oui|non|s[íì]|[yn✓✔✗✘])$/i,
  number: /^[^\d\s]{0,3} ?\d[\d.,'’ ]{0,14}(?:\D{1,16}\d?)?$/,
  integer: /^[(#]?(?:\d{1,3}(?:[,. ]\d{3})+|\d{1,9}|\d+(?:[.,]\d)?[km])\+?[).]?(?: \D{1,20})?$/i,
  rank: /^(?:#|no\.? ?|[=t])?\d{1,3}(?:\.|st|nd|rd|th|º|°|位)?$/i,
  signed: /^[-+−▲▼] ?\d/,
  percent: /\d ?%|% ?\d/,
  rating: /^(?:10|\d)(?:[.,]\d\d?)?(?: ?(?:\/|out of|von|sur|de|su) ?(?:5|10)\b.{0,12}| \D{1,10})?$|^[★☆]{1,5}/,
  money:
    /[\p{Sc}] ?\d|\d ?(?:[\p{Sc}円元원]|kr\b|zł|Kč|руб|,-)|\b(?:USD|EUR|GBP|CHF|SEK|PLN|Rs|Rp)\.? ?\d|\d (?:USD|EUR|GBP|CHF|SEK|PLN|TL|Ft|lei)\b/u,
  year: /^\(?(?:\d\d?[/.])?(?:1[5-9]|20)\d\d\)?年?$/,
  date: /\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d[月월]|\p{L}{3}\.? \d\d?(?:\w\w)?,? \d{4}|\b\d\d?(?:\.|\w\w)? (?:de )?\p{L}{3,10}\.?,? (?:de )?\d{4}/u,
  time: /(?<![\d:.])[0-2]?\d(?:[:h][0-5]\d(?!\d)|(?:\.[0-5]\d)? ?(?:[ap]\.?m\b|uhr\b|時))/i,
  duration: /^(?:\d+:)?\d{1,3}:[0-5]\d(?:[.,]\d+)?$|^PT\d|\d ?(?:h|hrs?|hours?|std|mins?|minut\w+|days?|weeks?)\b/i,
  score: /^\(?\d{1,3} ?[-–:] ?\d{1,3}\)?(?: \(.{1,12}\))?$/,
  dimensions: /\d ?(?:[cm]m|in|")? ?[x×] ?\d/,
  /** Letters and digits that are no words. */
  code: /^(?=.*\d)#?[\p{L}\d][\p{L}\d./:_–-]{1,39}$|^[A-Z]{1,5}[ -]\d[\w./-]{1,20}$/u,
  abbreviation: /^[A-Z]{2,5}$/,
  docket: /^(?:nos?\. ?)?(?:[a-z\d:]{0,8}[- ]){0,3}[a-z]{0,4}\d{1,6}(?:[-/–]|[a-z]{1,4})(?:[a-z]{1,5}[- ]?)?\d{1,6}/i,
  citation: /^[[(]?\d{1,4}[\])]?[ -](?:[A-Z][A-Za-z.\d]{0,10}[ -]){1,4}\d{1,6}\b/,
  parties: /\S (?:v|vs|versus|c|gegen|contre|x)\.? \S|^(?:in re|ex parte|in the matter of|matter of)\b/i,
  isbn: /(?<!\d)(?:97[89]-?)?(?:\d-?){9}[\dX](?!\d)/,
  doi: /\b10\.\d{4,9}\/\S/,
  vin: /\b(?=\w*\d)(?=\w*[A-Z])[A-HJ-NPR-Z\d]{17}\b/,
  postcode: /^(?:\d{4,6}|\d{2,5}[- ]\d{2,4}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d]|\d{4} ?[A-Z]{2})$/,
  address: /^\d{1,5}\w?,? \p{L}+ \p{L}|\p{L}{3}\.?,? \d{1,4}[a-z]?(?:,|$)|\b\d{4,5} \p{Lu}|, [A-Z]{2} \d{5}/u,
  coordinate: /^-?\d{1,3}\.\d{3,}/,
  phone: /^(?=(?:\D*\d){7})[+(\d][\d ()./-]{6,22}$|^tel:/,
  email: /[^\s@]@[^\s@]+\.[a-z]{2}/i,
  url: /^(?:https?:\/\/|www\.|\/)\S+$/,
  image: /\.(?:jpe?g|png|webp|avif|gif|svg)(?:$|[?#])/i,
  file: /\.(pdf|docx?|xlsx?|pptx?|rtf|odt|csv|zip|epub)(?:$|[?#&])/i,
  media: /\.(mp[34]|m4a|wav|wma|ogg|webm|m3u8)(?:$|[?#&])/i,
};

export type Look = keyof typeof LOOKS;
export const LOOK_NAMES = Object.keys(LOOKS) as readonly Look[];

export const hasLook = (value: string, look: Look): boolean => LOOKS[look].test(value.slice(0, LONGEST_VALUE));

/** That of a document or a recording. */
export const fileEndingOf = (address: string): string | undefined =>
  (LOOKS.file.exec(address) ?? LOOKS.media.exec(address))?.[1];
