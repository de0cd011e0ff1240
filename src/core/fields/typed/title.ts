import { attribute, contains, NONE, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { phrases, squashed, tidy } from '../../text/words.ts';
import { isButtonText } from '../align/furniture.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import { fillOf, markOf, mean, ranked, valueIn } from './evidence.ts';
import type { Parts } from './parts.ts';
import type { Roles } from './roles.ts';
import type { Stated } from './structured.ts';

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

const isCode = ({ text }: Value): boolean => text.length < 16 && /^[A-Z\d][A-Z\d./-]*\d[A-Z\d./-]*$/.test(text);

/** How much the record's picture speaks for the value: by linking to the same place, and by its `alt`. */
function pictureSupport(page: Page, { link, text }: Value, { links, pictures }: Parts): number {
  if (pictures.length === 0) return 0;
  const pictureLink = links.find((at) => contains(page, at, pictures[0]));
  const sharesLink =
    link !== NONE &&
    pictureLink !== undefined &&
    attribute(page, link, 'href') === attribute(page, pictureLink, 'href');
  return (sharesLink ? 1 : 0) + (attribute(page, pictures[0], 'alt')?.startsWith(text.slice(0, 30)) ? 0.8 : 0);
}

/** The share of the words in the last step of the record's address, `/p/green-tea-104`, that the text has. */
function slugSupport(page: Page, { text, link }: Value, { links }: Parts): number {
  const at = link === NONE ? links[0] : link;
  const slug =
    at === undefined || text.length > 120
      ? undefined
      : SLUG.exec(attribute(page, at, 'href')?.slice(0, 300) ?? '')?.[1];
  if (!slug) return 0;
  const words = slug
    .toLowerCase()
    .split(/[-_]/)
    .filter((word) => word.length > 2 && !hasDigit(word));
  const lower = text.toLowerCase();
  return words.length < 2 ? 0 : words.filter((word) => lower.includes(word)).length / words.length;
}

const isOwner = (page: Page, { link }: Value): boolean => link !== NONE && page.data[page.end[link]]?.trim() === '/';

/** `<h2>Ann Lee</h2> <h3 class="title">Head of blending</h3>`: a lesser heading, with no link of its own. */
function isSubheading(page: Page, { sample }: Column, earlier: readonly Column[]): boolean {
  if (!(sample.marks & Mark.heading)) return false;
  return earlier.some((other) => {
    const above = other.cells[sample.record];
    if (!above || !(above.marks & Mark.heading) || above.near & (Mark.minor | Mark.date | Mark.price)) return false;
    const outranks = page.name[frameOf(page, above)] < page.name[frameOf(page, sample)];
    return outranks && other.variety > 0.9 && (sample.link === NONE || sample.link === above.link);
  });
}

/** `<b>Leeds - 3 May 2024</b>` over a heading. */
const isDateline = ({ sample }: Column, next: Column | undefined): boolean =>
  next !== undefined &&
  (next.sample.marks & Mark.heading) !== 0 &&
  !(sample.marks & (Mark.heading | Mark.title | Mark.link)) &&
  ENDS_IN_DATE.test(sample.text.slice(-24));

function markupScore(page: Page, column: Column, earlier: readonly Column[]): number {
  const { marks, near } = column.sample;
  let score = (marks & Mark.heading ? 2 : 0) + 1.6 * markOf(column, Mark.title) + 0.5 * markOf(column, Mark.bold);
  const isPerson = ({ sample }: Column): boolean =>
    (sample.near & (Mark.name | Mark.minor | Mark.author)) === Mark.name;
  if (near & Mark.title && !(near & Mark.name) && earlier.some(isPerson)) score -= 2;
  else if (isSubheading(page, column, earlier)) score -= 2.5;
  score -= 2 * mean(column, ({ isList }) => isList);
  if (near & Mark.minor) score -= 1.5;
  if (near & (Mark.price | Mark.date | Mark.author | Mark.stock) && !(near & Mark.title)) score -= 2;
  if (marks & (Mark.hidden | Mark.button)) score -= 1.5;
  if (column.sample.kind.flowing) score -= 1;
  // Of two plain texts, a short one before a long one is a name and its summary.
  const isPlain = column.sample.link === NONE && !(marks & (Mark.heading | Mark.title | Mark.bold));
  if (isPlain && column.length > 45 && earlier.some(({ length, variety }) => length > 10 && variety > 0.9))
    score -= 0.6;
  if (near & Mark.name && near & Mark.author) score -= 1;
  // `<a>owner</a> / <a>project</a>`
  if (marks & Mark.heading && isOwner(page, column.sample)) score -= 2;
  return score;
}

function textScore(column: Column): number {
  const { shape, sample, label } = column;
  const { length } = column;
  let score = Math.min(length, 30) / 20 - Math.min(Math.max(length - 100, 0) / 30, 5);
  if (length < 4) score -= 2;
  if (shape === Shape.NUMBER || shape === Shape.ADDRESS) score -= 4;
  if (shape === Shape.MONEY && length < 20) score -= /[a-z]{3} [a-z]{3}/i.test(sample.text) ? 2 : 6;
  if (NO_TITLE.test(sample.text)) score -= 4;
  if (shape === Shape.MIXED) score -= 2 * mean(column, isCode);
  if (label !== '') score += TITLE_LABEL.test(label) ? 2 : sample.label !== '' ? -2 : 0;
  return score;
}

/** A title is in every record, differs between them, comes early, and is often a heading or the link. */
function scoreOf({ page, columns }: Table, parts: readonly Parts[], column: Column): number {
  const { shape, sample } = column;
  if (shape === Shape.MONEY && sample.link === NONE && !markOf(column, Mark.heading | Mark.title)) return 0;
  const earlier = columns
    .slice(0, columns.indexOf(column))
    .filter((other) => other.shape !== Shape.NUMBER && fillOf(other) > 0.5);
  const isLink = ({ link }: Value): boolean => link !== NONE && !attribute(page, link, 'href')?.startsWith('mailto:');
  const support = mean(column, (value) => (isLink(value) ? 1.5 : 0) + pictureSupport(page, value, parts[value.record]));
  const slug =
    0.7 *
    [sample, column.values[column.values.length - 1]].reduce(
      (sum, value) => sum + slugSupport(page, value, parts[value.record]),
      0,
    );
  const spread = 3 * fillOf(column) + 4 * column.variety - 4.5;
  return (
    spread +
    support +
    slug +
    markupScore(page, column, earlier) +
    textScore(column) -
    (isDateline(column, columns[columns.indexOf(column) + 1]) ? 3 : 0) -
    0.5 * Math.log2(1 + earlier.length)
  );
}

/** The columns that may hold the title, best first. */
export const titleColumns = (table: Table, parts: readonly Parts[], columns: readonly Column[]): Column[] =>
  ranked(columns, (column) => scoreOf(table, parts, column));

/** The heading, or else the link, that the value stands in. */
function frameOf(page: Page, { holder, kind, marks, link }: Value): number {
  if (!(marks & Mark.heading)) return link;
  let node = holder;
  for (let at = kind; at.parent && !(at.marks & Mark.heading); at = at.parent) node = page.parent[node];
  return node;
}

/**
 * `<a href="/p/elios-sun-hoops">Elios<br>Sun Hoops</a>`: the address shows the two to be one name. They may also be two
 * headings, or stand side by side.
 */
function isFirstHalf(page: Page, first: Value, second: Value): boolean {
  if (first.link === NONE || first.link !== second.link) return false;
  const line = page.parent[first.holder];
  const areSideBySide =
    !first.kind.isBlock && (second.holder === line || (!second.kind.isBlock && page.parent[second.holder] === line));
  if (!(first.marks & second.marks & Mark.heading || first.holder === second.holder || areSideBySide)) return false;
  const slug = squashed(SLUG.exec(attribute(page, first.link, 'href')?.slice(0, 300) ?? '')?.[1] ?? '');
  return first.text.length < LONGEST_BRAND && [first, second].every(({ text }) => slug.includes(squashed(text) || ' '));
}

/** `<h2><span>Acme</span> <span>Trail Tent</span></h2>`: the column that shares the title's line, and comes first. */
function brandColumn({ page, columns, values }: Table, title: Column): Column | undefined {
  const column = columns[columns.indexOf(title) - 1];
  const [brand, name] = [column?.cells[title.sample.record], title.sample];
  if (!brand || fillOf(column) < 0.9 || !(column.shape & (Shape.WORDS | Shape.MIXED)) || brand.label !== '')
    return undefined;
  const isSplit = (value: Value): boolean => {
    const first = column.cells[value.record];
    return first !== undefined && isFirstHalf(page, first, value);
  };
  if (brand.link !== NONE && brand.link === name.link && mean(title, isSplit) >= 0.5) return column;
  const frame = frameOf(page, name);
  if (frame === NONE || frame !== frameOf(page, brand) || brand.kind.isBlock || brand.isList) return undefined;
  if (name.kind.isBlock && name.holder > brand.holder) return undefined;
  // `<a>owner</a> / <a>project</a>`, but not `<a>Category</a> <a>Headline</a>`.
  if (brand.link !== name.link && !isOwner(page, brand)) return undefined;
  const isPair = name.marks & Mark.heading || values[name.record].filter(({ link }) => link === frame).length === 2;
  const isBadge = brand.near & (Mark.hidden | Mark.date) || column.variety * Math.min(column.values.length, 16) < 2;
  return isPair && !isBadge && !(name.near & Mark.title && !(name.marks & Mark.heading)) ? column : undefined;
}

const isName = (column: Column, brand: Column): boolean =>
  column.shape !== Shape.MONEY &&
  !(column.sample.near & (Mark.hidden | Mark.minor | Mark.date | Mark.body)) &&
  !(brand.sample.near & Mark.title) &&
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
  readonly rest: Column | undefined;
}

