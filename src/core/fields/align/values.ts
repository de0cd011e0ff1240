// Cuts a record into values: runs of text that belong together.
import { mix } from '../../outline/hashing.ts';
import { NONE, TEXT } from '../../page/page.ts';
import { visibleText } from '../../page/text.ts';
import { isCurrencySign } from '../text/prices.ts';
import { hasWords, shapeOf } from '../text/shape.ts';
import { tidy } from '../text/words.ts';
import type { Kind } from './kinds.ts';
import { Mark } from './marks.ts';
import { Holds, type Stretch, type Template } from './template.ts';

export interface Value {
  readonly record: number;
  /** It covers the page nodes from `from` up to `to`. */
  readonly from: number;
  to: number;
  /** The element that it stands in, and that element's kind. */
  readonly holder: number;
  readonly kind: Kind;
  /** A hash of its place among its holder's children, and its ancestors' places, empty elements counted. */
  readonly place: number;
  /** The link that it stands in, or `NONE`. */
  readonly link: number;
  /** Its column in a table, or 0. */
  readonly cell: number;
  readonly marks: number;
  readonly near: number;
  /** Several of a kind, such as tags. */
  readonly isList: boolean;
  text: string;
  shape: number;
  /** The `Weight` of `Weight: 100 g`. */
  label: string;
  /** The words that make a phrase with it, each with its space: the `by ` of `by <a>Ann</a>`. */
  before: string;
  after: string;
}

/** An element whose children are being cut. */
interface Frame {
  readonly holder: number;
  readonly kind: Kind;
  readonly to: number;
  readonly place: number;
  readonly link: number;
  readonly cell: number;
  next: number;
  elements: number;
}

const LONGEST_LABEL = 32;
const CENTS = /^[.,]?\d\d(?![\d%.,])/;
const CONJUNCTION = /^\s*(?:and|und|et|y|e|&)\s*$/;

export const isLabelLike = (text: string): boolean =>
  text.length <= LONGEST_LABEL && (text.endsWith(':') || text.endsWith('：'));

function endsInColon({ page }: Template, node: number): boolean {
  const data = page.data[page.end[node] - 1];
  return (data.includes(':') || data.includes('：')) && isLabelLike(data.trim());
}

function isSoft(template: Template, node: number): boolean {
  return (
    template.page.name[node] === TEXT || (template.kindOf(node).soft && (template.holds[node] & Holds.BREAK) === 0)
  );
}

function flows(template: Template, node: number): boolean {
  if (template.page.name[node] === TEXT) return true;
  const { fixture, marks } = template.kindOf(node);
  return !fixture && (marks & Mark.aside) === 0;
}

/** The end of the free text that starts here. */
function flowEnd(template: Template, from: number, to: number): number {
  const { page, holds } = template;
  let end = from;
  for (let node = from; node < to; node = page.end[node]) {
    if ((holds[node] & Holds.TEXT) === 0) continue;
    if (!flows(template, node)) break;
    end = page.end[node];
  }
  return end;
}

/** The end of the text and soft markup that start here. A label stands alone, except in `<a><b>Dune:</b> Part Two</a>`. */
function phraseEnd(template: Template, from: number, { to, holder }: Frame): number {
  const { page, holds } = template;
  let end = page.end[from];
  const mayLabel = end < to && (template.marks[holder] & (Mark.link | Mark.heading)) === 0;
  if (mayLabel && endsInColon(template, from)) return end;
  for (let node = end; node < to && (holds[node] & Holds.BREAK) === 0; node = page.end[node]) {
    if ((holds[node] & Holds.TEXT) === 0) continue;
    if (!isSoft(template, node) || (mayLabel && endsInColon(template, node))) break;
    end = page.end[node];
  }
  return end;
}

/** The neighbours of one kind that start here. */
function listItems(template: Template, from: number, to: number): number[] {
  const { page, holds } = template;
  const items: number[] = [];
  for (let node = from; node < to; node = page.end[node]) {
    if ((holds[node] & Holds.TEXT) === 0) continue;
    if (page.name[node] === TEXT) {
      if (hasWords(page.data[node]) && !CONJUNCTION.test(page.data[node])) break;
    } else if (template.kindOf(node) === template.kindOf(from)) items.push(node);
    else break;
  }
  return items;
}

/** `11` and `99` as `11.99`, and `1.299` and `99` as `1.299,99`. */
function withCents(whole: string, cents: string): string {
  return /\d$/.test(whole) && /^\d/.test(cents) ? whole + (/\.\d{3}$/.test(whole) ? ',' : '.') + cents : whole + cents;
}

