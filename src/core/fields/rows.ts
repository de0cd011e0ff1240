import type { Span, Table, TableCell, TableColumn } from '../table/table.ts';
import { isSavedCopy } from '../text/saved-pages.ts';
import type { AnswerRecord, AnswerRegion, TypedFields } from '../types.ts';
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
import { bodySpan } from './values/body.ts';

export interface RegionRows {
  readonly columns: string[];
  /** By column: the aligned columns that it shows. */
  readonly parts: (readonly TableColumn[])[];
  readonly sources: AnswerRegion['sources'];
  /** By record. */
  readonly typed: TypedFields[];
  readonly fields: AnswerRecord['fields'][];
  /** By record, where Markdown is asked for: where its body stands. */
  readonly bodies?: readonly (Span | undefined)[];
  /** Whether a link or a picture was left null for want of the page's address. */
  readonly lacksBase: boolean;
}

/** The confidence of a field that was not chosen but stated: by structured data, an attribute or a heading. */
const STATED = 0.9;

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
    const shown = columns.find(({ parts }) => candidate?.column && parts.includes(candidate.column))?.key;
    const isGroup = field === 'group' || candidate?.origin === 'group';
    sources[field] = table.sources?.[field] ?? {
      column: (isGroup ? groupKey : shown) ?? null,
      confidence: Math.round(confidence * 1000) / 1000,
    };
  }
  return sources;
}

const bodySpans = (table: Table, { taken }: Choice): (Span | undefined)[] =>
  taken.map(
    (scored, record) => scored && bodySpan(table, scored.candidate.at(record) as TableCell, scored.candidate.origin),
  );

export function rowsOf(table: Table, classifiers: RoleClassifiers): RegionRows {
  const choices = choicesOf(table, classifiers);
  const isThread = arePosts(table, choices);
  const typed = typedFields(table, choices, isThread);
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
