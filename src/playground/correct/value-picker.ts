// Lets the user click a value in a record and name it, which adds a column or corrects the one of that name.

import { contains } from '../../core/dom/page.ts';
import { visibleText } from '../../core/dom/text.ts';
import { type FieldType, TYPED_FIELDS, type TypedName } from '../../core/typed-fields.ts';
import type { ClickRequest, Widths } from '../api.ts';
import { byId, dialogById, element, onSubmit, watchFocus } from '../dom.ts';
import { nodesOf, type RecordNodes } from '../list.ts';
import type { OpenPage } from '../source.ts';
import type { ColumnType, ShownColumn } from '../table/columns.ts';
import type { ShownList } from '../table/sheet.ts';
import { clipped } from '../wording.ts';
import type { Pointer } from './pointer.ts';
import { TEACHABLE } from './taught-fields.ts';

const CONVERSION_BY_TYPE: Partial<Record<FieldType, ColumnType>> = { price: 'number', rating: 'number', date: 'date' };

/** A node of a record, and what the user says of it. */
export interface NamedValue extends Pick<ShownColumn, 'name' | 'conversion'> {
  readonly click: ClickRequest;
}

export interface ValueEvents {
  textsAt(click: ClickRequest): Promise<Widths>;
  onValue(value: NamedValue): void;
}

interface ClickedValue {
  readonly xpath: string;
  /** Empty for a picture. */
  readonly text: string;
  readonly isLinked: boolean;
}

/** Undefined for a node that is in none of the records, or shows nothing. */
function valueAt({ tree, paths }: OpenPage, records: readonly RecordNodes[], node: number): ClickedValue | undefined {
  const top = records.flat().find((top) => contains(tree, top, node));
  if (top === undefined || (tree.name[node] !== 'img' && visibleText(tree, [node]) === '')) return undefined;
  let at = node;
  while (at > top && tree.name[at] !== 'a') at = tree.parent[at];
  return { xpath: paths.of(node), text: visibleText(tree, [node]), isLinked: tree.name[at] === 'a' };
}

export class ValuePicker {
  private readonly dialog = dialogById('value-dialog');
  private readonly name = byId('input', 'value-name');
  private readonly link = byId('input', 'value-link');
  private readonly effect = byId('p', 'value-effect');
  private readonly narrower = byId('button', 'value-narrower');
  private readonly wider = byId('button', 'value-wider');
  private readonly pointer: Pointer;
  private readonly events: ValueEvents;
  private columns: readonly ShownColumn[] = [];
  private value: ClickedValue | undefined;
  /** What the click may mean, from the narrowest to the widest, once the service has said. */
  private texts: readonly string[] = [];
  private width: number | undefined;

  constructor(pointer: Pointer, events: ValueEvents) {
    this.pointer = pointer;
    this.events = events;
    this.narrower.addEventListener('click', () => this.showWidth(Number(this.width) - 1));
    this.wider.addEventListener('click', () => this.showWidth(Number(this.width) + 1));
    this.name.addEventListener('input', () => {
      if (this.name.value === 'url' && this.value?.isLinked) this.link.checked = true;
      this.explain();
    });
    onSubmit(byId('form', 'value-form'), () => {
      const { value } = this;
      if (value === undefined) return;
      this.dialog.close();
      const [name, isLink] = [this.name.value.trim(), this.link.checked];
      const isAddress = isLink || value.text === '';
      const conversion = isAddress ? 'url' : CONVERSION_BY_TYPE[TYPED_FIELDS[name as TypedName]?.type];
      events.onValue({
        name,
        conversion,
        click: { xpath: value.xpath, isLink, width: isAddress ? undefined : this.width },
      });
    });
  }

  start({ page, list, columns }: ShownList, opener: HTMLElement): void {
    const records = nodesOf(page, list);
    this.columns = columns;
    this.pointer.start(page, opener, 'Click a value in one of the records.', (node) => {
      const value = valueAt(page, records, node);
      if (value) this.ask(value);
      else this.pointer.prompt('Click a text or a picture within an outlined record.');
    });
  }

  private async ask(value: ClickedValue): Promise<void> {
    this.pointer.end();
    this.value = value;
    const names = new Set([...this.columns.map(({ name }) => name), ...TEACHABLE]);
    this.texts = [];
    this.showWidth(undefined);
    byId('datalist', 'value-names').replaceChildren(...[...names].map((name) => element('option', { value: name })));
    byId('label', 'value-link-field').hidden = !value.isLinked;
    this.link.checked = false;
    this.name.value = '';
    this.explain();
    this.dialog.showModal();
    // A failure shows once the value is used.
    const found = value.text && (await this.events.textsAt({ xpath: value.xpath, isLink: false }).catch(() => {}));
    if (!found || this.value !== value) return;
    this.texts = found.texts;
    this.showWidth(found.whole);
  }

  private showWidth(width: number | undefined): void {
    const text = width === undefined ? this.value?.text : this.texts[width];
    const catchFocus = watchFocus();
    this.width = width;
    this.narrower.disabled = !width;
    this.wider.disabled = width === undefined || width === this.texts.length - 1;
    byId('h2', 'value-title').textContent = `What is ${text ? `“${clipped(text, 120)}”` : 'this picture'}?`;
    catchFocus(this.name);
  }

  private explain(): void {
    const name = this.name.value.trim();
    const isKnown = this.columns.some((column) => column.name === name);
    if (name === '') this.effect.textContent = 'A new name adds a column. The name of a column corrects it.';
    else this.effect.textContent = isKnown ? `This corrects “${name}”.` : `This adds the column “${name}”.`;
  }
}
