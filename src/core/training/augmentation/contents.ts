// Augmentations that show less of the page or more, put a made-up list in it, or name its parts otherwise.

import { isTestHook } from '../../analysis/naming.ts';
import type { Attribute, Page } from '../../dom/page.ts';
import { FINDING_NOTHING } from '../../lexicon/phrases.ts';
import { hasDigit } from '../../text/shape.ts';
import { Dice } from '../made-up/dice.ts';
import { madeUpChapters } from '../made-up/pages.ts';
import type { Kind } from '../made-up/records.ts';
import { type MadeUpLayout, madeUpExample, madeUpList } from '../made-up/writers.ts';
import {
  type Augmentation,
  copyOf,
  type Draft,
  type DraftNode,
  descendants,
  draftOf,
  element,
  linkOf,
  named,
  partsOf,
  recordsWithParts,
  remove,
  replace,
  replaceAll,
  text,
  wholeRecords,
} from './draft.ts';

const madeUpDraft = (html: string): Draft => draftOf(madeUpExample(`<div>${html}</div>`));
const bodyOf = ({ root }: Draft): DraftNode => root.children[1].children[0];

/** Made-up markup in the place of the page's list. */
const planted =
  (write: (dice: Dice) => string): Augmentation =>
  (draft, dice) => {
    if (draft.regions.length !== 1 || draft.regions[0].length < 2) return false;
    const made = madeUpDraft(write(new Dice(dice.between(0, 1e9))));
    if (made.regions[0]?.length === 1) return false;
    replaceAll(draft.regions.flat(2), () => bodyOf(made));
    draft.regions = made.regions;
    return true;
  };

/** Small sites write little markup, and the corpus has few of them. */
const listOf = (layout: MadeUpLayout, kinds: readonly Kind[], least = 3, most = 25): Augmentation =>
  planted((dice) => madeUpList(dice, dice.pick(kinds), dice.between(least, most), layout).html);

export const plainItems = listOf('wrapped', ['plain', 'plain', 'plain', 'bare', 'job', 'event']);
export const plainRows = listOf('twoRows', ['story', 'story', 'plain']);
export const plainLines = listOf('lines', ['story', 'plain']);
export const plainTerms = listOf('terms', ['story', 'plain']);
export const headedBlocks = listOf('blocks', ['meeting', 'meeting', 'story']);
export const datedLines = listOf('line', ['datedLine']);
export const tabulated = listOf('table', ['row']);
export const titlesOnly = listOf('wrapped', ['index'], 4, 16);
export const indexed = listOf('wrapped', ['index'], 30, 150);
export const asArticle = planted(madeUpChapters);

/** A search that found nothing. */
export const emptied = planted((dice) => `<p>${dice.pick(FINDING_NOTHING)}</p>`);

/** A long text follows the list, as shops write one for search engines. */
export const withProse: Augmentation = (draft, dice) => {
  const list = wholeRecords(draft, 6)?.[0].parent;
  if (!list?.parent?.parent) return false;
  replace(list, () => [list, bodyOf(madeUpDraft(madeUpChapters(dice)))]);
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
  if (!records || records.length > 30) return false;
  const [share, longest, isLinked] = [dice.pick([0.3, 0.7, 1]), dice.pick([1, 2, 12]), dice.chance(0.6)];
  const attributes = named(dice.pick(['swatches', 'colors', 'variants', 'files', '']));
  for (const record of records.filter(() => dice.chance(share))) {
    const item = (): DraftNode => element('li', [isLinked ? linkOf(dice, longest) : text(dice.words(1, longest, 0.3))]);
    record.branching?.children.push(element('ul', dice.several(2, 7, item), attributes));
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

/** An id with a number may be a record's anchor, which links name too. */
const isNaming = ({ name, value }: Attribute): boolean =>
  name === 'class' || name === 'itemprop' || isTestHook(name) || (name === 'id' && !hasDigit(value));

/** Names that say nothing, as build tools make them. */
const scrambled = (attributes: readonly Attribute[]): Attribute[] =>
  attributes.map((one) =>
    isNaming(one)
      ? {
          ...one,
          value: one.value.replace(
            /[a-z]/gi,
            (letter) => 'qzxjkvwfgbypmhdlcrsntuoiae'[(letter.charCodeAt(0) - 1) % 32],
          ),
        }
      : one,
  );

export const withScrambledNames = (page: Page): Page => ({ ...page, attributes: page.attributes.map(scrambled) });

/** Such names, or none at all. */
export const unnamed: Augmentation = (draft, dice) => {
  const isScrambled = dice.chance(0.6);
  for (const node of descendants(draft.root))
    node.attributes = isScrambled ? scrambled(node.attributes) : node.attributes.filter((one) => !isNaming(one));
  return true;
};
