// A region as a table of values: the aligned columns, with variants merged, in reading order and bounded in number.
import type { Page } from '../../dom/page.ts';
import type { Region } from '../../segment/region.ts';
import { Shape } from '../../text/shape.ts';
import { alignValues } from './columns.ts';
import { isFurniture } from './furniture.ts';
import { type Grid, gridOf } from './grid.ts';
import type { Kind } from './kinds.ts';
import { takeLabels } from './labels.ts';
import { Mark } from './marks.ts';
import { sampleOf } from './sample.ts';
import type { Stretch, Template } from './template.ts';
import { type Value, valuesOf } from './values.ts';

interface Cells {
  /** Of the commonest kind. It stands for the column's markup. */
  readonly sample: Value;
  readonly values: Value[];
  /** By record. */
  readonly cells: (Value | undefined)[];
  /** The commonest `Shape`. */
  readonly shape: number;
}

export interface Column extends Cells {
  /** Its label, or its table header in lower case, or ''. */
  readonly label: string;
  /** A few values from all over the column, on which it is judged. */
  readonly spread: readonly Value[];
  /** The mean length of their texts. */
  readonly length: number;
  /** From near 0, where their texts are all the same, to 1. */
  readonly variety: number;
}

export interface Table {
  readonly page: Page;
  readonly size: number;
  /** By record. */
  readonly nodes: readonly (readonly number[])[];
  readonly stretches: readonly (readonly Stretch[])[];
  readonly values: readonly (readonly Value[])[];
  readonly columns: readonly Column[];
  /** Buttons and the like, which are no data. */
  readonly furniture: readonly Column[];
  /** The values that found no column, in reading order. */
  readonly rest: readonly Value[];
  readonly mostColumns: number;
  readonly grid: Grid | undefined;
}

const MOST_COLUMNS = 200;
/** Records times columns may be this many times the values, so that a sparse region cannot blow up the answer. */
const MOST_CELLS_A_VALUE = 8;
const FREE_CELLS = 20_000;

function commonestShape(values: readonly Value[]): number {
  const counts = new Map<number, number>();
  let best = values[0].shape;
  for (let i = 0; i < values.length; i += 1 + (values.length >> 6)) {
    const { shape } = values[i];
    counts.set(shape, (counts.get(shape) ?? 0) + 1);
    if ((counts.get(shape) as number) > (counts.get(best) as number)) best = shape;
  }
  return best;
}

/** The kind that is left when optional wrappers are taken off, as in `<td>Ann</td>` and `<td><a>Ann</a></td>`. */
function unwrapped(kind: Kind): Kind {
  let at = kind;
  while (at.parent && !at.hasClass && !at.isBlock) at = at.parent;
  return at;
}

const isOld = ({ marks, near }: Value): boolean =>
  (marks & Mark.struck) !== 0 || (near & (Mark.old | Mark.sale)) === Mark.old;
const isText = (shape: number): boolean => (shape & (Shape.WORDS | Shape.LONG | Shape.MIXED)) !== 0;

/** Whether two columns may be one thing in different markup. */
function areVariants(a: Cells, b: Cells): boolean {
  const [x, y] = [a.sample, b.sample];
  if (x.cell !== y.cell || x.label !== y.label || (x.marks ^ y.marks) & (Mark.struck | Mark.button)) return false;
  if (a.shape === Shape.MONEY && b.shape === Shape.MONEY)
    return isOld(x) === isOld(y) && !((x.near ^ y.near) & Mark.extra);
  if (a.shape !== b.shape && !(isText(a.shape) && isText(b.shape))) return false;
  if (x.kind === y.kind) return false;
  if (x.kind.name === y.kind.name || x.marks & y.marks & Mark.heading) return true;
  if (x.near & y.near & Mark.body && a.shape === Shape.LONG && b.shape === Shape.LONG) return true;
  const [outerX, outerY] = [unwrapped(x.kind), unwrapped(y.kind)];
  // `<div class=video><p>…` and `<div class=article><p>…`: only the class of a wrapper differs.
  if (x.kind.path === y.kind.path && x.place === y.place && !x.kind.hasClass && !y.kind.hasClass && x.near === y.near)
    return true;
  if (outerX.name === outerY.name) return outerX === x.kind || outerY === y.kind || a.shape === b.shape;
  return (
    x.kind.path === y.kind.path &&
    x.near === y.near &&
    (x.near & (Mark.title | Mark.date | Mark.author | Mark.body | Mark.stock)) !== 0
  );
}

/** Each column comes after the one that precedes it in the first record that has it. */
function inReadingOrder(columns: readonly Column[]): Column[] {
  const ordered: Column[] = [];
  const firstOf = (column: Column): Value => column.cells.find((value) => value !== undefined) as Value;
  for (const { column, first } of columns
    .map((column) => ({ column, first: firstOf(column) }))
    .sort((a, b) => a.first.record - b.first.record || a.first.from - b.first.from)) {
    const before = ordered.findLastIndex(({ cells, sample }) =>
      sample.cell !== first.cell ? sample.cell < first.cell : (cells[first.record]?.from ?? first.from) < first.from,
    );
    ordered.splice(before + 1, 0, column);
  }
  return ordered;
}

function columnOf({ sample, values, cells, shape }: Cells, grid: Grid | undefined): Column {
  const label = sample.label || (grid?.headers[sample.cell]?.toLowerCase() ?? '');
  const spread = sampleOf(values);
  let length = 0;
  let different = 0;
  for (let i = 0; i < spread.length; i++) {
    const { text } = spread[i];
    let first = 0;
    while (spread[first].text !== text) first++;
    if (first === i) different++;
    length += text.length;
  }
  return {
    sample,
    values,
    cells,
    shape,
    label,
    spread,
    length: length / spread.length,
    variety: different / spread.length,
  };
}

export function tableOf(template: Template, region: Region): Table {
  const { page } = template;
  const size = region.records.length;
  const nodes = region.records.map((record) => record.nodes);
  const grid = gridOf(page, region, template.column);
  const stretches = template.read(nodes);
  const values = takeLabels(
    page,
    stretches.map((parts, record) => valuesOf(template, record, parts)),
  );
  const count = values.reduce((sum, row) => sum + row.length, 0);
  const most = Math.min(MOST_COLUMNS, Math.ceil((FREE_CELLS + count * MOST_CELLS_A_VALUE) / size));
  const merged: Cells[] = [];
  let aligned = 0;
  for (const found of alignValues(values)
    .sort((a, b) => b.length - a.length)
    .slice(0, most)) {
    const fresh: Cells = { sample: found[0], values: found, cells: [], shape: commonestShape(found) };
    const variant = merged.find(
      (other) =>
        other.values.length + found.length <= size &&
        areVariants(other, fresh) &&
        found.every(({ record }) => !other.cells[record]),
    );
    const cells = variant?.cells ?? new Array<Value | undefined>(size).fill(undefined);
    for (const value of found) cells[value.record] = value;
    if (variant) for (const value of found) variant.values.push(value);
    else merged.push({ sample: fresh.sample, values: found, cells, shape: fresh.shape });
    aligned += found.length;
  }
  const all = merged.map((cells) => columnOf(cells, grid));
  const placed = aligned < count ? new Set(all.flatMap((column) => column.values)) : undefined;
  const rest = placed ? values.flat().filter((value) => !placed.has(value)) : [];
  const furniture = all.filter((column) => isFurniture(page, column, values));
  const columns = inReadingOrder(all.filter((column) => !furniture.includes(column)));
  return { page, size, nodes, stretches, values, columns, furniture, rest, mostColumns: most, grid };
}
