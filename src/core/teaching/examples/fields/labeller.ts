// An example's fields, whether they were given as values or corrected in an answer. docs/training.md describes both.

import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { sampleOf } from '../../../collections.ts';
import { meaningOf, TYPED_KEYS, type TypedKey, textOfTyped, typedKeyOf } from '../../../fields/readers.ts';
import type { Model } from '../../../models/model.ts';
import { squashed } from '../../../text/words.ts';
import type { TypedFields, Warning } from '../../../types.ts';
import { type Example, hasRecordLabels, markedPageOf, regionsFound } from '../../example.ts';
import type { Marking } from '../../gold-labels.ts';
import { badExample, quote } from '../check.ts';
import { listsFromNodes, markingFromSamples, pageSearch } from '../samples/samples.ts';
import {
  columnsFor,
  FIELD_KEY,
  type FieldLabels,
  type FieldValues,
  type LabelledColumn,
  MOST_FIELDS,
} from './column.ts';
import {
  exampleLists,
  type GivenField,
  type GivenValue,
  isSameAddress,
  matchesOf,
  type SearchedList,
} from './search.ts';

// What a user changed in an answer of /extract before sending it back: whatever the model would not have said.

/** A record as it was sent. Nothing in it has been checked. */
export interface SentRecord {
  readonly node: number;
  readonly sent: Readonly<Record<string, unknown>>;
}

/** What a model says of a record. */
interface ValueReading {
  readonly typed: TypedFields;
  readonly fields: Readonly<Record<string, string | null>>;
}

/** Stands for a page's address where the example does not give it, so that relative links are read at all. */
const UNKNOWN_ADDRESS = 'https://page.invalid/';

const objectIn = (value: unknown): Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};

const textIn = (value: unknown): string | undefined =>
  typeof value === 'number' || (typeof value === 'string' && value.trim() !== '') ? String(value) : undefined;

const isSameText = (a: string, b: string | null | undefined): boolean => squashed(a) === squashed(b ?? '');

/** The text to look for, where a typed field is not as the model reads it. */
function changeOf(key: TypedKey, sent: unknown, { typed }: ValueReading): string | undefined {
  const own = typed[key];
  const { text, amount, iso, value } = objectIn(sent);
  const [shown, meant] = [textIn(text), textIn(amount ?? iso ?? value)];
  if (shown !== undefined && !isSameText(shown, textOfTyped(own))) return shown;
  // The request's `now` and `timezone` are not known, so a day that the page leaves open was not corrected.
  if (key === 'date' && meant !== undefined && own !== null)
    return [null, meant.slice(0, 10)].includes(meaningOf(own)?.slice(0, 10) ?? null) ? undefined : meant;
  const given = meant ?? textIn(sent);
  if (given === undefined) return undefined;
  if (key !== 'url' && key !== 'image')
    return isSameText(given, meaningOf(own)) || isSameText(given, textOfTyped(own)) ? undefined : given;
  return typeof own === 'string' && isSameAddress(own.replace(UNKNOWN_ADDRESS, ''), given) ? undefined : given;
}

/** `lists` are the sent records, and those that the model finds by itself: it may read the two differently. */
function correctionsIn(records: readonly SentRecord[], lists: readonly SearchedList[]): GivenField[] {
  const byNode = new Map<number, ValueReading[]>();
  for (const { table, rows } of lists)
    for (const [i, { from }] of table.records.entries())
      byNode.set(from, [...(byNode.get(from) ?? []), { typed: rows.typed[i], fields: rows.fields[i] }]);
  const readingsOf = (node: number): ValueReading[] => byNode.get(node) ?? [];
  const changed = (changeIn: (sent: SentRecord['sent'], reading: ValueReading) => string | undefined): GivenValue[] =>
    records.flatMap(({ node, sent }) => {
      const changes = readingsOf(node).map((reading) => changeIn(sent, reading));
      return changes[0] === undefined || changes.includes(undefined) ? [] : { text: changes[0], node };
    });
  const wasEmptied = (key: TypedKey): boolean =>
    records.every(({ sent }) => sent[key] === null) &&
    records.some(({ node }) => readingsOf(node).every(({ typed }) => typed[key] !== null));
  const typed = TYPED_KEYS.flatMap((key) => {
    const values = changed((sent, reading) => changeOf(key, sent[key], reading));
    return values.length > 0 || (key !== 'url' && key !== 'image' && wasEmptied(key)) ? { key, values } : [];
  });
  const keys = new Set(records.flatMap(({ sent }) => Object.keys(objectIn(sent.fields))));
  const columns = [...keys].flatMap((key) => {
    if (typed.some((field) => field.key === typedKeyOf(key))) return [];
    const values = changed(({ fields }, reading) => {
      const text = textIn(objectIn(fields)[key]);
      return text && Object.hasOwn(reading.fields, key) && isSameText(text, reading.fields[key]) ? undefined : text;
    });
    return values.length > 0 ? { key, values } : [];
  });
  return [...typed, ...columns];
}

const MOST_PLACES = 5;

