// What a record holds beside its text.
import { attribute, type Page, TEXT } from '../../page/page.ts';

export interface Parts {
  readonly links: number[];
  /** `img` and `noscript` elements, and those with a background picture. */
  readonly pictures: number[];
  readonly times: number[];
  /** Elements with an `id`, and anchors with a `name`. */
  readonly anchors: number[];
  /** Elements with a `data-` attribute that holds a key. */
  readonly keyed: number[];
  /** Elements with an `itemprop`. */
  readonly properties: number[];
}

/** The most telling first. */
export const KEY_ATTRIBUTES: readonly string[] =
  'sku product-sku asin product-id productid pid item-id itemid post-id postid comment-id commentid answerid questionid message-id topic-id listing-id job-id id'
    .split(' ')
    .map((name) => `data-${name}`);
const IS_KEY = new Set(KEY_ATTRIBUTES);

export function partsOf(page: Page, nodes: readonly number[]): Parts {
  const parts: Parts = { links: [], pictures: [], times: [], anchors: [], keyed: [], properties: [] };
  for (const top of nodes) {
    for (let node = top; node < page.end[top]; node++) {
      const tag = page.name[node];
      if (tag === TEXT) continue;
      if (tag === 'a') parts.links.push(node);
      else if (tag === 'img' || tag === 'noscript') parts.pictures.push(node);
      else if (tag === 'svg') {
        node = page.end[node] - 1;
        continue;
      }
      const attributes = page.attributes[node];
      for (let i = 0; i < attributes.length; i++) {
        const { name, value } = attributes[i];
        if (name === 'class' || name === 'href') continue;
        if (name === 'id' || (name === 'name' && tag === 'a')) parts.anchors.push(node);
        else if (name === 'itemprop') parts.properties.push(node);
        else if (name === 'datetime') parts.times.push(node);
        else if (name === 'data-bg' || (name === 'style' && value.includes('url('))) parts.pictures.push(node);
        else if (name.length > 6 && IS_KEY.has(name)) parts.keyed.push(node);
      }
    }
  }
  // `<a href="…"><div class="card">…</div></a>`, where the record is the card.
  const parent = page.parent[nodes[0]];
  if (parts.links.length === 0 && page.name[parent] === 'a' && attribute(page, parent, 'href'))
    parts.links.push(parent);
  return parts;
}
