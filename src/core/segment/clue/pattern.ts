// A user's regular expression. RE2 never backtracks, but its time still grows with the size of the compiled pattern
// times the length of the text, so both are bounded.
import { RE2JS, RE2JSException } from 're2js';
import { Refusal } from '../../refusal.ts';

const LONGEST_PATTERN = 1000;
/** Instructions, once counted repeats such as `\d{5}` are written out. */
const LARGEST_PROGRAM = 500;
/** Instructions times characters, for all the patterns of a request together. */
const MOST_STEPS = 100_000_000;

export interface Budget {
  steps: number;
}

export const patternBudget = (): Budget => ({ steps: MOST_STEPS });

function invalid(fault: string): Refusal {
  return new Refusal('invalid-request', `A clue's pattern ${fault}.`);
}

function parse(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const fault = error.message.replace('error parsing regexp: ', '');
    throw invalid(`cannot be read: ${fault}. Use RE2 syntax, which has no lookaround and no backreferences`);
  }
}

export function patternMatcher(pattern: string, budget: Budget): (text: string) => boolean {
  if (pattern.length > LONGEST_PATTERN) throw invalid(`is longer than ${LONGEST_PATTERN} characters`);
  const program = parse(pattern);
  const size = program.programSize();
  if (size > LARGEST_PROGRAM)
    throw invalid(`compiles to ${size} instructions, and the limit is ${LARGEST_PROGRAM}. Use smaller counts in {…}`);
  if (program.test('')) throw invalid('matches the empty text, so it cannot tell records from the rest of the page');
  return (text) => {
    budget.steps -= size * text.length;
    if (budget.steps < 0)
      throw new Refusal('too-complex', 'The page has too much text for patterns of this size. Use simpler patterns.');
    return program.test(text);
  };
}
