// What a reader sees of the page, against which its data is judged: a menu is shown, and a list that scripts build is not.

import { Keyword } from '../../analysis/keywords.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { byName, type Feature, logRatio, share } from '../../classifier/feature.ts';
import { NONE } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import { Vocabulary } from '../../lexicon/vocabulary.ts';
import { sampleOf } from '../../table/column.ts';
import { LABEL_VOCABULARY, type LabelKeyword } from '../../table/keywords.ts';
import { squashed } from '../../text/words.ts';
import type { DomMetadata } from '../dom/metadata.ts';
import { awaitsList, interiorOf } from '../dom/obstacles.ts';
import { columnsOf, isAddress, isWords, type JsonColumn, PICTURE, type Scalar, wordsOfKey } from './json-columns.ts';
import { type JsonList, type Place, typeOf } from './lists.ts';
import { isObject, type JsonPayload, LINKED_DATA, member } from './payload.ts';

/** What the key of a list says that it is of. */
export const LIST_VOCABULARY = new Vocabulary({
  records: ['recordsKey'],
  replies: ['repliesKey'],
  items: ['itemsKey'],
  search: ['searchKey'],
  menu: ['menuKey'],
  facet: ['facetKey'],
  category: ['categoryKey'],
  locale: ['localeKey'],
  related: ['relatedKey'],
  promotion: ['promotionKey'],
  part: ['partKey'],
  setting: ['settingKey'],
  layout: ['layoutKey'],
});

export interface PageView {
  readonly lexicon: Lexicon;
  /** Squashed: the text of the tree's own main list, and that of all the rest. */
  readonly listText: string;
  readonly otherText: string;
  /** Outside the frame and the links: all of it, and what stands in paragraphs. */
  readonly ownTextLength: number;
  readonly proseLength: number;
  /** Whether its JSON-LD describes one article or product. */
  readonly isAboutOne: boolean;
  /** Whether its JSON-LD calls it a collection or a page of results. */
  readonly isAboutMany: boolean;
  /** Its `og:type`. */
  readonly type: string;
  /** The page-level `Keyword`s in it. */
  readonly keywords: number;
  /** Whether it says how many results it has, or offers to sort them. */
  readonly speaksOfResults: boolean;
  /** Whether it has an empty element that is named for a list. */
  readonly awaitsList: boolean;
  readonly isDocument: boolean;
  /** Whether it is a document such as `{ "results": [], "facets": […] }`. */
  readonly hasEmptyList: boolean;
  /** Squashed: its first `h1`. */
  readonly headline: string;
  readonly titleWords: readonly string[];
}

const LONGEST_TEXT = 100_000;
const LONGEST_OWN_TEXT = 16_000;
const SHORTEST_PARAGRAPH = 80;
const MOST_TOP_KEYS = 12;
const ONE_THING = /^(?:\w*Article|BlogPosting|Product(?:Group)?|Recipe|JobPosting)$/;
const MANY_THINGS = /^(?:CollectionPage|SearchResultsPage|OfferCatalog|Blog)$/;
/** In squashed text. */
const RESULTS =
  /\d(?:results|products|items|jobs|ergebnisse|produkte|résultats|resultados)|sortby|sortieren|trierpar|loadmore/;

/** How many things of these types a block of JSON-LD describes. */
function thingsIn({ name, value }: JsonPayload, types: RegExp): number {
  const things = name === LINKED_DATA ? [member(value, '@graph') ?? value].flat() : [];
  return things.filter((thing) =>
    [member(thing, '@type')].flat().some((type) => typeof type === 'string' && types.test(type)),
  ).length;
}

function holdsEmptyList(owner: unknown, lexicon: Lexicon, depth = 0): boolean {
  const isForRecords = (key: string): boolean =>
    (LIST_VOCABULARY.ofWords(wordsOfKey(key), lexicon) &
      (LIST_VOCABULARY.bits.records | LIST_VOCABULARY.bits.items)) !==
    0;
  return (
    isObject(owner) &&
    Object.entries(owner)
      .slice(0, MOST_TOP_KEYS)
      .some(([key, value]) =>
        Array.isArray(value)
          ? value.length === 0 && isForRecords(key)
          : depth < 2 && holdsEmptyList(value, lexicon, depth + 1),
      )
  );
}

