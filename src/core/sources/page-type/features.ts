// What tells a page's type before any list has been looked for: what the page declares, what its parts are called, and
// how its likeliest lists stand to its headline and its prose.
import { isLeaf, pageNodes } from '../../analysis/content-tree.ts';
import { Keyword, type KeywordName } from '../../analysis/keywords.ts';
import type { Name } from '../../analysis/naming.ts';
import type { CountName } from '../../analysis/subtree-stats.ts';
import { TOPIC_NAMES, Topic, type TopicName } from '../../analysis/text-stats.ts';
import { each, featuresOf, flag, share } from '../../classifier/feature.ts';
import { attribute, children, NONE, ROOT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { countBits } from '../../hashing.ts';
import { findsNothing, suggests } from '../../lexicon/phrases.ts';
import { Vocabulary } from '../../lexicon/vocabulary.ts';
import type { Profile } from '../../segment/skoga/features/classes.ts';
import type { Context } from '../../segment/skoga/features/context.ts';
import { type DomMetadata, rawTextOf } from '../dom/metadata.ts';

const PARTS = new Vocabulary({
  discussion: ['readerPost.classes'],
  one: ['onePage.classes'],
  many: ['manyPage.classes'],
  purchase: ['purchase.classes', 'sku.classes'],
  sharing: ['sharing.classes'],
  gallery: ['gallery.classes'],
  particulars: ['specifications.classes', 'description.classes', 'ingredients'],
  ordering: ['ordering.classes'],
  excerpt: ['excerpt.classes'],
  product: ['product.classes'],
});

/** Types of schema.org, as JSON-LD and microdata name them. */
const THINGS = {
  article: /Article$|^BlogPosting$/,
  single: /^(?:Recipe|JobPosting|\w*Event|Movie|Book|Course|Service|SoftwareApplication)$/,
  list: /^(?:ItemList|CollectionPage|SearchResultsPage|OfferCatalog|SomeProducts|Blog)$/,
  thread: /^(?:DiscussionForumPosting|QAPage)$/,
};
const DECLARED_TYPE = /"@type"\s*:\s*\[?\s*"(?:[^"]{0,30}\/)?(\w{1,30})"/g;
const LONGEST_HEADING = 80;

/** Nodes that recur: one class of a profile. */
interface Recurring {
  readonly profile: Profile;
  readonly id: number;
  readonly count: number;
  readonly first: number;
  /** The node after the last member. */
  readonly past: number;
}

/** What the features share, gathered in a few passes over the page. */
export class PageSurvey {
  readonly context: Context;
  readonly metadata: DomMetadata;
  /** Running totals of the text and of the prose outside the boilerplate. */
  readonly text: Int32Array;
  readonly prose: Int32Array;
  /** By node: what its own names say, and those of its ancestors, as bits of `PARTS`. */
  readonly parts: Int32Array;
  readonly partsAbove: Int32Array;
  /** The node whose own children hold the most prose, and how much that is. */
  readonly article: { node: number; length: number } = { node: 0, length: 0 };
  /** The first `h1` outside the boilerplate, or the first at all, or else 0. */
  readonly headline: number;
  readonly lists: Readonly<Record<'siblings' | 'path' | 'linked', Recurring | undefined>>;
  readonly things: readonly string[];
  readonly address: URL | undefined;

