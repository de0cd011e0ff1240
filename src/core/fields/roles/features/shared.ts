// Features that every kind of candidate has: its place in the record, what the list is like, and the earlier choices.

import { Keyword } from '../../../analysis/keywords.ts';
import {
  each,
  type Features,
  featuresOf,
  type Measure,
  type Measures,
  once,
  share,
} from '../../../classifier/feature.ts';
import { type Lexicon, saying } from '../../../lexicon/lexicon.ts';
import { HANDLE, isWriterFact } from '../../../lexicon/proper-names.ts';
import { type Called, calledBy, FieldKeyword, LABEL_VOCABULARY } from '../../../table/keywords.ts';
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

const saysReply = saying('reply.phrases');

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

function listHas(test: (column: TableColumn, lexicon: Lexicon) => unknown): Measure<Candidate> {
  const has = once((assignment: Assignment) =>
    usualColumns(assignment).some((column) => test(column, assignment.table.metadata.lexicon)),
  );
  return ({ assignment }) => has(assignment);
}

const longestOf = once(({ table }: Assignment) =>
  table.columns.reduce((most, column) => Math.max(most, column.length * fillOf(column)), 0),
);
const hasReplies = once(({ table: { records, metadata } }: Assignment) => {
  const { cells, links } = records[records.length >> 1];
  return (
    cells.some(({ text }) => text.length < 20 && saysReply(text, metadata.lexicon)) ||
    links.slice(0, 30).some(({ href = '' }) => /reply|quote|permalink/i.test(href.slice(-60)))
  );
});

const { bits: Label } = LABEL_VOCABULARY;
const OTHER_THINGS = Label.author | Label.organization | Label.place | Label.brand | Label.kind | Label.variant;

/** In JSON an address is a cell too. */
const columnOf = once(
  ({ table, column, record, typical }: Candidate): TableColumn | false =>
    column ??
    (table.isData ? table.columns.find(({ byRecord }) => byRecord[record]?.from === typical.from) : undefined) ??
    false,
);

const LONGEST_LEAD = 24;

/** A short text that stands before the value in every record is a label, though it has no colon. */
function leadOf(c: Candidate): string {
  const lead = placeOf(c).cells[placeOf(c).first - 1]?.text ?? '';
  const other = c.records[0] === c.record ? undefined : c.table.records[c.records[0]].cells;
  const isFixed = lead.length < LONGEST_LEAD && other?.[countBefore(other, c.sample[0].from) - 1]?.text === lead;
  return isFixed ? lead : '';
}

/** By its label or its path, or else by its nearest class. */
const calledOf = once((c: Candidate): Called => {
  const [column, { lexicon }] = [columnOf(c), c.table.metadata];
  if (!column) return calledBy(c.origin.startsWith('data-') ? c.origin : '', lexicon);
  const label = calledBy(column.label || leadOf(c), lexicon);
  if (label.all !== 0 || column.label !== '') return label;
  for (const name of c.table.namesOf(column)) if (name !== '') return calledBy(name, lexicon);
  return label;
});
const pathOf = (c: Candidate): NonNullable<TableColumn['path']> => (columnOf(c) || undefined)?.path ?? [];
const shallowestOf = once(({ table }: Assignment) => table.columns[0]?.path?.length ?? 0);

const hasStart = once(({ table }: Assignment) =>
  table.columns.some(
    ({ label, length }) => length > 7 && label !== '' && calledBy(label, table.metadata.lexicon).all & Label.start,
  ),
);

const CALLED: Measures<Candidate> = {
  ...each('called.', LABEL_VOCABULARY.names, (name) => {
    const bit = Label[name];
    return (c: Candidate) => (calledOf(c).last & bit ? 2 : calledOf(c).all & bit ? 1 : 0);
  }),
  /** Whether it belongs to something inside the record, as `author.url` does. */
  'called.ofOther': (c) => (calledOf(c).all & ~calledOf(c).last & OTHER_THINGS) !== 0,
  /** Whether another column is called a start, which leaves little to the day on which the record was entered. */
  'called.startBeside': (c) => !(calledOf(c).all & Label.start) && hasStart(c.assignment),
  'called.unknown': (c) => calledOf(c).unknown,
  'called.nothing': (c) => calledOf(c).all === 0,
  'path.isData': ({ table }) => table.isData === true,
  'path.excess': (c) => pathOf(c).length - shallowestOf(c.assignment),
  /** One more than the highest index on the way to it, so 0 outside arrays. */
  'path.index': (c) => Math.max(0, ...pathOf(c).map((step) => (typeof step === 'number' ? step + 1 : 0))),
};

const NO_DISTANCE = 99;

function relativeTo(role: RoleName): Measures<Candidate> {
  return {
    [`${role}.taken`]: ({ assignment, record }) => takenIn(assignment, role, record) !== undefined,
    [`${role}.overlap`]: (c) => c.mean((value, record) => overlaps(value, takenIn(c.assignment, role, record))),
    [`${role}.cellsAfter`]: (c) => {
      const taken = takenIn(c.assignment, role, c.record);
      return taken ? placeOf(c).first - countBefore(placeOf(c).cells, taken.from) : NO_DISTANCE;
    },
  };
}

const SHARED: Measures<Candidate> = {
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
  'list.hasWriterFacts': listHas(({ label, typical }, lexicon) =>
    isWriterFact(label || typical.text.slice(0, 24), lexicon),
  ),
  'list.hasHandles': listHas(
    ({ length, variety, sample, label }) =>
      length < 16 &&
      variety > 0.5 &&
      label === '' &&
      2 * sample.filter(({ text }) => HANDLE.test(text)).length > sample.length,
  ),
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

export const roleFeatures = <Value extends Span>(own: Measures<Candidate<Value>>): Features<Candidate<Value>> =>
  featuresOf({ ...SHARED, ...CALLED, ...own });
