// A parse5 tree adapter that links integers in place of objects, and refuses a page as it outgrows the limits.
import { html, type Token, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { isShadowRoot } from '../compose.ts';
import { type Limits, tooDeep, tooManyNodes, tooMuchRepeated } from '../limits.ts';
import { COMMENT, TEXT } from '../page.ts';

/** parse5 takes a falsy node for none, so handle 0 stands for that. */
export const NIL = 0;
/** Handles 0 and 1 are NIL and the document. */
const RESERVED = 2;

const PARENT = 0;
const FIRST = 1;
const LAST = 2;
const PREVIOUS = 3;
const NEXT = 4;
const NAMESPACE = 5;
const FIELDS = 6;

type N = number;
export type Handles = TreeAdapterTypeMap<N, N, N, N, N, N, N, N, N, N>;

/** Shared, so never added to. */
export const NO_ATTRIBUTES: Token.Attribute[] = [];
const { HTML, MATHML, SVG } = html.NS;
const NAMESPACES = [HTML, MATHML, SVG];
export const IN_HTML = 0;
const CONTAINER = '#container';
/** This much of a repeated attribute costs later stages about what a node does. */
const REPEATED_CHARACTERS_A_NODE = 100;

/**
 * A tree that can be rearranged while it is parsed. A node is an integer handle, and its links lie in one typed array.
 * Of a `TreeAdapter` it has what the parser calls where source positions are not kept.
 */
export class Builder implements Partial<TreeAdapter<Handles>> {
  /** The handles given out so far. */
  count = 1;
  readonly name: string[];
  /** An element's attributes, or the characters of a text or comment. */
  readonly content: (Token.Attribute[] | string)[];
  readonly limits: Limits;
  private fields: Int32Array;
  private readonly templateContent = new Map<N, N>();
  private readonly adoptedNames = new Map<N, Set<string>>();
  private mode: html.DOCUMENT_MODE = html.DOCUMENT_MODE.NO_QUIRKS;
  private openElements = 0;
  private repeated = 0;

  constructor(limits: Limits, expectedNodes: number) {
    const capacity = RESERVED + Math.min(expectedNodes, limits.maxNodes);
    this.limits = limits;
    this.name = new Array(capacity);
    this.content = new Array(capacity);
    this.fields = new Int32Array(capacity * FIELDS);
    this.name[NIL] = '';
    this.content[NIL] = '';
  }

  parent(node: number): number {
    return this.fields[node * FIELDS + PARENT];
  }

  first(node: number): number {
    return this.fields[node * FIELDS + FIRST];
  }

  last(node: number): number {
    return this.fields[node * FIELDS + LAST];
  }

  previous(node: number): number {
    return this.fields[node * FIELDS + PREVIOUS];
  }

  next(node: number): number {
    return this.fields[node * FIELDS + NEXT];
  }

  namespace(node: number): number {
    return this.fields[node * FIELDS + NAMESPACE];
  }

  private create(name: string, content: Token.Attribute[] | string, namespace: number): number {
    const node = this.count++;
    if (node === this.name.length) this.grow();
    this.name[node] = name;
    this.content[node] = content;
    this.fields[node * FIELDS + NAMESPACE] = namespace;
    return node;
  }

  private link(parent: number, node: number, previous: number, next: number): void {
    this.fields[node * FIELDS + PARENT] = parent;
    this.join(parent, previous, node);
    this.join(parent, node, next);
  }

  detachNode(node: number): void {
    if (this.parent(node) === NIL) return;
    this.join(this.parent(node), this.previous(node), this.next(node));
    this.fields[node * FIELDS + PARENT] = NIL;
  }

  private join(parent: number, left: number, right: number): void {
    this.fields[left === NIL ? parent * FIELDS + FIRST : left * FIELDS + NEXT] = right;
    this.fields[right === NIL ? parent * FIELDS + LAST : right * FIELDS + PREVIOUS] = left;
  }

  private grow(): void {
    const capacity = Math.min(2 * this.name.length, RESERVED + this.limits.maxNodes);
    if (capacity === this.name.length) throw tooManyNodes(this.limits);
    const fields = new Int32Array(capacity * FIELDS);
    fields.set(this.fields);
    this.fields = fields;
    this.name.length = capacity;
    this.content.length = capacity;
  }

  private addText(parent: N, text: string, previous: N, next: N): void {
    if (this.name[previous] === TEXT) this.content[previous] = (this.content[previous] as string) + text;
    else this.link(parent, this.create(TEXT, text, IN_HTML), previous, next);
  }

  /** `<p><b class="…">` and many a `<p>x` after it: each gets the attributes again, at no cost in source. */
  countRepeated(attributes: Token.Attribute[]): void {
    for (const { name, value } of attributes)
      this.repeated += 1 + (name.length + value.length) / REPEATED_CHARACTERS_A_NODE;
    if (this.repeated > this.limits.maxNodes) throw tooMuchRepeated();
  }

  onItemPush(): void {
    if (++this.openElements > this.limits.maxDepth) throw tooDeep(this.limits);
  }

  onItemPop(): void {
    this.openElements--;
  }

  createDocument(): N {
    return this.create(CONTAINER, NO_ATTRIBUTES, IN_HTML);
  }

  createDocumentFragment(): N {
    return this.createDocument();
  }

  createElement(name: string, namespace: html.NS, attributes: Token.Attribute[]): N {
    return this.create(name, attributes, namespace === HTML ? IN_HTML : NAMESPACES.indexOf(namespace));
  }

  createCommentNode(data: string): N {
    return this.create(COMMENT, data, IN_HTML);
  }

  appendChild(parent: N, node: N): void {
    this.link(parent, node, this.last(parent), NIL);
  }

  insertBefore(parent: N, node: N, reference: N): void {
    this.link(parent, node, this.previous(reference), reference);
  }

  insertText(parent: N, text: string): void {
    this.addText(parent, text, this.last(parent), NIL);
  }

  insertTextBefore(parent: N, text: string, reference: N): void {
    this.addText(parent, text, this.previous(reference), reference);
  }

  /** A repeated `<html>` or `<body>` tag adds its new attributes. The names are kept, or many such tags are quadratic. */
  adoptAttributes(recipient: N, attributes: Token.Attribute[]): void {
    if (this.content[recipient] === NO_ATTRIBUTES) this.content[recipient] = [];
    const own = this.getAttrList(recipient);
    const names = this.adoptedNames.get(recipient) ?? new Set(own.map(({ name }) => name));
    this.adoptedNames.set(recipient, names);
    for (const added of attributes) {
      if (!names.has(added.name)) own.push(added);
      names.add(added.name);
    }
  }

  setTemplateContent(template: N, content: N): void {
    // A shadow root's nodes are shown, so they stay in the tree.
    this.templateContent.set(template, isShadowRoot(this.getAttrList(template)) ? template : content);
  }

  getTemplateContent(template: N): N {
    return this.templateContent.get(template) ?? NIL;
  }

  setDocumentMode(_document: N, mode: html.DOCUMENT_MODE): void {
    this.mode = mode;
  }

  getDocumentMode(): html.DOCUMENT_MODE {
    return this.mode;
  }

  getFirstChild(node: N): N | null {
    return this.first(node) || null;
  }

  getChildNodes(node: N): N[] {
    const found: N[] = [];
    for (let child = this.first(node); child !== NIL; child = this.next(child)) found.push(child);
    return found;
  }

  getParentNode(node: N): N | null {
    return this.parent(node) || null;
  }

  getAttrList(element: N): Token.Attribute[] {
    return this.content[element] as Token.Attribute[];
  }

  getTagName(element: N): string {
    return this.name[element];
  }

  getNamespaceURI(element: N): html.NS {
    return NAMESPACES[this.namespace(element)];
  }

  // The doctype and source positions are not kept.
  setDocumentType(): void {}

  getNodeSourceCodeLocation(): null {
    return null;
  }
}
