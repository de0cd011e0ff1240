// Synthetic records, with their keys spelt in the many ways that APIs spell them. Few pages of a corpus hold their list as
// JSON, and those label only what they show.

import { wordsOf } from '../../../sources/json/keywords.ts';
import type { Container } from '../../../sources/json/payload.ts';
import type { StructuredField as KeyRole } from '../../../table/table.ts';
import { capitalised, type Dice } from '../../made-up/dice.ts';

export const KINDS = ['product', 'article', 'post', 'job', 'event', 'thing'] as const;
export type SyntheticKind = (typeof KINDS)[number];

export interface SyntheticRecord {
  readonly value: Container;
  /** By role: the paths that have it, with dots between their keys. */
  readonly roles: Map<KeyRole, string[]>;
  readonly title: string;
}

/** A key's path, its value for a record, and the role that it has there. */
type Entry = readonly [path: string, value: unknown, role?: KeyRole];
type Part = (index: number) => readonly Entry[];

const TITLES: Record<SyntheticKind, string> = {
  product:
    'title|title|name|name|name|productName|productTitle|displayName|itemName|copy.title|name.en|label|bezeichnung|variants.0.name',
  article: 'title|title|title|headline|headline|name|heading|title.rendered|title.text|subject|articleTitle|titel',
  post: 'subject|title',
  job: 'title|title|jobTitle|name|position|text|positionName|role',
  event: 'title|name|name|eventName|eventTitle|headline|summary',
  thing: 'name|name|name|title|title|fullName|displayName|label|nom|nombre|propertyName|caseName',
};
const URLS =
  'url|url|url|url|link|link|href|permalink|path|uri|canonicalUrl|productUrl|pdpUrl|detailUrl|webUrl|htmlUrl|absoluteUrl|link.href|links.self|url.path|onlineStoreUrl|seo.url|seoUrl|jobUrl|shareUrl';
const IMAGES =
  'image|image|image|imageUrl|imageUrl|img|thumbnail|thumbnailUrl|thumb|photo|picture|cover|coverImage|featuredImage|featuredImage.url|featuredImage.node.sourceUrl|image.url|image.src|images.0.url|images.0.src|images.0|media.0.url|mainImage.url|primaryImage|poster|imageLink|photos.0.href|thumbnail.url|heroImage.fields.file.url|images.edges.0.node.url|urlToImage';
/** Each is a price, and the former price that goes with it. */
const PRICES =
  'price compareAtPrice|price originalPrice|price oldPrice|price listPrice|price wasPrice|price regularPrice|price msrp|price rrp|price priceBefore|currentPrice previousPrice|currentPrice fullPrice|finalPrice basePrice|salePrice price|salePrice regularPrice|salePrice listPrice|specialPrice price|discountedPrice price|sellingPrice mrp|offerPrice price|price.current price.was|price.current.value price.previous.value|price.value oldPrice.value|price.amount compareAtPrice.amount|price.amount listPrice.amount|price.sale price.regular|prices.currentPrice prices.initialPrice|prices.price.value prices.retailPrice.value|prices.price prices.regularPrice|pricing.now pricing.was|priceRange.minVariantPrice.amount compareAtPriceRange.minVariantPrice.amount|priceRange.minimumPrice.finalPrice.value priceRange.minimumPrice.regularPrice.value|variants.0.price variants.0.compareAtPrice|variants.0.price.amount variants.0.compareAtPrice.amount|offers.price offers.listPrice|priceMin compareAtPriceMin|minPrice strikePrice|priceCents oldPriceCents|priceInCents listPriceInCents|price.centAmount listPrice.centAmount|displayPrice.min displayPrice.compareAt|cost originalCost|amount originalAmount|unitPrice listPrice|preis alterPreis|rent previousRent';
const DATES: Partial<Record<SyntheticKind, string>> = {
  event: 'date|startDate|start|startsAt|startTime|dates.start.dateTime|start.local|eventDate|begin|datetime|when',
};
const PUBLISHED =
  'date|date|publishedAt|publishedAt|published|publishDate|datePublished|pubDate|createdAt|createdAt|created|createdUtc|postedAt|datePosted|posted|timestamp|time|releaseDate|firstPublishedAt|dates.published|displayDate|datum';
