// Which columns hold the title, the date, the author and the body. Each choice narrows the next.
import { NONE } from '../../dom/page.ts';
import { Shape } from '../../text/shape.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import { hrefOf, withoutFragment } from '../page/links.ts';
import { authorColumns, isProfile } from './author.ts';
import { bodyColumns, isBoilerplate } from './body.ts';
import { dateColumns } from './date.ts';
import { fillOf, mean, withStandIns } from './evidence.ts';
import type { Parts } from './parts.ts';
import { titleColumns } from './title.ts';
import { isAction } from './url.ts';

/** Each has its columns, best first. */
export interface Roles {
  readonly title: readonly Column[];
  readonly date: readonly Column[];
  readonly author: readonly Column[];
  readonly body: readonly Column[];
  /** Whether the records are messages, which have an author and a permalink and seldom a title. */
  readonly arePosts: boolean;
}

const REPLY = /^(?:re|aw|sv|odp) ?:/i;
const POST_NUMBER = /^(?:post |reply )?#\s?\d/i;

const without = (columns: readonly Column[], taken: readonly Column[]): Column[] =>
  columns.filter((column) => !taken.includes(column));

/** Whether the values name different things, each with a page of its own. A post's subject leads to the same thread. */
function namesPages({ page, size }: Table, column: Column): boolean {
  const { marks, link } = column.sample;
  if (isProfile(page, column.sample) || marks & Mark.quote || (link !== NONE && isAction(hrefOf(page, link) ?? '')))
    return false;
  // Of one record nothing varies. Its `h1` is the subject of the thread that it opens.
  if (size === 1) return link !== NONE && (marks & (Mark.heading | Mark.title)) !== 0;
  const sample = column.spread;
  const pages = new Set(sample.map(({ link }) => (link === NONE ? '' : withoutFragment(hrefOf(page, link) ?? ''))));
  const isLinked = pages.size > sample.length * 0.7 && !pages.has('') && column.sample.text.length > 3;
  const isHeading = (column.sample.marks & Mark.heading) !== 0 && column.length > 12;
  const isOfThread = mean(column, ({ text }) => REPLY.test(text) || POST_NUMBER.test(text)) >= 0.3;
  // A page may hold its list twice, for two widths of screen.
  const isVaried = column.variety > 0.7 || (isHeading && pages.size > 2 && pages.size >= sample.length / 2);
  return (isLinked || isHeading) && fillOf(column) > 0.7 && isVaried && !isOfThread;
}

function isSubject(column: Column): boolean {
  const { near, marks } = column.sample;
  if (fillOf(column) < 0.5 || marks & (Mark.aside | Mark.quote)) return false;
  if (mean(column, ({ text }) => REPLY.test(text)) >= 0.4) return true;
  const isMarked = (near & Mark.title || marks & Mark.heading) && !(marks & (Mark.author | Mark.hidden));
  return Boolean(isMarked) && column.length > 16 && column.variety > 0.5;
}

/** `areNamedPosts`: whether the records' classes or layout speak of posts or comments. */
export function rolesOf(table: Table, parts: readonly Parts[], areNamedPosts: boolean): Roles {
  const { columns } = table;
  const dates = dateColumns(table, parts);
  const rest = without(
    columns,
    dates.filter(({ isMostlyDate }) => isMostlyDate).map(({ column }) => column),
  );
  const date = dates.map(({ column }) => column);
  const titles = titleColumns(table, parts, rest);
  const authors = authorColumns(table, columns);
  const bodies = bodyColumns(without(rest, authors.slice(0, 1)));
  const signs = [authors.length > 0, date.length > 0, areNamedPosts].filter(Boolean).length;
  const isAboveBody = (column: Column): boolean =>
    column.sample.label === '' && (bodies.length === 0 || columns.indexOf(column) <= columns.indexOf(bodies[0]));
  const hasTitle = (): boolean =>
    without(titles, authors.slice(0, 1))
      .filter(isAboveBody)
      .slice(0, 2)
      .some((column) => namesPages(table, column));
  const arePriced = columns.some(
    (column) =>
      column.shape === Shape.MONEY &&
      fillOf(column) > 0.7 &&
      !(column.sample.marks & (Mark.aside | Mark.author)) &&
      column.values.length > 2,
  );
  if (signs >= (bodies.length > 0 ? 2 : 3) && !arePriced && !hasTitle()) {
    // An old forum's name box has no class and no link: it is just the first short text.
    const author =
      authors.length > 0
        ? withStandIns(authors)
        : without(titles, bodies)
            .filter((column) => !isSubject(column))
            .slice(0, 1);
    const title = without(rest, [...author, ...bodies.slice(0, 1)])
      .filter(isSubject)
      .slice(0, 1);
    return { title: without(title, authors), date, author, body: without(bodies, title), arePosts: true };
  }
  const title = withStandIns(titles);
  return {
    title,
    date: without(date, title),
    author: withStandIns(without(authors, title)),
    body: withStandIns(without(bodies, title).filter((column) => !isBoilerplate(column, title))),
    arePosts: false,
  };
}
