// Small sites write little markup, and the corpus has few of them. These augmentations keep a few things that each
// record says, and write them plainly.
import { TEXT } from '../../dom/page.ts';
import { type Augmentation, between, named, pick, replaceAll, SEPARATORS } from './augmentation.ts';
import { type DraftNode, descendants, element, text } from './draft.ts';

const MOST_RECORDS = 25;
const PRICE = /[$£€]\s?\d|\d\s?€/;
const NUMBER = /\d/;

/** Makes one part of a record anew, or nothing where the record lacks it. */
type Part = (said: Said) => DraftNode | undefined;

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

function titlePart(random: () => number): Part {
  const [linked, longest] = [random() < 0.8, pick([8, 20, 120, 120], random)];
  const wrapper = pick(linked ? ['', '', 'h2', 'h3', 'div'] : ['h2', 'h3', 'strong', 'span'], random);
  return ({ title, address }) => {
    // The end is kept too, since titles often begin alike.
    const words = title.length > longest ? title.slice(0, longest - 3) + title.slice(-3) : title;
    const inner = linked ? linkTo(address, words) : text(words);
    return wrapper === '' ? inner : element(wrapper, [inner]);
  };
}

function textPart(name: string, choose: (texts: readonly string[]) => string | undefined, random: () => number): Part {
  const [tag, attributes] = [pick(['span', 'p', 'div', 'b', 'small'], random), random() < 0.4 ? named(name) : []];
  return ({ texts }) => {
    const words = choose(texts);
    return words === undefined ? undefined : element(tag, [text(words.slice(0, 200))], attributes);
  };
}

/** A template: the title, and those of the other parts that most records have. */
function partsFor(records: readonly Said[], random: () => number): Part[] {
  const picture: Part = (said) => said.picture && { ...said.picture, children: [] };
  const longest = (texts: readonly string[]): string | undefined => texts.toSorted((a, b) => b.length - a.length)[0];
  const isDetail = (words: string): boolean => words.length < 40 && NUMBER.test(words) && !PRICE.test(words);
  const wanted = (part: Part, chance: number): Part[] =>
    random() < chance && records.filter(part).length > 0.7 * records.length ? [part] : [];
  return [
    ...wanted(picture, 0.3),
    titlePart(random),
    ...wanted(textPart('summary', longest, random), 0.5),
    ...wanted(
      textPart('price', (texts) => texts.find((words) => PRICE.test(words)), random),
      0.9,
    ),
    ...wanted(
      textPart('meta', (texts) => texts.find(isDetail), random),
      0.6,
    ),
  ];
}

type Writer = (records: readonly DraftNode[][], random: () => number) => { list: DraftNode; records: DraftNode[][] };

const asItems: Writer = (records, random) => {
  const [list, item] = pick(
    [
      ['ul', 'li'],
      ['ul', 'li'],
      ['ol', 'li'],
      ['div', 'div'],
      ['div', 'div'],
      ['div', 'article'],
    ],
    random,
  );
  const attributes = random() < 0.5 ? named(pick(['item', 'card', 'row', 'entry', 'box'], random)) : [];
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
const asTwoRows: Writer = (records, random) => {
  const [ranked, spaced, oneCell, signed, brief, classed] = [0.5, 0.3, 0.6, 0.5, 0.5, 0.4].map(
    (chance) => random() < chance,
  );
  const rows = records.map((parts, i) => {
    const cut = parts[0].name === 'img' && parts.length > 2 ? 2 : 1;
    const votes = [
      text(`${between(1, 300, random)} votes, from`),
      linkTo(`/u/${i}`, `user${between(1, 9999, random)}`),
    ];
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

const asTerms: Writer = (records) => {
  const pairs = records.map(([first, ...rest]) => [element('dt', [first]), element('dd', rest)]);
  return { list: element('dl', pairs.flat()), records: pairs };
};

/** No wrapper: a rank or an icon, the title, and the rest on lines of their own or indented. */
const asLooseLines: Writer = (records, random) => {
  const [ranked, iconed] = [random() < 0.5, random() < 0.4];
  const [indent, separator] = [pick(['', '', 'ul', 'blockquote', 'div'], random), pick(SEPARATORS, random)];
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

function plainWith(write: Writer): Augmentation {
  return (draft, random) => {
    const [region] = draft.regions;
    if (draft.regions.length !== 1 || region.length < 3) return false;
    const said = region.slice(0, between(3, MOST_RECORDS, random)).flatMap((record) => saidIn(record) ?? []);
    if (said.length < 3) return false;
    const template = partsFor(said, random);
    const parts = said
      .map((record) => template.flatMap((part) => part(record) ?? []))
      .filter(({ length }) => length > 1);
    if (parts.length < 3) return false;
    const { list, records } = write(parts, random);
    replaceAll(region.flat(), () => list);
    draft.regions = [records];
    return true;
  };
}

export const plainItems: Augmentation = plainWith(asItems);
export const plainRows: Augmentation = plainWith(asTwoRows);
export const plainLines: Augmentation = plainWith(asLooseLines);
export const plainTerms: Augmentation = plainWith(asTerms);
