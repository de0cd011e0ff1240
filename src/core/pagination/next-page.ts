// The link to the next page of a list: the likeliest candidate, unless none is likelier.

import { type BoostedTrees, FeatureCache } from '../classifier/boosted-trees.ts';
import { byName, type Feature } from '../classifier/feature.ts';
import { attribute, NONE, type Page, TEXT } from '../dom/page.ts';
import type { Region } from '../segment/region.ts';
import { namesOf } from '../sources/dom/record-parts.ts';
import type { SegmentedPage } from '../sources/source.ts';
import { absolute, slugWordsOf, targetOf, withoutFragment } from '../text/addresses.ts';
import { hasDigit } from '../text/shape.ts';
import { tidy } from '../text/words.ts';
import {
  ARROW,
  DOUBLE_ARROW,
  LOAD_MORE,
  LONGEST_WORDING,
  MORE_THINGS,
  NEIGHBOUR,
  numberIn,
  rangeStart,
  saysNext,
} from './signs.ts';

/** As bits. The first eight make a link a candidate. */
export const Sign = {
  words: 1,
  arrow: 2,
  doubleArrow: 4,
  /** Its class or its icon says so. */
  name: 8,
  rel: 16,
  /** A `link` element has the `rel`. */
  head: 32,
  /** It is the number after the current one. */
  number: 64,
  more: 128,
  /** A third number follows. */
  run: 256,
  nearNumbers: 512,
  inPager: 1024,
  /** It has a title of its own, as a link to the next article or chapter has. */
  titled: 2048,
  neighbour: 4096,
  back: 8192,
  last: 16384,
  /** In a carousel or a calendar. */
  widget: 32768,
  disabled: 65536,
  moreResults: 131072,
} as const;

export interface NextCandidate {
  readonly address: string;
  /** The page's own address, or ''. */
  readonly here: string;
  readonly hasList: boolean;
  signs: number;
  /** Whether a link to it comes after the first half of the page. */
  isLate: boolean;
}

const PAGING_ADDRESS =
  /(?:pag|seite|start|offset|skip|from|after|cursor)[a-z_]{0,8}[=/_-]?\d|[?&/_-]p(?:g|no?)?[=/_-]?\d{1,4}(?!\d)|[?&](?:after|before|cursor|updated-max)=/i;
export const NAMED_NEXT = /next|forward|suivant|weiter|older/i;
const RIGHT_ICON = /(?:angle|chevron|arrow|caret)[-_]right/i;
const BY_NAME: readonly (readonly [RegExp, number])[] = [
  [/carousel|slide|slick|swiper|owl-|gallery|lightbox|calendar|month|\bnext (?:day|week|year)\b/i, Sign.widget],
  [/(?<!not?-)disabled/i, Sign.disabled],
  [/last|\bend\b/i, Sign.last],
  [/prev(?!.{0,3}next)/i, Sign.back],
  [/pag(?:er|in|ing|e-?n)/i, Sign.inPager],
  [/(?:next|nav)[-_]?(?:post|article|story|chapter|topic|thread)|(?:post|article)[-_]?(?:next|nav)/i, Sign.neighbour],
];
const CURRENT = /current|active|selected|(?:^|[\s_-])(?:on|cur|now)(?:$|\s)/i;
const LARGEST_LINK = 24;

export const signsByName = (names: string): number =>
  BY_NAME.reduce((all, [pattern, sign]) => (pattern.test(names) ? all | sign : all), 0);

export const isPaging = (href: string): boolean => /[\d=]/.test(href) && PAGING_ADDRESS.test(href.slice(-200));

/** The words of a small element, without those of its icons. */
export function wordingOf(page: Page, element: number): string {
  const end = page.end[element];
  if (end - element > LARGEST_LINK) return '';
  let text = '';
  for (let node = element + 1; node < end; node = page.name[node] === 'svg' ? page.end[node] : node + 1) {
    if (page.name[node] === TEXT) text += page.data[node];
  }
  text = text.trim();
  if (text.length > 4 * LONGEST_WORDING) return '';
  return text.includes('\n') ? tidy(text) : text;
}

/** The link's `class`, `id` and so on, with those of its wrapper and its icon. */
export function namesAround(page: Page, link: number): string {
  const parent = page.parent[link];
  const isWrapper = page.end[parent] - parent <= page.end[link] - link + 3;
  let names = '';
  for (let node = isWrapper ? parent : link; node < Math.min(page.end[link], link + 4); node++) {
    if (page.attributes[node].length === 0) continue;
    names += `${namesOf(page, node)} ${attribute(page, node, 'src')?.slice(-24) ?? ''}`;
    if ((attribute(page, node, 'aria-current') ?? 'false') !== 'false') names += ' current';
    if (attribute(page, node, 'aria-disabled') === 'true') names += ' disabled';
  }
  return names;
}

