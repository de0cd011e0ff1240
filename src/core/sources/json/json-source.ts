// The lists in a page's scripts, or in a JSON document: lists of objects, or markup that is segmented as a page is.

import { analyse } from '../../analysis/page-analysis.ts';
import { NONE } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { Paths } from '../../dom/paths.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import type { Options } from '../../options.ts';
import { Refusal } from '../../refusal.ts';
import { nodesOf } from '../../segment/region.ts';
import { squashed } from '../../text/words.ts';
import type { Warning } from '../../types.ts';
import { domRegions } from '../dom/dom-source.ts';
import { metadataOf } from '../dom/metadata.ts';
import { interiorOf } from '../dom/obstacles.ts';
import { innerPageOf, mayHoldList, type SegmentRequest, segmented } from '../inner-page.ts';
import { hasMainList, type ListData, type RecordSource, type SegmentedPage, type SourceRegion } from '../source.ts';
import { type ChoiceRequest, chooseLists, EVEN, type RankedList } from './choice.ts';
import { columnsOf } from './json-columns.ts';
import { jsonTable, recordText } from './json-table.ts';
import { type PageView, viewOf } from './list-features.ts';
import { type HtmlString, isInside, type JsonList, listsIn, pointerOf } from './lists.ts';
import type { JsonPayload } from './payload.ts';
import { flightMarkup } from './reading/flight.ts';
import { FEW_PARSED_CHARACTERS, type ScriptData, scriptData } from './reading/scripts.ts';
import { withCopies } from './script-copy.ts';

export interface JsonRequest extends ChoiceRequest, Pick<Options, 'source'> {
  /** For the markup that the JSON holds. */
  readonly markup: SegmentRequest;
  /** A template found the tree's list, so the scripts may fill it in and cannot replace it. */
  readonly isSettled?: boolean;
}

/** The page that data came from. A JSON document has a blank one. */
interface JsonPage extends ScriptData {
  /** Without the regions of its tree. */
  readonly page: SegmentedPage;
  readonly isDocument: boolean;
  /** The tree has a list of its own, which one that the page shows does not replace. */
  readonly isRival: boolean;
  view(): PageView;
  pathOf(payload: JsonPayload): string;
}

/** No rival is looked for beside a list with this confidence. */
const SURE = 0.9;
const MOST_STRINGS = 3;
/** Of a list's first record, this much is looked for in the page. */
const PROBE = 60;
/** Outside a table, the parser would drop the tags of these. */
const ROWS = /^\s*<(?:tr|tbody|thead)\b/i;

/** Such records are markup, whose keys say nothing. */
const isOfElements = ({ records: [{ payload, value }] }: JsonList): boolean =>
  payload.name === 'flight' && 'children' in value && ('className' in value || Object.keys(value).length <= 2);

/** The longest, but for the bodies of the records of `list`. */
function likelyStrings(strings: readonly HtmlString[], list: JsonList | undefined): HtmlString[] {
  const outside = strings.filter((string) => !list || !isInside(string, list));
  const bodies = strings.length - outside.length;
  return (list && bodies > 1 && 2 * bodies > list.records.length ? outside : strings)
    .toSorted((a, b) => b.html.length - a.html.length)
    .slice(0, MOST_STRINGS)
    .filter(({ html }) => mayHoldList(html));
}

const isShown = ({ recordAt }: SourceRegion, { listText, otherText }: PageView): boolean =>
  (listText + otherText).includes(squashed(recordAt(0).text).slice(0, PROBE));

