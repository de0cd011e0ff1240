// The link to the next page of a list. Each sign votes for an address, and the address with the most votes wins.

import { attribute, NONE, type Page, TEXT } from '../dom/page.ts';
import type { Region } from '../segment/region.ts';
import type { SegmentedPage } from '../sources/source.ts';
import { absolute, targetOf, withoutFragment } from '../text/addresses.ts';
import { hasDigit } from '../text/shape.ts';
import { tidy } from '../text/words.ts';
import {
  ARROW,
  DOUBLE_ARROW,
  LOAD_MORE,
  LONGEST_WORDING,
  MORE_THINGS,
  numberIn,
  rangeStart,
  saysNext,
} from './pager-words.ts';

const NAMED_NEXT = /next|forward|suivant|weiter/i;
const NAMED_OTHERWISE =
  /carousel|slide|slick|swiper|owl-|gallery|lightbox|calendar|month|disabled|last|prev(?!.{0,3}next)/i;
const NO_PAGER = /carousel|slide|slick|swiper|calendar|disabled/i;
const CALENDAR_STEP = /\bnext (?:day|week|month|year)\b/i;
/** `/2024/05/03/` or `?day=20240503`. It captures the day. */
const DAY_ADDRESS = /(?<!\d)(?:19|20)\d\d[-/]?(?:0[1-9]|1[0-2])[-/]?([0-3]\d)(?!\d)/;
const NUMBERED_PAGE = /[?&/]paged?[=/][12](?!\d)/i;
const RIGHT_ICON = /(?:angle|chevron|arrow|caret)[-_]right/i;
const CURRENT = /current|active|selected|(?:^|[\s_-])(?:on|cur|now)(?:$|\s)/i;
const PAGING_ADDRESS =
  /(?:pag|seite|start|offset|skip|from|after|cursor)[a-z_]{0,8}[=/_-]?\d|[?&/_-]p(?:g|no?)?[=/_-]?\d{1,4}(?!\d)|[?&](?:after|cursor)=/i;
const LARGEST_LINK = 24;
const ENOUGH = 2;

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

const isPaging = (href: string): boolean => /[\d=]/.test(href) && PAGING_ADDRESS.test(href.slice(-200));

/** The link's `class`, `id` and so on, with those of its wrapper and its icon. */
function namesOf(page: Page, link: number): string {
  const parent = page.parent[link];
  const isWrapper = page.end[parent] - parent <= page.end[link] - link + 3;
  let names = '';
  for (let node = isWrapper ? parent : link; node < Math.min(page.end[link], link + 4); node++) {
    for (const { name, value } of page.attributes[node]) {
      if (name === 'class' || name === 'id' || name === 'data-testid') names += ` ${value.slice(0, 120)}`;
      else if (name === 'src') names += ` ${value.slice(-24)}`;
      else if (name === 'aria-current' && value !== 'false') names += ' current';
      else if (name === 'aria-disabled' && value === 'true') names += ' disabled';
    }
  }
  return names;
}

function isTitledNext(page: Page, link: number): boolean {
  for (let node = link; node < Math.min(page.end[link], link + 4); node++) {
    for (const { name, value } of page.attributes[node]) {
      if ((name === 'title' || name === 'aria-label' || name === 'alt') && saysNext(value.split(' - ', 1)[0]))
        return true;
    }
  }
  return false;
}

const isRelNext = (rel: string | undefined): boolean => rel !== undefined && /(?:^|\s)next(?:\s|$)/i.test(rel);
const isRelPrev = (rel: string | undefined): boolean => rel !== undefined && /(?:^|\s)prev(?:ious)?(?:\s|$)/i.test(rel);

const stepsCalendar = (page: Page, link: number): boolean =>
  CALENDAR_STEP.test(attribute(page, link, 'title') ?? attribute(page, link, 'aria-label') ?? '');