const SUMMARIES =
  'description|description|description|summary|excerpt|excerpt.rendered|snippet|teaser|abstract|dek|shortDescription|bodyHtml|body|body|overview|intro|standfirst|content|text|descriptionHtml';
const MESSAGES =
  'body|text|content|content|message|comment|cooked|bodyHtml|content.rendered|html|reviewText|commentText';
const AUTHORS =
  'author|author|author.name|author.name|authorName|authors.0.name|authors.0|byline|user.name|user.username|username|userName|by|creator|author.displayName|author.node.name|user.login|owner.login|postedBy|reviewer|author.fullName';
const BRANDS = 'brand|brand|brand.name|brandName|vendor|vendor|manufacturer|manufacturer.name|make|brand.title|marke';
const ORGANIZATIONS =
  'company|company|company.name|companyName|employer|employer.name|employerName|organization|organization.name|hiringOrganization.name|company.displayName';
const HOSTS =
  'organizer|organizer.name|host|host.name|organiser|publisher|publisher.name|seller|seller.name|sellerName|merchant.name|shopName|source.name';
const PLACES =
  'location|location|location|location.name|location.city|city|venue|venue.name|venueName|address|address.city|place|locationName|locations.0|locations.0.name|jobLocation|categories.location|location.displayName|formattedAddress|ort';
/** Each is a score, and its count. */
const RATINGS =
  'rating reviewCount|rating reviews|rating numReviews|rating ratingCount|averageRating totalReviews|avgRating reviewsCount|stars reviews|rating.value rating.count|rating.average rating.count|rating.rate rating.count|reviews.rating reviews.count|reviews.average reviews.total|reviewSummary.averageRating reviewSummary.numberOfReviews|aggregateRating.ratingValue aggregateRating.reviewCount|ratingValue ratingsTotal|voteAverage voteCount|starRating userRatingsTotal|reviewScore reviewCount';
const IDS = 'id|id|id|id|_id|uuid|productId|itemId|objectID|sku|sku|code|postId|jobId|pk|key';

const isoOf = (dice: Dice): string => new Date(dice.between(1.5e9, 1.8e9) * 1000).toISOString();
const slugOf = (dice: Dice): string => dice.words(2, 4).toLowerCase().replaceAll(' ', '-');
const pictureOf = (dice: Dice): string => `https://cdn.example.com/${dice.word()}/${dice.between(1, 1e6)}.jpg`;
const sentencesOf = (dice: Dice, most: number): string =>
  Array.from({ length: dice.between(1, most) }, () => `${dice.words(4, 14, 0.1)}.`).join(' ');

function dateMaker(dice: Dice): () => string | number {
  return dice.pick([
    () => isoOf(dice),
    () => isoOf(dice),
    () => isoOf(dice).slice(0, 10),
    () => Date.parse(isoOf(dice)),
    () => Date.parse(isoOf(dice)) / 1000,
    () => new Date(isoOf(dice)).toUTCString().slice(5, 16),
  ]);
}

