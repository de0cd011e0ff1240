// Which columns a list's table has: the typed fields that it uses, then the aligned columns that say something more.
import type { Price } from '../../core/types.ts';
import type { List, Row } from '../list.ts';

export interface ShownColumn {
  readonly name: string;
  /** `typed` is the same field on every page, and `aligned` one of the region's own `fields`. */
  readonly kind: 'typed' | 'aligned';
  readonly value: (row: Row) => string | null | undefined;
  /** The page's own words for the value, where they differ. */
  readonly original?: (row: Row) => string | undefined;
}

/** Enough rows to tell what a column holds. */
const SAMPLE_ROWS = 500;
const MOST_COLUMNS = 60;

function priceText(price: Price | null | undefined): string | undefined {
  if (!price) return undefined;
  const amounts = price.max === undefined ? [price.amount] : [price.amount, price.max];
  const written = amounts.map((amount) => (Number.isInteger(amount * 10) ? amount.toFixed(2) : String(amount)));
  return `${written.join('–')} ${price.currency ?? ''}`.trim();
}

const typed = (name: string, value: ShownColumn['value'], original?: ShownColumn['original']): ShownColumn => ({
  name,
  kind: 'typed',
  value,
  original,
});
const plain = (
  name: 'title' | 'author' | 'availability' | 'body' | 'group' | 'id' | 'url' | 'image' | 'text',
): ShownColumn => typed(name, (row) => row[name]);
const price = (name: 'price' | 'regularPrice'): ShownColumn =>
  typed(
    name,
    (row) => priceText(row[name]),
    (row) => row[name]?.text,
  );

const LEADING: readonly ShownColumn[] = [
  plain('title'),
  price('price'),
  price('regularPrice'),
  plain('availability'),
  plain('author'),
  typed(
    'date',
    ({ date }) => date?.iso ?? date?.text,
    ({ date }) => date?.text,
  ),
  plain('body'),
  typed('replyTo', ({ replyTo }) => (typeof replyTo === 'number' ? `#${replyTo + 1}` : null)),
];
const TRAILING = (['group', 'id', 'url', 'image'] as const).map(plain);

export function columnsOf({ region, rows }: List): ShownColumn[] {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const isUsed = ({ value }: ShownColumn): boolean => rows.some((row) => value(row));
  const [leading, trailing] = [LEADING.filter(isUsed), TRAILING.filter(isUsed)];
  const repeats = (column: ShownColumn): boolean =>
    sample.some(column.value) &&
    sample.every((row) => {
      const text = column.value(row);
      return !text || [...leading, ...trailing].some(({ value, original = value }) => original(row) === text);
    });
  const aligned = (region?.columns ?? [])
    .slice(0, MOST_COLUMNS)
    .map((name): ShownColumn => ({ name, kind: 'aligned', value: ({ fields }) => fields?.[name] }))
    .filter((column) => !repeats(column));
  const content = [...leading, ...aligned];
  return [...(content.length > 0 ? content : [plain('text')]), ...trailing];
}
