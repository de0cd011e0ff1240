// Cuts a record into values: runs of text that belong together.
import { compact } from '../../compact.ts';
import { isElement, NONE, TEXT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { mix } from '../../hashing.ts';

import { hasWords, shapeOf } from '../../text/shape.ts';
import { tidy, trimmed } from '../../text/words.ts';
import { carriesOn, nextShown } from './census.ts';
import { Holds, type Kind } from './kinds.ts';
import { Mark } from './marks.ts';
import { joinedPrice, joinRange, withRaisedCents } from './split-prices.ts';
import type { Stretch, Template } from './template.ts';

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
  readonly record: number;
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
/** Longer items of a list get a line each. */
const LONGEST_ITEM = 60;
const LONGEST_HEADLINE = 100;
const SHORTEST_SENTENCE = 60;
const SENTENCE_GOES_ON = /^(?:[a-zß-ÿа-я]+[\s,.]|[,.)](?:\s|$)|['’]s\b)/;
const OWN_VALUE = Mark.price | Mark.struck | Mark.date | Mark.author | Mark.title | Mark.hidden | Mark.button;
const OPENS_ASIDE = /^\s*\([a-z][^()]{0,30}$/i;
const CONJUNCTION = /^\s*(?:and|und|et|y|e|&)\s*$/;

export const isLabelLike = (text: string): boolean =>
  text.length <= LONGEST_LABEL && (text.endsWith(':') || text.endsWith('：')) && !text.includes('\n');

function endsInColon({ page }: Template, node: number): boolean {
  const data = page.data[page.end[node] - 1];
  return (data.includes(':') || data.includes('：')) && isLabelLike(data.trim());
}

/** `(redirect from <a>CPU</a>)` */
const isInAside = ({ page }: Template, node: number, to: number): boolean =>
  page.end[node] < to && page.data[page.end[node]].startsWith(')') && OPENS_ASIDE.test(page.data[node - 1]);

/** Whether the node is text, or markup inside a value. `before` is the length of the text before it on its line. */
function isSoft(template: Template, node: number, to: number, before: number): boolean {
  const { page, holds } = template;
  if (page.name[node] === TEXT) return true;
  if (holds[node] & Holds.BREAK) return false;
  const { soft, fixture, marks } = template.kindOf(node);
  if (before > 0 && !soft && isInAside(template, node, to)) return true;
  if (soft || fixture || marks & OWN_VALUE) return soft;
  // A link in a sentence, whatever the other links of its kind do.
  const next = nextShown(template, node, to);
  const after = next < to ? page.data[next].trim() : '';
  return before + after.length >= SHORTEST_SENTENCE && SENTENCE_GOES_ON.test(after);
}

function flows(template: Template, node: number): boolean {
  if (template.page.name[node] === TEXT) return true;
  const { fixture, marks } = template.kindOf(node);
  return !fixture && (marks & Mark.aside) === 0;
}

/** A short line of its own, which at the start of a record is its title and no part of the free text below. */
function isHeadline(template: Template, node: number): boolean {
  const { page, holds } = template;
  if (page.name[node] === TEXT || template.lengthOf(node) > LONGEST_HEADLINE) return false;
  return (holds[node] & Holds.BREAK) !== 0 || page.name[page.end[node]] === 'br';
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
function phraseEnd(template: Template, from: number, { to, holder, kind }: Frame): number {
  const { page, holds } = template;
  let end = page.end[from];
  const mayLabel = end < to && (template.marks[holder] & (Mark.link | Mark.heading)) === 0;
  if (end >= to || (mayLabel && endsInColon(template, from))) return end;
  let length = page.data[from].trim().length;
  for (let node = nextShown(template, from, to); node < to; node = nextShown(template, node, to)) {
    if (page.name[node] === 'br') {
      node = nextShown(template, node, to);
      const isText = node < to && (holds[node] & Holds.BREAK) === 0;
      if (!isText || !(kind.wraps || carriesOn(template, length, node))) break;
      length = 0;
    }
    if (!isSoft(template, node, to, length) || (mayLabel && endsInColon(template, node))) break;
    length += page.data[node].trim().length;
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

function textOf({ page }: Template, from: number, to: number): string {
  if (to === from + 1) return tidy(page.data[from]);
  const nodes: number[] = [];
  for (let node = from; node < to; node = page.end[node]) nodes.push(node);
  const text = visibleText(page, nodes);
  return withRaisedCents(page, nodes, text) ?? text;
}

function listText({ page }: Template, items: readonly number[]): string {
  const texts = items.map((item) => trimmed(visibleText(page, [item]))).filter(hasWords);
  return texts.join(texts.some((text) => text.length > LONGEST_ITEM) ? '\n' : ', ');
}

/** Adds the text between two nodes to a record's values. */
function add(template: Template, values: Value[], frame: Frame, from: number, to: number, items?: number[]): void {
  const text = items ? listText(template, items) : textOf(template, from, to);
  if (!hasWords(text)) return;
  const last = values.at(-1);
  const price = last && !items ? joinedPrice(template.page, last, from, text) : undefined;
  if (last && price) {
    Object.assign(last, { to, text: price, shape: shapeOf(price) });
    joinRange(template.page, values);
    return;
  }
  const { record, holder, kind, link, cell } = frame;
  const own = trimmed(text);
  values.push({
    record,
    from,
    to,
    holder,
    kind,
    place: mix(frame.place, kind.soft ? 0 : frame.elements),
    link,
    cell,
    marks: template.marks[holder],
    near: template.near[holder],
    isList: items !== undefined && items.length > 1,
    text: own,
    shape: shapeOf(own),
    label: '',
    before: '',
    after: '',
  });
  joinRange(template.page, values);
}

function enter(template: Template, frame: Frame, node: number): Frame {
  return {
    record: frame.record,
    holder: node,
    kind: template.kindOf(node),
    to: template.page.end[node],
    place: mix(frame.place, frame.elements),
    link: template.page.name[node] === 'a' ? node : frame.link,
    cell: template.column[node] || frame.cell,
    next: node + 1,
    elements: 0,
  };
}

export function valuesOf(template: Template, record: number, stretches: readonly Stretch[]): Value[] {
  const { page, holds } = template;
  const values: Value[] = [];
  for (const { from, to } of stretches) {
    if (from === to) continue;
    const holder = page.parent[from];
    const link = page.name[holder] === 'a' ? holder : NONE;
    const open: Frame[] = [
      { record, holder, kind: template.root, to, place: 0, link, cell: 0, next: from, elements: 0 },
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
      } else if (frame.kind.flowing && flows(template, node) && !(values.length === 0 && isHeadline(template, node))) {
        frame.next = flowEnd(template, node, frame.to);
        add(template, values, frame, node, frame.next);
      } else if (isSoft(template, node, frame.to, 0)) {
        frame.next = phraseEnd(template, node, frame);
        add(template, values, frame, node, frame.next);
      } else if (template.kindOf(node).repeats) {
        const items = listItems(template, node, frame.to);
        frame.next = page.end[items[items.length - 1]];
        add(template, values, enter(template, frame, node), node, frame.next, items);
      } else {
        frame.elements++;
        open.push(enter(template, frame, node));
      }
    }
  }
  return compact(values);
}
