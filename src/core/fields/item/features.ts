// What the forests of an item's typed fields know of a candidate.

import { Keyword } from '../../analysis/keywords.ts';
import { bitMeasures, type Features, featuresOf, type Measures, once, share } from '../../classifier/feature.ts';
import { commonAncestor, ROOT } from '../../dom/page.ts';
import { Caption } from '../../lexicon/captions.ts';
import { anyWord, saying } from '../../lexicon/lexicon.ts';
import { namesOrganization, startsWithGivenName } from '../../lexicon/proper-names.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import { calledBy, LABEL_VOCABULARY } from '../../table/keywords.ts';
import { isProfile } from '../../text/addresses.ts';
import { squashed } from '../../text/words.ts';
import { KEY_LABEL } from '../values/id.ts';
import { type ItemCandidate, type ItemField, type ItemPage, likeness } from './candidates.ts';
import { ORIGINS } from './mentions.ts';
import { Part } from './outline.ts';

type ItemMeasures = Measures<ItemCandidate>;

const { bits: Label } = LABEL_VOCABULARY;
/** The distance of what stands nowhere on the page. */
const FAR = 1e6;
const ASIDE = Keyword.menu | Keyword.nav | Keyword.side | Keyword.aside | Keyword.foot | Keyword.footer | Keyword.popup;
const UNSEEN = Keyword.hidden | Keyword.undisplayed;
const saysAnd = saying('and.phrases');
const MAKERS_CODE = new RegExp(anyWord('makersCode.words'), 'i');
const DAY = 86_400_000;

const isShown = ({ mention }: ItemCandidate): boolean => mention.origin === 'shown';
const isPlaced = ({ mention }: ItemCandidate): boolean => mention.from !== ROOT;
const keywordsAt = ({ item, mention }: ItemCandidate): number => item.outline.keywords[mention.from];
const partsAt = ({ item, mention }: ItemCandidate): number => item.outline.parts[mention.from];
const distanceOf = once((c: ItemCandidate) => (isPlaced(c) ? c.item.distanceOf(c.mention.from) : FAR));
const ownBits = once((c: ItemCandidate) => calledBy(c.mention.name, c.item.lexicon).all);
const aroundBits = once((c: ItemCandidate) => c.item.calledAround(c.mention.from));
const leadBits = once((c: ItemCandidate) => calledBy(c.lead, c.item.lexicon).all);
const count = (all: readonly ItemCandidate[], test: (one: ItemCandidate) => unknown): number => all.filter(test).length;
const earlier = once((c: ItemCandidate) => c.rivals.slice(0, c.rivals.indexOf(c)));

/** The characters of the smallest element that holds both nodes. */
const togetherIn = ({ outline }: ItemPage, one: number, other: number): number =>
  one === ROOT ? FAR : outline.sum(outline.text, commonAncestor(outline.page, one, other));

const addressOf = once(({ outline }: ItemPage) => (outline.metadata.address ?? '').toLowerCase());
const hostOf = once((item: ItemPage) =>
  squashed(
    addressOf(item)
      .split('/')[2]
      ?.replace(/^www\.|\.\w+$/g, '') ?? '',
  ),
);
const pathOf = once((item: ItemPage) => squashed(addressOf(item).split('/').slice(3).join('')));
const siteOf = once((item: ItemPage) => squashed(item.meta('og:site_name')));
const headOf = once((item: ItemPage) => squashed(item.outline.metadata.title));
const socialTitleOf = once((item: ItemPage) => squashed(item.meta('og:title')));
const h1sOf = once(({ shown, outline }: ItemPage) =>
  shown
    .filter(({ from }) => outline.parts[from] & Part.h1)
    .slice(0, 10)
    .map(({ text }) => squashed(text)),
);
const siteLikeness = ({ key, item }: ItemCandidate): number =>
  Math.max(likeness(key, hostOf(item)), likeness(key, siteOf(item)));

