// A region's aligned columns, with variants merged, in reading order and bounded in number.

import type { Page } from '../dom/page.ts';
import { LEXICON } from '../lexicon/lexicon.ts';
import { isButtonText, saysAction } from '../lexicon/phrases.ts';
import type { Region } from '../segment/region.ts';
import { columnOf, commonestShape } from '../table/column.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { type LinkReader, MOST_COLUMNS } from '../table/table.ts';
import { Shape } from '../text/shape.ts';
import { alignCells, TEXTS } from './alignment.ts';
import { cellsOf } from './cells.ts';
import type { DomCell, DomColumn } from './dom-cell.ts';
import { type Grid, gridOf } from './grid.ts';
import { takeLabels } from './labels.ts';
import { joinsNeighbour } from './phrases.ts';
import type { RecordReader } from './record-reader.ts';
import type { DomTemplateNode } from './template-nodes.ts';

/** Words that are a button whatever their markup. */
const SURE_ACTION =
  /^\W*(?:add to (?:\w+ )?\w+|quick ?(?:view|shop|add|look)|(?:choose|select) options|compare|read more|reply|quote|share)\W*$/i;
const NAMING_ACTION = /^(?:add|quick (?:view|add|shop)|choose options|in den|ajouter|añadir|aggiungi) [^$£€¥]*$/i;
const CONNECTIVE =
  /^\W*(?:in|on|at|and|of|to|for|from|am|um|le|posted|posted on|says|said|wrote|wrote on|was|now|add|qty|quantity)\W*$/i;

const isConstant = ({ cells, typical }: DomColumn): boolean => cells.every(({ text }) => text === typical.text);

/** `Add to cart` in some records and `Choose options` in the others. */
const isAction = ({ text, keywords, link }: DomCell): boolean =>
  (link !== undefined || (keywords & FieldKeyword.button) !== 0) && isButtonText(text, LEXICON);

/** `<button>Add Sencha to cart</button>` */
const isNamingButton = ({ text, keywords }: DomCell): boolean =>
  (keywords & (FieldKeyword.button | FieldKeyword.heading | FieldKeyword.title)) === FieldKeyword.button &&
  NAMING_ACTION.test(text);

