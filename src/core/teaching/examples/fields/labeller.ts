// An example's fields, whether they were given as values or corrected in an answer. docs/training.md describes both.

import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import type { Model } from '../../../models/model.ts';
import type { Region } from '../../../segment/region.ts';
import { segment } from '../../../segment/segment.ts';
import { sampleOf } from '../../../table/column.ts';
import { withoutExcluded } from '../../../templates/exclusions.ts';
import type { Warning } from '../../../types.ts';
import { hasRecordLabels, markedPageOf } from '../../example.ts';
import type { Marking } from '../../gold-labels.ts';
import { badExample, quote } from '../check.ts';
import { listsFromNodes, markingFromSamples } from '../samples/samples.ts';
import { PageSearch } from '../samples/search.ts';
import {
  columnsFor,
  FIELD_KEY,
  type FieldLabels,
  type FieldValues,
  type LabelledColumn,
  MOST_FIELDS,
} from './column.ts';
import { correctionsIn, type SentRecord, UNKNOWN_ADDRESS } from './corrections.ts';
import { exampleLists, type GivenField, itemList, matchesOf, type SearchedList } from './search.ts';

const MOST_PLACES = 5;

/** How loosely the lists hold the values. Infinite where one is missing, or those of a field are all in one record. */
function loosenessIn(lists: readonly SearchedList[], fields: readonly GivenField[]): number {
  let sum = 0;
  for (const { key, values } of fields) {
    const holders = new Set<number>();
    for (const value of values) {
      const matches = lists.flatMap((list) =>
        matchesOf(list, key, value).map(({ record, looseness }) => ({
          node: list.table.records[record].from,
          looseness,
        })),
      );
      sum += Math.min(...matches.map(({ looseness }) => looseness));
      for (const { node } of matches) holders.add(node);
    }
    if (holders.size < Math.min(2, new Set(values.map(({ text }) => text)).size)) return Number.POSITIVE_INFINITY;
  }
  return sum;
}

/** From one text alone, the list is that of the nodes on its path. */
function listRound(analysis: PageAnalysis, text: string): Marking['regions'][number] | undefined {
  const { tree, naming } = analysis;
  for (const { first } of new PageSearch(analysis).find(text).slice(0, MOST_PLACES)) {
    const node = tree.bottom[first];
    const next = naming.kind.indexOf(naming.kind[node], tree.page.end[node]);
    const other = next >= 0 ? next : naming.kind.lastIndexOf(naming.kind[node], node - 1);
    const [list] = other > 0 ? listsFromNodes(analysis, node, other) : [];
    if (list) return list;
  }
  return undefined;
}

/** `found` are the lists that the model finds, the main ones first. Only where none will do is a list inferred. */
function listHolding(
  analysis: PageAnalysis,
  fields: readonly GivenField[],
  found: readonly SearchedList[],
): Marking['regions'] {
  const main = found.filter(({ region }) => region.role === 'main');
  const choices = [main, ...found.slice(main.length).map((list) => [list])].filter((lists) => lists.length > 0);
  const loosenesses = choices.map((lists) => loosenessIn(lists, fields));
  const least = Math.min(...loosenesses);
  if (least < Number.POSITIVE_INFINITY)
    return choices[loosenesses.indexOf(least)].map(({ region }) => region.records.map(({ nodes }) => nodes));

  const search = new PageSearch(analysis);
  const shown = fields.map(({ values }) =>
    values.map(({ text }) => text).filter((text) => search.find(text).length > 0),
  );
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

const notHeld = (key: string, text: string): string => `No record holds ${quote(text)}, the value of ${quote(key)}.`;

const ambiguousValue = (key: string): Warning => ({
  code: 'ambiguous-value',
  message: `Two columns hold what was given for ${quote(key)}. If the wrong one was taken, add a value from another record.`,
});

export class FieldLabeller {
  private readonly analysis: PageAnalysis;
  private readonly model: Model;
  private readonly url: string | undefined;

  /** `model` is the one whose answers the user saw. */
  constructor(analysis: PageAnalysis, model: Model, url?: string) {
    this.analysis = analysis;
    this.model = model;
    this.url = url;
  }

  recordsHolding(fields: FieldValues): Marking['regions'] {
    return listHolding(this.analysis, givenIn(fields), exampleLists(this.analysis, this.found(), this.model, this.url));
  }

  /** A value of `fields` that no record holds is refused. One that was `sent` back, or `kept`, gives a warning. */
  label(marking: Marking, fields: FieldValues, sent: readonly SentRecord[], kept: FieldValues): FieldLabels {
    const { analysis, model, url } = this;
    const regions = marking.regions.filter((records) => records.length > 0);
    const marked = markedPageOf({ analysis, marking: { regions, optional: [] } }).regions;
    // A page about one thing marks no records, and teaches only fields.
    const isItem = !hasRecordLabels({ analysis, marking });
    const lists = isItem ? itemList(analysis, model, url) : exampleLists(analysis, marked, model, url);
    const answered = (): SearchedList[] =>
      isItem
        ? itemList(analysis, model, url ?? UNKNOWN_ADDRESS)
        : exampleLists(analysis, [...marked, ...this.found()], model, url ?? UNKNOWN_ADDRESS);
    const corrected = sent.length > 0 ? correctionsIn(sent, answered()) : [];
    const latest = new Map([...givenIn(kept), ...corrected, ...givenIn(fields)].map((field) => [field.key, field]));
    const labels = {
      columns: [] as LabelledColumn[],
      values: {} as Record<string, string[]>,
      warnings: [] as Warning[],
    };
    for (const { key, values: all } of [...latest.values()]
      .filter(({ key }) => FIELD_KEY.test(key))
      .slice(-MOST_FIELDS)) {
      const values = sampleOf(all, MOST_VALUES);
      const { columns, missing, ambiguous } = columnsFor(lists, { key, values });
      if (missing.length > 0 && Object.hasOwn(fields, key))
        throw badExample(`${notHeld(key, missing[0])} Copy it as the HTML has it before any script runs.`);
      if (missing.length > 0)
        labels.warnings.push({
          code: 'field-not-learnt',
          message: `${notHeld(key, missing[0])} That value was not learnt.`,
        });
      if (ambiguous) labels.warnings.push(ambiguousValue(key));
      labels.columns.push(...columns);
      if (columns.length > 0)
        labels.values[key] = values.map(({ text }) => text).filter((text) => !missing.includes(text));
    }
    return labels;
  }

  private found(): readonly Region[] {
    const { analysis, model } = this;
    return withoutExcluded({ analysis, ...segment(analysis, model, { scope: 'all' }) }, model.taught?.templates)
      .regions;
  }
}