  constructor(context: Context, metadata: DomMetadata) {
    const { tree, stats, outside, groups, samePath } = context;
    const { naming, lexicon, owner } = context.analysis;
    const { page } = tree;
    this.context = context;
    this.metadata = metadata;
    const column = (): Int32Array => new Int32Array(tree.size + 1);
    [this.text, this.prose, this.parts, this.partsAbove] = [column(), column(), column(), column()];

    const known = new Map<Name, number>();
    const partsOf = (name: Name): number => {
      if (name.words.length === 0) return 0;
      if (!known.has(name)) known.set(name, PARTS.ofWords(name.words, lexicon));
      return known.get(name) as number;
    };
    const things: string[] = [];
    for (let at = ROOT + 1; at < page.size; at++) {
      this.parts[owner[at]] |= partsOf(naming.className[at]) | partsOf(naming.id[at]);
      if (naming.keywords[at] & Keyword.typed) things.push(attribute(page, at, 'itemtype')?.split('/').at(-1) ?? '');
    }
    for (const script of metadata.scripts) {
      if (!attribute(page, script, 'type')?.includes('ld+json')) continue;
      for (const [, type] of rawTextOf(page, script).matchAll(DECLARED_TYPE)) things.push(type);
    }
    this.things = things;

    const ownProse = column();
    for (let node = 1; node < tree.size; node++) {
      const up = tree.parent[node];
      const isContent = !outside.boilerplate[node];
      const isText = isContent && isLeaf(tree, node);
      this.text[node + 1] = this.text[node] + (isText ? context.textLength(node) : 0);
      this.prose[node + 1] = this.prose[node] + (isText ? context.within(stats.running.proseLength, node) : 0);
      // A wrapper round the headline is named for the page, as in `has-comments`.
      const isWrapper = up <= stats.headline && stats.headline < tree.end[up];
      this.partsAbove[node] = this.partsAbove[up] | (isWrapper ? 0 : this.parts[up]);
      if (!isContent || !(isText || page.name[tree.top[node]] === 'p')) continue;
      if (stats.longestText[node] >= LONGEST_HEADING) ownProse[up] += context.textLength(node);
      if (ownProse[up] > this.article.length) this.article = { node: up, length: ownProse[up] };
    }
    const headlines = metadata.headings
      .filter((at) => page.name[at] === 'h1' && tree.content[at])
      .map((at) => owner[at]);
    this.headline = headlines.find((node) => !outside.boilerplate[node]) ?? headlines[0] ?? 0;

    const isLinked = (id: number): boolean =>
      samePath.distinctLinks[id] > 0.5 &&
      !outside.boilerplate[samePath.classes.first[id]] &&
      samePath.total(stats.running.proseLength, id) < 0.7 * samePath.classes.textLength[id];
    this.lists = { siblings: this.best(groups), path: this.best(samePath), linked: this.best(samePath, isLinked) };
    this.address = metadata.address && URL.canParse(metadata.address) ? new URL(metadata.address) : undefined;
  }

  private best(profile: Profile, isEligible?: (id: number) => boolean): Recurring | undefined {
    const { recordScore, classes } = profile;
    let [id, highest] = [NONE, 0];
    for (let other = 0; other < classes.size; other++)
      if (recordScore[other] > highest && (isEligible?.(other) ?? true)) [id, highest] = [other, recordScore[other]];
    if (id === NONE) return undefined;
    return {
      profile,
      id,
      count: classes.count[id],
      first: classes.first[id],
      past: this.context.tree.end[classes.last[id]],
    };
  }

  /** Whether the node, or one above it, is named as comments or reviews. */
  isInDiscussion(node: number): boolean {
    return ((this.parts[node] | this.partsAbove[node]) & PARTS.bits.discussion) !== 0;
  }

  /** Of a heading element, where it is short. Otherwise ''. */
  headingText(heading: number): string {
    const { tree, analysis } = this.context;
    const isShort = tree.content[heading] && this.context.textLength(analysis.owner[heading]) <= LONGEST_HEADING;
    return isShort ? visibleText(tree.page, [heading]) : '';
  }

  /** The text of the nearest heading that ends before a node. */
  headingBefore(node: number): string {
    const { tree } = this.context;
    const heading = this.metadata.headings.findLast((at) => tree.page.end[at] <= tree.top[node] && tree.content[at]);
    return heading === undefined ? '' : this.headingText(heading);
  }
}

type SurveyMeasures<Of extends unknown[] = []> = Record<string, (page: PageSurvey, ...of: Of) => number>;

function countOf(values: ArrayLike<number>, bit: number): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (values[i] & bit) count++;
  return count;
}

const total = (running: Int32Array): number => running[running.length - 1];
const between = (running: Int32Array, from: number, to: number): number => running[to] - running[from];
const segmentsOf = ({ address }: PageSurvey): string[] => address?.pathname.split('/').filter(Boolean) ?? [];

function metaNamed({ context: { tree } }: PageSurvey, pattern: RegExp): number {
  const { page } = tree;
  const isNamed = (at: number): boolean =>
    page.name[at] === 'meta' && pattern.test(attribute(page, at, 'property') ?? '');
  return flag(children(page, ROOT + 1).some(isNamed));
}

