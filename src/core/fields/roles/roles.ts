import { type Features, once } from '../../classifier/feature.ts';
import { Caption } from '../../lexicon/captions.ts';
import { countIn, type Score, scoreIn } from '../../lexicon/ratings.ts';
import { covers, type RecordLink, type RecordPicture, type Span, type TableCell } from '../../table/table.ts';
import { Shape } from '../../text/shape.ts';
import {
  type Assignment,
  type Candidate,
  linkCandidates,
  overlaps,
  pictureCandidates,
  type RoleName,
  type TextCandidate,
  takenIn,
  textCandidates,
} from '../candidates/candidate.ts';
import { wholeDateIn } from '../values/date.ts';
import { addressOf, authorIn, bodyIn, plainName, titleIn } from '../values/texts.ts';
import { amountCandidates, type Offer } from './amounts.ts';
import { mayBeAuthor, mayBeBody, mayBeDate, mayBeName, mayBeRating, mayBeReviews, mayBeTitle } from './eligible.ts';
import { TEXT_FEATURES } from './features/markup.ts';
import { AMOUNT_FEATURES, LINK_FEATURES, PICTURE_FEATURES } from './features/parts.ts';
import { fillOf } from './features/shared.ts';

/** A table's candidates of each kind. */
export interface Candidates {
  readonly texts: readonly TextCandidate[];
  readonly amounts: readonly Candidate<Offer>[];
  readonly links: readonly Candidate<RecordLink>[];
  readonly pictures: readonly Candidate<RecordPicture>[];
}

export interface Role<Value extends Span, Result> {
  readonly features: Features<Candidate<Value>>;
  among(candidates: Candidates): readonly Candidate<Value>[];
  /** Undefined where the value is none of this kind. */
  read(value: Value, candidate: Candidate<Value>, record: number): Result | undefined;
  /** Whether the best value of one record is only a part of what another likely candidate has there. */
  isPartOf?(best: Span, other: Candidate<Value>, record: number): boolean;
}

export function candidatesOf(assignment: Assignment): Candidates {
  assignment.texts.push(...textCandidates(assignment));
  return {
    texts: assignment.texts,
    amounts: amountCandidates(assignment),
    links: linkCandidates(assignment),
    pictures: pictureCandidates(assignment),
  };
}

const textRole = <Result>(
  admits: (candidate: TextCandidate) => boolean,
  read: Role<TableCell, Result>['read'],
): Role<TableCell, Result> => ({
  features: TEXT_FEATURES,
  among: ({ texts }) => texts.filter(admits),
  read,
});

/** An opening post is often marked up as no other, and its paragraphs then fall into columns that few records have. */
function goesOn(best: Span, other: TextCandidate, record: number): boolean {
  const wider = record === 0 && other.origin === 'wrapper' ? other.at(record) : undefined;
  if (!wider || !covers(wider, best.from)) return false;
  const isAdded = (cell: TableCell | undefined): boolean =>
    cell?.shape === Shape.LONG && covers(wider, cell.from) && !overlaps(cell, best);
  return other.table.columns.some((column) => fillOf(column) <= 0.5 && isAdded(column.byRecord[record]));
}

/** Data states no scale. One score above 5 shows that all are out of 10. */
const bestOf = once(({ column }: TextCandidate) => (column?.cells.some(({ text }) => Number(text) > 5) ? 10 : 5));

function ratingIn({ text }: TableCell, candidate: TextCandidate): Score | undefined {
  const score = scoreIn(text, candidate.origin);
  return score && candidate.table.isData ? { ...score, best: score.best ?? bestOf(candidate) } : score;
}

const amountRole = (read: Role<Offer, Offer>['read']): Role<Offer, Offer> => ({
  features: AMOUNT_FEATURES,
  among: ({ amounts }) => amounts,
  read,
});

export const ROLES = {
  title: textRole(mayBeTitle, (cell, { table, origin }) => titleIn(table, cell, origin)),
  body: {
    ...textRole(mayBeBody, (cell, { table, origin }) => bodyIn(table, cell, origin)),
    isPartOf: goesOn,
  },
  author: textRole(mayBeAuthor, authorIn),
  date: textRole(mayBeDate, (cell, { table, origin }) => wholeDateIn(table, cell, origin)),
  price: amountRole((offer) => (offer.column.mayBeCents ? undefined : offer)),
  regularPrice: amountRole((offer, { assignment }, record) => {
    const paid = takenIn(assignment, 'price', record) as Offer | undefined;
    const isHigher = offer.amount > (paid?.amount ?? 0) && !offer.match.isNegative;
    return isHigher && !offer.column.mayBeCents && !(offer.captions & Caption.multiple) ? offer : undefined;
  }),
  url: {
    features: LINK_FEATURES,
    among: ({ links }) => links,
    read: ({ href }, { table }) => addressOf(href, table),
  } as Role<RecordLink, string>,
  image: {
    features: PICTURE_FEATURES,
    among: ({ pictures }) => pictures,
    read: ({ address }, { table }) => addressOf(address, table),
  } as Role<RecordPicture, string>,
  rating: textRole(mayBeRating, ratingIn),
  reviews: textRole(mayBeReviews, ({ text }) => countIn(text)?.count),
  location: textRole((c) => mayBeName(c) || c.origin === 'group', plainName),
  brand: textRole(mayBeName, plainName),
  organization: textRole(mayBeName, plainName),
} satisfies Record<RoleName, unknown>;
