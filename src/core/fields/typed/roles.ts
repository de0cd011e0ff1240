// Which columns hold the title, the date, the author and the body. Each choice narrows the next.
import { NONE } from '../../page/page.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import { hrefOf, withoutFragment } from '../page/links.ts';
import { authorColumns } from './author.ts';
import { bodyColumns } from './body.ts';
import { dateColumns } from './date.ts';
import { fillOf, mean, sampleOf, varietyOf, withStandIns } from './evidence.ts';
import type { Parts } from './parts.ts';
import { titleColumns } from './title.ts';

/** Each has its columns, best first. */
export interface Roles {
  readonly title: readonly Column[];
  readonly date: readonly Column[];
  readonly author: readonly Column[];
  readonly body: readonly Column[];
  /** Whether the records are messages, which have an author and a permalink and seldom a title. */
  readonly arePosts: boolean;
}

const without = (columns: readonly Column[], taken: readonly Column[]): Column[] =>
  columns.filter((column) => !taken.includes(column));

/** Whether the values name different things, each with a page of its own. A post's subject leads to the same thread. */
function namesPages({ page }: Table, column: Column): boolean {
  const sample = sampleOf(column.values);
  const pages = new Set(sample.map(({ link }) => (link === NONE ? '' : withoutFragment(hrefOf(page, link) ?? ''))));
  const isLinked = pages.size > sample.length * 0.7 && !pages.has('');
  const isHeading = (column.sample.marks & Mark.heading) !== 0 && mean(column, ({ text }) => text.length) > 12;
  return (
    (isLinked || isHeading) &&
    fillOf(column) > 0.7 &&
    varietyOf(column) > 0.7 &&
    mean(column, ({ text }) => /^(?:re:|(?:post |reply )?#\s?\d)/i.test(text)) < 0.3
  );
}

export function rolesOf(table: Table, parts: readonly Parts[], areNamedPosts: boolean): Roles {
  const { columns } = table;
  const dates = dateColumns(table, parts);
  const onlyDates = dates.filter(
    (column) =>
      mean(column, ({ text }) => text.length) < 32 &&
      !(column.sample.marks & Mark.heading && dates.length > 1 && column !== dates[0]),
  );
  const titles = titleColumns(table, parts, without(columns, onlyDates));
  const authors = authorColumns(table, columns);
  const bodies = bodyColumns(without(columns, [...onlyDates, ...authors.slice(0, 1)]));
  const signs = [authors.length > 0, dates.length > 0, areNamedPosts].filter(Boolean).length;
  const arePosts =
    signs >= 2 &&
    (bodies.length > 0 || signs === 3) &&
    !without(titles, authors)
      .slice(0, 2)
      .some((column) => namesPages(table, column));
  if (arePosts) {
    // An old forum's name box has no class and no link: it is just the first short text.
    const author = authors.length > 0 ? withStandIns(authors) : without(titles, bodies).slice(0, 1);
    const isSubject = ({ sample }: Column): boolean =>
      (sample.near & Mark.title || sample.marks & Mark.heading) !== 0 &&
      !(sample.marks & (Mark.author | Mark.aside | Mark.quote)) &&
      sample.text.length > 12;
    const title = without(columns, [...author, ...dates, ...bodies.slice(0, 1)])
      .filter(
        (column) =>
          (isSubject(column) && fillOf(column) > 0.5 && /^re:/i.test(column.values[column.values.length - 1].text)) ||
          (isSubject(column) && fillOf(column) > 0.8 && titles.includes(column)),
      )
      .slice(0, 1);
    return { title, date: dates, author, body: without(bodies, title), arePosts };
  }
  const title = withStandIns(titles);
  return {
    title,
    date: without(dates, title),
    author: withStandIns(without(authors, title)),
    body: withStandIns(without(bodies, title)),
    arePosts,
  };
}
