// A record's elements as parts of the table. Most are never asked anything, so each reads the page only when it is.

import type { RecordReader } from '../../alignment/record-reader.ts';
import { isSpacer } from '../../analysis/content-tree.ts';
import { namesOf } from '../../analysis/naming.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { attribute, childElements, children, NONE, type Page, TEXT } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { hashText, mix } from '../../hashing.ts';
import { STARS_IN_CLASS } from '../../lexicon/ratings.ts';
import type { PageRecord } from '../../segment/region.ts';
import {
  KEY_ATTRIBUTES,
  type LinkReader,
  type RecordAttribute,
  type RecordLink,
  type RecordPart,
  type RecordPicture,
  type TableCell,
  type TableRecord,
} from '../../table/table.ts';
import { targetOf } from '../../text/addresses.ts';
import { wordSet } from '../../text/words.ts';
import { rawTextOf } from './metadata.ts';

/** In elements, up to a part's nearest class, and in nodes, back to an icon. */
const REACH = 8;

/** The names of what stands between a node and the text before it, and shows no text itself. */
export function iconBefore({ tree: { page } }: PageAnalysis, node: number): string {
  let names = '';
  for (let at = node - 1; at > Math.max(node - REACH, 0) && page.data[at].trim() === ''; at--) {
    if (page.end[at] > node) continue;
    names += `${namesOf(page, at)} ${(attribute(page, at, 'src') ?? attribute(page, at, 'href') ?? '').slice(-24)}`;
  }
  return names;
}

class DomPart implements RecordPart {
  readonly from: number;
  private readonly reader: RecordReader;
  private knownPath = 0;

  constructor(reader: RecordReader, node: number) {
    this.reader = reader;
    this.from = node;
  }

  protected get page(): Page {
    return this.reader.page;
  }

  get to(): number {
    return this.page.end[this.from];
  }

  /** The tags up to the nearest class inside the record, and that class. */
  get path(): number {
    if (this.knownPath !== 0) return this.knownPath;
    const { reader, page } = this;
    let path = 1;
    for (
      let at = this.from, steps = 0;
      at !== NONE && !reader.tops[at] && steps < REACH;
      at = page.parent[at], steps++
    ) {
      const { stem } = reader.classFeaturesOf(reader.analysis.naming.className[at]);
      path = mix(path, hashText(page.name[at]) + stem);
      if (stem !== 0) break;
    }
    this.knownPath = path;
    return path;
  }

  /** Its own, then after a bar those of its first child and of the two elements round it. */
  get names(): string {
    const { reader, page, from } = this;
    let names = `${namesOf(page, from)} |${this.to > from + 1 ? namesOf(page, from + 1) : ''}`;
    for (let at = from, steps = 0; steps < 2 && !reader.tops[at] && !reader.tops[page.parent[at]]; steps++) {
      at = page.parent[at];
      names += namesOf(page, at);
    }
    return names;
  }
}

