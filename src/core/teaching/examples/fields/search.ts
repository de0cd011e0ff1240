// Finds a value that a user gave among those of a list's records.

import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { sampleOf } from '../../../collections.ts';
import { markup } from '../../../dom/markup.ts';
import { visibleText } from '../../../dom/text.ts';
import { ItemTable, itemSource } from '../../../fields/item/item.ts';
import { meaningOf, readTyped, typedKeyOf } from '../../../fields/readers.ts';
import { type RegionRows, rowsOf } from '../../../fields/rows.ts';
import type { Model } from '../../../models/model.ts';
import type { Region } from '../../../segment/region.ts';
import { domRegions } from '../../../sources/dom/dom-source.ts';
import type { DomTable } from '../../../sources/dom/dom-table.ts';
import { metadataOf } from '../../../sources/dom/metadata.ts';
import type { SourceRegion } from '../../../sources/source.ts';
import { withTaughtColumns } from '../../../templates/columns.ts';
import { indexOfWords } from '../../../templates/learning.ts';
import { type RecordValue, valueReader } from '../../../templates/values.ts';
import { type DateParts, findDate } from '../../../text/dates/find.ts';
import { squashed, tidy } from '../../../text/words.ts';
import { TYPED_FIELDS } from '../../../typed-fields.ts';

/** A list of an example's page, as the model that is adapted reads it. */
export interface SearchedList {
  readonly region: SourceRegion;
  readonly table: DomTable;
  /** With the fields that the model was taught earlier. */
  readonly rows: RegionRows;
  valuesIn(record: number): RecordValue[];
}

/** With `isItem`, the thing that the page is about is a list of one record. */
export function exampleLists(
  analysis: PageAnalysis,
  regions: readonly Region[],
  model: Model,
  url?: string,
  isItem = regions.at(0)?.layout === 'item',
): SearchedList[] {
  const page = { analysis, metadata: metadataOf(analysis.tree.page, { url }), regions: [] };
  const items = isItem ? itemSource(page, model.item).regions : [];
  return (items.length > 0 ? items : domRegions({ ...page, regions })).map((region) => {
    const table = region.readTable() as DomTable;
    const own = table instanceof ItemTable ? table.rows : rowsOf(table, model.roles);
    const [read, rows] = [valueReader(table, own), withTaughtColumns(table, own, model.taught?.templates)];
    const known: RecordValue[][] = [];
    return { region, table, rows, valuesIn: (record) => (known[record] ??= read(record)) };
  });
}

export interface GivenValue {
  readonly text: string;
  /** The first node of its record, where the user said which that is. */
  readonly node?: number;
  /** Which of that record's values it is, where the user clicked it. */
  readonly clicked?: RecordValue;
}

/** Values of one field. With none, the template has no such field. */
export interface GivenField {
  readonly key: string;
  readonly values: readonly GivenValue[];
}

export interface Match {
  readonly record: number;
  readonly value: RecordValue;
  /** The lower, the more literally the value is the one that was given. */
  readonly looseness: number;
  readonly isClicked?: boolean;
}

/** Of a longer list, so many records are read. */
const MOST_RECORDS = 100;
const MOST_MATCHES = 20;
/** So many letters are no chance match, even where they were cut short inside a word. */
const UNMISTAKABLE = 20;

/** However an accent or a full-width letter was typed. */
const lettersOf = (text: string): string => squashed(text.normalize('NFKC'));

/** Either may be relative, since a page's address is not always known. */
export function isSameAddress(a: string, b: string): boolean {
  const leadsTo = (written: string, whole: string): boolean =>
    URL.parse(written, whole)?.href === whole || whole.endsWith(`/${written.replace(/^(?:\.*\/)+/, '')}`);
  return a === b || leadsTo(a, b) || leadsTo(b, a);
}

