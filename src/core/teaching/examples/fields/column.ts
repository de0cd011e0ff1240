// From a field's value in some records to its value in all of them, which is what its place is learnt from.

import { best, sampleOf } from '../../../collections.ts';
import { textOfTyped, typedKeyOf } from '../../../fields/readers.ts';
import type { DomTable } from '../../../sources/dom/dom-table.ts';
import { excerptFor, type LabelledRecord } from '../../../templates/learning.ts';
import { type Excerpt, type ListMarkup, listMarkupOf, WHOLE } from '../../../templates/template.ts';
import { isWording, type RecordValue } from '../../../templates/values.ts';
import { squashed } from '../../../text/words.ts';
import type { Warning } from '../../../types.ts';
import { type GivenField, type Match, matchesOf, type SearchedList, spreadOver } from './search.ts';

export const MOST_FIELDS = 100;
export const FIELD_KEY = /^(?!__proto__$)[^\p{Cc}\s](?:[^\p{Cc}]{0,98}[^\p{Cc}\s])?$/u;

/** By key: the field's value in one or more records, or in none where the template has no such field. */
export type FieldValues = Readonly<Record<string, readonly (string | number)[]>>;

export interface LabelledColumn extends Excerpt {
  readonly key: string;
  readonly list: ListMarkup;
  readonly table: DomTable;
  readonly records: readonly LabelledRecord[];
}

export interface FieldLabels {
  readonly columns: readonly LabelledColumn[];
  /** All that was learnt from, in the form that teaches it again. */
  readonly values: FieldValues;
  readonly warnings: readonly Warning[];
}

type ValueSimilarity = (known: RecordValue, other: RecordValue) => number;

/** Two values stand in one place of the template when they share this much of what tells values apart. */
const SAME_PLACE = 0.5;

/** A feature counts by how seldom a record has it twice, and not at all where only one record has it. */
function similarityIn(records: readonly (readonly RecordValue[])[]): ValueSimilarity {
  const counts = new Map<string, { values: number; records: number; last: number }>();
  for (const [record, values] of records.entries()) {
    for (const feature of values.flatMap(({ features }) => [...features])) {
      const count = counts.get(feature) ?? { values: 0, records: 0, last: -1 };
      counts.set(feature, { values: count.values + 1, records: count.records + +(count.last < record), last: record });
    }
  }
  return (known, other) => {
    let [shared, all] = [0, Number.MIN_VALUE];
    for (const feature of known.features) {
      const { values = 1, records = 1 } = counts.get(feature) ?? {};
      const weight = (records / values) ** 2;
      if (records > 1 || !isWording(feature)) all += weight;
      if (other.features.has(feature)) shared += weight;
    }
    return shared / all;
  };
}

const columnsOf = ({ features }: RecordValue): string[] => [...features].filter((name) => name.startsWith('column:'));

/** One match of each given value, so that they stand in one place: of several, the fullest, or one that a column shows. */
function agreeing(
  matches: readonly (readonly Match[])[],
  records: readonly (readonly RecordValue[])[],
  similarity: ValueSimilarity,
): Match[] {
  const closest = (anchor: Match, among: readonly Match[]): Match =>
    best(among, ({ value }) => similarity(anchor.value, value)) as Match;
  const sample = sampleOf(records);
  const merit = ({ value }: Match): number => {
    const isInPlace = (other: RecordValue): boolean => similarity(value, other) > SAME_PLACE;
    const agreed = matches.filter((among) => among.some((match) => isInPlace(match.value))).length;
    const fill = sample.filter((values) => values.some(isInPlace)).length / sample.length;
    const isShown = value.kind === 'text' && columnsOf(value).length > 0;
    return 4 * agreed + fill + +isShown + +(value.kind !== 'attribute');
  };
  const anchor = best(matches[0], merit) as Match;
  return [anchor, ...matches.slice(1).map((among) => closest(anchor, among))];
}

/** The value that a record has under this key without the lesson. */
function formerValue(list: SearchedList, key: string, record: number): RecordValue | undefined {
  const typed = typedKeyOf(key);
  const text = typed && textOfTyped(list.rows.typed[record][typed]);
  return text ? list.valuesIn(record).find((value) => squashed(value.text) === squashed(text)) : undefined;
}

/** Where a seed is a whole element or line, so is its counterpart, though alignment may have cut that in pieces. */
function widened(piece: RecordValue, values: readonly RecordValue[], seeds: readonly Match[]): RecordValue {
  const places = seeds.map(({ value }) => [...value.features].filter((name) => /^at:.*(?<! cell)$/.test(name)));
  const isInPlace = ({ features }: RecordValue): boolean =>
    places.some((place) => place.length > 0 && place.every((name) => features.has(name)));
  const wholes = values.filter((value) => value.text.includes(piece.text) && isInPlace(value));
  return best(wholes, ({ text }) => -text.length) ?? piece;
}

