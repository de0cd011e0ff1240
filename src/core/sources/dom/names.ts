// The names that `itemprop` and classes give to a cell.

import type { DomCell } from '../../alignment/dom-cell.ts';
import { attribute, type Page } from '../../dom/page.ts';
import { FIELD_VOCABULARY, NAME_VOCABULARY, NAMING_KEYWORDS, NameKeyword } from '../../table/keywords.ts';
import { keyOf, LONGEST_KEY } from '../../text/words.ts';

/** How many elements up from a cell its names are looked for. */
const REACH = 3;
/** Digits among letters, or capitals where no word could start. */
const HASH = /\d[a-zA-Z]|[A-Z]{2}[a-z]|[a-z][A-Z][a-z]?(?:[A-Z\d]|$)/;

const isWord = (word: string, keyword: number): boolean => (NAME_VOCABULARY.ofWord(word) & keyword) !== 0;

/** `product-card__unitPrice--large` gives unit, price. A utility or a generated name gives nothing. */
function wordsOfClass(token: string): string[] {
  if (/[:[/]/.test(token)) return [];
  // CSS modules end in a hash: `Card_title__x1Ab2`.
  const parts = token
    .split('--', 1)[0]
    .split(/_{2,}/)
    .filter((part) => !HASH.test(part));
  const all = (parts.at(-1)?.match(/[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
  if (
    all.length === 0 ||
    (parts.length === 1 &&
      (isWord(all[0], NameKeyword.utility) || all[0].length === 1) &&
      !(all[0] === 'color' && all.length === 1) &&
      !/^(?:title|name|price|date|author)$/.test(all[all.length - 1]))
  )
    return [];
  return all
    .filter(
      (word) =>
        word.length > 2 &&
        /[aeiouy]/.test(word) &&
        !isWord(word, NameKeyword.filler) &&
        word !== 'small' &&
        word !== 'large',
    )
    .slice(-2);
}

function nameOfElement(page: Page, node: number): string {
  const property = attribute(page, node, 'itemprop')?.trim().split(' ', 1)[0];
  if (property && property !== 'url') return keyOf(property.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const tokens =
    `${attribute(page, node, 'class')?.slice(0, 200) ?? ''} ${attribute(page, node, 'data-testid')?.slice(0, 80) ?? ''}`.split(
      /\s+/,
    );
  const names = tokens
    .filter(Boolean)
    .map(wordsOfClass)
    .filter((words) => words.length > 0);
  return (
    (names.find((words) => FIELD_VOCABULARY.ofWords(words) & NAMING_KEYWORDS) ?? names[0])
      ?.join('_')
      .slice(0, LONGEST_KEY) ?? ''
  );
}

/** From the cell's own element upwards. */
export function* markupNames(page: Page, { holder, templateNode }: DomCell): Generator<string> {
  let node = holder;
  for (let at = templateNode, steps = 0; at.parent && steps < REACH; at = at.parent, steps++) {
    yield at.hasClass ? nameOfElement(page, node) : '';
    node = page.parent[node];
  }
}
