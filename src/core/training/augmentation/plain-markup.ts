// Small sites write little markup, and the corpus has few of them. These augmentations keep a few things that each
// record says, and write them plainly.

import { TEXT } from '../../dom/page.ts';
import type { Dice } from '../made-up/dice.ts';
import {
  type Augmentation,
  type DraftNode,
  descendants,
  element,
  named,
  replaceAll,
  SEPARATORS,
  text,
} from './draft.ts';

const MOST_RECORDS = 25;
const PRICE = /[$£€]\s?\d|\d\s?€/;
const NUMBER = /\d/;

/** Makes one part of a record anew, or nothing where the record lacks it. */
type PartMaker = (said: Said) => DraftNode | undefined;

interface Said {
  readonly title: string;
  readonly address: string;
  readonly picture?: DraftNode;
  /** The other texts, in order. */
  readonly texts: readonly string[];
}

const wordsOf = (node: DraftNode): string =>
  descendants(node)
    .flatMap(({ seen, name, data }) => (seen && name === TEXT ? data : []))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();

function saidIn(record: readonly DraftNode[]): Said | undefined {
  const nodes = record.flatMap(descendants).filter(({ seen }) => seen);
  const links = nodes.filter((node) => node.name === 'a' && wordsOf(node).length < 120);
  const [link] = links.sort((a, b) => wordsOf(b).length - wordsOf(a).length);
  const texts = nodes
    .filter(({ name }) => name === TEXT)
    .map(wordsOf)
    .filter((words) => words.length > 1);
  const title = (link && wordsOf(link)) || texts[0];
  if (!title) return undefined;
  return {
    title,
    address: link?.attributes.find(({ name }) => name === 'href')?.value ?? title,
    picture: nodes.find(({ name }) => name === 'img'),
    texts: texts.filter((words) => !title.includes(words)),
  };
}

const linkTo = (address: string, words: string): DraftNode =>
  element('a', [text(words)], [{ name: 'href', value: address }]);

function titlePart(dice: Dice): PartMaker {
  const [linked, longest] = [dice.chance(0.8), dice.pick([8, 20, 120, 120])];
  const wrapper = dice.pick(linked ? ['', '', 'h2', 'h3', 'div'] : ['h2', 'h3', 'strong', 'span']);
  return ({ title, address }) => {
    // The end is kept too, since titles often begin alike.
    const words = title.length > longest ? title.slice(0, longest - 3) + title.slice(-3) : title;
    const inner = linked ? linkTo(address, words) : text(words);
    return wrapper === '' ? inner : element(wrapper, [inner]);
  };
}

function textPart(name: string, choose: (texts: readonly string[]) => string | undefined, dice: Dice): PartMaker {
  const [tag, attributes] = [dice.pick(['span', 'p', 'div', 'b', 'small']), dice.chance(0.4) ? named(name) : []];
  return ({ texts }) => {
    const words = choose(texts);
    return words === undefined ? undefined : element(tag, [text(words.slice(0, 200))], attributes);
  };
}

/** A template: the title, and those of the other parts that most records have. */
function partsFor(records: readonly Said[], dice: Dice): PartMaker[] {
  const picture: PartMaker = (said) => said.picture && { ...said.picture, children: [] };
  const longest = (texts: readonly string[]): string | undefined => texts.toSorted((a, b) => b.length - a.length)[0];
  const isDetail = (words: string): boolean => words.length < 40 && NUMBER.test(words) && !PRICE.test(words);
  const wanted = (part: PartMaker, chance: number): PartMaker[] =>
    dice.chance(chance) && records.filter(part).length > 0.7 * records.length ? [part] : [];
  return [
    ...wanted(picture, 0.3),
    titlePart(dice),
    ...wanted(textPart('summary', longest, dice), 0.5),
    ...wanted(
      textPart('price', (texts) => texts.find((words) => PRICE.test(words)), dice),
      0.9,
    ),
    ...wanted(
      textPart('meta', (texts) => texts.find(isDetail), dice),
      0.6,
    ),
  ];
}