export function titlesOf(
  table: Table,
  { title, arePosts }: Roles,
  parts: readonly Parts[],
  stated: readonly Stated[],
): Titles {
  const { page } = table;
  const following = table.columns[table.columns.indexOf(title[0]) + 1];
  // The brand may have outscored the name that it stands before.
  const isBrand =
    title.length > 0 &&
    following !== undefined &&
    isName(following, title[0]) &&
    brandColumn(table, following) === title[0];
  const names = isBrand ? [following, ...title] : title;
  const brands = names.length > 0 ? brandColumn(table, names[0]) : undefined;
  const texts = parts.map((part, record) => {
    const value = valueIn(names, record);
    if (!value) return arePosts ? null : (stated[record].title ?? captionOf(page, part) ?? null);
    const text = unshortened(page, wholeText(page, value), value, part, stated[record].title)
      .replaceAll('\n', ' ')
      .replace(LEADING_ON, '');
    const brand = brands?.cells[record];
    if (!brand || (brand.link === value.link && text.startsWith(brand.text))) return text;
    return `${brand.text}${brand.link === value.link ? ' ' : ' / '}${text}`;
  });
  const brand = brands?.cells[names[0].sample.record];
  return { texts, rest: brand && contains(page, names[0].sample.holder, brand.holder) ? names[0] : undefined };
}

