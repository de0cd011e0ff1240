// What JSON says beside a list: its total, its page, offset or cursor, and whether it goes on.

import { attribute } from '../dom/page.ts';
import { visibleText } from '../dom/text.ts';
import { isObject } from '../json.ts';
import { nodesOf } from '../segment/region.ts';
import { rawTextOf } from '../sources/dom/metadata.ts';
import { type Place, placesIn } from '../sources/json/lists.ts';
import { isContainer, member } from '../sources/json/payload.ts';
import { FEW_PARSED_CHARACTERS, scriptData } from '../sources/json/reading/scripts.ts';
import { holdsText, LONGEST_SCRIPT } from '../sources/json/script-copy.ts';
import type { ListData } from '../sources/source.ts';
import { absolute } from '../text/addresses.ts';
import { formEncoded } from './form.ts';
import { FAILURE, isPaging, type ListPlace, type Notice, type Signs, saysEnd } from './signs.ts';

// The names of keys and of an address's parameters, in lower case and without punctuation.
const ABOUT_LIST =
  /^(?:meta|metadata|paging|pagination|pager|page|pageinfo|pageable|info|links|cursors?|responsemetadata|searchinformation|hydraview|total)$/;
const RECORDS = '(?:results?|items?|hits?|records?|elements|entries|products?|jobs?|rows|docs|matches)';
const TOTAL = new RegExp(
  `^(?:(?:hydra)?total${RECORDS}?(?:count|size)?|(?:nb|num|numberof|estimatedtotal)${RECORDS}|numfound|found|recordsfiltered|odatacount|totalvalue)$`,
);
/** Either the total or the length of this page. */
const COUNT = new RegExp(`^${RECORDS}?count$`);
const HAS_MORE = new RegExp(`^(?:has(?:next|more)(?:pages?|${RECORDS})?|more(?:available)?)$`);
const IS_LAST = /^(?:is)?last(?:page)?$/;
const PAGE = /^(?:(?:current)?page(?:number|num|no|index)?|paged|pg?|seite|pagina)$/;
const PAGES = /^(?:(?:total|nb|num|numberof|max)?pages|(?:total)?pages?count|lastpage|totalpage)$/;
const OFFSET = /^(?:(?:page|result)?offset|skip|start(?:at|index|row)?)$/;
const SIZE = /^(?:(?:page)?(?:limit|size)|(?:hits|items|results)?perpage|maxresults|rows|top|take)$/;
const CURSOR = /^(?:(?:page|start)?(?:cursor|after)|cursormark|(?:page|next|continuation)token|continuation|scrollid)$/;
const NEXT =
  /^(?:next(?:page)?(?:cursor|cursormark|token|offset|start|number)?|endcursor|after|cursor|continuation(?:token)?)$/;
const NEXT_LINK = /^(?:odata|hydra)?next(?:page)?(?:url|uri|link|href)?$/;
/** A `total` beside one of these is a sum of money. */
const MONEY = /^(?:subtotal|tax|shipping|discount)$/;

interface Entry {
  /** As it is written. */
  readonly key: string;
  readonly name: string;
  readonly value: unknown;
}

const MOST_KEYS = 60;
const nameOf = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');

/** An object's own values, then those of its `meta`, `pageInfo` and the like. */
function entriesOf(owner: unknown, depth = 0, outer = ''): Entry[] {
  const own = Object.entries(isObject(owner) ? owner : {})
    .slice(0, MOST_KEYS)
    // Elasticsearch has `total: { value: 314 }`.
    .map(([key, value]) => ({ key, name: (outer === 'total' ? outer : '') + nameOf(key), value }));
  const inner = depth < 2 ? own.filter(({ name }) => ABOUT_LIST.test(name)) : [];
  return [...own, ...inner.flatMap(({ name, value }) => entriesOf(value, depth + 1, name))];
}

