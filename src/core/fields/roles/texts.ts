// The candidates that hold text: the aligned columns, the wrappers round several, attributes, and the groups' headings.

import { hashText, mix } from '../../hashing.ts';
import { FieldKeyword, keywordsOf } from '../../table/keywords.ts';
import {
  covers,
  type Span,
  type Table,
  type TableCell,
  type TableColumn,
  type TemplateNode,
  type Wrapper,
} from '../../table/table.ts';
import { shapeOf } from '../../text/shape.ts';
import { tidy } from '../../text/words.ts';
import { type Assignment, Candidate, cellsIn, type Lineup, lineUp, MOST_CANDIDATES } from './candidate.ts';

export type TextCandidate = Candidate<TableCell>;

const NO_NODE: TemplateNode = {
  tag: '',
  hasClass: false,
  isBlock: false,
  headingLevel: 0,
  isProse: false,
  isFreeText: false,
  repeats: false,
};
const SEPARATOR = / [-–—·•|] /;
const LONGEST_LINE = 100;
const MOST_PIECES = 4;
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
  toCell: (part: Part, record: number) => TableCell,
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
  const lineups = lineUp(
    table,
    (record) => table.records[record].attributes,
    ({ path, name }) => mix(path, hashText(name)),
  );
  return lineups.map((lineup) => {
    const { name, names } = lineup.at(lineup.records[0]) as NonNullable<ReturnType<typeof lineup.at>>;
    const own = name.startsWith('data-') ? keywordsOf(name) : 0;
    const nearKeywords = own || keywordsOf(names.split('|', 1)[0]);
    const markup = { templateNode: NO_NODE, keywords: own | keywordsOf(names), nearKeywords };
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

/** `Acme · Leeds`: the pieces of a short line. Their spans differ a little, so that each can take a role. */
function pieces({ assignment, column, sample, typical }: TextCandidate): TextCandidate[] {
  if (typical.text.length > LONGEST_LINE || typical.link || !SEPARATOR.test(typical.text)) return [];
  const { length } = typical.text.split(SEPARATOR);
  if (length > MOST_PIECES || !sample.every(({ text }) => SEPARATOR.test(text))) return [];
  return Array.from({ length }, (_, i) => {
    const pieceOf = (cell: TableCell): TableCell => {
      const text = cell.text.split(SEPARATOR)[i] ?? '';
      return {
        ...cell,
        text,
        shape: shapeOf(text),
        from: cell.from - (length - i - 1) / length / 2,
        to: cell.to - (length - i - 1) / length / 2,
      };
    };
    const { byRecord, cells } = column as TableColumn;
    return new Candidate(assignment, 'piece', mapped(everyRecord(byRecord, cells), pieceOf), column);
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