function isButton({ cells, typical }: DomColumn, records: readonly (readonly DomCell[])[]): boolean {
  const { text, keywords, link } = typical;
  if (keywords & FieldKeyword.button) return cells.length > 1 || saysAction(text, LEXICON);
  if (link === undefined || keywords & (FieldKeyword.heading | FieldKeyword.title) || cells.length < 2)
    return SURE_ACTION.test(text);
  if (isAction(typical)) return true;
  // A card may be one link. And a link to one place from every record, such as their category, is data.
  if (
    link.to - link.from > 2 * (typical.to - typical.from) + 3 ||
    keywords & (FieldKeyword.author | FieldKeyword.minor | FieldKeyword.stock)
  )
    return false;
  // `<a>Acme<br>Kettle</a>`, but not `<a>Thanks <b>3</b></a>`.
  const next = records[typical.record].find(({ from }) => from > typical.from);
  if (next?.link === link && next.shape !== Shape.NUMBER) return false;
  const href = link.href ?? '#';
  return /^(?:#|javascript:)/i.test(href) || cells.some((cell) => cell.link !== undefined && cell.link.href !== href);
}

/** What every record repeats and says nothing of it: buttons, and the words that join cells into a phrase. */
function isBoilerplate(page: Page, column: DomColumn, records: readonly (readonly DomCell[])[]): boolean {
  const { typical, cells, label, shape } = column;
  if (label !== '' && typical.gridColumn === 0) return false;
  // `<a href="#">1 of 5 stars</a>`
  if (shape === Shape.MIXED && typical.link?.href?.[0] === '#') return cells.length > 2 && isConstant(column);
  if (shape !== Shape.MONEY && cells.length > 1 && cells.every(isNamingButton)) return true;
  if (shape !== Shape.WORDS) return false;
  if (!isConstant(column))
    return (
      !(typical.keywords & (FieldKeyword.heading | FieldKeyword.title)) &&
      cells.length > 3 &&
      cells.every(isAction) &&
      new Set(cells.map(({ text }) => text)).size < 4
    );
  if (cells.length > 1 && (joinsNeighbour(page, column, records) || CONNECTIVE.test(typical.text))) return true;
  // `<span class="visually-hidden">Regular price</span>`
  if (typical.keywords & FieldKeyword.hidden && (cells.length === records.length || /price/i.test(typical.text)))
    return true;
  return isButton(column, records);
}

/** A column that may still take in its variants. */
interface OpenColumn {
  readonly typical: DomCell;
  readonly cells: DomCell[];
  readonly byRecord: (DomCell | undefined)[];
  readonly shape: number;
}

export interface AlignedRegion {
  /** Each record's cells. */
  readonly rows: readonly (readonly DomCell[])[];
  readonly columns: readonly DomColumn[];
  readonly boilerplate: readonly DomColumn[];
  readonly unaligned: readonly DomCell[];
  readonly mostColumns: number;
  readonly grid: Grid | undefined;
}

/** Records times columns may be this many times the cells, so that a sparse region cannot blow up the answer. */
const MOST_SLOTS_A_CELL = 8;
const FREE_SLOTS = 20_000;

/** The template node that is left when optional wrappers are taken off, as in `<td>Ann</td>` and `<td><a>Ann</a></td>`. */
function unwrapped(templateNode: DomTemplateNode): DomTemplateNode {
  let at = templateNode;
  while (at.parent && !at.hasClass && !at.isBlock) at = at.parent;
  return at;
}

const isOld = ({ keywords, nearKeywords }: DomCell): boolean =>
  (keywords & FieldKeyword.struck) !== 0 ||
  (nearKeywords & (FieldKeyword.old | FieldKeyword.sale)) === FieldKeyword.old;

/** Whether two columns may be one thing in different markup. */
function areVariants(a: OpenColumn, b: OpenColumn): boolean {
  const [x, y] = [a.typical, b.typical];
  if (
    x.gridColumn !== y.gridColumn ||
    x.label !== y.label ||
    (x.keywords ^ y.keywords) & (FieldKeyword.struck | FieldKeyword.button)
  )
    return false;
  if (a.shape === Shape.MONEY && b.shape === Shape.MONEY)
    return isOld(x) === isOld(y) && !((x.nearKeywords ^ y.nearKeywords) & FieldKeyword.extra);
  if (a.shape !== b.shape && !(a.shape & TEXTS && b.shape & TEXTS)) return false;
  if (x.templateNode === y.templateNode) return false;
  if (x.templateNode.name === y.templateNode.name || x.keywords & y.keywords & FieldKeyword.heading) return true;
  if (x.nearKeywords & y.nearKeywords & FieldKeyword.body && a.shape === Shape.LONG && b.shape === Shape.LONG)
    return true;
  const [outerX, outerY] = [unwrapped(x.templateNode), unwrapped(y.templateNode)];
  // `<div class=video><p>…` and `<div class=article><p>…`: only the class of a wrapper differs.
  if (
    x.templateNode.path === y.templateNode.path &&
    x.place === y.place &&
    !x.templateNode.hasClass &&
    !y.templateNode.hasClass &&
    x.nearKeywords === y.nearKeywords
  )
    return true;
  if (outerX.name === outerY.name) return outerX === x.templateNode || outerY === y.templateNode || a.shape === b.shape;
  return (
    x.templateNode.path === y.templateNode.path &&
    x.nearKeywords === y.nearKeywords &&
    (x.nearKeywords &
      (FieldKeyword.title | FieldKeyword.date | FieldKeyword.author | FieldKeyword.body | FieldKeyword.stock)) !==
      0
  );
}

/** Each column comes after the one that precedes it in the first record that has it. */
function inReadingOrder(columns: readonly DomColumn[]): DomColumn[] {
  const ordered: DomColumn[] = [];
  const firstOf = (column: DomColumn): DomCell => column.byRecord.find((cell) => cell !== undefined) as DomCell;
  for (const { column, first } of columns
    .map((column) => ({ column, first: firstOf(column) }))
    .sort((a, b) => a.first.record - b.first.record || a.first.from - b.first.from)) {
    const before = ordered.findLastIndex(({ byRecord, typical }) =>
      typical.gridColumn !== first.gridColumn
        ? typical.gridColumn < first.gridColumn
        : (byRecord[first.record]?.from ?? first.from) < first.from,
    );
    ordered.splice(before + 1, 0, column);
  }
  return ordered;
}

export function alignRegion(reader: RecordReader, region: Region, linkAt: LinkReader): AlignedRegion {
  const { page } = reader;
  const size = region.records.length;
  const nodes = region.records.map((record) => record.nodes);
  const grid = gridOf(page, region, reader.column);
  const spans = reader.read(nodes);
  const own = takeLabels(
    page,
    spans.map((parts, record) => cellsOf(reader, record, parts, linkAt)),
  );
  const rows = own.map((cells, record) => {
    const above = grid?.spanned[record]?.flatMap((span) =>
      own[span.record].filter(({ gridColumn }) => gridColumn === span.gridColumn),
    );
    return above ? [...above.map((cell) => ({ ...cell, record })), ...cells] : cells;
  });
  const count = rows.reduce((sum, row) => sum + row.length, 0);
  const most = Math.min(MOST_COLUMNS, Math.ceil((FREE_SLOTS + count * MOST_SLOTS_A_CELL) / size));
  const merged: OpenColumn[] = [];
  let aligned = 0;
  for (const found of alignCells(rows)
    .sort((a, b) => b.length - a.length)
    .slice(0, most)) {
    const fresh: OpenColumn = { typical: found[0], cells: found, byRecord: [], shape: commonestShape(found) };
    const variant = merged.find(
      (other) =>
        other.cells.length + found.length <= size &&
        areVariants(other, fresh) &&
        found.every(({ record }) => !other.byRecord[record]),
    );
    const byRecord = variant?.byRecord ?? new Array<DomCell | undefined>(size).fill(undefined);
    for (const cell of found) byRecord[cell.record] = cell;
    if (variant) for (const cell of found) variant.cells.push(cell);
    else merged.push({ typical: fresh.typical, cells: found, byRecord, shape: fresh.shape });
    aligned += found.length;
  }
  const all = merged.map((column) =>
    columnOf(column, column.typical.label || (grid?.headers[column.typical.gridColumn]?.toLowerCase() ?? '')),
  );
  const placed = aligned < count ? new Set(all.flatMap((column) => column.cells)) : undefined;
  const unaligned = placed ? rows.flat().filter((cell) => !placed.has(cell)) : [];
  const boilerplate = all.filter((column) => isBoilerplate(page, column, rows));
  const columns = inReadingOrder(all.filter((column) => !boilerplate.includes(column)));
  return { rows, columns, boilerplate, unaligned, mostColumns: most, grid };
}
