// How a page ends: with the answer of POST /extract, or with its problem.
import type { Answer } from '../library/extract.ts';
import type { ProblemBody } from './problem.ts';

export type PageOutcome = Answer | ProblemBody;

export const hasFailed = (result: PageOutcome): result is ProblemBody => 'code' in result;
