// What a reader sees of the page, against which its data is judged: a menu is shown, and a list that scripts build is not.

import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import { visibleText } from '../../../dom/text.ts';
import type { Lexicon } from '../../../lexicon/lexicon.ts';
import { Vocabulary } from '../../../lexicon/vocabulary.ts';
import { squashed } from '../../../text/words.ts';
import type { DomMetadata } from '../../dom/metadata.ts';
import { awaitsList, interiorOf } from '../../dom/shell.ts';
import { wordsOfKey } from '../columns.ts';
import { isObject, type JsonPayload, LINKED_DATA, member } from '../payload.ts';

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