export function isTitledNext(page: Page, link: number): boolean {
  for (let node = link; node < Math.min(page.end[link], link + 4); node++) {
    for (const { name, value } of page.attributes[node]) {
      if ((name === 'title' || name === 'aria-label' || name === 'alt') && saysNext(value.split(' - ', 1)[0]))
        return true;
    }
  }
  return false;
}

/** Whether the number before the link is one less than its own, if it has one, and is marked as the current page or no link at all. */
export function followsCurrent(
  page: Page,
  link: number,
  number: number | undefined,
  isHere: (link: number) => boolean,
): boolean {
  for (let node = link - 1; node > Math.max(link - LARGEST_LINK, 0); node--) {
    if (page.name[node] !== TEXT || !/\d/.test(page.data[node])) continue;
    const before = /(?:^|[^\d.,/])(\d{1,5})[\])|,\s]{0,200}$/.exec(page.data[node].trimEnd().slice(-16))?.[1];
    if (before === undefined || (number !== undefined && Number(before) !== number - 1)) return false;
    const parent = page.parent[node];
    const anchor = [parent, page.parent[parent]].find((at) => page.name[at] === page.name[link]);
    return anchor === undefined || isHere(anchor) || CURRENT.test(namesAround(page, anchor));
  }
  return false;
}

/** A calendar's days run on from the current one as a pager's numbers do: `/2024/05/03/`, `?day=20240503`. */
function isDay(page: Page, link: number, number: number): boolean {
  const href = attribute(page, link, 'href') ?? '';
  return (
    Number(/(?<!\d)(?:19|20)\d\d[-/]?(?:0[1-9]|1[0-2])[-/]?([0-3]\d)(?!\d)/.exec(href)?.[1]) === number &&
    !isPaging(href)
  );
}

const isRelNext = (page: Page, link: number): boolean =>
  /(?:^|\s)next(?:\s|$)/i.test(attribute(page, link, 'rel') ?? '');

/** For a link that is not a page's number. */
function signsOf(page: Page, link: number, text: string, isNearNumbers: boolean): number {
  if (saysNext(text)) return Sign.words | (NEIGHBOUR.test(text) ? Sign.neighbour : 0);
  if (/^more results\W*$/i.test(text)) return Sign.moreResults | Sign.more;
  const isIcon = text.length <= 2 || ARROW.test(text);
  const titled = !isIcon && isRelNext(page, link) ? Sign.titled : 0;
  if (!isIcon && !isPaging(attribute(page, link, 'href') ?? '')) return titled;
  const names = namesAround(page, link);
  return (
    titled |
    (isTitledNext(page, link) ? Sign.words : 0) |
    (ARROW.test(text) || (isIcon && isNearNumbers && RIGHT_ICON.test(names)) ? Sign.arrow : 0) |
    (DOUBLE_ARROW.test(text) ? Sign.doubleArrow : 0) |
    (NAMED_NEXT.test(names) ? Sign.name : 0) |
    (!isIcon && (MORE_THINGS.test(text) || LOAD_MORE.test(text) || /^more\W*$/i.test(text)) ? Sign.more : 0)
  );
}

/** The links outside the records: a list of threads shows a small pager for each. The last record may hold the real one. */
function linksOutside(page: Page, anchors: readonly number[], regions: readonly Region[]): number[] {
  const nodes = regions
    .flatMap(({ role, records }) => (role === 'main' ? records.slice(1, -1).flatMap((record) => record.nodes) : []))
    .sort((a, b) => a - b);
  let at = 0;
  return anchors.filter((link) => {
    while (at < nodes.length && page.end[nodes[at]] <= link) at++;
    return at === nodes.length || nodes[at] > link;
  });
}

/** `/tea?page=1` and `/tea/page/1/` are `/tea`. */
const withoutFirstPage = (address: string): string =>
  address.replace(/(?:[?&](?:page|paged|p)=1|\/page\/1\/?|\/)$/, '');