/** A calendar's days run on from the current one as a pager's numbers do. */
const isDay = (page: Page, link: number, number: number): boolean => {
  const href = attribute(page, link, 'href') ?? '';
  return Number(DAY_ADDRESS.exec(href)?.[1]) === number && !isPaging(href);
};

/** With a title of its own, `rel=next` may lead to the next article or chapter, and needs another sign. */
const relVote = (wording: string): number => (wording.length <= 2 || saysNext(wording) ? ENOUGH : 1.6);

/** Whether the number before the link is one less, and marked as the current page or no link at all. */
function followsCurrent(page: Page, link: number, number: number, isHere: (link: number) => boolean): boolean {
  for (let node = link - 1; node > Math.max(link - LARGEST_LINK, 0); node--) {
    if (page.name[node] !== TEXT || !/\d/.test(page.data[node])) continue;
    if (
      Number(/(?:^|[^\d.,/])(\d{1,5})[\])|,\s]{0,200}$/.exec(page.data[node].trimEnd().slice(-16))?.[1]) !==
      number - 1
    )
      return false;
    const parent = page.parent[node];
    const anchor = [parent, page.parent[parent]].find((at) => page.name[at] === 'a');
    return anchor === undefined || isHere(anchor) || CURRENT.test(namesOf(page, anchor));
  }
  return false;
}

/** How the address stands to the page's own: 1 where one number in it has grown or is new, -1 where it has shrunk. */
function stepOf(here: string, there: string): number {
  const [a, b] = [here.split(/(\d+)/), there.split(/(\d+)/)];
  if (a.length === b.length) {
    const changed = a.flatMap((part, i) => (part === b[i] ? [] : i));
    if (changed.length === 1 && changed[0] % 2 === 1) return Math.sign(Number(b[changed[0]]) - Number(a[changed[0]]));
  }
  return 0;
}

/** `/tea?page=1` and `/tea/page/1/` are `/tea`. */
const withoutFirstPage = (address: string): string =>
  address.replace(/(?:[?&](?:page|paged|p)=1|\/page\/1\/?|\/)$/, '');

/** A link's votes, by the sign that gave them. */
type Votes = Partial<Record<'rel' | 'words' | 'name' | 'arrow' | 'number' | 'run' | 'more' | 'back', number>>;

/** Where a link stands. */
interface Setting {
  readonly isNearNumbers: boolean;
  /** A `More` in a menu above the records is no pager. */
  readonly isAfterRecords: boolean;
}

/** For a link that is not a page's number. */
function votesOf(
  page: Page,
  link: number,
  text: string,
  { isNearNumbers, isAfterRecords }: Setting,
): Votes | undefined {
  let votes: Votes | undefined;
  const isIcon = text.length <= 2;
  if (saysNext(text) || (isIcon && isTitledNext(page, link))) votes = { words: 2.2 };
  else if (ARROW.test(text)) votes = { arrow: isNearNumbers ? 1.7 : 1.1 };
  else if (DOUBLE_ARROW.test(text)) votes = { arrow: isNearNumbers ? 1.4 : 1 };
  else if (isAfterRecords && /^more results\W*$/i.test(text)) return { more: ENOUGH };
  else if (!isIcon) {
    const href = attribute(page, link, 'href') ?? '';
    if (!isPaging(href)) return undefined;
    // `More upcoming events`, to the start of a numbered list.
    if (isAfterRecords && MORE_THINGS.test(text) && NUMBERED_PAGE.test(href)) return { more: 1.5 };
    if (isAfterRecords && (LOAD_MORE.test(text) || /^more\W*$/i.test(text))) return { more: 1.5 };
    if (!isTitledNext(page, link)) return NAMED_NEXT.test(namesOf(page, link)) ? { name: 1.4 } : undefined;
    votes = { words: 2.2 };
  }
  const names = namesOf(page, link);
  if (!votes && isNearNumbers && RIGHT_ICON.test(names)) votes = { arrow: 1.4 };
  if (NAMED_NEXT.test(names)) votes = { ...votes, name: 1.4 };
  if (!votes || (votes.words ? NO_PAGER : NAMED_OTHERWISE).test(names)) return undefined;
  return stepsCalendar(page, link) ? undefined : votes;
}

