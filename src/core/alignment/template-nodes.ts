// Elements that play one part in a region's template are one template node. How it behaves over all the records tells
// markup inside a cell from markup between cells, which no single record can.

import { BLOCK_TAGS } from '../dom/tags.ts';
import { FieldKeyword } from '../table/keywords.ts';
import type { TemplateNode } from '../table/table.ts';
import { wordSet } from '../text/words.ts';

const EMPHASIS_TAGS = wordSet('b strong em i u code tt kbd var span font q big');
const WORD_PART_TAGS = wordSet('sup sub abbr acronym ruby rt rp bdi');
const PROSE_TAGS = wordSet('p blockquote pre ul ol');

export const startsLine = (tag: string): boolean => BLOCK_TAGS.has(tag) || tag === 'td' || tag === 'th';

/** What is at or under a node, as bits. */
export const Holds = { TEXT: 1, BREAK: 2, LINK: 4, DIGIT: 8, PARTS: 16, HEADING: 32 } as const;

/** Where an inline element stands against the bare text of its line, as bits. */
export const Touch = { BEFORE: 1, AFTER: 2, BOTH: 3 } as const;

export class DomTemplateNode implements TemplateNode {
  /** A hash of `path` and `name`. */
  readonly key: number;
  /** A hash of the tags from the record down. */
  readonly path: number;
  /** A hash of the nearest class, and the tags below it. */
  readonly name: number;
  readonly tag: string;
  readonly hasClass: boolean;
  readonly keywords: number;
  readonly parent: DomTemplateNode | undefined;
  readonly isBlock: boolean;
  readonly headingLevel: number;
  readonly isEmphasis: boolean;
  readonly isProse: boolean;

  count = 0;
  /** Those that hold a link, and those that hold a heading. */
  linked = 0;
  headed = 0;
  /** Characters, of a paragraph. */
  length = 0;
  /** The parents that have one, and how many each has. */
  parents = 0;
  fewest = Number.POSITIVE_INFINITY;
  most = 0;
  /** The count and the `Touch`es in the parent that is being read. */
  here = 0;
  pattern = 0;
  readonly patterns = new Map<number, number>();
  /** By `Touch`. */
  readonly touches = [0, 0, 0, 0];
  /** Characters of the bare text that it touches. */
  around = 0;
  firstWords: string | undefined;
  sameWords = 0;
  /** Those that hold only the first letter of the word after them: `<a>H</a>arbour`. */
  initials = 0;
  /** Those that follow another of this node: all of them, and those with a link, a digit, or several parts. */
  followers = 0;
  linkedFollowers = 0;
  numericFollowers = 0;
  compoundFollowers = 0;
  /** Those that start like `Weight: 100 g`. */
  labelledFollowers = 0;
  /** Those that differ from the one before in having a link or a digit. */
  oddFollowers = 0;
  /** Those with about as many nodes as the one before. */
  likeFollowers = 0;

  // As a parent.
  fewestLines = Number.POSITIVE_INFINITY;
  mostLines = 0;
  /** The lines after the first, and those of them that start in the middle of a sentence. */
  laterLines = 0;
  wrappedLines = 0;
  /** Those of several lines, and those of them whose first line is a link. */
  severalLines = 0;
  ledByLink = 0;
  /** Characters in bare text and paragraphs. */
  prose = 0;
  hasFixedChild = false;

  /** Nearly every parent has as many: a part of the template. */
  isFixed = false;
  /** Its children are free text, such as a post's paragraphs and quotes. */
  isFreeText = false;
  /** Its `br`s only fit the text to a width. */
  wraps = false;
  /** Markup inside a cell, such as a highlighted search word. */
  isInCell = false;
  /** Neighbours of this node are one cell, such as tags. */
  repeats = false;

  constructor(
    key: number,
    path: number,
    name: number,
    tag: string,
    hasClass: boolean,
    keywords: number,
    parent?: DomTemplateNode,
  ) {
    this.key = key;
    this.path = path;
    this.name = name;
    this.tag = tag;
    this.hasClass = hasClass;
    this.keywords = keywords;
    this.parent = parent;
    this.isBlock = startsLine(tag);
    this.headingLevel = keywords & FieldKeyword.heading ? Number(tag[1]) || 6 : (parent?.headingLevel ?? 0);
    this.isEmphasis = EMPHASIS_TAGS.has(tag) && !(hasClass && (tag === 'span' || tag === 'font'));
    this.isProse = (PROSE_TAGS.has(tag) && !hasClass) || (keywords & FieldKeyword.quote) !== 0;
  }
}