/** Of a list, the first item is the title, and of free text the first line. A `br` in a link or heading only wraps. */
function wholeText(page: Page, { text, isList, holder, kind, marks }: Value): string {
  if (isList) return visibleText(page, [holder]);
  return kind.flowing && !(marks & (Mark.link | Mark.heading)) ? text.split('\n', 1)[0] : text;
}

/** `<a title="Notice 1 on water rates">Notice 1 on…</a>`: a longer text at hand that starts the same. */
function unshortened(
  page: Page,
  text: string,
  { holder, link }: Value,
  { links, pictures }: Parts,
  stated = '',
): string {
  if (!ELLIPSIS.test(text.slice(-4))) return text;
  const start = text.replace(ELLIPSIS, '');
  const elements = [
    holder,
    page.parent[holder],
    ...(link === NONE ? [] : [link]),
    ...links.slice(0, 4),
    ...pictures.slice(0, 2),
  ];
  const offered = elements.flatMap((node) =>
    ['title', 'aria-label', 'alt'].map((name) => attribute(page, node, name) ?? ''),
  );
  return (
    [...offered, stated]
      .map(tidy)
      .find((full) => full.length > start.length && full.startsWith(start) && !ELLIPSIS.test(full)) ?? text
  );
}

/** For a record with no column of titles: the text of its first link that has one, or its picture's caption. */
function captionOf(page: Page, { links, pictures }: Parts): string | undefined {
  const text =
    links
      .slice(0, 3)
      .map((link) => visibleText(page, [link]).split('\n', 1)[0])
      .find((words) => words.length > 3 && !isButtonText(words)) ||
    (pictures.length > 0 && attribute(page, pictures[0], 'alt')) ||
    (links.length > 0 && (attribute(page, links[0], 'title') ?? attribute(page, links[0], 'aria-label')));
  return (text && tidy(text)) || undefined;
}
