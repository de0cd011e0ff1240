// Trains the roles' classifiers, in order, each on the choices that those before it made.
import { BoostedTrees } from '../../classifier/boosted-trees.ts';
import {
  type Assignment,
  assignmentOf,
  type Candidate,
  ROLE_NAMES,
  type RoleName,
} from '../../fields/candidates/candidate.ts';
import { choose, comparable, type RoleClassifiers, rank, roleOf } from '../../fields/roles/choice.ts';
import { type Candidates, candidatesOf } from '../../fields/roles/roles.ts';
import { ELLIPSIS, REPLY } from '../../fields/values/title.ts';
import { domRegions } from '../../sources/dom/source.ts';
import { sampleOf } from '../../table/column.ts';
import type { Table, TableCell } from '../../table/table.ts';
import { markedPageOf } from '../../teaching/example.ts';
import { agreement, type FieldLabel, type RecordLabels, type WeightedExample } from './labels.ts';
import { type Contest, fitRanking } from './ranking.ts';

const OPTIONS = { leaves: 12, rate: 0.25, rows: 10_000, columnShare: 0.45, ridge: 2.5 };

/** The features that suit names, which have nothing to say of a title or a message but by chance. */
const OF_NAMES = 'is(?:Place|Venue|Address|Organization|HostLine|Piece)|follows(?:At|In)|piecesAfter';
const OF_RATINGS = 'isWorded|hasTenths|isBracketed|isStyle';
const OF_TITLES =
  'line\\.|parts\\.|link\\.(?:slug|isWider|repeats|isPictures)|others\\.(?:.*[hH]eadings|links|names)|headingLevel';
const OF_PLACES = 'cells|place|list\\.|\\w+\\.cellsAfter';

/** For each role, its number of trees and the features that it goes without: fewer learn more from few pages. */
const PLANS: Record<RoleName, readonly [trees: number, without: string]> = {
  title: [130, `${OF_NAMES}|${OF_RATINGS}|dates\\.(?!share)`],
  body: [80, `${OF_NAMES}|${OF_RATINGS}|${OF_TITLES}|dates\\.(?!share)|link\\.`],
  author: [80, `is(?:Place|Venue|Address)|${OF_RATINGS}|line\\.|parts\\.|others\\.|dates\\.(?!share)|link\\.slug`],
  date: [50, `${OF_NAMES}|${OF_RATINGS}|${OF_TITLES}|others\\.`],
  price: [70, `${OF_PLACES}|(?:author|date)\\.`],
  regularPrice: [60, `${OF_PLACES}|(?:title|body|author|date)\\.|fill|column|textLength`],
  url: [60, '(?:regularP|p)rice\\.'],
  image: [30, '(?:regularPrice|price|date|body)\\.'],
  rating: [
    50,
    `${OF_NAMES}|${OF_TITLES}|${OF_PLACES}|others\\.|link\\.|\\w+\\.taken|length|shortest|longest|share|variety`,
  ],
  reviews: [
    50,
    `${OF_NAMES}|${OF_TITLES}|place|list\\.|cells|others\\.|link\\.|(?!rating)\\w+\\.(?:taken|cellsAfter)|length|shortest|longest|share|variety`,
  ],
  location: [70, `${OF_RATINGS}|${OF_TITLES}|others\\.|dates\\.(?!share)|link\\.`],
  brand: [40, `${OF_NAMES}|${OF_RATINGS}|${OF_TITLES}|others\\.|dates\\.|link\\.`],
  organization: [70, `${OF_RATINGS}|${OF_TITLES}|others\\.|dates\\.(?!share)|link\\.`],
};
const MOST_RECORDS = 24;
/** A value that agrees less than the best one by more than this is taught as wrong. */
const AS_GOOD = 0.03;

interface LabelledTable {
  readonly assignment: Assignment;
  readonly candidates: Candidates;
  readonly labels: readonly RecordLabels[];
  readonly weight: number;
}