/** Undefined unless it is likelier than `rival`, the main list of objects. Throws a `Refusal` past a page's limits. */
function markupSource(
  { page, chunks, isDocument, view, pathOf }: JsonPage,
  strings: readonly HtmlString[],
  rival: RankedList | undefined,
  { source, jsonList, markup }: JsonRequest,
): RecordSource | undefined {
  const least = rival && jsonList === undefined && !isOfElements(rival.profile.list) ? rival.confidence : 0;
  if (least >= SURE) return undefined;
  const all = [...strings, ...flightMarkup(chunks)];
  const tried =
    jsonList === undefined
      ? likelyStrings(all, rival?.profile.list)
      : all.filter((one) => pointerOf(one) === jsonList).slice(0, 1);
  for (const string of tried) {
    const parsed = innerPageOf(page, ROWS.test(string.html) ? `<table>${string.html}` : string.html, markup);
    const host = { xpath: pathOf(string.payload), pointer: pointerOf(string) };
    // The template that named the string also finds its records.
    if (jsonList !== undefined) return { page, innerPage: parsed, host, regions: [] };
    const innerPage = segmented(parsed, markup);
    if (!hasMainList(innerPage)) continue;
    const regions = domRegions(innerPage, host);
    const [main] = regions;
    // What else a page keeps in a string is mostly dialogs and notices. What it shows has been judged with its tree.
    const isDoubted =
      !isDocument && source !== 'json' && ((string.parent && main.confidence <= SURE) || isShown(main, view()));
    if (main.confidence > least && !isDoubted) return { page, innerPage, host, regions };
  }
  return undefined;
}

const SKIPPED: Warning = {
  code: 'json-skipped',
  message:
    'Some JSON is too large or nests too deep, and was passed over. Send the part that holds the list as "json".',
};

/** Undefined for a list that is past the limits. */
function regionOf(
  { profile: { list }, confidence }: RankedList,
  role: SourceRegion['role'],
  { page: { metadata }, pathOf }: JsonPage,
): SourceRegion | undefined {
  const columns = columnsOf(list.records, metadata.lexicon);
  if (!columns) return undefined;
  const pathAt = (index: number): string => pathOf(list.records[index].payload);
  return {
    role,
    layout: 'flat',
    confidence,
    readTable: () => jsonTable(list.records, columns, metadata),
    locate: () => ({ source: 'json', xpath: pathAt(0), selector: null, notes: [] }),
    recordAt: (index) => ({
      xpaths: [pathAt(index)],
      pointer: pointerOf(list.records[index]),
      text: recordText(columns, index),
    }),
  };
}

/** What stands further above a list in a script is about the page, and not the list. */
const OWNERS_IN_SCRIPT = 2;

function dataAround({ records, holders }: JsonList, isDocument: boolean): ListData {
  const holder = records[0].parent;
  const owners: unknown[] = [];
  for (let place = holder?.parent; place; place = place.parent) owners.push(place.value);
  // An offset counts the items of other kinds too, such as adverts.
  const count = holders === 1 && Array.isArray(holder?.value) ? holder.value.length : records.length;
  return { owners: isDocument ? owners : owners.slice(0, OWNERS_IN_SCRIPT), count };
}

const mainOf = ({ regions }: RecordSource): SourceRegion | undefined => regions.find(({ role }) => role === 'main');

/** The page comes back with no regions of its tree, and with a warning where some data was passed over. */
function jsonSource(tree: SegmentedPage, data: ScriptData, request: JsonRequest, isRival = false): RecordSource {
  const { analysis, metadata } = tree;
  const { payloads } = data;
  const paths = new Paths(analysis.tree.page);
  const listNodes = (): number[] =>
    tree.regions.flatMap(({ role, records }) => (role === 'main' ? nodesOf(records) : []));
  let view: PageView | undefined;
  const json: JsonPage = {
    ...data,
    page: { ...tree, regions: [] },
    isDocument: payloads[0]?.script === NONE,
    isRival,
    view: () => (view ??= viewOf(analysis, metadata, listNodes(), payloads)),
    pathOf: ({ script }) => (script === NONE ? '/' : paths.of(script)),
  };
  const { lists, markup, isTooDeep } = listsIn(payloads, request.jsonList !== undefined || json.isDocument ? 1 : 2);
  const { main, others } = chooseLists(lists, json, request);
  const regions = [...(main ? [main] : []), ...others].map((one) =>
    regionOf(one, one === main ? 'main' : 'secondary', json),
  );
  const rival = regions[0] && main;
  const objects = (isPartial: boolean): RecordSource => ({
    page: { ...json.page, warnings: isPartial ? [SKIPPED] : [] },
    regions: regions.filter((region) => region !== undefined),
    data: rival && dataAround(rival.profile.list, json.isDocument),
  });
  try {
    const inMarkup = markupSource(json, markup, rival, request);
    return inMarkup ?? objects(data.isPartial || isTooDeep || regions.includes(undefined));
  } catch (error) {
    if (error instanceof Refusal) return objects(true);
    throw error;
  }
}

