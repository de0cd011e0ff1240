// A candidate is a column in the wide sense: values that stand in one place of the template, at most one a record.

import type { FeatureCache } from '../../classifier/boosted-trees.ts';
import { mix } from '../../hashing.ts';
import { sampleOf } from '../../table/column.ts';
import type { Span, Table, TableCell, TableColumn } from '../../table/table.ts';

/** In the order in which they are chosen. A role's features may read the choices before it. */
export const ROLE_NAMES = [
  'title',
  'body',
  'author',
  'date',
  'price',
  'regularPrice',
  'url',
  'image',
  'rating',
  'reviews',
  'location',
  'brand',
  'organization',
] as const;
export type RoleName = (typeof ROLE_NAMES)[number];

/** A table, and the value that each of its records has taken for each role so far. */
export interface Assignment {
  readonly table: Table;
  readonly taken: Partial<Record<RoleName, readonly (Span | undefined)[]>>;
  readonly texts: Candidate<TableCell>[];
  /** What features have worked out about the table. */
  readonly memo: unknown[];
}

export const assignmentOf = (table: Table): Assignment => ({ table, taken: {}, texts: [], memo: [] });

export interface Lineup<Value> {
  /** The records that are known to have a value, out of `among`. */
  readonly records: readonly number[];
  readonly among: number;
  readonly at: (record: number) => Value | undefined;
}

/** Features are measured on this many values, so that a long list costs no more to judge than a short one. */
const SAMPLE_SIZE = 5;
/** Candidates are looked for in this many records, and among this many parts of each. */
const MOST_RECORDS = 200;
const MOST_PARTS = 100;
export const MOST_CANDIDATES = 64;

export class Candidate<Value extends Span = Span> {
  readonly assignment: Assignment;
  readonly table: Table;
  /** `column`, `piece`, `wrapper`, `group`, `link`, `picture`, or an attribute's name. */
  readonly origin: string;
  /** The aligned column that shows its values, or most of each. */
  readonly column: TableColumn | undefined;
  readonly at: (record: number) => Value | undefined;
  /** The share of the records that have a value. */
  readonly fill: number;
  /** The records of the sample. */
  readonly records: readonly number[];
  readonly sample: readonly Value[];
  /** The middle of the sample, which stands for the markup. */
  readonly typical: Value;
  readonly record: number;
  /** What features have worked out about it. */
  readonly memo: unknown[] = [];
  features: FeatureCache<never> | undefined;

  constructor(assignment: Assignment, origin: string, { records, among, at }: Lineup<Value>, column?: TableColumn) {
    this.assignment = assignment;
    this.table = assignment.table;
    this.origin = origin;
    this.column = column;
    this.at = at;
    this.fill = records.length / among;
    this.records = sampleOf(records, SAMPLE_SIZE);
    this.sample = this.records.map(at) as Value[];
    this.typical = this.sample[this.sample.length >> 1];
    this.record = this.records[this.sample.length >> 1];
  }

  mean(feature: (value: Value, record: number) => number | boolean): number {
    let sum = 0;
    for (let i = 0; i < this.sample.length; i++) sum += +feature(this.sample[i], this.records[i]);
    return sum / this.sample.length;
  }

  /** From 0, where the keys of the sample's values are all alike, to 1. */
  variety(keys: readonly unknown[]): number {
    let repeats = 0;
    for (let i = 1; i < keys.length; i++) repeats += +(keys.indexOf(keys[i]) < i);
    return keys.length === 1 ? 1 : 1 - repeats / (keys.length - 1);
  }
}

/** Lines up the records' parts by their key, and by their order where a record repeats one. The fullest come first. */
export function lineUp<Part>(
  table: Table,
  partsOf: (record: number) => readonly Part[],
  keyOf: (part: Part) => number,
  among = Math.min(table.records.length, MOST_RECORDS),
): Lineup<Part>[] {
  const found = new Map<number, { records: number[]; key: number; repeat: number }>();
  for (let i = 0; i < among; i++) {
    const record = Math.floor((i * table.records.length) / among);
    const parts = partsOf(record);
    for (let j = 0; j < Math.min(parts.length, MOST_PARTS); j++) {
      const key = keyOf(parts[j]);
      let repeat = 0;
      let lineup = found.get(key);
      while (lineup?.records.at(-1) === record) lineup = found.get(mix(key, ++repeat));
      if (lineup) lineup.records.push(record);
      else if (repeat < 8) found.set(repeat === 0 ? key : mix(key, repeat), { records: [record], key, repeat });
    }
  }
  return [...found.values()]
    .sort((a, b) => b.records.length - a.records.length)
    .slice(0, MOST_CANDIDATES)
    .map(({ records, key, repeat }) => ({
      records,
      among,
      at: (record) => {
        let skipped = 0;
        for (const part of partsOf(record)) if (keyOf(part) === key && skipped++ === repeat) return part;
        return undefined;
      },
    }));
}

/** The value that a record has taken for an earlier role. */
export const takenIn = ({ taken }: Assignment, role: RoleName, record: number): Span | undefined =>
  taken[role]?.[record];

export const overlaps = (a: Span, b: Span | undefined): boolean => b !== undefined && a.from < b.to && b.from < a.to;

/** The record's cells that start in a span. */
export const cellsIn = ({ records }: Table, record: number, { from, to }: Span): TableCell[] =>
  records[record].cells.filter((cell) => from <= cell.from && cell.from < to);