function priceParts(dice: Dice): Part {
  const [paid, former] = dice.oneOf(PRICES).split(' ');
  const written = (amount: number): string => `$${amount.toFixed(2)}`;
  const inCents = (amount: number): number => Math.round(amount * 100);
  const form = /cent/i.test(paid)
    ? inCents
    : dice.pick([Number, Number, Math.round, inCents, written, (amount: number) => amount.toFixed(2)]);
  const [saleShare, isRepeated] = [dice.pick([0, 0, 0.3, 0.3, 1]), dice.chance(0.3)];
  const isSaleOnly = /^(?:sale|special|discounted|offer)Price$|sale$/.test(paid) && !isRepeated;
  const stem = paid.includes('.') ? paid.replace(/[^.]*$/, '') : '';
  const currency = dice.chance(0.5) && `${stem}${dice.oneOf('currency|currency|currencyCode|priceCurrency')}`;
  const twin =
    dice.chance(0.25) &&
    (stem ? `${stem}formatted` : dice.oneOf('formattedPrice|priceText|displayPrice|priceFormatted|priceLabel'));
  const highest = /min/i.test(paid) && paid.replace('min', 'max').replace('Min', 'Max');
  const extra =
    dice.chance(0.4) &&
    dice.oneOf(
      'shippingPrice|discount|savings|pricePerUnit|taxAmount|discountPercentage|shipping.cost|installmentPrice|memberPrice',
    );
  const amounts = dice.pool(() => dice.between(5, 300) - 0.01, dice.pick([1, 3, 30, 30]));
  const code = dice.oneOf('USD|EUR|GBP|CAD');
  return () => {
    const amount = amounts();
    const isOnSale = dice.chance(saleShare);
    const entries: Entry[] =
      isSaleOnly && !isOnSale ? [[former, form(amount), 'price']] : [[paid, form(amount), 'price']];
    if (isOnSale) entries.push([former, form(amount + Math.round(amount / 4) + 1), 'regularPrice']);
    else if (isRepeated && saleShare > 0) entries.push([former, form(amount), 'price']);
    if (currency) entries.push([currency, code, 'currency']);
    if (twin) entries.push([twin, written(amount), 'price']);
    if (highest) entries.push([highest, form(amount * dice.pick([1, 1.5]))]);
    if (extra) entries.push([extra, form(amount / dice.between(2, 9))]);
    return entries;
  };
}

/** Keys that have no role, and look as if they had. */
function decoysOf(dice: Dice): [paths: string, make: () => unknown][] {
  const name = (): string => dice.words(1, 2);
  return [
    ['slug|handle|urlKey|alias', () => slugOf(dice)],
    [
      'category|category.name|categories.0.name|productType|type|section.title|tags.0|tags.0.name|department|genre',
      dice.pool(name, 4),
    ],
    [
      'color|colorName|variants.0.title|options.0.name|size|material|badge.label|badges.0.text|status|employmentType|level',
      dice.pool(name, 4),
    ],
    [
      'image.alt|imageAlt|seo.title|metaTitle|imageTitle|photoCaption|subtitle|kicker|variantName|fileName',
      () => dice.words(2, 6, 0.5),
    ],
    [
      'seo.description|metaDescription|image.caption|author.bio|shippingText|disclaimer|category.description',
      () => sentencesOf(dice, 1),
    ],
    [
      'category.url|author.url|brandUrl|addToCartUrl|apiUrl|commentsUrl|videoUrl|companyUrl|user.profileUrl|reviewsUrl',
      () => `/${dice.word()}/${slugOf(dice)}`,
    ],
    [
      'author.avatar|avatarUrl|hoverImage|icon|brandLogo|badge.image|swatches.0.image|user.picture|secondaryImage.url',
      () => pictureOf(dice),
    ],
    [
      'position|index|rank|views|likes|weight|width|commentCount|replyCount|score|points|readingTime|duration|bedrooms|year',
      () => dice.between(1, dice.pick([5, 10, 2000])),
    ],
    [
      'categoryId|authorId|parentId|brandId|variants.0.id|image.id|userId|threadId|category.id',
      () => dice.between(1, 2e9),
    ],
    ['isNew|featured|onSale|isSponsored|hidden|remote|requiresShipping', () => dice.chance(0.5)],
    ['latitude|relevance|_score|aspectRatio|weightKg|distance', () => dice.between(10, 900) / 100],
    ['expiresAt|user.createdAt|deliveryDate|lastSeenAt|validUntil|author.joined', () => isoOf(dice)],
    [
      `${dice.word()}|${dice.word()}.${dice.word()}`,
      dice.pick<() => unknown>([dice.pool(name, 3), () => dice.between(1, 99), () => slugOf(dice)]),
    ],
  ];
}

