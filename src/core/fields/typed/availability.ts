import { FieldKeyword } from '../../analysis/keywords.ts';
import type { StructuredData, Table, TableCell } from '../../sources/table.ts';
import { Shape } from '../../text/shape.ts';
import { phrases } from '../../text/words.ts';
import type { Availability } from '../../types.ts';
import type { Roles } from './role-columns.ts';

const OUT = phrases(
  'out of stock, out-of-stock, sold out, unavailable, not available, not in stock, no longer available, discontinued, ausverkauft, nicht verfügbar, ' +
    'nicht lieferbar, nicht auf lager, nicht vorrätig, épuisé, rupture de stock, indisponible, agotado, sin stock, no disponible, esaurito, non disponibile, ' +
    'esgotado, indisponível, uitverkocht, niet op voorraad, slutsåld, niedostępny, нет в наличии, 売り切れ, 在庫なし, 在庫切れ, 缺货, 售罄, 품절',
);
const IN = phrases(
  'in stock, in-stock, low stock, available now, auf lager, lieferbar, vorrätig, en stock, op voorraad, i lager, på lager, em estoque, ' +
    'w magazynie, в наличии, 在庫あり, 有货, 재고 있음',
);
const ONLY_AVAILABLE = /^(?:available|verfügbar|disponible|disponibile|dostępny|only \d+ left!?)$/i;
const NOT_YET = /\b(?:when|back|soon|almost|nearly|bald|fast)\b/i;
const LONGEST_NOTICE = 40;
const MOST_KNOWN = 500;

/** From schema.org's `ItemAvailability`. */
function structuredAvailability(structured: string | undefined): Availability | null {
  if (structured === undefined) return null;
  if (/(?:InStock|LimitedAvailability|OnlineOnly|InStoreOnly)$/i.test(structured)) return 'in-stock';
  return /(?:OutOfStock|SoldOut|Discontinued)$/i.test(structured) ? 'out-of-stock' : null;
}

/** What a text says. Remembers the answer, since the records of a region repeat a few texts. */
function availabilityReader(): (cell: TableCell) => Availability | null {
  const known = new Map<string, Availability | null>();
  return ({ text, keywords, shape }) => {
    if (
      shape === Shape.NUMBER ||
      text.length > LONGEST_NOTICE ||
      keywords & (FieldKeyword.hidden | FieldKeyword.heading | FieldKeyword.title)
    )
      return null;
    let said = known.get(text);
    if (said === undefined) {
      said = OUT.test(text) ? 'out-of-stock' : IN.test(text) || ONLY_AVAILABLE.test(text) ? 'in-stock' : null;
      if (said && NOT_YET.test(text)) said = null;
      if (known.size < MOST_KNOWN) known.set(text, said);
    }
    return said;
  };
}

/** WooCommerce and its like put `instock` or `outofstock` on the record. */
function classAvailability(className: string): Availability | null {
  if (!className.includes('stock') && !className.includes('sold')) return null;
  if (/(?:^|\s|--)(?:out-?of-?stock|sold-?out)(?:\s|$)/.test(className)) return 'out-of-stock';
  return /(?:^|\s|--)in-?stock(?:\s|$)/.test(className) ? 'in-stock' : null;
}

export function availabilitiesOf(
  { records, columns }: Table,
  { arePosts }: Roles,
  structured: readonly StructuredData[],
  arePriced: boolean,
): (Availability | null)[] {
  const read = availabilityReader();
  const areGoods =
    arePriced ||
    (!arePosts &&
      columns.some(({ typical, label }) => typical.nearKeywords & FieldKeyword.stock || /stock|availab/.test(label)));
  const shown = areGoods ? records.map(({ cells }) => cells.filter((cell) => read(cell))) : [];
  // Some shop themes put a `Sold out` badge in every record, and leave it to the style sheet to hide.
  const isBadge = (cell: TableCell): boolean =>
    read(cell) === 'out-of-stock' && !(cell.nearKeywords & FieldKeyword.stock) && cell.label === '';
  const isBlanket = shown.length > 3 && shown.every((row) => row.some(isBadge));
  return records.map(({ className }, record) => {
    const said = shown.at(record)?.find((cell) => !(isBlanket && isBadge(cell)));
    return (
      structuredAvailability(structured[record].availability) ?? (said && read(said)) ?? classAvailability(className)
    );
  });
}
