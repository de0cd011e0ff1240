// Turns what an example or a click teaches of columns into templates, and scores it.
import { contains } from '../dom/page.ts';
import { visibleText } from '../dom/text.ts';
import { covers } from '../table/table.ts';
import { classifierOf, missesOf } from '../templates/learning.ts';
import {
  bestValue,
  type ListedColumn,
  listedColumnsOf,
  markupSimilarity,
  type Template,
  taughtTemplates,
} from '../templates/template.ts';
import type { RecordValue } from '../templates/values.ts';
import { squashed } from '../text/words.ts';
import { badExample } from './examples/check.ts';
import type { LabelledColumn } from './examples/fields/column.ts';
import { columnsFor } from './examples/fields/column.ts';
import type { SearchedList } from './examples/fields/search.ts';

const isSameField = (a: Pick<ListedColumn, 'key' | 'list'>, b: Pick<ListedColumn, 'key' | 'list'>): boolean =>
  a.key === b.key && markupSimilarity(a.list, b.list) > 0;

/** The pages of one template teach a field together. Where they disagree, the first is believed. */
export function learnFields(columns: readonly LabelledColumn[], templates: readonly Template[] = []): ListedColumn[] {
  const known = listedColumnsOf(templates);
  const groups: LabelledColumn[][] = [];
  for (const column of columns)
    groups.find(([first]) => isSameField(first, column))?.push(column) ?? groups.push([column]);
  const learnt = groups.map((group): ListedColumn => {
    const [{ records, ...field }] = group;
    const alone = classifierOf(records);
    if (group.length === 1 || records.length === 0) return { ...field, ...alone };
    const together = classifierOf(group.flatMap((column) => column.records));
    return { ...field, ...(missesOf(records, together) <= missesOf(records, alone) ? together : alone) };
  });
  return [...known.filter((field) => !learnt.some((other) => isSameField(field, other))), ...learnt];
}

/** A click on a part of a cell, such as a price's cents or a title's highlighted word, takes the whole cell. */
function valueAt(
  { table, valuesIn }: SearchedList,
  record: number,
  node: number,
  isLink: boolean,
): RecordValue | undefined {
  const { page } = table;
  const values = valuesIn(record).filter((value) => value.node !== undefined) as (RecordValue & { node: number })[];
  if (isLink || page.name[node] === 'img')
    return values.findLast(
      ({ kind, node: at }) =>
        kind === 'address' && (isLink ? page.name[at] === 'a' && contains(page, at, node) : at === node),
    );
  const cell = table.records[record].cells.find((cell) => covers(cell, node) && cell.to >= page.end[node]);
  const { from, to, text } = cell ?? { from: node, to: page.end[node], text: visibleText(page, [node]) };
  const texts = values.filter(({ kind }) => kind === 'text');
  const holding = texts.filter((value) => value.node < to && squashed(value.text).includes(squashed(text)));
  // The last to start at or before the click, and of those the shortest.
  const start = (value: (typeof texts)[number]): number => Math.min(value.node, from);
  return holding.sort((a, b) => start(b) - start(a) || a.text.length - b.text.length)[0];
}

/** A template whose one column has the value at this node, or the address of the link round it. Throws a `Refusal`. */
export function clickedTemplate(list: SearchedList, key: string, node: number, isLink = false): Template {
  const { page, records } = list.table;
  const record = records.findIndex(({ nodes }) => nodes.some((top) => contains(page, top, node)));
  const clicked = record < 0 ? undefined : valueAt(list, record, node, isLink);
  if (!clicked) throw badExample('No value stands there. Click a text or a picture within a record.');
  const { columns } = columnsFor([list], {
    key,
    values: [{ text: clicked.text, node: records[record].from, clicked }],
  });
  return taughtTemplates(learnFields(columns), [])[0];
}

/** Of the records that a field was learnt from, those in which it is found. */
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
        return column.records.map(({ values }) => field && bestValue(values, field));
      });
    return { key, filled: found.filter(Boolean).length, records: found.length };
  });
}
