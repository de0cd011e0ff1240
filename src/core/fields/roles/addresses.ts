// The candidates that hold an address: links and pictures.

import type { RecordLink, RecordPicture } from '../../table/table.ts';
import { targetOf } from '../../text/addresses.ts';
import { anchorOf } from '../values/id.ts';
import { type Assignment, Candidate, lineUp } from './candidate.ts';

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