/** `listNodes` are those of the records of the tree's main list. */
export function viewOf(
  analysis: PageAnalysis,
  { title, type }: DomMetadata,
  listNodes: readonly number[],
  payloads: readonly JsonPayload[],
): PageView {
  const { page, content, top } = analysis.tree;
  const { headline } = analysis.stats;
  const isListed = new Uint8Array(page.size);
  for (const node of listNodes) isListed.fill(1, node, page.end[node]);
  const texts = ['', ''];
  for (let node = 0; node < page.size; node++)
    if (content[node] && texts[isListed[node]].length < LONGEST_TEXT) texts[isListed[node]] += page.data[node];
  const [otherText, listText] = texts.map((text) => squashed(text.slice(0, LONGEST_TEXT)));
  const { text: ownText, vacant } = interiorOf(analysis, LONGEST_OWN_TEXT);
  const isDocument = payloads[0]?.script === NONE;
  return {
    lexicon: analysis.lexicon,
    listText,
    otherText,
    ownTextLength: ownText.length,
    proseLength: ownText.split('\n').reduce((sum, { length }) => sum + (length >= SHORTEST_PARAGRAPH ? length : 0), 0),
    isAboutOne: payloads.filter((payload) => thingsIn(payload, ONE_THING) === 1).length === 1,
    isAboutMany: payloads.some((payload) => thingsIn(payload, MANY_THINGS) > 0),
    type,
    keywords: analysis.stats.innerKeywords[0],
    speaksOfResults: RESULTS.test(otherText),
    awaitsList: vacant.some((node) => awaitsList(page, node)),
    isDocument,
    hasEmptyList: isDocument && holdsEmptyList(payloads[0].value, analysis.lexicon),
    headline: headline === NONE ? '' : squashed(visibleText(page, [top[headline]])),
    titleWords:
      title
        .slice(0, 200)
        .toLowerCase()
        .match(/\p{L}{4,}/gu)
        ?.map((word) => word.slice(0, 5)) ?? [],
  };
}

// What tells the main list from menus, facets and related items: where it stands, what its records hold, and what the
// page shows of it.

const SAMPLE_SIZE = 5;
const MOST_CANDIDATES = 32;
/** A list that is longer than a page of results is no likelier for it. */
const FULL_PAGE = 48;
/** Of a title, this much is looked for in the page. */
const PROBE = 32;
const PAGING =
  /total|page(?:info|size|count|number|s?$)|pagina|paging|cursor|offset|hasnext|hasmore|nbhits|numfound|^next$|^count$/i;
const THINGS = /product|article|post|event|job|listing|offer|recipe|comment|answer|story|movie|book|course|business/i;

const meanOf = ({ sample }: JsonColumn, measure: (value: Scalar) => number | boolean): number =>
  share(
    sample.reduce((sum: number, value) => sum + Number(measure(value)), 0),
    sample.length,
  );
const varietyOf = ({ sample }: JsonColumn): number => share(new Set(sample).size, sample.length);

function typeWordsOf(place: Place | undefined): string[] {
  const type = place && typeOf(place.value);
  return typeof type === 'string' ? wordsOfKey(type) : [];
}

/** A route's id, as in `loaderData["routes/tags.$tag"]`, names the page. It does not make a list one of routes or of tags. */
function keyWordsOf(key: string, owner: Place | undefined, lexicon: Lexicon): string[] {
  const isRoute = owner?.key === 'loaderData' || key.startsWith('routes/');
  return isRoute
    ? wordsOfKey(key.replaceAll('(', '')).filter((word) => LIST_VOCABULARY.nameOf(word, lexicon) === 'records')
    : wordsOfKey(key);
}

/** What a sample of a list's records holds, whatever the page. */
export class ListProfile {
  readonly list: JsonList;
  readonly count: number;
  readonly columns: readonly JsonColumn[];
  /** The column that best names the records, by a first look. */
  readonly heading: JsonColumn | undefined;
  readonly isNameShared: boolean;
  readonly probes: readonly string[];
  /** From its own holder up to the script. */
  readonly places: Place[] = [];
  /** The words of their keys, and of their owners' types, as in `BreadcrumbList`. Indexes are left out. */
  readonly names: readonly string[][];
  /** The characters of a record's texts. */
  readonly textLength: number;
  /** Those of all its keys. */
  readonly keywords: ReadonlySet<LabelKeyword | undefined>;
  /** How many of a title, a link, a picture, a price, a date, a text and an author its records have. */
  readonly richness: number;
  readonly bulk: number;

