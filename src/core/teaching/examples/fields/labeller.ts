// An example's fields, whether they were given as values or corrected in an answer. docs/training.md describes both.
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import type { Model } from '../../../models/model.ts';
import type { Region } from '../../../segment/region.ts';
import { segment } from '../../../segment/segment.ts';
import { sampleOf } from '../../../table/column.ts';
import type { Warning } from '../../../types.ts';
import type { Marking } from '../../gold-labels.ts';
import { markedPageOf } from '../../marked-page.ts';
import { badExample, quote } from '../faults.ts';
import { columnsFor } from './column.ts';
import { correctionsIn, type SentRecord, UNKNOWN_ADDRESS } from './corrections.ts';
import { listHolding } from './holding-list.ts';
import { FIELD_KEY, type FieldLabels, type FieldValues, type LabelledColumn, MOST_FIELDS } from './labelled.ts';
import { readLists } from './read-list.ts';
import type { GivenField } from './search.ts';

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
    return listHolding(this.analysis, givenIn(fields), readLists(this.analysis, this.found(), this.model, this.url));
  }

  /** A value of `fields` that no record holds is refused. One that was `sent` back, or `kept`, gives a warning. */
  label(marking: Marking, fields: FieldValues, sent: readonly SentRecord[], kept: FieldValues): FieldLabels {
    const { analysis, model, url } = this;
    const regions = marking.regions.filter((records) => records.length > 0);
    const marked = markedPageOf({ analysis, marking: { regions, optional: [] } }).regions;
    const lists = readLists(analysis, marked, model, url);
    const corrected =
      sent.length > 0
        ? correctionsIn(sent, readLists(analysis, [...marked, ...this.found()], model, url ?? UNKNOWN_ADDRESS))
        : [];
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
    return segment(this.analysis, this.model, { scope: 'all' }).regions;
  }
}