/** A thing inside a record has a name, an id and a link of its own, and they are not the record's. */
function innerPart(dice: Dice): Part {
  const owner = dice.oneOf(
    `category|author|user|brand|company|venue|parent|user.forum|collection|tags.0|variants.1|media.1|colors.0|options.0|metafields.0|replies.0|promo|tracking|${dice.word()}|${dice.word()}.0|${dice.word()}.${dice.word()}|${dice.word()}.${dice.word()}.1`,
  );
  const isNamed = !/^(?:author|user|brand|company|venue)$/.test(owner);
  const keys = dice.shuffled<[string, () => unknown]>([
    ['id', () => dice.between(1, 1e6)],
    [dice.oneOf(isNamed ? 'name|title' : 'role|type|status'), dice.pool(() => dice.words(1, 4))],
    [dice.oneOf('url|link|path'), dice.pool(() => `/${dice.word()}/${slugOf(dice)}`)],
    [dice.oneOf('description|content|text'), dice.pool(() => sentencesOf(dice, 2))],
    [dice.oneOf('createdAt|date|startDate'), () => isoOf(dice)],
    [dice.oneOf('count|value|height|quantity|size'), () => dice.between(1, 500)],
    [dice.oneOf('vendorCode|userType|locationType|companySize|vendorColorName'), dice.pool(() => dice.word())],
    [`${dice.word()}${dice.oneOf('Name|Title|Url|Id|Date|Count|')}`, dice.pool(() => dice.words(1, 2))],
  ]);
  const kept = keys.slice(0, dice.between(2, keys.length));
  return () => kept.map(([key, make]) => [`${owner}.${key}`, make()]);
}

function partsOf(dice: Dice, kind: SyntheticKind): Part[] {
  const parts: Part[] = [];
  const fullness = dice.pick([1, 1, 1, 1, 0.5, 0.1]);
  const add = (chance: number, paths: string, make: (index: number) => unknown, role?: KeyRole): void => {
    if (!dice.chance(chance < 1 ? chance * fullness : 1)) return;
    // Some keys are in a language, or a shorthand, that no vocabulary has.
    const isForeign = (role === 'title' || role === 'url' || role === 'image' || role === 'body') && dice.chance(0.05);
    const [path, fill] = [
      isForeign ? `${dice.word()}x` : dice.oneOf(paths),
      role === 'title' ? 1 : dice.pick([1, 1, 1, 0.7]),
    ];
    parts.push((index) => (dice.chance(fill) ? [[path, make(index), role]] : []));
  };
  const is = (...kinds: SyntheticKind[]): number => +kinds.includes(kind);
  const [longest, capitals] =
    kind === 'article' ? [dice.pick([4, 12, 12]), 0.2] : [dice.pick([1, 2, 3, 5, 7]), dice.pick([1, 0.3])];
  const formula = dice.chance(0.2) && dice.words(1, 3);
  const [host, start, date] = [dice.oneOf('|https://example.com'), dice.pick([1, 100, 1e5, 1e9]), dateMaker(dice)];
  const isNumbered = dice.chance(0.3);
  add(
    0.85,
    IDS,
    dice.pick<(index: number) => unknown>([
      (i) => start + i,
      (i) => `${dice.word()}-${start + i}`,
      (i) => `A${start + i}`,
      (i) => `${dice.word()}${i}`,
    ]),
    'id',
  );
  add(
    kind === 'post' ? 0.1 : 1,
    TITLES[kind],
    (i) => (formula ? `${formula} ${i + 1}` : dice.words(Math.ceil(longest / 2), longest, capitals)),
    'title',
  );
  add(kind === 'post' ? 0.3 : 0.7, URLS, (i) => `${host}/${kind}/${isNumbered ? start + i : slugOf(dice)}`, 'url');
  add(
    0.7 * is('product', 'article', 'event', 'thing'),
    IMAGES,
    dice.pick([
      () => pictureOf(dice),
      () => `/img/${dice.between(1, 999)}.png`,
      () => `/${dice.word()}/${slugOf(dice)}.jpg`,
      () => pictureOf(dice).slice(0, -4),
    ]),
    'image',
  );
  if (dice.chance(0.9 * is('product') + 0.3 * is('event', 'thing'))) parts.push(priceParts(dice));
  const [stock, stocked] = dice.pick<[string, () => unknown]>([
    [
      'available|inStock|inStock|isAvailable|availableForSale|soldOut|isSoldOut|outOfStock|variants.0.available|stock.available',
      () => dice.chance(0.8),
    ],
    [
      'availability|stockStatus|stock|inventory.status|availabilityStatus|offers.availability',
      () => dice.oneOf('IN_STOCK|in stock|out_of_stock'),
    ],
    ['stock|inventory|stockLevel|quantityAvailable|totalInventory|inventoryQuantity', () => dice.between(0, 30)],
  ]);
  add(0.5 * is('product'), stock, stocked, 'availability');
  add(0.9 * is('article', 'post', 'job', 'event') + 0.2 * is('thing'), DATES[kind] ?? PUBLISHED, date, 'date');
  add(0.5 * is('event'), 'endDate|end|endsAt|endTime|dates.end.dateTime|until', date, 'end');
  add(0.35, 'updatedAt|modified|dateModified|lastModified|editedAt|lastUpdated', date);
  // The day on which a product was entered is not its date.
  add(0.3 * is('product', 'event'), 'createdAt|publishedAt', date);
  const text = dice.pick([
    () => `<p>${sentencesOf(dice, 4)}</p>`,
    () => sentencesOf(dice, 3),
    () => sentencesOf(dice, 1),
    () => dice.words(2, 10, 0),
  ]);
  add(kind === 'post' ? 1 : 0.5, kind === 'post' ? MESSAGES : SUMMARIES, text, 'body');
  add(
    is('post') + 0.6 * is('article') + 0.1 * is('thing'),
    AUTHORS,
    dice.pool(dice.pick([() => dice.words(2, 2), () => dice.word()])),
    'author',
  );
  add(
    0.5 * is('product'),
    BRANDS,
    dice.pool(() => dice.words(1, 2), dice.pick([1, 3, 20])),
    'brand',
  );
  add(
    0.8 * is('job') + 0.2 * is('event', 'product', 'article'),
    kind === 'job' ? ORGANIZATIONS : HOSTS,
    dice.pool(() => dice.words(1, 3)),
    'organization',
  );
  add(
    0.8 * is('job', 'event') + 0.4 * is('thing'),
    PLACES,
    dice.pool(() => dice.words(1, 3)),
    'location',
  );
  if (dice.chance(0.4 * is('product', 'thing') + 0.2 * is('post'))) {
    const [[score, count], steps] = [dice.oneOf(RATINGS).split(' '), dice.pick([1, 10, 10])];
    add(1, score, () => dice.between(2 * steps, 5 * steps) / steps, 'rating');
    add(0.8 * is('product', 'thing'), count, () => dice.between(0, 900), 'reviews');
  }
  const clutter = dice.pick([0, 0.15, 0.5, 0.8, 0.85]);
  for (const [paths, make] of decoysOf(dice)) add(clutter, paths, make);
  while (dice.chance(clutter)) parts.push(innerPart(dice));
  return parts;
}

