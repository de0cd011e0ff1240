// Section 6 and Algorithm 2: records whose parts stand under one another in several rows.
//
// Departures: cells are matched by their column in the original table, empty cells and spans included; two cells are
// alike by what they hold as well as by structure, or a row of titles would pass for a row of prices; and a composite
// with one column, such as a short last row, casts no vote.
import { isLeaf } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { attribute, children, isElement, NONE, type Page } from '../../dom/page.ts';

/** θ, the similarity of a row's cells, and θ′, the share of a region's records that must be composite. */
const THETA = 0.65;
const THETA_PRIME = 0.6;
/** Each cell is compared with this many others, where the paper compares all pairs. */
const COMPARED = 3;
/** HTML's own cap on `colspan`. */
const WIDEST_SPAN = 1000;
const PRICED = 1 << 8;

interface Cell {
  readonly column: number;
  /** The page node, and the content node that covers it. */
  readonly element: number;
  readonly node: number;
}

function holdings({ tree, stats }: PageAnalysis, node: number): number {
  const priced = stats.running.prices[tree.end[node]] > stats.running.prices[node];
  return (stats.fonts[node] & (Font.LINK | Font.IMAGE)) | (priced ? PRICED : 0);
}

/** `sim` of Algorithm 2, for two content nodes. */
function cellSimilarity(analysis: PageAnalysis, a: number, b: number): number {
  const alike = analysis.similarity.of(a, b);
  return holdings(analysis, a) === holdings(analysis, b) ? 0.4 + 0.6 * alike : 0.6 * alike;
}

/** The page node whose children are a row's cells. A row with one cell is a chain, which runs on below the `tr`. */
function rowElement({ tree }: PageAnalysis, row: number): number {
  for (let at = tree.top[row]; at < tree.bottom[row]; at++) {
    if (tree.content[at] !== 0 && tree.page.name[at] === 'tr') return at;
  }
  return isLeaf(tree, row) ? tree.top[row] : tree.bottom[row];
}

function span(page: Page, cell: number, name: string): number {
  const value = attribute(page, cell, name);
  return value === undefined ? 1 : Math.min(WIDEST_SPAN, Math.max(1, Number.parseInt(value, 10) || 1));
}

/** The cells with content of each row. Rows between them that the content tree dropped still count for `rowspan`. */
function cellsOf(analysis: PageAnalysis, rows: readonly number[]): Cell[][] {
  const { page, content } = analysis.tree;
  const elements = rows.map((row) => rowElement(analysis, row));
  const coveredUntil = new Map<number, number>();
  let line = 0;
  return elements.map((row, i) => {
    if (i > 0 && page.parent[row] === page.parent[elements[i - 1]]) {
      for (let at = elements[i - 1]; at < row; at = page.end[at]) if (isElement(page, at)) line++;
    } else line++;
    const cells: Cell[] = [];
    let column = 0;
    for (let element = row + 1; element < page.end[row]; element = page.end[element]) {
      if (!isElement(page, element)) continue;
      while ((coveredUntil.get(column) ?? 0) > line) column++;
      if (content[element] !== 0) cells.push({ column, element, node: analysis.owner[element] });
      const [width, height] = [span(page, element, 'colspan'), span(page, element, 'rowspan')];
      if (height > 1) for (let i = 0; i < Math.min(width, COMPARED); i++) coveredUntil.set(column + i, line + height);
      column += width;
    }
    return cells;
  });
}

/** Where all rows have equally many cells, order alone matches them, whatever spacers stand between. */
function columnsOf(rows: readonly Cell[][]): Cell[][] {
  const byOrder = rows.every((cells) => cells.length === rows[0].length);
  const columns = new Map<number, Cell[]>();
  for (const cells of rows) {
    cells.forEach((cell, order) => {
      const key = byOrder ? order : cell.column;
      if (!columns.get(key)?.push(cell)) columns.set(key, [cell]);
    });
  }
  return [...columns].sort(([a], [b]) => a - b).map(([, cells]) => cells);
}

function meanSimilarity(analysis: PageAnalysis, lines: readonly Cell[][], similarity = cellSimilarity): number {
  let [sum, count] = [0, 0];
  for (const cells of lines) {
    for (let i = 0; i < cells.length; i++) {
      for (let j = i + 1; j < cells.length && j <= i + COMPARED; j++, count++) {
        sum += similarity(analysis, cells[i].node, cells[j].node);
      }
    }
  }
  return count === 0 ? 0 : sum / count;
}

/** `is_composite_record`: cells are like their neighbours in the row, and less like those above and below. */
function isComposite(analysis: PageAnalysis, rows: readonly Cell[][], columns: readonly Cell[][]): boolean {
  const widest = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  if (columns.length > widest || rows.filter((cells) => cells.length >= Math.max(2, widest - 1)).length < 2)
    return false;
  // The rows of a striped table differ in markup, but each column says the same kind of thing all the way down.
  const contentSimilarity = (_: PageAnalysis, a: number, b: number): number => analysis.similarity.content(a, b);
  if (meanSimilarity(analysis, rows, contentSimilarity) < meanSimilarity(analysis, columns, contentSimilarity))
    return false;
  const along = meanSimilarity(analysis, rows);
  const across = meanSimilarity(analysis, columns);
  return along >= THETA && (across < THETA || across < along - 0.1);
}

