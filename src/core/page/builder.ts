// A parse5 tree adapter that links integers in place of objects, and refuses a page as it outgrows the limits.
import { html, type Token, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { type Limits, tooDeep, tooManyNodes, tooMuchRepeated } from './limits.ts';
import { COMMENT, TEXT } from './page.ts';

type N = number;
export type Handles = TreeAdapterTypeMap<N, N, N, N, N, N, N, N, N, N>;

/** parse5 tests nodes for truth, so handle 0 stands for no node. */
export const NIL = 0;
/** Shared, so never added to. */
export const NO_ATTRIBUTES: Token.Attribute[] = [];
const CONTAINER = '#container';
/** This much of a repeated attribute costs later stages about what a node does. */
const CHARACTERS_A_NODE = 100;

export class Builder implements TreeAdapter<Handles> {
  readonly name: string[] = [''];
  readonly data: string[] = [''];
  readonly attributes: Token.Attribute[][] = [NO_ATTRIBUTES];
  readonly namespace: html.NS[] = [html.NS.HTML];
  readonly parent: number[] = [NIL];
  readonly first: number[] = [NIL];
  readonly next: number[] = [NIL];
  private readonly last: number[] = [NIL];
  private readonly previous: number[] = [NIL];
  private readonly templateContent = new Map<N, N>();
  private readonly adoptedNames = new Map<N, Set<string>>();
  private readonly limits: Limits;
  private mode: html.DOCUMENT_MODE = html.DOCUMENT_MODE.NO_QUIRKS;
  private openElements = 0;
  private repeated = 0;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  private create(name: string, data: string, attributes: Token.Attribute[], namespace: html.NS): N {
    const node = this.name.length;
    // Handles 0 and 1 are NIL and the document.
    if (node - 2 >= this.limits.maxNodes) throw tooManyNodes(this.limits);
    this.name.push(name);
    this.data.push(data);
    this.attributes.push(attributes);
    this.namespace.push(namespace);
    this.parent.push(NIL);
    this.first.push(NIL);
    this.last.push(NIL);
    this.next.push(NIL);
    this.previous.push(NIL);
    return node;
  }

  private link(parent: N, node: N, previous: N, next: N): void {
    this.parent[node] = parent;
    this.join(parent, previous, node);
    this.join(parent, node, next);
  }

  private join(parent: N, left: N, right: N): void {
    if (left === NIL) this.first[parent] = right;
    else this.next[left] = right;
    if (right === NIL) this.last[parent] = left;
    else this.previous[right] = left;
  }

  private addText(parent: N, text: string, previous: N, next: N): void {
    if (this.name[previous] === TEXT) this.data[previous] += text;
    else this.link(parent, this.createTextNode(text), previous, next);
  }

  /** `<p><b class="…">` and many a `<p>x` after it: each gets the attributes again, at no cost in source. */
  countRepeated(attributes: Token.Attribute[]): void {
    for (const { name, value } of attributes) this.repeated += 1 + (name.length + value.length) / CHARACTERS_A_NODE;
    if (this.repeated > this.limits.maxNodes) throw tooMuchRepeated();
  }

  onItemPush(): void {
    if (++this.openElements > this.limits.maxDepth) throw tooDeep(this.limits);
  }

  onItemPop(): void {
    this.openElements--;
  }

  createDocument(): N {
    return this.create(CONTAINER, '', NO_ATTRIBUTES, html.NS.HTML);
  }

  createDocumentFragment(): N {
    return this.createDocument();
  }

  createElement(name: string, namespace: html.NS, attributes: Token.Attribute[]): N {
    return this.create(name, '', attributes, namespace);
  }

  createCommentNode(data: string): N {
    return this.create(COMMENT, data, NO_ATTRIBUTES, html.NS.HTML);
  }

  createTextNode(data: string): N {
    return this.create(TEXT, data, NO_ATTRIBUTES, html.NS.HTML);
  }

  appendChild(parent: N, node: N): void {
    this.link(parent, node, this.last[parent], NIL);
  }

  insertBefore(parent: N, node: N, reference: N): void {
    this.link(parent, node, this.previous[reference], reference);
  }

  insertText(parent: N, text: string): void {
    this.addText(parent, text, this.last[parent], NIL);
  }

  insertTextBefore(parent: N, text: string, reference: N): void {
    this.addText(parent, text, this.previous[reference], reference);
  }

  detachNode(node: N): void {
    if (this.parent[node] === NIL) return;
    this.join(this.parent[node], this.previous[node], this.next[node]);
    this.parent[node] = NIL;
  }

  /** A repeated `<html>` or `<body>` tag adds its new attributes. The names are kept, or many such tags are quadratic. */
  adoptAttributes(recipient: N, attributes: Token.Attribute[]): void {
    if (this.attributes[recipient] === NO_ATTRIBUTES) this.attributes[recipient] = [];
    const own = this.attributes[recipient];
    const names = this.adoptedNames.get(recipient) ?? new Set(own.map(({ name }) => name));
    this.adoptedNames.set(recipient, names);
    for (const added of attributes) {
      if (!names.has(added.name)) own.push(added);
      names.add(added.name);
    }
  }

  setTemplateContent(template: N, content: N): void {
    this.templateContent.set(template, content);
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
    return this.first[node] || null;
  }

  getChildNodes(node: N): N[] {
    const found: N[] = [];
    for (let child = this.first[node]; child !== NIL; child = this.next[child]) found.push(child);
    return found;
  }

  getParentNode(node: N): N | null {
    return this.parent[node] || null;
  }

  getAttrList(element: N): Token.Attribute[] {
    return this.attributes[element];
  }

  getTagName(element: N): string {
    return this.name[element];
  }

  getNamespaceURI(element: N): html.NS {
    return this.namespace[element];
  }

  getTextNodeContent(node: N): string {
    return this.data[node];
  }

  getCommentNodeContent(node: N): string {
    return this.data[node];
  }

  isTextNode(node: N): node is N {
    return this.name[node] === TEXT;
  }

  isCommentNode(node: N): node is N {
    return this.name[node] === COMMENT;
  }

  isElementNode(node: N): node is N {
    return !this.name[node].startsWith('#');
  }

  // The doctype and source positions are not kept.
  isDocumentTypeNode(_node: N): _node is N {
    return false;
  }
  setDocumentType(): void {}
  getDocumentTypeNodeName(): string {
    return '';
  }
  getDocumentTypeNodePublicId(): string {
    return '';
  }
  getDocumentTypeNodeSystemId(): string {
    return '';
  }
  setNodeSourceCodeLocation(): void {}
  updateNodeSourceCodeLocation(): void {}
  getNodeSourceCodeLocation(): null {
    return null;
  }
}
