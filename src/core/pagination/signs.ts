// What one page says about the rest of its list, and the shape that each way of reading that has.
import type { Page } from '../dom/page.ts';
import { LEXICON, type WordList } from '../lexicon/lexicon.ts';
import type { SegmentedPage } from '../sources/source.ts';
import { anyOf } from '../text/words.ts';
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

/** What is known before a reader starts. */
export interface Known {
  /** A link or an earlier reader has shown whether the list goes on, and only its total is still sought. */
  readonly isSettled: boolean;
  /** What the page was decoded from. */
  readonly charset?: string;
}

/** Reads one kind of sign around a list. */
export type SignReader = (list: ListPlace, known: Known) => Signs;

// What the links of a pager say, as patterns made of the lexicon's words.

const any = (list: WordList): string => anyOf(LEXICON.list(list)).replaceAll(' ', '\\s+');

const NEXT = any('nextPage.phrases');
const PAGE =
  '(?:page|pages|results?|entries|posts|articles|stories|news|items|products|matches|records|seite|beiträge|einträge|artikel|p[áa]gina|side|sida|' +
  'strona|strana|stránka|sivu|oldal|ergebnisse|résultats|resultados|risultati|sayfa|страница|сторінка|σελίδα|صفحه|الصفحة|페이지|trang)';
/** A blog's list runs back in time. */
const OLDER = any('olderPosts.phrases');
const WORDING = `(?:(?:go to|see|view|show|zur)\\s+(?:the\\s+)?)?(?:${PAGE}\\s+)?${NEXT}(?:\\s?\\d{1,3})?(?:\\s*${PAGE})?(?: of results)?`;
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

export const MORE_THINGS = /^more (?!(?:about|by|from|in|like|on) )(?:[a-z]+ )?[a-z]+s\W*$/i;

/** `Next article` leads to one thing, and `Next articles` to a list. */
export const NEIGHBOUR = /(?:article|post|story|chapter|beitrag|nächster artikel)\W*$/i;

export const saysNext = (text: string): boolean => text.length <= LONGEST_WORDING && SAYS_NEXT.test(text);

/** The number of `[2]` or `Page 2`, or NaN. */
export const numberIn = (text: string): number => (text.length > 20 ? Number.NaN : Number(PAGE_NUMBER.exec(text)?.[1]));

/** The first number of `21-40`, or NaN. */
export const rangeStart = (text: string): number => Number(/^(\d{0,4}1) ?[-–] ?\d{1,5}$/.exec(text)?.[1]);

// What a page says of its list's length. These are patterns, to be put together in counts.ts.

export const PAGE_WORD = any('pageNumber.phrases');
export const TO = any('rangeTo.phrases');
export const OF = any('outOf.phrases');
/** May stand before a total. */
export const IN_ALL = any('inAll.phrases');
/** Before a number that is only a lower bound. */
export const OVER = any('moreThan.phrases');
/** What a search finds. */
export const RESULTS = any('searchResult.phrases');
/** What lists hold. A page counts its reviews, replies and posts for many reasons, so those are not here. */
export const THINGS = any('listedThings.phrases');
export const FOUND = any('found.phrases');
/** A count beside one of these is of something else. */
export const OTHER_COUNT = LEXICON.pattern('otherCount.phrases');

export const NO_RESULTS = new RegExp(
  `(?<![\\d.,] ?|[a-z])(?:0|no|no more|no further|no matching|not find any|keine|keine weiteren|aucun|aucune|sin|no hay|no hay más|` +
    `no se encontraron|nessun|nenhum|sem|geen|inga|ingen|brak|нет) (?:${RESULTS}|${THINGS}|posts|data|produit|prodotto|produto)(?![a-z])|` +
    LEXICON.pattern('endOfList.phrases').source,
  'i',
);
export const FAILURE = LEXICON.pattern('failure.phrases');
