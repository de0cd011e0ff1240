import { FieldKeyword } from '../../analysis/keywords.ts';
import type { Table, TableCell, TableColumn } from '../../sources/table.ts';
import { findDate } from '../../text/dates.ts';
import { Shape } from '../../text/shape.ts';
import { fillOf, keywordScore, mean, neighbourOf, ranked } from '../column-features.ts';

const AUTHOR_LABEL = /^(?:authors?|autor|auteur|autore|from|user|poster|writer|автор|著者|作者)$|\bby$/;
const PROFILE =
  /(?:^|[/?&_.])(?:members?|memberlist|users?|u|profiles?|authors?|showuser|userinfo|mitglied(?:er)?|membres?|profil)(?:[/=.?]|$)|\/[@~][\w.-]+\/?$/i;
const BYLINE = /^(?:\S+ )?(?:by|von|par|por):? (?=\S)/i;
const ENDS_IN_BY = /(?:^| )by:?$/i;
const NO_NAME = /^\d[\d,.]*[k+]? |^(?:(?:from|the|in|on|at|by|posted|edited|asked|answered|online|offline)\W*)+$/i;
const LONGEST_NAMES = 1000;

/** Whether the cell links to a person's own page. */
export const isProfile = ({ link }: TableCell): boolean => link !== undefined && PROFILE.test(link.href ?? '');

/** `12 posts`, `500+ customers`, the `from the` of a byline, and the initial that stands for an avatar. */
const isNoName = ({ text }: TableCell): boolean => text.length < 2 || NO_NAME.test(text);

function scoreOf(table: Table, column: TableColumn): number {
  const { typical, shape, label } = column;
  const isNames = shape & (Shape.WORDS | Shape.MIXED) || (shape === Shape.LONG && typical.isList);
  if (!isNames || typical.keywords & FieldKeyword.quote || typical.nearKeywords & FieldKeyword.button) return 0;

  const previous = neighbourOf(table, typical, -1)?.text ?? '';
  let signs = 2 * keywordScore(column, FieldKeyword.author) + 2 * mean(column, isProfile);
  if (
    AUTHOR_LABEL.test(label) ||
    ENDS_IN_BY.test(previous.slice(-4)) ||
    mean(column, ({ text }) => BYLINE.test(text)) > 0.8
  )
    signs += 2.5;
  else if (label !== '') return 0;
  if (signs < 1) return 0;
  const { length } = column;
  let score = signs + 2 * fillOf(column) + Math.min(2 * column.variety, 1) - 2.6;
  if (typical.link !== undefined) score += 0.5;
  if (typical.keywords & (FieldKeyword.heading | FieldKeyword.bold | FieldKeyword.title)) score += 0.4;
  if (typical.nearKeywords & (FieldKeyword.date | FieldKeyword.minor | FieldKeyword.hidden)) score -= 1;
  if (/^in $/i.test(typical.before)) return 0;
  if (length < 2.5 || mean(column, isNoName) > 0.6) return 0;
  return (
    score -
    Math.max(length - 30, 0) /
      (typical.nearKeywords & FieldKeyword.author && typical.nearKeywords & FieldKeyword.list ? 100 : 10)
  );
}

export const authorColumns = (table: Table, columns: readonly TableColumn[]): TableColumn[] =>
  ranked(columns, (column) => scoreOf(table, column));

/** `By Ann Lee on 3 May 2024` as `Ann Lee`. */
export function nameIn(text: string | undefined): string | null {
  if (!text) return null;
  const date = text.length > 12 && /\d/.test(text) ? findDate(text.slice(0, 200)) : undefined;
  const words = date
    ? (date.start > 2 ? text.slice(0, date.start) : text.slice(date.end)).replace(/^[\s,|·•–-]+/, '')
    : text;
  const [name] = words
    .replace(BYLINE, '')
    .slice(0, LONGEST_NAMES)
    .split(/\n| [|·•»–—-] /, 1);
  return name.replace(/(?: (?:on|am|le|el|says|said|wrote))?[\s,:|·•]{0,4}$/, '') || null;
}
