// The name of a person, an organization, a brand or a place, without the words that lead up to it.

import { BARE_LEAD, BYLINE, NO_NAME, nameIn } from '../../lexicon/proper-names.ts';
import type { TableCell } from '../../table/table.ts';
import { trimmed } from '../../text/words.ts';
import type { TextCandidate } from '../candidates/candidate.ts';
import { lineOf } from './title.ts';

const PICTOGRAPH = /^\p{Extended_Pictographic}\ufe0f? ?/u;

/** `Von Anna Lenz` and `Von Miller` differ only in what the rest of their column does. */
const withoutLead = (text: string, { sample }: TextCandidate): string =>
  text.replace(BARE_LEAD.test(text) && sample.every((other) => BARE_LEAD.test(other.text)) ? BARE_LEAD : BYLINE, '');

export function plainName(cell: TableCell, candidate: TextCandidate): string {
  const text = candidate.origin === 'wrapper' ? lineOf(candidate.table, cell) : cell.text.replace(/,?\n,? ?/g, ', ');
  return trimmed(
    withoutLead(text.replace(PICTOGRAPH, ''), candidate).replace(
      /^(?:at|bei|chez|@|in) | (?:presents?|präsentiert|présente):?$/,
      '',
    ),
  );
}

export function authorIn(cell: TableCell, candidate: TextCandidate): string | undefined {
  const { table, origin } = candidate;
  const text = withoutLead(origin === 'wrapper' ? lineOf(table, cell) : cell.text, candidate);
  // A short link of its own, or an attribute's value, is a name as it stands: `Da - Flow`.
  if (origin !== 'wrapper' && (cell.link || origin !== 'column') && cell.text.length < 20) return text;
  const name = nameIn(text, table.metadata.languages);
  return name && !NO_NAME.test(name) ? name : undefined;
}
