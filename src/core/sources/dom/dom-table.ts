// A region of the page's tree as a table. A position is a node's index in document order.

import { type AlignedRegion, alignRegion } from '../../alignment/alignment.ts';
import type { DomCell, DomColumn } from '../../alignment/cells.ts';
import type { Grid } from '../../alignment/grid.ts';
import { phrasesOf } from '../../alignment/labels.ts';
import type { RecordReader } from '../../alignment/record-reader.ts';
import type { DomTemplateNode } from '../../alignment/template-nodes.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { sampleOf } from '../../collections.ts';
import { attribute, commonAncestor, isElement, type Page, TEXT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { Region } from '../../segment/region.ts';
import { FIELD_VOCABULARY, NAME_VOCABULARY, NAMING_KEYWORDS, NameKeyword } from '../../table/keywords.ts';
import type { HeadedColumn, Line, StructuredData, Table, Wrapper } from '../../table/table.ts';
import { Shape } from '../../text/shape.ts';
import { keyOf, LONGEST_KEY } from '../../text/words.ts';
import type { Layout } from '../../types.ts';
import { headingsOf, linesBetween } from './headings.ts';
import type { DomMetadata } from './metadata.ts';
import { type DomRecord, iconBefore, linkReader, readRecord } from './record-parts.ts';
import { dataOf, type LinkedData, microdataOf } from './structured-data.ts';

export class DomTable implements Table {
  readonly metadata: DomMetadata;
  readonly layout: Layout;
  readonly keywords: number;
  readonly records: readonly DomRecord[];
  readonly columns: readonly DomColumn[];
  readonly boilerplate: readonly DomColumn[];
  readonly unaligned: readonly DomCell[];
  readonly headings: readonly (string | null)[];
  readonly wrappersIn: (record: number) => Wrapper[];
  readonly analysis: PageAnalysis;
  readonly page: Page;
  readonly region: Region;
  private readonly aligned: AlignedRegion;
  private readonly linkedData: LinkedData;

  constructor(
    reader: RecordReader,
    region: Region,
    metadata: DomMetadata,
    linkedData: LinkedData,
    align = alignRegion,
  ) {
    const { analysis } = reader;
    const linkAt = linkReader(reader);
    const aligned = align(reader, region, linkAt);
    const middle = analysis.owner[region.records[region.records.length >> 1].nodes[0]];
    this.metadata = metadata;
    this.layout = region.layout;
    this.keywords = analysis.stats.ownKeywords[middle] | analysis.stats.innerKeywords[middle];
    this.records = region.records.map((record, i) => readRecord(reader, record, aligned.rows[i], linkAt));
    this.columns = aligned.columns;
    this.boilerplate = aligned.boilerplate;
    this.unaligned = aligned.unaligned;
    this.headings = headingsOf(analysis, region, metadata);
    this.wrappersIn = wrapperReader(reader, aligned.rows);
    this.analysis = analysis;
    this.page = reader.page;
    this.region = region;
    this.aligned = aligned;
    this.linkedData = linkedData;
  }

  namesOf({ typical }: DomColumn): Iterable<string> {
    return markupNames(this.page, typical);
  }

  headedColumns(): HeadedColumn[] | undefined {
    return headedColumnsOf(this.page, this.region, this.aligned);
  }

  gridColumnAt(position: number): number {
    const { grid } = this.aligned;
    for (let node = position; grid && node > this.region.root; node = this.page.parent[node])
      if (grid.column[node]) return grid.column[node];
    return 0;
  }

  linesBefore(record: number): Line[] {
    const last = this.records[record - 1]?.nodes.at(-1);
    return linesBetween(this.page, last === undefined ? 0 : this.page.end[last], this.records[record].from);
  }

  phrases(): DomColumn[][] {
    return phrasesOf(this.page, this.columns, this.aligned.rows);
  }

  structuredDataOf(record: number, url: string | null, title: string | null): StructuredData {
    const { nodes, itemProperties } = this.records[record];
    const linked = this.linkedData.about(url, title);
    if (itemProperties.length === 0) return linked ?? {};
    return { ...linked, ...dataOf(microdataOf(this.page, nodes, itemProperties)) };
  }

  iconBefore(cell: DomCell): string {
    return iconBefore(this.analysis, cell.from);
  }

  textAround(cells: readonly DomCell[]): string {
    const { page } = this;
    return visibleText(page, [cells.reduce((top, { holder }) => commonAncestor(page, top, holder), cells[0].holder)]);
  }

  passageOf(cells: readonly DomCell[]): string {
    return readPassage(this.page, this.aligned.rows[cells[0].record], cells);
  }
}

// The names that `itemprop` and classes give to a cell.

/** How many elements up from a cell its names are looked for. */
const REACH = 3;
/** Digits among letters, or capitals where no word could start. */
const HASH = /\d[a-zA-Z]|[A-Z]{2}[a-z]|[a-z][A-Z][a-z]?(?:[A-Z\d]|$)/;

const isWord = (word: string, keyword: number): boolean => (NAME_VOCABULARY.ofWord(word) & keyword) !== 0;

/** `product-card__unitPrice--large` gives unit, price. A utility or a generated name gives nothing. */
function wordsOfClass(token: string): string[] {
  if (/[:[/]/.test(token)) return [];
  // CSS modules end in a hash: `Card_title__x1Ab2`.
  const [name] = token.split('--', 1);
  const parts = name.split(/_{2,}/).filter((part) => !HASH.test(part));
  const all = (parts.at(-1)?.match(/[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
  const isUtility =
    parts.length === 1 && all.length > 0 && (isWord(all[0], NameKeyword.utility) || all[0].length === 1);
  if (isUtility && !/^color$|\b(?:title|name|price|date|author)$/.test(all.join(' '))) return [];
  const tells = (word: string): boolean =>
    /^(?!small$|large$)(?=...).*[aeiouy]/.test(word) && !isWord(word, NameKeyword.filler);
  return all.filter(tells).slice(-2);
}

function nameOfElement(page: Page, node: number): string {
  const property = attribute(page, node, 'itemprop')?.trim().split(' ', 1)[0];
  if (property && property !== 'url') return keyOf(property.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const names = [attribute(page, node, 'class')?.slice(0, 200), attribute(page, node, 'data-testid')?.slice(0, 80)]
    .flatMap((value) => value?.match(/\S+/g) ?? [])
    .map(wordsOfClass)
    .filter((words) => words.length > 0);
  const best = names.find((words) => FIELD_VOCABULARY.ofWords(words) & NAMING_KEYWORDS) ?? names[0] ?? [];
  return best.join('_').slice(0, LONGEST_KEY);
}

/** From the cell's own element upwards. */
function* markupNames(page: Page, { holder, templateNode }: DomCell): Generator<string> {
  let node = holder;
  for (let at = templateNode, steps = 0; at.parent && steps < REACH; at = at.parent, steps++) {
    yield at.hasClass ? nameOfElement(page, node) : '';
    node = page.parent[node];
  }
}

// The elements that hold several of a record's cells.

/** The template nodes at which two neighbouring cells meet in some record. */
function joiningNodes(reader: RecordReader, rows: readonly (readonly DomCell[])[]): Set<DomTemplateNode> {
  const joining = new Set<DomTemplateNode>();
  for (const cells of sampleOf(rows, 200)) {
    for (let i = 1; i < cells.length; i++) {
      const top = commonAncestor(reader.page, cells[i].holder, cells[i - 1].holder);
      let { holder, templateNode } = cells[i];
      for (; holder > top && templateNode.parent; templateNode = templateNode.parent)
        holder = reader.page.parent[holder];
      if (templateNode.parent) joining.add(templateNode);
    }
  }
  return joining;
}

function wrapperReader(reader: RecordReader, rows: readonly (readonly DomCell[])[]): (record: number) => Wrapper[] {
  const { page, keywords, nearKeywords } = reader;
  const joining = joiningNodes(reader, rows);
  return (record) => {
    const wrappers: Wrapper[] = [];
    let reached = -1;
    for (const cell of rows[record]) {
      let { holder: from, templateNode } = cell;
      for (; from > reached && templateNode.parent; templateNode = templateNode.parent, from = page.parent[from]) {
        if (!joining.has(templateNode)) continue;
        const [to, path] = [page.end[from], templateNode.name];
        wrappers.push({ from, to, path, keywords: keywords[from], nearKeywords: nearKeywords[from], templateNode });
      }
      reached = Math.max(reached, cell.holder);
    }
    return wrappers.sort((a, b) => a.from - b.from);
  };
}

// What stands under each header of a grid.

const LONGEST_ICON_TEXT = 24;
/** In nodes. */
const LARGEST_ICON = 12;

/** What a cell that shows only an icon calls it: `<td><img alt="Yes"></td>`. One in a link or a button is no value. */
function iconText(page: Page, box: number): string | undefined {
  for (let node = box + 1; node < Math.min(page.end[box], box + LARGEST_ICON); node++) {
    if (page.name[node] === 'a' || page.name[node] === 'button') return undefined;
    const text =
      isElement(page, node) &&
      ['alt', 'aria-label', 'title'].map((name) => attribute(page, node, name)?.trim()).find(Boolean);
    if (text) return text.length <= LONGEST_ICON_TEXT ? text : undefined;
  }
  return undefined;
}

/** The whole text of each `td` or the like, by grid column and record. */
function gridTexts(
  page: Page,
  { records }: Region,
  rows: AlignedRegion['rows'],
  grid: Grid,
  wanted: readonly number[],
): (string | undefined)[][] {
  const texts: (string | undefined)[][] = [];
  for (const x of wanted) texts[x] ??= new Array(records.length);
  records.forEach(({ nodes: [row] }, record) => {
    const spanned = grid.spanned[record];
    for (const span of spanned ?? [])
      if (texts[span.gridColumn]) texts[span.gridColumn][record] = texts[span.gridColumn][span.record];
    const cells = spanned ? rows[record].filter(({ from }) => from > row) : rows[record];
    for (let box = row + 1, i = 0; box < page.end[row]; box = page.end[box]) {
      const first: DomCell | undefined = cells[i];
      while (cells[i]?.from < page.end[box]) i++;
      const column = texts[grid.column[box]];
      if (!column || !isElement(page, box)) continue;
      const isOnly =
        first !== undefined &&
        first === cells[i - 1] &&
        first.label === '' &&
        first.before === '' &&
        (first.isList || first.shape === Shape.MONEY || first.to - first.from === page.end[box] - box - 1);
      column[record] = isOnly ? first.text : visibleText(page, [box]) || iconText(page, box);
    }
  });
  return texts;
}

/** A header over nothing is kept. */
function headedColumnsOf(page: Page, region: Region, aligned: AlignedRegion): HeadedColumn[] | undefined {
  const { rows, columns, boilerplate, mostColumns, grid } = aligned;
  if (!grid || grid.headers.length === 0) return undefined;
  const named = grid.headers.slice(0, mostColumns).flatMap((header, x) => (header ? x : []));
  const wanted = [...columns.map(({ typical }) => typical.gridColumn), ...named];
  return gridTexts(page, region, rows, grid, wanted).flatMap((texts, x) => ({
    gridColumn: x,
    header: grid.headers[x] ?? '',
    headerLines: grid.headerLines[x] ?? [],
    texts,
    columns: columns.filter(({ typical }) => typical.gridColumn === x),
    boilerplate: boilerplate.filter(({ typical }) => typical.gridColumn === x),
  }));
}

// Neighbouring cells as running text.

export function codeOf(page: Page, pre: number): string {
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

/** The child of `ancestor` that holds the node. */
function childOf(page: Page, ancestor: number, node: number): number {
  let child = node;
  while (page.parent[child] !== ancestor) child = page.parent[child];
  return child;
}

/** `cells` are neighbours in `row`. */
function readPassage(page: Page, row: readonly DomCell[], cells: readonly DomCell[]): string {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  if (first === last) {
    const { from, to, text, label, holder, templateNode } = first;
    if (templateNode.tag === 'pre') return codeOf(page, holder);
    return label !== '' || !text.includes('\n') ? text : textWithCode(page, from, to);
  }
  const ancestor = commonAncestor(page, page.parent[first.from], last.to - 1);
  const [from, to] = [childOf(page, ancestor, first.from), page.end[childOf(page, ancestor, last.to - 1)]];
  const takesInOthers =
    (row[row.indexOf(first) - 1]?.to ?? from) > from || (row[row.indexOf(last) + 1]?.from ?? to) < to;
  return takesInOthers ? cells.map(({ text }) => text).join('\n') : textWithCode(page, from, to);
}
