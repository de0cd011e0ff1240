// Lets the user click a value in a record and name it, which adds a column or corrects the one of that name.

import { contains, type Page } from '../../core/dom/page.ts';
import { visibleText } from '../../core/dom/text.ts';
import { type FieldType, TYPED_FIELDS, type TypedName } from '../../core/typed-fields.ts';
import { byId, dialogById, element, onSubmit } from '../dom.ts';
import { type List, nodesOf, type RecordNodes } from '../list.ts';
import type { OpenPage } from '../source.ts';
import type { ColumnType, ShownColumn } from '../table/columns.ts';
import { clipped } from '../wording.ts';
import type { Pointer } from './pointer.ts';
import { TEACHABLE } from './taught-fields.ts';

const CONVERSION_BY_TYPE: Partial<Record<FieldType, ColumnType>> = { price: 'number', rating: 'number', date: 'date' };

/** A node of a record, and what the user says of it. */
export interface NamedValue extends Pick<ShownColumn, 'name' | 'conversion'> {
  readonly node: number;
  /** Whether the address of the link round it is meant. */
  readonly isLink: boolean;
}

interface ClickedValue {
  readonly tree: Page;
  readonly node: number;
  readonly isLinked: boolean;
}

/** Undefined for a node that is in none of the records, or shows nothing. */
function valueAt(tree: Page, records: readonly RecordNodes[], node: number): ClickedValue | undefined {
  const top = records.flat().find((top) => contains(tree, top, node));
  if (top === undefined || (tree.name[node] !== 'img' && visibleText(tree, [node]) === '')) return undefined;
  let at = node;
  while (at > top && tree.name[at] !== 'a') at = tree.parent[at];
  return { tree, node, isLinked: tree.name[at] === 'a' };
}

export class ValuePicker {
  private readonly dialog = dialogById('value-dialog');
  private readonly name = byId('input', 'value-name');
  private readonly link = byId('input', 'value-link');
  private readonly effect = byId('p', 'value-effect');
  private readonly pointer: Pointer;
  private columns: readonly ShownColumn[] = [];
  private value: ClickedValue | undefined;

  constructor(pointer: Pointer, onValue: (value: NamedValue) => void) {
    this.pointer = pointer;
    this.name.addEventListener('input', () => {
      if (this.name.value === 'url' && this.value?.isLinked) this.link.checked = true;
      this.explain();
    });
    onSubmit(byId('form', 'value-form'), () => {
      const { value } = this;
      if (value === undefined) return;
      this.dialog.close();
      const [name, isLink] = [this.name.value.trim(), this.link.checked];
      const isAddress = isLink || value.tree.name[value.node] === 'img';
      const conversion = isAddress ? 'url' : CONVERSION_BY_TYPE[TYPED_FIELDS[name as TypedName]?.type];
      onValue({ name, conversion, node: value.node, isLink });
    });
  }

  start(page: OpenPage, opener: HTMLElement, list: List, columns: readonly ShownColumn[]): void {
    const { tree } = page;
    const records = nodesOf(page, list);
    this.columns = columns;
    this.pointer.start(page, opener, 'Click a value in one of the records.', (node) => {
      const value = valueAt(tree, records, node);
      if (value) this.ask(value);
      else this.pointer.prompt('Click a text or a picture within an outlined record.');
    });
  }

  private ask(value: ClickedValue): void {
    this.pointer.end();
    this.value = value;
    const text = clipped(visibleText(value.tree, [value.node]), 60);
    const names = new Set([...this.columns.map(({ name }) => name), ...TEACHABLE]);
    byId('h2', 'value-title').textContent = `What is ${text ? `“${text}”` : 'this picture'}?`;
    byId('datalist', 'value-names').replaceChildren(...[...names].map((name) => element('option', { value: name })));
    byId('label', 'value-link-field').hidden = !value.isLinked;
    this.link.checked = false;
    this.name.value = '';
    this.explain();
    this.dialog.showModal();
  }

  private explain(): void {
    const name = this.name.value.trim();
    const isKnown = this.columns.some((column) => column.name === name);
    if (name === '') this.effect.textContent = 'A new name adds a column. The name of a column corrects it.';
    else this.effect.textContent = isKnown ? `This corrects “${name}”.` : `This adds the column “${name}”.`;
  }
}
