// Builds an untrusted page in the frame, node by node, from the service's tree. No markup is parsed here, and what
// could run, navigate or open a connection is left out. The frame's sandbox and policy forbid the same a second time.
import { COMMENT, type Page, ROOT, TEXT } from '../../core/dom/page.ts';
import { resourceOf } from './remote.ts';

const HTML = 'http://www.w3.org/1999/xhtml';
const FOREIGN = new Map([
  ['svg', 'http://www.w3.org/2000/svg'],
  ['math', 'http://www.w3.org/1998/Math/MathML'],
]);

const words = (list: string): Set<string> => new Set(list.split(' '));

/** Left out with all that they hold. SVG's `set` and `animate` can give an attribute back. */
const DROPPED = words(
  `${COMMENT} script noscript template meta base iframe frame frameset fencedframe embed audio source track set animate`,
);
/** Drawn as a plain box. A form's controls would also hide its methods from our script. */
const BOXED = words('form object');
/** A `name` could hide the document's methods from our script. */
const DROPPED_ATTRIBUTES = words(
  'href src srcset imagesrcset ping action formaction attributionsrc rel as target referrerpolicy crossorigin integrity autofocus name',
);

const PLACEHOLDER = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" style="background:#8882"/>',
)}`;
/** Many pages hide themselves until a script has run. */
const OUR_STYLE = `
  html, body { visibility: visible !important; opacity: 1 !important; scrollbar-width: none !important; }
  * { scroll-behavior: auto !important; scroll-snap-type: none !important; }`;
/** Without its style sheets, one icon or one missing picture fills the view. */
const STYLE_WITHOUT_REMOTE = `
  :where(html) { font-family: sans-serif; }
  :where(svg:not([width], [height])) { width: 1em; height: 1em; }
  :where(img[src="${PLACEHOLDER}"]) { max-width: 160px; max-height: 100px; }`;

export interface Drawing {
  /** By node of the tree. What was left out has none. */
  readonly nodes: readonly (Node | undefined)[];
  readonly indexOf: ReadonlyMap<Node, number>;
}

/** How the user wants a page drawn. */
export interface DrawOptions {
  /** Whether remote styles and pictures are asked for. */
  readonly remote: boolean;
  /** Whether the page's own styles are left out, and what it hides is shown. */
  readonly plain: boolean;
}

function emptyElement(target: Document, tree: Page, node: number, parent: Element | undefined): Element {
  const name = tree.name[node];
  const namespace = tree.foreign[node] === 1 ? (FOREIGN.get(name) ?? parent?.namespaceURI ?? HTML) : HTML;
  if (BOXED.has(name)) return target.createElement('div');
  // Any other name is refused, or has a prefix: `x:script` would be a script.
  return /^[a-z][\w.-]*$/i.test(name) ? target.createElementNS(namespace, name) : target.createElement('span');
}

function elementFor(target: Document, tree: Page, node: number, parent: Element | undefined): Element {
  const made = emptyElement(target, tree, node, parent);
  for (const { name, value } of tree.attributes[node]) {
    const isLocalReference = name === 'href' && value.startsWith('#') && made.localName === 'use';
    const isHarmless = /^(?!on)[a-z][\w.-]*$/i.test(name) && !DROPPED_ATTRIBUTES.has(name);
    if (isHarmless || isLocalReference) made.setAttribute(name, value);
    // It still looks like a link.
    else if (name === 'href' && made.localName === 'a') made.setAttribute(name, 'about:blank');
  }
  return made;
}

/** The only addresses that the drawing keeps, apart from those in CSS. */
function addResource(made: Element, address: string | undefined, remote: boolean): void {
  const shown = remote || address?.startsWith('data:') ? address : undefined;
  if (made.localName === 'img') made.setAttribute('src', shown ?? PLACEHOLDER);
  else if (shown !== undefined) Object.assign(made, { rel: 'stylesheet', href: shown });
}

function makePlain(made: Element): void {
  for (const name of ['style', 'hidden', 'popover']) made.removeAttribute(name);
  if (made.localName === 'details') made.setAttribute('open', '');
}

export function draw(target: Document, tree: Page, base: string, { remote, plain }: DrawOptions): Drawing {
  // Addresses resolve as they are set, so the base comes first.
  const baseElement = Object.assign(target.createElement('base'), { href: base });
  target.head.append(baseElement);

  const nodes: (Node | undefined)[] = new Array(tree.size);
  const indexOf = new Map<Node, number>();
  for (let node = ROOT; node < tree.size; node = nodes[node] ? node + 1 : tree.end[node]) {
    const name = tree.name[node];
    if (DROPPED.has(name) || (plain && (name === 'style' || name === 'link'))) continue;
    const parent = nodes[tree.parent[node]] as Element | undefined;
    let made: Node;
    if (name === TEXT) made = target.createTextNode(tree.data[node]);
    else {
      made = elementFor(target, tree, node, parent);
      if (name === 'img' || name === 'link') addResource(made as Element, resourceOf(tree, node), remote);
      if (plain) makePlain(made as Element);
    }
    parent?.append(made);
    nodes[node] = made;
    indexOf.set(made, node);
  }

  const root = nodes[ROOT] as Element;
  const style = Object.assign(target.createElement('style'), {
    textContent: OUR_STYLE + (remote && !plain ? '' : STYLE_WITHOUT_REMOTE),
  });
  (root.querySelector('head') ?? root).prepend(baseElement.cloneNode(), style);
  target.documentElement.replaceWith(root);
  return { nodes, indexOf };
}