/** A document's address under a key such as `next`, `links.next` or `_links.next.href`. A cursor is no address. */
export function nextLinkIn(document: unknown, base: string | undefined): string | null | undefined {
  return [document, member(document, 'data')]
    .flatMap((owner) => entriesOf(owner))
    .map(({ name, value }) => NEXT_LINK.test(name) && (member(value, 'href') ?? value))
    .map((written) =>
      typeof written === 'string' && /^(?:https?:|[/?])/.test(written) ? absolute(written, base) : null,
    )
    .find(Boolean);
}

const isWhole = (value: unknown): boolean =>
  (typeof value === 'number' || typeof value === 'string') && /^\d{1,12}$/.test(String(value));

const numbered = (entries: readonly Entry[], names: RegExp): (Entry & { value: number }) | undefined => {
  const entry = entries.find(({ name, value }) => names.test(name) && isWhole(value));
  return entry && { ...entry, value: Number(entry.value) };
};

const quoted = ({ key, value }: Entry): string => `${key}: ${String(value).slice(0, 40)} in its data`;

function totalIn(said: readonly Entry[], asked: readonly Entry[], count: number): Entry | undefined {
  const isMoney = said.some(({ name }) => MONEY.test(name));
  const totals = said.filter(
    ({ name, value }) => isWhole(value) && Number(value) >= count && !(isMoney && name === 'total'),
  );
  const stated = numbered(totals, TOTAL);
  if (stated) return stated;
  const counted = numbered(totals, COUNT);
  const isSize = asked.some(({ name }) => name === counted?.name);
  return counted && counted.value > count && !isSize ? counted : undefined;
}

/** The address with one parameter set. The others stay as they are written. */
function withParameter(address: string, key: string, value: unknown): string {
  const url = new URL(address);
  const pairs = url.search.slice(1).split('&').filter(Boolean);
  const at = pairs.findIndex((pair) => new URLSearchParams(pair).has(key));
  const written = `${at < 0 ? formEncoded(key) : pairs[at].split('=', 1)[0]}=${formEncoded(String(value))}`;
  url.search = (at < 0 ? [...pairs, written] : pairs.with(at, written)).join('&');
  url.hash = '';
  return url.href;
}

/** The parameter that takes the value of a key such as `next_cursor`: the address's own, or the one that the key shows. */
function parameterFor({ key, name, value }: Entry, asked: readonly Entry[]): string | undefined {
  const shown = key.replace(/^next[-_]?(.)/i, (_, initial: string) => initial.toLowerCase());
  const kinds = /offset|start/.test(name)
    ? [OFFSET]
    : /^next(?:page(?:number)?)?$/.test(name) && isWhole(value)
      ? [PAGE, OFFSET, CURSOR]
      : [CURSOR];
  // A `token` in an address is a key to the API.
  if (name === 'nexttoken') return asked.find((one) => CURSOR.test(one.name))?.key ?? key;
  const own =
    asked.find((one) => one.name === nameOf(shown)) ?? asked.find((one) => kinds.some((kind) => kind.test(one.name)));
  const isShown = name !== 'next' && name !== 'endcursor' && (name !== 'nextpage' || isWhole(value));
  return own?.key ?? (isShown ? shown : undefined);
}

