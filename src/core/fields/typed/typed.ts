// The fields that mean the same on every page.

import type { Table, TableColumn } from '../../sources/table.ts';
import { absolute } from '../../text/addresses.ts';
import type { AnswerRecord } from '../../types.ts';
import { cellIn } from '../column-features.ts';
import { nameIn } from './author.ts';
import { availabilitiesOf } from './availability.ts';
import { bodiesOf } from './body.ts';
import { datesOf } from './date.ts';
import { anchorOf, idsOf } from './id.ts';
import { imagesOf } from './image.ts';
import { pricesOf } from './price.ts';
import { rolesOf } from './roles.ts';
import { titlesOf } from './title.ts';
import { ownLink, permalink, sharedLinks, titleLink } from './url.ts';

export type TypedFields = Omit<AnswerRecord, 'xpaths' | 'text' | 'fields' | 'html'>;

export interface TypedTable {
  readonly records: TypedFields[];
  readonly arePosts: boolean;
  /** The field that a column gave, which names it where the page does not. */
  readonly roles: ReadonlyMap<TableColumn, string>;
  /** A column that has only the end of each title. The row shows it whole. */
  readonly restOfTitle: TableColumn | undefined;
}

/** `uses` is by record. Gives the columns of which at least half the cells were used. */
function mostlyUsed(uses: readonly (TableColumn | undefined)[]): TableColumn[] {
  const counts = new Map<TableColumn, number>();
  for (const column of uses) if (column) counts.set(column, (counts.get(column) ?? 0) + 1);
  return [...counts.keys()].filter((column) => (counts.get(column) as number) * 2 >= column.cells.length);
}

const isFallback = (column: TableColumn, usual: TableColumn): boolean =>
  column.label === usual.label && column.cells.every(({ record }) => !usual.byRecord[record]);

export function typedFields(table: Table): TypedTable {
  const { metadata } = table;
  const roles = rolesOf(table);
  const { arePosts } = roles;
  const bodies = bodiesOf(table, roles);
  const anchors = table.records.map((record) => anchorOf(record, arePosts));
  const shared = sharedLinks(table);
  const urls = table.records.map((record, i) => {
    if (!arePosts)
      return absolute(
        titleLink(record, cellIn(roles.title, i)) ?? ownLink(record, shared, cellIn(roles.author, i)),
        metadata.base,
      );
    const href = permalink(record, anchors[i], cellIn(roles.date, i), bodies[i]) ?? (anchors[i] && `#${anchors[i]}`);
    return absolute(href, href?.[0] === '#' ? metadata.address : metadata.base);
  });
  const structured = urls.map((url, i) =>
    table.structuredDataOf(i, url, arePosts ? null : (cellIn(roles.title, i)?.text ?? null)),
  );
  const prices = pricesOf(table, roles, structured);
  const dates = datesOf(table, roles.date, structured, arePosts || roles.author.length > 0);
  const ids = idsOf(table, structured, anchors, arePosts);
  const images = imagesOf(table);
  const availabilities = availabilitiesOf(
    table,
    roles,
    structured,
    prices.some(({ price }) => price),
  );
  // A heading in a thread is its subject, or counts its replies.
  const groups = arePosts ? [] : table.headings();
  const titles = titlesOf(table, roles, structured);
  const records = table.records.map(
    ({ replyTo }, i): TypedFields => ({
      id: ids[i] || null,
      title: titles.texts[i],
      url: urls[i] ?? absolute(structured[i].url, metadata.base),
      image: absolute(images[i] ?? structured[i].image, metadata.base),
      price: prices[i].price,
      regularPrice: prices[i].regularPrice,
      availability: availabilities[i],
      date: dates[i],
      author: nameIn(cellIn(roles.author, i)?.text ?? structured[i].author),
      body: bodies[i]?.text ?? null,
      group: groups[i] ?? null,
      replyTo: replyTo ?? null,
    }),
  );
  const named = new Map<TableColumn, string>();
  for (const column of mostlyUsed(prices.map(({ regularColumn }) => regularColumn))) named.set(column, 'regular_price');
  for (const column of mostlyUsed(prices.map(({ column }) => column))) named.set(column, 'price');
  for (const role of ['body', 'author', 'date', 'title'] as const) {
    const columns = role === 'title' || (role === 'body' && !arePosts) ? roles[role] : roles[role].slice(0, 1);
    for (const column of columns) if (column === columns[0] || isFallback(column, columns[0])) named.set(column, role);
  }
  return { records, arePosts, roles: named, restOfTitle: titles.rest };
}
