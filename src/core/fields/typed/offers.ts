// The amounts that a record shows.

import { FieldKeyword } from '../../analysis/keywords.ts';
import { compact } from '../../compact.ts';
import type { Table, TableCell, TableColumn } from '../../sources/table.ts';
import { findPrices, type PriceMatch } from '../../text/prices.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { fillOf, mean } from '../column-features.ts';
import { isSubscribing, PRICE_LABEL, roleOf } from './captions.ts';

export interface Offer {
  readonly cell: TableCell;
  readonly column: TableColumn;
  readonly match: PriceMatch;
  /** The amount as it is written. */
  readonly text: string;
  readonly role: number;
  /** Whether a word such as `Price` stands before it. */
  readonly isNamed: boolean;
  /** Whether it has no words round it but `from` or `each`. */
  readonly isBare: boolean;
}

const PRICE_LINE = /\n((?:our )?(?:price|preis|prix|precio|prezzo) ?: ?.{1,40})$/im;
const BARE_AMOUNT = /^\D{0,8}?(\d[\d.,' ]{0,14}\d|\d)\D{0,3}$/;
const WORDED_AMOUNT = /^(?:from|only|ab|nur|price)?:? ?(\d[\d.,]{0,9}[.,]\d\d)(?: each| ?\/ ?\w+)?$/i;
/** Amounts are looked for this far into a text, and this far from its end. */
const REACH = 400;
const TAIL = 80;
const LONGEST_CAPTION = 24;
const CLINGS = /^ ?(?:\/|off|per|\(ex)/;
const WORD = /(?<![a-z])(?!from|each|inc|ink|vat|tax)[a-z]{3}/i;

const isNamedPrice = ({ typical, label }: TableColumn): boolean =>
  (typical.nearKeywords & FieldKeyword.price) !== 0 ||
  ((typical.keywords & FieldKeyword.price) !== 0 && /^[\d.,]+[.,]\d\d$/.test(typical.text)) ||
  (label !== '' && PRICE_LABEL.test(label));

/** Where amounts are looked for: the ends of a text, or the line that a long one gives to its price. */
function pricedPart(text: string): string {
  const line = text.length > LONGEST_CAPTION && text.includes('\n') ? PRICE_LINE.exec(text) : null;
  if (line) return line[1];
  return text.length <= REACH ? text : `${text.slice(0, REACH)}\n…${text.slice(Math.max(REACH, text.length - TAIL))}`;
}

const showsPrice = ({ text, shape }: TableCell): boolean =>
  shape !== Shape.WORDS && findPrices(pricedPart(text)).length > 0;

/** An amount in a headline or a sentence is only mentioned, unless the template puts one there every time. */
export function holdsPrices(column: TableColumn, isTitle: boolean): boolean {
  const { shape, typical } = column;
  if (isNamedPrice(column) || (!isTitle && (shape === Shape.MONEY || typical.keywords & FieldKeyword.price)))
    return true;
  if (shape === Shape.ADDRESS || (shape === Shape.NUMBER && !showsPrice(typical))) return false;
  if (!isTitle && column.length < LONGEST_CAPTION) {
    return (
      mean(column, (cell) => cell.shape === Shape.MONEY) >= 0.2 ||
      (showsPrice(typical) && mean(column, showsPrice) >= 0.5)
    );
  }
  return fillOf(column) >= 0.5 && showsPrice(typical) && mean(column, showsPrice) >= 0.8;
}

/** `4.50` under the header `Price (€)`. */
function bareAmount(text: string, { label }: TableColumn): PriceMatch[] {
  const digits = (/%|[a-z]{2}/i.test(text) ? WORDED_AMOUNT : BARE_AMOUNT).exec(text)?.[1];
  if (!digits) return [];
  const unit = /[$£€¥]|\b[A-Z]{3}\b(?=\W*$)/.exec(label.toUpperCase())?.[0];
  return [{ digits, scale: 1, sign: (unit && findPrices(`${unit}0`)[0]?.sign) ?? '', start: 0, end: text.length }];
}

/** The text of a short neighbour on the same line, as in `<span>Was</span> <span>$9</span> <span>per kg</span>`. */
function captionOf(table: Table, cell: TableCell, other: TableCell | undefined): string {
  if (
    !other ||
    other.text.length >= LONGEST_CAPTION ||
    other.shape !== Shape.WORDS ||
    other.gridColumn !== cell.gridColumn
  )
    return '';
  const { holder, outer } = table.partsAround(cell);
  const { from } = table.partsAround(other).holder;
  const isInline = other.templateNode.tag === 'span' || from === holder.from || from === outer.from;
  const gap = Math.max(other.from - cell.to, cell.from - other.to);
  return isInline && gap <= 4 && !(other.keywords & (FieldKeyword.heading | FieldKeyword.title | FieldKeyword.button))
    ? other.text
    : '';
}

/** `<span aria-label="Was $30">$30</span>` */
function spokenCaption(table: Table, cell: TableCell): string {
  const { text } = cell;
  const label = table.partsAround(cell).holder.ariaLabel;
  return label?.endsWith(text) && label.length < text.length + LONGEST_CAPTION ? label.slice(0, -text.length) : '';
}

export function offersIn(table: Table, columns: readonly TableColumn[], record: number): Offer[] {
  const offers: Offer[] = [];
  const { cells } = table.records[record];
  for (const column of columns) {
    const cell = column.byRecord[record];
    if (!cell || !hasDigit(cell.text)) continue;
    const text = pricedPart(cell.text);
    let matches = findPrices(text);
    if (matches.length === 0 && isNamedPrice(column)) matches = bareAmount(text, column);
    const at = cells.indexOf(cell);
    const above = at > 0 ? cells[at - 1].text : '';
    const previous =
      isSubscribing(above) &&
      !(cells[at - 1].keywords & (FieldKeyword.heading | FieldKeyword.title | FieldKeyword.link))
        ? above
        : captionOf(table, cell, cells[at - 1]);
    // A caption between two amounts is the second's.
    const next = cells[at + 2]?.shape === Shape.MONEY ? '' : captionOf(table, cell, cells[at + 1]);
    matches.forEach((match, i) => {
      const label = i > 0 ? '' : column.label ? `${column.label} ` : spokenCaption(table, cell);
      const own = text.slice(i > 0 ? matches[i - 1].end : 0, match.start);
      const before = label + own;
      const between = text.slice(match.end, matches[i + 1]?.start);
      // Between two amounts, words are mostly the second's.
      const after = i + 1 === matches.length ? between || next : CLINGS.test(between) ? between : '';
      offers.push({
        cell,
        column,
        match,
        text: text.slice(match.start, match.end),
        role: roleOf(cell, before, after, i === 0 ? previous : ''),
        isNamed: before.length > 1 && PRICE_LABEL.test(before.slice(-LONGEST_CAPTION)),
        isBare: !WORD.test(own) && !WORD.test(between),
      });
    });
  }
  return compact(offers);
}
