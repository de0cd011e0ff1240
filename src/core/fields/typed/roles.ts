// Which columns hold the title, the date, the author and the body. Each choice narrows the next.

import { FieldKeyword, Keyword } from '../../analysis/keywords.ts';
import type { Table, TableColumn } from '../../sources/table.ts';
import { targetOf, withoutFragment } from '../../text/addresses.ts';
import { Shape } from '../../text/shape.ts';
import { fillOf, mean, withFallbacks } from '../column-features.ts';
import { authorColumns, isProfile } from './author.ts';
import { bodyColumns, isFormulaic } from './body.ts';
import { dateColumns } from './date.ts';
import type { Roles } from './role-columns.ts';
import { titleColumns } from './title.ts';
import { isAction } from './url.ts';

const REPLY = /^(?:re|aw|sv|odp) ?:/i;
const POST_NUMBER = /^(?:post |reply )?#\s?\d/i;

const without = (columns: readonly TableColumn[], taken: readonly TableColumn[]): TableColumn[] =>
  columns.filter((column) => !taken.includes(column));

/** Whether the cells name different things, each with a page of its own. A post's subject leads to the same thread. */
function namesPages({ records }: Table, column: TableColumn): boolean {
  const { keywords, link } = column.typical;
  if (isProfile(column.typical) || keywords & FieldKeyword.quote || isAction(targetOf(link?.href) ?? '')) return false;
  // Of one record nothing varies. Its `h1` is the subject of the thread that it opens.
  if (records.length === 1) return link !== undefined && (keywords & (FieldKeyword.heading | FieldKeyword.title)) !== 0;
  const typical = column.sample;
  const pages = new Set(typical.map(({ link }) => withoutFragment(targetOf(link?.href) ?? '')));
  const isLinked = pages.size > typical.length * 0.7 && !pages.has('') && column.typical.text.length > 3;
  const isHeading = (column.typical.keywords & FieldKeyword.heading) !== 0 && column.length > 12;
  const isOfThread = mean(column, ({ text }) => REPLY.test(text) || POST_NUMBER.test(text)) >= 0.3;
  // A page may hold its list twice, for two widths of screen.
  const isVaried = column.variety > 0.7 || (isHeading && pages.size > 2 && pages.size >= typical.length / 2);
  return (isLinked || isHeading) && fillOf(column) > 0.7 && isVaried && !isOfThread;
}

function isSubject(column: TableColumn): boolean {
  const { nearKeywords, keywords } = column.typical;
  if (fillOf(column) < 0.5 || keywords & (FieldKeyword.aside | FieldKeyword.quote)) return false;
  if (mean(column, ({ text }) => REPLY.test(text)) >= 0.4) return true;
  const isMarked =
    (nearKeywords & FieldKeyword.title || keywords & FieldKeyword.heading) &&
    !(keywords & (FieldKeyword.author | FieldKeyword.hidden));
  return Boolean(isMarked) && column.length > 16 && column.variety > 0.5;
}

export function rolesOf(table: Table): Roles {
  const { columns } = table;
  const areNamedPosts = table.layout === 'threaded' || (table.keywords & Keyword.post) !== 0;
  const dates = dateColumns(table);
  const rest = without(
    columns,
    dates.filter(({ isMostlyDate }) => isMostlyDate).map(({ column }) => column),
  );
  const date = dates.map(({ column }) => column);
  const titles = titleColumns(table, rest);
  const authors = authorColumns(table, columns);
  const bodies = bodyColumns(without(rest, authors.slice(0, 1)));
  const signs = [authors.length > 0, date.length > 0, areNamedPosts].filter(Boolean).length;
  const isAboveBody = (column: TableColumn): boolean =>
    column.typical.label === '' && (bodies.length === 0 || columns.indexOf(column) <= columns.indexOf(bodies[0]));
  const hasTitle = (): boolean =>
    without(titles, authors.slice(0, 1))
      .filter(isAboveBody)
      .slice(0, 2)
      .some((column) => namesPages(table, column));
  const arePriced = columns.some(
    (column) =>
      column.shape === Shape.MONEY &&
      fillOf(column) > 0.7 &&
      !(column.typical.keywords & (FieldKeyword.aside | FieldKeyword.author)) &&
      column.cells.length > 2,
  );
  if (signs >= (bodies.length > 0 ? 2 : 3) && !arePriced && !hasTitle()) {
    // An old forum's name box has no class and no link: it is just the first short text.
    const author =
      authors.length > 0
        ? withFallbacks(authors)
        : without(titles, bodies)
            .filter((column) => !isSubject(column))
            .slice(0, 1);
    const title = without(rest, [...author, ...bodies.slice(0, 1)])
      .filter(isSubject)
      .slice(0, 1);
    return { title: without(title, authors), date, author, body: without(bodies, title), arePosts: true };
  }
  const title = withFallbacks(titles);
  return {
    title,
    date: without(date, title),
    author: withFallbacks(without(authors, title)),
    body: withFallbacks(without(bodies, title).filter((column) => !isFormulaic(column, title))),
    arePosts: false,
  };
}
