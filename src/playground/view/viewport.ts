// The frame that holds the page, behind a pane of our own. The pane takes every pointer, key and scroll, so the page
// gets no event at all. Positions that leave this file are in the pane's pixels, from its top left corner.
import { attribute, NONE, type Page } from '../../core/dom/page.ts';
import { byId, element } from '../dom.ts';
import type { RecordNodes } from '../list.ts';
import type { OpenPage } from '../source.ts';
import { type Drawing, type DrawOptions, draw } from './draw.ts';
import { allowedOrigins, baseOf } from './remote.ts';

/** A page is laid out at least this wide, and scaled down to fit. */
const DESKTOP_WIDTH = 920;
/** In a pane narrower than this, a page that was made for phones is laid out as on one. */
const PHONE_WIDTH = 480;
const REVEAL_MARGIN = 48;

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

const hasArea = ({ width, height }: DOMRect): boolean => width > 0 && height > 0;

/** In the frame's pixels. Undefined for a node that takes no room. */
function ownBoxOf(node: Node | undefined): Box | undefined {
  if (!node?.ownerDocument) return undefined;
  // The frame has classes of its own, so `instanceof` would not do.
  const own = node.nodeType === Node.ELEMENT_NODE ? (node as Element).getBoundingClientRect() : undefined;
  if (own && hasArea(own)) return own;
  // Text has no box, and nor has an element whose children float.
  if (own && !node.hasChildNodes()) return undefined;
  const range = rangeIn(node.ownerDocument);
  range.selectNodeContents(node);
  const inner = range.getBoundingClientRect();
  return hasArea(inner) ? inner : undefined;
}

/** A document keeps every range up to date for as long as it lives, so each has only one. */
const ranges = new WeakMap<Document, Range>();

function rangeIn(owner: Document): Range {
  const range = ranges.get(owner) ?? owner.createRange();
  ranges.set(owner, range);
  return range;
}

export const isWithin = (box: Box | undefined, x: number, y: number): boolean =>
  box !== undefined && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** The elements from this one up that scroll by themselves, innermost first. */
function scrollersAbove(start: Element | null | undefined): Element[] {
  const scrollers: Element[] = [];
  for (let at = start; at?.parentElement; at = at.parentElement) {
    const overflows = at.scrollHeight > at.clientHeight || at.scrollWidth > at.clientWidth;
    const isPage = at === at.ownerDocument.scrollingElement;
    if (overflows && !isPage && /auto|scroll/.test(getComputedStyle(at).overflow)) scrollers.push(at);
  }
  return scrollers;
}

const isMadeForPhones = (tree: Page): boolean =>
  tree.name.some((name, node) => name === 'meta' && attribute(tree, node, 'name') === 'viewport');

/** How far to scroll to bring a stretch into a view of this length. The start of a long one wins. */
function shiftToShow(start: number, end: number, length: number): number {
  if (start >= 0 && end <= length) return 0;
  return start < 0 ? start - REVEAL_MARGIN : Math.min(start - REVEAL_MARGIN, end + REVEAL_MARGIN - length);
}

export const pane = byId('figure', 'viewport');
const extent = byId('div', 'viewport-extent');
const opening = byId('div', 'viewport-window');
const sizes = new ResizeObserver(() => fit());
let frame: HTMLIFrameElement | undefined;
let drawing: Drawing | undefined;
/** Ends the wait for a frame that is removed before it loads. */
let onClear: ((none?: unknown) => void) | undefined;
let forPhones = false;
let scale = 1;

/** The pane gets this event when the page has moved under it. */
const onMove = (): unknown => pane.dispatchEvent(new Event('pagemove'));

pane.addEventListener('scroll', () => follow());
pane.addEventListener('wheel', (event) => scrollWithin(event), { passive: false });

/** A policy cannot be loosened, so each drawing gets a new frame. */
export async function show({ tree, address, quirks }: OpenPage, options: DrawOptions): Promise<void> {
  const base = baseOf(tree, address);
  const origins = options.remote ? allowedOrigins(tree, base, new URL(location.href)) : [];
  const query = new URLSearchParams({ mode: quirks ? 'quirks' : 'standards', origins: origins.join(' ') });
  const own = element('iframe', { title: 'The page', tabIndex: -1, ariaHidden: 'true' });
  own.sandbox.add('allow-same-origin');
  own.src = `playground/frame?${query}`;
  clear();
  frame = own;
  opening.prepend(own);
  await new Promise((resolve) => {
    own.addEventListener('load', resolve);
    onClear = resolve;
  });
  if (frame !== own) return;

  const target = own.contentDocument;
  if (target?.contentType !== 'text/html') throw new Error('The frame for the page did not load. Try again.');
  forPhones = isMadeForPhones(tree);
  fit();
  drawing = draw(target, tree, base, options);
  // Styles and pictures that arrive later change its size.
  for (const watched of [pane, target.documentElement, target.body]) if (watched) sizes.observe(watched);
  fit();
}

