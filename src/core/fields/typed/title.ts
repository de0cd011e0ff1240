import { FieldKeyword } from '../../analysis/keywords.ts';
import {
  covers,
  type RecordLink,
  type RecordPart,
  type StructuredData,
  type Table,
  type TableCell,
  type TableColumn,
  type TableRecord,
} from '../../sources/table.ts';
import { isButtonText } from '../../text/buttons.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { phrases, squashed, tidy } from '../../text/words.ts';
import { cellIn, fillOf, keywordScore, mean, ranked } from '../column-features.ts';
import type { Roles } from './role-columns.ts';

const TITLE_LABEL = phrases(
  'title, name, subject, topic, thread, product, item, model, titel, titre, nom, nombre, título, titolo, nome',
);
const ELLIPSIS = /\s?(?:\.{2,3}|…)$/;

const SLUG = /(?:^|\/)([a-z\d]+(?:[-_][a-z\d]+)+)(?:\.[a-z]{3,4}|\/\d*\/?)?(?:$|[?#])/i;

/** The colon of `<a>Title:</a> summary`. */
const LEADING_ON = /(?<=[^:]{3}):$/;
const NO_TITLE =
  /^(?:read more|click here|continue reading|more (?:about|info)|view details)\b|^[\w.-]{1,64}@[\w-]+\.\w/i;

const ENDS_IN_DATE =
  /(?:\p{L}{3}\.? \d\d?,|\b\d\d?\.? \p{L}{3,10}\.?) \d{4}$|\b\d\d?[./]\d\d?[./]\d{4}$|\d{4}-\d\d-\d\d$/u;

const LONGEST_BRAND = 18;

const isCode = ({ text }: TableCell): boolean => text.length < 16 && /^[A-Z\d][A-Z\d./-]*\d[A-Z\d./-]*$/.test(text);

/** How much the record's picture speaks for the cell: by linking to the same place, and by its `alt`. */
function pictureSupport({ link, text }: TableCell, { links, pictures }: TableRecord): number {
  if (pictures.length === 0) return 0;
  const pictureLink = links.find((at) => covers(at, pictures[0].from));
  const sharesLink = link !== undefined && pictureLink !== undefined && link.href === pictureLink.href;
  return (sharesLink ? 1 : 0) + (pictures[0].alt?.startsWith(text.slice(0, 30)) ? 0.8 : 0);
}

const slugOf = (link: RecordLink | undefined): string => SLUG.exec(link?.href?.slice(0, 300) ?? '')?.[1] ?? '';

/** The share of the words in the last step of the record's address, `/p/green-tea-104`, that the text has. */
function slugSupport({ text, link }: TableCell, { links }: TableRecord): number {
  const slug = text.length > 120 ? '' : slugOf(link ?? links.at(0));
  if (!slug) return 0;
  const words = slug
    .toLowerCase()
    .split(/[-_]/)
    .filter((word) => word.length > 2 && !hasDigit(word));
  const lower = text.toLowerCase();
  return words.length < 2 ? 0 : words.filter((word) => lower.includes(word)).length / words.length;
}

const isOwner = ({ nesting }: Table, { link }: TableCell): boolean =>
  link !== undefined && nesting.textAfter(link).trim() === '/';

const holderOf = (table: Table, cell: TableCell): RecordPart => table.partsAround(cell).holder;

/** `<h2>Ann Lee</h2> <h3 class="title">Head of blending</h3>`: a lesser heading, with no link of its own. */
function isSubheading(table: Table, { typical }: TableColumn, earlier: readonly TableColumn[]): boolean {
  if (!(typical.keywords & FieldKeyword.heading)) return false;
  return earlier.some((other) => {
    const above = other.byRecord[typical.record];
    if (
      !above ||
      !(above.keywords & FieldKeyword.heading) ||
      above.nearKeywords & (FieldKeyword.minor | FieldKeyword.date | FieldKeyword.price)
    )
      return false;
    const outranks = (table.nesting.frameOf(above)?.tag ?? '') < (table.nesting.frameOf(typical)?.tag ?? '');
    return outranks && other.variety > 0.9 && (typical.link === undefined || typical.link === above.link);
  });
}

/** `<b>Leeds - 3 May 2024</b>` over a heading. */
const isDateline = ({ typical }: TableColumn, next: TableColumn | undefined): boolean =>
  next !== undefined &&
  (next.typical.keywords & FieldKeyword.heading) !== 0 &&
  !(typical.keywords & (FieldKeyword.heading | FieldKeyword.title | FieldKeyword.link)) &&
  ENDS_IN_DATE.test(typical.text.slice(-24));

function markupScore(table: Table, column: TableColumn, earlier: readonly TableColumn[]): number {
  const { keywords, nearKeywords } = column.typical;
  let score =
    (keywords & FieldKeyword.heading ? 2 : 0) +
    1.6 * keywordScore(column, FieldKeyword.title) +
    0.5 * keywordScore(column, FieldKeyword.bold);
  const isPerson = ({ typical }: TableColumn): boolean =>
    (typical.nearKeywords & (FieldKeyword.name | FieldKeyword.minor | FieldKeyword.author)) === FieldKeyword.name;
  if (nearKeywords & FieldKeyword.title && !(nearKeywords & FieldKeyword.name) && earlier.some(isPerson)) score -= 2;
  else if (isSubheading(table, column, earlier)) score -= 2.5;
  score -= 2 * mean(column, ({ isList }) => isList);
  if (nearKeywords & FieldKeyword.minor) score -= 1.5;
  if (
    nearKeywords & (FieldKeyword.price | FieldKeyword.date | FieldKeyword.author | FieldKeyword.stock) &&
    !(nearKeywords & FieldKeyword.title)
  )
    score -= 2;
  if (keywords & (FieldKeyword.hidden | FieldKeyword.button)) score -= 1.5;
  if (column.typical.templateNode.isFreeText) score -= 1;
  // Of two plain texts, a short one before a long one is a name and its summary.
  const isPlain =
    column.typical.link === undefined && !(keywords & (FieldKeyword.heading | FieldKeyword.title | FieldKeyword.bold));
  if (isPlain && column.length > 45 && earlier.some(({ length, variety }) => length > 10 && variety > 0.9))
    score -= 0.6;
  if (nearKeywords & FieldKeyword.name && nearKeywords & FieldKeyword.author) score -= 1;
  // `<a>owner</a> / <a>project</a>`
  if (keywords & FieldKeyword.heading && isOwner(table, column.typical)) score -= 2;
  return score;
}

function textScore(column: TableColumn): number {
  const { shape, typical, label } = column;
  const { length } = column;
  let score = Math.min(length, 30) / 20 - Math.min(Math.max(length - 100, 0) / 30, 5);
  if (length < 4) score -= 2;
  if (shape === Shape.NUMBER || shape === Shape.ADDRESS) score -= 4;
  if (shape === Shape.MONEY && length < 20) score -= /[a-z]{3} [a-z]{3}/i.test(typical.text) ? 2 : 6;
  if (NO_TITLE.test(typical.text)) score -= 4;
  if (shape === Shape.MIXED) score -= 2 * mean(column, isCode);
  if (label !== '') score += TITLE_LABEL.test(label) ? 2 : typical.label !== '' ? -2 : 0;
  return score;
}

/** A title is in every record, differs between them, comes early, and is often a heading or the link. */
function scoreOf(table: Table, column: TableColumn): number {
  const { records, columns } = table;
  const { shape, typical } = column;
  if (
    shape === Shape.MONEY &&
    typical.link === undefined &&
    !keywordScore(column, FieldKeyword.heading | FieldKeyword.title)
  )
    return 0;
  const earlier = columns
    .slice(0, columns.indexOf(column))
    .filter((other) => other.shape !== Shape.NUMBER && fillOf(other) > 0.5);
  const isLink = ({ link }: TableCell): boolean => link !== undefined && !link.href?.startsWith('mailto:');
  const support = mean(column, (cell) => (isLink(cell) ? 1.5 : 0) + pictureSupport(cell, records[cell.record]));
  const slug =
    0.7 *
    [typical, column.cells[column.cells.length - 1]].reduce(
      (sum, cell) => sum + slugSupport(cell, records[cell.record]),
      0,
    );
  const coverage = 3 * fillOf(column) + 4 * column.variety - 4.5;
  return (
    coverage +
    support +
    slug +
    markupScore(table, column, earlier) +
    textScore(column) -
    (isDateline(column, columns[columns.indexOf(column) + 1]) ? 3 : 0) -
    0.5 * Math.log2(1 + earlier.length)
  );
}

/** The columns that may hold the title, best first. */
export const titleColumns = (table: Table, columns: readonly TableColumn[]): TableColumn[] =>
  ranked(columns, (column) => scoreOf(table, column));

/**
 * `<a href="/p/elios-sun-hoops">Elios<br>Sun Hoops</a>`: the address shows the two to be one name. They may also be two
 * headings, or stand side by side.
 */
function isFirstHalf(table: Table, first: TableCell, second: TableCell): boolean {
  if (first.link === undefined || first.link !== second.link) return false;
  const { holder, outer: line } = table.partsAround(first);
  const other = table.partsAround(second);
  const isOnLine = other.holder.from === line.from || (!second.templateNode.isBlock && other.outer.from === line.from);
  const areSideBySide = !first.templateNode.isBlock && isOnLine;
  if (!(first.keywords & second.keywords & FieldKeyword.heading || holder.from === other.holder.from || areSideBySide))
    return false;
  const slug = squashed(slugOf(first.link));
  return first.text.length < LONGEST_BRAND && [first, second].every(({ text }) => slug.includes(squashed(text) || ' '));
}

/** `<h2><span>Acme</span> <span>Trail Tent</span></h2>`: the column that shares the title's line, and comes first. */
function brandColumn(table: Table, title: TableColumn): TableColumn | undefined {
  const { records, columns, nesting } = table;
  const column = columns[columns.indexOf(title) - 1];
  const [brand, name] = [column?.byRecord[title.typical.record], title.typical];
  if (!brand || fillOf(column) < 0.9 || !(column.shape & (Shape.WORDS | Shape.MIXED)) || brand.label !== '')
    return undefined;
  const isSplit = (cell: TableCell): boolean => {
    const first = column.byRecord[cell.record];
    return first !== undefined && isFirstHalf(table, first, cell);
  };
  if (brand.link !== undefined && brand.link === name.link && mean(title, isSplit) >= 0.5) return column;
  const frame = nesting.frameOf(name)?.from;
  if (frame === undefined || frame !== nesting.frameOf(brand)?.from || brand.templateNode.isBlock || brand.isList)
    return undefined;
  if (name.templateNode.isBlock && holderOf(table, name).from > holderOf(table, brand).from) return undefined;
  // `<a>owner</a> / <a>project</a>`, but not `<a>Category</a> <a>Headline</a>`.
  if (brand.link !== name.link && !isOwner(table, brand)) return undefined;
  const isPair =
    name.keywords & FieldKeyword.heading ||
    records[name.record].cells.filter(({ link }) => link?.from === frame).length === 2;
  const isBadge =
    brand.nearKeywords & (FieldKeyword.hidden | FieldKeyword.date) ||
    column.variety * Math.min(column.cells.length, 16) < 2;
  return isPair && !isBadge && !(name.nearKeywords & FieldKeyword.title && !(name.keywords & FieldKeyword.heading))
    ? column
    : undefined;
}

const isName = (column: TableColumn, brand: TableColumn): boolean =>
  column.shape !== Shape.MONEY &&
  !(column.typical.nearKeywords & (FieldKeyword.hidden | FieldKeyword.minor | FieldKeyword.date | FieldKeyword.body)) &&
  !(brand.typical.nearKeywords & FieldKeyword.title) &&
  fillOf(column) > 0.9 &&
  column.variety > 0.7 &&
  brand.length < LONGEST_BRAND &&
  column.shape !== Shape.LONG &&
  column.shape !== Shape.NUMBER &&
  column.length > brand.length * 0.6;

export interface Titles {
  /** By record. */
  readonly texts: readonly (string | null)[];
  /** The column of bare texts that are only the rest of a name, as in `<a><span>Acme</span> Trail Tent</a>`. */
  readonly rest: TableColumn | undefined;
}

export function titlesOf(table: Table, { title, arePosts }: Roles, structured: readonly StructuredData[]): Titles {
  const following = table.columns[table.columns.indexOf(title[0]) + 1];
  // The brand may have outscored the name that it stands before.
  const isBrand =
    title.length > 0 &&
    following !== undefined &&
    isName(following, title[0]) &&
    brandColumn(table, following) === title[0];
  const names = isBrand ? [following, ...title] : title;
  const brands = names.length > 0 ? brandColumn(table, names[0]) : undefined;
  const texts = table.records.map((_, record) => {
    const cell = cellIn(names, record);
    if (!cell) return arePosts ? null : (structured[record].title ?? captionOf(table.records[record]) ?? null);
    const text = unshortened(table, wholeText(table, cell), cell, structured[record].title)
      .replaceAll('\n', ' ')
      .replace(LEADING_ON, '');
    const brand = brands?.byRecord[record];
    if (!brand || (brand.link === cell.link && text.startsWith(brand.text))) return text;
    return `${brand.text}${brand.link === cell.link ? ' ' : ' / '}${text}`;
  });
  const brand = brands?.byRecord[names[0].typical.record];
  return {
    texts,
    rest: brand && covers(holderOf(table, names[0].typical), holderOf(table, brand).from) ? names[0] : undefined,
  };
}

/** Of a list, the first item is the title, and of free text the first line. A `br` in a link or heading only wraps. */
function wholeText(table: Table, cell: TableCell): string {
  const { text, isList, templateNode, keywords } = cell;
  if (isList) return holderOf(table, cell).text;
  return templateNode.isFreeText && !(keywords & (FieldKeyword.link | FieldKeyword.heading))
    ? text.split('\n', 1)[0]
    : text;
}

/** `<a title="Notice 1 on water rates">Notice 1 on…</a>`: a longer text at hand that starts the same. */
function unshortened(table: Table, text: string, cell: TableCell, structured = ''): string {
  if (!ELLIPSIS.test(text.slice(-4))) return text;
  const start = text.replace(ELLIPSIS, '');
  const { links, pictures } = table.records[cell.record];
  const { holder, outer } = table.partsAround(cell);
  const parts = [holder, outer, ...(cell.link ? [cell.link] : []), ...links.slice(0, 4), ...pictures.slice(0, 2)];
  const offered = parts.flatMap(({ title = '', ariaLabel = '', alt = '' }) => [title, ariaLabel, alt]);
  return (
    [...offered, structured]
      .map(tidy)
      .find((full) => full.length > start.length && full.startsWith(start) && !ELLIPSIS.test(full)) ?? text
  );
}

/** For a record with no column of titles: the text of its first link that has one, or its picture's caption. */
function captionOf({ links, pictures }: TableRecord): string | undefined {
  const text =
    links
      .slice(0, 3)
      .map((link) => link.text.split('\n', 1)[0])
      .find((words) => words.length > 3 && !isButtonText(words)) ||
    pictures.at(0)?.alt ||
    (links.length > 0 && (links[0].title ?? links[0].ariaLabel));
  return (text && tidy(text)) || undefined;
}