function bodyParts({ context: { tree, analysis } }: PageSurvey): number {
  const body = children(tree.page, ROOT).at(-1) ?? ROOT;
  const names = `${attribute(tree.page, body, 'class') ?? ''} ${attribute(tree.page, body, 'id') ?? ''}`;
  return PARTS.ofName(names.slice(0, 300), analysis.lexicon);
}

/** A product's variants count as one. */
const productsOf = ({ things }: PageSurvey): number =>
  things.filter((type) => type === 'ProductGroup').length || things.filter((type) => type === 'Product').length;

const OF_PAGES = ['one', 'many', 'product'] as const;

/** From the page's head and its structured data, which a fragment lacks and a site may get wrong. */
const DECLARED: SurveyMeasures = {
  ...each('og.', 'article website', (type) => (page: PageSurvey) => flag(page.metadata.type.includes(type))),
  // Shops call a category a `product.group`.
  'og.product': ({ metadata }) => flag(/product(?!\.group)/.test(metadata.type)),
  'things.product': (page) => flag(productsOf(page) === 1),
  'things.products'(page) {
    const count = productsOf(page);
    return count > 1 ? count : 0;
  },
  ...each(
    'things.',
    Object.keys(THINGS) as (keyof typeof THINGS)[],
    (kind) =>
      ({ things }: PageSurvey) =>
        things.filter((type) => THINGS[kind].test(type)).length,
  ),
  ...each('body.', OF_PAGES, (part) => (page: PageSurvey) => flag(bodyParts(page) & PARTS.bits[part])),
  published: (page) => metaNamed(page, /^article:published/),
  paged: ({ metadata, context }) =>
    flag(metadata.links.some((link) => /^(?:next|prev)$/.test(attribute(context.tree.page, link, 'rel') ?? ''))),
  titleWords: ({ metadata }) =>
    metadata.title
      .slice(0, 300)
      .split(/\s[-|–—:·»]\s/)[0]
      .split(' ').length,
};

const ADDRESS: SurveyMeasures = {
  depth: (page) => (page.address ? segmentsOf(page).length : NONE),
  slugWords: (page) =>
    Math.max(
      0,
      ...segmentsOf(page)
        .slice(-2)
        .map((segment) => segment.split(/[-_+]/).length),
    ),
  digits: (page) =>
    Math.max(0, ...(segmentsOf(page).slice(-2).join('/').slice(-200).match(/\d+/g) ?? []).map(({ length }) => length)),
  dated: ({ address }) => flag(/\/(?:19|20)\d\d[/-]\d\d?[/-]./.test(address?.pathname ?? '')),
  ...each(
    'says.',
    OF_PAGES,
    (part) =>
      ({ address, metadata }: PageSurvey) =>
        flag(PARTS.ofName(address?.pathname.slice(0, 300) ?? '', metadata.lexicon) & PARTS.bits[part]),
  ),
};

/** How many nodes after the headline count as near it. */
const NEAR = 40;
const nearHeadline = ({ headline, context }: PageSurvey, running: Int32Array): number =>
  between(running, headline, Math.min(context.tree.size, headline + NEAR));

/** The first leaf of the content, from the headline on, that counts towards a running total. Otherwise 0. */
function firstAfterHeadline({ headline, context }: PageSurvey, running: Int32Array): number {
  const { tree, outside } = context;
  for (let node = headline > 0 ? tree.end[headline] : 1; node < tree.size; node++)
    if (running[node + 1] > running[node] && !outside.boilerplate[node]) return node;
  return 0;
}

function leavesNearHeadline({ headline, context: { tree } }: PageSurvey): number[] {
  const near = Array.from({ length: Math.min(NEAR, tree.size - headline) }, (_, i) => headline + i);
  return near.filter((node) => isLeaf(tree, node));
}

function saysNothingFound(page: PageSurvey): number {
  const { context, metadata } = page;
  const short = leavesNearHeadline(page)
    .slice(0, 4)
    .filter((node) => context.textLength(node) <= LONGEST_HEADING);
  const textOf = (node: number): string => visibleText(context.tree.page, pageNodes(context.tree, node));
  return flag(short.map(textOf).some(findsNothing(metadata.lexicon)));
}

const FIRSTS = ['prices', 'dates', 'images', 'headings', 'proseLength', 'namedLinks'] as const;

