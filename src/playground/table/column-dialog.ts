// Lets the user rename, remove, reorder and add columns, and say where each comes from.
import { byId, dialogById, element, onSubmit, watchFocus } from '../dom.ts';
import type { List } from '../list.ts';
import { clipped } from '../wording.ts';
import { availableColumns, CONVERSIONS, type ColumnType, recordsOf, type ShownColumn, valueIn } from './columns.ts';

/** Without columns, the list gets its default ones again. */
type OnColumns = (columns: readonly ShownColumn[] | undefined) => void;

function select(ariaLabel: string, options: [value: string, label: string][], chosen: string): HTMLSelectElement {
  const made = element(
    'select',
    { ariaLabel },
    ...options.map(([value, label]) => element('option', { value }, label)),
  );
  made.value = chosen;
  return made;
}

export class ColumnDialog {
  private readonly dialog = dialogById('column-dialog');
  private readonly rows = byId('ol', 'column-rows');
  private readonly addButton = byId('button', 'column-add');
  private readonly failure = byId('p', 'column-failure');
  /** What each row's controls say now. */
  private readonly readers = new WeakMap<Element, () => ShownColumn>();
  private available: readonly ShownColumn[] = [];
  private origins: [from: string, label: string][] = [];

  constructor(onColumns: OnColumns) {
    const apply: OnColumns = (columns) => {
      this.dialog.close();
      onColumns(columns);
    };
    this.addButton.addEventListener('click', () => this.add());
    byId('button', 'column-reset').addEventListener('click', () => apply(undefined));
    onSubmit(byId('form', 'column-form'), () => {
      this.failure.textContent = this.fault();
      if (this.failure.textContent === '') apply(this.columns);
    });
  }

  open(list: List, columns: readonly ShownColumn[]): void {
    const records = recordsOf(list);
    this.available = availableColumns(list);
    this.origins = this.available.map((column) => {
      const example = records.find((record) => valueIn(record, column) !== null);
      return [column.from, example ? `${column.from}: ${clipped(String(valueIn(example, column)), 28)}` : column.from];
    });
    this.rows.replaceChildren(...columns.map((column) => this.rowOf(column)));
    this.failure.textContent = '';
    this.dialog.showModal();
  }

  private get columns(): ShownColumn[] {
    return [...this.rows.children].flatMap((row) => this.readers.get(row)?.() ?? []);
  }

  private fault(): string {
    const names = this.columns.map(({ name }) => name);
    if (names.length === 0) return 'Keep at least one column.';
    const repeated = names.find((name, i) => names.indexOf(name) < i);
    if (names.includes('')) return 'Give each column a name.';
    return repeated ? `Two columns are named “${repeated}”. Rename one.` : '';
  }

  private add(): void {
    const used = this.columns.map(({ from }) => from);
    const row = this.rowOf(this.available.find(({ from }) => !used.includes(from)) ?? this.available[0]);
    this.rows.append(row);
    row.querySelector('input')?.focus();
  }

  private rowOf(column: ShownColumn): HTMLElement {
    const { name, from, pin = from, template, conversion = '' } = column;
    const nameBox = element('input', { value: name, ariaLabel: `Name of ${name}`, spellcheck: false });
    const label = column.pin ? `the place of ${from}` : template ? 'the clicked value' : from;
    const own: typeof this.origins = this.origins.some(([known]) => known === pin) ? [] : [[pin, label]];
    const origin = select(`Source of ${name}`, [...own, ...this.origins], pin);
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
        catchFocus(next ?? this.addButton);
      }),
    );
    this.readers.set(row, () => ({
      ...(origin.value === pin ? column : { from: origin.value }),
      name: nameBox.value.trim(),
      conversion: (type.value as ColumnType) || undefined,
    }));
    return row;
  }
}
