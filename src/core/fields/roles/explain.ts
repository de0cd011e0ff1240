// Why a role went to its candidate, or to none.

import type { BoostedTrees, DecisionTree } from '../../classifier/boosted-trees.ts';
import { parseIndicator } from '../../classifier/feature.ts';
import type { Table } from '../../table/table.ts';
import { ROLE_NAMES, type RoleName } from '../candidates/candidate.ts';
import { choicesOf, comparable, type RoleClassifiers, roleOf } from './choice.ts';

export interface RoleExplanation {
  readonly role: RoleName;
  readonly isTaken: boolean;
  /** The best few, each with a value of its own. A score is the log odds against none. */
  readonly candidates: readonly { origin: string; value: string; score: number }[];
  /** The tests that moved the best one's score most. */
  readonly tests: readonly (readonly [name: string, weight: number])[];
}

const CANDIDATES_SHOWN = 3;
const TESTS_SHOWN = 5;
const LONGEST_VALUE = 40;

const meanOf = (tree: DecisionTree): number =>
  typeof tree === 'number' ? tree : (meanOf(tree[1]) + meanOf(tree[2])) / 2;

export function testsBehind<Subject>(
  { trees, known }: BoostedTrees<Subject>,
  candidate: Subject,
): RoleExplanation['tests'] {
  const moves = new Map<string, number>();
  for (let tree of trees) {
    while (typeof tree !== 'number') {
      const { feature, threshold } = parseIndicator(tree[0], known);
      const holds = feature.of(candidate, 0) >= threshold;
      const [name, branch]: [string, DecisionTree] = holds ? [tree[0], tree[2]] : [tree[0].replace('>=', '<'), tree[1]];
      moves.set(name, (moves.get(name) ?? 0) + meanOf(branch) - meanOf(tree));
      tree = branch;
    }
  }
  return [...moves].sort(([, a], [, b]) => Math.abs(b) - Math.abs(a)).slice(0, TESTS_SHOWN);
}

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
      tests: testsBehind(classifiers[role], ranked[0].candidate),
    };
  });
}
