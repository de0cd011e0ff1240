// The table that a user would ask of a page, and how near an answer comes to it.
import { extract } from '../../extract.ts';
import type { Model } from '../../models/model.ts';
import { squashed } from '../../text/words.ts';
import type { Answer, DataValue } from '../../types.ts';

/** The keywords that a corpus's schemas use. */
export interface KeyRules {
  readonly type?: string;
  readonly format?: string;
  readonly title?: string;
  readonly description?: string;
  readonly enum?: readonly (string | number)[];
  readonly examples?: readonly (string | number)[];
}
export type Properties = Readonly<Record<string, KeyRules>>;
/** A key that a row lacks is unknown. One that is null in every row is not on the page. */
export type TableRow = Readonly<Record<string, string | number | null | undefined>>;

export interface WantedTable {
  readonly html: string;
  readonly properties: Properties;
  readonly rows: readonly TableRow[];
}

/** Only for the dates that count from today: any time will do. */
export const NOW = '2026-03-01T12:00:00Z';
export const MOST_ROWS = 100;
/** A text is right where it holds the label, or the label holds it, and the shorter is this much of the longer. */
const LEAST_SHARE = 0.75;
const SURE = 0.9;

/** A label's date is ISO, or the page's text, which must then hold the day, and the year if it has one. */
function isSameDay(label: string, value: string): boolean {
  const [, year, day] = /^(\d{4})-\d\d-(\d\d)/.exec(value) ?? [];
  if (day === undefined) return false;
  if (/^\d{4}-\d\d-\d\d/.test(label)) return label.startsWith(value.slice(0, 10));
  const numbers = (label.match(/\d+/g) ?? []).map(Number);
  const years = numbers.filter((number) => number > 1900 && number < 2100);
  return numbers.includes(Number(day)) && (years.length === 0 || years.includes(Number(year)));
}

export function isRight(
  { type, format }: KeyRules,
  label: TableRow[string],
  value: DataValue | undefined,
  plain = squashed,
): boolean {
  if (label === null || value === null || value === undefined) return label === (value ?? null);
  if (format === 'date') return isSameDay(String(label), String(value));
  if (format || type === 'number') return label === value;
  const [short, long] = [plain(String(label)), plain(String(value))].sort((a, b) => a.length - b.length);
  return short.length >= LEAST_SHARE * long.length && long.includes(short);
}

/** Each key with its first value as an example, as a user gives it who has looked at the page. */
export function withExamples({ properties, rows }: WantedTable): Properties {
  return Object.fromEntries(
    Object.entries(properties).map(([key, rules]) => {
      const example = rows.find((row) => (row[key] ?? null) !== null)?.[key];
      return [key, example === undefined || example === null ? rules : { ...rules, examples: [example] }];
    }),
  );
}

interface TableResult {
  /** The shares of its values that are right, and of its rows with every key right. */
  readonly cells: number;
  readonly whole: number;
  /** The share of the keys that the page lacks which got a value. Null where it lacks none. */
  readonly invented: number | null;
  /** For each key that was matched with a confidence of 0.9 or more: whether most of its values are right. */
  readonly sure: readonly boolean[];
}

const mean = (values: readonly (number | boolean)[]): number | null =>
  values.length === 0 ? null : values.reduce((sum: number, value) => sum + +value, 0) / values.length;

/** Each row is judged by the record that agrees with it most. A record that agrees on two values serves no other row. */
function tableResultOf({ properties, rows }: WantedTable, { regions }: Pick<Answer, 'regions'>): TableResult {
  const all = regions.flatMap(({ records }) => records.map(({ data = {} }) => data));
  const free = new Set(all);
  const plainTexts = new Map<string, string>();
  const plain = (text: string): string =>
    plainTexts.get(text) ?? (plainTexts.set(text, squashed(text)).get(text) as string);
  const judged = rows.slice(0, MOST_ROWS).map((row) => {
    const known = Object.keys(row).filter((key) => row[key] !== undefined);
    const filled = known.filter((key) => row[key] !== null);
    const rightIn = (data: (typeof all)[number], keys: string[]): string[] =>
      keys.filter((key) => isRight(properties[key], row[key], data[key], plain));
    let [best, most]: [(typeof all)[number] | undefined, number] = [undefined, 0];
    for (const data of free) {
      const { length } = rightIn(data, filled);
      if (length > most) [best, most] = [data, length];
    }
    if (best && most >= Math.min(2, filled.length)) free.delete(best);
    return {
      known,
      filled,
      best,
      right: best ? rightIn(best, known) : [],
      cells: filled.length === 0 ? 1 : most / filled.length,
    };
  });
  const isAbsent = (key: string): boolean => rows.every((row) => row[key] === null);
  const keys = Object.keys(properties);
  const sure = keys
    .filter((key) => (regions[0]?.mapping?.[key]?.confidence ?? 0) >= SURE)
    .flatMap((key) => {
      const given = judged.filter(({ known, best }) => known.includes(key) && (best?.[key] ?? null) !== null);
      return isAbsent(key)
        ? false
        : given.length === 0
          ? []
          : Number(mean(given.map(({ right }) => right.includes(key)))) >= 0.5;
    });
  return {
    cells: mean(judged.map(({ cells }) => cells)) ?? 0,
    whole: mean(judged.map(({ known, right }) => right.length === known.length)) ?? 0,
    invented: mean(keys.filter(isAbsent).map((key) => all.some((data) => (data[key] ?? null) !== null))),
    sure,
  };
}

/** A page's table as its label asks for it, and with an example for each key. */
export interface TableOutcome {
  readonly plain: TableResult;
  readonly withExamples: TableResult;
}

export function tableOutcomeOf(wanted: WantedTable, url: string | undefined, model: Model): TableOutcome {
  const resultOf = (properties: Properties): TableResult =>
    tableResultOf(wanted, extract(wanted.html, { model, url, now: NOW, schema: { properties } }));
  return { plain: resultOf(wanted.properties), withExamples: resultOf(withExamples(wanted)) };
}

/** `tableQuiet` is the share of the absent keys that stay null, and `sureKeys` that of the sure keys that are right. */
export const TABLE_FIGURES = [
  'tableCells',
  'tableWhole',
  'tableQuiet',
  'sureKeys',
  'exampleCells',
  'exampleWhole',
] as const;
export type TableMetrics = Record<(typeof TABLE_FIGURES)[number], number | null> & { readonly tables: number };

export function tableMetricsOf(outcomes: readonly TableOutcome[]): TableMetrics {
  const meanOf = (
    valuesOf: (outcome: TableOutcome) => number | readonly boolean[] | readonly never[],
  ): number | null => {
    const value = mean(outcomes.flatMap<number | boolean>(valuesOf));
    return value === null ? null : Math.round(1000 * value) / 1000;
  };
  return {
    tables: outcomes.length,
    tableCells: meanOf(({ plain }) => plain.cells),
    tableWhole: meanOf(({ plain }) => plain.whole),
    tableQuiet: meanOf(({ plain: { invented } }) => (invented === null ? [] : 1 - invented)),
    sureKeys: meanOf(({ plain }) => plain.sure),
    exampleCells: meanOf(({ withExamples }) => withExamples.cells),
    exampleWhole: meanOf(({ withExamples }) => withExamples.whole),
  };
}
