// Everything in a record that a column may be: the text of an element, a line or a cell, or an attribute. A value's
// features say how it is reached, in words that hold on every page of a template, and that model files store. They do
// not rest on alignment alone, which differs from page to page.
import { groupBy } from '../collections.ts';
import { attribute, children, isElement, type Page, ROOT, TEXT } from '../dom/page.ts';
import { BLOCK_TAGS, SILENT_TAGS } from '../dom/tags.ts';
import { visibleText } from '../dom/text.ts';
import { TYPED_KEYS, textOfTyped } from '../fields/readers.ts';
import type { RegionRows } from '../fields/rows.ts';
import type { DomTable } from '../sources/dom/dom-table.ts';
import { absolute } from '../text/addresses.ts';
import { Shape, shapeOf } from '../text/shape.ts';
import { keyOf, squashed, trimmed } from '../text/words.ts';

/** How many steps up from a node describe it. */
const REACH = 4;
const MOST_CLASSES = 6;
const LONGEST_NAME = 60;
const NAMING_ATTRIBUTES = ['id', 'itemprop', 'data-testid', 'data-label'];

/** `post-1041` and `post-1042` are one name, but `col-1` and `col-2` are two. */
const withoutSerials = (name: string): string => name.slice(0, LONGEST_NAME).replace(/\d{3,}/g, '');

/** By an element's attributes. Every value below it asks again. */
const CLASSES = new WeakMap<object, string[]>();

function classesOf(page: Page, node: number): string[] {
  let classes = CLASSES.get(page.attributes[node]);
  if (!classes) {
    classes = (attribute(page, node, 'class')?.split(/\s+/, MOST_CLASSES) ?? []).map(withoutSerials).filter(Boolean);
    CLASSES.set(page.attributes[node], classes);
  }
  return classes;
}

/** Such as `li.card`. */
export function stepOf(page: Page, node: number): string {
  const name = classesOf(page, node)[0]?.replace(/\d/g, '');
  return name ? `${page.name[node]}.${name}` : page.name[node];
}

/** By node: which of the siblings of its tag it is, from both ends. */
type Order = Map<number, readonly [first: number, last: number]>;

function countSiblings(page: Page, siblings: readonly number[], order: Order): void {
  const { name, data } = page;
  const shown = siblings.filter((node) => isElement(page, node) || data[node].trim() !== '');
  const [seen, all] = [new Map<string, number>(), new Map<string, number>()];
  for (const node of shown) all.set(name[node], (all.get(name[node]) ?? 0) + 1);
  for (const node of shown) {
    const before = seen.get(name[node]) ?? 0;
    seen.set(name[node], before + 1);
    order.set(node, [before + 1, before - (all.get(name[node]) as number)]);
  }
}

/** Such as `nth:td[3]>a[1]` and `nth:td[-2]>a[-1]`, up to the top of what was counted. */
function orderFeaturesOf(page: Page, node: number, order: Order): string[] {
  const features: string[] = [];
  let ways = ['', ''];
  for (let at = node, steps = 0; order.has(at) && steps < REACH; at = page.parent[at], steps++) {
    const places = order.get(at) as readonly number[];
    ways = ways.map((way, end) => `${stepOf(page, at)}[${places[end]}]${way && '>'}${way}`);
    features.push(...ways.map((way) => `nth:${way}`));
  }
  return features;
}

/** The node's own names, the way down to it, and the classes round it as far as `top`. */
function markupFeaturesOf(page: Page, node: number, top: number): string[] {
  const features: string[] = [];
  let [way, tags] = ['', ''];
  for (let at = node, steps = 0; at > ROOT && steps < REACH; at = page.parent[at], steps++) {
    way = `${stepOf(page, at)}${way && '>'}${way}`;
    tags = `${page.name[at]}${tags && '>'}${tags}`;
    features.push(`at:${way}`);
    if (at > top) features.push(...classesOf(page, at).map((name) => `${at === node ? 'class' : 'in'}:${name}`));
  }
  features.push(`tags:${tags}`);
  for (const name of page.name[node] === TEXT ? [] : NAMING_ATTRIBUTES) {
    const value = attribute(page, node, name);
    if (value) features.push(`${name}:${withoutSerials(value)}`);
  }
  return features;
}

export interface RecordValue {
  readonly text: string;
  readonly kind: 'text' | 'attribute' | 'address';
  /** Its first text, or the element that has the attribute. A value that only a row shows has none. */
  readonly node?: number;
  readonly features: Set<string>;
  /** The squashed text, once it has been needed. */
  letters?: string;
}

