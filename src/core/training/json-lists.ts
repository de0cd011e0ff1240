// Learns which list in JSON is the main one: from real pages, with and without their visible list, and from made-up
// states. A list that holds a page's labelled titles is its main one.

import { analyse } from '../analysis/page-analysis.ts';
import { BoostedTrees } from '../classifier/boosted-trees.ts';
import { COMMENT, NONE, type Page } from '../dom/page.ts';
import { parsePage } from '../dom/parse.ts';
import { LEXICON, type Lexicon } from '../lexicon/lexicon.ts';
import { metadataOf } from '../sources/dom/metadata.ts';
import { columnsOf, isWords, type JsonColumn } from '../sources/json/json-columns.ts';
import {
  JSON_LIST_FEATURES,
  type ListCandidate,
  ListProfile,
  listCandidatesOf,
  type PageView,
  viewOf,
} from '../sources/json/list-features.ts';
import { listsIn } from '../sources/json/lists.ts';
import { LINKED_DATA } from '../sources/json/payload.ts';
import { scriptData } from '../sources/json/reading/scripts.ts';
import { hasRecordLabels } from '../teaching/example.ts';
import { squashed } from '../text/words.ts';
import type { BoostingOptions } from './boosting.ts';
import { type FieldExample, type RecordLabels, weighted } from './fields/labels.ts';
import { type Contest, fitRanking } from './forests.ts';
import { Dice } from './made-up/dice.ts';
import { madeUpLinkedData, madeUpState } from './made-up/states.ts';

/** A list that holds some of the labelled records. */
export interface MatchedList {
  readonly profile: ListProfile;
  readonly columns: readonly JsonColumn[];
  /** By the index of its record. */
  readonly labels: ReadonlyMap<number, RecordLabels>;
  /** The shares of the labelled records that it holds, and of its own that are labelled. */
  readonly recall: number;
  readonly precision: number;
}

export interface JsonExample {
  readonly site: string;
  readonly profiles: readonly ListProfile[];
  readonly hasRecords: boolean;
  /** The copies of the main list. */
  readonly right: readonly MatchedList[];
  /** Those that hold some of it, and count neither way. */
  readonly partial: readonly ListProfile[];
  view(): PageView;
  /** As a page that leaves its list to scripts would be. */
  emptiedView(): PageView;
}

const PROBE = 40;
const LEAST_RECALL = 0.4;
/** A copy that holds this much of what the best holds is as good. */
const NEARLY = 0.9;

/** The page with comments in place of these nodes. */
export function withoutNodes(page: Page, nodes: readonly number[]): Page {
  const [name, data] = [[...page.name], [...page.data]];
  for (const node of nodes) {
    name.fill(COMMENT, node, page.end[node]);
    data.fill('', node, page.end[node]);
  }
  return { ...page, name, data };
}