/** Whether a text gives the typed field of this key. Any text gives a key that names none. */
export function givesField(key: string, text: string, table: DomTable): boolean {
  const typed = typedKeyOf(key);
  // A date may lack only `now`, and an address only its base.
  if (typed === 'date') return dateIn(text, table) !== undefined;
  return !typed || TYPED_FIELDS[typed].type === 'address' || readTyped(typed, [text], table)[0] !== null;
}

const dateIn = (text: string, { metadata }: DomTable): DateParts | undefined =>
  (findDate(text, metadata.languages) ?? findDate(text))?.parts;

/** `2 Aug` and `02/08` may both be 2026-08-02. */
function mayBeDay({ year, month, day }: DateParts, shown: DateParts = {}): boolean {
  const isSwapped = shown.mayBeSwapped === true && shown.day === month && shown.month === day;
  return (
    day !== undefined && (shown.year ?? year) === year && (isSwapped || (shown.day === day && shown.month === month))
  );
}

/** The tests of whether a value is the given one, the most literal first. */
function testsFor(key: string, given: string, { table }: SearchedList): ((value: RecordValue) => boolean)[] {
  const [sought, letters, typed] = [tidy(given), lettersOf(given), typedKeyOf(key)];
  const meaning = (text: string): string | null => (typed ? meaningOf(readTyped(typed, [text], table)[0]) : null);
  const meant = meaning(given);
  const day = typed === 'date' ? dateIn(given, table) : undefined;
  const tests: ((value: RecordValue) => boolean)[] = [
    ({ text, kind }) => (kind === 'address' ? isSameAddress(text, sought) : tidy(text) === sought),
    ({ text, kind }) =>
      kind !== 'address' && letters !== '' && (lettersOf(text) === letters || Number(text) === Number(sought)),
    ({ text, kind }) => kind === 'text' && indexOfWords(text, sought) >= 0,
    ({ text, kind }) => kind !== 'address' && [sought, meant].some((one) => one !== null && one === meaning(text)),
    ({ text }) => day !== undefined && mayBeDay(day, dateIn(text, table)),
    ({ text }) =>
      indexOfWords(text, sought) >= 0 || (letters.length >= UNMISTAKABLE && lettersOf(text).includes(letters)),
  ];
  // A link may hold a date or a title, and is neither.
  if (!typed || TYPED_FIELDS[typed].type === 'address') return tests;
  return tests.map((test) => (value) => value.kind !== 'address' && test(value));
}

/** The records that a value may be in. */
function recordsFor({ table: { page, records }, rows }: SearchedList, { text, node }: GivenValue): number[] {
  if (node !== undefined) return [records.findIndex(({ from }) => from === node)].filter((record) => record >= 0);
  if (records.length <= MOST_RECORDS) return [...records.keys()];
  const letters = lettersOf(text);
  const found: number[] = [];
  for (let i = 0; i < records.length && found.length < MOST_MATCHES; i++) {
    const forms = [visibleText(page, records[i].nodes), markup(page, records[i].nodes), JSON.stringify(rows.typed[i])];
    if (forms.some((form) => lettersOf(form).includes(letters))) found.push(i);
  }
  return [...new Set([...found, ...spreadOver(records.length)])];
}

export const spreadOver = (records: number): readonly number[] =>
  sampleOf([...new Array(records).keys()], MOST_RECORDS);

/** The most literal matches. Of values that hold one another, only the innermost. */
export function matchesOf(list: SearchedList, key: string, given: GivenValue): Match[] {
  const records = recordsFor(list, given);
  if (given.clicked) return [{ record: records[0], value: given.clicked, looseness: 0, isClicked: true }];
  for (const [looseness, test] of testsFor(key, given.text, list).entries()) {
    const matches = records.flatMap((record) => {
      const found = list.valuesIn(record).filter(test);
      const holdsAnother = ({ text }: RecordValue): boolean =>
        looseness > 1 && found.some((other) => other.text.length < text.length && text.includes(other.text));
      return found.filter((value) => !holdsAnother(value)).map((value) => ({ record, value, looseness }));
    });
    if (matches.length > 0) return matches.slice(0, MOST_MATCHES);
  }
  return [];
}
