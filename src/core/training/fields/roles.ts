// Trains the roles' classifiers, in order, each on the choices that those before it made.

import { analyse } from '../../analysis/page-analysis.ts';
import { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { sampleOf } from '../../collections.ts';
import { parsePage } from '../../dom/parse.ts';
import {
  type Assignment,
  assignmentOf,
  type Candidate,
  ROLE_NAMES,
  type RoleName,
} from '../../fields/candidates/candidate.ts';
import { cacheOf, choose, comparable, type RoleClassifiers, rank, roleOf } from '../../fields/roles/choice.ts';
import { type Candidates, candidatesOf } from '../../fields/roles/roles.ts';
import { ELLIPSIS, REPLY } from '../../fields/values/texts.ts';
import { domRegions } from '../../sources/dom/dom-source.ts';
import { metadataOf } from '../../sources/dom/metadata.ts';
import { columnsOf } from '../../sources/json/json-columns.ts';
import { jsonTable } from '../../sources/json/json-table.ts';
import type { Table, TableCell } from '../../table/table.ts';
import { markedPageOf } from '../../teaching/example.ts';
import { withScrambledNames } from '../augmentation/contents.ts';
import { type Contest, fitRanking } from '../forests.ts';
import { jsonExampleOf } from '../json-lists.ts';
import { Dice } from '../made-up/dice.ts';
import { kindOf, ORIGIN } from '../made-up/records.ts';
import { madeUpData, madeUpPage } from '../made-up/writers.ts';
import { agreement, type FieldExample, type RecordLabels, rolesIn, type WeightedExample, weighted } from './labels.ts';

const OPTIONS = {
  ...{ leaves: 10, rate: 0.2, rows: 15_000, columnShare: 0.4, ridge: 2 },
  ...{ featureCost: 3e-4, depthCost: 1e-4 },
};
const TREES: Record<RoleName, number> = {
  ...{ title: 120, body: 110, author: 110, date: 100, price: 100, regularPrice: 80, url: 80, image: 40 },
  ...{ rating: 70, reviews: 70, location: 100, brand: 70, organization: 100 },
};
/** Beside a real page: the weights of its copy with scrambled names and of a made-up list, and how many of those there are. */
const [COPY_WEIGHT, MADE_UP_WEIGHT] = [0.5, 0.2];
const [MADE_UP_PAGES, MADE_UP_DATA] = [12, 5];
/** Few real pages label these, so each of them weighs more. */
const RARE: Partial<Record<RoleName, number>> = { location: 3, organization: 4, brand: 3, rating: 2, reviews: 2 };
const MOST_RECORDS = 24;
/** A value that agrees less than the best one by more than this is taught as wrong. */
const AS_GOOD = 0.03;

export interface LabelledTable {
  readonly site: string;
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

function contestsFor(
  role: RoleName,
  { site, assignment, candidates, labels, weight }: LabelledTable,
): Contest<Candidate>[] {
  const isMadeUp = site.startsWith('made up');
  const { among, read, features } = roleOf(role);
  const rivals = among(candidates);
  // The corpus does not label the subjects of posts.
  const hasSubjects = role === 'title' && rivals.some(({ typical }) => REPLY.test((typical as TableCell).text));
  // Nor is a field taken to be absent where the page calls something by its name.
  const called = features.get(`called.${role === 'location' ? 'place' : role}`);
  const isCalled = rivals.some((rival) => called?.of(rival, 0) === 2);
  const absent = hasSubjects || isCalled || assignment.table.isData ? 0 : absence(role, labels);
  const records = sampleOf(
    [...labels.keys()].filter((record) => absent > 0 || labels[record][role] !== undefined),
    MOST_RECORDS,
  );
  return records.flatMap((record) => {
    const label = labels[record][role] ?? null;
    // A shortened title is given in full where the page has it.
    const start = role === 'title' && ELLIPSIS.test(String(label)) && String(label).replace(ELLIPSIS, '');
    const agreementOf = (result: string | number): number =>
      start ? +String(result).startsWith(start) : agreement(role, label, result);
    const present = rivals.flatMap((candidate) => {
      const value = candidate.at(record);
      const result = value && comparable(read(value, candidate, record));
      return result === undefined ? [] : { candidate, agrees: agreementOf(result) };
    });
    const best = Math.max(AS_GOOD * 2, ...present.map(({ agrees }) => agrees));
    const agreeing = present.filter(({ agrees }) => agrees >= best - AS_GOOD).map(({ candidate }) => candidate);
    const wrong = present.map(({ candidate }) => candidate).filter((candidate) => !agreeing.includes(candidate));
    // A message's wrapper is right whatever it holds, and one of its columns only where it holds nothing else.
    const wrappers = role === 'body' ? agreeing.filter(({ origin }) => origin === 'wrapper') : [];
    const right = wrappers.length > 0 ? wrappers : agreeing;
    return label === null || right.length > 0
      ? { right, wrong, weight: (weight * (absent || (isMadeUp ? 1 : (RARE[role] ?? 1)))) / records.length }
      : [];
  });
}

function trainRole(role: RoleName, tables: readonly LabelledTable[], paidFor: Set<string>): BoostedTrees<Candidate> {
  const { features } = roleOf(role);
  const later = ROLE_NAMES.slice(ROLE_NAMES.indexOf(role)).join('|');
  const unused = new RegExp(`^(?:${later})\\.`);
  // Through the cache that scoring uses, so that a candidate is measured once for all roles.
  const cached = [...features.values()].map(({ name, of }, i) => ({
    name,
    of(candidate: Candidate): number {
      const { values, items } = cacheOf(candidate, features);
      if (items[i] !== 0) [items[i], values[i]] = [0, +of(candidate, 0)];
      return values[i];
    },
  }));
  const used = cached.filter(({ name }) => !unused.test(name));
  const contests = tables.flatMap((table) => contestsFor(role, table));
  return new BoostedTrees(fitRanking(contests, used, { ...OPTIONS, trees: TREES[role] }, paidFor), features);
}

const hasFieldLabels = ({ fields = [] }: FieldExample): boolean =>
  fields.flat().some((labels) => rolesIn(labels).length > 0);

function labelled(site: string, table: Table, labels: readonly RecordLabels[], weight: number): LabelledTable {
  const assignment = assignmentOf(table);
  return { site, assignment, candidates: candidatesOf(assignment), labels, weight };
}

function shownTables(example: WeightedExample): LabelledTable[] {
  const records = example.marking.regions.flat().length;
  return domRegions(markedPageOf(example)).map((region, i) => {
    const table = region.readTable();
    const labels = (example.fields?.[i] ?? []).map((own, record) => ({ ...statedIn(table, record, own), ...own }));
    return labelled(example.site, table, labels, example.weight * Math.sqrt(labels.length / records));
  });
}

/** The copies of a page's list in its scripts. A date's label is the text that the page shows, and says nothing of them. */
function scriptTables(example: WeightedExample): LabelledTable[] {
  const metadata = metadataOf(example.analysis.tree.page, { url: example.url });
  return (jsonExampleOf(example)?.right ?? []).map(({ profile: { list }, columns, labels }) => {
    const own = list.records.map((_, record) => ({ ...labels.get(record), date: undefined }));
    return labelled(example.site, jsonTable(list.records, columns, metadata), own, example.weight);
  });
}

function madeUpTable(seed: number): LabelledTable {
  const dice = new Dice(seed);
  const { values, labels } = madeUpData(dice, kindOf(seed), dice.pick([3, 6]));
  const records = values.map((value) => ({ value }));
  const metadata = metadataOf(parsePage(''), { url: ORIGIN });
  const table = jsonTable(records, columnsOf(records, metadata.lexicon) ?? [], metadata);
  return labelled(`made up ${seed}`, table, labels, MADE_UP_WEIGHT);
}

function labelledTablesOf(examples: readonly FieldExample[]): LabelledTable[] {
  const real = weighted(examples.filter(hasFieldLabels));
  const seeds = (perPage: number): number[] => [...new Array(perPage * real.length).keys()];
  return [
    ...real.flatMap(shownTables),
    ...real.flatMap(scriptTables),
    ...real.flatMap((example) =>
      shownTables({
        ...example,
        analysis: analyse(withScrambledNames(example.analysis.tree.page)),
        weight: example.weight * COPY_WEIGHT,
      }),
    ),
    ...seeds(MADE_UP_PAGES).flatMap((seed) => shownTables({ ...madeUpPage(seed), weight: MADE_UP_WEIGHT })),
    ...seeds(MADE_UP_DATA).map(madeUpTable),
  ];
}

/** Undefined where no record has a labelled field. */
export function trainRoles(examples: readonly FieldExample[]): RoleClassifiers | undefined {
  const tables = labelledTablesOf(examples);
  if (tables.length === 0) return undefined;
  const paidFor = new Set<string>();
  const classifiers = ROLE_NAMES.map((role) => {
    const classifier = trainRole(role, tables, paidFor);
    for (const { assignment, candidates } of tables) choose(assignment, role, rank(role, candidates, classifier));
    return [role, classifier];
  });
  return Object.fromEntries(classifiers);
}
