// The lists of a page, to choose among.
import { byId, element } from '../dom.ts';
import { isFound, isInJson, isItem, type List } from '../list.ts';
import { clipped, counted, percentage } from '../wording.ts';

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

export function showLists(lists: readonly List[], chosen: List | undefined, onChoose: (list: List) => void): void {
  const cards = lists.slice(0, MOST_LISTS).map((list) => card(list, list === chosen, () => onChoose(list)));
  const holder = byId('div', 'lists');
  holder.replaceChildren(...cards);
  holder.scrollLeft = 0;
}
