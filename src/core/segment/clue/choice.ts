// Section 3, Algorithmic Refinement (2): the choice among the segmentations.
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import type { CountName } from '../../analysis/subtree-stats.ts';
import type { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { each, featuresOf, flag, share } from '../../classifier/feature.ts';
import { mix, Numbering } from '../../hashing.ts';
import type { Clue } from '../../options.ts';
import type { Run } from '../records/records.ts';
import type { Region } from '../region.ts';
import { type Areas, inOrder, type MdNodes, Place } from './data-area.ts';

/** The segmentations that are compared with one another, and the lists that `scope: 'all'` can return. */
const MOST_COMPARED = 16;
const MOST_LISTS = 8;
/** A clue that fewer of the records hold is not mandatory in them. */
const MANDATORY = 0.4;
const CLOSE_SCORES = 0.1;
/** Finer records that make up this share of coarser ones are what those were made of. */
const MOST_OF_THE_TEXT = 0.65;
/** The same for several cards, each with its own link and picture, beside a section's blurb. */
const MUCH_OF_THE_TEXT = 0.45;

export interface ClueList extends Pick<Region, 'layout' | 'records'> {
  /** Each record as content nodes. */
  readonly parts: readonly Run[];
  readonly fit: Fit;
}

/** The text of a segmentation's records, for measuring what two of them share. */
class Extent {
  readonly segmentation: ClueList;
  readonly textLength: number;
  private readonly analysis: PageAnalysis;
  private readonly nodes: Int32Array;

  constructor(analysis: PageAnalysis, segmentation: ClueList) {
    this.analysis = analysis;
    this.segmentation = segmentation;
    this.nodes = inOrder(segmentation.parts);
    this.textLength = this.nodes.reduce((sum, node) => sum + textLengthOf(analysis, node), 0);
  }

  shared(other: Extent): number {
    const { end } = this.analysis.tree;
    let textLength = 0;
    for (let i = 0, j = 0; i < this.nodes.length && j < other.nodes.length; ) {
      const [a, b] = [this.nodes[i], other.nodes[j]];
      const inner = Math.max(a, b);
      if (inner < end[Math.min(a, b)]) textLength += textLengthOf(this.analysis, inner);
      if (end[a] <= end[b]) i++;
      else j++;
    }
    return textLength;
  }

  /** Whether the other has these records and more, and fits about as well. */
  isPartOf(other: Extent): boolean {
    const [part, whole] = [this.segmentation.fit, other.segmentation.fit];
    const isFuller = whole.count > part.count && other.textLength > this.textLength;
    return isFuller && whole.score > part.score - CLOSE_SCORES && this.shared(other) === this.textLength;
  }

  /**
   * Whether these records are only the rows of a grid or the sections of a page, and the other's are the cards in them.
   */
  isMadeOf(other: Extent): boolean {
    const [coarse, fine] = [this.segmentation.fit, other.segmentation.fit];
    const asWhole = (['whole', 'linked', 'pictured', 'held'] as const).every(
      (share) => fine[share] >= 0.8 * coarse[share],
    );
    const shared = this.shared(other);
    const within = (fine.count * shared) / other.textLength;
    const areCards = Math.min(fine.linked, fine.pictured, fine.whole) >= 0.9 && within >= 3 * coarse.count;
    return (
      asWhole &&
      within >= 1.5 * coarse.count &&
      shared >= (areCards ? MUCH_OF_THE_TEXT : MOST_OF_THE_TEXT) * this.textLength
    );
  }
}

/** How many lists fit about as well as the best, itself included. */
export const tiedAmong = (lists: readonly ClueList[]): number =>
  lists.filter(({ fit }) => fit.score > lists[0].fit.score - CLOSE_SCORES).length;

/** The lists of the page, best first. No two overlap. */
export function choose(analysis: PageAnalysis, segmentations: readonly ClueList[]): ClueList[] {
  const extents = segmentations
    .filter(({ fit }) => fit.held >= MANDATORY)
    .sort((a, b) => b.fit.score - a.fit.score)
    .slice(0, MOST_COMPARED)
    .map((segmentation) => new Extent(analysis, segmentation));
  const lists: Extent[] = [];
  for (const extent of extents) {
    if (lists.length === MOST_LISTS || lists.some((list) => list.shared(extent) > 0)) continue;
    if (!extents.some((other) => extent.isMadeOf(other) || extent.isPartOf(other))) lists.push(extent);
  }
  return lists.map(({ segmentation }) => segmentation);
}

// Section 3, Algorithmic Refinement (2) and (3): how well a segmentation fits, by the size and location of its data
// area, the number and size of its records, and how evenly every clue is spread over them. The paper names these
// measures and gives no formula. The weights here are set by hand.

/** Past this many characters, a larger record is no likelier to be one. */
const AMPLE_SIZE = 300;
const ABOVE_HEADLINE = 0.6;

export interface Fit {
  /** Comparable within one page. One more is much better. */
  readonly score: number;
  /** Records that are no copy of another. */
  readonly count: number;
  // The rest are shares of the records.
  /** Those with the clue that fewest have. */
  readonly held: number;
  /** Those with more to them than a number, which a price filter's "£10 – £20 (14)" has not. */
  readonly whole: number;
  readonly linked: number;
  readonly pictured: number;
  /** The mean similarity of neighbours. */
  readonly alike: number;
  /** How far they stand in menus, carousels and hidden elements, from 0. */
  readonly astray: number;
}

/** The list that a page exists to show is the first under its headline. From 0 to 2. */
function lateness({ stats: { headline } }: PageAnalysis, md: MdNodes, first: number): number {
  return first < headline ? ABOVE_HEADLINE : (2 * md.between(Math.max(0, headline), first)) / md.nodes.length;
}

/** Takes each record as its content nodes. */
export function fitOf(analysis: PageAnalysis, areas: Areas, clues: readonly MdNodes[], records: readonly Run[]): Fit {
  const { tree, stats, similarity } = analysis;
  const total = (name: CountName, record: Run): number => {
    const running = stats.running[name];
    return record.reduce((sum, node) => sum + running[tree.end[node]] - running[node], 0);
  };
  const mean = (value: (record: Run, i: number) => number | boolean): number =>
    records.reduce((sum, record, i) => sum + Number(value(record, i)), 0) / records.length;
  const standing = (place: number): number => mean(([first]) => (areas.placeOf(first) & place) !== 0);

  const digests = new Numbering(records.length);
  for (const record of records) digests.add(record.reduce((hash, node) => mix(hash, stats.digest[node]), 0));
  const count = digests.size;
  const size = mean((record) => Math.log(Math.min(total('textLength', record), AMPLE_SIZE)));
  const held = Math.min(...clues.map((md) => mean((record) => record.some((node) => md.within(node) > 0))));
  const whole = mean(
    (record) => total('leaves', record) > 1 && total('textLength', record) > 3 * total('digits', record),
  );
  const linked = mean((record) => total('links', record) > 0);
  const pictured = mean((record) => total('images', record) > 0);
  const alike = mean(([first], i) => similarity.of(first, records[(i + 1) % records.length][0]));
  const boilerplate = Math.max(1.8 * standing(Place.BOILERPLATE), standing(Place.NAMED_BOILERPLATE));
  const astray = boilerplate + standing(Place.ASIDE) + standing(Place.UNSEEN);
  const late = lateness(analysis, clues[0], records[0][0]);
  const score =
    Math.log(count) +
    0.6 * size +
    2 * Math.log(held) +
    1.5 * whole +
    0.7 * linked +
    pictured +
    1.5 * alike -
    astray -
    late;
  return { score, count, held, whole, linked, pictured, alike, astray };
}

// Beyond the paper: what the trees that estimate a list's chance of being right may read of it.

/** What the clues found on a page. */
export interface ClueLists {
  readonly analysis: PageAnalysis;
  readonly clues: readonly Clue[];
  /** By clue. */
  readonly mdNodes: readonly MdNodes[];
  /** Best first. */
  readonly lists: readonly ClueList[];
}

export type ClueClassifier = BoostedTrees<ClueLists>;

/** Stands for the lead of a list that has no rival. */
const UNRIVALLED = 100;

const mentionsIn = ({ parts }: ClueList, md: MdNodes): number =>
  parts.flat().reduce((sum, node) => sum + md.within(node), 0);

const definitions: Record<string, (list: ClueList, found: ClueLists) => number> = {
  score: ({ fit }) => fit.score,
  count: ({ fit }) => fit.count,
  copies: ({ fit, parts }) => 1 - fit.count / parts.length,
  held: ({ fit }) => fit.held,
  whole: ({ fit }) => fit.whole,
  linked: ({ fit }) => fit.linked,
  pictured: ({ fit }) => fit.pictured,
  alike: ({ fit }) => fit.alike,
  astray: ({ fit }) => fit.astray,
  lead: (list, { lists }) => (list === lists[0] && lists[1] ? list.fit.score - lists[1].fit.score : UNRIVALLED),
  flat: ({ layout }) => flag(layout === 'flat'),
  multiPart: ({ layout }) => flag(layout === 'multi-part'),
  threaded: ({ layout }) => flag(layout === 'threaded'),
  byDate: (_, { clues }) => flag(clues.includes('date')),
  mentionsEach: (list, { mdNodes: [md] }) => mentionsIn(list, md) / list.parts.length,
  shareOfMentions: (list, { mdNodes: [md] }) => share(mentionsIn(list, md), md.nodes.length),
  shareOfText: ({ parts }, { analysis }) =>
    share(
      parts.flat().reduce((sum, node) => sum + textLengthOf(analysis, node), 0),
      textLengthOf(analysis, 0),
    ),
};

export const CLUE_FEATURES = featuresOf<ClueLists>(
  each(
    'clue.',
    Object.keys(definitions),
    (name) => (found: ClueLists, i: number) => definitions[name](found.lists[i], found),
  ),
);
