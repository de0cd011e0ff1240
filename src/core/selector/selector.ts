// A CSS selector for a region's records. It starts from all that their tag matches, and adds steps until no rival is
// left, so it is checked against the whole page as it is built.
import { attribute, childElements, commonAncestor, contains, isElement, type Page, ROOT } from '../dom/page.ts';
import type { Region } from '../segment/region.ts';

/** A piece of a CSS selector, with the test that a browser would apply. */
interface SelectorStep {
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

const both = (a: SelectorStep, b: SelectorStep): SelectorStep => ({
  css: a.css + b.css,
  test: (node) => a.test(node) && b.test(node),
});
const not = ({ css, test }: SelectorStep): SelectorStep => ({
  css: `:not(${css})`,
  test: (node) => !test(node),
});

const isGenerated = (name: string): boolean => GENERATED.test(name);

/** The classes that need no escaping, the most telling first. */
function classesOf(page: Page, node: number): string[] {
  const names = attribute(page, node, 'class')?.split(/[ \t\n\f\r]+/, 2 * MOST_CLASSES) ?? [];
  const ranks: string[][] = [[], [], []];
  for (const name of names)
    if (PLAIN_NAME.test(name)) ranks[isGenerated(name) ? 2 : UTILITY.test(name) ? 1 : 0].push(name);
  return ranks[0].concat(ranks[1], ranks[2]).slice(0, MOST_CLASSES);
}

const isEdge = (classes: string, at: number): boolean =>
  at < 0 || at >= classes.length || ' \t\n\f\r'.includes(classes[at]);

function classStep(page: Page, name: string): SelectorStep {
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
function tagStep(page: Page, nodes: readonly number[]): SelectorStep {
  const tag = page.name[nodes[0]];
  const isShared = /^[a-z][a-z\d-]*$/.test(tag) && nodes.every((node) => page.name[node] === tag);
  return isShared
    ? { css: tag, test: (node) => page.name[node] === tag }
    : { css: '*', test: (node) => node >= 0 && isElement(page, node) };
}

function idStep(page: Page, node: number): SelectorStep | undefined {
  const id = attribute(page, node, 'id');
  return id && PLAIN_NAME.test(id) && !isGenerated(id)
    ? { css: `#${id}`, test: (other) => attribute(page, other, 'id') === id }
    : undefined;
}

const attributeStep = (page: Page, name: string): SelectorStep | undefined =>
  /^[a-z][a-z\d-]*$/.test(name) && !isGenerated(name) && !/^data-v-/.test(name)
    ? { css: `[${name}]`, test: (node) => attribute(page, node, name) !== undefined }
    : undefined;

const hasChildStep = (page: Page, { css, test }: SelectorStep): SelectorStep => ({
  css: `:has(> ${css})`,
  test: (node) => childElements(page, node).some(test),
});

/** An element's place among its parent's elements, from either end, counted from 1. */
type Places = (node: number) => { readonly first: number; readonly last: number };

function placesIn(page: Page): Places {
  const known = new Map([[ROOT, { first: 1, last: 1 }]]);
  return (node) => {
    const siblings = known.has(node) ? [] : childElements(page, page.parent[node]);
    for (const [i, sibling] of siblings.entries()) known.set(sibling, { first: i + 1, last: siblings.length - i });
    return known.get(node) as ReturnType<Places>;
  };
}

const MOST_LEVELS = 6;
const MOST_ANCHORS = 8;
/** Past this many steps, a short selector is worth more than one without places. */
const MOST_NAMES = 2;
const MOST_EXCEPTIONS = 4;

/** What a selector matches so far, beside the records. */
interface Search {
  readonly page: Page;
  readonly places: Places;
  readonly records: readonly number[];
  /** The lowest element above all the records. */
  readonly top: number;
  rivals: number[];
}

/** The nodes' tag, with the best class that they all have. */
function describe(page: Page, nodes: readonly number[]): SelectorStep {
  const tag = tagStep(page, nodes);
  const name = classesOf(page, nodes[0]).find((name) => nodes.every(classStep(page, name).test));
  return name && !isGenerated(name) ? both(tag, classStep(page, name)) : tag;
}

/** Steps that may tell the records from this rival, the most lasting first. */
function* distinctions({ page, places, records }: Search, rival: number): Generator<SelectorStep | undefined> {
  const [first] = records;
  const [own, other] = [classesOf(page, first), classesOf(page, rival)];
  for (const name of own) if (!isGenerated(name)) yield classStep(page, name);
  for (const name of other) if (!isGenerated(name)) yield not(classStep(page, name));
  for (const { name } of page.attributes[first].slice(0, 12)) yield attributeStep(page, name);
  const inside = (node: number): number[] => childElements(page, node).slice(0, 6);
  for (const child of inside(first)) yield hasChildStep(page, describe(page, [child]));
  for (const child of inside(rival)) yield not(hasChildStep(page, describe(page, [child])));
  const start = records.reduce((least, node) => Math.min(least, places(node).first), Number.POSITIVE_INFINITY);
  yield { css: `:nth-child(n+${start})`, test: (node) => places(node).first >= start };
  const end = records.reduce((least, node) => Math.min(least, places(node).last), Number.POSITIVE_INFINITY);
  yield { css: `:nth-last-child(n+${end})`, test: (node) => places(node).last >= end };
  const period = records.length > 1 ? places(records[1]).first - start : 0;
  if (period > 1)
    yield {
      css: `:nth-child(${period}n+${start})`,
      test: (node) => places(node).first >= start && (places(node).first - start) % period === 0,
    };
  for (const name of own) yield classStep(page, name);
  yield not({ css: `:nth-child(${places(rival).first})`, test: (node) => places(node).first === places(rival).first });
}

/** Narrows the last step until nothing else under `top` matches. */
function excludeNeighbours(search: Search): string | undefined {
  let css = '';
  for (let count = 0; ; count++) {
    const rival = search.rivals.find((node) => contains(search.page, search.top, node));
    if (rival === undefined) return css;
    if (count === MOST_EXCEPTIONS) return undefined;
    let found: SelectorStep | undefined;
    for (const step of distinctions(search, rival)) {
      if (!step || step.test(rival) || !search.records.every(step.test)) continue;
      found = step;
      break;
    }
    if (!found) return undefined;
    css += found.css;
    search.rivals = search.rivals.filter(found.test);
  }
}

/** The steps from just under `top` down to the records' parents, or undefined where they lie at different depths. */
function levelsOf({ page, records, top }: Search): SelectorStep[] | undefined {
  const steps: SelectorStep[] = [];
  for (let nodes = records; steps.length < MOST_LEVELS; ) {
    nodes = [...new Set(nodes.map((node) => page.parent[node]))];
    if (nodes.includes(top)) return nodes.length === 1 ? steps : undefined;
    steps.unshift(describe(page, nodes));
  }
  return undefined;
}

/** Whether the node's ancestors pass the steps, the last step being its parent's. */
function hangsFrom(page: Page, node: number, steps: readonly SelectorStep[]): boolean {
  let at = node;
  for (let i = steps.length - 1; i >= 0; i--) {
    at = page.parent[at];
    if (at < 0 || !steps[i].test(at)) return false;
  }
  return true;
}

/** The nodes, which are in document order, that lie under an element that passes the step. */
function under(page: Page, { test }: SelectorStep, nodes: readonly number[]): number[] {
  let [at, coveredUntil] = [ROOT, 0];
  return nodes.filter((node) => {
    // Only an ancestor can cover the node, so any subtree that ends before it is stepped over.
    while (at < node && coveredUntil <= node) {
      if (page.end[at] > node && test(at)) coveredUntil = page.end[at];
      at = page.end[at] > node ? at + 1 : page.end[at];
    }
    return node < coveredUntil;
  });
}

const nameOf = (page: Page, node: number): SelectorStep => idStep(page, node) ?? describe(page, [node]);

/** The fewest steps above `top` that leave no rival, with a place only where the name does not do as well. */
function pathAbove({ page, places, top }: Search, rivalTops: readonly number[]): string {
  const steps: string[] = [];
  let rivals = rivalTops;
  for (let at = top; ; at = page.parent[at]) {
    if (at === ROOT) return [':root', ...steps.reverse()].join(' > ');
    const { css, test } = nameOf(page, at);
    rivals = rivals.filter(test);
    const isTwin = (rival: number): boolean => rival !== at && page.parent[rival] === page.parent[at];
    const needsPlace =
      rivals.some(isTwin) ||
      (steps.length >= MOST_NAMES && rivals.some((rival) => places(rival).first !== places(at).first));
    if (needsPlace) rivals = rivals.filter((rival) => places(rival).first === places(at).first);
    steps.push(needsPlace ? `${css}:nth-child(${places(at).first})` : css);
    rivals = [...new Set(rivals.map((rival) => page.parent[rival]))].filter((rival) => rival >= ROOT);
    if (rivals.length === 0) return steps.reverse().join(' > ');
  }
}

/** The elements that stand to a rival as `top` does to the records: `depth` steps above it, or else any number. */
function topsOf({ page, rivals }: Search, depth: number | undefined): number[] {
  const tops = new Set<number>();
  for (const rival of rivals) {
    let at = page.parent[rival];
    if (depth === undefined) for (; at >= ROOT && !tops.has(at); at = page.parent[at]) tops.add(at);
    else {
      for (let i = 0; i < depth; i++) at = page.parent[at];
      tops.add(at);
    }
  }
  return [...tops];
}

function isInTemplate(page: Page, node: number): boolean {
  let at = node;
  while (at > ROOT && page.name[at] !== 'template') at = page.parent[at];
  return at > ROOT;
}

/**
 * For the tree as it was served. Null where a record is several nodes or bare text, where no selector reaches it, as in
 * a shadow root, or where nothing tells the records from their neighbours.
 */
export function selectorOf(shown: Page, region: Region): string | null {
  if (region.records.some(({ nodes }) => nodes.length > 1 || !isElement(shown, nodes[0]))) return null;
  const { served } = shown;
  const page = served?.page ?? shown;
  const records = region.records.map(({ nodes: [node] }) => served?.nodes[node] ?? node).sort((a, b) => a - b);
  if (served && records.some((node) => isInTemplate(page, node))) return null;
  const top = commonAncestor(page, page.parent[records[0]], records[records.length - 1]);
  const own = describe(page, records);
  const tag = own.css[0] === '*' ? undefined : page.name[records[0]];
  const search: Search = { page, places: placesIn(page), records, top, rivals: [] };
  for (let node = ROOT, next = 0; node < page.size; node++) {
    if (node === records[next]) next++;
    else if ((tag === undefined || page.name[node] === tag) && own.test(node)) search.rivals.push(node);
  }
  const levels = levelsOf(search);
  const name = nameOf(page, top);
  if (search.rivals.length === 0 && own.css.includes('.') && (levels?.length !== 0 || !/[#.]/.test(name.css)))
    return own.css;
  search.rivals = levels
    ? search.rivals.filter((node) => hangsFrom(page, node, [name, ...levels]))
    : under(page, name, search.rivals);
  const narrowing = excludeNeighbours(search);
  if (narrowing === undefined) return null;
  const below = `${levels ? ['', ...levels.map(({ css }) => css), ''].join(' > ') : ' '}${own.css}${narrowing}`;
  if (search.rivals.length === 0) return name.css + below;
  for (let at = page.parent[top], tries = 0; at > ROOT && tries < MOST_ANCHORS; at = page.parent[at]) {
    const anchor = nameOf(page, at);
    if (!/[#.]|^main$/.test(anchor.css)) continue;
    tries++;
    if (under(page, anchor, search.rivals).length === 0) return `${anchor.css} ${name.css}${below}`;
  }
  return pathAbove(search, topsOf(search, levels?.length)) + below;
}
