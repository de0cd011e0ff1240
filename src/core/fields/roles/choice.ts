// Gives each role to its best candidates, one role after another.

import { type BoostedTrees, FeatureCache } from '../../classifier/boosted-trees.ts';
import type { Features } from '../../classifier/feature.ts';
import { sampleOf } from '../../table/column.ts';
import type { Span, Table } from '../../table/table.ts';
import {
  type Assignment,
  assignmentOf,
  type Candidate,
  overlaps,
  ROLE_NAMES,
  type RoleName,
  takenIn,
} from '../candidates/candidate.ts';
import { type Candidates, candidatesOf, ROLES, type Role } from './roles.ts';

/** For each role, the log odds that a candidate's value is the record's. */
export type RoleClassifiers = Readonly<Record<RoleName, BoostedTrees<Candidate>>>;

export interface Scored {
  readonly candidate: Candidate;
  readonly score: number;
}

export interface Choice<Result = unknown> {
  /** The role's candidates, best first. */
  readonly ranked: readonly Scored[];
  /** By record: the best that has a value for it and is likely enough. */
  readonly taken: readonly (Scored | undefined)[];
  readonly values: readonly (Result | undefined)[];
}

export type Choices = { readonly [Name in RoleName]: Choice<NonNullable<ReturnType<(typeof ROLES)[Name]['read']>>> };

export const roleOf = (name: RoleName): Role<Span, unknown> => ROLES[name] as unknown as Role<Span, unknown>;

const WANTED: readonly RoleName[] = ['title', 'url', 'image', 'body', 'date', 'brand'];
const DOUBTFUL = Math.log(1 / 4);
const LAST_RESORT = Math.log(1 / 50);

/**
 * A candidate must be likelier than none. For a field that a row is of little use without, as a post is without its
 * writer, and for a brand, which a corpus seldom labels, it is enough to be a quarter as likely: the confidence tells of the doubt.
 */
const leastScoreOf = ({ taken }: Assignment, name: RoleName): number =>
  WANTED.includes(name) || (name === 'author' && !taken.title?.some(Boolean)) ? DOUBTFUL : 0;

/** Scoring gives up on a candidate that falls below this. */
const HOPELESS = -4.5;

export function cacheOf(candidate: Candidate, features: Features<Candidate>): FeatureCache<Candidate> {
  candidate.features ??= new FeatureCache(candidate, features) as FeatureCache<never>;
  return candidate.features;
}

export function rank(name: RoleName, candidates: Candidates, classifier: BoostedTrees<Candidate>): Scored[] {
  const scored = roleOf(name)
    .among(candidates)
    .map((candidate) => ({ candidate, score: classifier.score(cacheOf(candidate, classifier.known), 0, HOPELESS) }));
  return scored.sort((a, b) => b.score - a.score);
}

/** Where a record is a thing of schema.org, its keys say what they mean, and only its title's column is still looked for. */
const isStated = (table: Table, name: RoleName, record: number): boolean =>
  table.isData === true &&
  name !== 'title' &&
  table.structuredDataOf(record, null, null)[name === 'regularPrice' ? 'price' : name] !== undefined;

/** Notes the choice in the assignment, for the roles that follow. */
export function choose(
  assignment: Assignment,
  name: RoleName,
  ranked: readonly Scored[],
  least = leastScoreOf(assignment, name),
): Choice {
  const likely = ranked.filter(({ score }) => score > least);
  const { read, isPartOf } = roleOf(name);
  const taken: (Scored | undefined)[] = [];
  const spans: (Span | undefined)[] = [];
  const values: unknown[] = [];
  for (let record = 0; likely.length > 0 && record < assignment.table.records.length; record++) {
    let [best, span, value]: [Scored?, Span?, unknown?] = [];
    for (const scored of isStated(assignment.table, name, record) ? [] : likely) {
      if (span && !(scored.score > 0 && isPartOf?.(span, scored.candidate, record))) continue;
      const own = scored.candidate.at(record);
      const result = own && read(own, scored.candidate, record);
      if (result !== undefined) [best, span, value] = [scored, own, result];
      if (span && !isPartOf) break;
    }
    taken.push(best);
    spans.push(span);
    values.push(value);
  }
  assignment.taken[name] = spans;
  return { ranked, taken, values };
}

export function choicesOf(table: Table, classifiers: RoleClassifiers): Choices {
  const assignment = assignmentOf(table);
  const candidates = candidatesOf(assignment);
  const choices = Object.fromEntries(
    ROLE_NAMES.map((name) => [name, choose(assignment, name, rank(name, candidates, classifiers[name]))]),
  );
  // Only a post goes without a title, and a post has a writer.
  if (![choices.title, choices.author].some(({ taken }) => taken.some(Boolean))) {
    const isFree = ({ candidate: { typical, record } }: Scored): boolean =>
      !ROLE_NAMES.some(
        (role) => role !== 'url' && role !== 'image' && overlaps(typical, takenIn(assignment, role, record)),
      );
    choices.title = choose(assignment, 'title', choices.title.ranked.filter(isFree), LAST_RESORT);
  }
  return choices as Choices;
}

/** What two candidates must share to say the same. */
export function comparable(result: unknown): string | number | undefined {
  if (typeof result !== 'object') return result as string | number | undefined;
  const { amount, value, text } = result as { amount?: number; value?: number; text?: string };
  return amount ?? value ?? text;
}

/** The candidate that most records took. */
export function usualCandidate({ taken }: Choice): Candidate | undefined {
  const counts = new Map<Scored, number>();
  for (const scored of taken) if (scored) counts.set(scored, (counts.get(scored) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0].candidate;
}

/** The mean chance that a record's value is right: the share of the odds that the candidates which give it have. */
export function confidenceOf(name: RoleName, { ranked, taken, values }: Choice): number {
  const { read } = roleOf(name);
  const records = sampleOf(
    [...taken.keys()].filter((record) => taken[record]),
    4,
  );
  const chances = records.map((record) => {
    const best = taken[record] as Scored;
    let [agreeing, all] = [0, 1];
    for (const { candidate, score } of ranked) {
      const value = score > best.score - 5 ? candidate.at(record) : undefined;
      const result = value && (candidate === best.candidate ? values[record] : read(value, candidate, record));
      if (result === undefined) continue;
      all += Math.exp(score);
      if (comparable(result) === comparable(values[record])) agreeing += Math.exp(score);
    }
    return agreeing / all;
  });
  return chances.reduce((sum, chance) => sum + chance, 0) / chances.length;
}
