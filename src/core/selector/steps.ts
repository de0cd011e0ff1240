// The pieces of a CSS selector, each with the test that a browser would apply.

import { attribute, isElement, type Page } from '../dom/page.ts';

export interface SelectorStep {
  readonly css: string;
  readonly test: (node: number) => boolean;
}

const PLAIN_NAME = /^[a-zA-Z_][\w-]{0,60}$/;
/** Hashes from a build, such as `css-1x9z` and `Card_title__aB3dE`, and the ids of things, such as `post-1234`. */
const GENERATED =
  /^(?:css|sc|jsx|svelte|emotion)-|\d{3}|\d[a-zA-Z]+\d|[a-z]\d+[a-zA-Z]|[a-z][A-Z][a-z]?(?:[A-Z]|$)|__[\w-]{0,4}(?:\d|[A-Z]{2})[\w-]{0,4}$/;
/** Layout and state, which say nothing of what an element is. */
const UTILITY =
  /^(?:[a-z]{1,2}-|col\b|row$|flex|grid-cols|gap-|text-|bg-|border|rounded|clearfix|relative|block$|active|first|last|odd|even|has-|is-)/;
const MOST_CLASSES = 12;

export const both = (a: SelectorStep, b: SelectorStep): SelectorStep => ({
  css: a.css + b.css,
  test: (node) => a.test(node) && b.test(node),
});
export const not = ({ css, test }: SelectorStep): SelectorStep => ({
  css: `:not(${css})`,
  test: (node) => !test(node),
});

export const isGenerated = (name: string): boolean => GENERATED.test(name);

/** The classes that need no escaping, the most telling first. */
export function classesOf(page: Page, node: number): string[] {
  const names = attribute(page, node, 'class')?.split(/[ \t\n\f\r]+/, 2 * MOST_CLASSES) ?? [];
  const ranks: string[][] = [[], [], []];
  for (const name of names)
    if (PLAIN_NAME.test(name)) ranks[isGenerated(name) ? 2 : UTILITY.test(name) ? 1 : 0].push(name);
  return ranks[0].concat(ranks[1], ranks[2]).slice(0, MOST_CLASSES);
}

const isEdge = (classes: string, at: number): boolean =>
  at < 0 || at >= classes.length || ' \t\n\f\r'.includes(classes[at]);

export function classStep(page: Page, name: string): SelectorStep {
  return {
    css: `.${name}`,
    test: (node) => {
      const value = attribute(page, node, 'class') ?? '';
      if (value.length <= name.length) return value === name;
      for (let at = value.indexOf(name); at >= 0; at = value.indexOf(name, at + 1)) {
        if (isEdge(value, at - 1) && isEdge(value, at + name.length)) return true;
      }
      return false;
    },
  };
}

/** The tag that the nodes share, or `*`. */
export function tagStep(page: Page, nodes: readonly number[]): SelectorStep {
  const tag = page.name[nodes[0]];
  const isShared = /^[a-z][a-z\d-]*$/.test(tag) && nodes.every((node) => page.name[node] === tag);
  return isShared
    ? { css: tag, test: (node) => page.name[node] === tag }
    : { css: '*', test: (node) => node >= 0 && isElement(page, node) };
}

export function idStep(page: Page, node: number): SelectorStep | undefined {
  const id = attribute(page, node, 'id');
  return id && PLAIN_NAME.test(id) && !isGenerated(id)
    ? { css: `#${id}`, test: (other) => attribute(page, other, 'id') === id }
    : undefined;
}

export const attributeStep = (page: Page, name: string): SelectorStep | undefined =>
  /^[a-z][a-z\d-]*$/.test(name) && !isGenerated(name) && !/^data-v-/.test(name)
    ? { css: `[${name}]`, test: (node) => attribute(page, node, name) !== undefined }
    : undefined;

export function hasChildStep(page: Page, child: SelectorStep): SelectorStep {
  return {
    css: `:has(> ${child.css})`,
    test: (node) => {
      for (let at = node + 1; at < page.end[node]; at = page.end[at]) if (child.test(at)) return true;
      return false;
    },
  };
}

/** Each element's place among its parent's elements, from either end, counted from 1 and once a parent. */
export class Places {
  private readonly page: Page;
  private readonly fromStart = new Map<number, number>();
  private readonly counts = new Map<number, number>();

  constructor(page: Page) {
    this.page = page;
  }

  of(node: number): number {
    const { page } = this;
    const parent = page.parent[node];
    if (parent < 0) return 1;
    if (!this.counts.has(parent)) {
      let count = 0;
      for (let at = parent + 1; at < page.end[parent]; at = page.end[at])
        if (isElement(page, at)) this.fromStart.set(at, ++count);
      this.counts.set(parent, count);
    }
    return this.fromStart.get(node) as number;
  }

  fromEnd(node: number): number {
    return -this.of(node) + (this.counts.get(this.page.parent[node]) ?? 1) + 1;
  }
}
