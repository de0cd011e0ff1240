// The page's own key for each record.
import { attribute, type Page } from '../../dom/page.ts';
import type { Table } from '../align/table.ts';
import { KEY_ATTRIBUTES, type Parts } from './parts.ts';
import type { Stated } from './structured.ts';

type Keys = (string | undefined)[];

const KEY_LABEL =
  /^(?:sku|id|isbn|ean|asin|(?:item|part|product|article|model|ref\w*|art)\.? ?(?:#|no\.?|nr\.?|number|id|code)|artikelnummer)$/;
/** Made by a framework for one rendering: `ember123`, `:r1:`, `ctl00_list_ctl03`. */
const GENERATED = /^(?:ember|lazyload|@|react|radix|yui|ext-|ui-id|mui-|headlessui|ctl\d|:)|_ctl\d|template--/i;
const PLACE = /row|result|item|slide|card|index|pos(?!t)|^r?\d+$/i;
const THING = /sku|prod|post|comment|msg|message|^[pc]\d/i;
const LONGEST_KEY = 100;
const MOST_ANCHORS = 6;

/** Keys tell the records apart. */
function areKeys(keys: Keys): boolean {
  const given = keys.filter((key) => key !== undefined && key !== '' && key.length <= LONGEST_KEY);
  return given.length > 0 && given.length >= keys.length * 0.6 && new Set(given).size >= given.length * 0.9;
}

/** `row-1`, `row-2`, `row-4`: small numbers that rise give a place in today's list, and no more. */
function arePlaces(keys: Keys): boolean {
  const given = keys.filter((key) => key !== undefined);
  const numbers = given.map((key) => Number(/\d+/.exec(key)?.[0]));
  const isRising = numbers.every((number, i) => i === 0 || number > numbers[i - 1]);
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  return (
    isRising &&
    last - first <= 3 * keys.length &&
    (first < 10 || (first < 1000 && PLACE.test(given[0]))) &&
    !THING.test(given[0])
  );
}

/** The record's anchor, such as `post_123`. Of a post's several, it is the one that the post links to. */
export function anchorOf(
  page: Page,
  nodes: readonly number[],
  { anchors, links }: Parts,
  isPost: boolean,
): string | undefined {
  const names: string[] = [];
  for (const node of anchors.slice(0, MOST_ANCHORS)) {
    const name = attribute(page, node, 'id') ?? (attribute(page, node, 'name') as string);
    const fits = nodes.includes(node) || ((isPost || node - nodes[0] <= 2) && /\d/.test(name));
    if (fits && !GENERATED.test(name)) names.push(name);
  }
  if (!isPost || names.length < 2) return names[0];
  // A bare `#name` may only open a menu.
  const hrefs = links.map((link) => attribute(page, link, 'href') ?? '').filter((href) => href[0] !== '#');
  const isLinked = (name: string): boolean =>
    hrefs.some((href) => href.endsWith(name) && /[#/]/.test(href.charAt(href.length - name.length - 1)));
  return names.find(isLinked) ?? names[0];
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
    () => (isPost && /\d{3}/.test(anchors[anchors.length >> 1] ?? '') ? anchors : []),
    ...attributes.map(inAttribute),
    () => columns.find(({ label }) => KEY_LABEL.test(label))?.cells.map((value) => value?.text) ?? [],
  ];
  for (const source of sources) {
    const keys = source();
    if (areKeys(keys)) return keys;
  }
  if (areKeys(anchors) && !arePlaces(anchors)) return anchors;
  // WordPress names a post only in its classes.
  const classes = nodes.map(([node]) => /(?:^| )(post-\d+)(?: |$)/.exec(attribute(page, node, 'class') ?? '')?.[1]);
  return areKeys(classes) ? classes : stated.map(({ id }) => id);
}