/** A record's value in the place of a seed: in its column, or else so like it that no neighbour of the seed is more so. */
function counterpart(
  list: SearchedList,
  seeds: readonly Match[],
  record: number,
  similarity: ValueSimilarity,
): RecordValue | undefined {
  const score = (value: RecordValue): number => Math.max(...seeds.map((seed) => similarity(seed.value, value)));
  // Of two columns with one text, a click says by its place which is meant.
  const columns = seeds.flatMap(({ value, isClicked }) =>
    value.kind !== 'text' || (isClicked && columnsOf(value).length > 1) ? [] : columnsOf(value).slice(0, 1),
  );
  const values = list.valuesIn(record);
  const aligned = values.filter(({ features }) => columns.some((column) => features.has(column)));
  const inColumn = best(aligned, score);
  if (inColumn) return widened(inColumn, values, seeds);
  const closest = best(values, score);
  // What holds the seed is no neighbour: a sole author is the first of the authors, and all of them too.
  const rivalsOf = ({ record, value }: Match): RecordValue[] =>
    list.valuesIn(record).filter(({ text }) => text === value.text || !text.includes(value.text));
  const isMutual = (seed: Match): boolean =>
    closest !== undefined &&
    similarity(seed.value, closest) > SAME_PLACE &&
    best(rivalsOf(seed), (value) => similarity(closest, value)) === seed.value;
  return seeds.some(isMutual) ? closest : undefined;
}

/** A list may join two templates. The field's is that of the records that have it, or of those beside the first. */
function markupOf({ table: { page, records } }: SearchedList, holders: readonly number[]): ListMarkup {
  const all = holders.map((record) => records[record]);
  const siblings = all.filter(({ from }) => page.parent[from] === page.parent[all[0].from]);
  return listMarkupOf({ page, records: siblings.length > 2 ? siblings : all });
}

/** `matches` has those of each value of `given`, and at least one of each. */
function labelled(list: SearchedList, { key, values: given }: GivenField, matches: readonly Match[][]): LabelledColumn {
  const read = [...new Set([...matches.flat().map(({ record }) => record), ...spreadOver(list.table.records.length)])];
  const similarity = similarityIn(read.map(list.valuesIn));
  const seeds = agreeing(matches, read.map(list.valuesIn), similarity);
  const rejected = seeds.flatMap(({ record, value }) => {
    const former = formerValue(list, key, record);
    return former && former !== value ? former : [];
  });
  // A correction of one odd record must leave the others as they were.
  const unchallenged = (record: number): RecordValue | undefined => {
    const former = formerValue(list, key, record);
    const isPossible = rejected.length > 0 || seeds.every(({ record }) => formerValue(list, key, record));
    return former &&
      isPossible &&
      rejected.every((wrong) => Math.min(similarity(wrong, former), similarity(former, wrong)) <= SAME_PLACE)
      ? former
      : undefined;
  };
  const records = read.map((record) => ({
    values: list.valuesIn(record),
    chosen:
      seeds.find((seed) => seed.record === record)?.value ??
      counterpart(list, seeds, record, similarity) ??
      unchallenged(record),
  }));
  const texts = records.flatMap(({ chosen }) => chosen?.text ?? []);
  const excerpts = seeds.map(({ value }, i) =>
    value.kind === 'address' ? WHOLE : excerptFor(given[i].text, value.text, texts),
  );
  const holders = read.filter((_, i) => records[i].chosen);
  const excerpt = excerpts.find((one) => one !== WHOLE) ?? WHOLE;
  return { key, list: markupOf(list, holders), table: list.table, records, ...excerpt };
}

/** Whether two columns that differ elsewhere both hold all the given values. */
function isAmbiguous({ rows }: SearchedList, matches: readonly (readonly Match[])[]): boolean {
  const holds = (key: string): boolean =>
    matches.every((among) => among.some(({ value }) => value.features.has(`column:${key}`)));
  const [first, ...others] = rows.columns.filter(holds);
  return others.some((key) => rows.fields.some((row) => row[key] !== row[first]));
}

/** A column for each list that holds values of the field, and the values that none holds. */
export function columnsFor(
  lists: readonly SearchedList[],
  { key, values }: GivenField,
): { columns: LabelledColumn[]; missing: string[]; ambiguous?: boolean } {
  if (values.length === 0)
    return {
      columns: lists.map(({ table }) => ({ key, list: listMarkupOf(table), table, records: [], ...WHOLE })),
      missing: [],
    };
  const found = values.map((value) => {
    const byList = lists.map((list) => matchesOf(list, key, value));
    const matches = best(byList, ([first]) => -(first?.looseness ?? Number.POSITIVE_INFINITY)) ?? [];
    return { value, matches, list: matches.length > 0 ? lists[byList.indexOf(matches)] : undefined };
  });
  let ambiguous = false;
  const columns = lists.flatMap((list) => {
    const own = found.filter((one) => one.list === list);
    if (own.length === 0) return [];
    const matches = own.map((one) => one.matches);
    ambiguous ||= isAmbiguous(list, matches);
    return labelled(list, { key, values: own.map(({ value }) => value) }, matches);
  });
  return { columns, ambiguous, missing: found.flatMap(({ value, list }) => (list ? [] : value.text)) };
}
