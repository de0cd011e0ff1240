import { availabilityCoded, availabilityIn, availabilityStated, LONGEST_NOTICE } from '../../lexicon/stock.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import type { StructuredData, Table, TableCell } from '../../table/table.ts';
import { Shape } from '../../text/shape.ts';
import type { Availability } from '../../types.ts';

const MOST_KNOWN = 500;

/** Remembers each answer, since the records of a region repeat a few texts. */
function availabilityReader(): (cell: TableCell) => Availability | null {
  const known = new Map<string, Availability | null>();
  return ({ text: value, label, keywords, shape }) => {
    const text = shape === Shape.NUMBER && label ? `${value} ${label}` : value;
    if (
      (shape === Shape.NUMBER && !label) ||
      text.length > LONGEST_NOTICE ||
      keywords & (FieldKeyword.hidden | FieldKeyword.heading | FieldKeyword.title)
    )
      return null;
    let said = known.get(text);
    if (said === undefined) {
      said = availabilityIn(text);
      if (known.size < MOST_KNOWN) known.set(text, said);
    }
    return said;
  };
}

/** WooCommerce and its like put `instock` or `outofstock` on the record. */
function classAvailability(className: string): Availability | null {
  const names = /stock|sold|order/.test(className) ? className.split(/\s|--/) : [];
  // A longer name, such as `hide-when-sold-out`, says something else.
  return availabilityCoded(
    names.filter((name) => /^(?:on|pre|back|in|out|sold)[a-z-]*(?:stock|out|order)$/.test(name)).join(' '),
  );
}

export function availabilitiesOf(
  { records, columns, isData }: Table,
  structured: readonly StructuredData[],
  arePosts: boolean,
  arePriced: boolean,
): (Availability | null)[] {
  const read = availabilityReader();
  const areGoods =
    arePriced ||
    (!arePosts &&
      columns.some(({ typical, label }) => typical.nearKeywords & FieldKeyword.stock || /stock|availab/.test(label)));
  const shown = areGoods && !isData ? records.map(({ cells }) => cells.filter((cell) => read(cell))) : [];
  // Some shop themes put a `Sold out` badge in every record, and leave it to the style sheet to hide.
  const isBadge = (cell: TableCell): boolean =>
    read(cell) === 'out-of-stock' && !(cell.nearKeywords & FieldKeyword.stock) && cell.label === '';
  const isBlanket = shown.length > 3 && shown.every((row) => row.some(isBadge));
  return records.map(({ className }, record) => {
    const said = shown.at(record)?.find((cell) => !(isBlanket && isBadge(cell)));
    return (said && read(said)) ?? availabilityStated(structured[record].availability) ?? classAvailability(className);
  });
}
