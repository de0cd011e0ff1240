// The pages of one list's records share a template. This learns what they have in common, and completes each record
// from its own page.

import type { SchemaKey } from '../fields/schema/keys.ts';
import { keyOf, squashed } from '../text/words.ts';
import { type FieldValue, NO_TYPED_FIELDS, TYPED_NAMES, type TypedName } from '../typed-fields.ts';
import type { AnswerRecord, AnswerRegion, DataValue, KeySource, Mapping, Warning } from '../types.ts';

/** A page that was read as an item. */
export interface DetailsPage {
  readonly record: AnswerRecord;
  readonly mapping?: Mapping;
}

/** How `mapping.from` starts for a key that the records' own pages fill. */
const DETAILS = 'details.';
/** What is the same on this many pages is the template's. */
const [FEWEST_SAMPLED, MOST_SAMPLED] = [2, 5];
const FEWEST_ALIKE = 3;
/** No two things have all the same. Many do have one price, author or brand. */
const OWN_FIELDS = ['id', 'title', 'url', 'image', 'body'] as const;
/** They say where a record stands in its list. */
const LIST_FIELDS: readonly TypedName[] = ['group', 'replyTo'];
/** A source with less confidence is more likely wrong than right. */
const LIKELY = 0.5;
const MOST_COLUMNS = 200;
const MOST_NAMED = 12;
const ELLIPSIS = /…|\.\.\./;
const ENDS_CUT = /(?:…|\.\.\.)[^\d]{0,16}$/;

const sourceIn = (mapping: Mapping | undefined, name: string): KeySource | null =>
  mapping && Object.hasOwn(mapping, name) ? mapping[name] : null;

const dataAt = ({ data }: AnswerRecord, { path }: SchemaKey): DataValue =>
  path.reduce(
    (holder, step) => (holder as Record<string, DataValue> | null)?.[step] ?? null,
    (data ?? null) as DataValue,
  );

const withDataAt = (holder: DataValue, [step, ...rest]: readonly string[], value: DataValue): DataValue => {
  const members = holder as Record<string, DataValue>;
  return step === undefined ? value : { ...members, [step]: withDataAt(members[step], rest, value) };
};

/** A key that names the label of the page's `id`, as `isbn` may, means that label. Another page's `id` may be another code. */
export function itemPageOf({ records: [record], mapping, sources: { id } }: AnswerRegion): DetailsPage {
  const labelled = Object.entries(mapping ?? {}).flatMap(([name, source]) =>
    source?.from === 'id' && keyOf(name) === id?.column ? [[name, { ...source, from: `fields.${id.column}` }]] : [],
  );
  return { record, mapping: mapping && { ...mapping, ...Object.fromEntries(labelled) } };
}

/** Whether the list has only a part of the item's text. Any shorter `body` is a teaser. */
function shortens(listed: unknown, own: unknown, field: string): boolean {
  if (typeof listed !== 'string' || typeof own !== 'string') return false;
  if (field === 'body' && own.length > listed.length) return true;
  const [start, ...rest] = listed.split(ELLIPSIS);
  return rest.length > 0 && own.length > start.length && squashed(own).startsWith(squashed(start));
}

/** Whether the item settles what the list leaves open: a bare `$`, or a date without its year. */
function settles({ price, date }: AnswerRecord, item: AnswerRecord, name: TypedName): boolean {
  if (name === 'price') return price?.currency === null && item.price?.amount === price.amount;
  return name === 'date' && date?.iso === null;
}

export class ItemTemplate {
  /** Where the item pages have the schema's keys. Each further page is read with it. */
  readonly mapping: Record<string, KeySource> = Object.create(null);
  private readonly keys: readonly SchemaKey[] | undefined;
  /** The keys whose values come from the item pages alone. */
  private readonly taken = new Set<string>();
  private readonly columns = new Set<string>();
  private boilerplate: Partial<Record<TypedName, FieldValue>> | undefined;

  constructor(keys: readonly SchemaKey[] | undefined) {
    this.keys = keys?.filter(({ type }) => type !== 'object');
    for (const { name, from } of this.keys ?? [])
      if (from?.startsWith(DETAILS)) this.mapping[name] = { from: from.slice(DETAILS.length), confidence: 1 };
  }

  get isLearnt(): boolean {
    return this.boilerplate !== undefined;
  }

