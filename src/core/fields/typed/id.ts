// The page's own key for each record.
import { attribute, type Page } from '../../page/page.ts';
import type { Table } from '../align/table.ts';
import { KEY_ATTRIBUTES, type Parts } from './parts.ts';
import type { Stated } from './structured.ts';

type Keys = (string | undefined)[];

const KEY_LABEL =
  /^(?:sku|id|isbn|ean|asin|(?:item|part|product|article|model|ref\w*|art)\.? ?(?:#|no\.?|nr\.?|number|id|code)|artikelnummer)$/;
/** Made by a framework for one rendering: `ember123`, `:r1:`, `ctl00_list_ctl03`. */
const GENERATED = /^(?:ember|react|radix|yui|ext-|ui-id|mui-|headlessui|ctl\d|:)|_ctl\d|template--/i;
const LONGEST_KEY = 100;

/** Keys tell the records apart. Those that count 1, 2, 3 give a place in today's list, and no more. */
function areKeys(keys: Keys, mayCount: boolean): boolean {
  const given = keys.filter((key) => key !== undefined && key !== '' && key.length <= LONGEST_KEY) as string[];
  if (given.length < keys.length * 0.6 || new Set(given).size < given.length * 0.9) return false;
  const numberOf = (key: string): number => Number(/(\d+)\D*$/.exec(key)?.[1]);
  const counts =
    /^(?:\D*?(?:row|result|item|slide|card|index|pos)\D{0,3}|r?)\d{1,3}\D*$/i.test(given[0]) &&
    given.every((key, i) => numberOf(key) === numberOf(given[0]) + i);
  return mayCount || !counts;
}

/** The first anchor of the record that has a number, such as `post_123`. */
export function anchorOf(
  page: Page,
  nodes: readonly number[],
  { anchors }: Parts,
  isPost: boolean,
): string | undefined {
  for (const node of anchors.slice(0, 4)) {
    const isOwn = nodes.includes(node);
    const name = attribute(page, node, 'id') ?? (attribute(page, node, 'name') as string);
    if ((isOwn || ((isPost || node - nodes[0] <= 2) && /\d/.test(name))) && !GENERATED.test(name)) return name;
  }
  return undefined;
}

export function idsOf(
  { page, nodes, columns }: Table,
  parts: readonly Parts[],
  stated: readonly Stated[],
  anchors: Keys,
  isPost: boolean,
): Keys {
  const middle = parts[parts.length >> 1];
  const inAttribute = (name: string) => (): Keys =>
    parts.map(({ keyed }) => keyed.map((node) => attribute(page, node, name)).find(Boolean));
  const attributes = KEY_ATTRIBUTES.filter((name) => middle.keyed.some((node) => attribute(page, node, name)));
  const sources: (() => Keys)[] = [
    () => stated.map(({ id }) => id),
    () => (isPost ? anchors : []),
    ...attributes.map(inAttribute),
    () => columns.find(({ label }) => KEY_LABEL.test(label))?.cells.map((value) => value?.text) ?? [],
  ];
  for (const source of sources) {
    const keys = source();
    if (keys.length > 0 && areKeys(keys, true)) return keys;
  }
  if (areKeys(anchors, false)) return anchors;
  // WordPress names a post only in its classes.
  const classes = nodes.map(([node]) => /(?:^| )(post-\d+)(?: |$)/.exec(attribute(page, node, 'class') ?? '')?.[1]);
  return areKeys(classes, true) ? classes : stated.map(({ id }) => id);
}
