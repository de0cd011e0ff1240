// The amounts that a record shows.
import { compact } from '../../compact.ts';
import { attribute } from '../../dom/page.ts';
import { findPrices, type PriceMatch } from '../../text/prices.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import { isSubscribing, PRICE_LABEL, roleOf } from './captions.ts';
import { fillOf, mean } from './evidence.ts';

export interface Offer {
  readonly value: Value;
  readonly column: Column;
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

const isNamedPrice = ({ sample, label }: Column): boolean =>
  (sample.near & Mark.price) !== 0 ||
  ((sample.marks & Mark.price) !== 0 && /^[\d.,]+[.,]\d\d$/.test(sample.text)) ||
  (label !== '' && PRICE_LABEL.test(label));

/** Where amounts are looked for: the ends of a text, or the line that a long one gives to its price. */
function pricedPart(text: string): string {
  const line = text.length > LONGEST_CAPTION && text.includes('\n') ? PRICE_LINE.exec(text) : null;
  if (line) return line[1];
  return text.length <= REACH ? text : `${text.slice(0, REACH)}\n…${text.slice(Math.max(REACH, text.length - TAIL))}`;
}

const showsPrice = ({ text, shape }: Value): boolean =>
  shape !== Shape.WORDS && findPrices(pricedPart(text)).length > 0;

/** An amount in a headline or a sentence is only mentioned, unless the template puts one there every time. */
export function holdsPrices(column: Column, isTitle: boolean): boolean {
  const { shape, sample } = column;
  if (isNamedPrice(column) || (!isTitle && (shape === Shape.MONEY || sample.marks & Mark.price))) return true;
  if (shape === Shape.ADDRESS || (shape === Shape.NUMBER && !showsPrice(sample))) return false;
  if (!isTitle && column.length < LONGEST_CAPTION) {
    return (
      mean(column, (value) => value.shape === Shape.MONEY) >= 0.2 ||
      (showsPrice(sample) && mean(column, showsPrice) >= 0.5)
    );
  }
  return fillOf(column) >= 0.5 && showsPrice(sample) && mean(column, showsPrice) >= 0.8;
}

/** `4.50` under the header `Price (€)`. */
function bareAmount(text: string, { label }: Column): PriceMatch[] {
  const digits = (/%|[a-z]{2}/i.test(text) ? WORDED_AMOUNT : BARE_AMOUNT).exec(text)?.[1];
  if (!digits) return [];
  const unit = /[$£€¥]|\b[A-Z]{3}\b(?=\W*$)/.exec(label.toUpperCase())?.[0];
  return [{ digits, scale: 1, sign: (unit && findPrices(`${unit}0`)[0]?.sign) ?? '', start: 0, end: text.length }];
}

/** The text of a short neighbour on the same line, as in `<span>Was</span> <span>$9</span> <span>per kg</span>`. */
function captionOf({ page }: Table, value: Value, other: Value | undefined): string {
  if (!other || other.text.length >= LONGEST_CAPTION || other.shape !== Shape.WORDS || other.cell !== value.cell)
    return '';
  const isInline =
    other.kind.tag === 'span' || other.holder === value.holder || other.holder === page.parent[value.holder];
  const gap = Math.max(other.from - value.to, value.from - other.to);
  return isInline && gap <= 4 && !(other.marks & (Mark.heading | Mark.title | Mark.button)) ? other.text : '';
}

/** `<span aria-label="Was $30">$30</span>` */
function spokenCaption({ page }: Table, { holder, text }: Value): string {
  const label = attribute(page, holder, 'aria-label');
  return label?.endsWith(text) && label.length < text.length + LONGEST_CAPTION ? label.slice(0, -text.length) : '';
}

export function offersIn(table: Table, columns: readonly Column[], record: number): Offer[] {
  const offers: Offer[] = [];
  const values = table.values[record];
  for (const column of columns) {
    const value = column.cells[record];
    if (!value || !hasDigit(value.text)) continue;
    const text = pricedPart(value.text);
    let matches = findPrices(text);
    if (matches.length === 0 && isNamedPrice(column)) matches = bareAmount(text, column);
    const at = values.indexOf(value);
    const above = at > 0 ? values[at - 1].text : '';
    const previous =
      isSubscribing(above) && !(values[at - 1].marks & (Mark.heading | Mark.title | Mark.link))
        ? above
        : captionOf(table, value, values[at - 1]);
    // A caption between two amounts is the second's.
    const next = values[at + 2]?.shape === Shape.MONEY ? '' : captionOf(table, value, values[at + 1]);
    matches.forEach((match, i) => {
      const label = i > 0 ? '' : column.label ? `${column.label} ` : spokenCaption(table, value);
      const own = text.slice(i > 0 ? matches[i - 1].end : 0, match.start);
      const before = label + own;
      const between = text.slice(match.end, matches[i + 1]?.start);
      // Between two amounts, words are mostly the second's.
      const after = i + 1 === matches.length ? between || next : CLINGS.test(between) ? between : '';
      offers.push({
        value,
        column,
        match,
        text: text.slice(match.start, match.end),
        role: roleOf(value, before, after, i === 0 ? previous : ''),
        isNamed: before.length > 1 && PRICE_LABEL.test(before.slice(-LONGEST_CAPTION)),
        isBare: !WORD.test(own) && !WORD.test(between),
      });
    });
  }
  return compact(offers);
}
