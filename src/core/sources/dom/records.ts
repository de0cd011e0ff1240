// What a record holds beside its text.

import type { RecordReader } from '../../alignment/record-reader.ts';
import { attribute, TEXT } from '../../dom/page.ts';
import type { PageRecord } from '../../segment/region.ts';
import type { LinkReader } from '../../table/table.ts';
import { KEY_ATTRIBUTES, type TableCell, type TableRecord } from '../../table/table.ts';
import { wordSet } from '../../text/words.ts';
import { DomAttribute, DomPicture, hrefOf, isScripted } from './parts.ts';
import { starsFrom } from './stars.ts';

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
const STARS = /(?:star|rating)s?[-_ ]{0,2}(?:\d|one|two|three|four|five)/i;
const BAR = /^\s*(?:width|--[\w-]*(?:rating|percent|stars?)[\w-]*): ?[\d.]+%?;?\s*$/;

const showsStars = (className: string): boolean =>
  (className.includes('star') || className.includes('ating')) && STARS.test(className);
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
  template: RecordReader,
  { nodes, replyTo }: PageRecord,
  cells: readonly TableCell[],
  linkAt: LinkReader,
): DomRecord {
  const { page } = template;
  const [from] = nodes;
  let links: DomRecord['links'] = EMPTY;
  let pictures: DomRecord['pictures'] = EMPTY;
  let described: DomRecord['attributes'] = EMPTY;
  let anchors: DomRecord['anchors'] = EMPTY;
  let keys: DomRecord['keys'] = EMPTY;
  let itemProperties: DomRecord['itemProperties'] = EMPTY;
  for (const top of nodes) {
    for (let node = top; node < page.end[top]; node++) {
      const tag = page.name[node];
      if (tag === TEXT) continue;
      if (tag === 'a') links = plus(links, linkAt(node));
      else if (tag === 'img' || tag === 'noscript') pictures = plus(pictures, new DomPicture(template, node));
      const isOwn = node === top;
      const look = page.end[node] - node <= LARGEST_ICON && !isOwn ? attribute(page, node, 'class') : undefined;
      const stars = look?.includes('star') && starsFrom(page, node);
      // The look is in the name, so that a row of empty stars does not line up with one of full stars.
      if (stars) described = plus(described, new DomAttribute(template, node, `stars ${look}`, stars, false));
      if (tag === 'svg') {
        node = page.end[node] - 1;
        continue;
      }
      const attributes = page.attributes[node];
      for (let i = 0; i < attributes.length; i++) {
        const { name, value } = attributes[i];
        if (name === 'href' || (name === 'class' && !showsStars(value))) continue;
        if (name === 'id' || (name === 'name' && tag === 'a'))
          anchors = plus(anchors, new DomAttribute(template, node, 'id', attribute(page, node, 'id') ?? value, isOwn));
        else if (isScripted(name))
          links = links.at(-1)?.from !== node && hrefOf(page, node) ? plus(links, linkAt(node)) : links;
        else if (name === 'itemprop') itemProperties = plus(itemProperties, node);
        else if (name === 'data-bg' || (name === 'style' && value.includes('url(')))
          pictures = plus(pictures, new DomPicture(template, node));
        else if (name.length > 6 && IS_KEY.has(name))
          keys = plus(keys, new DomAttribute(template, node, name, value, isOwn));
        else if (value !== '' && describes(name, value))
          described = plus(described, new DomAttribute(template, node, name, value, isOwn));
      }
    }
  }
  // `<a href="…"><div class="card">…</div></a>`, where the record is the card.
  const parent = page.parent[from];
  if (links.length === 0 && page.name[parent] === 'a' && attribute(page, parent, 'href')) links = [linkAt(parent)];
  const className = attribute(page, from, 'class') ?? '';
  return {
    from,
    cells,
    links,
    pictures,
    attributes: described,
    anchors,
    keys,
    className,
    replyTo,
    nodes,
    itemProperties,
  };
}
