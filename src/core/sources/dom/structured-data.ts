// What JSON-LD and microdata say of a record, in schema.org's words.

import { attribute, contains, NONE, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { hasTooManyContainers } from '../../json-size.ts';
import { absolute } from '../../text/addresses.ts';
import { squashed } from '../../text/words.ts';
import type { StructuredData } from '../table.ts';
import { type DomMetadata, rawTextOf } from './metadata.ts';

const FIELD_OF_PROPERTY = new Map<string, keyof StructuredData>([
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
const OFFER_FIELDS: ReadonlySet<keyof StructuredData> = new Set(['id', 'price', 'max', 'currency', 'availability']);
const LONGEST_PROPERTY = 2000;
/** In nodes. It keeps properties that stand inside each other from each being read whole. */
const LARGEST_PROPERTY = 16;
/** Things that describe the page or the site, whatever their address. */
const NOT_RECORDS = /^(?:BreadcrumbList|WebSite|WebPage|CollectionPage|SiteNavigationElement|ImageObject|Brand)$/;

/** A `name` inside a nested item, such as the brand, is not the record's. */
export function microdataOf(page: Page, nodes: readonly number[], properties: readonly number[]): StructuredData {
  const structured: StructuredData = {};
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
    if (!field || isItem || structured[field] !== undefined) continue;
    const isAddress = field === 'url' || field === 'image' || field === 'availability';
    const given = attribute(page, node, 'content') ?? attribute(page, node, isAddress ? 'href' : 'datetime');
    const hasText = field !== 'url' && field !== 'image' && page.end[node] - node <= LARGEST_PROPERTY;
    const value = given ?? (hasText ? visibleText(page, [node]) : '');
    if (value.trim() !== '' && value.length <= LONGEST_PROPERTY) structured[field] = value.trim();
  }
  return structured;
}

type Thing = Record<string, unknown>;
const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);
const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;

function dataOf(thing: Thing): StructuredData {
  const structured: StructuredData = {};
  const offer = firstOf(thing.offers);
  for (const [property, field] of FIELD_OF_PROPERTY) {
    let value = firstOf(thing[property] ?? (isThing(offer) && field !== 'title' ? offer[property] : undefined));
    if (isThing(value)) value = field === 'author' ? value.name : value.url;
    if (typeof value === 'number' || (typeof value === 'string' && value !== '')) structured[field] ??= String(value);
  }
  const address = thing.item ?? thing['@id'];
  if (typeof address === 'string' && !address.includes('#')) structured.url ??= address;
  return structured;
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
function file(things: Map<string, StructuredData | null>, key: string, structured: StructuredData): void {
  const known = things.get(key);
  const differ = (field: keyof StructuredData): boolean =>
    !!known?.[field] && !!structured[field] && known[field] !== structured[field];
  things.set(
    key,
    known === null || differ('price') || differ('date') || differ('id') ? null : { ...known, ...structured },
  );
}

/** The page's JSON-LD things, found by a record's address or else by its title. */
export class LinkedData {
  private readonly byAddress = new Map<string, StructuredData | null>();
  private readonly byTitle = new Map<string, StructuredData | null>();

  constructor(page: Page, { scripts, base }: DomMetadata) {
    for (const script of scripts) {
      if (attribute(page, script, 'type')?.toLowerCase() !== 'application/ld+json') continue;
      for (const structured of thingsIn(rawTextOf(page, script)).map(dataOf)) {
        const address = absolute(structured.url, base);
        if (address) file(this.byAddress, address, structured);
        if (structured.title) file(this.byTitle, squashed(structured.title), structured);
      }
    }
  }

  about(url: string | null, title: string | null): StructuredData | undefined {
    if (this.byAddress.size + this.byTitle.size === 0) return undefined;
    const exact = url && this.byAddress.get(url);
    if (exact) return exact;
    const named = title ? this.byTitle.get(squashed(title)) : undefined;
    // The same name at another address is another thing, such as the product in another size.
    const slug = (address: string): string | undefined => address.split(/[?#]/, 1)[0].split('/').findLast(Boolean);
    return named && (!url || !named.url || slug(url) === slug(named.url)) ? named : undefined;
  }
}