  constructor(list: JsonList, lexicon: Lexicon) {
    const sample = sampleOf(list.records, SAMPLE_SIZE);
    this.list = list;
    this.count = list.records.length;
    this.columns = (columnsOf(sample, lexicon) ?? []).filter(({ count }) => count * 2 >= sample.length);
    const texts = this.columns.filter((column) => column.sample.every(isWords));
    const varied = texts.filter((column) => varietyOf(column) > 0.5);
    const isNamed = ({ keywords }: JsonColumn): boolean => keywords.includes('title') || keywords.includes('name');
    const isPhrase = ({ sample }: JsonColumn): boolean => sample.some((text) => String(text).includes(' '));
    const isOwn = ({ path }: JsonColumn): boolean =>
      path.every(({ key, keywords }) => typeof key === 'string' && !keywords.includes('author'));
    const isMessage = ({ keywords }: JsonColumn): boolean => keywords.includes('body');
    const own = varied.filter(isOwn);
    this.heading =
      own.find(isNamed) ??
      own.find(isMessage) ??
      varied.find(isNamed) ??
      varied.find(isPhrase) ??
      texts.find(isNamed) ??
      varied.at(0) ??
      // schema.org's summary of a list has only each item's address.
      this.columns.find(({ key, depth }) => key === 'url' && depth === 1 && typeOf(sample[0].value) === 'ListItem');
    this.isNameShared = texts.some(
      (column) =>
        isNamed(column) &&
        !column.says('brand') &&
        column.depth <= 2 &&
        column.keywords.includes('title') &&
        varietyOf(column) < 0.5,
    );
    this.probes = (this.heading?.sample ?? []).map((text) =>
      squashed(
        String(text)
          .slice(0, 8 * PROBE)
          .replace(/<[^<>]*>|&\w+;/g, ''),
      ).slice(0, PROBE),
    );
    for (let place: Place | undefined = list.records[0].parent; place; place = place.parent) this.places.push(place);
    this.names = (this.places.length > 0 ? this.places : [list.records[0]])
      .filter(({ key }) => typeof key === 'string')
      .map(({ key, parent }) => [...keyWordsOf(key as string, parent, lexicon), ...typeWordsOf(parent)]);
    this.textLength = varied
      .filter(isPhrase)
      .reduce((sum, column) => sum + meanOf(column, (text) => String(text).length), 0);
    this.keywords = new Set(this.columns.flatMap(({ path }) => path.flatMap(({ keywords }) => keywords)));
    const has = (keyword: LabelKeyword): boolean =>
      this.columns.some((column) => column.says(keyword) && varietyOf(column) > 0.3);
    const parts = [this.heading, has('link'), has('image'), has('price'), has('date'), has('body'), has('author')];
    this.richness = parts.filter(Boolean).length;
    this.bulk = Math.min(this.count, FULL_PAGE) * this.richness ** 2;
  }
}

export interface ListCandidate {
  readonly profile: ListProfile;
  /** All of the page's, the bulkiest first. */
  readonly rivals: readonly ListCandidate[];
  readonly view: PageView;
}

/** Only the bulkiest lists are candidates. */
export function listCandidatesOf(profiles: readonly ListProfile[], view: PageView): ListCandidate[] {
  const rivals: ListCandidate[] = [];
  const bulkiest = profiles
    .filter(({ heading }) => heading)
    .sort((a, b) => b.bulk - a.bulk)
    .slice(0, MOST_CANDIDATES);
  for (const profile of bulkiest) rivals.push({ profile, rivals, view });
  return rivals;
}

type Measure = (candidate: ListCandidate) => number | boolean;

const says = (
  words: readonly string[] | undefined,
  keyword: keyof typeof LIST_VOCABULARY.bits,
  { lexicon }: PageView,
): boolean => (LIST_VOCABULARY.ofWords(words ?? [], lexicon) & LIST_VOCABULARY.bits[keyword]) !== 0;
const ofHeading =
  (measure: (text: string) => number | boolean): Measure =>
  ({ profile }) =>
    meanOf(profile.heading as JsonColumn, (text) => measure(String(text)));
export const shownIn = ({ probes }: ListProfile, text: string): number =>
  share(probes.filter((probe) => probe !== '' && text.includes(probe)).length, probes.length);
const hasColumn =
  (test: (column: JsonColumn) => boolean): Measure =>
  ({ profile }) =>
    profile.columns.some(test);
const pagesAt = (place: Place | undefined): boolean =>
  isObject(place?.value) &&
  Object.keys(place.value)
    .slice(0, 100)
    .some((key) => PAGING.test(key));

