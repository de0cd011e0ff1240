// Makes a table's column of the cells that a source has aligned.

import { sampleOf } from '../collections.ts';
import type { TableCell, TableColumn } from './table.ts';

export function commonestShape(cells: readonly TableCell[]): number {
  const counts = new Map<number, number>();
  let best = cells[0].shape;
  for (let i = 0; i < cells.length; i += 1 + (cells.length >> 6)) {
    const { shape } = cells[i];
    counts.set(shape, (counts.get(shape) ?? 0) + 1);
    if ((counts.get(shape) as number) > (counts.get(best) as number)) best = shape;
  }
  return best;
}

export function columnOf<Cell extends TableCell>(
  { typical, cells, byRecord, shape }: Pick<TableColumn<Cell>, 'typical' | 'cells' | 'byRecord' | 'shape'>,
  label: string,
): TableColumn<Cell> {
  const sample = sampleOf(cells);
  let length = 0;
  let different = 0;
  for (let i = 0; i < sample.length; i++) {
    const { text } = sample[i];
    let first = 0;
    while (sample[first].text !== text) first++;
    if (first === i) different++;
    length += text.length;
  }
  return {
    typical,
    cells,
    byRecord,
    shape,
    label,
    sample,
    length: length / sample.length,
    variety: different / sample.length,
  };
}
