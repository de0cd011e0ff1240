// Aligns the values of a region's records into columns. As in partial tree alignment (Zhai and Liu, 2005), the fullest
// record is the seed and the others add what it lacks; but only values of one kind are compared, which keeps it linear.
import { hashText } from '../../hashing.ts';
import { Shape } from '../../text/shape.ts';
import type { Kind } from './kinds.ts';
import { Mark } from './marks.ts';
import type { Value } from './values.ts';

/** Values of one kind in one record past this many are not aligned. */
const MOST_OF_A_KIND = 48;

/** A value, with what stands round it in its record. */
interface Placed {
  readonly value: Value;
  readonly before: Kind | undefined;
  readonly after: Kind | undefined;
}

/** A column in the making, which remembers its first value and the shapes and wordings of all. */
interface Slot extends Placed {
  readonly values: Value[];
  readonly wordings: Set<number>;
  shapes: number;
}

/** The `bed` of `3 beds`, and the start of any other short text. */
const wordingOf = ({ text, shape }: Value): number =>
  shape === Shape.LONG ? 0 : hashText(text.replace(/\d[\d.,]*/g, '0').slice(0, 5));

const TEXTS = Shape.WORDS | Shape.LONG | Shape.MIXED;

function similarity(slot: Slot, { value, before, after }: Placed, wording: number): number {
  let score = 1;
  if (slot.shapes & value.shape) score += 2;
  else if (!(slot.shapes & TEXTS && value.shape & TEXTS)) score -= 3;
  if (wording !== 0 && slot.wordings.has(wording)) score += 2;
  if (slot.value.place === value.place) score += 1;
  if (slot.before === before) score += 0.8;
  if (slot.after === after) score += 0.6;
  if (slot.value.near !== value.near) score -= 1.5;
  const [a, b] = [slot.value.text.length + 8, value.text.length + 8];
  return score + Math.min(a, b) / Math.max(a, b);
}

const slotFor = ({ value, before, after }: Placed): Slot => ({
  value,
  before,
  after,
  values: [],
  wordings: new Set(),
  shapes: 0,
});

function fill(slot: Slot, value: Value, wording: number): Slot {
  slot.values.push(value);
  slot.shapes |= value.shape;
  if (slot.wordings.size < 8) slot.wordings.add(wording);
  return slot;
}

/** Adds one record's values to the slots that suit them best without crossing, and makes slots for the rest. */
function merge(slots: Slot[], row: readonly Placed[]): Slot[] {
  const wordings = row.map(({ value }) => wordingOf(value));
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
      merged.push(fill(slots[j++], row[i].value, wordings[i++]));
    } else if (j < slots.length && (!both || best[at] === best[at + 1])) merged.push(slots[j++]);
    else merged.push(fill(slotFor(row[i]), row[i].value, wordings[i++]));
  }
  return merged;
}

/** `rows` has, for each record, its values of one kind and label. */
function alignKind(rows: Placed[][]): Value[][] {
  let slots: Slot[] = [];
  for (const row of rows.sort((a, b) => b.length - a.length)) {
    const fits = row.length === slots.length && row.every(({ value }, i) => slots[i].shapes & value.shape);
    if (fits) for (let i = 0; i < row.length; i++) slots[i].values.push(row[i].value);
    else if (slots.length < 2 * MOST_OF_A_KIND) slots = merge(slots, row.slice(0, MOST_OF_A_KIND));
  }
  return slots.map(({ values }) => values);
}

/** The values of one kind and label, each with its index in its record. */
interface Group {
  readonly values: Value[];
  readonly indexes: number[];
  /** Whether no record has two. */
  isColumn: boolean;
}

function rowsOf({ values, indexes }: Group, records: readonly (readonly Value[])[]): Placed[][] {
  const rows: Placed[][] = [];
  values.forEach((value, i) => {
    const [all, at] = [records[value.record], indexes[i]];
    if (i === 0 || values[i - 1].record !== value.record) rows.push([]);
    rows[rows.length - 1].push({ value, before: at > 0 ? all[at - 1].kind : undefined, after: all.at(at + 1)?.kind });
  });
  return rows;
}

/** Each list has at most one value of a record. A value in none of them could not be aligned. */
export function alignValues(records: readonly (readonly Value[])[]): Value[][] {
  const groups = new Map<Kind | string, Group>();
  for (const values of records) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      const struck = value.marks & Mark.struck ? '~' : '';
      const key = value.label ? struck + value.label : struck ? struck + value.kind.key : value.kind;
      const group = groups.get(key);
      if (group) {
        if (group.values[group.values.length - 1].record === value.record) group.isColumn = false;
        group.values.push(value);
        group.indexes.push(i);
      } else groups.set(key, { values: [value], indexes: [i], isColumn: true });
    }
  }
  const columns: Value[][] = [];
  for (const group of groups.values()) {
    if (group.isColumn) columns.push(group.values);
    else columns.push(...alignKind(rowsOf(group, records)));
  }
  return columns;
}
