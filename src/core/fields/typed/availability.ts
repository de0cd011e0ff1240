import { attribute } from '../../dom/page.ts';
import { Shape } from '../../text/shape.ts';
import { phrases } from '../../text/words.ts';
import type { Availability } from '../../types.ts';
import { Mark } from '../align/marks.ts';
import type { Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import type { Roles } from './roles.ts';
import type { Stated } from './structured.ts';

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
function statedAvailability(stated: string | undefined): Availability | null {
  if (stated === undefined) return null;
  if (/(?:InStock|LimitedAvailability|OnlineOnly|InStoreOnly)$/i.test(stated)) return 'in-stock';
  return /(?:OutOfStock|SoldOut|Discontinued)$/i.test(stated) ? 'out-of-stock' : null;
}

/** What a text says. Remembers the answer, since the records of a region repeat a few texts. */
function availabilityReader(): (value: Value) => Availability | null {
  const known = new Map<string, Availability | null>();
  return ({ text, marks, shape }) => {
    if (shape === Shape.NUMBER || text.length > LONGEST_NOTICE || marks & (Mark.hidden | Mark.heading | Mark.title))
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
function classAvailability(className = ''): Availability | null {
  if (!className.includes('stock') && !className.includes('sold')) return null;
  if (/(?:^|\s|--)(?:out-?of-?stock|sold-?out)(?:\s|$)/.test(className)) return 'out-of-stock';
  return /(?:^|\s|--)in-?stock(?:\s|$)/.test(className) ? 'in-stock' : null;
}

export function availabilitiesOf(
  { page, nodes, values, columns }: Table,
  { arePosts }: Roles,
  stated: readonly Stated[],
  arePriced: boolean,
): (Availability | null)[] {
  const read = availabilityReader();
  const areGoods =
    arePriced ||
    (!arePosts && columns.some(({ sample, label }) => sample.near & Mark.stock || /stock|availab/.test(label)));
  const shown = areGoods ? values.map((row) => row.filter((value) => read(value))) : [];
  // Some shop themes put a `Sold out` badge in every record, and leave it to the style sheet to hide.
  const isBadge = (value: Value): boolean =>
    read(value) === 'out-of-stock' && !(value.near & Mark.stock) && value.label === '';
  const isBlanket = shown.length > 3 && shown.every((row) => row.some(isBadge));
  return nodes.map(([first], record) => {
    const said = shown.at(record)?.find((value) => !(isBlanket && isBadge(value)));
    return (
      statedAvailability(stated[record].availability) ??
      (said && read(said)) ??
      classAvailability(attribute(page, first, 'class'))
    );
  });
}
