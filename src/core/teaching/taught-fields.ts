// Turns what an example or a click teaches of columns into templates, and scores it.
import { contains, type Page, TEXT } from '../dom/page.ts';
import { SILENT_TAGS } from '../dom/tags.ts';
import { visibleText } from '../dom/text.ts';
import type { DomTable } from '../sources/dom/dom-table.ts';
import { covers, type TableCell } from '../table/table.ts';
import { extended } from '../templates/following.ts';
import { classifierOf, missesOf } from '../templates/learning.ts';
import {
  bestValue,
  excerptOf,
  type ListedColumn,
  listedColumnsOf,
  listMarkupOf,
  markupSimilarity,
  type Template,
  taughtTemplates,
} from '../templates/template.ts';
import { isCellAlone, type RecordValue } from '../templates/values.ts';
import { Shape } from '../text/shape.ts';
import { squashed } from '../text/words.ts';
import { badExample } from './examples/check.ts';
import { columnsFor, type LabelledColumn } from './examples/fields/column.ts';
import { givesField, type SearchedList } from './examples/fields/search.ts';

const isSameField = (a: Pick<ListedColumn, 'key' | 'list'>, b: Pick<ListedColumn, 'key' | 'list'>): boolean =>
  a.key === b.key && markupSimilarity(a.list, b.list) > 0;

/** The pages of one template teach a field together. Where they disagree, the first is believed. */
export function learnFields(columns: readonly LabelledColumn[], templates: readonly Template[] = []): ListedColumn[] {
  const known = listedColumnsOf(templates);
  const groups: LabelledColumn[][] = [];
  for (const column of columns)
    groups.find(([first]) => isSameField(first, column))?.push(column) ?? groups.push([column]);
  const learnt = groups.map((group): ListedColumn => {
    const [{ records, table: _, ...field }] = group;
    const alone = classifierOf(records);
    if (group.length === 1 || records.length === 0) return { ...field, ...alone };
    const together = classifierOf(group.flatMap((column) => column.records));
    return { ...field, ...(missesOf(records, together) <= missesOf(records, alone) ? together : alone) };
  });
  return [...known.filter((field) => !learnt.some((other) => isSameField(field, other))), ...learnt];
}

/** Where a user has clicked. With `isLink`, the value is the address of the link round the node. */
export interface Click {
  readonly node: number;
  readonly isLink?: boolean;
  /** Which of its `clickedTexts` is meant. Default: the whole value. */
  readonly width?: number;
}

type PageValue = RecordValue & { readonly node: number };

/** How many letters and digits a reader sees from one node up to another. */
function lettersBetween(page: Page, from: number, to: number): number {
  let letters = 0;
  for (let at = from; at < to; at = SILENT_TAGS.has(page.name[at]) ? page.end[at] : at + 1)
    if (page.name[at] === TEXT) letters += squashed(page.data[at]).length;
  return letters;
}

/** Ends a value that shares its line with the next. */
const PARTED = /[-–—|·•»\]]\s*$/;

/**
 * Whether a cell that has no element of its own is only a piece of the wider value: the template's own words, as in
 * `<b>5</b> replies`, or the end of a phrase, as in `<b>Acme</b> iron kettle`.
 */
function isPiece({ columns }: DomTable, cell: TableCell, own: PageValue, wider?: PageValue): boolean {
  const column = columns.find(({ byRecord }) => byRecord[cell.record] === cell);
  if (!wider || column?.label || !isCellAlone(own)) return false;
  if (!column || column.sample.every(({ text }) => text === cell.text)) return true;
  const lead = wider.text.slice(0, Math.max(0, wider.text.lastIndexOf(own.text)));
  return lead !== '' && (cell.shape & (Shape.WORDS | Shape.LONG)) !== 0 && !PARTED.test(lead);
}