export function clear(): void {
  onClear?.();
  sizes.disconnect();
  frame?.remove();
  frame = drawing = undefined;
  extent.style.cssText = '';
}

/** False for a node that was left out, such as a `noscript`. */
export function has(node: number): boolean {
  return drawing?.nodes[node] !== undefined;
}

/** Undefined for nodes that take no room, or that were left out. */
export function boxOf(nodes: RecordNodes): Box | undefined {
  const boxes = nodes.flatMap((node) => ownBoxOf(drawing?.nodes[node]) ?? []);
  if (boxes.length === 0) return undefined;
  const edge = (side: keyof Box, outer: typeof Math.min): number =>
    scale * boxes.reduce((most, box) => outer(most, box[side]), boxes[0][side]);
  const { min, max } = Math;
  return { left: edge('left', min), top: edge('top', min), right: edge('right', max), bottom: edge('bottom', max) };
}

export function isInView(box: Box | undefined): box is Box {
  const { clientWidth, clientHeight } = pane;
  return box !== undefined && box.bottom > 0 && box.top < clientHeight && box.right > 0 && box.left < clientWidth;
}

export function pointOf({ clientX, clientY }: MouseEvent): [x: number, y: number] {
  const { left, top } = opening.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** The text under the pointer, or else the element, or else `NONE`. */
export function nodeAt(event: MouseEvent): number {
  const [x, y] = pointOf(event).map((length) => length / scale);
  const hit = frame?.contentDocument?.elementFromPoint(x, y);
  if (!hit) return NONE;
  const text = [...hit.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && isWithin(ownBoxOf(node), x, y));
  return drawing?.indexOf.get(text ?? hit) ?? NONE;
}

/** Scrolls the page, and nothing around it, until the nodes are in view. */
export function reveal(nodes: RecordNodes): void {
  const first = drawing?.nodes[nodes[0]];
  for (const scroller of scrollersAbove(first?.parentElement)) {
    const [inner, outer] = [ownBoxOf(first), scroller.getBoundingClientRect()];
    if (inner === undefined) break;
    scroller.scrollBy(
      shiftToShow(inner.left - outer.left, inner.right - outer.left, outer.width),
      shiftToShow(inner.top - outer.top, inner.bottom - outer.top, outer.height),
    );
  }
  const box = boxOf(nodes);
  if (box === undefined) return;
  const { clientWidth, clientHeight } = pane;
  pane.scrollBy(shiftToShow(box.left, box.right, clientWidth), shiftToShow(box.top, box.bottom, clientHeight));
  follow();
}

function fit(): void {
  const { clientWidth: width, clientHeight: height } = pane;
  if (frame === undefined || width === 0) return;
  scale = forPhones && width < PHONE_WIDTH ? 1 : Math.min(1, width / DESKTOP_WIDTH);
  const resize = ({ style }: HTMLElement, x: number, y: number): unknown =>
    Object.assign(style, { width: `${x}px`, height: `${y}px` });
  resize(opening, width, height);
  resize(frame, width / scale, height / scale);
  frame.style.scale = String(scale);
  const page = frame.contentDocument?.scrollingElement ?? frame.contentDocument?.documentElement;
  if (page) resize(extent, Math.floor(page.scrollWidth * scale), Math.floor(page.scrollHeight * scale));
  follow();
}

function follow(): void {
  frame?.contentWindow?.scrollTo(pane.scrollLeft / scale, pane.scrollTop / scale);
  onMove();
}

/** Some pages keep their list in a box that scrolls by itself. */
function scrollWithin(event: WheelEvent): void {
  for (const scroller of scrollersAbove(drawing?.nodes[nodeAt(event)]?.parentElement)) {
    const { scrollLeft, scrollTop } = scroller;
    scroller.scrollBy(event.deltaX, event.deltaY);
    if (scroller.scrollLeft === scrollLeft && scroller.scrollTop === scrollTop) continue;
    event.preventDefault();
    onMove();
    return;
  }
}
