// Aligns the cells of a region's records into columns. As in partial tree alignment (Zhai and Liu, 2005), the fullest
// record is the seed and the others add what it lacks; but only cells of one template node are compared, which
// keeps it linear.

import type { Page } from '../dom/page.ts';
import { hashText } from '../hashing.ts';
import { anyWord, LEXICON } from '../lexicon/lexicon.ts';
import { isButtonText, saysAction } from '../lexicon/phrases.ts';
import type { Region } from '../segment/region.ts';
import { columnOf, commonestShape } from '../table/column.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { type LinkReader, MOST_COLUMNS } from '../table/table.ts';
import { Shape } from '../text/shape.ts';
import { cellsOf, type DomCell, type DomColumn } from './cells.ts';
import { type Grid, gridOf } from './grid.ts';
import { joinsNeighbour, takeLabels } from './labels.ts';
import type { RecordReader } from './record-reader.ts';
import type { DomTemplateNode } from './template-nodes.ts';

/** Cells of one template node in one record past this many are not aligned. */
const MOST_REPEATS = 48;

/** A cell, with what stands round it in its record. */
interface Placed {
  readonly cell: DomCell;
  readonly before: DomTemplateNode | undefined;
  readonly after: DomTemplateNode | undefined;
}

/** A column in the making, which remembers its first cell and the shapes and wordings of all. */
interface Slot extends Placed {
  readonly cells: DomCell[];
  readonly wordings: Set<number>;
  shapes: number;
}

/** The `bed` of `3 beds`, and the start of any other short text. */
const wordingOf = ({ text, shape }: DomCell): number =>
  shape === Shape.LONG ? 0 : hashText(text.replace(/\d[\d.,]*/g, '0').slice(0, 5));

const TEXTS = Shape.WORDS | Shape.LONG | Shape.MIXED;

function similarity(slot: Slot, { cell, before, after }: Placed, wording: number): number {
  let score = 1;
  if (slot.shapes & cell.shape) score += 2;
  else if (!(slot.shapes & TEXTS && cell.shape & TEXTS)) score -= 3;
  if (wording !== 0 && slot.wordings.has(wording)) score += 2;
  if (slot.cell.place === cell.place) score += 1;
  if (slot.before === before) score += 0.8;
  if (slot.after === after) score += 0.6;
  if (slot.cell.nearKeywords !== cell.nearKeywords) score -= 1.5;
  const [a, b] = [slot.cell.text.length + 8, cell.text.length + 8];
  return score + Math.min(a, b) / Math.max(a, b);
}

const slotFor = (placed: Placed): Slot => ({ ...placed, cells: [], wordings: new Set(), shapes: 0 });

function fill(slot: Slot, cell: DomCell, wording: number): Slot {
  slot.cells.push(cell);
  slot.shapes |= cell.shape;
  if (slot.wordings.size < 8) slot.wordings.add(wording);
  return slot;
}

/** Adds one record's cells to the slots that suit them best without crossing, and makes slots for the rest. */
function merge(slots: Slot[], row: readonly Placed[]): Slot[] {
  const wordings = row.map(({ cell }) => wordingOf(cell));
  const width = slots.length + 1;
  const best = new Float32Array((row.length + 1) * width);
  for (let i = row.length - 1; i >= 0; i--) {
    for (let j = slots.length - 1; j >= 0; j--) {
      const at = i * width + j;
      best[at] = Math.max(
        best[at + 1],
        best[at + width],
        best[at + width + 1] + similarity(slots[j], row[i], wordings[i]),
      );
    }
  }
  const merged: Slot[] = [];
  for (let i = 0, j = 0; i < row.length || j < slots.length; ) {
    const at = i * width + j;
    const both = i < row.length && j < slots.length;
    if (both && best[at] === Math.fround(best[at + width + 1] + similarity(slots[j], row[i], wordings[i]))) {
      merged.push(fill(slots[j++], row[i].cell, wordings[i++]));
    } else if (j < slots.length && (!both || best[at] === best[at + 1])) merged.push(slots[j++]);
    else merged.push(fill(slotFor(row[i]), row[i].cell, wordings[i++]));
  }
  return merged;
}

/** `rows` has, for each record, its cells of one template node and label. */
function alignRepeated(rows: Placed[][]): DomCell[][] {
  let slots: Slot[] = [];
  for (const row of rows.sort((a, b) => b.length - a.length)) {
    const fits = row.length === slots.length && row.every(({ cell }, i) => slots[i].shapes & cell.shape);
    if (fits) for (let i = 0; i < row.length; i++) slots[i].cells.push(row[i].cell);
    else if (slots.length < 2 * MOST_REPEATS) slots = merge(slots, row.slice(0, MOST_REPEATS));
  }
  return slots.map(({ cells }) => cells);
}

/** The cells of one template node and label, each with its index in its record. */
interface Group {
  readonly cells: DomCell[];
  readonly indexes: number[];
  /** Whether no record has two. */
  isColumn: boolean;
}

function placedRows({ cells, indexes }: Group, records: readonly (readonly DomCell[])[]): Placed[][] {
  const rows: Placed[][] = [];
  cells.forEach((cell, i) => {
    const [all, at] = [records[cell.record], indexes[i]];
    if (i === 0 || cells[i - 1].record !== cell.record) rows.push([]);
    rows[rows.length - 1].push({
      cell,
      before: at > 0 ? all[at - 1].templateNode : undefined,
      after: all.at(at + 1)?.templateNode,
    });
  });
  return rows;
}

/** Each list has at most one cell of a record. A cell in none of them could not be aligned. */
function alignCells(records: readonly (readonly DomCell[])[]): DomCell[][] {
  const groups = new Map<DomTemplateNode | string, Group>();
  for (const cells of records) {
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      const struck = cell.keywords & FieldKeyword.struck ? '~' : '';
      const key = cell.label ? struck + cell.label : struck ? struck + cell.templateNode.key : cell.templateNode;
      const group = groups.get(key);
      if (group) {
        if (group.cells[group.cells.length - 1].record === cell.record) group.isColumn = false;
        group.cells.push(cell);
        group.indexes.push(i);
      } else groups.set(key, { cells: [cell], indexes: [i], isColumn: true });
    }
  }
  const columns: DomCell[][] = [];
  for (const group of groups.values()) {
    if (group.isColumn) columns.push(group.cells);
    else columns.push(...alignRepeated(placedRows(group, records)));
  }
  return columns;
}

// A region's aligned columns, with variants merged, in reading order and bounded in number.

const SURE_ACTION = new RegExp(`^\\W*(?:add to (?:\\w+ )?\\w+|${anyWord('sureButton.phrases')})\\W*$`, 'i');
const NAMING_ACTION = new RegExp(`^${anyWord('sureButton.words')} [^$£€¥]*$`, 'i');
const CONNECTIVE = new RegExp(
  `^\\W*${anyWord('at.phrases', 'on.phrases', 'saying.phrases', 'connective.phrases')}\\W*$`,
  'i',
);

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