/** The links outside the records: a list of threads shows a small pager for each. The last record may hold the real one. */
function linksOutside(page: Page, anchors: readonly number[], regions: readonly Region[]): number[] {
  const nodes: number[] = [];
  for (const { role, records } of regions) {
    if (role === 'main')
      for (let i = 1; i < records.length - 1; i++) for (const node of records[i].nodes) nodes.push(node);
  }
  nodes.sort((a, b) => a - b);
  let at = 0;
  return anchors.filter((link) => {
    while (at < nodes.length && page.end[nodes[at]] <= link) at++;
    return at === nodes.length || nodes[at] > link;
  });
}

export function nextPageOf({ analysis, metadata, regions }: SegmentedPage): string | null {
  const { page } = analysis.tree;
  const { anchors, links, base } = metadata;
  const here = withoutFragment(absolute(metadata.options.url) ?? '');
  const addressOf = (link: number): string | null => absolute(targetOf(attribute(page, link, 'href')), base);
  const isHere = (link: number): boolean =>
    withoutFirstPage(withoutFragment(addressOf(link) ?? here)) === withoutFirstPage(here);
  const ballots = new Map<string, Votes>();
  const cast = (link: number, votes: Votes): void => {
    const href = targetOf(attribute(page, link, 'href'));
    const address = href?.[0] === '#' ? null : addressOf(link);
    const there = address && withoutFragment(address);
    if (there && there !== here) ballots.set(there, { ...ballots.get(there), ...votes });
  };
  for (const link of links)
    if (isRelNext(attribute(page, link, 'rel'))) cast(link, { rel: relVote(attribute(page, link, 'title') ?? '') });
  const lastRecord = regions[0]?.records.at(-1)?.nodes[0] ?? NONE;
  let lastNumber = NONE;
  let following = NONE;
  for (const link of linksOutside(page, anchors, regions)) {
    const text = wordingOf(page, link);
    if (text.length > LONGEST_WORDING) continue;
    const hasNumber = hasDigit(text);
    const number = hasNumber ? numberIn(text) : Number.NaN;
    const start = number >= 0 || !hasNumber ? number : rangeStart(text);
    // `1 <a>2</a> <a>3</a>`: a third number shows a pager, whatever its addresses look like.
    if (following !== NONE && number === numberIn(wordingOf(page, following)) + 1) cast(following, { run: 0.5 });
    following = start >= 2 && followsCurrent(page, link, start, isHere) && !isDay(page, link, start) ? link : NONE;
    if (following !== NONE) cast(link, { number: 1.6 });
    const isNearNumbers = lastNumber !== NONE && link - lastNumber < LARGEST_LINK;
    const votes =
      start >= 0 ? undefined : votesOf(page, link, text, { isNearNumbers, isAfterRecords: link > lastRecord });
    if (votes) cast(link, votes);
    const rel = attribute(page, link, 'rel');
    if (isRelNext(rel) && !NO_PAGER.test(namesOf(page, link))) cast(link, { rel: relVote(text) });
    // Right-to-left pagers point the other way. Only words outweigh `rel=prev`, which blogs put on `Older posts`.
    if (isRelPrev(rel) && !votes?.words) cast(link, { back: -2 * ENOUGH });
    if (start >= 0) lastNumber = link;
  }
  let best: string | null = null;
  let bestScore = ENOUGH - 0.01;
  for (const [address, votes] of ballots) {
    const step = stepOf(here, address);
    const score =
      Object.values(votes).reduce((sum, vote) => sum + vote, 0) +
      (isPaging(address) ? 0.7 : 0) +
      (step > 0 ? 0.5 : 0.8 * step);
    if (score > bestScore) [best, bestScore] = [address, score];
  }
  return best;
}