function isInCell(node: DomTemplateNode, parent: DomTemplateNode, records: number): boolean {
  const { touches, keywords } = node;
  if (keywords & FieldKeyword.struck) return false;
  if (WORD_PART_TAGS.has(node.tag) || node.tag === 'mark' || node.initials * 2 > node.count) return true;
  const touching = node.count - touches[0];
  if (touching <= 0) return false;
  if (keywords & FieldKeyword.highlight && node.tag !== 'a') return true;
  let commonest = 0;
  for (const count of node.patterns.values()) commonest = Math.max(commonest, count);
  const steady = commonest >= Math.min(parent.count, records) * 0.7;
  const inside = touches[Touch.BOTH];
  if (
    node.isEmphasis &&
    node.linked * 2 < node.count &&
    !(keywords & (FieldKeyword.price | FieldKeyword.date | FieldKeyword.author))
  ) {
    // `<b>Ann</b> 3 May` in every record is two cells, and `<b>Tea</b> for two` is a search word.
    return (
      !steady ||
      inside > 0 ||
      node.sameWords * 2 > node.count ||
      (parent.keywords & (FieldKeyword.link | FieldKeyword.heading | FieldKeyword.name)) !== 0
    );
  }
  if (
    keywords &
    (FieldKeyword.price | FieldKeyword.date | FieldKeyword.author | FieldKeyword.hidden | FieldKeyword.title)
  )
    return false;
  const inSentence = node.around > touching * (steady ? 40 : 20);
  // Words picked out of a sentence come in any number.
  if (inSentence && node.linked === 0 && node.most > node.fewest + 1) return true;
  if (node.linked > 0 || steady) return inSentence && inside >= node.count * (steady ? 0.9 : 0.4);
  // A badge keeps to one end of its line.
  return inside > 0 || (touches[Touch.BEFORE] > 0 && touches[Touch.AFTER] > 0);
}

function isRepeated(node: DomTemplateNode, parent: DomTemplateNode): boolean {
  const { followers, tag } = node;
  if (followers === 0 || tag === 'td' || tag === 'th' || tag === 'dt' || tag === 'dl') return false;
  if (node.labelledFollowers * 2 > followers) return false;
  if ((node.keywords | parent.keywords) & FieldKeyword.list && node.compoundFollowers * 2 < followers) return true;
  if ((node.keywords | parent.keywords) & FieldKeyword.price || node.oddFollowers > followers * 0.4) return false;
  const spread = node.most - node.fewest;
  // A summary of two paragraphs.
  if (tag === 'p' && node.length > node.count * 70 && node.linked * 2 < node.count && parent.parent !== undefined)
    return true;
  // The boxes of a layout share a class as often as a list's items do, but not a size.
  if (node.compoundFollowers * 2 >= followers)
    return spread >= 4 && node.likeFollowers > followers * 0.6 && node.headed === 0;
  if (parent.parent === undefined) {
    return spread >= 4 || (spread > 0 && node.hasClass && node.numericFollowers === 0);
  }
  if (spread >= 3) return node.headed === 0;
  // `<li>3 beds</li><li>2 baths</li>` are different things.
  const alike =
    node.linkedFollowers === followers || (node.numericFollowers * 2 < followers && (tag === 'li' || node.hasClass));
  return spread > 0 && alike;
}

function isFreeText(node: DomTemplateNode): boolean {
  const spread = node.mostLines - node.fewestLines;
  const length = node.prose / node.count;
  if (node.parent === undefined || node.mostLines < 2 || node.ledByLink > Math.max(1, node.severalLines * 0.7))
    return false;
  if (node.hasFixedChild) return spread >= 5 && length > 120;
  if (node.keywords & FieldKeyword.body) return length > (spread > 0 ? 20 : 60);
  return spread > 0 && length > 80 && (node.fewestLines <= 1 || spread >= 3);
}

/** Draws the conclusions, once every record has been counted. The first node is the record's. */
export function classifyNodes(nodes: readonly DomTemplateNode[]): void {
  for (const node of nodes) {
    const { parent } = node;
    if (!parent) continue;
    node.isInCell = isInCell(node, parent, nodes[0].count);
    node.repeats = isRepeated(node, parent);
    node.isFixed =
      !node.isInCell &&
      !node.isProse &&
      (node.parents >= Math.min(parent.count, nodes[0].count) * 0.8 || node.headed >= nodes[0].count * 0.8) &&
      (node.hasClass || node.most - node.fewest < 2);
    parent.hasFixedChild ||= node.isFixed;
  }
  for (const node of nodes) {
    node.isFreeText = isFreeText(node);
    node.wraps = node.parent !== undefined && !node.hasFixedChild && node.wrappedLines > node.laterLines * 0.4;
  }
}
