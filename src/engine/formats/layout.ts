// The columns of a row, described once for CSV and NDJSON.

import { keysOf } from '../../core/fields/schema/keys.ts';
import type { Options } from '../../core/options.ts';
import { readerOf, TYPED_COLUMNS } from '../../core/typed-fields.ts';
import type { Answer, AnswerRecord, AnswerRegion } from '../../core/types.ts';

export type FormatOptions = Pick<Options, 'schema' | 'columns' | 'include'> & { readonly details?: boolean };

/** The columns that vary. The header and every line of one file must be written with the same layout. */
export interface RowLayout {
  /** Names of the columns that come first, such as the page that a row came from. */
  readonly lead?: readonly string[];
  /** A schema's keys, which take the place of the record's own columns. */
  readonly data?: readonly string[];
  /** Each gives a column `fields.KEY`. A stream of pages cannot know them: without, `fields` is one column of JSON. */
  readonly keys?: readonly string[];
  /** Each gives a column `details.KEY`. With true, as they are not known, `details` is one column of JSON. */
  readonly details?: readonly string[] | boolean;
  readonly html?: boolean;
  readonly markdown?: boolean;
  readonly confidence?: boolean;
}

interface RowColumn {
  readonly name: string;
  /** `place` is the region's, in the answer. */
  value(record: AnswerRecord, region: AnswerRegion, place: number): unknown;
}

/** The layout that a request fixes before any page is read. */
export function rowLayout(options: FormatOptions, lead?: readonly string[]): RowLayout {
  const { include = [] } = options;
  const keys = keysOf(options);
  return {
    lead,
    data: keys && [...new Set(keys.map(({ path }) => path[0]))],
    details: options.details,
    html: include.includes('html'),
    markdown: include.includes('markdown'),
    confidence: include.includes('confidence'),
  };
}

/** The layout that holds all of one answer. */
export function answerLayout({ regions }: Pick<Answer, 'regions'>, options: FormatOptions = {}): RowLayout {
  return {
    ...rowLayout(options),
    keys: [...new Set(regions.flatMap(({ columns }) => columns))],
    details: [...new Set(regions.flatMap(({ detailColumns = [] }) => detailColumns))],
    html: regions.some(({ records }) => records.some(({ html }) => html !== undefined)),
  };
}

/** Where a schema has a key of the same name, such as `source`, our column gives way and is `_source`. */
const besideSchema = (name: string, layout: RowLayout): string =>
  layout.data?.includes(name) ? besideSchema(`_${name}`, layout) : name;

export const leadNames = (names: readonly string[], layout: RowLayout): string[] =>
  names.map((name) => besideSchema(name, layout));

const columnAt = (name: string, path = name): RowColumn => ({ name, value: readerOf(path) });

const detailFieldsOf = ({ details }: AnswerRecord): AnswerRecord['fields'] | null =>
  details && 'fields' in details ? details.fields : null;

function detailColumns(keys: RowLayout['details']): RowColumn[] {
  if (keys === true) return [{ name: 'details', value: detailFieldsOf }];
  return (keys || []).map((key) => {
    const read = readerOf(`fields.${key}`);
    return { name: `details.${key}`, value: ({ details }) => read(details ?? {}) };
  });
}

function ownColumns({ data, keys, details }: RowLayout): RowColumn[] {
  if (data) return data.map((key) => columnAt(key, `data.${key}`));
  return [
    { name: 'region', value: (_record, _region, place) => place },
    ...Object.entries(TYPED_COLUMNS).map(([name, path]) => columnAt(name, path)),
    ...(keys?.map((key) => columnAt(`fields.${key}`)) ?? [columnAt('fields')]),
    ...detailColumns(details),
  ];
}

/** Those after the leading ones. */
export function columnsOf(layout: RowLayout): RowColumn[] {
  const { html, markdown, confidence } = layout;
  const included: RowColumn[] = [
    ...(html ? [columnAt('html')] : []),
    ...(markdown ? [columnAt('markdown'), columnAt('bodyMarkdown')] : []),
    ...(confidence
      ? [{ name: 'confidence', value: (_: AnswerRecord, region: AnswerRegion) => region.confidence }]
      : []),
  ];
  return [...ownColumns(layout), ...included.map(({ name, value }) => ({ name: besideSchema(name, layout), value }))];
}
