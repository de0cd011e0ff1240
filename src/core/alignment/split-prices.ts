// Shops set the sign, the units and the cents of one price in elements of their own.

import { type Page, ROOT, TEXT } from '../dom/page.ts';
import { visibleText } from '../dom/text.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { findPrices, hasPrice, isCurrencySign } from '../text/prices.ts';
import { Shape } from '../text/shape.ts';
import type { DomCell } from './dom-cell.ts';
import { startsLine } from './template-nodes.ts';

const SIGN = /[$£€¥]/;
const STARTS_WITH_CENTS = /^[.,]?\d\d(?: ?[€$*]| ?\/.*)?$/;
const ENDS_IN_UNITS = /(?:^|[$£€¥] ?|[A-Z]{3} )\d{1,4}(?:[., ]\d{3})*[.,]?$/;
const RANGE_WORD = /^(?:[-–—~〜]|to|bis|à)$/;
/** In nodes, between the ends of a range. */
const WIDEST_GAP = 8;
const LONGEST_PIECE = 16;

/** `11` and `99` as `11.99`, and `1.299` and `99` as `1.299,99`. */
function withCents(whole: string, cents: string): string {
  return /\d$/.test(whole) && /^\d/.test(cents) ? whole + (/\.\d{3}$/.test(whole) ? ',' : '.') + cents : whole + cents;
}

/** `$11<sup>99</sup> /each`. `text` is that of all the nodes. */
export function withRaisedCents(page: Page, nodes: readonly number[], text: string): string | undefined {
  const cents = nodes.findIndex((node) => page.name[node] === 'sup' && /^\s*\d\d\s*$/.test(page.data[node + 1]));
  if (cents <= 0 || !hasPrice(text)) return undefined;
  return withCents(visibleText(page, nodes.slice(0, cents)), visibleText(page, nodes.slice(cents)));
}

const isAmount = (text: string): boolean =>
  isCurrencySign(text) || findPrices(text).some(({ start, end }) => end - start === text.length);

/**
 * `<td>- $5</td>` and `<p>-<b>$5</b></p>`: a dash that starts a line on which an amount follows separates nothing, and is
 * a minus. `text` is that of the nodes at `from`. Gives the amount with its minus.
 */
export function withMinus(page: Page, from: number, text: string): string | undefined {
  if (text.length > LONGEST_PIECE || !/^[-–\d$£€¥]/.test(text)) return undefined;
  let lead = '';
  for (let node = from; !startsLine(page.name[node]) || page.end[node] <= from; node--) {
    if (from - node > WIDEST_GAP || node === ROOT || startsLine(page.name[node])) return undefined;
    if (node < from && page.name[node] === TEXT) lead = page.data[node] + lead;
  }
  const [, minus, amount] = /^\s*([-–])\s*(.+)$/.exec(lead + text) ?? [];
  return minus && text.endsWith(amount) && isAmount(amount) ? minus + amount : undefined;
}

/** `<li>13.44</li> <li>$<b>4</b></li>`: whether the sign at `from` starts a new line, on which a number follows. */
function leadsOwnAmount(page: Page, last: DomCell, from: number): boolean {
  let line = page.parent[from];
  while (line >= last.to && !startsLine(page.name[line])) line = page.parent[line];
  const end = Math.min(page.end[line], page.end[from] + WIDEST_GAP);
  return line >= last.to && /^\s*\d/.test(page.data.slice(page.end[from], end).join(''));
}

/** `<span>$</span><span>19</span><span>97</span>`: the cell with the text at `from` added, if they are one price. */
export function joinedPrice(page: Page, last: DomCell, from: number, text: string): string | undefined {
  if (last.text.length > LONGEST_PIECE || text.length > LONGEST_PIECE) return undefined;
  const reach = page.name[last.holder] === 'td' ? last.holder : page.parent[page.parent[last.holder]];
  if (from >= page.end[reach]) return undefined;
  if (last.text === '−' && !/\s/.test(page.data.slice(last.from, from).join('')) && isAmount(text))
    return last.text + text;
  const isNamed = (last.keywords & FieldKeyword.price) !== 0;
  if (/^\d/.test(text) && isCurrencySign(last.text.replace(/^[-−–]/, ''))) {
    // `PHP` and `945` may be a language and its stars.
    const isCode = /^[A-Z]{2,3}$/.test(last.text);
    return !isCode ? last.text + text : isNamed || /[.,]\d\d$/.test(text) ? `${last.text} ${text}` : undefined;
  }
  if (/^[\d.,\s]+[-–]?$/.test(last.text) && isCurrencySign(text)) {
    if (leadsOwnAmount(page, last, from)) return undefined;
    const isSpaced = /\s$/.test(page.data[from - 1]) || /^\s/.test(page.data[from]);
    return last.text + (isSpaced ? ' ' : '') + text;
  }
  if (!STARTS_WITH_CENTS.test(text) || !ENDS_IN_UNITS.test(last.text)) return undefined;
  const hasPoint = /^[.,]$/.test(page.data.slice(last.to, Math.min(from, last.to + WIDEST_GAP)).join(''));
  const fits = SIGN.test(last.text) ? !SIGN.test(text) : isNamed || hasPoint || /^[.,]\d\d ?€|^\d\d€/.test(text);
  return fits ? withCents(last.text, text) : undefined;
}

/** `<span>$10</span> – <span>$20</span>`: makes one cell of a range that ends a record's cells so far. */
export function joinRange(page: Page, cells: DomCell[]): void {
  const high = cells[cells.length - 1];
  if (!(high.shape & (Shape.MONEY | Shape.NUMBER)) || cells.length < 2) return;
  const at = cells.length - (cells.length > 2 && RANGE_WORD.test(cells[cells.length - 2].text) ? 3 : 2);
  const low = cells[at];
  if (low.shape !== Shape.MONEY) return;
  if (
    high.from - low.to > WIDEST_GAP ||
    low.gridColumn !== high.gridColumn ||
    (low.keywords ^ high.keywords) & FieldKeyword.struck
  )
    return;
  const [between] = page.data
    .slice(low.to, high.from + 1)
    .join('')
    .split(high.text[0], 1);
  // `$20 -$30` is a price and a discount.
  if (!RANGE_WORD.test(between.trim()) || /\s-$/.test(between)) return;
  const text = `${low.text} ${between.trim()} ${high.text}`;
  if (!findPrices(text).at(-1)?.high) return;
  Object.assign(low, { text, to: high.to });
  cells.length = at + 1;
}
