// What tells the main list from menus, facets and related items: where it stands, what its records hold, and what the
// page shows of it. A menu is shown, and a list that scripts build is not.

import { Keyword } from '../../analysis/keywords.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { each, featuresOf, logRatio, type Measure, type Measures, share } from '../../classifier/feature.ts';
import { sampleOf } from '../../collections.ts';
import { NONE } from '../../dom/page.ts';
import { isObject } from '../../json.ts';
import { anyWord, LEXICON, type Lexicon } from '../../lexicon/lexicon.ts';
import { Vocabulary } from '../../lexicon/vocabulary.ts';
import { LABEL_VOCABULARY, type LabelKeyword } from '../../table/keywords.ts';
import { anyOf, squashed } from '../../text/words.ts';
import type { DomMetadata } from '../dom/metadata.ts';
import { interiorOf } from '../dom/obstacles.ts';
import { columnsOf, isAddress, isWords, type JsonColumn, type Scalar, wordsOfKey } from './json-columns.ts';
import { type JsonList, type Place, typeOf } from './lists.ts';
import { type JsonPayload, LINKED_DATA, member } from './payload.ts';

/** What the key of a list says that it is of. */
const LIST_VOCABULARY = new Vocabulary({
  records: ['recordsKey'],
  replies: ['repliesKey'],
  items: ['itemsKey'],
  search: ['searchKey'],
  menu: ['menuKey'],
  facet: ['facetKey'],
  category: ['categoryKey'],
  locale: ['localeKey'],
  related: ['suggestion.classes', 'suggestion.words', 'relatedKey'],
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
  /** Its `og:type`. */
  readonly type: string;
  /** The page-level `Keyword`s in it. */
  readonly keywords: number;
  /** Whether it says how many results it has, or offers to sort them. */
  readonly speaksOfResults: boolean;
  readonly isDocument: boolean;
  /** Whether it is a document such as `{ "results": [], "facets": […] }`. */
  readonly hasEmptyList: boolean;
}

const LONGEST_TEXT = 100_000;
const LONGEST_OWN_TEXT = 16_000;
const SHORTEST_PARAGRAPH = 80;
const MOST_TOP_KEYS = 12;
const ONE_THING = /^(?:\w*Article|BlogPosting|Product(?:Group)?|Recipe|JobPosting)$/;
/** In squashed text. */
const RESULTS = new RegExp(
  `\\d${anyWord('searchResult.phrases', 'listedThings.phrases')}|${anyOf(LEXICON.list('ordering.phrases', 'loadMore.phrases').map(squashed))}`,
);

function describesOne({ name, value }: JsonPayload): boolean {
  const things = name === LINKED_DATA ? [member(value, '@graph') ?? value].flat() : [];
  const isOne = (type: unknown): boolean => typeof type === 'string' && ONE_THING.test(type);
  return things.filter((thing) => [member(thing, '@type')].flat().some(isOne)).length === 1;
}

const says = (words: readonly string[], keyword: keyof typeof LIST_VOCABULARY.bits, lexicon: Lexicon): boolean =>
  (LIST_VOCABULARY.ofWords(words, lexicon) & LIST_VOCABULARY.bits[keyword]) !== 0;

function holdsEmptyList(owner: unknown, lexicon: Lexicon, depth = 0): boolean {
  const isEmptyList = ([key, value]: [string, unknown]): boolean =>
    Array.isArray(value)
      ? value.length === 0 && (['records', 'items'] as const).some((kind) => says(wordsOfKey(key), kind, lexicon))
      : depth < 2 && holdsEmptyList(value, lexicon, depth + 1);
  return isObject(owner) && Object.entries(owner).slice(0, MOST_TOP_KEYS).some(isEmptyList);
}

/** `listNodes` are those of the records of the tree's main list. */
export function viewOf(
  analysis: PageAnalysis,
  { type }: DomMetadata,
  listNodes: readonly number[],
  payloads: readonly JsonPayload[],
): PageView {
  const { page, content } = analysis.tree;
  const isListed = new Uint8Array(page.size);
  for (const node of listNodes) isListed.fill(1, node, page.end[node]);
  const texts = ['', ''];
  for (let node = 0; node < page.size; node++)
    if (content[node] && texts[isListed[node]].length < LONGEST_TEXT) texts[isListed[node]] += page.data[node];
  const [otherText, listText] = texts.map((text) => squashed(text.slice(0, LONGEST_TEXT)));
  const ownText = interiorOf(analysis, LONGEST_OWN_TEXT).text;
  const isDocument = payloads[0]?.script === NONE;
  return {
    lexicon: analysis.lexicon,
    listText,
    otherText,
    ownTextLength: ownText.length,
    proseLength: ownText.split('\n').reduce((sum, { length }) => sum + (length >= SHORTEST_PARAGRAPH ? length : 0), 0),
    isAboutOne: payloads.filter(describesOne).length === 1,
    type,
    keywords: analysis.stats.innerKeywords[0],
    speaksOfResults: RESULTS.test(otherText),
    isDocument,
    hasEmptyList: isDocument && holdsEmptyList(payloads[0].value, analysis.lexicon),
  };
}

const SAMPLE_SIZE = 5;
const MOST_CANDIDATES = 32;
/** A list that is longer than a page of results is no likelier for it. */
const FULL_PAGE = 48;
/** Of a title, this much is looked for in the page. */
const PROBE = 32;
const PAGING =
  /total|page(?:info|size|count|number|s?$)|pagina|paging|cursor|offset|hasnext|hasmore|nbhits|numfound|^next$|^count$/i;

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

const probeOf = (text: string): string =>
  squashed(text.slice(0, 8 * PROBE).replace(/<[^<>]*>|&\w+;/g, '')).slice(0, PROBE);

const { related, promotion, menu, facet, category, part, setting } = LIST_VOCABULARY.bits;

/** Whether a list's own key calls it something beside the records, such as `related` or `ads`. */
export const namesExtra = ({ names: [own = []] }: ListProfile, lexicon: Lexicon): boolean =>
  (LIST_VOCABULARY.ofWords(own, lexicon) & (related | promotion | menu | facet | category | part | setting)) !== 0;

/** What a sample of a list's records holds, whatever the page. */
export class ListProfile {
  readonly list: JsonList;
  readonly count: number;
  readonly columns: readonly JsonColumn[];
  /** The column that best names the records, by a first look. */
  readonly heading: JsonColumn | undefined;
  readonly probes: readonly string[];
  /** From its own holder up to the script. */
  readonly places: Place[] = [];
  /** The words of the nearest three's keys, and of their owners' types, as in `BreadcrumbList`. Indexes are left out. */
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
    this.probes = (this.heading?.sample ?? []).map((text) => probeOf(`${text}`));
    for (let place: Place | undefined = list.records[0].parent; place; place = place.parent) this.places.push(place);
    this.names = (this.places.length > 0 ? this.places : [list.records[0]])
      .filter(({ key }) => typeof key === 'string')
      .slice(0, 3)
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

const ofHeading =
  (measure: (text: string) => number | boolean): Measure<ListCandidate> =>
  ({ profile }) =>
    meanOf(profile.heading as JsonColumn, (text) => measure(String(text)));
export const shownIn = ({ probes }: ListProfile, text: string): number =>
  share(probes.filter((probe) => probe !== '' && text.includes(probe)).length, probes.length);
const pagesAt = (place: Place | undefined): boolean =>
  isObject(place?.value) &&
  Object.keys(place.value)
    .slice(0, 100)
    .some((key) => PAGING.test(key));

const byKeyword = (prefix: string, wordsOf: (profile: ListProfile) => readonly string[][]): Measures<ListCandidate> =>
  each(
    prefix,
    LIST_VOCABULARY.names,
    (keyword) =>
      ({ profile, view }: ListCandidate) =>
        wordsOf(profile).some((words) => says(words, keyword, view.lexicon)),
  );

export const JSON_LIST_FEATURES = featuresOf<ListCandidate>({
  ...byKeyword('name.', ({ names }) => names.slice(0, 1)),
  ...byKeyword('type.', ({ list }) => [typeWordsOf(list.records[0])]),
  ...byKeyword('near.', ({ names }) => names),
  ...each(
    'has.',
    LABEL_VOCABULARY.names,
    (keyword) =>
      ({ profile }: ListCandidate) =>
        profile.keywords.has(keyword),
  ),
  'has.address': ({ profile }) => profile.columns.some((one) => varietyOf(one) > 0.5 && one.sample.every(isAddress)),
  count: ({ profile }) => profile.count,
  columns: ({ profile }) => profile.columns.length,
  variedColumns: ({ profile }) => profile.columns.filter((column) => varietyOf(column) > 0.5).length,
  textLength: ({ profile }) => profile.textLength,
  richness: ({ profile }) => profile.richness,
  'heading.length': ofHeading((text) => text.length),
  'heading.spaces': ofHeading((text) => text.slice(0, 200).split(' ').length - 1),
  'heading.depth': ({ profile }) => (profile.heading as JsonColumn).depth,
  'heading.arrays': ({ profile }) =>
    (profile.heading as JsonColumn).path.filter(({ key }) => typeof key === 'number').length,
  holdersAtPath: ({ profile }) => profile.list.holdersAtPath,
  perHolder: ({ profile }) => profile.count / profile.list.holders,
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
  'shown.inList': ({ profile, view }) => shownIn(profile, view.listText),
  'shown.elsewhere': ({ profile, view }) => shownIn(profile, view.otherText),
  'page.isDocument': ({ view }) => view.isDocument,
  'page.hasEmptyList': ({ view }) => view.hasEmptyList,
  'page.hasList': ({ view }) => view.listText !== '',
  'page.ownText': ({ view }) => view.ownTextLength,
  'page.prose': ({ view }) => view.proseLength,
  'page.isAboutOne': ({ view }) => view.isAboutOne,
  'page.isArticle': ({ view }) => view.type === 'article',
  'page.isProduct': ({ view }) => view.type === 'product',
  'page.hasFilter': ({ view }) => (view.keywords & Keyword.filter) !== 0,
  'page.speaksOfResults': ({ view }) => view.speaksOfResults,
});