/** The share of a text's words that another, which is squashed, holds. */
function wordsWithin(text: string, other: string): number {
  const words = wordsOf(text).filter((word) => word.length > 2);
  return share(words.filter((word) => other.includes(word)).length, words.length);
}

const called = (names: string): ItemMeasures => ({
  ...bitMeasures('own', ownBits, Label, names),
  ...bitMeasures('around', aroundBits, Label, names),
  ...bitMeasures('lead', leadBits, Label, names),
});

const originsOf = once((c: ItemCandidate) => new Set(c.allies.map(({ mention }) => mention.origin)).size);

const SHARED: ItemMeasures = {
  ...Object.fromEntries(
    ORIGINS.flatMap((origin) => [
      [`is.${origin}`, (c: ItemCandidate) => c.mention.origin === origin],
      [`allies.${origin}`, (c: ItemCandidate) => count(c.allies, ({ mention }) => mention.origin === origin)],
    ]),
  ),
  'allies.origins': originsOf,
  'rivals.origins': (c) =>
    originsOf(c) - Math.max(0, ...c.rivals.map((other) => (other.key === c.key ? 0 : originsOf(other)))),
  'allies.share': (c) => c.allies.length / c.rivals.length,
  'rivals.things': (c) => count(c.rivals, (other) => other.mention.thing && other.key !== c.key),
  'rivals.shown': (c) => count(c.rivals, isShown),
  order: (c) => count(earlier(c), ({ mention }) => mention.origin === c.mention.origin),
  /** Other values in the same markup, as the records of a list have. */
  siblings: (c) => {
    const { kind } = c.item.outline.analysis.naming;
    const isAlike = ({ mention }: ItemCandidate): boolean =>
      mention.name === c.mention.name && kind[mention.from] === kind[c.mention.from];
    return new Set(c.rivals.filter(isAlike).map(({ key }) => key)).size;
  },
  length: (c) => c.text.length,
  rest: (c) => c.mention.text.length - c.text.length,
  isAside: (c) => (keywordsAt(c) & ASIDE) !== 0,
  isUnseen: (c) => (keywordsAt(c) & UNSEEN) !== 0,
  isExtra: (c) => (keywordsAt(c) & (Keyword.extra | Keyword.slider)) !== 0 || (partsAt(c) & Part.further) !== 0,
  ...bitMeasures('in', partsAt, Part, 'link heading listItem discussion'),
  ...bitMeasures('in', keywordsAt, Keyword, 'head header landmark article product'),
};

const isOfThing = ({ mention, item }: ItemCandidate): boolean =>
  mention.thing !== undefined && mention.thing === item.thing && !/regularPrice|mpn|model/.test(mention.name);

const BY_HEADING: ItemMeasures = {
  distance: distanceOf,
  farness: (c) => Math.abs(distanceOf(c)),
  nearer: (c) =>
    isPlaced(c)
      ? count(c.rivals, (other) => isShown(other) && Math.abs(distanceOf(other)) < Math.abs(distanceOf(c)))
      : FAR,
  'allies.farness': (c) => Math.min(...c.allies.map((ally) => Math.abs(distanceOf(ally)))),
  withHeading: (c) => togetherIn(c.item, c.mention.from, c.item.heading),
  /** 1 where the thing states this value, and -1 where it states only others. */
  'thing.agrees': (c) => (c.allies.some(isOfThing) ? 1 : c.rivals.some(isOfThing) ? -1 : 0),
};

const proseBefore = ({ item: { outline }, mention }: ItemCandidate): number =>
  share(outline.prose[mention.from], outline.prose[outline.page.size]);