/** Only a document's address takes a parameter. A page's scripts ask elsewhere for their data. */
export function dataSigns({ owners, count, document }: ListData, address: string | undefined): Signs {
  if (count === 0) return {};
  const said = owners.flatMap((owner) => entriesOf(owner));
  const parameters = address === undefined ? [] : [...new URL(address).searchParams];
  const asked = parameters.map(([key, value]) => ({ key, name: nameOf(key), value }));
  const stated = totalIn(said, asked, count);
  const total = stated && Number(stated.value);
  const ending = { total, isLast: true };
  const leading = (key: string | undefined, value: unknown, sign: Entry | undefined): Signs => ({
    total,
    nextPage: document !== undefined && address && key ? withParameter(address, key, value) : undefined,
    more: sign && quoted(sign),
  });

  const flag = said.find(
    ({ name, value }) => typeof value === 'boolean' && (HAS_MORE.test(name) || IS_LAST.test(name)),
  );
  if (flag && flag.value === IS_LAST.test(flag.name)) return ending;
  if (
    !flag &&
    stated &&
    total === count &&
    !asked.some(({ name }) => PAGE.test(name) || OFFSET.test(name)) &&
    !said.some(({ name, value }) => NEXT.test(name) && value)
  )
    return { total };

  // An `offset` that is no number is a cursor.
  const nexts = said.filter(({ name, value }) =>
    name === 'offset'
      ? typeof value === 'string' && !isWhole(value)
      : NEXT.test(name) && !isContainer(value) && value !== true,
  );
  // A plain `cursor` may repeat the one that was asked for.
  const next = nexts.find(({ name }) => name.startsWith('next')) ?? nexts.at(0);
  if (next && !next.value && !flag && next.name !== 'cursor') return ending;
  if (next?.value) {
    const key = parameterFor(next, asked);
    const isSpent = asked.some((one) => one.key === key && one.value === String(next.value));
    if (isSpent && !flag) return ending;
    // An `endCursor` marks the last record, whether or not another follows.
    if (key && !isSpent) return leading(key, next.value, flag ?? (/^next|^after/.test(next.name) ? next : undefined));
  }

  // A server may give fewer than were asked for, but its own limit is a round number.
  const size = numbered(said, SIZE)?.value ?? (count % 5 === 0 ? undefined : numbered(asked, SIZE)?.value);
  const isShort = size !== undefined && count < size;
  const offset = numbered(asked, OFFSET) ?? (numbered(asked, PAGE) ? undefined : numbered(said, OFFSET));
  // A `start` that is very large, or has an `end`, is a time.
  if (offset && offset.value < 1e7 && !(offset.name === 'start' && asked.some(({ name }) => name === 'end'))) {
    // Some count their items from 1.
    const seen = offset.value + count - (offset.value % count === 1 ? 1 : 0);
    if (!flag && (total === undefined ? isShort : seen >= total)) return ending;
    return leading(offset.key, offset.value + count, flag ?? stated);
  }
  const own = numbered(asked, PAGE);
  const page = own ?? numbered(said, PAGE);
  if (page) {
    const pages = numbered(said, PAGES);
    const ordinal = page.value + (page.value === 0 || pages?.name === 'nbpages' ? 1 : 0);
    const seen = (ordinal - 1) * Math.max(size ?? 0, count) + count;
    if (!flag && (pages ? ordinal >= pages.value : total === undefined ? isShort : seen >= total)) return ending;
    const key = own?.key ?? page.key.replace(/^current[-_]?p/i, 'p');
    return leading(key, page.value + 1, flag ?? pages ?? (size === undefined && ordinal > 1 ? undefined : stated));
  }
  const isFirst = !isPaging(address ?? '') && !asked.some(({ name }) => CURSOR.test(name));
  const isPart = isFirst && total !== undefined && total > count;
  return leading(
    undefined,
    undefined,
    flag ?? (isPart ? stated : next?.value && next.name.startsWith('next') ? next : undefined),
  );
}

function isFailure({ name, value }: Entry): boolean {
  if (/^(?:errors?|error(?:message|code)|exception)$/.test(name))
    return isContainer(value) ? Object.keys(value).length > 0 : Boolean(value);
  if (name === 'success' || name === 'ok') return value === false;
  return (
    /^(?:status|statuscode|code)$/.test(name) && !isContainer(value) && /^(?:error|fail|[45]\d\d$)/i.test(String(value))
  );
}

