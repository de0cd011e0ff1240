import { LEXICON } from '../../lexicon/lexicon.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import type { StructuredData, Table, TableCell } from '../../table/table.ts';
import { Shape } from '../../text/shape.ts';
import { anyOf } from '../../text/words.ts';
import type { Availability } from '../../types.ts';

const OUT = LEXICON.pattern('soldout.phrases');
const IN = LEXICON.pattern('stock.phrases');
const AVAILABLE = LEXICON.pattern('available.phrases');
const [PRE_ORDER, BACK_ORDER] = [LEXICON.pattern('preOrder.phrases'), LEXICON.pattern('backOrder.phrases')];
const ONLY_LEFT = /^(?:only )?[1-9]\d* left$/i;
/** `No longer in stock`, `0 in stock` and `In stock: 0`. */
const NEGATION = new RegExp(
  `(?:^|\\s)(?:${anyOf(LEXICON.list('denial.words'))}|\\w+n['’]t|0)(?:\\s|$)|(?:^|est )plus (?:en|disp)|\\(0\\)`,
  'i',
);
/** `In stock no minimum order` negates something else. */
const AFTERTHOUGHT = /(?<=stock) no \S.*/i;
const COUNT_IN_STOCK = /^(\d+) (?:stock|(?:lager)?bestand)$|^(?:stock|(?:lager)?bestand): ?(\d+)$/i;
const NOT_YET = LEXICON.pattern('notYet.phrases');
const NEARLY = LEXICON.pattern('nearly.phrases');
const LONGEST_NOTICE = 60;
const MOST_KNOWN = 500;

/** From schema.org's `ItemAvailability`. */
export function structuredAvailability(structured: string | undefined): Availability | null {
  if (structured === undefined) return null;
  if (/(?:InStock|LimitedAvailability|OnlineOnly|InStoreOnly)$/i.test(structured)) return 'in-stock';
  if (/(?:PreOrder|PreSale)$/i.test(structured)) return 'pre-order';
  if (/BackOrder$/i.test(structured)) return 'back-order';
  return /(?:OutOfStock|SoldOut|Discontinued)$/i.test(structured) ? 'out-of-stock' : null;
}

/** `Pre-order sold out` and `No backorders` offer nothing. */
function orderIn(text: string): Availability | null {
  const order = PRE_ORDER.test(text) ? 'pre-order' : BACK_ORDER.test(text) ? 'back-order' : null;
  return order && !NEGATION.test(text) && !(order === 'pre-order' && OUT.test(text)) ? order : null;
}

export function saidBy(clause: string): Availability | null {
  if (OUT.test(clause)) return NEARLY.test(clause) ? 'in-stock' : 'out-of-stock';
  const count = COUNT_IN_STOCK.exec(clause)?.slice(1).join('');
  if (count) return Number(count) > 0 ? 'in-stock' : 'out-of-stock';
  const isAvailable = AVAILABLE.test(clause);
  if (!isAvailable && !IN.test(clause)) return ONLY_LEFT.test(clause) ? 'in-stock' : null;
  if (NEGATION.test(clause.replace(AFTERTHOUGHT, ''))) return 'out-of-stock';
  // `Available in three colours` says nothing of stock.
  return NOT_YET.test(clause) || (!IN.test(clause) && clause.includes(' ')) ? null : 'in-stock';
}

/** What a text's first telling clause says. */
export const noticeIn = (text: string): Availability | null =>
  orderIn(text) ??
  text
    .split(/[,;.!|·(](?!0)| [-–—] /)
    .map((clause) => saidBy(clause.trim()))
    .find(Boolean) ??
  null;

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
      said = noticeIn(text);
      if (known.size < MOST_KNOWN) known.set(text, said);
    }
    return said;
  };
}

/** WooCommerce and its like put `instock` or `outofstock` on the record. */
function classAvailability(className: string): Availability | null {
  if (!/stock|sold|order/.test(className)) return null;
  const order = /(?:^|\s|--)(?:on-?)?(pre|back)-?order(?:\s|$)/.exec(className)?.[1];
  if (order) return order === 'pre' ? 'pre-order' : 'back-order';
  if (/(?:^|\s|--)(?:out-?of-?stock|sold-?out)(?:\s|$)/.test(className)) return 'out-of-stock';
  return /(?:^|\s|--)in-?stock(?:\s|$)/.test(className) ? 'in-stock' : null;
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
    return (
      (said && read(said)) ?? structuredAvailability(structured[record].availability) ?? classAvailability(className)
    );
  });
}
