// Cuts a record into cells: runs of text that belong together.

import { compact } from '../collections.ts';
import { isElement, type Page, ROOT, TEXT } from '../dom/page.ts';
import { visibleText } from '../dom/text.ts';
import { mix } from '../hashing.ts';
import { anyWord } from '../lexicon/lexicon.ts';
import { FieldKeyword } from '../table/keywords.ts';
import type { LinkReader, RecordLink, Span, TableCell, TableColumn } from '../table/table.ts';
import { findPrices, hasPrice, isCurrencySign } from '../text/prices.ts';
import { hasWords, Shape, shapeOf } from '../text/shape.ts';
import { tidy, trimmed } from '../text/words.ts';
import { carriesOn, nextShown, type RecordReader } from './record-reader.ts';
import { type DomTemplateNode, Holds, startsLine } from './template-nodes.ts';

/** An element whose children are being cut. */
interface Frame {
  readonly record: number;
  readonly holder: number;
  readonly templateNode: DomTemplateNode;
  readonly to: number;
  readonly place: number;
  readonly link: RecordLink | undefined;
  readonly gridColumn: number;
  next: number;
  elements: number;
}

const LONGEST_LABEL = 32;
/** Longer items of a list get a line each. */
const LONGEST_ITEM = 60;
const LONGEST_HEADLINE = 100;
const SHORTEST_SENTENCE = 60;
const SENTENCE_GOES_ON = /^(?:[a-zß-ÿа-я]+[\s,.]|[,.)](?:\s|$)|['’]s\b)/;
const OWN_CELL =
  FieldKeyword.price |
  FieldKeyword.struck |
  FieldKeyword.date |
  FieldKeyword.author |
  FieldKeyword.title |
  FieldKeyword.hidden |
  FieldKeyword.button;
const OPENS_ASIDE = /^\s*\([a-z][^()]{0,30}$/i;
const CONJUNCTION = new RegExp(`^\\s*${anyWord('and.phrases')}\\s*$`);

export const isLabelLike = (text: string): boolean =>
  text.length <= LONGEST_LABEL && (text.endsWith(':') || text.endsWith('：')) && !text.includes('\n');

function endsInColon({ page }: RecordReader, node: number): boolean {
  const data = page.data[page.end[node] - 1];
  return (data.includes(':') || data.includes('：')) && isLabelLike(data.trim());
}

/** `(redirect from <a>CPU</a>)` */
const isInAside = ({ page }: RecordReader, node: number, to: number): boolean =>
  page.end[node] < to && page.data[page.end[node]].startsWith(')') && OPENS_ASIDE.test(page.data[node - 1]);

/** Whether the node is text, or markup inside a cell. `before` is the length of the text before it on its line. */
function isInCell(reader: RecordReader, node: number, to: number, before: number): boolean {
  const { page, holds } = reader;
  if (page.name[node] === TEXT) return true;
  if (holds[node] & Holds.BREAK) return false;
  const { isInCell, isFixed, keywords } = reader.nodeOf(node);
  if (before > 0 && !isInCell && isInAside(reader, node, to)) return true;
  if (isInCell || isFixed || keywords & OWN_CELL) return isInCell;
  // A link in a sentence, whatever the other links of its template node do.
  const next = nextShown(reader, node, to);
  const after = next < to ? page.data[next].trim() : '';
  return before + after.length >= SHORTEST_SENTENCE && SENTENCE_GOES_ON.test(after);
}

function isInFreeText(reader: RecordReader, node: number): boolean {
  if (reader.page.name[node] === TEXT) return true;
  const { isFixed, keywords } = reader.nodeOf(node);
  return !isFixed && (keywords & FieldKeyword.aside) === 0;
}

/** A short line of its own, which at the start of a record is its title and no part of the free text below. */
function isHeadline(reader: RecordReader, node: number): boolean {
  const { page, holds } = reader;
  if (page.name[node] === TEXT || reader.lengthOf(node) > LONGEST_HEADLINE) return false;
  return (holds[node] & Holds.BREAK) !== 0 || page.name[page.end[node]] === 'br';
}

/** The end of the free text that starts here. */
function freeTextEnd(reader: RecordReader, from: number, to: number): number {
  const { page, holds } = reader;
  let end = from;
  for (let node = from; node < to; node = page.end[node]) {
    if ((holds[node] & Holds.TEXT) === 0) continue;
    if (!isInFreeText(reader, node)) break;
    end = page.end[node];
  }
  return end;
}

/** The end of the text and the markup inside it that start here. A label stands alone, except in `<a><b>Dune:</b> Part Two</a>`. */
function phraseEnd(reader: RecordReader, from: number, { to, holder, templateNode }: Frame): number {
  const { page, holds } = reader;
  let end = page.end[from];
  const mayLabel = end < to && (reader.keywords[holder] & (FieldKeyword.link | FieldKeyword.heading)) === 0;
  if (end >= to || (mayLabel && endsInColon(reader, from))) return end;
  let length = page.data[from].trim().length;
  for (let node = nextShown(reader, from, to); node < to; node = nextShown(reader, node, to)) {
    if (page.name[node] === 'br') {
      node = nextShown(reader, node, to);
      const isText = node < to && (holds[node] & Holds.BREAK) === 0;
      if (!isText || !(templateNode.wraps || carriesOn(reader, length, node))) break;
      length = 0;
    }
    if (!isInCell(reader, node, to, length) || (mayLabel && endsInColon(reader, node))) break;
    length += page.data[node].trim().length;
    end = page.end[node];
  }
  return end;
}

/** The neighbours of one template node that start here. */
function listItems(reader: RecordReader, from: number, to: number): number[] {
  const { page, holds } = reader;
  const items: number[] = [];
  for (let node = from; node < to; node = page.end[node]) {
    if ((holds[node] & Holds.TEXT) === 0) continue;
    if (page.name[node] === TEXT) {
      if (hasWords(page.data[node]) && !CONJUNCTION.test(page.data[node])) break;
    } else if (reader.nodeOf(node) === reader.nodeOf(from)) items.push(node);
    else break;
  }
  return items;
}

function textOf({ page }: RecordReader, from: number, to: number): string {
  if (to === from + 1) return tidy(page.data[from]);
  const nodes: number[] = [];
  for (let node = from; node < to; node = page.end[node]) nodes.push(node);
  const text = visibleText(page, nodes);
  return withRaisedCents(page, nodes, text) ?? text;
}

function listText({ page }: RecordReader, items: readonly number[]): string {
  const texts = items.map((item) => trimmed(visibleText(page, [item]))).filter(hasWords);
  return texts.join(texts.some((text) => text.length > LONGEST_ITEM) ? '\n' : ', ');
}

/** Adds the text between two nodes to a record's cells. */
function add(reader: RecordReader, cells: DomCell[], frame: Frame, from: number, to: number, items?: number[]): void {
  const text = items ? listText(reader, items) : textOf(reader, from, to);
  if (!hasWords(text)) return;
  const last = cells.at(-1);
  const price = last && !items ? joinedPrice(reader.page, last, from, text) : undefined;
  if (last && price) {
    Object.assign(last, { to, text: price, shape: shapeOf(price) });
    joinRange(reader.page, cells);
    return;
  }
  const { record, holder, templateNode, link, gridColumn } = frame;
  // After another amount, a dash may make a range.
  const mayBeRange = last?.shape === Shape.MONEY && last.gridColumn === gridColumn;
  const own = (mayBeRange ? undefined : withMinus(reader.page, from, text)) ?? trimmed(text);
  cells.push({
    record,
    from,
    to,
    holder,
    templateNode,
    place: mix(frame.place, templateNode.isInCell ? 0 : frame.elements),
    link,
    gridColumn,
    keywords: reader.keywords[holder],
    nearKeywords: reader.nearKeywords[holder],
    isList: items !== undefined && items.length > 1,
    text: own,
    shape: shapeOf(own),
    label: '',
    before: '',
    after: '',
  });
  joinRange(reader.page, cells);
}

function enter(reader: RecordReader, frame: Frame, node: number, linkAt: LinkReader): Frame {
  return {
    record: frame.record,
    holder: node,
    templateNode: reader.nodeOf(node),
    to: reader.page.end[node],
    place: mix(frame.place, frame.elements),
    link: reader.page.name[node] === 'a' ? linkAt(node) : frame.link,
    gridColumn: reader.column[node] || frame.gridColumn,
    next: node + 1,
    elements: 0,
  };
}

export function cellsOf(reader: RecordReader, record: number, spans: readonly Span[], linkAt: LinkReader): DomCell[] {
  const { page, holds } = reader;
  const cells: DomCell[] = [];
  for (const { from, to } of spans) {
    if (from === to) continue;
    const holder = page.parent[from];
    const link = page.name[holder] === 'a' ? linkAt(holder) : undefined;
    const open: Frame[] = [
      { record, holder, templateNode: reader.root, to, place: 0, link, gridColumn: 0, next: from, elements: 0 },
    ];
    while (open.length > 0) {
      const frame = open[open.length - 1];
      const node = frame.next;
      if (node >= frame.to) {
        open.pop();
        continue;
      }
      frame.next = page.end[node];
      if ((holds[node] & Holds.TEXT) === 0) {
        if (isElement(page, node)) frame.elements++;
      } else if (
        frame.templateNode.isFreeText &&
        isInFreeText(reader, node) &&
        !(cells.length === 0 && isHeadline(reader, node))
      ) {
        frame.next = freeTextEnd(reader, node, frame.to);
        add(reader, cells, frame, node, frame.next);
      } else if (isInCell(reader, node, frame.to, 0)) {
        frame.next = phraseEnd(reader, node, frame);
        add(reader, cells, frame, node, frame.next);
      } else if (reader.nodeOf(node).repeats) {
        const items = listItems(reader, node, frame.to);
        frame.next = page.end[items[items.length - 1]];
        add(reader, cells, enter(reader, frame, node, linkAt), node, frame.next, items);
      } else {
        frame.elements++;
        open.push(enter(reader, frame, node, linkAt));
      }
    }
  }
  return compact(cells);
}

/** It covers the page nodes of its span. Taking labels and joining pieces change it while its region is aligned. */
export interface DomCell extends TableCell {
  /** The element that it stands in, and that element's template node. */
  readonly holder: number;
  readonly templateNode: DomTemplateNode;
  /** A hash of its place among its holder's children, and its ancestors' places, empty elements counted. */
  readonly place: number;
  to: number;
  text: string;
  shape: number;
  label: string;
  before: string;
  after: string;
}

export type DomColumn = TableColumn<DomCell>;

// Shops set the sign, the units and the cents of one price in elements of their own.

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
function withRaisedCents(page: Page, nodes: readonly number[], text: string): string | undefined {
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
function withMinus(page: Page, from: number, text: string): string | undefined {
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
function joinedPrice(page: Page, last: DomCell, from: number, text: string): string | undefined {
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
function joinRange(page: Page, cells: DomCell[]): void {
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
