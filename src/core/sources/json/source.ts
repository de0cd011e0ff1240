// The lists in a page's scripts, or in a JSON document.

import { analyse } from '../../analysis/page-analysis.ts';
import { NONE } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { Paths } from '../../dom/paths.ts';
import type { Options } from '../../options.ts';
import { Refusal } from '../../refusal.ts';
import type { Warning } from '../../types.ts';
import { type DomMetadata, metadataOf } from '../dom/metadata.ts';
import { interiorOf } from '../dom/shell.ts';
import type { Segmenter } from '../inner-page.ts';
import type { RecordSource, SegmentedPage, SourceRegion } from '../source.ts';
import { filledFromJson } from './filling.ts';
import { columnsOf } from './keys/columns.ts';
import { keyRolesOf } from './keys/roles.ts';
import { type ChosenList, chooseLists, type ListRequest } from './lists/choice.ts';
import { listsIn, pointerOf } from './lists/find.ts';
import { type PageView, viewOf } from './lists/view.ts';
import { likelyStrings, markupSource } from './markup.ts';
import type { JsonModel } from './model.ts';
import type { JsonPayload } from './payload.ts';
import { nextLinkIn } from './reading/document.ts';
import { FEW_PARSED_CHARACTERS, type ScriptData, scriptData } from './reading/scripts.ts';
import { jsonTable, recordText } from './table.ts';

export interface JsonRequest extends ListRequest, Pick<Options, 'source'> {
  readonly model: JsonModel | undefined;
  readonly segmenter: Segmenter;
}

/** No rival is looked for beside a list with this confidence. */
const SURE = 0.9;

const SKIPPED: Warning = {
  code: 'json-skipped',
  message:
    'Some JSON is too large or nests too deep, and was passed over. Send the part that holds the list as "json".',
};

/** Undefined for a list that is past the limits. */
function regionOf(
  { list, role, confidence }: ChosenList,
  metadata: DomMetadata,
  { keys }: JsonModel,
  pathOf: (payload: JsonPayload) => string,
): SourceRegion | undefined {
  const columns = columnsOf(list.records.map(({ value }) => value));
  if (!columns) return undefined;
  const pathAt = (index: number): string => pathOf(list.records[index].payload);
  return {
    role,
    layout: 'flat',
    confidence,
    readTable: () => jsonTable(columns, keyRolesOf(list.records, columns, keys, metadata), metadata),
    locate: () => ({ source: 'json', xpath: pathAt(0), selector: null, notes: [] }),
    recordAt: (index) => ({
      xpaths: [pathAt(index)],
      pointer: pointerOf(list.records[index]),
      text: recordText(columns, index),
    }),
  };
}

const mainOf = ({ regions }: Pick<RecordSource, 'regions'>): SourceRegion | undefined =>
  regions.find(({ role }) => role === 'main');
const confidenceOf = (source: Pick<RecordSource, 'regions'>): number => mainOf(source)?.confidence ?? 0;

/** The page comes back with no regions of its tree, and with a warning where some data was passed over. */
function jsonSource(tree: SegmentedPage, { payloads, isPartial }: ScriptData, request: JsonRequest): RecordSource {
  const { model, segmenter, source, jsonList } = request;
  const { analysis, metadata } = tree;
  const isDocument = payloads[0]?.script === NONE;
  const { lists, markup, isTooDeep } = listsIn(payloads, jsonList !== undefined || isDocument ? 1 : 2);
  const listNodes = tree.regions.flatMap(({ role, records }) =>
    role === 'main' ? records.flatMap(({ nodes }) => nodes) : [],
  );
  let known: PageView | undefined;
  const view = (): PageView => (known ??= viewOf(analysis, metadata, listNodes, payloads));
  const paths = new Paths(analysis.tree.page);
  const pathOf = ({ script }: JsonPayload): string => (script === NONE ? '/' : paths.of(script));
  const chosen = model && lists.length > 0 ? chooseLists(lists, view(), model.list, request) : [];
  const regions = model ? chosen.map((list) => regionOf(list, metadata, model, pathOf)) : [];
  const warnings = isPartial || isTooDeep || regions.includes(undefined) ? [SKIPPED] : [];
  const page = { ...tree, regions: [], warnings };
  const objects = { page, regions: regions.filter((region) => region !== undefined) };
  const rival = jsonList === undefined ? confidenceOf(objects) : 0;
  if (!model || rival >= SURE) return objects;

  const isAsked = isDocument || source === 'json';
  const strings = likelyStrings(markup, mainOf(objects) && chosen[0].list, jsonList);
  const shows = (text: string): boolean => !isAsked && (view().listText + view().otherText).includes(text);
  // What else a page keeps as markup is mostly dialogs and notices.
  const least = isAsked ? rival : SURE;
  try {
    const found = markupSource(strings, { page, segmenter, pathOf, shows });
    return found && confidenceOf(found) > least ? found : objects;
  } catch (error) {
    if (error instanceof Refusal) return { ...objects, page: { ...page, warnings: [SKIPPED] } };
    throw error;
  }
}

export function documentSource(document: JsonPayload, options: Options, request: JsonRequest): RecordSource {
  const blank = parsePage('');
  const page = { analysis: analyse(blank), metadata: metadataOf(blank, options), regions: [] };
  const source = jsonSource(page, { payloads: [document], isPartial: false }, request);
  return { ...source, nextPage: nextLinkIn(document.value, page.metadata.base) };
}

/** A shell may show a few teasers, so the scripts are read too unless the tree's list is sure, or this long. */
const MOST_TEASERS = 20;
/** A tree's list that is likelier right than wrong stays in the answer, after a likelier one in JSON. */
const LIKELY = 0.5;
/** In characters. */
const LONG_ARTICLE = 6000;

/** The tree's lists, or those of its scripts, as the request's `source` says. */
export function withJson(tree: RecordSource, request: JsonRequest): RecordSource {
  const { page, obstacle } = tree;
  const { source = 'auto', model, scope } = request;
  if (source === 'dom' || obstacle?.code === 'blocked') return tree;
  const shown = source === 'auto' ? mainOf(tree) : undefined;
  const filled = model && shown ? filledFromJson(tree, model.keys) : tree;
  if (shown && (shown.confidence >= SURE || Number(shown.dom?.records.length) > MOST_TEASERS)) return filled;

  const isArticle = (): boolean =>
    source === 'auto' && interiorOf(page.analysis, LONG_ARTICLE).text.length >= LONG_ARTICLE;
  const parsable = shown ? 0 : isArticle() ? FEW_PARSED_CHARACTERS : undefined;
  const data = scriptData(page.analysis.tree.page, page.metadata.scripts, parsable);
  const json = jsonSource(page, data, { ...request, isRival: shown !== undefined });
  const found = mainOf(json);
  if (source === 'json') return found ? json : { ...json, obstacle };
  if (shown && shown.confidence >= (found?.confidence ?? 0)) return filled;
  if (!found)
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
