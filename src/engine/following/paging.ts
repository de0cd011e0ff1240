// The ways from one page of a list to the next. Each gives a request, and all requests are then sent alike.

import type { ServedAnswer } from '../answer.ts';
import type { PageRequest } from '../loading/loader.ts';

/** A request for a page: a GET of `url`, or a POST where it has a `body`, or a `press` on the Next of the page there. */
export type PageTarget = Pick<PageRequest, 'url' | 'body' | 'press'>;

export const hasAddress = ({ body, press }: PageTarget): boolean => body === undefined && !press;

/** `hasNextButton` says that a browser still shows the page, and has found a Next that a script handles. */
type PagedAnswer = ServedAnswer & { readonly hasNextButton?: boolean };

/** Gives the request for the page after `answer`, or nothing where this way does not lead on. */
type WayOfPaging = (answer: PagedAnswer, start: string, pagesRead: number) => PageTarget | undefined;

/** A parsed address has the braces escaped in its path. */
const PAGE_NUMBER = /\{page\}|%7Bpage%7D/gi;

export const isNumbered = (address: string): boolean => address.search(PAGE_NUMBER) >= 0;

/** An address without `{page}` stays as it is. */
export const numbered = (address: string, page: number): string => address.replace(PAGE_NUMBER, String(page));

const byNumber: WayOfPaging = (_answer, start, pagesRead) =>
  isNumbered(start) ? { url: numbered(start, pagesRead + 1) } : undefined;

/** From a `Link` header, a link in the page, or a JSON answer's page number, offset or cursor. */
const byAddress: WayOfPaging = ({ nextPage }) => (nextPage === null ? undefined : { url: nextPage });

const byButton: WayOfPaging = ({ url, hasNextButton }) =>
  hasNextButton ? { url: url as string, press: true } : undefined;

/** A form's fields may hold the visitor's tokens, so they go only to the origin that gave them. */
const byForm: WayOfPaging = ({ url, paging }) =>
  paging?.form && new URL(paging.form.url).origin === new URL(url as string).origin ? paging.form : undefined;

/** The first way that leads on. */
export const nextTarget: WayOfPaging = (...page) =>
  byNumber(...page) ?? byAddress(...page) ?? byButton(...page) ?? byForm(...page);
