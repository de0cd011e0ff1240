// The controls of a pager that have no address: a Next, the next page's number or a Load more, worked by a form or a script.

import { Keyword } from '../analysis/keywords.ts';
import { isOutOfSight, namesOf } from '../analysis/naming.ts';
import { attribute, contains, isButtonInput, type Page, ROOT } from '../dom/page.ts';
import { SILENT_TAGS } from '../dom/tags.ts';
import { targetOf } from '../text/addresses.ts';
import { tidy } from '../text/words.ts';
import { formRequestOf, postBackOf } from './form.ts';
import {
  followsCurrent,
  iconSigns,
  isIcon,
  type ListPlace,
  LOAD_MORE,
  LONGEST_WORDING,
  NEIGHBOUR,
  namesAround,
  numberIn,
  Sign,
  type Signs,
  saysNext,
  signsByName,
  wordingOf,
} from './signs.ts';

// How far from the list a control may stand, in nodes.
const PAGER_REACH = 250;
const LOAD_MORE_REACH = 120;
const PAGER_SIZE = 30;
/** How many elements round a control may name it as part of a pager or a carousel. */
const WRAPPERS = 4;

/** The element and those round it, short of the one that holds the list too. */
function wrappersOf({ page, start }: ListPlace, element: number): number[] {
  const found: number[] = [];
  for (let at = element; at > ROOT && !contains(page, at, start); at = page.parent[at]) found.push(at);
  return found;
}

export const isHidden = (list: ListPlace, element: number): boolean =>
  wrappersOf(list, element).some((at) => isOutOfSight(list.page, at));

const signsAround = (list: ListPlace, element: number): number =>
  wrappersOf(list, element)
    .slice(0, WRAPPERS)
    .reduce((signs, at) => signs | signsByName(namesOf(list.page, at)), 0);

/** Whether it is part of a carousel or a calendar. */
export const isWidget = (list: ListPlace, element: number): boolean => (signsAround(list, element) & Sign.widget) !== 0;

/** Whether something other than an address may happen when it is pressed. */
function isControl(page: Page, node: number): boolean {
  const name = page.name[node];
  if (name === 'a') return (targetOf(attribute(page, node, 'href')) ?? '#')[0] === '#';
  if (name === 'input') return isButtonInput(page, node);
  return (
    name === 'button' ||
    page.attributes[node].some(({ name, value }) => name === 'onclick' || (name === 'role' && value === 'button'))
  );
}

const isDisabled = (page: Page, control: number): boolean =>
  attribute(page, control, 'disabled') !== undefined || (signsByName(namesAround(page, control)) & Sign.disabled) !== 0;

/** A last page often keeps its Next as an `a` with nothing to work it: no `href`, or `#` among links that have addresses. */
function isInert({ page, segmented }: ListPlace, control: number): boolean {
  if (page.name[control] !== 'a' || postBackOf(page, control)) return false;
  if (page.attributes[control].some(({ name }) => /click|^data-/.test(name))) return false;
  const hrefOf = (link: number): string | undefined => attribute(page, link, 'href');
  const isPageLink = (link: number): boolean =>
    Math.abs(link - control) < PAGER_SIZE && numberIn(wordingOf(page, link)) > 0 && !isControl(page, link);
  return hrefOf(control) === undefined || segmented.metadata.anchors.some(isPageLink);
}

/** Whether it is in a side column or a dialog, or under a later heading, or is one that the records have too. */
function isForOtherThings(list: ListPlace, control: number, text: string): boolean {
  const { page, segmented, start, end } = list;
  const { headings, anchors, buttons } = segmented.metadata;
  const { keywords } = segmented.analysis.naming;
  if (signsAround(list, control) & Sign.inPager || postBackOf(page, control)) return false;
  const isTwin = (other: number): boolean =>
    other !== control && other >= start && other < end && wordingOf(page, other) === text;
  return (
    wrappersOf(list, control).some((at) => keywords[at] & (Keyword.aside | Keyword.popup)) ||
    headings.some((heading) => heading >= end && page.end[heading] <= control) ||
    (text !== '' && anchors.filter(isTwin).length + buttons.filter(isTwin).length > 1)
  );
}

