// The fields that mean the same on every page.

import { Keyword } from '../../analysis/keywords.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import type { Region } from '../../segment/region.ts';
import type { AnswerRecord } from '../../types.ts';
import type { Column, Table } from '../align/table.ts';
import type { Facts } from '../page/facts.ts';
import { absolute } from '../page/links.ts';
import { nameIn } from './author.ts';
import { availabilitiesOf } from './availability.ts';
import { bodiesOf } from './body.ts';
import { datesOf } from './date.ts';
import { valueIn } from './evidence.ts';
import { groupsOf } from './group.ts';
import { anchorOf, idsOf } from './id.ts';
import { imagesOf } from './image.ts';
import { partsOf } from './parts.ts';
import { pricesOf } from './price.ts';
import { rolesOf } from './roles.ts';
import { type LinkedData, type Stated, statedIn } from './structured.ts';
import { titlesOf } from './title.ts';
import { ownLink, permalink, sharedLinks, titleLink } from './url.ts';

export type TypedFields = Omit<AnswerRecord, 'xpaths' | 'text' | 'fields' | 'html'>;

export interface Typed {
  readonly records: TypedFields[];
  readonly arePosts: boolean;
  /** The field that a column gave, which names it where the page does not. */
  readonly roles: ReadonlyMap<Column, string>;
  /** A column that has only the end of each title. The row shows it whole. */
  readonly restOfTitle: Column | undefined;
}

const NOTHING_STATED: Stated = {};

/** `uses` is by record. Gives the columns of which at least half the values were used. */
function mostlyUsed(uses: readonly (Column | undefined)[]): Column[] {
  const counts = new Map<Column, number>();
  for (const column of uses) if (column) counts.set(column, (counts.get(column) ?? 0) + 1);
  return [...counts.keys()].filter((column) => (counts.get(column) as number) * 2 >= column.values.length);
}

const isStandIn = (column: Column, usual: Column): boolean =>
  column.label === usual.label && column.values.every(({ record }) => !usual.cells[record]);

export function typedFields(
  analysis: PageAnalysis,
  region: Region,
  table: Table,
  facts: Facts,
  linkedData: LinkedData,
): Typed {
  const { page, nodes } = table;
  const parts = nodes.map((record) => partsOf(page, record));
  const middle = analysis.owner[nodes[nodes.length >> 1][0]];
  const areNamedPosts =
    region.layout === 'threaded' ||
    ((analysis.stats.ownKeywords[middle] | analysis.stats.innerKeywords[middle]) & Keyword.post) !== 0;
  const roles = rolesOf(table, parts, areNamedPosts);
  const { arePosts } = roles;
  const bodies = bodiesOf(table, roles);
  const anchors = nodes.map((record, i) => anchorOf(page, record, parts[i], arePosts));
  const shared = sharedLinks(table, parts);
  const urls = parts.map((part, i) => {
    if (!arePosts)
      return absolute(
        titleLink(page, valueIn(roles.title, i), part) ?? ownLink(page, part, shared, valueIn(roles.author, i)),
        facts.base,
      );
    const href =
      permalink(page, part, anchors[i], valueIn(roles.date, i), bodies[i]) ?? (anchors[i] && `#${anchors[i]}`);
    return absolute(href, href?.[0] === '#' ? facts.address : facts.base);
  });
  const stated = parts.map((part, i) => {
    const linked = linkedData.about(urls[i], arePosts ? null : (valueIn(roles.title, i)?.text ?? null));
    return part.properties.length === 0 ? (linked ?? NOTHING_STATED) : { ...linked, ...statedIn(page, nodes[i], part) };
  });
  const prices = pricesOf(table, roles, stated, facts);
  const dates = datesOf(table, roles.date, parts, stated, facts, arePosts || roles.author.length > 0);
  const ids = idsOf(table, parts, stated, anchors, arePosts);
  const images = imagesOf(analysis, parts);
  const availabilities = availabilitiesOf(
    table,
    roles,
    stated,
    prices.some(({ price }) => price),
  );
  const groups = groupsOf(analysis, region, facts, arePosts);
  const titles = titlesOf(table, roles, parts, stated);
  const records = parts.map(
    (_, i): TypedFields => ({
      id: ids[i] || null,
      title: titles.texts[i],
      url: urls[i] ?? absolute(stated[i].url, facts.base),
      image: absolute(images[i] ?? stated[i].image, facts.base),
      price: prices[i].price,
      regularPrice: prices[i].regularPrice,
      availability: availabilities[i],
      date: dates[i],
      author: nameIn(valueIn(roles.author, i)?.text ?? stated[i].author),
      body: bodies[i]?.text ?? null,
      group: groups[i],
      replyTo: region.records[i].replyTo ?? null,
    }),
  );
  const named = new Map<Column, string>();
  for (const column of mostlyUsed(prices.map(({ regularColumn }) => regularColumn))) named.set(column, 'regular_price');
  for (const column of mostlyUsed(prices.map(({ column }) => column))) named.set(column, 'price');
  for (const role of ['body', 'author', 'date', 'title'] as const) {
    const columns = role === 'title' || (role === 'body' && !arePosts) ? roles[role] : roles[role].slice(0, 1);
    for (const column of columns) if (column === columns[0] || isStandIn(column, columns[0])) named.set(column, role);
  }
  return { records, arePosts, roles: named, restOfTitle: titles.rest };
}