/** Whether a document is an empty list or the report of a failure. */
export function noticeInDocument(document: unknown, hasList: boolean): Notice {
  if (hasList) return undefined;
  if (Array.isArray(document)) return document.length === 0 ? 'end' : undefined;
  const within = (owner: unknown, depth: number): Entry[] =>
    entriesOf(owner, 2).flatMap((entry) => [entry, ...(depth < 3 ? within(entry.value, depth + 1) : [])]);
  const entries = within(document, 0);
  const says = (test: (text: string) => boolean): boolean =>
    entries.some(({ value }) => typeof value === 'string' && test(value.slice(0, 200)));
  if (says(saysEnd)) return 'end';
  if (entriesOf(document).some(isFailure) || says((text) => FAILURE.test(text))) return 'failure';
  const isEnd = ({ name, value }: Entry): boolean =>
    Array.isArray(value)
      ? value.length === 0 && !/error|warning|message/.test(name)
      : (name === 'html' && value === '') ||
        (HAS_MORE.test(name) && value === false) ||
        (TOTAL.test(name) && value === 0);
  if (entries.some(isEnd)) return 'end';
  return entries.some(({ name }) => name === 'message' || name === 'detail') ? 'failure' : undefined;
}

/** Only a script with one of these keys is worth parsing. */
const SAYS_MORE = /has(?:Next|More|_next|_more)\w{0,8}\\?"?: ?(?:true|!0)/;
const SAYS_TOTAL = /(?:total(?:_?(?:[cC]ount|[rR]esults|[iI]tems|[hH]its|[pP]roducts|[pP]ages))?|nbHits)\\?"?: ?[1-9]/;
const OF_OTHER_THINGS =
  /review|comment|cart|basket|variant|menu|nav|facet|filter|image|media|related|recommend|wish|notif/i;
const SHORTEST_PROBE = 5;
const PROBED_RECORDS = 4;

const holdsList = ({ value }: Place): boolean =>
  Object.values(value).some((inner) => Array.isArray(inner) && isObject(inner[0]));

/** Whether it stands under a key such as `reviews`, or is the `meta` or the like of a list. */
const isOfOther = ({ key, parent }: Place): boolean =>
  OF_OTHER_THINGS.test(`${key}`) ||
  (parent !== undefined && ((ABOUT_LIST.test(nameOf(`${key}`)) && holdsList(parent)) || isOfOther(parent)));

/** For a list in the tree: what a script says beside its copy of that list, or else in the one place that speaks of pages. */
export function scriptSigns({ page, records, segmented: { metadata } }: ListPlace, isSettled: boolean): Signs {
  const scripts = metadata.scripts.filter((script) => {
    const text = rawTextOf(page, script);
    if (text.length <= LONGEST_SCRIPT) return SAYS_MORE.test(text) || SAYS_TOTAL.test(text);
    // A long script is parsed only where it may decide whether the list goes on.
    return (
      !isSettled &&
      (SAYS_MORE.test(text) || (attribute(page, script, 'id') === '__NEXT_DATA__' && SAYS_TOTAL.test(text)))
    );
  });
  if (scripts.length === 0) return {};
  const lines = visibleText(page, nodesOf(records.slice(0, PROBED_RECORDS)));
  const isShown = (text: string): boolean => text.length >= SHORTEST_PROBE && /\D/.test(text) && lines.includes(text);
  const alone: unknown[] = [];
  for (const place of placesIn(scriptData(page, scripts, FEW_PARSED_CHARACTERS).payloads).places) {
    const owner = place.value;
    const keys = Array.isArray(owner) ? [] : Object.keys(owner);
    if (!keys.some((key) => /^(?:total|has|nb|pag|meta)/i.test(key))) continue;
    const copy = Object.values(owner)
      .filter(Array.isArray)
      .find(
        (list) =>
          2 * list.length >= records.length &&
          list.slice(0, 2).some((item) => isObject(item) && holdsText(item, isShown)),
      );
    const signs = copy && dataSigns({ owners: [owner], count: copy.length }, metadata.address);
    // The page may show more than its script holds, once a browser has loaded more. The script is then out of date.
    if (copy && signs && (signs.more || signs.total))
      return copy.length < records.length ? { total: signs.total } : signs;
    const speaks = keys.some((key) => /^(?:has_?next_?page|total_?(?:count|results)|nbHits)$/i.test(key));
    if (speaks && !holdsList(place) && !isOfOther(place)) alone.push(owner);
  }
  return alone.length === 1 ? dataSigns({ owners: alone, count: records.length }, metadata.address) : {};
}