/** They keep the work on a record linear in its size. */
const MOST_ELEMENTS = 1000;
const DEEPEST = 24;
const LONGEST_LABEL = 30;
const TELLING_ATTRIBUTE = /^(?:title|alt|datetime|content|value|aria-label|data-.{1,40})$/;
const SHAPE_NAMES = new Map<number, string>(Object.entries(Shape).map(([name, shape]) => [shape, name.toLowerCase()]));

export const isWording = (feature: string): boolean => /^(?:form|starts|ends|follows):/.test(feature);

export const isPosition = (feature: string): boolean => /^(?:nth|follows):/.test(feature);

/** Whether a value is no element or line, but only what alignment cut out of one. */
export const isCellAlone = ({ features }: RecordValue): boolean =>
  ![...features].some((feature) => /^at:.*(?<! cell)$/.test(feature));

/** Those of the markup. How alignment cut a record into cells counts only for a value that is nothing else. */
export function steadyFeaturesOf(value: RecordValue): string[] {
  const markup = [...value.features].filter((name) => !isWording(name) && !/^(?:column|field|shape):/.test(name));
  return isCellAlone(value) ? markup : markup.filter((name) => !name.endsWith(' cell'));
}

function wordingOf(text: string): string[] {
  const plain = (words: string): string => words.toLowerCase().replace(/\d+/g, '0');
  const form = text.slice(0, LONGEST_LABEL).replace(/\p{L}[\p{L} ]*/gu, 'a');
  return [
    `shape:${SHAPE_NAMES.get(shapeOf(text))}`,
    `form:${plain(form).slice(0, 8)}`,
    `starts:${plain(text.slice(0, LONGEST_LABEL).split(/\s/, 1)[0])}`,
    `ends:${plain(text.slice(-LONGEST_LABEL).split(/\s/).at(-1) as string)}`,
  ];
}

/** The runs of an element's inline children, which breaks and blocks part. */
function linesOf(page: Page, members: readonly number[]): number[][] {
  const lines: number[][] = [[]];
  for (const node of members) {
    if (BLOCK_TAGS.has(page.name[node])) lines.push([]);
    else if (isElement(page, node) || page.data[node].trim() !== '') lines[lines.length - 1].push(node);
  }
  return lines;
}

const hasLostPoint = (text: string, price: string): boolean => /\d[.,]\d\d\b/.test(price) && !/\d[.,]\d\d\b/.test(text);

/** What costs most to describe, and few fields weigh. */
interface Wanted {
  readonly attributes: boolean;
  readonly positions: boolean;
  /** A field that was a line beside a block is the whole element where that block is missing. */
  readonly soleLines: boolean;
}

