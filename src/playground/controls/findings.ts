// What was found on a page, and what to do where that is not its list. The service's warnings speak to programs, so
// those that the playground has a control for are worded here.

import type { Warning } from '../../core/types.ts';
import {
  type Action,
  byId,
  clipped,
  counted,
  element,
  forScreen,
  listed,
  percentage,
  say,
  watchFocus,
} from '../dom.ts';
import { isFound, isInJson, isItem, type List, type PageLists } from '../list.ts';
import { recordsOf, type ShownColumn, valueIn } from '../table/columns.ts';
import { access } from './key.ts';
import { PASTE } from './sources.ts';

const MOST_LISTS = 50;

export function nameOf(list: List): string {
  if (!isFound(list)) return 'Your list';
  if (isItem(list)) return 'The page’s item';
  return `${list.region.role === 'main' ? 'Main list' : 'Runner-up'}${isInJson(list) ? ' in JSON' : ''}`;
}

/** Its first records, to know it by. */
export const previewOf = ({ region }: List): string =>
  region.records
    .slice(0, 3)
    .map(({ title, text }) => clipped(title ?? text, 40))
    .join(' · ');

function card(list: List, checked: boolean, onchange: () => void): HTMLElement {
  const { role, records, confidence } = list.region;
  const name = element('strong', {}, nameOf(list));
  const estimate = isFound(list)
    ? [element('span', { className: 'confidence' }, `${percentage(confidence)} sure`)]
    : [];
  const facts = `${counted(records.length, 'record')}: ${previewOf(list)}`;
  return element(
    'label',
    { className: `list ${isFound(list) ? role : 'picked'}`, title: previewOf(list) },
    element('input', { type: 'radio', name: 'list', checked, onchange }),
    element('span', { className: 'list-head' }, name, ' ', ...estimate),
    ' ',
    element('span', { className: 'list-facts' }, facts),
  );
}

/** The lists of a page, to choose among. */
export function showLists(lists: readonly List[], chosen: List | undefined, onChoose: (list: List) => void): void {
  const cards = lists.slice(0, MOST_LISTS).map((list) => card(list, list === chosen, () => onChoose(list)));
  const holder = byId('div', 'lists');
  holder.replaceChildren(...cards);
  holder.scrollLeft = 0;
}

/** With these, the page does not hold its list, so neither a clue nor a click would find it. */
const OBSTACLES = ['script-rendered', 'blocked'];
/** The table shows the item, and a line names the empty columns. */
const SAID_ELSEWHERE = ['item-page', 'columns-unmatched'];
const FROM_CONSOLE = 'Open it in your browser, run copy(document.documentElement.outerHTML) in the console, and paste.';

function adviceOn({ code, message }: Warning, { page }: PageLists): [string, Action?] {
  const { kind, render } = page.source;
  const describePage = (): void => byId('button', 'page-open').click();
  const rendering = access?.renders ? { label: 'Render it', run: () => byId('input', 'render').click() } : undefined;
  if (code === 'blocked') return [`The site answered with a bot wall, and not its list. ${FROM_CONSOLE}`, PASTE];
  if (code === 'script-rendered') {
    const cause = 'Scripts build this page’s list, so it is not in the HTML.';
    if (kind !== 'address' || render) return [`${cause} ${FROM_CONSOLE}`, PASTE];
    if (rendering) return [cause, rendering];
    return [`${cause} ${FROM_CONSOLE} With SKOGA_BROWSER set, the service can render it.`, PASTE];
  }
  if (code === 'more-available' && kind === 'address' && !render) {
    const words =
      'The list has more records than this page, and no link to them. “All pages” goes on where a form leads there.';
    return [words, rendering];
  }
  if (code === 'no-base-url') {
    const words = 'Its links are relative, and are left out until the page has an address.';
    return [words, { label: 'Give its address', run: describePage }];
  }
  if (code === 'undecodable-bytes') {
    if (kind === 'paste') return ['Some characters were garbled before the page was pasted. Open its file instead.'];
    const words = 'Some characters are garbled: the page declares no charset, or a wrong one.';
    return [words, { label: 'Choose its charset', run: describePage }];
  }
  return [forScreen(message)];
}

function summaryOf({ answer }: PageLists, list: List | undefined): string {
  const shown = counted(list ? recordsOf(list).length : 0, 'record');
  if (list?.followed) return `Found ${shown} on ${counted(list.followed.pages?.length || 1, 'page')}`;
  if (list && isItem(list)) return 'This page is about one thing';
  if (list && !isFound(list)) return `Your list has ${shown}`;
  const main = answer.regions.filter(({ role }) => role === 'main');
  if (main.length === 0) return 'Found no main list on this page';
  const records = main.reduce((sum, region) => sum + region.records.length, 0);
  return `Found ${counted(records, 'record')}${main.length > 1 ? ` in ${main.length} lists` : ''}`;
}

/** It stands in the table's place while no list is chosen. */
function nextStepOf({ settings, answer: { regions, warnings } }: PageLists): string {
  const found =
    regions.length > 0
      ? 'What repeats here looks like a menu or a footer. Choose a runner-up to see it.'
      : 'Nothing here repeats as records do.';
  if (warnings.some(({ code }) => OBSTACLES.includes(code))) return found;
  const other =
    settings.source === 'json'
      ? 'look in the page and not only in its JSON'
      : settings.method === 'clue'
        ? 'try another clue or the skoga method'
        : 'try the clue method';
  return `${found} If you see a list in the page, click two of its records, or ${other}.`;
}

export function showAdvice(result: PageLists | undefined): void {
  const warnings = [...(result?.page.warnings ?? []), ...(result?.answer.warnings ?? [])].flatMap((warning) => {
    if (!result || SAID_ELSEWHERE.includes(warning.code)) return [];
    const item = say(element('li'), ...adviceOn(warning, result));
    item.prepend(element('code', {}, warning.code), ' ');
    return item;
  });
  byId('ul', 'warnings').replaceChildren(...warnings);
  say(byId('p', 'no-records'), result && nextStepOf(result));
}

export function showSummary(result: PageLists | undefined, list: List | undefined): void {
  const [summary, words] = [byId('p', 'summary'), result && summaryOf(result, list)];
  // A screen reader would repeat it.
  if (summary.textContent !== words) say(summary, words);
}

/** Says that the columns are the user's own, and which of them this list leaves empty. */
export function showOwnColumns(
  list: List | undefined,
  columns: readonly ShownColumn[] | undefined,
  run: () => void,
): void {
  const note = byId('p', 'column-note');
  const records = list ? recordsOf(list) : [];
  const empty = columns?.filter((column) => records.every((record) => valueIn(record, column) === null)) ?? [];
  const lack = empty.length > 0 ? ` This list has no values for ${listed(empty.map(({ name }) => name))}.` : '';
  const words = list && columns && `These are your own columns.${lack}`;
  const catchFocus = watchFocus();
  say(note, words, { label: 'Clear them', run }).classList.toggle('warning', lack !== '');
  catchFocus(byId('p', 'summary'));
}