function textOf({ page }: Template, from: number, to: number): string {
  if (to === from + 1) return tidy(page.data[from]);
  const nodes: number[] = [];
  for (let node = from; node < to; node = page.end[node]) nodes.push(node);
  // `$11<sup>99</sup> /each`
  const cents = nodes.findIndex((node) => page.name[node] === 'sup' && /^\s*\d\d\s*$/.test(page.data[node + 1]));
  const text = visibleText(page, nodes);
  if (cents <= 0 || !/[$£€]/.test(text)) return text;
  return withCents(visibleText(page, nodes.slice(0, cents)), visibleText(page, nodes.slice(cents)));
}

/** `<span>$</span><span>19</span><span>97</span>`: adds the text to the value before, if they are pieces of one price. */
function joinPrice(template: Template, last: Value, from: number, text: string): boolean {
  const { page } = template;
  if (last.text.length > 16 || text.length > 16) return false;
  const sibling = page.parent[last.holder];
  if (page.name[last.holder] === 'td' ? from >= page.end[last.holder] : from >= page.end[page.parent[sibling]])
    return false;
  const gap = /\s$/.test(page.data[from - 1]) || /^\s/.test(page.data[from]) ? ' ' : '';
  const isPrice = /[$£€¥]/.test(last.text);
  if (isCurrencySign(last.text) && /^\d/.test(text)) last.text += text;
  else if (isCurrencySign(text) && /^[\d.,\s]+[-–]?$/.test(last.text)) last.text += gap + text;
  else if (CENTS.test(text) && /(?:^|[^\d.,])\d{1,4}(?:[.,]\d{3})*[.,]?$/.test(last.text)) {
    const alone = /^[.,]?\d\d(?: ?[€$*]| ?\/.*)?$/.test(text);
    if (!alone || !(isPrice || last.marks & Mark.price || (text.includes('€') && !/^\d\d €/.test(text)))) return false;
    if (isPrice && /[€$]/.test(text)) return false;
    last.text = withCents(last.text, text);
  } else return false;
  last.shape = shapeOf(last.text);
  return true;
}

export function valuesOf(template: Template, record: number, stretches: readonly Stretch[]): Value[] {
  const { page, holds } = template;
  const values: Value[] = [];
  const add = (
    { holder, kind, place, link, cell, elements }: Frame,
    from: number,
    to: number,
    text: string,
    isList = false,
  ): void => {
    if (!hasWords(text)) return;
    const last = values.at(-1);
    if (last && !isList && joinPrice(template, last, from, text)) last.to = to;
    else {
      const [marks, near] = [template.marks[holder], template.near[holder]];
      const shape = shapeOf(text);
      values.push({
        record,
        from,
        to,
        holder,
        kind,
        place: mix(place, kind.soft ? 0 : elements),
        link,
        cell,
        marks,
        near,
        isList,
        text,
        shape,
        label: '',
        before: '',
        after: '',
      });
    }
  };
  const enter = (frame: Frame, node: number): Frame => ({
    holder: node,
    kind: template.kindOf(node),
    to: page.end[node],
    place: mix(frame.place, frame.elements),
    link: page.name[node] === 'a' ? node : frame.link,
    cell: template.column[node] || frame.cell,
    next: node + 1,
    elements: 0,
  });
  for (const { from, to } of stretches) {
    if (from === to) continue;
    const holder = page.parent[from];
    const link = page.name[holder] === 'a' ? holder : NONE;
    const open: Frame[] = [{ holder, kind: template.root, to, place: 0, link, cell: 0, next: from, elements: 0 }];
    while (open.length > 0) {
      const frame = open[open.length - 1];
      const node = frame.next;
      if (node >= frame.to) {
        open.pop();
        continue;
      }
      frame.next = page.end[node];
      if ((holds[node] & Holds.TEXT) === 0) {
        if (page.name[node][0] !== '#') frame.elements++;
      } else if (frame.kind.flowing && flows(template, node)) {
        frame.next = flowEnd(template, node, frame.to);
        add(frame, node, frame.next, textOf(template, node, frame.next));
      } else if (isSoft(template, node)) {
        frame.next = phraseEnd(template, node, frame);
        add(frame, node, frame.next, textOf(template, node, frame.next));
      } else if (template.kindOf(node).repeats) {
        const items = listItems(template, node, frame.to);
        const texts = items.map((item) => visibleText(page, [item]).replace(/ ?[,;|]$/, '')).filter(hasWords);
        frame.next = page.end[items[items.length - 1]];
        add(
          enter(frame, node),
          node,
          frame.next,
          texts.join(texts.some((text) => text.length > 60) ? '\n' : ', '),
          true,
        );
      } else {
        frame.elements++;
        open.push(enter(frame, node));
      }
    }
  }
  return values;
}
