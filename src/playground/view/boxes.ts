// Where nodes are on the screen.

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

const hasArea = ({ width, height }: DOMRect): boolean => width > 0 && height > 0;

/** Undefined for a node that takes no room. */
export function boxOf(node: Node | undefined): Box | undefined {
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

export function boxAround(boxes: readonly (Box | undefined)[]): Box | undefined {
  return boxes.reduce((all, box) => {
    if (all === undefined || box === undefined) return all ?? box;
    return {
      left: Math.min(all.left, box.left),
      top: Math.min(all.top, box.top),
      right: Math.max(all.right, box.right),
      bottom: Math.max(all.bottom, box.bottom),
    };
  }, undefined);
}

export const isWithin = (box: Box | undefined, x: number, y: number): boolean =>
  box !== undefined && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** The elements from this one up that scroll by themselves, innermost first. */
export function scrollersAbove(start: Element | null | undefined): Element[] {
  const scrollers: Element[] = [];
  for (let at = start; at?.parentElement; at = at.parentElement) {
    const overflows = at.scrollHeight > at.clientHeight || at.scrollWidth > at.clientWidth;
    const isPage = at === at.ownerDocument.scrollingElement;
    if (overflows && !isPage && /auto|scroll/.test(getComputedStyle(at).overflow)) scrollers.push(at);
  }
  return scrollers;
}
