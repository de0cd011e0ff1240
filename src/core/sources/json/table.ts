// A list in JSON as a table: a grid whose headers are its keys, and whose typed fields are its structured data.

import { type HeadedColumn, MOST_COLUMNS, type PageMetadata, type Table, type TableRecord } from '../../table/table.ts';
import { keyOf, LONGEST_KEY } from '../../text/keys.ts';
import type { AnswerRegion, TypedFields } from '../../types.ts';
import type { JsonColumn } from './keys/columns.ts';
import type { KeyRoles } from './keys/roles.ts';
import { isWords, KEY_ROLES } from './keys/values.ts';
import { plainText } from './text.ts';

/** It has no markup, so nothing in it is a candidate for the roles of a page's columns. */
const BARE_RECORD: TableRecord = {
  from: 0,
  cells: [],
  links: [],
  pictures: [],
  attributes: [],
  anchors: [],
  keys: [],
  className: '',
  replyTo: undefined,
};
/** GraphQL's edges, search hits, JSON:API and JSON-LD put one of these round each record. */
const WRAPPER = /^(?:node|item|_source|attributes|fields|properties)$/;

/** `price.amount` as `price_amount`. Of a path too long for a key, the end says most. */
function headerOf({ path }: JsonColumn): string {
  const steps = path.slice(+(path.length > 1 && WRAPPER.test(String(path[0].key))));
  const words = steps.flatMap(({ key, words }) => (typeof key === 'number' ? String(key) : words));
  while (words.length > 1 && words.join('_').length > LONGEST_KEY) words.shift();
  return keyOf(words.join(' '));
}

function textAt({ cells }: JsonColumn, record: number): string | undefined {
  return Array.isArray(cells[record]) ? cells[record].join(', ') : cells[record]?.toString();
}

/** What a reader would be shown of a record: its words and prices, a value on each line. */
export function recordText(columns: readonly JsonColumn[], record: number): string {
  const shown = columns.filter((column) => isWords(column.valueAt(record) ?? 0) || column.says('price'));
  const texts = (shown.length > 0 ? shown : columns).flatMap((column) => textAt(column, record) ?? []);
  return [...new Set(texts)].map(plainText).join('\n');
}

/** The columns that gave a field stay, where there is no room for all. */
function headedColumnsOf(
  columns: readonly JsonColumn[],
  { structured, sources }: KeyRoles,
): Map<JsonColumn, HeadedColumn> {
  const giving = new Set([...sources.values()].map(({ column }) => column));
  const taken = new Map<string, number>();
  const headed = new Map<JsonColumn, HeadedColumn>();
  for (const column of columns.toSorted((a, b) =>
    columns.length > MOST_COLUMNS ? +giving.has(b) - +giving.has(a) : 0,
  )) {
    const name = headerOf(column) || 'value';
    const count = (taken.get(name) ?? 0) + 1;
    taken.set(name, count);
    headed.set(column, {
      gridColumn: headed.size + 1,
      header: count === 1 ? name : `${name.slice(0, LONGEST_KEY - 4)}_${count}`,
      texts: structured.map((_, record) => textAt(column, record)),
      headerLines: [],
      columns: [],
      boilerplate: [],
    });
  }
  return headed;
}

export function jsonTable(columns: readonly JsonColumn[], roles: KeyRoles, metadata: PageMetadata): Table {
  const headed = headedColumnsOf(columns, roles);
  const sources: AnswerRegion['sources'] = {};
  for (const role of KEY_ROLES) {
    const source = roles.sources.get(role);
    if (!source) continue;
    sources[(role === 'reviews' ? 'rating' : role) as keyof TypedFields] ??= {
      column: keyOf((headed.get(source.column) as HeadedColumn).header),
      confidence: Math.round(source.confidence * 1000) / 1000,
    };
  }
  return {
    metadata,
    layout: 'flat',
    keywords: 0,
    records: roles.structured.map(() => BARE_RECORD),
    columns: [],
    boilerplate: [],
    unaligned: [],
    headings: [],
    sources,
    headedColumns: () => [...headed.values()],
    structuredDataOf: (record) => roles.structured[record],
    namesOf: () => [],
    phrases: () => [],
    wrappersIn: () => [],
    iconBefore: () => '',
    textAround: () => '',
    passageOf: () => '',
  };
}