const GOES_TO =
  /(?:location(?:\.href)?\s*=|(?:location\.(?:assign|replace)|\bopen)\s*\()\s*(['"])([^'"\s]{1,2000})\1\s*(?:$|[;,)])/;

/** Where an element leads: by its `href`, or where that leads nowhere, by a script that only names an address. */
function hrefOf(page: Page, node: number): string | undefined {
  const href = attribute(page, node, 'href');
  if (targetOf(href)) return href;
  const script = `${attribute(page, node, 'onclick') ?? ''};${href ?? ''}`;
  return GOES_TO.exec(script)?.[2] ?? targetOf(attribute(page, node, 'data-href')) ?? href;
}

class DomLink extends DomPart implements RecordLink {
  readonly href: string | undefined = hrefOf(this.page, this.from);
}

/** Gives one object for each link, so that the cells in it and its record share it. */
export function linkReader(reader: RecordReader): LinkReader {
  const links = new Array<RecordLink | undefined>(reader.page.size);
  return (node) => {
    links[node] ??= new DomLink(reader, node);
    return links[node];
  };
}

class DomPicture extends DomPart implements RecordPicture {
  /** Null until it is read. */
  private known: string | undefined | null = null;

  get address(): string | undefined {
    if (this.known === null) this.known = pictureAddress(this.page, this.from);
    return this.known;
  }

  get size(): number {
    const sides = ['width', 'height']
      .map((name) => Number(attribute(this.page, this.from, name)))
      .filter((side) => side > 0);
    return sides.length > 0 ? Math.min(...sides) : 0;
  }
}

class DomAttribute extends DomPart implements RecordAttribute {
  readonly name: string;
  readonly value: string;
  readonly isOwn: boolean;

  constructor(reader: RecordReader, node: number, name: string, value: string, isOwn: boolean) {
    super(reader, node);
    this.name = name;
    this.value = value;
    this.isOwn = isOwn;
  }
}

// A picture's address, wherever the markup keeps it.

const LAZY_SOURCE = /^data-(?:lazy-?|original-?|image-?|img-?|full-?)?(?:src|original|lazy|image|url|echo|bg)$/;
const LAZY_SET = /^data-(?:lazy-?)?srcset$/;
const STAND_IN = 'blank|spacer|loading|loader|lazy(?:load)?|transparent|pixel|1x1';
const FILLER = `${STAND_IN}|ajax|img|image|pic|bg|default|white|gr[ae]y|clear|small|large|\\d+x\\d+|\\d+px`;
/** A file whose name says nothing else. `blank-notebook.jpg` is a picture. */
const PLACEHOLDER = new RegExp(
  `^(?:data:|about:|#)|placeholder[\\w-]{0,12}\\.(?:gif|png|svg|jpg)(?:$|\\?)|` +
    `(?:^|/)(?:(?:${FILLER})[_.-]){0,3}(?:${STAND_IN})(?:(?:[_.-](?:${FILLER})){0,3}\\.(?:png|jpg)|[\\w-]{0,12}\\.(?:gif|svg))(?:$|\\?)`,
  'i',
);
const BACKGROUND = /url\(\s*['"]?([^'")]+)/;
const LONGEST_NOSCRIPT = 4000;

/** The largest of `a.jpg 1x, b.jpg 2x`. An address may hold commas, but no space. */
function largestOf(srcset: string | undefined): string | undefined {
  let best: string | undefined;
  let bestSize = 0;
  for (const [, address, size = '1'] of srcset?.matchAll(/([^\s,]\S*)(?:\s+(\d[\d.]{0,8})[wx])?/g) ?? []) {
    if (Number(size) > bestSize && !PLACEHOLDER.test(address))
      [best, bestSize] = [address.replace(/,$/, ''), Number(size)];
  }
  return best;
}

/** A lazy picture's real address waits in a `data-` attribute, a `srcset` or a `source`, while `src` is a placeholder. */
function imageSource(page: Page, image: number): string | undefined {
  let src: string | undefined;
  let srcset: string | undefined;
  for (const { name, value } of page.attributes[image]) {
    if (name === 'src') src = value.trim();
    else if (name === 'srcset') srcset ??= value;
    else if (name.startsWith('data-')) {
      if (LAZY_SET.test(name)) srcset = value;
      else if (LAZY_SOURCE.test(name) && /[./]/.test(value) && !/^data:|[{]|%7B/.test(value)) return value;
    }
  }
  if (src && !PLACEHOLDER.test(src)) return isSpacer(page, image) ? undefined : src;
  const parent = page.parent[image];
  const source = page.name[parent] === 'picture' && children(page, parent).find((node) => page.name[node] === 'source');
  const offered = source ? (attribute(page, source, 'data-srcset') ?? attribute(page, source, 'srcset')) : undefined;
  return largestOf(srcset) ?? largestOf(offered);
}

export function pictureAddress(page: Page, node: number): string | undefined {
  if (page.name[node] === 'img') return imageSource(page, node);
  if (page.name[node] !== 'noscript')
    return attribute(page, node, 'data-bg') ?? BACKGROUND.exec(attribute(page, node, 'style') ?? '')?.[1];
  const tag = /<img\s[^>]*>/i.exec(rawTextOf(page, node).slice(0, LONGEST_NOSCRIPT));
  if (!tag) return undefined;
  const inner = parsePage(tag[0]);
  const image = inner.name.indexOf('img');
  return image < 0 ? undefined : imageSource(inner, image);
}

// A rating that is drawn as a row of icons: `<i class="star"></i>…<i class="star-half"></i><i class="star-empty"></i>`.

const STARS_IN_A_ROW = 5;
/** In nodes, with the icons' drawings. */
const LARGEST_ROW = 64;
const EMPTY_STAR = /-o\b|empty|\boff\b|-off|outline|\bfar\b|regular|border|gr[ae]y|inactive/i;

/** The row that starts with this icon, as text: `★★★½☆`. The stars that look like the first are the full ones. */
function starsFrom(page: Page, icon: number): string | undefined {
  const row = page.parent[icon];
  if (icon - row > 2 || page.end[row] - row > LARGEST_ROW) return undefined;
  const icons = childElements(page, row);
  const looks = icons.map((node) => attribute(page, node, 'class') ?? '').filter((look) => look.includes('star'));
  if (icons[0] !== icon || looks.length !== STARS_IN_A_ROW || EMPTY_STAR.test(looks[0])) return undefined;
  return looks.map((look) => (look.includes('half') ? '½' : look === looks[0] ? '★' : '☆')).join('');
}

// What a record holds beside its text.

export interface DomRecord extends TableRecord {
  readonly nodes: readonly number[];
  /** Elements with an `itemprop`. */
  readonly itemProperties: readonly number[];
}

/** In nodes. */
const LARGEST_ICON = 8;
const IS_KEY = new Set(KEY_ATTRIBUTES);

const DESCRIBING = wordSet('datetime title alt aria-label class');
const NAMES_FIELD = /rating$|score$|stars$|reviews$|(?:review|rating)s?-?count$|raters$|brand$|vendor$|author$/;
const BAR = /^\s*(?:width|--[\w-]*(?:rating|percent|stars?)[\w-]*): ?[\d.]+%?;?\s*$/;

const showsStars = (className: string): boolean =>
  (className.includes('star') || className.includes('ating')) && STARS_IN_CLASS.test(className);
const describes = (name: string, value: string): boolean =>
  name === 'style' ? BAR.test(value) : name.startsWith('data-') ? NAMES_FIELD.test(name) : DESCRIBING.has(name);

/** Most lists are empty, and a page may have a million of them. */
const EMPTY: readonly never[] = [];

function plus<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === EMPTY) return [item];
  (list as Item[]).push(item);
  return list;
}

export function readRecord(
  reader: RecordReader,
  { nodes, replyTo }: PageRecord,
  cells: readonly TableCell[],
  linkAt: LinkReader,
): DomRecord {
  const { page } = reader;
  const [from] = nodes;
  let links: DomRecord['links'] = EMPTY;
  let pictures: DomRecord['pictures'] = EMPTY;
  let attributes: DomRecord['attributes'] = EMPTY;
  let anchors: DomRecord['anchors'] = EMPTY;
  let keys: DomRecord['keys'] = EMPTY;
  let itemProperties: DomRecord['itemProperties'] = EMPTY;
  for (const top of nodes) {
    for (let node = top; node < page.end[top]; node++) {
      const tag = page.name[node];
      if (tag === TEXT) continue;
      if (tag === 'a') links = plus(links, linkAt(node));
      else if (tag === 'img' || tag === 'noscript') pictures = plus(pictures, new DomPicture(reader, node));
      const isOwn = node === top;
      const look = page.end[node] - node <= LARGEST_ICON && !isOwn ? attribute(page, node, 'class') : undefined;
      const stars = look?.includes('star') && starsFrom(page, node);
      // The look is in the name, so that a row of empty stars does not line up with one of full stars.
      if (stars) attributes = plus(attributes, new DomAttribute(reader, node, `stars ${look}`, stars, false));
      if (tag === 'svg') {
        node = page.end[node] - 1;
        continue;
      }
      for (const { name, value } of page.attributes[node]) {
        if (name === 'href' || (name === 'class' && !showsStars(value))) continue;
        if (name === 'id' || (name === 'name' && tag === 'a'))
          anchors = plus(anchors, new DomAttribute(reader, node, 'id', attribute(page, node, 'id') ?? value, isOwn));
        else if (name === 'onclick' || name === 'data-href')
          links = links.at(-1)?.from !== node && hrefOf(page, node) ? plus(links, linkAt(node)) : links;
        else if (name === 'itemprop') itemProperties = plus(itemProperties, node);
        else if (name === 'data-bg' || (name === 'style' && value.includes('url(')))
          pictures = plus(pictures, new DomPicture(reader, node));
        else if (name.length > 6 && IS_KEY.has(name))
          keys = plus(keys, new DomAttribute(reader, node, name, value, isOwn));
        else if (value !== '' && describes(name, value))
          attributes = plus(attributes, new DomAttribute(reader, node, name, value, isOwn));
      }
    }
  }
  // `<a href="…"><div class="card">…</div></a>`, where the record is the card.
  const parent = page.parent[from];
  if (links.length === 0 && page.name[parent] === 'a' && attribute(page, parent, 'href')) links = [linkAt(parent)];
  const className = attribute(page, from, 'class') ?? '';
  return { from, cells, links, pictures, attributes, anchors, keys, className, replyTo, nodes, itemProperties };
}