/** How loosely the lists hold the values. Infinite where one is missing, or those of a field are all in one record. */
function loosenessIn(lists: readonly SearchedList[], fields: readonly GivenField[]): number {
  let sum = 0;
  for (const { key, values } of fields) {
    const holders = new Set<number>();
    for (const value of values) {
      let least = Number.POSITIVE_INFINITY;
      for (const list of lists)
        for (const { record, looseness } of matchesOf(list, key, value)) {
          least = Math.min(least, looseness);
          holders.add(list.table.records[record].from);
        }
      sum += least;
    }
    if (holders.size < Math.min(2, new Set(values.map(({ text }) => text)).size)) return Number.POSITIVE_INFINITY;
  }
  return sum;
}

/** From one text alone, the list is that of the nodes on its path. */
function listRound(analysis: PageAnalysis, text: string): Marking['regions'][number] | undefined {
  const { tree, naming } = analysis;
  for (const { first } of pageSearch(analysis)(text).slice(0, MOST_PLACES)) {
    const node = tree.bottom[first];
    const next = naming.kind.indexOf(naming.kind[node], tree.page.end[node]);
    const other = next >= 0 ? next : naming.kind.lastIndexOf(naming.kind[node], node - 1);
    const [list] = other > 0 ? listsFromNodes(analysis, node, other) : [];
    if (list) return list;
  }
  return undefined;
}

/** The list that holds these values. Only where none that the model finds will do is one inferred. */
export function recordsHolding(
  analysis: PageAnalysis,
  values: FieldValues,
  model: Model,
  url?: string,
): Marking['regions'] {
  const fields = givenIn(values);
  const found = exampleLists(analysis, regionsFound(analysis, model, { scope: 'all' }), model, url);
  const main = found.filter(({ region }) => region.role === 'main');
  const choices = [main, ...found.slice(main.length).map((list) => [list])].filter((lists) => lists.length > 0);
  const loosenesses = choices.map((lists) => loosenessIn(lists, fields));
  const least = Math.min(...loosenesses);
  if (least < Number.POSITIVE_INFINITY)
    return choices[loosenesses.indexOf(least)].map(({ table }) => table.records.map(({ nodes }) => nodes));

  const search = pageSearch(analysis);
  const shown = fields.map(({ values }) => values.map(({ text }) => text).filter((text) => search(text).length > 0));
  const [texts] = shown.map((all) => [...new Set(all)]).sort((a, b) => b.length - a.length);
  if (texts.length > 1) return markingFromSamples(analysis, texts);
  for (const text of shown.flat()) {
    const list = listRound(analysis, text);
    if (list) return [list];
  }
  const [{ text } = { text: '' }] = fields.flatMap(({ values }) => values);
  throw badExample(
    `No list in the page's markup holds ${quote(text)}. Copy text that the HTML holds before any script runs, or give "records" too.`,
  );
}

/** More values of a field say little more. */
const MOST_VALUES = 30;

const givenIn = (fields: FieldValues): GivenField[] =>
  Object.entries(fields).map(([key, values]) => ({ key, values: values.map((value) => ({ text: String(value) })) }));

/** What an example says of fields. */
export interface GivenFields {
  readonly fields?: FieldValues;
  /** What an earlier example taught on this page. It holds as far as these records hold its values. */
  readonly keptFields?: FieldValues;
  readonly url?: string;
}

/**
 * A value of `fields` that no record holds is refused. One that was `sent` back, or kept, gives a warning. `model` is the
 * one whose answers the user saw.
 */
export function labelFields(
  { analysis, marking }: Example,
  { fields = {}, keptFields = {}, url }: GivenFields,
  sent: readonly SentRecord[],
  model: Model,
): FieldLabels {
  const regions = marking.regions.filter((records) => records.length > 0);
  const marked = markedPageOf({ analysis, marking: { regions, optional: [] } }).regions;
  // A page about one thing marks no records, and teaches only fields.
  const isItem = !hasRecordLabels({ analysis, marking });
  const lists = exampleLists(analysis, marked, model, url, isItem);
  const answered = (): SearchedList[] => {
    const found = isItem ? [] : regionsFound(analysis, model, { scope: 'all' });
    return exampleLists(analysis, [...marked, ...found], model, url ?? UNKNOWN_ADDRESS, isItem);
  };
  const corrected = sent.length > 0 ? correctionsIn(sent, answered()) : [];
  const latest = new Map(
    [...givenIn(keptFields), ...corrected, ...givenIn(fields)].map((field) => [field.key, field.values]),
  );
  const [columns, warnings]: [LabelledColumn[], Warning[]] = [[], []];
  const learnt: Record<string, string[]> = {};
  for (const [key, all] of [...latest].filter(([key]) => FIELD_KEY.test(key)).slice(-MOST_FIELDS)) {
    const values = sampleOf(all, MOST_VALUES);
    const { columns: own, missing, ambiguous } = columnsFor(lists, { key, values });
    if (missing.length > 0) {
      const cause = `No record holds ${quote(missing[0])}, the value of ${quote(key)}.`;
      if (Object.hasOwn(fields, key)) throw badExample(`${cause} Copy it as the HTML has it before any script runs.`);
      warnings.push({ code: 'field-not-learnt', message: `${cause} That value was not learnt.` });
    }
    if (ambiguous) {
      const message = `Two columns hold what was given for ${quote(key)}. If the wrong one was taken, add a value from another record.`;
      warnings.push({ code: 'ambiguous-value', message });
    }
    columns.push(...own);
    if (own.length > 0) learnt[key] = values.map(({ text }) => text).filter((text) => !missing.includes(text));
  }
  return { columns, values: learnt, warnings };
}
