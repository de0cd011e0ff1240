// The way of a page: text → page → its type → lists, by the model or by templates → tables → rows and the user's keys → answer.

import { analyse } from './analysis/page-analysis.ts';
import { answerOf } from './answer.ts';
import type { Limits } from './dom/limits.ts';
import { parsePage } from './dom/parse.ts';
import { ItemTable, itemSource } from './fields/item/item.ts';
import { rowsOf } from './fields/rows.ts';
import { schemaOf } from './fields/schema/schema.ts';
import { type ReadList, type Selection, selectLists } from './fields/selection.ts';
import type { Model } from './models/model.ts';
import type { Options } from './options.ts';
import type { PagingRequest } from './pagination/paging.ts';
import { domRegions } from './sources/dom/dom-source.ts';
import { DomTable } from './sources/dom/dom-table.ts';
import { metadataOf } from './sources/dom/metadata.ts';
import { treeSource } from './sources/inner-page.ts';
import { documentSource, withJson } from './sources/json/json-source.ts';
import { jsonDocumentOf } from './sources/json/reading/scripts.ts';
import { typedPage } from './sources/page-type/decision.ts';
import type { RecordSource, SegmentedPage } from './sources/source.ts';
import { withAddedColumns } from './templates/clicked.ts';
import { withTaughtColumns } from './templates/columns.ts';
import { withoutExcluded } from './templates/exclusions.ts';
import {
  extended,
  listPointerOf,
  sourceByTemplates,
  type TemplateRegion,
  type TemplateSource,
  templatesOf,
  withNamedList,
} from './templates/following.ts';
import { signaturesOf, withTemplateColumns } from './templates/later-page.ts';
import { type Template, templatesInSchema } from './templates/template.ts';
import { savedAddressIn } from './text/addresses.ts';
import type { Answer, AnswerRegion } from './types.ts';

export type Stage = 'parse' | 'survey' | 'segment' | 'fields';

export interface ExtractOptions extends Options, PagingRequest {
  readonly model: Model;
  readonly limits?: Limits;
  /** Where other pages of this template had the schema's keys. */
  readonly mapping?: AnswerRegion['mapping'];
  /** Told as each stage ends, and halfway through `fields`, for a caller that has a clock or minds its heap. */
  readonly onStage?: (stage: Stage) => void;
}

/** It has no regions yet. */
export function pageOf(html: string, options: ExtractOptions): SegmentedPage {
  const page = parsePage(html, options.limits);
  options.onStage?.('parse');
  const { lexicon } = options.model;
  const metadata = metadataOf(page, options, savedAddressIn(html), lexicon);
  const read = { analysis: analyse(page, lexicon), metadata, regions: [] };
  options.onStage?.('survey');
  return read;
}

function withoutDroppedRows(source: RecordSource, { taught }: Model): RecordSource {
  const page = withoutExcluded(source.page, taught?.templates);
  return page === source.page ? source : { ...source, page, regions: domRegions(page) };
}

/** The lists that the model finds in a page or a JSON document. With `jsonList`, what stands at that JSON Pointer. */
export function sourceOf(text: string, options: ExtractOptions, jsonList?: string): RecordSource {
  const { model } = options;
  if (options.scope === 'item')
    return itemSource({ ...typedPage(pageOf(text, options), options), regions: [] }, model.item);
  const named = templatesInSchema(options).find(({ first }) => first);
  const asked = named ? (named.first?.pointer === undefined ? 'dom' : 'json') : options.source;
  const source = jsonList === undefined ? asked : 'json';
  // The list that fills a schema best may be a runner-up.
  const scope = options.schema || options.columns ? 'all' : options.scope;
  const markup = { ...options, scope };
  const request = { model: model.json, markup, source, scope, jsonList };
  const document = source === 'dom' ? undefined : jsonDocumentOf(text);
  if (document) return withNamedList(documentSource(document, options, request, model.lexicon), named);
  return withNamedList(withJson(withoutDroppedRows(treeSource(pageOf(text, options), markup), model), request), named);
}