const MEASURES: Record<string, Measure> = {
  ...Object.fromEntries(
    LIST_VOCABULARY.names.flatMap((keyword): [string, Measure][] => [
      [`name.${keyword}`, ({ profile, view }) => says(profile.names[0], keyword, view)],
      [`type.${keyword}`, ({ profile, view }) => says(typeWordsOf(profile.list.records[0]), keyword, view)],
      [`near.${keyword}`, ({ profile, view }) => profile.names.slice(0, 3).some((words) => says(words, keyword, view))],
    ]),
  ),
  ...Object.fromEntries(
    (['menu', 'facet', 'related', 'setting', 'search'] as const).map((keyword): [string, Measure] => [
      `path.${keyword}`,
      ({ profile, view }) => profile.names.some((words) => says(words, keyword, view)),
    ]),
  ),
  ...Object.fromEntries(
    LABEL_VOCABULARY.names.map((keyword): [string, Measure] => [
      `has.${keyword}`,
      ({ profile }) => profile.keywords.has(keyword),
    ]),
  ),
  'has.address': hasColumn((column) => varietyOf(column) > 0.5 && column.sample.every(isAddress)),
  'has.picture': hasColumn(
    (column) => varietyOf(column) > 0.5 && column.sample.every((one) => isAddress(one) && PICTURE.test(one)),
  ),
  'has.thingType': hasColumn(({ key, sample }) => key === '@type' && THINGS.test(String(sample[0]))),
  count: ({ profile }) => profile.count,
  columns: ({ profile }) => profile.columns.length,
  variedColumns: ({ profile }) => profile.columns.filter((column) => varietyOf(column) > 0.5).length,
  textLength: ({ profile }) => profile.textLength,
  richness: ({ profile }) => profile.richness,
  'heading.length': ofHeading((text) => text.length),
  'heading.spaces': ofHeading((text) => text.slice(0, 200).split(' ').length - 1),
  'heading.variety': ({ profile }) => varietyOf(profile.heading as JsonColumn),
  // The colours of one product share its name.
  'heading.isShared': ({ profile }) => profile.isNameShared,
  'heading.depth': ({ profile }) => (profile.heading as JsonColumn).depth,
  'heading.arrays': ({ profile }) =>
    (profile.heading as JsonColumn).path.filter(({ key }) => typeof key === 'number').length,
  holders: ({ profile }) => profile.list.holders,
  holdersAtPath: ({ profile }) => profile.list.holdersAtPath,
  perHolder: ({ profile }) => profile.count / profile.list.holders,
  isMap: ({ profile }) => profile.places.length > 0 && typeof profile.list.records[0].key === 'string',
  isLinkedData: ({ profile }) => profile.list.records[0].payload.name === LINKED_DATA,
  outerArrays: ({ profile }) => profile.places.filter(({ key }) => typeof key === 'number').length,
  isPaged: ({ profile }) => pagesAt(profile.places[1]) || pagesAt(profile.places[2]),
  'rivals.joinIt': ({ profile: { list }, rivals }) =>
    rivals.some(
      ({ profile: { list: other } }) => other.records[0].path === list.records[0].path && other.holders > list.holders,
    ),
  'rivals.richer': ({ profile, rivals }) =>
    Math.max(...rivals.map((rival) => rival.profile.richness)) - profile.richness,
  'rivals.bulkier': ({ profile, rivals }) => rivals.findIndex((rival) => rival.profile.bulk === profile.bulk),
  'rivals.bulk': ({ profile, rivals }) => logRatio(profile.bulk, rivals[0].profile.bulk),
  'rivals.holdIt': ({ profile, rivals }) =>
    rivals.some(
      ({ profile: outer }) =>
        outer.richness >= 3 &&
        outer.count > 3 &&
        profile.places.some(({ path }) => path === outer.list.records[0].path),
    ),
  'shown.inList': ({ profile, view }) => shownIn(profile, view.listText),
  'shown.elsewhere': ({ profile, view }) => shownIn(profile, view.otherText),
  'page.isDocument': ({ view }) => view.isDocument,
  'page.hasEmptyList': ({ view }) => view.hasEmptyList,
  'page.hasList': ({ view }) => view.listText !== '',
  'page.ownText': ({ view }) => view.ownTextLength,
  'page.prose': ({ view }) => view.proseLength,
  'page.isAboutRecord': ({ profile, view: { headline } }) =>
    headline !== '' &&
    profile.columns.some(
      ({ keywords, sample }) =>
        (keywords.includes('title') || keywords.includes('name')) &&
        sample.some((text) => squashed(String(text)) === headline),
    ),
  'page.isAboutOne': ({ view }) => view.isAboutOne,
  'page.isAboutMany': ({ view }) => view.isAboutMany,
  'page.isArticle': ({ view }) => view.type === 'article',
  'page.isProduct': ({ view }) => view.type === 'product',
  'page.hasFilter': ({ view }) => (view.keywords & Keyword.filter) !== 0,
  'page.hasPager': ({ view }) => (view.keywords & Keyword.pager) !== 0,
  'page.speaksOfResults': ({ view }) => view.speaksOfResults,
  'page.awaitsList': ({ view }) => view.awaitsList,
  'page.sharesWords': ({ profile, view }) =>
    share(
      profile.probes.filter((probe) => view.titleWords.some((word) => probe.includes(word))).length,
      profile.probes.length,
    ),
};

export const LIST_FEATURES: ReadonlyMap<string, Feature<ListCandidate>> = byName(
  Object.entries(MEASURES).map(([name, measure]) => ({ name, of: (candidate: ListCandidate) => +measure(candidate) })),
);
