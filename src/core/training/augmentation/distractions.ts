// Augmentations that add what looks like a list and is none. Their words come from the page itself.

import { TEXT } from '../../dom/page.ts';
import { FINDING_NOTHING, SUGGESTING } from '../../lexicon/phrases.ts';
import type { Dice } from '../made-up/dice.ts';
import {
  type Augmentation,
  type Draft,
  type DraftNode,
  descendants,
  element,
  named,
  remove,
  replace,
  replaceAll,
  text,
  wholeRecords,
} from './draft.ts';

const FEWEST_WORDS = 30;
const FEWEST_SENTENCES = 6;
const SHORTEST_SENTENCE = 50;

const textsIn = ({ root }: Draft): string[] =>
  descendants(root).flatMap(({ seen, name, data }) => (seen && name === TEXT ? data.trim() : []));

/** Returns a function that makes up a name of a few words, or undefined where the page has too few. */
export function namer(texts: readonly string[], dice: Dice): ((longest: number) => string) | undefined {
  const words = [...new Set(texts.flatMap((words) => words.match(/\p{L}{3,}/gu) ?? []))];
  if (words.length < FEWEST_WORDS) return undefined;
  return (longest) => dice.several(1, longest, () => dice.pick(words)).join(' ');
}

export const linkNamed = (name: string): DraftNode =>
  element('a', [text(name)], [{ name: 'href', value: `/${name.replaceAll(' ', '-')}` }]);

/** A menu with a panel of links for each department, which may outweigh the rest of the page. */
export const underMegaMenu: Augmentation = (draft, dice) => {
  const name = namer(textsIn(draft), dice);
  const body = descendants(draft.root).find((node) => node.name === 'body');
  if (!name || !body) return false;
  const [longest, links] = [dice.between(2, 4), dice.between(6, 20)];
  const panelName = named(dice.pick(['panel', 'sub', 'dropdown', '']));
  const departments = dice.several(4, 9, () => {
    const items = dice.several(links / 2, links, () => element('li', [linkNamed(name(longest))]));
    return element('li', [linkNamed(name(2)), element('div', [element('ul', items)], panelName)]);
  });
  const tag = dice.pick(['nav', 'header', 'div']);
  const menuName = dice.pick(['site-menu', 'main-nav', 'megamenu', ...(tag === 'div' ? [] : ['', ''])]);
  const menu = element(tag, [element('div', [element('ul', departments)], named(menuName))]);
  menu.parent = body;
  body.children.unshift(menu);
  return true;
};

/** An article in the list's place: headings, each over a few paragraphs. */
export const asArticle: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 2);
  const texts = textsIn(draft);
  const sentences = texts.filter(({ length }) => length >= SHORTEST_SENTENCE).map((words) => words.slice(0, 200));
  const name = namer(texts, dice);
  if (!records || !name || sentences.length < FEWEST_SENTENCES) return false;
  const [wrapped, heading] = [dice.chance(0.3), dice.pick(['h2', 'h2', 'h3'])];
  const prose = (most: number): DraftNode => text(dice.several(1, most, () => dice.pick(sentences)).join(' '));
  const paragraph = (): DraftNode =>
    element('p', dice.chance(0.2) ? [prose(2), linkNamed(name(3)), prose(2)] : [prose(4)]);
  const points = (): DraftNode =>
    element(
      'ul',
      dice.several(2, 6, () => element('li', [prose(1)])),
    );
  const sections = dice.several(3, 9, () => {
    const parts = [element(heading, [text(name(6))]), ...dice.several(1, 4, paragraph)];
    if (dice.chance(0.25)) parts.push(points());
    return wrapped ? [element('section', parts)] : parts;
  });
  replaceAll(records, () => element(dice.pick(['article', 'div']), [paragraph(), ...sections.flat()]));
  draft.regions = [];
  return true;
};

const PAGERS = [['Previous', 'Next'], ['1', '2', '3', 'Next page'], ['Sort by date', 'Next 10'], ['More results']];