type ListWriter = (records: readonly DraftNode[][], dice: Dice) => { list: DraftNode; records: DraftNode[][] };

const asItems: ListWriter = (records, dice) => {
  const [list, item] = dice.pick([
    ['ul', 'li'],
    ['ul', 'li'],
    ['ol', 'li'],
    ['div', 'div'],
    ['div', 'div'],
    ['div', 'article'],
  ]);
  const attributes = dice.chance(0.5) ? named(dice.pick(['item', 'card', 'row', 'entry', 'box'])) : [];
  const items = records.map((parts) => element(item, parts, attributes));
  return { list: element(list, items), records: items.map((node) => [node]) };
};

const rowOf = (cells: readonly DraftNode[][], name = ''): DraftNode =>
  element(
    'tr',
    cells.map((cell) => element('td', cell)),
    name === '' ? [] : named(name),
  );

/** The title has a row of its own, and the rest stands in a second. */
const asTwoRows: ListWriter = (records, dice) => {
  const [ranked, spaced, oneCell, signed, brief, classed] = [0.5, 0.3, 0.6, 0.6, 0.6, 0.4].map((chance) =>
    dice.chance(chance),
  );
  const rows = records.map((parts, i) => {
    const cut = parts[0].name === 'img' && parts.length > 2 ? 2 : 1;
    const votes = [text(`${dice.between(1, 300)} votes, from`), linkTo(`/u/${i}`, `user${dice.between(1, 9999)}`)];
    const rest = [...(signed && brief ? [] : parts.slice(cut)), ...(signed ? votes : [])];
    return [
      rowOf([...(ranked ? [[text(`${i + 1}.`)]] : []), parts.slice(0, cut)], classed ? 'upper' : ''),
      rowOf([...(ranked ? [[]] : []), ...(oneCell ? [rest] : rest.map((part) => [part]))]),
    ];
  });
  const body = element(
    'tbody',
    rows.flatMap((own) => (spaced ? [...own, element('tr')] : own)),
  );
  return { list: element('table', [body]), records: rows };
};

const asTerms: ListWriter = (records) => {
  const pairs = records.map(([first, ...rest]) => [element('dt', [first]), element('dd', rest)]);
  return { list: element('dl', pairs.flat()), records: pairs };
};

/** No wrapper: a rank or an icon, the title, and the rest on lines of their own or indented. */
const asLooseLines: ListWriter = (records, dice) => {
  const [ranked, iconed] = [dice.chance(0.5), dice.chance(0.4)];
  const [indent, separator] = [dice.pick(['', '', 'ul', 'blockquote', 'div']), dice.pick(SEPARATORS)];
  const icon = (i: number): DraftNode => {
    const picture = { ...element('img', [], [{ name: 'src', value: '/more.gif' }]), seen: true };
    return element('a', [picture], [{ name: 'href', value: `/like/${i}` }]);
  };
  const lines = records.map(([first, ...rest], i) => [
    ...(iconed ? [icon(i)] : []),
    ...(ranked ? [text(`${i + 1}.`)] : []),
    first,
    ...(indent === '' ? rest.flatMap((part) => [element('br'), part]) : [element(indent, rest)]),
  ]);
  const list = element(
    'div',
    lines.flatMap((own) => [...own, ...separator.map((tag) => element(tag))]),
  );
  return { list, records: lines.map((own) => own.filter(({ seen }) => seen)) };
};

const someDate = (dice: Dice, style: number): string => {
  const [day, month, year] = [dice.between(1, 28), dice.between(1, 12), dice.between(2005, 2026)];
  const name = new Date(year, month - 1).toLocaleString(['en', 'en', 'de', 'fr'][style % 4], { month: 'long' });
  return [
    `${name} ${day}, ${year}`,
    `${day} ${name} ${year}`,
    `${day}. ${name} ${year}`,
    `${day} ${name}`,
    `${day}.${month}.${year}`,
  ][style];
};

