import { attribute, contains, NONE, type Page } from '../../page/page.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import { hrefOf } from '../page/links.ts';
import { Shape } from '../text/shape.ts';
import { phrases, tidy } from '../text/words.ts';
import { fillOf, markOf, mean, ranked, varietyOf } from './evidence.ts';
import type { Parts } from './parts.ts';

const TITLE_LABEL = phrases(
  'title, name, subject, topic, thread, product, item, model, titel, titre, nom, nombre, título, titolo, nome',
);
const ELLIPSIS = /\s?(?:\.{2,3}|…)$/;

function pictureLink(page: Page, { links, pictures }: Parts): string | undefined {
  const link = links.find((at) => pictures.length > 0 && contains(page, at, pictures[0]));
  return link === undefined ? undefined : hrefOf(page, link);
}

function scoreOf({ page, columns }: Table, parts: readonly Parts[], column: Column): number {
  const { shape, sample, label } = column;
  if (shape === Shape.MONEY && sample.link === NONE && !markOf(column, Mark.heading | Mark.title)) return 0;
  const length = mean(column, ({ text }) => text.length);
  let score = 3 * fillOf(column) + 4 * varietyOf(column) - 4.5;
  if (sample.marks & Mark.heading) score += 2;
  score += 1.6 * markOf(column, Mark.title) + 0.5 * markOf(column, Mark.bold);
  score += 1.5 * mean(column, ({ link }) => link !== NONE && !attribute(page, link, 'href')?.startsWith('mailto:'));
  score += mean(
    column,
    ({ link, record }) => link !== NONE && (hrefOf(page, link) ?? '') === pictureLink(page, parts[record]),
  );
  score +=
    0.8 *
    mean(column, ({ text, record }) =>
      parts[record].pictures.some((at) => attribute(page, at, 'alt')?.startsWith(text.slice(0, 30))),
    );
  score -=
    0.5 *
    Math.log2(
      1 +
        columns.slice(0, columns.indexOf(column)).filter((other) => other.shape !== Shape.NUMBER && fillOf(other) > 0.5)
          .length,
    );
  score += Math.min(length, 30) / 20 - Math.min(Math.max(length - 100, 0) / 30, 5);
  if (length < 4) score -= 2;
  if (shape === Shape.NUMBER || shape === Shape.ADDRESS) score -= 4;
  if (shape === Shape.MONEY && length < 20) score -= 6;
  if (label !== '') score += TITLE_LABEL.test(label) ? 2 : sample.label !== '' ? -2 : 0;
  if (sample.isList) score -= 1.5;
  if (sample.near & Mark.minor) score -= 1.5;
  if (sample.near & (Mark.price | Mark.date | Mark.author | Mark.stock) && !(sample.near & Mark.title)) score -= 2;
  if (sample.marks & (Mark.hidden | Mark.button)) score -= 1.5;
  return score;
}

/** The columns that may hold the title, best first. */
export const titleColumns = (table: Table, parts: readonly Parts[], columns: readonly Column[]): Column[] =>
  ranked(columns, (column) => scoreOf(table, parts, column));

/** `<a title="Notice 1 on water rates">Notice 1 on…</a>`: the longest text at hand that starts the same. */
export function unshortened(
  page: Page,
  { text, holder, link }: Value,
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

/** For a record that is only a picture. */
export function captionOf(page: Page, { links, pictures }: Parts): string | undefined {
  const text =
    (pictures.length > 0 && attribute(page, pictures[0], 'alt')) ||
    (links.length > 0 && attribute(page, links[0], 'title'));
  return (text && tidy(text)) || undefined;
}
