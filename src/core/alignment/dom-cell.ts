import type { TableCell, TableColumn } from '../table/table.ts';
import type { DomTemplateNode } from './template-nodes.ts';

/** It covers the page nodes of its span. Taking labels and joining pieces change it while its region is aligned. */
export interface DomCell extends TableCell {
  /** The element that it stands in, and that element's template node. */
  readonly holder: number;
  readonly templateNode: DomTemplateNode;
  /** A hash of its place among its holder's children, and its ancestors' places, empty elements counted. */
  readonly place: number;
  to: number;
  text: string;
  shape: number;
  label: string;
  before: string;
  after: string;
}

export type DomColumn = TableColumn<DomCell>;