/** No wrapper: a heading or a date leads each record, and as many blocks follow as it has things to say. */
const asHeadedBlocks: ListWriter = (records, dice) => {
  const [dated, style, ruled] = [dice.chance(0.6), dice.between(0, 4), dice.chance(0.2)];
  const lead = dice.pick(dated ? ['h2', 'h3', 'h4', 'p'] : ['h2', 'h3', 'h4']);
  const [dateLeads, skipped, filed] = [dated && dice.chance(0.7), dice.pick([0, 0.15, 0.3]), dice.chance(0.4)];
  const blocks = records.map((parts, i) => {
    const date = dated ? [element('strong', [text(someDate(dice, style))])] : [];
    const own = parts
      .filter(({ name }) => name !== 'img')
      .map((part) => (part.name[0] === 'h' ? part.children[0] : part));
    const [first, second, ...rest] = dateLeads ? [...date, ...own] : [own[0], ...date, ...own.slice(1)];
    const files = ['Agenda', 'Minutes', 'Video'].slice(0, filed ? dice.between(0, 3) : 0);
    const body = [second ?? text('Details'), ...rest.filter(() => dice.random() >= skipped)].map((part) =>
      element('p', [part]),
    );
    const links = files.map((file) => element('li', [linkTo(`/files/${file}-${1000 + i}.pdf`, file)]));
    return [element(lead, [first]), ...body, ...(links.length > 0 ? [element('ul', links)] : [])];
  });
  return {
    list: element(
      'div',
      blocks.flatMap((own) => (ruled ? [...own, element('hr')] : own)),
    ),
    records: blocks,
  };
};

/** A line for each record: a date, and the links to its papers. */
const asDatedLines: ListWriter = (records, dice) => {
  const [style, joint, wrapper] = [dice.between(0, 4), dice.pick([' | ', ' – ', ' ']), dice.pick(['', 'li', 'p'])];
  const lines = records.map((_, i) => [
    text(`${someDate(dice, style)} `),
    ...['Agenda', 'Minutes', 'Video']
      .slice(0, dice.between(1, 3))
      .flatMap((file, j) => [...(j > 0 ? [text(joint)] : []), linkTo(`/files/${file}-${1000 + i}.pdf`, file)]),
  ]);
  if (wrapper === '')
    return {
      list: element(
        'p',
        lines.flatMap((own) => [...own, element('br')]),
      ),
      records: lines.map((own) => own.filter(({ seen }) => seen)),
    };
  const items = lines.map((own) => element(wrapper, own));
  return { list: element(wrapper === 'li' ? 'ul' : 'div', items), records: items.map((item) => [item]) };
};

function plainWith(write: ListWriter): Augmentation {
  return (draft, dice) => {
    const [region] = draft.regions;
    if (draft.regions.length !== 1 || region.length < 3) return false;
    const said = region.slice(0, dice.between(3, MOST_RECORDS)).flatMap((record) => saidIn(record) ?? []);
    if (said.length < 3) return false;
    const template = partsFor(said, dice);
    const parts = said
      .map((record) => template.flatMap((part) => part(record) ?? []))
      .filter(({ length }) => length > 1);
    if (parts.length < 3) return false;
    const { list, records } = write(parts, dice);
    replaceAll(region.flat(), () => list);
    draft.regions = [records];
    return true;
  };
}

export const plainItems: Augmentation = plainWith(asItems);
export const plainRows: Augmentation = plainWith(asTwoRows);
export const plainLines: Augmentation = plainWith(asLooseLines);
export const plainTerms: Augmentation = plainWith(asTerms);
export const headedBlocks: Augmentation = plainWith(asHeadedBlocks);
export const datedLines: Augmentation = plainWith(asDatedLines);
