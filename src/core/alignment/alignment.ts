// Aligns the cells of a region's records into columns. As in partial tree alignment (Zhai and Liu, 2005), the fullest
// record is the seed and the others add what it lacks; but only cells of one template node are compared, which
// keeps it linear.

import { hashText } from '../hashing.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { Shape } from '../text/shape.ts';
import type { DomCell } from './dom-cell.ts';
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

export const TEXTS = Shape.WORDS | Shape.LONG | Shape.MIXED;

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

const slotFor = ({ cell, before, after }: Placed): Slot => ({
  cell,
  before,
  after,
  cells: [],
  wordings: new Set(),
  shapes: 0,
});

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
export function alignCells(records: readonly (readonly DomCell[])[]): DomCell[][] {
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
