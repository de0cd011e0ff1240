// Pairs the records of two outputs, in rounds: those that are the same, those that are as good as, and those of one key.
import { randomUUID } from 'node:crypto';
import { appendFileSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { digestOf } from '../../engine/following/identity.ts';
import { differences, FIELD, familiesIn, familyOf, lastingCells, plain, type Row, renumbered, rowOf } from './rows.ts';
import { keyFrom, linkSteadier, matchesOf, type RowMatch, type ScopedRow } from './sample.ts';
import { type Source, type SourceGap, Sources, type StoredRecord } from './sources.ts';

const BATCH_LENGTH = 1024 * 1024;

/** Records in a temporary file, so that memory holds only where each starts. An input may be a pipe, and is read once. */
class Spool {
  private readonly file: number;
  private readonly offsets = [0];
  private unwritten = '';

  constructor() {
    const path = join(tmpdir(), `skoga-diff-${randomUUID()}`);
    this.file = openSync(path, 'ax+', 0o600);
    // Without a name, it is gone when the process ends, however that is.
    rmSync(path);
  }

  get size(): number {
    return this.offsets.length - 1;
  }

  add(record: StoredRecord): void {
    const text = JSON.stringify(record);
    this.offsets.push(this.offsets[this.size] + Buffer.byteLength(text));
    this.unwritten += text;
    if (this.unwritten.length >= BATCH_LENGTH) this.flush();
  }

  at(index: number): StoredRecord {
    this.flush();
    const bytes = Buffer.allocUnsafe(this.offsets[index + 1] - this.offsets[index]);
    readSync(this.file, bytes, 0, bytes.length, this.offsets[index]);
    return JSON.parse(bytes.toString());
  }

  private flush(): void {
    if (this.unwritten !== '') appendFileSync(this.file, this.unwritten);
    this.unwritten = '';
  }
}

const NO_PAIR = -1;
/** Fewer numbers rise by chance. */
const FEWEST_RANKS = 3;
/** Columns that may only number the rows. One that the page calls `Position` says something of each. */
const ROW_NUMBER =
  /^fields\.(?:(?:number|text|column)_\d+|n[or]?|num|number|row|line|index|idx|count(?:er)?|s_?no|sr_no)$/;
const UNNAMED = /^fields\.(?:text|link|number|amount|list)$/;
const SAMPLE_SIZE = 2000;

export interface CompareOptions {
  readonly key?: readonly string[];
  readonly ignore?: readonly string[];
}

export interface Change {
  readonly change: 'added' | 'removed' | 'changed';
  readonly key: string;
  readonly before: StoredRecord | null;
  readonly after: StoredRecord | null;
  /** The columns that changed. */
  readonly columns: readonly string[];
  /** The cells before and after, under the same names. */
  readonly rows: readonly [Row, Row];
}

/** What is known once the changes have been given. */
export interface Remarks {
  /** The sources whose missing records were not called removed, and how many those are. */
  readonly uncompared: ReadonlyMap<Source, { readonly gap: SourceGap; records: number }>;
  /** Where most records seem both added and removed, the columns that would pair them. */
  readonly betterKey?: readonly string[];
}

const filled = (row: Row): [string, string][] =>
  [...row].filter(([, cell]) => cell !== '').sort(([a], [b]) => (a < b ? -1 : 1));

/** A `rank` does so where it is written as a list's marker is. */
const mayNumberRows = (name: string, cell: string): boolean =>
  ROW_NUMBER.test(name) || (name === `${FIELD}rank` && /[.)]$/.test(cell));

/** One output. It holds a hash and an offset for each record. */
export class Side {
  readonly spool = new Spool();
  readonly digests: string[] = [];
  readonly sources = new Sources();
  readonly columns = new Set<string>();
  /** The columns that some record fills. */
  readonly used = new Set<string>();
  /** The columns that have only counted the records so far, with their last number. */
  readonly ranks = new Map<string, number>();

