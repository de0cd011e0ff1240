// Elements that play one part in a region's template are of one kind. How a kind behaves over all the records tells
// markup inside a value from markup between values, which no single record can.
import { BLOCK_TAGS } from '../../dom/tags.ts';
import { wordSet } from '../../text/words.ts';
import { Mark } from './marks.ts';

const EMPHASIS_TAGS = wordSet('b strong em i u code tt kbd var span font q big');
const WORD_PART_TAGS = wordSet('sup sub abbr acronym ruby rt rp bdi');
const PROSE_TAGS = wordSet('p blockquote pre ul ol');

export const startsLine = (tag: string): boolean => BLOCK_TAGS.has(tag) || tag === 'td' || tag === 'th';

/** What is at or under a node, as bits. */
export const Holds = { TEXT: 1, BREAK: 2, LINK: 4, DIGIT: 8, PARTS: 16, HEADING: 32 } as const;

/** Where an inline element stands against the bare text of its line, as bits. */
export const Touch = { BEFORE: 1, AFTER: 2, BOTH: 3 } as const;

export class Kind {
  /** A hash of `path` and `name`. */
  readonly key: number;
  /** A hash of the tags from the record down. */
  readonly path: number;
  /** A hash of the nearest class, and the tags below it. */
  readonly name: number;
  readonly tag: string;
  readonly hasClass: boolean;
  readonly marks: number;
  readonly parent: Kind | undefined;
  readonly isBlock: boolean;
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
  /** Those that follow another of this kind: all of them, and those with a link, a digit, or several parts. */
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
  hasFixture = false;

  /** Nearly every parent has as many: a part of the template. */
  fixture = false;
  /** Its children are free text, such as a post's paragraphs and quotes. */
  flowing = false;
  /** Its `br`s only fit the text to a width. */
  wraps = false;
  /** Markup inside a value, such as a highlighted search word. */
  soft = false;
  /** Neighbours of this kind are one value, such as tags. */
  repeats = false;

  constructor(key: number, path: number, name: number, tag: string, hasClass: boolean, marks: number, parent?: Kind) {
    this.key = key;
    this.path = path;
    this.name = name;
    this.tag = tag;
    this.hasClass = hasClass;
    this.marks = marks;
    this.parent = parent;
    this.isBlock = startsLine(tag);
    this.isEmphasis = EMPHASIS_TAGS.has(tag) && !(hasClass && (tag === 'span' || tag === 'font'));
    this.isProse = (PROSE_TAGS.has(tag) && !hasClass) || (marks & Mark.quote) !== 0;
  }
}

function isSoft(kind: Kind, parent: Kind, records: number): boolean {
  const { touches, marks } = kind;
  if (marks & Mark.struck) return false;
  if (WORD_PART_TAGS.has(kind.tag) || kind.tag === 'mark') return true;
  const touching = kind.count - touches[0];
  if (touching <= 0) return false;
  if (marks & Mark.highlight && kind.tag !== 'a') return true;
  let commonest = 0;
  for (const count of kind.patterns.values()) commonest = Math.max(commonest, count);
  const steady = commonest >= Math.min(parent.count, records) * 0.7;
  const inside = touches[Touch.BOTH];
  if (kind.isEmphasis && kind.linked * 2 < kind.count && !(marks & (Mark.price | Mark.date | Mark.author))) {
    // `<b>Ann</b> 3 May` in every record is two values, and `<b>Tea</b> for two` is a search word.
    return (
      !steady ||
      inside > 0 ||
      kind.sameWords * 2 > kind.count ||
      (parent.marks & (Mark.link | Mark.heading | Mark.name)) !== 0
    );
  }
  if (marks & (Mark.price | Mark.date | Mark.author | Mark.hidden | Mark.title)) return false;
  const inSentence = kind.around > touching * (steady ? 40 : 20);
  // Words picked out of a sentence come in any number.
  if (inSentence && kind.linked === 0 && kind.most > kind.fewest + 1) return true;
  if (kind.linked > 0 || steady) return inSentence && inside >= kind.count * (steady ? 0.9 : 0.4);
  // A badge keeps to one end of its line.
  return inside > 0 || (touches[Touch.BEFORE] > 0 && touches[Touch.AFTER] > 0);
}

function isRepeated(kind: Kind, parent: Kind): boolean {
  const { followers, tag } = kind;
  if (followers === 0 || tag === 'td' || tag === 'th' || tag === 'dt' || tag === 'dl') return false;
  if (kind.labelledFollowers * 2 > followers) return false;
  if ((kind.marks | parent.marks) & Mark.list && kind.compoundFollowers * 2 < followers) return true;
  if ((kind.marks | parent.marks) & Mark.price || kind.oddFollowers > followers * 0.4) return false;
  const spread = kind.most - kind.fewest;
  // A summary of two paragraphs.
  if (tag === 'p' && kind.length > kind.count * 70 && kind.linked * 2 < kind.count && parent.parent !== undefined)
    return true;
  // The boxes of a layout share a class as often as a list's items do, but not a size.
  if (kind.compoundFollowers * 2 >= followers)
    return spread >= 4 && kind.likeFollowers > followers * 0.6 && kind.headed === 0;
  if (parent.parent === undefined) {
    return spread >= 4 || (spread > 0 && kind.hasClass && kind.numericFollowers === 0);
  }
  if (spread >= 3) return kind.headed === 0;
  // `<li>3 beds</li><li>2 baths</li>` are different things.
  const alike =
    kind.linkedFollowers === followers || (kind.numericFollowers * 2 < followers && (tag === 'li' || kind.hasClass));
  return spread > 0 && alike;
}

function isFlowing(kind: Kind): boolean {
  const spread = kind.mostLines - kind.fewestLines;
  const length = kind.prose / kind.count;
  if (kind.parent === undefined || kind.mostLines < 2 || kind.ledByLink > Math.max(1, kind.severalLines * 0.7))
    return false;
  if (kind.hasFixture) return spread >= 5 && length > 120;
  if (kind.marks & Mark.body) return length > (spread > 0 ? 20 : 60);
  return spread > 0 && length > 80 && (kind.fewestLines <= 1 || spread >= 3);
}

/** Draws the conclusions, once every record has been counted. The first kind is the record's. */
export function judgeKinds(kinds: readonly Kind[]): void {
  for (const kind of kinds) {
    const { parent } = kind;
    if (!parent) continue;
    kind.soft = isSoft(kind, parent, kinds[0].count);
    kind.repeats = isRepeated(kind, parent);
    kind.fixture =
      !kind.soft &&
      !kind.isProse &&
      (kind.parents >= Math.min(parent.count, kinds[0].count) * 0.8 || kind.headed >= kinds[0].count * 0.8) &&
      (kind.hasClass || kind.most - kind.fewest < 2);
    parent.hasFixture ||= kind.fixture;
  }
  for (const kind of kinds) {
    kind.flowing = isFlowing(kind);
    kind.wraps = kind.parent !== undefined && !kind.hasFixture && kind.wrappedLines > kind.laterLines * 0.4;
  }
}