/** Whether the page sells something or is to be read. */
const OF_PAGE: ItemMeasures = {
  'page.buyButtons': ({ item }) => item.buyButtons.length,
  'page.isProduct': ({ item }) => isProduct(item),
  'page.isArticle': ({ item }) => isArticle(item),
  'page.isOffer': ({ item }) => isProduct(item) || item.buyButtons.length > 0,
  'page.isToRead': ({ item }) => isArticle(item) || item.outline.metadata.type === 'article',
  'page.prose': ({ item: { outline } }) => outline.prose[outline.page.size],
  'page.articleNames': ({ item }) => signsOfWriting(item),
  'page.shopNames': ({ item }) => codesOn(item),
  'page.buyDistance': ({ item }) =>
    Math.min(FAR, ...item.buyButtons.map(({ from }) => Math.abs(item.distanceOf(from)))),
};
const isProduct = once(
  ({ things, outline }: ItemPage) =>
    /product/i.test(outline.metadata.type) || things.some(({ type }) => /Product/.test(type)),
);
export const isArticle = once(({ things }: ItemPage) =>
  things.some(({ type }) => /Article|BlogPosting|Recipe/.test(type)),
);
const signsOfWriting = once(
  ({ mentions, lexicon }: ItemPage) =>
    mentions.filter(({ name }) => calledBy(name, lexicon).all & (Label.author | Label.published)).length,
);
const codesOn = once(({ mentions }: ItemPage) => mentions.filter(({ name }) => /price|sku|product/i.test(name)).length);

const isStruck = (c: ItemCandidate): boolean =>
  (partsAt(c) & Part.struck) !== 0 || ((c.captions ?? 0) & Caption.old) !== 0;
/** A price before a reduction, by its markup or its caption. */
export const isFormer = (c: ItemCandidate): boolean => isStruck(c) || (ownBits(c) & Label.old) !== 0;
/** The other amounts that are shown right beside one. */
export const neighboursOf = once((c: ItemCandidate) =>
  c.rivals.filter((other) => isShown(other) && other.key !== c.key && Math.abs(distanceOf(other) - distanceOf(c)) < 60),
);
const isPlainPrice = (c: ItemCandidate): boolean =>
  isShown(c) &&
  !isFormer(c) &&
  !(keywordsAt(c) & (ASIDE | UNSEEN)) &&
  !((c.captions ?? 0) & (Caption.extra | Caption.rate | Caption.sentence));

