// Ranks a page's lists against each other, and against there being no main list.

import { type BoostedTrees, FeatureCache } from '../../../classifier/boosted-trees.ts';
import type { Options } from '../../../options.ts';
import type { AnswerRegion } from '../../../types.ts';
import { LIST_FEATURES, type ListCandidate, ListProfile, listCandidatesOf, shownIn } from './features.ts';
import { isInside, type JsonList, pointerOf } from './find.ts';
import type { PageView } from './view.ts';

export interface ListRequest extends Pick<Options, 'scope'> {
  /** The JSON Pointer of the list that an earlier page gave. It is then the main list, even with a single record. */
  readonly jsonList?: string;
  /** The tree has a list of its own, which one that the page shows does not replace. */
  readonly isRival?: boolean;
}

export interface ChosenList extends Pick<AnswerRegion, 'role' | 'confidence'> {
  readonly list: JsonList;
}

/** Of a main list. In cross-validation, a higher bar lost as many right lists as it kept out wrong ones. */
const LEAST_CHANCE = 0.2;
/** No rival is looked for beside a list with this confidence. */
export const SURE = 0.9;
const EVEN = 0.5;
const MOST_SECONDARY = 8;

interface RankedList {
  readonly profile: ListProfile;
  /** The chance that it, or a copy of it, is the main list. */
  readonly chance: number;
}

/** A page often holds its list several times: as state, as JSON-LD and for its analytics. */
const isCopy = (a: ListProfile, b: ListProfile): boolean =>
  a.probes.some(
    (probe) =>
      probe !== '' && b.probes.some((other) => other !== '' && (other.startsWith(probe) || probe.startsWith(other))),
  );

/** Best first, and without the copies of better ones. */
function rankLists(candidates: readonly ListCandidate[], classifier: BoostedTrees<ListCandidate>): RankedList[] {
  const scored = candidates
    .map((candidate) => ({
      profile: candidate.profile,
      odds: Math.exp(classifier.score(new FeatureCache(candidate, LIST_FEATURES), 0)),
    }))
    .sort((a, b) => b.odds - a.odds);
  const all = scored.reduce((sum, { odds }) => sum + odds, 1);
  const ranked: { profile: ListProfile; chance: number }[] = [];
  for (const { profile, odds } of scored) {
    const original = ranked.find((better) => isCopy(better.profile, profile));
    if (original) original.chance += odds / all;
    else ranked.push({ profile, chance: odds / all });
  }
  return ranked.sort((a, b) => b.chance - a.chance);
}

/** The main list, if there is one, and for `scope=all` the runners-up. */
export function chooseLists(
  lists: readonly JsonList[],
  view: PageView,
  classifier: BoostedTrees<ListCandidate>,
  { scope, jsonList, isRival }: ListRequest,
): ChosenList[] {
  const profiles = lists.map((list) => new ListProfile(list, view.lexicon));
  const ranked = rankLists(listCandidatesOf(profiles, view), classifier);
  const isAsked = ({ list: { records } }: ListProfile): boolean =>
    !!records[0].parent && pointerOf(records[0].parent) === jsonList;
  const longest = (some: readonly ListProfile[]): RankedList | undefined =>
    some
      .toSorted((a, b) => b.count * b.columns.length - a.count * a.columns.length)
      .map((profile) => ({ profile, chance: EVEN }))
      .at(0);
  const asked =
    jsonList === undefined
      ? undefined
      : (ranked.find(({ profile }) => isAsked(profile)) ?? longest(profiles.filter(isAsked)));
  // Whoever sends a document wants its list, whatever that is of, unless it says that its own is empty.
  const isWanted = view.isDocument && !view.hasEmptyList && jsonList === undefined;
  const best = ranked.at(0) ?? (isWanted ? longest(profiles) : undefined);
  const isShown = isRival && best && shownIn(best.profile, view.listText + view.otherText) >= EVEN;
  const main = asked ?? (best && !isShown && (isWanted || best.chance >= LEAST_CHANCE) ? best : undefined);
  const isApart = ({ profile }: RankedList): boolean =>
    profile.count > 1 && (!main || (profile !== main.profile && !isInside(profile.list.records[0], main.profile.list)));
  const others = scope === 'all' ? ranked.filter(isApart).slice(0, MOST_SECONDARY) : [];
  return [...(main ? [main] : []), ...others].map((one) => ({
    list: one.profile.list,
    role: one === main ? 'main' : 'secondary',
    confidence: one.chance,
  }));
}