/** Group headings and a pager stand among the records, in the same tag as they have. */
export const interrupted: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 5);
  const name = namer(textsIn(draft), dice);
  if (!records?.every(({ parent }) => parent === records[0].parent) || !name || records[0].name === 'td') return false;
  const [dated, paged, headed] = [dice.chance(0.5), dice.chance(0.5), dice.chance(0.7)];
  const [emphasis, every] = [dice.pick(['b', 'strong', 'h3', 'span']), dice.between(2, 6)];
  const note = (parts: DraftNode[]): DraftNode =>
    element(records[0].name, records[0].name === 'tr' ? [element('td', parts)] : parts);
  records.forEach((record, i) => {
    if (!headed || (i > 0 && dice.random() > 1 / every)) return;
    replace(record, () => [note([element(emphasis, [text(dated ? String(2020 - i) : name(2))])]), record]);
  });
  const last = records[records.length - 1];
  const pager = dice.pick(PAGERS).flatMap((label, i) => [...(i > 0 ? [text(' | ')] : []), linkNamed(label)]);
  if (paged || !headed) replace(last, () => [last, note(pager)]);
  return true;
};

/** Few records or none are left, and the others stand in the same markup under a heading that suggests them. */
export const withSuggestions: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 6);
  const list = records?.[0].parent;
  if (!list?.parent?.parent || !records?.every(({ parent }) => parent === list) || list.name === 'tbody') return false;
  const kept = records.slice(0, dice.pick([0, 0, 0, 1, 1, 2, 3, 4]));
  const suggested = records.slice(kept.length, kept.length + dice.between(3, 8));
  for (const record of records.slice(kept.length)) remove(record);
  const heading = element(dice.pick(['h2', 'h2', 'h3', 'div']), [text(dice.pick(SUGGESTING))]);
  const extra = [heading, element(list.name, suggested, list.attributes)];
  const own = kept.length > 0 ? list : element(dice.pick(['p', 'div']), [text(dice.pick(FINDING_NOTHING))]);
  replace(list, () => [own, ...(dice.chance(0.5) ? extra : [element('section', extra)])]);
  draft.regions = kept.length > 0 ? [kept.map((record) => [record])] : [];
  draft.optional.push(extra[1]);
  return true;
};

/** A long list of categories stands beside the list, and nothing names it a menu. */
export const besideCategories: Augmentation = (draft, dice) => {
  const list = wholeRecords(draft, 1)?.[0].parent;
  const name = namer(textsIn(draft), dice);
  if (!list?.parent?.parent || !name || list.name === 'tbody' || list.name === 'tr') return false;
  const isCounted = dice.chance(0.5);
  const items = dice.several(12, 60, () =>
    element('li', [linkNamed(name(3)), ...(isCounted ? [text(` (${dice.between(1, 99)})`)] : [])]),
  );
  const side = element(
    'div',
    [element('h3', [text(name(2))]), element('ul', items)],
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
  const name = namer(textsIn(draft), dice);
  if (draft.regions.length !== 1 || !list?.parent?.parent || !name || list.name === 'tr') return false;
  const [holder, tag] = dice.pick(NOTICE_TAGS);
  const [longest, isDated] = [dice.between(3, 9), dice.chance(0.4)];
  const notices = dice.several(3, 8, () => {
    const date = element('span', [text(`${dice.between(1, 28)} May ${dice.between(2015, 2026)}`)]);
    return element(tag, [linkNamed(`${name(2)} ${name(longest)}`), ...(isDated ? [date] : [])]);
  });
  const parts = [...(dice.chance(0.7) ? [element('h2', [text(name(2))])] : []), element(holder, notices)];
  const side = dice.chance(0.75) ? element('aside', parts) : element('div', parts, named('sidebar'));
  replace(list, () => (dice.chance(0.6) ? [side, list] : [list, side]));
  return true;
};