  /** Whether a record's own page could add anything that was asked for. */
  isNeeded(record: AnswerRecord, { mapping }: AnswerRegion): boolean {
    const lacks = (key: SchemaKey): boolean => {
      const value = dataAt(record, key);
      if (value === null || this.taken.has(key.name) || (typeof value === 'string' && ENDS_CUT.test(value)))
        return true;
      return !this.isLearnt && (sourceIn(mapping, key.name)?.confidence ?? 0) < LIKELY;
    };
    return this.keys?.some(lacks) ?? true;
  }

  /** Whether these first pages leave in doubt where a key is, or whether a text is the site's own. */
  needsMore(sample: readonly DetailsPage[]): boolean {
    if (sample.length >= MOST_SAMPLED) return false;
    const differs = ({ name }: SchemaKey): boolean =>
      new Set(sample.map(({ mapping }) => sourceIn(mapping, name)?.from)).size > 1;
    return sample.length < FEWEST_SAMPLED || alikeIn(sample).length > 0 || (this.keys?.some(differs) ?? false);
  }

  /** From the first pages, which vote for each key's place. `listed` is the list's own mapping. */
  learn(sample: readonly DetailsPage[], listed: Mapping | undefined): void {
    const alike = sample.length < FEWEST_ALIKE ? [] : alikeIn(sample);
    this.boilerplate = Object.fromEntries(alike.map((name) => [name, sample[0].record[name]]));
    for (const { name } of this.keys ?? []) {
      const sources = sample.flatMap(({ mapping }) => sourceIn(mapping, name) ?? []);
      const [best] = [...new Set(sources.map(({ from }) => from))]
        .map((from) => sources.filter((source) => source.from === from))
        .sort((a, b) => sumOf(b) - sumOf(a));
      if (best && (sumOf(best) >= LIKELY || 2 * best.length > sample.length))
        this.mapping[name] ??= { from: best[0].from, confidence: Number((sumOf(best) / best.length).toFixed(3)) };
      const ofList = sourceIn(listed, name)?.confidence ?? 0;
      if (ofList < Math.min(LIKELY, this.mapping[name]?.confidence ?? 0)) this.taken.add(name);
    }
    for (const { record } of sample) this.addColumns(record);
  }

  /** Whether a page of the sample had every key where the template has it. */
  fits({ mapping }: DetailsPage): boolean {
    return Object.entries(this.mapping).every(([name, { from }]) => sourceIn(mapping, name)?.from === from);
  }

  /** Learns the columns and the schema's keys that a later page is the first to have. */
  extend({ record, mapping }: DetailsPage, listed: Mapping | undefined): void {
    this.addColumns(record);
    for (const { name } of this.keys ?? []) {
      const source = sourceIn(mapping, name);
      if (name in this.mapping || !source || source.confidence < LIKELY) continue;
      this.mapping[name] = source;
      if (!sourceIn(listed, name)) this.taken.add(name);
    }
  }

  /** The record with its `details`, and with what they add to its typed fields and its `data`. */
  completed(listed: AnswerRecord, region: AnswerRegion, page: DetailsPage | AnswerRecord['details']): AnswerRecord {
    const read = page && 'record' in page ? page.record : undefined;
    const item = read && this.detailsOf(read);
    const record: AnswerRecord = { ...listed, details: item ?? (page as AnswerRecord['details']) };
    for (const name of TYPED_NAMES) {
      if (!item || item[name] === null || LIST_FIELDS.includes(name)) continue;
      // A former price belongs with the price that it stood beside.
      if (name === 'regularPrice' && record.price?.amount !== item.price?.amount) continue;
      if (listed[name] !== null && !shortens(listed[name], item[name], name) && !settles(listed, item, name)) continue;
      Object.assign(
        record,
        { [name]: item[name] },
        name === 'body' && item.bodyMarkdown && { bodyMarkdown: item.bodyMarkdown },
      );
    }
    for (const key of this.keys ?? []) {
      const field = this.mapping[key.name]?.from.split('.')[0];
      const isBoilerplate = field in NO_TYPED_FIELDS && item?.[field as TypedName] === null;
      const own = read && field !== undefined && !isBoilerplate ? dataAt(read, key) : null;
      const [value, from] = [dataAt(listed, key), sourceIn(region.mapping, key.name)?.from];
      // Where only the list has a source for a key, the item's would be another from row to row.
      if (this.taken.has(key.name) || (from !== undefined && (value === null || shortens(value, own, field))))
        record.data = withDataAt(record.data as DataValue, key.path, own) as AnswerRecord['data'];
    }
    return record;
  }

