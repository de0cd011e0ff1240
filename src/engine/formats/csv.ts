import { stringify } from 'csv-stringify/sync';
import type { Answer } from '../../core/types.ts';
import { columnsOf, leadNames, type RowLayout } from './layout.ts';

/**
 * A spreadsheet that splits at semicolons or tabs pays no heed to our quotes, and starts a cell after each of those and
 * each line break. A line's `-`, `+` or `@` is common in prose, and counts only with a call or a link after it.
 */
const INNER_FORMULA = /[;\t][ "]{0,8}(?=[-+=@＝＋－＠])|[\r\n][ "]{0,8}(?=[=＝]|[-+@][^\r\n]{0,200}?(?:\w\(|\|))/g;

/** `-1`, `+2.5%`, `-1e-3` and `-$1,200.50` are no formulas: they hold no operator, name or call. */
const PLAIN_NUMBER = /^[-+][$£€¥]?[.,]?\d+(?:[.,]\d+)*(?:e[-+]?\d+| ?[%$£€¥])?$/i;

const defused = (text: string) =>
  PLAIN_NUMBER.test(text) ? { value: text, escape_formulas: false } : text.replace(INNER_FORMULA, "$&'");

/** RFC 4180. What may start a formula gets an apostrophe before it. */
const DIALECT = {
  record_delimiter: 'windows',
  quote_record_delimiter: true,
  quoted_match: /[;\t]/,
  escape_formulas: true,
  cast: {
    string: defused,
    boolean: String,
    number: (number: number) => defused(String(number)),
    object: (value: object) => defused(Array.isArray(value) ? value.join(', ') : JSON.stringify(value)),
  },
} as const;

/** Any rows, as lines. A list is joined by commas, and an object is written as JSON. */
export const csvText = (rows: unknown[][]): string => stringify(rows, DIALECT);

/** Any table, as a file. It starts with a byte order mark, without which Excel reads UTF-8 as a legacy charset. */
export const csvOf = (names: readonly string[], rows: unknown[][]): string => `\uFEFF${csvText([[...names], ...rows])}`;

export const csvHeader = (layout: RowLayout): string =>
  csvOf([...leadNames(layout.lead ?? [], layout), ...columnsOf(layout).map(({ name }) => name)], []);

/** One record a row. `lead` has the values of the layout's leading columns. */
export function csvLines(
  { regions }: Pick<Answer, 'regions'>,
  layout: RowLayout,
  lead: readonly unknown[] = [],
): string {
  const columns = columnsOf(layout);
  return csvText(
    regions.flatMap((region, place) =>
      region.records.map((record) => [...lead, ...columns.map(({ value }) => value(record, region, place))]),
    ),
  );
}
