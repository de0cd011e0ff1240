// Augmentations that add what looks like a list and is none.

import { FINDING_NOTHING, SUGGESTING } from '../../lexicon/phrases.ts';
import {
  type Augmentation,
  type DraftNode,
  descendants,
  element,
  linkNamed,
  linkOf,
  named,
  remove,
  replace,
  text,
  wholeRecords,
} from './draft.ts';

/** A menu with a panel of links for each department, which may outweigh the rest of the page. */
export const underMegaMenu: Augmentation = (draft, dice) => {
  const body = descendants(draft.root).find((node) => node.name === 'body');
  if (!body) return false;
  const [longest, links] = [dice.between(2, 4), dice.between(6, 20)];
  const panelName = named(dice.pick(['panel', 'sub', 'dropdown', '']));
  const departments = dice.several(4, 9, () => {
    const items = dice.several(links / 2, links, () => element('li', [linkOf(dice, longest)]));
    return element('li', [linkOf(dice, 2), element('div', [element('ul', items)], panelName)]);
  });
  const tag = dice.pick(['nav', 'header', 'div']);
  const menuName = dice.pick(['site-menu', 'main-nav', 'megamenu', ...(tag === 'div' ? [] : ['', ''])]);
  const menu = element(tag, [element('div', [element('ul', departments)], named(menuName))]);
  menu.parent = body;
  body.children.unshift(menu);
  return true;
};

const PAGERS = [['Previous', 'Next'], ['1', '2', '3', 'Next page'], ['Sort by date', 'Next 10'], ['More results']];

/** Group headings and a pager stand among the records, in the same tag as they have. */
export const interrupted: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 5);
  if (!records?.every(({ parent }) => parent === records[0].parent) || records[0].name === 'td') return false;
  const [dated, paged, headed] = [dice.chance(0.5), dice.chance(0.5), dice.chance(0.7)];
  const [emphasis, every] = [dice.pick(['b', 'strong', 'h3', 'span']), dice.between(2, 6)];
  const note = (parts: DraftNode[]): DraftNode =>
    element(records[0].name, records[0].name === 'tr' ? [element('td', parts)] : parts);
  records.forEach((record, i) => {
    if (!headed || (i > 0 && dice.random() > 1 / every)) return;
    replace(record, () => [note([element(emphasis, [text(dated ? String(2020 - i) : dice.words(1, 2))])]), record]);
  });
  const last = records[records.length - 1];
  const pager = dice.pick(PAGERS).flatMap((label, i) => [...(i > 0 ? [text(' | ')] : []), linkNamed(label)]);
  if (paged || !headed) replace(last, () => [last, note(pager)]);
  return true;
};

/** Few records are left, or a notice or one offer, and the others stand in the same markup under a heading that suggests them. */
export const withSuggestions: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 6);
  const list = records?.[0].parent;
  if (!list?.parent?.parent || !records?.every(({ parent }) => parent === list) || list.name === 'tbody') return false;
  const kept = records.slice(0, dice.pick([0, 0, 0, 1, 1, 2, 3, 4]));
  const suggested = records.slice(kept.length, kept.length + dice.between(3, 8));
  for (const record of records.slice(kept.length)) remove(record);
  const heading = element(dice.pick(['h2', 'h2', 'h3', 'div']), [text(dice.pick(SUGGESTING))]);
  const extra = [heading, element(list.name, suggested, list.attributes)];
  const offer = (): DraftNode[] => [
    element('p', [text(`$${dice.between(3, 400)}.00`)]),
    element('button', [text('Add to cart')]),
    element('p', [text(`${dice.words(10, 60, 0.1)}.`)]),
  ];
  const own = kept.length > 0 ? list : element('div', dice.chance(0.5) ? offer() : [text(dice.pick(FINDING_NOTHING))]);
  replace(list, () => [own, ...(dice.chance(0.5) ? extra : [element('section', extra)])]);
  draft.regions = kept.length > 0 ? [kept.map((record) => [record])] : [];
  draft.optional.push(extra[1]);
  return true;
};

/** A long list of categories stands beside the list, and nothing names it a menu. */
export const besideCategories: Augmentation = (draft, dice) => {
  const list = wholeRecords(draft, 1)?.[0].parent;
  if (!list?.parent?.parent || list.name === 'tbody' || list.name === 'tr') return false;
  const isCounted = dice.chance(0.5);
  const items = dice.several(12, 60, () =>
    element('li', [linkOf(dice, 3), ...(isCounted ? [text(` (${dice.between(1, 99)})`)] : [])]),
  );
  const side = element(
    'div',
    [element('h3', [text(dice.words(1, 2))]), element('ul', items)],
    named(dice.pick(['left', 'col', 'cats', ''])),
  );
  replace(list, () => (dice.chance(0.7) ? [side, list] : [list, side]));
  return true;
};

const NOTICE_TAGS = [
  ['ul', 'li'],
  ['ul', 'li'],
  ['div', 'p'],
  ['div', 'div'],
];

/** A few notices stand in a side bar next to the list, and may be built much as its records are. */
export const besideNotices: Augmentation = (draft, dice) => {
  const [first] = draft.regions.flat(2);
  const list = first?.parent?.name === 'tbody' ? first.parent.parent : first?.parent;
  if (draft.regions.length !== 1 || !list?.parent?.parent || list.name === 'tr') return false;
  const [holder, tag] = dice.pick(NOTICE_TAGS);
  const [longest, isDated] = [dice.between(3, 9), dice.chance(0.4)];
  const notices = dice.several(3, 8, () => {
    const date = element('span', [text(`${dice.between(1, 28)} May ${dice.between(2015, 2026)}`)]);
    return element(tag, [linkNamed(dice.words(2, longest + 2, 0.3)), ...(isDated ? [date] : [])]);
  });
  const parts = [...(dice.chance(0.7) ? [element('h2', [text(dice.words(1, 2))])] : []), element(holder, notices)];
  const side = dice.chance(0.75) ? element('aside', parts) : element('div', parts, named('sidebar'));
  replace(list, () => (dice.chance(0.6) ? [side, list] : [list, side]));
  return true;
};
