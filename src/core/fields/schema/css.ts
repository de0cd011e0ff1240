// A key's `x-css`, run on our own tree.

import { createRequire } from 'node:module';
import type { Options as SelectOptions } from 'css-select';
import { attribute, children, isElement, NONE, type Page, ROOT } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { visibleText } from '../../dom/text.ts';
import { Refusal } from '../../refusal.ts';
import { badKey, type SchemaKey, subjectOf } from './keys.ts';

const LONGEST_SELECTOR = 1000;
/** The nodes that a selector may visit in a list: so many at first, and more for each node of its records. */
const FREE_STEPS = 1_000_000;
const STEPS_A_NODE = 100;
/** What `:scope` is compiled to mean. It then equals each node of the record at hand. */
const SCOPE = -2;

type Adapter = NonNullable<SelectOptions<number, number>['adapter']>;

/** Loaded by the first request that has a selector. */
let cssSelect: typeof import('css-select') | undefined;

function adapterOf(page: Page, spend: (steps: number) => void, isScope: (node: number) => boolean): Adapter {
  const childrenOf = (node: number): number[] => {
    const found = children(page, node);
    spend(found.length + 1);
    return found;
  };
  const findAll = (test: (node: number) => boolean, tops: readonly number[], most = Number.POSITIVE_INFINITY) => {
    const found: number[] = [];
    for (const top of tops) {
      for (let node = top; node < page.end[top] && found.length < most; node++) {
        spend(1);
        if (isElement(page, node) && test(node)) found.push(node);
      }
    }
    return found;
  };
  return {
    isTag: (node): node is number => node >= ROOT && isElement(page, node),
    equals: (a, b) => (a === SCOPE ? isScope(b) : a === b),
    getName: (node) => page.name[node],
    getAttributeValue: (node, name) => attribute(page, node, name),
    hasAttrib: (node, name) => attribute(page, node, name) !== undefined,
    getParent(node) {
      spend(1);
      return page.parent[node] === NONE ? null : page.parent[node];
    },
    getChildren: childrenOf,
    getSiblings: (node) => (node === ROOT ? [node] : childrenOf(page.parent[node])),
    getText(node) {
      spend(page.end[node] - node);
      return visibleText(page, [node]);
    },
    findAll,
    findOne: (test, tops) => findAll(test, tops, 1)[0] ?? null,
    existsOne: (test, tops) => findAll(test, tops, 1).length > 0,
    removeSubsets: (nodes) => nodes,
  };
}

/** Without `x-attr`, an address or a date is read from where HTML keeps one, and all else from the text. */
function textOf(page: Page, node: number, { attribute: name, format }: SchemaKey): string | undefined {
  const read = (known: string): string | undefined => attribute(page, node, known);
  if (name !== undefined) return (read(name) ?? read(name.toLowerCase()))?.trim();
  const kept =
    format === 'uri' ? (read('href') ?? read('src')) : format?.startsWith('date') ? read('datetime') : undefined;
  return kept ?? visibleText(page, [node]);
}

/** What reads a key's texts in a record: from the matches inside it, or else from the record's own elements. */
export function selectorOf(key: SchemaKey, page: Page): (record: readonly number[]) => string[] {
  const { path, css = '', isList } = key;
  let left = FREE_STEPS;
  // Selectors such as `a b c d` and `:has()` can take more than linear time, so every step is paid for.
  const spend = (steps: number): void => {
    left -= steps;
    if (left < 0)
      throw new Refusal(
        'too-complex',
        `${subjectOf(path)} has an "x-css" that is too slow on this page. Use a simpler one.`,
      );
  };
  if (css.length > LONGEST_SELECTOR) throw badKey(path, `has an "x-css" of over ${LONGEST_SELECTOR} characters`);
  let scope: readonly number[] = [];
  const adapter = adapterOf(page, spend, (node) => scope.includes(node));
  cssSelect ??= createRequire(import.meta.url)('css-select') as typeof import('css-select');
  let matches: (node: number) => boolean;
  try {
    // The library reads `a >` as `a > *`.
    if (/(?<!\\)[>+~]\s*$/.test(css)) throw new Error('it ends in a combinator');
    matches = cssSelect.compile<number, number>(css, { adapter, context: SCOPE, cacheResults: false });
  } catch (error) {
    throw badKey(path, `has an "x-css" that is no CSS selector (${(error as Error).message.slice(0, 100)})`);
  }
  return (record) => {
    scope = record;
    for (const node of record) left += STEPS_A_NODE * (page.end[node] - node);
    const inside = adapter.findAll(
      matches,
      record.flatMap((node) => children(page, node)),
    );
    const texts: string[] = [];
    for (const node of inside.length > 0 ? inside : record.filter(matches)) {
      spend(page.end[node] - node);
      const text = textOf(page, node, key);
      if (text) texts.push(text);
      if (text && !isList) break;
    }
    return texts;
  };
}

let blank: Page | undefined;

/** Throws a `Refusal` that names the key, if its selector is bad. */
export function checkSelector(key: SchemaKey): void {
  blank ??= parsePage('');
  selectorOf(key, blank);
}
