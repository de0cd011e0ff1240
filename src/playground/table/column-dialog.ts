// Lets the user rename, remove, reorder and add columns, and say where each comes from.
import { byId, clipped, element, onSubmit, watchFocus } from '../dom.ts';
import { availableColumns, CONVERSIONS, type ColumnType, recordsOf, type ShownColumn, valueIn } from './columns.ts';
import type { ShownList } from './sheet.ts';

function select(ariaLabel: string, options: [value: string, label: string][], chosen: string): HTMLSelectElement {
  const made = element(
    'select',
    { ariaLabel },
    ...options.map(([value, label]) => element('option', { value }, label)),
  );
  made.value = chosen;
  return made;
}

function faultOf(columns: readonly ShownColumn[]): string {
  const names = columns.map(({ name }) => name);
  if (names.length === 0) return 'Keep at least one column.';
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (names.includes('')) return 'Give each column a name.';
  return repeated ? `Two columns are named “${repeated}”. Rename one.` : '';
}

/** `onColumns` is given none where the list is to get its default ones again. */
export function editColumns({ list, columns }: ShownList, onColumns: (columns?: readonly ShownColumn[]) => void): void {
  const [dialog, rows] = [byId('dialog', 'column-dialog'), byId('ol', 'column-rows')];
  const [addButton, failure] = [byId('button', 'column-add'), byId('p', 'column-failure')];
  const [records, available] = [recordsOf(list), availableColumns(list)];
  const origins = available.map((column): [from: string, label: string] => {
    const example = records.find((record) => valueIn(record, column) !== null);
    return [column.from, example ? `${column.from}: ${clipped(String(valueIn(example, column)), 28)}` : column.from];
  });
  /** What each row's controls say now. */
  const readers = new Map<Element, () => ShownColumn>();
  const edited = (): ShownColumn[] => [...rows.children].flatMap((row) => readers.get(row)?.() ?? []);

  function rowOf(column: ShownColumn): HTMLElement {
    const { name, from, pin = from, template, conversion = '' } = column;
    const nameBox = element('input', { value: name, ariaLabel: `Name of ${name}`, spellcheck: false });
    const label = column.pin ? `the place of ${from}` : template ? 'the clicked value' : from;
    const own: typeof origins = origins.some(([known]) => known === pin) ? [] : [[pin, label]];
    const origin = select(`Source of ${name}`, [...own, ...origins], pin);
    const types = Object.keys(CONVERSIONS).map((type): [string, string] => [type, `as ${type}`]);
    const type = select(`Type of ${name}`, [['', 'as it is'], ...types], conversion);
    const button = (sign: string, ariaLabel: string, onclick: () => void): HTMLElement =>
      element('button', { type: 'button', className: 'quiet', ariaLabel, title: ariaLabel, onclick }, sign);
    // Its neighbour moves in its place, since a moved element loses the focus.
    const row: HTMLElement = element(
      'li',
      {},
      nameBox,
      origin,
      type,
      button('↑', `Move ${name} up`, () => row.after(row.previousElementSibling ?? '')),
      button('↓', `Move ${name} down`, () => row.before(row.nextElementSibling ?? '')),
      button('✕', `Remove ${name}`, () => {
        const catchFocus = watchFocus();
        const next = row.nextElementSibling?.lastElementChild as HTMLElement | undefined;
        row.remove();
        catchFocus(next ?? addButton);
      }),
    );
    readers.set(row, () => ({
      ...(origin.value === pin ? column : { from: origin.value }),
      name: nameBox.value.trim(),
      conversion: (type.value as ColumnType) || undefined,
    }));
    return row;
  }

  function apply(chosen?: readonly ShownColumn[]): void {
    failure.textContent = chosen ? faultOf(chosen) : '';
    if (failure.textContent !== '') return;
    dialog.close();
    onColumns(chosen);
  }

  addButton.onclick = () => {
    const used = edited().map(({ from }) => from);
    const row = rowOf(available.find(({ from }) => !used.includes(from)) ?? available[0]);
    rows.append(row);
    row.querySelector('input')?.focus();
  };
  byId('button', 'column-reset').onclick = () => apply();
  onSubmit('column-form', () => apply(edited()));
  rows.replaceChildren(...columns.map(rowOf));
  failure.textContent = '';
  dialog.showModal();
}
