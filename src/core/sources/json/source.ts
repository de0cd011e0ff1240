// The lists in a page's scripts, or in a JSON document.

import { analyse } from '../../analysis/page-analysis.ts';
import type { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { parsePage } from '../../dom/parse.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import type { Options } from '../../options.ts';
import { Refusal } from '../../refusal.ts';
import type { Warning } from '../../types.ts';
import { metadataOf } from '../dom/metadata.ts';
import { interiorOf } from '../dom/shell.ts';
import type { ListData, RecordSource, SegmentedPage, SourceRegion } from '../source.ts';
import { columnsOf } from './columns.ts';
import { withCopies } from './copy.ts';

import { type ChosenList, chooseLists, type ListRequest, SURE } from './lists/choice.ts';
import type { ListCandidate } from './lists/features.ts';
import { type JsonList, listsIn, pointerOf } from './lists/find.ts';
import { type MarkupRequest, markupSource } from './markup.ts';
import { type JsonPage, jsonPageOf } from './page.ts';
import type { JsonPayload } from './payload.ts';
import { nextLinkIn } from './reading/document.ts';
import { FEW_PARSED_CHARACTERS, type ScriptData, scriptData } from './reading/scripts.ts';
import { jsonTable, recordText } from './table.ts';

export interface JsonModel {
  readonly list: BoostedTrees<ListCandidate>;
}

export interface JsonRequest extends ListRequest, MarkupRequest {
  readonly model: JsonModel;
  /** A template found the tree's list, so the scripts may fill it in and cannot replace it. */
  readonly isSettled?: boolean;
}

const SKIPPED: Warning = {
  code: 'json-skipped',
  message:
    'Some JSON is too large or nests too deep, and was passed over. Send the part that holds the list as "json".',
};

/** Undefined for a list that is past the limits. */
function regionOf(
  { list, role, confidence }: ChosenList,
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
function jsonSource(tree: SegmentedPage, data: ScriptData, request: JsonRequest): RecordSource {
  const { model, jsonList } = request;
  const json = jsonPageOf(tree, data);
  const { lists, markup, isTooDeep } = listsIn(data.payloads, jsonList !== undefined || json.isDocument ? 1 : 2);
  const chosen = lists.length > 0 ? chooseLists(lists, json.view(), model.list, request) : [];
  const regions = chosen.map((list) => regionOf(list, json));
  const objects = (isPartial: boolean): RecordSource => ({
    page: { ...json.page, warnings: isPartial ? [SKIPPED] : [] },
    regions: regions.filter((region) => region !== undefined),
    data: regions[0]?.role === 'main' ? dataAround(chosen[0].list, json.isDocument) : undefined,
  });
  try {
    const rival = regions[0]?.role === 'main' ? chosen[0] : undefined;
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
  return { ...source, nextPage: nextLinkIn(value, page.metadata.base), data: { ...data, document: value } };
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

  const isArticle = (): boolean =>
    source === 'auto' && interiorOf(page.analysis, LONG_ARTICLE).text.length >= LONG_ARTICLE;
  const parsable = shown ? 0 : isArticle() ? FEW_PARSED_CHARACTERS : undefined;
  const data = scriptData(page.analysis.tree.page, page.metadata.scripts, parsable);
  const json = jsonSource(page, data, { ...request, isRival: shown !== undefined });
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
