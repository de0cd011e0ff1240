// The signs that a list goes on: what a link or a button of a pager says, and what each way of reading a page gives.

import { namesOf } from '../analysis/naming.ts';
import { attribute, type Page, TEXT } from '../dom/page.ts';
import { anyWord, LEXICON } from '../lexicon/lexicon.ts';
import { findsNothing } from '../lexicon/phrases.ts';
import type { SegmentedPage } from '../sources/source.ts';
import { tidy } from '../text/words.ts';
import type { FormRequest } from '../types.ts';

/** What one way of reading a page found. It leaves out what it does not know. */
export interface Signs {
  readonly nextPage?: string;
  readonly form?: FormRequest;
  readonly total?: number;
  /** What shows that the list goes on, in words for a message. */
  readonly more?: string;
  /** The page shows that it is the list's last. */
  readonly isLast?: boolean;
}

/** What a page says in place of records: that there are none, or that it could not give them. */
export type Notice = 'end' | 'failure' | undefined;

/** Where a page's main list stands in its tree. */
export interface ListPlace {
  readonly segmented: SegmentedPage;
  readonly page: Page;
  /** The nodes of each record, in reading order. */
  readonly records: readonly { readonly nodes: readonly number[] }[];
  /** The first node of the records, and one past their last. */
  readonly start: number;
  readonly end: number;
}

const NEXT = anyWord('nextPage.phrases');
const PAGE = anyWord('pageNumber.phrases', 'searchResult.phrases', 'pagedThings.phrases');
/** A blog's list runs back in time. */
const OLDER = anyWord('olderPosts.phrases');
const GO_TO = anyWord('goTo.phrases');
const WORDING = `(?:${GO_TO}\\s+(?:the\\s+)?)?(?:${PAGE}\\s+)?${NEXT}(?:\\s?\\d{1,3})?(?:\\s*${PAGE})?(?: of results)?`;
/** Hidden words may say it a second time: `Go to next page Next`. */
const SAYS_NEXT = new RegExp(
  `^[\\s>»›→▶►<«‹←[(|.-]*(?:${WORDING}(?:\\s*next(?: page)?)?|次の\\d+件へ?|${OLDER})[\\s>»›→▶►⟩〉❯＞≫\\])|.…:-]*$`,
  'i',
);
const PAGE_NUMBER = new RegExp(`^(?:(?:go to )?${PAGE}\\s*)?[[(|\\s]*(\\d{1,5})[\\])|,\\s]*$`, 'i');

export const LONGEST_WORDING = 40;
/** The last are the ligatures of icon fonts. */
export const ARROW = /^\[?(?:[>›→⇒⟶➔➜▶►▸⟩〉❯＞]|-+>|chevron_right|navigate_next|arrow_forward)\]?$/;
export const DOUBLE_ARROW = /^\[?(?:»|>>|››|≫)\]?$/;
export const LOAD_MORE = LEXICON.pattern('loadMore.phrases');

export const NEIGHBOUR = LEXICON.pattern('nextThing.phrases');

export const saysNext = (text: string): boolean => text.length <= LONGEST_WORDING && SAYS_NEXT.test(text);

/** The number of `[2]` or `Page 2`, or NaN. */
export const numberIn = (text: string): number => (text.length > 20 ? Number.NaN : Number(PAGE_NUMBER.exec(text)?.[1]));

const END_OF_LIST = LEXICON.pattern('endOfList.phrases');
export const saysEnd = (text: string): boolean => END_OF_LIST.test(text) || findsNothing(LEXICON)(text);
export const FAILURE = LEXICON.pattern('failure.phrases');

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

const PAGING_ADDRESS =
  /(?:pag|seite|start|offset|skip|from|after|cursor)[a-z_]{0,8}[=/_-]?\d|[?&/_-]p(?:g|no?)?[=/_-]?\d{1,4}(?!\d)|[?&](?:after|before|cursor|updated-max)=/i;
const NAMED_NEXT = new RegExp(anyWord('nextPage.classes'), 'i');
const BY_NAME: readonly (readonly [RegExp, number])[] = [
  [/carousel|slide|slick|swiper|owl-|gallery|lightbox|calendar|month|\bnext (?:day|week|year)\b/i, Sign.widget],
  [/(?<!not?-)disabled/i, Sign.disabled],
  [/last|\bend\b/i, Sign.last],
  [/prev(?!.{0,3}next)/i, Sign.back],
  [/pag(?:er|in|ing|e-?n)/i, Sign.inPager],
  [/(?:next|nav)[-_]?(?:post|article|story|chapter|topic|thread)|(?:post|article)[-_]?(?:next|nav)/i, Sign.neighbour],
];
const CURRENT = /current|active|selected|(?:^|[\s_-])(?:on|cur|now)(?:$|\s)/i;
export const LARGEST_LINK = 24;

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

function isTitledNext(page: Page, link: number): boolean {
  for (let node = link; node < Math.min(page.end[link], link + 4); node++) {
    for (const { name, value } of page.attributes[node]) {
      if ((name === 'title' || name === 'aria-label' || name === 'alt') && saysNext(value.split(' - ', 1)[0]))
        return true;
    }
  }
  return false;
}

export const isIcon = (text: string): boolean => text.length <= 2 || ARROW.test(text);

/** What stands in for the word Next: an arrow, a tooltip or a class. */
export const iconSigns = (page: Page, node: number, text: string): number =>
  (isTitledNext(page, node) ? Sign.words : 0) |
  (ARROW.test(text) ? Sign.arrow : 0) |
  (DOUBLE_ARROW.test(text) ? Sign.doubleArrow : 0) |
  (NAMED_NEXT.test(namesAround(page, node)) ? Sign.name : 0);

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
