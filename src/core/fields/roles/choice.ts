// Gives each role to its best candidates, one role after another.

import { type BoostedTrees, FeatureCache } from '../../classifier/boosted-trees.ts';
import type { Features } from '../../classifier/feature.ts';
import { pooled, type Ranked, ranked } from '../../classifier/ranking.ts';
import { best, countsOf, sampleOf } from '../../collections.ts';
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

export interface Choice<Result = unknown> {
  /** The role's candidates, best first. */
  readonly ranked: readonly Ranked<Candidate>[];
  /** By record: the best that has a value for it and is likely enough. */
  readonly taken: readonly (Candidate | undefined)[];
  readonly values: readonly (Result | undefined)[];
}

export type Choices = { readonly [Name in RoleName]: Choice<NonNullable<ReturnType<(typeof ROLES)[Name]['read']>>> };

export const roleOf = (name: RoleName): Role<Span, unknown> => ROLES[name] as unknown as Role<Span, unknown>;

const WANTED: readonly RoleName[] = ['title', 'url', 'image', 'body', 'date', 'brand'];
/** Odds against none. */
const DOUBTFUL = 1 / 4;
const LAST_RESORT = 1 / 50;
/** A rival with this share of a value's odds casts no doubt on it. */
const NEGLIGIBLE = 1 / 150;

/**
 * A candidate must be likelier than none. For a field that a row is of little use without, as a post is without its
 * writer, and for a brand, which a corpus seldom labels, it is enough to be a quarter as likely: the confidence tells of the doubt.
 */
const leastOddsOf = ({ taken }: Assignment, name: RoleName): number =>
  WANTED.includes(name) || (name === 'author' && !taken.title?.some(Boolean)) ? DOUBTFUL : 1;

/** Scoring gives up on a candidate that falls below this. */
const HOPELESS = -4.5;

export function cacheOf(candidate: Candidate, features: Features<Candidate>): FeatureCache<Candidate> {
  candidate.features ??= new FeatureCache(candidate, features) as FeatureCache<never>;
  return candidate.features;
}

export const rank = (
  name: RoleName,
  candidates: Candidates,
  classifier: BoostedTrees<Candidate>,
): Ranked<Candidate>[] =>
  ranked(roleOf(name).among(candidates), (candidate) =>
    classifier.score(cacheOf(candidate, classifier.known), 0, HOPELESS),
  );

/** Where a record is a thing of schema.org, its keys say what they mean, and only its title's column is still looked for. */
const isStated = (table: Table, name: RoleName, record: number): boolean =>
  table.isData === true &&
  name !== 'title' &&
  table.structuredDataOf(record, null, null)[name === 'regularPrice' ? 'price' : name] !== undefined;

/** Notes the choice in the assignment, for the roles that follow. */
export function choose(
  assignment: Assignment,
  name: RoleName,
  all: readonly Ranked<Candidate>[],
  least = leastOddsOf(assignment, name),
): Choice {
  const likely = all.filter(({ odds }) => odds > least);
  const { read, isPartOf } = roleOf(name);
  const taken: (Candidate | undefined)[] = [];
  const spans: (Span | undefined)[] = [];
  const values: unknown[] = [];
  for (let record = 0; likely.length > 0 && record < assignment.table.records.length; record++) {
    let [chosen, span, value]: [Candidate?, Span?, unknown?] = [];
    for (const { rival, odds } of isStated(assignment.table, name, record) ? [] : likely) {
      if (span && !(odds > 1 && isPartOf?.(span, rival, record))) continue;
      const own = rival.at(record);
      const result = own && read(own, rival, record);
      if (result !== undefined) [chosen, span, value] = [rival, own, result];
      if (span && !isPartOf) break;
    }
    taken.push(chosen);
    spans.push(span);
    values.push(value);
  }
  assignment.taken[name] = spans;
  return { ranked: all, taken, values };
}

export function choicesOf(table: Table, classifiers: RoleClassifiers): Choices {
  const assignment = assignmentOf(table);
  const candidates = candidatesOf(assignment);
  const choices = Object.fromEntries(
    ROLE_NAMES.map((name) => [name, choose(assignment, name, rank(name, candidates, classifiers[name]))]),
  );
  // Only a post goes without a title, and a post has a writer.
  if (![choices.title, choices.author].some(({ taken }) => taken.some(Boolean))) {
    const isFree = ({ rival: { typical, record } }: Ranked<Candidate>): boolean =>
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
export const usualCandidate = ({ taken }: Choice): Candidate | undefined =>
  best([...countsOf(taken.filter(Boolean))], ([, count]) => count)?.[0];

/** The mean chance that a record's value is right. */
export function confidenceOf(name: RoleName, { ranked: all, taken, values }: Choice): number {
  const { read } = roleOf(name);
  const records = sampleOf(
    [...taken.keys()].filter((record) => taken[record]),
    4,
  );
  const chances = records.map((record) => {
    const least = NEGLIGIBLE * (all.find(({ rival }) => rival === taken[record])?.odds ?? 0);
    const said = all.flatMap(({ rival, odds }) => {
      const value = odds > least ? rival.at(record) : undefined;
      const result = value && (rival === taken[record] ? values[record] : read(value, rival, record));
      return result === undefined ? [] : { rival: comparable(result), odds };
    });
    return pooled(said, Object.is).find(({ rival }) => rival === comparable(values[record]))?.chance ?? 0;
  });
  return chances.reduce((sum, chance) => sum + chance, 0) / chances.length;
}
