// A post's message, or any other record's summary.
import { commonAncestor, contains, NONE, type Page, TEXT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { Shape } from '../../text/shape.ts';
import { Mark } from '../align/marks.ts';
import type { Column, Table } from '../align/table.ts';
import type { Value } from '../align/values.ts';
import { fillOf, markOf, mean, ranked, valueIn } from './evidence.ts';
import type { Roles } from './roles.ts';

const BODY_LABEL = /^(?:description|summary|abstract|comments?|message|beschreibung|descripción|descrizione)$/;

const SHORTEST_SUMMARY = 12;

/** The paragraphs of a summary are a list too, but have a line each. */
const isTags = ({ text }: Value): boolean => !text.includes('\n');

function scoreOf(column: Column): number {
  const { sample, shape, label } = column;
  if (shape & (Shape.NUMBER | Shape.ADDRESS) || sample.marks & Mark.button || sample.near & Mark.aside) return 0;
  const { length } = column;
  const isNamed =
    (sample.near & Mark.body && !(sample.near & (Mark.minor | Mark.price | Mark.title))) || BODY_LABEL.test(label);
  const isSentence = sample.kind.tag === 'p' && mean(column, ({ text }) => /[.!?…。]$/.test(text.slice(-1))) > 0.6;
  if (length < (isNamed || isSentence ? 15 : 50) || (sample.isList && (length < 100 || isTags(sample)))) return 0;
  let score =
    Math.log2(Math.min(length, 400) / 12) +
    3 * fillOf(column) +
    1.5 * markOf(column, Mark.body) +
    2 * column.variety -
    3;
  if (sample.link !== NONE) score -= 0.5;
  if (sample.marks & (Mark.hidden | Mark.quote | Mark.aside | Mark.heading)) score -= 1.5;
  return score;
}

export const bodyColumns = (columns: readonly Column[]): Column[] => ranked(columns, scoreOf);

/** `212 reviews with an average of 4.6 stars`, or `Add Sencha to your list`: the template's words, and no summary. */
export function isBoilerplate(column: Column, title: readonly Column[]): boolean {
  const sample = column.spread;
  const rests = sample.map(({ text, record }) =>
    text
      .slice(0, 200)
      .replace(valueIn(title, record)?.text ?? '', '')
      .replace(/[\d.,]+/g, ''),
  );
  const isNamed = (column.sample.near & Mark.body) !== 0;
  const differing = new Set(rests).size;
  if (rests.every((rest) => rest.length < SHORTEST_SUMMARY)) return true;
  return sample.length > 2 && differing * 2 < sample.length && (!isNamed || column.variety * sample.length > differing);
}

function codeOf(page: Page, pre: number): string {
  let code = '';
  for (let node = pre; node < page.end[pre]; node++) {
    if (page.name[node] === TEXT) code += page.data[node];
    else if (
      page.name[node] === 'br' ||
      ((page.name[node] === 'div' || page.name[node] === 'li') && code !== '' && !code.endsWith('\n'))
    )
      code += '\n';
  }
  return code.trimEnd();
}

/** The visible text of a run of siblings, with the white space of each `pre` as it is. */
function textWithCode(page: Page, from: number, to: number): string {
  const pieces: string[] = [];
  let nodes: number[] = [];
  let pre = from - 1;
  for (let node = from; node < to; ) {
    if (pre < node) for (pre = node; pre < to && page.name[pre] !== 'pre'; ) pre++;
    if (node === pre) {
      pieces.push(visibleText(page, nodes), codeOf(page, pre));
      nodes = [];
    } else if (pre < page.end[node]) {
      node++;
      continue;
    } else nodes.push(node);
    node = page.end[node];
  }
  return [...pieces, visibleText(page, nodes)].filter((piece) => piece !== '').join('\n');
}

export interface Body {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** The child of `ancestor` that holds the node. */
function childOf(page: Page, ancestor: number, node: number): number {
  let child = node;
  while (page.parent[child] !== ancestor) child = page.parent[child];
  return child;
}

/** A message may have been cut into several values, so it takes in the neighbours that belong to it. */
function bodyAround({ page, values }: Table, seed: Value, belongs: (value: Value) => boolean): Body {
  const row = values[seed.record];
  let first = row.indexOf(seed);
  let last = first;
  while (first > 0 && belongs(row[first - 1])) first--;
  while (last + 1 < row.length && belongs(row[last + 1])) last++;
  let { from, to } = seed;
  if (first < last) {
    const ancestor = commonAncestor(page, row[first].holder, row[last].holder);
    [from, to] = [childOf(page, ancestor, row[first].from), page.end[childOf(page, ancestor, row[last].to - 1)]];
    const spills = (row[first - 1]?.to ?? from) > from || (row[last + 1]?.from ?? to) < to;
    if (spills)
      return {
        from: row[first].from,
        to: row[last].to,
        text: row
          .slice(first, last + 1)
          .map(({ text }) => text)
          .join('\n'),
      };
  } else if (seed.kind.tag === 'pre') return { from, to, text: codeOf(page, seed.holder) };
  else if (seed.label !== '' || !seed.text.includes('\n')) return { from, to, text: seed.text };
  return { from, to, text: textWithCode(page, from, to) };
}

/** The element that a message has to itself: the nearest one up from the value that is named as a body. */
function containerOf({ page, nodes }: Table, { holder, kind, record }: Value): number {
  let node = holder;
  for (let at = kind; at.parent; at = at.parent) {
    if (at.marks & Mark.body) return node;
    if (page.parent[node] < nodes[record][0]) break;
    node = page.parent[node];
  }
  return kind.isProse ? page.parent[holder] : holder;
}

export function bodiesOf(table: Table, { title, date, author, body, arePosts }: Roles): (Body | undefined)[] {
  const { page, columns, furniture, values } = table;
  const isFixed = (column: Column): boolean =>
    column !== body[0] &&
    !column.sample.kind.isProse &&
    column.sample.kind !== body[0]?.sample.kind &&
    fillOf(column) > 0.6 &&
    column.values.length > 2;
  if (!arePosts && body.length === 0) return [];
  const others = [...title, ...date.slice(0, 1), ...author, ...furniture, ...(arePosts ? columns.filter(isFixed) : [])];
  return values.map((row, record) => {
    const isFree = (value: Value): boolean =>
      !(value.near & Mark.aside) &&
      !(value.marks & Mark.button) &&
      !others.some(({ cells }) => cells[record] === value);
    let seed = valueIn(arePosts ? body.slice(0, 1) : body, record);
    if (!seed && arePosts) {
      const weight = (value?: Value): number =>
        value && isFree(value) ? value.text.length * (value.marks & Mark.body ? 4 : 1) : 0;
      for (const value of row) if (weight(value) > weight(seed)) seed = value;
    }
    if (!seed) return undefined;
    const { kind } = seed;
    const container = containerOf(table, seed);
    const belongs = (value: Value): boolean =>
      contains(page, container, value.from) &&
      isFree(value) &&
      (arePosts || (value.kind === kind && value.shape === Shape.LONG));
    return bodyAround(table, seed, belongs);
  });
}