/** The start of a record's title, or else of its message. */
const probeOf = (text: unknown): string =>
  typeof text === 'string' ? squashed(text.slice(0, 20 * PROBE).replace(/<[^<>]*>|&#?\w+;/g, '')).slice(0, PROBE) : '';

function matched(profile: ListProfile, labelled: readonly RecordLabels[], lexicon: Lexicon): MatchedList {
  const columns = columnsOf(profile.list.records, lexicon) ?? [];
  const probes = labelled.map(({ title, body }) => probeOf(title ?? body));
  let best = { labels: new Map<number, RecordLabels>(), found: 0 };
  for (const column of columns.filter(({ sample, count }) => count * 2 > profile.count && sample.some(isWords))) {
    const texts = Array.from(column.cells, probeOf);
    const labels = new Map<number, RecordLabels>();
    let found = 0;
    for (const [i, probe] of probes.entries()) {
      const same = texts.indexOf(probe);
      const record = same >= 0 ? same : texts.findIndex((text) => text.startsWith(probe));
      if (record < 0) continue;
      found++;
      // Of records with one title, it is not known which is which.
      if (probes.indexOf(probe) === i && probes.lastIndexOf(probe) === i && texts.lastIndexOf(probe) <= record)
        labels.set(record, labelled[i]);
    }
    if (found > best.found) best = { labels, found };
  }
  const recall = best.found / labelled.length;
  return { profile, columns, labels: best.labels, recall, precision: Math.min(1, best.found / profile.count) };
}

/** Undefined for a page whose records have no text to know them by. */
export function jsonExampleOf({ analysis, marking, fields = [], site, url }: FieldExample): JsonExample | undefined {
  const { page } = analysis.tree;
  const metadata = metadataOf(page, { url });
  const nodes = marking.regions.flat(2);
  const labelled = fields.flat().filter(({ title, body }) => probeOf(title ?? body) !== '');
  if (nodes.length > 0 && labelled.length === 0) return undefined;
  const { payloads } = scriptData(page, metadata.scripts);
  const profiles = listsIn(payloads, 2)
    .lists.map((list) => new ListProfile(list, analysis.lexicon))
    .filter(({ heading }) => heading);

  const matches = labelled.length > 0 ? profiles.map((profile) => matched(profile, labelled, analysis.lexicon)) : [];
  const holding = matches.filter(
    ({ recall, precision }) => recall >= LEAST_RECALL && precision >= 0.1 && recall * labelled.length > 1,
  );
  const fullest = holding.filter(({ recall }) => holding.every((other) => recall >= NEARLY * other.recall));
  const right = fullest.filter(({ precision }) => fullest.every((other) => precision >= other.precision / 2));
  let emptied: PageView | undefined;
  return {
    site,
    profiles,
    hasRecords: nodes.length > 0,
    right,
    partial: matches
      .filter((match) => !right.includes(match) && right.length === 0 && match.recall > 0.15)
      .map(({ profile }) => profile),
    view: () => viewOf(analysis, metadata, nodes, payloads),
    emptiedView: () =>
      (emptied ??= viewOf(nodes.length > 0 ? analyse(withoutNodes(page, nodes)) : analysis, metadata, [], payloads)),
  };
}

const OPTIONS: BoostingOptions = {
  trees: 120,
  leaves: 8,
  rate: 0.15,
  rows: 3000,
  columnShare: 0.4,
  ridge: 2,
};
/** For each real page. */
const MADE_UP = 5;
const MADE_UP_WEIGHT = 0.2;

const SHORTEST_ARTICLE = 500;

function contestOf(
  profiles: readonly ListProfile[],
  right: readonly ListProfile[],
  view: PageView,
  weight: number,
): Contest<ListCandidate> {
  const candidates = listCandidatesOf(profiles, view);
  return {
    right: candidates.filter(({ profile }) => right.includes(profile)),
    wrong: candidates.filter(({ profile }) => !right.includes(profile)),
    weight,
  };
}

function realContests(example: JsonExample, weight: number): Contest<ListCandidate>[] {
  const { hasRecords, partial } = example;
  const [view, emptiedView] = [example.view(), example.emptiedView()];
  const copies = example.right.map(({ profile }) => profile);
  // Of the copies, the fullest is wanted.
  const right = copies.filter(({ richness }) => copies.every((other) => richness >= other.richness));
  const profiles = example.profiles.filter((profile) => !partial.includes(profile));
  if (!hasRecords) return [contestOf(profiles, [], view, weight)];
  // A list that the page does not show may be in its scripts all the same, so "none" is less sure than it seems.
  const share = right.length > 0 ? 2 : 0.3;
  return [
    contestOf(profiles, right, emptiedView, weight * share),
    contestOf(profiles, right, view, (weight * share) / 2),
  ];
}

/** A made-up state stands alone, or among the scripts of a real page that do not hold its list. */
function madeUpContest(seed: number, hosts: readonly JsonExample[], blank: PageView): Contest<ListCandidate> {
  const dice = new Dice(seed);
  const [hasMain, isDocument] = [dice.chance(0.72), dice.chance(0.15)];
  const isLinked = !isDocument && dice.chance(0.2);
  const { values, main, titles, shown } = isLinked
    ? madeUpLinkedData(dice, hasMain)
    : madeUpState(dice, hasMain, isDocument);

  const host = !isDocument && hosts.length > 0 && dice.chance(0.75) ? dice.pick(hosts) : undefined;
  const name = isLinked ? LINKED_DATA : dice.oneOf('__NEXT_DATA__|__INITIAL_STATE__|state|app|');
  const own = listsIn(
    values.map((value) => ({ value, script: NONE, name })),
    isDocument ? 1 : 2,
  ).lists.map((list) => new ListProfile(list, LEXICON));
  const right = own.filter(({ list, count }) => main.includes(list.records[0].value) && count >= 0.8 * main.length);
  const page = host?.emptiedView() ?? { ...blank, ownTextLength: isDocument ? 0 : dice.pick([0, 20, 200]) };
  // On a page about one thing, the best of lists is beside the point.
  const isAside = host !== undefined && !host.hasRecords && (page.isAboutOne || page.proseLength > SHORTEST_ARTICLE);
  const isListed = hasMain && !isDocument && !isAside && dice.chance(0.2);
  // A shell may show a row of teasers, and leave its list to its scripts.
  const teasers = hasMain && !isDocument && !isAside && dice.chance(0.1) ? dice.words(8, 30) : '';
  const view = {
    ...page,
    isDocument,
    hasEmptyList: isDocument && !hasMain,
    listText: squashed(isListed ? titles : teasers),
    otherText: page.otherText + squashed(shown),
  };
  const weight = hasMain && right.length === 0 ? 0 : MADE_UP_WEIGHT;
  return contestOf([...own, ...(host?.profiles ?? [])], isAside ? [] : right, view, weight);
}

/** Undefined where no page holds its labelled records in a script. */
export function trainJson(pages: readonly FieldExample[]): { list: BoostedTrees<ListCandidate> } | undefined {
  const examples = pages.filter(hasRecordLabels).flatMap((page) => jsonExampleOf(page) ?? []);
  if (examples.every(({ right }) => right.length === 0)) return undefined;
  const hosts = examples.filter(({ right, partial }) => right.length + partial.length === 0);
  const empty = parsePage('');
  const blank = viewOf(analyse(empty), metadataOf(empty, {}), [], []);
  const contests = [
    ...weighted(examples).flatMap((example) => realContests(example, example.weight)),
    ...Array.from({ length: MADE_UP * examples.length }, (_, seed) => madeUpContest(seed, hosts, blank)),
  ];
  const decided = contests.filter(({ right, wrong, weight }) => weight > 0 && right.length + wrong.length > 0);
  return { list: new BoostedTrees(fitRanking(decided, [...JSON_LIST_FEATURES.values()], OPTIONS), JSON_LIST_FEATURES) };
}