/** The surest first. */
const KINDS = ['next', 'number', 'arrow', 'more'] as const;
type ControlKind = (typeof KINDS)[number];

function kindOf(list: ListPlace, control: number, text: string): ControlKind | undefined {
  const { page, start, end } = list;
  const argument = postBackOf(page, control)?.argument;
  if (argument === 'Page$Next') return 'next';
  const isInPager = (): boolean => argument !== undefined || (signsAround(list, control) & Sign.inPager) !== 0;
  // ASP.NET shows ten numbers at a time, and then `...` for the next one.
  const number = argument !== undefined && /^(?:\.{3}|…)$/.test(text) ? undefined : numberIn(text);
  if (number === undefined || number >= 2) {
    const isNext = followsCurrent(page, control, number, (before) => isDisabled(page, before));
    return isNext && (page.name[control] !== 'a' || isInPager() || /pag/i.test(scriptOf(page, control)))
      ? 'number'
      : undefined;
  }
  // A first or last record may be the pager's row. Its other controls are the record's own.
  if (control >= start && control < end && !isInPager()) return undefined;
  if (saysNext(text)) return NEIGHBOUR.test(text) ? undefined : 'next';
  if (LOAD_MORE.test(text)) return control >= end && control < end + LOAD_MORE_REACH ? 'more' : undefined;
  const signs = isIcon(text) ? iconSigns(page, control, text) : 0;
  if (signs === 0 || signsByName(namesAround(page, control)) & (Sign.back | Sign.last)) return undefined;
  const isForPages =
    isInPager() || /pag/i.test(`${attribute(page, control, 'name')} ${attribute(page, control, 'aria-label')}`);
  return isForPages ? (signs & (Sign.words | Sign.name) ? 'next' : 'arrow') : undefined;
}

const scriptOf = (page: Page, control: number): string =>
  page.attributes[control].map(({ name, value }) => `${name}=${value.slice(0, 100)}`).join(' ');

export function controlSigns(list: ListPlace, charset: string | undefined): Signs {
  const { page, records, start, end } = list;
  const afterFirst = page.end[records[0].nodes.at(-1) as number];
  const beforeLast = Math.max(afterFirst, records[records.length - 1].nodes[0]);
  const found: Partial<Record<ControlKind, { control: number; text: string }>> = {};
  let isLast = false;
  for (const [from, to] of [
    [Math.max(beforeLast, end - PAGER_REACH), Math.min(page.size, end + PAGER_REACH)],
    [Math.max(0, start - PAGER_REACH), Math.min(afterFirst, start + PAGER_REACH)],
  ]) {
    for (let control = from; control < to; control++) {
      if (SILENT_TAGS.has(page.name[control])) control = page.end[control] - 1;
      else if (isControl(page, control)) {
        const text = tidy(
          page.name[control] === 'input' ? (attribute(page, control, 'value') ?? '') : wordingOf(page, control),
        );
        const kind = text.length <= LONGEST_WORDING ? kindOf(list, control, text) : undefined;
        if (!kind || isWidget(list, control) || isHidden(list, control) || isForOtherThings(list, control, text))
          continue;
        if (isDisabled(page, control)) isLast ||= kind === 'next' || kind === 'arrow';
        else if (kind === 'more' || kind === 'number' || !isInert(list, control)) found[kind] ??= { control, text };
      }
    }
  }
  const best = KINDS.map((kind) => found[kind]).find(Boolean);
  // A disabled arrow may be the one to the next ten pages, so a Next or a number that works outranks it.
  if (!best || (isLast && !found.next && !found.number)) return isLast ? { isLast } : {};
  const more = best === found.number ? `a button for page "${best.text}"` : `a "${best.text || 'Next'}" button`;
  return { more, form: formRequestOf(list.segmented, best.control, charset) };
}
