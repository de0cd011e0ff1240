// Where a script holds the list that the tree shows, it has fields that the records leave out, such as a brand or a rating.

import { attribute } from '../../dom/page.ts';
import { isObject } from '../../json.ts';
import { FieldKeyword } from '../../table/keywords.ts';
import type { Table, TableColumn } from '../../table/table.ts';
import { Shape } from '../../text/shape.ts';
import { rawTextOf } from '../dom/metadata.ts';
import type { RecordSource, SegmentedPage } from '../source.ts';
import { columnsOf } from './json-columns.ts';
import { jsonTable } from './json-table.ts';
import { type JsonList, listsIn } from './lists.ts';
import { ENQUEUE, FEW_PARSED_CHARACTERS, scriptData } from './reading/scripts.ts';

/** The first record may be an advert, so a few titles are tried. */
const MOST_TRIES = 2;
const [SHORTEST_PROBE, LONGEST_PROBE] = [4, 200];
const DEEPEST_TITLE = 3;
/** Reading a longer script costs as much as the page does. */
export const LONGEST_SCRIPT = 60_000;

/** Whether one of a record's own strings, or of its `node`'s or the like, passes the test. */
export function holdsText(value: unknown, test: (text: string) => boolean, seen = new Set(), depth = 0): boolean {
  if (typeof value === 'string') return test(value);
  if (!isObject(value) || depth === DEEPEST_TITLE || seen.has(value)) return false;
  seen.add(value);
  return Object.values(value).some((inner) => holdsText(inner, test, seen, depth + 1));
}

function listHolding(
  title: string,
  scripts: readonly number[],
  { analysis, metadata }: SegmentedPage,
): JsonList | undefined {
  const { page } = analysis.tree;
  // Anything but plain letters may be escaped in a script.
  const [probe = ''] = title.match(/[a-z\d][a-z\d ]*[a-z\d]|[^\0-\x7f]+/gi)?.sort((a, b) => b.length - a.length) ?? [];
  if (probe.length < SHORTEST_PROBE) return undefined;
  const holding = scripts.filter(
    (script) => rawTextOf(page, script).includes(probe) && !/ld\+json/i.test(attribute(page, script, 'type') ?? ''),
  );
  if (holding.length === 0) return undefined;
  // A part of a turbo-stream refers to values by their place in the whole.
  const isStreamed = (script: number): boolean => rawTextOf(page, script).includes(ENQUEUE);
  const needed = holding.some(isStreamed) ? metadata.scripts.filter(isStreamed) : holding;
  const { lists } = listsIn(scriptData(page, needed, FEW_PARSED_CHARACTERS).payloads, 2);
  const seen = new Set<unknown>();
  return lists.find(({ records }) =>
    records.some(({ value }) => holdsText(value, (text) => text.includes(probe), seen)),
  );
}

/** The column that names the records, by a first look. */
function namingColumn({ columns, records }: Table): TableColumn | undefined {
  const weightOf = ({ typical: { keywords, link }, length }: TableColumn): number =>
    2 * +((keywords & (FieldKeyword.title | FieldKeyword.heading)) !== 0) +
    +(link !== undefined) +
    Math.min(length, 50) / 100;
  return columns
    .filter(({ shape, variety, cells }) => shape < Shape.NUMBER && variety > 0.5 && 2 * cells.length > records.length)
    .sort((a, b) => weightOf(b) - weightOf(a))[0];
}

function copyOf(table: Table, page: SegmentedPage): Table | undefined {
  // Only a list without links or pictures is worth a long script.
  const isBare =
    table.records.every(({ links }) => links.length === 0) ||
    table.records.every(({ pictures }) => pictures.length === 0);
  const scripts = page.metadata.scripts.filter(
    (script) => isBare || rawTextOf(page.analysis.tree.page, script).length <= LONGEST_SCRIPT,
  );
  for (const { text } of namingColumn(table)?.cells.slice(0, MOST_TRIES) ?? []) {
    const list = listHolding(text.slice(0, LONGEST_PROBE), scripts, page);
    const columns = list && columnsOf(list.records, page.metadata.lexicon);
    if (columns) return jsonTable(list.records, columns, page.metadata);
  }
  return undefined;
}

/** The scripts are read only once a record's title is found in one. */
export function withCopies(tree: RecordSource): RecordSource {
  if (tree.page.metadata.scripts.length === 0) return tree;
  const regions = tree.regions.map((region) =>
    region.role === 'main' ? { ...region, copyOf: (table: Table) => copyOf(table, tree.page) } : region,
  );
  return { ...tree, regions };
}
