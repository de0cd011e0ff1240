// Augmentations that show less of the page or more, or name its parts otherwise.
import { TEXT } from '../../dom/page.ts';
import { linkNamed, namer } from './distractions.ts';
import {
  type Augmentation,
  copyOf,
  type DraftNode,
  descendants,
  element,
  named,
  partsOf,
  recordsWithParts,
  remove,
  replace,
  replaceAll,
  text,
  wholeRecords,
} from './draft.ts';

const textsOf = (record: DraftNode): DraftNode[] =>
  descendants(record).filter(({ seen, name }) => seen && name === TEXT);
const isLink = (node?: DraftNode): boolean => node?.name === 'a' || node?.parent?.name === 'a';

/** A plain table of data: a row of short texts for each record, mostly without links. */
export const tabulated: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 3);
  const fewest = Math.min(...(records ?? []).map((record) => textsOf(record).length));
  if (!records || fewest < 2) return false;
  const columns = dice.between(2, 10);
  const [longest, linked] = [dice.between(10, 40), dice.chance(0.3)];
  const rows = records.map((record) => {
    const texts = textsOf(record);
    const cells = Array.from({ length: columns }, (_, i) => {
      const value = text(i < fewest ? texts[i].data.trim().slice(0, longest) : String(dice.between(1, 10 ** (i % 5))));
      return element('td', [
        linked && i < fewest && isLink(texts[i].parent)
          ? element('a', [value], [{ name: 'href', value: value.data }])
          : value,
      ]);
    });
    return element('tr', cells);
  });
  const header = element(
    'tr',
    Array.from({ length: columns }, (_, i) => element('th', [text(`Column ${'ABCDEFGHIJ'[i]}`)])),
  );
  const parts = dice.chance(0.6)
    ? [element('thead', [header]), element('tbody', rows)]
    : [element('tbody', [header, ...rows])];
  replaceAll(records, () => element('table', parts));
  draft.regions = [rows.map((row) => [row])];
  return true;
};

/** An index: nothing is left of each record but its longest link. */
export const titlesOnly: Augmentation = (draft) => {
  const records = wholeRecords(draft, 8);
  const length = (node: DraftNode): number => textsOf(node).reduce((sum, { data }) => sum + data.trim().length, 0);
  const titles = records?.map(
    (record) =>
      descendants(record)
        .filter(({ name }) => name === 'a')
        .sort((a, b) => length(b) - length(a))[0],
  );
  if (!records || !titles?.every((title) => title && length(title) > 3 && length(title) < 150)) return false;
  const items = titles.map((title) => element('li', [element('a', textsOf(title), title.attributes)]));
  replaceAll(records, () => element('ul', items));
  draft.regions = [items.map((item) => [item])];
  return true;
};

/** A long index of short names, made from the words of the records. */
export const indexed: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 8);
  const name = namer(records?.flatMap(textsOf).map(({ data }) => data) ?? [], dice);
  if (!records || !name) return false;
  const longest = dice.between(2, 5);
  const items = Array.from({ length: dice.between(30, 150) }, () => element('li', [linkNamed(name(longest))]));
  replaceAll(records, () => element('ul', items));
  draft.regions = [items.map((item) => [item])];
  return true;
};

/** The list with no page round it, as a script would fetch it. */
export const alone: Augmentation = (draft) => {
  const kept = new Set<DraftNode>();
  for (let node of draft.regions.flat(2)) {
    for (; !kept.has(node) && node.parent; node = node.parent) kept.add(node);
  }
  let top = draft.root;
  for (let inner = [top]; inner.length === 1 && !draft.regions.flat(2).includes(inner[0]); ) {
    top = inner[0];
    inner = top.children.filter((child) => kept.has(child));
  }
  if (kept.size === 0 || top.name === 'body' || top === draft.root) return false;
  draft.root.children = [element('body', [top.name === 'tbody' ? (top.parent as DraftNode) : top])];
  return true;
};

/** A smaller page: most of what stands round the list is gone. */
export const pruned: Augmentation = (draft, dice) => {
  const records = new Set(draft.regions.flat(2));
  const above = new Set<DraftNode>();
  for (const record of records) {
    for (let node = record.parent; node && !above.has(node); node = node.parent) above.add(node);
  }
  const lists = new Set([...records].map(({ parent }) => parent));
  const chance = 0.5 * dice.random();
  for (const node of above) {
    if (lists.has(node)) continue;
    node.children = node.children.filter((child) => above.has(child) || child.name === 'h1' || dice.chance(chance));
  }
  return records.size > 0;
};

