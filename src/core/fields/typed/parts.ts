// What a record holds beside its text.
import { attribute, type Page, TEXT } from '../../dom/page.ts';

export interface Parts {
  readonly links: readonly number[];
  /** `img` and `noscript` elements, and those with a background picture. */
  readonly pictures: readonly number[];
  readonly times: readonly number[];
  /** Elements with an `id`, and anchors with a `name`. */
  readonly anchors: readonly number[];
  /** Elements with a `data-` attribute that holds a key. */
  readonly keyed: readonly number[];
  /** Elements with an `itemprop`. */
  readonly properties: readonly number[];
}

/** The most telling first. */
export const KEY_ATTRIBUTES: readonly string[] =
  'sku product-sku asin product-id productid pid item-id itemid post-id postid comment-id commentid answerid questionid message-id topic-id listing-id job-id id'
    .split(' ')
    .map((name) => `data-${name}`);
const IS_KEY = new Set(KEY_ATTRIBUTES);

/** Most lists are empty, and a page may have a million of them. */
const EMPTY: readonly number[] = [];

export function partsOf(page: Page, nodes: readonly number[]): Parts {
  const parts = { links: EMPTY, pictures: EMPTY, times: EMPTY, anchors: EMPTY, keyed: EMPTY, properties: EMPTY };
  const add = (part: keyof Parts, node: number): void => {
    if (parts[part] === EMPTY) parts[part] = [node];
    else (parts[part] as number[]).push(node);
  };
  for (const top of nodes) {
    for (let node = top; node < page.end[top]; node++) {
      const tag = page.name[node];
      if (tag === TEXT) continue;
      if (tag === 'a') add('links', node);
      else if (tag === 'img' || tag === 'noscript') add('pictures', node);
      else if (tag === 'svg') {
        node = page.end[node] - 1;
        continue;
      }
      const attributes = page.attributes[node];
      for (let i = 0; i < attributes.length; i++) {
        const { name, value } = attributes[i];
        if (name === 'class' || name === 'href') continue;
        if (name === 'id' || (name === 'name' && tag === 'a')) add('anchors', node);
        else if (name === 'itemprop') add('properties', node);
        else if (name === 'datetime') add('times', node);
        else if (name === 'data-bg' || (name === 'style' && value.includes('url('))) add('pictures', node);
        else if (name.length > 6 && IS_KEY.has(name)) add('keyed', node);
      }
    }
  }
  // `<a href="…"><div class="card">…</div></a>`, where the record is the card.
  const parent = page.parent[nodes[0]];
  if (parts.links.length === 0 && page.name[parent] === 'a' && attribute(page, parent, 'href')) add('links', parent);
  return parts;
}
