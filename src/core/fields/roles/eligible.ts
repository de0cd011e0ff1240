// Which texts compete for each role at all. It spares the trees the candidates that could not be right.

import { countIn, scoreIn } from '../../lexicon/ratings.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import type { Table, TableCell } from '../../table/table.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { type RoleName, type TextCandidate, takenIn } from '../candidates/candidate.ts';
import { saysOtherDate } from '../values/date.ts';
import { isTags } from '../values/texts.ts';
import { placeOf } from './features/shared.ts';
import { dateOf, isHostLine } from './features/wording.ts';

const LONGEST_NAME = 150;
const MAIL = /^[\w.-]{1,64}@[\w-]+\.[\w.]+$/;
const LONGEST_TITLE = 400;
/** In positions. */
const LARGEST_NAME = 16;
const NAMING_ROLES = ['title', 'body', 'author', 'location', 'brand'] as const;

const isShown = ({ origin }: TextCandidate): boolean => origin === 'column' || origin === 'wrapper';
const isMarkup = ({ origin }: TextCandidate): boolean =>
  origin === 'class' || origin === 'style' || origin === 'datetime' || origin.startsWith('stars');
const hasWords = ({ sample }: TextCandidate, longest: number): boolean =>
  sample.some(({ shape, text }) => shape !== Shape.NUMBER && text.length <= longest);
const isShort = ({ typical: { text } }: TextCandidate): boolean =>
  text.length < 120 && (hasDigit(text) || /[★⭐]|star/.test(text));

/** The same in every record, one star is only an icon, and a row of icons only the background of a bar. */
const isOrnament = ({ origin, sample }: TextCandidate): boolean =>
  sample.every(({ text }) => (origin.startsWith('stars') ? text === '★★★★★' : text.length === 1 && !hasDigit(text)));

const isLogo = ({ records }: Table, { record, from }: TableCell): boolean =>
  records[record].pictures.some((picture) => picture.from === from && /logo/i.test(picture.names + picture.address));

/** A short text that has not yet been taken for something else. */
export function mayBeName({ assignment, origin, record, typical }: TextCandidate): boolean {
  const { from, to, text, shape, keywords } = typical;
  if (
    text.length > LONGEST_NAME ||
    shape & (Shape.NUMBER | Shape.ADDRESS | Shape.MONEY) ||
    keywords & FieldKeyword.signature
  )
    return false;
  if (
    origin.startsWith('data-') ||
    (origin === 'alt' &&
      (keywords & (FieldKeyword.brand | FieldKeyword.organization) || isLogo(assignment.table, typical)))
  )
    return true;
  const isTaken = (role: RoleName): boolean => {
    const taken = takenIn(assignment, role, record);
    return taken?.from === from && taken.to === to;
  };
  return (
    (origin === 'column' || origin === 'piece' || (origin === 'wrapper' && to - from < LARGEST_NAME)) &&
    !NAMING_ROLES.some(isTaken)
  );
}

/** A wrapper is a candidate for the date only where the date runs over its cells: `<b>14</b> <i>Aug</i>`. */
export function mayBeDate(c: TextCandidate): boolean {
  const { cells, first, end } = placeOf(c);
  if (c.origin === 'datetime') return first === end;
  const date = (isShown(c) || c.origin === 'group') && dateOf(c);
  if (
    !date ||
    saysOtherDate(
      `${c.typical.label} ${c.typical.before}${c.typical.text.slice(0, date.match?.start ?? 0)}`,
      c.table.metadata.lexicon,
    )
  )
    return false;
  if (c.origin !== 'wrapper') return true;
  const day = date.text.replace(/,? \d\d?:\d\d.*/, '');
  return date.match !== undefined && !cells.some(({ text }) => text.includes(day));
}

export const mayBeTitle = (c: TextCandidate): boolean =>
  !isMarkup(c) &&
  c.origin !== 'group' &&
  c.origin !== 'piece' &&
  hasWords(c, LONGEST_TITLE) &&
  !MAIL.test(c.typical.text);

export const mayBeBody = (c: TextCandidate): boolean =>
  isShown(c) &&
  !(c.typical.keywords & FieldKeyword.signature) &&
  !isTags(c.typical) &&
  !(c.typical.shape !== Shape.LONG && isHostLine(c)) &&
  hasWords(c, Number.POSITIVE_INFINITY);

export const mayBeAuthor = (c: TextCandidate): boolean =>
  (mayBeName(c) && c.origin !== 'piece' && c.origin !== 'alt' && !isHostLine(c)) || c.typical.isList;

export const mayBeRating = (c: TextCandidate): boolean =>
  isShort(c) &&
  (c.origin !== 'style' || (c.typical.keywords & FieldKeyword.rating) !== 0) &&
  !isOrnament(c) &&
  c.sample.some(({ text }) => scoreIn(text, c.origin));

export const mayBeReviews = (c: TextCandidate): boolean =>
  !isMarkup(c) && isShort(c) && c.sample.some(({ text }) => countIn(text));