const WHOLE: SurveyMeasures = {
  // The first price or date is one of many on a list page, and one of a kind on a page about one thing.
  ...each('first.kin.', FIRSTS, (name) => (page: PageSurvey) => {
    const node = firstAfterHeadline(page, page.context.stats.running[name]);
    return node > 0 ? page.context.samePath.classes.countOf(node) : 0;
  }),
  ...each('first.distance.', FIRSTS, (name) => (page: PageSurvey) => {
    const node = firstAfterHeadline(page, page.context.stats.running[name]);
    return node > 0 ? between(page.text, page.headline, node) : NONE;
  }),
  ...each('first.inList.', FIRSTS, (name) => (page: PageSurvey) => {
    const [node, list] = [
      firstAfterHeadline(page, page.context.stats.running[name]),
      page.lists.linked ?? page.lists.path,
    ];
    return node > 0 && list ? flag(list.first <= node && node < list.past) : NONE;
  }),
  ...each(
    'headline.says.',
    'paging buying posting',
    (name: TopicName) => (page: PageSurvey) =>
      leavesNearHeadline(page).filter((node) => page.context.stats.topics[node] & Topic[name]).length,
  ),
  'headline.says.nothingFound': saysNothingFound,
  text: ({ text }) => total(text),
  prose: ({ prose }) => total(prose),
  proseShare: ({ prose, text }) => share(total(prose), total(text)),
  repeatedShare: ({ context }) => share(context.inside.repeats[0], context.pageLength),
  linkShare: ({ context }) => share(total(context.stats.running.linkLength), context.pageLength),
  longestText: ({ context }) => context.stats.longestText[0],
  ...each(
    'count.',
    'leaves prices dates headings paragraphs controls labels images namedLinks twinLinks',
    (name: CountName) =>
      ({ context }: PageSurvey) =>
        total(context.stats.running[name]),
  ),
  authors: ({ context }) => total(context.outside.authors),
  headlines: ({ metadata, context }) => metadata.headings.filter((at) => context.tree.page.name[at] === 'h1').length,
  ...each(
    'named.',
    'filter pager extra slider item result product post price date article',
    (name: KeywordName) =>
      ({ context }: PageSurvey) =>
        countOf(context.stats.ownKeywords, Keyword[name]),
  ),
  ...each(
    'named.',
    PARTS.names.filter((name) => name !== 'product'),
    (name) =>
      ({ parts }: PageSurvey) =>
        countOf(parts, PARTS.bits[name]),
  ),
  ...each(
    'says.',
    TOPIC_NAMES.filter((name) => /ing$/.test(name)),
    (name) =>
      ({ context }: PageSurvey) =>
        countOf(context.stats.topics, Topic[name]),
  ),
  'article.length': ({ article }) => article.length,
  'article.share': ({ article, text }) => share(article.length, total(text)),
  'article.wholeShare': ({ article, text, context }) => share(context.within(text, article.node), total(text)),
  'article.ofProse': ({ article, prose }) => share(article.length, total(prose)),
  'article.kin': ({ article, context }) => context.samePath.classes.countOf(article.node),
  'article.distance': ({ article, text, headline }) => between(text, headline, article.node),
  'headline.length': ({ headline, context }) => (headline > 0 ? context.textLength(headline) : 0),
  'headline.isLink': ({ headline, context }) =>
    flag(headline > 0 && context.within(context.stats.running.links, headline)),
  ...each(
    'headline.in.',
    'article product post typed',
    (name: KeywordName) =>
      ({ headline, context }: PageSurvey) =>
        flag((context.outside.keywords[headline] | context.stats.ownKeywords[headline]) & Keyword[name]),
  ),
  ...each(
    'headline.near.',
    'prices dates proseLength controls images namedLinks headings',
    (name: CountName) => (page: PageSurvey) => nearHeadline(page, page.context.stats.running[name]),
  ),
  'headline.near.authors': (page) => nearHeadline(page, page.context.outside.authors),
};

const lengthOf = ({ profile, id }: Recurring): number => profile.classes.textLength[id];

