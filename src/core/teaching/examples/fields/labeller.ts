// An example's fields, whether they were given as values or corrected in an answer. docs/training.md describes both.

import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import type { Model } from '../../../models/model.ts';
import { sampleOf } from '../../../table/column.ts';
import type { Warning } from '../../../types.ts';
import { type Example, hasRecordLabels, markedPageOf, regionsFound } from '../../example.ts';
import type { Marking } from '../../gold-labels.ts';
import { badExample, quote } from '../check.ts';
import { listsFromNodes, markingFromSamples } from '../samples/samples.ts';
import { pageSearch } from '../samples/search.ts';
import {
  columnsFor,
  FIELD_KEY,
  type FieldLabels,
  type FieldValues,
  type LabelledColumn,
  MOST_FIELDS,
} from './column.ts';
import { correctionsIn, type SentRecord, UNKNOWN_ADDRESS } from './corrections.ts';
import { exampleLists, type GivenField, matchesOf, type SearchedList } from './search.ts';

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
