// Augmentations that keep what the records say, and arrange their nodes in another way.
import { BLOCK_TAGS } from '../../dom/tags.ts';
import {
  type Augmentation,
  chunks,
  type DraftNode,
  descendants,
  element,
  named,
  partsOf,
  recordsWithParts,
  remove,
  replace,
  replaceAll,
  SEPARATORS,
  text,
  wholeRecords,
} from './draft.ts';

/** Each record's parts stand loose among the other records'. */
export const unwrapped: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 2);
  if (!records) return false;
  const separator = dice.pick(SEPARATORS);
  draft.regions = [records.map(partsOf)];
  for (const record of records) {
    replace(record, () => [...(record.branching as DraftNode).children, ...separator.map((tag) => element(tag))]);
  }
  return true;
};

/** As pages of the 1990s have it: links and bare text, with `br` for blocks. */
export const runTogether: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 3);
  if (!records?.every((record) => record.branching && descendants(record).length < 80)) return false;
  const separator = dice.pick(SEPARATORS.slice(3));
  const isBlock = ({ name }: DraftNode): boolean => BLOCK_TAGS.has(name) || name === 'td' || name === 'tbody';
  draft.regions = [
    records.map((record) => {
      for (const node of descendants(record).slice(1).reverse()) {
        if (isBlock(node))
          replace(node, () =>
            node.children.some(isBlock) || !node.seen ? node.children : [...node.children, element('br')],
          );
      }
      record.children = record.children.filter(
        (node, i, all) =>
          node.name !== 'br' || all.findLast((other, j) => j < i && (other.seen || other.name === 'br'))?.seen,
      );
      replace(record, () => [...record.children, ...separator.map((tag) => element(tag))]);
      return record.children.filter(({ seen }) => seen);
    }),
  ];
  return true;
};

/** Each part is a row of one table. */
export const rowsOfParts: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 3);
  if (!records?.every((record) => partsOf(record).length <= 5)) return false;
  const spaced = dice.chance(0.3);
  const rows = records.map((record) =>
    partsOf(record).map((part) => (part.name === 'tr' ? part : element('tr', [element('td', [part])]))),
  );
  replaceAll(records, () =>
    element('table', [
      element(
        'tbody',
        rows.flatMap((own) => (spaced ? [...own, element('tr')] : own)),
      ),
    ]),
  );
  draft.regions = [rows];
  return true;
};

/** Each part is a table of its own. */
export const tablesOfParts: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 3);
  if (!records?.every((record) => partsOf(record).length <= 5)) return false;
  const separator = dice.pick(SEPARATORS);
  const tableOf = (part: DraftNode): DraftNode =>
    element('table', [element('tbody', [element('tr', [element('td', [part])])])]);
  const tables = records.map((record) => partsOf(record).map(tableOf));
  replaceAll(records, () =>
    element(
      'div',
      tables.flatMap((own) => [...own, ...separator.map((tag) => element(tag))]),
    ),
  );
  draft.regions = [tables];
  return true;
};

/** Intertwined: a row of the first parts of several records, then a row of their second parts. */
export const transposed: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 4);
  if (!records || records.some((record) => descendants(record).length > 150)) return false;
  const height = Math.min(dice.between(2, 4), ...records.map((record) => partsOf(record).length));
  const attributes = Array.from({ length: height }, (_, i) => (dice.chance(0.3) ? named(`line${'abcd'[i]}`) : []));
  const cells = records.map((record) => {
    const parts = partsOf(record);
    return attributes.map((_, i) => element('td', parts.slice(i, i + 1 < height ? i + 1 : undefined)));
  });
  const rows = chunks(cells, dice.between(2, 5)).flatMap((across) =>
    attributes.map((own, i) =>
      element(
        'tr',
        across.map((record) => record[i]),
        own,
      ),
    ),
  );
  replaceAll(records, () => element('table', [element('tbody', rows)]));
  draft.regions = [cells];
  return true;
};

/** Rows of a grid, or sections under headings. */
export const grouped: Augmentation = (draft, dice) => {
  const records = wholeRecords(draft, 6);
  if (!records?.every(({ parent }) => parent === records[0].parent)) return false;
  const headed = dice.chance(0.5);
  const groups: DraftNode[][] = [];
  const width = dice.between(2, 4);
  for (let i = 0; i < records.length; i += groups[groups.length - 1].length) {
    groups.push(records.slice(i, i + (headed ? dice.between(1, records.length / 2) : width)));
  }
  const { name, attributes } = records[0].parent as DraftNode;
  const [loose, linked] = [dice.chance(0.5), dice.chance(0.3)];
  const section = (group: DraftNode[], i: number): DraftNode[] => {
    const caption = text(`Section ${'ABCDEFGH'[i % 8]}`);
    const heading = linked
      ? element('p', [element('a', [caption], [{ name: 'href', value: `/section/${i}` }])])
      : element('h3', [caption]);
    const parts = [heading, element(name, group, attributes)];
    return loose ? parts : [element('div', parts)];
  };
  replaceAll(records, () =>
    element(
      'div',
      groups.flatMap((group, i) => (headed ? section(group, i) : element('div', group))),
    ),
  );
  return true;
};

/** Posts answer earlier ones, and stand inside them or inside a wrapper beside them. */
export const threaded: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 4);
  if (!records) return false;
  const inside = dice.chance(0.4);
  const [list, item] = dice.pick([
    ['ul', 'li'],
    ['ol', 'li'],
    ['div', 'div'],
  ]);
  const listName = named(dice.pick(['children', 'replies', 'child', 'nested']));
  const itemName = named(dice.pick(['comment', 'thread', 'node', '']));
  const replies: number[][] = records.map(() => []);
  const tops: number[] = [];
  const open: number[] = [];
  records.forEach((_, i) => {
    if (open.length > 4 || dice.chance(0.55)) open.length = dice.between(0, Math.max(0, open.length - 1));
    (open.length > 0 ? replies[open[open.length - 1]] : tops).push(i);
    open.push(i);
  });
  if (inside) draft.regions = [records.map((record, i) => (replies[i].length > 0 ? partsOf(record) : [record]))];
  const build = (i: number): DraftNode => {
    const answers = replies[i].length > 0 ? [element(list, replies[i].map(build), listName)] : [];
    if (!inside) return element(item, [records[i], ...answers], itemName);
    records[i].branching?.children.push(...answers);
    return records[i];
  };
  replaceAll(records, () => element(list, tops.map(build)));
  return true;
};

/** The first post stands apart from its replies, above their heading. */
export const openingApart: Augmentation = (draft, dice) => {
  const records = recordsWithParts(draft, 2);
  const list = records?.[0].parent;
  if (!records || !list?.parent?.parent || !records.every(({ parent }) => parent === list)) return false;
  const [opening] = records;
  remove(opening);
  opening.name = 'div';
  opening.attributes = named(dice.pick(['topic', 'question', 'op', 'discussion', '']));
  replace(list, () => [opening, element('h2', [text(`${records.length - 1} replies`)]), list]);
  return true;
};
