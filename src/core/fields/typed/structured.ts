// What JSON-LD and microdata state about a record, in schema.org's words.

import { attribute, contains, NONE, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { hasTooManyContainers } from '../../json-size.ts';
import { squashed } from '../../text/words.ts';
import { type Facts, sourceOf } from '../page/facts.ts';
import { absolute } from '../page/links.ts';
import type { Parts } from './parts.ts';

export type Stated = Partial<
  Record<'id' | 'title' | 'url' | 'image' | 'price' | 'max' | 'currency' | 'availability' | 'date' | 'author', string>
>;

const FIELD_OF_PROPERTY = new Map<string, keyof Stated>([
  ['sku', 'id'],
  ['productID', 'id'],
  ['name', 'title'],
  ['headline', 'title'],
  ['url', 'url'],
  ['image', 'image'],
  ['thumbnailUrl', 'image'],
  ['price', 'price'],
  ['lowPrice', 'price'],
  ['highPrice', 'max'],
  ['priceCurrency', 'currency'],
  ['availability', 'availability'],
  ['datePublished', 'date'],
  ['datePosted', 'date'],
  ['dateCreated', 'date'],
  ['startDate', 'date'],
  ['uploadDate', 'date'],
  ['author', 'author'],
]);
const OFFER_FIELDS: ReadonlySet<keyof Stated> = new Set(['id', 'price', 'max', 'currency', 'availability']);
const LONGEST_STATEMENT = 2000;
/** In nodes. It keeps properties that stand inside each other from each being read whole. */
const LARGEST_STATEMENT = 16;
/** Things that describe the page or the site, whatever their address. */
const NOT_RECORDS = /^(?:BreadcrumbList|WebSite|WebPage|CollectionPage|SiteNavigationElement|ImageObject|Brand)$/;

/** Of microdata. A `name` inside a nested item, such as the brand, is not the record's. */
export function statedIn(page: Page, nodes: readonly number[], { properties }: Parts): Stated {
  const stated: Stated = {};
  let nested = NONE;
  let nestedAs = '';
  for (const node of properties) {
    const property = (attribute(page, node, 'itemprop') as string).trim().split(' ', 1)[0];
    const isNested = nested !== NONE && contains(page, nested, node);
    const isItem = attribute(page, node, 'itemscope') !== undefined;
    if (isItem && !isNested && !nodes.includes(node) && property !== 'item' && property !== 'itemListElement') {
      [nested, nestedAs] = [node, property];
    }
    let field = FIELD_OF_PROPERTY.get(property);
    if (isNested && nestedAs === 'author') field = property === 'name' ? 'author' : undefined;
    else if (isNested && !(nestedAs === 'offers' && field && OFFER_FIELDS.has(field))) continue;
    if (!field || isItem || stated[field] !== undefined) continue;
    const isAddress = field === 'url' || field === 'image' || field === 'availability';
    const given = attribute(page, node, 'content') ?? attribute(page, node, isAddress ? 'href' : 'datetime');
    const hasText = field !== 'url' && field !== 'image' && page.end[node] - node <= LARGEST_STATEMENT;
    const value = given ?? (hasText ? visibleText(page, [node]) : '');
    if (value.trim() !== '' && value.length <= LONGEST_STATEMENT) stated[field] = value.trim();
  }
  return stated;
}

type Thing = Record<string, unknown>;
const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);
const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;

function statedBy(thing: Thing): Stated {
  const stated: Stated = {};
  const offer = firstOf(thing.offers);
  for (const [property, field] of FIELD_OF_PROPERTY) {
    let value = firstOf(thing[property] ?? (isThing(offer) && field !== 'title' ? offer[property] : undefined));
    if (isThing(value)) value = field === 'author' ? value.name : value.url;
    if (typeof value === 'number' || (typeof value === 'string' && value !== '')) stated[field] ??= String(value);
  }
  const address = thing.item ?? thing['@id'];
  if (typeof address === 'string' && !address.includes('#')) stated.url ??= address;
  return stated;
}

function thingsIn(source: string): Thing[] {
  if (hasTooManyContainers(source)) return [];
  const open: unknown[] = [];
  try {
    open.push(JSON.parse(source));
  } catch {
    // Broken JSON-LD is common, and the records stand without it.
  }
  const things: Thing[] = [];
  while (open.length > 0) {
    const value = open.pop();
    if (!isThing(value)) continue;
    const type = firstOf(value['@type']);
    if (type === 'BreadcrumbList') continue;
    if (typeof type === 'string' && !NOT_RECORDS.test(type) && !isThing(value.item)) things.push(value);
    if (value.offers === undefined)
      for (const key in value) if (key !== 'author' && isThing(value[key])) open.push(value[key]);
  }
  return things;
}

/** Two things under one key add up, unless they disagree: then the key finds neither. */
function file(things: Map<string, Stated | null>, key: string, stated: Stated): void {
  const known = things.get(key);
  const differ = (field: keyof Stated): boolean =>
    !!known?.[field] && !!stated[field] && known[field] !== stated[field];
  things.set(key, known === null || differ('price') || differ('date') || differ('id') ? null : { ...known, ...stated });
}

/** The page's JSON-LD things, found by a record's address or else by its title. */
export class LinkedData {
  private readonly byAddress = new Map<string, Stated | null>();
  private readonly byTitle = new Map<string, Stated | null>();

  constructor(page: Page, { scripts, base }: Facts) {
    for (const script of scripts) {
      if (attribute(page, script, 'type')?.toLowerCase() !== 'application/ld+json') continue;
      for (const stated of thingsIn(sourceOf(page, script)).map(statedBy)) {
        const address = absolute(stated.url, base);
        if (address) file(this.byAddress, address, stated);
        if (stated.title) file(this.byTitle, squashed(stated.title), stated);
      }
    }
  }

  about(url: string | null, title: string | null): Stated | undefined {
    if (this.byAddress.size + this.byTitle.size === 0) return undefined;
    const exact = url && this.byAddress.get(url);
    if (exact) return exact;
    const named = title ? this.byTitle.get(squashed(title)) : undefined;
    // The same name at another address is another thing, such as the product in another size.
    const slug = (address: string): string | undefined => address.split(/[?#]/, 1)[0].split('/').findLast(Boolean);
    return named && (!url || !named.url || slug(url) === slug(named.url)) ? named : undefined;
  }
}
