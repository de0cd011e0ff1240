// The delimiters round a value that is only part of a text, as in Kushmerick's left-right wrappers.
import { type Delimiter, type Excerpt, excerptOf } from '../../../fields/taught/field.ts';
import { squashed, tidy } from '../../../text/words.ts';
import { indexOfWords } from './search.ts';

export const WHOLE: Excerpt = { after: null, until: null };

/** A line break, a run of marks or a word, with its spaces. */
const OPENING = /(?:\n| ?(?:[^\s\p{L}\p{N}]{1,3}|\p{L}{1,30}) ?)$/u;
const CLOSING = /^(?:\n| ?(?:[^\s\p{L}\p{N}]{1,3}|\p{L}{1,30}) ?)/u;
const REACH = 32;

/** A delimiter stands in most of the column's texts. Without one, the user named the whole text by a piece of it. */
export function excerptFor(given: string, text: string, column: readonly string[]): Excerpt {
  const sought = tidy(given);
  const start = indexOfWords(text, sought);
  // The point of `10.0` parts nothing.
  if (start < 0 || /^\d[.,]\d/.test(text.slice(start + sought.length - 1)) || squashed(text) === squashed(sought))
    return WHOLE;
  const [before, own, rest] = [
    text.slice(0, start),
    text.substr(start, sought.length),
    text.slice(start + sought.length),
  ];
  const usual = (mark: string | undefined, passed: string, further: number): Delimiter | null =>
    mark && 2 * column.filter((other) => other.includes(mark)).length > column.length
      ? [mark, passed.split(mark).length - 1 + further]
      : null;
  const excerpt = {
    after: usual(OPENING.exec(before.slice(-REACH))?.[0], before, 0),
    until: usual(CLOSING.exec(rest)?.[0], own, 1),
  };
  return squashed(excerptOf(text, excerpt) ?? '') === squashed(sought) ? excerpt : WHOLE;
}