/** A click on a part of a cell, such as a price's cents or a title's highlighted word, takes the whole cell. */
function valuesAt(
  { table, valuesIn }: SearchedList,
  { node, isLink }: Click,
): { record: number; values: PageValue[]; whole: number } {
  const { page, records } = table;
  const record = records.findIndex(({ nodes }) => nodes.some((top) => contains(page, top, node)));
  const all = (record < 0 ? [] : valuesIn(record)).filter((value): value is PageValue => value.node !== undefined);
  const addresses = all.filter(({ kind, node: at }) => kind === 'address' && contains(page, at, node));
  const isAddress = ({ node: at }: PageValue): boolean => (isLink ? page.name[at] === 'a' : at === node);
  const holding = (from: number, to: number, text: string): PageValue[] =>
    all
      .filter((value) => value.kind === 'text' && value.node < to && squashed(value.text).includes(squashed(text)))
      .filter((value) => lettersBetween(page, value.node, from) < Math.max(1, squashed(value.text).length))
      .sort((a, b) => squashed(a.text).length - squashed(b.text).length || b.node - a.node);
  const isText = record >= 0 && !isLink && page.name[node] !== 'img';
  const values = isText
    ? holding(node, page.end[node], visibleText(page, [node]))
    : addresses.filter(isAddress).slice(-1);
  if (values.length === 0) throw badExample('No value stands there. Click a text or a picture within a record.');
  const cell = records[record].cells.find((cell) => covers(cell, node) && cell.to >= page.end[node]);
  if (!cell || !isText) return { record, values, whole: 0 };
  const whole = Math.max(values.indexOf(holding(cell.from, cell.to, cell.text)[0]), 0);
  // Alignment joins like neighbours. Linked tags are one value, but a firm above its town is two.
  const isFacts =
    cell.isList && addresses.length === 0 && cell.shape !== Shape.LONG && values[whole].text.includes('\n');
  return { record, values, whole: isFacts ? 0 : whole + +isPiece(table, cell, values[whole], values[whole + 1]) };
}

/** What a click may mean, from the narrowest to the widest, and which is the whole value. Throws a `Refusal`. */
export function clickedTexts(list: SearchedList, click: Click): { texts: string[]; whole: number } {
  const { values, whole } = valuesAt(list, click);
  return { texts: values.map(({ text }) => text), whole };
}

/** A template whose one column has the clicked value. Throws a `Refusal` where none stands. */
export function clickedTemplate(list: SearchedList, key: string, click: Click): Template {
  const { record, values, whole } = valuesAt(list, click);
  const clicked = values[click.width ?? whole] ?? values[whole];
  const { columns } = columnsFor([list], {
    key,
    values: [{ text: clicked.text, node: list.table.records[record].from, clicked }],
  });
  return taughtTemplates(learnFields(columns), [])[0];
}

/** A template with the places of columns of a list. `shown` has each key's text in each record. */
export function shownTemplate(
  { region, table, rows }: SearchedList,
  shown: Readonly<Record<string, readonly (string | null)[]>>,
): Template {
  const keys = Object.keys(shown);
  const fields = table.records.map((_, i) => Object.fromEntries(keys.map((key) => [key, shown[key][i] ?? null])));
  const list = { region, rows: { ...rows, columns: keys, fields, sources: {} } };
  const { markup, columns = [] } = extended({ markup: listMarkupOf(table) }, list);
  return { markup, columns };
}

/** Of the records that a field was learnt from, those in which it is found, and reads as what its key names. */
export interface FieldScore {
  readonly key: string;
  readonly filled: number;
  readonly records: number;
}

export function fieldScoresOf(columns: readonly LabelledColumn[], templates: readonly Template[] = []): FieldScore[] {
  const fields = listedColumnsOf(templates);
  return [...new Set(columns.map(({ key }) => key))].map((key) => {
    const found = columns
      .filter((column) => column.key === key)
      .flatMap((column) => {
        const field = fields.find((one) => isSameField(one, column));
        return column.records.map(({ values }) => {
          const text = field && excerptOf(bestValue(values, field)?.text ?? '', field);
          return text && givesField(key, text, column.table);
        });
      });
    return { key, filled: found.filter(Boolean).length, records: found.length };
  });
}
