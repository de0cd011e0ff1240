// A candidate is a column in the wide sense: values that stand in one place of the template, at most one a record.

import type { FeatureCache } from '../../classifier/boosted-trees.ts';
import { sampleOf } from '../../collections.ts';
import { hashText, mix } from '../../hashing.ts';
import { FieldKeyword, keywordsOf } from '../../table/keywords.ts';
import {
  covers,
  type RecordLink,
  type RecordPicture,
  type Span,
  type Table,
  type TableCell,
  type TableColumn,
  type TemplateNode,
  type Wrapper,
} from '../../table/table.ts';
import { targetOf } from '../../text/addresses.ts';
import { shapeOf } from '../../text/shape.ts';
import { tidy } from '../../text/words.ts';
import { anchorOf } from '../values/id.ts';
import { SEPARATED } from './cuts.ts';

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
const MOST_CANDIDATES = 64;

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

  constructor(
    assignment: Assignment,
    origin: string,
    { records, among, at }: Lineup<Value>,
    column?: TableColumn,
    sampleSize = SAMPLE_SIZE,
  ) {
    this.assignment = assignment;
    this.table = assignment.table;
    this.origin = origin;
    this.column = column;
    this.at = at;
    this.fill = records.length / among;
    this.records = sampleOf(records, sampleSize);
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

// The candidates that hold text: the aligned columns, the wrappers round several, attributes, and the groups' headings.

export type TextCandidate = Candidate<TableCell>;

export const NO_NODE: TemplateNode = {
  tag: '',
  hasClass: false,
  isBlock: false,
  headingLevel: 0,
  isProse: false,
  isFreeText: false,
  repeats: false,
};
const LONGEST_LINE = 100;
const LETTER = /\p{L}/u;
const LONGEST_ATTRIBUTE = 300;
/** A wrapper's text is cut after the cell that passes this length. It only has to be judged. */
const LONGEST_WRAPPED = 2000;

function cellOf(
  table: Table,
  record: number,
  span: Span,
  text: string,
  markup: Omit<Wrapper, keyof Span | 'path'>,
  first?: TableCell,
): TableCell {
  return {
    record,
    from: span.from,
    to: span.to,
    templateNode: markup.templateNode,
    link: table.records[record].links.find((link) => covers(link, first?.from ?? span.from)),
    gridColumn: first?.gridColumn ?? 0,
    keywords: markup.keywords,
    nearKeywords: markup.nearKeywords,
    isList: false,
    text,
    shape: shapeOf(text.length > 100 ? (first?.text ?? text).padEnd(100) : text),
    label: '',
    before: '',
    after: '',
  };
}

const mapped = <Part>(
  { records, among, at }: Lineup<Part>,
  toCell: (part: Part, record: number) => TableCell | undefined,
): Lineup<TableCell> => ({
  records,
  among,
  at: (record) => {
    const part = at(record);
    return part && toCell(part, record);
  },
});

function wrappers(assignment: Assignment): TextCandidate[] {
  const { table } = assignment;
  const known: Wrapper[][] = [];
  const wrappersIn = (record: number): Wrapper[] => {
    known[record] ??= table.wrappersIn(record);
    return known[record];
  };
  const toCell = (wrapper: Wrapper, record: number): TableCell => {
    const cells = cellsIn(table, record, wrapper);
    let text = '';
    for (const cell of cells)
      if (text.length < LONGEST_WRAPPED) text += `${text && ' '}${cell.before}${cell.text}${cell.after}`;
    return cellOf(table, record, wrapper, text, wrapper, cells[0]);
  };
  return lineUp(table, wrappersIn, ({ path }) => path).map((lineup) => {
    const record = lineup.records[lineup.records.length >> 1];
    const [longest] = cellsIn(table, record, lineup.at(record) as Wrapper).sort(
      (a, b) => b.text.length - a.text.length,
    );
    const column = table.columns.find(({ byRecord }) => byRecord[record] === longest);
    return new Candidate(assignment, 'wrapper', mapped(lineup, toCell), column);
  });
}

function attributes(assignment: Assignment): TextCandidate[] {
  const { table } = assignment;
  const { lexicon } = table.metadata;
  const lineups = lineUp(
    table,
    (record) => table.records[record].attributes,
    ({ path, name }) => mix(path, hashText(name)),
  );
  return lineups.map((lineup) => {
    const { name, names } = lineup.at(lineup.records[0]) as NonNullable<ReturnType<typeof lineup.at>>;
    const own = name.startsWith('data-') ? keywordsOf(name, lexicon) : 0;
    const nearKeywords = own || keywordsOf(names.split('|', 1)[0], lexicon);
    const markup = { templateNode: NO_NODE, keywords: own | keywordsOf(names, lexicon), nearKeywords };
    const cells = mapped(lineup, (part, record) =>
      cellOf(table, record, part, tidy(part.value.slice(0, LONGEST_ATTRIBUTE)), markup),
    );
    return new Candidate(assignment, name, cells);
  });
}

const everyRecord = (byRecord: readonly (TableCell | undefined)[], cells: readonly TableCell[]): Lineup<TableCell> => ({
  records: cells.map(({ record }) => record),
  among: byRecord.length,
  at: (record) => byRecord[record],
});

function groups(assignment: Assignment): TextCandidate[] {
  const { table } = assignment;
  const markup = { templateNode: NO_NODE, keywords: FieldKeyword.heading, nearKeywords: FieldKeyword.heading };
  const records = [...table.headings.keys()].filter((record) => table.headings[record] !== null);
  const at = (record: number): TableCell | undefined => {
    const [text, { from }] = [table.headings[record], table.records[record]];
    return text ? cellOf(table, record, { from: from - 1, to: from }, text, markup) : undefined;
  };
  return records.length === 0 ? [] : [new Candidate(assignment, 'group', { records, among: table.records.length, at })];
}

/** The pieces of a short line, as in `Acme · Leeds`. Their spans differ a little, so that each can take a role. */
function pieces({ assignment, column, sample, typical }: TextCandidate): TextCandidate[] {
  if (typical.text.length > LONGEST_LINE || typical.link) return [];
  const { byRecord, cells } = column as TableColumn;
  return SEPARATED.slice(0, 2).flatMap((cut) => {
    const all = cut(typical.text, '');
    if (all.length < 2 || sample.some(({ text }) => cut(text, '').length < 2)) return [];
    const named = all.filter(({ text }, i) => LETTER.test(text) && all.findIndex((one) => one.text === text) === i);
    const lineup = everyRecord(byRecord, cells);
    return named.map(({ place }) => {
      const pieceOf = (cell: TableCell): TableCell | undefined => {
        const text = cut(cell.text, '').find((piece) => piece.place === place)?.text;
        if (!text) return undefined;
        const after = (cell.text.length - cell.text.lastIndexOf(text) - text.length) / cell.text.length / 2;
        return { ...cell, text, shape: shapeOf(text), from: cell.from - after, to: cell.to - after };
      };
      const records = lineup.records.filter((record) => pieceOf(byRecord[record] as TableCell));
      return new Candidate(assignment, 'piece', mapped({ ...lineup, records }, pieceOf), column);
    });
  });
}

export function textCandidates(assignment: Assignment): TextCandidate[] {
  const { columns, boilerplate } = assignment.table;
  // A list by one writer has the same link in every record, as a button has.
  const writers = boilerplate.filter(({ typical }) => typical.nearKeywords & FieldKeyword.author && typical.link);
  const fullest = [...columns, ...writers].sort((a, b) => b.cells.length - a.cells.length);
  const ofColumn = (column: TableColumn): TextCandidate =>
    new Candidate(assignment, 'column', everyRecord(column.byRecord, column.cells), column);
  const shown = fullest.slice(0, 2 * MOST_CANDIDATES).map(ofColumn);
  return [
    ...shown,
    ...shown.flatMap(pieces),
    ...wrappers(assignment),
    ...attributes(assignment),
    ...groups(assignment),
  ];
}

// The candidates that hold an address: links and pictures.

export function linkCandidates(assignment: Assignment): Candidate<RecordLink>[] {
  const { table } = assignment;
  const { records } = table;
  // A post that has no link to itself is still reached by its anchor.
  const anchorsIn = (record: number): RecordLink[] => {
    const [anchor, { from }] = [anchorOf(records[record], true), records[record]];
    return anchor ? [{ from, to: from, path: 0, names: '', href: `#${anchor}` }] : [];
  };
  const links = lineUp(
    table,
    (record) => records[record].links,
    ({ path }) => path,
  )
    .map((lineup) => new Candidate(assignment, 'link', lineup))
    .filter(({ sample }) => sample.some(({ href }) => targetOf(href)));
  return [...links, ...lineUp(table, anchorsIn, () => 0).map((lineup) => new Candidate(assignment, 'anchor', lineup))];
}

export function pictureCandidates(assignment: Assignment): Candidate<RecordPicture>[] {
  const { table } = assignment;
  return lineUp(
    table,
    (record) => table.records[record].pictures,
    ({ path }) => path,
  )
    .map((lineup) => new Candidate(assignment, 'picture', lineup))
    .filter(({ sample }) => sample.some(({ address }) => address));
}
