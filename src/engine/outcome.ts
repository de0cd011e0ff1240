// How a page ends: with the answer of POST /extract, or with its problem.
import type { ServedAnswer } from './answer.ts';
import type { ProblemBody } from './problem.ts';

export type PageOutcome = ServedAnswer | ProblemBody;

export const hasFailed = (result: PageOutcome): result is ProblemBody => 'code' in result;