/** How sure it is that records have no value for a role that none of their labels names. */
function absence(role: RoleName, labels: readonly RecordLabels[]): number {
  const has = (name: RoleName): boolean => labels.some((record) => record[name] !== undefined);
  if (has(role)) return 0;
  const arePosts = has('author') && !has('title');
  if (arePosts) return +!['url', 'image', 'date', 'body'].includes(role);
  if (!has('title') || !(has('url') || has('image'))) return 0;
  const areGoods = has('regularPrice');
  if (role === 'body' || role === 'author') return 0.3;
  if (role === 'date' || role === 'location') return areGoods || (role === 'location' && has('author')) ? 0.5 : 0;
  if (role === 'organization') return areGoods || has('author') ? 0.3 : 0;
  return !areGoods && !has('price') && role !== 'url' && role !== 'image' && (has('date') || role === 'brand')
    ? 0.3
    : 0;
}

/** Structured data labels what the corpus does not. No feature reads it. */
function statedIn(table: Table, record: number, { url, title }: RecordLabels): RecordLabels {
  const { brand, organization, location, rating, reviews } = table.structuredDataOf(
    record,
    String(url ?? ''),
    String(title ?? ''),
  );
  const stated = { brand, organization, location, rating: Number(rating), reviews: Number(reviews) };
  return Object.fromEntries(Object.entries(stated).filter(([, label]) => label));
}

function contestsFor(role: RoleName, { candidates, labels, weight }: LabelledTable): Contest<Candidate>[] {
  const { among, read } = roleOf(role);
  const rivals = among(candidates);
  // The corpus does not label the subjects of posts.
  const hasSubjects = role === 'title' && rivals.some(({ typical }) => REPLY.test((typical as TableCell).text));
  const absent = hasSubjects ? 0 : absence(role, labels);
  // Such a title is given in full where the page has it.
  const isKnown = (label: FieldLabel | undefined): boolean =>
    label !== undefined && !(role === 'title' && ELLIPSIS.test(String(label)));
  const records = sampleOf(
    [...labels.keys()].filter((record) => absent > 0 || isKnown(labels[record][role])),
    MOST_RECORDS,
  );
  return records.flatMap((record) => {
    const label = labels[record][role] ?? null;
    const present = rivals.flatMap((candidate) => {
      const value = candidate.at(record);
      const result = value && comparable(read(value, candidate, record));
      return result === undefined ? [] : { candidate, agrees: agreement(role, label, result) };
    });
    const best = Math.max(AS_GOOD * 2, ...present.map(({ agrees }) => agrees));
    const agreeing = present.filter(({ agrees }) => agrees >= best - AS_GOOD).map(({ candidate }) => candidate);
    const wrong = present.map(({ candidate }) => candidate).filter((candidate) => !agreeing.includes(candidate));
    // A message's wrapper is right whatever it holds, and one of its columns only where it holds nothing else.
    const wrappers = role === 'body' ? agreeing.filter(({ origin }) => origin === 'wrapper') : [];
    const right = wrappers.length > 0 ? wrappers : agreeing;
    return label === null || right.length > 0
      ? { right, wrong, weight: (weight * (absent || 1)) / records.length }
      : [];
  });
}

function fit(role: RoleName, contests: readonly Contest<Candidate>[]): BoostedTrees<Candidate> {
  const { features } = roleOf(role);
  const [trees, without] = PLANS[role];
  const later = ROLE_NAMES.slice(ROLE_NAMES.indexOf(role)).join('|');
  const unused = new RegExp(`^(?:${without}|(?:${later})\\.)`);
  const used = [...features.values()].filter(({ name }) => !unused.test(name));
  return new BoostedTrees(fitRanking(contests, used, { ...OPTIONS, trees }), features);
}

export function trainRoles(examples: readonly WeightedExample[]): RoleClassifiers {
  const tables = examples.flatMap((example) => {
    const records = example.marking.regions.flat().length;
    return domRegions(markedPageOf(example)).map((region, i): LabelledTable => {
      const assignment = assignmentOf(region.readTable());
      const labels = (example.fields?.[i] ?? []).map((own, record) => ({
        ...statedIn(assignment.table, record, own),
        ...own,
      }));
      return {
        assignment,
        candidates: candidatesOf(assignment),
        labels,
        weight: example.weight * Math.sqrt(labels.length / records),
      };
    });
  });
  const classifiers = ROLE_NAMES.map((role) => {
    const classifier = fit(
      role,
      tables.flatMap((table) => contestsFor(role, table)),
    );
    for (const { assignment, candidates } of tables) choose(assignment, role, rank(role, candidates, classifier));
    return [role, classifier];
  });
  return Object.fromEntries(classifiers);
}