const OF_LIST: SurveyMeasures<[Recurring]> = {
  count: (_, { count }) => count,
  score: (_, { profile, id }) => profile.recordScore[id],
  textShare: ({ text }, list) => share(lengthOf(list), total(text)),
  spanShare: ({ text }, { first, past }) => share(between(text, first, past), total(text)),
  overArticle: ({ article }, list) => lengthOf(list) / (article.length + 1),
  meanLength: (_, list) => lengthOf(list) / list.count,
  meanLeaves: ({ context }, { profile, id, count }) => profile.total(context.stats.running.leaves, id) / count,
  fonts: ({ context }, { first }) => countBits(context.stats.fonts[first]),
  cohesion: (_, { profile, id }) => profile.cohesion[id],
  spread: (_, { profile, id }) => profile.spread[id],
  distinctLinks: (_, { profile, id }) => profile.distinctLinks[id],
  ...each(
    'holding.',
    'images prices dates headings namedLinks queryWords itemLinks',
    (name: CountName) =>
      ({ context }: PageSurvey, { profile, id }: Recurring) =>
        profile.holding(context.stats.running[name], id),
  ),
  ...each(
    'share.',
    'linkLength proseLength sharedLength digits',
    (name: CountName) =>
      ({ context }: PageSurvey, list: Recurring) =>
        share(list.profile.total(context.stats.running[name], list.id), lengthOf(list)),
  ),
  // Each is negative for a list that starts above the headline.
  'before.text': ({ text, headline }, { first }) => between(text, headline, first),
  'before.prose': ({ prose, headline }, { first }) => between(prose, headline, first),
  ...each(
    'before.',
    'prices headings images controls dates',
    (name: CountName) =>
      ({ context, headline }: PageSurvey, { first }: Recurring) =>
        between(context.stats.running[name], headline, first),
  ),
  /** A price and words of buying between the headline and the list are the page's own offer. */
  'before.offer'({ context: { tree, stats }, headline }, { first }) {
    const hasPrice = headline > 0 && between(stats.running.prices, headline, first) > 0;
    const saysBuy = (topics: number, i: number): boolean => (topics & Topic.buying) !== 0 && isLeaf(tree, headline + i);
    return flag(hasPrice && stats.topics.subarray(headline, first).some(saysBuy));
  },
  'before.share': ({ text }, { first }) => share(text[first], total(text)),
  'after.prose': ({ prose }, { past }) => total(prose) - prose[past],
  'outside.prose': ({ prose }, { first, past }) => total(prose) - between(prose, first, past),
  holdsArticle: ({ article }, { first, past }) => flag(first <= article.node && article.node < past),
  inArticle: ({ article, context }, { first }) =>
    flag(article.node > 0 && article.node < first && first < context.tree.end[article.node]),
  isBoilerplate: ({ context }, { first }) => context.outside.boilerplate[first],
  ...each(
    'tag.',
    'tr li p',
    (tag) =>
      ({ context: { tree } }: PageSurvey, { first }: Recurring) =>
        flag(tree.page.name[tree.top[first]] === tag),
  ),
  ...each(
    'in.',
    'extra slider side aside prose article result list item product post',
    (name: KeywordName) =>
      ({ context }: PageSurvey, { first }: Recurring) =>
        flag((context.outside.keywords[first] | context.stats.ownKeywords[first]) & Keyword[name]),
  ),
  'in.discussion': (page, { first }) => flag(page.isInDiscussion(first)),
  'in.particulars': ({ partsAbove }, { first }) => flag(partsAbove[first] & PARTS.bits.particulars),
  isSuggested: (page, { first }) => flag(suggests(page.metadata.lexicon)(page.headingBefore(first))),
};

const prefixed = (prefix: string, all: SurveyMeasures): SurveyMeasures =>
  each(prefix, Object.keys(all), (name) => all[name]);

const ofList = (which: keyof PageSurvey['lists']): SurveyMeasures =>
  each(`${which}.`, Object.keys(OF_LIST), (name) => {
    const measure = OF_LIST[name];
    return (page: PageSurvey) => {
      const list = page.lists[which];
      return list ? measure(page, list) : 0;
    };
  });

export const PAGE_TYPE_FEATURES = featuresOf<PageSurvey>({
  ...{ ...prefixed('declared.', DECLARED), ...prefixed('address.', ADDRESS), ...prefixed('page.', WHOLE) },
  ...{ ...ofList('siblings'), ...ofList('path'), ...ofList('linked') },
});
