// The link to the next page of a list: the likeliest candidate, unless none is likelier.

import { namesOf } from '../analysis/naming.ts';
import type { BoostedTrees } from '../classifier/boosted-trees.ts';
import { each, featuresOf } from '../classifier/feature.ts';
import { best } from '../collections.ts';
import { attribute, NONE, type Page } from '../dom/page.ts';
import { nodesOf, type Region } from '../segment/region.ts';
import type { SegmentedPage } from '../sources/source.ts';
import { absolute, slugWordsOf, targetOf, withoutFragment } from '../text/addresses.ts';
import { hasDigit } from '../text/shape.ts';
import {
  followsCurrent,
  iconSigns,
  isIcon,
  isPaging,
  LARGEST_LINK,
  LOAD_MORE,
  LONGEST_WORDING,
  NEIGHBOUR,
  namesAround,
  numberIn,
  Sign,
  saysNext,
  signsByName,
  wordingOf,
} from './signs.ts';

export interface NextCandidate {
  readonly address: string;
  /** The page's own address, or ''. */
  readonly here: string;
  readonly hasList: boolean;
  signs: number;
  /** Whether a link to it comes after the first half of the page. */
  isLate: boolean;
}

const RIGHT_ICON = /(?:angle|chevron|arrow|caret)[-_]right/i;
const MORE = /^more(?: (?!(?:about|by|from|in|like|on) )(?:[a-z]+ )?[a-z]+s)?\W*$/i;

/** The first number of `21-40`, or NaN. */
const rangeStart = (text: string): number => Number(/^(\d{0,4}1) ?[-–] ?\d{1,5}$/.exec(text)?.[1]);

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
  if (isIcon(text)) {
    const pointsOn = isNearNumbers && RIGHT_ICON.test(namesAround(page, link));
    return iconSigns(page, link, text) | (pointsOn ? Sign.arrow : 0);
  }
  const titled = isRelNext(page, link) ? Sign.titled : 0;
  if (!isPaging(attribute(page, link, 'href') ?? '')) return titled;
  return titled | iconSigns(page, link, text) | (MORE.test(text) || LOAD_MORE.test(text) ? Sign.more : 0);
}

/** The links outside the records: a list of threads shows a small pager for each. The last record may hold the real one. */
function linksOutside(page: Page, anchors: readonly number[], regions: readonly Region[]): number[] {
  const nodes = regions
    .flatMap(({ role, records }) => (role === 'main' ? nodesOf(records.slice(1, -1)) : []))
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
  // A site that counts from 0 shows `?page=1` as 2.
  const isHere = (link: number): boolean =>
    numberIn(wordingOf(page, link)) === 2
      ? addressOf(link) === here
      : withoutFirstPage(addressOf(link)) === withoutFirstPage(here);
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

export const NEXT_FEATURES = featuresOf<NextCandidate>({
  ...each(
    '',
    Object.keys(Sign) as (keyof typeof Sign)[],
    (name) =>
      ({ signs }: NextCandidate) =>
        (signs & Sign[name]) !== 0,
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
});

export function nextPageOf(
  page: SegmentedPage,
  hasList: boolean,
  classifier: BoostedTrees<NextCandidate>,
): string | null {
  return best(nextCandidatesOf(page, hasList), (candidate) => classifier.scoreOf(candidate), 0)?.address ?? null;
}
