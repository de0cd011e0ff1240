// Where a script holds the list that the tree shows, it has fields that the records leave out, such as a brand or a rating.

import { attribute } from '../../dom/page.ts';
import type { StructuredData, StructuredField, Table } from '../../table/table.ts';
import { absolute } from '../../text/addresses.ts';
import { squashed } from '../../text/words.ts';
import { rawTextOf } from '../dom/metadata.ts';
import type { RecordSource, SegmentedPage } from '../source.ts';
import { columnsOf } from './keys/columns.ts';
import { type KeyClassifiers, keyRolesOf } from './keys/roles.ts';
import { listsIn } from './lists/find.ts';
import { isContainer } from './payload.ts';
import { ENQUEUE, FEW_PARSED_CHARACTERS, scriptData } from './reading/scripts.ts';

/** The first record may be an advert, so a few titles are tried. */
const MOST_TRIES = 2;
const SHORTEST_PROBE = 4;
const DEEPEST_TITLE = 3;
/** Reading a longer script costs as much as the page does, so it is done only for a list without links or pictures. */
const LONGEST_SCRIPT = 60_000;

function holds(value: unknown, text: string, seen: Set<unknown>, depth = 0): boolean {
  if (typeof value === 'string') return value.includes(text);
  if (!isContainer(value) || depth === DEEPEST_TITLE || Array.isArray(value) || seen.has(value)) return false;
  seen.add(value);
  return Object.values(value).some((inner) => holds(inner, text, seen, depth + 1));
}

/** By squashed title: the records of the list in JSON that has this one. */
function namesakesOf(
  title: string,
  scripts: readonly number[],
  { analysis, metadata }: SegmentedPage,
  keys: KeyClassifiers,
): Map<string, StructuredData[]> | undefined {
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
  const list = lists.find(({ records }) => records.some(({ value }) => holds(value, probe, seen)));
  const columns = list && columnsOf(list.records.map(({ value }) => value));
  const byTitle = new Map<string, StructuredData[]>();
  for (const structured of list && columns ? keyRolesOf(list.records, columns, keys, metadata).structured : []) {
    const key = squashed(structured.title ?? '');
    byTitle.get(key)?.push(structured) ?? byTitle.set(key, [structured]);
  }
  return byTitle;
}

const MOST_NAMESAKES = 50;

/** Of several records with one title, such as a shirt in each colour: the one at this address, or what all agree on. */
function dataAt(url: string | null, namesakes: readonly StructuredData[], base: string | undefined): StructuredData {
  if (namesakes.length > MOST_NAMESAKES) return {};
  const own = namesakes.filter((one) => url !== null && absolute(one.url, base) === url);
  const [first = {}, ...others] = own.length > 0 ? own : namesakes;
  return Object.fromEntries(
    Object.entries(first).filter(([field, value]) =>
      others.every((other) => other[field as StructuredField] === value),
    ),
  );
}

function filledTable(table: Table, page: SegmentedPage, keys: KeyClassifiers): Table {
  const isBare =
    table.records.every(({ links }) => links.length === 0) ||
    table.records.every(({ pictures }) => pictures.length === 0);
  const scripts = page.metadata.scripts.filter(
    (script) => isBare || rawTextOf(page.analysis.tree.page, script).length <= LONGEST_SCRIPT,
  );
  const stated = table.structuredDataOf.bind(table);
  let byTitle: Map<string, StructuredData[]> | undefined;
  let tries = 0;
  table.structuredDataOf = (record, url, title) => {
    if (title && !byTitle && tries++ < MOST_TRIES) byTitle = namesakesOf(title, scripts, page, keys);
    const namesakes = title && byTitle?.get(squashed(title));
    if (!namesakes) return stated(record, url, title);
    const found = dataAt(url, namesakes, table.metadata.base);
    // Structured data's id would outrank the markup's.
    const { keys: attributes, anchors } = table.records[record];
    return {
      ...found,
      ...(attributes.length + anchors.length > 0 && { id: undefined }),
      ...stated(record, url, title),
    };
  };
  return table;
}

/** The scripts are read only once a record's title is found in one. */
export function filledFromJson(tree: RecordSource, keys: KeyClassifiers): RecordSource {
  if (tree.page.metadata.scripts.length === 0) return tree;
  const regions = tree.regions.map((region) =>
    region.role === 'main' ? { ...region, readTable: () => filledTable(region.readTable(), tree.page, keys) } : region,
  );
  return { ...tree, regions };
}
