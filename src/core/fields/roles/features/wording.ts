// Features of what a candidate's texts say.

import { bitMeasures, type Measure, type Measures, once, share } from '../../../classifier/feature.ts';
import { endingWith, type Lexicon, saying, startingWith } from '../../../lexicon/lexicon.ts';
import { hasLook } from '../../../lexicon/looks.ts';
import { isButtonText } from '../../../lexicon/phrases.ts';
import {
  ADDRESS_PART,
  BARE_LEAD,
  BYLINE,
  HANDLE,
  HOST_LINE,
  NO_NAME,
  namesOrganization,
  namesRank,
  namesVenue,
  placeIn,
  startsWithGivenName,
} from '../../../lexicon/proper-names.ts';
import { countIn, scoreIn } from '../../../lexicon/ratings.ts';
import { calledBy, FieldKeyword } from '../../../table/keywords.ts';
import type { TableCell } from '../../../table/table.ts';
import { isWeekday } from '../../../text/dates/find.ts';
import { hasDigit, Shape } from '../../../text/shape.ts';
import { type TextCandidate, takenIn } from '../../candidates/candidate.ts';
import { dateIn, type ShownDate, saysOtherDate } from '../../values/date.ts';
import { ELLIPSIS, REPLY } from '../../values/texts.ts';
import { placeOf } from './shared.ts';

const saysLaterDate = saying('laterDate.phrases', 'updated', 'deadline');
const [invites, isSaying] = [startingWith('invitation.phrases'), startingWith('saying.phrases')];
const saysEdit = startingWith('edit.words', 'edit.phrases');
const [endsInBy, endsInAt, endsInIn] = [endingWith('by.phrases'), endingWith('at.phrases'), endingWith('in.phrases')];
const LONGEST_READ = 64;

export const startsOf = once(({ sample }: TextCandidate) => sample.map(({ text }) => text.slice(0, LONGEST_READ)));

function shareOf(texts: readonly string[], pattern: RegExp): number {
  let count = 0;
  for (const text of texts) count += +pattern.test(text);
  return count / texts.length;
}

const matching =
  (pattern: RegExp): Measure<TextCandidate> =>
  (c) =>
    shareOf(startsOf(c), pattern);
/** For the long lists of words, which only a name is worth trying on. */
const naming =
  (names: (text: string, lexicon: Lexicon) => boolean): Measure<TextCandidate> =>
  (c) =>
    c.typical.text.length < LONGEST_READ && c.typical.shape !== Shape.NUMBER
      ? startsOf(c).filter((text) => names(text, c.table.metadata.lexicon)).length / c.sample.length
      : 0;
const typically =
  (pattern: RegExp): Measure<TextCandidate> =>
  (c) =>
    pattern.test(startsOf(c)[c.sample.length >> 1]);

/** Counts over the starts of the sample's texts. */
const countsOf = once((c: TextCandidate) => {
  const counts = { characters: 0, words: 0, capitals: 0, digits: 0, commas: 0 };
  for (const text of startsOf(c)) {
    counts.characters += text.length;
    for (let i = 0, previous = 32; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (previous === 32) counts.words++;
      if (previous === 32 && (code < 128 ? code >= 65 && code <= 90 : text[i] !== text[i].toLowerCase()))
        counts.capitals++;
      if (code >= 48 && code <= 57) counts.digits++;
      if (code === 32 && previous === 44) counts.commas++;
      previous = code;
    }
  }
  return counts;
});

export const lengthOf = once((c: TextCandidate) => c.mean(({ text }) => text.length));

/** The words that lead up to the value: a short cell before it, its label, and those of its phrase. */
const leadOf = once((c: TextCandidate) => {
  const previous = placeOf(c).cells[placeOf(c).first - 1]?.text ?? '';
  return `${previous.length < 20 && !/\d/.test(previous) ? previous : ''} ${c.origin === 'column' ? c.column?.label : ''} ${c.typical.before}`;
});

export const isHostLine = (c: TextCandidate): boolean => HOST_LINE.test(leadOf(c) + c.typical.text.slice(0, 24));

/** That of the typical value, or else of another. */
export const dateOf = once(({ table, typical, sample }: TextCandidate): (ShownDate & { share: number }) | false => {
  const first = (!hasDigit(typical.text) && sample.find(({ text }) => hasDigit(text))) || sample[0];
  for (const cell of typical === first || typical.shape === Shape.LONG ? [typical] : [typical, first]) {
    const date = dateIn(table, cell);
    if (date) return { ...date, share: date.text.length / cell.text.length };
  }
  return false;
});

