// Keys for the columns. A key depends on the column's own markup, so that it is the same on every page of a template.
import { attribute, NONE, type Page } from '../dom/page.ts';
import { Shape } from '../text/shape.ts';
import { wordSet } from '../text/words.ts';
import { Mark, marksOfName } from './align/marks.ts';
import type { Column, Table } from './align/table.ts';

const LONGEST_KEY = 40;
/** How many elements up from a value its name is looked for. */
const REACH = 3;
/** The first words of classes that only style or script an element. */
const UTILITIES = wordSet(
  'flex grid col cols row text font bg border rounded shadow gap space items justify align self leading tracking line truncate whitespace break ' +
    'overflow block inline relative absolute float pull clear clearfix hidden visible sr visually opacity transition duration cursor hover focus ' +
    'min max top left right bottom center mt mb ml mr mx my pt pb pl pr px py ms me fs fw lh tw sm md lg xl xs css sc jsx ng svelte is has no not ' +
    'bold italic underline uppercase lowercase capitalize nowrap muted small large big medium smallfont normal tiny active first last odd even alt ' +
    'red green blue grey gray black white dark light primary secondary group order object aspect fa icon notranslate full list table ' +
    'color ease hide show tooltipped truncated ellipsis textoverflow typo uk pure zero material dn dib unstyled far fas fab pos position with start end',
);
/** Words that name no field. */
const FILLERS = wordSet(
  'product products item items card result results search searchresult post entry listing list tile grid article teaser hit prod ' +
    'wrapper wrap container inner outer box block holder element component module field value text txt link js ui woocommerce loop wp elementor ' +
    'visuallyhidden opposite mui root typography styles style styled base default cell column col row span div the main views',
);
/** Words for a part of a record that holds several fields. */
const SECTIONS = wordSet(
  'info information details detail content contents meta header footer head foot body top bottom left right data caption',
);

const MARK_OF_ROLE: Readonly<Record<string, number>> = {
  title: Mark.title,
  price: Mark.price,
  date: Mark.date,
  author: Mark.author,
  body: Mark.body,
};
const BADGE =
  /^(?:new|(?:on )?sale|hot|featured|sponsored|best ?seller|top rated|popular|sold out|neu|nouveau|nuevo|-\d\d? ?%)!?$/i;

/** Digits among letters, or capitals where no word could start. */
const HASH = /\d[a-zA-Z]|[A-Z]{2}[a-z]|[a-z][A-Z][a-z]?(?:[A-Z\d]|$)/;

/** `Unit price (€)` as `unit_price`. */
export function keyOf(text: string): string {
  const words =
    text
      .slice(0, 2 * LONGEST_KEY)
      .toLowerCase()
      .replaceAll('%', ' percent ')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join('_')].slice(0, LONGEST_KEY).join('') || (text === '#' ? 'number' : '');
}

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
      (UTILITIES.has(all[0]) || all[0].length === 1) &&
      !(all[0] === 'color' && all.length === 1) &&
      !/^(?:title|name|price|date|author)$/.test(all[all.length - 1]))
  )
    return [];
  return all
    .filter(
      (word) => word.length > 2 && /[aeiouy]/.test(word) && !FILLERS.has(word) && word !== 'small' && word !== 'large',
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
  return (names.find((words) => marksOfName({ words }) !== 0) ?? names[0])?.join('_').slice(0, LONGEST_KEY) ?? '';
}

/** The page's name for a column, and whether the name is the column's own and not that of a section round it. */
function nameInMarkup(page: Page, { sample }: Column): { name: string; isOwn: boolean } | undefined {
  let node = sample.holder;
  for (let kind = sample.kind, steps = 0; kind.parent && steps < REACH; kind = kind.parent, steps++) {
    const name = kind.hasClass ? nameOfElement(page, node) : '';
    if (name !== '')
      return { name, isOwn: !SECTIONS.has(name) && (steps === 0 || marksOfName({ words: name.split('_') }) !== 0) };
    node = page.parent[node];
  }
  return undefined;
}

function kindOf({ shape, sample }: Column): string {
  if (sample.kind.repeats) return 'list';
  if (shape === Shape.MONEY) return 'amount';
  return sample.link !== NONE ? 'link' : shape === Shape.NUMBER ? 'number' : 'text';
}

/** Makes the names distinct, numbering repeats from 2, or all from 1. */
export class Keys {
  private readonly taken = new Set<string>();
  private readonly counts = new Map<string, number>();

  take(name: string, isNumbered = false): string {
    let count = this.counts.get(name) ?? 0;
    let key: string;
    do key = ++count === 1 && !isNumbered ? name : `${name}_${count}`;
    while (this.taken.has(key));
    this.counts.set(name, count);
    this.taken.add(key);
    return key;
  }
}

/** Whether the page's name for a typed field's column says as much as the field's own would: `headline` for `title`. */
function speaksFor(name: string, role: string): boolean {
  const marks = marksOfName({ words: name.split('_') });
  if (role === 'regular_price') return (marks & Mark.price) !== 0 && (marks & Mark.old) !== 0;
  return (marks & (MARK_OF_ROLE[role] ?? 0)) !== 0 && !(role === 'price' && marks & Mark.old);
}

/** A label comes first, then `itemprop` or a class, then the typed field that the column gave. */
function nameOf(page: Page, column: Column, role: string | undefined): string | undefined {
  const label = role === 'byline' ? '' : keyOf(column.label);
  if (label) return label;
  const marked = nameInMarkup(page, column);
  if (role) return marked?.isOwn && speaksFor(marked.name, role) ? marked.name : role;
  return marked?.name ?? (isBadge(column) ? 'badge' : undefined);
}

const isBadge = ({ values, shape }: Column): boolean =>
  shape !== Shape.LONG && values.every(({ text }) => BADGE.test(text));

/** The keys of these columns. Those that every record has choose first, so an optional one never renumbers them. */
export function columnKeys(
  { page, size }: Table,
  columns: readonly Column[],
  roles: ReadonlyMap<Column, string>,
  keys: Keys,
): string[] {
  const found: string[] = [];
  const rank = (column: Column): number => {
    const share = column.values.length / size;
    if (roles.has(column)) return -share;
    return share === 1 ? 1 : share > 0.5 ? 2 : 3;
  };
  for (const column of columns.toSorted((a, b) => rank(a) - rank(b))) {
    const name = nameOf(page, column, roles.get(column));
    found[columns.indexOf(column)] = name ? keys.take(name) : keys.take(kindOf(column), true);
  }
  return found;
}
