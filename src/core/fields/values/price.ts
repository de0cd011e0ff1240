import type { PageMetadata, StructuredData, Table } from '../../table/table.ts';
import { currencyOf, isCurrency } from '../../text/currencies.ts';
import { debitsAmong } from '../../text/numbers.ts';
import { amountOf, minusBefore } from '../../text/prices.ts';
import { Shape } from '../../text/shape.ts';
import { narrowed } from '../../text/words.ts';
import type { Price } from '../../types.ts';
import type { Offer } from '../roles/amounts.ts';

function codeOf({ currency }: StructuredData): string | undefined {
  const code = currency?.toUpperCase();
  return code && isCurrency(code) ? code : undefined;
}

/** Whether no other amount stands beside this text, in its record or in its cell of a grid. */
export function standsAlone({ records }: Table, record: number, text: string): boolean {
  const amounts = records[record].cells.filter(({ shape }) => shape === Shape.MONEY);
  const own = amounts.find((cell) => narrowed(cell.text) === narrowed(text));
  return amounts.every((cell) => cell === own || (own !== undefined && cell.gridColumn !== own.gridColumn));
}

/** By record: whether its amount is negative as accounts write it. */
export function debitsOf(table: Table, offers: readonly (Offer | undefined)[]): boolean[] {
  const texts = table.records.map((_, record) => offers[record]?.cell.text);
  return debitsAmong(texts, (record) => standsAlone(table, record, texts[record] ?? ''));
}

export function shownPrice(offer: Offer, structured: StructuredData, metadata: PageMetadata, isDebit = false): Price {
  const { max, match, cell } = offer;
  const currency = currencyOf(match.sign, metadata.currency, codeOf(structured));
  const amount = isDebit || match.isNegative ? 0 - offer.amount : offer.amount;
  const minus = match.isNegative ? minusBefore(narrowed(cell.text), match.start) : '';
  const text = isDebit ? cell.text : minus + offer.text;
  return max === undefined ? { amount, currency, text } : { amount, max, currency, text };
}

/** schema.org asks for `1299.5`, and pages also write `1,299.50` and `$5`. */
export function numberIn(text = ''): number {
  const digits = /^\D{0,4}(\d[\d., ]{0,18}\d|\d)\D{0,4}$/.exec(text)?.[1];
  return digits === undefined || /[-−–(]/.test(text)
    ? 0
    : /^\d+\.\d+$/.test(digits)
      ? Number(digits)
      : amountOf({ digits, scale: 1 });
}

export function structuredPrice(
  field: 'price' | 'regularPrice',
  structured: StructuredData,
  metadata: PageMetadata,
): Price | null {
  const text = structured[field];
  const amount = /^-\d+(?:\.\d+)?$/.test(text ?? '') ? Number(text) : numberIn(text);
  if (text === undefined || amount === 0) return null;
  const max = field === 'price' ? numberIn(structured.max) : 0;
  return {
    amount,
    ...(max > amount && { max }),
    currency: currencyOf('', metadata.currency, codeOf(structured)),
    text,
  };
}
