// What a thing says of itself, in schema.org's words, whether JSON-LD or microdata wrote it.

import { decodeHTMLStrict } from 'entities/decode';
import type { StructuredData, StructuredField } from '../../../table/table.ts';
import { TYPED_FIELDS, type TypedField } from '../../../typed-fields.ts';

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