export function documentSource(
  document: JsonPayload,
  options: Options,
  request: JsonRequest,
  lexicon: Lexicon,
): RecordSource {
  const blank = parsePage('');
  const page = {
    analysis: analyse(blank, lexicon),
    metadata: metadataOf(blank, options, undefined, lexicon),
    regions: [],
  };
  const source = jsonSource(page, { payloads: [document], chunks: [], isPartial: false }, request);
  const { value } = document;
  const data = source.data ?? { owners: [value], count: mainOf(source)?.dom?.records.length ?? 0 };
  return { ...source, data: { ...data, document: value } };
}

/** A shell may show a few teasers, so the scripts are read too unless the tree's list is sure, or this long. */
const MOST_TEASERS = 20;
/** A tree's list that is likelier right than wrong stays in the answer, after a likelier one in JSON. */
const LIKELY = 0.5;
/** The scripts of a page with this chance of being about one thing are not read. */
const SURELY_ITEM = 0.95;
/** In characters. */
const LONG_ARTICLE = 6000;

/** The tree's lists, or those of its scripts, as the request's `source` says. */
export function withJson(tree: RecordSource, request: JsonRequest): RecordSource {
  const { page, obstacle } = tree;
  const { source = 'auto', scope } = request;
  if (source === 'dom' || obstacle?.code === 'blocked') return tree;
  // What the scripts of a page about one thing hold is related items and variants.
  const itemChance = source === 'auto' && !obstacle ? (page.noList?.itemChance ?? 0) : 0;
  if (itemChance >= SURELY_ITEM) return mainOf(tree) ? withCopies(tree) : tree;
  const shown = source === 'auto' ? mainOf(tree) : undefined;
  const filled = shown ? withCopies(tree) : tree;
  if (shown && (request.isSettled || shown.confidence >= SURE || Number(shown.dom?.records.length) > MOST_TEASERS))
    return filled;

  const hasOwnContent = (): boolean =>
    itemChance > EVEN || (source === 'auto' && interiorOf(page.analysis, LONG_ARTICLE).text.length >= LONG_ARTICLE);
  const parsable = shown ? 0 : hasOwnContent() ? FEW_PARSED_CHARACTERS : undefined;
  const data = scriptData(page.analysis.tree.page, page.metadata.scripts, parsable);
  const json = jsonSource(page, data, request, shown !== undefined);
  const found = mainOf(json);
  if (source === 'json') return found ? json : { ...json, obstacle };
  if (shown && shown.confidence >= (found?.confidence ?? 0)) return filled;
  if (!found || found.confidence < itemChance)
    return { ...tree, page: { ...page, warnings: [...(page.warnings ?? []), ...(json.page.warnings ?? [])] } };
  const kept = tree.regions.flatMap((region): SourceRegion[] =>
    region.role === 'main' && region.confidence >= LIKELY
      ? [region]
      : scope === 'all'
        ? [{ ...region, role: 'secondary' }]
        : [],
  );
  return { ...json, regions: [...json.regions, ...kept].sort((a, b) => +(b.role === 'main') - +(a.role === 'main')) };
}