/** The list that these templates were made from, on another of its pages. */
function knownSourceOf(text: string, options: ExtractOptions, templates: readonly Template[]): TemplateSource {
  const { model, source, scope } = options;
  const [[{ pointer, records }], { taught }] = [templates, model];
  if (pointer === undefined) {
    const found = sourceByTemplates(
      { page: pageOf(text, options), regions: [] },
      templates,
      options,
      taught?.templates,
    );
    const request = { model: model.json, markup: options, source, isSettled: true };
    return found.regions[0]?.template ? { ...found, ...withJson(found, request) } : found;
  }
  const json = sourceOf(text, options, pointer);
  if (records && json.innerPage) return sourceByTemplates(json, templates, options);
  const listed = json.regions.filter((region) => !records && listPointerOf({ region }) === pointer);
  const others = json.regions.filter((region) => !records && scope === 'all' && !listed.includes(region));
  return { ...json, regions: [...listed.map((region) => ({ ...region, template: templates[0] })), ...others] };
}

/** The rows of those of a source's lists that are asked for. */
function readLists({ regions }: RecordSource, options: ExtractOptions): Selection {
  const { model } = options;
  const schema = schemaOf(options, model);
  const clicked = templatesInSchema(options);
  const read = (region: TemplateRegion): ReadList => {
    const { template } = region;
    const table = region.readTable();
    const found = table instanceof ItemTable ? table.rows : rowsOf(table, model.roles, region.copyOf?.(table));
    const own = withTaughtColumns(table, found, model.taught?.templates);
    const whole = template ? withTemplateColumns(table, own, template) : own;
    // The parts would keep the table's cells in memory.
    const { parts: _, ...rows } = whole;
    const offered = schema && withAddedColumns(table, whole, clicked);
    return {
      region,
      rows,
      signatures: options.following && table instanceof DomTable ? signaturesOf(whole) : undefined,
      schemaRows: offered && schema.rowsOf(region, table, offered, template?.answered?.mapping ?? options.mapping),
    };
  };
  options.onStage?.('segment');
  const selection = selectLists(regions, options, schema, read);
  if (selection.lists.length > 0) options.onStage?.('fields');
  return selection;
}

/** The answer for a source's lists, however they were found. */
export function answerFor(source: RecordSource, options: ExtractOptions): Answer {
  const answer = answerOf(source, readLists(source, options), options);
  options.onStage?.('fields');
  return answer;
}

/** The answer for a page or a JSON document. Throws a `Refusal` for one that is past the limits. */
export const extract = (text: string, options: ExtractOptions): Answer => answerFor(sourceOf(text, options), options);

export interface ListAnswer {
  readonly answer: Answer;
  /** What the pages so far have shown of the list, for the next one. There are none until one has had records. */
  readonly templates: readonly Template[];
  /** How many of the answer's regions are the list. Runner-up lists follow them. */
  readonly listRegions: number;
}

function firstPageOfList(text: string, options: ExtractOptions): ListAnswer {
  const source = sourceOf(text, options);
  const selection = readLists(source, options);
  const [best] = selection.lists;
  // A schema or `region` can choose a runner-up. Without them, a page that has only those has no list.
  const isAsked =
    (options.schema ?? options.columns) !== undefined || options.region !== undefined || options.scope !== 'all';
  const listed = selection.lists.filter((list) =>
    best.region.role === 'main' ? list.region.role === 'main' : isAsked && list === best,
  );
  const templates = templatesOf(source, listed);
  return { answer: answerOf(source, selection, options), templates, listRegions: listed.length };
}

function laterPageOfList(text: string, asked: ExtractOptions, known: readonly Template[]): ListAnswer {
  // The list has been chosen, wherever it ranks on this page.
  const options = asked.region === undefined ? asked : { ...asked, region: undefined, scope: undefined };
  const source = knownSourceOf(text, options, known);
  const { lists, warnings } = readLists(source, options);
  const templates = [...known];
  const [listed, others]: ReadList[][] = [[], []];
  for (const list of lists) {
    const at = known.indexOf((list.region as TemplateRegion).template as Template);
    if (at < 0) {
      others.push(list);
      continue;
    }
    templates[at] = extended(templates[at], list);
    listed.push({ ...list, region: { ...list.region, role: known[at].answered?.role ?? 'main' } });
  }
  const answer = answerOf(source, { lists: [...listed, ...others], warnings }, options);
  return { answer, templates, listRegions: listed.length };
}

/** One page of a list, so that all make one table: the same list on each, under the same keys. `options` has no `limit`. */
export function extractFromList(text: string, asked: ExtractOptions, templates: readonly Template[]): ListAnswer {
  const options = { ...asked, following: true };
  const found = templates.length > 0 ? laterPageOfList(text, options, templates) : firstPageOfList(text, options);
  options.onStage?.('fields');
  return found;
}
