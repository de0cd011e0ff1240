// Augmentations that add what looks like a list and is none. Their words come from the page itself.

import { TEXT } from '../../dom/page.ts';
import { FINDING_NOTHING, SUGGESTING } from '../../lexicon/phrases.ts';
import {
  type Augmentation,
  between,
  type Draft,
  type DraftNode,
  descendants,
  element,
  named,
  pick,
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
const several = <T>(least: number, most: number, random: () => number, make: () => T): T[] =>
  Array.from({ length: between(least, most, random) }, make);

/** Returns a function that makes up a name of a few words, or undefined where the page has too few. */
export function namer(texts: readonly string[], random: () => number): ((longest: number) => string) | undefined {
  const words = [...new Set(texts.flatMap((words) => words.match(/\p{L}{3,}/gu) ?? []))];
  if (words.length < FEWEST_WORDS) return undefined;
  return (longest) => several(1, longest, random, () => pick(words, random)).join(' ');
}

export const linkNamed = (name: string): DraftNode =>
  element('a', [text(name)], [{ name: 'href', value: `/${name.replaceAll(' ', '-')}` }]);

/** A menu with a panel of links for each department, which may outweigh the rest of the page. */
export const underMegaMenu: Augmentation = (draft, random) => {
  const name = namer(textsIn(draft), random);
  const body = descendants(draft.root).find((node) => node.name === 'body');
  if (!name || !body) return false;
  const [longest, links] = [between(2, 4, random), between(6, 20, random)];
  const panelName = named(pick(['panel', 'sub', 'dropdown', ''], random));
  const departments = several(4, 9, random, () => {
    const items = several(links / 2, links, random, () => element('li', [linkNamed(name(longest))]));
    return element('li', [linkNamed(name(2)), element('div', [element('ul', items)], panelName)]);
  });
  const tag = pick(['nav', 'header', 'div'], random);
  const menuName = pick(['site-menu', 'main-nav', 'megamenu', ...(tag === 'div' ? [] : ['', ''])], random);
  const menu = element(tag, [element('div', [element('ul', departments)], named(menuName))]);
  menu.parent = body;
  body.children.unshift(menu);
  return true;
};

/** An article in the list's place: headings, each over a few paragraphs. */
export const asArticle: Augmentation = (draft, random) => {
  const records = wholeRecords(draft, 2);
  const texts = textsIn(draft);
  const sentences = texts.filter(({ length }) => length >= SHORTEST_SENTENCE).map((words) => words.slice(0, 200));
  const name = namer(texts, random);
  if (!records || !name || sentences.length < FEWEST_SENTENCES) return false;
  const [wrapped, heading] = [random() < 0.3, pick(['h2', 'h2', 'h3'], random)];
  const prose = (most: number): DraftNode => text(several(1, most, random, () => pick(sentences, random)).join(' '));
  const paragraph = (): DraftNode =>
    element('p', random() < 0.2 ? [prose(2), linkNamed(name(3)), prose(2)] : [prose(4)]);
  const points = (): DraftNode =>
    element(
      'ul',
      several(2, 6, random, () => element('li', [prose(1)])),
    );
  const sections = several(3, 9, random, () => {
    const parts = [element(heading, [text(name(6))]), ...several(1, 4, random, paragraph)];
    if (random() < 0.25) parts.push(points());
    return wrapped ? [element('section', parts)] : parts;
  });
  replaceAll(records, () => element(pick(['article', 'div'], random), [paragraph(), ...sections.flat()]));
  draft.regions = [];
  return true;
};

const PAGERS = [['Previous', 'Next'], ['1', '2', '3', 'Next page'], ['Sort by date', 'Next 10'], ['More results']];

/** Group headings and a pager stand among the records, in the same tag as they have. */
export const interrupted: Augmentation = (draft, random) => {
  const records = wholeRecords(draft, 5);
  const name = namer(textsIn(draft), random);
  if (!records?.every(({ parent }) => parent === records[0].parent) || !name || records[0].name === 'td') return false;
  const [dated, paged, headed] = [random() < 0.5, random() < 0.5, random() < 0.7];
  const [emphasis, every] = [pick(['b', 'strong', 'h3', 'span'], random), between(2, 6, random)];
  const note = (parts: DraftNode[]): DraftNode =>
    element(records[0].name, records[0].name === 'tr' ? [element('td', parts)] : parts);
  records.forEach((record, i) => {
    if (!headed || (i > 0 && random() > 1 / every)) return;
    replace(record, () => [note([element(emphasis, [text(dated ? String(2020 - i) : name(2))])]), record]);
  });
  const last = records[records.length - 1];
  const pager = pick(PAGERS, random).flatMap((label, i) => [...(i > 0 ? [text(' | ')] : []), linkNamed(label)]);
  if (paged || !headed) replace(last, () => [last, note(pager)]);
  return true;
};

/** Few records or none are left, and the others stand in the same markup under a heading that suggests them. */
export const withSuggestions: Augmentation = (draft, random) => {
  const records = wholeRecords(draft, 6);
  const list = records?.[0].parent;
  if (!list?.parent?.parent || !records?.every(({ parent }) => parent === list) || list.name === 'tbody') return false;
  const kept = records.slice(0, pick([0, 0, 0, 1, 1, 2, 3, 4], random));
  const suggested = records.slice(kept.length, kept.length + between(3, 8, random));
  for (const record of records.slice(kept.length)) remove(record);
  const heading = element(pick(['h2', 'h2', 'h3', 'div'], random), [text(pick(SUGGESTING, random))]);
  const extra = [heading, element(list.name, suggested, list.attributes)];
  const own = kept.length > 0 ? list : element(pick(['p', 'div'], random), [text(pick(FINDING_NOTHING, random))]);
  replace(list, () => [own, ...(random() < 0.5 ? extra : [element('section', extra)])]);
  draft.regions = kept.length > 0 ? [kept.map((record) => [record])] : [];
  draft.optional.push(extra[1]);
  return true;
};

/** A long list of categories stands beside the list, and nothing names it a menu. */
export const besideCategories: Augmentation = (draft, random) => {
  const list = wholeRecords(draft, 1)?.[0].parent;
  const name = namer(textsIn(draft), random);
  if (!list?.parent?.parent || !name || list.name === 'tbody' || list.name === 'tr') return false;
  const isCounted = random() < 0.5;
  const items = several(12, 60, random, () =>
    element('li', [linkNamed(name(3)), ...(isCounted ? [text(` (${between(1, 99, random)})`)] : [])]),
  );
  const side = element(
    'div',
    [element('h3', [text(name(2))]), element('ul', items)],
    named(pick(['left', 'col', 'cats', ''], random)),
  );
  replace(list, () => (random() < 0.7 ? [side, list] : [list, side]));
  return true;
};

const NOTICE_TAGS = [
  ['ul', 'li'],
  ['ul', 'li'],
  ['div', 'p'],
  ['div', 'div'],
];

/** A few notices stand in a side bar next to the list, and may be built much as its records are. */
export const besideNotices: Augmentation = (draft, random) => {
  const [first] = draft.regions.flat(2);
  const list = first?.parent?.name === 'tbody' ? first.parent.parent : first?.parent;
  const name = namer(textsIn(draft), random);
  if (draft.regions.length !== 1 || !list?.parent?.parent || !name || list.name === 'tr') return false;
  const [holder, tag] = pick(NOTICE_TAGS, random);
  const [longest, isDated] = [between(3, 9, random), random() < 0.4];
  const notices = several(3, 8, random, () => {
    const date = element('span', [text(`${between(1, 28, random)} May ${between(2015, 2026, random)}`)]);
    return element(tag, [linkNamed(`${name(2)} ${name(longest)}`), ...(isDated ? [date] : [])]);
  });
  const parts = [...(random() < 0.7 ? [element('h2', [text(name(2))])] : []), element(holder, notices)];
  const side = random() < 0.75 ? element('aside', parts) : element('div', parts, named('sidebar'));
  replace(list, () => (random() < 0.6 ? [side, list] : [list, side]));
  return true;
};
