// A user's regular expression. RE2 never backtracks, but its time still grows with the size of the compiled pattern
// times the length of the text, so both are bounded.
import { createRequire } from 'node:module';
import { LRUCache } from 'lru-cache';
import type { RE2JS } from 're2js';
import { Refusal } from '../refusal.ts';

const LONGEST_PATTERN = 1000;
/** Instructions, once counted repeats such as `\d{5}` are written out. */
const LARGEST_PROGRAM = 500;
/** Instructions times characters, for all the patterns of a request together. */
const MOST_STEPS = 100_000_000;

export interface Budget {
  steps: number;
}

export const patternBudget = (): Budget => ({ steps: MOST_STEPS });

/** Loaded by the first request that has a pattern. */
const re2 = (): typeof import('re2js') => createRequire(import.meta.url)('re2js');

/** A crawl sends the same few patterns with every page. */
const programs = new LRUCache<string, RE2JS>({ max: 16 });

function programOf(pattern: string, invalid: (fault: string) => Refusal): RE2JS {
  if (pattern.length > LONGEST_PATTERN) throw invalid(`is longer than ${LONGEST_PATTERN} characters`);
  const { RE2JS, RE2JSException } = re2();
  let program: RE2JS;
  try {
    program = RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const fault = error.message.replace('error parsing regexp: ', '');
    throw invalid(`cannot be read: ${fault}. Use RE2 syntax, which has no lookaround and no backreferences`);
  }
  const size = program.programSize();
  if (size > LARGEST_PROGRAM)
    throw invalid(`compiles to ${size} instructions, and the limit is ${LARGEST_PROGRAM}. Use smaller counts in {…}`);
  programs.set(pattern, program);
  return program;
}

/** Whether a text holds a match. `subject` starts the message that refuses a bad pattern. */
export function patternTest(pattern: string, subject: string, budget: Budget): (text: string) => boolean {
  const program =
    programs.get(pattern) ?? programOf(pattern, (fault) => new Refusal('invalid-request', `${subject} ${fault}.`));
  const size = program.programSize();
  return (text) => {
    budget.steps -= size * text.length;
    if (budget.steps < 0)
      throw new Refusal('too-complex', 'The page has too much text for patterns of this size. Use simpler patterns.');
    return program.test(text);
  };
}