/** The addresses that may be the next page, each with the signs that its links give. */
export function nextCandidatesOf(segmented: SegmentedPage, hasList: boolean): NextCandidate[] {
  const { page } = segmented.analysis.tree;
  const { anchors, links, base, options } = segmented.metadata;
  const here = withoutFragment(absolute(options.url) ?? '');
  const addressOf = (link: number): string =>
    withoutFragment(absolute(targetOf(attribute(page, link, 'href')), base) ?? here);
  const isHere = (link: number): boolean => withoutFirstPage(addressOf(link)) === withoutFirstPage(here);
  const body = page.name.indexOf('body');
  const found = new Map<string, NextCandidate>();
  const note = (link: number, signs: number): void => {
    const address = addressOf(link);
    if (address === here || attribute(page, link, 'href')?.trim()[0] === '#') return;
    const candidate = found.get(address) ?? { address, here, hasList, signs: 0, isLate: false };
    const names = `${namesAround(page, link)} ${namesOf(page, page.parent[link]).match(/\S*pag\S*/i) ?? ''}`;
    candidate.signs |= signs | signsByName(names);
    candidate.isLate ||= 2 * link > body + page.size;
    found.set(address, candidate);
  };
  for (const link of links.filter((link) => isRelNext(page, link))) {
    const title = attribute(page, link, 'title') ?? '';
    note(link, Sign.head | (title.length > 2 && !saysNext(title) ? Sign.titled : 0));
  }
  let [lastNumber, following] = [NONE, NONE];
  for (const link of linksOutside(page, anchors, segmented.regions)) {
    const text = wordingOf(page, link);
    if (text.length > LONGEST_WORDING) continue;
    const number = hasDigit(text) ? numberIn(text) || rangeStart(text) : Number.NaN;
    if (following !== NONE && number === numberIn(wordingOf(page, following)) + 1) note(following, Sign.run);
    following = number >= 2 && followsCurrent(page, link, number, isHere) && !isDay(page, link, number) ? link : NONE;
    const isNearNumbers = lastNumber !== NONE && link - lastNumber < LARGEST_LINK;
    const own = number > 0 ? (following === NONE ? 0 : Sign.number) : signsOf(page, link, text, isNearNumbers);
    const signs = own | (isRelNext(page, link) ? Sign.rel : 0);
    if (signs !== 0) note(link, signs | (isNearNumbers ? Sign.nearNumbers : 0));
    if (number > 0) lastNumber = link;
  }
  return [...found.values()];
}

/** By how much one number of the address has grown from the page's own, where nothing else has changed. */
function stepOf({ here, address }: NextCandidate): number {
  const [a, b] = [here.split(/(\d+)/), address.split(/(\d+)/)];
  const changed = a.length === b.length ? a.flatMap((part, i) => (part === b[i] ? [] : i)) : [];
  return changed.length === 1 && changed[0] % 2 === 1 ? Number(b[changed[0]]) - Number(a[changed[0]]) : 0;
}

const pathOf = (address: string): string => address.split('?', 1)[0].replace(/^https?:\/\/(?:www\.)?/, '');

const MEASURES: Record<string, (candidate: NextCandidate) => number | boolean> = {
  ...Object.fromEntries(
    Object.entries(Sign).map(([name, bit]) => [name, ({ signs }: NextCandidate) => (signs & bit) !== 0]),
  ),
  signs: ({ signs }) =>
    [Sign.words, Sign.arrow | Sign.doubleArrow, Sign.name, Sign.rel | Sign.head, Sign.number, Sign.more].filter(
      (bit) => signs & bit,
    ).length,
  hasList: ({ hasList }) => hasList,
  isLate: ({ isLate }) => isLate,
  'address.isPaging': ({ address }) => isPaging(address),
  'address.isNumbered': ({ address }) => /[?&/]paged?[=/]\d/i.test(address),
  'address.grows': (candidate) => Math.sign(stepOf(candidate)),
  'address.growsByOne': (candidate) => stepOf(candidate) === 1,
  'address.keepsPath': ({ address, here }) =>
    here !== '' && pathOf(address).startsWith(pathOf(here).replace(/\/?(?:page\/)?\d*\/?(?:\.\w+)?$/, '')),
  'address.isCalendar': ({ address }) =>
    /(?:date|day|schedule)[/=]\d{4}|(?<!\d)20\d\d-?[01]\d-?[0-3]\d\/?$/.test(address),
  'address.hasQuery': ({ address }) => address.includes('?'),
  'address.isDocument': ({ address, here }) =>
    /\.html?$/.test(address) && address.replace(/[\d_-]/g, '') !== here.replace(/[\d_-]/g, ''),
  'address.newWords': ({ address, here }) =>
    slugWordsOf(pathOf(address)).filter((word) => !here.toLowerCase().includes(word) && word !== 'page').length,
};

export const NEXT_FEATURES: ReadonlyMap<string, Feature<NextCandidate>> = byName(
  Object.entries(MEASURES).map(([name, measure]) => ({ name, of: (candidate: NextCandidate) => +measure(candidate) })),
);

export function nextPageOf(
  page: SegmentedPage,
  hasList: boolean,
  classifier: BoostedTrees<NextCandidate>,
): string | null {
  let [best, bestScore]: [string | null, number] = [null, 0];
  for (const candidate of nextCandidatesOf(page, hasList)) {
    const score = classifier.score(new FeatureCache(candidate, NEXT_FEATURES), 0);
    if (score > bestScore) [best, bestScore] = [candidate.address, score];
  }
  return best;
}