  /** The region, with what is known by now of its records' own pages. */
  described(region: AnswerRegion): AnswerRegion {
    const taken = [...this.taken].map((name) => [
      name,
      { ...this.mapping[name], from: DETAILS + this.mapping[name].from },
    ]);
    const mapping = region.mapping && { ...region.mapping, ...Object.fromEntries(taken) };
    const { records, ...rest } = region;
    return { ...rest, ...(mapping && { mapping }), detailColumns: [...this.columns], records };
  }

  /** Of the keys that neither the list nor the item pages have. */
  unmatchedIn({ mapping }: AnswerRegion): Warning[] {
    const quoted = (names: readonly string[]): string => names.map((name) => JSON.stringify(name)).join(', ');
    const names = (this.keys ?? []).flatMap(({ name }) =>
      sourceIn(mapping, name) || this.taken.has(name) ? [] : name,
    );
    if (names.length === 0) return [];
    const columns = [...this.columns].slice(0, MOST_NAMED).map((key) => `${DETAILS}fields.${key}`);
    const advice = columns.length > 0 ? ` A key's "x-from" can name one of ${quoted(columns)}.` : '';
    return [
      {
        code: 'columns-unmatched',
        message: `Neither the list nor its records' own pages fill ${quoted(names)}.${advice}`,
      },
    ];
  }

  private addColumns({ fields }: AnswerRecord): void {
    for (const key of Object.keys(fields)) if (this.columns.size < MOST_COLUMNS) this.columns.add(key);
  }

  private detailsOf({ data: _, ...item }: AnswerRecord): AnswerRecord {
    const blanks = OWN_FIELDS.filter((name) => item[name] === this.boilerplate?.[name]).map((name) => [name, null]);
    const own = { ...item, ...Object.fromEntries(blanks), fields: withKeys(item.fields, this.columns) };
    return own.body === null && own.bodyMarkdown ? { ...own, bodyMarkdown: undefined } : own;
  }
}

const sumOf = (sources: readonly KeySource[]): number => sources.reduce((sum, { confidence }) => sum + confidence, 0);

const alikeIn = ([{ record: first }, ...rest]: readonly DetailsPage[]): (typeof OWN_FIELDS)[number][] =>
  OWN_FIELDS.filter((name) => first[name] !== null && rest.every(({ record }) => record[name] === first[name]));

const withKeys = (fields: AnswerRecord['fields'], keys: Iterable<string>): AnswerRecord['fields'] => ({
  ...Object.fromEntries([...keys].map((key) => [key, null])),
  ...fields,
});

/**
 * The keys of a whole list's `details.fields`, less those that every item page has alike, such as the terms of delivery.
 * Only the last page tells those from a `Language: English` that changes after a hundred books, so a stream keeps them.
 */
export class DetailColumns {
  private readonly keys = new Set<string>();
  private same: Map<string, string | null> | undefined;
  private readonly pages = new Set<string>();

  add(regions: readonly AnswerRegion[]): void {
    for (const { detailColumns = [], records } of regions) {
      for (const key of detailColumns) this.keys.add(key);
      for (const { details } of records) if (details && 'fields' in details) this.compare(details);
    }
  }

  varies(key: string): boolean {
    return this.pages.size < FEWEST_ALIKE || !this.same?.has(key);
  }

  get all(): string[] {
    return [...this.keys].filter((key) => this.varies(key));
  }

  /** The record, with all these keys in its details and none that does not vary. */
  settled(record: AnswerRecord): AnswerRecord {
    const { details } = record;
    if (!details || 'problem' in details) return record;
    const own = Object.entries(details.fields).filter(([key]) => this.varies(key));
    return { ...record, details: { ...details, fields: withKeys(Object.fromEntries(own), this.all) } };
  }

  private compare({ url, fields }: AnswerRecord): void {
    if (this.pages.size < FEWEST_ALIKE) this.pages.add(url ?? '');
    this.same ??= new Map(Object.entries(fields).filter(([, text]) => text !== null));
    for (const [key, text] of this.same) if (fields[key] !== text) this.same.delete(key);
  }
}
