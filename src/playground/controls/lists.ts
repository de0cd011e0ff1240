// The lists of a page to choose among, and what the service has to say about the page.
import type { ServedAnswer } from '../../engine/answer.ts';
import { byId, element } from '../dom.ts';
import type { List } from '../list.ts';
import { clipped, counted } from '../wording.ts';

const MOST_LISTS = 50;

export function nameOf({ region }: List): string {
  if (region === undefined) return 'Your list';
  return region.role === 'main' ? 'Main list' : 'Runner-up';
}

/** Its first records, to know it by. */
export const previewOf = ({ rows }: List): string =>
  rows
    .slice(0, 3)
    .map(({ title, text }) => clipped(title ?? text, 40))
    .join(' · ');

/** An estimate is never certain either way. */
const percentage = (chance: number): string => (chance < 0.01 ? '<1%' : `${Math.min(99, Math.round(chance * 100))}%`);

function card(list: List, checked: boolean, onchange: () => void): HTMLElement {
  const { region, rows } = list;
  const name = element('strong', {}, nameOf(list));
  const confidence = region
    ? [element('span', { className: 'confidence' }, `${percentage(region.confidence)} sure`)]
    : [];
  const facts = `${counted(rows.length, 'record')}: ${previewOf(list)}`;
  return element(
    'label',
    { className: `list ${region?.role ?? 'picked'}`, title: previewOf(list) },
    element('input', { type: 'radio', name: 'list', checked, onchange }),
    element('span', { className: 'list-head' }, name, ' ', ...confidence),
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

/** `onNext` opens the next page, where that can be done. */
export function showRemarks(answer: ServedAnswer | undefined, onNext?: (url: string) => void): void {
  const warnings = (answer?.warnings ?? []).map(({ code, message }) =>
    element('li', {}, element('code', {}, code), ' ', message),
  );
  byId('ul', 'warnings').replaceChildren(...warnings);

  const nextPage = answer?.nextPage;
  const next = byId('button', 'next-page');
  next.hidden = !nextPage || !onNext;
  next.title = nextPage ?? '';
  next.onclick = () => nextPage && onNext?.(nextPage);
}
