// Lets the user click a value in a record and name it, which adds a column or corrects the one of that name.

import { contains } from '../../core/dom/page.ts';
import { visibleText } from '../../core/dom/text.ts';
import { type FieldType, TYPED_FIELDS, type TypedName } from '../../core/typed-fields.ts';
import { byId, clipped, element, onSubmit, watchFocus } from '../dom.ts';
import { nodesOf } from '../list.ts';
import type { ColumnType, ShownColumn } from '../table/columns.ts';
import { type ClickRequest, textsAt } from '../table/places.ts';
import type { ShownList } from '../table/sheet.ts';
import * as pointer from './pointer.ts';
import { TEACHABLE } from './taught-fields.ts';

const CONVERSION_BY_TYPE: Partial<Record<FieldType, ColumnType>> = { price: 'number', rating: 'number', date: 'date' };

/** A node of a record, and what the user says of it. */
export interface NamedValue extends Pick<ShownColumn, 'name' | 'conversion'> {
  readonly click: ClickRequest;
}

type OnValue = (value: NamedValue) => void;

async function askName(shown: ShownList, node: number, isLinked: boolean, onValue: OnValue): Promise<void> {
  const { page, columns } = shown;
  const [dialog, input, link] = [
    byId('dialog', 'value-dialog'),
    byId('input', 'value-name'),
    byId('input', 'value-link'),
  ];
  const [narrower, wider] = [byId('button', 'value-narrower'), byId('button', 'value-wider')];
  /** The text is empty for a picture. */
  const [xpath, clicked] = [page.paths.of(node), visibleText(page.tree, [node])];
  /** What the click may mean, from the narrowest to the widest, once the service has said. */
  let texts: readonly string[] = [];
  let width: number | undefined;

  function showWidth(chosen: number | undefined): void {
    width = chosen;
    const text = width === undefined ? clicked : texts[width];
    const catchFocus = watchFocus();
    narrower.disabled = !width;
    wider.disabled = width === undefined || width === texts.length - 1;
    byId('h2', 'value-title').textContent = `What is ${text ? `“${clipped(text, 120)}”` : 'this picture'}?`;
    catchFocus(input);
  }

  function explain(): void {
    const name = input.value.trim();
    const effect = columns.some((column) => column.name === name) ? 'corrects' : 'adds the column';
    if (name === 'url' && isLinked) link.checked = true;
    byId('p', 'value-effect').textContent =
      name === '' ? 'A new name adds a column. The name of a column corrects it.' : `This ${effect} “${name}”.`;
  }

  narrower.onclick = () => showWidth(Number(width) - 1);
  wider.onclick = () => showWidth(Number(width) + 1);
  input.oninput = explain;
  onSubmit('value-form', () => {
    dialog.close();
    const [name, isLink] = [input.value.trim(), link.checked];
    const isAddress = isLink || clicked === '';
    const conversion = isAddress ? 'url' : CONVERSION_BY_TYPE[TYPED_FIELDS[name as TypedName]?.type];
    onValue({ name, conversion, click: { xpath, isLink, width: isAddress ? undefined : width } });
  });
  const names = new Set([...columns.map(({ name }) => name), ...TEACHABLE]);
  byId('datalist', 'value-names').replaceChildren(...[...names].map((value) => element('option', { value })));
  byId('label', 'value-link-field').hidden = !isLinked;
  link.checked = false;
  input.value = '';
  showWidth(undefined);
  explain();
  dialog.showModal();
  // A failure shows once the value is used.
  const found = clicked && (await textsAt(shown, xpath).catch(() => {}));
  // The dialog may be another value's by now.
  if (!found || input.oninput !== explain) return;
  texts = found.texts;
  showWidth(found.whole);
}

export function pickValue(shown: ShownList, opener: HTMLElement, onValue: OnValue): void {
  const { tree } = shown.page;
  const tops = nodesOf(shown.page, shown.list).flat();
  pointer.start(shown.page, opener, 'Click a value in one of the records.', (node) => {
    const top = tops.find((top) => contains(tree, top, node));
    if (top === undefined || (tree.name[node] !== 'img' && visibleText(tree, [node]) === ''))
      return pointer.prompt('Click a text or a picture within an outlined record.');
    let at = node;
    while (at > top && tree.name[at] !== 'a') at = tree.parent[at];
    pointer.end();
    return askName(shown, node, tree.name[at] === 'a', onValue);
  });
}