/** Only one to four records are left. */
export const shortened: Augmentation = (draft, dice) => {
  const [records] = draft.regions;
  const kept = dice.pick([1, 2, 2, 3, 3, 4]);
  const apart = records?.every((nodes) => nodes.every(({ parent }) => parent === records[0][0].parent));
  if (draft.regions.length !== 1 || records.length <= kept || !apart) return false;
  for (const node of records.splice(kept).flat()) remove(node);
  return true;
};

/** A search that found nothing. */
export const emptied: Augmentation = (draft) => {
  const records = wholeRecords(draft, 2);
  if (!records) return false;
  replaceAll(records, () => element('p', [text('Nothing matches your search.')]));
  draft.regions = [];
  return true;
};

/** A second copy of the list, for another screen width, which is hidden. */
export const doubled: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 3);
  const list = records?.[0].parent;
  if (!list?.parent?.parent || !records?.every(({ parent }) => parent === list)) return false;
  const hiding = dice.pick([
    { name: 'hidden', value: '' },
    { name: 'style', value: 'display:none' },
    ...named('hidden'),
  ]);
  const copy = element('div', [copyOf(list)], [hiding]);
  replace(list, () => (dice.chance(0.5) ? [list, copy] : [copy, list]));
  return true;
};

/** A table whose rows and cells are all `div`s. */
export const withoutTableTags: Augmentation = (draft, dice) => {
  const table = wholeRecords(draft, 2)?.[0].parent?.parent;
  if (table?.name !== 'table') return false;
  const classes: Record<string, string> = {
    table: 'table',
    tbody: 'body',
    thead: 'head',
    tr: 'row',
    td: 'cell',
    th: 'cell',
  };
  const isNamed = dice.chance(0.7);
  for (const node of descendants(table).filter(({ name }) => Object.hasOwn(classes, name))) {
    if (isNamed) node.attributes = named(classes[node.name]);
    node.name = 'div';
  }
  return true;
};

/** Each record holds a list of its own, such as a card's colours or a post's bullets. */
export const withInnerLists: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 2);
  const name = namer(records?.flatMap(textsOf).map(({ data }) => data) ?? [], dice);
  if (!records || !name || records.length > 30) return false;
  const [share, longest, isLinked] = [dice.pick([0.3, 0.7, 1]), dice.pick([1, 2, 12]), dice.chance(0.6)];
  const attributes = named(dice.pick(['swatches', 'colors', 'variants', 'files', '']));
  for (const record of records.filter(() => dice.chance(share))) {
    const item = (): DraftNode => element('li', [isLinked ? linkNamed(name(longest)) : text(name(longest))]);
    record.branching?.children.push(element('ul', Array.from({ length: dice.between(2, 7) }, item), attributes));
  }
  return true;
};

/** Some records have a class of their own and lack a part, as those of another kind or section do. */
export const uneven: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 6);
  if (!records) return false;
  const [from, part, isScattered] = [dice.between(1, records.length - 1), dice.between(0, 3), dice.chance(0.4)];
  const attributes = dice.chance(0.5) ? named(dice.pick(['compact', 'other', 'past', 'wide'])) : undefined;
  for (const record of records.filter((_, i) => (isScattered ? dice.chance(0.3) : i >= from))) {
    record.attributes = attributes ?? record.attributes;
    const [parts, { children }] = [partsOf(record), record.branching as DraftNode];
    if (parts.length > 2 && part < parts.length) children.splice(children.indexOf(parts[part]), 1);
  }
  return true;
};

/** Every other record has a class of its own, for its background. */
export const striped: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 4);
  const stripes = [named(dice.pick(['shaded', 'dark', 'rowb', 'grey'])), dice.chance(0.5) ? named('plain') : undefined];
  const first = dice.between(0, 1);
  records?.forEach((record, i) => {
    record.attributes = stripes[(first + i) % 2] ?? record.attributes;
  });
  return records !== undefined;
};

/** Names that say nothing, as build tools make them, or no names at all. */
export const unnamed: Augmentation = (draft, dice) => {
  const scrambled = dice.chance(0.6);
  const scramble = (value: string): string =>
    value.replace(/[a-z]/gi, (letter) => 'qzxjkvwfgbypmhdlcrsntuoiae'[(letter.charCodeAt(0) - 1) % 32]);
  for (const node of descendants(draft.root)) {
    node.attributes = node.attributes.flatMap(({ name, value }) => {
      if (name !== 'class' && name !== 'id') return { name, value };
      return scrambled ? { name, value: scramble(value) } : [];
    });
  }
  return true;
};
