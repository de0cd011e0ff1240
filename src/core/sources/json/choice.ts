import type { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { pooled, ranked } from '../../classifier/ranking.ts';
import { best } from '../../collections.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import type { Options } from '../../options.ts';
import {
  type ListCandidate,
  ListProfile,
  listCandidatesOf,
  namesExtra,
  type PageView,
  shownIn,
} from './list-features.ts';
import { isInside, type JsonList, type Place, pointerOf } from './lists.ts';

/** Of a main list. In cross-validation, a higher bar lost as many right lists as it kept out wrong ones. */
const LEAST_CHANCE = 0.2;
export const EVEN = 0.5;
const MOST_SECONDARY = 8;
/** The share of their keys that the parts of one list have in common. */
const SAME_KEYS = 0.7;

export interface ChoiceRequest extends Pick<Options, 'scope'> {
  readonly model: { readonly list: BoostedTrees<ListCandidate> };
  /** The JSON Pointer of the list that an earlier page gave. It is then the main list, even with a single record. */
  readonly jsonList?: string;
}

export interface RankedList {
  readonly profile: ListProfile;
  /** The chance that it, or a copy of it, is the main list. */
  readonly confidence: number;
}

/** A page often holds its list several times: as state, as JSON-LD and for its analytics. */
const isCopy = (a: ListProfile, b: ListProfile): boolean =>
  a.probes.some(
    (probe) =>
      probe !== '' && b.probes.some((other) => other !== '' && (other.startsWith(probe) || probe.startsWith(other))),
  );

/** Best first, and without the copies of better ones. */
function rankLists(candidates: readonly ListCandidate[], classifier: BoostedTrees<ListCandidate>): RankedList[] {
  const all = ranked(candidates, (candidate) => classifier.scoreOf(candidate));
  return pooled(all, (a, b) => isCopy(a.profile, b.profile)).map(({ rival, chance }) => ({
    profile: rival.profile,
    confidence: chance,
  }));
}

const ownerOf = ({ places }: ListProfile): Place | undefined => places[1];

/** Whether a list goes on under another key of its owner, as `open` may under `closed`. */
function goesOnIn(list: ListProfile, other: ListProfile, lexicon: Lexicon): boolean {
  if (other === list || ownerOf(list) === undefined || ownerOf(other) !== ownerOf(list)) return false;
  const [keys, others] = [list, other].map(({ columns }) => new Set(columns.map(({ key }) => key)));
  const shared = [...keys].filter((key) => others.has(key)).length;
  const areAlike = shared >= SAME_KEYS * Math.max(keys.size, others.size);
  return areAlike && other.places[0] !== list.places[0] && !isCopy(list, other) && !namesExtra(other, lexicon);
}

/** As one list, in the owner's order. */
function joined(main: RankedList, parts: readonly RankedList[], lexicon: Lexicon): RankedList {
  if (parts.length === 0) return main;
  const all = [main, ...parts];
  const keys = Object.keys(ownerOf(main.profile)?.value ?? {});
  const placeOf = ({ profile }: RankedList): number => keys.indexOf(String(profile.places[0].key));
  const records = all.sort((a, b) => placeOf(a) - placeOf(b)).flatMap(({ profile }) => profile.list.records);
  return {
    profile: new ListProfile({ records, holders: all.length, holdersAtPath: all.length }, lexicon),
    confidence: Math.min(
      1,
      all.reduce((sum, { confidence }) => sum + confidence, 0),
    ),
  };
}

/** The main list, if there is one, and for `scope=all` the runners-up. */
export function chooseLists(
  lists: readonly JsonList[],
  json: { readonly isRival: boolean; view(): PageView },
  { model, scope, jsonList }: ChoiceRequest,
): { main?: RankedList; others: RankedList[] } {
  if (lists.length === 0) return { others: [] };
  const view = json.view();
  const profiles = lists.map((list) => new ListProfile(list, view.lexicon));
  const all = rankLists(listCandidatesOf(profiles, view), model.list);
  const isAsked = ({ list: { records } }: ListProfile): boolean =>
    jsonList !== undefined && !!records[0].parent && pointerOf(records[0].parent) === jsonList;
  const longest = (some: readonly ListProfile[]): RankedList | undefined => {
    const profile = best(some, ({ count, columns }) => count * columns.length);
    return profile && { profile, confidence: EVEN };
  };
  const asked = all.find(({ profile }) => isAsked(profile)) ?? longest(profiles.filter(isAsked));
  // Whoever sends a document wants its list, whatever that is of, unless it says that its own is empty.
  const isWanted = view.isDocument && !view.hasEmptyList && jsonList === undefined;
  const first = all.at(0) ?? (isWanted ? longest(profiles) : undefined);
  const isShown = json.isRival && first && shownIn(first.profile, view.listText + view.otherText) >= EVEN;
  const main = asked ?? (first && !isShown && (isWanted || first.confidence >= LEAST_CHANCE) ? first : undefined);
  // A page's scripts hold much else in the shape of its records, such as a basket.
  const parts = all.filter(
    ({ profile, confidence }) =>
      main && (view.isDocument || confidence >= LEAST_CHANCE) && goesOnIn(main.profile, profile, view.lexicon),
  );
  const taken = main ? [main, ...parts].map(({ profile }) => profile) : [];
  const isApart = ({ profile }: RankedList): boolean =>
    profile.count > 1 && taken.every((own) => profile !== own && !isInside(profile.list.records[0], own.list));
  return {
    main: main && joined(main, parts, view.lexicon),
    others: scope === 'all' ? all.filter(isApart).slice(0, MOST_SECONDARY) : [],
  };
}