/**
 * Takes records as runs of sibling content nodes, and returns the intertwined records in them as page nodes, or
 * undefined where they are not composite.
 */
export function assembleIntertwined(
  analysis: PageAnalysis,
  records: readonly (readonly number[])[],
): number[][] | undefined {
  if (records.filter((rows) => rows.length > 1).length < records.length / 2) return undefined;
  const assembled: number[][] = [];
  let [voters, against] = [records.length, 0];
  for (const [i, parts] of records.entries()) {
    const rows = cellsOf(analysis, parts);
    const columns = columnsOf(rows);
    if (columns.length < 2 && i === records.length - 1) voters--;
    else if (!isComposite(analysis, rows, columns)) against++;
    // Most multi-part records are not composite, so the vote ends as soon as it is lost.
    if (voters - against < THETA_PRIME * voters) return undefined;
    for (const cells of columns) assembled.push(cells.map(({ element }) => element));
  }
  return voters > 0 ? assembled : undefined;
}

/** A quick look at whether two neighbouring rows could be part of one composite, for the features. */
export function areIntertwined(analysis: PageAnalysis, upper: number, lower: number): boolean {
  const { tree, stats } = analysis;
  if (upper === NONE || lower === NONE) return false;
  const cells = stats.childCount[upper];
  if (cells < 2 || cells !== stats.childCount[lower]) return false;
  let [a, b, along, across, contentLead] = [upper + 1, lower + 1, 0, 0, 0];
  const compared = Math.min(cells - 1, COMPARED);
  for (let i = 0; i < compared; i++, a = tree.end[a], b = tree.end[b]) {
    along += (cellSimilarity(analysis, a, tree.end[a]) + cellSimilarity(analysis, b, tree.end[b])) / 2 / compared;
    across += cellSimilarity(analysis, a, b) / compared;
    contentLead += analysis.similarity.content(a, tree.end[a]) - analysis.similarity.content(a, b);
  }
  return along >= THETA && across < along - 0.2 && contentLead >= 0;
}

// A segmenter may take the cells of intertwined rows for records, or cut the rows at the wrong places. This finds
// the composite records from the period of the rows, for Algorithm 2 to assemble.

const MOST_ROWS = 8;
const SAME_ROW = 0.8;

/** Where a header row names a table's columns, each column holds a field, and none a record. */
function isUnderHeaderRow({ tree: { page, top } }: PageAnalysis, row: number): boolean {
  let table = top[row];
  while (table > 0 && page.name[table] !== 'table') table = page.parent[table];
  const header = page.name.indexOf('tr', table);
  const cells = children(page, header).filter((cell) => isElement(page, cell));
  return header < top[row] && cells.length > 1 && cells.every((cell) => page.name[cell] === 'th');
}

/** The rows of each composite record, or undefined where the runs lie in no table whose rows recur in turn. */
export function intertwinedRows(analysis: PageAnalysis, runs: readonly (readonly number[])[]): number[][] | undefined {
  const { tree, stats } = analysis;
  const isCell = (node: number): boolean => tree.page.name[tree.top[node]] === 'td';
  if (runs.length === 0) return undefined;
  const [[first]] = runs;
  const firstRow = isCell(first) ? tree.parent[first] : first;
  if (tree.page.name[tree.top[firstRow]] !== 'tr') return undefined;
  const rows = children(tree, tree.parent[firstRow]);
  const width = stats.childCount[firstRow];
  // A row of one cell is a chain, and stands for that cell.
  const firstCell = (row: number): number => (isLeaf(tree, row) || !isCell(row + 1) ? row : row + 1);
  const alike = (a: number, b: number): boolean => cellSimilarity(analysis, firstCell(a), firstCell(b)) >= SAME_ROW;
  let start = rows.indexOf(firstRow);
  while (start > 0 && areIntertwined(analysis, rows[start - 1], rows[start])) start--;
  let period = 1;
  const continues = (row?: number): boolean =>
    row !== undefined && stats.childCount[row] === width && !alike(rows[start], row);
  while (period < MOST_ROWS && continues(rows[start + period])) period++;
  if (period === 1 || isUnderHeaderRow(analysis, firstRow)) return undefined;
  const composites: number[][] = [];
  const parts = runs.flat();
  const lastPart = parts[parts.length - 1];
  for (let i = start; i + period <= rows.length && rows[i] <= lastPart; ) {
    if (alike(rows[start], rows[i])) {
      composites.push(rows.slice(i, i + period));
      i += period;
    } else i++;
  }
  const lastRow = composites.at(-1)?.at(-1) ?? 0;
  return parts.filter((part) => part < tree.end[lastRow]).length >= parts.length * 0.8 ? composites : undefined;
}