function ofDate(measure: (date: ShownDate & { share: number }) => number | boolean): Measure<TextCandidate> {
  return (c) => {
    const date = dateOf(c);
    return date && measure(date);
  };
}

const otherDates = once((c: TextCandidate) =>
  dateOf(c) ? c.assignment.texts.filter((other) => other !== c && other.origin === 'column' && dateOf(other)) : [],
);

/** Counted from the year 0. A date without a year is taken to be a recent one. */
function monthOf(c: TextCandidate): number {
  const { year, month = 1 } = (dateOf(c) || undefined)?.match?.parts ?? {};
  return year === undefined ? Number.POSITIVE_INFINITY : 12 * year + month;
}

const titleOf = ({ assignment }: TextCandidate, record: number): string =>
  (takenIn(assignment, 'title', record) as TableCell | undefined)?.text ?? '';

const isOfAddress = ({ text, nearKeywords }: TableCell, { table }: TextCandidate): boolean =>
  text.length < LONGEST_READ &&
  ((nearKeywords & FieldKeyword.location) !== 0 ||
    ADDRESS_PART.test(text) ||
    namesVenue(text, table.metadata.lexicon) ||
    placeIn(text, table.metadata.lexicon) >= 0);

export const WORDING: Measures<TextCandidate> = {
  variety: (c) =>
    c.origin === 'column' ? c.variety((c.column?.sample ?? []).map(({ text }) => text)) : c.variety(startsOf(c)),
  varietyOfWords: (c) =>
    c.variety(countsOf(c).digits === 0 ? startsOf(c) : startsOf(c).map((text) => text.replace(/[\d.,]+/g, ''))),
  varietyOfStarts: (c) => c.variety(startsOf(c).map((text) => text.slice(0, 5))),
  length: lengthOf,
  shortest: ({ sample }) => sample.reduce((least, { text }) => Math.min(least, text.length), Number.POSITIVE_INFINITY),
  longest: ({ sample }) => sample.reduce((most, { text }) => Math.max(most, text.length), 0),
  words: (c) => countsOf(c).words / c.sample.length,
  capitals: (c) => share(countsOf(c).capitals, countsOf(c).words),
  digits: (c) => share(countsOf(c).digits, countsOf(c).characters),
  commas: (c) => share(countsOf(c).commas, countsOf(c).words),
  startsWithDigit: matching(/^\W?\d/),
  hasColon: typically(/:(?: |$)/),
  endsSentence: (c) => c.mean(({ text }) => '.!?。'.includes(text[text.length - 1])),
  isShortened: (c) => c.mean(({ text }) => text.length > 20 && ELLIPSIS.test(text.slice(-4))),
  ...bitMeasures('shape', ({ typical }: TextCandidate) => typical.shape, Shape),
  isInvitation: (c) =>
    isButtonText(c.typical.text, c.table.metadata.lexicon) ||
    c.mean(({ text }) => text.includes(' ') && invites(text, c.table.metadata.lexicon)) > 0.7,
  isReply: matching(REPLY),
  isWeekday: ({ table, typical: { text } }) => text.length < 12 && isWeekday(text, table.metadata.languages),
  isByline: (c) =>
    shareOf(startsOf(c), BARE_LEAD) === 1 ||
    BYLINE.test(c.typical.before + startsOf(c)[c.sample.length >> 1]) ||
    endsInBy(leadOf(c), c.table.metadata.lexicon),
  isHostLine,
  isHandle: (c) => (lengthOf(c) < 20 ? shareOf(startsOf(c), HANDLE) : 0),
  isPersonsName: (c) =>
    lengthOf(c) < LONGEST_READ ? c.mean(({ text }) => startsWithGivenName(text, c.table.metadata.lexicon)) : 0,
  precedesSaying: (c) => {
    const next: TableCell | undefined = placeOf(c).cells[placeOf(c).end];
    const after = c.typical.after.trimStart() || next?.label || next?.before || next?.text.slice(0, 12) || '';
    return isSaying(after, c.table.metadata.lexicon);
  },
  isNoName: matching(NO_NAME),
  isRank: naming(namesRank),
  isOrganization: naming(namesOrganization),
  isVenue: naming(namesVenue),
  isAddress: naming((text) => ADDRESS_PART.test(text)),
  isPlace: naming((text, lexicon) => placeIn(text, lexicon) >= 0),
  /** `Acme - Leeds` is more than a place, and `Leeds - North` is not. */
  placeIsLast: naming((text, lexicon) => /[-–·|] $/.test(text.slice(0, Math.max(0, placeIn(text, lexicon))))),
  looksLikeAddress: naming((text) => hasLook(text, 'address')),
  /** The share of its cells that look like parts of an address, and how many of its two neighbours do. */
  'places.inside': (c) => {
    const inside = placeOf(c).cells.slice(placeOf(c).first, placeOf(c).end);
    return share(inside.filter((cell) => isOfAddress(cell, c)).length, inside.length);
  },
  'places.beside': (c) => {
    const { cells, first, end } = placeOf(c);
    return [cells[first - 1], cells[end]].filter((cell) => cell && isOfAddress(cell, c)).length;
  },
  looksLikePerson: (c) => c.typical.shape !== Shape.NUMBER && hasLook(startsOf(c)[c.sample.length >> 1], 'person'),
  /** Whether it is itself a word for a field, as a label without a colon is. */
  isCaption: ({ table, typical: { text }, sample }) =>
    text.length < 24 && sample[0].text === text && calledBy(text, table.metadata.lexicon).all !== 0,
  /** Whether another cell of its record says the same. */
  isRepeated: (c) => placeOf(c).cells.some(({ text, from }) => text === c.typical.text && from !== c.typical.from),
  isCapitals: ({ typical: { text } }) => text.length < 24 && text === text.toUpperCase() && text !== text.toLowerCase(),
  followsAt: (c) => endsInAt(leadOf(c), c.table.metadata.lexicon),
  followsIn: (c) => endsInIn(leadOf(c), c.table.metadata.lexicon),
  followsEdit: (c) =>
    placeOf(c)
      .cells.slice(Math.max(0, placeOf(c).first - 3), placeOf(c).first + 1)
      .some(({ text, before }) => saysEdit(before || text, c.table.metadata.lexicon)),
  isWordedScore: ({ typical, origin }) => scoreIn(typical.text, origin)?.isWorded === true,
  isWordedCount: ({ typical }) => countIn(typical.text)?.isWorded === true,
  hasTenths: matching(/(?<![\d.,])\d[.,]\d\d?(?![\d.,])/),
  isBracketed: typically(/\(\d[\d.,k]*\)$/i),
  'dates.share': ofDate(({ share }) => share),
  'dates.length': ofDate(({ text }) => text.length),
  'dates.hasTime': ofDate(({ match }) => match?.parts.time !== undefined),
  'dates.hasYear': ofDate(({ match }) => match?.parts.year !== undefined),
  'dates.hasDay': ofDate(({ match }) => match?.parts.day !== undefined),
  'dates.hasWeekday': ofDate(({ match }) => match?.parts.weekday !== undefined),
  'dates.isRelative': ofDate(({ match }) => match?.parts.ago !== undefined),
  'dates.isExact': ofDate(({ exact }) => exact !== undefined),
  'dates.isRead': ofDate(({ match }) => match !== undefined),
  'dates.isOther': (c) => dateOf(c) && saysOtherDate(leadOf(c) + c.typical.text.slice(0, 24), c.table.metadata.lexicon),
  'dates.isLater': (c) => dateOf(c) && saysLaterDate(leadOf(c) + c.typical.text.slice(0, 24), c.table.metadata.lexicon),
  'dates.before': (c) => otherDates(c).filter((other) => Number(other.at(c.record)?.from) < c.typical.from).length,
  /** A writer joined before the post was written. */
  'dates.areLater': (c) => otherDates(c).filter((other) => monthOf(other) > monthOf(c) + 1).length,
  'title.startsWith': (c) =>
    c.mean(
      ({ text }, record) =>
        text.length < 40 && titleOf(c, record).slice(0, text.length).toLowerCase() === text.toLowerCase(),
    ),
  'title.holds': (c) => c.mean(({ text }, record) => text.length < 40 && titleOf(c, record).includes(text)),
  'title.isIn': (c) => c.typical.text.slice(0, 200).includes(titleOf(c, c.record).slice(0, 40) || '\n\n'),
};
