// The candidates for a price: the amounts that the records show, with what the words round each say that it is.

import { sampleOf } from '../../collections.ts';
import { mix } from '../../hashing.ts';
import { Caption, captionOf, isSubscribing, namesPrice, trails } from '../../lexicon/captions.ts';
import { anyWord, LEXICON, type Lexicon } from '../../lexicon/lexicon.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import type { PageMetadata, Span, Table, TableCell, TableColumn } from '../../table/table.ts';
import {
  type DecimalMark,
  decimalMarkOf,
  findPrices,
  minusBefore,
  numbersIn,
  type PriceMatch,
  sizeOf,
} from '../../text/prices.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { anyOf, wordSet } from '../../text/words.ts';
import { type Assignment, Candidate, lineUp } from '../candidates/candidate.ts';

export interface Offer extends Span {
  readonly cell: TableCell;
  readonly column: TableColumn;
  readonly match: PriceMatch;
  /** The amount as it is written. */
  readonly text: string;
  /** Its `Caption`s. */
  readonly captions: number;
  /** All of its record's, in reading order. */
  readonly all: readonly Offer[];
  /** Without its minus, which `match` has. */
  amount: number;
  max: number | undefined;
  /** Offers that share it are one candidate. */
  key: number;
}

const PRICE_LINE = new RegExp(`\\n((?:our )?${anyOf(LEXICON.list('price.classes'))} ?: ?.{1,40})$`, 'im');
const BARE_AMOUNT = /^\D{0,8}?(\d[\d.,' ]{0,14}\d|\d)\D{0,3}$/;
const WORDED_AMOUNT = new RegExp(
  `^${anyWord('beforeAmount.words')}?:? ?(\\d[\\d.,]{0,9}[.,]\\d\\d|\\d+(?= ?/))(?: each| ?/ ?\\w+)?$`,
  'i',
);
const CLINGS = /^ ?(?:\/|off|per|\(ex)/;
/** Amounts are looked for this far into a text, and this far from its end. */
const REACH = 400;
const TAIL = 80;
const LONGEST_CAPTION = 24;
const MOST_OFFERS = 24;
const COMMA_LANGUAGES = wordSet(
  'de fr es it pt nl sv da nb nn no fi pl cs sk hu ro bg ru uk tr el hr sl sr lt lv et id vi is ca',
);
const POINT_COUNTRIES = wordSet('CH MX US');

const isNamedPrice = ({ typical, label }: TableColumn, lexicon: Lexicon): boolean =>
  (typical.nearKeywords & FieldKeyword.price) !== 0 ||
  ((typical.keywords & FieldKeyword.price) !== 0 && /^[\d.,]+[.,]\d\d$/.test(typical.text)) ||
  (label !== '' && namesPrice(label, lexicon));

/** Where amounts are looked for: the ends of a text, or the line that a long one gives to its price. */
function pricedPart(text: string): string {
  const line = text.length > LONGEST_CAPTION && text.includes('\n') ? PRICE_LINE.exec(text) : null;
  if (line) return line[1];
  return text.length <= REACH ? text : `${text.slice(0, REACH)}\n…${text.slice(Math.max(REACH, text.length - TAIL))}`;
}

/** An amount in a sentence is only mentioned, unless the template puts one there most times. */
function holdsAmounts(column: TableColumn, lexicon: Lexicon): boolean {
  if (isNamedPrice(column, lexicon) || column.sample.some(({ shape }) => shape === Shape.MONEY)) return true;
  const shows = ({ text, shape }: TableCell): boolean =>
    shape !== Shape.WORDS && findPrices(pricedPart(text)).length > 0;
  return shows(column.typical) && sampleOf(column.sample, 3).every(shows);
}

/** `4.50` under the header `Price (€)`. */
function bareAmount(text: string, { label }: TableColumn): PriceMatch[] {
  const digits = (/%|[a-z]{2}/i.test(text) ? WORDED_AMOUNT : BARE_AMOUNT).exec(text)?.[1];
  if (!digits) return [];
  const unit = /[$£€¥]|\b[A-Z]{3}\b(?=\W*$)/.exec(label.toUpperCase())?.[0];
  return [
    {
      digits,
      scale: numbersIn(text)[0]?.scale ?? 1,
      isNegative: minusBefore(text, text.indexOf(digits)) !== '',
      sign: (unit && findPrices(`${unit}0`)[0]?.sign) ?? '',
      start: 0,
      end: text.length,
    },
  ];
}

/** The text of a short neighbour, as in `<span>Was</span> <span>$9</span> <span>per kg</span>`. */
function wordsBeside(cell: TableCell, other: TableCell | undefined): string {
  if (!other || other.gridColumn !== cell.gridColumn) return '';
  if (other.keywords & (FieldKeyword.heading | FieldKeyword.title | FieldKeyword.button)) return '';
  if (other.from < cell.from && other.link === undefined && isSubscribing(other.text)) return other.text;
  if (other.from > cell.from && other.keywords & ~cell.keywords & FieldKeyword.hidden) return '';
  const isInline = !other.templateNode.isBlock || other.templateNode === cell.templateNode;
  const isNear = Math.max(other.from - cell.to, cell.from - other.to) <= 4 && other.link === cell.link;
  return isInline && isNear && other.shape === Shape.WORDS && other.text.length < 2 * LONGEST_CAPTION ? other.text : '';
}

/** `<span aria-label="Was $30">$30</span>` */
function spokenCaption({ records }: Table, { record, from, text }: TableCell): string {
  const label = records[record].attributes.find((at) => at.from === from - 1 && at.name === 'aria-label')?.value;
  return label?.endsWith(text) && label.length < text.length + LONGEST_CAPTION ? label.slice(0, -text.length) : '';
}

function offersIn(table: Table, columns: readonly TableColumn[], record: number): Offer[] {
  const all: Offer[] = [];
  const { cells } = table.records[record];
  columns.forEach((column, place) => {
    const cell = column.byRecord[record];
    if (!cell || !hasDigit(cell.text) || all.length > MOST_OFFERS) return;
    const text = pricedPart(cell.text);
    let matches = findPrices(text);
    if (matches.length === 0 && isNamedPrice(column, table.metadata.lexicon)) matches = bareAmount(text, column);
    const at = cells.indexOf(cell);
    // A caption between two amounts is mostly the second's.
    const isFirsts = (caption: number): boolean => trails(cells[caption]?.text ?? '', table.metadata.lexicon);
    const next = cells[at + 2]?.shape === Shape.MONEY && !isFirsts(at + 1) ? '' : wordsBeside(cell, cells[at + 1]);
    const previous = cells[at - 2]?.shape === Shape.MONEY && isFirsts(at - 1) ? '' : wordsBeside(cell, cells[at - 1]);
    matches.slice(0, MOST_OFFERS).forEach((match, i) => {
      const label = i > 0 ? '' : column.label ? `${column.label} ` : spokenCaption(table, cell);
      const between = text.slice(match.end, matches[i + 1]?.start);
      const after =
        i + 1 === matches.length || CLINGS.test(between) || trails(between, table.metadata.lexicon) ? between : '';
      const before = text.slice(i > 0 ? matches[i - 1].end : 0, match.start);
      const captions = captionOf(
        label,
        before,
        after,
        i > 0 ? '' : previous,
        i + 1 === matches.length ? next : '',
        table.metadata.lexicon,
      );
      const { from, to } = cell;
      const key = mix(mix(place, i), captions);
      all.push({
        from,
        to,
        cell,
        column,
        match,
        text: text.slice(match.start, match.end),
        captions,
        all,
        amount: 0,
        max: undefined,
        key,
      });
    });
  });
  return all;
}

/** The mark that the region's amounts prove, else the one that the locale or the currency suggests. */
export function usualMark(
  amounts: readonly { digits: string; sign?: string }[],
  { locale, options }: PageMetadata,
): DecimalMark | undefined {
  let lead = 0;
  for (const { digits } of amounts) {
    const mark = decimalMarkOf(digits);
    if (mark) lead += mark === '.' ? 1 : -1;
  }
  if (lead !== 0) return lead > 0 ? '.' : ',';
  const commas = COMMA_LANGUAGES.has(locale.language) && !POINT_COUNTRIES.has(locale.country);
  if (options.locale) return commas ? ',' : '.';
  return !commas && /^(?:£|\$|US\$)$/.test(amounts[0]?.sign ?? '') ? '.' : undefined;
}

const APART = Caption.extra | Caption.rate | Caption.conditional | Caption.multiple | Caption.sentence;

/** Whether something sets it apart from the price, as `Save` or `per kg` does. */
export const isApart = ({ amount, captions, cell, match }: Offer): boolean =>
  amount === 0 ||
  (match.sign === '' && (cell.nearKeywords & (FieldKeyword.count | FieldKeyword.rating)) !== 0) ||
  (captions & APART) !== 0 ||
  (cell.nearKeywords & (FieldKeyword.extra | FieldKeyword.conditional)) !== 0;

export const rivalsOf = (offer: Offer): Offer[] => offer.all.filter((other) => other !== offer && !isApart(other));

/** One column gives several, since an amount means one thing alone and another beside a lower one. */
export function amountCandidates(assignment: Assignment): Candidate<Offer>[] {
  const { table } = assignment;
  const columns = table.columns.filter((column) => holdsAmounts(column, table.metadata.lexicon));
  if (columns.length === 0) return [];
  const offers = table.records.map((_, record) => offersIn(table, columns, record));
  const mark = usualMark(
    offers.flat().map(({ match }) => match),
    table.metadata,
  );
  for (const all of offers) {
    for (const offer of all) {
      offer.amount = sizeOf(offer.match, table.isData && offer.match.sign === '' ? '.' : mark);
      offer.max = offer.match.high && sizeOf(offer.match.high, mark);
    }
    for (const offer of all) {
      const rivals = all.length === 1 ? [] : rivalsOf(offer);
      const order =
        +rivals.some(({ amount }) => amount < offer.amount) + 2 * +rivals.some(({ amount }) => amount > offer.amount);
      offer.key = mix(offer.key, offer.amount === 0 ? 4 : order);
    }
  }
  return lineUp(
    table,
    (record) => offers[record],
    ({ key }) => key,
    table.records.length,
  ).map((lineup) => new Candidate(assignment, 'column', lineup, lineup.at(lineup.records[0])?.column));
}
