// Learns which list is the main one: from real pages, with and without their visible list, and from made-up states.
import { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { NONE } from '../../dom/page.ts';
import { LEXICON } from '../../lexicon/lexicon.ts';
import { LIST_FEATURES, type ListCandidate, ListProfile, listCandidatesOf } from '../../sources/json/lists/features.ts';
import { listsIn } from '../../sources/json/lists/find.ts';
import type { PageView } from '../../sources/json/lists/view.ts';
import { LINKED_DATA } from '../../sources/json/payload.ts';
import { hasRecordLabels } from '../../teaching/example.ts';
import { squashed } from '../../text/words.ts';
import type { BoostingOptions } from '../boosting.ts';
import type { FieldExample } from '../fields/labels.ts';
import { type Contest, fitRanking } from '../fields/ranking.ts';
import { Dice } from '../made-up/dice.ts';
import { madeUpLinkedData, madeUpState } from '../made-up/states.ts';
import { type JsonExample, jsonExampleOf } from './pages.ts';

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

const BLANK: PageView = {
  lexicon: LEXICON,
  listText: '',
  otherText: '',
  ownTextLength: 0,
  proseLength: 0,
  isAboutOne: false,
  isAboutMany: false,
  type: '',
  keywords: 0,
  speaksOfResults: false,
  awaitsList: false,
  isDocument: false,
  hasEmptyList: false,
  headline: '',
  titleWords: [],
};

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
function madeUpContest(seed: number, hosts: readonly JsonExample[]): Contest<ListCandidate> {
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
  const page = host?.emptiedView() ?? { ...BLANK, ownTextLength: isDocument ? 0 : dice.pick([0, 20, 200]) };
  // On a page about one thing, the best of lists is beside the point.
  const isAside = host !== undefined && !host.hasRecords && (page.isAboutOne || page.proseLength > SHORTEST_ARTICLE);
  const isListed = hasMain && !isDocument && !isAside && dice.chance(0.2);
  const view = {
    ...page,
    isDocument,
    hasEmptyList: isDocument && !hasMain,
    listText: isListed ? squashed(titles) : '',
    otherText: page.otherText + squashed(shown),
  };
  const weight = hasMain && right.length === 0 ? 0 : MADE_UP_WEIGHT;
  return contestOf([...own, ...(host?.profiles ?? [])], isAside ? [] : right, view, weight);
}

/** Undefined where no page holds its labelled records in a script. */
export function trainJson(pages: readonly FieldExample[]): { list: BoostedTrees<ListCandidate> } | undefined {
  const examples = pages.filter(hasRecordLabels).flatMap((page) => jsonExampleOf(page) ?? []);
  if (examples.every(({ right }) => right.length === 0)) return undefined;
  // Ten pages of one template teach less than ten templates.
  const weightOf = ({ site }: JsonExample): number => examples.filter((other) => other.site === site).length ** -0.5;
  const hosts = examples.filter(({ right, partial }) => right.length + partial.length === 0);
  const contests = [
    ...examples.flatMap((example) => realContests(example, weightOf(example))),
    ...Array.from({ length: MADE_UP * examples.length }, (_, seed) => madeUpContest(seed, hosts)),
  ];
  const decided = contests.filter(({ right, wrong, weight }) => weight > 0 && right.length + wrong.length > 0);
  return { list: new BoostedTrees(fitRanking(decided, [...LIST_FEATURES.values()], OPTIONS), LIST_FEATURES) };
}
