// Why a role went to its candidate, or to none.

import type { Reasons } from '../../classifier/boosted-trees.ts';
import type { Table } from '../../table/table.ts';
import { ROLE_NAMES, type RoleName } from '../candidates/candidate.ts';
import { choicesOf, comparable, type RoleClassifiers, roleOf } from './choice.ts';

export interface RoleExplanation {
  readonly role: RoleName;
  readonly isTaken: boolean;
  /** The best few, each with a value of its own. A score is the log odds against none. */
  readonly candidates: readonly { origin: string; value: string; score: number }[];
  /** The tests that moved the best one's score most. */
  readonly tests: Reasons;
}

const CANDIDATES_SHOWN = 3;
export const TESTS_SHOWN = 5;
const LONGEST_VALUE = 40;

/** One for each role that has a candidate. */
export function explainRoles(table: Table, classifiers: RoleClassifiers): RoleExplanation[] {
  const choices = choicesOf(table, classifiers);
  return ROLE_NAMES.filter((role) => choices[role].ranked.length > 0).map((role) => {
    const { ranked, taken } = choices[role];
    const candidates = ranked.slice(0, CANDIDATES_SHOWN).map(({ candidate, score }) => {
      const value = comparable(roleOf(role).read(candidate.typical, candidate, candidate.record));
      return { origin: candidate.origin, value: String(value ?? '').slice(0, LONGEST_VALUE), score };
    });
    return {
      role,
      isTaken: taken.some(Boolean),
      candidates,
      tests: classifiers[role].explain(ranked[0].candidate).slice(0, TESTS_SHOWN),
    };
  });
}
