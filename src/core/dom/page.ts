// The tree that a browser with scripting builds, flattened. A node is its index in document order,
// so a subtree is the range `node` to `end[node]` and no walk needs recursion.

export interface Attribute {
  readonly name: string;
  readonly value: string;
  /** On SVG and MathML elements, the `xlink` of `xlink:href`. */
  readonly prefix?: string;
}

export const TEXT = '#text';
export const COMMENT = '#comment';
/** The `html` element. */
export const ROOT = 0;
export const NONE = -1;

export interface Page {
  readonly size: number;
  /** An element's tag name, or `TEXT` or `COMMENT`. */
  readonly name: readonly string[];
  /** `NONE` for the root. */
  readonly parent: Int32Array;
  /** One past the last descendant. It is the next sibling, where there is one. */
  readonly end: Int32Array;
  /** The characters of a text node. */
  readonly data: readonly string[];
  readonly attributes: readonly (readonly Attribute[])[];
  /** 1 for SVG and MathML elements. */
  readonly foreign: Uint8Array;
  /** Where some nodes were moved to their place on the screen: the tree that paths name, and each node's index in it. */
  readonly served?: { readonly page: Page; readonly nodes: readonly number[] };
}

/** Anything stored in document order with subtree ends: a page, or its content tree. */
export interface Tree {
  readonly parent: Int32Array;
  readonly end: Int32Array;
}

export function isElement(page: Page, node: number): boolean {
  const name = page.name[node];
  return name !== TEXT && name !== COMMENT;
}

export function attribute(page: Page, node: number, name: string): string | undefined {
  const attributes = page.attributes[node];
  for (let i = 0; i < attributes.length; i++) if (attributes[i].name === name) return attributes[i].value;
  return undefined;
}

export const isButtonInput = (page: Page, input: number): boolean =>
  /^(?:submit|button|image|reset)$/i.test(attribute(page, input, 'type') ?? '');

export function children(tree: Tree, node: number): number[] {
  const found: number[] = [];
  for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) found.push(child);
  return found;
}

export const childElements = (page: Page, node: number): number[] =>
  children(page, node).filter((child) => isElement(page, child));

/** Whether `node` is `ancestor` or lies under it. */
export function contains(tree: Tree, ancestor: number, node: number): boolean {
  return ancestor <= node && node < tree.end[ancestor];
}

/** The lowest node that contains both. */
export function commonAncestor(tree: Tree, a: number, b: number): number {
  let ancestor = a;
  while (!contains(tree, ancestor, b)) ancestor = tree.parent[ancestor];
  return ancestor;
}
