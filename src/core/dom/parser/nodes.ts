// A tree that can be rearranged while it is parsed. A node is an integer handle, and its links lie in one typed array.
import type { Token } from 'parse5';
import { type Limits, tooManyNodes } from '../limits.ts';

/** parse5 tests nodes for gold labels, so handle 0 stands for no node. */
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

export class LinkedNodes {
  /** The handles given out so far. */
  count = 1;
  readonly name: string[];
  /** An element's attributes, or the characters of a text or comment. */
  readonly content: (Token.Attribute[] | string)[];
  readonly limits: Limits;
  private fields: Int32Array;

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

  protected create(name: string, content: Token.Attribute[] | string, namespace: number): number {
    const node = this.count++;
    if (node === this.name.length) this.grow();
    this.name[node] = name;
    this.content[node] = content;
    this.fields[node * FIELDS + NAMESPACE] = namespace;
    return node;
  }

  protected link(parent: number, node: number, previous: number, next: number): void {
    this.fields[node * FIELDS + PARENT] = parent;
    this.join(parent, previous, node);
    this.join(parent, node, next);
  }

  protected unlink(node: number): void {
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
}
