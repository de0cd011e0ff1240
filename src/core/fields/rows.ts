// A table as rows: its typed fields, its columns of text, and where each field came from.

import { groupBy } from '../collections.ts';
import type { Span, StructuredData, StructuredField, Table, TableCell, TableColumn } from '../table/table.ts';
import { isSavedCopy } from '../text/addresses.ts';
import { squashed } from '../text/words.ts';
import type { AnswerRecord, AnswerRegion, TypedFields } from '../types.ts';
import type { Candidate } from './candidates/candidate.ts';
import { type TextColumn, textColumnsOf } from './columns.ts';
import {
  type Choice,
  type Choices,
  choicesOf,
  confidenceOf,
  type RoleClassifiers,
  usualCandidate,
} from './roles/choice.ts';
import { arePosts, typedFields } from './typed.ts';
import { bodySpan } from './values/texts.ts';

export interface RegionRows {
  readonly columns: string[];
  /** By column: the aligned columns that it shows. */
  readonly parts: (readonly TableColumn[])[];
  readonly sources: AnswerRegion['sources'];
  /** The keys of `columns` that a user taught. */
  readonly taught?: readonly string[];
  /** By record. */
  readonly typed: TypedFields[];
  readonly fields: AnswerRecord['fields'][];
  /** By record, where Markdown is asked for: where its body stands. */
  readonly bodies?: readonly (Span | undefined)[];
  /** Whether a link or a picture was left null for want of the page's address. */
  readonly lacksBase: boolean;
}

/** The confidence of a field that was not chosen but stated: by structured data, an attribute or a heading. */
export const STATED = 0.9;

/** In JSON, a column shows an address or an id as well. */
function columnShowing(
  { isData }: Table,
  field: keyof TypedFields,
  candidate: Candidate | undefined,
  typed: readonly TypedFields[],
  columns: readonly TextColumn[],
): TextColumn | undefined {
  if (!candidate) return isData && field === 'id' ? columns.find(({ texts }) => texts[0] === typed[0].id) : undefined;
  const shows = (part: TableColumn): boolean =>
    part === candidate.column || (isData === true && part.byRecord[candidate.record]?.from === candidate.typical.from);
  return columns.find(({ parts }) => parts.some(shows));
}

function sourcesOf(
  table: Table,
  typed: readonly TypedFields[],
  choices: Choices,
  columns: readonly TextColumn[],
  groupKey?: string,
): AnswerRegion['sources'] {
  const sources: AnswerRegion['sources'] = {};
  for (const field of Object.keys(typed[0]) as (keyof TypedFields)[]) {
    if (typed.every((record) => record[field] === null)) continue;
    const role = (field === 'rating' && !choices.rating.taken.some(Boolean) ? 'reviews' : field) as keyof Choices;
    const candidate = role in choices ? usualCandidate(choices[role]) : undefined;
    const confidence = candidate ? confidenceOf(role, choices[role]) : STATED;
    const shown = columnShowing(table, field, candidate, typed, columns)?.key;
    const isGroup = field === 'group' || candidate?.origin === 'group';
    sources[field] = {
      column: (isGroup ? groupKey : shown) ?? null,
      confidence: Math.round(confidence * 1000) / 1000,
    };
  }
  return sources;
}

const bodySpans = (table: Table, { taken }: Choice): (Span | undefined)[] =>
  taken.map((candidate, record) => candidate && bodySpan(table, candidate.at(record) as TableCell, candidate.origin));

const MOST_NAMESAKES = 50;

function asStructured({ price, regularPrice, date, rating, group, replyTo, ...texts }: TypedFields): StructuredData {
  const all = {
    ...texts,
    ...{ price: price?.amount, max: price?.max, currency: price?.currency, regularPrice: regularPrice?.amount },
    ...{ date: date?.iso, end: date?.end, rating: rating?.value, best: rating?.best, reviews: rating?.count },
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([field, value]) => ((value ?? '') === '' ? [] : [[field, `${value}`]])),
  );
}

/**
 * By record: what the list's copy says of it. Of several with its title, such as a shirt in each colour, it is the one at
 * its address, or what all agree on.
 */
function copiedFrom(
  copy: Table,
  classifiers: RoleClassifiers,
  table: Table,
  { title, url }: Choices,
): StructuredData[] {
  const titled = typedFields(copy, choicesOf(copy, classifiers), false).map(asStructured);
  const byTitle = groupBy(titled, (one) => squashed(one.title ?? ''));
  byTitle.delete('');
  return table.records.map(({ keys, anchors }, record) => {
    const namesakes = byTitle.get(squashed(title.values[record] ?? '')) ?? [];
    if (namesakes.length > MOST_NAMESAKES) return {};
    const own = namesakes.filter((one) => one.url !== undefined && one.url === url.values[record]);
    const [first = {}, ...others] = own.length > 0 ? own : namesakes;
    // The copy's id would outrank the markup's.
    const isTaken = ([field, value]: [string, string]): boolean =>
      (field !== 'id' || keys.length + anchors.length === 0) &&
      others.every((other) => other[field as StructuredField] === value);
    return Object.fromEntries(Object.entries(first).filter(isTaken));
  });
}

/** `copy` is the same list in one of the page's scripts. It gives the typed fields that the records do not show. */
export function rowsOf(table: Table, classifiers: RoleClassifiers, copy?: Table): RegionRows {
  const choices = choicesOf(table, classifiers);
  const isThread = arePosts(table, choices);
  const copied = copy && !isThread ? copiedFrom(copy, classifiers, table, choices) : undefined;
  const typed = typedFields(table, choices, isThread, copied);
  const { columns, groupKey } = textColumnsOf(table, choices, isThread);
  const fields = table.records.map((_, record) => {
    const row: AnswerRecord['fields'] = {};
    for (const { key, texts } of columns) row[key] = texts[record] ?? null;
    return row;
  });
  return {
    columns: columns.map(({ key }) => key),
    parts: columns.map(({ parts }) => parts),
    sources: sourcesOf(table, typed, choices, columns, groupKey),
    typed,
    fields,
    bodies: table.metadata.options.include?.includes('markdown') ? bodySpans(table, choices.body) : undefined,
    lacksBase:
      table.metadata.address === undefined &&
      (['url', 'image'] as const).some((field) =>
        choices[field].values.some((value, i) => value && typed[i][field] === null && !isSavedCopy(value)),
      ),
  };
}