/** False where the path is taken, or runs through a plain value. */
export function put(owner: Container, [key, ...rest]: readonly string[], value: unknown): boolean {
  if (rest.length === 0) {
    if (key in owner) return false;
    owner[key] = value;
    return true;
  }
  owner[key] ??= rest[0] === '0' ? [] : {};
  return typeof owner[key] === 'object' && put(owner[key] as Container, rest, value);
}

export function syntheticRecords(dice: Dice, kind: SyntheticKind, count: number): SyntheticRecord[] {
  const parts = partsOf(dice, kind);
  const spelt = dice.pick([String, String, String, (key: string) => wordsOf(key).join('_'), capitalised]);
  const wrapper = dice.chance(0.3)
    ? dice
        .oneOf(`node|node|item|_source|attributes|fields|data|${kind}|${dice.word()}|node.${kind}|${kind}s.0`)
        .split('.')
    : [];
  return Array.from({ length: count }, (_, index) => {
    const [value, roles] = [{}, new Map<KeyRole, string[]>()];
    let title = '';
    for (const [path, cell, role] of parts.flatMap((part) => part(index))) {
      const keys = [...wrapper, ...path.split('.').map((key) => spelt(key))];
      if (!put(value, keys, cell) || !role) continue;
      // `images.0` is one cell of plain values.
      roles.set(role, [...(roles.get(role) ?? []), keys.join('.').replace(/\.0$/, '')]);
      if (role === 'title' || (role === 'body' && title === '')) title = String(cell);
    }
    return { value, roles, title };
  });
}