const OWN: Record<ItemField, ItemMeasures> = {
  title: {
    ...bitMeasures('own', ownBits, Label, 'title name icon author kind body'),
    ...bitMeasures('in', partsAt, Part, 'h1 offscreen text'),
    isH2: ({ item: { outline }, mention }) =>
      [mention.from, outline.page.parent[mention.from]].some((at) => outline.page.name[at] === 'h2'),
    isHeadline: ({ mention }) =>
      /headline|(?:entry|post|article|product|recipe|page)[-_]*(?:title|name)/i.test(mention.name),
    isOfSite: ({ mention }) => /site|logo|blog|brand/i.test(mention.name),
    'allies.isWork': ({ allies }) =>
      allies.some(({ mention }) => /Posting|Product|Event|Recipe/.test(mention.thing?.type ?? '')),
    'allies.h1': (c) => count(c.allies, (ally) => partsAt(ally) & Part.h1),
    'allies.headings': (c) => count(c.allies, (ally) => partsAt(ally) & Part.heading),
    'page.h1s': ({ item }) => h1sOf(item).length,
    'like.h1': ({ key, item }) => Math.max(0, ...h1sOf(item).map((h1) => likeness(key, h1))),
    'like.head': ({ key, item }) => likeness(key, headOf(item)),
    'like.social': ({ key, item }) => likeness(key, socialTitleOf(item)),
    'like.site': siteLikeness,
    'words.head': ({ text, item }) => wordsWithin(text, headOf(item)),
    'words.path': ({ text, item }) => wordsWithin(text, pathOf(item)),
    cutBefore: (c) => (isShown(c) ? -1 : (c.mention.before?.length ?? 0)),
    cutAfter: (c) => (isShown(c) ? -1 : (c.mention.after?.length ?? 0)),
    endsOpen: ({ text }) => /[:|–-]$/.test(text),
    /** Of the heading that it stands in. */
    shareOfHeading: ({ item: { outline }, mention: { from } }) => {
      let top = from;
      while (outline.parts[outline.page.parent[top]] & Part.heading) top = outline.page.parent[top];
      return share(outline.sum(outline.text, from), outline.sum(outline.text, top));
    },
    hasSeparator: ({ text }) => / [-–—|·»] /.test(text),
    lines: ({ mention }) => mention.text.split('\n').length,
    proseBefore,
    /** The prose in the next two hundred nodes. */
    proseAfter: ({ item: { outline }, mention }) =>
      outline.prose[Math.min(outline.page.size, mention.to + 200)] - outline.prose[mention.to],
    linksHome: (c) => /^(?:https?:\/\/[^/]+)?\/?$/.test(c.item.linkOf(c.mention) || 'none'),
  },
  author: {
    ...BY_HEADING,
    ...OF_PAGE,
    ...called('author name date kind image organization'),
    ...bitMeasures('in', partsAt, Part, 'byline caption bold emphasis sharing'),
    isLed: ({ lead }) => lead !== '',
    leadLength: ({ lead }) => lead.length,
    'allies.led': (c) => count(c.allies, ({ lead }) => lead !== ''),
    'allies.named': (c) => count(c.allies, (ally) => ownBits(ally) & Label.author),
    isProfile: (c) => isProfile(c.item.linkOf(c.mention)) || /aut(?:h?or|eur)/.test(c.item.linkOf(c.mention)),
    words: ({ text }) => text.split(' ').length,
    capitals: ({ text }) => share(text.match(/(?:^| )\p{Lu}/gu)?.length ?? 0, text.split(' ').length),
    hasGivenName: ({ text, item }) => startsWithGivenName(text, item.lexicon),
    isOrganization: ({ text, item }) => namesOrganization(text, item.lexicon),
    hasDigit: ({ text }) => /\d/.test(text),
    hasSigns: ({ text }) => /[:!?@/()]|\.\w\w/.test(text),
    isSeveral: ({ text, item }) => text.includes(', ') || saysAnd(text, item.lexicon),
    unknownWords: ({ text, item }) => share(calledBy(text, item.lexicon).unknown, wordsOf(text).length),
    /** Longer names that start with it. */
    longer: (c) => count(c.rivals, ({ key }) => key !== c.key && key.startsWith(c.key)),
    shorter: (c) => count(c.rivals, ({ key }) => key !== c.key && c.key.includes(key)),
    besideDate: ({ mention }) => /\b20\d\d\b/.test(`${mention.before} ${mention.text} ${mention.after}`),
    'like.site': siteLikeness,
    'like.title': ({ key, item }) => likeness(key, item.title),
    proseBefore,
  },
  date: {
    ...BY_HEADING,
    ...OF_PAGE,
    ...called('date published updated author end'),
    ...bitMeasures('in', partsAt, Part, 'byline caption'),
    'allies.published': (c) => count(c.allies, (ally) => (ownBits(ally) | leadBits(ally)) & Label.published),
    'allies.updated': (c) => count(c.allies, (ally) => (ownBits(ally) | leadBits(ally)) & Label.updated),
    'rivals.published': (c) => count(c.rivals, (other) => other.key !== c.key && ownBits(other) & Label.published),
    hasTime: ({ text }) => /\d:\d\d/.test(text),
    older: (c) => new Set(c.rivals.filter(({ key }) => key < c.key).map(({ key }) => key)).size,
    newer: (c) => new Set(c.rivals.filter(({ key }) => key > c.key).map(({ key }) => key)).size,
    age: (c) => (Math.max(...c.rivals.map(({ key }) => Date.parse(key) || 0)) - Date.parse(c.key)) / DAY || 0,
    monthInAddress: ({ key, item }) => addressOf(item).includes(key.slice(0, 7).replace('-', '/')),
    yearInAddress: ({ key, item }) => addressOf(item).includes(key.slice(0, 4)),
    proseBefore,
  },
  price: {
    ...BY_HEADING,
    ...OF_PAGE,
    ...called('price old now extra high'),
    ...bitMeasures<ItemCandidate>('caption', ({ captions = 0 }) => captions, Caption),
    ...bitMeasures('in', partsAt, Part, 'button purchase offscreen cell'),
    isFormer,
    isPlain: isPlainPrice,
    'allies.former': (c) => share(count(c.allies, isFormer), c.allies.length),
    'allies.plain': (c) => count(c.allies, isPlainPrice),
    'allies.cents': (c) => count(c.rivals, (other) => !isShown(other) && +other.key === Math.round(+c.key * 100)),
    isCents: (c) => c.rivals.some(({ key }) => Math.round(+key * 100) === +c.key),
    /** Against the middle one of the page's amounts. A fee or an instalment is small. */
    size: (c) => Math.log2(+c.key / c.rivals.map(({ key }) => +key).sort((a, b) => a - b)[c.rivals.length >> 1]),
    'allies.named': (c) =>
      count(c.allies, (ally) => ownBits(ally) & Label.price && !(ownBits(ally) & (Label.old | Label.extra))),
    hasSign: ({ captions }) => captions !== undefined,
    /** The plain prices between the heading and it. */
    plainBefore: (c) =>
      isShown(c) && distanceOf(c) >= 0
        ? count(earlier(c), (other) => isPlainPrice(other) && distanceOf(other) >= 0 && other.key !== c.key)
        : FAR,
    'neighbours.lower': (c) => count(neighboursOf(c), ({ key }) => +key < +c.key && +key > 0.4 * +c.key),
    'neighbours.higher': (c) => count(neighboursOf(c), ({ key }) => +key > +c.key),
    'neighbours.former': (c) => count(neighboursOf(c), (other) => isFormer(other) && +other.key > +c.key),
    withButton: ({ item, mention }) =>
      Math.min(FAR, ...item.buyButtons.slice(0, 5).map(({ from }) => togetherIn(item, mention.from, from))),
  },
  id: {
    ...BY_HEADING,
    ...OF_PAGE,
    ...called('code id'),
    isSku: ({ mention, lead }) => /sku/i.test(mention.name + lead),
    isOnlySku: ({ mention, lead }) => /^\W*(?:product.?)?sku\W*$/i.test(lead || mention.name),
    'allies.sku': (c) => count(c.allies, ({ mention, lead }) => /sku/i.test(mention.name + lead)),
    'rivals.sku': (c) => count(c.rivals, ({ mention, lead, key }) => key !== c.key && /sku/i.test(mention.name + lead)),
    isMakers: ({ mention, lead }) => MAKERS_CODE.test(mention.name + lead),
    isLabelled: ({ lead }) => KEY_LABEL.test(lead.trim()),
    'allies.labelled': (c) => count(c.allies, ({ lead }) => KEY_LABEL.test(lead.trim())),
    isLongNumber: ({ text }) => /^\d{12,}$/.test(text),
    'like.rivals': (c) => count(c.rivals, ({ key }) => key !== c.key && key.includes(c.key)),
    inPath: ({ key, item }) => pathOf(item).includes(key),
    inTitle: ({ key, item }) => item.title.includes(key),
    digits: ({ key }) => share(key.replace(/\D/g, '').length, key.length),
    hasSmallLetters: ({ text }) => /\p{Ll}/u.test(text),
  },
  brand: {
    ...BY_HEADING,
    ...OF_PAGE,
    ...called('brand'),
    'allies.named': (c) => count(c.allies, (ally) => (ownBits(ally) | leadBits(ally)) & Label.brand),
    startsTitle: ({ key, item }) => item.title.startsWith(key),
    inTitle: ({ key, item }) => likeness(key, item.title),
    inHead: ({ key, item }) => headOf(item).includes(key),
    'like.site': siteLikeness,
  },
};

export const ITEM_FEATURES = Object.fromEntries(
  Object.entries(OWN).map(([field, own]) => [field, featuresOf({ ...SHARED, ...own })]),
) as Readonly<Record<ItemField, Features<ItemCandidate>>>;