  add(record: StoredRecord): void {
    const row = rowOf(record);
    const numberIn = (name: string): number => Number(/^#?(\d+)[.)]?$/.exec(row.get(name) ?? '')?.[1]);
    for (const [name, cell] of row) {
      if (this.spool.size === 0 && mayNumberRows(name, cell) && numberIn(name) <= 1) this.ranks.set(name, 0);
      this.columns.add(name);
      if (cell !== '') this.used.add(name);
    }
    for (const [name, last] of this.ranks) {
      // Each source counts anew.
      if (numberIn(name) === last + 1 || numberIn(name) <= 1) this.ranks.set(name, numberIn(name));
      else this.ranks.delete(name);
    }
    this.digests.push(digestOf(filled(row)));
    this.sources.addRecord(record);
    this.spool.add(record);
  }
}

type KeyAt = (side: Side, index: number) => string | undefined;

/** Each of `newer` with the first of `older` that has its key and is still free, or else with `NO_PAIR`. */
function pair(sides: readonly Side[], [older, newer]: readonly number[][], keyAt: KeyAt): Int32Array {
  const first = new Map<string, number>();
  const next = new Int32Array(older.length);
  for (let i = older.length - 1; i >= 0 && newer.length > 0; i--) {
    const key = keyAt(sides[0], older[i]);
    if (key === undefined) continue;
    next[i] = first.get(key) ?? NO_PAIR;
    first.set(key, i);
  }
  return Int32Array.from(newer, (index) => {
    const key = first.size > 0 ? keyAt(sides[1], index) : undefined;
    const found = key === undefined ? NO_PAIR : (first.get(key) ?? NO_PAIR);
    if (found !== NO_PAIR) first.set(key as string, next[found]);
    return found;
  });
}

function unpaired([older, newer]: readonly number[][], pairs: Int32Array): number[][] {
  const taken = new Uint8Array(older.length);
  for (const found of pairs) if (found !== NO_PAIR) taken[found] = 1;
  return [older.filter((_, i) => !taken[i]), newer.filter((_, i) => pairs[i] === NO_PAIR)];
}

/** A key of `fields` may go without its prefix, and a typed field by its JSON name. */
function columnNamed(name: string, flag: string, sides: readonly Side[]): string {
  const spellings = [name, FIELD + name, name.replace(/^data\.|\.(?:amount|iso|value)$/, '')];
  const found = spellings.find((spelling) => sides.some(({ columns }) => columns.has(spelling)));
  const known = new Set(sides.flatMap(({ columns }) => [...columns]));
  if (found !== undefined || known.size === 0) return found ?? name;
  throw new Error(`${flag} names "${name}", which is no column. The columns are ${[...known].join(', ')}.`);
}

function countingColumns(sides: readonly Side[], ignored: readonly string[]): (name: string) => boolean {
  const present = sides.filter(({ spool }) => spool.size > 0);
  // A typed column that one output lacks is newer than the release that wrote it.
  const isShared = (name: string): boolean => present.every(({ columns }) => columns.has(name));
  const isRank = (name: string): boolean =>
    sides.every(({ ranks, spool }) => ranks.has(name) && spool.size >= FEWEST_RANKS);
  if (present.length > 0 && ![...present[0].columns].some(isShared)) {
    throw new Error('The two have no column in common. Extract both with the same schema, or both with none.');
  }
  return (name) => !ignored.includes(name) && (name.startsWith(FIELD) ? !isRank(name) : isShared(name));
}

/** Whether a column's number may differ between the outputs. `week_1` keeps its meaning while both have every week. */
function renumberedColumns(sides: readonly Side[], counts: (name: string) => boolean): (name: string) => boolean {
  const all = [...new Set(sides.flatMap(({ columns }) => [...columns]))].filter((name) => name.startsWith(FIELD));
  const grown = new Set(all.filter((name) => sides.some(({ columns }) => !columns.has(name))).map(familyOf));
  const names = new Set(
    all.filter((name) => counts(name) && (UNNAMED.test(familyOf(name)) || grown.has(familyOf(name)))),
  );
  return (name) => names.has(name);
}

function sampleOf({ spool: { size } }: Side): number[] {
  const length = Math.min(size, SAMPLE_SIZE);
  return Array.from({ length }, (_, i) => Math.floor((i * size) / length));
}

/** Pairs the records that are the same, and gives those that are left, with a sample of matches. */
function firstRound(sides: readonly Side[]): { left: number[][]; matches: RowMatch[] } {
  const all = sides.map(({ digests }) => digests.map((_, i) => i));
  const pairs = pair(sides, all, ({ digests }, i) => digests[i]);
  const left = unpaired(all, pairs);
  for (const side of sides) side.digests.length = 0;
  function* older(): Generator<Row> {
    for (const index of left[0]) yield rowOf(sides[0].spool.at(index));
  }
  const [same, others]: Row[][] = [[], []];
  for (const i of sampleOf(sides[1])) (pairs[i] === NO_PAIR ? others : same).push(rowOf(sides[1].spool.at(i)));
  return { left, matches: [...same.map((row): RowMatch => [row, row]), ...matchesOf(others, older())] };
}

const hostOf = (address = ''): string | undefined => URL.parse(address)?.hostname;
const plainRow = (row: Row): Row => new Map([...row].map(([name, cell]) => [name, plain(cell)]));

interface RunKeys {
  /** `scope` keeps two sites apart, which may each have a record 7. */
  of(side: Side, index: number, row: Row): { columns: readonly string[]; scope?: string };
  /** The columns that pair most of the sample. */
  readonly best: readonly string[] | undefined;
}

/** A record's key is the user's, else an `id` or `url` of its own, else the columns that the sample shows to be one. */
function keysFor(
  sides: readonly Side[],
  given: readonly string[] | undefined,
  { matches, steady, counts }: { matches: readonly RowMatch[]; steady(row: Row): Row; counts(name: string): boolean },
): RunKeys {
  const haveSources = sides.every(({ sources }) => sources.at(0).name !== '');
  function scopeOf(side: Side, index: number): string {
    const source = side.sources.at(index);
    if (!haveSources) return '';
    return (
      hostOf(source.name) ??
      (sides.every(({ sources }) => sources.find(source)) ? (hostOf(source.alias) ?? source.alias) : '')
    );
  }
  const clean = (row: Row): Row => plainRow(steady(row));
  const samples = sides.map((side) =>
    sampleOf(side).map((i): ScopedRow => ({ row: clean(rowOf(side.spool.at(i))), scope: scopeOf(side, i) })),
  );
  const cleanMatches = matches.map(([before, after]): RowMatch => [clean(before), clean(after)]);
  const found = keyFrom(samples, cleanMatches, [...sides[1].columns].filter(counts));
  const usualOf = (row: Row): string => (row.get('id') ? 'id' : 'url');
  const nameOf = (row: Row): string => `${hostOf(row.get('url'))} ${plain(row.get(usualOf(row)))}`;
  const shared = new Set<string>();
  for (const sample of samples) {
    const seen = new Set<string>();
    for (const { row } of sample) (seen.has(nameOf(row)) ? shared : seen).add(nameOf(row));
  }
  return {
    of(side, index, row) {
      if (given) return { columns: given };
      const isNamed = row.get(usualOf(row)) && !shared.has(nameOf(row));
      return isNamed || !found
        ? { columns: [usualOf(row)], scope: hostOf(row.get('url')) }
        : { columns: found.columns, scope: scopeOf(side, index) };
    },
    best: found && 2 * found.paired > samples[1].length ? found.columns : undefined,
  };
}

/** The changed and added records in the new output's order, and then the removed ones. */
export function* changesBetween(before: Side, after: Side, options: CompareOptions): Generator<Change, Remarks> {
  const sides = [before, after];
  const keyColumns = options.key?.map((name) => columnNamed(name, '--key', sides));
  const counts = countingColumns(sides, options.ignore?.map((name) => columnNamed(name, '--ignore', sides)) ?? []);
  const isRenumbered = renumberedColumns(sides, counts);
  let { left, matches } = firstRound(sides);
  const steady = linkSteadier(matches);
  const keys = keysFor(sides, keyColumns, { matches, steady, counts });
  const lasting = (row: Row): Row => lastingCells(steady(row), counts);

  function contentAt({ spool }: Side, index: number): string {
    const row = rowOf(spool.at(index));
    const cells = new Map(lasting(row));
    for (const [family, names] of familiesIn(row, isRenumbered)) {
      const values = names.map((name) => cells.get(name));
      for (const name of names) cells.delete(name);
      cells.set(family, JSON.stringify(values));
    }
    return digestOf(filled(cells));
  }
  function keyIn(row: Row, columns: readonly string[]): string | undefined {
    const cells = columns.map((name) => row.get(name));
    return cells.some(Boolean) ? cells.map(plain).join(' | ') : undefined;
  }
  function keyAt(side: Side, index: number): string | undefined {
    const row = steady(rowOf(side.spool.at(index)));
    const { columns, scope } = keys.of(side, index, row);
    const key = keyIn(row, columns);
    return key && digestOf([key, scope]);
  }
  function changedColumns(rows: readonly [Row, Row]): string[] {
    // A value that every record shows, such as a label, may have no column until one record differs.
    const onlyLacksColumn = (name: string, own: number): boolean => {
      const value = rows[1 - own].get(name);
      const isUnread = !sides[own].used.has(name) && !rows[own].get(name);
      return Boolean(isUnread && value && rows[own].get('text')?.split('\n').includes(value));
    };
    return differences(lasting(rows[0]), lasting(rows[1])).filter(
      (name) => !onlyLacksColumn(name, 0) && !onlyLacksColumn(name, 1),
    );
  }
  function changeAt(oldIndex?: number, newIndex?: number): Change {
    const [old, now] = [oldIndex, newIndex].map((index, i) => (index === undefined ? null : sides[i].spool.at(index)));
    const row = rowOf((now ?? old) as StoredRecord);
    const rows = [old && now ? renumbered(rowOf(old), row, isRenumbered) : row, row] as const;
    const { columns } = keys.of(now ? after : before, (newIndex ?? oldIndex) as number, steady(row));
    return {
      change: !old ? 'added' : now ? 'changed' : 'removed',
      key: keyIn(row, columns) ?? row.get('text') ?? [...row.values()].filter(Boolean).join(' | '),
      before: old,
      after: now,
      columns: old && now ? changedColumns(rows) : [],
      rows,
    };
  }

  left = unpaired(left, pair(sides, left, contentAt));
  const pairs = pair(sides, left, keyAt);
  for (const [i, index] of left[1].entries()) {
    const change = changeAt(pairs[i] === NO_PAIR ? undefined : left[0][pairs[i]], index);
    if (change.change === 'added' || change.columns.length > 0) yield change;
  }
  left = unpaired(left, pairs);
  const gapFor = after.sources.gapsFor(before.sources);
  const uncompared = new Map<Source, { gap: SourceGap; records: number }>();
  for (const index of left[0]) {
    const source = before.sources.at(index);
    const gap = gapFor(source);
    if (gap) uncompared.set(source, { gap, records: (uncompared.get(source)?.records ?? 0) + 1 });
    else yield changeAt(index);
  }
  const seemAllNew = sides.every(({ spool }, i) => 2 * left[i].length > spool.size);
  return { uncompared, betterKey: seemAllNew ? keys.best : undefined };
}
