// Signs that a text names a person, an organization or a place.

import { findDate } from '../text/dates/find.ts';
import { anyWord, type Lexicon, saying, startingWith } from './lexicon.ts';

const HOSTED_BY = `${anyWord('hosted.words')} (?:${anyWord('by.phrases', 'mayBeBy.phrases')}|da)`;
/** Only a participle of its own language may stand before `von`: `Alfred von Tirpitz` is a name. */
const DONE_BY = '(?:[a-z]+ed )?by|(?:ge|ver)\\S+t von|\\S+ée? par|\\S+[aei]d[oa] por';
export const BYLINE = new RegExp(
  `^(?:${anyWord('writtenBy.words', 'writtenBy.phrases')}|${HOSTED_BY}|${DONE_BY}):? (?=\\S)`,
  'i',
);
/** The word for `by` alone, which may also start a name. */
export const BARE_LEAD = new RegExp(`^${anyWord('by.phrases', 'mayBeBy.phrases')}:? (?=\\S)`, 'i');
export const PRESENTS = `${anyWord('presents.words')}:?$`;
/** A byline that names an organization. */
export const HOST_LINE = new RegExp(`${HOSTED_BY}|${PRESENTS}`, 'i');
export const NO_NAME = new RegExp(`^\\d[\\d,.]*[k+]? |^(?:${anyWord('besideName.words')}\\W*)+$`, 'i');
const startsWithFact = startingWith('writerFact.phrases');
/** `Joined` or `120 posts`. */
export const isWriterFact = (text: string, lexicon: Lexicon): boolean =>
  startsWithFact(text.replace(/^\d[\d,.]*k? /i, ''), lexicon);
export const namesRank = saying('memberRank.words');
/** The `Uhr` or `uur` that may end a time. */
const CLOCK_WORD = /^ (?:Uhr|[a-z]{1,3})\.?$/;
const AFTER_NAME = new RegExp(`(?: ${anyWord('on.phrases', 'saying.phrases')})?[\\s,:|·•]{0,4}$`);
const LONGEST_NAMES = 1000;

/** `By Ann Lee on 3 May 2024` as `Ann Lee`. */
export function nameIn(text: string, languages: string): string | undefined {
  const date = text.length > 12 && /\d/.test(text) ? findDate(text.slice(0, 200), languages) : undefined;
  const words = date
    ? (date.start > (date.parts.weekday === undefined ? 2 : 11)
        ? text.slice(0, date.start)
        : text.slice(date.end).replace(CLOCK_WORD, '')
      ).replace(/^[\s,|·•–-]+/, '')
    : text;
  const [name] = words
    .replace(BYLINE, '')
    .slice(0, LONGEST_NAMES)
    .split(/\n| [|·•»–—-] /, 1);
  return name.replace(AFTER_NAME, '') || undefined;
}

/** `ann64`, `bob_k`, `eve`, `DarkLord`: what people call themselves in a forum. */
export const HANDLE = /^@?(?:[a-z][\w.-]{2,19}|[A-Z][a-z]+(?:[A-Z_][a-zA-Z_]+\d*|\d+))$/;

const givenNames = (lexicon: Lexicon): ReadonlySet<string> => new Set(lexicon.list('firstName.words'));

export const startsWithGivenName = (text: string, lexicon: Lexicon): boolean =>
  lexicon.view(givenNames).has(text.slice(0, Math.max(0, text.indexOf(' '))).toLowerCase());

export const namesOrganization = saying('organization.words');

export const namesVenue = saying('venue.words', 'address.words', 'remote.words');

/** A district, a postcode, or a town with its state. */
const POSTAL =
  /[省市区县県町村]|(?:^| )(?:ул|обл|пр|г|д)\. ?\p{Lu}|область|район|\b\d{4,5} \p{Lu}\p{Ll}|\(\d\d(?:\d{3})?\)$|\b[A-Z]{1,2}\d\d?[A-Z]?(?: \d[A-Z]{2})?$|, [A-Z]{2}(?: \d{5})?(?:$| )/u;
export const ADDRESS_PART = new RegExp(`${anyWord('streetEnding.words')}(?![a-z])|${POSTAL.source}`, 'u');

/** Large cities and countries, as their own languages and English spell them. */
const places = (lexicon: Lexicon): RegExp => lexicon.pattern('city.words', 'country.words');

/** Where a text first names one, or -1. */
export const placeIn = (text: string, lexicon: Lexicon): number => text.search(lexicon.view(places));
