// A labelled page as objects that can be moved about, and the way back to an example.

import { isLeaf } from '../../analysis/content-tree.ts';
import { analyse } from '../../analysis/page-analysis.ts';
import { type Attribute, NONE, type Page, ROOT, TEXT } from '../../dom/page.ts';
import type { Example } from '../../teaching/example.ts';
import type { Dice } from '../made-up/dice.ts';

export interface DraftNode {
  name: string;
  attributes: readonly Attribute[];
  children: DraftNode[];
  readonly data: string;
  /** Whether anything at or under it is seen. */
  readonly seen: boolean;
  /** The first node at or under it whose children are several parts. */
  branching?: DraftNode;
  parent?: DraftNode;
}

/** A record's nodes. */
export type DraftRecord = DraftNode[];

export interface Draft {
  readonly root: DraftNode;
  regions: DraftRecord[][];
  readonly optional: DraftNode[];
}

export function element(name: string, children: DraftNode[] = [], attributes: readonly Attribute[] = []): DraftNode {
  const node = { name, attributes, children, data: '', seen: children.some(({ seen }) => seen) };
  for (const child of children) child.parent = node;
  return node;
}

export const text = (data: string): DraftNode => ({
  name: TEXT,
  attributes: [],
  children: [],
  data,
  seen: data.trim() !== '',
});

/** Puts the nodes that `make` returns in the node's place. `make` may use the node itself. */
export function replace(node: DraftNode, make: () => DraftNode[]): void {
  const parent = node.parent as DraftNode;
  const place = parent.children.indexOf(node);
  const others = make();
  parent.children = [...parent.children.slice(0, place), ...others, ...parent.children.slice(place + 1)];
  for (const other of others) other.parent = parent;
}

export const remove = (node: DraftNode): void => replace(node, () => []);

/** A subtree in document order. */
export function descendants(top: DraftNode): DraftNode[] {
  const found: DraftNode[] = [];
  for (const waiting = [top]; waiting.length > 0; ) {
    const node = waiting.pop() as DraftNode;
    found.push(node);
    for (let i = node.children.length - 1; i >= 0; i--) waiting.push(node.children[i]);
  }
  return found;
}

export function copyOf(top: DraftNode): DraftNode {
  const copies = new Map(descendants(top).map((node) => [node, { ...node }]));
  for (const copy of copies.values()) copy.children = copy.children.map((child) => copies.get(child) as DraftNode);
  return copies.get(top) as DraftNode;
}

export function draftOf({ analysis: { tree, owner }, marking }: Example): Draft {
  const { page, content, bottom } = tree;
  const nodes: DraftNode[] = [];
  for (let at = ROOT; at < page.size; at++) {
    const parent = nodes[page.parent[at]];
    const [name, attributes, data] = [page.name[at], page.attributes[at], page.data[at]];
    nodes.push({ name, attributes, data, children: [], seen: content[at] !== 0, parent });
    parent?.children.push(nodes[at]);
  }
  nodes.forEach((node, at) => {
    if (node.seen && !isLeaf(tree, owner[at])) node.branching = nodes[bottom[owner[at]]];
  });
  return {
    root: nodes[ROOT],
    regions: marking.regions.map((records) => records.map((record) => record.map((at) => nodes[at]))),
    optional: marking.optional.map((at) => nodes[at]),
  };
}

export function exampleOfDraft({ root, regions, optional }: Draft): Example {
  const nodes = descendants(root);
  const index = new Map(nodes.map((node, at) => [node, at]));
  const parent = new Int32Array(nodes.length).fill(NONE);
  const end = new Int32Array(nodes.length);
  for (let at = nodes.length - 1; at >= ROOT; at--) {
    const children = nodes[at].children.map((child) => index.get(child) as number);
    for (const child of children) parent[child] = at;
    end[at] = children.length > 0 ? end[children[children.length - 1]] : at + 1;
  }
  const page: Page = {
    size: nodes.length,
    name: nodes.map(({ name }) => name),
    data: nodes.map(({ data }) => data),
    attributes: nodes.map(({ attributes }) => attributes),
    foreign: new Uint8Array(nodes.length),
    parent,
    end,
  };
  const places = (list: readonly DraftNode[]): number[] => list.flatMap((node) => index.get(node) ?? []);
  return {
    analysis: analyse(page),
    marking: { regions: regions.map((records) => records.map(places)), optional: places(optional) },
  };
}

// An augmentation is another way that a site could have shown the same list. This is what augmentations are written
// with.

/** Changes a draft, or returns false where it cannot. */
export type Augmentation = (draft: Draft, dice: Dice) => boolean;

/** The empty elements that may stand between records that have no wrapper. */
export const SEPARATORS = [[], [], [], ['hr'], ['br', 'br'], ['p']];

export const chunks = <T>(list: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(list.length / size) }, (_, i) => list.slice(i * size, (i + 1) * size));
export const partsOf = (record: DraftNode): DraftNode[] => record.branching?.children.filter(({ seen }) => seen) ?? [];
export const named = (value: string): { name: string; value: string }[] => [{ name: 'class', value }];

export const linkNamed = (name: string): DraftNode =>
  element('a', [text(name)], [{ name: 'href', value: `/${name.replaceAll(' ', '-')}` }]);

/** With at most so many words. */
export const linkOf = (dice: Dice, longest: number): DraftNode => linkNamed(dice.words(1, longest, 0.3));

/** The records, where the page has one region and each record is one element. */
export function wholeRecords({ regions }: Draft, least: number): DraftNode[] | undefined {
  const [records] = regions;
  const whole = regions.length === 1 && records.length >= least && records.every((nodes) => nodes.length === 1);
  return whole ? records.flat() : undefined;
}

/** The same, where they are not table rows and have parts to lay out. */
export function recordsWithParts(draft: Draft, least: number): DraftNode[] | undefined {
  const records = wholeRecords(draft, least);
  return records?.every((record) => record.branching && record.branching.name !== 'tr') ? records : undefined;
}

/** Puts one node in the place of all the records. */
export function replaceAll(records: readonly DraftNode[], make: () => DraftNode): void {
  for (const record of records.slice(1)) remove(record);
  replace(records[0], () => [make()]);
}
