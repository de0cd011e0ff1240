// Features that every kind of candidate has: its place in the record, what the list is like, and the earlier choices.

import { Keyword } from '../../../analysis/keywords.ts';
import { byName, type Feature, share } from '../../../classifier/feature.ts';
import { WRITER_FACT } from '../../../lexicon/proper-names.ts';
import { FieldKeyword } from '../../../table/keywords.ts';
import type { Span, TableCell, TableColumn } from '../../../table/table.ts';
import { isProfile } from '../../../text/addresses.ts';
import { hasDigit, Shape } from '../../../text/shape.ts';
import {
  type Assignment,
  type Candidate,
  overlaps,
  ROLE_NAMES,
  type RoleName,
  takenIn,
} from '../../candidates/candidate.ts';

export type Measure<Value extends Span> = (candidate: Candidate<Value>) => number | boolean;
export type Measures<Value extends Span> = Readonly<Record<string, Measure<Value>>>;
export type Features<Value extends Span> = ReadonlyMap<string, Feature<Candidate<Value>>>;

const REPLYING = /reply|quote|permalink|zitier|antworten|répondre|citer|responder/i;

let slots = 0;

/** Worked out once for a candidate or a table, for the several features that read it. */
export function once<Owner extends { memo: unknown[] }, Result>(
  measure: (owner: Owner) => Result,
): (owner: Owner) => Result {
  const slot = slots++;
  return (owner) => {
    owner.memo[slot] ??= measure(owner);
    return owner.memo[slot] as Result;
  };
}

/** A feature for each of the named bits, called `prefix.name`. */
export const bitMeasures = <Value extends Span, Name extends string>(
  prefix: string,
  bitsOf: (candidate: Candidate<Value>) => number,
  bits: Readonly<Record<Name, number>>,
  names = Object.keys(bits).join(' '),
): Measures<Value> =>
  Object.fromEntries(
    names.split(' ').map((name) => {
      const bit = bits[name as Name];
      return [`${prefix}.${name}`, (candidate) => (bitsOf(candidate) & bit) !== 0];
    }),
  );

export const fillOf = ({ cells, byRecord }: TableColumn): number => cells.length / byRecord.length;
/** The columns that most records have. */
export const usualColumns = once(({ table }: Assignment) => table.columns.filter((column) => fillOf(column) > 0.5));

function countBefore(cells: readonly TableCell[], position: number): number {
  let count = 0;
  while (count < cells.length && cells[count].from < position) count++;
  return count;
}

/** The typical record's cells, of which those from index `first` up to `end` are in the value. */
export const placeOf = once(({ table, record, typical }: Candidate) => {
  const { cells } = table.records[record];
  return { cells, first: countBefore(cells, typical.from), end: countBefore(cells, typical.to) };
});

function listHas(test: (column: TableColumn) => unknown): Measure<Span> {
  const has = once((assignment: Assignment) => usualColumns(assignment).some(test));
  return ({ assignment }) => has(assignment);
}

const longestOf = once(({ table }: Assignment) =>
  table.columns.reduce((most, column) => Math.max(most, column.length * fillOf(column)), 0),
);
const hasReplies = once(({ table: { records } }: Assignment) => {
  const { cells, links } = records[records.length >> 1];
  return (
    cells.some(({ text }) => text.length < 20 && REPLYING.test(text)) ||
    links.slice(0, 30).some(({ href = '' }) => REPLYING.test(href.slice(-60)))
  );
});

const NO_DISTANCE = 99;

function relativeTo(role: RoleName): Measures<Span> {
  return {
    [`${role}.taken`]: ({ assignment, record }) => takenIn(assignment, role, record) !== undefined,
    [`${role}.overlap`]: (c) => c.mean((value, record) => overlaps(value, takenIn(c.assignment, role, record))),
    [`${role}.cellsAfter`]: (c) => {
      const taken = takenIn(c.assignment, role, c.record);
      return taken ? placeOf(c).first - countBefore(placeOf(c).cells, taken.from) : NO_DISTANCE;
    },
  };
}

const SHARED: Measures<Span> = {
  fill: ({ fill }) => fill,
  cellsBefore: (c) => placeOf(c).first,
  cellsAfter: (c) => placeOf(c).cells.length - placeOf(c).end,
  cells: (c) => placeOf(c).end - placeOf(c).first,
  place: (c) => share(placeOf(c).first, placeOf(c).cells.length),
  'list.isNamedPosts': ({ table }) => (table.keywords & Keyword.post) !== 0,
  'list.isNamedProducts': ({ table }) => (table.keywords & Keyword.product) !== 0,
  'list.hasMoney': listHas(({ shape }) => shape === Shape.MONEY),
  'list.hasAuthors': listHas(
    ({ typical }) => typical.nearKeywords & FieldKeyword.author || isProfile(typical.link?.href ?? ''),
  ),
  'list.hasWriterFacts': listHas(({ label, typical }) => WRITER_FACT.test(label || typical.text.slice(0, 24))),
  'list.hasHeadings': listHas(({ typical, variety }) => typical.keywords & FieldKeyword.heading && variety > 0.5),
  'list.hasOwnPages': listHas(
    ({ typical: { link }, sample, variety }) =>
      link !== undefined &&
      variety > 0.8 &&
      !isProfile(link.href ?? '') &&
      !/#|\b(?:posts?|comments?|p)[-=/]\d+\/?$/.test(link.href ?? '') &&
      sample[0].text.length > 10 &&
      !hasDigit(sample[0].text[0]),
  ),
  'list.hasReplies': ({ assignment }) => hasReplies(assignment),
  'list.longest': ({ assignment }) => longestOf(assignment),
  'list.hasFreeText': listHas(({ typical }) => typical.templateNode.isFreeText),
  ...Object.assign({}, ...ROLE_NAMES.map(relativeTo)),
};

/** The trees read a boolean as 0 or 1. */
export const featuresOf = <Value extends Span>(own: Measures<Value>): Features<Value> =>
  byName(
    Object.entries<Measure<Value>>({ ...SHARED, ...own }).map(([name, measure]) => ({
      name,
      of: measure as Feature<Candidate<Value>>['of'],
    })),
  );
