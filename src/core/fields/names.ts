// Keys for the columns. A key depends on the column's own markup, so that it is the same on every page of a template.

import { anyWord } from '../lexicon/lexicon.ts';
import { FIELD_VOCABULARY, FieldKeyword, NAME_VOCABULARY, NAMING_KEYWORDS, NameKeyword } from '../table/keywords.ts';
import type { Table, TableColumn } from '../table/table.ts';
import { Shape } from '../text/shape.ts';
import { keyOf } from '../text/words.ts';

/** The role of a column that is unlikely to be a body on this page, and may well be on the next. */
export const PHRASE = 'phrase';

const KEYWORD_OF_ROLE: Readonly<Record<string, number>> = {
  title: FieldKeyword.title,
  price: FieldKeyword.price,
  date: FieldKeyword.date,
  author: FieldKeyword.author,
  body: FieldKeyword.body,
};
const BADGE = new RegExp(`^(?:${anyWord('badgeText.phrases')}|sold out|-\\d\\d? ?%)!?$`, 'i');

const keywordsOfName = (name: string): number => FIELD_VOCABULARY.ofWords(name.split('_')) & NAMING_KEYWORDS;

/** The page's name for a column, and whether the name is the column's own and not that of a section round it. */
function nameInMarkup(table: Table, column: TableColumn): { name: string; isOwn: boolean } | undefined {
  let isNearest = true;
  for (const name of table.namesOf(column)) {
    if (name !== '') {
      const isSection = (NAME_VOCABULARY.ofWord(name) & NameKeyword.section) !== 0;
      return { name, isOwn: !isSection && (isNearest || keywordsOfName(name) !== 0) };
    }
    isNearest = false;
  }
  return undefined;
}

function genericName({ shape, typical }: TableColumn): string {
  if (typical.templateNode.repeats) return 'list';
  if (shape === Shape.MONEY) return 'amount';
  return typical.link !== undefined ? 'link' : shape === Shape.NUMBER ? 'number' : 'text';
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
  const keywords = keywordsOfName(name);
  if (role === 'regular_price') return (keywords & FieldKeyword.price) !== 0 && (keywords & FieldKeyword.old) !== 0;
  return (keywords & (KEYWORD_OF_ROLE[role] ?? 0)) !== 0 && !(role === 'price' && keywords & FieldKeyword.old);
}

/** A label comes first, then `itemprop` or a class, then the typed field that the column gave. */
function nameOf(table: Table, column: TableColumn, role: string | undefined): string | undefined {
  const label = role === 'byline' ? '' : keyOf(column.label);
  if (label) return label;
  const inMarkup = nameInMarkup(table, column);
  if (role === PHRASE) return inMarkup?.name ?? 'body';
  if (role) return inMarkup?.isOwn && speaksFor(inMarkup.name, role) ? inMarkup.name : role;
  return inMarkup?.name ?? (isBadge(column) ? 'badge' : undefined);
}

const isBadge = ({ cells, shape }: TableColumn): boolean =>
  shape !== Shape.LONG && cells.every(({ text }) => BADGE.test(text));

/** The keys of these columns. Those that every record has choose first, so an optional one never renumbers them. */
export function columnKeys(
  table: Table,
  columns: readonly TableColumn[],
  roles: ReadonlyMap<TableColumn, string>,
  keys: Keys,
): string[] {
  const found: string[] = [];
  const rank = (column: TableColumn): number => {
    const share = column.cells.length / table.records.length;
    if (roles.has(column)) return -share;
    return share === 1 ? 1 : share > 0.5 ? 2 : 3;
  };
  for (const column of columns.toSorted((a, b) => rank(a) - rank(b))) {
    const name = nameOf(table, column, roles.get(column));
    found[columns.indexOf(column)] = name ? keys.take(name) : keys.take(genericName(column), true);
  }
  return found;
}