function valuesOf(
  table: DomTable,
  record: number,
  headers: ReadonlyMap<number, string>,
  wanted: Wanted,
): RecordValue[] {
  const { page } = table;
  const { nodes, pictures } = table.records[record];
  const [[top], cells] = [nodes, table.records[record].cells.slice(0, MOST_ELEMENTS)];
  /** Ways that lead to the same text in the same place give one value. */
  const found = new Map<string, RecordValue>();
  const order: Order = new Map();
  let elements = 0;
  const markups = new Map<number, string[]>();
  function placeOf(node: number): string[] {
    if (!markups.has(node)) markups.set(node, markupFeaturesOf(page, node, top));
    return (markups.get(node) as string[]).concat(orderFeaturesOf(page, node, order));
  }

  function addTree(node: number, depth: number): void {
    if (!isElement(page, node) || SILENT_TAGS.has(page.name[node])) return;
    if (depth > DEEPEST || elements++ > MOST_ELEMENTS) return;
    addText(node, visibleText(page, [node]), placeOf(node));
    for (const { name, value } of page.attributes[node])
      if (TELLING_ATTRIBUTE.test(name)) addAttribute(node, name, value, 'attribute');
    addAttribute(node, 'href', attribute(page, node, 'href'), 'address');
    const members = children(page, node);
    if (wanted.positions) countSiblings(page, members, order);
    for (const child of members) addTree(child, depth + 1);
    addLines(members);
  }

  function addLines(members: readonly number[]): void {
    const runs = linesOf(page, members);
    if (runs.length === 1 && !wanted.soleLines) return;
    const lines = runs.filter((line) => line.length > 0).slice(0, MOST_ELEMENTS);
    for (const [i, line] of lines.entries()) {
      const place = placeOf(page.parent[line[0]]).map((way) => `${way} line`);
      const order = runs.length > 1 ? [`nth:line[${i + 1}]`, `nth:line[${i - lines.length}]`] : [];
      addText(line[0], visibleText(page, line), [...place, ...order]);
    }
  }

  function addAttribute(node: number, name: string, written = '', kind: RecordValue['kind']): void {
    if (written === '' || !wanted.attributes) return;
    const text = (kind === 'address' && absolute(written, table.metadata.base)) || written.trim();
    const features = new Set(placeOf(node).map((way) => `${way}@${name}`));
    if (text !== '') found.set(`${node}@${name}`, { text, kind, node, features });
  }

  function addText(from: number, text: string, features: readonly string[], isPrice = false): void {
    if (text === '') return;
    let first = from;
    while (first < page.size - 1 && (page.name[first] !== TEXT || page.data[first].trim() === '')) first++;
    const id = `${first} ${squashed(text).length}`;
    const value = found.get(id) ?? {
      text: trimmed(text),
      kind: 'text',
      node: first,
      features: contextOf(first, text),
    };
    for (const feature of features) value.features.add(feature);
    found.set(id, isPrice && hasLostPoint(value.text, text) ? { ...value, text } : value);
  }

  function textBefore(node: number): number {
    let before = node - 1;
    while (before > top && (page.name[before] !== TEXT || page.data[before].trim() === '')) before--;
    return before;
  }

  /** The text's wording, the header above it and the words before it. */
  function contextOf(first: number, text: string): Set<string> {
    const features = new Set(wordingOf(text));
    const header = headers.size > 0 && headers.get(cells.find(({ to }) => to > first)?.gridColumn ?? 0);
    if (header) features.add(`header:${keyOf(header)}`);
    const before = textBefore(first);
    const words = before > top ? page.data[before].trim().slice(-LONGEST_LABEL) : '';
    return features.add(`follows:${words.toLowerCase().replace(/\d+/g, '0')}`);
  }

  if (nodes.length > 1 && wanted.positions) countSiblings(page, nodes, order);
  for (const node of nodes) addTree(node, 0);
  if (nodes.length > 1) addLines(nodes);
  for (const { from, text, label, shape, before, after } of cells) {
    const ways = (kind: string): string[] => placeOf(from).map((way) => `${way} ${kind}`);
    // Alignment knows that `$4<sup>99</sup>` is $4.99, and that `<b>5</b> replies` is a phrase.
    addText(from, text, [...ways('cell'), ...(label ? [`label:${keyOf(label)}`] : [])], shape === Shape.MONEY);
    if (before || after) addText(before ? textBefore(from) : from, before + text + after, ways('phrase cell'));
  }
  for (const { from, address } of pictures.slice(0, MOST_ELEMENTS)) addAttribute(from, 'src', address, 'address');
  return [...found.values()];
}

/**
 * Returns a function that lists a record's values. Those that `rows` shows have their key as a feature.
 * With `weighed`, the features that the caller reads, some others are left out.
 */
export function valueReader(
  table: DomTable,
  rows: RegionRows | undefined,
  weighed?: readonly string[],
): (record: number) => RecordValue[] {
  const headers = new Map(table.headedColumns()?.map(({ gridColumn, header }) => [gridColumn, header]));
  const wanted = {
    attributes: weighed?.some((feature) => feature.includes('@')) ?? true,
    positions: weighed?.some(isPosition) ?? true,
    soleLines: weighed?.some((feature) => feature.endsWith(' line')) ?? false,
  };
  return (record) => {
    const values = valuesOf(table, record, headers, wanted);
    if (!rows) return values;
    const byText = groupBy(values, ({ text }) => squashed(text) || text);
    const note = (feature: string, text: string | null): void => {
      if (!text) return;
      const id = squashed(text) || text;
      if (!byText.has(id)) {
        values.push({ text, kind: 'text', features: new Set(wordingOf(text)) });
        byText.set(id, values.slice(-1));
      }
      for (const { features } of byText.get(id) as RecordValue[]) features.add(feature);
    };
    for (const key of rows.columns) note(`column:${key}`, rows.fields[record][key]);
    for (const key of TYPED_KEYS) note(`field:${key}`, textOfTyped(rows.typed[record][key]));
    return values;
  };
}
