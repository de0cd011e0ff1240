// Puts what examples teach of columns into a model's templates, and scores it.
import { classifierOf, missesOf } from '../templates/learning.ts';
import {
  bestValue,
  type ListedColumn,
  listedColumnsOf,
  markupSimilarity,
  type Template,
} from '../templates/template.ts';
import type { LabelledColumn } from './examples/fields/labelled.ts';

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
