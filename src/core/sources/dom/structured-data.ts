// What a thing says of itself, in schema.org's words, whether JSON-LD or microdata wrote it.
import { decodeHTMLStrict } from 'entities/decode';
import { attribute, contains, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { StructuredData, StructuredField } from '../../table/table.ts';
import { absolute } from '../../text/addresses.ts';
import { squashed, wordSet } from '../../text/words.ts';
import { TYPED_FIELDS, type TypedField } from '../../typed-fields.ts';
import { parsedJson } from '../json/payload.ts';
import { type DomMetadata, rawTextOf } from './metadata.ts';

export type Thing = Record<string, unknown>;
/** Gives the thing that a bare `@id` stands for. */
export type Resolver = (thing: Thing) => Thing;

export const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;
const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value.slice(0, MOST_VALUES) : value === undefined ? [] : [value];
export const typeOf = (thing: Thing): string =>
  listOf(thing['@type'])
    .filter((type) => typeof type === 'string')
    .join(' ');

const MOST_VALUES = 100;
const LONGEST_VALUE = 2000;
const FORMER = /Strikethrough|ListPrice|MSRP|SRP/;
const REGULAR = /RegularPrice/;
const SALE = /SalePrice/;
const CHARGE = /DeliveryCharge|PaymentCharge|Installment|Subscription|Downpayment|Fee/;

/** The properties of the thing itself that give each field, the first choice first. */
const PROPERTIES = Object.entries({ ...TYPED_FIELDS, end: { type: 'date', properties: ['endDate'] } }).filter(
  ([, { properties }]) => properties,
) as [StructuredField, Required<TypedField>][];

export function dataOf(thing: Thing, resolve: Resolver = (same) => same): StructuredData {
  const thingsAt = (owner: Thing, property: string): Thing[] => listOf(owner[property]).filter(isThing).map(resolve);
  const textAt = (owner: Thing | undefined, property: string, inner = ['name']): string | undefined => {
    let value = listOf(owner?.[property]).at(0);
    if (isThing(value)) {
      const about = resolve(value);
      value = listOf(['@value', ...inner].map((key) => about[key]).find((found) => found !== undefined)).at(0);
    }
    const text = typeof value === 'number' || typeof value === 'string' ? String(value).trim() : '';
    return text === '' || text.length > LONGEST_VALUE ? undefined : text.includes('&') ? decodeHTMLStrict(text) : text;
  };

  const isRestricted = (one: Thing): boolean =>
    listOf(one.validForMemberTier ?? undefined).length > 0 || Number(textAt(one, 'eligibleQuantity', ['minValue'])) > 1;
  const amountIn = (one: Thing | undefined): string | undefined =>
    textAt(one, 'price') ?? textAt(one, 'lowPrice') ?? textAt(one, 'minPrice');
  const kindOf = (one: Thing): string => `${typeOf(one)} ${textAt(one, 'priceType', ['@id'])}`;
  const pricesOf = (offer: Thing): Thing[] =>
    [offer, ...thingsAt(offer, 'priceSpecification')].filter((one) => amountIn(one) && !CHARGE.test(kindOf(one)));
  const openPricesOf = (offer: Thing): Thing[] =>
    isRestricted(offer) ? [] : pricesOf(offer).filter((one) => !isRestricted(one));

  const offers = [thing, ...thingsAt(thing, 'hasVariant')].flatMap((one) => thingsAt(one, 'offers'));
  // A price for members, or for those who buy several, counts only where there is no other.
  const hasOpenPrice = [thing, ...offers].some((offer) => openPricesOf(offer).length > 0);
  const offerOf = (offer: Thing): StructuredData => {
    const specifications = hasOpenPrice ? openPricesOf(offer) : pricesOf(offer);
    const ofKind = (kind: RegExp): Thing | undefined => specifications.find((one) => kind.test(kindOf(one)));
    const current = specifications.filter((one) => !FORMER.test(kindOf(one)));
    const paid = ofKind(SALE) ?? current.find((one) => !REGULAR.test(kindOf(one))) ?? current.at(0);
    // Beside a sale price, the offer's own price may be the regular one.
    const regular = [ofKind(REGULAR), paid === ofKind(SALE) ? offer : undefined].find(
      (one) => Number(amountIn(one)) > Number(amountIn(paid)),
    );
    return {
      id: textAt(offer, 'sku'),
      price: amountIn(paid),
      max: textAt(paid, 'highPrice') ?? textAt(paid, 'maxPrice'),
      regularPrice: amountIn(regular ?? ofKind(FORMER)),
      currency: textAt(paid, 'priceCurrency') ?? textAt(offer, 'priceCurrency'),
      availability: textAt(offer, 'availability', ['@id']),
      organization: textAt(offer, 'seller'),
    };
  };
  const isOut = ({ availability = '' }: StructuredData): number =>
    +/OutOfStock|SoldOut|Discontinued/i.test(availability);
  const amountOf = ({ price }: StructuredData): number => Number(price) || Number.MAX_VALUE;
  const [cheapest] = (offers.length > 0 ? offers : [thing])
    .map(offerOf)
    .sort((a, b) => isOut(a) - isOut(b) || amountOf(a) - amountOf(b));

  const [rating] = [...thingsAt(thing, 'aggregateRating'), ...thingsAt(thing, 'reviewRating'), thing];
  const place = [...thingsAt(thing, 'jobLocation'), ...thingsAt(thing, 'location'), thing][0];
  const address = thingsAt(place, 'address').at(0);
  const lines = [
    place === thing ? textAt(thing, 'location') : textAt(place, 'name'),
    ...(address
      ? ['streetAddress', 'addressLocality', 'addressRegion'].map((part) => textAt(address, part))
      : [textAt(place, 'address')]),
  ];
  const structured: StructuredData = {
    ...cheapest,
    rating: textAt(rating, 'ratingValue'),
    best: textAt(rating, 'bestRating'),
    reviews: textAt(rating, 'reviewCount') ?? textAt(rating, 'ratingCount'),
    location: [...new Set(lines)].filter(Boolean).join(', ') || undefined,
  };
  for (const [field, { type, properties }] of PROPERTIES) {
    const inner = type === 'address' ? ['url', 'contentUrl'] : undefined;
    structured[field] = properties.map((name) => textAt(thing, name, inner)).find(Boolean) ?? structured[field];
  }
  return Object.fromEntries(Object.entries(structured).filter(([, value]) => value !== undefined));
}

/** Things that describe the page, the site or another thing, whatever their address. */
const NOT_RECORDS =
  /^$|\b(?:Web(?:Site|Page)|CollectionPage|SiteNavigationElement|ImageObject|Brand|ItemList|\w*Rating)\b/;
/** The properties whose things are parts of their owner. */
const PARTS = wordSet(
  'offers author review reviews brand publisher seller organizer hiringOrganization location jobLocation',
);

/** An escape, a quote, control characters, or a comma before a closing bracket. */
const MAY_BE_FAULT = /\\u[\da-fA-F]{4}|\\[^\p{Cc}]?|"|\p{Cc}+|,(?=\s*[\]}])/gu;
const VALID_ESCAPE = /^\\(?:["\\/bfnrt]|u.)/;

/** Without the faults that a site's templates leave in JSON, or the comment or CDATA that they put round it. */
function mended(source: string): string {
  const text = source.replace(/<!\[CDATA\[|\]\]>/g, '');
  let inString = false;
  return text
    .slice(text.search(/[[{]/), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1)
    .replace(MAY_BE_FAULT, (token) => {
      if (token === '"') inString = !inString;
      if (token === '"' || VALID_ESCAPE.test(token)) return token;
      if (token === ',') return inString ? token : '';
      return token === "\\'" ? "'" : token[0] === '\\' ? `\\${token}` : ' ';
    });
}

/** The value of a JSON-LD script, or undefined where it is broken beyond repair. */
export const linkedDataIn = (source: string): unknown => parsedJson(source) ?? parsedJson(mended(source));

/** The things that may be records, and all things by their `@id`. */
function thingsIn(documents: unknown[]): { things: Thing[]; byId: Map<unknown, Thing> } {
  const things: Thing[] = [];
  const byId = new Map<unknown, Thing>();
  const open = documents.filter(isThing).map((thing) => ({ thing, isPart: false }));
  for (let next = open.pop(); next; next = open.pop()) {
    const { thing, isPart } = next;
    const type = typeOf(thing);
    if (type === 'BreadcrumbList') continue;
    if (type !== '' && thing['@id'] !== undefined) byId.set(thing['@id'], thing);
    if (isThing(thing.itemOffered)) things.push({ url: thing.url, offers: thing, ...thing.itemOffered });
    else if (isThing(thing.item) && thing.url !== undefined) things.push({ url: thing.url, ...thing.item });
    else if (!isPart && !NOT_RECORDS.test(type) && !isThing(thing.item)) things.push(thing);
    for (const key in thing) {
      const value = thing[key];
      if (isThing(value)) open.push({ thing: value, isPart: isPart || PARTS.has(key) });
    }
  }
  return { things, byId };
}

export const isLinkedData = (page: Page, script: number): boolean =>
  /^\s*application\/ld\+json\s*(?:;|$)/i.test(attribute(page, script, 'type') ?? '');

/** The things of a page's JSON-LD that may be records. */
export function linkedThingsOf(page: Page, scripts: readonly number[]): { things: Thing[]; resolve: Resolver } {
  const own = scripts.filter((script) => isLinkedData(page, script));
  const { things, byId } = thingsIn(own.map((script) => linkedDataIn(rawTextOf(page, script))));
  return { things, resolve: (thing) => (thing['@type'] === undefined && byId.get(thing['@id'])) || thing };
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
    const { things, resolve } = linkedThingsOf(page, scripts);
    const variants = new Set(things.flatMap(({ hasVariant }) => hasVariant ?? []));
    for (const thing of things) {
      const structured = dataOf(thing, resolve);
      const id = thing.item ?? thing['@id'];
      if (typeof id === 'string' && !id.includes('#')) structured.url ??= id;
      const address = absolute(structured.url, base);
      // A review often has the address and the name of what it is about, and a variant those of its group.
      const isReview = /Review/.test(typeOf(thing));
      if (isReview && (thing.itemReviewed !== undefined || !address?.includes('#'))) continue;
      if (address && !(variants.has(thing) && this.byAddress.has(address))) file(this.byAddress, address, structured);
      if (structured.title && !variants.has(thing)) file(this.byTitle, squashed(structured.title), structured);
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

/** In nodes. It keeps properties that stand inside each other from each being read whole. */
const LARGEST_PROPERTY = 16;
const ADDRESS = /^(?:url|image|thumbnailUrl|contentUrl|availability|priceType|validForMemberTier)$/;
/** The properties by which a list holds its record. */
const HOLDS_RECORD = /^(?:item|itemListElement|itemOffered)$/;

function propertyValue(page: Page, node: number, property: string): string | undefined {
  const given = attribute(page, node, 'content') ?? attribute(page, node, 'datetime') ?? attribute(page, node, 'value');
  if (given !== undefined) return given;
  if (ADDRESS.test(property) && (property !== 'availability' || attribute(page, node, 'href')))
    return attribute(page, node, 'href');
  return page.end[node] - node <= LARGEST_PROPERTY && property !== 'description'
    ? visibleText(page, [node])
    : undefined;
}

/** `properties` are the elements of a record's `nodes` that have an `itemprop`. */
export function microdataOf(page: Page, nodes: readonly number[], properties: readonly number[]): Thing {
  const record: Thing = Object.create(null);
  const open: { node: number; thing: Thing }[] = [];
  for (const node of properties) {
    while (open.length > 0 && !contains(page, open[open.length - 1].node, node)) open.pop();
    const owner = open.at(-1)?.thing ?? record;
    const names = (attribute(page, node, 'itemprop') as string).trim().split(/\s+/, 4);
    const isItem = attribute(page, node, 'itemscope') !== undefined;
    if (isItem && (nodes.includes(node) || HOLDS_RECORD.test(names[0]))) continue;
    const thing: Thing | undefined = isItem ? Object.create(null) : undefined;
    if (thing) {
      thing['@type'] = attribute(page, node, 'itemtype');
      open.push({ node, thing });
    }
    for (const name of names) {
      const value = thing ?? propertyValue(page, node, name);
      if (!value) continue;
      owner[name] ??= [];
      if (Array.isArray(owner[name])) owner[name].push(value);
    }
  }
  return record;
}
