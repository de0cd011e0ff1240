// Not in the paper, where every record has an MD-node of the largest group. On real pages a reduced price has markup
// of its own, and a sold item has no price. So the subtrees that are like the candidate records join them.
import { massOf, type Survey } from '../outline/survey.ts';
import { Font } from '../outline/tally.ts';
import { commonAncestor, contains } from '../page/page.ts';
import type { Areas } from './data-area.ts';
import { exemplarsOf, most } from './likeness.ts';
import type { MdNodes } from './md-nodes.ts';

/** How like a candidate a subtree must be: the less else speaks for it, the more. */
const ROUGHLY = 0.35;
const FAIRLY = 0.6;
const CLOSELY = 0.8;
/** A subtree this many times heavier or lighter than any candidate is something else. */
const OTHER_SCALE = 4;
/** Where this share of the candidates stand apart, what lies between them is the rest of their records. */
const MOSTLY_APART = 0.75;

/** What the candidates are like. */
class Pattern {
  private readonly survey: Survey;
  private readonly md: MdNodes;
  private readonly exemplars: number[];
  /** The link or picture that every exemplar has. */
  private readonly holdings: number;
  private readonly lightest: number;
  private readonly heaviest: number;
  private readonly mentions: number;

  constructor(survey: Survey, md: MdNodes, candidates: readonly number[]) {
    this.survey = survey;
    this.md = md;
    this.exemplars = exemplarsOf(candidates);
    this.holdings = this.exemplars.reduce((all, node) => all & survey.tally.fonts[node], Font.LINK | Font.IMAGE);
    this.lightest = Math.min(...this.exemplars.map((node) => massOf(survey, node)));
    this.heaviest = most(this.exemplars, (node) => massOf(survey, node));
    this.mentions = most(this.exemplars, (node) => md.within(node));
  }

  similarity(node: number): number {
    return most(this.exemplars, (exemplar) => this.survey.similarity.of(exemplar, node));
  }

  /** For a subtree at another depth. */
  similarityOfNames(node: number): number {
    return most(this.exemplars, (exemplar) => this.survey.similarity.names(exemplar, node));
  }

  /** As the `<div class="page-2">` is that endless scrolling adds after the cards. */
  isList(node: number): boolean {
    return this.md.within(node) > 2 * this.mentions && massOf(this.survey, node) > OTHER_SCALE * this.heaviest;
  }

  isSubstantial(node: number): boolean {
    return massOf(this.survey, node) * OTHER_SCALE >= this.lightest;
  }

  hasHoldings(node: number): boolean {
    return (this.survey.tally.fonts[node] & this.holdings) === this.holdings;
  }
}

export function standApart({ outline }: Survey, holders: readonly number[]): boolean {
  const siblings = holders.filter((node, i) => i > 0 && outline.parent[node] === outline.parent[holders[i - 1]]);
  const held = new Set(holders);
  const apart = siblings.filter((node) => !held.has(outline.previous[node]));
  return siblings.length > 0 && apart.length >= MOSTLY_APART * siblings.length;
}

/** Takes candidates as page nodes of one depth, and returns them with their companions as outline nodes. */
export function withCompanions(survey: Survey, areas: Areas, md: MdNodes, seeds: readonly number[]): number[] {
  const { outline, naming, owner, tally } = survey;
  const { page } = outline;
  const typical = seeds[seeds.length >> 1];
  const pattern = new Pattern(
    survey,
    md,
    seeds.map((at) => owner[at]),
  );
  const root = commonAncestor(page, seeds[0], seeds[seeds.length - 1]);
  const keys = new Set(seeds.map((at) => areas.keyOf(at)));
  const className = naming.className[typical].stemHash;
  const isCousin = (at: number): boolean => naming.tagPath[at] === naming.tagPath[typical] && keys.has(areas.keyOf(at));
  const isNamesake = (at: number): boolean => className !== 0 && naming.className[at].stemHash === className;
  const isFullRow = (at: number, node: number): boolean =>
    page.name[at] === 'tr' && tally.childCount[node] > 1 && tally.childCount[node] === tally.childCount[owner[typical]];

  const joinsWithClue = (at: number, node: number): boolean => {
    const inside = contains(page, root, at);
    if (isCousin(at)) return pattern.similarity(node) >= (inside ? ROUGHLY : FAIRLY) || (inside && isFullRow(at, node));
    const near =
      contains(page, Math.max(0, page.parent[root]), at) && areas.placeOf(node) === areas.placeOf(owner[typical]);
    return near && pattern.similarityOfNames(node) >= (inside ? ROUGHLY : FAIRLY);
  };
  // A header row or a note stands before the first candidate or after the last, and has no link or picture.
  const joinsWithout = (at: number, node: number): boolean => {
    if (!isCousin(at) || !contains(page, root, at) || !pattern.isSubstantial(node)) return false;
    if (at < seeds[0] && page.name[at] === 'tr' && !isNamesake(at) && !(tally.fonts[node] & Font.IMAGE)) return false;
    if (isNamesake(at)) return pattern.similarity(node) >= (pattern.hasHoldings(node) ? ROUGHLY : FAIRLY);
    const between = seeds[0] < at && at < seeds[seeds.length - 1];
    return pattern.hasHoldings(node) && pattern.similarity(node) >= (between ? FAIRLY : CLOSELY);
  };

  const found: number[] = [];
  const twins = new Set<number>();
  for (let at = 1, next = 0; at < page.size; at++) {
    if (
      naming.tagPath[at] !== naming.tagPath[typical] &&
      naming.signature[at] !== naming.signature[typical] &&
      !isNamesake(at)
    )
      continue;
    const node = owner[at];
    if (at === seeds[next]) next++;
    else if (outline.content[at] === 0 || seeds[next] < page.end[at]) continue;
    else if (md.within(node) > 0 ? pattern.isList(node) || !joinsWithClue(at, node) : !joinsWithout(at, node)) continue;
    else if (isNamesake(at) && tally.childCount[node] > 1 && pattern.similarity(node) >= FAIRLY) twins.add(node);
    if (node !== found.at(-1)) found.push(node);
    at = page.end[at] - 1;
  }
  const holders = found.filter((node) => md.within(node) > 0);
  return standApart(survey, holders) ? found.filter((node) => md.within(node) > 0 || twins.has(node)) : found;
}
